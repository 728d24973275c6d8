package python

import (
	"regexp"
	"strconv"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

// stringLiteral walks a string, or several that stand side by side.
func (w *walker) stringLiteral(n tree.Node) facts.ExprID {
	if text := n.Text(); strings.HasPrefix(text, "b") || strings.HasPrefix(text, "rb") {
		return w.Builtin("bytes")
	}
	if text := content(n); text.OK() {
		return w.Naming(w.Builtin("str"), unescaped(text), w.dottedPath(text))
	}
	var parts []facts.ExprID
	for c := range n.Children() {
		switch c.Kind() {
		case "string_start", "string_end":
		case "string_content":
			parts = append(parts, w.Text(0, unescaped(c)))
		case "interpolation":
			for field := range c.Children() {
				if value := w.expr(field); field == c.Child(0) {
					parts = append(parts, value)
				}
			}
		default:
			parts = append(parts, w.expr(c))
		}
	}
	return w.Joined(w.Builtin("str"), parts...)
}

// unescaped is the text of a string's content, with the escapes that paths and patterns have.
func unescaped(content tree.Node) string {
	text := content.Text()
	for escape := range content.Children() {
		if spelled := escape.Text(); spelled == `\\` || spelled == "{{" || spelled == "}}" {
			text = strings.ReplaceAll(text, spelled, spelled[1:])
		}
	}
	return text
}

var dottedName = regexp.MustCompile(`^[A-Za-z_]\w*([.:][A-Za-z_]\w*){1,9}$`)

// dottedPath records that a string such as "shop.views.index" or "shop.main:app" may name a module or a symbol, as those in settings and in mock.patch do.
func (w *walker) dottedPath(n tree.Node) facts.ExprID {
	text := n.Text()
	if !strings.ContainsAny(text, ".:") || !dottedName.MatchString(text) {
		return 0
	}
	parts := strings.Split(strings.ReplaceAll(text, ":", "."), ".")
	value, module := w.Module(parts[0]), parts[0]
	for i, part := range parts[1:] {
		module += "." + part
		value = w.Custom(rules.OpDotted, value, i, w.Named(part, 0), w.Module(module))
	}
	last, span := parts[len(parts)-1], w.span(n)
	return w.UseAs(domain.Span{Start: max(span.End-int32(len(last)), span.Start), End: span.End}, last, value)
}

// namesInStrings records the fixtures and the members that a call's strings name.
func (w *walker) namesInStrings(function tree.Node, nodes []tree.Node, args []facts.ExprID) {
	switch method := lastName(function); {
	case method == "usefixtures", method == "getfixturevalue":
		for _, n := range nodes {
			if name := content(n); name.OK() {
				w.fixtureNamed(name)
			}
		}
	case len(nodes) < 2 || !content(nodes[1]).OK() || nodes[0].Kind() == "string":
	case method == "object" && lastName(function.Child(0)) == "patch", method == "setattr", method == "spy":
		name := content(nodes[1])
		w.UseAs(w.span(name), name.Text(), w.Custom(rules.OpMember, args[0], 0, w.Named(name.Text(), 0)))
	}
}

func (w *walker) number(n int) facts.ExprID { return w.Text(0, strconv.Itoa(n)) }
