package workspace

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"jarvis/adapters/textfile"
	"jarvis/domain"
	"jarvis/domain/ignore"
	"jarvis/domain/secret"
)

// scope is the rules in force in one folder. Its paths are absolute, so that
// rules from above the tree's root need no case of their own.
type scope struct {
	config *config
	root   string      // of the tree, ending in a slash
	repo   *repository // nil outside git

	ignores  *rules // git's, which give way to what is tracked
	excludes *rules // ours, which do not

	encodings *declarations // git's

	// What the folder or one above it was found to be.
	ignored, excluded, included bool
	secret                      bool // only code is taken
	aside                       bool // git ignores it, and it is entered only to name its source files
	larkx                       bool // larkx's list leaves it out
}

// newScope returns the scope that a tree's root starts from.
func newScope(root string, c *config) scope {
	return scope{config: c, root: slashed(root), excludes: (*rules)(nil).with(slashed(root), "", c.exclude)}
}

// rules is a chain of ignore files, the nearest first.
type rules struct {
	base  string // the folder that the patterns are relative to, ending in a slash
	file  string // where they are written; empty for the configuration's
	list  ignore.List
	outer *rules
}

func (r *rules) with(base, file string, list ignore.List) *rules {
	if list.Empty() {
		return r
	}
	return &rules{base: base, file: file, list: list, outer: r}
}

func (r *rules) leaveOut(path string, folder bool) bool {
	_, p := r.decide(path, folder)
	return p != nil && !p.Negated
}

// decide returns the pattern that has the last word on a path, if any, and its file.
func (r *rules) decide(path string, folder bool) (file string, p *ignore.Pattern) {
	for ; r != nil; r = r.outer {
		if p := r.list.Match(path[len(r.base):], folder); p != nil {
			return r.file, p
		}
	}
	return "", nil
}

// verdict is what becomes of an entry: it is taken, listed as skipped, or neither.
type verdict struct {
	take  bool
	skip  string
	inner scope // of a folder, before its own ignore files are read
}

// judge decides on an entry of the scope's folder by its name. A folder that
// is left out is still entered for what is tracked or included below it.
func (s *scope) judge(ctx context.Context, dir *os.Root, path, name string, folder bool) verdict {
	if s.isVersionControl(path) {
		return verdict{}
	}
	relative := path[len(s.root):]
	matched, named := s.includes(relative, folder)
	inner := *s
	inner.included = s.included || matched
	inner.excluded = !named && (s.excluded || s.excludes.leaveOut(path, folder))
	inner.ignored = s.aside || !matched && (s.ignored || !s.included && s.ignores.leaveOut(path, folder))
	reached := folder && !s.config.include.Empty() && s.config.include.Reaches(relative)
	inner.larkx = !named && (s.larkx || s.config.larkx.leavesOut(relative, folder))
	switch {
	case relative == configNames[0] && s.config.hasFrameworks:
	case inner.excluded && !reached:
		if dir != nil && s.holdsCode(ctx, path, folder, inner.ignored) {
			return verdict{skip: domain.SkipExcluded}
		}
		return verdict{}
	case inner.ignored && !reached && !s.tracks(ctx, path):
		if folder && holdsDotGit(dir, name) {
			return verdict{skip: domain.SkipIgnoredClone}
		} else if s.ignored && !s.aside {
			return verdict{}
		} else if !folder && isSource(relative) {
			return verdict{skip: domain.SkipIgnored}
		} else if inner.aside = folder && mayHoldSource(dir, name); inner.aside {
			return verdict{take: true, inner: inner}
		}
		return verdict{}
	case !utf8.ValidString(name):
		return verdict{skip: domain.SkipBadName}
	case folder:
		inner.secret = !named && (s.secret || secret.Folder(name))
		return verdict{take: true, inner: inner}
	case inner.larkx && domain.IsCode(name):
		return verdict{skip: domain.SkipLarkx}
	case inner.larkx:
		return verdict{}
	case !named && (secret.File(relative) || s.secret && secret.Data(name)):
		return verdict{skip: domain.SkipSecret}
	}
	return verdict{take: true}
}

// builtExtensions are those of the code that builds write beside their sources.
var builtExtensions = []string{".js", ".mjs", ".cjs", ".d.ts", ".css", ".html"}

// isSource reports whether a file that git ignores may be compiled with the others, as generated code is.
func isSource(file string) bool {
	return domain.IsCode(file) && filepath.Ext(file) != "" && !secret.Path(file) &&
		!slices.ContainsFunc(builtExtensions, func(ext string) bool { return strings.HasSuffix(file, ext) })
}

