package golang

import (
	"go/ast"
	"go/token"

	"jarvis/adapters/syntax/language"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/golang"
)

// predeclared returns the value of a predeclared constant or type. Hardly any
// package declares these names again, so they are not looked up.
func (w *walker) predeclared(name string) (facts.ExprID, bool) {
	builtin := name
	switch name {
	case "true", "false":
		builtin = "bool"
	case "iota":
		builtin = "int"
	case "nil", "_", "bool", "string", "error", "byte", "rune", "int", "int8", "int16", "int32", "int64",
		"uint", "uint8", "uint16", "uint32", "uint64", "uintptr", "float32", "float64":
	default:
		return 0, false
	}
	if _, _, shadowed := w.Lookup(name, 0); shadowed {
		return 0, false
	}
	if name == "nil" || name == "_" {
		return w.Nothing(), true
	}
	return w.Builtin(builtin), true
}

func (w *walker) exprs(list []ast.Expr) []facts.ExprID {
	values := make([]facts.ExprID, len(list))
	for i, e := range list {
		values[i] = w.expr(e)
	}
	return values
}

func (w *walker) expr(e ast.Expr) facts.ExprID {
	switch e := e.(type) {
	case *ast.Ident:
		if value, ok := w.predeclared(e.Name); ok {
			return value
		}
		return w.Use(w.span(e), w.Name(e.Name, 0))
	case *ast.SelectorExpr:
		member := w.Member(w.expr(e.X), e.Sel.Name, 0)
		if e.Sel.Name == "_" { // the parser's stand-in for a name not yet typed
			return 0
		}
		return w.Use(w.span(e.Sel), member)
	case *ast.CallExpr:
		return w.call(e)
	case *ast.BasicLit:
		if e.Kind == token.STRING {
			return w.stringLiteral(e)
		}
		return w.Builtin("int")
	case *ast.CompositeLit:
		return w.literal(e, 0)
	case *ast.FuncLit:
		return w.functionLiteral(e)
	case *ast.ParenExpr:
		return w.expr(e.X)
	case *ast.StarExpr:
		return w.expr(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.ARROW {
			return w.Argument(w.expr(e.X), rules.Container, 1)
		}
		return w.expr(e.X)
	case *ast.BinaryExpr:
		return w.binary(e)
	case *ast.IndexExpr:
		x, index := w.expr(e.X), w.expr(e.Index)
		return w.Index(w.Apply(x, index), x, index)
	case *ast.IndexListExpr:
		return w.Apply(w.expr(e.X), w.exprs(e.Indices)...)
	case *ast.SliceExpr:
		return w.like(w.exprs([]ast.Expr{e.X, e.Low, e.High, e.Max})[0], 0)
	case *ast.TypeAssertExpr:
		subject := w.expr(e.X)
		if e.Type == nil {
			return subject
		}
		return w.Like(w.typ(e.Type), subject)
	}
	return w.typeLiteral(e)
}

func (w *walker) binary(e *ast.BinaryExpr) facts.ExprID {
	left, right := w.expr(e.X), w.expr(e.Y)
	typed := w.operation(e, left, right)
	if kind := w.shape(typed); e.Op != token.ADD || kind.Op == facts.OpBuiltin && kind.Name != "string" {
		return typed
	}
	return w.like(typed, w.Joined(0, left, right))
}

// operation is the type of a binary expression.
func (w *walker) operation(e *ast.BinaryExpr, left, right facts.ExprID) facts.ExprID {
	switch _, untyped := e.X.(*ast.BasicLit); {
	case e.Op.Precedence() <= token.EQL.Precedence():
		return w.Builtin("bool")
	case untyped && e.Op != token.SHL && e.Op != token.SHR:
		return right
	case w.Peek(right).Op == facts.OpBuiltin || e.Op == token.SHL || e.Op == token.SHR:
		return left
	}
	return w.Custom(rules.OpOperands, left, 0, right)
}

func (w *walker) call(e *ast.CallExpr) facts.ExprID {
	var callee facts.ExprID
	if generic, ok := e.Fun.(*ast.IndexExpr); ok {
		callee = w.Apply(w.expr(generic.X), w.expr(generic.Index))
	} else {
		callee = w.expr(e.Fun)
	}
	args := make([]facts.ExprID, len(e.Args))
	for i, arg := range e.Args {
		if literal := handlerIn(arg); literal != nil && w.callbacks[literal] == "" {
			w.callbacks[literal] = w.callbackName(e, callee, args[:i])
		}
		args[i] = w.expr(arg)
	}
	if e.Ellipsis.IsValid() && len(args) > 0 {
		args[len(args)-1] = w.Spread(args[len(args)-1])
	}
	if op := w.Peek(callee).Op; op == facts.OpBuiltin || op == facts.OpObject {
		if w.isString(callee) && len(args) == 1 {
			return w.Like(callee, args[0])
		}
		return callee // a conversion
	}
	if w.isSite(e, args) {
		return w.Call(callee, args...)
	}
	call := w.Applied(callee, args...)
	name, ok := e.Fun.(*ast.Ident)
	if !ok || len(args) == 0 {
		return call
	}
	switch _, _, shadowed := w.Lookup(name.Name, 0); {
	case shadowed:
	case name.Name == "make" && w.Peek(args[0]).Name == "slice":
		return w.List(w.First(call, w.Instance(args[0]), args[0]))
	case name.Name == "make", name.Name == "new":
		return w.Like(w.First(call, w.Instance(args[0]), args[0]), w.Instance(args[0]))
	case name.Name == "append" && !w.plain:
		return w.Joined(call, args[0], w.List(0, args[1:]...))
	}
	return call
}

// literal walks a composite literal. One that leaves out its type has the type implied.
func (w *walker) literal(e *ast.CompositeLit, implied facts.ExprID) facts.ExprID {
	t := implied
	if e.Type != nil {
		t = w.typ(e.Type)
	}
	part := func(e ast.Expr, n int) facts.ExprID {
		if inner, ok := e.(*ast.CompositeLit); ok && inner.Type == nil {
			return w.literal(inner, w.Argument(t, rules.Container, n))
		}
		return w.expr(e)
	}
	var items []facts.ExprID
	for _, element := range e.Elts {
		var key facts.ExprID
		var field *ast.Ident
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if name, ok := pair.Key.(*ast.Ident); ok && w.Peek(t).Op != facts.OpBuiltin {
				field, key = name, w.key(t, name)
			} else {
				key = w.Union(part(pair.Key, 0))
			}
			element = pair.Value
		}
		switch value := part(element, 1); {
		case w.plain:
		case field != nil:
			if items = append(items, w.Named(field.Name, value)); w.Peek(t).Op == facts.OpInstance && w.isWorthStoring(element, value) {
				w.Store(key, value)
			}
		case key != 0:
			items = append(items, w.List(0, w.Named(keyLabel, key), w.Named(valueLabel, value)))
		default:
			items = append(items, value)
		}
	}
	if w.plain {
		return t
	}
	return w.literalValue(e, t, items)
}

