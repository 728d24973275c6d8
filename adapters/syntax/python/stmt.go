package python

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

func (w *walker) block(n tree.Node) {
	for c := range n.Children() {
		w.statement(c)
	}
}

func (w *walker) statement(n tree.Node) {
	switch n.Kind() {
	case "expression_statement":
		w.expressionStatement(n)
	case "function_definition", "class_definition":
		w.definition(n, n)
	case "decorated_definition":
		w.definition(n, n.Field("definition"))
	case "import_statement":
		w.importModules(n)
	case "import_from_statement":
		w.importNames(n)
	case "type_alias_statement":
		w.typeStatement(n)
	case "if_statement":
		w.conditional(slices.Collect(n.Children()))
	case "for_statement", "while_statement":
		w.loop(n)
	case "try_statement":
		w.try(n)
	case "with_statement":
		w.with(n)
	case "match_statement":
		w.match(n)
	case "block":
		w.block(n)
	case "ERROR":
		w.damaged(n)
	default:
		w.simpleStatement(n)
	}
}

func (w *walker) simpleStatement(n tree.Node) {
	switch n.Kind() {
	case "return_statement":
		if n.Child(0).OK() {
			w.frame.returns = append(w.frame.returns, w.expr(n.Child(0)))
		}
		w.frame.ended = true
	case "raise_statement", "continue_statement":
		w.children(n)
		w.frame.ended = true
	case "assert_statement":
		w.children(n)
		w.assume(n.Child(0), true)
	case "global_statement", "nonlocal_statement":
		w.outerNames(n)
	case "future_import_statement":
	default:
		w.expr(n)
	}
}

func (w *walker) expressionStatement(n tree.Node) {
	w.children(n)
	switch e := n.Child(0); e.Kind() {
	case "call":
		if function := e.Child(0); lastName(function) == "assertIsInstance" {
			w.assume(e, true)
		} else if strings.HasPrefix(function.Text(), "__all__.") {
			w.listExports(e.Child(1))
		}
	case "assignment", "augmented_assignment":
		if w.frame == w.module && e.Child(0).Text() == "__all__" {
			w.listExports(e.Field("right"))
		}
	}
}

func (w *walker) outerNames(n tree.Node) {
	f := w.frame
	if f.outer == nil {
		f.outer = map[string]*frame{}
	}
	for c := range n.Children() {
		owner := w.module
		if n.Kind() == "nonlocal_statement" {
			for owner = f.parent; owner != nil && owner.kind != functionFrame; {
				owner = owner.parent
			}
		}
		if owner != nil && owner != f {
			f.outer[c.Text()] = owner
		}
		if owner == w.module {
			w.read(c)
		}
	}
}

// conditional walks the parts of an if statement: a condition, its block, and the clauses after them.
func (w *walker) conditional(parts []tree.Node) {
	if len(parts) == 0 {
		return
	}
	condition := parts[0]
	if oneOf(condition.Kind(), "elif_clause", "else_clause") {
		w.conditional(append(slices.Collect(condition.Children()), parts[1:]...))
		return
	}
	if oneOf(condition.Kind(), "block", "ERROR") {
		w.statement(condition)
		w.conditional(parts[1:])
		return
	}
	w.expr(condition)
	rest := parts[1:]
	taken := w.branch(func() {
		w.assume(condition, true)
		for ; len(rest) > 0 && !oneOf(rest[0].Kind(), "elif_clause", "else_clause"); rest = rest[1:] {
			w.statement(rest[0])
		}
	})
	w.join(taken, w.branch(func() {
		w.assume(condition, false)
		w.conditional(rest)
	}))
}

func (w *walker) loop(n tree.Node) {
	condition, source := n.Field("condition"), w.expr(n.Field("right"))
	w.expr(condition)
	turn := w.branch(func() {
		w.assume(condition, true)
		w.assign(n.Field("left"), w.each(source), asVariable)
		for c := range n.Children() {
			if oneOf(c.Kind(), "block", "ERROR") {
				w.statement(c)
			}
		}
	})
	turn.ended = false // it may have left by a break
	w.join(turn, outcome{})
	if otherwise := n.Field("alternative"); otherwise.OK() {
		w.join(w.branch(func() { w.block(otherwise) }), outcome{})
	}
}

func (w *walker) element(x facts.ExprID) facts.ExprID { return w.operation(rules.OpElement, x, 0) }

// each is the variable of a loop over x.
func (w *walker) each(x facts.ExprID) facts.ExprID { return w.Element(w.element(x), x) }

// operation is a custom operation of which nothing is known where its operand is unknown.
func (w *walker) operation(op string, x facts.ExprID, n int, args ...facts.ExprID) facts.ExprID {
	if x == 0 {
		return 0
	}
	return w.Custom(op, x, n, args...)
}

