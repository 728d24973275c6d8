// Package php holds the resolution rules of PHP. The extractor spells every class
// and function by its full name, and any file may declare it: autoloaders are not read.
//
// Not handled: names in another case than their declaration's, __call and __get,
// a facade whose accessor is a string, and the renaming of a trait's methods.
package php

import (
	"slices"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/builds"
	"jarvis/domain/resolve/qualified"
)

// What the extractor and the rules agree on.
const (
	// Full starts a dotted name from the outermost namespace.
	Full = `\`
	// OrGlobal starts one that, if nothing has it, means the global of its last name.
	OrGlobal = "?"
	// Array is the library's type whose one argument is its element.
	Array = "array"
	// Entry is the library's function that each key of a returned array is given to, as a value alone.
	Entry = "file.entry"
	// OpElement is an element of X.
	OpElement = "element"
	// OpNarrowed is the value Args[0], found to be an instance of the class of X.
	OpNarrowed = "narrowed"
)

// Rules are the rules of PHP.
var Rules = resolve.Rules{
	Family:      "php",
	Modules:     func(manifests []*facts.Outline) resolve.Modules { return builds.Read(manifests) },
	Inheritance: resolve.Inheritance{InheritsConstructors: true},
	Hooks:       hooks{},
}

type hooks struct{ resolve.Defaults }

func (hooks) CallOperator(s *resolve.Session, instance *resolve.Value) *resolve.Value {
	return s.Find(instance, "__invoke", 0)
}

func (hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	x := s.Eval(in, e.X)
	if e.Name == OpNarrowed {
		return narrowed(s, x, s.Eval(in, e.Args[0]))
	}
	return x.Each(func(v *resolve.Value) *resolve.Value {
		if v.Form == resolve.External && v.Name == Array {
			return v.Arg(0)
		}
		return resolve.Unknown
	})
}

// narrowed keeps the earlier type beside an interface that does not extend it.
func narrowed(s *resolve.Session, class, earlier *resolve.Value) *resolve.Value {
	if earlier.Form == resolve.Instance && class.Form == resolve.Instance && s.As(class, earlier.Symbol()) == nil {
		return resolve.UnionOf(class, earlier)
	}
	return class
}

// interfaces are the language's own, which give a class no method.
var interfaces = strings.Fields("ArrayAccess Countable Iterator IteratorAggregate JsonSerializable Stringable Traversable")

// isClosed reports whether a value has no method from a library.
func isClosed(s *resolve.Session, instance *resolve.Value) bool {
	return !slices.ContainsFunc(s.Ancestors(instance), func(a *resolve.Value) bool {
		return a.Form != resolve.Instance && !slices.Contains(interfaces, a.Name)
	})
}

func (hooks) Undeclared(s *resolve.Session, from resolve.Symbol, name string, space facts.Space) *resolve.Value {
	mark := name[:min(len(name), 1)]
	if mark != Full && mark != OrGlobal {
		return nil
	}
	name = name[1:]
	found := qualified.Find(s, name, space)
	if len(found) == 0 && mark == OrGlobal {
		_, name = qualified.Split(name)
		found = qualified.Find(s, name, space)
	}
	switch found = builds.Nearest(s, from.Outline(), found); {
	case len(found) == 0:
		return &resolve.Value{Form: resolve.External, Name: name}
	case !builds.InOneFile(found):
		return resolve.Unknown
	}
	return resolve.Declaration(found...)
}
