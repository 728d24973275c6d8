package zoekt

import (
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"sync/atomic"

	"github.com/sourcegraph/zoekt"
	"github.com/sourcegraph/zoekt/index"
	"github.com/sourcegraph/zoekt/query"
)

// A shard's file is what Zoekt reads, then a checksum of each block of that, then its size.
// A block is checked when it is first read, so a search pays only for the pages that it touches anyway.
const (
	blockSize  = 4096
	numberSize = 4
)

var (
	castagnoli  = crc32.MakeTable(crc32.Castagnoli)
	errChecksum = errors.New("a shard fails its checksum")
)

// checksumWriter passes a shard on, and notes the checksums of its blocks.
type checksumWriter struct {
	to   io.Writer
	size int
	sums []uint32
}

func (w *checksumWriter) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if w.size%blockSize == 0 {
			w.sums = append(w.sums, 0)
		}
		n, sum := min(len(rest), blockSize-w.size%blockSize), &w.sums[len(w.sums)-1]
		*sum, w.size, rest = crc32.Update(*sum, castagnoli, rest[:n]), w.size+n, rest[n:]
	}
	return w.to.Write(data)
}

func (w *checksumWriter) finish() error {
	return binary.Write(w.to, binary.LittleEndian, append(w.sums, uint32(w.size)))
}

// checkedFile gives Zoekt only bytes that have passed their checksum.
type checkedFile struct {
	index.IndexFile
	data, sums []byte
	checked    []atomic.Bool
	failed     atomic.Bool
}

func newCheckedFile(file index.IndexFile) (*checkedFile, error) {
	size, err := file.Size()
	if err != nil {
		return nil, err
	}
	whole, err := file.Read(0, size)
	if err != nil || size < numberSize {
		return nil, errChecksum
	}
	end := len(whole) - numberSize
	dataSize := int(binary.LittleEndian.Uint32(whole[end:]))
	blocks := (dataSize + blockSize - 1) / blockSize
	if dataSize+blocks*numberSize != end {
		return nil, errChecksum
	}
	return &checkedFile{IndexFile: file, data: whole[:dataSize], sums: whole[dataSize:end], checked: make([]atomic.Bool, blocks)}, nil
}

func (f *checkedFile) Size() (uint32, error) { return uint32(len(f.data)), nil }

func (f *checkedFile) Read(offset, size uint32) ([]byte, error) {
	start, end := int(offset), int(offset)+int(size)
	if end > len(f.data) {
		return nil, io.ErrUnexpectedEOF
	}
	for n := start / blockSize; n*blockSize < end; n++ {
		if f.checked[n].Load() {
			continue
		}
		block := f.data[n*blockSize : min((n+1)*blockSize, len(f.data))]
		if crc32.Checksum(block, castagnoli) != binary.LittleEndian.Uint32(f.sums[n*numberSize:]) {
			f.failed.Store(true)
			return nil, errChecksum
		}
		f.checked[n].Store(true)
	}
	return f.data[start:end], nil
}

// checkedShard fails every search once a block has failed, since Zoekt takes some failed reads for an absence of matches.
type checkedShard struct {
	zoekt.Searcher
	file *checkedFile
}

func (s checkedShard) Search(ctx context.Context, q query.Q, options *zoekt.SearchOptions) (*zoekt.SearchResult, error) {
	result, err := s.Searcher.Search(ctx, q, options)
	if s.file.failed.Load() {
		return nil, errChecksum
	}
	return result, err
}
