package search

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/ports"
)

// scope is the snapshots that one request searches.
type scope []*repos.Lease

func (s scope) close() {
	for _, lease := range s {
		_ = lease.Close() // the answer is whole by now
	}
}

func (s scope) slugs() string {
	var slugs []string
	for _, lease := range s {
		slugs = append(slugs, lease.Repo.Slug)
	}
	return strings.Join(slugs, ", ")
}

// search passes over a repository whose text index is damaged, unless it is the only one.
func (s scope) search(ctx context.Context, query ports.TextQuery) (*findings, error) {
	found := &findings{terms: query.Terms()}
	for _, lease := range s {
		result, err := searchSnapshot(ctx, lease, query)
		err = diagnose(ctx, lease.Snapshot, err)
		if err != nil && len(s) == 1 {
			return nil, err
		} else if err != nil {
			found.passedOver = append(found.passedOver, fmt.Errorf("%s was not searched: %w", lease.Repo.Slug, err))
		}
		found.cut = found.cut || result.Cut
		for _, file := range result.Files {
			found.add(lease, file)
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
func searchSnapshot(ctx context.Context, lease *repos.Lease, query ports.TextQuery) (visible ports.TextResult, err error) {
	for depth, layer := range lease.Snapshot.Layers() {
		if len(layer.Sources) == 0 {
			continue
		}
		result, err := query.Search(ctx, lease.Repo.Slug, layer.PathPrefix)
		if err != nil {
			return ports.TextResult{}, err
		}
		if result.Held < len(layer.Sources) && result.Held < searchable(lease.Snapshot, depth) {
			return ports.TextResult{}, domain.Errorf(domain.Unavailable,
				"the text index has lost files: rebuild it with `jarvis index --force %s`", lease.Repo.Root)
		}
		visible.Cut = visible.Cut || result.Cut
		for _, file := range result.Files {
			if lease.Snapshot.SourceLayer(file.Path) == depth {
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
func (s scope) describe(result *Result, query string) {
	var unsearched []string
	var undecoded domain.Hidden
	for _, lease := range s {
		fresh := lease.Freshness
		if result.IndexedAt.IsZero() || fresh.GeneratedAt.Before(result.IndexedAt) {
			result.IndexedAt = fresh.GeneratedAt
		}
		result.Generation += fresh.Generation
		result.Stale = result.Stale || fresh.State == domain.Stale
		result.PendingFiles += fresh.PendingFiles
		if fresh.State == domain.Unchecked || fresh.State == domain.Stale && len(s) > 1 {
			result.Notes = append(result.Notes, fmt.Sprintf("%s is searched as it was last indexed, which may differ from %s", lease.Repo.Slug, lease.Repo.Root))
		}

		prefix := ""
		if len(s) > 1 {
			prefix = lease.Repo.Slug + ":"
		}
		for _, skip := range repos.Skips(lease.Snapshot) {
			if skip.Reason == domain.SkipUndecodable {
				if !asciiWords.MatchString(query) || slices.ContainsFunc(result.Hits, func(h Hit) bool { return h.Path == skip.Path }) {
					undecoded = append(undecoded, domain.Skip{Path: prefix + skip.Path, Reason: skip.Reason})
				}
			} else if skip.HidesText() {
				unsearched = append(unsearched, fmt.Sprintf("%s%s (%s)", prefix, skip.Path, skip.Reason))
			}
		}
		if len(s) == 1 && len(lease.Snapshot.Files()) == 0 {
			result.Notes = append(result.Notes, repos.WhyEmpty(lease.Repo))
		}
	}
	if len(unsearched) > 0 {
		result.Notes = append(result.Notes, "not searched: "+enumerate(unsearched))
	}
	if len(undecoded) > 0 {
		result.Notes = append(result.Notes, "searched only in part: "+undecoded.String())
	}
}

// asciiWords matches the queries that bytes which do not decode could not have matched.
var asciiWords = regexp.MustCompile(`^[\w :/"-]*$`)

func enumerate(names []string) string {
	const most = 4
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more, which `jarvis status --json` lists", strings.Join(names[:most-1], ", "), len(names)-most+1)
}
