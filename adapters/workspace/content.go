package workspace

import (
	"bytes"
	"encoding/binary"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/go-enry/go-enry/v2"

	"jarvis/adapters/textfile"
	"jarvis/domain"
	"jarvis/domain/secret"
)

const (
	maxFileSize = 8 << 20
	// sniffSize is how far git, too, looks for a NUL.
	sniffSize = 8000
)

// content is what reading a file showed.
type content struct {
	stamp       stamp
	hash        domain.Hash
	skip        string // domain.SkipBinary, domain.SkipTooLarge, or empty for a file that is fit to index
	encoding    string // as it was declared when the file was read
	undecodable bool
	// settled is set when an equal stamp proves equal bytes, and cached when the stamp cache holds this.
	settled, cached bool
}

// readContent reads and decodes the file that an Lstat of name found. Should a link or
// another file have taken its place since, it is reported as absent.
func readContent(dir *os.Root, name, encoding string, seen fs.FileInfo, buf *bytes.Buffer) (c content, text []byte, err error) {
	now := time.Now()
	f, err := dir.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return content{}, nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return content{}, nil, err
	}
	if !info.Mode().IsRegular() || !os.SameFile(info, seen) && !isAt(dir, name, info) {
		return content{}, nil, errReplaced
	}
	c = content{stamp: stampOf(info), encoding: encoding}
	c.settled = c.stamp.settled(now)
	if c.skip, err = readText(f, name, encoding, info.Size(), buf); err != nil || c.skip != "" {
		return c, nil, err
	}
	text, whole := textfile.DecodeAs(buf.Bytes(), encoding)
	c.stamp.size, c.hash, c.undecodable = int64(buf.Len()), hashOf(buf.Bytes()), !whole
	if encoding != "" && !bytes.Equal(text, textfile.Decode(buf.Bytes())) { // a new declaration is then an edit
		c.hash = hashOf(text)
	}
	return c, text, nil
}

var errReplaced = &fs.PathError{Op: "open", Path: "a file that was replaced", Err: fs.ErrNotExist}

func isAt(dir *os.Root, name string, info fs.FileInfo) bool {
	now, err := dir.Lstat(name)
	return err == nil && os.SameFile(now, info)
}

// readText fills buf with a file's bytes, or says why it is skipped, having read no more than that takes.
func readText(f io.Reader, name, encoding string, size int64, buf *bytes.Buffer) (skip string, err error) {
	buf.Reset()
	buf.Grow(int(min(size, sniffSize)) + bytes.MinRead)
	if _, err := buf.ReadFrom(io.LimitReader(f, sniffSize)); err != nil {
		return "", err
	}
	if isBinary(name, encoding, buf.Bytes()) {
		return domain.SkipBinary, nil
	}
	if buf.Len() == sniffSize && size <= maxFileSize {
		buf.Grow(max(int(size)-sniffSize, 0) + bytes.MinRead)
		_, err = buf.ReadFrom(io.LimitReader(f, maxFileSize))
	}
	if max(size, int64(buf.Len())) > maxFileSize {
		return domain.SkipTooLarge, nil
	}
	return "", err
}

// served returns decoded text as it is indexed: with private keys blanked, and with LF
// for CR in a file whose lines all end as on the classic Mac OS. No position moves.
func served(text []byte) []byte {
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return secret.BlankKeys(text)
}

// isBinary tests the start of a file as git does, once it is decoded. Code is text if its encoding is
// declared, or if it is UTF-8 with a few NULs, as in a literal. A video named a.ts is neither.
func isBinary(name, encoding string, raw []byte) bool {
	if !enry.IsBinary(raw) || encoding != "" && domain.IsCode(name) {
		return false
	}
	const bytesPerNUL = 16
	text, _ := textfile.DecodeAs(raw[:min(len(raw), sniffSize)], encoding)
	if domain.IsCode(name) && bytes.Count(text, []byte(textfile.Replacement)) <= 1 { // the start may end within a character
		return bytes.Count(text, []byte{0})*bytesPerNUL > len(text)
	}
	return enry.IsBinary(text)
}

// hashOf joins two runs of xxHash under different seeds. It tells edits apart; it is not cryptographic.
// The registry keeps summaries under it, so it can change only with a migration.
func hashOf(raw []byte) (hash domain.Hash) {
	var second xxhash.Digest
	second.ResetWithSeed(0x9e3779b97f4a7c15)
	_, _ = second.Write(raw) // never fails
	binary.BigEndian.PutUint64(hash[:8], xxhash.Sum64(raw))
	binary.BigEndian.PutUint64(hash[8:], second.Sum64())
	return hash
}
