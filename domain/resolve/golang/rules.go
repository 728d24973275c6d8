// Package golang holds the resolution rules of Go.
//
// Pointers are not modelled: *T is T. Slices, arrays, maps and channels are all
// the prelude's container of a key and an element.
package golang

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// What the extractor and the rules agree on.
const (
	// Container is the prelude's type of all that can be indexed or ranged over.
	Container = "container"
	// Imports is bound, in each file, to a tuple of the packages imported without a name.
	Imports = "<imports>"
	// OpKey is a key in a literal of the type X: the field Args[0] or, in a container, the value Args[1].
	OpKey = "key"
	// OpOperands is arithmetic on X and Args[0], of which an untyped constant takes the type of the other.
	OpOperands = "operands"
	// OpTypeParameter is type parameter N of the type X, which a method's receiver renames.
	OpTypeParameter = "typeParameter"
)

// Rules are the rules of Go.
var Rules = resolve.Rules{
	Family:      "go",
	Modules:     readModules,
	Library:     resolve.Library{Globals: []string{"_", "_builtin"}},
	Inheritance: resolve.Inheritance{Ancestry: resolve.Shallowest, Structural: true},
	Calls:       resolve.Calls{Construction: resolve.Converts, Subscripts: true},
	Hooks:       hooks{},
}

type hooks struct{ resolve.Defaults }

func (hooks) Subscript(s *resolve.Session, x *resolve.Value, _ []*resolve.Value) *resolve.Value {
	return s.Argument(x, Container, 1)
}

// IsOpaque holds for all but other people's package-level functions: a method
// cannot be generic, and the standard library's generic functions are in the prelude.
func (hooks) IsOpaque(name string) bool {
	host, _, nested := strings.Cut(name, "/")
	return !nested || !strings.Contains(host, ".") || strings.Count(path.Base(name), ".") > 1
}

// Undeclared finds the import whose package has a name that its path does not show.
func (hooks) Undeclared(s *resolve.Session, from resolve.Symbol, name string, _ facts.Space) *resolve.Value {
	if name == Imports {
		return nil
	}
	for _, imported := range s.Lookup(from.File(), Imports, 0).Args {
		if imported.Form == resolve.External {
			words := strings.FieldsFunc(path.Base(imported.Name), func(r rune) bool { return r == '-' || r == '.' })
			if slices.Contains(words, name) {
				return imported
			}
		}
		if imported.Form == resolve.Package && packageNames(s, imported.Name)[name] {
			return imported
		}
	}
	return nil
}

// packageNames returns the names that the package clauses of a folder's files give.
func packageNames(s *resolve.Session, pkg string) map[string]bool {
	return resolve.Cached(s, pkg, func(s *resolve.Session) map[string]bool {
		names := map[string]bool{}
		for _, file := range s.PackageFiles(pkg) {
			qualifier := file.Outline().Qualifier
			names[qualifier[strings.LastIndexByte(qualifier, '.')+1:]] = true
		}
		return names
	})
}

func (hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	x := s.Eval(in, e.X)
	switch e.Name {
	case OpTypeParameter:
		return x.Options()[0].Arg(int(e.N))
	case OpOperands:
		if x == resolve.Unknown || x.Is("int") || x.Is("string") {
			return s.Eval(in, e.Args[0])
		}
		return x
	}
	return literalKey(s, in, x, e.Args[0], e.Args[1])
}

func literalKey(s *resolve.Session, in resolve.Symbol, t *resolve.Value, field, value facts.ExprID) *resolve.Value {
	if found := s.Refer(in, field); found.Form == resolve.Declared {
		return found
	}
	if slices.ContainsFunc(s.Ancestors(t), func(a *resolve.Value) bool { return a.Is(Container) }) {
		return s.Refer(in, value)
	}
	return s.Refer(in, field)
}

// ChooseAmong keeps the declarations that are in some build together with the file that uses them.
func (hooks) ChooseAmong(_ *resolve.Session, from *facts.Outline, namesakes []resolve.Symbol) []resolve.Symbol {
	if len(namesakes) == 1 {
		return namesakes
	}
	for _, excluded := range []func(*facts.Outline) bool{
		func(o *facts.Outline) bool { return o.Test && !from.Test },
		func(o *facts.Outline) bool { return !buildTogether(from.Constraint, o.Constraint) },
	} {
		kept := slices.DeleteFunc(slices.Clone(namesakes), func(y resolve.Symbol) bool { return excluded(y.Outline()) })
		if len(kept) > 0 {
			namesakes = kept
		}
	}
	return namesakes
}
