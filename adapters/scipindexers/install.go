package scipindexers

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"mvdan.cc/sh/v3/syntax"

	"jarvis/adapters/programs"
	"jarvis/domain"
)

// packagesFolder, in bin, holds a folder for each install. bin/<indexer> is a
// script that starts the live one, so one rename replaces an install.
const packagesFolder = ".packages"

const (
	scriptHead = "#!/bin/sh\n# Written by `jarvis setup`: "
	scriptMode = 0o700
)

// Parts implements ports.Installer.
func (x *Indexers) Parts(files []domain.File) (parts []domain.Part) {
	for _, ix := range table {
		parts = append(parts, domain.Part{Name: ix.name, Languages: ix.languages, Wanted: len(ix.jobs(files, nil)) > 0, Manual: ix.source.manual})
	}
	return parts
}

// Install implements ports.Installer. An indexer that it cannot download, it takes from PATH.
func (x *Indexers) Install(ctx context.Context, name string, progress func(string)) (string, error) {
	ix := named(name)
	if ix == nil {
		return "", domain.Errorf(domain.Invalid, "%q is no indexer that jarvis runs", name)
	}
	unlock, err := x.lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	if version, err := x.installed(ctx, ix); err != nil || version != "" {
		return version + " is already installed", err
	}
	dir, err := os.MkdirTemp(filepath.Join(x.bin, packagesFolder), ix.name+"@")
	if err != nil {
		return "", err
	}
	outcome, err := x.installInto(ctx, ix, dir, progress)
	if err != nil {
		return "", errors.Join(cmp.Or(ctx.Err(), err), os.RemoveAll(dir))
	}
	others, _ := fs.Glob(os.DirFS(filepath.Dir(dir)), ix.name+"@*")
	for _, other := range others {
		if other != filepath.Base(dir) {
			_ = os.RemoveAll(filepath.Join(filepath.Dir(dir), other)) // the next install tries again
		}
	}
	return outcome, nil
}

// lock keeps out other processes that install.
func (x *Indexers) lock() (unlock func(), err error) {
	dir := filepath.Join(x.bin, packagesFolder)
	var folder *os.File
	if err = os.MkdirAll(dir, 0o700); err == nil {
		folder, err = os.Open(dir)
	}
	if err != nil {
		return nil, domain.Errorf(domain.Unavailable, "%w; set JARVIS_DATA_DIR to a folder that can be written", err)
	}
	unlock = func() { _ = folder.Close() }
	if errors.Is(syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		unlock()
		return nil, domain.Errorf(domain.Unavailable, "another `jarvis setup` is running; try again when it has finished")
	}
	return unlock, nil
}

// installed returns the version of the program in bin, or "" if it is to be replaced. One that the user put there never is.
func (x *Indexers) installed(ctx context.Context, ix *indexer) (string, error) {
	program := filepath.Join(x.bin, ix.name)
	if _, err := os.Lstat(program); err != nil {
		return "", nil
	}
	if programs.Inside(program, "") && !writtenBySetup(program) {
		return "", domain.Errorf(domain.Invalid, "%s lies in the checkout, so it is not run: remove it, or set JARVIS_DATA_DIR to another folder", program)
	}
	text, _ := os.ReadFile(program)
	version, err := askVersion(ctx, program, "")
	switch ours := bytes.HasPrefix(text, []byte(scriptHead)); {
	case !ours && err != nil:
		return "", domain.Errorf(domain.Invalid, "%w; jarvis did not put it there, so remove it yourself", err)
	case ours && !bytes.HasPrefix(text, []byte(ix.scriptHead())):
		return "", nil
	}
	return version, nil
}

func (ix *indexer) scriptHead() string { return scriptHead + ix.name + " " + ix.source.version + "\n" }

