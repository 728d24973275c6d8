// Package typescript holds the resolution rules of TypeScript and JavaScript.
//
// Types are followed by name, not by structure: an intersection is a union whose
// members are looked up in each part, and a mapped type is the type that it
// maps. A string literal, and a type that is computed from type parameters, is
// an External value of a reserved name until it can be reduced.
//
// Not handled: the types of libraries beyond the prelude, template literal
// types, renamed keys, and aliases that only a bundler's configuration defines.
package typescript

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/nearby"
)

// The names that the extractor and the rules agree on.
const (
	// Global is the package of the scripts, and the name of the extensions that `declare global` makes.
	Global = "<global>"
	// Augments begins the name of an extension that adds to the module or the interface of the rest of that name.
	Augments = "+"
	// Default is the name of a module's default export.
	Default = "default"
	// Exports is bound to what a module assigns to module.exports.
	Exports = "<exports>"
	// CallMember is the name of a call signature or a construct signature.
	CallMember = "<call>"
	// Literal begins the name of the type of one string, or of one member of an enum.
	Literal = `"`
	// Tuple is the prelude's array of a tuple of elements, and of any of them.
	Tuple = "Tuple"
	// Guard is the prelude's result of a function that tests its first argument for a type.
	Guard = "Guard"
	// This is the prelude's last parameter of a function type that declares the type of `this`.
	This = "This"

	// Index is the type Args[0][Args[1]], and the name of an index signature.
	Index = "<index>"
	// Awaited is Args[0] out of any promises.
	Awaited = "Awaited"
	// Settled is the array Args[0] with each element awaited.
	Settled = "Settled"
	// Conditional is Args[0] extends Args[1] ? Args[2] : Args[3].
	Conditional = "<if>"
)

// The custom operations. Those that narrow X do so where a test holds if N is 1, and where it fails if N is 0.
const (
	// OpRequire is what require gives for the module X.
	OpRequire = "require"
	// OpElement is any element of X if N is 0, and else element N-1.
	OpElement = "element"
	// OpObject is the object X with the type arguments Args.
	OpObject = "object"
	// OpKey is the member X as the key of a literal or an attribute, which need not name one.
	OpKey = "key"
	// OpWrapped is Args[0] if the function X is known to pass that on, and else perhaps Args[0].
	OpWrapped = "wrapped"
	// OpProps is what the component X takes.
	OpProps = "props"
	// OpInTemplate is the member X of a Vue component if it has one, and else Args[0].
	OpInTemplate = "inTemplate"
	// OpResult is what the function X gives.
	OpResult = "result"
	// OpThis is what the function type X says of `this`.
	OpThis = "this"
	// OpInContext is X, a parameter's type in a call that gives Args[0] where Args[1] is expected.
	OpInContext = "inContext"
	// OpAssigned is the declared type X, or the options of it that the value Args[0] is.
	OpAssigned = "assigned"
	// OpInstanceOf narrows by the type Args[0].
	OpInstanceOf = "instanceOf"
	// OpGuard narrows by the function Args[0].
	OpGuard = "guard"
	// OpTagged narrows by whether the member that the literal Args[0] names is one of the other Args.
	OpTagged = "tagged"
)

// Rules are the rules of TypeScript and JavaScript.
var Rules = resolve.Rules{
	Family:      "js",
	Modules:     readModules,
	Library:     resolve.Library{Globals: []string{"_"}, Root: "Object"},
	Scoping:     resolve.Scoping{Visibility: resolve.SeeExported, NotStarred: []string{Default, Exports}, StarsImportFiles: true},
	Inheritance: resolve.Inheritance{InheritsConstructors: true, SeparateStatics: true, Shapes: true},
	Calls:       resolve.Calls{Overloads: resolve.FirstFit, IgnoresExtraArguments: true},
	Hooks:       hooks{},
}

type hooks struct{ resolve.Defaults }

func (hooks) CallOperator(s *resolve.Session, instance *resolve.Value) *resolve.Value {
	return s.Find(instance, CallMember, 0)
}

func (hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	if e.Name == OpKey {
		return key(s, in, e.X)
	}
	if e.Name == OpInTemplate {
		member := in.Expr(e.X)
		if found := s.Find(s.Eval(in, member.X), member.Name, member.Space); found != nil {
			return found
		}
		return s.Refer(in, e.Args[0])
	}
	if e.Name == OpWrapped {
		return wrapped(s.Eval(in, e.X), s.Refer(in, e.Args[0]))
	}
	if e.Name == OpRequire {
		return required(s, s.Refer(in, e.X))
	}
	x := s.Eval(in, e.X)
	args := make([]*resolve.Value, len(e.Args))
	for i, id := range e.Args {
		args[i] = s.Eval(in, id)
	}
	switch e.Name {
	case OpElement:
		return element(s, x, int(e.N)-1)
	case OpObject:
		return resolve.InstanceOf(x.Symbol(), args...)
	case OpProps:
		return props(s, x)
	case OpResult:
		return result(s, x)
	case OpThis:
		return receiver(x)
	case OpInContext:
		return s.Specialize(x, args[0], args[1])
	}
	return narrowed(s, e.Name, x, e.N == 1, args)
}

