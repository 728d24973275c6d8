package workspace

import (
	"bytes"
	"encoding/binary"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"jarvis/adapters/textfile"
	"jarvis/domain"
)

const (
	maxFileSize = 8 << 20
	// sniffSize is how far git, too, looks for a NUL.
	sniffSize = 8000
)

// content is what reading a file showed.
type content struct {
	stamp stamp
	hash  domain.Hash
	skip  string // domain.SkipBinary, domain.SkipTooLarge, or empty for a file that is fit to index
	// settled is set when an equal stamp proves equal bytes, and cached when the stamp cache holds this.
	settled, cached bool
}

// readContent reads the file that an Lstat of name found. Should a link or
// another file have taken its place since, it is reported as absent.
func readContent(dir *os.Root, name string, seen fs.FileInfo, buf *bytes.Buffer) (content, error) {
	now := time.Now()
	f, err := dir.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return content{}, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return content{}, err
	}
	if !info.Mode().IsRegular() || !os.SameFile(info, seen) && !isAt(dir, name, info) {
		return content{}, errReplaced
	}
	c := content{stamp: stampOf(info)}
	c.settled = c.stamp.settled(now)
	if c.skip, err = readText(f, name, info.Size(), buf); err == nil && c.skip == "" {
		c.stamp.size, c.hash = int64(buf.Len()), hashOf(buf.Bytes())
	}
	return c, err
}

var errReplaced = &fs.PathError{Op: "open", Path: "a file that was replaced", Err: fs.ErrNotExist}

func isAt(dir *os.Root, name string, info fs.FileInfo) bool {
	now, err := dir.Lstat(name)
	return err == nil && os.SameFile(now, info)
}

// readText fills buf with a file's bytes, or says why it is skipped, having read no more than that takes.
func readText(f io.Reader, name string, size int64, buf *bytes.Buffer) (skip string, err error) {
	buf.Reset()
	buf.Grow(int(min(size, sniffSize)) + bytes.MinRead)
	if _, err := buf.ReadFrom(io.LimitReader(f, sniffSize)); err != nil {
		return "", err
	}
	if isBinary(name, buf.Bytes()) {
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

// isBinary follows git, but for UTF-16 and for source code with a NUL in a literal.
func isBinary(name string, head []byte) bool {
	if textfile.IsUTF16(head) {
		return false
	}
	nuls := bytes.Count(head, []byte{0})
	if nuls == 0 || !isSource(name) {
		return nuls > 0
	}
	stray := len(head) - len(bytes.ToValidUTF8(head, nil)) // the head may end within a character
	return stray >= utf8.UTFMax || nuls > len(head)/16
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
