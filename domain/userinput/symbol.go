// Package userinput reads symbols and paths as people and agents type them.
//
// It works on text alone. One text can have several readings, as "cart.py" is a
// file or the member py of cart, and package xref tries them against a repository.
package userinput

import (
	"regexp"
	"strconv"
	"strings"

	"jarvis/domain"
)

// MaxBytes is the longest symbol or path that is read.
const MaxBytes = 4096

// Form is the shape of a symbol's text.
type Form uint8

// The forms.
const (
	Name    Form = iota // a qualified name's suffix; or a file, a folder, or path::Name
	Line                // path:line
	Use                 // path:line:name, or path:line:column
	Library             // lib:name
	SCIP                // a SCIP symbol
)

// Symbol is the parsed text of a symbol.
type Symbol struct {
	Form Form
	// Text is the whole text, less the prefix of a Library or SCIP id.
	Text string
	// Path is as typed. For a Name it is what stands before the first "::", if anything does.
	Path string
	// Name is what follows the path.
	Name string
	// Line and Column count from 1. Column is 0 unless it stands in the name's place.
	Line, Column int
}

var (
	atLine = regexp.MustCompile(`^(.*?[^:]):(\d{1,9})(?::(.*))?$`)
	// A SCIP symbol is a scheme, three package fields and descriptors, which end in a mark.
	scipSymbol = regexp.MustCompile(`^[\w.-]+ (?:[^ ]|  )+ (?:[^ ]|  )+ (?:[^ ]|  )+ .*(?:[/#.:!\]]|\.\(.+\))$`)
)

// Parse tells the form of a symbol's text.
func Parse(text string) (Symbol, error) {
	text = strings.TrimSpace(text)
	if text == "" || len(text) > MaxBytes {
		return Symbol{}, domain.Errorf(domain.Invalid,
			"a symbol has 1 to %d bytes; give a name such as Cart.total, or path::Name, path:line or path:line:name", MaxBytes)
	}
	// "lib::parse" is a Rust path, not an id.
	if name, ok := domain.SymbolID(text).Library(); ok && name != "" && name[0] != ':' {
		return Symbol{Form: Library, Text: name}, nil
	}
	if symbol, ok := domain.SymbolID(text).Compiler(); ok && strings.Contains(symbol, " ") {
		return Symbol{Form: SCIP, Text: symbol}, nil
	}
	if strings.Count(text, " ") >= 4 && scipSymbol.MatchString(text) {
		return Symbol{Form: SCIP, Text: text}, nil
	}
	if strings.Contains(strings.ReplaceAll(text, "::", ""), ":") {
		if m := atLine.FindStringSubmatch(text); m != nil && !strings.Contains(m[1], "::") {
			return parseLine(text, m[1], m[2], strings.TrimSpace(m[3]))
		}
	}
	s := Symbol{Form: Name, Text: text}
	if path, name, ok := strings.Cut(text, "::"); ok {
		s.Path, s.Name = path, name
	}
	return s, nil
}

func parseLine(text, path, line, name string) (Symbol, error) {
	s := Symbol{Form: Use, Text: text, Path: path, Name: name}
	s.Line, _ = strconv.Atoi(line) // at most nine digits
	column, err := strconv.Atoi(name)
	switch {
	case s.Line == 0 || err == nil && column < 1:
		return Symbol{}, domain.Errorf(domain.Invalid, "in %q lines and columns count from 1", text)
	case name == "":
		s.Form = Line
	case err == nil:
		s.Name, s.Column = "", column
	}
	return s, nil
}

// Dotted rewrites a name as any language spells it with dots alone:
// "(*Cart).Total", "Cart::total", "Cart#total()" and "Cart<T>.total" all have two parts.
func Dotted(name string) string {
	name = strings.ReplaceAll(strings.ReplaceAll(name, "->", "."), ".prototype.", ".")
	if strings.HasPrefix(name, "<") { // Rust's <Cart as Priced>::total
		end := closing(name, 0)
		self, _, _ := strings.Cut(name[1:max(end, 1)], " as ")
		name = self + name[end+1:]
	}
	var out []byte
	dot := func() {
		if len(out) > 0 && out[len(out)-1] != '.' {
			out = append(out, '.')
		}
	}
	for i := 0; i < len(name); i++ {
		afterWord := len(out) > 0 && out[len(out)-1] != '.'
		switch c := name[i]; {
		case c == '.' || c == '/' || c == ':' || c == '\\' || c == '#' && afterWord:
			dot()
		case c == '[' && !afterWord: // a computed name, such as [Symbol.iterator]
			end := closing(name, i)
			out, i = append(out, name[i:end+1]...), end
		case c == '(' && afterWord || c == '<' || c == '[':
			i = closing(name, i)
		case !strings.ContainsRune("()*&!@`", rune(c)):
			out = append(out, c)
		}
	}
	return strings.TrimSuffix(string(out), ".")
}

// closing returns the index of the bracket that closes the one at open, or the last index.
func closing(s string, open int) int {
	depth := 0
	for i := open; i < len(s); i++ {
		switch s[i] {
		case '(', '<', '[':
			depth++
		case ')', '>', ']':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(s) - 1
}

// Last returns the last part of a dotted name.
func Last(dotted string) string {
	if open := strings.LastIndexByte(dotted, '['); open >= 0 && strings.HasSuffix(dotted, "]") {
		return dotted[strings.LastIndexByte(dotted[:open], '.')+1:]
	}
	return dotted[strings.LastIndexByte(dotted, '.')+1:]
}

// CutSuffix removes whole parts from the end of a dotted name. The rest is empty when the two are equal.
func CutSuffix(dotted, suffix string) (rest string, ok bool) {
	if rest, ok = strings.CutSuffix(dotted, suffix); !ok || rest == "" {
		return "", ok
	}
	return strings.CutSuffix(rest, ".")
}
