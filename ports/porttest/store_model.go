package porttest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
	"jarvis/ports"
)

// storeModel is what a view should show, kept in a map with no layers.
type storeModel map[string]modelFile

type modelFile struct {
	file    domain.File
	text    []byte
	facts   *facts.File
	vectors []byte
	keys    []domain.Key
	links   *domain.Links
}

// Files come in a few versions, whose keys overlap between sources and links.
const modelVersions = 5

var modelPaths = []string{"a.go", "a/b.go", "b.go", "c.go", "gone.go"}

func modelKey(version int) domain.Key { return domain.NameKey(fmt.Sprint(version)) }

// sourceAt returns a version of a file. Version 0 is an empty file with no facts.
func sourceAt(path string, version int) modelFile {
	f := modelFile{file: domain.File{Entry: domain.Entry{Path: path, Hash: domain.Hash{byte(version)}}, Lines: int32(version)}}
	if version > 0 {
		f.text, f.keys = fmt.Appendf(nil, "%s %d\n", path, version), []domain.Key{modelKey(version), modelKey(0), modelKey(0)}
		f.facts = &facts.File{
			Outline: facts.Outline{Path: path, Decls: []facts.Decl{{Name: path, Line: int32(version)}}},
			Body:    []facts.Expr{{Op: facts.OpName, Name: "total"}},
			Uses:    []facts.Use{{Line: int32(version)}},
		}
	}
	if version > 1 { // version 2 is a file that was looked at and got no vectors
		f.file.Embedding, f.vectors = fmt.Sprint("model ", version), slices.Repeat([]byte(path), version-2)
	}
	return f
}

// linksAt returns links which, for an odd version, have an overlay for that version of the source.
func linksAt(version int) *domain.Links {
	links := &domain.Links{Refs: []domain.Ref{{Name: "total", Line: int32(version)}}, Asked: []domain.Key{modelKey(version)}}
	if version%2 == 1 {
		links.Overlay = &domain.Overlay{Hash: domain.Hash{byte(version)}}
	}
	return links
}

func (m storeModel) putSource(t *testing.T, d ports.Draft, path string, version int) {
	t.Helper()
	f := sourceAt(path, version)
	claimed := f.file
	claimed.Compiled = true // it is derived, whatever the caller says
	require.NoError(t, d.PutSource(claimed, f.text, f.facts, f.vectors, f.keys))
	m[path] = f
}

// fragmentOf gives each version of links a fragment of its own.
func fragmentOf(links *domain.Links) *fragment.Fragment {
	if links == nil {
		return nil
	}
	return &fragment.Fragment{Doc: fmt.Sprint(links.Refs, links.Asked)}
}

func (m storeModel) putLinks(t *testing.T, d ports.Draft, path string, version int) {
	t.Helper()
	links := linksAt(version)
	require.NoError(t, d.PutLinks(path, links, fragmentOf(links)))
	if f, ok := m[path]; ok {
		f.links, f.file.Compiled = links, links.Overlay != nil && links.Overlay.Hash == f.file.Hash
		m[path] = f
	}
}

func (m storeModel) check(t *testing.T, v ports.View) {
	t.Helper()
	paths := slices.Sorted(maps.Keys(m))
	files := []domain.File{}
	for _, path := range paths {
		files = append(files, m[path].file)
	}
	require.Equal(t, files, v.Files())
	for _, path := range slices.Concat(paths, modelPaths) {
		m.checkFile(t, v, path)
	}
	for version := range modelVersions {
		m.checkFilesWith(t, v, modelKey(version))
		m.checkFilesWith(t, v, modelKey(version), modelKey(version+1), domain.UnknownKey("total"))
	}
}

func (m storeModel) checkFile(t *testing.T, v ports.View, path string) {
	t.Helper()
	want, exists := m[path]
	file, found := v.File(path)
	require.Equal(t, exists, found, path)
	require.Equal(t, want.file, file)

	text, err := v.Text(path)
	if exists {
		require.NoError(t, err)
		require.Equal(t, string(want.text), string(text))
	} else {
		require.Equal(t, domain.NotFound, domain.CodeOf(err))
	}
	all, err := v.Facts(path)
	require.NoError(t, err)
	require.Equal(t, want.facts, all)
	outline, err := v.Outline(path)
	require.NoError(t, err)
	if want.facts == nil {
		require.Nil(t, outline)
	} else {
		require.Equal(t, &want.facts.Outline, outline)
	}
	vectors, err := v.Vectors(path)
	require.NoError(t, err)
	require.Equal(t, string(want.vectors), string(vectors))
	part, err := v.Fragment(path)
	require.NoError(t, err)
	require.Equal(t, fragmentOf(want.links), part, path)
	links, err := v.Links(path)
	require.NoError(t, err)
	require.Equal(t, want.links, links)
}

func (m storeModel) checkFilesWith(t *testing.T, v ports.View, keys ...domain.Key) {
	t.Helper()
	var want []string
	for path, f := range m {
		held := f.keys
		if f.links != nil {
			held = slices.Concat(held, f.links.Keys())
		}
		if slices.ContainsFunc(keys, func(key domain.Key) bool { return slices.Contains(held, key) }) {
			want = append(want, path)
		}
	}
	slices.Sort(want)
	got, err := v.FilesWith(keys...)
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func storeAgainstModel(t *testing.T, s ports.Store) {
	random := rand.New(rand.NewPCG(1, 2))
	var (
		base  ports.Snapshot
		model storeModel
	)
	for round := range 24 {
		if round%8 == 0 {
			base, model = nil, storeModel{}
		}
		d := draftOver(t, s, "shop", base)
		for range random.IntN(10) {
			path, version := modelPaths[random.IntN(len(modelPaths))], random.IntN(modelVersions)
			switch random.IntN(5) {
			case 0:
				require.NoError(t, d.Delete(path))
				delete(model, path)
			case 1, 2:
				model.putSource(t, d, path, version)
			default:
				model.putLinks(t, d, path, version)
			}
			model.check(t, d)
		}
		publishOver(t, s, "shop", base, d)
		base = openSnapshot(t, s, "shop")
		model.check(t, base)
	}
}
