package tree_test

import (
	"context"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/swift"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
)

var grammar = tree.NewGrammar(javascript.GetLanguage())

func parse(t *testing.T, text string) (tree.Node, []facts.Problem) {
	t.Helper()
	parsed, err := grammar.Parse([]byte(text))
	require.NoError(t, err)
	b := facts.NewBuilder("a.js", []byte(text))
	parsed.Report(b)
	return parsed.Root(), b.Finish().Problems
}

func TestTreeKeepsKindsFieldsAndText(t *testing.T) {
	root, problems := parse(t, "async function é(a, /* b */ c) {}")
	require.Empty(t, problems)
	require.Equal(t, "(program (function_declaration name: (identifier) "+
		"parameters: (formal_parameters (identifier) (identifier)) body: (statement_block)))", root.String())
	function := root.Child(0)
	require.Equal(t, "é", function.Field("name").Text())
	require.Equal(t, "c", function.Field("parameters").Child(1).Text())
	require.True(t, function.Find("async").OK())
	require.Equal(t, root, function.Parent())
	require.Empty(t, function.Field("none").Child(3).Parent().Text())
}

func TestTreeIsWhatTheBindingSees(t *testing.T) {
	const source = `// A comment
import a, { b as c } from "m"
export default class A extends B { static #x = ` + "`a${b}c`" + `; get y() { return <p q="1">{/* r */ s}</p> } }
for (const [k, { v = 1 }] of /* all */ Object.entries(é)) label: if (k?.v) break label; else new.target
`
	var compare func(want *sitter.TreeCursor, got tree.Node)
	compare = func(want *sitter.TreeCursor, got tree.Node) {
		n := want.CurrentNode()
		require.Equal(t, []any{n.Type(), int32(n.StartByte()), int32(n.EndByte()), n.IsNamed(), want.CurrentFieldName()},
			[]any{got.Kind(), got.Span().Start, got.Span().End, got.Named(), got.FieldName()})
		more, last := want.GoToFirstChild(), tree.Node{}
		for child := range got.All() {
			require.True(t, more && child.Parent() == got && child.Prev() == last)
			compare(want, child)
			more, last = want.GoToNextSibling(), child
		}
		require.False(t, more)
		if last.OK() {
			want.GoToParent()
		}
	}
	for _, language := range []*sitter.Language{javascript.GetLanguage(), swift.GetLanguage()} {
		texts := []string{strings.Repeat(source, 40)}
		for cut := 0; cut+5 < len(source); cut += 3 {
			texts = append(texts, source[:cut]+source[cut+5:])
		}
		for _, text := range texts {
			want, err := sitter.ParseCtx(context.Background(), []byte(text), language)
			require.NoError(t, err)
			got, err := tree.NewGrammar(language).Parse([]byte(text))
			require.NoError(t, err)
			compare(sitter.NewTreeCursor(want), got.Root())
		}
	}
}

func TestEmptyText(t *testing.T) {
	root, problems := parse(t, "")
	require.Empty(t, problems)
	require.Equal(t, "(program)", root.String())
}

func TestCommentsAreThoseThatLeadUpToANode(t *testing.T) {
	root, _ := parse(t, "// far\n\n// one\n/* two */\nf() // trails\ng()")
	require.Equal(t, []string{"// one", "/* two */"}, root.Child(0).Comments())
	require.Empty(t, root.Child(1).Comments())
}

func TestBrokenSourceIsReportedWithItsLine(t *testing.T) {
	_, problems := parse(t, "f()\nlet = = 1\n")
	require.Len(t, problems, 1)
	require.EqualValues(t, 2, problems[0].Line)
}

func TestEndlessRecoveryIsCutShort(t *testing.T) {
	_, err := tree.NewGrammar(swift.GetLanguage()).Parse([]byte("public } }\n Cfg { public stati\t func load() {enumpublic func boot() {}\n"))
	require.ErrorIs(t, err, tree.ErrStuck)
}

func TestDeepNestingIsCutAndTheRestKept(t *testing.T) {
	root, problems := parse(t, "x = "+strings.Repeat("[", 50_000)+strings.Repeat("]", 50_000)+"\nfunction after() {}")
	require.Equal(t, "nested too deeply", problems[0].Message)
	require.Equal(t, "after", root.Child(1).Field("name").Text())
}
