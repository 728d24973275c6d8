package jvm

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/dispatch"
	"jarvis/domain/resolve/java"
)

// What the extractor of Kotlin and the rules agree on.
const (
	// Companion is the name of a companion object, or of an alias of one that has its own.
	Companion = "Companion"
	// OpCompanion is the companion of X, or nothing.
	OpCompanion = "companion"
	// OpLiteral is the lambda X, which takes whatever parameters it is given.
	OpLiteral = "literal"
	// OpWithReceiver is the function type X, whose first parameter is a receiver.
	OpWithReceiver = "with receiver"
	// OpReceiver is the receiver of a lambda that is a value of the type X, or nothing.
	OpReceiver = "receiver"
	// OpParameter is parameter N of a lambda that is a value of the type X. Where that has none it is Args[0].
	OpParameter = "parameter"
	// OpArithmetic is the number or the text X, and unknown if that is anything else.
	OpArithmetic = "arithmetic"
	// OpMade is the result X of calling Args[0], whose name is that of a type if it is a library's.
	OpMade = "made"
	// OpShadowed is the local variable X, which is called, or the function Args[0] of its name if the variable cannot be.
	OpShadowed = "shadowed"
	// OpThis is the first of the tuple X that is not nothing.
	OpThis = "this"
)

var kotlin = &dispatch.Dialect{
	Space: func(called bool) facts.Space {
		if called {
			return facts.Methods | facts.Types | facts.Values
		}
		return facts.Types | facts.Values
	},
	Members:    kotlinMembers,
	Extensions: extensions,
	Imported:   imported,
	Unscoped: func(at *dispatch.Site, receiver *resolve.Value) *resolve.Value {
		if !at.Alone() || receiver.Form != resolve.Instance || receiver.Symbol().Decl().Name != Companion {
			return nil
		}
		return inCompanionsOf(at.Session, at.Note(receiver.Symbol().Parent()), 1, at.Name, at.Space)
	},
}

func kotlinCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	if v := kotlin.Eval(s, in, e); v != nil {
		return v
	}
	x := s.Eval(in, e.X)
	switch e.Name {
	case OpCompanion:
		return cmp.Or(companion(s, x), resolve.Nothing)
	case OpLiteral, OpWithReceiver:
		return marked(x, e.Name)
	case OpReceiver:
		if x.Name == OpWithReceiver {
			return x.Arg(0)
		} else if s.Signature(x) != nil {
			return resolve.Nothing
		} else if isNameless(x) {
			return x
		}
		return resolve.Unknown
	case OpMade:
		if x != resolve.Unknown && !isNameless(x) {
			return x
		}
		if class := s.Eval(in, e.Args[0]); class.Form == resolve.External && class.Name != "" {
			if x == resolve.Unknown && len(class.Args) == 0 { // it may hold what it is given
				return &resolve.Value{Form: resolve.External, Name: class.Name, Args: []*resolve.Value{x}}
			}
			return class
		}
		return x
	case OpParameter:
		n := int(e.N)
		if x.Name == OpWithReceiver {
			n++
		}
		if signature := s.Signature(x); signature != nil && n >= len(signature.Args) {
			return s.Eval(in, e.Args[0])
		}
		return s.Param(x, n)
	case OpShadowed:
		if s.Signature(x) != nil {
			return x
		}
		return cmp.Or(dispatch.Keep(s.Refer(in, e.Args[0]), dispatch.IsFunction), resolve.Unknown)
	case OpArithmetic:
		if isNameless(x) {
			return resolve.Unknown
		}
		return x
	case OpThis:
		// A lambda that a library takes may have no receiver.
		if this := x.Arg(slices.IndexFunc(x.Args, func(v *resolve.Value) bool { return v != resolve.Nothing })); !isNameless(this) {
			return this
		}
		return resolve.Unknown
	}
	return nil
}

// isNameless reports whether a value is a library's, of a type that is not known.
func isNameless(v *resolve.Value) bool { return v.Form == resolve.External && v.Name == "" }

func marked(function *resolve.Value, mark string) *resolve.Value {
	if function.Form != resolve.Func {
		return function
	}
	v := *function
	v.Name = mark
	return &v
}

func kotlinMembers(at *dispatch.Site, receiver *resolve.Value) *resolve.Value {
	if receiver.Form == resolve.Declared {
		if c := companion(at.Session, receiver); c != nil {
			if v := at.Find(c, at.Name, at.Space); v != nil {
				return v
			}
		}
	}
	if at.Called {
		if len(at.Args) == 1 && isBitwise(at.Name) && (receiver.Name == "int" || receiver.Name == "long") && at.Eval(at.In, at.Args[0]).Equal(receiver) {
			return resolve.FuncOf(receiver)
		}
		if v := at.Find(receiver, at.Name, facts.Methods); v != nil && receiver.Form != resolve.Package {
			return v
		}
		return at.Find(receiver, at.Name, at.Space)
	}
	v := at.Find(receiver, at.Name, at.Space)
	// A Java class's field that is not public is reached by its getter.
	if receiver.Form == resolve.Instance && (v == nil || v.Form == resolve.Declared && !v.Symbol().Decl().Flags.Has(facts.Exported) && !isKotlin(at.Session, v)) {
		return cmp.Or(getter(at.Session, receiver, at.Name), v)
	}
	return v
}

