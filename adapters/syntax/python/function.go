package python

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

// parameter is one entry of a list of parameters.
type parameter struct {
	name, annotation, fallback tree.Node
	mode                       facts.ParamMode
}

func parameters(list tree.Node) []parameter {
	var (
		all    []parameter
		byName facts.ParamMode
	)
	for c := range list.Children() {
		p := parameter{name: c, annotation: c.Field("type"), fallback: c.Field("value"), mode: byName}
		if strings.HasSuffix(c.Kind(), "parameter") {
			p.name = c.Child(0)
		}
		switch p.name.Kind() {
		case "keyword_separator":
			byName = facts.ByName
		case "list_splat_pattern":
			p.name, p.mode, byName = p.name.Child(0), facts.Variadic, facts.ByName
		case "dictionary_splat_pattern":
			p.name, p.mode = p.name.Child(0), facts.Variadic|facts.ByName
		}
		if p.fallback.OK() {
			p.mode |= facts.Optional
		}
		if p.name.Kind() == "identifier" {
			all = append(all, p)
		}
	}
	return all
}

// function walks the signature, in the scope around the function, and then the body.
func (w *walker) function(n tree.Node, id facts.DeclID) {
	d, params, outerSelf := w.Decl(id), parameters(n.Field("parameters")), w.selfVar
	var receiver parameter
	if len(params) > 0 && params[0].mode&facts.Variadic == 0 && w.frame.kind == classFrame && !decorated(d, "staticmethod") {
		receiver, params = params[0], params[1:]
	}
	self := w.receiver(receiver, d)
	values := make([]facts.ExprID, len(params))
	for i, p := range params {
		declared := w.annotation(p.annotation)
		d.Params = append(d.Params, facts.Param{Name: p.name.Text(), Type: declared, Mode: p.mode})
		values[i] = w.argument(i, p, declared, id)
	}
	result := w.annotation(n.Field("return_type"))

	w.Open() // the signature does not see the variables of the body
	defer w.Close()
	f := w.push(functionFrame, id)
	if f.receiver = receiver.name.Text(); f.receiver != "" {
		w.assignName(receiver.name, self, asVariable)
	}
	for i, p := range params {
		w.assignName(p.name, values[i], asVariable)
		if p.mode&facts.Variadic == 0 {
			f.name(p.name.Text()).declared = d.Params[i].Type
		}
	}
	w.body(n)
	if inner := w.closure(); inner != 0 && w.Peek(result).Op == facts.OpFunc {
		result = inner // it says all that Callable[…] does, and also which function it is
	}
	if result != 0 {
		d.Type = w.wrapped(n, d, result)
	} else if !decorated(d, "setter", "deleter") {
		d.Value = w.wrapped(n, d, w.returned(n))
	}
	// What a fixture or a context manager yields is its value, as what a coroutine returns is.
	d.Value = w.Like(d.Value, w.anyOf(slices.Concat(f.yields, f.returns)))
	w.pop()
	w.selfVar = outerSelf
}

// closure is the inner function with a declared result that the body which has been walked always returns, or 0.
func (w *walker) closure() facts.ExprID {
	if returns := w.frame.returns; len(returns) == 1 && w.Peek(returns[0]).Op == facts.OpUnion && len(w.Peek(returns[0]).Args) == 1 {
		ref := w.Peek(returns[0]).Args[0]
		if e := w.Peek(ref); e.Op == facts.OpDecl {
			if d := w.Decl(facts.DeclID(e.N)); d.Kind == domain.KindFunction && d.Parent == w.frame.decl && d.Type != 0 {
				return ref
			}
		}
	}
	return 0
}

