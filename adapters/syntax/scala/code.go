package scala

import "bytes"

// code returns a copy of text in which comments are blanks, and strings and characters are all quotes.
func code(text []byte) []byte {
	out := bytes.Clone(text)
	for at := 0; at < len(text); at++ {
		size, with := 0, byte('"')
		switch rest := text[at:]; text[at] {
		case '/':
			size, with = commentLength(rest), ' '
		case '"':
			size = stringLength(rest)
		case '\'':
			if len(rest) > 3 && rest[1] == '\\' && rest[3] == '\'' {
				size = 4
			} else if len(rest) > 2 && rest[2] == '\'' {
				size = 3
			}
		}
		for i := at; i < at+size; i++ {
			if out[i] != '\n' || with == '"' {
				out[i] = with
			}
		}
		at += max(size-1, 0)
	}
	return out
}

func commentLength(text []byte) int {
	if bytes.HasPrefix(text, []byte("//")) {
		return lineEnd(text, 0)
	}
	depth := 0
	for i := 0; i+1 < len(text); i++ {
		switch string(text[i : i+2]) {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			depth, i = depth-1, i+1
		}
		if depth == 0 {
			return min(i, 1) * (i + 1)
		}
	}
	return len(text)
}

func stringLength(text []byte) int {
	if rest, long := bytes.CutPrefix(text, []byte(`"""`)); long {
		_, rest, _ = bytes.Cut(rest, []byte(`"""`))
		return len(text) - len(bytes.TrimLeft(rest, `"`))
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		case '\n':
			return i
		}
	}
	return len(text)
}

func lineEnd(text []byte, from int) int {
	if n := bytes.IndexByte(text[from:], '\n'); n >= 0 {
		return from + n
	}
	return len(text)
}

// nesting is what a byte adds to the depth of brackets.
func nesting(c byte) int {
	switch c {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

// maxHead bounds how far the head of a declaration, or a list in brackets, is followed.
const maxHead = 2000

// closer returns the offset after the bracket that closes the one at an offset of some code, or 0.
func closer(code []byte, at int) int {
	depth := 0
	for i := at; i < min(len(code), at+maxHead); i++ {
		if depth += nesting(code[i]); depth == 0 {
			return i + 1
		}
	}
	return 0
}
