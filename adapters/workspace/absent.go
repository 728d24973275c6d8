package workspace

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/domain"
)

// maxAbsentFiles is how many files of a sparse checkout are named one by one. Past it their folders are.
const maxAbsentFiles = 2000

// followAbsent reports whether git's index now has other entries that may be missing from the disk.
// It reads the index only of a checkout that is sparse or has submodules.
func (r *repository) followAbsent(ctx context.Context) bool {
	if r.absentIndex == nil {
		if _, err := os.Lstat(filepath.Join(r.root, ".gitmodules")); err != nil && !r.sparse {
			return false
		}
		r.absentIndex, _, _ = newProbe(filepath.Join(r.dirs.own, "index"))
	} else if !r.absentIndex.changed() {
		return false
	}
	entries, err := readIndex(ctx, r.root)
	if err != nil {
		r.absentIndex, r.failure = nil, err
	}
	before := r.maybeAbsent
	r.maybeAbsent = nil
	for _, e := range entries {
		if e.mode == modeSubmodule && !e.sparse {
			r.maybeAbsent = append(r.maybeAbsent, domain.Skip{Path: e.path + "/", Reason: domain.SkipSubmodule})
		} else if e.mode == modeSubmodule {
			r.maybeAbsent = append(r.maybeAbsent, domain.Skip{Path: e.path + "/", Reason: domain.SkipSparse})
		} else if e.sparse && e.mode != modeLink {
			r.maybeAbsent = append(r.maybeAbsent, domain.Skip{Path: e.path, Reason: domain.SkipSparse})
		}
	}
	return !slices.Equal(before, r.maybeAbsent)
}

// followAbsent does so for each checkout of the tree.
func (t *tree) followAbsent(ctx context.Context) (moved bool) {
	for _, n := range t.inventory.dependent {
		moved = n.folder.repo != nil && n.folder.repo.followAbsent(ctx) || moved
	}
	return moved
}

// absent returns what git tracks, the disk lacks and no rule would leave out.
func (t *tree) absent(ctx context.Context) (skips []domain.Skip) {
	for _, n := range t.inventory.dependent {
		repo := n.folder.repo
		if repo == nil {
			continue
		}
		for _, skip := range repo.maybeAbsent {
			path, within := strings.CutPrefix(slashed(repo.root)+skip.Path, t.prefix)
			if !within || path == "" {
				continue
			}
			holder := t.top.nearest(path)
			next := holder.path + strings.SplitAfter(path[len(holder.path):], "/")[0]
			_, present := holder.folder.search(next)
			if present || holder.skip != "" || holder.path == path && len(holder.folder.children) > 0 {
				continue
			}
			if len(repo.maybeAbsent) > maxAbsentFiles {
				path = next
			}
			if skip.Path = path; len(skips) > 0 && skips[len(skips)-1] == skip {
				continue
			}
			if holder.folder.scope.takes(ctx, t.prefix+holder.path, path[len(holder.path):], nil) {
				skips = append(skips, skip)
			}
		}
	}
	return skips
}
