package syntax_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
)

func TestAFileThatWouldTakeTooMuchMemoryIsRefusedWhole(t *testing.T) {
	for file, text := range map[string]string{
		"tree.ts":     strings.Repeat("a<", 1<<18),
		"tokens.go":   "package a\nvar x = []int{" + strings.Repeat("1,", 1<<21) + "}",
		"problems.go": "package a\n" + strings.Repeat("var\n", 1<<18),
		"words.sh":    strings.Repeat("a ", 1<<21),
		"facts.sql":   strings.Repeat("create table a(b c);", 1<<17),
	} {
		f := reader.Extract(file, []byte(text))
		require.True(t, f.IsTooDense(), file)
		assert.NotEmpty(t, f.Language, file)
		assert.Len(t, f.Decls, 1, file)
		assert.Equal(t, domain.Span{End: int32(len(text))}, f.Problems[0].Span, file)
	}
}

func TestLongStringsAndCommentsAreNotDense(t *testing.T) {
	data := strings.Repeat("a, ", 1<<20)
	for file, text := range map[string]string{
		"a.go":  "package a\nconst x = `" + data + "`\nfunc after() {}\n",
		"a.ts":  "/* " + data + " */\nfunction after() {}\n",
		"a.sh":  "cat <<E\n" + strings.Repeat("YWJj", 1<<20) + "\nE\nafter() { :; }\n",
		"a.sql": "insert into t values (" + data + "a);\ncreate table after (a int);\n",
	} {
		f := reader.Extract(file, []byte(text))
		assert.Empty(t, f.Problems, file)
		assert.Len(t, f.Find("after"), 1, file)
	}
}
