package packed

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"sort"

	"jarvis/domain"
	"jarvis/domain/stack"
)

// keysPerBucket is the mean size of a bucket at most. A look-up reads one.
const keysPerBucket = 256

// Postings is an inverted index from keys to parts while it is being built. It
// holds no pointers, so it costs the garbage collector nothing. The zero value
// is empty; it is not safe for concurrent use.
type Postings struct {
	heads []head // a table with open addressing
	keys  int
	chain []posting
}

type head struct {
	key  domain.Key
	last int32 // the key's newest entry, counted from 1; 0 in a free place
}

type posting struct {
	part     stack.Part
	previous int32
}

// Add lists a part under keys.
func (p *Postings) Add(part stack.Part, keys []domain.Key) {
	p.reserve(p.keys + len(keys))
	for _, key := range keys {
		h := p.find(key)
		if h.last == 0 {
			p.keys++
		}
		p.chain = append(p.chain, posting{part, h.last})
		*h = head{key, int32(len(p.chain))}
	}
}

// reserve keeps the table at most three quarters full with this many keys.
func (p *Postings) reserve(keys int) {
	if len(p.heads)*3 > keys*4 {
		return
	}
	old := p.heads
	p.heads = make([]head, 1<<bits.Len(uint(keys*4/3+1)))
	for _, h := range old {
		if h.last != 0 {
			*p.find(h.key) = h
		}
	}
}

// find returns the place of a key, or the free one where it belongs. A key is a hash already.
func (p *Postings) find(key domain.Key) *head {
	for i := uint64(key) * uint64(len(p.heads)) >> 32; ; i++ {
		if h := &p.heads[i&uint64(len(p.heads)-1)]; h.last == 0 || h.key == key {
			return h
		}
	}
}

// Append adds the parts of a key to parts, newest first.
func (p *Postings) Append(parts []stack.Part, key domain.Key) []stack.Part {
	if p.keys == 0 {
		return parts
	}
	for at := p.find(key).last; at != 0; at = p.chain[at-1].previous {
		parts = append(parts, p.chain[at-1].part)
	}
	return parts
}

// Sharding is how many leading bits of a key choose its bucket.
type Sharding uint8

// Shardings is the codec of a layer's Sharding.
var Shardings = Codec[Sharding]{number[Sharding]}

// Bucket returns the number of a key's bucket.
func (s Sharding) Bucket(key domain.Key) int64 { return int64(uint64(key) >> (32 - min(s, 32))) }

// Buckets packs the index. It yields every bucket in order, empty ones too; a
// bucket is valid until the next one is asked for.
func (p *Postings) Buckets() (Sharding, iter.Seq2[int64, Bucket]) {
	sharding := Sharding(bits.Len(uint(p.keys / keysPerBucket)))
	return sharding, func(yield func(int64, Bucket) bool) {
		keys := make([]domain.Key, 0, p.keys)
		for _, h := range p.heads {
			if h.last != 0 {
				keys = append(keys, h.key)
			}
		}
		slices.Sort(keys)
		var (
			bucket, runs []byte
			parts        []stack.Part
		)
		for n := range int64(1) << sharding {
			count := sort.Search(len(keys), func(i int) bool { return sharding.Bucket(keys[i]) > n })
			bucket, runs = binary.LittleEndian.AppendUint32(bucket[:0], uint32(count)), runs[:0]
			for _, key := range keys[:count] {
				parts = p.Append(parts[:0], key)
				runs = appendParts(runs, parts)
				bucket = binary.LittleEndian.AppendUint32(bucket, uint32(key))
				bucket = binary.LittleEndian.AppendUint32(bucket, uint32(len(runs)))
			}
			if bucket, keys = append(bucket, runs...), keys[count:]; !yield(n, bucket) {
				return
			}
		}
	}
}

func appendParts(run []byte, parts []stack.Part) []byte {
	slices.Sort(parts)
	previous := stack.Part(0)
	for _, part := range slices.Compact(parts) {
		run, previous = binary.AppendUvarint(run, uint64(part-previous)), part
	}
	return run
}

// Bucket is searched as it is stored. It holds, as 32-bit words, the number of its
// keys and, for each in order, the key and the end of its run. Then come the runs:
// the steps between a key's parts.
type Bucket []byte

const wordSize = 4

func (b Bucket) word(i int) int { return int(binary.LittleEndian.Uint32(b[i*wordSize:])) }

func (b Bucket) key(i int) domain.Key { return domain.Key(b.word(1 + 2*i)) }

func (b Bucket) runEnd(i int) int {
	if i < 0 {
		return 0
	}
	return b.word(2 + 2*i)
}

// Append adds the parts of a key to parts, in order.
func (b Bucket) Append(parts []stack.Part, key domain.Key) ([]stack.Part, error) {
	if len(b) < wordSize || len(b) < (1+2*b.word(0))*wordSize {
		return nil, ErrDamaged
	}
	count := b.word(0)
	i, found := sort.Find(count, func(i int) int { return cmp.Compare(key, b.key(i)) })
	if !found {
		return parts, nil
	}
	c := coder{input: b[(1+2*count)*wordSize:]}
	c.take(uint64(b.runEnd(i - 1)))
	c.input, c.at = c.take(uint64(b.runEnd(i)-b.runEnd(i-1))), 0
	for part := stack.Part(0); c.left() > 0; {
		part += stack.Part(c.uvarint())
		parts = append(parts, part)
	}
	if c.failed {
		return nil, ErrDamaged
	}
	return parts, nil
}
