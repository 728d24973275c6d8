package workspace

import (
	"context"
	"fmt"
	"strings"
)

// indexEntry is a path in git's index.
type indexEntry struct {
	path, mode, blob string
	assumed          bool // marked assume-unchanged
	sparse           bool // marked skip-worktree, as is all that a sparse checkout leaves out
}

// readIndex returns the entries below a folder, by their paths from there.
func readIndex(ctx context.Context, dir string) (entries []indexEntry, err error) {
	out, err := runGit(ctx, dir, "ls-files", "-z", "-v", "--stage")
	for line := range strings.FieldsFuncSeq(out, isNUL) {
		head, path, _ := strings.Cut(line, "\t")
		fields := strings.Fields(head) // a tag, the mode, the blob, the stage
		if len(fields) < 4 {
			return nil, fmt.Errorf("git ls-files printed %q", line)
		}
		tag := fields[0]
		entries = append(entries, indexEntry{
			path: path, mode: fields[1], blob: fields[2], assumed: tag != strings.ToUpper(tag), sparse: strings.EqualFold(tag, "S"),
		})
	}
	return entries, err
}

// attribute returns the value of one of git's attributes for those paths that have it.
func attribute(ctx context.Context, dir, name string, paths []string) (map[string]string, error) {
	values := map[string]string{}
	if len(paths) == 0 {
		return values, nil
	}
	out, err := gitCall{root: dir, input: strings.Join(paths, "\x00") + "\x00"}.run(ctx, "check-attr", "-z", "--stdin", name)
	for rest := strings.Split(out, "\x00"); len(rest) >= 3; rest = rest[3:] { // the path, the attribute, its value
		if rest[2] != "unspecified" && rest[2] != "unset" {
			values[rest[0]] = rest[2]
		}
	}
	return values, err
}
