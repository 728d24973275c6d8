package clients

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"jarvis/domain"
)

// sizeLimit leaves room for the history that Claude Code keeps in its user file.
const sizeLimit = 256 << 20

const byteOrderMark = "\ufeff"

var mayBeOurs = regexp.MustCompile(serverName + `|` + StartHookCommand + `| ` + EditHookCommand + `"`)

// Change is one file, before and after.
type Change struct {
	Client, What string
	File         string
	// Err says why the file has to be left as it is.
	Err error
	// Vital is set on a change without which those after it must not be made.
	Vital bool

	target string // File, with links resolved
	edit   func(text string) (string, error)
	write  func() error // in place of edit, for a file that is no text
	before string
	after  string
	shared bool // it is a project's file, and so no secret
}

// Needed reports whether there is anything to write.
func (c *Change) Needed() bool { return c.Err == nil && c.before != c.after }

func (m *Machine) change(r Request, file string, p part) Change {
	c := Change{File: file, target: resolve(file), shared: r.Project}
	c.edit = func(text string) (string, error) {
		body, marked := strings.CutPrefix(text, byteOrderMark)
		var err error
		switch {
		case strings.ContainsRune(text, 0):
			err = errors.New("it is not UTF-8 text")
		case !r.Remove:
			body, err = p.add(body)
		case mayBeOurs.MatchString(body): // else even a broken file holds nothing of ours
			body, err = p.drop(body, m.original(c.target, p))
		}
		if marked {
			body = byteOrderMark + body
		}
		return body, err
	}
	if r.Project && m.leavesProject(file) {
		if !r.Remove { // nothing can have been added there
			c.Err = fmt.Errorf("it leads outside the project, to %s", c.target)
		}
	} else if c.before, _, c.Err = read(c.target); c.Err == nil {
		c.after, c.Err = c.edit(c.before)
	}
	return c
}

// leavesProject reports whether a project's file is a link out of it. Such a file is neither read nor written.
func (m *Machine) leavesProject(file string) bool {
	return !domain.Within(resolve(file), resolve(m.Project))
}

// Apply writes a change, after keeping a copy of the file in the data directory.
// A running client may have saved the file since the plan: the edit is made to the text as it is now.
func (m *Machine) Apply(c *Change) error {
	if c.write != nil {
		return c.write()
	}
	text, found, err := read(c.target)
	if err != nil {
		return err
	}
	after, err := c.edit(text)
	if err != nil || after == text {
		return err
	}
	mode := fs.FileMode(0o600)
	if c.shared {
		mode = 0o644
	}
	copied := filepath.Join(m.backupsOf(c.target), time.Now().UTC().Format("20060102T150405.000000000"))
	if found == nil && exists(filepath.Dir(copied)) {
		_ = replace(copied+absentMark, "", 0o600, nil) // without it, a later removal may leave an empty object
	} else if found != nil {
		mode = found.Mode().Perm()
		if err := unix.Access(c.target, unix.W_OK); err != nil {
			return fmt.Errorf("it is read-only: %w", err)
		}
		if err := replace(copied, text, 0o600, nil); err != nil {
			return fmt.Errorf("no copy of it could be kept: %w", err)
		}
	}
	if _, notLink := os.Readlink(c.File); after != "" || notLink == nil || m.wasEmpty(c.target) {
		return replace(c.target, after, mode, found)
	}
	if err := os.Remove(c.target); err != nil {
		return err
	}
	if folder := filepath.Dir(c.File); c.shared && folder != m.Project {
		_ = unix.Rmdir(folder) // only if nothing else is in it
	}
	return nil
}

// Backups is the folder that holds each file as it was before each change.
func (m *Machine) Backups() string { return filepath.Join(m.DataDir, "backups") }

func (m *Machine) backupsOf(file string) string {
	return filepath.Join(m.Backups(), fmt.Sprintf("%s-%08x", strings.TrimPrefix(filepath.Base(file), "."), uint32(domain.KeyOf("backup", file))))
}

// absentMark ends the name of a copy which says that there was no file, so that older copies are of another.
const absentMark = ".absent"

// copies returns the kept texts of a file, the newest first.
func (m *Machine) copies(file string) (texts []string) {
	entries, _ := os.ReadDir(m.backupsOf(file))
	for _, entry := range slices.Backward(entries) {
		if strings.HasSuffix(entry.Name(), absentMark) {
			break
		}
		if text, _, err := read(filepath.Join(m.backupsOf(file), entry.Name())); err == nil {
			texts = append(texts, strings.TrimPrefix(text, byteOrderMark))
		}
	}
	return texts
}

// original returns the file as it last was without a part.
func (m *Machine) original(file string, p part) string {
	for _, text := range m.copies(file) {
		if !p.in(text) {
			return text
		}
	}
	return ""
}

// wasEmpty reports whether the user had this file with nothing in it.
func (m *Machine) wasEmpty(file string) bool { return slices.ContainsFunc(m.copies(file), isBlank) }

// read returns a file's text. One that does not exist is empty, and has no info.
func read(file string) (string, fs.FileInfo, error) {
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil, nil
	case err != nil:
		return "", nil, err
	case !info.Mode().IsRegular():
		return "", nil, errors.New("it is not a regular file")
	case info.Size() > sizeLimit:
		return "", nil, fmt.Errorf("it is larger than %d MiB", sizeLimit>>20)
	}
	text, err := os.ReadFile(file)
	return string(text), info, err
}

// resolve follows the links in a path, also where its end does not exist yet.
func resolve(path string) string {
	const mostLinks = 40
	for range mostLinks {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		} else if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
			break
		}
		folder := resolve(filepath.Dir(path))
		next, err := os.Readlink(path)
		if err != nil {
			return filepath.Join(folder, filepath.Base(path))
		}
		if path = next; !filepath.IsAbs(next) {
			path = filepath.Join(folder, next)
		}
	}
	return path
}

// replace writes a file whole or not at all, with the owner of the old one if it may.
func replace(file, text string, mode fs.FileMode, old fs.FileInfo) error {
	folderMode := fs.FileMode(0o700)
	if mode&0o044 != 0 {
		folderMode = 0o755
	}
	if err := os.MkdirAll(filepath.Dir(file), folderMode); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(file), ".jarvis-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if stat := (unix.Stat_t{}); old != nil && unix.Stat(file, &stat) == nil {
		_ = draft.Chown(int(stat.Uid), int(stat.Gid))
	}
	_, err = draft.WriteString(text)
	if err = errors.Join(err, draft.Chmod(mode), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), file)
}
