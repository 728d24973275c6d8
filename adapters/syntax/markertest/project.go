package markertest

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"jarvis/adapters/syntax"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// project is a repository in memory, and the resolver's world.
type project struct {
	reader     *syntax.Reader
	files      map[string]source
	links      map[string]*domain.Links
	filesByKey map[domain.Key][]string
	resolver   *resolve.Resolver
}

type source struct {
	text    []byte
	facts   *facts.File
	outline *facts.Outline
	keys    []domain.Key
}

func newProject(reader *syntax.Reader) *project {
	return &project{reader: reader, files: map[string]source{}}
}

func (p *project) paths() []string { return slices.Sorted(maps.Keys(p.files)) }

func (p *project) put(t testing.TB, path string, text []byte) {
	t.Helper()
	s := source{text: text, facts: p.reader.Extract(path, text)}
	if s.facts != nil {
		s.outline = &s.facts.Outline
		s.keys = resolve.Keys(s.outline)
		checkShape(t, s)
	}
	p.files[path] = s
}

// checkShape holds facts to what their readers rely on.
func checkShape(t testing.TB, s source) {
	t.Helper()
	whole := domain.Span{End: int32(len(s.text))}
	for _, problem := range s.outline.Problems {
		require.NotContains(t, problem.Message, "jarvis failed", "%s", s.text)
	}
	for _, d := range s.outline.Decls[1:] {
		sound := whole.Contains(d.Span) && whole.Contains(d.NameSpan) && d.NameSpan.Start <= d.NameSpan.End &&
			(d.Name != "" || d.Flags.Has(facts.Hidden))
		require.True(t, sound, "a declaration has no name or lies outside the text: %+v\n%s", d, s.text)
	}
	for _, use := range s.facts.Uses {
		require.True(t, whole.Contains(use.Span) && use.Span.Start <= use.Span.End, "%+v\n%s", use, s.text)
	}
}

func (p *project) link(t *testing.T) {
	t.Helper()
	p.resolver, p.links = resolve.New(p, p.reader.Rules()), map[string]*domain.Links{}
	p.filesByKey = map[domain.Key][]string{}
	for path, s := range p.files {
		p.hold(path, s.keys)
	}
	for path, s := range p.files {
		if s.facts != nil {
			links, err := p.resolver.Link(s.facts)
			require.NoError(t, err)
			p.links[path] = links
		}
	}
	for path, links := range p.links {
		p.hold(path, links.Keys())
	}
}

func (p *project) hold(path string, keys []domain.Key) {
	for _, key := range keys {
		p.filesByKey[key] = append(p.filesByKey[key], path)
	}
}

func (p *project) Outline(path string) (*facts.Outline, error) { return p.files[path].outline, nil }

func (p *project) Links(path string) (*domain.Links, error) { return p.links[path], nil }

func (p *project) File(path string) (domain.File, bool) {
	s, ok := p.files[path]
	return domain.File{Entry: domain.Entry{Path: path}, Test: s.outline != nil && s.outline.Test}, ok
}

func (p *project) FilesWith(keys ...domain.Key) ([]string, error) {
	var paths []string
	for _, key := range keys {
		paths = append(paths, p.filesByKey[key]...)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

func holdsAny(sorted, keys []domain.Key) bool {
	return slices.ContainsFunc(keys, func(key domain.Key) bool {
		_, found := slices.BinarySearch(sorted, key)
		return found
	})
}

// checkEdits takes away each file, and each line, in turn, and puts it back.
func checkEdits(t *testing.T, p *project, more ...func(edited *project, path string)) {
	t.Helper()
	for _, path := range p.paths() {
		lines := slices.Collect(bytes.Lines(p.files[path].text))
		for i := -1; i < len(lines); i++ {
			edited := &project{reader: p.reader, files: maps.Clone(p.files)}
			if i < 0 {
				delete(edited.files, path)
			} else if len(bytes.TrimSpace(lines[i])) == 0 {
				continue
			} else {
				edited.put(t, path, bytes.Join(slices.Concat(lines[:i], lines[i+1:]), nil))
			}
			edited.link(t)
			checkRelinked(t, p, edited, path, i+1)
			checkRelinked(t, edited, p, path, i+1)
			for _, check := range more {
				check(edited, path)
			}
		}
	}
}

func checkRelinked(t *testing.T, before, after *project, path string, line int) {
	t.Helper()
	was, existed := before.files[path]
	is, exists := after.files[path]
	changed, err := resolve.Propagate(before, resolve.Changed(path, was.outline, is.outline, existed, exists))
	require.NoError(t, err)
	for other, links := range before.links {
		if other == path || holdsAny(links.Asked, changed) {
			continue
		}
		if now := after.links[other]; !slices.Equal(links.Refs, now.Refs) || !slices.Equal(links.Asked, now.Asked) || !reflect.DeepEqual(links.Wiring, now.Wiring) {
			require.Equal(t, links, now, "%s depends on %s:%d (0 is the whole file) without having asked", other, path, line)
		}
	}
}

// Linked is a file of an archive with what is made of it. Facts and Links are nil for plain text.
type Linked struct {
	txtar.File
	Facts *facts.File
	Links *domain.Links
}

// LinkArchive resolves an archive as one project.
func LinkArchive(t *testing.T, reader *syntax.Reader, archive *txtar.Archive) (files []Linked) {
	t.Helper()
	p := newProject(reader)
	for _, file := range archive.Files {
		p.put(t, file.Name, file.Data)
	}
	p.link(t)
	for _, file := range archive.Files {
		files = append(files, Linked{file, p.files[file.Name].facts, p.links[file.Name]})
	}
	return files
}
