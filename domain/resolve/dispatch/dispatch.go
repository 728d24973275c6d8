// Package dispatch resolves names in languages where x.f() may be an extension
// that is in scope, and f() a member of any of several implicit receivers.
//
// A member that takes the arguments wins, then an extension that does, and last
// a member that seems not to, since the arguments' types may be known wrongly.
// An extension of the repository's on a receiver of unknown type is unknown.
package dispatch

import (
	"cmp"
	"slices"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// Extension is the namespace of extensions, whose first parameter is their receiver.
const Extension = facts.Macros

// The operations are a mark and then the name. Args[0] is the name in the namespace
// Extension. N is, for a call, 1 more than its written type arguments, and the other Args are its arguments.
const (
	// Select is X.name.
	Select = "."
	// Bare is a name alone, with the tuple X of the implicit receivers, the innermost first.
	Bare = "^"
)

// Dialect is what differs among the languages.
type Dialect struct {
	// Space gives the namespaces of a name that is called, or is not.
	Space func(called bool) facts.Space
	// Members returns the members that a receiver has, or nil.
	Members func(at *Site, receiver *resolve.Value) *resolve.Value
	// Extends may rule out every extension for a use, before any is looked for.
	Extends func(at *Site) bool
	// Unscoped returns what a receiver can do by means that need not be in scope, where no extension that is applies.
	Unscoped func(at *Site, receiver *resolve.Value) *resolve.Value
	// Extensions returns those in scope, where that is more than a look-up of the name finds.
	Extensions func(at *Site) []resolve.Symbol
	// Imported returns what the file imports under the very name. Such an extension
	// of a library's type is meant on any value of a library's.
	Imported func(at *Site) []*resolve.Value
	// Strict is set where an extension needs a value written before it.
	Strict bool
	// Weigh chooses between the best functions with no type parameters and the best
	// of those whose type arguments would be inferred. Without it they are all alike.
	Weigh func(at *Site, plain, generic *resolve.Value) *resolve.Value
	// Meaning may turn what a name refers to into what its use runs.
	Meaning func(at *Site, v *resolve.Value) *resolve.Value
}

// Site is one use of a name.
type Site struct {
	*resolve.Session
	In     resolve.Symbol
	Name   string
	Space  facts.Space
	Called bool
	Args   []facts.ExprID

	dialect *Dialect
	scoped  facts.ExprID
	written int            // type arguments
	alone   bool           // with no receiver
	unfit   *resolve.Value // the first members that did not take the arguments
}

// Alone reports whether the name is written with no receiver.
func (at *Site) Alone() bool { return at.alone }

// From is the declaration that the use is in.
func (at *Site) From() resolve.Symbol {
	return at.Note(at.In.At(facts.DeclID(at.In.Expr(at.scoped).N)))
}

// Eval evaluates a Select or a Bare, and returns nil for any other operation.
func (d *Dialect) Eval(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	mark := e.Name[:1]
	if mark != Select && mark != Bare {
		return nil
	}
	at := &Site{Session: s, In: in, Name: e.Name[1:], Space: d.Space(e.N > 0), Called: e.N > 0, Args: e.Args[1:]}
	at.dialect, at.scoped, at.written, at.alone = d, e.Args[0], int(e.N)-1, mark == Bare
	var v *resolve.Value
	if x := s.Eval(in, e.X); mark == Select {
		v = at.selected(x)
	} else {
		v = at.bare(x.Args)
	}
	if d.Meaning != nil && v.Form == resolve.Declared {
		return d.Meaning(at, v)
	}
	return v
}

func (at *Site) selected(receiver *resolve.Value) *resolve.Value {
	if v := at.on(receiver); v != nil {
		return v
	}
	if at.unfit != nil {
		return at.Likeliest(at.unfit)
	}
	return at.Member(receiver, at.Name, at.Space)
}

func (at *Site) bare(receivers []*resolve.Value) *resolve.Value {
	for _, receiver := range receivers {
		if receiver.Form == resolve.Unsure || receiver.Form == resolve.Null {
			continue
		}
		if v := at.on(receiver); v != nil && v != resolve.Unknown {
			if at.cannotRun(v) {
				return cmp.Or(resolve.UnionOf(at.imported()...), v)
			}
			return v
		}
	}
	v := at.Lookup(at.In, at.Name, at.Space)
	if v.Form == resolve.Declared {
		if fit := at.Fitting(v); fit != nil {
			return fit
		}
	}
	switch {
	case at.unfit != nil:
		return at.Likeliest(at.unfit)
	case v.Form == resolve.Declared:
		return at.Likeliest(v)
	case v != resolve.Unknown || slices.Contains(receivers, resolve.Unknown):
		return v
	}
	for _, receiver := range receivers {
		if v := at.Member(receiver, at.Name, at.Space); v.Form == resolve.External {
			return v
		}
	}
	return resolve.Unknown
}

// on returns the member or the extension that the use means on a receiver, or nil.
func (at *Site) on(receiver *resolve.Value) *resolve.Value {
	for _, option := range receiver.Options() {
		members := at.dialect.Members(at, option)
		if members == nil {
			continue
		}
		if at.cannotRun(members) && at.isExtensible(option) {
			if v := at.extended(option); v != nil && v != resolve.Unknown {
				return v
			}
		}
		if v := at.Fitting(members); v != nil {
			return v
		}
		if at.unfit == nil {
			at.unfit = members
		}
	}
	if !at.isExtensible(receiver) {
		return nil
	}
	v := at.extended(receiver.Options()[0])
	if v != nil || at.dialect.Unscoped == nil {
		return v
	}
	if v = at.dialect.Unscoped(at, receiver.Options()[0]); v == nil {
		return nil
	}
	if at.unfit == nil {
		at.unfit = v
	}
	return at.Fitting(v)
}

func (at *Site) isExtensible(receiver *resolve.Value) bool {
	if receiver == resolve.Unknown || receiver.Form == resolve.Package || at.dialect.Strict && (at.alone || receiver.Form == resolve.Declared) {
		return false
	}
	return at.dialect.Extends == nil || at.dialect.Extends(at)
}

// isVouched reports whether an import settles that an extension is meant, though no type does. A number may have a member of its name.
func (at *Site) isVouched(extends, receiver *resolve.Value) bool {
	return receiver.Form == resolve.External && (extends.Form == resolve.External || extends.Is("String")) && len(at.imported()) > 0
}

func (at *Site) imported() []*resolve.Value {
	if at.dialect.Imported == nil {
		return nil
	}
	return at.dialect.Imported(at)
}

func isLibrarys(v *resolve.Value) bool { return v.Form == resolve.External }

// cannotRun reports whether a call has found a value that is no function for its arguments, which hides no extension of its name.
func (at *Site) cannotRun(members *resolve.Value) bool {
	if !at.Called || at.dialect.Meaning != nil || members.Form != resolve.Declared ||
		slices.ContainsFunc(members.Symbols, func(y resolve.Symbol) bool { return !y.Decl().Kind.IsValue() }) {
		return false
	}
	if members.Symbol() == at.From() { // val size by size()
		return true
	}
	held := at.Read(members)
	if held.Form == resolve.Func {
		return !at.suits(held)
	}
	return held.Form == resolve.Instance && at.Signature(held) == nil || held.Form == resolve.External && at.dialect.Strict
}

// isFor gives the test for the extensions of a value's very type.
func (at *Site) isFor(receiver *resolve.Value) func(resolve.Symbol) bool {
	return func(y resolve.Symbol) bool { return resolve.SameClass(at.Eval(y, y.Decl().Params[0].Type), receiver) }
}

// suits reports whether a value of a function type may take the arguments. Its first parameter may be an implicit receiver.
func (at *Site) suits(f *resolve.Value) bool {
	implicit := len(f.Args) - len(at.Args)
	if f.Literal || len(f.Args) == 0 || at.dialect.Strict {
		return true
	}
	for i, arg := range at.Args {
		if name := at.ArgName(i); implicit < 0 || name != "" && name != resolve.Trailing || IsUnfit(at.Fits(f.Arg(implicit+i), at.Eval(at.In, arg))) {
			return false
		}
	}
	return implicit <= 1
}

// IsUnfit reports whether a fit rules a function out, if there is another.
func IsUnfit(fit resolve.Fit) bool { return fit == resolve.Never || fit == resolve.Unlikely }

func (at *Site) extended(receiver *resolve.Value) *resolve.Value {
	var all []resolve.Symbol
	for _, v := range at.Refer(at.In, at.scoped).Options() {
		if v.Form == resolve.Declared {
			all = append(all, v.Symbols...)
		}
	}
	if at.dialect.Extensions != nil {
		all = append(all, at.dialect.Extensions(at)...)
	}
	// The repository's own hide the standard library's.
	for _, builtin := range [...]bool{false, true} {
		found := &resolve.Value{Form: resolve.Declared, Receiver: receiver}
		var doubtful []resolve.Symbol
		for _, y := range all {
			d := y.Decl()
			if y.Builtin() != builtin || len(d.Params) == 0 || d.Kind.IsCallable() != at.Called && at.dialect.Meaning == nil {
				continue
			}
			extends := at.Eval(y, d.Params[0].Type)
			switch fit := at.Fits(extends, receiver); {
			case IsUnfit(fit), slices.Contains(found.Symbols, y), at.dialect.Meaning == nil && at.clash(extends, receiver):
			case fit < resolve.Perhaps, !builtin && at.isVouched(extends, receiver):
				found.Symbols = append(found.Symbols, y)
			case !builtin:
				doubtful = append(doubtful, y)
			}
		}
		if len(found.Symbols) > 0 {
			if receiver.Form == resolve.External && !slices.ContainsFunc(found.Symbols, at.isFor(receiver)) { // another may suit it better
				found.Symbols = append(found.Symbols, doubtful...)
			}
			if v := at.applicable(found); v != nil {
				if !builtin && receiver.Form == resolve.External && slices.ContainsFunc(at.imported(), isLibrarys) {
					return resolve.Unknown // the library's namesake may take the call
				}
				return v
			}
			if at.unfit == nil && !builtin {
				at.unfit = found
			}
		}
		if len(doubtful) > 0 && at.unfit == nil {
			return resolve.Unknown
		}
	}
	return nil
}

// clash reports whether a value has a type argument that is unrelated to the one that an extension asks for.
func (at *Site) clash(extends, receiver *resolve.Value) bool {
	if extends.Form != resolve.Instance || len(extends.Args) == 0 {
		return false
	}
	seen := at.As(receiver, extends.Symbol())
	for i, want := range extends.Args {
		if seen == nil || want.IsParameter() || at.Undecided(seen.Arg(i)) || at.Fits(want, seen.Arg(i)) != resolve.Never {
			continue
		}
		if seen.Arg(i).IsParameter() && !at.dialect.Strict || at.Fits(seen.Arg(i), want) == resolve.Never {
			return true
		}
	}
	return false
}

// Fitting narrows what a name refers to: to the functions that take the
// arguments, or else to what is no function. It is nil if nothing is left.
func (at *Site) Fitting(v *resolve.Value) *resolve.Value {
	if !at.Called || v.Form != resolve.Declared {
		return v
	}
	if functions := Keep(v, IsFunction); functions != nil {
		if fit := at.applicable(functions); fit != nil {
			return fit
		}
	}
	return Keep(v, func(y resolve.Symbol) bool { return !IsFunction(y) })
}

func (at *Site) applicable(functions *resolve.Value) *resolve.Value {
	if at.dialect.Meaning == nil {
		functions = at.covered(functions)
	}
	if slices.ContainsFunc(at.Args, func(id facts.ExprID) bool { return id != 0 && at.In.Expr(id).Op == facts.OpSpread }) {
		functions = cmp.Or(Keep(functions, func(f resolve.Symbol) bool { return slices.ContainsFunc(f.Decl().Params, isVariadic) }), functions)
	}
	among := func(test func(typeParams int) bool) *resolve.Value {
		if kept := Keep(functions, func(f resolve.Symbol) bool { return test(len(f.Decl().TypeParams)) }); kept != nil {
			return at.Applicable(kept, at.In, at.Args)
		}
		return nil
	}
	switch {
	case at.written > 0:
		return among(func(n int) bool { return n == at.written })
	case at.dialect.Weigh == nil || len(functions.Symbols) == 1:
		return at.Applicable(functions, at.In, at.Args)
	}
	plain, generic := among(func(n int) bool { return n == 0 }), among(func(n int) bool { return n > 0 })
	if plain == nil || generic == nil {
		return cmp.Or(plain, generic)
	}
	return at.dialect.Weigh(at, plain, generic)
}

// Likeliest settles on the only function that takes the number of arguments, if there is one.
func (at *Site) Likeliest(functions *resolve.Value) *resolve.Value {
	takers := Keep(functions, func(f resolve.Symbol) bool {
		return at.Takes(functions, f, at.In, at.Args) && at.written <= len(f.Decl().TypeParams)
	})
	if takers == nil && at.dialect.Strict && !functions.Symbol().Builtin() {
		return resolve.Unknown // the overload that is meant is a library's
	}
	if takers == nil || slices.ContainsFunc(takers.Symbols[1:], func(f resolve.Symbol) bool { return !at.mayOverride(takers.Symbol(), f) }) {
		return functions
	}
	takers.Symbols = takers.Symbols[:1]
	takers.Usage |= resolve.Settled
	return takers
}

// mayOverride reports whether a method has the parameters of one in another type.
func (at *Site) mayOverride(f, g resolve.Symbol) bool {
	return f.Parent() != g.Parent() && f.Parent().Decl().Kind.IsType() && f.Decl().Space&Extension == 0 &&
		slices.EqualFunc(f.Decl().Params, g.Decl().Params, func(p, q facts.Param) bool { return at.Eval(f, p.Type).Equal(at.Eval(g, q.Type)) })
}

// IsFunction reports whether a symbol is called by its name.
func IsFunction(y resolve.Symbol) bool { return y.Decl().Kind.IsCallable() }

// Keep returns a copy of some declarations with those that pass a test, or nil if none does.
func Keep(v *resolve.Value, test func(resolve.Symbol) bool) *resolve.Value {
	if v == nil || v.Form != resolve.Declared {
		return nil
	}
	kept := *v
	kept.Symbols = slices.DeleteFunc(slices.Clone(v.Symbols), func(y resolve.Symbol) bool { return !test(y) })
	if len(kept.Symbols) == 0 {
		return nil
	}
	return &kept
}
