package main

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/adapters/syntax"
)

// declarations holds, by extension, the lines that declare a name at the end of a file.
var declarations = map[string]string{
	".go":    "func %s() {}\n",
	".c":     "void %s(void) {}\n",
	".cc":    "void %s() {}\n",
	".cpp":   "void %s() {}\n",
	".cs":    "class %s {}\n",
	".kt":    "class %s {}\n",
	".scala": "class %s {}\n",
	".swift": "func %s() {}\n",
	".rb":    "def %s\nend\n",
	".php":   "function %s() {}\n",
	".sh":    "%s() { :; }\n",
	".sql":   "CREATE TABLE %s (id int);\n",
	".py":    "def %s():\n    pass\n",
	".ts":    "function %s() {}\n",
	".tsx":   "function %s() {}\n",
	".js":    "function %s() {}\n",
	".jsx":   "function %s() {}\n",
	".java":  "class %s {}\n",
	".rs":    "fn %s() {}\n",
}

func editable(path string) bool {
	return filepath.IsLocal(path) && declarations[filepath.Ext(path)] != ""
}

// corpus is a scratch copy of a folder, committed to a git repository of its own.
type corpus struct {
	root    string
	sources []string // the tracked files that can be edited, sorted
	lines   int      // in those
	bytes   int      // in all tracked files that are text
	parsed  int      // of those bytes, in a language that jarvis parses
}

// copyCorpus puts the folder at root, and any further copies of it beside the first one's files.
func copyCorpus(ctx context.Context, folder, root string, times int) (*corpus, error) {
	c := &corpus{root: root}
	for n := range times {
		to := root
		if n > 0 {
			to = filepath.Join(root, fmt.Sprint("copy", n))
		}
		if err := copyTree(os.DirFS(folder), to); err != nil {
			return nil, err
		}
	}
	if err := c.commit(ctx); err != nil {
		return nil, err
	}
	err := c.eachText(ctx, func(path string, text []byte) error {
		if syntax.New().IsSource(path, text) {
			c.parsed += len(text)
		}
		if c.bytes += len(text); editable(path) {
			c.sources, c.lines = append(c.sources, path), c.lines+bytes.Count(text, []byte{'\n'})
		}
		return nil
	})
	if err == nil && len(c.sources) == 0 {
		err = fmt.Errorf("no source file to ask about: name a folder with files that end in one of %s", slices.Sorted(maps.Keys(declarations)))
	}
	return c, err
}

// write puts files, given by their paths, under the root.
func (c *corpus) write(files map[string]string) error {
	for path, text := range files {
		file := filepath.Join(c.root, path)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// commit makes the root a git repository that holds all its files.
func (c *corpus) commit(ctx context.Context) error {
	for _, args := range [][]string{{"init", "-q"}, {"add", "-A"}, {"commit", "-q", "--allow-empty", "-m", "corpus"}} {
		if _, err := c.git(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}

// eachText reads the tracked files that hold no NUL, in order.
func (c *corpus) eachText(ctx context.Context, use func(path string, text []byte) error) error {
	tracked, err := c.git(ctx, "ls-files", "-z")
	if err != nil {
		return err
	}
	for path := range strings.FieldsFuncSeq(string(tracked), func(r rune) bool { return r == 0 }) {
		text, err := os.ReadFile(filepath.Join(c.root, path))
		if err == nil && bytes.IndexByte(text, 0) < 0 {
			err = use(path, text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// copyTree copies folders and regular files. It leaves out git's own, and links,
// through which an edit could reach the original.
func copyTree(from fs.FS, to string) error {
	return fs.WalkDir(from, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(to, path), 0o700)
		case entry.Name() == ".git" || !entry.Type().IsRegular():
			return nil
		}
		content, err := fs.ReadFile(from, path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(to, path), content, 0o600)
	})
}

// git runs without the user's configuration, hooks or repository, and leaves nothing running.
func (c *corpus) git(ctx context.Context, args ...string) ([]byte, error) {
	config := []string{"-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}
	cmd := exec.CommandContext(ctx, "git", slices.Concat(config, args)...)
	cmd.Dir = c.root
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	ran, err := finish(cmd)
	return ran.output, err
}

// withDeclaration returns a file's text with every line but the first moved down,
// and a new declaration at its end.
func withDeclaration(text []byte, path, name string) ([]byte, symbol) {
	first, rest, _ := bytes.Cut(text, []byte{'\n'})
	edited := slices.Concat(first, []byte("\n\n"), rest, []byte("\n"))
	added := symbol{name: name, path: path, line: bytes.Count(edited, []byte{'\n'}) + 1}
	return fmt.Appendf(edited, declarations[filepath.Ext(path)], name), added
}
