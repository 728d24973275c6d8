package cfamily

import (
	"cmp"
	"strconv"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/cfamily"
)

// code walks the body of a function.
func (w *walker) code(body tree.Node) {
	outer := w.place
	w.inClass, w.inCode = false, true
	w.statement(body)
	w.place = outer
}

// statement walks a declaration or a statement, at whichever level.
func (w *walker) statement(n tree.Node) {
	switch n.Kind() {
	case "":
	case "declaration", "field_declaration", "function_definition":
		w.declaration(n)
	case "type_definition":
		w.typedef(n)
	case "alias_declaration":
		w.alias(templated(n), n.Field("name"), func() facts.ExprID { return w.typ(n.Field("type")) })
	case "concept_definition":
		w.alias(templated(n), n.Field("name"), func() facts.ExprID { w.expr(n.Child(1)); return 0 })
	case "struct_specifier", "union_specifier", "class_specifier", "enum_specifier":
		w.lone(n, templated(n))
	case "template_declaration":
		for child := range n.Children() {
			if kind := child.Kind(); kind != "template_parameter_list" && kind != "requires_clause" {
				w.statement(child)
			}
		}
	case "template_instantiation":
		w.typ(n.Field("type"))
		w.name(readDeclarator(n.Field("declarator")).name, anything)
	case "namespace_definition":
		w.namespaceDefinition(n)
	case "namespace_alias_definition":
		var meaning facts.ExprID
		for _, part := range segments(n.Child(1)) {
			meaning = w.lookup(meaning, part.Text(), facts.Types, rules.OpName)
		}
		w.passOn(n.Field("name"), meaning)
	case "using_declaration":
		w.using(n)
	case "access_specifier":
		w.private = n.Text() == "private"
	case "linkage_specification", "declaration_list", "friend_declaration", "ERROR", "expression_statement", "else_clause", "condition_clause",
		"init_statement", "case_statement", "labeled_statement", "field_declaration_list":
		w.children(n)
	case "compound_statement", "if_statement", "for_statement", "while_statement", "do_statement", "switch_statement", "try_statement",
		"catch_clause", "for_range_loop":
		w.block(n)
	case "parameter_list":
		w.parameters(n)
	case "field_initializer_list":
		w.memberInitializers(n)
	case "return_statement":
		if value := w.expr(n.Child(0)); w.returned != nil {
			*w.returned = cmp.Or(*w.returned, value)
		}
	default:
		w.expr(n)
	}
}

func (w *walker) block(n tree.Node) {
	outer := w.place
	w.useWords(n.Span().Start)
	w.inClass, w.inCode = false, true
	w.Open()
	if n.Kind() == "for_range_loop" {
		w.statement(n.Field("initializer"))
		d := readDeclarator(n.Field("declarator"))
		t := w.shaped(w.typ(n.Field("type")), d.whole, tree.Node{})
		w.bindAll(d.name, cmp.Or(t, w.Custom("", w.expr(n.Field("right")), rules.OpElement)))
		w.statement(n.Field("body"))
	} else {
		w.children(n)
	}
	w.useWords(n.Span().End)
	w.Close()
	w.place = outer
}

func (w *walker) expr(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "", "statement_identifier", "field_identifier", "string_content":
		return 0
	case "identifier", "type_identifier", "qualified_identifier", "template_function", "template_type":
		return w.name(n, anything)
	case "type_descriptor", "primitive_type", "sized_type_specifier":
		return w.typ(n)
	case "this":
		return w.pointer(w.Custom("", w.Ref(w.from), rules.OpThis))
	case "field_expression":
		return w.field(n)
	case "call_expression":
		return w.call(n)
	case "new_expression":
		w.arguments(n.Field("placement"))
		w.expr(n.Field("declarator"))
		return w.pointer(w.creation(n.Field("type"), n.Field("arguments")))
	case "compound_literal_expression":
		return w.creation(n.Field("type"), n.Field("value"))
	case "initializer_list":
		w.initializer(n, 0, 0)
		return 0
	case "lambda_expression":
		return w.lambda(n)
	case "compound_statement", "declaration", "function_definition", "parameter_list", "ERROR":
		w.statement(n)
		return 0
	case "offsetof_expression":
		w.member(w.typ(n.Field("type")), n.Field("member"))
		return w.Builtin("size_t")
	}
	if value, ok := w.literal(n); ok {
		return value
	}
	return w.operation(n)
}

