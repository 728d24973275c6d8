package swift

import (
	"cmp"
	"strconv"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/swift"
)

var literals = map[string]string{
	"line_string_literal": "String", "multi_line_string_literal": "String", "raw_string_literal": "String", "boolean_literal": "Bool",
	"integer_literal": "Int", "hex_literal": "Int", "oct_literal": "Int", "bin_literal": "Int", "real_literal": "Double",
	"array_literal": "Array", "dictionary_literal": "Dictionary",
}

// expr walks an expression whose value goes where one like want is expected.
func (w *walker) expr(n tree.Node, want facts.ExprID) facts.ExprID { return w.operand(n, nil, want) }

// operand walks an expression with the members and calls that follow it, the last one first in suffixes.
// The grammar reads a + b.c() as (a + b).c(), so an operator hands its suffixes on to its last operand.
func (w *walker) operand(n tree.Node, suffixes []tree.Node, want facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "navigation_expression":
		return w.operand(n.Child(0), append(suffixes, n.Field("suffix")), want)
	case "call_expression":
		return w.operand(n.Child(0), append(suffixes, n.Find("call_suffix")), want)
	case "constructor_expression":
		return w.operand(n.Child(0), append(suffixes, n.Find("constructor_suffix")), want)
	case "postfix_expression", "directly_assignable_expression":
		return w.operand(n.Child(0), suffixes, want)
	case "try_expression", "await_expression":
		return w.operand(lastChild(n), suffixes, want)
	case "prefix_expression":
		if n.Field("operation").Kind() == "." {
			return w.implicit(n.Field("target"), suffixes, want)
		}
		return w.operand(lastChild(n), suffixes, want)
	case "ternary_expression":
		w.expr(n.Field("condition"), 0)
		first := w.expr(n.Field("if_true"), want)
		return w.First(first, w.operand(n.Field("if_false"), suffixes, cmp.Or(want, first)))
	case "assignment", "nil_coalescing_expression", "additive_expression", "multiplicative_expression", "bitwise_operation", "infix_expression",
		"equality_expression", "comparison_expression", "conjunction_expression", "disjunction_expression", "range_expression":
		return w.binary(n, suffixes, want)
	case "simple_identifier":
		return w.bare(n, suffixes)
	}
	if len(suffixes) > 0 {
		want = 0
	}
	return w.follow(w.primary(n, want), suffixes)
}

func lastChild(n tree.Node) (last tree.Node) {
	for child := range n.All() {
		if child.Named() && !child.IsComment() || child.Kind() == "nil" {
			last = child
		}
	}
	return last
}

func (w *walker) binary(n tree.Node, suffixes []tree.Node, want facts.ExprID) facts.ExprID {
	first, last := n.Child(0), lastChild(n)
	if first == last { // the other is a keyword, such as nil or #line
		return w.operand(first, suffixes, 0)
	}
	if n.Kind() != "nil_coalescing_expression" {
		want = 0
	}
	left := w.expr(first, want)
	switch n.Kind() {
	case "nil_coalescing_expression":
		return w.First(left, w.operand(last, suffixes, cmp.Or(want, left)))
	case "assignment", "equality_expression":
		w.operand(last, suffixes, left)
		return w.Builtin("Bool")
	case "additive_expression":
		w.operand(last, suffixes, 0)
		return left
	case "conjunction_expression", "disjunction_expression":
		w.operand(last, suffixes, 0)
		return w.Builtin("Bool")
	}
	w.operand(last, suffixes, 0)
	return 0
}

func (w *walker) primary(n tree.Node, want facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "nil":
		return w.Nothing()
	case "self_expression":
		if w.inStatic() {
			return w.TypeOf(w.self())
		}
		return w.self()
	case "super_expression":
		if w.holder == 0 {
			return 0
		}
		return w.Super(w.holder)
	case "user_type":
		return w.namedType(n)
	case "array_type", "dictionary_type":
		return w.TypeOf(w.typ(n))
	case "as_expression":
		t := w.typ(lastChild(n))
		w.expr(n.Child(0), 0)
		return t
	case "lambda_literal":
		return w.closure(n, want)
	case "tuple_expression":
		return w.tuple(n, want)
	case "key_path_expression":
		if root := n.Find("type_identifier"); root.OK() && w.at(root.Span()) != "." {
			return w.Instance(w.Use(root.Span(), w.Name(root.Text(), facts.Types)))
		}
		return w.Param(want, 0)
	case "array_literal":
		return w.Builtin("Array", append(w.values(n, w.Argument(want, "Sequence", 0)), 0)[0])
	case "dictionary_literal":
		pair := append(w.values(n, 0), 0, 0)
		return w.Builtin("Dictionary", pair[0], pair[1])
	case "value_argument_label":
		return 0
	}
	if !w.construct(n) {
		w.values(n, 0)
	}
	if name := literals[n.Kind()]; name != "" {
		return w.Builtin(name)
	}
	return 0
}

func (w *walker) inStatic() bool {
	for id := w.Current(); id != w.holder && id != 0; id = w.Decl(id).Parent {
		if w.Decl(id).Flags.Has(facts.Static) {
			return true
		}
	}
	return false
}

func (w *walker) values(n tree.Node, want facts.ExprID) []facts.ExprID {
	var all []facts.ExprID
	for child := range n.Children() {
		all = append(all, w.expr(child, want))
	}
	return all
}

func (w *walker) tuple(n tree.Node, want facts.ExprID) facts.ExprID {
	if !n.Find(",").OK() {
		return w.expr(lastChild(n), want)
	}
	var elements []facts.ExprID
	for child := range n.All() {
		if child.FieldName() == "value" && child.Kind() != "?" {
			elements = append(elements, w.expr(child, w.At(want, len(elements))))
		}
	}
	return w.Tuple(elements...)
}

// closure gives its parameters the types that its place expects.
func (w *walker) closure(n tree.Node, want facts.ExprID) facts.ExprID {
	outer, head := w.place, n.Field("type")
	w.Open()
	for capture := range n.Field("captures").Children() {
		if value := capture.Field("value"); value.OK() {
			w.bind(capture.Field("name"), w.expr(value, 0))
		}
	}
	list := head.Find("lambda_function_type_parameters")
	var several []facts.ExprID
	if list.Child(1).OK() || !head.OK() && strings.Contains(n.Text(), "$1") {
		several = []facts.ExprID{0}
	}
	given := func(i int) facts.ExprID { return w.Custom(strconv.Itoa(i), want, rules.OpParam, several...) }
	var params []facts.ExprID
	for p := range list.Children() {
		t := w.typ(after(p, ":"))
		w.bind(p.Field("name"), cmp.Or(t, given(len(params))))
		params = append(params, t)
	}
	for i, name := range [...]string{"$0", "$1", "$2"} {
		if !head.OK() {
			w.Bind(facts.Variable{Name: name, Value: given(i), Space: facts.Values})
		}
	}
	declared, returned := w.typ(after(head, "->")), facts.ExprID(0)
	w.inCode, w.result, w.returned = true, cmp.Or(declared, w.Call(w.First(want))), &returned
	last := w.body(n)
	w.place = outer
	w.Close()
	return w.Lambda(cmp.Or(declared, returned, last), params...)
}