// Wrappers are the well-known functions that return a function in place of the one that they are given.
var Wrappers = domain.WordSet("useCallback memo forwardRef observer debounce throttle memoize once cache")

// passers are the other functions, and the packages, of libraries whose result runs or is the component that they are given.
var passers = domain.WordSet(`assign freeze markRaw defineComponent defineAsyncComponent lazy dynamic connect withRouter withTranslation
withTheme withStyles injectIntl styled styled-components`)

func wrapped(maker, inner *resolve.Value) *resolve.Value {
	var name string
	switch {
	case maker.Form == resolve.External:
		name = maker.Name[strings.LastIndexAny(maker.Name, "./")+1:]
	case maker.Form == resolve.Declared && maker.Symbol().Builtin():
		name = maker.Symbol().Decl().Name
	}
	if Wrappers[name] || passers[name] {
		return inner
	}
	// What another function makes of a plain value is no stand-in for it.
	return resolve.UnionOf(resolve.Unknown, inner.Each(func(v *resolve.Value) *resolve.Value {
		if v.Form == resolve.Declared {
			if d := v.Symbol().Decl(); d.IsFunction() || d.Kind == domain.KindClass || len(d.Bases) > 0 {
				return v
			}
		}
		return nil
	}))
}

func known(v *resolve.Value) *resolve.Value {
	if v == nil {
		return resolve.Unknown
	}
	return v
}

func isModule(v *resolve.Value) bool {
	return v.Form == resolve.Declared && v.Symbol().Decl().Kind == domain.KindFile
}

// required is a module as require gives it.
func required(s *resolve.Session, module *resolve.Value) *resolve.Value {
	if isModule(module) {
		if whole := s.Find(module, Exports, 0); whole != nil {
			return whole
		}
	}
	return module
}

// key refers to the declared members that a key names. It is unknown only
// where a type that the compiler would know is not known.
func key(s *resolve.Session, in resolve.Symbol, member facts.ExprID) *resolve.Value {
	if member == 0 {
		return resolve.Nothing
	}
	e := in.Expr(member)
	return s.Eval(in, e.X).Each(func(holder *resolve.Value) *resolve.Value {
		if holder == resolve.Unknown && in.Outline().Language == "typescript" {
			return holder
		}
		if holder.Form == resolve.Instance || isModule(holder) {
			if found := s.Find(holder, e.Name, e.Space); found != nil && found.Form == resolve.Declared && !found.Symbol().Builtin() {
				return found
			}
		}
		return resolve.Nothing
	})
}

func props(s *resolve.Session, component *resolve.Value) *resolve.Value {
	return component.Each(func(c *resolve.Value) *resolve.Value {
		switch {
		case c.Form == resolve.External:
			return s.Builtin("", resolve.Unknown) // it may call back with what it was given
		case c.Form == resolve.Declared && c.Symbol().Decl().Kind == domain.KindClass && c.Symbol().Decl().Value != 0:
			return s.Eval(c.Symbol(), c.Symbol().Decl().Value) // of Vue or Svelte
		case c.Form == resolve.Declared && c.Symbol().Decl().Kind == domain.KindClass:
			return s.Read(s.Member(s.Instance(c), "props", facts.Values))
		}
		return s.Param(c, 0)
	})
}

func result(s *resolve.Session, f *resolve.Value) *resolve.Value {
	return f.Each(func(f *resolve.Value) *resolve.Value {
		if signature := s.Signature(f); signature != nil {
			return signature.Result
		}
		if f == resolve.Unknown {
			return f
		}
		return resolve.Nothing
	})
}

func receiver(f *resolve.Value) *resolve.Value {
	for _, option := range f.Options() {
		if last := option.Arg(len(option.Args) - 1); option.Form == resolve.Func && last.Is(This) {
			return last.Arg(0)
		}
	}
	return resolve.Unknown
}

// ChooseAmong picks among the scripts that declare one global name: the one nearest
// to the user, if there is just one. TypeScript does not see JavaScript's.
func (hooks) ChooseAmong(_ *resolve.Session, from *facts.Outline, namesakes []resolve.Symbol) []resolve.Symbol {
	seen := slices.DeleteFunc(namesakes, func(y resolve.Symbol) bool {
		return from.Language == "typescript" && y.Outline().Language != from.Language
	})
	nearest := nearby.Best(seen, func(y resolve.Symbol) int { return sharedFolders(from.Path, y.Outline().Path) })
	if slices.ContainsFunc(nearest, func(y resolve.Symbol) bool {
		return y.Outline() != nearest[0].Outline() && y.Decl().Kind != domain.KindInterface && y.Decl().Kind != domain.KindModule
	}) {
		return nil
	}
	return nearest
}

// sharedFolders counts the root too, for two files that are directly in it.
func sharedFolders(a, b string) int { return nearby.Folders(path.Dir(a)+"/", path.Dir(b)+"/") }
