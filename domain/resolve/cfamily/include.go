package cfamily

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/nearby"
)

// headers finds included files without knowing the compiler's search path.
type headers struct{}

// Find takes a specifier with its opening quote or bracket. A quoted one is first tried
// beside the includer. Then it is the nearest file whose path ends as the specifier does.
func (headers) Find(tree *resolve.Tree, from *facts.Outline, specifier string) resolve.Module {
	quoted, name := strings.HasPrefix(specifier, `"`), path.Clean(strings.ReplaceAll(strings.TrimLeft(specifier, `"<`), `\`, "/"))
	if beside := path.Join(path.Dir(from.Path), name); quoted && beside != from.Path && tree.Has(beside) {
		return resolve.Module{File: beside}
	}
	suffix := name
	for strings.HasPrefix(suffix, "../") {
		suffix = suffix[len("../"):]
	}
	stem, _, _ := strings.Cut(path.Base(name), ".")
	found := slices.DeleteFunc(tree.Named(stem), func(file string) bool {
		root, ok := strings.CutSuffix("/"+resolve.Folded(file), "/"+resolve.Folded(suffix))
		return !ok || file == from.Path || !quoted && !searched(root, from.Path, suffix)
	})
	if found = nearest(found, from.Path, func(file string) string { return file }); len(found) == 0 {
		return resolve.Module{Library: name}
	}
	// Of src/util.h and src/win/util.h, the folder higher up is the one more often on the search path.
	depth := func(file string) int { return strings.Count(file, "/") }
	best := slices.MinFunc(found, func(a, b string) int { return depth(a) - depth(b) })
	if slices.ContainsFunc(found, func(file string) bool { return file != best && depth(file) == depth(best) }) {
		return resolve.Module{}
	}
	return resolve.Module{File: best}
}

// searched reports whether <name> can mean the file in root. A project's own util/time.h is not <time.h>.
func searched(root, from, name string) bool {
	first, _, _ := strings.Cut(name, "/")
	if !slices.Contains(systemHeaders, first) {
		return true
	}
	return root == "" && first != name || root == "/include" || path.Base(root) == "include" && strings.HasPrefix("/"+from, path.Dir(root)+"/")
}

var systemHeaders = strings.Fields(`assert.h complex.h ctype.h dirent.h dlfcn.h endian.h err.h errno.h error.h fcntl.h features.h float.h
	fnmatch.h getopt.h glob.h grp.h inttypes.h io.h limits.h link.h locale.h malloc.h math.h memory.h netdb.h paths.h poll.h process.h pthread.h
	pwd.h regex.h sched.h search.h semaphore.h setjmp.h signal.h spawn.h stdarg.h stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h
	string.h strings.h syslog.h termios.h threads.h time.h unistd.h util.h wchar.h wctype.h windows.h winsock.h winsock2.h arpa linux net netinet sys`)

// nearest keeps the items whose files have the most folders in common with another.
func nearest[T any](items []T, to string, file func(T) string) []T {
	return nearby.Best(items, func(item T) int { return nearby.Closeness(file(item), to) })
}

func fileOf(y resolve.Symbol) string { return y.Outline().Path }

// IsHeader reports whether a file is made to be included.
func IsHeader(file string) bool {
	return !slices.Contains([]string{".c", ".cc", ".cpp", ".cxx", ".c++", ".cu"}, strings.ToLower(path.Ext(file)))
}

// view is what one file can see.
type view struct {
	file resolve.Symbol
	resolve.Included
	named map[string][]resolve.Symbol
	// usings gives the namespaces that each one uses. It is filled when first needed.
	usings map[string][]*resolve.Value
}

func viewOf(s *resolve.Session, y resolve.Symbol) *view {
	m, file := memoOf(s), y.File()
	if v := m.views[file]; v != nil {
		return v
	}
	m.views[file] = &view{file: file, Included: s.Included(file), named: map[string][]resolve.Symbol{}}
	return m.views[file]
}

// visible returns the declarations of a name, in any namespace, that the file has or includes.
func (v *view) visible(name string) []resolve.Symbol {
	found, ok := v.named[name]
	if !ok {
		found = v.Shared(name)
		v.named[name] = found
	}
	return found
}

// used returns the namespaces that using-directives add to one.
func (v *view) used(s *resolve.Session, space string) []*resolve.Value {
	if v.usings == nil {
		v.usings = map[string][]*resolve.Value{}
		for _, file := range v.WithUsings() {
			for _, pair := range s.Listed(file, Usings) {
				in, used := pair.Arg(0).Name, pair.Arg(1)
				if !slices.ContainsFunc(v.usings[in], used.Equal) {
					v.usings[in] = append(v.usings[in], used)
				}
			}
		}
	}
	return v.usings[space]
}