// isBitwise knows the members of Int and Long that a repository may extend to other operands.
func isBitwise(name string) bool {
	return slices.Contains([]string{"and", "or", "xor", "shl", "shr", "ushr"}, name)
}

// getter returns the Java method that Kotlin reads as a property, or nil.
func getter(s *resolve.Session, receiver *resolve.Value, name string) *resolve.Value {
	if !strings.HasPrefix(name, "is") && name != "size" && name != "length" && name != "" {
		name = "get" + strings.ToUpper(name[:1]) + name[1:]
	}
	v := dispatch.Keep(s.Find(receiver, name, facts.Methods), func(y resolve.Symbol) bool {
		return len(y.Decl().Params) == 0 && y.Outline().Language != Kotlin
	})
	if v != nil {
		v.Symbols, v.Usage = v.Symbols[:1], resolve.Invoked|resolve.Settled
	}
	return v
}

// extensions are those that an import or a nearer scope hides from a look-up.
func extensions(at *dispatch.Site) []resolve.Symbol {
	o := at.In.Outline()
	sources := []*resolve.Value{{Form: resolve.Package, Name: o.Package}, at.Library(o.Language)}
	var all []resolve.Symbol
	for _, source := range append(sources, at.Lookup(at.In, java.Starred, 0).Args...) {
		if v := at.Find(source, at.Name, dispatch.Extension); v != nil && v.Form == resolve.Declared {
			all = append(all, v.Symbols...)
		}
	}
	return all
}

func imported(at *dispatch.Site) (all []*resolve.Value) {
	for _, b := range at.In.Outline().Bindings {
		if b.Name == at.Name {
			all = append(all, at.Refer(at.In, b.Value))
		}
	}
	return all
}

// isKotlin reports whether a value's type is Kotlin's, or extends one that is.
func isKotlin(s *resolve.Session, v *resolve.Value) bool {
	written := func(v *resolve.Value) bool { return len(v.Symbols) > 0 && v.Symbol().Outline().Language == Kotlin }
	return written(v) || v.Form == resolve.Instance && slices.ContainsFunc(s.Ancestors(v), written)
}

// kotlinFromJava finds the members that Kotlin's compiler makes for Java.
func kotlinFromJava(s *resolve.Session, receiver *resolve.Value, name string, space facts.Space) *resolve.Value {
	if name == "INSTANCE" && receiver.Form == resolve.Declared {
		return receiver
	}
	if space == facts.Methods {
		if v := cmp.Or(accessed(s, receiver, name), renamed(s, receiver, name), s.Find(receiver, name, dispatch.Extension)); v != nil {
			return v
		}
	}
	if c := companion(s, receiver); c != nil && receiver.Form == resolve.Declared {
		if v := s.Member(c, name, space); v.Form == resolve.Declared {
			return v
		}
	}
	return nil
}

// accessed returns the property that a getter or a setter of this name belongs to, or nil.
func accessed(s *resolve.Session, receiver *resolve.Value, name string) *resolve.Value {
	names := []string{name} // isOpen(), or a name that an annotation keeps
	if len(name) > 3 && (name[:3] == "get" || name[:3] == "set") {
		names = []string{strings.ToLower(name[3:4]) + name[4:], name[3:], "is" + name[3:]}
	}
	for _, property := range names {
		if v := dispatch.Keep(s.Find(receiver, property, facts.Values), func(y resolve.Symbol) bool {
			return y.Decl().Kind.IsValue() && y.Outline().Language == Kotlin
		}); v != nil {
			v.Usage |= resolve.Accessed
			return v
		}
	}
	return nil
}

// JavaName gives the name of the hidden field that refers to a function which @JvmName renames.
func JavaName(name string) string { return "<java>" + name }

func renamed(s *resolve.Session, receiver *resolve.Value, name string) *resolve.Value {
	if v := s.Find(receiver, JavaName(name), facts.Values); v != nil {
		return dispatch.Keep(s.Read(v), dispatch.IsFunction)
	}
	return nil
}

// facade returns a package, if Java knows one of its Kotlin files as a class of this name.
func facade(s *resolve.Session, pkg, name string) *resolve.Value {
	for _, y := range s.Shared("", name, func(string) bool { return true }) {
		if y.Outline().Package == pkg {
			return &resolve.Value{Form: resolve.Package, Name: pkg}
		}
	}
	return nil
}

// platforms implements resolve.SplitRules: an `expect` at the top of a file and its `actual`s are twins.
type platforms struct{}

func (platforms) Parts(*resolve.Session, resolve.Symbol) []resolve.Symbol { return nil }

func (platforms) Counterparts(s *resolve.Session, y resolve.Symbol) []resolve.Symbol {
	isPerPlatform := func(y resolve.Symbol) bool {
		words := strings.Fields(y.Decl().Signature)
		return y.Outline().Language == Kotlin && y.Parent() == y.File() && (slices.Contains(words, "expect") || slices.Contains(words, "actual"))
	}
	if !isPerPlatform(y) {
		return nil
	}
	d := y.Decl()
	twins := dispatch.Keep(s.Find(&resolve.Value{Form: resolve.Package, Name: y.Outline().Package}, d.Name, d.Space), func(other resolve.Symbol) bool {
		return other != y && isPerPlatform(other) && len(other.Decl().Params) == len(d.Params) && !dispatch.ParamsDiffer(s, y, other)
	})
	return cmp.Or(twins, resolve.Unknown).Symbols
}
