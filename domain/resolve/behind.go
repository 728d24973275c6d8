package resolve

import (
	"unicode"
	"unicode/utf8"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// A value may stand for a function or a class: as a constant that is another name for it or wraps it, as
// a field of the object that a hook returns, or as a local variable. A use of the value is then one of that too.

// maxBehindDepth bounds a chain of values of which each stands for the next, and maxBehind all that one use leads to.
const (
	maxBehindDepth = 8
	maxBehind      = 64
)

// readFrom lets a function literal, or a value of a function type, remember the declaration that names it.
func readFrom(y Symbol, v *Value) *Value {
	if v.Form != Func || !y.Decl().Flags.Has(facts.Callable) || y.Builtin() {
		return v
	}
	named := *v
	named.from = Declaration(y)
	return &named
}

// behind yields the repository's declarations that a value refers to, and then those that they stand for.
func (s *Session) behind(v *Value, yield func(v *Value, certain bool)) {
	budget := maxBehind
	var follow func(v *Value, certain bool, depth int)
	follow = func(v *Value, certain bool, depth int) {
		certain = certain && v.Form != Union
		for _, v := range v.Options() {
			if v.from != nil {
				yield(v.from, certain)
			}
			if budget--; v.Form != Declared || v.Symbol().Builtin() || v.isVariable() || depth == 0 || budget < 0 {
				continue
			}
			yield(v, certain)
			y := v.Symbol()
			d := y.Decl()
			switch {
			case d.Kind == domain.KindFunction && d.Flags.Has(facts.Hidden) && y.Parent().Decl().Flags.Has(facts.Callable):
				yield(Declaration(y.Parent()), certain)
			case !d.Kind.IsValue() || d.Flags.Has(facts.Mutable):
			default:
				for _, wrapped := range d.Bases {
					follow(s.Refer(y, wrapped), certain, depth-1)
				}
				if held := s.Refer(y, d.Value); held.Form == Declared && !held.open {
					follow(held, certain, depth-1)
				} else if d.Type == 0 {
					follow(s.Read(v), certain, depth-1)
				}
			}
		}
	}
	follow(v, true, maxBehindDepth)
}

// standsIn reports whether even a use that calls nothing goes on from a declaration: a constant that
// wraps a function, or a hidden field that passes a name on, as that of `return { skip }` does.
func standsIn(y Symbol) bool {
	d := y.Decl()
	if !d.Kind.IsValue() || len(d.Bases) > 0 {
		return d.Kind.IsValue()
	}
	op := y.Expr(d.Value).Op
	return d.Kind == domain.KindField && d.Flags.Has(facts.Hidden) && (op == facts.OpName || op == facts.OpDecl || op == facts.OpMember)
}

// addBehind links the use at hand to what its value stands for.
func (l *linker) addBehind(value *Value) {
	l.behind(value, func(v *Value, certain bool) {
		if isCrowded(v.Symbols) || l.call == nil && !passesFor(l.use.Name, v.Symbol().Decl(), certain) {
			return
		}
		l.addAll(v.Symbols, domain.Behind, certain)
		if l.call != nil && v.isType() {
			if made := l.Constructors(l.Instance(v)); made != nil && !made.Symbol().Builtin() {
				l.addAll(made.Symbols, domain.Implied, certain && len(made.Symbols) == 1)
			}
		}
	})
	if l.call == nil {
		return
	}
	if held := l.Read(value); held.Form == Instance {
		if member := l.rules.CallOperator(l.Session, held); member != nil && member.isFunction() && !member.Symbol().Builtin() {
			chosen, certain := l.choose(member, l.arguments(Symbol{l.home, 0}, l.call.Args))
			l.addAll(chosen, domain.Behind, certain)
		}
	}
}

// passesFor reports whether a name that is not called counts as a use of a declaration behind it. Where that
// is not certain, both must be spelled as components are: `store` is no use of the reducer that it is made from.
func passesFor(name string, d *facts.Decl, certain bool) bool {
	return name == d.Name || isCalled(d) && (certain || isCapitalised(name) && isCapitalised(d.Name))
}

func isCapitalised(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}
