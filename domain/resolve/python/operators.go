package python

import (
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// operate evaluates an operation on one option of its operand, which is known.
func operate(s *resolve.Session, in resolve.Symbol, e *facts.Expr, x *resolve.Value) *resolve.Value {
	switch e.Name {
	case OpElement:
		return element(s, x)
	case OpUnpack:
		if v := tupleElement(s, x, int(e.N)); v != nil {
			return v
		}
		return element(s, x)
	case OpIndex:
		return index(s, in, e, x)
	case OpSlice:
		return slice(s, x)
	case OpEnter:
		return enter(s, x, e.N == 1)
	case OpAwait:
		return await(s, x)
	case OpOperator:
		return operator(s, x, in.Expr(e.Args[0]).Name, s.Eval(in, e.Args[0]))
	case OpAttribute:
		return attribute(s, x, s.Eval(in, e.Args[0]))
	case OpRelated:
		return related(s, x, int(e.N))
	case OpProvided:
		return provided(s, x)
	}
	return resolve.Unknown
}

func callMethod(s *resolve.Session, x *resolve.Value, name string, args ...*resolve.Value) *resolve.Value {
	return s.Call(s.Member(x, name, 0), args...)
}

func element(s *resolve.Session, x *resolve.Value) *resolve.Value {
	switch model := modelOf(s, x); {
	case model != nil:
		return model
	case x.Form == resolve.Tuple && len(x.Args) > 0:
		return resolve.UnionOf(x.Args...)
	case isKind(x, domain.KindEnum):
		return s.Instance(x)
	case x.Form != resolve.Instance:
		return s.Argument(x, "Iterable", 0)
	}
	for _, protocol := range [...][2]string{{"__iter__", "__next__"}, {"__aiter__", "__anext__"}} {
		if method := s.Find(x, protocol[0], 0); method != nil {
			next := callMethod(s, s.Call(method), protocol[1])
			if protocol[0] == "__aiter__" {
				return await(s, next)
			}
			return next
		}
	}
	return callMethod(s, x, "__getitem__", s.Builtin("int"))
}

// tupleElement returns nil unless x is a tuple of a known length.
func tupleElement(s *resolve.Session, x *resolve.Value, n int) *resolve.Value {
	for _, a := range s.Ancestors(x) {
		switch {
		case a.Form != resolve.Tuple:
		case n == NoIndex:
			return element(s, a)
		case n < 0:
			return a.Arg(len(a.Args) + n)
		default:
			return a.Arg(n)
		}
	}
	return nil
}

func index(s *resolve.Session, in resolve.Symbol, e *facts.Expr, x *resolve.Value) *resolve.Value {
	if v := tupleElement(s, x, int(e.N)); v != nil {
		return v
	}
	if isType(x) {
		return x
	}
	if model := modelOf(s, x); model != nil {
		return model
	}
	if e.Args[0] != 0 && in.Expr(e.Args[0]).Op == facts.OpNamed && isTypedDict(s, x) {
		return s.Read(s.Member(x, in.Expr(e.Args[0]).Name, 0))
	}
	return callMethod(s, x, "__getitem__", s.Eval(in, e.Args[0]))
}

func isTypedDict(s *resolve.Session, x *resolve.Value) bool {
	return slices.ContainsFunc(s.Ancestors(x), func(a *resolve.Value) bool { return a.Is("TypedDict") })
}

func slice(s *resolve.Session, x *resolve.Value) *resolve.Value {
	switch {
	case x.Form == resolve.Tuple:
		return s.Builtin("tuple", element(s, x))
	case modelOf(s, x) != nil:
	case x.Form != resolve.Instance:
		return callMethod(s, x, "__getitem__")
	case isOurs(s.Find(x, "__getitem__", 0)):
		return callMethod(s, x, "__getitem__", s.Builtin("slice"))
	}
	return x
}

func enter(s *resolve.Session, x *resolve.Value, async bool) *resolve.Value {
	var v *resolve.Value
	if async {
		v = await(s, callMethod(s, x, "__aenter__"))
	} else {
		v = callMethod(s, x, "__enter__")
	}
	if v.IsParameter() && v.Symbol().Builtin() && isOurs(x) { // the method that contextlib's base classes supply
		return x
	}
	return v
}

func await(s *resolve.Session, x *resolve.Value) *resolve.Value {
	if method := s.Find(x, "__await__", 0); isOurs(method) {
		return s.Argument(s.Call(method), "Generator", 2)
	}
	return s.Argument(x, "Awaitable", 0)
}

func operator(s *resolve.Session, x *resolve.Value, method string, y *resolve.Value) *resolve.Value {
	switch {
	case isType(x) && method == "__or__":
		return resolve.UnionOf(x, y)
	case x.Form == resolve.Tuple:
		return s.Builtin("tuple", resolve.UnionOf(element(s, x), s.Argument(y, "Iterable", 0)))
	case modelOf(s, x) != nil:
		return x
	case x.Form == resolve.External && method == "__or__" && isOurs(y):
		return resolve.UnionOf(x, y)
	case x.Form != resolve.Instance || isOurs(s.Find(x, method, 0)):
		return callMethod(s, x, method, y)
	case x.Is("str") && method == "__mod__":
		return x
	case isOurs(y) && isOurs(s.Find(y, "__r"+method[2:], 0)):
		return callMethod(s, y, "__r"+method[2:], x)
	case isOurs(x) && x.Symbol().Decl().Kind != domain.KindEnum:
		return resolve.Unknown
	case len(x.Args) > 0 && y.Form == resolve.Instance && y.Symbol() == x.Symbol():
		return resolve.UnionOf(x, y)
	case y == resolve.Unknown && (x.Is("int") || x.Is("float")):
		return y
	}
	return x
}

// attribute applies the descriptor protocol. A library's object may be a
// descriptor too, as the fields of an ORM's model are.
func attribute(s *resolve.Session, x, owner *resolve.Value) *resolve.Value {
	if rowsAncestor(s, x) != nil && modelOf(s, x) == nil {
		return rowsOf(x, owner)
	}
	if x.Form == resolve.External && !plainData(x.Name) {
		return resolve.Unknown
	}
	if x.Form != resolve.Instance {
		return x
	}
	get := s.Find(x, "__get__", 0)
	if get == nil {
		return x
	}
	return s.Call(get, owner, resolve.Unknown)
}
