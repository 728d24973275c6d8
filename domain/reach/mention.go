package reach

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
)

// mention is text that may name code, though it is no reference.
type mention struct {
	from id // none outside source
	form form
	text string
	line int32
}

type form uint8

const (
	asString form = iota // a name in a string or in data
	asCode               // a name in code that we could not read
	asPrefix             // the start of a name that is completed at run time
	asPath               // a path or a dotted name of a file
	asFolder             // a folder whose files are picked at run time
	asPlace              // the whole path of a folder, which a library may be told to load
)

// Beyond these sizes a file is data, and a word is no name.
const (
	maxOther = 512 << 10
	maxToken = 200
)

// mayName reports whether a file that we do not parse could have a say in what runs.
func mayName(f *domain.File) bool {
	name := strings.ToLower(path.Base(f.Path))
	return f.Size <= maxOther && !inertExtensions[path.Ext(name)] && !strings.Contains(name, "lock") &&
		!strings.HasPrefix(name, "change") && !strings.HasPrefix(name, "history") && !strings.HasSuffix(name, "ignore") &&
		!strings.HasPrefix(name, "tsconfig") && !strings.Contains(f.Path, "testdata/")
}

// scanner gathers the mentions of one file.
type scanner struct {
	*analysis
	text  []byte
	lines *domain.Lines
	from  func(offset int) id
	refs  []domain.Ref // in source order
	seen  map[mention]bool
	found []mention
}

func (a *analysis) scanner(text []byte, from func(int) id) *scanner {
	return &scanner{analysis: a, text: text, lines: domain.NewLines(text), from: from, seen: map[mention]bool{}}
}

func (s *scanner) seeks(has func(*vocabulary) bool) bool {
	return s.sought == nil || slices.ContainsFunc(s.sought, has)
}

func (s *scanner) isName(word []byte) bool {
	return s.seeks(func(v *vocabulary) bool { return v.named[string(word)] != nil })
}

func (s *scanner) isStem(word []byte) bool {
	return s.seeks(func(v *vocabulary) bool { return v.byStem[string(word)] != nil })
}

func (s *scanner) isFolder(name string) bool {
	return s.seeks(func(v *vocabulary) bool { return v.folderNames[name] })
}

func (s *scanner) add(f form, text []byte, offset int) {
	m := mention{from: s.from(offset), form: f, text: string(text)}
	if !s.seen[m] {
		s.seen[m] = true
		m.line = int32(s.lines.Position(int32(offset)).Line + 1)
		s.found = append(s.found, m)
	}
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' || c >= 0x80 && c != 0xc2 && c != 0xb7 // but for assembly's middle dot
}

func isPathByte(c byte) bool { return isWordByte(c) || strings.IndexByte("./-@~", c) >= 0 }

// runs yields the ends of each longest run of accepted bytes between two offsets.
func (s *scanner) runs(start, end int, accept func(byte) bool, each func(start, end int)) {
	for i := start; i < end; i++ {
		from := i
		for i < end && accept(s.text[i]) {
			i++
		}
		if from < i && i-from < maxToken {
			each(from, i)
		}
	}
}

func (s *scanner) words(f form, start, end int) {
	s.runs(start, end, isWordByte, func(start, end int) {
		if s.isName(s.text[start:end]) {
			s.add(f, s.text[start:end], start)
		}
	})
}

func (s *scanner) paths(start, end int) {
	s.runs(start, end, isPathByte, func(start, end int) {
		token := s.text[start:end]
		if bytes.ContainsAny(token, "./") && slices.ContainsFunc(bytes.FieldsFunc(token, func(r rune) bool { return r == '.' || r == '/' }),
			func(part []byte) bool { return s.isStem(part) || string(part) == "index" }) {
			s.add(asPath, token, start)
		}
	})
}

// literal reads the inside of a string. Prose names nothing, unless it is a template or a command.
func (s *scanner) literal(start, end int) {
	at, _ := slices.BinarySearchFunc(s.refs, start-1, func(ref domain.Ref, offset int) int { return int(ref.Span.Start) - offset })
	if at < len(s.refs) && int(s.refs[at].Span.Start) <= start && int(s.refs[at].Span.End) >= end {
		return // an import or a quoted type, which is a reference
	}
	content := s.text[start:end]
	s.paths(start, end)
	switch {
	case !bytes.ContainsAny(content, " \n"):
		s.words(asString, start, end)
		s.computed(content, start)
	case bytes.Contains(content, []byte("{{")) || bytes.Contains(content, []byte("#{")) || bytes.Contains(content, []byte(`="`)):
		s.words(asString, start, end)
	default:
		s.runs(start, end, isWordByte, func(start, end int) {
			if s.text[start-1] == '{' {
				s.words(asString, start, end)
			}
		})
	}
}

// computed reads a string that is the start of a name or a path, or a module's bare name.
func (s *scanner) computed(content []byte, offset int) {
	const shortest = len("do_")
	fixed := content
	if hole := bytes.IndexAny(content, "${%*"); hole >= 0 {
		fixed = content[:hole]
	}
	open := len(fixed) < len(content)
	if !open && s.isFolder(path.Base(string(fixed))) && (bytes.Contains(fixed, []byte("/")) || s.loadsAt(offset)) {
		s.add(asPlace, fixed, offset)
	}
	switch cut := bytes.LastIndexAny(fixed, "./"); {
	case len(fixed) < 2:
	case cut >= 0 && (open || cut == len(fixed)-1) && (fixed[cut] == '.' || s.loadsAt(offset)):
		s.add(asFolder, fixed[:cut+1], offset)
	case cut >= 0:
	case len(fixed) >= shortest && (open || fixed[len(fixed)-1] == '_'):
		s.add(asPrefix, fixed, offset)
	case s.isStem(fixed):
		s.add(asPath, fixed, offset)
	}
}

