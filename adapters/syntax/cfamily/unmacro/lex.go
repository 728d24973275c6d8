package unmacro

import (
	"regexp"
	"strings"

	"jarvis/adapters/syntax/respell"
	"jarvis/domain"
)

type kind uint8

const (
	mark kind = iota
	literal
	name
	// The rest are keywords.
	builtin   // names a type
	specifier // may stand beside a type
	keyword
)

type token struct {
	text  string
	start int32
	kind  kind
	first bool // of its line
	// hidden is set on what the parser does not get.
	hidden bool
}

func (t *token) span() domain.Span {
	return domain.Span{Start: t.start, End: t.start + int32(len(t.text))}
}

var keywords = func() map[string]kind {
	all := map[string]kind{}
	for k, words := range map[kind]string{
		builtin: "void char short int long float double signed unsigned bool _Bool auto decltype typeof __typeof __typeof__",
		specifier: `static inline extern const volatile virtual explicit constexpr consteval constinit typedef friend register mutable
			thread_local typename restrict _Atomic _Noreturn noexcept`,
		keyword: `if else for while do switch case default break continue return goto sizeof alignof _Alignof struct union enum class
			namespace using template operator public private protected new delete this try catch throw static_assert _Static_assert requires concept
			co_await co_return co_yield true false nullptr NULL defined asm __asm __asm__ _Generic typeid and or not
			static_cast const_cast dynamic_cast reinterpret_cast __VA_ARGS__`,
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] = k
		}
	}
	return all
}()

func isTag(word string) bool {
	return word == "struct" || word == "union" || word == "enum" || word == "class"
}

// Forms are the comments and literals of C and C++. A backslash that joins two lines counts as a comment.
var Forms = []respell.Form{
	{Open: "//", Is: respell.Comment | respell.Long}, respell.BlockComment, respell.DoubleQuoted,
	{Open: "\\", Close: "\n", Is: respell.Comment, Whole: regexp.MustCompile(`^\\[ \t\r]*\n`)},
	{Open: "'", Whole: regexp.MustCompile(`^'(?:\\.|[^'\\\n]){1,12}'`)},
	{Open: `R"`, Close: `"`, Is: respell.Named}, {Open: `u8R"`, Close: `"`, Is: respell.Named}, {Open: `LR"`, Close: `"`, Is: respell.Named},
	{Open: `uR"`, Close: `"`, Is: respell.Named}, {Open: `UR"`, Close: `"`, Is: respell.Named},
}

// lex blanks the comments, and yields the tokens. Every mark but :: and -> is one byte.
func (s *Source) lex(yield func(token) bool) {
	tokens, comments := (&respell.Dialect{Forms: Forms}).Tokens(s.text)
	for _, span := range comments {
		if s.blank(span); s.text[span.Start] == '/' {
			s.comments = append(s.comments, span)
		}
	}
	for found := range tokens {
		t := token{text: found.Text, start: found.Start, first: found.StartsLine}
		switch {
		case found.IsName:
			t.kind = max(name, keywords[t.text])
		case found.IsLiteral:
			t.kind = literal
		case t.text != "::" && t.text != "->":
			for ; len(t.text) > 1; t = (token{text: t.text[1:], start: t.start + 1}) {
				if !yield(token{text: t.text[:1], start: t.start, first: t.first}) {
					return
				}
			}
		}
		if !yield(t) {
			return
		}
	}
}
