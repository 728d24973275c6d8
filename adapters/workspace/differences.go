package workspace

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"jarvis/domain"
	"jarvis/ports"
)

// Git's modes of an entry.
const (
	modeRegular   = "100" // the start of both 100644 and 100755
	modeLink      = "120000"
	modeSubmodule = "160000"
)

// Differences implements ports.History.
func (History) Differences(ctx context.Context, root, commit string) ([]ports.Difference, error) {
	allowed, err := admission(ctx, root)
	if err != nil {
		return nil, err
	}
	found, err := differences(ctx, root, commit)
	if err != nil {
		return nil, unreadable(root, err)
	}
	for i, d := range found {
		if d.Gone && d.Obstacle == "" && !allowed(d.Path) {
			found[i] = ports.Difference{Path: d.Path, Gone: true, Obstacle: "deleted, and a secret or excluded"}
		}
	}
	slices.SortFunc(found, func(a, b ports.Difference) int { return strings.Compare(a.Path, b.Path) })
	return found, nil
}

// candidate is a path that may not be as the commit has it.
type candidate struct {
	path       string
	mode, blob string // in the commit; empty if it lacks the path
	indexed    string // the blob in git's index
	gone       bool
	submodule  bool // in git's index
	untracked  bool
}

// comparison sets one checkout, or a folder of one, against a commit.
type comparison struct {
	git        gitCall
	filters    []string // the names of those that are configured, which git is kept from running
	commit     string
	candidates map[string]*candidate
}

// differences compares a folder with a commit, and the checkouts within it with theirs. With no commit, all is new.
func differences(ctx context.Context, dir, commit string) ([]ports.Difference, error) {
	c := &comparison{commit: commit, candidates: map[string]*candidate{}}
	for _, step := range []func(context.Context) error{
		func(ctx context.Context) (err error) { c.git, c.filters, err = withoutFilters(ctx, dir); return err },
		c.addDiffering, c.addIndexed, c.addUntracked,
	} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	var found []ports.Difference
	var files []*candidate
	for _, s := range c.candidates {
		if s.submodule || s.mode == modeSubmodule || strings.HasSuffix(s.path, "/") {
			found = append(found, c.within(ctx, s)...)
		} else if s.blob != "" || !s.gone {
			files = append(files, s)
		}
	}
	changed, err := c.confirm(ctx, files)
	return append(found, changed...), cmp.Or(err, ctx.Err())
}

// addDiffering adds what git takes to differ. Since the index is not refreshed, a file that was only touched is among it.
func (c *comparison) addDiffering(ctx context.Context) error {
	if c.commit == "" {
		return nil
	}
	raw, err := c.git.run(ctx, "diff-index", "--raw", "-z", "--no-renames", "--relative", "--ignore-submodules=dirty", "--end-of-options", c.commit, "--")
	for rest := strings.Split(raw, "\x00"); len(rest) >= 2; rest = rest[2:] {
		fields := strings.Fields(rest[0]) // the two modes, the two blobs, the status
		if len(fields) < 5 {
			return fmt.Errorf("git diff-index printed %q", rest[0])
		}
		s := &candidate{path: rest[1], gone: fields[4] == "D"}
		if strings.Trim(fields[2], "0") != "" {
			s.mode, s.blob = fields[0][1:], fields[2]
		}
		c.candidates[s.path] = s
	}
	return err
}

// addIndexed adds what git does not look at: submodules, and files marked assume-unchanged or skip-worktree.
func (c *comparison) addIndexed(ctx context.Context) error {
	entries, err := readIndex(ctx, c.git.root)
	for _, e := range entries {
		s := c.candidates[e.path]
		if s == nil && c.commit == "" {
			s = &candidate{path: e.path}
		}
		if e.assumed || e.sparse || e.mode == modeSubmodule {
			_, err := os.Lstat(filepath.Join(c.git.root, e.path))
			if e.sparse && gone(err) && s == nil {
				continue
			}
			s = cmp.Or(s, &candidate{path: e.path, mode: e.mode, blob: e.blob})
			s.gone = gone(err) && !e.sparse
		}
		if s != nil {
			s.indexed, s.submodule, c.candidates[e.path] = e.blob, e.mode == modeSubmodule, s
		}
	}
	return err
}

// addUntracked adds new files, and nested clones with a slash at their end.
func (c *comparison) addUntracked(ctx context.Context) error {
	out, err := c.git.run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	for name := range strings.FieldsFuncSeq(out, isNUL) {
		key := name
		if former := c.candidates[strings.TrimSuffix(name, "/")]; former != nil && former.mode == modeSubmodule {
			key = former.path
		}
		s := cmp.Or(c.candidates[key], &candidate{path: name})
		s.gone, s.untracked, c.candidates[key] = false, true, s
	}
	return err
}

func isNUL(r rune) bool { return r == 0 }

// within compares a submodule with the commit that was recorded for it, and a nested clone with its own HEAD.
func (c *comparison) within(ctx context.Context, s *candidate) []ports.Difference {
	folder := slashed(s.path)
	dir := filepath.Join(c.git.root, folder)
	dirs, checkedOut := locateGit(dir)
	var found []ports.Difference
	obstacle := func(why string) []ports.Difference {
		return append(found, ports.Difference{Path: folder, Obstacle: why})
	}
	switch {
	case !checkedOut && s.blob == s.indexed:
		return nil
	case !checkedOut && !s.submodule:
		return obstacle("submodule removed")
	case !checkedOut:
		return obstacle(domain.SkipSubmodule)
	case resolve(dir) != dir:
		return obstacle(domain.SkipSymlink)
	case dirs.linked() && s.untracked:
		if outer, _ := locateGit(checkoutOf(c.git.root)); outer.common == dirs.common {
			return nil
		}
	}
	base := ""
	if s.mode == modeSubmodule {
		if base, _ = commitOf(ctx, dir, s.blob); base == "" { // a git that fails does so again below
			found = obstacle("the submodule lacks its earlier commit, so only its uncommitted edits are reviewed: run `git fetch` in it")
		}
	} else if head, _ := commitOf(ctx, c.git.root, "HEAD"); s.untracked && head != c.commit {
		found = obstacle("a clone of its own, of which only uncommitted edits are reviewed")
	}
	if base == "" && (s.untracked || s.mode == modeSubmodule) {
		base, _ = commitOf(ctx, dir, "HEAD")
	}
	inner, err := differences(ctx, dir, base)
	if err != nil {
		return obstacle(err.Error())
	}
	for _, d := range inner {
		d.Path, d.Checkout = folder+d.Path, folder+d.Checkout
		found = append(found, d)
	}
	return found
}

// withoutFilters turns off the programs through which git would pass a file to compare it, and returns their names.
func withoutFilters(ctx context.Context, root string) (call gitCall, filters []string, err error) {
	keys, err := runGit(ctx, root, "config", "-z", "--name-only", "--get-regexp", `^filter\..*\.(clean|smudge|process|required)$`)
	call = gitCall{root: root}
	n, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for key := range strings.FieldsFuncSeq(keys, isNUL) {
		call.env = append(call.env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", n, key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=", n))
		filters = append(filters, key[len("filter."):strings.LastIndexByte(key, '.')])
		n++
	}
	call.env = append(call.env, fmt.Sprintf("GIT_CONFIG_COUNT=%d", n))
	return call, filters, err
}
