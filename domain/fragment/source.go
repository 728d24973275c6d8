package fragment

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
)

// sourceReader gathers the mentions of a file whose code is judged.
type sourceReader struct {
	scanner
	// code is the text with its comments and the insides of its strings blank, but for the code in them.
	code     string
	literals []literal // in order
	bindings map[string]*binding
}

// isMinified reports whether a file has the long lines of a bundle. Nobody edits one, and its computed names pick only its own code.
func (b *builder) isMinified() bool {
	const meanLine = 1000
	return len(b.source) >= meanLine*(bytes.Count(b.source, []byte("\n"))+1)
}

// literal is the inside of a string.
type literal struct {
	start, end int
	// spent is set where all that the string is used for is known.
	spent bool
}

// readSource takes what the strings and the computed names of judged source may name, and the words that may be uses although they are no references.
func (b *builder) readSource() {
	broken := len(b.facts.Problems) > 0
	if b.language.Dead == nil || b.rules.ReadsStrings != nil && !broken && !b.rules.ReadsStrings(b.importedNames(), b.source) {
		return
	}
	s := &sourceReader{scanner: scanner{builder: b, text: string(b.source), nodeAt: b.unitFinder()}, bindings: map[string]*binding{}}
	s.lex()
	if !b.isMinified() {
		s.reflections()
	}
	for _, l := range s.literals {
		s.literal(l)
	}
	if broken { // a parser that has lost its way drops more than the place that it blames
		s.paths(0, len(s.text))
	}
	if broken || b.rules.MissesUses {
		s.looseWords(broken)
	}
	if b.language.Text.Macros {
		s.macros()
	}
	b.markLaunched()
}

// importedNames returns the last parts of the names of the file's imports.
func (b *builder) importedNames() convention.Words {
	names := convention.Words{}
	for i := range b.refs {
		if b.refs[i].Role == domain.RoleImport {
			names[path.Base(b.refs[i].Name)] = true
		}
	}
	return names
}

// unitFinder returns the function that finds the innermost unit around an offset.
func (b *builder) unitFinder() func(offset int) int32 {
	type extent struct {
		domain.Span
		unit  int32
		outer int // the extent around it, or -1
	}
	var extents []extent
	for i := 1; i < len(b.Nodes); i++ {
		if first := b.first[i]; b.Nodes[first].Flags.Has(Unit) {
			extents = append(extents, extent{Span: b.facts.Decls[i].Span, unit: first})
		}
	}
	slices.SortStableFunc(extents, func(x, y extent) int { return cmp.Or(cmp.Compare(x.Start, y.Start), cmp.Compare(y.End, x.End)) })
	around := func(at int, offset int32) int {
		for at >= 0 && extents[at].End <= offset {
			at = extents[at].outer
		}
		return at
	}
	for i := range extents {
		extents[i].outer = around(i-1, extents[i].Start)
	}
	return func(offset int) int32 {
		after, _ := slices.BinarySearchFunc(extents, int32(offset)+1, func(e extent, start int32) int { return cmp.Compare(e.Start, start) })
		if at := around(after-1, int32(offset)); at >= 0 {
			return extents[at].unit
		}
		return 0
	}
}

// lex finds the strings, comments and directives. It is no parser: a quote that it misreads costs the rest of a line.
func (s *sourceReader) lex() {
	syntax, code := &s.language.Text, bytes.Clone(s.source)
	for i := 0; i < len(s.text); i++ {
		switch c, rest := s.text[i], s.text[i:]; {
		case c <= ' ' || isWordByte(c):
		case (c == '/' || c == '#') && syntax.Comment(s.text, i) > 0:
			end := i + syntax.Comment(s.text, i)
			if slices.ContainsFunc(syntax.Directives, func(d string) bool { return strings.HasPrefix(rest, d) }) {
				s.words(InCode, i, end)
			}
			blank(code[i:end])
			i = end - 1
		case c == '\'' && syntax.Lifetimes:
			if strings.HasPrefix(rest, `'"'`) || strings.HasPrefix(rest, `'\"'`) {
				i += 2
			}
		case s.language.Literals.BareStrings:
		case c == '"', c == '\'', c == '`' && (syntax.RawBackticks || syntax.Templates):
			i = s.quoted(i, code) - 1
		}
	}
	s.code = string(code)
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}

