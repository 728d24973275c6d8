package python

import (
	"slices"
	"strconv"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

func (w *walker) children(n tree.Node) {
	for c := range n.Children() {
		w.expr(c)
	}
}

func (w *walker) exprs(nodes []tree.Node) []facts.ExprID {
	values := make([]facts.ExprID, len(nodes))
	for i, n := range nodes {
		values[i] = w.expr(n)
	}
	return values
}

// expecting walks an expression whose place has a type, from which a lambda takes those of its parameters.
func (w *walker) expecting(n tree.Node, expected facts.ExprID) facts.ExprID {
	if n.Kind() == "lambda" {
		return w.lambda(n, expected)
	}
	return w.expr(n)
}

// expr walks an expression and returns its value.
func (w *walker) expr(n tree.Node) (value facts.ExprID) {
	switch n.Kind() {
	case "identifier":
		_, value = w.read(n)
	case "attribute":
		_, value = w.attribute(n)
	case "call":
		return w.call(n)
	case "assignment":
		return w.assignment(n)
	case "augmented_assignment":
		w.augmented(n)
	case "named_expression":
		value = w.expr(n.Field("value"))
		w.assign(n.Field("name"), value, asVariable)
	case "subscript":
		return w.subscript(n)
	case "parenthesized_expression", "unary_operator":
		for c := range n.Children() {
			value = w.expr(c)
		}
	case "keyword_argument":
		w.expr(n.Field("value"))
	case "lambda":
		return w.lambda(n, 0)
	case "await":
		awaited := w.expr(n.Child(0))
		return w.Like(w.operation(rules.OpAwait, awaited, 0), awaited)
	case "yield":
		w.yield(n)
	case "boolean_operator", "conditional_expression":
		return w.choice(n)
	case "binary_operator":
		return w.operator(w.expr(n.Child(0)), n.Field("operator").Kind(), w.expr(n.Field("right")))
	case "ERROR", "block", "function_definition", "class_definition", "decorated_definition":
		w.statement(n)
	default:
		return w.literal(n)
	}
	return value
}

// attribute walks x.name. It returns the member, and its value as far as it is known here.
func (w *walker) attribute(n tree.Node) (member, value facts.ExprID) {
	object, name := w.expr(n.Child(0)), n.Field("attribute")
	switch text := name.Text(); {
	case text == "":
		return 0, 0
	case text == "__class__":
		return 0, w.TypeOf(object)
	case len(w.imports.modules) > 0 && len(n.Text()) < maxPath && w.imports.modules[n.Text()] && !w.isVariable(n):
		member = w.UseAs(w.span(name), text, w.Custom(rules.OpFrom, w.Member(object, text, 0), 0, w.Module(n.Text())))
	default:
		member = w.Use(w.span(name), w.Member(object, text, 0))
	}
	if key := w.pathKey(n); key != "" {
		if s := w.frame.slots[key]; s.kind != empty {
			return member, s.value
		}
	}
	return member, w.orFixture(n, member)
}

// isVariable reports whether a chain of attributes starts at a local variable.
func (w *walker) isVariable(n tree.Node) bool {
	first, _, _ := strings.Cut(n.Text(), ".")
	return w.find(first).kind == local
}

func (w *walker) yield(n tree.Node) {
	value := w.expr(n.Child(0))
	if n.Find("from").OK() {
		value = w.element(value)
	}
	w.frame.yields = append(w.frame.yields, value)
}

// choice walks `a and b`, `a or b` and `a if c else b`, whose condition narrows the rest.
func (w *walker) choice(n tree.Node) facts.ExprID {
	under := func(condition tree.Node, holds bool, e tree.Node) (value facts.ExprID) {
		way := w.branch(func() {
			if len(condition.Text()) < maxCondition {
				w.assume(condition, holds)
			}
			value = w.expr(e)
		})
		w.join(way, outcome{})
		return value
	}
	if n.Kind() == "conditional_expression" {
		condition := n.Child(1)
		w.expr(condition)
		return w.Union(under(condition, true, n.Child(0)), under(condition, false, n.Child(2)))
	}
	left, and := w.expr(n.Child(0)), n.Field("operator").Kind() == "and"
	right := under(n.Child(0), and, n.Field("right"))
	if and {
		return right
	}
	return w.Union(left, right)
}

// maxCondition bounds the length of a condition that narrows, as a chain of `and` is read again at each link.
const maxCondition = 1000

var operatorMethods = map[string]string{
	"+": "__add__", "-": "__sub__", "*": "__mul__", "/": "__truediv__", "//": "__floordiv__", "%": "__mod__", "**": "__pow__",
	"@": "__matmul__", "|": "__or__", "&": "__and__", "^": "__xor__", "<<": "__lshift__", ">>": "__rshift__",
}

func (w *walker) operator(left facts.ExprID, operator string, right facts.ExprID) facts.ExprID {
	switch typed := w.operatorType(left, operator, right); operator {
	case "+":
		return w.Joined(typed, left, right)
	case "%":
		return w.Like(typed, w.Add(facts.Expr{Op: facts.OpCall, X: w.Member(left, "__mod__", 0), Args: []facts.ExprID{right}}))
	default:
		return w.Like(typed, w.Union())
	}
}

func (w *walker) operatorType(left facts.ExprID, operator string, right facts.ExprID) facts.ExprID {
	method, ok := operatorMethods[operator]
	if e := w.Peek(left); !ok || e.Op == facts.OpBuiltin && e.Name == "str" && operator != "/" {
		return left
	}
	return w.operation(rules.OpOperator, left, 0, w.Named(method, right))
}

func (w *walker) subscript(n tree.Node) facts.ExprID {
	if w.spellsType(n) {
		return w.TypeOf(w.annotation(n))
	}
	x, keys := w.expr(n.Child(0)), typeArguments(n)
	values := w.exprs(keys)
	if rules.IsClassName(lastName(n)) {
		return w.Apply(x, values...)
	}
	typed := w.indexed(x, keys, values)
	if len(keys) != 1 || keys[0].Kind() == "slice" {
		return w.Like(typed, w.Union())
	}
	if content(keys[0]).OK() || keys[0].Kind() == "identifier" && keys[0].Text() == strings.ToUpper(keys[0].Text()) {
		method := "__getitem__"
		if n.Parent().Kind() == "assignment" && n.FieldName() == "left" {
			method = "__setitem__"
		}
		w.Invocation(w.span(keys[0]), w.Member(x, method, 0), values[0])
	}
	return w.Index(typed, x, values[0])
}

// indexed is the type of x[keys].
func (w *walker) indexed(x facts.ExprID, keys []tree.Node, values []facts.ExprID) facts.ExprID {
	switch {
	case len(keys) != 1:
		return w.operation(rules.OpIndex, x, rules.NoIndex, w.Tuple(values...))
	case keys[0].Kind() == "slice":
		return w.operation(rules.OpSlice, x, 0)
	case content(keys[0]).OK():
		return w.operation(rules.OpIndex, x, rules.NoIndex, w.Named(content(keys[0]).Text(), values[0]))
	}
	index := rules.NoIndex
	if text := keys[0].Text(); len(text) <= 3 {
		if number, err := strconv.Atoi(text); err == nil {
			index = number
		}
	}
	return w.operation(rules.OpIndex, x, index, values[0])
}

func (w *walker) literal(n tree.Node) facts.ExprID {
	switch kind := n.Kind(); kind {
	case "none":
		return w.Nothing()
	case "integer":
		return w.Text(w.Builtin("int"), n.Text())
	case "float":
		return w.Builtin("float")
	case "true", "false":
		return w.Text(w.Builtin("bool"), kind)
	case "not_operator":
		w.children(n)
		return w.Builtin("bool")
	case "string", "concatenated_string":
		return w.stringLiteral(n)
	case "list", "set":
		types, items := w.elements(n)
		return w.List(w.Builtin(kind, w.anyOf(types)), items...)
	case "tuple", "expression_list":
		elements, items := w.elements(n)
		if len(elements) > maxOptions || n.Find("list_splat").OK() {
			return w.List(w.Builtin("tuple", w.anyOf(elements)), items...)
		}
		return w.Tuple(elements...)
	case "dictionary":
		return w.dictionary(n)
	case "list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression":
		return w.comprehension(n)
	}
	w.children(n)
	return 0
}

// elements walks those of a list, and returns them as types and as values.
func (w *walker) elements(n tree.Node) (types, items []facts.ExprID) {
	for c := range n.Children() {
		if c.Kind() == "list_splat" {
			spread := w.expr(c.Child(0))
			types, items = append(types, w.element(spread)), append(items, w.Spread(spread))
		} else {
			item := w.expr(c)
			types, items = append(types, item), append(items, item)
		}
	}
	return types, items
}

// dictionary leaves plain values unknown, since a dictionary that starts with them often gets others.
func (w *walker) dictionary(n tree.Node) facts.ExprID {
	var keys, values, fields []facts.ExprID
	for c := range n.Children() {
		if c.Kind() != "pair" {
			fields = append(fields, w.Spread(w.expr(c.Child(0))))
			keys, values = append(keys, 0), append(values, 0)
			continue
		}
		key, value := w.expr(c.Child(0)), w.expr(c.Field("value"))
		if label := content(c.Child(0)); label.OK() {
			fields = append(fields, w.Named(label.Text(), value))
		} else {
			fields = append(fields, w.Tuple(key, value))
		}
		if e := w.Peek(value); e.Op == facts.OpBuiltin && len(e.Args) == 0 {
			value = 0
		}
		keys, values = append(keys, key), append(values, value)
	}
	return w.List(w.Builtin("dict", w.anyOf(keys), w.anyOf(values)), fields...)
}

func (w *walker) comprehension(n tree.Node) (value facts.ExprID) {
	w.branch(func() {
		body := n.Field("body")
		for c := range n.Children() {
			switch {
			case c == body:
			case c.Kind() == "for_in_clause":
				sources := w.exprs(slices.Collect(c.Children())[1:])
				w.assign(c.Child(0), w.each(w.Union(sources...)), asInnerVariable)
			default:
				w.expr(c)
				w.assume(c.Child(0), true)
			}
		}
		switch kind, _, _ := strings.Cut(n.Kind(), "_"); kind {
		case "dictionary":
			value = w.Builtin("dict", w.expr(body.Child(0)), w.expr(body.Field("value")))
		case "generator":
			value = w.Builtin("Generator", w.expr(body), 0, 0)
		default:
			item := w.expr(body)
			value = w.List(w.Builtin(kind, item), item)
		}
	})
	return value
}
