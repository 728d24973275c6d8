// Package bash holds the resolution rules of shell scripts.
//
// A shell has one table of functions and one of variables, which every sourced
// file adds to. So a name means what its own file declares, else what the files
// that it sources declare, else what the scripts that source it have in reach.
// The order in which files are sourced is ignored, and no path is computed: a
// file that only a loop or a loader function sources is out of reach.
package bash

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/nearby"
)

// What the extractor and the rules agree on.
const (
	// Commands is the space of functions.
	Commands = facts.Methods
	// Variables is the space of variables.
	Variables = facts.Values
	// Sources is bound, in each file, to a tuple of the files that it sources.
	Sources = "<sources>"
	// Somewhere starts a specifier whose first folders are computed.
	Somewhere = "*/"
)

// maxScripts bounds the files, of those that source one, that are asked for a name.
const maxScripts = 64

// Sourcing names the hidden declaration by which the scripts that source a file of this name are found.
func Sourcing(file string) string { return Sources + stem(file) }

func stem(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return name
}

// Rules are the rules of shell scripts. Their one OpCustom is Name, as the whole shell sees it.
var Rules = resolve.Rules{
	Family:  "bash",
	Modules: func([]*facts.Outline) resolve.Modules { return scripts{} },
	Hooks:   hooks{},
}

type hooks struct{ resolve.Defaults }

type scripts struct{}

// Find tries a path from the script's folder and those above it. One with a
// computed start may also be the only file whose path ends so.
func (scripts) Find(tree *resolve.Tree, from *facts.Outline, specifier string) resolve.Module {
	name, computed := strings.CutPrefix(specifier, Somewhere)
	if path.IsAbs(name) || strings.HasPrefix(name, "~") {
		return resolve.Module{Library: name}
	}
	for dir := range nearby.Around(from.Path) {
		for _, file := range [...]string{path.Join(dir, name), path.Join(dir, name+".bash")} { // Bats' load adds the ending
			if file != from.Path && tree.Has(file) {
				return resolve.Module{File: file}
			}
		}
	}
	found := slices.DeleteFunc(tree.Named(stem(name)), func(file string) bool {
		return !computed || file == from.Path || !strings.HasSuffix(file, "/"+name)
	})
	if len(found) == 1 {
		return resolve.Module{File: found[0]}
	}
	return resolve.Module{}
}

// reach is the files whose names one script can use, as far as they have been needed.
type reach struct{ sourced, around map[string]bool }

func (hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	file, r := in.File(), resolve.Memo[reach](s)
	among := func(keep func(string) bool) []resolve.Symbol {
		return slices.DeleteFunc(s.Shared("", e.Name, keep), func(y resolve.Symbol) bool { return !y.Decl().Space.Meets(e.Space) })
	}
	if own := among(func(other string) bool { return other == file.Outline().Path }); len(own) > 0 {
		return resolve.Declaration(own...)
	}
	elsewhere := false
	if s.Shared("", e.Name, func(string) bool { elsewhere = true; return false }); elsewhere {
		if r.sourced == nil {
			r.sourced, r.around = closure(s, []resolve.Symbol{file}), closure(s, sourcers(s, file))
		}
		for _, files := range [...]map[string]bool{r.sourced, r.around} {
			switch found := among(func(other string) bool { return files[other] }); {
			case len(found) == 0:
			case found[0].File() == found[len(found)-1].File():
				return resolve.Declaration(found...)
			default:
				return resolve.Unknown
			}
		}
		return resolve.Unknown
	}
	if e.Space == Variables {
		return resolve.Nothing
	}
	return &resolve.Value{Form: resolve.External, Name: e.Name}
}

// sourced returns the files that one sources itself.
func sourced(s *resolve.Session, file resolve.Symbol) []resolve.Symbol {
	var files []resolve.Symbol
	if list := s.Find(resolve.Declaration(file), Sources, 0); list != nil {
		for _, v := range list.Args {
			if v.Form == resolve.Declared {
				files = append(files, v.Symbol())
			}
		}
	}
	return files
}

// closure returns the paths of some files and of all that they source.
func closure(s *resolve.Session, files []resolve.Symbol) map[string]bool {
	paths := map[string]bool{}
	for ; len(files) > 0; files = files[1:] {
		if at := files[0].Outline().Path; !paths[at] {
			paths[at], files = true, append(files, sourced(s, files[0])...)
		}
	}
	return paths
}

// sourcers returns the scripts that source a file, however indirectly, or none if they are too many.
// A test lends nothing to the code that it tests.
func sourcers(s *resolve.Session, file resolve.Symbol) []resolve.Symbol {
	found, read := []resolve.Symbol{file}, 0
	for i := 0; i < len(found); i++ {
		for _, y := range s.Shared("", Sourcing(found[i].Outline().Path), func(string) bool { read++; return read <= maxScripts }) {
			if script := y.File(); (file.Outline().Test || !y.Outline().Test) && !slices.Contains(found, script) && slices.Contains(sourced(s, script), found[i]) {
				found = append(found, script)
			}
		}
	}
	if read > maxScripts {
		return nil
	}
	return found[1:]
}
