package jvm

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/dispatch"
	"jarvis/domain/resolve/java"
	"jarvis/domain/resolve/qualified"
)

// What the extractor of Scala and the rules agree on.
const (
	// OpPath is what the package X means in an import: itself, one below the file's own, or an object.
	OpPath = "path"
	// OpImported is X, a class with its companion, as the one that has members to import.
	OpImported = "imported"
	// OpElement is what a for takes from X.
	OpElement = "element"
	// OpExtracted is part N of the value Args[0], as the pattern of the type X takes it apart.
	OpExtracted = "extracted"

	// Wildcards is bound, in each file, to a tuple of what it imports every member of.
	Wildcards = "<wildcards>"
	// Importing is added to the namespaces of the name that an import starts with.
	Importing facts.Space = 1 << 6
)

// scalaTerms are the namespaces of a name in an expression.
const scalaTerms = facts.Methods | facts.Types | facts.Values

var scala = &dispatch.Dialect{
	Space:      func(bool) facts.Space { return scalaTerms },
	Members:    scalaMembers,
	Extends:    func(at *dispatch.Site) bool { return !at.Alone() && isShared(at.Session, at.Name) },
	Unscoped:   scalaUnscoped,
	Extensions: extensions,
	Meaning:    scalaMeaning,
}

func scalaCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	if v := scala.Eval(s, in, e); v != nil {
		return v
	}
	x := s.Eval(in, e.X)
	switch e.Name {
	case OpLiteral:
		return marked(x, OpLiteral)
	case OpPath:
		return importPath(s, in.Outline().Package, x)
	case OpImported:
		return cmp.Or(dispatch.Keep(x, isTerm), x)
	case OpElement:
		return element(s, x)
	case OpExtracted:
		return extracted(s, x, s.Eval(in, e.Args[0]), int(e.N))
	}
	return nil
}

func isTerm(y resolve.Symbol) bool { return y.Decl().Space != facts.Types }

func isObject(y resolve.Symbol) bool { return y.Decl().Kind.IsType() && isTerm(y) }

// scalaMeaning runs a method that is named without brackets, and the apply of an object that is called.
func scalaMeaning(at *dispatch.Site, v *resolve.Value) *resolve.Value {
	functions, objects := dispatch.Keep(v, dispatch.IsFunction), dispatch.Keep(v, isObject)
	switch {
	case functions != nil && at.Called:
		// What a method with no parameters returns is called in its turn.
		if d := functions.Symbol().Decl(); len(functions.Symbols) == 1 && len(d.Params) == 0 && len(at.Args) > 0 && !functions.Symbol().Builtin() {
			functions.Usage |= resolve.Invoked | resolve.Settled
		}
		return functions
	case functions != nil:
		if nullary := at.Applicable(functions, at.In, nil); nullary != nil {
			nullary.Usage |= resolve.Invoked
			return nullary
		}
		return cmp.Or(dispatch.Keep(v, func(y resolve.Symbol) bool { return y.Decl().Kind.IsValue() }), functions)
	case objects == nil:
		return v
	case !at.Called:
		return objects
	}
	classes, apply := dispatch.Keep(v, func(y resolve.Symbol) bool { return !isTerm(y) }), at.Find(objects, "apply", facts.Methods)
	if apply == nil {
		return cmp.Or(classes, resolve.Unknown)
	}
	return cmp.Or(at.Fitting(apply), classes, at.Likeliest(apply))
}

func importPath(s *resolve.Session, from string, pkg *resolve.Value) *resolve.Value {
	if pkg.Form != resolve.Package {
		return pkg
	}
	for prefix := from + "."; ; prefix = prefix[:strings.LastIndexByte(prefix[:len(prefix)-1], '.')+1] {
		name := prefix + pkg.Name
		if s.Declares(name, "") || packageObject(s, name) != nil {
			return &resolve.Value{Form: resolve.Package, Name: name}
		}
		if outer, last := qualified.Split(name); outer != "" {
			if v := s.Find(&resolve.Value{Form: resolve.Package, Name: outer}, last, facts.Values); v != nil {
				return v
			}
		}
		if prefix == "" {
			return pkg
		}
	}
}

// namedPackage returns the package that a simple name means: one in the file's own, or at the root. It is nil if there is none.
func namedPackage(s *resolve.Session, from, name string) *resolve.Value {
	for _, pkg := range [...]string{from + "." + name, name} {
		if !unicode.IsUpper(rune(name[0])) && s.Declares(pkg, "") {
			return &resolve.Value{Form: resolve.Package, Name: pkg}
		}
	}
	return nil
}

func packageObject(s *resolve.Session, pkg string) *resolve.Value {
	outer, last := qualified.Split(pkg)
	return s.Find(&resolve.Value{Form: resolve.Package, Name: cmp.Or(outer, java.Unnamed)}, last, Apart)
}

func packageObjectMember(s *resolve.Session, pkg, name string, space facts.Space) *resolve.Value {
	if object := packageObject(s, pkg); object != nil {
		return s.Find(object, name, space)
	}
	return nil
}

// element is the parameter of the function that a value's foreach takes.
func element(s *resolve.Session, v *resolve.Value) *resolve.Value {
	if foreach := s.Find(v, "foreach", facts.Methods); foreach != nil {
		if signature := s.Signature(foreach); signature != nil {
			return s.Param(signature.Arg(0), 0)
		}
	}
	return resolve.Unknown
}

// extracted takes a case class apart by its constructor.
func extracted(s *resolve.Session, pattern, subject *resolve.Value, n int) *resolve.Value {
	class := dispatch.Keep(pattern, func(y resolve.Symbol) bool { return !isTerm(y) })
	switch {
	case class == nil:
		return resolve.Unknown
	case class.Symbol().Builtin() && class.Symbol().Decl().Name == "Right":
		return subject.Arg(1)
	case class.Symbol().Builtin() && subject.Form == resolve.Instance:
		return subject.Arg(0)
	}
	if constructors := s.Constructors(s.Instance(class)); constructors != nil && n < len(constructors.Symbol().Decl().Params) {
		return s.Eval(constructors.Symbol(), constructors.Symbol().Decl().Params[n].Type)
	}
	return resolve.Unknown
}

// ShadowingImport finds what a wildcard import brings in, which hides what the package has in other files.
func (hooks) ShadowingImport(s *resolve.Session, file resolve.Symbol, name string, space facts.Space) *resolve.Value {
	if file.Outline().Language != Scala || space&Importing != 0 {
		return nil
	}
	for _, source := range slices.Backward(s.Lookup(file, Wildcards, 0).Args) {
		if source.Form == resolve.Package && source.Name == file.Outline().Package {
			continue
		}
		if v := s.Find(source, name, space); v != nil && v.Form == resolve.Declared && !v.Symbol().Builtin() && !v.Symbol().Decl().Flags.Has(facts.Private) {
			return v
		}
	}
	return nil
}

type fileName struct {
	file resolve.Symbol
	name string
}

// remembered is what a file means by a name that no scope has, for which all its imports are searched. Such names recur.
func remembered(s *resolve.Session, file resolve.Symbol, name string) *resolve.Value {
	memo := resolve.Memo[map[fileName]*resolve.Value](s)
	if *memo == nil {
		*memo = map[fileName]*resolve.Value{}
	}
	v, ok := (*memo)[fileName{file, name}]
	if !ok {
		v = unscoped(s, file, name, scalaTerms)
		(*memo)[fileName{file, name}] = v
	}
	return v
}
