// Package rust holds the resolution rules of Rust.
//
// References and pointers are not modelled: &T is T, and an async function
// gives its output. The traits of iteration and of futures take their associated
// type as an argument. Macros are not expanded, and whether a trait is in scope
// is not checked.
package rust

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// Fields is the namespace of a struct's fields.
const Fields = facts.Macros << 1

// What the extractor and the rules agree on.
const (
	// Blanket is the name of an impl block for a bare type parameter.
	Blanket = "*"
	// MacroMark starts the name of an extension whose Type is a macro_rules macro, which needs
	// no import. It also starts the name of a binding that marks a module as #[macro_use].
	MacroMark = "!"
	// MethodMark starts the name of an extension that says: some trait has a method of this name.
	MethodMark = "method "

	// OpCrate is the root module of the file's crate.
	OpCrate = "crate"
	// OpParent is the module that declares the file X, or this file.
	OpParent = "super"
	// OpImport is what a use declaration names: the member X in any namespace and, if that is a module, also the function X.
	OpImport = "import"
	// OpBranches is the value of the branches Args, which all have one type.
	OpBranches = "branches"
	// OpAwait is the output of the future X.
	OpAwait = "await"
	// OpTarget is what X dereferences to, or X.
	OpTarget = "target"
	// OpFilled is X once Args[0] has been pushed onto it.
	OpFilled = "filled"
	// OpBuild is the value that the path X stands for, alone or in front of a literal's fields.
	OpBuild = "build"
	// OpPart is field N of the tuple struct or variant X, in the value Args[0].
	OpPart = "part"
	// OpField, followed by a name, is that field of the struct or variant X, in the value Args[0].
	OpField = "."
	// OpThrough, followed by a type of the prelude, is that type's first argument in X or what X dereferences to.
	OpThrough = "<"
)

// Rules are the rules of Rust.
var Rules = resolve.Rules{
	Family:      "rust",
	Modules:     readCrates,
	Library:     resolve.Library{Globals: []string{"_"}},
	Scoping:     resolve.Scoping{ClosedModules: true, StarsImportFiles: true},
	Inheritance: resolve.Inheritance{Extensions: resolve.Implements},
	Calls:       resolve.Calls{Overloads: resolve.BestFit},
	Hooks:       hooks{},
}

type hooks struct{ resolve.Defaults }

// Undeclared gives a name that nothing declares or imports to a macro or a crate.
func (hooks) Undeclared(s *resolve.Session, from resolve.Symbol, name string, space facts.Space) *resolve.Value {
	switch {
	case space == facts.Macros:
		return macro(s, from, name)
	case space.Meets(facts.Types) && name == strings.ToLower(name):
		return s.Module(from, Extern+name)
	}
	return nil
}

// macro finds a macro_rules macro in the user's own package, or else an exported one.
func macro(s *resolve.Session, from resolve.Symbol, name string) *resolve.Value {
	all := cratesOf(s)
	var own, exported []*resolve.Value
	for _, mark := range s.Extensions(MacroMark + name) {
		public := mark.Decl().Flags.Has(facts.Exported)
		if all.around(mark.Outline().Path) == all.around(from.Outline().Path) && (public || reaches(s, mark.File(), from.File())) {
			own = append(own, s.Refer(mark, mark.Decl().Type))
		} else if public {
			exported = append(exported, s.Refer(mark, mark.Decl().Type))
		}
	}
	if len(own) == 0 {
		own = exported
	}
	switch {
	case len(own) == 0:
		return s.Library(name)
	case slices.ContainsFunc(own, func(v *resolve.Value) bool { return v.Symbol().ID() != own[0].Symbol().ID() }):
		return resolve.Unknown
	}
	return own[0]
}

// preludeModules gives the prelude's module for the types that many libraries have their own version of.
var preludeModules = map[string]string{
	"Result": "_", "Mutex": "std.sync", "RwLock": "std.sync", "HashMap": "std.collections", "HashSet": "std.collections",
}

