package mention

import "strings"

const (
	// maxNesting bounds strings within code within strings.
	maxNesting = 16
	// maxPattern is the longest regular expression that is taken for one.
	maxPattern = 300
)

// quoted scans the string that starts at an offset, and returns the offset after it.
// A quote that starts none, as in a JSX text or a Rust lifetime, is passed over.
func (s *scanner) quoted(at, end int) int {
	text, c := &s.language.Text, s.text[at]
	quote, escapes, long := s.text[at:at+1], true, text.LongStrings
	switch {
	case c == '`' && !text.RawBackticks && !text.Templates:
		return at + 1
	case c == '`':
		escapes, long = !text.RawBackticks, true
	case c == '\'' && text.Lifetimes && s.at(at+1) != '\\' && s.at(at+2) != '\'':
		return at + 1
	case text.Lifetimes && s.before(at) == '#':
		return s.raw(at+1, end, `"#`)
	case s.literals.RawStrings && s.before(at) == 'R' && s.at(at+1) == '(':
		return s.raw(at+2, end, `)"`)
	case s.at(at+1) == c && s.at(at+2) == c && at+3 <= end && (c == '"' || text.EitherQuote) && !text.LongStrings:
		quote, long = s.text[at:at+3], true
	case c == '"' && s.before(at) == '@':
		escapes, long = false, true
	}
	start := at + len(quote)
	stop := s.closing(start, end, quote, escapes, long)
	// Where plain quotes may span lines, one that is misread would turn all later code into strings and all strings into code.
	if stop < 0 || text.LongStrings && strings.Contains(s.text[start:stop], "\n") && s.declared.meets(start, stop) {
		return start
	}
	switch {
	case text.Docstrings && len(quote) > 1 && s.startsLine(at) && !strings.Contains(s.text[start:stop], "{{"):
		s.words(start, stop, Prose)
	case s.hasHoles(at):
		stop = s.interpolated(start, end, quote)
	default:
		s.content(start, stop)
	}
	return stop + len(quote)
}

// startsLine reports whether nothing but indentation and a raw string's prefix is before an offset.
func (s *scanner) startsLine(at int) bool {
	before := strings.TrimRight(s.text[:at], " \tr")
	return before == "" || before[len(before)-1] == '\n'
}

// closing returns the offset of the quote that ends a string, or -1.
func (s *scanner) closing(at, end int, quote string, escapes, long bool) int {
	for ; at < end; at++ {
		switch c := s.text[at]; {
		case c == quote[0] && strings.HasPrefix(s.text[at:end], quote):
			return at
		case c == '\n' && !long:
			return -1
		case c == '\\' && escapes:
			at++
		}
	}
	return -1
}

func (s *scanner) hasHoles(quote int) bool {
	d := &s.literals
	if strings.IndexByte(d.HoleQuotes, s.text[quote]) < 0 || s.nesting >= maxNesting {
		return false
	}
	prefix := s.before(quote)
	if prefix == 'r' || prefix == '@' {
		prefix = s.before(quote - 1)
	}
	return d.HolePrefixes == "" || strings.IndexByte(d.HolePrefixes, prefix) >= 0
}

// interpolated scans a string with code in it, and returns the offset of its closing quote, or end.
func (s *scanner) interpolated(at, end int, quote string) int {
	s.nesting++
	defer func() { s.nesting-- }()
	d, start := &s.literals, at
	closer := "}"
	if strings.HasSuffix(d.Hole, "(") {
		closer = ")"
	}
	for at < end && (quote == "" || !strings.HasPrefix(s.text[at:end], quote)) {
		switch rest := s.text[at:end]; {
		case d.Hole == "{" && strings.HasPrefix(rest, "{{"):
			at += 2
		case strings.HasPrefix(rest, d.Hole):
			s.content(start, at)
			at = min(s.code(at+len(d.Hole), end, closer)+1, end)
			start = at
		case d.Variables && rest[0] == '$':
			s.content(start, at)
			at = s.wordEnd(at+1, end)
			start = at
		case rest[0] == '\\':
			at = min(at+2, end)
		default:
			at++
		}
	}
	s.content(start, at)
	return at
}

// content scans the text of a string, which may be a template.
func (s *scanner) content(start, end int) {
	if text := strings.TrimLeft(s.text[start:end], " \t\r\n"); len(text) > 1 && text[0] == '<' && isLetter(text[1]) && strings.Contains(text, "</") {
		(&scanner{text: s.text, found: s.found, declared: s.declared, sought: s.sought}).markup(start, end)
		return
	}
	// In "one\ntwo" the second word is two.
	for {
		n := strings.IndexByte(s.text[start:end], '\\')
		if n < 0 || start+n+1 == end {
			break
		}
		s.phrase(start, start+n, String)
		if start += n + 1; strings.IndexByte(`\nrt`, s.text[start]) >= 0 {
			start++
		}
	}
	s.phrase(start, end, String)
}

// raw scans a string with no escapes, and returns the offset after its closing mark.
func (s *scanner) raw(start, end int, closer string) int {
	stop := s.index(start, end, closer)
	if stop < 0 {
		return start
	}
	s.content(start, stop)
	return stop + len(closer)
}

// regexp passes over a regular expression, whose quotes start no string.
func (s *scanner) regexp(at, end int) int {
	stop := s.closing(at+1, min(end, at+maxPattern), "/", true, false)
	if stop < 0 {
		return at + 1
	}
	s.words(at, stop, Prose)
	return stop + 1
}

// percentLiteral scans Ruby's %i[show edit] and its like.
func (s *scanner) percentLiteral(at, end int) int {
	letter, opener := s.at(at+1), strings.IndexByte("[({", s.at(at+2))
	if opener < 0 || strings.IndexByte("iIwWqQr", letter) < 0 {
		return at + 1
	}
	closer := "])}"[opener : opener+1]
	if strings.IndexByte("qQr", letter) >= 0 {
		return s.raw(at+3, end, closer)
	}
	stop := s.index(at+3, end, closer)
	if stop < 0 {
		return at + 1
	}
	s.words(at+3, stop, Code)
	return stop + 1
}

// heredoc scans the rest of a line that opens a here-document, and then the document.
func (s *scanner) heredoc(at, end int) int {
	after := at + len(s.literals.Heredoc)
	name := end - len(strings.TrimLeft(s.text[after:end], `~-'"`))
	nameEnd := s.wordEnd(name, end)
	if nameEnd == name || !isUpper(s.text[name]) && name == after || s.absent[s.literals.Heredoc] || s.nesting >= maxNesting {
		return after
	}
	body := s.lineEnd(nameEnd, end)
	for stop := body; stop < end; stop = s.lineEnd(stop+1, end) {
		last := end - len(strings.TrimLeft(s.text[stop+1:end], " \t"))
		if lastEnd := s.wordEnd(last, end); s.text[last:lastEnd] == s.text[name:nameEnd] {
			rest := body - len(strings.TrimLeft(s.text[nameEnd:body], `'"`))
			s.code(rest, body, "")
			if s.before(name) == '\'' {
				s.content(body, stop)
			} else {
				s.interpolated(body, stop, "")
			}
			return lastEnd
		}
	}
	s.giveUp(s.literals.Heredoc, end-body)
	return after
}
