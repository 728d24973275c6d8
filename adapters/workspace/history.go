package workspace

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"jarvis/adapters/textfile"
	"jarvis/domain"
	"jarvis/ports"
)

// History implements ports.History with git's plumbing commands.
type History struct{}

// Base implements ports.History.
func (History) Base(ctx context.Context, root, ref string) (string, error) {
	if err := domain.CheckRef(ref); err != nil {
		return "", err
	}
	if checkoutOf(root) == "" {
		return "", domain.OutsideGit(root)
	}
	head, err := commitOf(ctx, root, "HEAD")
	switch {
	case err != nil:
		return "", unreadable(root, err)
	case head == "":
		return "", domain.NoCommit(root)
	case ref == "HEAD":
		return head, nil
	}
	commit, _ := commitOf(ctx, root, ref) // git can read HEAD, so a failure is about the ref
	if commit == "" {
		return "", cmp.Or(ctx.Err(), domain.UnknownRef(root, ref))
	}
	fork, err := runGit(ctx, root, "merge-base", commit, head)
	return cmp.Or(strings.TrimSpace(fork), commit), unreadable(root, err)
}

func commitOf(ctx context.Context, root, ref string) (string, error) {
	out, err := runGit(ctx, root, "rev-parse", "--quiet", "--verify", "--end-of-options", ref+"^{commit}")
	return strings.TrimSpace(out), err
}

func unreadable(root string, err error) error {
	if err == nil {
		return nil
	}
	return domain.Errorf(domain.Unavailable, "the history of %s cannot be read (%w): check that git status works there", root, err)
}

// Differences implements ports.History. Links and submodules are not files to it, nor is a deleted secret or excluded file.
func (History) Differences(ctx context.Context, root, commit string) ([]ports.Difference, error) {
	call, err := withoutFilters(ctx, root)
	if err != nil {
		return nil, unreadable(root, err)
	}
	raw, err := call.run(ctx, "diff-index", "--raw", "-z", "--no-renames", "--relative", "--ignore-submodules", "--end-of-options", commit, "--")
	if err != nil {
		return nil, unreadable(root, err)
	}
	untracked, err := call.run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, unreadable(root, err)
	}
	allowed, err := admission(ctx, root)
	if err != nil {
		return nil, err
	}
	found := map[string]ports.Difference{}
	for rest := strings.Split(raw, "\x00"); len(rest) >= 2; rest = rest[2:] {
		fields := strings.Fields(rest[0]) // the two modes, the two blobs, the status
		if len(fields) < 5 {
			return nil, unreadable(root, fmt.Errorf("git diff-index printed %q", rest[0]))
		}
		d := ports.Difference{Path: rest[1], Gone: fields[4] == "D"}
		if strings.HasPrefix(fields[0], ":100") {
			d.Blob = fields[2]
		}
		if !d.Gone || d.Blob != "" && allowed(d.Path) {
			found[d.Path] = d
		}
	}
	for name := range strings.SplitSeq(untracked, "\x00") {
		if name != "" && !strings.HasSuffix(name, "/") {
			found[name] = ports.Difference{Path: name, Blob: found[name].Blob}
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b ports.Difference) int { return strings.Compare(a.Path, b.Path) }), nil
}

// withoutFilters turns off the programs through which git would pass a file to compare it.
func withoutFilters(ctx context.Context, root string) (gitCall, error) {
	keys, err := runGit(ctx, root, "config", "-z", "--name-only", "--get-regexp", `^filter\..*\.(clean|process|required)$`)
	call := gitCall{root: root}
	n, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for key := range strings.SplitSeq(keys, "\x00") {
		if key != "" {
			call.env = append(call.env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", n, key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=", n))
			n++
		}
	}
	call.env = append(call.env, fmt.Sprintf("GIT_CONFIG_COUNT=%d", n))
	return call, err
}

// Texts implements ports.History.
func (History) Texts(ctx context.Context, root string, of []ports.Difference) (map[string][]byte, error) {
	of = slices.DeleteFunc(slices.Clone(of), func(d ports.Difference) bool { return d.Blob == "" })
	texts := map[string][]byte{}
	out, err := catFile(ctx, root, "--batch-check", of)
	var small []ports.Difference
	for i := 0; i < len(of) && err == nil; i++ {
		var size int
		if size, out, err = blobHeader(out, of[i].Path); size <= maxFileSize {
			small = append(small, of[i])
		}
	}
	if err == nil {
		out, err = catFile(ctx, root, "--batch", small)
	}
	for i := 0; i < len(small) && err == nil; i++ {
		var size int
		if size, out, err = blobHeader(out, small[i].Path); err == nil && size < len(out) {
			if raw := []byte(out[:size]); !isBinary(small[i].Path, raw[:min(size, sniffSize)]) {
				texts[small[i].Path] = textfile.Decode(raw)
			}
			out = out[size+1:]
		}
	}
	return texts, unreadable(root, err)
}

func catFile(ctx context.Context, root, mode string, of []ports.Difference) (string, error) {
	if len(of) == 0 {
		return "", nil
	}
	var input strings.Builder
	for _, d := range of {
		input.WriteString(d.Blob + "\n")
	}
	return gitCall{root: root, input: input.String()}.run(ctx, "cat-file", mode)
}

// blobHeader takes the line "id blob size" off the front of cat-file's output.
func blobHeader(out, path string) (size int, rest string, err error) {
	line, rest, _ := strings.Cut(out, "\n")
	if size, err = strconv.Atoi(line[strings.LastIndexByte(line, ' ')+1:]); err != nil {
		return 0, "", fmt.Errorf("the old content of %s is not in this clone", path)
	}
	return size, rest, nil
}
