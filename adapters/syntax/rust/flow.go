package rust

import (
	"slices"
	"strconv"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/rust"
)

// flow walks blocks, branches, loops and whatever else only holds other expressions.
func (w *walker) flow(n tree.Node, expected facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "block":
		return w.block(n, expected)
	case "unsafe_block", "async_block", "const_block", "else_clause":
		return w.expr(n.Child(0), expected)
	case "if_expression", "while_expression":
		w.Open()
		w.expr(n.Field("condition"), 0)
		w.expr(n.Field("body"), 0)
		taken := w.expr(n.Field("consequence"), expected)
		w.Close()
		return w.branches(taken, w.expr(n.Field("alternative"), expected))
	case "match_expression":
		return w.match(n, expected)
	case "for_expression":
		over := w.expr(n.Field("value"), 0)
		element := w.Element(w.through(over, "IntoIterator"), over)
		w.Open()
		w.pattern(n.Field("pattern"), element)
		w.expr(n.Field("body"), 0)
		w.Close()
	case "let_declaration", "let_condition":
		w.let(n)
	case "return_expression":
		w.returns = append(w.returns, w.exprs(n)...)
	case "break_expression", "continue_expression", "unit_expression":
		w.exprs(n)
	default:
		if !w.item(n) {
			w.exprs(n)
		}
		return 0
	}
	return w.Nothing()
}

func (w *walker) block(n tree.Node, expected facts.ExprID) facts.ExprID {
	inBody := w.inBody
	w.inBody = true
	w.Open()
	value := w.Nothing()
	for statement := range n.Children() {
		if statement.Kind() != "expression_statement" {
			value = w.expr(statement, expected)
		} else if value = w.expr(statement.Child(0), expected); statement.Find(";").OK() {
			value = w.Nothing()
		}
	}
	w.Close()
	w.inBody = inBody
	return value
}

func (w *walker) let(n tree.Node) {
	declared := w.typ(n.Field("type"))
	value := w.expr(n.Field("value"), declared)
	w.expr(n.Field("alternative"), 0)
	if declared != 0 && !isOpenVec(n.Field("type")) {
		value = w.Like(declared, value)
	}
	w.pattern(n.Field("pattern"), w.First(value, declared))
}

func (w *walker) match(n tree.Node, expected facts.ExprID) facts.ExprID {
	subject := w.expr(n.Field("value"), 0)
	var values []facts.ExprID
	for arm := range n.Field("body").Children() {
		w.Open()
		for part := range arm.Field("pattern").Children() {
			if part.FieldName() == "condition" {
				w.expr(part, 0)
			} else {
				w.pattern(part, subject)
			}
		}
		values = append(values, w.expr(arm.Field("value"), expected))
		w.Close()
	}
	return w.branches(values...)
}

func (w *walker) branches(values ...facts.ExprID) facts.ExprID {
	return w.Like(w.Custom(rules.OpBranches, 0, 0, values...), w.Union(values...))
}

func (w *walker) bind(variable string, value facts.ExprID) {
	w.Bind(facts.Variable{Name: variable, Value: value, Space: facts.Values})
}

// pattern binds the variables of a pattern to the parts of subject.
func (w *walker) pattern(n tree.Node, subject facts.ExprID) {
	switch n.Kind() {
	case "identifier":
		// Only convention tells a constant or a variant from a new variable.
		if startsUpper(name(n)) {
			w.path(n, facts.Values)
		} else {
			w.bind(name(n), subject)
		}
	case "scoped_identifier":
		w.path(n, facts.Values)
	case "tuple_pattern":
		w.positions(n, func(i int) facts.ExprID { return w.Index(w.At(subject, i), subject, w.Text(0, strconv.Itoa(i))) })
	case "tuple_struct_pattern":
		shape := w.path(n.Field("type"), facts.Values)
		held := w.Union()
		if slices.Contains(keepingFunctions, n.Field("type").Text()) {
			held = subject
		}
		w.positions(n, func(i int) facts.ExprID { return w.Like(w.Custom(rules.OpPart, shape, i, subject), held) })
	case "struct_pattern":
		shape := w.path(n.Field("type"), facts.Types)
		for p := range n.Children() {
			if ident := p.Field("name"); p.Kind() == "field_pattern" && p.Field("pattern").OK() {
				w.pattern(p.Field("pattern"), w.field(shape, subject, ident))
			} else if p.Kind() == "field_pattern" {
				w.bind(name(ident), w.field(shape, subject, ident))
			}
		}
	case "slice_pattern":
		for p := range n.Children() {
			if p.Kind() == "captured_pattern" {
				w.pattern(p, subject)
			} else {
				w.pattern(p, w.through(subject, "IntoIterator"))
			}
		}
	default:
		for p := range n.Children() {
			w.pattern(p, subject)
		}
	}
}

// positions matches the parts of a tuple. After ".." their places are not known.
func (w *walker) positions(n tree.Node, part func(i int) facts.ExprID) {
	i := 0
	for p := range n.All() {
		switch {
		case p.Kind() == ",":
			i++
		case p.Kind() == "remaining_field_pattern":
			part = func(int) facts.ExprID { return 0 }
		case p.Named() && p.FieldName() != "type":
			w.pattern(p, part(i))
		}
	}
}