// installInto fills dir, and makes it the live install once its program has run.
func (x *Indexers) installInto(ctx context.Context, ix *indexer, dir string, progress func(string)) (outcome string, err error) {
	var command []string
	if ix.source.manual == "" {
		if err := ix.download(ctx, dir, progress); err != nil {
			return "", err
		}
		command, outcome = ix.source.command(dir), "installed "+ix.source.version
	} else {
		program, version := x.onPath(ctx, ix)
		if program == "" {
			return "", domain.Errorf(domain.NotFound, "jarvis cannot download it: %s", ix.source.manual)
		}
		command, outcome = []string{program}, "linked "+version+" at "+program
	}
	script := filepath.Join(dir, "start")
	text, err := ix.script(command)
	if err == nil {
		err = os.WriteFile(script, text, scriptMode)
	}
	if err != nil {
		return "", err
	}
	if _, err := askVersion(ctx, script, ""); err != nil {
		return "", domain.Errorf(domain.Unavailable, "%w; check that %s is recent enough", err, cmp.Or(ix.source.kit, ix.name))
	}
	return outcome, os.Rename(script, filepath.Join(x.bin, ix.name))
}

// onPath returns the first program outside bin that works, if any.
func (x *Indexers) onPath(ctx context.Context, ix *indexer) (program, version string) {
	for _, program := range x.candidates(ix, "") {
		if resolve(filepath.Dir(program)) == resolve(x.bin) {
			continue
		}
		if version, err := askVersion(ctx, program, ""); err == nil {
			return program, version
		}
	}
	return "", ""
}

func (ix *indexer) download(ctx context.Context, dir string, progress func(string)) error {
	from := ix.source
	tool := lookUp(from.tool)
	if tool == "" {
		return domain.Errorf(domain.Unavailable, "%s is not on PATH: install %s, then run `jarvis setup` again", from.tool, from.kit)
	}
	call, err := from.fetch(dir)
	if err != nil {
		return err
	}
	progress(fmt.Sprintf("installing %s with %s", from.version, from.tool))
	p := process{program: tool, args: call.args, dir: dir, env: append(environment(""), call.env...), scratch: dir, echo: lastLine(progress)}
	if said, err := p.run(ctx); err != nil {
		return domain.Errorf(domain.Unavailable, "%s failed (%w)%s; check the network and %[1]s's settings, then run `jarvis setup` again", from.tool, err, gist(said))
	}
	return nil
}

// lastLine passes on the last line of each write.
type lastLine func(string)

func (tell lastLine) Write(b []byte) (int, error) {
	if text := strings.TrimSpace(plain(string(b))); text != "" {
		tell(text[strings.LastIndexByte(text, '\n')+1:])
	}
	return len(b), nil
}

// script starts an indexer under any PATH. It prefers the runtime that is on PATH
// now, and has the places of the helpers to fall back on.
func (ix *indexer) script(command []string) (text []byte, err error) {
	quoted := func(word string) string {
		word, failure := syntax.Quote(word, syntax.LangPOSIX)
		err = cmp.Or(err, failure)
		return word
	}
	lines := []string{ix.scriptHead()}
	var dirs []string
	for _, helper := range slices.Concat(ix.helpers, []string{ix.source.runtime}) {
		if program := lookUp(helper); program != "" && !slices.Contains(dirs, filepath.Dir(program)) {
			dirs = append(dirs, filepath.Dir(program))
		}
	}
	if len(dirs) > 0 {
		lines = append(lines, `export PATH="${PATH:+$PATH:}"`+quoted(strings.Join(dirs, ":"))+"\n")
	}
	start := "exec"
	if runtime := ix.source.runtime; runtime != "" {
		lines = append(lines, fmt.Sprintf("runtime=%s\n[ -x \"$runtime\" ] || runtime=%s\n", quoted(lookUp(runtime)), runtime))
		start += ` "$runtime"`
	}
	for _, word := range command {
		start += " " + quoted(word)
	}
	return []byte(strings.Join(lines, "") + start + ` "$@"` + "\n"), err
}

// lookUp finds a program on PATH, outside the checkout, or returns "". Its folder may be a link that lasts only as
// long as a shell, and is resolved. The program itself may be one that goes by its name, and is not.
func lookUp(name string) string {
	program, err := programs.Find(name, "")
	if err != nil {
		return ""
	}
	return filepath.Join(resolve(filepath.Dir(program)), name)
}

func resolve(dir string) string {
	resolved, _ := filepath.EvalSymlinks(dir)
	return cmp.Or(resolved, dir)
}