func (w *walker) literal(n tree.Node) (facts.ExprID, bool) {
	switch n.Kind() {
	case "number_literal":
		return w.Builtin(numberType(strings.ToLower(n.Text()))), true
	case "concatenated_string":
		w.arguments(n)
		fallthrough
	case "string_literal", "raw_string_literal":
		if strings.HasPrefix(n.Text(), "L") {
			return w.pointer(w.Builtin("wchar_t")), true
		}
		return w.pointer(w.Builtin("char")), true
	case "char_literal":
		return w.Builtin("char"), true
	case "true", "false":
		return w.Builtin("bool"), true
	case "null", "nullptr":
		return w.Nothing(), true
	}
	return 0, false
}

func numberType(text string) string {
	switch real := !strings.Contains(text, "x") && strings.ContainsAny(text, ".e"); {
	case real && strings.HasSuffix(text, "f"):
		return "float"
	case real:
		return "double"
	}
	return arithmetic(strings.Repeat("unsigned ", strings.Count(text, "u")) + strings.Repeat("long ", strings.Count(text, "l")))
}

// operation walks the operands of anything else, and gives its type where the operator tells it.
func (w *walker) operation(n tree.Node) facts.ExprID {
	operands := append(w.arguments(n), 0, 0, 0)
	first, second := operands[0], operands[1]
	if n.Kind() == "assignment_expression" && n.Field("operator").Kind() == "=" {
		w.fill(w.slot(first), n.Field("right"))
	}
	switch operator := n.Field("operator").Kind(); n.Kind() {
	case "parenthesized_expression", "cast_expression", "assignment_expression", "update_expression", "subscript_argument_list":
		return first
	case "comma_expression":
		return second
	case "conditional_expression":
		return w.Custom("", second, rules.OpEither, operands[2])
	case "subscript_expression":
		return w.Custom("", first, rules.OpIndex, second)
	case "sizeof_expression", "alignof_expression":
		return w.Builtin("size_t")
	case "parameter_pack_expansion":
		return w.Spread(first)
	case "pointer_expression":
		if operator == "&" {
			return w.Builtin(rules.Pointer, first)
		}
		return w.Custom("", first, rules.OpTarget)
	case "unary_expression", "binary_expression":
		switch operator {
		case "!", "==", "!=", "<", ">", "<=", ">=", "&&", "||", "not", "and", "or":
			return w.Builtin("bool")
		}
		if n.Kind() == "unary_expression" {
			return first
		}
		return w.Custom(operator, first, rules.OpArithmetic, second)
	}
	return 0
}

func (w *walker) arguments(list tree.Node) []facts.ExprID {
	return walk.Each(list, w.expr)
}

func (w *walker) field(n tree.Node) facts.ExprID {
	receiver := w.expr(n.Field("argument"))
	switch n.Field("operator").Kind() {
	case "->":
		receiver = w.Custom("", receiver, rules.OpArrow)
	case ".*", "->*":
		field := n.Field("field")
		w.bare(field.Span(), field.Text(), facts.Values, rules.OpName)
		return 0
	}
	return w.member(receiver, n.Field("field"))
}

func (w *walker) member(receiver facts.ExprID, n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "qualified_identifier":
		return w.name(n, facts.Values)
	case "dependent_name":
		return w.member(receiver, n.Child(0))
	case "template_method":
		return w.Apply(w.member(receiver, n.Field("name")), w.templateArguments(n.Field("arguments"))...)
	}
	name, span := spell(n)
	return w.Use(span, w.Member(receiver, name, facts.Values))
}

func (w *walker) call(n tree.Node) facts.ExprID {
	function, list := n.Field("function"), n.Field("arguments")
	last := unqualified(function)
	template, target := last.Field("name").Text(), last.Field("arguments").Child(0)
	switch {
	case function.Kind() == "primitive_type":
		w.arguments(list)
		return w.typ(function)
	case template == "static_cast", template == "dynamic_cast", template == "reinterpret_cast", template == "const_cast":
		t := w.expr(target)
		w.arguments(list)
		return t
	case function.Kind() == "parenthesized_expression" && w.isFree(function.Child(0)):
		return w.castOrCall(function.Child(0), w.arguments(list))
	case w.isFree(function):
		callee := w.callee(function)
		w.pass(callee, list)
		return w.Call(callee, w.arguments(list)...)
	}
	callee := w.expr(function)
	args := w.arguments(list)
	w.calledParameter(function)
	if slot := w.slot(callee); slot == callee {
		w.pass(callee, list)
	} else if slot != 0 { // (*ops->write)(x) and handlers[i](x)
		w.Applied(slot, args...)
	}
	if made := w.Peek(callee).Args; (template == "make_unique" || template == "make_shared") && len(made) == 1 && isName(target.Field("type")) {
		w.construct(target.Field("type"), made[0], args)
	}
	return w.Call(callee, args...)
}

