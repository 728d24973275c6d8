package packed

import (
	"encoding/binary"
	"sync"
	"time"
	"unsafe"

	"jarvis/domain"
)

// Codec packs and unpacks the values of one type.
type Codec[T any] struct{ describe func(*coder, *T) }

// Pack returns the blob of v for an id. It does not change v.
func (k Codec[T]) Pack(id int64, v T) []byte {
	c := coders.Get().(*coder)
	defer c.recycle()
	k.describe(c, &v)
	c.raw = binary.AppendUvarint(c.raw[:0], uint64(len(c.written)))
	c.raw = append(append(c.raw, c.written...), c.numbers...)
	return Wrap(id, c.raw)
}

// Unpack undoes Pack. It also tells about how many bytes of memory the value holds.
func (k Codec[T]) Unpack(id int64, blob []byte) (v T, size int, err error) {
	c := coders.Get().(*coder)
	defer c.recycle()
	if c.raw, err = unwrap(c.raw[:cap(c.raw)], id, blob); err != nil {
		return v, 0, err
	}
	c.reading, c.input = true, c.raw
	c.unread = string(c.take(c.uvarint()))
	c.size = len(c.unread)
	k.describe(c, &v)
	if c.failed || c.left()+len(c.unread) > 0 {
		return *new(T), 0, ErrDamaged
	}
	return v, c.size, nil
}

// coder walks a value, either writing its fields or filling them. After a
// failure every read gives zero, so a description needs no error handling.
type coder struct {
	reading bool
	raw     []byte

	numbers []byte
	written []byte // the run of strings
	indexOf map[string]uint64

	input  []byte
	at     int    // in input; a number is cheaper to advance than a slice
	unread string // the rest of the run of strings
	names  []string
	size   int
	failed bool
}

var coders = sync.Pool{New: func() any { return &coder{indexOf: map[string]uint64{}} }}

func (c *coder) recycle() {
	clear(c.indexOf)
	clear(c.names)
	*c = coder{raw: c.raw, numbers: c.numbers[:0], written: c.written[:0], indexOf: c.indexOf, names: c.names[:0]}
	coders.Put(c)
}

func (c *coder) fail() { c.failed, c.at = true, len(c.input) }

func (c *coder) put(n uint64) { c.numbers = binary.AppendUvarint(c.numbers, n) }

// left is the number of bytes that are not read yet.
func (c *coder) left() int { return len(c.input) - c.at }

func (c *coder) uvarint() uint64 {
	if at := c.at; uint(at) < uint(len(c.input)) && c.input[at] < 0x80 {
		c.at++
		return uint64(c.input[at])
	}
	return c.longUvarint()
}

func (c *coder) longUvarint() uint64 {
	n, width := binary.Uvarint(c.input[c.at:])
	if width <= 0 {
		c.fail()
		return 0
	}
	c.at += width
	return n
}

func (c *coder) take(n uint64) []byte {
	if n > uint64(c.left()) {
		c.fail()
		return nil
	}
	c.at += int(n)
	return c.input[c.at-int(n) : c.at]
}

type integer interface {
	~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int | ~int32 | ~int64
}

// number codes an integer that is seldom negative.
func number[N integer](c *coder, n *N) {
	if c.reading {
		*n = N(c.uvarint())
	} else {
		c.put(uint64(*n))
	}
}

// wide codes a hash, whose bits are all in use.
func wide[N ~uint64](c *coder, n *N) {
	if !c.reading {
		c.numbers = binary.LittleEndian.AppendUint64(c.numbers, uint64(*n))
	} else if bytes := c.take(8); bytes != nil {
		*n = N(binary.LittleEndian.Uint64(bytes))
	}
}

// near codes an integer as its distance from base, and makes it the next base.
func near[N ~int32 | ~uint32](c *coder, n, base *N) {
	if c.reading {
		zigzag := uint32(c.uvarint())
		*n = *base + N(zigzag>>1^-(zigzag&1))
	} else {
		distance := int32(*n - *base)
		c.put(uint64(uint32(distance<<1 ^ distance>>31)))
	}
	*base = *n
}

