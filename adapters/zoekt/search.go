package zoekt

import (
	"bytes"
	"context"
	"runtime"
	"slices"

	"github.com/sourcegraph/zoekt"
	"github.com/sourcegraph/zoekt/query"
	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"

	"jarvis/ports"
)

func (q *textQuery) Search(ctx context.Context, slug, path string) (ports.TextResult, error) {
	s, err := q.index.acquire(path)
	if err != nil {
		return ports.TextResult{}, err
	}
	defer q.index.release(s)

	candidates := q.candidates(q.tree, slug)
	found := make([][]ports.TextFile, len(s.shards))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, shard := range s.shards {
		group.Go(func() error {
			return guard(func() (err error) {
				found[i], err = (&shardSearch{textQuery: q, shard: shard, slug: slug}).run(ctx, candidates)
				return err
			})
		})
	}
	if err := group.Wait(); err != nil {
		return ports.TextResult{}, damaged(err)
	}
	return ports.TextResult{Files: slices.Concat(found...), Held: s.files, Cut: ctx.Err() != nil}, nil
}

// ask returns all matching files. Their content points into the shard's mapping.
func ask(ctx context.Context, shard zoekt.Searcher, q query.Q) ([]zoekt.FileMatch, error) {
	result, err := shard.Search(ctx, q, &zoekt.SearchOptions{Whole: true, ShardMaxMatchCount: -1})
	if err != nil {
		return nil, err
	}
	return result.Files, nil
}

// wholeFiles asks which files match, and not where.
func wholeFiles(q query.Q) query.Q { return &query.Type{Type: query.TypeFileName, Child: q} }

// shortlist returns the files that may match. Zoekt visits each occurrence of a text,
// so where a third of the first files hold it, reading them all is the quicker way.
func shortlist(ctx context.Context, shard zoekt.Searcher, q query.Q) ([]zoekt.FileMatch, error) {
	const sample = 16
	first, err := shard.Search(ctx, wholeFiles(q), &zoekt.SearchOptions{Whole: true, ShardMaxMatchCount: sample})
	if err != nil {
		return nil, err
	}
	if first.FilesSkipped == 0 || ctx.Err() != nil {
		return first.Files, nil
	}
	all, err := countFiles(shard)
	if err != nil {
		return nil, err
	}
	if all-first.FilesSkipped <= 3*sample {
		q = &query.Const{Value: true}
	}
	return ask(ctx, shard, wholeFiles(q))
}

func countFiles(shard zoekt.Searcher) (int, error) {
	result, err := shard.Search(context.Background(), &query.Const{Value: true}, &zoekt.SearchOptions{EstimateDocCount: true})
	if err != nil {
		return 0, err
	}
	return result.ShardFilesConsidered, nil
}

// shardSearch runs a query on one shard. Nothing that it returns points into the mapping.
type shardSearch struct {
	*textQuery
	shard zoekt.Searcher
	slug  string

	symbolMatches map[query.Q]map[string][]match // by sym: atom and path
	declared      map[string][]match             // by path

	// The file at hand.
	file    *zoekt.FileMatch
	doc     document
	matches map[query.Q][]match
}

func (s *shardSearch) run(ctx context.Context, candidates query.Q) (found []ports.TextFile, err error) {
	files, err := shortlist(ctx, s.shard, candidates)
	if err != nil || len(files) == 0 {
		return nil, err
	}
	if err := s.findSymbols(ctx); err != nil {
		return nil, err
	}
	s.matches = map[query.Q][]match{}
	for i := 0; i < len(files) && ctx.Err() == nil; i++ {
		s.file = &files[i]
		s.doc.reset(s.file.Content)
		clear(s.matches)
		if s.holds(s.tree) {
			found = append(found, ports.TextFile{Path: s.file.FileName, Lines: s.lines()})
		}
	}
	return found, nil
}