// receiver is the value of self or cls.
func (w *walker) receiver(p parameter, d *facts.Decl) facts.ExprID {
	if !p.name.OK() {
		return 0
	}
	self := w.Self(w.frame.decl)
	declared := w.annotation(p.annotation)
	variable := p.annotation.Child(0)
	if args := typeArguments(variable); len(args) == 1 && takesClass(d) {
		variable = args[0]
	}
	if name := strings.Trim(variable.Text(), `"'`); w.isTypeVar(name) {
		w.selfVar = name
	} else if declared != 0 && d.Kind != domain.KindConstructor {
		return w.First(declared, self) // a mixin says what it is mixed into
	}
	if takesClass(d) {
		return w.TypeOf(self)
	}
	return self
}

// argument is the value that parameter n has when the body starts.
func (w *walker) argument(n int, p parameter, declared facts.ExprID, id facts.DeclID) facts.ExprID {
	d, fallback := w.Decl(id), w.expecting(p.fallback, declared)
	switch {
	case p.mode == facts.Variadic:
		return w.Rest(w.Builtin("tuple", declared), n, false)
	case p.mode&facts.Variadic != 0:
		return w.Rest(w.Builtin("dict", w.Builtin("str"), declared), n, true)
	case d.Flags.Has(facts.Test) && !p.fallback.OK():
		if value, ok := w.parametrized(p.name.Text()); ok {
			return w.Like(w.parameterType(p, d, declared, 0), value)
		}
		return w.fixtureArgument(p.name, declared)
	}
	return w.Parameter(w.parameterType(p, d, declared, fallback), n, p.name.Text(), fallback)
}

func (w *walker) parameterType(p parameter, d *facts.Decl, declared, fallback facts.ExprID) facts.ExprID {
	switch op := w.Peek(fallback).Op; {
	case p.annotation.OK():
		return declared
	case fallback != 0 && op != facts.OpNothing && op != facts.OpBuiltin:
		return w.Union(fallback, 0)
	case d.Kind == domain.KindMethod && len(w.Decl(d.Parent).Bases) > 0:
		return w.Custom(rules.OpInherited, w.Member(w.Super(d.Parent), d.Name, 0), 0, w.Named(p.name.Text(), 0))
	}
	return 0
}

// returned is what the body that has been walked gives. One that is only a stub gives no hint.
func (w *walker) returned(n tree.Node) facts.ExprID {
	f := w.frame
	switch {
	case len(f.yields) > 0 && n.Find("async").OK():
		return w.Builtin("AsyncGenerator", w.anyOf(f.yields), 0)
	case len(f.yields) > 0:
		return w.Builtin("Generator", w.anyOf(f.yields), 0, w.anyOf(f.returns))
	}
	return w.anyOf(f.returns)
}

// wrapped is what a call gives, for a function whose body gives result.
func (w *walker) wrapped(n tree.Node, d *facts.Decl, result facts.ExprID) facts.ExprID {
	switch {
	case decorated(d, "contextmanager"):
		return w.Builtin("ContextManager", w.element(result))
	case decorated(d, "asynccontextmanager"):
		return w.Builtin("AsyncContextManager", w.element(result))
	case n.Find("async").OK() && len(w.frame.yields) == 0:
		return w.Builtin("Coroutine", 0, 0, result)
	}
	return result
}

func (w *walker) lambda(n tree.Node, expected facts.ExprID) facts.ExprID {
	params := parameters(n.Field("parameters"))
	values := make([]facts.ExprID, len(params))
	for i, p := range params {
		if values[i] = w.expr(p.fallback); !p.fallback.OK() && p.mode&facts.Variadic == 0 {
			values[i] = w.Param(expected, i)
		}
	}
	w.push(functionFrame, w.Current())
	w.Open()
	w.OpenLambda(w.span(n), "")
	for i, p := range params {
		w.assignName(p.name, w.Parameter(values[i], i, p.name.Text(), values[i]), asInnerVariable)
	}
	result := w.expr(n.Field("body"))
	w.pop()
	w.Close()
	return w.CloseLambda(w.Lambda(result, make([]facts.ExprID, len(params))...), result)
}
