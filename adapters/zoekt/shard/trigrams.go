package shard

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// A gram is three characters of 21 bits each. The top bit marks a slot as taken.
const (
	runeBits = 21
	taken    = 1 << (3 * runeBits)
)

// list is one trigram's positions, which are stored as differences.
type list struct {
	last uint32 // the position added last
	at   uint32 // its size while it is measured, and then where its next byte goes
}

type slot struct {
	gram uint64
	list
}

// table finds a trigram's list: that of three ASCII characters by the characters themselves, any other by open addressing.
type table struct {
	ascii [utf8.RuneSelf][utf8.RuneSelf]*[utf8.RuneSelf]list
	slots []slot
	used  int
	shift uint
}

// beyondASCII has the bits that are clear in a gram of ASCII characters.
const beyondASCII = (1<<runeBits - utf8.RuneSelf) * (1 + 1<<runeBits + 1<<(2*runeBits))

func newTable() *table {
	const initialBits = 10
	return &table{slots: make([]slot, 1<<initialBits), shift: 64 - initialBits}
}

// find returns the slot that holds gram, or the free one where it belongs.
func (t *table) find(gram uint64) *slot {
	const goldenRatio = 0x9e3779b97f4a7c15
	for i := gram * goldenRatio >> (t.shift & 63); ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; s.gram == gram || s.gram == 0 {
			return s
		}
	}
}

func (t *table) add(gram uint64) *slot {
	if t.used++; t.used > len(t.slots)/2 {
		old := t.slots
		t.slots, t.shift = make([]slot, 2*len(old)), t.shift-1
		for _, s := range old {
			if s.gram != 0 {
				*t.find(s.gram) = s
			}
		}
	}
	s := t.find(gram)
	s.gram = gram
	return s
}

// scan adds each trigram of the texts to its list in lists, or only measures the lists if that is nil.
// A position counts characters from the start of the first text, and no trigram spans two texts.
func (t *table) scan(texts [][]byte, lists []byte) {
	var count uint32
	for _, text := range texts {
		var gram uint64
		for i, first := 0, count+2; i < len(text); count++ {
			r, size := rune(text[i]), 1
			if r >= utf8.RuneSelf {
				r, size = utf8.DecodeRune(text[i:])
			}
			i, gram = i+size, gram<<runeBits|uint64(r)|taken
			if count < first {
				continue
			}
			var s *list
			if gram&beyondASCII == 0 {
				row := &t.ascii[gram>>(2*runeBits)%utf8.RuneSelf][gram>>runeBits%utf8.RuneSelf]
				if *row == nil {
					*row = new([utf8.RuneSelf]list)
				}
				s = &(*row)[gram%utf8.RuneSelf]
			} else if other := t.find(gram); other.gram != 0 {
				s = &other.list
			} else {
				s = &t.add(gram).list
			}
			step := count - 2 - s.last
			s.last += step
			length := uint32(bits.Len32(step|1)+6) / 7
			if lists != nil {
				putUvarint(lists[s.at:], uint64(step), length)
			}
			s.at += length
		}
	}
}

// putUvarint is binary.PutUvarint for 32 bits, with no branch to mispredict. It needs a word of room, and leaves the rest of that as it is.
func putUvarint(to []byte, n uint64, length uint32) {
	spread := n&0x7f | n<<1&0x7f00 | n<<2&0x7f_0000 | n<<3&0x7f00_0000 | n<<4&0x7f_0000_0000
	mask := uint64(1)<<(8*length&63) - 1
	binary.LittleEndian.PutUint64(to, binary.LittleEndian.Uint64(to)&^mask|spread|0x80_8080_8080&(mask>>8))
}

// each calls visit for every list, in the order of the trigrams.
func (t *table) each(visit func(gram uint64, l *list)) {
	others := slices.DeleteFunc(slices.Clone(t.slots), func(s slot) bool { return s.gram == 0 })
	slices.SortFunc(others, func(a, b slot) int { return cmp.Compare(a.gram, b.gram) })
	upTo := func(gram uint64) {
		for ; len(others) > 0 && others[0].gram&^taken < gram; others = others[1:] {
			visit(others[0].gram&^taken, &t.find(others[0].gram).list)
		}
	}
	for first := range t.ascii {
		for second, row := range &t.ascii[first] {
			for third := 0; row != nil && third < len(row); third++ {
				if gram := uint64(first)<<(2*runeBits) | uint64(second)<<runeBits | uint64(third); row[third].at > 0 {
					upTo(gram)
					visit(gram, &row[third])
				}
			}
		}
	}
	upTo(taken)
}

// postings returns the trigrams of texts in ascending order, their lists end to end, and where each list starts.
// The texts are read twice, so that no list ever grows.
func postings(texts [][]byte) (grams []byte, lists []byte, starts []uint32) {
	t := newTable()
	t.scan(texts, nil)
	var size uint32
	t.each(func(gram uint64, l *list) {
		grams, starts = binary.BigEndian.AppendUint64(grams, gram), append(starts, size)
		*l, size = list{at: size}, size+l.at
	})
	lists = make([]byte, size+8)
	t.scan(texts, lists)
	return grams, lists[:size], starts
}
