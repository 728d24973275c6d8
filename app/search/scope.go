package search

import (
	"context"
	"fmt"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/ports"
)

// scope is the snapshots that one request searches.
type scope []*repos.Reading

func (s scope) close() {
	for _, reading := range s {
		_ = reading.Close() // the answer is whole by now
	}
}

// search passes over a repository whose text index is damaged, unless it is the only one.
func (s scope) search(ctx context.Context, query ports.TextQuery) (*findings, error) {
	found := &findings{terms: query.Terms()}
	for _, reading := range s {
		result, err := searchSnapshot(ctx, reading, query)
		err = diagnose(ctx, reading.Snapshot, err)
		if err != nil && len(s) == 1 {
			return nil, err
		} else if err != nil {
			found.passedOver = append(found.passedOver, fmt.Errorf("%s was not searched: %w", reading.Repo.Slug, err))
		}
		found.cut = found.cut || result.Cut
		for _, file := range result.Files {
			found.add(reading, file)
		}
	}
	return found, nil
}

// diagnose puts the damage that is behind a failure of the text index, if there is any, in its place.
func diagnose(ctx context.Context, snapshot ports.Snapshot, failure error) error {
	if failure != nil {
		if damage := snapshot.Verify(ctx); domain.CodeOf(damage) == domain.NotIndexed {
			return damage
		}
	}
	return failure
}

// searchSnapshot keeps, of each layer, the files that no newer layer hides.
func searchSnapshot(ctx context.Context, reading *repos.Reading, query ports.TextQuery) (visible ports.TextResult, err error) {
	for depth, layer := range reading.Snapshot.Layers() {
		if len(layer.Sources) == 0 {
			continue
		}
		result, err := query.Search(ctx, reading.Repo.Slug, layer.Shelf)
		if err != nil {
			return ports.TextResult{}, err
		}
		if result.Held < len(layer.Sources) && result.Held < searchable(reading.Snapshot, depth) {
			return ports.TextResult{}, domain.Errorf(domain.Unavailable,
				"the text index has lost files: rebuild it with `jarvis index --force %s`", reading.Repo.Root)
		}
		visible.Cut = visible.Cut || result.Cut
		for _, file := range result.Files {
			if reading.Snapshot.SourceLayer(file.Path) == depth {
				visible.Files = append(visible.Files, file)
			}
		}
	}
	return visible, nil
}

// searchable counts the visible files that a layer's text index has to hold.
func searchable(snapshot ports.Snapshot, depth int) (n int) {
	for _, path := range snapshot.Layers()[depth].Sources {
		if file, _ := snapshot.File(path); snapshot.SourceLayer(path) == depth && !file.Unsearchable {
			n++
		}
	}
	return n
}

// describe says how fresh the snapshots are, and names the text in them that no search sees.
func (s scope) describe(result *Result) {
	var unsearched []string
	for _, reading := range s {
		fresh := reading.Freshness
		if result.IndexedAt.IsZero() || fresh.GeneratedAt.Before(result.IndexedAt) {
			result.IndexedAt = fresh.GeneratedAt
		}
		result.Generation += fresh.Generation
		result.Stale = result.Stale || fresh.State == domain.Stale
		result.PendingFiles += fresh.PendingFiles
		if fresh.State == domain.Unchecked || fresh.State == domain.Stale && len(s) > 1 {
			result.Notes = append(result.Notes, fmt.Sprintf("%s is searched as it was last indexed, which may differ from %s", reading.Repo.Slug, reading.Repo.Root))
		}

		prefix := ""
		if len(s) > 1 {
			prefix = reading.Repo.Slug + ":"
		}
		for _, skip := range repos.Skips(reading.Snapshot) {
			if skip.HidesText() {
				unsearched = append(unsearched, fmt.Sprintf("%s%s (%s)", prefix, skip.Path, skip.Reason))
			}
		}
		if len(s) == 1 && len(reading.Snapshot.Files()) == 0 {
			result.Notes = append(result.Notes, repos.Emptiness(reading.Repo))
		}
	}
	if len(unsearched) > 0 {
		result.Notes = append(result.Notes, "not searched: "+enumerate(unsearched))
	}
}

func enumerate(names []string) string {
	const most = 4
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more, which getIndexStatus lists", strings.Join(names[:most-1], ", "), len(names)-most+1)
}
