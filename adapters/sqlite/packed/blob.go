// Package packed turns the values that a layer stores into compact blobs, and back.
//
// A blob is a checksum and an s2 block. Inside the block, numbers are varints,
// often as differences from their neighbour, and all strings lie in one run that
// decodes with one allocation; a string that is kept therefore keeps that run.
// One function describes a type for both directions, so the two cannot disagree.
//
// Damage gives ErrDamaged, never a panic. An empty slice comes back as nil. The
// format names no fields: any change to it needs a new Version.
package packed

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/s2"
)

// Version is the number of the format.
const Version = 7

// ErrDamaged says that a blob is not what was written under its id.
var ErrDamaged = errors.New("a stored value fails its check")

const checksumSize = 4

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	scratch    = sync.Pool{New: func() any { return new([]byte) }}
)

// Wrap compresses raw into the blob for an id. The id is part of the checksum,
// so that a sound blob found in the wrong place counts as damage.
func Wrap(id int64, raw []byte) []byte {
	buf := scratch.Get().(*[]byte)
	defer scratch.Put(buf)
	*buf = s2.Encode((*buf)[:cap(*buf)], raw)
	blob := make([]byte, 0, checksumSize+len(*buf))
	return append(binary.LittleEndian.AppendUint32(blob, checksum(id, *buf)), *buf...)
}

// Unwrap undoes Wrap.
func Unwrap(id int64, blob []byte) ([]byte, error) { return unwrap(nil, id, blob) }

func unwrap(dst []byte, id int64, blob []byte) ([]byte, error) {
	if len(blob) < checksumSize || binary.LittleEndian.Uint32(blob) != checksum(id, blob[checksumSize:]) {
		return nil, ErrDamaged
	}
	raw, err := s2.Decode(dst, blob[checksumSize:])
	if err != nil {
		return nil, ErrDamaged
	}
	return raw, nil
}

func checksum(id int64, block []byte) uint32 {
	return crc32.Update(uint32(id)^uint32(id>>32), castagnoli, block)
}
