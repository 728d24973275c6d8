package typescript

import (
	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

func (w *walker) statements(parent tree.Node) {
	for n := range parent.Children() {
		w.statement(n)
	}
}

func (w *walker) statement(n tree.Node) {
	outer := w.keep
	w.keep = discard
	defer func() { w.keep = outer }()
	if w.untyped {
		w.docDeclarations(n)
	}
	switch n.Kind() {
	case "", "empty_statement", "break_statement", "continue_statement":
	case "expression_statement":
		w.expr(n.Child(0), 0)
		w.asserted(n.Child(0))
	case "import_statement":
		w.importStatement(n)
	case "export_statement":
		w.exportStatement(n)
	case "return_statement":
		w.returned(n.Child(0))
	case "if_statement":
		w.ifStatement(n)
	case "switch_statement":
		w.switchStatement(n)
	case "for_in_statement":
		w.inBlock(func() { w.forEach(n) })
	case "while_statement":
		w.expr(n.Field("condition"), 0)
		w.inBlock(func() {
			w.narrow(n.Field("condition"), true)
			w.statement(n.Field("body"))
		})
	case "catch_clause":
		w.inBlock(func() {
			w.pattern(n.Field("parameter"), w.typ(n.Field("type")), w.local)
			w.statement(n.Field("body"))
		})
	case "statement_block", "for_statement", "do_statement", "try_statement", "finally_clause", "with_statement":
		w.inBlock(func() { w.statements(n) })
	case "labeled_statement", "else_clause", "ERROR", "program": // the last is a statement that was parsed apart
		w.statements(n)
	default:
		if !w.declaration(n, n, 0) {
			w.expr(n, 0)
		}
	}
}

func (w *walker) inBlock(walk func()) {
	outer := w.nested
	w.nested = true
	w.Open()
	walk()
	w.Close()
	w.nested = outer
}

// declaration walks n if it is one. whole is the statement that it is part of.
func (w *walker) declaration(n, whole tree.Node, flags facts.Flags) bool {
	h := head{name: n.Field("name"), whole: whole, body: n.Field("body"), flags: w.scoped(flags)}
	switch n.Kind() {
	case "lexical_declaration", "variable_declaration":
		w.variables(n, whole, h.flags)
	case "function_declaration", "generator_function_declaration", "function_signature":
		w.functionDeclaration(n, h)
	case "class_declaration", "abstract_class_declaration":
		w.classDeclaration(w.Current(), n, h)
	case "interface_declaration":
		w.interfaceDeclaration(n, h)
	case "type_alias_declaration":
		w.alias(n, h)
	case "enum_declaration":
		w.enum(n, h)
	case "internal_module", "module":
		w.namespace(n, h)
	case "ambient_declaration":
		w.ambientDeclaration(n, whole, flags)
	case "import_alias":
		w.bindImport(w.source(n.Child(0)), w.entity(n.Child(1), 0), reachOf(flags))
	default:
		return false
	}
	return true
}

func (w *walker) returned(n tree.Node) {
	if w.fn == nil {
		w.expr(n, 0)
		return
	}
	if !w.fn.declared {
		w.keep = hide
	}
	if value := w.expr(n, w.fn.expected); n.OK() {
		w.fn.results = append(w.fn.results, value)
	}
}

func (w *walker) forEach(n tree.Node) {
	w.keep = hide
	list := w.expr(n.Field("right"), 0)
	element := w.Element(w.Custom(rules.OpElement, list, 0), list)
	switch {
	case n.Find("in").OK():
		element = w.Index(w.Builtin("String"), element, w.Text(0, "0"))
	case n.Find("await").OK():
		element = w.awaited(element)
	}
	if n.Field("kind").OK() {
		w.pattern(n.Field("left"), element, w.local)
	} else {
		w.assign(n.Field("left"), element)
	}
	w.statement(n.Field("body"))
}

func (w *walker) ifStatement(n tree.Node) {
	condition, then, otherwise := n.Field("condition"), n.Field("consequence"), n.Field("alternative")
	w.expr(condition, 0)
	w.inBlock(func() {
		w.narrow(condition, true)
		w.statement(then)
	})
	if otherwise.OK() {
		w.inBlock(func() {
			w.narrow(condition, false)
			w.statement(otherwise)
		})
	}
	if leaves(then) {
		w.narrow(condition, false)
	} else if leaves(otherwise) {
		w.narrow(condition, true)
	}
}

// leaves reports whether what follows a statement is never reached through it.
func leaves(n tree.Node) bool {
	switch n.Kind() {
	case "return_statement", "throw_statement", "continue_statement", "break_statement":
		return true
	case "statement_block", "else_clause", "switch_case":
		var last tree.Node
		for c := range n.Children() {
			last = c
		}
		return leaves(last)
	}
	return false
}

func (w *walker) switchStatement(n tree.Node) {
	subject := bare(n.Field("value"))
	w.expr(subject, 0)
	w.inBlock(func() {
		var labels []tree.Node // of the cases that lead here
		for c := range n.Field("body").Children() {
			label := c.Field("value")
			w.expr(label, 0)
			labels = append(labels, label)
			restore := w.narrowToCases(subject, labels)
			for s := range c.Children() {
				if s != label {
					w.statement(s)
				}
			}
			restore()
			if leaves(c) {
				labels = nil
			}
		}
	})
}
