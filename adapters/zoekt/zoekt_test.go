package zoekt

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/ports/porttest"
)

// start returns an index whose shards are full at this weight, and a path prefix.
func start(t *testing.T, weight int) (*Index, string) {
	x := New()
	x.shardWeight = weight
	t.Cleanup(func() { require.NoError(t, x.Close()) })
	return x, filepath.Join(t.TempDir(), "index-1")
}

func TestContract(t *testing.T) {
	for _, weight := range []int{1, shardWeight} {
		x, _ := start(t, weight)
		porttest.Text(t, x)
	}
}

func TestQueryLanguage(t *testing.T) {
	x, pathPrefix := start(t, shardWeight)
	porttest.IndexTexts(t, x, pathPrefix, map[string]string{
		"a.go":  "func Open() {}\nclose(Éclair)\n",
		"b.ts":  "open the door\n",
		"c.tsx": "OPEN\nshut\n",
		"d.rs":  "x\x00y open\n",
	})
	for query, want := range map[string]string{
		"open": "a.go:1 b.ts:1 c.tsx:1 d.rs:1", "case:yes open": "b.ts:1 d.rs:1", "case:no Shut": "c.tsx:2",
		"(?i)open lang:go": "a.go:1", "[Ss][Hh][Uu][Tt]": "c.tsx:2", "OPEN": "c.tsx:1", "case:no éCLAIR": "a.go:2", "(?i)sym:x or sym:(?i)open": "a.go:1",
		"open lang:typescript": "b.ts:1 c.tsx:1", "lang:rust": "d.rs:1", "open -lang:ts -file:go$": "d.rs:1",
		"open -door -shut": "a.go:1 d.rs:1", "door or shut": "b.ts:1 c.tsx:2", "(open door) or close": "a.go:2 b.ts:1",
		`"the door"`: "b.ts:1", `OPEN\nshut`: "c.tsx:1", "type:file case:no o lang:go": "a.go:1", "type:filematch shut": "c.tsx:2",
		"repo:^shop$ shut": "c.tsx:2", "repo:other shut": "", "-repo:shop shut": "", "sym:^Op": "a.go:1", "sym:en": "a.go:1",
		"close -sym:Open": "", "NOT-INDEXED": "",
	} {
		assert.Equal(t, want, strings.Join(porttest.Grep(t, x, pathPrefix, query), " "), query)
	}
	for query, want := range map[string]string{
		"emit(": "missing closing )", "a[": "missing closing ]", `"open`: "unterminated", "--force": "nothing to find", "-x": "nothing to find",
		"type:repo x": "no meaning", "x branch:main": "no meaning", "x -case:yes": "no meaning", "x -type:file": "no meaning",
		"lang:klingon x": "no known language", "case:yes": "nothing to find", "x or": "operand",
	} {
		_, err := x.Parse(query)
		assert.Equal(t, domain.Invalid, domain.CodeOf(err), query)
		assert.ErrorContains(t, err, want, query)
	}
}

func TestAPathsAccentsMatchHoweverTheyAreComposed(t *testing.T) {
	const composed, decomposed = "caf\u00e9.go", "cafe\u0301.go"
	x, pathPrefix := start(t, shardWeight)
	porttest.IndexTexts(t, x, pathPrefix, map[string]string{"a/" + composed: "brew", "b/" + decomposed: "brew", "cafe.go": "brew"})
	for _, name := range []string{composed, decomposed} {
		assert.Equal(t, []string{"a/" + composed + ":1", "b/" + decomposed + ":1"}, porttest.Grep(t, x, pathPrefix, "brew file:"+name))
	}
}

func pickSome(r *rand.Rand, n int, parts ...string) (text string) {
	for range n {
		text += parts[r.IntN(len(parts))]
	}
	return text
}

func TestRandomPatternsMatchAsGrepDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	files := map[string]string{}
	for i := range 30 {
		files[fmt.Sprint(i)] = pickSome(r, r.IntN(60), "abc", "ABC", "ab", "xyz", "é", "É", "語語語", "1", " ", "\t", "\n", "\n", "(")
	}
	x, pathPrefix := start(t, 1000)
	porttest.IndexTexts(t, x, pathPrefix, files)
	for range 1500 {
		source := pickSome(r, 1+r.IntN(4), "abc", "Abc", "ab", "xyz", "é", "語語語", ".", ".*", `\s`, `\s*`, `\b`, "^", "$", `\(`, `\d+`,
			"[^a]", "(abc|xyz)", "(ab|1)?", "(abc){2}", "(xyz)+", "abc|1", "(?i:abcé)x?")
		flag, option := "", "case:yes "
		if r.IntN(2) == 0 {
			flag, option = "(?i)", "case:no "
		}
		var want []string
		re := regexp.MustCompile(flag + source)
		for path, text := range files {
			lines := domain.NewLines([]byte(text))
			for n := range lines.Count() {
				if re.Match(lines.Text(n)) {
					want = append(want, fmt.Sprintf("%s:%d", path, n+1))
				}
			}
		}
		slices.Sort(want)
		require.Equal(t, want, porttest.Grep(t, x, pathPrefix, option+source), option+source)
	}
}

func TestWordsInEveryShareOfTheFilesAreAllFound(t *testing.T) {
	files := map[string]string{}
	for i := range 300 {
		for _, every := range []int{1, 2, 5, 100} {
			if i%every == 0 {
				files[fmt.Sprint(i)] += fmt.Sprintf("every%dth\n", every)
			}
		}
	}
	x, pathPrefix := start(t, shardWeight)
	porttest.IndexTexts(t, x, pathPrefix, files)
	for query, want := range map[string]int{"every1th": 300, "every2th": 150, "every5th": 60, "every100th": 3, "every2th -every5th": 120} {
		assert.Len(t, porttest.Grep(t, x, pathPrefix, query), want, query)
	}
}

func randomText(n int, first, count int32) string {
	r, runes := rand.New(rand.NewPCG(7, 8)), make([]rune, n)
	for i := range runes {
		runes[i] = first + r.Int32N(count)
	}
	return string(runes)
}

func TestLargeAndVariedFiles(t *testing.T) {
	x, pathPrefix := start(t, shardWeight)
	porttest.IndexTexts(t, x, pathPrefix, map[string]string{
		"table.go":  randomText(100_000, '0', 75) + "\nNEEDLE_7\n",
		"bundle.js": strings.Repeat("var a;", 400_000) + "NEEDLE_7",
	})
	assert.Equal(t, []string{"bundle.js:1", "table.go:2"}, porttest.Grep(t, x, pathPrefix, "NEEDLE_7"))

	w, err := x.Create(pathPrefix + "0")
	require.NoError(t, err)
	held, err := w.Add("noise.txt", []byte(randomText(maxTrigrams+1000, 0x4e00, 5000)), nil)
	require.NoError(t, err)
	assert.False(t, held)
	require.NoError(t, w.Finish())
	assert.NoFileExists(t, shardPath(pathPrefix+"0", 0))
}

func TestBadSpansCostOnlyTheirSymbols(t *testing.T) {
	x, pathPrefix := start(t, shardWeight)
	outline := &facts.Outline{Decls: make([]facts.Decl, 1)}
	for _, span := range [][2]int32{{8, 12}, {0, 4}, {2, 4}, {6, 7}, {8, 99}, {-1, 2}, {4, 4}} {
		outline.Decls = append(outline.Decls, facts.Decl{NameSpan: domain.Span{Start: span[0], End: span[1]}})
	}
	w, err := x.Create(pathPrefix)
	require.NoError(t, err)
	_, err = w.Add("a.py", []byte("open é\nshut"), outline)
	require.NoError(t, err)
	require.NoError(t, w.Finish())
	assert.Equal(t, []string{"a.py:1", "a.py:2"}, porttest.Grep(t, x, pathPrefix, "sym:open sym:shut"))
}

