package kotlin

import (
	"cmp"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/dispatch"
	"jarvis/domain/resolve/java"
	"jarvis/domain/resolve/jvm"
)

// results are the types of the expressions that always have the same.
var results = map[string]string{
	"character_literal": "char", "boolean_literal": "boolean", "real_literal": "double",
	"integer_literal": "int", "hex_literal": "int", "bin_literal": "int", "long_literal": "long",
	"comparison_expression": "boolean", "equality_expression": "boolean", "check_expression": "boolean",
	"conjunction_expression": "boolean", "disjunction_expression": "boolean",
}

func (w *walker) expr(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "simple_identifier", "interpolated_identifier":
		return w.Bare(n, facts.Values|facts.Types, nil)
	case "null":
		return w.Nothing()
	case "this_expression":
		if label := n.Find("type_identifier"); label.OK() {
			return w.Labelled(label.Text())
		}
		return w.Custom(jvm.OpThis, w.Implicit(), 0)
	case "super_expression":
		return cmp.Or(w.typeIn(n), w.Parent())
	case "navigation_expression", "directly_assignable_expression", "indexing_expression":
		return w.suffixed(n)
	case "call_expression":
		return w.call(n)
	case "infix_expression":
		receiver := w.Visit(n.Child(0))
		return w.Invoke([]walk.Argument{w.argument(walk.Last(n))}, func(args []facts.ExprID) facts.ExprID {
			return w.Select(receiver, n.Child(1), args)
		}, w.Call)
	case "callable_reference":
		return w.reference(w.qualifier(n.Find("type_identifier")), n)
	case "lambda_literal", "anonymous_function":
		return w.expect(n, 0)
	case "object_literal":
		id := w.Anonymous(n)
		w.classBody(id, n, n.Find("class_body"))
		return w.Object(id)
	case "user_type", "nullable_type", "function_type":
		return w.typ(n)
	case "annotation":
		w.annotation(n, false)
		return 0
	case "string_literal":
		return quotes.Text(w.Builder, w.Builtin("String"), n, w.hole)
	case "collection_literal":
		return w.List(0, walk.Each(n, w.Visit)...)
	case "additive_expression", "multiplicative_expression":
		left, right := w.Visit(n.Child(0)), w.Visit(n.Child(1))
		if !n.Find("+").OK() {
			return w.arithmetic(left, right)
		}
		return w.Joined(w.arithmetic(left, right), left, right)
	case "elvis_expression":
		return w.First(walk.Each(n, w.Visit)...)
	case "range_expression":
		return w.Builtin("Iterable", w.First(walk.Each(n, w.Visit)...))
	case "parenthesized_expression", "postfix_expression", "prefix_expression", "as_expression", "statements":
		if value := w.Children(n); !n.Find("null").OK() {
			return value
		}
		return w.Nothing()
	}
	return w.control(n)
}

var quotes = walk.Quotes{
	IsHole:  func(n tree.Node) bool { return n.Kind() != "string_content" },
	Opens:   []string{"${", "$"},
	Escapes: strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, "$"),
}

func (w *walker) hole(n tree.Node) facts.ExprID {
	if n.Kind() == "interpolated_expression" {
		return w.Children(n)
	}
	return w.Visit(n)
}

func (w *walker) control(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "control_structure_body":
		if n.Find("null").OK() {
			return w.Nothing()
		}
		return w.Block(n)
	case "if_expression":
		return w.conditional(n)
	case "when_expression":
		return w.when(n)
	case "try_expression":
		return w.try(n)
	case "for_statement":
		w.Open()
		source := w.Visit(walk.After(n.Find("in")))
		element := w.Applied(w.Member(w.Applied(w.Dispatch(dispatch.Select, source, "iterator", []facts.ExprID{})), "next", facts.Methods))
		w.bind(cmp.Or(n.Find("variable_declaration"), n.Find("multi_variable_declaration")), w.Element(element, source), false)
		w.Visit(n.Find("control_structure_body"))
		w.Close()
		return 0
	case "assignment":
		if target := w.Visit(n.Child(0)); n.Child(1).OK() {
			walk.Reassign(w.Builder, n.Child(0).Text(), target, w.Visit(n.Child(1)), !n.Find("=").OK())
		}
		return 0
	case "jump_expression":
		if value := w.Children(n); n.Find("return").OK() {
			w.Return(value)
		}
		return w.Nothing()
	}
	w.Children(n)
	if result := results[n.Kind()]; result == "double" && strings.ContainsAny(n.Text(), "fF") {
		return w.Builtin("float")
	} else if n.Kind() == "boolean_literal" {
		return w.Text(w.Builtin(result), n.Text())
	} else if result != "" {
		return w.Builtin(result)
	}
	return 0
}

// arithmetic is on numbers and text. The operators of other types are not followed.
func (w *walker) arithmetic(left, right facts.ExprID) facts.ExprID {
	return w.Custom(jvm.OpArithmetic, w.Custom(java.OpPromote, left, 1, right), 0)
}

