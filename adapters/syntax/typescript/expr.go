package typescript

import (
	"strconv"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// expr walks an expression and returns its value. expected is a value of the
// type that its place calls for, from which callbacks and literals take theirs.
func (w *walker) expr(n tree.Node, expected facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "":
		return 0
	case "identifier", "shorthand_property_identifier":
		if w.untyped && w.source(n) == "exports" && w.isExports(n) {
			return w.ownExports()
		}
		return w.named(n, facts.Values)
	case "this":
		return w.this()
	case "super":
		return w.super()
	case "member_expression":
		return w.narrowedPath(n, w.access(n))
	case "subscript_expression":
		return w.narrowedPath(n, w.subscript(n))
	case "call_expression", "new_expression":
		return w.call(n, expected)
	case "arrow_function", "function_expression", "generator_function":
		return w.lambda(n, function{expected: expected, doc: w.docOf(n)})
	case "class":
		w.Open()
		defer w.Close()
		return w.Ref(w.classDeclaration(w.Current(), n, head{name: n.Field("name"), whole: n, body: n.Field("body"), flags: facts.Local}))
	case "object":
		return w.object(n, expected)
	case "array":
		return w.array(n, expected)
	case "jsx_element", "jsx_self_closing_element":
		return w.element(n)
	case "parenthesized_expression":
		return w.cast(w.docCast(n), n.Child(0), expected)
	case "non_null_expression":
		if n.Child(0).Kind() == "binary_expression" { // the grammar reads a - b!.c as (a - b)!.c
			w.discarded(n.Child(0).Field("left"))
			return w.expr(n.Child(0).Field("right"), expected)
		}
		return w.expr(n.Child(0), expected)
	case "jsx_expression":
		return w.expr(n.Child(0), expected)
	case "as_expression":
		return w.cast(w.typ(n.Child(1)), n.Child(0), expected)
	case "type_assertion":
		return w.cast(w.typ(n.Child(0).Child(0)), n.Child(1), expected)
	case "satisfies_expression":
		return w.expr(n.Child(0), w.typ(n.Child(1)))
	}
	return w.operation(n, expected)
}

func (w *walker) operation(n tree.Node, expected facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "string", "number", "true", "false":
		return w.spelled(w.primitive(n), n)
	case "null", "undefined":
		return w.Nothing()
	case "regex":
		return w.regexp(n)
	case "template_string":
		return w.template(n)
	case "await_expression":
		return w.awaited(w.expr(n.Child(0), expected))
	case "spread_element":
		return w.Spread(w.expr(n.Child(0), 0))
	case "assignment_expression":
		return w.assignment(n)
	case "augmented_assignment_expression":
		return w.augmented(n)
	case "binary_expression":
		return w.binary(n, expected)
	case "ternary_expression":
		condition := n.Field("condition")
		w.discarded(condition)
		return w.Union(w.given(condition, true, n.Field("consequence"), expected), w.given(condition, false, n.Field("alternative"), expected))
	case "instantiation_expression":
		return w.Apply(w.expr(n.Child(0), 0), w.types(n.Field("type_arguments"))...)
	case "yield_expression":
		w.yield(n)
	case "internal_module":
		w.declaration(n, n, 0)
	case "ERROR", "statement_block":
		w.inBlock(func() { w.statements(n) })
	default:
		return w.operands(n)
	}
	return 0
}

// operands walks an expression whose value owes nothing to its parts, or is its last.
func (w *walker) operands(n tree.Node) facts.ExprID {
	var last facts.ExprID
	for c := range n.Children() {
		last = w.expr(c, 0)
	}
	switch n.Kind() {
	case "sequence_expression", "template_substitution":
		return last
	case "unary_expression", "update_expression":
		if n.Field("operator").Kind() == "void" {
			return w.Nothing()
		}
		return w.Builtin("Number")
	case "meta_property":
		if w.source(n) == "import.meta" {
			return w.Builtin("ImportMeta")
		}
	}
	return 0
}

func (w *walker) primitive(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "string":
		return w.Builtin("String")
	case "number":
		return w.Builtin("Number")
	case "true", "false":
		return w.Builtin("Boolean")
	}
	return w.Nothing()
}

// maxLiteral is the length of the longest string that is told apart from others.
const maxLiteral = 40

