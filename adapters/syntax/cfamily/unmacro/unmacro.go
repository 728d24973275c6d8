// Package unmacro makes C and C++ fit for a parser that knows no preprocessor.
//
// Nothing is expanded, since a file's facts must not depend on other files. It
// blanks what a grammar would trip over, and keeps every offset: directives,
// comments, attributes, and the macros that stand where no name can, which it
// knows by their place and their capitals. All branches of a conditional stay,
// unless they are parts of one construct; then the first does. The names in
// what is blanked are handed back, so that no use is lost.
package unmacro

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"strings"

	"jarvis/domain"
)

// Source is a file, taken apart.
type Source struct {
	// Text is for the parser. It is as long as the original.
	Text     []byte
	Includes []Include
	Macros   []Macro
	// Words are the names that Text lacks, but for those in macros, in source order.
	Words []Word
	// Heads are the macros that begin a function's definition, as TEST(a, b) does, by
	// their offset. Text has a function with no parameters in their place.
	Heads map[int32]Head
	// CPlusPlus is set if the file has anything that C lacks.
	CPlusPlus bool
	// Foreign are the parts in Objective-C.
	Foreign []domain.Span

	text     string
	tokens   []token // outside directives
	comments []domain.Span
	tests    []test
}

// Include is an #include of a literal name.
type Include struct {
	Span   domain.Span // of the name, without its quotes
	Quoted bool
}

// Macro is a #define.
type Macro struct {
	Span, Name domain.Span
	// HeadEnd is where its name or its parameters end.
	HeadEnd int32
	Body    []Word

	test int // the branch that it depends on, or -1
}

// Word is a name out of its syntax.
type Word struct {
	Span domain.Span
	// Call is set before a parenthesis, Member after a dot or an arrow, Scoped after "name::", and Tag after struct and the like.
	Call, Member, Scoped, Tag bool
}

// Head is a macro with its arguments.
type Head struct {
	Span, Name domain.Span
	Args       []domain.Span
}

// Read takes a file apart. It may be known to be C++.
func Read(text []byte, cplusplus bool) *Source {
	s := &Source{Text: bytes.Clone(text), text: string(text), Heads: map[int32]Head{}, CPlusPlus: cplusplus}
	t := &hider{Source: s, live: s.preprocess()}
	t.hideMacros()
	hidden := func(i int) bool { return s.tokens[i].hidden }
	s.Words = append(s.Words, s.words(s.tokens, hidden)...)
	slices.SortFunc(s.Words, func(a, b Word) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return s
}

// words picks the names out of tokens. One that ## joins to another is none.
func (s *Source) words(tokens []token, wanted func(i int) bool) []Word {
	at := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return tokens[i].text
	}
	var words []Word
	for i := range tokens {
		if tokens[i].kind != name || !wanted(i) || at(i-1) == "#" || at(i+1) == "#" {
			continue
		}
		before := at(i - 1)
		words = append(words, Word{
			Span: tokens[i].span(), Call: at(i+1) == "(", Member: before == "." || before == "->", Tag: isTag(before),
			Scoped: before == "::" && i > 1 && (tokens[i-2].kind == name || at(i-2) == ">"),
		})
	}
	return words
}

func (s *Source) blank(span domain.Span) {
	for i := span.Start; i < span.End; i++ {
		if s.Text[i] != '\n' {
			s.Text[i] = ' '
		}
	}
}

func (s *Source) hide(t *token) {
	t.hidden = true
	s.blank(t.span())
}

// Start moves the start of a declaration back over the macros and attributes before it on its line.
func (s *Source) Start(offset int32) int32 {
	i := sort.Search(len(s.tokens), func(i int) bool { return s.tokens[i].start >= offset })
	for ; i > 0 && i < len(s.tokens) && s.tokens[i-1].hidden && !s.tokens[i].first && s.tokens[i-1].text != ";"; i-- {
		offset = s.tokens[i-1].start
	}
	return offset
}

// Comments returns the comments on the lines just above a declaration, or else the one that ends its last line.
func (s *Source) Comments(of domain.Span) []string {
	var found []string
	after := sort.Search(len(s.comments), func(i int) bool { return s.comments[i].Start >= of.Start })
	for i, next := after-1, of.Start; i >= 0 && s.leadsUp(s.comments[i], next); i-- {
		found, next = append(found, s.text[s.comments[i].Start:s.comments[i].End]), s.comments[i].Start
	}
	if slices.Reverse(found); len(found) > 0 {
		return found
	}
	i := sort.Search(len(s.comments), func(i int) bool { return s.comments[i].Start >= of.End })
	if i < len(s.comments) && s.text[max(of.End-1, 0)] != '}' && strings.Trim(s.text[of.End:s.comments[i].Start], " \t,;") == "" {
		return []string{trailing.Replace(s.text[s.comments[i].Start:s.comments[i].End])}
	}
	return nil
}

var trailing = strings.NewReplacer("///<", "//", "//!<", "//", "/**<", "/*", "/*!<", "/*")

func (s *Source) leadsUp(comment domain.Span, next int32) bool {
	const widestGap = 200
	if comment.End > next || next-comment.End > widestGap {
		return false
	}
	gap, before := s.text[comment.End:next], strings.TrimRight(s.text[:comment.Start], " \t")
	return strings.TrimSpace(gap) == "" && strings.Count(gap, "\n") <= 1 && (before == "" || before[len(before)-1] == '\n')
}