func TestShardsAreAlikeWhereverTheyAreBuilt(t *testing.T) {
	var shards [2][]byte
	for i := range shards {
		x, pathPrefix := start(t, shardWeight)
		porttest.IndexTexts(t, x, pathPrefix, map[string]string{"a.go": "func Open() {}"})
		var err error
		shards[i], err = os.ReadFile(shardPath(pathPrefix, 0))
		require.NoError(t, err)
	}
	assert.Equal(t, shards[0], shards[1])
}

func TestFailedAndAbandonedWriters(t *testing.T) {
	x, pathPrefix := start(t, 1)
	w, err := x.Create(pathPrefix)
	require.NoError(t, err)
	_, err = w.Add("a", []byte("text"), nil)
	require.NoError(t, err)
	require.FileExists(t, shardPath(pathPrefix, 0))
	w.Abandon()
	assert.NoFileExists(t, shardPath(pathPrefix, 0))

	w, err = x.Create(filepath.Join(pathPrefix, "absent", "index-1"))
	require.NoError(t, err)
	_, err = w.Add("a", []byte("text"), nil)
	assert.Equal(t, domain.Unavailable, domain.CodeOf(err))
	assert.Equal(t, err, w.Finish())
}

func TestMappingsGoWithTheirLayers(t *testing.T) {
	x, pathPrefix := start(t, shardWeight)
	other := porttest.IndexTexts(t, x, pathPrefix+"0", map[string]string{"b": "other"})
	for _, word := range []string{"first", "second"} { // the second layer takes the name of the first
		porttest.IndexTexts(t, x, pathPrefix, map[string]string{"a": word})
		assert.Equal(t, []string{"a:1"}, porttest.Grep(t, x, pathPrefix, word))
		require.NoError(t, os.Remove(shardPath(pathPrefix, 0)))
	}
	mapped := x.mapped[pathPrefix]
	porttest.Grep(t, x, other, "other")
	assert.Len(t, x.mapped, 1)
	assert.Zero(t, mapped.users)
}

func TestDamagedShardIsAnError(t *testing.T) {
	for _, mapped := range []bool{false, true} {
		x, pathPrefix := start(t, shardWeight)
		porttest.IndexTexts(t, x, pathPrefix, map[string]string{"a": strings.Repeat("some text\n", 5000)})
		if mapped {
			porttest.Grep(t, x, pathPrefix, "text")
		}
		require.NoError(t, os.Truncate(shardPath(pathPrefix, 0), 100))
		q, err := x.Literal("text")
		require.NoError(t, err)
		_, err = q.Search(t.Context(), "shop", pathPrefix)
		assert.ErrorContains(t, err, "jarvis index --force")
	}
}

func TestNoDamagedByteChangesAnAnswer(t *testing.T) {
	x, pathPrefix := start(t, shardWeight)
	porttest.IndexTexts(t, x, pathPrefix, map[string]string{"a": randomText(20000, 'a', 26) + "\nneedle\n", "b": "a needle\n"})
	q, err := x.Literal("needle")
	require.NoError(t, err)
	want, err := q.Search(t.Context(), "shop", pathPrefix)
	require.NoError(t, err)
	require.Len(t, want.Files, 2)
	whole, err := os.ReadFile(shardPath(pathPrefix, 0))
	require.NoError(t, err)
	refused, answered := 0, 0
	for at := len(whole) - 1; at >= 0; at -= blockSize / 3 {
		require.NoError(t, x.Close())
		whole[at] ^= 1
		require.NoError(t, os.WriteFile(shardPath(pathPrefix, 0), whole, 0o600))
		whole[at] ^= 1
		if got, err := q.Search(t.Context(), "shop", pathPrefix); err != nil {
			require.ErrorContains(t, err, "cannot read the text index")
			refused++
		} else {
			require.Equal(t, want, got, at)
			answered++
		}
	}
	assert.NotZero(t, refused)
	assert.NotZero(t, answered, "a search checks only the blocks that it reads")
}
