package packed

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/stack"
)

// fill sets every field under v at random, so that a field which no codec names fails the round trip.
func fill(r *rand.Rand, v reflect.Value) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf([]time.Time{{}, time.Unix(r.Int64N(1<<33), r.Int64N(1e9)).UTC()}[r.IntN(2)]))
	case v.CanInt():
		v.SetInt(int64(r.Uint64()) >> r.IntN(64))
	case v.CanUint():
		v.SetUint(r.Uint64() >> r.IntN(64))
	case kind == reflect.Bool:
		v.SetBool(r.IntN(2) == 0)
	case kind == reflect.String:
		v.SetString(strings.Repeat([]string{"a", "é\x00", "\xff", "cart.go::Cart"}[r.IntN(4)], r.IntN(4)))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			fill(r, v.Field(i))
		}
	case kind == reflect.Pointer:
		if r.IntN(5) > 0 {
			v.Set(reflect.New(v.Type().Elem()))
			fill(r, v.Elem())
		}
	case kind == reflect.Slice || kind == reflect.Array:
		if n := []int{0, 1, 2, 3, 3, 5, 5, slabSize + 1}[r.IntN(8)]; n > 0 && kind == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range v.Len() {
			fill(r, v.Index(i))
		}
	default:
		panic(fmt.Sprintf("no way to fill a %s", v.Type()))
	}
}

func checkCodec[T any](t *testing.T, codec Codec[T]) {
	const id = 9
	r := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		var want T
		fill(r, reflect.ValueOf(&want).Elem())
		blob := codec.Pack(id, want)
		got, _, err := codec.Unpack(id, blob)
		require.NoError(t, err)
		require.Equal(t, want, got)

		_, _, err = codec.Unpack(id+1, blob)
		require.ErrorIs(t, err, ErrDamaged, "under another id")
		_, _, err = codec.Unpack(id, spoil(r, blob))
		require.ErrorIs(t, err, ErrDamaged)

		raw, err := Unwrap(id, blob)
		require.NoError(t, err)
		for range 10 {
			require.NotPanics(t, func() { _, _, _ = codec.Unpack(id, Wrap(id, spoil(r, raw))) }, "under a sound checksum")
		}
	}
}

// spoil returns a copy that is cut short, or has one byte changed.
func spoil(r *rand.Rand, data []byte) []byte {
	data, at := slices.Clone(data), r.IntN(len(data))
	if r.IntN(4) == 0 {
		return data[:at]
	}
	data[at] ^= byte(1 + r.IntN(255))
	return data
}

func TestEveryFieldSurvivesAndDamageIsRefused(t *testing.T) {
	t.Run("outline", func(t *testing.T) { checkCodec(t, Outlines) })
	t.Run("body", func(t *testing.T) { checkCodec(t, Bodies) })
	t.Run("links", func(t *testing.T) { checkCodec(t, Links) })
	t.Run("fragment", func(t *testing.T) { checkCodec(t, Fragments) })
	t.Run("head", func(t *testing.T) { checkCodec(t, Heads) })
	t.Run("rows", func(t *testing.T) { checkCodec(t, Rows) })
	t.Run("sharding", func(t *testing.T) { checkCodec(t, Shardings) })
}

func sample[T any](t *testing.T, codec Codec[T]) (raw []byte) {
	r := rand.New(rand.NewPCG(9, 10))
	for range 10 {
		var v T
		fill(r, reflect.ValueOf(&v).Elem())
		one, err := Unwrap(0, codec.Pack(0, v))
		require.NoError(t, err)
		raw = append(raw, one...)
	}
	return raw
}

func TestAChangeOfFormatHasANewVersion(t *testing.T) {
	raw := slices.Concat(sample(t, Outlines), sample(t, Bodies), sample(t, Links), sample(t, Fragments), sample(t, Heads), sample(t, Rows))
	assert.Equal(t, "version 7 is 01744936", fmt.Sprintf("version %d is %08x", Version, checksum(0, raw)),
		"stored indexes would be misread: raise Version, then put the new line here")
}

func TestOutlineAndBodyAreAllOfAFile(t *testing.T) {
	assert.Equal(t, 1+reflect.TypeFor[Body]().NumField(), reflect.TypeFor[facts.File]().NumField())
}

func TestDecodingAllocatesPerBlobNotPerRow(t *testing.T) {
	links := &domain.Links{}
	for i := range 5000 {
		name := fmt.Sprint("name", i%500)
		links.Refs = append(links.Refs, domain.Ref{Name: name, Target: domain.DeclarationID("a.go", name)})
	}
	blob := Links.Pack(0, links)
	assert.Less(t, testing.AllocsPerRun(20, func() { _, _, _ = Links.Unpack(0, blob) }), 50.0)
}

func TestPackedPostingsEqualThoseInMemory(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, count := range []int{0, 1, keysPerBucket, 20 * keysPerBucket} {
		keys := []domain.Key{0, 1<<32 - 1}
		for range count {
			keys = append(keys, domain.Key(r.Uint32()))
		}
		var postings Postings
		want := map[domain.Key][]stack.Part{}
		for range 3 * count {
			key, part := keys[r.IntN(len(keys))], stack.Part(1+r.IntN(300))
			postings.Add(part, []domain.Key{key})
			want[key] = append(want[key], part)
		}
		sharding, all := postings.Buckets()
		var buckets []Bucket
		for n, bucket := range all {
			require.Len(t, buckets, int(n))
			buckets = append(buckets, slices.Clone(bucket))
		}
		for _, key := range keys {
			require.ElementsMatch(t, want[key], postings.Append(nil, key))
			got, err := buckets[sharding.Bucket(key)].Append(nil, key)
			require.NoError(t, err)
			require.Equal(t, slices.Compact(slices.Sorted(slices.Values(want[key]))), got)
		}
	}
}

func TestADamagedBucketNeverPanics(t *testing.T) {
	var postings Postings
	postings.Add(1, []domain.Key{4, 5})
	postings.Add(300, []domain.Key{5})
	_, buckets := postings.Buckets()
	r := rand.New(rand.NewPCG(7, 8))
	for _, bucket := range buckets {
		for size := range bucket {
			_, err := bucket[:size].Append(nil, 5)
			require.ErrorIs(t, err, ErrDamaged)
		}
		for range 500 {
			require.NotPanics(t, func() { _, _ = Bucket(spoil(r, bucket)).Append(nil, 5) })
		}
	}
}

func TestAChangeOfKeysHasANewVersion(t *testing.T) {
	assert.Equal(t, "[3bf1ca7c ac93c1d9 cee1de40]", fmt.Sprintf("%08x", []domain.Key{domain.NameKey("total"), domain.UnknownKey("total"), domain.SCIPKey("a b c d total.")}),
		"stored keys would find nothing: raise Version, then put the new keys here")
}