func (hooks) MissingMember(s *resolve.Session, _ *facts.Outline, receiver *resolve.Value, name string, space facts.Space) *resolve.Value {
	switch {
	case receiver.Form == resolve.External && space.Meets(facts.Types) && preludeModules[name] != "":
		return s.Find(s.Library(preludeModules[name]), name, facts.Types)
	case receiver.Form == resolve.Declared && receiver.Symbol().Decl().Kind.IsCallable():
		return blanket(s, receiver, name, space)
	case receiver.Form == resolve.Declared && !receiver.Symbol().Decl().Kind.IsType():
		if space.Meets(facts.Macros) && !receiver.Symbol().Builtin() && len(s.Extensions(MacroMark+name)) > 0 {
			return macro(s, receiver.Symbol(), name)
		}
		return nil
	case receiver.Form == resolve.Tuple && space == Fields:
		n, _ := strconv.Atoi(name)
		return receiver.Arg(n)
	}
	instance := s.Instance(receiver)
	if space == facts.Types && instance.Form == resolve.Instance {
		if name == "Item" {
			return through(s, instance, "IntoIterator")
		}
		return resolve.Unknown // an associated type may be any of ours
	}
	if (space == facts.Methods || space == Fields) && wraps(s, receiver, name, space) {
		return resolve.Unknown
	}
	if receiver.Form == resolve.External && space != facts.Methods {
		return nil
	}
	inner := target(s, receiver)
	if inner != nil {
		if found := s.Find(inner, name, space); found != nil {
			return found
		}
	}
	if found := blanket(s, instance, name, space); found != nil {
		return found
	}
	if inner != nil {
		return s.Member(inner, name, space)
	}
	// A trait of the repository's can be implemented for a library's type, and which type this is, is not known.
	if nameless := receiver.Form == resolve.External && receiver.Name == "" || receiver.Is("Iter") ||
		receiver.Form == resolve.Tuple; nameless &&
		slices.ContainsFunc(s.Extensions(MethodMark+name), func(mark resolve.Symbol) bool { return !mark.Builtin() }) {
		return resolve.Unknown
	}
	return nil
}

// wraps reports whether a library's type holds one of ours that has a member. Whether
// it dereferences to that, as State<T> does and Sender<T> does not, is not known.
func wraps(s *resolve.Session, v *resolve.Value, name string, space facts.Space) bool {
	if v.Form != resolve.External || len(v.Args) != 1 {
		return false
	}
	v = v.Args[0]
	for i := 0; i < maxDerefs && v != nil; i, v = i+1, target(s, v) {
		if found := s.Find(v, name, space); found != nil {
			return found.Form == resolve.Declared && !found.Symbol().Builtin()
		}
	}
	return false
}

// target returns what a value dereferences to, or nil.
func target(s *resolve.Session, v *resolve.Value) *resolve.Value {
	if v.Form != resolve.Instance {
		return nil
	}
	if alias := s.Find(v, "Target", facts.Types); alias != nil {
		return s.Instance(alias)
	}
	return nil
}

// blanket looks for a member in the impl blocks for all types, and in their traits.
func blanket(s *resolve.Session, receiver *resolve.Value, name string, space facts.Space) *resolve.Value {
	for _, block := range s.Extensions(Blanket) {
		found := s.InExtension(block, receiver, name, space)
		for _, base := range block.Decl().Bases {
			if trait := s.Eval(block, base); found == nil && trait.Form == resolve.Instance && !trait.Symbol().Builtin() {
				found = s.Find(trait, name, space)
			}
		}
		if found == nil || !withinBounds(s, receiver, s.Eval(block, block.Decl().Type)) {
			continue
		}
		// A library's trait may be what gives the receiver a method of this name.
		if !block.Builtin() && slices.ContainsFunc(s.Ancestors(receiver), func(a *resolve.Value) bool {
			return a.Form == resolve.External && (a.Name == "" || receiver.IsParameter())
		}) {
			return resolve.Unknown
		}
		return found
	}
	return nil
}

// withinBounds reports whether v implements those of a parameter's bounds that are the repository's traits.
func withinBounds(s *resolve.Session, v, parameter *resolve.Value) bool {
	if parameter.Form == resolve.Func || v.Form == resolve.Func || v.Form == resolve.Declared {
		// A function has whatever traits the blocks for functions give it.
		return parameter.Form != resolve.Func || s.Signature(v) != nil
	}
	return !slices.ContainsFunc(s.Ancestors(parameter)[1:], func(bound *resolve.Value) bool {
		return bound.Form == resolve.Instance && !bound.Symbol().Builtin() && s.As(v, bound.Symbol()) == nil
	})
}

const maxDerefs = 4

func through(s *resolve.Session, v *resolve.Value, builtin string) *resolve.Value {
	for range maxDerefs {
		if found := s.Argument(v, builtin, 0); found != resolve.Unknown {
			return found
		}
		if v = target(s, v); v == nil {
			break
		}
	}
	return resolve.Unknown
}

