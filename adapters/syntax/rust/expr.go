package rust

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/rust"
)

// expr walks an expression that goes where a value like expected is wanted.
func (w *walker) expr(n tree.Node, expected facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "", "lifetime", "label":
		return 0
	case "identifier", "self", "scoped_identifier":
		if startsUpper(lastName(n)) {
			named := w.path(n, facts.Values)
			return w.Like(w.Custom(rules.OpBuild, named, 0), named)
		}
		return w.path(n, facts.Values)
	case "field_expression":
		return w.member(n, rules.Fields)
	case "call_expression":
		return w.call(n)
	case "generic_function":
		return w.callee(n)
	case "macro_invocation":
		return w.macro(n)
	case "closure_expression":
		return w.closure(n, expected, "")
	case "struct_expression":
		return w.structLiteral(n)
	case "string_literal", "raw_string_literal":
		return w.Text(w.Builtin("str"), content(n))
	case "integer_literal", "float_literal", "negative_literal":
		return w.Builtin("number")
	case "boolean_literal":
		return w.Builtin("bool")
	case "char_literal":
		return w.Builtin("char")
	case "reference_expression":
		return w.expr(n.Field("value"), expected)
	case "unary_expression", "parenthesized_expression":
		if strings.HasPrefix(n.Text(), "**") { // past a reference, and then past a pointer such as Box
			return w.Custom(rules.OpTarget, w.expr(n.Child(0), 0), 0)
		}
		return w.expr(n.Child(0), expected)
	case "type_cast_expression":
		w.expr(n.Field("value"), 0)
		return w.typ(n.Field("type"))
	case "try_expression":
		operand := w.expr(n.Child(0), 0)
		return w.Like(w.First(w.Argument(operand, "Result", 0), w.Argument(operand, "Option", 0), w.through(operand, "Locked")), operand)
	case "await_expression":
		operand := w.expr(n.Child(0), 0)
		return w.Like(w.Custom(rules.OpAwait, operand, 0), operand)
	case "index_expression":
		operand, index := w.expr(n.Child(0), 0), w.expr(n.Child(1), 0)
		if n.Child(1).Kind() == "range_expression" {
			return w.Like(w.First(operand), w.Union())
		}
		return w.Index(w.First(w.through(operand, "Indexed"), w.Applied(w.Member(operand, "index", facts.Methods), index)), operand, index)
	case "tuple_expression":
		return w.Tuple(w.exprs(n)...)
	case "array_expression":
		elements := w.exprs(n)
		return w.List(w.Builtin("slice", append(elements, 0)[0]), elements...)
	case "assignment_expression", "compound_assignment_expr":
		w.assignment(n)
		return 0
	case "range_expression":
		return w.Builtin("Iter", w.First(w.exprs(n)...))
	case "binary_expression":
		if operands := w.exprs(n); len(operands) == 2 && n.Field("operator").Text() == "+" {
			return w.Joined(operands[0], operands...)
		} else if strings.ContainsAny(n.Field("operator").Text(), "+-*/%^") {
			return append(operands, 0)[0]
		}
		return w.Builtin("bool")
	}
	return w.flow(n, expected)
}

func (w *walker) exprs(list tree.Node) []facts.ExprID {
	var values []facts.ExprID
	for n := range list.Children() {
		values = append(values, w.expr(n, 0))
	}
	return values
}

// through is the first type argument of a value, or of what it dereferences to, seen as a type of the prelude.
func (w *walker) through(v facts.ExprID, builtin string) facts.ExprID {
	return w.Custom(rules.OpThrough+builtin, v, 0)
}

func (w *walker) member(n tree.Node, space facts.Space) facts.ExprID {
	field := n.Field("field")
	member := w.Member(w.expr(n.Field("value"), 0), name(field), space)
	if field.Kind() == "integer_literal" {
		return member
	}
	return w.use(field, member)
}

func (w *walker) callee(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "field_expression":
		return w.member(n, facts.Methods)
	case "identifier", "scoped_identifier":
		return w.path(n, facts.Values)
	case "generic_function":
		function, args := w.callee(n.Field("function")), w.typeArgs(n)
		if isOpenVec(n.Field("type_arguments").Child(0)) {
			return function
		}
		return w.Apply(function, args...)
	}
	return w.expr(n, 0)
}

