package explore_test

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/app/explore"
	"jarvis/domain/tokenbudget"
)

func explored(t *testing.T, files map[string]string, query string, room int) []tokenbudget.Section {
	result, err := harness.Use[*explore.Explorer](harness.New(t, files)).Explore(t.Context(), "", query, room)
	require.NoError(t, err)
	require.NotEmpty(t, result.Sections)
	return result.Sections
}

func TestALongAnswerKeepsItsHeadAndTheCodeAskedFor(t *testing.T) {
	text := "def serve(a):\n    \"\"\"Serves.\n" + strings.Repeat("    More prose.\n", 60) + "    \"\"\"\n" + strings.Repeat("    a = step(a)\n", 200) +
		"    if a.expired:\n        raise Gone(a)\n" + strings.Repeat("    a = step(a)\n", 200)
	files, total := map[string]string{"a.py": text}, strings.Count(text, "\n")
	smaller := 0
	for _, room := range []int{1000, 4000, 12000} {
		sections := explored(t, files, "what if it has expired", room)
		answer := tokenbudget.Fit(sections, math.MaxInt32)
		assert.Len(t, sections, 1, "the pieces of a declaration are one answer")
		assert.Contains(t, answer, fmt.Sprintf("## a.py:1-%d serve\n1 def serve(a):\n", total))
		assert.Contains(t, answer, "264     if a.expired:\n265         raise Gone(a)\n")
		assert.NotContains(t, answer, "30     More prose.")
		assert.Greater(t, len(answer), smaller)
		assert.Less(t, len(answer), room)
		smaller = len(answer)

		next := 1
		for _, line := range sections[0].Lines {
			n, _ := strconv.Atoi(regexp.MustCompile(`\d+`).FindString(line))
			if strings.HasPrefix(line, "  …") {
				next += n
				continue
			}
			require.Equal(t, next, n, "each gap is marked with its size")
			next++
		}
		assert.Equal(t, total+1, next)
	}
}

func TestAQuestionIsAnsweredByCodeThatDoesSomething(t *testing.T) {
	for query, c := range map[string]struct{ file, text, want string }{
		"how is markup escaped": {
			"a.ts", "export type MarkupEscaped = string\n\nexport function write(markup: string) { return escape(markup) }\n", "write",
		},
		"where is the idlest host picked": {
			"a.go", "package a\n\n// Policy picks the idlest host.\ntype Policy struct{}\n\n" +
				"func (Policy) Next(hosts []int) int { return hosts[0] }\n\nfunc Next(hosts []int) int { return hosts[0] }\n", "Policy.Next",
		},
	} {
		var functions []string
		for _, s := range explored(t, map[string]string{c.file: c.text}, query, 8000) {
			if strings.HasPrefix(s.Heading, "## ") && strings.Contains(strings.Join(s.Lines, ""), "return") {
				functions = append(functions, s.Heading[strings.LastIndexByte(s.Heading, ' ')+1:])
			}
		}
		assert.Equal(t, []string{c.want}, functions, query)
	}
}

func TestOfEqualMatchesTheOneThatTheBestCallsComesFirst(t *testing.T) {
	text := "def first(x): return x.charset\n\ndef second(x): return x.charset\n\ndef guess_charset(x): return %s(x)\n"
	for _, pair := range [][2]string{{"first", "second"}, {"second", "first"}} {
		answer := tokenbudget.Fit(explored(t, map[string]string{"a.py": fmt.Sprintf(text, pair[0])}, "how is the charset guessed", 8000), 8000)
		assert.Regexp(t, fmt.Sprintf(`(?s)a.py:\S+ guess_charset\n.*a.py:\S+ %s\n.*a.py:\S+ %s\n`, pair[0], pair[1]), answer)
	}
}

func TestALongReportIsAnsweredByItsTellingWords(t *testing.T) {
	report := "fix: the import stops\n### Steps\n"
	for i := range 900 {
		report += fmt.Sprintf("step%d ", i%300)
	}
	sections := explored(t, map[string]string{
		"a.py": "def fix(steps):\n    return steps\n", "b.py": "def read(row):\n    return decode_ledger(row)\n",
	}, report+"\nIt seems that no ledger can be decoded.", 8000)
	assert.Equal(t, "## b.py:1-2 read", sections[0].Heading)
}

func TestALongCommentDoesNotCrowdOutTheCodeOfASymbol(t *testing.T) {
	files := map[string]string{"a.ts": "/**\n * Saves.\n" + strings.Repeat(" * More of its specification.\n", 200) + " */\nexport function saveOrder() {\n  return 1\n}\n"}
	short := tokenbudget.Fit(explored(t, files, "saveOrder", 2000), 2000)
	assert.Contains(t, short, "2  * Saves.")
	assert.Contains(t, short, "… 193 more")
	assert.Contains(t, short, "205   return 1")
	assert.NotContains(t, tokenbudget.Fit(explored(t, files, "saveOrder", 20000), 20000), "… 193 more")
}

func TestTheCalleesOfProductCodeLeaveOutMocks(t *testing.T) {
	answer := tokenbudget.Fit(explored(t, map[string]string{
		"go.mod":    "module shop\n",
		"a.go":      "package shop\n\ntype Store interface{ Save() }\n\ntype Disk struct{}\n\nfunc (Disk) Save() {}\n\nfunc checkOut(s Store) { s.Save() }\n",
		"a_test.go": "package shop\n\ntype mock struct{}\n\nfunc (mock) Save() {}\n",
	}, "checkOut", 4000), 4000)
	assert.Contains(t, answer, "func (Disk) Save()")
	assert.NotContains(t, answer, "mock")
}

func TestAPlaceInALongFunctionIsShownWithWhatLeadsToIt(t *testing.T) {
	steps := strings.Repeat("    a = step(a)\n", 300)
	answer := tokenbudget.Fit(explored(t, map[string]string{"a.py": "def serve(a):\n" + steps + "    check(a)\n    raise Gone(a)\n" + steps}, "a.py:303", 2000), 2000)
	assert.Contains(t, answer, "1 def serve(a):\n")
	assert.Contains(t, answer, "302     check(a)\n303     raise Gone(a)\n")
	assert.NotContains(t, answer, "\n500 ")
}

func TestTheLineOfADeclarationMeansItsOutermostSymbol(t *testing.T) {
	files := map[string]string{"a.ts": "export class Cart { total() { return 1 } }\nexport const cart = new Cart()\n"}
	assert.Equal(t, "## a.ts:1-1 Cart (class)", explored(t, files, "a.ts:1", 2000)[0].Heading)
}

func TestAQueryPastItsLimitIsRefused(t *testing.T) {
	h := harness.New(t, map[string]string{"a.py": ""})
	_, err := harness.Use[*explore.Explorer](h).Explore(t.Context(), "", strings.Repeat("word ", 1<<14), 2000)
	assert.ErrorContains(t, err, "the query has 81920 bytes; keep it within 65536")
}
