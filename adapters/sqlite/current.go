package sqlite

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/cespare/xxhash/v2"

	"jarvis/adapters/sqlite/packed"
	"jarvis/domain"
)

// The file `current` is a header and a packed.Head. The header is the magic, the
// format's version, and a digest by which a reader knows a head without reading it.
const (
	currentName  = "current"
	nextName     = "current.next"
	currentMagic = "jarvis"
	versionEnd   = len(currentMagic) + 2
)

type header [versionEnd + 8]byte

func headerOf(blob []byte) header {
	h := binary.LittleEndian.AppendUint16([]byte(currentMagic), packed.Version)
	return header(binary.LittleEndian.AppendUint64(h, xxhash.Sum64(blob)))
}

// readCurrent returns the live head, or nil for it when its header is the known
// one. What is absent, damaged or in another format is NotIndexed.
func (f *folder) readCurrent(known *header) (header, *packed.Head, error) {
	var h header
	// Every request reads it. Without O_NONBLOCK, package os would make four more system calls.
	file, err := os.OpenFile(filepath.Join(f.dir, currentName), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return h, nil, domain.Errorf(domain.NotIndexed, "%s has no index: run `jarvis index`", f.slug)
	} else if err != nil {
		return h, nil, unusable(f.dir, err)
	}
	defer func() { _ = file.Close() }()
	// A failed or short read leaves a header that the checks below refuse.
	if _, err := io.ReadFull(file, h[:]); err == nil && known != nil && h == *known {
		return h, nil, nil
	}
	blob, err := io.ReadAll(file)
	if err != nil {
		return h, nil, unusable(f.dir, err)
	}
	head, err := f.decodeHead(h, blob)
	return h, head, err
}

func (f *folder) decodeHead(h header, blob []byte) (*packed.Head, error) {
	version := binary.LittleEndian.Uint16(h[len(currentMagic):])
	if bytes.HasPrefix(h[:], []byte(currentMagic)) && version != packed.Version {
		return nil, domain.Errorf(domain.NotIndexed,
			"the index of %s is in format %d, and this jarvis reads format %d: run `jarvis index`", f.slug, version, packed.Version)
	}
	head, _, err := packed.Heads.Unpack(0, blob)
	if err != nil || h != headerOf(blob) || len(head.Layers) == 0 {
		return nil, f.damaged(currentName, packed.ErrDamaged)
	}
	return &head, nil
}

// writeCurrent publishes a head by one rename, after all that it names is durable.
func (f *folder) writeCurrent(head packed.Head) error {
	blob := packed.Heads.Pack(0, head)
	h, next := headerOf(blob), filepath.Join(f.dir, nextName)
	file, err := createAnew(next)
	if err == nil {
		_, err = file.Write(append(h[:], blob...))
		err = errors.Join(err, file.Close())
	}
	if err == nil {
		err = errors.Join(syncPath(next), syncPath(f.dir))
	}
	if err == nil {
		err = os.Rename(next, filepath.Join(f.dir, currentName))
	}
	if err != nil {
		_ = os.Remove(next)
		return unusable(f.dir, err)
	}
	return nil
}

func (f *folder) damaged(file string, cause error) error {
	return domain.Errorf(domain.NotIndexed, "the index of %s is %w (%s: %w): run `jarvis index`", f.slug, domain.ErrDamaged, file, cause)
}
