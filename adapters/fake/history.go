package fake

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"jarvis/domain"
	"jarvis/ports"
)

type commit struct {
	parent string
	files  map[string][]byte
}

// Base implements ports.History for the root of a Folder. A ref is HEAD or the id of a commit.
func (w *Workspace) Base(_ context.Context, root, ref string) (string, error) {
	if err := domain.CheckRef(ref); err != nil {
		return "", err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	f := w.folders[root]
	_, known := w.commits[ref]
	switch {
	case f == nil || f.repository == "":
		return "", domain.OutsideGit(root)
	case f.commit == "":
		return "", domain.NoCommit(root)
	case ref == "HEAD":
		return f.commit, nil
	case !known:
		return "", domain.UnknownRef(root, ref)
	}
	for theirs := ref; theirs != ""; theirs = w.commits[theirs].parent {
		for ours := f.commit; ours != ""; ours = w.commits[ours].parent {
			if ours == theirs {
				return ours, nil
			}
		}
	}
	return "", domain.NoMergeBase(root, ref, false)
}

// Differences implements ports.History. A blob is named by its commit.
func (w *Workspace) Differences(_ context.Context, root, id string) ([]ports.Difference, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	then, now := w.commits[id].files, w.folders[root].files
	paths := slices.AppendSeq(slices.Collect(maps.Keys(then)), maps.Keys(now))
	slices.Sort(paths)
	var found []ports.Difference
	for _, path := range slices.Compact(paths) {
		old, existed := then[path]
		switch text, exists := now[path]; {
		case !existed:
			found = append(found, ports.Difference{Path: path})
		case !exists || !bytes.Equal(old, text):
			found = append(found, ports.Difference{Path: path, Blob: id, Gone: !exists})
		}
	}
	return found, nil
}

// Texts implements ports.History.
func (w *Workspace) Texts(_ context.Context, _ string, of []ports.Difference) (map[string][]byte, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	texts := map[string][]byte{}
	for _, d := range of {
		if text, ok := w.commits[d.Blob].files[d.Path]; ok && bytes.IndexByte(text, 0) < 0 {
			texts[d.Path] = text
		}
	}
	return texts, nil
}