func (w *walker) try(n tree.Node) (value facts.ExprID) {
	for c := range n.Children() {
		w.Open()
		switch c.Kind() {
		case "catch_block":
			w.Let(c.Find("simple_identifier").Text(), w.typeIn(c))
			w.Visit(c.Find("statements"))
		case "statements":
			value = w.Visit(c)
		default:
			w.Visit(c)
		}
		w.Close()
	}
	return value
}

func (w *walker) conditional(n tree.Node) facts.ExprID {
	var values []facts.ExprID
	receivers := len(w.Receivers)
	defer func() { w.Receivers = w.Receivers[:receivers] }()
	w.Open()
	for c := range n.Children() {
		if c.Kind() != "control_structure_body" {
			w.condition(c)
		} else if values = append(values, w.Visit(c)); len(values) == 1 {
			w.Close()
			w.Receivers = w.Receivers[:receivers]
		}
	}
	if len(values) == 0 {
		w.Close()
		return 0
	}
	// After `if (x !is T) return` the variable is a T.
	if test := n.Child(0); test.Find("!is").OK() && len(values) == 1 {
		if name := walk.Last(test).Child(0); name == walk.Last(walk.Last(test)) {
			w.narrow(test.Child(0), w.Instance(w.Free(name.Text(), facts.Types)))
		}
	}
	return w.either(values)
}

func (w *walker) either(values []facts.ExprID) facts.ExprID {
	return w.Like(w.Custom(java.OpEither, 0, 0, values...), w.Union(values...))
}

// condition walks a test, and narrows the variables whose types it proves.
func (w *walker) condition(n tree.Node) {
	switch {
	case n.Kind() == "conjunction_expression":
		for c := range n.Children() {
			w.condition(c)
		}
	case n.Kind() == "check_expression" && n.Find("is").OK():
		w.Visit(n.Child(0))
		w.narrow(n.Child(0), w.typeIn(n))
	default:
		w.Visit(n)
	}
}

func (w *walker) narrow(variable tree.Node, t facts.ExprID) {
	if _, ok := w.Local(variable.Text()); ok {
		w.Let(variable.Text(), t)
	} else if variable.Text() == "this" {
		w.Receivers = append(w.Receivers, walk.Receiver{Value: t})
	}
}

func (w *walker) when(n tree.Node) facts.ExprID {
	w.Open()
	defer w.Close()
	subject := walk.Last(n.Find("when_subject"))
	value := w.Visit(subject)
	if variable := n.Find("when_subject").Find("variable_declaration"); variable.OK() {
		w.bind(variable, value, false)
		subject = variable.Child(0)
	}
	var values []facts.ExprID
	for entry := range n.Children() {
		if entry.Kind() == "when_subject" {
			continue
		}
		receivers := len(w.Receivers)
		w.Open()
		for c := range entry.Children() {
			switch test := c.Child(0); {
			case c.Kind() != "when_condition":
				values = append(values, w.Visit(c))
			case test.Find("is").OK() && test.Kind() == "type_test" && c == entry.Child(0) && entry.Find(",").Text() != ",": // a guard has become a condition
				w.narrow(subject, w.typeIn(test))
			default:
				w.condition(test)
			}
		}
		w.Close()
		w.Receivers = w.Receivers[:receivers]
	}
	if len(values) == 0 {
		return 0
	}
	return w.either(values)
}

// suffixed walks a value with the members and subscripts after it.
func (w *walker) suffixed(n tree.Node) (value facts.ExprID) {
	for c := range n.Children() {
		switch name := c.Find("simple_identifier"); {
		case c.Kind() == "indexing_suffix":
			args := append([]facts.ExprID{}, walk.Each(c, w.Visit)...)
			value = w.Invocation(c.Span(), w.Selection(w.Dispatch(dispatch.Select, value, "get", args), value, "get"), args...)
		case c.Kind() != "navigation_suffix":
			value = w.receiver(c, c.Next().Find("simple_identifier"))
		case c.Find("::").OK():
			value = w.reference(value, c)
		case name.OK():
			value = w.Select(value, name, nil)
		}
	}
	return value
}

// receiver walks what stands before a dot, which may be the name of a package.
func (w *walker) receiver(n, member tree.Node) facts.ExprID {
	if n.Kind() == "navigation_expression" && w.IsPackage(n.Text(), member.Text()) {
		return w.Module(n.Text())
	}
	return w.Visit(n)
}

func (w *walker) qualifier(name tree.Node) facts.ExprID {
	if name.Text() == "this" {
		return w.This()
	} else if !name.OK() {
		return 0
	}
	return w.Bare(name, facts.Values|facts.Types, nil)
}

// reference walks `::name` after a qualifier, if there is one.
func (w *walker) reference(qualifier facts.ExprID, n tree.Node) facts.ExprID {
	name := n.Find("simple_identifier")
	var function facts.ExprID
	switch {
	case !name.OK():
		return w.Like(w.Builtin("KClass", w.Instance(qualifier)), qualifier)
	case n.Kind() == "callable_reference" && !n.Find("type_identifier").OK():
		function = w.Ident(name, 0)
	default:
		function = w.Dot(qualifier, name, facts.Methods|facts.Values)
	}
	return w.Like(w.Custom(jvm.OpLiteral, w.Func(0), 0), function)
}
