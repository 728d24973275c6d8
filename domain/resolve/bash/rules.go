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
	Scoping: resolve.Scoping{Includes: Sources},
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

// reach is the files whose names one script can use: those that it sources, and then those that its sourcers do.
type reach [2][]resolve.Included

func (hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	file, r := in.File(), resolve.Memo[reach](s)
	inSpace := func(found []resolve.Symbol) []resolve.Symbol {
		return slices.DeleteFunc(found, func(y resolve.Symbol) bool { return !y.Decl().Space.Meets(e.Space) })
	}
	if own := inSpace(s.Shared("", e.Name, func(other string) bool { return other == file.Outline().Path })); len(own) > 0 {
		return resolve.Declaration(own...)
	}
	elsewhere := false
	if s.Shared("", e.Name, func(string) bool { elsewhere = true; return false }); elsewhere {
		if r[0] == nil {
			r[0] = []resolve.Included{s.Included(file)}
			for _, script := range sourcers(s, file) {
				r[1] = append(r[1], s.Included(script))
			}
		}
		for _, scripts := range r {
			var found []resolve.Symbol
			for _, sourced := range scripts {
				more := inSpace(sourced.Shared(e.Name))
				if len(more) > 0 && (more[0].File() != more[len(more)-1].File() || len(found) > 0 && found[0] != more[0]) {
					return resolve.Unknown
				} else if len(more) > 0 {
					found = more
				}
			}
			if len(found) > 0 {
				return resolve.Declaration(found...)
			}
		}
		return resolve.Unknown
	}
	if e.Space == Variables {
		return resolve.Nothing
	}
	return &resolve.Value{Form: resolve.External, Name: e.Name}
}

// sourcers returns the scripts that source a file, however indirectly, or none if they are too many.
// A test lends nothing to the code that it tests.
func sourcers(s *resolve.Session, file resolve.Symbol) []resolve.Symbol {
	found, read := []resolve.Symbol{file}, 0
	for i := 0; i < len(found); i++ {
		for _, y := range s.Shared("", Sourcing(found[i].Outline().Path), func(string) bool { read++; return read <= maxScripts }) {
			if script := y.File(); (file.Outline().Test || !y.Outline().Test) && !slices.Contains(found, script) && s.Included(script).Has(found[i].Outline().Path) {
				found = append(found, script)
			}
		}
	}
	if read > maxScripts {
		return nil
	}
	return found[1:]
}