func (w *walker) try(n tree.Node) {
	body := w.branch(func() { w.block(n.Field("body")) })
	resume := func() {
		for _, key := range body.keys {
			w.frame.set(key, body.slots[key])
		}
	}
	var ways []outcome
	for c := range n.Children() {
		if oneOf(c.Kind(), "except_clause", "except_group_clause", "ERROR") {
			ways = append(ways, w.branch(func() {
				w.join(w.branch(resume), outcome{}) // the body may have stopped anywhere
				w.handler(c)
			}))
		}
	}
	ways = append(ways, w.branch(func() {
		resume()
		w.block(n.Find("else_clause"))
		w.frame.ended = w.frame.ended || body.ended
	}))
	if !slices.ContainsFunc(ways, func(o outcome) bool { return !o.ended }) {
		resume() // for the finally clause
	}
	w.join(ways...)
	w.block(n.Find("finally_clause"))
}

func (w *walker) handler(n tree.Node) {
	for c := range n.Children() {
		if c.Kind() != "as_pattern" {
			w.statement(c)
			continue
		}
		classes := w.expr(c.Child(0))
		w.assign(c.Field("alias").Child(0), w.Custom(rules.OpIs, 0, 0, classes), asVariable)
	}
}

func (w *walker) with(n tree.Node) {
	async := 0
	if n.Find("async").OK() {
		async = 1
	}
	for item := range n.Find("with_clause").Children() {
		value := item.Child(0)
		if value.Kind() == "parenthesized_expression" {
			value = value.Child(0)
		}
		if value.Kind() != "as_pattern" {
			w.expr(value)
			continue
		}
		manager := w.expr(value.Child(0))
		w.assign(value.Field("alias").Child(0), w.Like(w.operation(rules.OpEnter, manager, async), manager), asVariable)
	}
	ended := w.frame.ended
	w.block(n.Field("body"))
	if strings.Contains(strings.ToLower(n.Find("with_clause").Text()), "raises") { // the manager swallows the exception
		w.frame.ended = ended
	}
}

func (w *walker) match(n tree.Node) {
	var subjects []facts.ExprID
	for c := range n.Children() {
		if c.FieldName() == "subject" {
			subjects = append(subjects, w.expr(c))
		}
	}
	value, subject := w.Tuple(subjects...), tree.Node{}
	if len(subjects) == 1 {
		value, subject = subjects[0], n.Field("subject")
	}
	ways := []outcome{{}}
	for clause := range n.Field("body").Children() {
		ways = append(ways, w.branch(func() { w.caseClause(clause, subject, value) }))
	}
	w.join(ways...)
}

func (w *walker) caseClause(clause, subject tree.Node, value facts.ExprID) {
	if clause.Child(1).Kind() == "case_pattern" {
		w.sequencePattern(clause, value)
	} else if matched := w.pattern(clause.Find("case_pattern"), value); matched != value {
		w.narrow(subject, func(facts.ExprID) facts.ExprID { return matched })
	}
	guard := clause.Field("guard").Child(0)
	w.expr(guard)
	w.assume(guard, true)
	w.block(clause.Field("consequence"))
}

// pattern binds the names in a pattern, and returns the value where it matches.
func (w *walker) pattern(n tree.Node, value facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "case_pattern":
		return w.pattern(n.Child(0), value)
	case "as_pattern":
		value = w.pattern(n.Child(0), value)
		w.assign(n.Child(1), value, asVariable)
	case "union_pattern":
		var options []facts.ExprID
		for c := range n.Children() {
			options = append(options, w.pattern(c, value))
		}
		return w.Union(options...)
	case "class_pattern":
		return w.classPattern(n, value)
	case "dotted_name":
		if n.Child(1).OK() {
			w.dotted(n)
		} else {
			w.assign(n.Child(0), value, asVariable)
		}
	case "list_pattern", "tuple_pattern":
		w.sequencePattern(n, value)
	case "splat_pattern":
		w.assign(n.Child(0), 0, asVariable)
	default:
		for c := range n.Children() {
			w.pattern(c, 0)
		}
	}
	return value
}

func (w *walker) sequencePattern(n tree.Node, value facts.ExprID) {
	i := 0
	for c := range n.Children() {
		if c.Kind() != "case_pattern" {
			continue
		}
		w.pattern(c, w.operation(rules.OpUnpack, value, i))
		if i++; c.Child(0).Kind() == "splat_pattern" {
			value = 0
		}
	}
}

func (w *walker) classPattern(n tree.Node, value facts.ExprID) facts.ExprID {
	value = w.Custom(rules.OpIs, value, 0, w.dotted(n.Child(0)))
	for c := range n.Children() {
		if keyword := c.Child(0); keyword.Kind() == "keyword_pattern" {
			field := keyword.Child(0)
			w.pattern(keyword.Child(1), w.Use(w.span(field), w.Member(value, field.Text(), 0)))
		} else if c.Kind() == "case_pattern" {
			w.pattern(c, 0)
		}
	}
	return value
}

func (w *walker) dotted(n tree.Node) facts.ExprID {
	_, value := w.read(n.Child(0))
	for c := range n.Children() {
		if c != n.Child(0) {
			value = w.Use(w.span(c), w.Member(value, c.Text(), 0))
		}
	}
	return value
}

// damaged walks what could not be parsed, in which the head of a definition still declares its name.
func (w *walker) damaged(n tree.Node) {
	for c := range n.Children() {
		if c.Kind() == "identifier" && oneOf(c.Prev().Kind(), "def", "class") {
			w.bareDefinition(c)
		} else {
			w.statement(c)
		}
	}
}