func (hooks) EvalCustom(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	switch e.Name {
	case OpCrate:
		return crateRoot(s, in.File())
	case OpParent:
		if e.X == 0 {
			return parentModule(s, in.File())
		} else if child := s.Eval(in, e.X); child.Form == resolve.Declared {
			return parentModule(s, child.Symbol().File())
		}
		return resolve.Unknown
	case OpImport:
		member := in.Expr(e.X)
		v := s.Member(s.Eval(in, member.X), member.Name, 0)
		if v.Form == resolve.Declared && (v.Symbol().Decl().Kind == domain.KindFile || v.Symbol().Decl().Kind == domain.KindModule) {
			if function := s.Refer(in, e.X); function.Form == resolve.Declared && function.Symbol().Decl().IsFunction() {
				return resolve.UnionOf(v, function)
			}
		}
		return v
	case OpAwait:
		return await(s, s.Eval(in, e.X))
	case OpTarget:
		return cmp.Or(target(s, s.Eval(in, e.X)), s.Eval(in, e.X))
	case OpFilled:
		v := s.Eval(in, e.X)
		if v.Is("Vec") && (v.Arg(0) == resolve.Unknown || v.Arg(0).IsParameter() && v.Arg(0).Symbol().Builtin()) {
			return s.Builtin("Vec", s.Eval(in, e.Args[0]))
		}
		return v
	case OpBranches:
		return branches(s, in, e.Args)
	}
	if builtin, ok := strings.CutPrefix(e.Name, OpThrough); ok {
		return through(s, s.Eval(in, e.X), builtin)
	}
	return s.Refer(in, e.X).Each(func(shape *resolve.Value) *resolve.Value {
		variant := shape.Form == resolve.Declared && shape.Symbol().Decl().Kind == domain.KindEnumMember
		switch {
		case e.Name == OpBuild && (shape.Form != resolve.Declared || shape.Symbol().Decl().Kind.IsValue()):
			return s.Read(shape)
		case e.Name == OpBuild:
			return s.Instance(shape)
		case e.Name == OpPart && variant:
			// Matching is the variant's constructor run backwards.
			if f := s.Read(shape); f.Form == resolve.Func {
				return payload(s, f, s.Eval(in, e.Args[0]), int(e.N))
			}
			return resolve.Unknown
		}
		name := strings.TrimPrefix(e.Name, OpField)
		if e.Name == OpPart {
			name = strconv.Itoa(int(e.N))
		}
		if variant {
			return s.Member(resolve.InstanceOf(shape.Symbol()), name, Fields)
		}
		return field(s, s.Instance(shape), s.Eval(in, e.Args[0]), name)
	})
}

// branches takes the first branch whose type is known in full, or else in part, as that of None is.
func branches(s *resolve.Session, in resolve.Symbol, ids []facts.ExprID) *resolve.Value {
	best := resolve.Nothing
	for _, id := range ids {
		v := s.Eval(in, id)
		if first := v.Arg(0); v != resolve.Unknown && v != resolve.Nothing && (len(v.Args) == 0 || first != resolve.Unknown && !first.IsParameter()) {
			return v
		}
		if best == resolve.Nothing || best == resolve.Unknown && v != resolve.Nothing {
			best = v
		}
	}
	return best
}

func await(s *resolve.Session, v *resolve.Value) *resolve.Value {
	if output := s.Find(v, "Output", facts.Types); output != nil && s.Find(v, "into_future", facts.Methods) != nil {
		return s.Instance(output)
	}
	if output := through(s, v, "Future"); output != resolve.Unknown {
		return output
	}
	return v
}

func payload(s *resolve.Session, constructor, subject *resolve.Value, n int) *resolve.Value {
	if subject.Form == resolve.External && constructor.Arg(n).IsParameter() {
		return s.Call(subject) // whatever a library gives
	}
	return s.Call(resolve.FuncOf(constructor.Arg(n), constructor.Result), subject)
}

// field takes a field from the matched value where that has the pattern's type, for its type arguments.
func field(s *resolve.Session, t, subject *resolve.Value, name string) *resolve.Value {
	if t.Form == resolve.Instance && s.As(subject, t.Symbol()) != nil {
		t = subject
	}
	if t.Form == resolve.External && subject.Form == resolve.External && len(subject.Args) == 1 && name == "0" {
		return subject.Args[0] // a library's wrapper, as in Json(body): Json<T>
	}
	return s.Member(t, name, Fields)
}
