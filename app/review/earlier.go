package review

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/review"
	"jarvis/ports"
)

// Why a changed file is not reviewed, where the snapshot has no skip for it.
const (
	excluded    = "left out of the index"
	unseenBytes = "it differs only in its encoding or in a private key"
)

// earlierFiles returns the indexed and the deleted files that differ from a commit's,
// as it has them, and then the changed files that cannot be reviewed.
func (v *Reviewer) earlierFiles(ctx context.Context, r *repos.Lease, commit string) ([]review.EarlierFile, domain.Hidden, error) {
	differences, err := v.history.Differences(ctx, r.Repo.Root, commit)
	if err != nil {
		return nil, nil, err
	}
	differences, unreviewed := reviewable(r, differences)
	texts, err := v.history.Texts(ctx, r.Repo.Root, differences)
	if err != nil {
		return nil, nil, err
	}
	var earlier []review.EarlierFile
	for _, d := range differences {
		was := review.EarlierFile{Path: d.Path}
		was.Text, was.Existed = texts[d.Path]
		text, err := r.Snapshot.Text(d.Path)
		if err != nil && domain.CodeOf(err) != domain.NotFound {
			return nil, nil, err
		}
		switch exists := err == nil; {
		case !exists && !was.Existed:
			unreviewed = append(unreviewed, domain.Skip{Path: d.Path, Reason: "deleted, and binary or too large"})
		case exists != was.Existed || !bytes.Equal(unixLines(text), unixLines(was.Text)):
			earlier = append(earlier, was)
		case bytes.Equal(text, was.Text) && r.Freshness.State == domain.Fresh:
			unreviewed = append(unreviewed, domain.Skip{Path: d.Path, Reason: unseenBytes})
		}
	}
	return earlier, unreviewed, index.Each(ctx, len(earlier), func(i int) error {
		if was := &earlier[i]; was.Existed {
			was.Facts = v.syntax.Extract(was.Path, was.Text)
		}
		return nil
	})
}

// reviewable keeps the differences of which both sides can be read, and says why the others cannot.
func reviewable(r *repos.Lease, all []ports.Difference) (kept []ports.Difference, unreviewed domain.Hidden) {
	reasons := map[string]string{}
	for _, skip := range r.Snapshot.Publication().Skipped {
		if !skip.IsByRule() {
			reasons[skip.Path] = skip.Reason
		}
	}
	for _, d := range all {
		_, indexed := r.Snapshot.File(d.Path)
		if !indexed && !d.Gone {
			// On macOS git composes the accents of a name, and the disk may not.
			if spelled, err := r.Relative(r.Repo.Root + "/" + d.Path); err == nil {
				if _, indexed = r.Snapshot.File(spelled); indexed {
					d.Path = spelled
				}
			}
		}
		if d.Obstacle == "" && (indexed || d.Gone) {
			kept = append(kept, d)
		} else if why := reasonFor(reasons, d.Path); !slices.Contains([]string{domain.SkipDependencies, domain.SkipWorktree}, why) {
			unreviewed = append(unreviewed, domain.Skip{Path: d.Path, Reason: cmp.Or(d.Obstacle, why, excluded)})
		}
	}
	return kept, unreviewed
}

// reasonFor returns the reason of the skip of a file, or of a folder above it.
func reasonFor(reasons map[string]string, path string) string {
	for i := range len(path) {
		if path[i] == '/' && reasons[path[:i+1]] != "" {
			return reasons[path[:i+1]]
		}
	}
	return reasons[path]
}

// unixLines undoes what git may do to a file when it checks it out.
func unixLines(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