// isFree reports whether a node is a name that no local scope has.
func (w *walker) isFree(n tree.Node) bool {
	if n.Kind() != "identifier" || n.Text() == "" {
		return false
	}
	_, _, local := w.Lookup(n.Text(), w.callable())
	return !local
}

// callable is the space of a name that is called, which in C is never the struct of that name.
func (w *walker) callable() facts.Space {
	if w.cpp {
		return anything
	}
	return facts.Values
}

// callee records the use of a name that is called, with the conditions under which that is compiled.
func (w *walker) callee(n tree.Node) facts.ExprID {
	e := facts.Expr{Op: facts.OpCustom, N: rules.OpCallee, X: w.Ref(w.from), Name: n.Text(), Space: w.callable()}
	for test := range w.source.TestsAround(n.Span().Start) {
		e.Args = append(e.Args, w.Builtin(test))
	}
	return w.UseAs(n.Span(), n.Text(), w.First(w.Add(e)))
}

// castOrCall reads `(name)(x)`, of which only the name's declaration tells which it is.
func (w *walker) castOrCall(n tree.Node, args []facts.ExprID) facts.ExprID {
	meaning := w.lookup(0, n.Text(), anything, rules.OpName)
	w.UseAs(n.Span(), n.Text(), w.First(w.Custom("", meaning, rules.OpCast)))
	w.Call(w.UseAs(n.Span(), n.Text(), w.First(w.Custom("", meaning, rules.OpNoCast))), args...)
	return w.Call(meaning, args...)
}

// creation reads `new T(args)`, `T{args}` and `(T){args}`.
func (w *walker) creation(specifier, values tree.Node) facts.ExprID {
	t := w.typ(specifier)
	if _, args := w.initializer(values, t, 0); w.cpp && isName(specifier) {
		w.construct(specifier, t, args)
	}
	return t
}

// initializer walks what a value of the type t starts with, in the variable or field slot if there is one.
// It returns that value, and the items of a list.
func (w *walker) initializer(n tree.Node, t, slot facts.ExprID) (value facts.ExprID, items []facts.ExprID) {
	if n.Kind() != "initializer_list" && n.Kind() != "argument_list" {
		w.fill(slot, n)
		return w.expr(n), nil
	}
	inOrder := n.Kind() == "initializer_list"
	for item := range n.Children() {
		var place, field facts.ExprID
		if item.Kind() == "initializer_pair" {
			if place, item, inOrder = w.designated(item, t), item.Field("value"), false; w.Peek(place).Op == facts.OpMember {
				field = place
			}
		} else {
			if inOrder && t != 0 && len(items) < maxFields {
				field = w.Custom(strconv.Itoa(len(items)), t, rules.OpField)
			}
			place = w.First(field, w.Custom("", t, rules.OpElement))
		}
		if w.Peek(field).Op != facts.OpMember {
			field = w.First(field, slot)
		}
		value, _ = w.initializer(item, place, field)
		items = append(items, value)
	}
	if len(items) != 1 {
		value = 0
	}
	return value, items
}

// designated follows `.a.b[1] =` into a value.
func (w *walker) designated(pair tree.Node, place facts.ExprID) facts.ExprID {
	for n := range pair.Children() {
		switch {
		case n.FieldName() != "designator":
		case n.Kind() == "field_designator":
			place = w.member(place, n.Child(0))
		case n.Kind() == "field_identifier":
			place = w.member(place, n)
		default:
			w.arguments(n)
			place = w.Custom("", place, rules.OpElement)
		}
	}
	return place
}

func (w *walker) lambda(n tree.Node) facts.ExprID {
	outer, function := w.returned, n.Field("declarator")
	w.Open()
	for capture := range n.Field("captures").Children() {
		if capture.Kind() == "assignment_expression" {
			w.bind(capture.Field("left"), w.expr(capture.Field("right")))
		}
	}
	var types []facts.ExprID
	for _, p := range w.parameters(function.Field("parameters")) {
		types = append(types, p.Type)
	}
	result := w.result(0, function)
	w.returned = &result
	w.code(n.Field("body"))
	w.returned = outer
	w.Close()
	return w.Lambda(result, types...)
}
