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

// confirm returns the suspects whose content differs from the commit's. What git
// writes into a file as it checks it out (ident, line ends, an encoding) is no difference.
func (c *comparison) confirm(ctx context.Context, suspects []*suspect) (found []ports.Difference, err error) {
	suspects = slices.DeleteFunc(suspects, func(s *suspect) bool { return ctx.Err() != nil || s.blob != "" && c.holdsBlob(s) })
	var paths []string
	for _, s := range suspects {
		if s.blob != "" && len(c.filters) > 0 {
			paths = append(paths, s.path)
		}
	}
	filters, err := attribute(ctx, c.git.root, "filter", paths)
	if err != nil {
		return nil, err
	}
	var converted []ports.Difference
	for _, s := range suspects {
		d := ports.Difference{Path: s.path, Gone: s.gone}
		if strings.HasPrefix(s.mode, modeRegular) {
			d.Blob = s.blob
		}
		switch filter := filters[s.path]; {
		case s.mode == modeLink && s.gone:
			d.Obstacle = domain.SkipSymlink
		case d.Blob != "" && slices.Contains(c.filters, filter):
			if !s.gone && (c.asIndexed(ctx, s) || c.matchesPointer(ctx, s)) {
				continue
			}
			d.Blob, d.Obstacle = "", fmt.Sprintf("git stores it through the filter %q, which jarvis does not run: see `git diff`", domain.Clip(filter, 40))
		case d.Blob != "" && c.readable(s.path):
			converted = append(converted, d)
			continue
		}
		found = append(found, d)
	}
	converted, err = c.differAsStored(ctx, converted)
	return append(found, converted...), err
}

// holdsBlob reports whether a file or a link is, byte for byte, what the commit has.
func (c *comparison) holdsBlob(s *suspect) bool {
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

var indexStamp = regexp.MustCompile(`(?s)\x00.*mtime: (\d+):(\d+).*size: (\d+)`)

// asIndexed reports whether a file is untouched since git stored it as the commit has it.
// Git doubts a file that was written in the same second as its index, and would ask the filter.
func (c *comparison) asIndexed(ctx context.Context, s *suspect) bool {
	info, err := os.Lstat(filepath.Join(c.git.root, s.path))
	if err != nil || s.indexed != s.blob {
		return false
	}
	out, _ := c.git.run(ctx, "ls-files", "-z", "--debug", "--", ":(literal)"+s.path) // without an answer the file counts as changed
	stamp := indexStamp.FindStringSubmatch(out)
	return stamp != nil && strings.Join(stamp[1:], " ") == fmt.Sprint(info.ModTime().Unix(), info.ModTime().Nanosecond(), uint32(info.Size()))
}

// matchesPointer reports whether the commit has a Git LFS pointer to the very content of a file.
func (c *comparison) matchesPointer(ctx context.Context, s *suspect) bool {
	const maxPointer = 1024
	blobs, _ := readBlobs(ctx, c.git.root, []ports.Difference{{Path: s.path, Blob: s.blob}}, maxPointer) // as above
	_, oid, isPointer := strings.Cut(string(blobs[s.path]), "\noid sha256:")
	oid, _, _ = strings.Cut(oid, "\n")
	return isPointer && oid != "" && oid == c.digest(s.path, func(int64) hash.Hash { return sha256.New() })
}