// literal is primitive, but for a string that could name a member or a variant.
func (w *walker) literal(n tree.Node) facts.ExprID {
	if text, _ := w.name(n); n.Kind() == "string" && len(text) <= maxLiteral && !strings.Contains(text, " ") {
		return w.Builtin(rules.Literal + text)
	}
	return w.primitive(n)
}

// discarded walks an expression whose type goes nowhere.
func (w *walker) discarded(n tree.Node) facts.ExprID {
	outer := w.keep
	w.keep = discard
	value := w.expr(n, 0)
	w.keep = outer
	return value
}

// given walks an expression that runs only when a condition holds, or only when it does not.
func (w *walker) given(condition tree.Node, holds bool, n tree.Node, expected facts.ExprID) facts.ExprID {
	w.Open()
	defer w.Close()
	w.narrow(condition, holds)
	return w.expr(n, expected)
}

func (w *walker) binary(n tree.Node, expected facts.ExprID) facts.ExprID {
	left, right := n.Field("left"), n.Field("right")
	switch n.Field("operator").Kind() {
	case "&&":
		w.discarded(left)
		return w.given(left, true, right, expected)
	case "||", "??":
		first := w.expr(left, expected)
		second := w.given(left, false, right, expected)
		if kind := right.Kind(); (kind == "object" || kind == "array") && !right.Child(0).OK() {
			return first
		}
		return w.Like(w.Union(first, second), w.First(first, second))
	}
	first, second := w.discarded(left), w.discarded(right)
	if n.Field("operator").Kind() == "+" {
		return w.Joined(w.Builtin("String"), first, second)
	}
	return w.Builtin("Number")
}

// cast walks an operand that is said to have a type. A cast to any says nothing.
func (w *walker) cast(to facts.ExprID, operand tree.Node, expected facts.ExprID) facts.ExprID {
	if to == 0 {
		return w.expr(operand, expected)
	}
	outer := w.keep
	w.keep = discard
	value := w.expr(operand, to)
	w.keep = outer
	return w.valued(to, w.First(value, to))
}

func (w *walker) this() facts.ExprID {
	this, _, _ := w.Lookup("this", facts.Values)
	// As a value it is the receiver of the member at hand, so it is made anew there.
	switch e := w.Peek(this.Value); {
	case e.Op == facts.OpSelf:
		return w.Add(e)
	case e.Op == facts.OpTypeOf && w.Peek(e.X).Op == facts.OpSelf:
		return w.TypeOf(w.Add(w.Peek(e.X)))
	}
	return this.Value
}

func (w *walker) super() facts.ExprID {
	if w.class == 0 {
		return 0
	}
	if w.Peek(w.this()).Op == facts.OpTypeOf {
		return w.TypeOf(w.Super(w.class))
	}
	return w.Super(w.class)
}

func (w *walker) yield(n tree.Node) {
	value := w.expr(n.Child(0), 0)
	if n.Find("*").OK() {
		value = w.Custom(rules.OpElement, value, 0)
	}
	if w.fn != nil {
		w.fn.yields = append(w.fn.yields, value)
	}
}

// access walks x.name.
func (w *walker) access(n tree.Node) facts.ExprID {
	if w.isExports(n) {
		return w.ownExports()
	}
	x := w.expr(n.Field("object"), 0)
	if isPrototype(n) {
		return w.Instance(x)
	}
	if w.source(n.Field("property")) == "constructor" {
		return w.TypeOf(x)
	}
	member := w.memberOf(x, n.Field("property"), facts.Values)
	if name := w.Peek(member).Name; w.component != nil && strings.HasPrefix(name, "$") && n.Field("object").Kind() == "this" {
		return w.provided(member, name)
	}
	return member
}

func (w *walker) subscript(n tree.Node) facts.ExprID {
	x, index := w.expr(n.Field("object"), 0), n.Field("index")
	if index.Kind() == "string" {
		return w.memberOf(x, index, facts.Values)
	}
	key := w.expr(index, 0)
	if x == 0 {
		return 0
	}
	if i, err := strconv.ParseUint(w.source(index), 10, 8); err == nil {
		return w.Index(w.Custom(rules.OpElement, x, int(i)+1), x, key)
	}
	return w.Index(w.Builtin(rules.Index, x, key), x, key)
}
