package mention

import (
	"strings"

	"jarvis/domain"
)

// delimiters are the marks around a template's comments and code. The first that fits counts.
var delimiters = []struct {
	open, close string
	kind        Kind
}{
	{"<!--", "-->", Prose}, {"{{--", "--}}", Prose}, {"{{!", "}}", Prose}, {"{{/*", "}}", Prose}, {"{# ", "#}", Prose},
	{"<%#", "%>", Prose}, {"<%--", "%>", Prose}, {"@*", "*@", Prose}, {"<style", "</style", Prose},
	{"{{", "}}", Template}, {"{%", "%}", Template}, {"{!!", "!!}", Template}, {"<%", "%>", Template}, {"<?", "?>", Template},
	{"${", "}", Template}, {"#{", "}", Template}, {"*{", "}", Template}, {"{#", "}", Template}, {"{:", "}", Template}, {"={", "}", Template},
	{"@php", "@endphp", Template}, {"@code", "\n}", Template}, {"@functions", "\n}", Template}, {"@{", "\n}", Template},
}

var (
	// plainAttributes hold styling or text for people.
	plainAttributes = domain.WordSet(`class id style title alt placeholder for type rel role lang content label d fill target method
		aria-label aria-labelledby aria-describedby aria-controls aria-hidden data-testid data-cy`)
	// boundAttributes start the names of those whose value is an expression.
	boundAttributes = []string{"[", "(", "*", ":", "@", "#", "v-", "x-", "ng-", "th:", "wire:", "on"}
)

// markup scans a page or a template, in which text is prose.
func (s *scanner) markup(at, end int) {
	var tag, attribute string // those that are open
	var quote byte
	for at < end && !s.isDone(at) {
		c := s.text[at]
		if stop := s.wordEnd(at, end); stop > at {
			if quote != 0 {
				stop = s.attributeValue(at, end, attribute, quote)
			} else if s.isWrittenAsCode(at, stop) {
				s.report(at, stop, Template)
			} else {
				s.report(at, stop, Prose)
			}
			at = stop
			continue
		}
		if stop := s.delimited(at, end); stop > at {
			at = stop
			continue
		}
		switch at++; {
		case c == quote:
			quote = 0
		case quote != 0:
		case tag == "" && c == '<' && isLetter(s.at(at)):
			tag = s.tagPart(at, end)
			at += len(tag)
		case tag == "":
		case c == '"' || c == '\'':
			quote = c
		case c <= ' ' && s.at(at) != '{' && s.at(at) != '<':
			attribute = s.tagPart(at, end)
			at += len(attribute)
		case c == '>':
			if tag == "script" {
				at = s.script(at, end)
			}
			tag = ""
		}
	}
}

// delimited scans the comment or code of a template that starts at an offset, and returns the offset after it.
func (s *scanner) delimited(at, end int) int {
	rest := s.text[at:end]
	if strings.IndexByte("<{@$#*=", rest[0]) < 0 {
		return at
	}
	if s.literals.InMarkup && strings.HasPrefix(rest, "<?") {
		return s.code(s.wordEnd(at+2, end), end, "?>") + len("?>")
	}
	for _, d := range delimiters {
		if strings.HasPrefix(rest, d.open) {
			if stop := s.index(at+len(d.open), end, d.close); stop >= 0 {
				s.lines(at+len(d.open), stop, func(start, end int) { s.words(start, end, d.kind) })
				return stop + len(d.close)
			}
		}
	}
	// Blade, Razor and Angular write @if (condition).
	if name := s.wordEnd(at+1, end); rest[0] == '@' && name > at+1 && strings.HasPrefix(strings.TrimPrefix(s.text[name:end], " "), "(") {
		stop := name
		for depth := 0; stop < end && (depth > 0 || stop <= name+1); stop++ {
			switch s.text[stop] {
			case '(':
				depth++
			case ')':
				depth--
			}
		}
		s.words(at, stop, Template)
		return stop
	}
	return at
}

// tagPart scans the name of a tag or an attribute. One that is not HTML's own may be a component's or an input's.
func (s *scanner) tagPart(start, end int) string {
	stop := start
	for stop < end && s.text[stop] > ' ' && strings.IndexByte(`=>"'{<`, s.text[stop]) < 0 {
		stop++
	}
	name, kind := s.text[start:stop], Prose
	if strings.ContainsAny(name, "[(:@#*.") || name != strings.ToLower(name) {
		kind = Template
	}
	s.words(start, stop, kind)
	return name
}

// attributeValue scans a value up to its end or to a template's code in it, and returns where it stopped.
func (s *scanner) attributeValue(start, end int, attribute string, quote byte) int {
	stop := start
	for stop < end && s.text[stop] != quote && strings.IndexByte("{<$@#", s.text[stop]) < 0 {
		stop++
	}
	switch {
	case startsWithAny(attribute, boundAttributes) || s.before(start) == '@' || s.before(start) == '{':
		s.words(start, stop, Template)
	case plainAttributes[attribute]:
		s.words(start, stop, Prose)
	default:
		s.phrase(start, stop, Template)
	}
	return stop
}

// script scans the code of a script element, which only a component's extractor has parsed.
func (s *scanner) script(start, end int) int {
	stop := s.index(start, end, "</script")
	switch {
	case stop < 0:
		return start
	case s.language != nil && !s.literals.InMarkup:
		s.code(start, stop, "")
	default:
		s.lines(start, stop, func(start, end int) { s.words(start, end, Template) })
	}
	return stop
}
