package zoekt

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

// usual lists the bytes that source code has most of, the commonest first.
const usual = " \tetrnaisoclu,dp0f()m.h_g/x=b\"vy1"

// rarest returns the offset of the byte by which a needle is best looked for.
func rarest(needle string) (at int) {
	best := -1
	for i := range len(needle) {
		rank := strings.IndexByte(usual, needle[i])
		if rank < 0 {
			return i
		} else if rank > best {
			at, best = i, rank
		}
	}
	return at
}

// indexBy is bytes.Index, which stops at each occurrence of a needle's first byte, for a rarer byte of it.
func indexBy(text []byte, needle string, rare int) int {
	const long = 64 // beyond which comparing at each stop could take quadratic time
	if len(needle) > long {
		return bytes.Index(text, []byte(needle))
	}
	for start, last := 0, len(text)-len(needle); start <= last; start++ {
		skip := bytes.IndexByte(text[start+rare:last+rare+1], needle[rare])
		if skip < 0 {
			break
		}
		if start += skip; text[start] == needle[0] && string(text[start:start+len(needle)]) == needle {
			return start
		}
	}
	return -1
}

// lowerCase changes the ASCII capitals of a text, eight bytes at a time.
func lowerCase(text []byte) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64(text)
		low := word &^ tops
		capitals := (low + (0x80-'A')*ones) &^ (low + (0x7f-'Z')*ones) &^ word & tops
		binary.LittleEndian.PutUint64(text, word|capitals>>2)
	}
	for i, c := range text {
		if 'A' <= c && c <= 'Z' {
			text[i] += 'a' - 'A'
		}
	}
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }
