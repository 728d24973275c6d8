package rust

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/rust"
)

// Macros are not expanded. Their arguments are read as the code that they look
// like, and failing that as a run of tokens with paths and calls in it.

// maxMacros bounds how often the text inside nested macros is parsed again.
const maxMacros = 6

// reparse walks the inside of a token tree, between two pieces of text, if that parses without error.
func (w *walker) reparse(tokens tree.Node, before, after string, walk func(root tree.Node)) bool {
	text := tokens.Text()
	if len(text) < 2 || w.macros >= maxMacros {
		return false
	}
	parsed, err := dialect.Grammar.Parse([]byte(before + text[1:len(text)-1] + after))
	if err != nil || parsed.Damaged() || before != "" && parsed.Root().Child(1).OK() {
		return false
	}
	shift := w.shift
	w.shift += tokens.Span().Start + 1 - int32(len(before))
	w.macros++
	walk(parsed.Root())
	w.macros--
	w.shift = shift
	return true
}

// itemMacro walks a macro that stands among items, and may hold some.
func (w *walker) itemMacro(n tree.Node) {
	w.Call(w.path(n.Field("macro"), facts.Macros))
	if w.instantiate(n) {
		w.tokens(n.Find("token_tree"))
	} else {
		w.itemTokens(n.Find("token_tree"))
	}
}

func (w *walker) itemTokens(tokens tree.Node) {
	if w.reparse(tokens, "", "", w.items) {
		return
	}
	// As in cfg_if!, blocks of items may stand among other tokens.
	if strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(tokens.Text(), "{")), "if #") {
		for group := range tokens.Children() {
			if strings.HasPrefix(group.Text(), "{") {
				w.itemTokens(group)
			}
		}
		return
	}
	w.arguments(tokens)
}

func (w *walker) macro(n tree.Node) facts.ExprID {
	callee, called, tokens := w.path(n.Field("macro"), facts.Macros), lastName(n.Field("macro")), n.Find("token_tree")
	w.Applied(callee)
	if strings.Contains(called, "quote") {
		return 0 // code for elsewhere
	}
	args := w.arguments(tokens)
	first := append(args, 0)[0]
	switch called {
	case "vec":
		return w.List(w.Builtin("Vec", first), args...)
	case "format":
		if format := tokens.Child(0); isString(format) && len(args) > 0 {
			return w.formatted(content(format), args[1:])
		}
		return w.Builtin("String")
	case "concat":
		return w.Joined(0, args...)
	case "panic", "unreachable", "todo", "unimplemented":
		return w.Nothing()
	case "dbg", "pin":
		return first
	}
	return w.Like(0, w.Invocation(w.span(n.Field("macro")), callee, args...))
}

// arguments walks what a macro is given, and returns the values if they are a list of expressions.
func (w *walker) arguments(tokens tree.Node) (values []facts.ExprID) {
	if !slices.ContainsFunc(slices.Collect(tokens.Children()), func(n tree.Node) bool { return !strings.HasSuffix(n.Kind(), "_literal") }) {
		for literal := range tokens.Children() {
			if values = append(values, 0); isString(literal) {
				values[len(values)-1] = w.Text(0, content(literal))
			}
		}
		return values
	}
	body := func(root tree.Node) tree.Node { return root.Child(0).Field("body") }
	asList := func(root tree.Node) {
		for arg := range body(root).Child(0).Children() {
			if arg.Kind() == "assignment_expression" && arg.Field("left").Kind() == "identifier" {
				values = append(values, w.Named(name(arg.Field("left")), w.expr(arg.Field("right"), 0))) // an argument of a format string
			} else {
				values = append(values, w.expr(arg, 0))
			}
		}
	}
	if !w.reparse(tokens, "fn f(){[", "\n]}", asList) &&
		!w.reparse(tokens, "fn f(){", "\n}", func(root tree.Node) { w.block(body(root), 0) }) {
		w.tokens(tokens)
	}
	return values
}

func (w *walker) macroRules(n tree.Node) {
	id := w.declare(n, domain.KindMacro, facts.Macros)
	if id == 0 {
		return
	}
	w.templates[w.Decl(id).Name] = templatesOf(n)
	if d := w.Decl(id); !d.Flags.Has(facts.Local) {
		w.mark(rules.MacroMark+d.Name, d.NameSpan, d.Flags&facts.Exported, w.Ref(id))
	}
	w.within(id, func(*facts.Decl) {
		for rule := range n.Children() {
			w.tokens(rule.Field("right"))
		}
	})
}

// tokens finds the paths, members and calls in a run of tokens. A lone name in
// lower case is taken only for a variable, since it may be a macro's own word.
func (w *walker) tokens(group tree.Node) {
	var value facts.ExprID
	for n := range group.All() {
		before, after := n.Prev().Text(), n.Next()
		switch kind := n.Kind(); {
		case kind == "token_tree", kind == "token_repetition":
			w.tokens(n)
			value = w.afterGroup(value, n)
		case kind == "identifier", kind == "self", kind == "super", kind == "crate", kind == "metavariable":
			value = w.token(n, value, before, after)
		case n.Text() != "." && n.Text() != "::" && n.Text() != "!":
			value = 0
		}
	}
}

// afterGroup is the value of what precedes a bracketed group, together with it: a call, or a struct literal.
func (w *walker) afterGroup(head facts.ExprID, group tree.Node) facts.ExprID {
	switch before := group.Prev(); {
	case head == 0 || before.Kind() == "token_tree":
	case strings.HasPrefix(group.Text(), "("):
		return w.Call(head)
	case strings.HasPrefix(group.Text(), "{") && startsUpper(before.Text()):
		for n := range group.Children() {
			if n.Kind() == "identifier" && strings.Contains("{,", n.Prev().Text()) && strings.Contains(":,}", n.Next().Text()) {
				w.field(head, 0, n)
			}
		}
	}
	return 0
}

// paths records the paths of two or more names among an attribute's tokens, whose other words are its own.
func (w *walker) paths(group tree.Node) {
	var value facts.ExprID
	for n := range group.Children() {
		if before := n.Prev().Text(); n.Kind() == "token_tree" {
			w.paths(n)
			value = w.afterGroup(value, n)
		} else if before == "::" || n.Next().Text() == "::" {
			value = w.token(n, value, before, n.Next())
		} else if before == "=" && n.Kind() == "identifier" && n.Next().Text() != "!" { // value_parser = parse_size
			value = w.use(n, w.Name(name(n), facts.Types|facts.Values))
		} else {
			value = 0
		}
	}
}

func (w *walker) token(n tree.Node, receiver facts.ExprID, before string, after tree.Node) facts.ExprID {
	called := strings.HasPrefix(after.Text(), "(")
	space := facts.Types | facts.Values
	switch {
	case after.Text() == "::":
		space = facts.Types
	case after.Text() == "!":
		space = facts.Macros
	case called || !startsUpper(name(n)):
		space = facts.Values
	}
	switch {
	case n.Kind() == "metavariable":
		return w.head(n, space)
	case slices.Contains([]string{"fn", "struct", "enum", "mod", "let", "'", "$"}, before):
		return 0
	case before == "." && called:
		return w.use(n, w.Member(receiver, name(n), facts.Methods))
	case before == ".":
		return w.use(n, w.Member(receiver, name(n), rules.Fields))
	case before == "::":
		return w.segment(receiver, n, space)
	case space == facts.Values && !called:
		return w.Name(name(n), space)
	}
	return w.head(n, space)
}
