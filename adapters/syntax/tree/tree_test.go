package tree_test

import (
	"strings"
	"testing"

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
