package resolve

import (
	"slices"

	"jarvis/domain"
)

// Form is the shape of a Value.
type Form uint8

// The forms.
const (
	// Unsure is the form of Unknown alone.
	Unsure Form = iota
	// Null is the form of Nothing alone.
	Null
	// Declared is what a name refers to: Symbols, which are a type, a module, a
	// variable, or the functions of one name. Args are explicit type arguments.
	Declared
	// Instance is a value of the type Symbols[0] with the type arguments Args.
	Instance
	// Package is the package Name.
	Package
	// External is a library's: the symbol Name or a value of that type, with the
	// type arguments Args. Name is empty for what a library's function returns.
	External
	// Tuple is Args together.
	Tuple
	// Union is any of Args, none of which is a Union.
	Union
	// Func is a function that takes Args and gives Result.
	Func
)

// Value is what the resolver knows of an expression. It never changes once made.
// Look-ups give nil for "not there" and Unknown for "there, but unknown".
type Value struct {
	Symbols []Symbol
	Args    []*Value
	Result  *Value
	Name    string
	Dir     string // of a Package, if an import can refer to it
	// Receiver is the first argument of Declared functions, which extend its type.
	Receiver *Value
	env      *env   // of Declared: what the receiver says of type parameters
	of       *Value // of an Instance of an associated type: the type that decides it
	from     *Value // of a Func: the variable or field that it has been read from

	Form    Form
	Usage   Usage // of Declared
	Literal bool  // a Func that is written out, and takes its parameters' types from where it goes
	self    bool  // stands for the actual receiver
	super   bool  // has only inherited members
	open    bool  // holds something that substitute may replace
}

// The values with nothing in them.
var (
	Unknown = &Value{Form: Unsure}
	Nothing = &Value{Form: Null}
)

// maxUnion bounds the options of a union. Those beyond it count as one unknown.
const maxUnion = 24

// Declaration returns what a name that refers to these symbols evaluates to.
func Declaration(symbols ...Symbol) *Value { return &Value{Form: Declared, Symbols: symbols} }

// InstanceOf returns a value of a declared type.
func InstanceOf(y Symbol, args ...*Value) *Value {
	return sealed(Value{Form: Instance, Symbols: []Symbol{y}, Args: args})
}

// ExternalOf returns a library's symbol, or a value of that type.
func ExternalOf(name string, args ...*Value) *Value {
	return sealed(Value{Form: External, Name: name, Args: args})
}

// TupleOf returns several values together.
func TupleOf(elements ...*Value) *Value { return sealed(Value{Form: Tuple, Args: elements}) }

// FuncOf returns a function.
func FuncOf(result *Value, params ...*Value) *Value {
	return sealed(Value{Form: Func, Args: params, Result: result})
}

func sealed(v Value) *Value {
	v.open = v.self || v.of != nil || v.isVariable() || v.Result != nil && v.Result.open ||
		slices.ContainsFunc(v.Args, func(arg *Value) bool { return arg.open })
	return &v
}

// UnionOf returns any of the options, of which nil ones and Nothing drop out.
// It is nil if all are nil.
func UnionOf(options ...*Value) *Value {
	if len(options) == 1 {
		return options[0]
	}
	kept := make([]*Value, 0, maxUnion+1) // on the stack
	var empty *Value
	for _, option := range options {
		for _, v := range option.Options() {
			if len(kept) >= maxUnion {
				v = Unknown
			}
			if v == Nothing {
				empty = Nothing
			} else if !slices.ContainsFunc(kept, v.Equal) {
				kept = append(kept, v)
			}
		}
	}
	switch len(kept) {
	case 0:
		return empty
	case 1:
		return kept[0]
	}
	return sealed(Value{Form: Union, Args: slices.Clone(kept)})
}

// Options returns the options of a union, and any other value alone.
func (v *Value) Options() []*Value {
	switch {
	case v == nil:
		return nil
	case v.Form == Union:
		return v.Args
	}
	return []*Value{v}
}

// Each maps the options of a union, or the value itself.
func (v *Value) Each(f func(*Value) *Value) *Value {
	if v.Form != Union {
		return f(v)
	}
	mapped := make([]*Value, 0, maxUnion+1) // on the stack
	for _, option := range v.Args {
		mapped = append(mapped, f(option))
	}
	return UnionOf(mapped...)
}

// Symbol returns the first of Symbols.
func (v *Value) Symbol() Symbol { return v.Symbols[0] }

// Arg returns Args[n], or Unknown if there is none.
func (v *Value) Arg(n int) *Value {
	if n < 0 || n >= len(v.Args) {
		return Unknown
	}
	return v.Args[n]
}

// Is reports whether the value is an instance of the prelude's type of this name.
func (v *Value) Is(builtin string) bool {
	return v.Form == Instance && builtin != "" && v.Symbol().Builtin() && v.Symbol().Decl().Name == builtin
}

// IsParameter reports whether the value's type is a type parameter that nothing has bound.
func (v *Value) IsParameter() bool { return v.Form == Instance && v.isVariable() }

func (v *Value) isVariable() bool {
	return len(v.Symbols) > 0 && v.Symbol().Decl().Kind == domain.KindTypeParameter
}

// Equal reports whether two values are the same, to a bounded depth.
func (v *Value) Equal(w *Value) bool { return v.equal(w, maxNesting) }

func (v *Value) equal(w *Value, depth int) bool {
	if v == w || v == nil || w == nil || depth == 0 {
		return v == w
	}
	same := func(a, b *Value) bool { return a.equal(b, depth-1) }
	return v.Form == w.Form && v.Name == w.Name && v.self == w.self && slices.Equal(v.Symbols, w.Symbols) &&
		slices.EqualFunc(v.Args, w.Args, same) && same(v.Result, w.Result) && same(v.from, w.from) && v.env.equal(w.env, same)
}

// orUnknown turns "not there" into Unknown.
func orUnknown(v *Value) *Value {
	if v == nil {
		return Unknown
	}
	return v
}

// MayBeOurs reports whether a value is or holds something of the repository's,
// which a library that is given it could hand back.
func (v *Value) MayBeOurs() bool { return v.mayBeOurs(maxNesting) }

func (v *Value) mayBeOurs(depth int) bool {
	switch {
	case v == Unknown || depth == 0 || v.isVariable():
		return true
	case v.Form == Func:
		return v.Result.mayBeOurs(depth - 1)
	case len(v.Symbols) > 0 && !v.Symbol().Builtin():
		return true
	}
	return anyMayBeOurs(v.Args, depth-1)
}

func anyMayBeOurs(values []*Value, depth int) bool {
	return slices.ContainsFunc(values, func(v *Value) bool { return v.mayBeOurs(depth) })
}