func (s *shardSearch) findSymbols(ctx context.Context) (err error) {
	s.symbolMatches = map[query.Q]map[string][]match{}
	for _, atom := range s.symbols {
		if s.symbolMatches[atom], err = s.inNames(ctx, symbolQuery(atom)); err != nil {
			return err
		}
	}
	s.declared, err = s.inNames(ctx, query.NewOr(s.names...))
	return err
}

// inNames returns, by path and in order, one match for each line where a sym: query has any.
func (s *shardSearch) inNames(ctx context.Context, q query.Q) (map[string][]match, error) {
	files, err := ask(ctx, s.shard, q)
	byPath := make(map[string][]match, len(files))
	for _, file := range files {
		var found []match
		for _, line := range file.LineMatches {
			if line.FileName {
				continue
			}
			first := line.LineFragments[0]
			found = append(found, match{
				start: int(first.Offset), end: int(first.Offset) + first.MatchLength,
				word: slices.ContainsFunc(line.LineFragments, func(f zoekt.LineFragmentMatch) bool {
					return isWord(file.Content, int(f.Offset), int(f.Offset)+f.MatchLength)
				}),
			})
		}
		slices.SortFunc(found, byStart)
		byPath[file.FileName] = found
	}
	return byPath, err
}

func byStart(a, b match) int { return a.start - b.start }

// holds reports whether the file at hand satisfies a part of the query.
func (s *shardSearch) holds(node query.Q) bool {
	switch n := node.(type) {
	case *query.And:
		return !slices.ContainsFunc(n.Children, func(child query.Q) bool { return !s.holds(child) })
	case *query.Or:
		return slices.ContainsFunc(n.Children, s.holds)
	case *query.Not:
		return !s.holds(n.Child)
	case *query.Const:
		return n.Value
	case *query.Language:
		return n.Language == s.file.Language
	case *query.Repo:
		return n.Regexp.MatchString(s.slug)
	}
	if isFileAtom(node) {
		re, name := s.patterns[node].re, s.file.FileName
		return re.MatchString(name) || !isASCII(name) && (re.MatchString(norm.NFC.String(name)) || re.MatchString(norm.NFD.String(name)))
	}
	return len(s.matchesOf(node)) > 0
}

func (s *shardSearch) matchesOf(atom query.Q) []match {
	if byPath, symbol := s.symbolMatches[atom]; symbol {
		return byPath[s.file.FileName]
	}
	found, done := s.matches[atom]
	if !done {
		found = s.patterns[atom].find(&s.doc)
		s.matches[atom] = found
	}
	return found
}

// reasons returns the matches of the terms that make a part of the query hold.
func (s *shardSearch) reasons(node query.Q) (found []match) {
	if slices.Contains(s.terms, node) {
		return s.matchesOf(node)
	}
	for _, child := range children(node) {
		if s.holds(child) {
			found = append(found, s.reasons(child)...)
		}
	}
	return found
}

// lines merges the matches of the file at hand by line.
func (s *shardSearch) lines() []ports.TextLine {
	found := s.reasons(s.tree)
	if len(found) == 0 {
		return []ports.TextLine{{}}
	}
	if len(s.terms) > 1 {
		slices.SortStableFunc(found, byStart)
	}
	text, declared := s.doc.text, s.declared[s.file.FileName]
	lines := make([]ports.TextLine, 0, len(found))
	number, start, end := 0, 0, -1
	for _, m := range found {
		if m.start > end {
			number += bytes.Count(text[start:m.start], []byte{'\n'})
			start, end = bytes.LastIndexByte(text[:m.start], '\n')+1, lineEnd(text, m.start)
			at, _ := slices.BinarySearchFunc(declared, match{start: start}, byStart)
			lines = append(lines, ports.TextLine{
				Line: int32(number), Column: int32(m.start - start),
				Declares: at < len(declared) && declared[at].start < end && declared[at].word,
			})
		}
		line := &lines[len(lines)-1]
		line.Terms, line.Word = max(line.Terms, line.Terms+1), line.Word || m.word
	}
	if s.filesOnly {
		return slices.Clone(lines[:1])
	}
	return lines
}
