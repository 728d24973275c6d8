package respell

import (
	"regexp"
	"slices"
	"strings"
)

// Row is a pattern of tokens, and then what to put in the place of each part of it that stands in «».
//
// A pattern is terms parted by spaces. Comments and space in the text do not count.
//
//	word  'or?'   a token; quotes keep | ? * ! / from their meaning here
//	NAME  CAP     any word; one that starts with a capital
//	PATH          names joined by dots or backslashes
//	LITERAL       a number, a character or a whole string
//	/e.*/         a word that matches the expression, whose first character stands for itself
//	TEXT/(&)/     the content of a string; what the group matches in it is what is replaced
//	(…) […] {…}   brackets with all that they hold; <…> are type arguments
//	ANY           a token that closes nothing, or whole brackets
//	a|b  !a|b     one of these; any one token but these
//	a?  a*  a**   perhaps one; any number, within the line and the statement; any number
//	…  ……         ANY* and ANY**. Like a repeated !a, they take brackets whole and never leave their own
//	^  ~          the next token starts a line; it touches the one before. !^ and !~ deny that
//	HOLDS         the rest matches directly inside the last bracket or string so far, or FILE, from its opener on
//
// What is put may be of any length, and a part that has none is deleted. "§" in it is the part itself.
// Of the matches that want one token, or the place between two, that of the earliest row has it.
type Row []string

// Rows are the gaps of a grammar.
type Rows []Row

// What may be put, beside text.
const (
	// Keep leaves a part as it is, and keeps later rows from it.
	Keep = "§"
	// Join puts a part on the line of the token before it.
	Join = "\b"
)

type term struct {
	role     role
	options  []option
	negated  bool
	times    string // "", "?", "*" or "**"
	fromLine bool   // it follows ^, and so may take the token that starts the line
}

type role uint8

const (
	takes role = iota
	bounds
	startsLine
	touches
	holds
)

var roles = map[string]role{"«": bounds, "»": bounds, "^": startsLine, "~": touches, "HOLDS": holds}

// option is one of the things that a term may match: a token, or else a class of them.
type option struct {
	text, class string
	pattern     *regexp.Regexp
}

type rule struct {
	order int
	terms []term
	puts  []string
	inner *regexp.Regexp // of its TEXT
	lead  int            // how many tokens it starts before the one by which it is looked up
}

// table has rules by the first byte of a token that they need. Those that start with the file are under 0.
type table [256][]*rule

var (
	termForm   = regexp.MustCompile(`^(!?)(.+?)(\?|\*\*?)?$`)
	optionForm = regexp.MustCompile(`'([^']+)'|(TEXT)?/(\S+)/|[^|]+`)
	shorthands = strings.NewReplacer("«", " « ", "»", " » ", "(…)", "(…)", "[…]", "[…]", "{…}", "{…}", "<…>", "<…>", "……", "ANY**", "…", "ANY*")
)

func compile(rows Rows) *table {
	t := &table{}
	for order, row := range rows {
		r, afterLine := &rule{order: order, puts: row[1:]}, false
		for word := range strings.FieldsSeq(shorthands.Replace(row[0])) {
			parts := termForm.FindStringSubmatch(word)
			next := term{role: roles[parts[2]], negated: parts[1] != "", times: parts[3], fromLine: afterLine}
			for _, found := range optionForm.FindAllStringSubmatch(parts[2], -1) {
				if next.options = append(next.options, optionOf(found)); found[2] != "" {
					r.inner = next.options[len(next.options)-1].pattern
				}
			}
			r.terms, afterLine = append(r.terms, next), word == "^" || afterLine && next.role == bounds
		}
		for _, c := range r.anchor() {
			t[c] = append(t[c], r)
		}
	}
	return t
}

