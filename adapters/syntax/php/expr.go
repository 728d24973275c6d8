package php

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/datafile"
	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/php"
)

func (w *walker) expr(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "variable_name":
		if n.Text() == "$this" {
			return w.This()
		}
		value, _ := w.Local(n.Text())
		return value
	case "name", "qualified_name":
		return w.constant(n)
	case "null":
		return w.Nothing()
	case "member_access_expression", "nullsafe_member_access_expression":
		return w.member(w.Visit(n.Field("object")), n.Field("name"), facts.Values)
	case "member_call_expression", "nullsafe_member_call_expression":
		callee := w.member(w.Visit(n.Field("object")), n.Field("name"), facts.Methods)
		if callee != 0 && n.Field("object").Text() == "$this" {
			callee = w.OwnMember(callee, w.This(), n.Field("name").Text())
		}
		return w.call(callee, n)
	case "scoped_call_expression":
		return w.call(w.member(w.scope(n.Field("scope")), n.Field("name"), facts.Methods), n)
	case "scoped_property_access_expression":
		return w.member(w.scope(n.Field("scope")), lastName(n.Field("name")), facts.Values)
	case "class_constant_access_expression":
		class := w.scope(n.Child(0))
		if n.Child(1).Text() == "class" {
			return class
		}
		return w.member(class, n.Child(1), constants)
	case "function_call_expression":
		if f := n.Field("function"); f.Kind() == "name" || f.Kind() == "qualified_name" {
			return w.call(w.named(f, facts.Methods), n)
		}
		// Calling what a property holds is no call of the property.
		return w.call(w.First(w.Visit(n.Field("function"))), n)
	case "object_creation_expression", "attribute":
		return w.creation(n)
	case "anonymous_function_creation_expression", "arrow_function":
		return w.closure(n, "")
	case "assignment_expression", "reference_assignment_expression":
		value := w.Visit(n.Field("right"))
		w.assign(n.Field("left"), value)
		return value
	case "augmented_assignment_expression":
		w.augmented(n)
	case "subscript_expression":
		return w.subscript(n)
	case "array_creation_expression":
		return w.array(n)
	case "require_expression", "require_once_expression", "include_expression", "include_once_expression":
		w.Invocation(n.Span(), w.Library("require"), w.Children(n))
		return 0
	case "parenthesized_expression", "clone_expression", "argument", "property_initializer":
		return w.Visit(walk.Last(n))
	case "variadic_unpacking":
		return w.Spread(w.Children(n))
	case "conditional_expression":
		condition := w.Visit(n.Field("condition"))
		if body := n.Field("body"); body.OK() {
			condition = w.Visit(body)
		}
		return w.Union(condition, w.Visit(n.Field("alternative")))
	case "binary_expression":
		return w.binary(n)
	case "string", "encapsed_string":
		return w.text(n)
	case "integer", "float", "boolean":
		return w.Text(w.Builtin("scalar"), strings.ToLower(n.Text()))
	default:
		w.control(n)
	}
	return 0
}

func (w *walker) augmented(n tree.Node) {
	left := n.Field("left")
	before, added := w.Visit(left), w.Visit(n.Field("right"))
	if left.Kind() == "variable_name" && n.Field("operator").Kind() == ".=" {
		w.Assign(left.Text(), w.Joined(before, before, added))
	}
}

func (w *walker) control(n tree.Node) {
	switch n.Kind() {
	case "compound_statement", "colon_block":
		for c := range n.Children() {
			w.statement(c)
		}
	case "return_statement":
		if w.Current() == 0 && n.Parent().Kind() == "program" && n.Child(0).Kind() == "array_creation_expression" && !datafile.IsTranslated(w.Header.Path) {
			w.entries(n.Child(0), w.Library(rules.Entry), "")
		} else {
			w.Return(w.Children(n))
		}
	case "if_statement", "else_if_clause", "while_statement":
		w.conditional(n)
	case "else_clause", "case_statement", "default_statement", "for_statement":
		w.Branch(func() facts.ExprID { return w.Children(n) })
	case "foreach_statement":
		w.loop(n.Child(0), n.Child(1))
		w.Branch(func() facts.ExprID { return w.Visit(n.Child(2)) })
	case "catch_clause":
		w.Branch(func() facts.ExprID {
			w.Let(n.Field("name").Text(), w.typ(n.Field("type")))
			return w.Visit(n.Field("body"))
		})
	case "named_label_statement", "goto_statement", "declare_directive", "cast_type":
	default:
		w.Children(n)
	}
}

// statement gives a variable the type that a comment before the statement declares.
func (w *walker) statement(n tree.Node) {
	if tags := tagsOf(n); tags["@var"] != "" {
		w.hint = facts.Param{Name: cmp.Or(tags["name"], n.Child(0).Field("left").Text()), Type: w.docType(tags["@var"], 0)}
		w.Let(w.hint.Name, w.hint.Type)
	}
	w.Visit(n)
	w.hint = facts.Param{}
}

func (w *walker) conditional(n tree.Node) {
	condition, body := n.Field("condition"), n.Field("body")
	w.Branch(func() facts.ExprID {
		w.Visit(condition)
		w.narrow(condition, true)
		return w.Visit(body)
	})
	if last := cmp.Or(walk.Last(body), body); slices.Contains([]string{"return_statement", "continue_statement", "break_statement"}, last.Kind()) ||
		last.Child(0).Kind() == "throw_expression" {
		w.narrow(condition, false)
	}
	for c := range n.Children() {
		if c != condition && c != body {
			w.Visit(c)
		}
	}
}

