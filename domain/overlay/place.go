package overlay

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarvis/domain"
)

// mention is an occurrence at its place in our text.
type mention struct {
	span   domain.Span
	symbol *symbol
	role   domain.Role
	fit    fit
}

// fit says how the text of a range agrees with its symbol.
type fit uint8

const (
	misplaced fit = iota // not in the text, or part of a word
	unnamed              // an operator, or the space beside one, on which rust-analyzer puts its method
	otherName            // a whole word, but not the symbol's name: an alias, or a sign of an edit
	plausible            // a local, a module or an opaque symbol, which have no name to compare
	spelled
)

// The share of a document's ranges, in percent, that may fail to fit. A file
// that was imported has nothing else to show that it describes this text.
const (
	misfitsOfRun    = 20
	misfitsOfImport = 5
)

// place finds the occurrences of a document in text, sorted by span. It reports
// false when they describe some other text.
func (b *builder) place(index *domain.CompilerIndex, doc *domain.CompilerDocument, text []byte) ([]mention, bool) {
	occurrences := slices.Clone(doc.Occurrences)
	slices.SortStableFunc(occurrences, func(a, b domain.Occurrence) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	var best []mention
	bestScore := -1
	for _, r := range columnSchemes(text, doc.Columns, index.Job.Indexer) {
		mentions, score := b.measure(r, occurrences)
		if score > bestScore {
			best, bestScore = mentions, score
		}
		if !slices.ContainsFunc(best, func(m mention) bool { return m.fit < plausible }) {
			break
		}
	}
	allowed := misfitsOfRun
	if index.Imported != "" {
		allowed = misfitsOfImport
	}
	// An indexer that reads the text in another encoding shifts what follows a letter beyond ASCII, perhaps onto another name.
	if index.Imported != "" || slices.ContainsFunc(best, func(m mention) bool { return m.fit == otherName && followsNonASCII(text, m.span) }) {
		doubtAliases(best, text)
	}
	misfits := 0
	kept := slices.DeleteFunc(best, func(m mention) bool {
		if m.fit == misplaced {
			misfits++
		}
		return m.fit <= unnamed
	})
	slices.SortStableFunc(kept, func(a, b mention) int { return compareSpans(a.span, b.span) })
	return kept, len(kept) > 0 && misfits*100 <= allowed*len(occurrences)
}

func compareSpans(a, b domain.Span) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}

// measure places the occurrences by one way of counting columns, and scores how well they fit.
func (b *builder) measure(r columnScheme, occurrences []domain.Occurrence) (mentions []mention, score int) {
	c := cursor{columnScheme: r}
	mentions = make([]mention, len(occurrences))
	for i := range occurrences {
		o := &occurrences[i]
		m := mention{symbol: b.symbol(o.Symbol), role: o.Role}
		if span, ok := c.span(o); m.symbol.isModule() && m.role == domain.RoleDefinition && (o.Line != o.EndLine || o.Column == o.EndColumn) {
			m.fit = plausible // the file itself
		} else if ok {
			m.span, m.fit = judge(m.symbol, span, r.text)
		}
		mentions[i] = m
		score += int(m.fit)
	}
	return mentions, score
}

// judge compares a range with its symbol, and narrows "name as alias" to the name.
func judge(s *symbol, span domain.Span, text []byte) (domain.Span, fit) {
	if splitsWord(text, span.Start) || splitsWord(text, span.End) {
		return span, misplaced
	}
	word := string(text[span.Start:span.End])
	if fields := strings.Fields(word); len(fields) == 3 && fields[1] == "as" && strings.HasPrefix(word, fields[0]) {
		word, span.End = fields[0], span.Start+int32(len(fields[0]))
	}
	word = unquoted(word)
	switch {
	case !s.local && s.spelledBy(word):
		return span, spelled
	case strings.TrimSpace(word) == "" && !s.local && len(word) != len(s.name()):
		return span, unnamed // no name that has moved, since it has another length
	case strings.TrimSpace(word) != word:
		return span, misplaced
	case s.isModule() && word != "":
		return span, plausible
	case !strings.ContainsFunc(word, isWordRune):
		return span, unnamed
	case s.local:
		return span, plausible
	case strings.ContainsFunc(word, func(r rune) bool { return !isWordRune(r) }):
		return span, misplaced
	case s.isOpaque():
		return span, plausible
	}
	return span, otherName
}

func isWordRune(r rune) bool {
	return r == '_' || r == '$' || unicode.In(r, unicode.L, unicode.N, unicode.M)
}

func splitsWord(text []byte, at int32) bool {
	before, _ := utf8.DecodeLastRune(text[:at])
	after, _ := utf8.DecodeRune(text[at:])
	return isWordRune(before) && isWordRune(after)
}

var (
	renaming    = regexp.MustCompile(`\b(import|export|require|use|as)\b`)
	receiver    = regexp.MustCompile(`^(this|self|Self|super|cls|default)$`)
	aliasClause = regexp.MustCompile(`^\s+as\s+([\pL\pN_$]+)`)
)

// doubtAliases marks as misplaced each use of a symbol under another name, unless
// the file shows where that name comes from.
func doubtAliases(mentions []mention, text []byte) {
	type alias struct {
		symbol *symbol
		word   string
	}
	wordOf := func(m mention) alias { return alias{m.symbol, string(text[m.span.Start:m.span.End])} }
	known := map[alias]bool{}
	for _, m := range mentions {
		after := text[m.span.End:min(int(m.span.End)+nearby, len(text))]
		if clause := aliasClause.FindSubmatch(after); clause != nil {
			known[alias{m.symbol, string(clause[1])}] = true
		}
		if m.fit == otherName && (receiver.MatchString(wordOf(m).word) || m.role != domain.RoleDefinition && renaming.Match(lineAround(text, m.span))) {
			known[wordOf(m)] = true
		}
	}
	for i, m := range mentions {
		if m.fit == otherName && !known[wordOf(m)] {
			mentions[i].fit = misplaced
		}
	}
}

func followsNonASCII(text []byte, span domain.Span) bool {
	before := text[max(0, span.Start-nearby):span.Start]
	return bytes.ContainsFunc(before[bytes.LastIndexByte(before, '\n')+1:], func(r rune) bool { return r >= utf8.RuneSelf })
}

// nearby bounds, in bytes, how far from a name its context is read.
const nearby = 200

// lineAround returns the part of a span's line that is nearby.
func lineAround(text []byte, span domain.Span) []byte {
	before := text[max(0, span.Start-nearby):span.End]
	after, _, _ := bytes.Cut(text[span.End:min(int(span.End)+nearby, len(text))], []byte{'\n'})
	return slices.Concat(before[bytes.LastIndexByte(before, '\n')+1:], after)
}
