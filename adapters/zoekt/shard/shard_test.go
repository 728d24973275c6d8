package shard_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/sourcegraph/zoekt"
	"github.com/sourcegraph/zoekt/index"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/zoekt/shard"
)

func requireSameAsZoekts(t *testing.T, files []shard.File) {
	t.Helper()
	builder, err := index.NewShardBuilder(&zoekt.Repository{HasSymbols: true})
	require.NoError(t, err)
	builder.IndexTime = time.Unix(0, 0).UTC()
	for _, f := range files {
		doc := index.Document{Name: f.Path, Content: f.Text, Language: f.Language, Category: index.FileCategoryDefault}
		for name := range slices.Chunk(f.Names, 2) {
			doc.Symbols = append(doc.Symbols, index.DocumentSection{Start: name[0], End: name[1]})
			doc.SymbolsMetaData = append(doc.SymbolsMetaData, &zoekt.Symbol{})
		}
		require.NoError(t, builder.Add(doc))
	}
	var theirs, ours bytes.Buffer
	require.NoError(t, builder.Write(&theirs))
	require.NoError(t, shard.Write(&ours, files))
	require.True(t, bytes.Equal(theirs.Bytes(), ours.Bytes()), "%d bytes, and Zoekt's has %d", ours.Len(), theirs.Len())
}

// withNames marks a few runs of characters as names.
func withNames(random *rand.Rand, f shard.File) shard.File {
	for at := 0; at < len(f.Text); {
		_, size := utf8.DecodeRune(f.Text[at:])
		if random.IntN(20) == 0 {
			f.Names = append(f.Names, uint32(at))
		}
		at += size
	}
	if len(f.Names)%2 == 1 {
		f.Names = append(f.Names, uint32(len(f.Text)))
	}
	return f
}

func TestAShardHasTheBytesThatZoektWouldWrite(t *testing.T) {
	pieces := []string{"\n", " ", "return ", "\r\n", "é", "語", "🐝", "\xff", "\xe2\x82"}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		allowed := pieces[:1+random.IntN(len(pieces))]
		var files []shard.File
		for n := range 1 + random.IntN(6) {
			var text []byte
			for range random.IntN(1 << random.IntN(15)) {
				if text = append(text, byte(1+random.IntN(127))); random.IntN(4) == 0 {
					text = append(text, allowed[random.IntN(len(allowed))]...)
				}
			}
			files = append(files, withNames(random, shard.File{
				Path: fmt.Sprint("dir", pieces[random.IntN(5)], n), Language: []string{"Go", "Text", "C"}[random.IntN(3)], Text: text,
			}))
		}
		requireSameAsZoekts(t, files)
	}
}

func FuzzAShardHasTheBytesThatZoektWouldWrite(f *testing.F) {
	f.Add([]byte("func é() {}\n"), []byte{})
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var files []shard.File
		for n, text := range [][]byte{first, second} {
			f := shard.File{Path: fmt.Sprint(n), Language: "Go", Text: bytes.ReplaceAll(text, []byte{0}, nil)}
			files = append(files, withNames(rand.New(rand.NewPCG(1, 1)), f))
		}
		requireSameAsZoekts(t, files)
	})
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, os.ErrPermission }

func TestAFailedWriteIsReported(t *testing.T) {
	for _, size := range []int{1, 1 << 20} {
		require.ErrorIs(t, shard.Write(fullDisk{}, []shard.File{{Path: "a", Text: bytes.Repeat([]byte{'a'}, size)}}), os.ErrPermission)
	}
}

func TestAnotherFormatOfZoektsNeedsAnotherOfOurs(t *testing.T) {
	assert.Equal(t, "16.12", fmt.Sprint(index.IndexFormatVersion, ".", index.FeatureVersion),
		"stored shards may no longer load: raise packed.Version, then put the new numbers here")
}