// loadsAt reports whether the code just before an offset looks as if it loaded modules.
// Most folders in strings are only read, served or left out.
func (s *scanner) loadsAt(offset int) bool {
	const near = 60
	before := s.text[max(0, offset-near):offset]
	return slices.ContainsFunc(loadingCalls, func(call string) bool { return bytes.Contains(before, []byte(call)) })
}

// until returns the offset of the next closer that no backslash precedes, or of the end.
func (s *scanner) until(at int, closer string, escapes, oneLine bool) int {
	for ; at < len(s.text); at++ {
		switch c := s.text[at]; {
		case c == closer[0] && bytes.HasPrefix(s.text[at:], []byte(closer)), c == '\n' && oneLine:
			return at
		case c == '\\' && escapes:
			at++
		}
	}
	return len(s.text)
}

// source finds the strings and directives of source code. It is no parser: a
// quote that it misreads costs the rest of a line.
func (s *scanner) source(language *convention.Language) {
	family, text := language.Family, string(s.text)
	for i := 0; i < len(s.text); i++ {
		switch c, rest := s.text[i], s.text[i:]; {
		case c <= ' ' || isWordByte(c):
		case (c == '/' || c == '#') && language.Text.Comment(text, i) > 0:
			end := i + language.Text.Comment(text, i)
			if family == golang && slices.ContainsFunc(directives, func(d string) bool { return bytes.HasPrefix(rest, []byte(d)) }) {
				s.words(asCode, i, end)
			}
			i = end - 1
		case c == '\'' && family == rust:
			if bytes.HasPrefix(rest, []byte(`'"'`)) || bytes.HasPrefix(rest, []byte(`'\"'`)) {
				i += 2
			}
		case c == '"', c == '\'', c == '`' && (family == golang || family == typescript):
			quote := string(c)
			if triple := strings.Repeat(quote, 3); family != golang && family != typescript && family != rust && bytes.HasPrefix(rest, []byte(triple)) {
				quote = triple
			}
			end := s.until(i+len(quote), quote, c != '`' || family != golang, len(quote) == 1 && c != '`' && !language.Text.LongStrings)
			if docstring := family == python && len(quote) > 1 && !bytes.Contains(s.text[i:end], []byte("{{")); !docstring {
				s.literal(i+len(quote), end)
			}
			i = end + len(quote) - 1
		}
	}
}

func (r *reader) readMentions(text []byte) {
	s := r.scanner(text, func(offset int) id {
		at, holder := domain.Span{Start: int32(offset), End: int32(offset) + 1}, r.first
		for i, decl := range r.units[1:] {
			if r.Decls[decl].Span.Contains(at) {
				holder = r.first + 1 + id(i)
			}
		}
		return r.keeper(holder)
	})
	s.refs = r.refs
	s.source(r.language)
	for _, problem := range r.Problems {
		// A parser that has lost its way drops more than the place that it blames.
		gap := problem.Span
		if around := r.Enclosing(gap); around != 0 {
			gap = r.Decls[around].Span
		}
		s.words(asCode, int(gap.Start), min(int(gap.End), len(text)))
		s.paths(int(gap.Start), min(int(gap.End), len(text)))
	}
	if r.Family == rust {
		r.readMacros(s)
	}
	r.mentions = append(r.mentions, s.found...)
}

// readMacros takes for code the words in a macro's or an attribute's tokens that gave no reference.
func (r *reader) readMacros(s *scanner) {
	known := map[int32]bool{}
	for i := range r.refs {
		known[r.refs[i].Span.Start] = true
	}
	for i := range r.Decls {
		known[r.Decls[i].NameSpan.Start] = true
	}
	depth := 0
	for i := 1; i < len(s.text); i++ {
		switch c := s.text[i]; {
		case depth == 0 && c == '!' && isWordByte(s.text[i-1]):
			if open := bytes.IndexAny(s.text[i:], "({[=;\n"); open > 0 && strings.IndexByte("({[", s.text[i+open]) >= 0 {
				depth, i = 1, i+open
			}
		case depth == 0 && c == '[' && s.text[i-1] == '#':
			depth = 1
		case depth == 0:
		case c == '"':
			i = s.until(i+1, `"`, true, true)
		case c == '(' || c == '{' || c == '[':
			depth++
		case c == ')' || c == '}' || c == ']':
			depth--
		case isWordByte(c) && !isWordByte(s.text[i-1]) && !known[int32(i)]:
			end := i
			for end < len(s.text) && isWordByte(s.text[end]) {
				end++
			}
			s.words(asCode, i, end)
		}
	}
}

func (a *analysis) readOther(o *other) error {
	text, err := a.World.Text(o.path)
	if err != nil {
		return err
	}
	s, f := a.scanner(text, func(int) id { return none }), asString
	if isCode(o.path) {
		f = asCode
	}
	s.words(f, 0, len(text))
	if convention.Reach(o.path) != convention.Native {
		s.paths(0, len(text))
	}
	o.mentions = s.found
	return nil
}
