package mention_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/syntax"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/mention"
)

// find scans a file as a question does, with each of its uses taken for a reference.
// A dotted name in one of Python's strings is a reference only where it names something, which none here does.
func find(path string, text []byte, f *facts.File, wanted []string) []mention.Occurrence {
	if f == nil {
		return mention.Find(path, text, nil, nil, wanted)
	}
	var refs []domain.Ref
	for _, use := range f.Uses {
		if end := int(use.Span.End); f.Language != "python" || end >= len(text) || text[end] != '\'' {
			refs = append(refs, domain.Ref{Span: use.Span})
		}
	}
	return mention.Find(path, text, &f.Outline, refs, wanted)
}

func samples(t *testing.T) []txtar.File {
	archive, err := txtar.ParseFile("testdata/kinds.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, archive.Files)
	return archive.Files
}

func TestEachWordHasTheKindThatItSpells(t *testing.T) {
	kinds := map[string]mention.Kind{
		"prose": mention.Prose, "label": mention.Label, "conf": mention.Configuration, "str": mention.String, "long_str": mention.String,
		"tmpl": mention.Template, "code": mention.Code, "unparsed": mention.Unparsed,
	}
	for _, file := range samples(t) {
		t.Run(file.Name, func(t *testing.T) {
			f, lines := syntax.New().Extract(file.Name, file.Data), domain.NewLines(file.Data)
			keys, counts := mention.Keys(file.Name, file.Data, f), map[string]int{}
			for _, o := range find(file.Name, file.Data, f, append(slices.Collect(maps.Keys(kinds)), "loc")) {
				word, line := string(file.Data[o.Span.Start:o.Span.End]), lines.Text(lines.Position(o.Span.Start).Line)
				counts[word]++
				assert.NotEqual(t, "loc", word, "%s is taken for %s", line, o.Kind)
				assert.Equal(t, kinds[word].String(), o.Kind.String(), "%s in %s", word, line)
				key := mention.Key(word)
				if o.Kind == mention.Prose {
					key = mention.ProseKey(word)
				}
				assert.Contains(t, keys, key, word)
			}
			assert.NotContains(t, keys, mention.Key("loc"))
			written := strings.FieldsFunc(strings.ReplaceAll(string(file.Data), `\n`, " "), func(r rune) bool { return r != '_' && (r < 'a' || r > 'z') })
			for word := range kinds {
				assert.Len(t, slices.DeleteFunc(slices.Clone(written), func(w string) bool { return w != word }), counts[word], word)
			}
		})
	}
}

func TestFunctionsWithoutTheWordAreSkippedToNoEffect(t *testing.T) {
	text := []byte("package a\n\nfunc f() { g(`\"`) }\n\n// one\nfunc g(one string) { h(\"one\", one) }\n\nfunc h() {}\n\nvar v = \"one\"\n")
	f := syntax.New().Extract("a.go", text)
	alone := find("a.go", text, f, []string{"one"})
	assert.Len(t, alone, 3)
	assert.Equal(t, alone, find("a.go", text, f, strings.Fields("one b c d e i j k l m")))
}

func TestCutAndShuffledTextGivesOrderedWords(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range samples(t) {
		f := syntax.New().Extract(file.Name, file.Data)
		for range 2000 {
			var text []byte
			for range 1 + random.IntN(6) {
				from := random.IntN(len(file.Data))
				text = append(text, file.Data[from:min(len(file.Data), from+random.IntN(40))]...)
			}
			end := int32(0)
			for _, o := range find(file.Name, text, f, []string{"a", "str", "prose", "tmpl", "g"}) {
				require.True(t, end <= o.Span.Start && o.Span.Start < o.Span.End && int(o.Span.End) <= len(text), "%s: %q", file.Name, text)
				end = o.Span.End
			}
		}
	}
}

func TestANameIsLookedUpByItsLongestWord(t *testing.T) {
	for name, want := range map[string]string{"valid?": "valid", "do-deploy": "deploy", "$store": "store", "größe": "größe", "<=>": ""} {
		word, offset := mention.Word(name)
		assert.Equal(t, want, word)
		assert.True(t, strings.HasPrefix(name[offset:], word), name)
	}
}
