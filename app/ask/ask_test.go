package ask_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/fake/harness"
	"jarvis/adapters/mcp"
	"jarvis/app/ask"
	"jarvis/app/overview"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/page"
	"jarvis/domain/relevance"
)

const vehicles, pets = "car automobile truck", "cat kitten"

type shop struct {
	*harness.Harness
	t *testing.T
}

func newShop(t *testing.T) shop {
	return shop{harness.New(t, map[string]string{"a.py": "def start_car(): pass\n", "b.py": "def feed_cat(): pass\n"}), t}
}

// found returns the names that a query finds, and the notes.
func (s shop) found(query string) (names []string, notes string) {
	s.t.Helper()
	result, err := harness.Use[*ask.Service](s.Harness).Search(s.t.Context(), ask.Request{Query: query, Window: page.Window{Limit: 10}})
	require.NoError(s.t, err)
	for _, f := range result.Found {
		names = append(names, f.Name)
	}
	return names, strings.Join(result.Notes, " ")
}

func (s shop) finds(query string, want ...string) {
	s.t.Helper()
	names, _ := s.found(query)
	assert.ElementsMatch(s.t, want, names, query)
}

func (s shop) index(order repos.IndexRequest) *repos.Report {
	s.t.Helper()
	report, err := s.Repos.Index(s.t.Context(), order)
	require.NoError(s.t, err)
	return report
}

func TestAModelFindsWhatSharesNoWord(t *testing.T) {
	s := newShop(t)
	s.finds("automobile")
	s.Embeddings.Install(vehicles, pets)
	names, notes := s.found("automobile")
	assert.Equal(t, []string{"start_car"}, names, "in a snapshot that was built without the model")
	assert.Contains(t, notes, "only the closest in meaning")
	assert.Contains(t, s.Call("semanticSearch", harness.Args{"query": "kitten", "format": "json"}).Text, `"sources":["vector"]`)
	s.finds("zebra")
}

func TestVectorsFollowEditsAndMerges(t *testing.T) {
	s := newShop(t)
	s.Embeddings.Install(vehicles, pets)
	s.finds("automobile", "start_car")
	for i := range 6 {
		name, before := fmt.Sprintf("load_truck_%d", i), s.Embeddings.Embedded.Load()
		s.Folder.WriteAll(map[string]string{"c.py": "def " + name + "(): pass\n"})
		s.finds("automobile", "start_car", name)
		s.index(repos.IndexRequest{})
		assert.EqualValues(t, 2, s.Embeddings.Embedded.Load()-before, "the new chunk and the question")
	}
	assert.Less(t, s.index(repos.IndexRequest{}).Layers, 4, "layers were merged")
	s.Folder.WriteAll(map[string]string{"a.py": "def wash_cat(): pass\n"})
	s.Uses = mcp.Uses{ask.New(s.Repos, harness.Use[*overview.Service](s.Harness), s.Indexer)} // with nothing in memory
	before := s.Embeddings.Embedded.Load()
	s.finds("kitten", "feed_cat", "wash_cat")
	assert.EqualValues(t, 2, s.Embeddings.Embedded.Load()-before, "the others are read from the snapshot")
}

func TestTwoModelsNeverMix(t *testing.T) {
	s := newShop(t)
	s.Embeddings.Install(vehicles, pets)
	s.finds("automobile", "start_car")
	s.Embeddings.Install(pets, vehicles) // under which the stored vectors would mean their opposites
	s.Folder.WriteAll(map[string]string{"c.py": "def load_truck(): pass\n"})
	s.finds("automobile", "start_car", "load_truck")

	status, err := s.Repos.Status(t.Context(), "")
	require.NoError(t, err)
	assert.Contains(t, status.Capabilities.Semantic.Reason, "2 of 3 files")
	assert.Empty(t, s.index(repos.IndexRequest{}).Capabilities.Semantic.Reason)
	assert.Zero(t, s.index(repos.IndexRequest{}).Work.Parsed)
}

func TestALargeBacklogWaitsForTheIndexCommand(t *testing.T) {
	s := newShop(t)
	for i := range 9 {
		s.Folder.WriteAll(map[string]string{fmt.Sprint(i, ".txt"): strings.Repeat("-", relevance.MaxEmbedded)})
	}
	s.index(repos.IndexRequest{})
	s.Embeddings.Install(vehicles, pets)
	names, notes := s.found("automobile or cat")
	assert.Equal(t, []string{"feed_cat"}, names)
	assert.Contains(t, notes, "11 files have no vectors")
	s.index(repos.IndexRequest{})
	s.finds("automobile", "start_car")
}

func TestALostModelGivesTheLexicalAnswerAndAWarning(t *testing.T) {
	s := newShop(t)
	_, notes := s.found("car")
	assert.Empty(t, notes, "no model was ever wanted")
	assert.Contains(t, s.index(repos.IndexRequest{Semantic: domain.On}).Capabilities.Semantic.Reason, "not installed")

	s = newShop(t)
	for cause, lose := range map[string]func(){"damaged": s.Embeddings.Damage, "not installed": s.Embeddings.Remove} {
		s.Embeddings.Install(vehicles, pets)
		s.finds("kitten", "feed_cat")
		lose()
		names, notes := s.found("car or kitten")
		assert.Equal(t, []string{"start_car"}, names)
		assert.Contains(t, notes, "Ranked without embeddings: the embedding model is "+cause)
		report := s.index(repos.IndexRequest{})
		assert.Contains(t, report.Capabilities.Semantic.Reason, cause)
		assert.Zero(t, report.Work.Parsed, "the vectors are kept")
	}
}

func TestTheChoiceIsRemembered(t *testing.T) {
	s := newShop(t)
	s.Embeddings.Install(vehicles, pets)
	s.index(repos.IndexRequest{Semantic: domain.Off})
	s.index(repos.IndexRequest{})
	s.finds("automobile")
	assert.Zero(t, s.Embeddings.Embedded.Load())
	assert.False(t, s.Call("indexRepo", harness.Args{"path": harness.Root, "semantic": true}).IsError)
	s.finds("automobile", "start_car")
}

func TestGeneratedAndLargeFilesAreEmbeddedOnlyByName(t *testing.T) {
	s := newShop(t)
	s.Embeddings.Install(vehicles, pets)
	s.Folder.WriteAll(map[string]string{
		"gen/a.go": "// Code generated by a tool. DO NOT EDIT.\n\npackage gen\n\nfunc Truck() {}\n",
		"big.py":   "def big_truck(): pass\n#" + strings.Repeat("-", relevance.MaxEmbedded),
	})
	s.finds("automobile", "start_car")
	s.index(repos.IndexRequest{SemanticInclude: []string{"./gen/", harness.Root + "/big.py"}})
	s.finds("automobile", "start_car", "Truck", "big_truck")
	s.index(repos.IndexRequest{SemanticInclude: []string{"gen"}})
	s.finds("automobile", "start_car", "Truck")

	_, err := s.Repos.Index(t.Context(), repos.IndexRequest{SemanticInclude: []string{"ge"}})
	assert.ErrorContains(t, err, `cannot embed "ge"`)
	s.finds("automobile", "start_car", "Truck")
}
