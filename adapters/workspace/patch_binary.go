package workspace

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"jarvis/domain"
)

// The digits of a binary patch, and the letters by which each line gives its length.
const (
	base85      = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
	lineLengths = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
)

// writeDelta writes a change in git's binary form. It copies from the old file by offset, and so holds none of its text.
func writeDelta(patch *bytes.Buffer, w *domain.Rewrite, objectFormat string) {
	changed := w.Apply()
	delta := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(len(w.Text))), uint64(len(changed)))
	const longestCopy, longestInsert = 1<<16 - 1, 127
	at, end := int32(0), int32(len(w.Text))
	for _, r := range append(slices.Clip(w.Replacements), domain.Replacement{Span: domain.Span{Start: end, End: end}}) {
		for ; at < r.Span.Start; at += longestCopy {
			delta = binary.LittleEndian.AppendUint32(append(delta, 0b1011_1111), uint32(at)) // four bytes of offset, two of size
			delta = binary.LittleEndian.AppendUint16(delta, uint16(min(r.Span.Start-at, longestCopy)))
		}
		for piece := range slices.Chunk([]byte(r.New), longestInsert) {
			delta = append(append(delta, byte(len(piece))), piece...)
		}
		at = r.Span.End
	}
	var packed bytes.Buffer
	deflater := zlib.NewWriter(&packed)
	_, _ = deflater.Write(delta) // a buffer takes all
	_ = deflater.Close()
	fmt.Fprintf(patch, "index %x..%x\nGIT binary patch\ndelta %d\n", blobID(w.Text, objectFormat), blobID(changed, objectFormat), len(delta))
	for line := range slices.Chunk(packed.Bytes(), len(lineLengths)) {
		patch.WriteByte(lineLengths[len(line)-1])
		for group := range slices.Chunk(line, 4) {
			n := binary.BigEndian.Uint32(append(group, 0, 0, 0))
			for unit := uint32(85 * 85 * 85 * 85); unit > 0; unit /= 85 {
				patch.WriteByte(base85[n/unit%85])
			}
		}
		patch.WriteByte('\n')
	}
	patch.WriteByte('\n')
}

func blobID(content []byte, objectFormat string) []byte {
	hash := sha1.New()
	if objectFormat == "sha256" {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00%s", len(content), content)
	return hash.Sum(nil)
}
