package format6

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/klauspost/compress/s2"

	"jarvis/domain"
)

// decoder reads the inside of a blob: a run of strings, and then varints. After a failure every read gives zero.
type decoder struct {
	numbers []byte
	strings string
	names   []string
	failed  bool
}

// decode checks a blob, which is a checksum and an s2 block, and reads its one value.
func decode[T any](id int64, blob []byte, value func(*decoder) T) (none T, err error) {
	const checksumSize = 4
	if len(blob) < checksumSize ||
		binary.LittleEndian.Uint32(blob) != crc32.Update(uint32(id)^uint32(id>>32), crc32.MakeTable(crc32.Castagnoli), blob[checksumSize:]) {
		return none, ErrDamaged
	}
	raw, err := s2.Decode(nil, blob[checksumSize:])
	if err != nil {
		return none, ErrDamaged
	}
	d := &decoder{numbers: raw}
	length := d.count()
	d.strings, d.numbers = string(d.numbers[:length]), d.numbers[length:]
	v := value(d)
	if d.failed || len(d.numbers)+len(d.strings) > 0 {
		return none, ErrDamaged
	}
	return v, nil
}

func (d *decoder) fail() { d.failed, d.numbers = true, nil }

func (d *decoder) number() uint64 {
	n, width := binary.Uvarint(d.numbers)
	if width <= 0 {
		d.fail()
		return 0
	}
	d.numbers = d.numbers[width:]
	return n
}

func (d *decoder) skip(numbers int) {
	for range numbers {
		d.number()
	}
}

// count reads the length of a list, each of whose elements takes a byte at least.
func (d *decoder) count() int {
	n := d.number()
	if n > uint64(len(d.numbers)) {
		d.fail()
		return 0
	}
	return int(n)
}

func (d *decoder) difference() int32 {
	zigzag := uint32(d.number())
	return int32(zigzag>>1 ^ -(zigzag & 1))
}

func (d *decoder) hash() (h domain.Hash) {
	const size = 16
	if len(d.numbers) < size {
		d.fail()
		return h
	}
	copy(h[:], d.numbers[:size])
	d.numbers = d.numbers[size:]
	return h
}

func (d *decoder) text() (s string) {
	if n := d.number(); n <= uint64(len(d.strings)) {
		s, d.strings = d.strings[:n], d.strings[n:]
	} else {
		d.fail()
	}
	return s
}

// name reads a string that is stored once: 0 is the empty one, 1 a new one, and 2 the first that was new.
func (d *decoder) name() string {
	switch code := d.number(); {
	case code == 0:
	case code == 1:
		d.names = append(d.names, d.text())
		return d.names[len(d.names)-1]
	case code-2 < uint64(len(d.names)):
		return d.names[code-2]
	default:
		d.fail()
	}
	return ""
}
