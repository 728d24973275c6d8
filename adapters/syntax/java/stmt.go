package java

import (
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/java"
)

func (w *walker) statement(n tree.Node) { w.expr(n, 0) }

// compound walks what is no expression: a statement, a part of one, or text that did not parse.
func (w *walker) compound(n tree.Node) {
	switch n.Kind() {
	case "local_variable_declaration":
		w.variables(n)
	case "return_statement":
		w.end(w.exit, n.Child(0))
	case "yield_statement":
		w.end(w.yield, n.Child(0))
	case "block", "constructor_body", "for_statement", "try_with_resources_statement", "catch_clause":
		w.scoped(n)
	case "if_statement", "while_statement":
		// After `if (!(x instanceof T t)) return;` the variable is still in scope.
		if strings.Contains(n.Field("condition").Text(), "!(") {
			w.children(n)
		} else {
			w.scoped(n)
		}
	case "enhanced_for_statement":
		w.forEach(n)
	case "catch_formal_parameter":
		w.caught(n)
	case "resource":
		w.resource(n)
	case "explicit_constructor_invocation":
		w.delegation(n)
	case "labeled_statement":
		w.statement(n.Child(1))
	case "break_statement", "continue_statement":
	case "method_declaration", "constructor_declaration":
		w.statement(n.Field("body"))
	default:
		if _, isType := typeKinds[n.Kind()]; isType {
			w.typeDeclaration(n, facts.Local)
		} else if w.typ(n) == 0 {
			w.children(n)
		}
	}
}

func (w *walker) children(n tree.Node) {
	for c := range n.Children() {
		w.statement(c)
	}
}

func (w *walker) scoped(n tree.Node) {
	w.Open()
	w.children(n)
	w.Close()
}

// end walks a value with which a function or a switch expression ends.
func (w *walker) end(to *exit, value tree.Node) {
	if value.OK() {
		result := w.expr(value, to.expected)
		to.values = append(to.values, result)
	}
}

func (w *walker) variables(n tree.Node) {
	w.annotate(n)
	var declared facts.ExprID
	if t := n.Field("type"); !w.isInferred(t) {
		declared = w.typ(t)
	}
	for declarator := range n.Children() {
		if declarator.Kind() == "variable_declarator" {
			w.variable(declarator, declared)
		}
	}
}

// variable binds the name of a declarator to its declared type or, if that is 0, to its value.
func (w *walker) variable(declarator tree.Node, declared facts.ExprID) {
	name, value := declarator.Field("name").Text(), declarator.Field("value")
	if declared == 0 {
		w.Let(name, w.expr(value, 0))
		return
	}
	declared = w.arrayOf(declared, declarator.Field("dimensions"))
	w.Let(name, declared)
	w.Let(name, walk.Initialized(w.Builder, declared, w.expr(value, declared), value.OK()))
}

func (w *walker) resource(n tree.Node) {
	switch t := n.Field("type"); {
	case !t.OK():
		w.children(n)
	case w.isInferred(t):
		w.variable(n, 0)
	default:
		w.variable(n, w.typ(t))
	}
}

func (w *walker) forEach(n tree.Node) {
	w.Open()
	defer w.Close()
	w.annotate(n)
	source := w.expr(n.Field("value"), 0)
	element := w.First(w.Argument(source, rules.Array, 0), w.Argument(source, "Iterable", 0))
	if t := n.Field("type"); !w.isInferred(t) {
		element = w.arrayOf(w.typ(t), n.Field("dimensions"))
	}
	w.Let(n.Field("name").Text(), w.Element(element, source))
	w.statement(n.Field("body"))
}

func (w *walker) caught(n tree.Node) {
	w.annotate(n)
	var types []facts.ExprID
	for t := range n.Find("catch_type").Children() {
		types = append(types, w.typ(t))
	}
	w.Let(n.Field("name").Text(), w.either(types...))
}

// switchOn walks a switch, be it a statement or an expression.
func (w *walker) switchOn(n tree.Node, expected facts.ExprID) facts.ExprID {
	subject, outer := w.expr(n.Field("condition"), 0), w.yield
	results := &exit{expected: expected}
	w.yield = results
	w.Open()
	for branch := range n.Field("body").Children() {
		isRule := branch.Kind() == "switch_rule"
		if isRule {
			w.Open()
		}
		for c := range branch.Children() {
			switch {
			case c.Kind() == "switch_label":
				w.label(c, subject)
			case isRule && c.Kind() == "expression_statement":
				w.end(results, c.Child(0))
			default:
				w.statement(c)
			}
		}
		if isRule {
			w.Close()
		}
	}
	w.Close()
	w.yield = outer
	return w.either(results.values...)
}

func (w *walker) label(n tree.Node, subject facts.ExprID) {
	for c := range n.Children() {
		switch _, _, local := w.Lookup(c.Text(), facts.Values); {
		case c.Kind() == "pattern":
			w.pattern(c.Child(0), subject)
		case c.Kind() == "identifier" && !local:
			constant, member := w.Name(c.Text(), facts.Values), w.Member(subject, c.Text(), facts.Values)
			w.UseAs(c.Span(), c.Text(), w.Custom(rules.OpLabel, subject, 0, member, constant))
		default:
			w.statement(c)
		}
	}
}

// pattern binds the variables of a type pattern or a record pattern that is matched against subject.
func (w *walker) pattern(n tree.Node, subject facts.ExprID) {
	t := n.Child(0)
	if n.Kind() != "record_pattern" {
		if !w.isInferred(t) {
			subject = w.typ(t)
		}
		w.Let(walk.Last(n).Text(), subject)
		return
	}
	record, i := w.typ(t), 0
	for component := range n.Find("record_pattern_body").Children() {
		w.pattern(component, w.Custom(rules.OpComponent, record, i))
		i++
	}
}
