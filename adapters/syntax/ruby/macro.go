package ruby

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/ruby"
)

// symbol returns the name that :a or "a" spells, and where, or "".
func symbol(n tree.Node) (string, domain.Span) {
	span := n.Span()
	switch {
	case n.Kind() == "simple_symbol":
		span.Start++
		return n.Text()[1:], span
	case n.Kind() == "string" && n.Child(0).Kind() == "string_content" && !n.Child(1).OK():
		return n.Child(0).Text(), n.Child(0).Span()
	case n.Kind() == "identifier" && n.Parent().Kind() == "alias":
		return n.Text(), span
	}
	return "", span
}

// generated declares the method that a call makes for one of its arguments.
func (w *walker) generated(call, argument tree.Node, suffix string, value facts.ExprID) *facts.Decl {
	name, span := symbol(argument)
	if name == "" {
		return &facts.Decl{}
	}
	d := w.member()
	d.Name, d.Value, d.Span, d.NameSpan, d.Doc = name+suffix, value, call.Span(), span, doc(call)
	d.Signature = language.Signature(w.Source[call.Span().Start:cmp.Or(call.Field("arguments"), call).Span().End])
	d.Params = []facts.Param{{Name: "arguments", Mode: facts.Variadic}}
	return w.Decl(w.Declare(d))
}

func (w *walker) attributes(call tree.Node, reads, writes bool) {
	for argument := range call.Field("arguments").Children() {
		if name, _ := symbol(argument); reads {
			w.generated(call, argument, "", w.Member(w.selfIf(w.body.singleton), "@"+name, facts.Values))
		}
		if writes {
			w.generated(call, argument, "=", 0)
		}
	}
}

// callbacks are the starts of the macros whose symbols name methods of the instance.
var callbacks = []string{"before_", "after_", "around_", "helper_method"}

// macro takes the calls in a class's body that declare something, and reports whether this is one.
func (w *walker) macro(call tree.Node, name string) bool {
	list := call.Field("arguments")
	switch name {
	case "attr_reader", "attr", "attr_writer", "attr_accessor":
		w.attributes(call, name != "attr_writer", name == "attr_writer" || name == "attr_accessor")
	case "include", "prepend", "extend":
		w.body.mixingIn = name != "extend"
		for module := range list.Children() {
			w.mixIn(w.Instance(w.Visit(module)), name == "extend" || w.body.singleton)
		}
		w.body.mixingIn = false
	case "module_function":
		w.mixIn(w.This(), true)
		w.Children(list)
	case "private", "protected", "public", "private_class_method":
		outer := w.body.flags
		if w.body.flags = facts.Exported; name == "public" {
			w.body.flags = 0
		}
		if w.Children(list); list.OK() {
			w.body.flags = outer
		}
	case "class_methods", "included":
		w.within(body{static: true, singleton: name == "class_methods"}, func() { w.Visit(call.Field("block").Field("body")) })
	case "alias_method":
		w.alias(call, list.Child(0), list.Child(1))
	default:
		w.convention(call, name)
		return false
	}
	return true
}

// convention adds what the common libraries' macros declare and refer to.
func (w *walker) convention(call tree.Node, name string) {
	list := call.Field("arguments")
	switch {
	case name == "define_method" || name == "belongs_to" || name == "has_one" || name == "has_many":
		w.generated(call, list.Child(0), "", 0)
	case name == "scope":
		w.generated(call, list.Child(0), "", 0).Flags |= facts.Static
	case name == "delegate":
		w.attributes(call, true, false)
	case name == "validate" || slices.ContainsFunc(callbacks, func(start string) bool { return strings.HasPrefix(name, start) }):
		for argument := range list.Children() {
			w.mention(argument)
		}
	}
}

// mention records a symbol as a use of the instance's method of that name.
func (w *walker) mention(n tree.Node) facts.ExprID {
	name, span := symbol(n)
	if name == "" {
		return 0
	}
	return w.Use(span, w.Member(w.selfIf(w.body.singleton), name, facts.Methods))
}

func (w *walker) alias(n, name, original tree.Node) {
	w.generated(n, name, "", w.Call(w.First(w.mention(original))))
}

// mixIn puts a module ahead of a class's earlier bases, or gives its methods to the class itself.
func (w *walker) mixIn(module facts.ExprID, static bool) {
	if static {
		w.Implied(facts.Decl{Name: rules.Extended, Kind: domain.KindField, Space: facts.Values, Flags: facts.Static, Type: module})
		return
	}
	w.Base(module)
	d := w.Decl(w.Class)
	d.Bases = append([]facts.ExprID{module}, d.Bases[:len(d.Bases)-1]...)
}
