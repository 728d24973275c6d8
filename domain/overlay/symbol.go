package overlay

import (
	"slices"
	"strings"
)

// symbol is a parsed SCIP symbol: "<scheme> <manager> <package> <version> <descriptors>".
type symbol struct {
	text string
	// local is set for "local N", which means something in one document only.
	local bool
	// pkg is the package's name: "." when it has none.
	pkg string
	// key is the text without what differs between a project's own index and those of its users.
	key         string
	descriptors []descriptor
}

// descriptor is one step of a symbol's path. Its form is the character that ends
// it: '/' a namespace, '#' a type, '.' a term, ':' meta, '!' a macro, ')' a
// parameter, ']' a type parameter; and '(' for a method.
type descriptor struct {
	name string
	form byte
}

// parseSymbol never fails: of a malformed symbol it keeps the descriptors that it could read.
func parseSymbol(text string) *symbol {
	s := &symbol{text: text, key: text, local: strings.HasPrefix(text, "local ")}
	if s.local {
		return s
	}
	var head [4]string
	rest := text
	for i := range head {
		head[i], rest = cutField(rest)
	}
	s.pkg, s.key = head[2], strings.Join(head[:3], " ")+" "+rest
	if head[0] == "scip-go" { // it writes an interface's method as a term, but as a method from another module
		s.key = strings.Replace(s.key, "().", ".", 1)
	}
	for rest != "" {
		var d descriptor
		if d, rest = cutDescriptor(rest); d.form == 0 {
			break
		}
		s.descriptors = append(s.descriptors, d)
	}
	return s
}

// cutField cuts at the first single space. A doubled one belongs to the field.
func cutField(s string) (field, rest string) {
	for i := 0; i < len(s); i++ {
		if strings.HasPrefix(s[i:], "  ") {
			i++
		} else if s[i] == ' ' {
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}

func cutDescriptor(s string) (d descriptor, rest string) {
	if s[0] == '(' || s[0] == '[' {
		s = s[1:]
	}
	d.name, rest = cutName(s)
	if rest == "" {
		return d, ""
	}
	if d.form = rest[0]; d.form == '(' {
		_, rest, _ = strings.Cut(rest, ").")
		return d, rest
	}
	return d, rest[1:]
}

func cutName(s string) (name, rest string) {
	if !strings.HasPrefix(s, "`") {
		end := strings.IndexAny(s, "/#.:!()[]")
		if end < 0 {
			return s, ""
		}
		return s[:end], s[end:]
	}
	for i := 1; i < len(s); i++ {
		if strings.HasPrefix(s[i:], "``") {
			i++
		} else if s[i] == '`' {
			return strings.ReplaceAll(s[1:i], "``", "`"), s[i+1:]
		}
	}
	return s, ""
}

// fromEnd returns the last descriptor for 0, the one before it for 1.
func (s *symbol) fromEnd(n int) descriptor {
	if n >= len(s.descriptors) {
		return descriptor{}
	}
	return s.descriptors[len(s.descriptors)-1-n]
}

// isModule reports whether the symbol is a file, package or namespace, which code names in many ways.
func (s *symbol) isModule() bool { return s.fromEnd(0).form == '/' || s.isPythonModule() }

func (s *symbol) isPythonModule() bool { return s.fromEnd(0) == descriptor{"__init__", ':'} }

func (s *symbol) isConstructor() bool {
	name := s.fromEnd(0).name
	return name == "<constructor>" || name == "<init>" || name == "init" && s.isSwift()
}

func (s *symbol) isSwift() bool { return strings.HasPrefix(s.text, "scip-swift ") }

// isOpaque reports whether the symbol holds no readable name: scip-swift writes the compiler's
// mangled one where it cannot parse that, and scip-clang names a macro by its place.
func (s *symbol) isOpaque() bool {
	last := s.fromEnd(0)
	if s.isSwift() {
		return strings.HasPrefix(last.name, "s:") || strings.HasPrefix(last.name, "c:")
	}
	return last.form == '!' && strings.HasPrefix(s.text, "cxx ")
}

// spelledBy reports whether a word is the symbol's name.
func (s *symbol) spelledBy(word string) bool {
	last := s.fromEnd(0)
	switch {
	case word == last.name:
		return true
	case s.isConstructor():
		return word == "constructor" || word == s.fromEnd(1).name
	case last.form == ':': // an object's key, with a number that tells it from its namesakes
		number, found := strings.CutPrefix(last.name, word)
		return word != "" && (found && strings.Trim(number, digits) == "" || word == last.key())
	}
	return word == s.name()
}

// name is the last name, without the quotes of a key or the mark of an accessor.
func (s *symbol) name() string {
	if name, setter := strings.CutSuffix(s.fromEnd(0).name, "="); setter && s.isSwift() && strings.ContainsFunc(name, isWordRune) {
		return name
	}
	return unquoted(strings.TrimPrefix(strings.TrimPrefix(s.fromEnd(0).name, "<get>"), "<set>"))
}

const digits = "0123456789"

// key is the name of an object's key, without its number and its quotes.
func (d descriptor) key() string { return unquoted(strings.TrimRight(d.name, digits)) }

// unquoted takes off one pair of quotes. Those within belong to the name.
func unquoted(word string) string {
	if n := len(word); n >= 2 && word[0] == word[n-1] && strings.IndexByte("\"'`", word[0]) >= 0 {
		return word[1 : n-1]
	}
	return word
}

// memberPath joins the names after the module: "Cart.total". It is empty for
// what only a signature or a literal declares, and for an opaque symbol.
func (s *symbol) memberPath() string {
	if s.isOpaque() {
		return ""
	}
	var names []string
	for _, d := range s.descriptors {
		switch d.form {
		case '/':
		case '#', '.', '(', '!':
			names = append(names, d.name)
		default:
			return ""
		}
	}
	return strings.Join(names, ".")
}

// libraryName is the dotted name by which code would import a library's symbol.
// It is empty for what cannot be imported, such as a parameter.
func (s *symbol) libraryName() string {
	member := s.memberPath()
	if member == "" && !s.isModule() {
		return ""
	}
	var names []string
	for _, d := range s.descriptors {
		if d.form == '/' {
			names = append(names, d.name)
		}
	}
	if strings.HasPrefix(s.text, "scip-typescript ") { // its namespaces are the path of a file within the package
		if names = []string{strings.TrimPrefix(s.pkg, "@types/")}; s.pkg == "typescript" {
			names = nil
		}
	}
	names = append(names, strings.TrimSuffix(strings.TrimSuffix(member, ".<constructor>"), ".<init>"))
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), ".")
}
