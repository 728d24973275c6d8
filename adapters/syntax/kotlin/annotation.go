package kotlin

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/jvm"
)

// isContext reports whether a function stands for the context parameters of the declaration after it.
func isContext(n tree.Node) bool {
	return n.Kind() == "function_declaration" && n.Find("fun").Text() == ""
}

func contextOf(n tree.Node) (context tree.Node) {
	for context = n.Prev(); context.OK() && (!context.Named() || context.IsComment()); {
		context = context.Prev()
	}
	if !isContext(context) {
		return tree.Node{}
	}
	return context
}

// annotations returns those among the modifiers of a declaration, on either side of its context parameters.
func annotations(n tree.Node) []tree.Node {
	all := slices.AppendSeq(slices.Collect(contextOf(n).Find("modifiers").Children()), n.Find("modifiers").Children())
	return slices.DeleteFunc(all, func(c tree.Node) bool { return c.Kind() != "annotation" })
}

// topLevel walks a file, and keeps the annotations that were made statements for the declaration after them.
func (w *walker) topLevel(root tree.Node) {
	for n := range root.Children() {
		if start := n.Span().Start; start > 0 && w.Source[start-1] == '@' {
			w.detached = append(w.detached, n)
			continue
		}
		w.annotated = n
		if w.Visit(n); !isContext(n) {
			w.detached = nil
		}
	}
}

func (w *walker) detachedFrom(n tree.Node) []tree.Node {
	if n != w.annotated {
		return nil
	}
	return w.detached
}

// modifiers walks the annotations of a declaration.
func (w *walker) modifiers(n tree.Node) {
	for _, c := range w.detachedFrom(n) {
		switch value := w.Visit(c); {
		case w.Peek(value).Name == jvm.OpMade:
			w.Decorate(w.Current(), w.Peek(value).X)
		case value != 0:
			w.Decorate(w.Current(), value)
		}
	}
	for _, c := range annotations(n) {
		w.annotation(c, true)
	}
}

// annotation walks one, or several in brackets. They are the current declaration's if own is set.
func (w *walker) annotation(n tree.Node, own bool) {
	for c := range n.Children() {
		name := cmp.Or(c.Find("user_type"), c)
		t := w.typ(name)
		w.Invoke(w.arguments(c), walk.Fixed(w.Peek(t).X), func(class facts.ExprID, args ...facts.ExprID) facts.ExprID {
			walk.Annotation(w.Builder, name, class, args, own)
			return 0
		})
	}
}

// decorators returns the names of a declaration's annotations, and its extent with them.
func (w *walker) decorators(n tree.Node) (names []string, whole domain.Span) {
	whole = domain.Span{Start: cmp.Or(contextOf(n), n).Span().Start, End: n.Span().End}
	for _, c := range w.detachedFrom(n) {
		name, _, _ := strings.Cut(c.Text(), "(")
		names, whole.Start = append(names, name), min(whole.Start, c.Span().Start-1)
	}
	for _, c := range annotations(n) {
		names = append(names, cmp.Or(c.Find("user_type"), c.Find("constructor_invocation").Child(0)).Text())
	}
	return names, whole
}