// quoted takes in the string that starts at an offset, and returns the offset after it.
func (s *sourceReader) quoted(at int, code []byte) int {
	syntax, holes, c := &s.language.Text, &s.language.Literals, s.text[at]
	quote := s.text[at : at+1]
	if syntax.TripleQuotes && strings.HasPrefix(s.text[at:], strings.Repeat(quote, 3)) {
		quote = s.text[at : at+3]
	}
	start := at + len(quote)
	end := min(s.until(start, quote, c != '`' || !syntax.RawBackticks, len(quote) == 1 && c != '`' && !syntax.LongStrings), len(s.text))
	if line := strings.IndexByte(s.text[start:end], '\n'); line >= 0 && c == '\'' && len(quote) == 1 && s.refFrom(int32(start+line)) < s.refFrom(int32(end)) {
		return start // an apostrophe in a page or a here-document
	}
	if docstring := syntax.Docstrings && len(quote) > 1 && !strings.Contains(s.text[start:end], "{{"); !docstring {
		s.literals = append(s.literals, literal{start: start, end: end})
	}
	hasHoles := strings.IndexByte(holes.HoleQuotes, c) >= 0 && (holes.HolePrefixes == "" || at > 0 && strings.IndexByte(holes.HolePrefixes, s.text[at-1]) >= 0)
	for i, depth := start, 0; i < end; i++ {
		switch c := s.text[i]; {
		case depth > 0 && (c == '{' || c == '('):
			depth++
		case depth > 0 && (c == '}' || c == ')'):
			depth--
		case depth > 0:
		case hasHoles && strings.HasPrefix(s.text[i:end], holes.Hole):
			depth, i = 1, i+len(holes.Hole)-1
		case hasHoles && holes.Variables && c == '$':
			i = wordEnd(s.text[:end], i+1) - 1
		default:
			code[i] = ' '
		}
	}
	return end + len(quote)
}

// until returns the offset of the next closer that no backslash precedes, or of the end.
func (s *scanner) until(at int, closer string, escapes, oneLine bool) int {
	for ; at < len(s.text); at++ {
		switch c := s.text[at]; {
		case c == closer[0] && strings.HasPrefix(s.text[at:], closer), c == '\n' && oneLine:
			return at
		case c == '\\' && escapes:
			at++
		}
	}
	return len(s.text)
}

// literal reads the inside of a string. Prose names nothing, unless it is a template or a command.
func (s *sourceReader) literal(l literal) {
	if s.isReference(l) {
		return
	}
	content := s.text[l.start:l.end]
	s.paths(l.start, l.end)
	switch {
	case l.spent:
	case !strings.ContainsAny(content, " \n"):
		if member := strings.LastIndexAny(content, "@#:"); !strings.Contains(content, "/") || member > strings.LastIndexByte(content, '/') {
			s.words(InString, l.start, l.end) // but not the parts of a URL or a path
		}
		s.partial(l)
	case strings.Contains(content, "{{") || strings.Contains(content, "#{") || strings.Contains(content, `="`) || strings.Contains(content, "<?php"):
		s.words(InString, l.start, l.end)
	default:
		s.runs(l.start, l.end, isWordByte, func(word string, start int) {
			if s.text[start-1] == '{' {
				s.words(InString, start, start+len(word))
			}
		})
	}
}

// isReference reports whether a string is an import or a quoted type.
func (s *sourceReader) isReference(l literal) bool {
	at := s.refFrom(int32(l.start) - 1)
	return at < len(s.refs) && int(s.refs[at].Span.Start) <= l.start && int(s.refs[at].Span.End) >= l.end
}