// outputFolders hold what a build or a run writes, or what is installed.
var outputFolders = strings.Fields("dist build out target bin obj coverage vendor deps tmp temp cache var storage logs public static site _site _build Pods")

func isOutput(folder string) bool {
	return folder[0] == '.' || secret.Folder(folder) || slices.Contains(outputFolders, folder) || slices.Contains(dependencyFolders, folder)
}

// mayHoldSource reports whether a folder that git ignores is small and no output, as one of generated or local code is.
// What its files are is not asked, since only a folder that is entered is watched.
func mayHoldSource(dir *os.Root, folder string) bool {
	const most = 2000
	entries := 0
	return !isOutput(folder) && fs.WalkDir(dir.FS(), folder, func(_ string, e fs.DirEntry, err error) error {
		if entries++; err != nil || entries > most || slices.Contains(dependencyMarks, e.Name()) {
			return fs.ErrInvalid
		} else if e.IsDir() && isOutput(e.Name()) {
			return fs.SkipDir
		}
		return nil
	}) == nil
}

// holdsCode reports whether an excluded entry would otherwise give code. A folder is not entered: git says what it holds.
func (s *scope) holdsCode(ctx context.Context, path string, folder, ignored bool) bool {
	switch {
	case !utf8.ValidString(path[len(s.root):]):
		return false
	case !folder:
		return domain.IsCode(path) && (!ignored || s.tracks(ctx, path))
	case s.tracks(ctx, path):
		return s.repo.tracksCode(path[len(slashed(s.repo.root)):])
	}
	return !ignored && !slices.Contains(dependencyFolders, filepath.Base(path))
}

// takes reports whether a tracked path below the scope's folder would be listed, by its name alone, so that it
// need not exist. A folder's ends in a slash. Enter, if set, adds the rules of each folder on the way.
func (s scope) takes(ctx context.Context, dir, path string, enter func(*scope, string)) bool {
	s.ignores, s.ignored = nil, false // without git's rules, judge looks into no folder
	for step := range strings.SplitAfterSeq(path, "/") {
		name, folder := strings.CutSuffix(step, "/")
		if name == "" {
			break
		}
		dir = filepath.Join(dir, name)
		v := s.judge(ctx, nil, dir, name, folder)
		if !folder || !v.take {
			return v.take
		}
		if s = v.inner; enter != nil {
			enter(&s, dir)
		}
	}
	return true
}

// isVersionControl also knows git's folder under another name, as in a bare clone with worktrees beside it.
func (s *scope) isVersionControl(path string) bool {
	return slices.Contains(versionControl, filepath.Base(path)) || s.repo != nil && path == s.repo.dirs.common
}

// includes reports whether the configuration includes a path, and whether it
// does so by name. "src/**" brings back what git ignores, but no secret.
func (s *scope) includes(relative string, folder bool) (matched, named bool) {
	for p := range s.config.include.Matches(relative, folder) {
		if p.Negated {
			break
		}
		matched, named = true, named || !p.Broad()
	}
	return matched, named
}

func (s *scope) tracks(ctx context.Context, path string) bool {
	return s.repo != nil && s.repo.tracks(ctx, path[len(slashed(s.repo.root)):])
}

// admits decides on a folder that is not the project's own: dependencies, or a
// second copy of the tree. What is tracked or included is taken all the same.
func (s *scope) admits(ctx context.Context, path string) bool {
	relative := path[len(s.root):]
	if _, named := s.includes(relative, true); named || s.tracks(ctx, path) {
		return true
	}
	s.ignored = true
	return s.config.include.Reaches(relative)
}

// addRuleFile puts the text of one of a folder's ruleFiles in force.
func (s *scope) addRuleFile(dir, name string, text []byte) {
	switch name {
	case gitignore:
		s.addGitRules(dir, slashed(dir)+name, text)
	case gitattributes:
		s.encodings = s.encodings.withAttributes(dir, text, s.repo.fold)
	default:
		repo := s.repo
		fold := func(path string) string { return repo.fold(norm.NFC.String(path)) }
		s.excludes = s.excludes.with(slashed(dir), slashed(dir)+name, ignore.Parse(string(textfile.Decode(text)), fold))
	}
}

// addGitRules puts in force, from dir down, the patterns of one of git's files.
func (s *scope) addGitRules(dir, file string, text []byte) {
	s.ignores = s.ignores.with(slashed(dir), file, ignore.Parse(string(textfile.Decode(text)), s.repo.fold))
}

func slashed(dir string) string { return strings.TrimSuffix(dir, "/") + "/" }
