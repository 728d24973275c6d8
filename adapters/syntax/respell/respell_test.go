package respell

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/domain"
)

var plain = &Dialect{JSX: true, Forms: []Form{LineComment, NestedComment, Character, Regexp, {Open: `"`, Close: `"`, Hole: "${"}}}

func rewritten(text string, rows ...Row) draft {
	return draft{text: text}.with(plain.scan(text).edits(compile(rows)))
}

func TestRows(t *testing.T) {
	for _, c := range []struct {
		text, want string
		rows       Rows
	}{
		{`a "a ${a}" /* a /* a */ a */ 'a' // a`, `b "a ${b}" /* a /* a */ a */ 'a' // a`, Rows{{"«a»", "b"}}},
		{"  lazy import a", "  import a", Rows{{"^ «lazy» import"}}},
		{"new a.B(f(1)).c", "(new a.B(f(1))).c", Rows{{"«new PATH (…)» .", "(§)"}}},
		{"f[a = g(b = 1), c = 2] = 3", "f[a , g(b = 1), c , 2] = 3", Rows{{"f [ HOLDS «=»", ","}}},
		{"[a] b", "[a] b", Rows{{"[ HOLDS !. «b»"}}},
		{"a // c\n  && b", "a && b", Rows{{"^ «&&»", Join}}},
		{"x.a a", "x.a b", Rows{{". «a»", Keep}, {"«a»", "b"}}},
		{"if a\nb c; if d c", "if a\nb c; if d e", Rows{{"if … «c»", "e"}}},
		{"(if a) c", "(if a) c", Rows{{"if …… «c»", "e"}}},
		{"A<B<C>>::d a < b", "A::d a < b", Rows{{"«<…>» ~ ::"}}},
		{"x = <p>it's & {a & b}</p> & c", "x = <p>it's _ {a & b}</p> & c", Rows{{"«TEXT/(&)/»", "_"}}},
	} {
		require.Equal(t, c.want, rewritten(c.text, c.rows...).text)
	}
}

func TestSpansLeadBackToTheFile(t *testing.T) {
	const text = "lazy new A() |> last"
	d := rewritten(text, Row{"«lazy»"}, Row{"«new A (…)»", "(§)"}, Row{"«'|>'»", "plus"})
	for part, want := range map[string]string{"(new A())": "new A()", "A": "A", "plus": "|>", "last": "last", "(": ""} {
		start := int32(strings.Index(d.text, part))
		span := d.place(domain.Span{Start: start, End: start + int32(len(part))})
		require.Equal(t, want, text[span.Start:span.End])
	}
}

func TestBracketsAreClosedWhereTheIndentationEnds(t *testing.T) {
	for text, want := range map[string]string{
		"a {\n  b(c[1\n  d();\n}\n":           "a {\n  b(c[1]);\n  d();\n}\n",
		"a {\n  b {\n    c(;\n  d {}\n}\n":    "a {\n  b {\n    c();\n}\n  d {}\n}\n",
		"a(() => {\n  b {\n    c;\n});\nd;\n": "a(() => {\n  b {\n    c;\n}\n});\nd;\n",
		"a(\nb);\nc {\nd;\n}\n":               "a(\nb);\nc {\nd;\n}\n",
	} {
		edits, _ := plain.scan(text).closers(";")
		require.Equal(t, want, draft{text: text}.with(edits).text)
	}
}

func TestAnyTextIsScannedInOrder(t *testing.T) {
	pieces := strings.Split("a|1| |\n|(|)|[|]|{|}|\"|'|\\|${|/|/*|*/|//|<a|<|>|/>|</|=|.", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		s, done := plain.scan(text.String()), int32(0)
		for _, token := range s.tokens {
			require.True(t, done <= token.start && token.start <= token.end && int(token.end) <= text.Len(), "%q", text.String())
			done = token.end
		}
		edits, _ := s.closers(";")
		d := draft{text: s.text}.with(append(edits, s.edits(compile(Rows{{"ANY HOLDS «PATH <…>? ……» ^", "x"}}))...))
		require.LessOrEqual(t, int(d.place(domain.Span{End: int32(len(d.text))}).End), text.Len(), "%q", text.String())
	}
}