// partial reads a string that goes to code which is not known, and may be a pattern, the start of a name, a folder or a module's bare name.
func (s *sourceReader) partial(l literal) {
	const shortest, near = len("do_"), 60
	if l.end-l.start < 2 || l.end-l.start >= maxToken {
		return
	}
	text := s.spellLiteral(l, maxIndirection)
	if strings.ContainsAny(text[max(len(text)-1, 0):], `./_\`) || strings.HasPrefix(strings.TrimLeft(s.code[min(l.end+1, len(s.code)):], " "), "+") {
		text += hole
	}
	fixed := strings.IndexAny(text, hole+"*")
	switch before := s.code[max(0, l.start-near):l.start]; {
	case fixed < 0 && (strings.Contains(text, "/") || strings.Contains(before, "dirname") || strings.Contains(before, "__file__")):
		s.add(Folder, text, l.start)
	case fixed < 0:
		if !strings.Contains(text, ".") && s.rules.LoadsByName {
			s.add(Path, text, l.start)
		}
	case convention.IsScriptFile(text) || strings.HasSuffix(text, "}") && strings.Contains(text, ".{"):
		if strings.Trim(convention.WithoutRoots(strings.TrimSuffix(text, path.Ext(text))), hole+"*/") != "" && !s.rules.Configurations.Name(s.file.Path) {
			s.addPattern(Pattern, []string{strings.TrimPrefix(text, "./")}, false, l.start) // from a folder that is not known
		}
	case strings.Contains(text, "/"):
		if text[0] == '.' && !s.rules.Linked {
			s.addPattern(Listing, []string{text}, false, l.start)
		}
	case strings.ContainsAny(text[:fixed], `.\`):
		if s.rules.Linked && !s.language.Loading.Static && (strings.Contains(text, `\`) || strings.Count(text[:fixed], ".") > 1) {
			s.addTypeName(text, l.start)
		} else if s.rules.LoadsByName && !s.rules.Linked {
			s.addPattern(Pattern, []string{strings.ReplaceAll(text, ".", "/")}, false, l.start)
		}
	case fixed >= shortest && !s.language.Loading.Static:
		s.add(Prefix, starred(text), l.start)
	}
}

// looseWords takes for uses the words of the code that are bound to nothing of the repository's. A word counts for
// the unit that it lies in if it may name another of this file, whatever it is bound to, and else for the whole file.
func (s *sourceReader) looseWords(broken bool) {
	own, declared := map[string]bool{}, map[int]bool{}
	for i := 1; i < len(s.Nodes); i++ {
		d := &s.facts.Decls[i]
		own[d.Name], declared[int(d.NameSpan.Start)] = own[d.Name] || s.Nodes[i].Flags.Has(Unit), true
	}
	code, next := scanner{text: s.code}, 0
	visit := func(word string, start int) {
		for next < len(s.refs) && int(s.refs[next].Span.End) <= start {
			next++
		}
		bound := false
		if next < len(s.refs) && int(s.refs[next].Span.Start) <= start {
			_, _, bound = s.refs[next].Target.Declaration()
		}
		sigil := start > 0 && s.code[start-1] == '$' && s.language.Literals.Heredoc != "" && (start < 3 || s.code[start-3:start-1] != "::")
		switch {
		case declared[start] || isDigit(word[0]) || sigil:
		case own[word] && (!bound || s.rules.IsPrivate != nil):
			s.add(InCode, word, start)
		case !bound && (broken || !s.language.Loading.Bundled):
			if m := s.mention(InCode, word, 0, 0); m.Line == 0 {
				m.Line = s.lineAt(start)
			}
		}
	}
	code.runs(0, len(s.code), isWordByte, visit)
	if marks := s.rules.NameMarks; marks != "" {
		next = 0
		code.runs(0, len(s.code), func(c byte) bool { return isWordByte(c) || strings.IndexByte(marks, c) >= 0 }, visit)
	}
}

// macros takes for code the words in a macro's or an attribute's tokens that gave no reference.
func (s *scanner) macros() {
	known := make(map[int32]bool, len(s.refs))
	for i := range s.refs {
		known[s.refs[i].Span.Start] = true
	}
	for i := range s.facts.Decls {
		known[s.facts.Decls[i].NameSpan.Start] = true
	}
	depth := 0
	for i := 1; i < len(s.text); i++ {
		switch c := s.text[i]; {
		case depth == 0 && c == '!' && isWordByte(s.text[i-1]):
			if open := strings.IndexAny(s.text[i:], "({[=;\n"); open > 0 && strings.IndexByte("({[", s.text[i+open]) >= 0 {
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
			s.words(InCode, i, wordEnd(s.text, i))
		}
	}
}
