package workspace

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"jarvis/domain"
	"jarvis/ports"
)

// confirm returns the candidates whose content differs from the commit's. What git
// writes into a file as it checks it out (ident, line ends, an encoding) is no difference.
func (c *comparison) confirm(ctx context.Context, candidates []*candidate) (found []ports.Difference, err error) {
	candidates = slices.DeleteFunc(candidates, func(s *candidate) bool { return ctx.Err() != nil || s.blob != "" && c.holdsBlob(s) })
	var paths []string
	for _, s := range candidates {
		if s.blob != "" && len(c.filters) > 0 {
			paths = append(paths, s.path)
		}
	}
	filters, err := attribute(ctx, c.git.root, "filter", paths)
	if err != nil {
		return nil, err
	}
	var converted, filtered []ports.Difference
	for _, s := range candidates {
		d := ports.Difference{Path: s.path, Gone: s.gone}
		if strings.HasPrefix(s.mode, modeRegular) {
			d.Blob = s.blob
		}
		switch filter := filters[s.path]; {
		case s.mode == modeLink && s.gone:
			d.Obstacle = domain.SkipSymlink
		case d.Blob != "" && slices.Contains(c.filters, filter):
			d.Obstacle = fmt.Sprintf("git stores it through the filter %q, which jarvis does not run, and it may only have been touched: see `git diff`", domain.Clip(filter, 40))
			filtered = append(filtered, d)
			continue
		case d.Blob != "" && c.readable(s.path):
			converted = append(converted, d)
			continue
		}
		found = append(found, d)
	}
	converted, err = c.differAsStored(ctx, converted)
	return slices.Concat(found, converted, c.mayDiffer(ctx, filtered)), err
}

// holdsBlob reports whether a file or a link is, byte for byte, what the commit has.
func (c *comparison) holdsBlob(s *candidate) bool {
	start := func(size int64) hash.Hash {
		h := sha1.New()
		if len(s.blob) == 2*sha256.Size {
			h = sha256.New()
		}
		_, _ = fmt.Fprintf(h, "blob %d\x00", size) // never fails
		return h
	}
	if target, err := os.Readlink(filepath.Join(c.git.root, s.path)); err == nil {
		h := start(int64(len(target)))
		_, _ = io.WriteString(h, target) // never fails
		return s.mode == modeLink && hex.EncodeToString(h.Sum(nil)) == s.blob
	}
	return c.digest(s.path, start) == s.blob
}

func (c *comparison) readable(name string) bool {
	info, err := os.Lstat(filepath.Join(c.git.root, name))
	return err == nil && info.Mode().IsRegular() && unix.Access(filepath.Join(c.git.root, name), unix.R_OK) == nil
}

// digest hashes a regular file, and gives "" for what is none or cannot be read.
func (c *comparison) digest(name string, start func(size int64) hash.Hash) string {
	f, err := os.OpenFile(filepath.Join(c.git.root, name), os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return ""
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	h := start(info.Size())
	if _, err := io.Copy(h, f); err != nil {
		return ""
	}
	return hex.EncodeToString(h.Sum(nil))
}

// differAsStored lets git convert files as it would to store them, and keeps those that still differ.
func (c *comparison) differAsStored(ctx context.Context, files []ports.Difference) (differing []ports.Difference, err error) {
	if len(files) == 0 {
		return nil, nil
	}
	call := c.git
	call.root = checkoutOf(c.git.root) // the command takes paths from the top
	prefix := strings.TrimPrefix(slashed(c.git.root), slashed(call.root))
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	var input strings.Builder
	for _, d := range files {
		input.WriteString(`"` + quote.Replace(prefix+d.Path) + "\"\n")
	}
	call.input = input.String()
	out, err := call.run(ctx, "hash-object", "--stdin-paths")
	for i, blob := range strings.Fields(out) {
		if i < len(files) && blob != files[i].Blob {
			differing = append(differing, files[i])
		}
	}
	return differing, err
}

// mayDiffer keeps the filtered files that cannot be shown to be unchanged without the filter.
// If git fails here, more of them are kept.
func (c *comparison) mayDiffer(ctx context.Context, files []ports.Difference) (kept []ports.Difference) {
	if len(files) == 0 {
		return nil
	}
	const maxPointer = 1024
	pointers, _ := readBlobs(ctx, c.git.root, files, maxPointer)
	listed, _ := c.git.run(ctx, "ls-files", "-z", "--debug")
	stamps := map[string]string{}
	for _, entry := range indexStamp.FindAllStringSubmatch(listed, -1) {
		stamps[entry[1]] = strings.Join(entry[2:], " ")
	}
	for _, d := range files {
		if !c.untouched(c.candidates[d.Path], stamps[d.Path]) && !c.matchesPointer(d.Path, pointers[d.Path]) {
			d.Blob = ""
			kept = append(kept, d)
		}
	}
	return kept
}

// indexStamp matches a path, the two parts of its time and its size.
var indexStamp = regexp.MustCompile(`([^\x00]+)\x00[^\x00]*?mtime: (\d+):(\d+)[^\x00]*?size: (\d+).*\n`)

// untouched reports whether a file has not been written since git stored it as the commit has it.
// Git doubts a file that was written in the same second as its index, and would ask the filter.
func (c *comparison) untouched(s *candidate, stamp string) bool {
	info, err := os.Lstat(filepath.Join(c.git.root, s.path))
	return err == nil && s.indexed == s.blob && stamp == fmt.Sprint(info.ModTime().Unix(), info.ModTime().Nanosecond(), uint32(info.Size()))
}

// matchesPointer reports whether a blob is a Git LFS pointer to the very content of a file.
func (c *comparison) matchesPointer(name string, blob []byte) bool {
	_, oid, _ := strings.Cut(string(blob), "\noid sha256:")
	oid, _, _ = strings.Cut(oid, "\n")
	return oid != "" && oid == c.digest(name, func(int64) hash.Hash { return sha256.New() })
}
