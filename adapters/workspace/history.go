package workspace

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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
	if fork != "" || err != nil {
		return strings.TrimSpace(fork), unreadable(root, err)
	}
	shallow, _ := runGit(ctx, root, "rev-parse", "--is-shallow-repository") // it only chooses the advice
	return "", domain.NoMergeBase(root, ref, strings.TrimSpace(shallow) == "true")
}

func commitOf(ctx context.Context, root, ref string) (string, error) {
	out, err := runGit(ctx, root, "rev-parse", "--quiet", "--verify", "--end-of-options", ref+"^{commit}")
	return strings.TrimSpace(out), err
}

func unreadable(root string, err error) error {
	if err == nil {
		return nil
	}
	// git's words for a missing object differ by version and command, so the clone's settings choose the advice.
	promisor, _ := runGit(context.Background(), root, "config", "--get-regexp", `^(remote\..*\.partialclonefilter|extensions\.partialclone)$`)
	if promisor != "" {
		return domain.Errorf(domain.Unavailable, "%s is a partial clone, which may lack the old files (%w), and jarvis fetches nothing: "+
			"run `git diff --stat --merge-base BASE` there, which fetches them, and ask again", root, err)
	}
	return domain.Errorf(domain.Unavailable, "the history of %s cannot be read (%w): check that git status works there", root, err)
}

// Texts implements ports.History.
func (History) Texts(ctx context.Context, root string, of []ports.Difference) (map[string][]byte, error) {
	byCheckout := map[string][]ports.Difference{}
	for _, d := range of {
		if d.Blob != "" {
			d.Path = strings.TrimPrefix(d.Path, d.Checkout)
			byCheckout[d.Checkout] = append(byCheckout[d.Checkout], d)
		}
	}
	c, err := readConfig(root)
	if err != nil {
		return nil, err
	}
	texts := map[string][]byte{}
	for checkout, files := range byCheckout {
		dir := filepath.Join(root, checkout)
		blobs, err := readBlobs(ctx, dir, files, maxFileSize)
		if err == nil {
			err = expandIdents(ctx, dir, blobs)
		}
		var converted map[string]string
		if err == nil {
			converted, err = attribute(ctx, dir, encodingAttribute, slices.Collect(maps.Keys(blobs)))
		}
		if err != nil {
			return nil, unreadable(dir, err)
		}
		for name, raw := range blobs {
			encoding := cmp.Or(converted[name], c.encodingOf(filepath.Join(dir, name)))
			if converted[name] != "" && utf8.Valid(raw) { // git stores it so, unless it was committed before the attribute
				encoding = "UTF-8"
			}
			if !isBinary(name, encoding, raw) {
				text, _ := textfile.DecodeAs(raw, encoding)
				texts[checkout+name] = served(text)
			}
		}
	}
	return texts, nil
}

var expandedIdent = regexp.MustCompile(`\$Id: [0-9a-f]+ \$`)

// expandIdents gives each $Id$ the value that it has in the working tree, where git's ident attribute wrote one.
func expandIdents(ctx context.Context, dir string, blobs map[string][]byte) error {
	const bare = "$Id$"
	var paths []string
	for name, raw := range blobs {
		if bytes.Contains(raw, []byte(bare)) {
			paths = append(paths, name)
		}
	}
	stamped, err := attribute(ctx, dir, "ident", paths)
	for name := range stamped {
		now, _ := readControl(filepath.Join(dir, name)) // a file that is gone has none
		if id := expandedIdent.Find(now); id != nil {
			blobs[name] = bytes.ReplaceAll(blobs[name], []byte(bare), id)
		}
	}
	return err
}

// readBlobs returns, by path, the blobs of at most limit bytes.
func readBlobs(ctx context.Context, dir string, of []ports.Difference, limit int) (map[string][]byte, error) {
	blobs := map[string][]byte{}
	out, err := catFile(ctx, dir, "--batch-check", of)
	var small []ports.Difference
	for i := 0; i < len(of) && err == nil; i++ {
		var size int
		if size, out, err = blobHeader(out, of[i].Path); size <= limit {
			small = append(small, of[i])
		}
	}
	if err == nil {
		out, err = catFile(ctx, dir, "--batch", small)
	}
	for i := 0; i < len(small) && err == nil; i++ {
		var size int
		if size, out, err = blobHeader(out, small[i].Path); err == nil && size < len(out) {
			blobs[small[i].Path], out = []byte(out[:size]), out[size+1:]
		}
	}
	return blobs, err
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
