package workspace

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"

	"github.com/cespare/xxhash/v2"

	"jarvis/adapters/datadir"
	"jarvis/domain"
)

// The stamp cache spares a new process from reading files that have not
// changed. It is a header, records and a checksum. Nothing depends on it: one
// that is damaged is ignored, and a failure to write it costs only time.
const (
	// cacheHeader changes with the layout, the hash, and the rules for binary and large files.
	cacheHeader = "jarvis stamps 2\n"
	// A record is four numbers, a hash and a verdict, then a path and a declared encoding that each end in a NUL.
	recordSize = 4*8 + 16 + 1
	// The cache is written again once it would spare this many files or bytes from being read.
	worthFiles, worthBytes = 64, 2 << 20
)

var verdicts = []string{"", domain.SkipBinary, domain.SkipTooLarge, domain.SkipUndecodable}

func loadCache(path string) map[string]content {
	data, _ := readControl(path)
	end := len(data) - 8
	if end < len(cacheHeader) || !bytes.HasPrefix(data, []byte(cacheHeader)) ||
		binary.LittleEndian.Uint64(data[end:]) != xxhash.Sum64(data[:end]) {
		return nil
	}
	known := make(map[string]content, end/(2*recordSize))
	for data = data[len(cacheHeader):end]; len(data) > recordSize; {
		number := func(i int) uint64 { return binary.LittleEndian.Uint64(data[8*i:]) }
		c := content{
			stamp:   stamp{size: int64(number(0)), modified: int64(number(1)), changed: int64(number(2)), inode: number(3)},
			hash:    [16]byte(data[32:48]),
			skip:    verdicts[int(data[48])%len(verdicts)],
			settled: true, cached: true,
		}
		if c.skip == domain.SkipUndecodable {
			c.skip, c.undecodable = "", true
		}
		var name, encoding []byte
		name, data, _ = bytes.Cut(data[recordSize:], []byte{0})
		encoding, data, _ = bytes.Cut(data, []byte{0})
		c.encoding = string(encoding)
		known[string(name)] = c
	}
	return known
}

// saveCache writes the settled stamps under top, if enough of them are new.
func saveCache(path string, top *node) {
	var files, size int64
	for n := range top.all {
		if n.content.settled && !n.content.cached {
			files, size = files+1, size+n.content.stamp.size
		}
	}
	if path == "" || files < worthFiles && size < worthBytes {
		return
	}
	data := []byte(cacheHeader)
	for n := range top.all {
		if c := &n.content; c.settled {
			for _, number := range [...]uint64{uint64(c.stamp.size), uint64(c.stamp.modified), uint64(c.stamp.changed), c.stamp.inode} {
				data = binary.LittleEndian.AppendUint64(data, number)
			}
			verdict := c.skip
			if c.undecodable {
				verdict = domain.SkipUndecodable
			}
			data = append(append(data, c.hash[:]...), byte(slices.Index(verdicts, verdict)))
			data = append(append(data, n.path...), 0)
			data = append(append(data, c.encoding...), 0)
			c.cached = true
		}
	}
	// The checksum turns away what a crash or a second writer leaves.
	if datadir.IsOurFolder(filepath.Dir(path)) && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.Remove(path) // it could be a link
		_ = os.WriteFile(path, binary.LittleEndian.AppendUint64(data, xxhash.Sum64(data)), 0o600)
	}
}