// narrow binds the variables whose classes follow from a condition's holding, or not.
func (w *walker) narrow(n tree.Node, holds bool) {
	left, right := n.Field("left"), n.Field("right")
	switch operator := n.Field("operator").Kind(); {
	case n.Kind() == "parenthesized_expression":
		w.narrow(n.Child(0), holds)
	case n.Kind() == "unary_op_expression" && n.Find("!").OK():
		w.narrow(n.Child(0), !holds)
	case operator == "&&" && holds, operator == "||" && !holds:
		w.narrow(left, holds)
		w.narrow(right, holds)
	case operator == "instanceof" && holds && left.Kind() == "variable_name" && right.Kind() != "variable_name":
		t, ok := w.keyword(right.Text())
		if !ok {
			t = w.Instance(w.global(right.Text(), facts.Types))
		}
		earlier, _ := w.Local(left.Text())
		w.Let(left.Text(), w.Custom(rules.OpNarrowed, t, 0, earlier))
	}
}

func (w *walker) binary(n tree.Node) facts.ExprID {
	left := w.Visit(n.Field("left"))
	switch operator := n.Field("operator").Kind(); operator {
	case "instanceof":
		w.scope(n.Field("right"))
	case "|":
		switch right := w.Visit(n.Field("right")); n.Field("operator").Text() {
		case "|>": // f(...) has the value of a call already
			if n.Field("right").Find("arguments").Find("variadic_placeholder").OK() {
				return right
			}
			return w.Call(w.First(right), left)
		case ",": // in clone
			return left
		}
	case "??":
		return w.Union(left, w.Visit(n.Field("right")))
	case ".":
		return w.Joined(w.Builtin("scalar"), w.spelled(n.Field("left"), left), w.Visit(n.Field("right")))
	case "&&", "||":
		w.Branch(func() facts.ExprID {
			// Of a long chain only the nearest test is taken, which keeps it linear.
			w.narrow(cmp.Or(nearestTest(n.Field("left"), operator), n.Field("left")), operator == "&&")
			return w.Visit(n.Field("right"))
		})
	default:
		w.Visit(n.Field("right"))
	}
	return w.Builtin("scalar")
}

func nearestTest(chain tree.Node, operator string) (test tree.Node) {
	if chain.Field("operator").Kind() == operator {
		return chain.Field("right")
	}
	return test
}

func (w *walker) assign(target tree.Node, value facts.ExprID) {
	switch target.Kind() {
	case "variable_name":
		if target.Text() == w.hint.Name {
			value = w.hint.Type
		}
		w.Assign(target.Text(), value)
	case "by_ref":
		w.assign(target.Child(0), value)
	case "list_literal":
		for c := range target.Children() {
			w.assign(c, 0)
		}
	default:
		member := w.Visit(target)
		if d := w.properties[target.Field("name").Text()]; d != nil && target.Field("object").Text() == "$this" {
			if d.Value != 0 {
				value = w.Union(d.Value, value)
			}
			d.Value = cmp.Or(value, w.Union(0))
		} else if target.Kind() != "subscript_expression" {
			w.Store(member, value)
		}
	}
}

// scope walks what stands before "::" or after new, and returns the class.
func (w *walker) scope(n tree.Node) facts.ExprID {
	if n.Kind() != "name" && n.Kind() != "qualified_name" && n.Kind() != "relative_scope" {
		return w.Visit(n)
	}
	if t, ok := w.keyword(n.Text()); ok && slices.Contains([]string{"self", "static", "parent"}, n.Text()) {
		return w.TypeOf(t)
	}
	return w.named(n, facts.Types)
}

func (w *walker) member(x facts.ExprID, name tree.Node, space facts.Space) facts.ExprID {
	if name.Kind() != "name" {
		w.Visit(name)
		return 0
	}
	return w.Dot(x, name, space)
}

func (w *walker) arguments(n tree.Node) []facts.ExprID {
	return walk.Each(n.Find("arguments"), func(c tree.Node) facts.ExprID {
		if name := c.Field("name"); name.OK() {
			return w.Named(name.Text(), w.Visit(c))
		} else if c.Kind() == "variadic_placeholder" {
			return w.Spread(0)
		} else if kind := c.Child(0).Kind(); kind == "anonymous_function_creation_expression" || kind == "arrow_function" {
			return w.closure(c.Child(0), w.handlerName(n))
		}
		return w.Visit(c)
	})
}

func (w *walker) call(callee facts.ExprID, n tree.Node) facts.ExprID {
	return w.Call(callee, w.arguments(n)...)
}

func (w *walker) creation(n tree.Node) facts.ExprID {
	if n.Find("declaration_list").OK() {
		w.arguments(n)
		id := w.Anonymous(n)
		w.classBody(id, n)
		return w.Object(id)
	}
	name := n.Child(0)
	class := w.scope(name)
	if name.Text() == "self" || name.Text() == "static" {
		w.UseAs(name.Span(), name.Text(), class)
	} else if name.Kind() != "name" && name.Kind() != "qualified_name" {
		class = 0
	}
	made := w.New(class, w.arguments(n)...)
	if n.Kind() == "attribute" && n.Parent().Parent().Parent().Kind() != "simple_parameter" {
		w.Decorate(w.Current(), made)
	}
	return made
}

func (w *walker) closure(n tree.Node, name string) facts.ExprID {
	var declared facts.ExprID
	w.OpenLambda(n.Span(), name)
	result := w.Returned(func() {
		w.Visit(n.Find("attribute_list"))
		w.parameters(n, nil)
		declared = w.typ(n.Field("return_type"))
		if value := w.Visit(n.Field("body")); value != 0 {
			w.Return(value)
		}
	})
	return w.CloseLambda(w.Lambda(cmp.Or(declared, result)), result)
}
