package swift

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

func (p place) label(arg facts.ExprID) string {
	if e := p.in.Expr(arg); e.Op == facts.OpNamed {
		return e.Name
	}
	return ""
}

// applicable narrows functions to those that a call may mean, or gives nil.
func (p place) applicable(functions *resolve.Value, args []facts.ExprID) *resolve.Value {
	fitting := p.labelled(functions, args)
	if fitting == nil || len(fitting.Symbols) == 1 && !p.extendsLibrary(fitting.Symbol()) {
		return fitting
	}
	chosen := p.Applicable(fitting, p.in, args)
	if !p.extendsLibrary(fitting.Symbol()) {
		return cmp.Or(chosen, fitting)
	}
	// With no label of its own, the library may have a function that is as good.
	if chosen != nil && len(args) > 0 && p.label(args[0]) == "" && chosen.Symbol().Decl().Kind == domain.KindConstructor {
		f := chosen.Symbol()
		if fit := p.Fits(p.Eval(f, f.Decl().Params[0].Type), p.Eval(p.in, args[0])); fit >= resolve.Perhaps {
			return resolve.Unknown
		}
	}
	return chosen
}

// labelled keeps the functions that take a call's labels, less those for which a nearer type has its own.
func (p place) labelled(functions *resolve.Value, args []facts.ExprID) *resolve.Value {
	var kept []resolve.Symbol
	for _, f := range functions.Symbols {
		if !isFunction(f) || p.match(f, args, 0) == nil {
			continue
		}
		if !slices.ContainsFunc(kept, func(nearer resolve.Symbol) bool {
			return (nearer.Parent().Decl().Name != f.Parent().Decl().Name || nearer.Decl().Flags.Has(facts.Abstract) && !f.Decl().Flags.Has(facts.Abstract)) &&
				f.Parent() != f.File() && sameParams(p.Session, nearer, f)
		}) {
			kept = append(kept, f)
		}
	}
	return with(functions, kept)
}

// match gives each argument its parameter, from one of them on. It is nil if the labels do not fit.
func (p place) match(f resolve.Symbol, args []facts.ExprID, next int) []int {
	params, taken := f.Decl().Params, make([]int, 0, len(args))
	skippable := func(i int) bool { return params[i].Mode&(facts.Optional|facts.Variadic) != 0 }
	for i, arg := range args {
		label := p.label(arg)
		if label == "" && i > 0 && params[next-1].Mode&facts.Variadic != 0 {
			taken = append(taken, next-1)
			continue
		}
		for ; next < len(params) && (label == resolve.Trailing || labelOf(params[next]) != label); next++ {
			if label == resolve.Trailing && (!skippable(next) || p.Eval(f, params[next].Type).Form == resolve.Func) {
				if rest := p.match(f, args[i+1:], next+1); rest != nil {
					return append(append(taken, next), rest...)
				}
			}
			if !skippable(next) {
				return nil
			}
		}
		if next == len(params) {
			return nil
		}
		taken, next = append(taken, next), next+1
	}
	for ; next < len(params); next++ {
		if !skippable(next) {
			return nil
		}
	}
	return taken
}

func labelOf(p facts.Param) string {
	if p.Mode&facts.ByName == 0 {
		return ""
	}
	return p.Name
}

// sameParams reports whether two functions have the same labels, and types that may be the same.
func sameParams(s *resolve.Session, a, b resolve.Symbol) bool {
	// What a type has under a condition stands beside what it always has.
	if own, block := a.Parent().Decl(), b.Parent().Decl(); own.Kind != domain.KindInterface && own.Name == block.Name &&
		slices.Contains(block.Decorators, Conditional) {
		return false
	}
	return a.Decl().Flags.Has(facts.Static) == b.Decl().Flags.Has(facts.Static) && slices.EqualFunc(a.Decl().Params, b.Decl().Params, func(p, q facts.Param) bool {
		x, y := s.Eval(a, p.Type), s.Eval(b, q.Type)
		return labelOf(p) == labelOf(q) && (x == resolve.Unknown || y == resolve.Unknown || y.IsParameter() && (x.IsParameter() || y.Symbol().Parent() != b) ||
			y.Form == resolve.Instance && y.Symbol() == b.Parent() && y.Symbol().Decl().Kind == domain.KindInterface || // Self
			resolve.SameClass(x, y) || x.Form == y.Form && (x.Form == resolve.Func || x.Form == resolve.Tuple) && len(x.Args) == len(y.Args))
	})
}

// concrete are library types of which none stands for another.
var concrete = []string{"String", "Int", "Bool", "Data", "URL", "URLRequest", "Date", "UUID", "Character", "Substring", "Int64", "UInt8", "UInt", "Double"}

func isConcrete(v *resolve.Value) bool {
	return v.Form == resolve.External && slices.Contains(concrete, v.Name)
}

// anything is the fit of a parameter that takes all, which is worse than that of one with a bound.
const anything = resolve.Fit(300)

