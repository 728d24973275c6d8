package syntax_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/adapters/syntax"
)

// The rows of a dialect look around the tokens that they act on, and must do so in any order of them.
func TestRowsTakeTheirTokensInAnyOrder(t *testing.T) {
	for file, pieces := range map[string]string{
		"a.kt":    `@A|@A(x)|@|class |fun |object |by |where |as |constructor|private |context(|when |is |if |in |"|"""|$|${|\|'|/*|*/|//|..<|::|->|>|=|.`,
		"a.cs":    "\n#if A\n|\n#if false\n|\n#else\n|\n#elif B\n|\n#endif\n|\n#|class |struct X|extension(|extension<|namespace X|[]|F(|\"|'|\\|/*|//|=",
		"a.php":   "<?php |?>|$a|get|set|=>|new |class |enum A|const |=|->|clone|<<<A|A|\"|'|#|#[|public|private(set)",
		"a.py":    `def |class |if |except |lazy |import |t|"|"""|\|#|*|for |=|.`,
		"a.tsx":   "<a|>|/>|</|&|/|`|${|\"|import|using |export |const |=|@|<T,>",
		"a.scala": `given |def |val |type |=>| = |with|case |end |.match|&& |"|'|/*`,
		"a.swift": `#if|#|throws(|do |try |await |\(|"|"""|~|@|func |of |<|>|init`,
		"a.cc":    "\n#if A\n|\n#ifndef f\n|\n#else\n|\n#elif B\n|\n#endif\n|\n#define f(x) 1\n|\n#define\n|template |class |f(|(T)|int8_t|\"\\x1\"|*|=",
	} {
		tokens := append(strings.Split(pieces, "|"), strings.Split("x| |\n|(|)|{|}|[|]|,|;|:", "|")...)
		random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // seeded on purpose
		for range 400 {
			var text strings.Builder
			for range 1 + random.IntN(14) {
				text.WriteString(tokens[random.IntN(len(tokens))])
			}
			f := syntax.New().Extract(file, []byte(text.String()))
			for _, problem := range f.Problems {
				require.NotContains(t, problem.Message, "jarvis failed", "%s: %q", file, text.String())
			}
			for _, d := range f.Decls {
				require.LessOrEqual(t, int(d.Span.End), text.Len(), "%s: %q", file, text.String())
			}
		}
	}
}
