package php

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/php"
)

var unescaper = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, `\$`, `$`)

// literal returns the text of a string that has nothing interpolated, and where that is.
func literal(n tree.Node) (text string, span domain.Span, ok bool) {
	if text = n.Text(); n.Kind() != "string" && n.Kind() != "encapsed_string" || len(text) < 2 {
		return "", span, false
	}
	for c := range n.Children() {
		if !isPlain(c) {
			return "", span, false
		}
	}
	if text, span = text[1:len(text)-1], n.Span(); strings.Contains(text, `\`) {
		text = unescaper.Replace(text)
	}
	return text, domain.Span{Start: span.Start + 1, End: span.End - 1}, true
}

func isPlain(part tree.Node) bool {
	return part.Kind() == "escape_sequence" || strings.HasPrefix(part.Kind(), "string")
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	// methodName is a method after the full name of its class: App\Report::send, or App\Report@send.
	methodName = regexp.MustCompile(`^\\?([A-Z]\w*(?:\\\w+)*)(?:::|@)([a-z_]\w*)$`)
)

func (w *walker) text(n tree.Node) facts.ExprID {
	text, span, ok := literal(n)
	if !ok {
		return w.Joined(w.Builtin("scalar"), walk.Each(n, func(c tree.Node) facts.ExprID {
			if isPlain(c) {
				return w.Text(0, unescaper.Replace(c.Text()))
			}
			return w.Visit(c)
		})...)
	}
	var method facts.ExprID
	if strings.Contains(text, "::") || strings.Contains(text, "@") && strings.Contains(text, `\`) {
		if m := methodName.FindStringSubmatch(text); m != nil {
			span.Start = span.End - int32(len(m[2]))
			method = w.callable(w.Free(rules.Full+dotted(m[1]), facts.Types), m[2], span)
		}
	}
	return w.Naming(w.Builtin("scalar"), text, method)
}

// callable records that a string may name a method of a class or an object.
func (w *walker) callable(owner facts.ExprID, name string, span domain.Span) facts.ExprID {
	return w.Use(span, w.Member(owner, name, facts.Methods))
}

// array gives a list, or a record. A pair of a class or $this and a name is also a use of that method.
func (w *walker) array(n tree.Node) facts.ExprID {
	var items []facts.ExprID
	for element := range n.Children() {
		first, second := element.Child(0), element.Child(1)
		label, _, labelled := literal(first)
		switch {
		case labelled && second.OK():
			items = append(items, w.Named(label, w.Visit(second)))
		case second.OK():
			items = append(items, w.Tuple(w.Visit(first), w.Visit(second)))
		case labelled && len(items) == 1 && !n.Child(2).OK() && ownsMethods(n.Child(0)) && identifier.MatchString(label):
			_, span, _ := literal(first)
			items = append(items, w.Naming(0, label, w.callable(items[0], label, span)))
		default:
			items = append(items, w.Visit(first))
		}
	}
	return w.List(0, items...)
}

func ownsMethods(element tree.Node) bool {
	value := element.Child(0)
	return !element.Child(1).OK() && (isClassName(value) || value.Text() == "$this" || value.Text() == "__CLASS__" || value.Kind() == "object_creation_expression")
}

func isClassName(n tree.Node) bool {
	return n.Kind() == "class_constant_access_expression" && n.Child(1).Text() == "class"
}

// spelled gives X::class as the text that it is, and any other value as it is.
func (w *walker) spelled(n tree.Node, value facts.ExprID) facts.ExprID {
	if name, ok := strings.CutPrefix(w.Peek(value).Name, rules.Full); ok && isClassName(n) {
		return w.Text(0, `\`+strings.ReplaceAll(name, ".", `\`))
	}
	return value
}

// entries walks an array that a file returns, as those of settings and translations do. Each of its keys, with
// those around it and dots between, is the argument of a call of rules.Entry.
func (w *walker) entries(array tree.Node, entry facts.ExprID, prefix string) {
	for element := range array.Children() {
		key, span, ok := literal(element.Child(0))
		value := element.Child(1)
		if !ok || !value.OK() {
			w.Children(element)
			continue
		}
		if w.Invocation(span, entry, w.Text(0, prefix+key)); value.Kind() == "array_creation_expression" {
			w.entries(value, entry, prefix+key+".")
		} else if _, _, plain := literal(value); !plain {
			w.Visit(value)
		}
	}
}

// constant gives a named one, or one of those that say where the code is. Paths start at the repository's root.
func (w *walker) constant(n tree.Node) facts.ExprID {
	switch n.Text() {
	case "__DIR__":
		return w.Text(0, path.Dir("/"+w.Header.Path))
	case "__FILE__":
		return w.Text(0, "/"+w.Header.Path)
	case "__NAMESPACE__":
		return w.Text(0, strings.ReplaceAll(w.namespace, ".", `\`))
	case "__CLASS__":
		return w.TypeOf(w.This())
	}
	return w.named(n, constants)
}

func (w *walker) subscript(n tree.Node) facts.ExprID {
	parts := append(walk.Each(n, w.Visit), 0, 0)
	if name := n.Child(0).Text(); name == "$_ENV" && parts[1] != 0 {
		w.Invocation(n.Child(1).Span(), w.Library(name), parts[1])
	}
	return w.Index(w.Custom(rules.OpElement, parts[0], 0), parts[0], parts[1])
}

// loop binds the variables of a foreach.
func (w *walker) loop(over, target tree.Node) {
	list := w.Visit(over)
	typed := w.Custom(rules.OpElement, list, 0)
	if target.Kind() != "pair" {
		w.assign(target, w.Element(typed, w.Add(facts.Expr{Op: facts.OpCall, X: w.Library("array_values"), Args: []facts.ExprID{list}})))
		return
	}
	pair := w.Element(0, list)
	w.assign(target.Child(0), w.Index(0, pair, w.Text(0, "0")))
	w.assign(target.Child(1), w.Index(typed, pair, w.Text(0, "1")))
}

var requestMethods = strings.Fields("get post put patch delete options any match")

// handlerName names a closure that is given after a path to a function that is called as one of HTTP's methods is, as in `get /items`.
func (w *walker) handlerName(call tree.Node) string {
	name, list := call.Field("name").Text(), call.Find("arguments")
	if !slices.Contains(requestMethods, name) {
		return ""
	}
	first, _, _ := literal(list.Child(0).Child(0))
	second, _, _ := literal(list.Child(1).Child(0))
	if url := cmp.Or(first, second); strings.HasPrefix(url, "/") || url != "" && walk.InFolder(w.Header.Path, "routes", "Routes") {
		return name + " " + url
	}
	return ""
}