func (hooks) Fit(s *resolve.Session, param, arg *resolve.Value) (resolve.Fit, bool) {
	switch {
	case param.Form == resolve.External && (param.Name == "Any" || param.Name == "AnyObject"):
		return anything, true
	case arg.Form == resolve.External && arg.Name == KeyPath:
		return takesKeyPath(param), true
	case isKeyPath(param) && (arg.Form == resolve.Func || arg.Form == resolve.External && (arg.Name == Literal || strings.HasPrefix(arg.Name, Implicit))):
		return resolve.Never, true
	case arg.Form == resolve.External && strings.HasPrefix(arg.Name, Implicit):
		return offers(s, param, strings.TrimPrefix(arg.Name, Implicit)), true
	case param.IsParameter() && len(param.Symbol().Decl().Bases) > 0:
		return bounded(s, param.Symbol(), arg), true
	case (param.Is("Array") || param.Is("Dictionary")) && (isConcrete(arg) || arg.Name == Literal && isConcrete(arg.Arg(0))):
		return resolve.Never, true
	case param.Is("Array") && arg.Is("Array") && s.Fits(param.Arg(0), arg.Arg(0)) == resolve.Never:
		return resolve.Unlikely, true
	case param.Is("Array") && arg.Name == Literal && arg.Arg(0).Is("Array") && s.Fits(param.Arg(0), s.Builtin(Literal, arg.Arg(0).Arg(0))) != resolve.Never:
		return resolve.Exactly, true
	case arg.Form == resolve.External && arg.Name == Literal:
		if fit := s.Fits(param, arg.Arg(0)); fit != resolve.Never || param.Form == resolve.Func {
			return fit, true
		}
		return resolve.Unlikely, true // its type may be expressible by that literal
	case param.Form == resolve.Func && arg.Form == resolve.Instance && !arg.IsParameter(), param.Form == resolve.Func && isConcrete(arg):
		return resolve.Never, true
	case arg.Form == resolve.Func && param.Form == resolve.Func && arg.Literal && len(arg.Args) > 1 && len(param.Args) != 1 && len(arg.Args) != len(param.Args):
		return resolve.Never, true
	case isConcrete(param) && (arg.Form == resolve.Func || arg.Form == resolve.Instance && !arg.IsParameter() || isConcrete(arg) && arg.Name != param.Name):
		return resolve.Never, true
	case arg.Form == resolve.External && !isConcrete(arg) && param.Form == resolve.Instance && !param.IsParameter():
		if s.As(arg, param.Symbol()) == nil && (arg.Name == "" || param.Symbol().Decl().Kind == domain.KindInterface) {
			return resolve.Perhaps, true
		}
	}
	return 0, false
}

// isKeyPath knows the types of key paths, and their aliases in libraries, by their names.
func isKeyPath(t *resolve.Value) bool {
	if t.Form == resolve.Instance {
		return t.Symbol().Builtin() && strings.HasSuffix(t.Symbol().Decl().Name, "KeyPath")
	}
	return t.Form == resolve.External && strings.HasSuffix(t.Name, "KeyPath")
}

// takesKeyPath judges a key path that is written out, which can also stand for a function.
func takesKeyPath(param *resolve.Value) resolve.Fit {
	switch {
	case isKeyPath(param):
		return resolve.Exactly
	case param.Form == resolve.Func:
		return resolve.Converted
	case param.Form == resolve.Instance && !param.IsParameter(), isConcrete(param):
		return resolve.Never
	}
	return resolve.Perhaps
}

// offers judges an argument that names a member of its parameter's type.
func offers(s *resolve.Session, param *resolve.Value, member string) resolve.Fit {
	found := s.Find(s.TypeOf(param), member, 0)
	switch {
	case member == Init || member == "none" || member == "some":
		return resolve.Perhaps
	case found != nil && slices.ContainsFunc(found.Symbols, func(y resolve.Symbol) bool { return y.Decl().Flags.Has(facts.Static) }):
		return resolve.Exactly
	case param.Form == resolve.Instance && !param.IsParameter() && !param.Symbol().Builtin(), param.Form == resolve.Func:
		return resolve.Unlikely
	}
	return resolve.Perhaps
}

// bounded judges an argument for a type parameter by its first bound.
func bounded(s *resolve.Session, parameter resolve.Symbol, arg *resolve.Value) resolve.Fit {
	const generic = 100 // a function that names the type is preferred
	bound := s.Eval(parameter, parameter.Decl().Bases[0])
	if bound.IsParameter() {
		return resolve.Perhaps
	}
	switch fit := s.Fits(bound, arg); {
	case arg.Form == resolve.Func && bound.Form == resolve.Instance: // a closure conforms to no protocol
		return resolve.Never
	case fit == resolve.Never:
		return resolve.Unlikely
	case fit < resolve.Converted:
		return fit + generic
	default:
		return fit
	}
}

func position(e *facts.Expr) int {
	n, _ := strconv.Atoi(e.Name)
	return n
}

// expected is the type on which all the functions that take a call's labels agree for one argument.
func expected(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	p, callee, n := place{Session: s, in: in}, s.Eval(in, e.X), position(e)
	if callee.Form == resolve.Declared && !isFunction(callee.Symbol()) {
		callee = cmp.Or(hooks{}.Initializers(s, s.Instance(callee), in, e.Args), resolve.Unknown)
	}
	if callee.Form == resolve.Func {
		return callee.Arg(n)
	}
	if callee.Form != resolve.Declared {
		return resolve.Unknown
	}
	var agreed *resolve.Value
	for _, f := range callee.Symbols {
		taken := p.match(f, e.Args, 0)
		if taken == nil {
			continue
		}
		t := s.Signature(with(callee, []resolve.Symbol{f})).Arg(taken[n])
		if agreed != nil && !agreed.Equal(t) && (t.Form != resolve.Func || !slices.EqualFunc(agreed.Args, t.Args, (*resolve.Value).Equal)) {
			return resolve.Unknown
		}
		agreed = t
	}
	return cmp.Or(agreed, resolve.Unknown)
}

// param takes a lone tuple apart for a closure that names several parameters.
func param(s *resolve.Session, closure *resolve.Value, n int, several bool) *resolve.Value {
	switch {
	case closure.Form != resolve.Func:
		return resolve.Unknown
	case several && len(closure.Args) == 1:
		return s.At(closure.Arg(0), n)
	}
	return closure.Arg(n)
}