// key walks a name that is a field or a map's key, as only the literal's type can tell. It returns the field.
func (w *walker) key(t facts.ExprID, key *ast.Ident) facts.ExprID {
	value := w.Name(key.Name, 0)
	if _, _, local := w.Lookup(key.Name, 0); local {
		value = w.Nothing()
	}
	field := w.Member(t, key.Name, 0)
	w.UseAs(w.span(key), key.Name, w.Custom(rules.OpKey, t, 0, field, value))
	return field
}

// typ walks a type and returns a value of it.
func (w *walker) typ(e ast.Expr) facts.ExprID {
	switch e := e.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return w.Instance(w.expr(e))
	case *ast.StarExpr:
		return w.typ(e.X)
	case *ast.ParenExpr:
		return w.typ(e.X)
	case *ast.UnaryExpr:
		return w.typ(e.X)
	case *ast.BinaryExpr:
		return w.Union(w.typ(e.X), w.typ(e.Y))
	case *ast.IndexExpr:
		return w.Instance(w.expr(e.X), w.typ(e.Index))
	case *ast.IndexListExpr:
		generic, args := w.expr(e.X), make([]facts.ExprID, len(e.Indices))
		for i, index := range e.Indices {
			args[i] = w.typ(index)
		}
		return w.Instance(generic, args...)
	}
	return w.typeLiteral(e)
}

func (w *walker) typeLiteral(e ast.Expr) facts.ExprID {
	switch e := e.(type) {
	case *ast.ArrayType:
		w.expr(e.Len)
		return w.Builtin("slice", w.typ(e.Elt))
	case *ast.MapType:
		return w.Builtin("mapping", w.typ(e.Key), w.typ(e.Value))
	case *ast.ChanType:
		return w.Builtin("channel", w.typ(e.Value))
	case *ast.FuncType:
		params, result := w.signature(e)
		return w.Func(result, language.ParamTypes(params)...)
	case *ast.StructType:
		if len(fields(e.Fields)) == 0 {
			return w.Builtin("empty")
		}
		// The fields of a table of test cases and the like are as local as variables.
		var flags facts.Flags
		if w.bodies > 0 {
			flags = facts.Hidden
		}
		return w.unnamedType(e, domain.KindObject, func() { w.structFields(e, flags) })
	case *ast.InterfaceType:
		if len(fields(e.Methods)) == 0 {
			return w.Builtin("any")
		}
		return w.unnamedType(e, domain.KindInterface, func() { w.interfaceMethods(e) })
	}
	return 0
}

func (w *walker) unnamedType(e ast.Expr, kind domain.Kind, members func()) facts.ExprID {
	id := w.Declare(facts.Decl{Kind: kind, Flags: facts.Hidden | w.local(), Span: w.span(e), NameSpan: w.between(e.Pos(), e.Pos())})
	w.Enter(id)
	members()
	w.Leave()
	return w.Object(id)
}