// isOpenVec reports whether a type is Vec<_>, which says less than the value that it is given to.
func isOpenVec(t tree.Node) bool { return t.Text() == "Vec<_>" }

func (w *walker) call(n tree.Node) facts.ExprID {
	callee := w.callee(n.Field("function"))
	nodes := slices.DeleteFunc(slices.Collect(n.Field("arguments").Children()), func(arg tree.Node) bool {
		return arg.Kind() == "attribute_item"
	})
	args, route := make([]facts.ExprID, len(nodes)), w.route
	for i, arg := range nodes {
		var expected facts.ExprID
		if arg.Kind() == "closure_expression" || arg.Field("value").Kind() == "closure_expression" {
			expected = w.Expected(callee, args, i)
		}
		if arg.Kind() == "closure_expression" {
			args[i] = w.closure(arg, expected, w.closureName(n.Field("function"), callee, args[:i]))
		} else {
			args[i] = w.expr(arg, expected)
		}
		if i == 0 && isString(arg) && strings.HasPrefix(content(arg), "/") {
			w.route = content(arg)
		}
	}
	w.route = route
	w.pushed(n.Field("function"), args)
	return w.result(n.Field("function"), w.Call(callee, args...), callee, args)
}

// pushed learns the elements of a vector that was made empty from what is pushed onto it.
func (w *walker) pushed(function tree.Node, args []facts.ExprID) {
	if function.Field("field").Text() != "push" || len(args) != 1 {
		return
	}
	if v, scope, ok := w.Lookup(function.Field("value").Text(), facts.Values); ok && !v.Symbol {
		v.Value = w.Joined(w.Custom(rules.OpFilled, v.Value, 0, args[0]), v.Value, w.List(0, args[0]))
		w.BindIn(scope, v)
	}
}

func (w *walker) closure(n tree.Node, expected facts.ExprID, title string) facts.ExprID {
	route, returns := w.route, w.returns
	w.route = ""
	w.OpenLambda(w.span(n), title)
	w.Open()
	var params []facts.ExprID
	for p := range n.Field("parameters").All() {
		if !p.Named() && p.Kind() != "_" || p.IsComment() {
			continue
		}
		var declared facts.ExprID
		if p.Kind() == "parameter" {
			declared, p = w.typ(p.Field("type")), p.Field("pattern")
		}
		w.pattern(p, w.Parameter(w.First(declared, w.Param(expected, len(params))), len(params), p.Text(), 0))
		params = append(params, declared)
	}
	declared := w.typ(n.Field("return_type"))
	result := w.expr(n.Field("body"), declared)
	w.Close()
	w.route, w.returns = route, returns
	return w.CloseLambda(w.Lambda(w.First(declared, result), params...), result)
}

func (w *walker) structLiteral(n tree.Node) facts.ExprID {
	shape := w.path(n.Field("name"), facts.Types)
	var fields []facts.ExprID
	for init := range n.Field("body").Children() {
		switch init.Kind() {
		case "field_initializer":
			fields = append(fields, w.Named(name(init.Field("field")), w.expr(init.Field("value"), w.field(shape, 0, init.Field("field")))))
		case "shorthand_field_initializer":
			w.field(shape, 0, init.Find("identifier"))
			fields = append(fields, w.Named(name(init.Find("identifier")), w.expr(init.Find("identifier"), 0)))
		default:
			w.expr(init, 0)
		}
	}
	built := w.Custom(rules.OpBuild, shape, 0)
	if n.Field("name").Text() == "Self" { // which is no symbol to call
		return w.List(built, fields...)
	}
	return w.Like(built, w.Add(facts.Expr{Op: facts.OpCall, X: shape, Args: fields}))
}

// field records the use of a field in a literal or a pattern of a struct or variant, and returns its value in subject.
func (w *walker) field(shape, subject facts.ExprID, ident tree.Node) facts.ExprID {
	return w.UseAs(w.span(ident), name(ident), w.Custom(rules.OpField+name(ident), shape, 0, subject))
}