// span codes a span whose start is near base.
func (c *coder) span(s *domain.Span, base *int32) {
	near(c, &s.Start, base)
	start := s.Start
	near(c, &s.End, &start)
}

func (c *coder) flag(b *bool) {
	switch {
	case c.reading:
		*b = c.uvarint() != 0
	case *b:
		c.put(1)
	default:
		c.put(0)
	}
}

func (c *coder) hash(h *domain.Hash) {
	if c.reading {
		copy(h[:], c.take(uint64(len(h))))
	} else {
		c.numbers = append(c.numbers, h[:]...)
	}
}

func (c *coder) time(t *time.Time) {
	seconds, nanoseconds := t.Unix(), t.Nanosecond()
	number(c, &seconds)
	number(c, &nanoseconds)
	if c.reading {
		*t = time.Unix(seconds, int64(nanoseconds)).UTC()
	}
}

// text codes a string that is not expected to repeat.
func (c *coder) text(s *string) {
	if !c.reading {
		c.put(uint64(len(*s)))
		c.written = append(c.written, *s...)
		return
	}
	if n := c.uvarint(); n <= uint64(len(c.unread)) {
		*s, c.unread = c.unread[:n], c.unread[n:]
	} else {
		c.fail()
	}
}

// A name is coded as one of these, or as firstName plus its place among the blob's names.
const (
	emptyName = iota
	newName
	firstName
)

// name codes a string that may repeat, and is stored once.
func (c *coder) name(s *string) {
	if c.reading {
		c.readName(s)
		return
	}
	if *s == "" {
		c.put(emptyName)
	} else if index, ok := c.indexOf[*s]; ok {
		c.put(firstName + index)
	} else {
		c.indexOf[*s] = uint64(len(c.indexOf))
		c.put(newName)
		c.text(s)
	}
}

func (c *coder) readName(s *string) {
	switch code := c.uvarint(); {
	case code == emptyName:
	case code == newName:
		c.text(s)
		c.names = append(c.names, *s)
	case code-firstName < uint64(len(c.names)):
		*s = c.names[code-firstName]
	default:
		c.fail()
	}
}

func (c *coder) symbol(id *domain.SymbolID) { c.name((*string)(id)) }

// sized codes a slice's length, and returns the slice for its elements to be coded.
func sized[E any](c *coder, list *[]E) []E { return carved(c, list, nil) }

// slabSize is how many elements are allocated at once for short slices to be cut from.
const slabSize = 32

// carved is sized for the many short slices of one blob, which share a slab.
func carved[E any](c *coder, list, slab *[]E) []E {
	if !c.reading {
		c.put(uint64(len(*list)))
		return *list
	}
	n := c.uvarint()
	switch {
	case n == 0:
	case n > uint64(c.left()): // an element takes a byte at least
		c.fail()
	case slab == nil || n > slabSize:
		*list = allocate[E](c, int(n))
	default:
		if int(n) > len(*slab) {
			*slab = allocate[E](c, slabSize)
		}
		*list, *slab = (*slab)[:n:n], (*slab)[n:]
	}
	return *list
}

func allocate[E any](c *coder, n int) []E {
	var element E
	c.size += n * int(unsafe.Sizeof(element))
	return make([]E, n)
}

// list codes a slice whose elements do not depend on each other.
func list[E any](c *coder, elements *[]E, describe func(*coder, *E)) {
	for i := range sized(c, elements) {
		describe(c, &(*elements)[i])
	}
}

// optional codes a pointer that may be nil.
func optional[E any](c *coder, p **E, describe func(*coder, *E)) {
	present := *p != nil
	c.flag(&present)
	if !present {
		return
	}
	if c.reading {
		*p = &allocate[E](c, 1)[0]
	}
	describe(c, *p)
}
