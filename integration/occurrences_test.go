//go:build integration

package integration

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/scip-code/scip/bindings/go/scip"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/scipindexers"
	"jarvis/adapters/syntax"
	"jarvis/adapters/textfile"
	"jarvis/adapters/workspace"
	"jarvis/domain"
	"jarvis/ports"
)

// foldersVariable names further folders to compare, separated as in PATH.
const foldersVariable = "JARVIS_TEST_FOLDERS"

// For every symbol that an indexer defines, findReferences gives as exact just
// the indexer's occurrences, and each range spells the symbol's name or an alias of it.
func TestReferencesEqualTheIndexersOccurrences(t *testing.T) {
	t.Run("monorepo", func(t *testing.T) { compareOccurrences(monorepo(t)) })
	for _, folder := range append([]string{".."}, filepath.SplitList(os.Getenv(foldersVariable))...) {
		t.Run(filepath.Base(open(t, folder).root), func(t *testing.T) { compareOccurrences(open(t, folder)) })
	}
}

func compareOccurrences(c *checkout) {
	c.run("index", c.root)
	wanted, defined := occurrences(c)
	require.NotEmpty(c.t, defined)
	s := c.serve()
	var differences []string
	total, aliases := 0, 0
	for _, symbol := range slices.Sorted(maps.Keys(defined)) {
		references, problem := s.references(symbol)
		got := map[place]bool{}
		for _, r := range references {
			if r.Confidence == "exact" {
				got[place{r.Path, r.Range.Start.Line, r.Range.Start.Character, r.Range.End.Character}] = true
			}
		}
		for at, word := range wanted[joined(symbol)] {
			total++
			switch {
			case !got[at]:
				differences = append(differences, fmt.Sprintf("%s lacks %v %q %s", symbol, at, word, problem))
			case spells(symbol, word):
			case identifier.MatchString(word):
				aliases++
			default:
				differences = append(differences, fmt.Sprintf("%s is spelled %q at %v", symbol, word, at))
			}
			delete(got, at)
		}
		for at := range got {
			differences = append(differences, fmt.Sprintf("%s has the further %v", symbol, at))
		}
	}
	c.t.Logf("%d symbols, %d occurrences (%d under an alias), %d differences", len(defined), total, aliases, len(differences))
	assert.Empty(c.t, strings.Join(differences[:min(len(differences), 40)], "\n"))
}

// place is a range within a line, in bytes.
type place struct {
	path             string
	line, start, end int
}

var (
	identifier = regexp.MustCompile(`^[\pL\pN_$]+$`)
	renamed    = regexp.MustCompile(`\s+as\s+\S+$`)
)

// occurrences runs the indexers, and returns the text at each occurrence of each
// global symbol, and the symbols that are defined. It shares no code with the overlay.
func occurrences(c *checkout) (all map[string]map[place]string, defined map[string]bool) {
	indexers := scipindexers.New(c.data)
	plan := indexers.Plan(c.t.Context(), c.root, listFiles(c), nil)
	require.Empty(c.t, plan.Missing, "run .ci/run, which installs the indexers")
	all, defined = map[string]map[place]string{}, map[string]bool{}
	for _, job := range plan.Jobs {
		index, err := indexers.Run(c.t.Context(), c.root, job, ports.CompilerOptions{})
		require.NoError(c.t, err)
		require.Empty(c.t, index.Problem)
		for _, doc := range index.Documents {
			text := c.read(doc.Path)
			if job.Indexer != "scip-go" { // which alone counts a byte-order mark
				text = string(textfile.Decode([]byte(text)))
			}
			lines := strings.Split(text, "\n")
			for _, o := range doc.Occurrences {
				if scip.IsLocalSymbol(o.Symbol) {
					continue
				}
				defined[o.Symbol] = defined[o.Symbol] || o.Role == domain.RoleDefinition
				symbol := joined(o.Symbol)
				if all[symbol] == nil {
					all[symbol] = map[place]string{}
				}
				if o.Role == domain.RoleDefinition && isModule(o.Symbol) && (o.Line != o.EndLine || o.Column == o.EndColumn) {
					all[symbol][place{path: doc.Path}] = "" // the file itself
					continue
				}
				before, word := cut(lines[o.Line], o, job.Indexer)
				word = renamed.ReplaceAllString(word, "")
				all[symbol][place{doc.Path, int(o.Line), len(before), len(before) + len(word)}] = word
			}
		}
	}
	maps.DeleteFunc(defined, func(_ string, is bool) bool { return !is })
	return all, defined
}

// joined is the same for a symbol in its own Go module and in those that use it,
// where scip-go gives it another version, and parentheses if it is an interface's method.
func joined(symbol string) string {
	if fields := strings.SplitN(symbol, " ", 5); fields[0] == "scip-go" {
		return fields[2] + " " + strings.TrimSuffix(strings.TrimSuffix(fields[4], "."), "()")
	}
	return symbol
}

// cut returns the text of a line before an occurrence, without a byte-order mark, and the text in it.
func cut(line string, o domain.Occurrence, indexer string) (before, word string) {
	if indexer == "scip-go" {
		before, word = line[:o.Column], line[o.Column:o.EndColumn]
	} else {
		units := utf16.Encode([]rune(line))
		before, word = string(utf16.Decode(units[:o.Column])), string(utf16.Decode(units[o.Column:o.EndColumn]))
	}
	return strings.TrimPrefix(before, "\ufeff"), word
}

func isModule(symbol string) bool {
	return strings.HasSuffix(symbol, "/") || strings.HasSuffix(symbol, "/__init__:")
}

func spells(symbol, word string) bool {
	parsed, err := scip.ParseSymbol(symbol)
	if err != nil {
		return false
	}
	steps := parsed.GetDescriptors()
	name := steps[len(steps)-1].GetName()
	bare := strings.NewReplacer("<get>", "", "<set>", "", `"`, "", "'", "")
	name, word = bare.Replace(name), bare.Replace(word)
	switch {
	case name == "<constructor>":
		return word == "constructor" || word == steps[len(steps)-2].GetName()
	case steps[len(steps)-1].GetSuffix() == scip.Descriptor_Meta && !isModule(symbol):
		return strings.HasPrefix(name, word)
	}
	return word == name || isModule(symbol)
}

// listFiles lists the checkout as an index does.
func listFiles(c *checkout) []domain.File {
	tree, err := workspace.New(c.t.TempDir()).Open("listed", c.root)
	require.NoError(c.t, err)
	defer tree.Close()
	listing, err := tree.Scan(c.t.Context())
	require.NoError(c.t, err)
	var files []domain.File
	reader := syntax.New()
	for _, entry := range listing.Entries {
		file := domain.File{Entry: entry}
		if f := reader.Extract(entry.Path, textfile.Decode([]byte(c.read(entry.Path)))); f != nil {
			file.Language = f.Language
		}
		files = append(files, file)
	}
	return files
}