func optionOf(found []string) option {
	switch text := found[0]; {
	case found[1] != "":
		return option{text: found[1]}
	case found[2] != "":
		return option{class: "TEXT", pattern: regexp.MustCompile(found[3])}
	case found[3] != "":
		return option{text: strings.TrimPrefix(found[3], `\`)[:1], class: "/", pattern: regexp.MustCompile("^(?:" + found[3] + ")$")}
	case text == "FILE":
		return option{text: "\x00", class: text}
	case strings.Contains(text, "…"):
		return option{text: text[:1], class: "…"}
	case slices.Contains([]string{"NAME", "CAP", "PATH", "LITERAL", "ANY"}, text):
		return option{class: text}
	}
	return option{text: found[0]}
}

// anchor returns the bytes that the first term which names its tokens may start with, and sets the rule's lead.
func (r *rule) anchor() (starts []byte) {
	for _, t := range r.terms {
		if t.role != takes {
			continue
		}
		if t.times != "" || slices.ContainsFunc(t.options, func(o option) bool { return o.class == "PATH" }) {
			break
		}
		if !t.negated && !slices.ContainsFunc(t.options, func(o option) bool { return o.text == "" }) {
			for _, o := range t.options {
				starts = append(starts, o.text[0])
			}
			slices.Sort(starts)
			return slices.Compact(starts)
		}
		r.lead++
	}
	r.lead = 0
	for c := range 255 {
		starts = append(starts, byte(c+1))
	}
	return starts
}

// match is a rule, with the tokens at which its parts start and end.
type match struct {
	*rule
	bounds []int
}

// maxSteps bounds the work on one rule at one token, so that the time grows no faster than the text.
const maxSteps = 600

type matcher struct {
	*source
	match
	steps int
	found []match
}

// matches returns every way in which a rule matches, those of earlier rows first.
func (s *source) matches(t *table) []match {
	m := matcher{source: s}
	for i := range len(s.tokens) - 1 {
		rules := t[0]
		if i > 0 {
			rules = t[s.text[s.tokens[i].start]]
		}
		for _, m.rule = range rules {
			if m.steps = maxSteps; i >= m.lead {
				m.try(m.terms, i-m.lead, 0)
			}
		}
	}
	slices.SortStableFunc(m.found, func(a, b match) int { return a.order - b.order })
	return m.found
}

// try matches terms from a token on. Group is the last opener that the terms before have taken.
func (m *matcher) try(terms []term, i, group int) {
	if m.steps--; m.steps < 0 || i >= len(m.tokens) {
		return
	}
	if len(terms) == 0 {
		m.found = append(m.found, match{m.rule, slices.Clone(m.bounds)})
		return
	}
	switch t, rest, at := &terms[0], terms[1:], &m.tokens[i]; t.role {
	case bounds:
		m.bounds = append(m.bounds, i)
		m.try(rest, i, group)
		m.bounds = m.bounds[:len(m.bounds)-1]
	case startsLine, touches:
		if t.negated != (t.role == startsLine && at.first || t.role == touches && i > 0 && m.tokens[i-1].end == at.start) {
			m.try(rest, i, group)
		}
	case holds:
		steps := m.steps
		for c := group; c < int(m.tokens[group].last); c++ {
			m.steps = maxSteps
			if m.try(rest, c, group); c > group && m.tokens[c].closed {
				c = int(m.tokens[c].last) - 1
			} else if c > group {
				c = max(c, int(m.tokens[c].last))
			}
		}
		m.steps = steps
	case takes:
		m.repeat(t, rest, i, group)
	}
}

func (m *matcher) repeat(t *term, rest []term, i, group int) {
	if t.times == "" || t.times == "?" {
		if next := m.take(t, i); next > 0 && m.tokens[i].last > 0 {
			m.try(rest, next, i)
		} else if next > 0 {
			m.try(rest, next, group)
		}
		if t.times == "?" {
			m.try(rest, i, group)
		}
		return
	}
	for start := i; m.steps > 0; {
		if m.try(rest, i, group); t.times == "*" && (m.tokens[i].first && (i > start || !t.fromLine) || m.word(i) == ";") {
			return
		}
		if i = m.take(t, i); i == 0 {
			return
		}
	}
}

// take returns the token after one match of a term, or 0.
func (m *matcher) take(t *term, i int) int {
	next, word := 0, m.word(i)
	for o := 0; o < len(t.options) && next == 0; o++ {
		if o := &t.options[o]; o.class != "" {
			next = m.takeClass(o, i)
		} else if o.text == word && m.tokens[i].kind != content {
			next = i + 1
		}
	}
	switch {
	case !t.negated:
		return next
	case next > 0:
		return 0
	case t.times == "":
		return min(i+1, len(m.tokens)-1)
	}
	return m.after(i)
}

func (m *matcher) takeClass(o *option, i int) int {
	t, word, ok := &m.tokens[i], m.word(i), false
	switch o.class {
	case "ANY":
		return m.after(i)
	case "…":
		if word == "<" && o.text == word {
			return m.afterAngles(i)
		} else if word == o.text && t.kind == opener {
			return m.after(i)
		}
	case "LITERAL":
		if t.kind == literal || t.kind == quote {
			return m.after(i)
		}
	case "PATH":
		for ok = t.kind == name; ok && m.steps > 0 && m.is(i+1, ".", `\`) && m.tokens[i+2].kind == name; m.steps-- {
			i += 2
		}
	case "FILE":
		ok = i == 0
	case "TEXT":
		ok = t.kind == content && o.pattern.MatchString(word)
	case "/":
		ok = t.kind != content && strings.HasPrefix(word, o.text) && o.pattern.MatchString(word)
	default:
		ok = t.kind == name && (o.class == "NAME" || 'A' <= word[0] && word[0] <= 'Z')
	}
	if ok {
		return i + 1
	}
	return 0
}

// after returns the token after one, or after all that it opens. It is 0 for a closer, and for what is never closed.
func (s *source) after(i int) int {
	switch t := &s.tokens[i]; {
	case t.closed && i > 0:
		return int(t.last) + 1
	case t.kind >= opener:
		return 0
	}
	return i + 1
}

func (m *matcher) afterAngles(i int) int {
	for depth := 0; i > 0 && m.steps > 0 && !m.is(i, ";", "&&", "||"); i, m.steps = m.after(i), m.steps-1 {
		if m.is(i, "<") {
			depth++
		} else if m.is(i, ">") {
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}
