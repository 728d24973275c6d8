package typescript

import (
	"slices"
	"strings"

	"jarvis/domain"
)

// token is a tag of a component's markup, or the code of an interpolation.
type token struct {
	kind       tokenKind
	span       domain.Span // of all of it, with the content and the end tag of a raw element
	name       string
	nameSpan   domain.Span
	attributes []attribute
	content    domain.Span // of a raw element or an interpolation
	raw        bool        // the content is no markup
	empty      bool        // no end tag follows
}

type tokenKind uint8

const (
	startTag tokenKind = iota
	endTag
	interpolation
)

// attribute is one attribute of a tag. Svelte's {shorthand} has no name.
type attribute struct {
	name            string
	nameSpan, value domain.Span
	code            []domain.Span // what Svelte's braces hold
}

func (t *token) attribute(name string) (attribute, bool) {
	if i := slices.IndexFunc(t.attributes, func(a attribute) bool { return a.name == name }); i >= 0 {
		return t.attributes[i], true
	}
	return attribute{}, false
}

// scanner cuts a Vue or Svelte file into tokens. An HTML parser will not do: it
// folds the case of names, and takes a ">" in Svelte's braces for the end of a tag.
type scanner struct {
	text      string
	at        int
	svelte    bool
	templates int // how many of Vue's are open
	tokens    []token
}

const blanks = " \t\r\n\f"

var voidElements = strings.Fields("area base br col embed hr img input link meta source track wbr")

func scanMarkup(text string, svelte bool) []token {
	s := &scanner{text: text, svelte: svelte}
	for s.skipTo("<{"); s.at < len(text); s.skipTo("<{") {
		start := s.at
		switch rest := text[s.at:]; {
		case strings.HasPrefix(rest, "<!--"):
			s.through("-->")
		case strings.HasPrefix(rest, "</"):
			s.endTag()
		case len(rest) > 1 && rest[0] == '<' && isLetter(rest[1]):
			s.startTag()
		case svelte && rest[0] == '{':
			s.interpolation(start, s.braces())
		case s.templates > 0 && strings.HasPrefix(rest, "{{"):
			s.at += len("{{")
			s.interpolation(start, s.through("}}"))
		default:
			s.at++
		}
	}
	return s.tokens
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func (s *scanner) since(start int) domain.Span {
	return domain.Span{Start: int32(start), End: int32(s.at)}
}

func (s *scanner) skipTo(anyOf string) {
	if i := strings.IndexAny(s.text[s.at:], anyOf); i >= 0 {
		s.at += i
	} else {
		s.at = len(s.text)
	}
}

func (s *scanner) skipBlanks() { s.at = len(s.text) - len(strings.TrimLeft(s.text[s.at:], blanks)) }

func (s *scanner) take(prefix string) bool {
	found := strings.HasPrefix(s.text[s.at:], prefix)
	if found {
		s.at += len(prefix)
	}
	return found
}

// through moves past the next mark, or to the end, and returns what came before it.
func (s *scanner) through(mark string) domain.Span {
	start := s.at
	before, _, _ := strings.Cut(s.text[start:], mark)
	s.at += len(before)
	span := s.since(start)
	s.take(mark)
	return span
}

// braces moves past the braces that open here, and returns what they hold.
func (s *scanner) braces() domain.Span {
	start := s.at + 1
	s.at = start + topLevel(s.text[start:], func(rest string) bool { return rest[0] == '}' })
	span := s.since(start)
	s.take("}")
	return span
}

// topLevel is the first place in code, outside braces, brackets and strings, that passes a test, or else its end.
func topLevel(code string, test func(rest string) bool) int {
	depth := 0
	for i := 0; i < len(code); i++ {
		if depth <= 0 && test(code[i:]) {
			return i
		}
		switch code[i] {
		case '{', '[', '(':
			depth++
		case '}', ']', ')':
			depth--
		case '\\':
			i++
		case '"', '\'', '`', '/':
			i += opaqueLength(code[i:])
		}
	}
	return len(code)
}

func (s *scanner) interpolation(start int, code domain.Span) {
	s.tokens = append(s.tokens, token{kind: interpolation, span: s.since(start), content: code})
}

func (s *scanner) name(stops string) (string, domain.Span) {
	start := s.at
	s.skipTo(stops)
	return s.text[start:s.at], s.since(start)
}

func (s *scanner) endTag() {
	start, t := s.at, token{kind: endTag}
	s.take("</")
	t.name, t.nameSpan = s.name(blanks + ">")
	s.through(">")
	if t.name == "template" && s.templates > 0 {
		s.templates--
	}
	t.span = s.since(start)
	s.tokens = append(s.tokens, t)
}

func (s *scanner) startTag() {
	start, t := s.at, token{kind: startTag}
	s.take("<")
	t.name, t.nameSpan = s.name(blanks + "/>")
	for s.skipBlanks(); s.at < len(s.text) && !s.take(">"); s.skipBlanks() {
		if t.empty = s.take("/"); !t.empty {
			t.attributes = append(t.attributes, s.attribute())
		}
	}
	t.empty = t.empty || slices.Contains(voidElements, t.name)
	t.content = s.since(s.at)
	switch {
	case t.empty:
	case s.isRaw(&t):
		t.raw, t.empty, t.content = true, true, s.through("</"+t.name)
		s.through(">")
	case t.name == "template":
		s.templates++
	}
	t.span = s.since(start)
	s.tokens = append(s.tokens, t)
}

func (s *scanner) isRaw(t *token) bool {
	if t.name == "script" || t.name == "style" {
		return true
	}
	if s.svelte {
		return false
	}
	if s.templates > 0 {
		_, verbatim := t.attribute("v-pre")
		return verbatim && t.name != "template"
	}
	lang, ok := t.attribute("lang")
	return t.name != "template" || ok && s.text[lang.value.Start:lang.value.End] != "html"
}

func (s *scanner) attribute() attribute {
	var a attribute
	if s.svelte && s.text[s.at] == '{' {
		a.code = append(a.code, s.braces())
		return a
	}
	a.name, a.nameSpan = s.name(blanks + "=/>")
	if s.skipBlanks(); !s.take("=") {
		return a
	}
	s.skipBlanks()
	stops, quote := blanks+">", ""
	if s.take(`"`) || s.take("'") {
		quote = s.text[s.at-1 : s.at]
		stops = quote
	}
	start := s.at
	if s.svelte {
		for s.skipTo(stops + "{"); s.at < len(s.text) && s.text[s.at] == '{'; s.skipTo(stops + "{") {
			a.code = append(a.code, s.braces())
		}
	}
	s.skipTo(stops)
	if quote == "" && s.at > start && strings.HasPrefix(s.text[s.at-1:], "/>") {
		s.at--
	}
	a.value = s.since(start)
	s.take(quote)
	return a
}

// opaqueLength counts the bytes after the first of a string or a comment, or gives 0 if there is none.
func opaqueLength(text string) int {
	switch {
	case strings.HasPrefix(text, "//"):
		return max(strings.IndexByte(text, '\n')-1, 0)
	case strings.HasPrefix(text, "/*"):
		comment, _, _ := strings.Cut(text, "*/")
		return len(comment) + 1
	case text[0] == '/':
		return 0
	}
	for i := 1; i < len(text) && (text[i] != '\n' || text[0] == '`'); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i
		}
	}
	return 0
}
