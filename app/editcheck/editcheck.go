// Package editcheck answers what one edit of an agent's has surely broken.
//
// The state before the edit is the present one with only the edited files put back, so older
// faults and other people's edits do not count, and git is not asked. The earlier text comes from
// the client's event. Where that does not tell, it is the last snapshot's, unless a server has
// taken the edit in already: such an edit is not judged.
package editcheck

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"

	"jarvis/app/index"
	"jarvis/app/repos"
	"jarvis/domain"
	"jarvis/domain/edit"
	"jarvis/domain/review"
	"jarvis/domain/secret"
	"jarvis/ports"
)

// Checker is the use case.
type Checker struct {
	repos     *repos.Service
	workspace ports.Workspace
	syntax    ports.Syntax
}

// New returns a Checker.
func New(r *repos.Service, workspace ports.Workspace, syntax ports.Syntax) *Checker {
	return &Checker{repos: r, workspace: workspace, syntax: syntax}
}

// Report is what an edit broke.
type Report struct {
	Root   string
	Broken []review.Item
}

// Check judges the edits of one call of a tool, in the repository of the first. It builds no first index.
func (c *Checker) Check(ctx context.Context, edits []edit.Edit) (_ *Report, err error) {
	if len(edits) == 0 {
		return nil, domain.Errorf(domain.Invalid, "the event tells of no edit to a file")
	}
	last, err := c.repos.ReadLast(ctx, c.folderOf(edits[0].Path))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, last.Close()) }()
	now, err := c.repos.Read(ctx, last.Repo.Root)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, now.Close()) }()
	earlier, err := c.earlierFiles(edits, last, now)
	report := &Report{Root: now.Repo.Root}
	if err != nil || len(earlier) == 0 {
		return report, err
	}
	each := func(n int, do func(int) error) error { return index.Each(ctx, n, do) }
	var past *review.Past
	if isAsEarlier(last, now, earlier) {
		past, err = review.Recall(stateOf(now), stateOf(last), earlier)
	} else {
		past, err = review.Relink(stateOf(now), earlier, c.syntax.Rules(), each)
	}
	if err == nil {
		report.Broken, err = review.SurelyBrokenSince(ctx, past, now.Application, each)
	}
	return report, err
}

func stateOf(r *repos.Lease) review.State {
	return review.State{World: r.Snapshot, Resolver: r.Resolver}
}

// isAsEarlier reports whether the last snapshot is the very state before the edit, with no compiler data that the present one may lack.
func isAsEarlier(last, now *repos.Lease, earlier []review.EarlierFile) bool {
	edited := map[string]bool{}
	for _, f := range earlier {
		text, existed, err := textOf(last, f.Path)
		if edited[f.Path] = true; err != nil || existed != f.Existed || text != string(f.Text) {
			return false
		}
	}
	others := func(r *repos.Lease) []domain.File {
		return slices.DeleteFunc(slices.Clone(r.Snapshot.Files()), func(f domain.File) bool { return edited[f.Path] })
	}
	return len(last.Snapshot.Publication().Compilers) == 0 && slices.EqualFunc(others(last), others(now), func(a, b domain.File) bool { return a.Entry == b.Entry })
}

// folderOf returns the nearest folder above a file that still exists.
func (c *Checker) folderOf(file string) string {
	dir := path.Dir(file)
	if _, err := c.workspace.Canonical(dir); err != nil && dir != file {
		return c.folderOf(dir)
	}
	return dir
}

// earlierFiles returns the files that the edits changed, as they were.
func (c *Checker) earlierFiles(edits []edit.Edit, last, now *repos.Lease) ([]review.EarlierFile, error) {
	var earlier []review.EarlierFile
	putBack := func(was review.EarlierFile) {
		if !slices.ContainsFunc(earlier, func(f review.EarlierFile) bool { return f.Path == was.Path }) {
			earlier = append(earlier, was)
		}
	}
	for _, e := range edits {
		file, outside := now.Relative(e.Path)
		from, movedIn := now.Relative(cmp.Or(e.From, e.Path))
		if outside != nil || movedIn != nil || isSkipped(now, file) {
			continue
		}
		present, exists, err := textOf(now, file)
		stored, wasStored, failure := textOf(last, from)
		if err = errors.Join(err, failure); err != nil {
			return nil, err
		}
		text, existed := e.Undo(present)
		if !existed || !exists {
			text, existed = stored, wasStored
		}
		switch {
		case e.Created && exists && (!wasStored || stored == present):
			putBack(review.EarlierFile{Path: file})
		case existed && (!exists || from != file || edit.UnixLines(text) != edit.UnixLines(present)):
			blanked := secret.BlankKeys([]byte(text))
			putBack(review.EarlierFile{Path: from, Existed: true, Text: blanked, Facts: c.syntax.Extract(from, blanked)})
			putBack(review.EarlierFile{Path: file})
		case exists && !existed:
			putBack(review.EarlierFile{Path: file})
		}
	}
	return earlier, nil
}

// isSkipped reports whether a file is on disk and not in the index, so that it must not be taken for deleted.
func isSkipped(r *repos.Lease, file string) bool {
	_, indexed := r.Snapshot.File(file)
	return !indexed && len(domain.Hidden(r.Snapshot.Publication().Skipped).Of(file)) > 0
}

func textOf(r *repos.Lease, file string) (text string, exists bool, err error) {
	if _, exists = r.Snapshot.File(file); !exists {
		return "", false, nil
	}
	raw, err := r.Snapshot.Text(file)
	return string(raw), true, err
}
