package cfamily

import (
	"cmp"
	"slices"
	"strconv"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// maxArrows bounds a chain of operator->, and maxNesting a comparison of type arguments.
const (
	maxArrows  = 4
	maxNesting = 4
)

func isPointer(v *resolve.Value) bool { return v.Form == resolve.External && v.Name == Pointer }

// run returns the result of a method of v, such as an operator.
func run(s *resolve.Session, v *resolve.Value, method string, args ...*resolve.Value) *resolve.Value {
	return s.Call(s.Member(v, method, facts.Values), args...)
}

func target(s *resolve.Session, v *resolve.Value) *resolve.Value {
	return v.Each(func(v *resolve.Value) *resolve.Value {
		switch {
		case isPointer(v):
			return v.Arg(0)
		case v.Form == resolve.Func || v.Form == resolve.Declared:
			return v
		}
		return run(s, v, "operator*")
	})
}

func arrow(s *resolve.Session, v *resolve.Value, depth int) *resolve.Value {
	return v.Each(func(v *resolve.Value) *resolve.Value {
		switch {
		case isPointer(v):
			return v.Arg(0)
		case depth == 0:
			return resolve.Unknown
		}
		return arrowed(s, run(s, v, "operator->"), depth)
	})
}

// arrowed goes on from what an operator-> has returned. What a library returns is the library's.
func arrowed(s *resolve.Session, v *resolve.Value, depth int) *resolve.Value {
	if v == resolve.Unknown || v.Form == resolve.External && v.Name == "" {
		return v
	}
	return arrow(s, v, depth-1)
}

func index(s *resolve.Session, v *resolve.Value, key func() *resolve.Value) *resolve.Value {
	return v.Each(func(v *resolve.Value) *resolve.Value {
		if isPointer(v) {
			return v.Arg(0)
		}
		return run(s, v, "operator[]", key())
	})
}

func element(s *resolve.Session, v *resolve.Value) *resolve.Value {
	return v.Each(func(v *resolve.Value) *resolve.Value {
		if isPointer(v) {
			return v.Arg(0)
		}
		return target(s, run(s, v, "begin"))
	})
}

// binding takes a pair or a tuple apart. The fields of a struct are not known by their order.
func binding(s *resolve.Session, v *resolve.Value, position string) *resolve.Value {
	if n := int(position[0] - '0'); len(position) == 1 && (v.Is("pair") || v.Is("tuple")) {
		return v.Arg(n)
	}
	return resolve.Unknown
}

// field is the one that an item of a list initialises. A class with bases or constructors takes its items otherwise.
func field(s *resolve.Session, v *resolve.Value, position string) *resolve.Value {
	if v.Form != resolve.Instance || v.Symbol().Builtin() || len(v.Symbol().Decl().Bases) > 0 || s.Constructors(v) != nil {
		return resolve.Unknown
	}
	fields := slices.DeleteFunc(s.Children(v.Symbol()), func(y resolve.Symbol) bool {
		return y.Decl().Kind != domain.KindField || y.Decl().Flags.Has(facts.Static)
	})
	if n, _ := strconv.Atoi(position); n < len(fields) {
		return resolve.Declaration(fields[n])
	}
	return resolve.Unknown
}

func arithmetic(s *resolve.Session, operator string, a, b *resolve.Value) *resolve.Value {
	switch x, y := rank(a), rank(b); {
	case isPointer(a) && isPointer(b) && operator == "-":
		return s.Builtin("long")
	case isPointer(a) && (y > 0 || operator == "+" && b == resolve.Unknown):
		return a
	case x > 0 && y > 0 && max(x, y) < ranks["int"]:
		return s.Builtin("int")
	case x > 0 && y > x && operator != "<<" && operator != ">>", operator == "+" && b.Is("basic_string"):
		return b
	case x > 0 && y > 0:
		return a
	case a.Form == resolve.Instance:
		if method := s.Find(a, "operator"+operator, facts.Values); method != nil {
			return s.Call(method, b)
		}
	}
	return resolve.Unknown
}

// constructor leaves out copies, since the class may not declare that one and a reference makes none.
func constructor(s *resolve.Session, in resolve.Symbol, e *facts.Expr) *resolve.Value {
	class := s.Instance(s.Eval(in, e.X))
	all := s.Constructors(class)
	if all == nil || class.Symbol().Builtin() || len(e.Args) == 1 && s.As(s.Eval(in, e.Args[0]), class.Symbol()) != nil {
		return resolve.Nothing
	}
	return cmp.Or(s.Applicable(all, in, e.Args), resolve.Nothing)
}

func either(a, b *resolve.Value) *resolve.Value {
	switch {
	case a == resolve.Nothing:
		return b
	case b == resolve.Nothing, a.Equal(b), rank(b) > 0 && rank(a) > rank(b):
		return a
	case rank(a) > 0 && rank(b) > 0:
		return b
	}
	return resolve.Unknown
}
