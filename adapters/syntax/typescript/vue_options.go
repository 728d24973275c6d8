package typescript

import (
	"slices"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// defaultComponent walks the default export of a component's script, which tells more of the component.
func (w *walker) defaultComponent(statement tree.Node) {
	defer w.restore(w.place)
	id, value := w.component.id, bare(statement.Field("value"))
	d := w.Decl(id)
	if class := statement.Field("declaration"); class.OK() {
		w.declaration(class, statement, 0)
		d.Bases = append(d.Bases, w.Instance(w.Name(w.source(class.Field("name")), facts.Types)))
		return
	}
	whole := w.span(statement)
	d.Span = domain.Span{Start: min(d.Span.Start, whole.Start), End: max(d.Span.End, whole.End)}
	if comment := doc(statement); comment != "" {
		d.Doc = comment
	}
	w.Enter(id)
	defer w.Leave()
	if options := value.Field("arguments").Child(0); value.Kind() == "call_expression" && options.Kind() == "object" {
		w.Call(w.expr(value.Field("function"), 0)) // defineComponent, or its like
		value = options
	}
	if value.Kind() != "object" {
		w.discarded(value)
		return
	}
	w.Bind(facts.Variable{Name: "this", Value: w.Self(id), Space: facts.Values})
	for option := range value.Children() {
		w.vueOption(option)
	}
}

// keyOf is the name of a property of an object literal.
func keyOf(property tree.Node) tree.Node {
	switch property.Kind() {
	case "pair":
		return property.Field("key")
	case "shorthand_property_identifier":
		return property
	}
	return property.Field("name")
}

// valueOf is the value of a property of an object literal, which for a method is itself.
func valueOf(property tree.Node) tree.Node {
	if property.Kind() == "pair" {
		return bare(property.Field("value"))
	}
	return property
}

func isMethod(value tree.Node) bool { return value.Kind() == "method_definition" || isFunction(value) }

// vueOption makes members of the component from what `this` has by one option.
func (w *walker) vueOption(option tree.Node) {
	name, _ := w.name(keyOf(option))
	value, d := valueOf(option), w.Decl(w.component.id)
	switch isObject := value.Kind() == "object"; {
	case isObject && (name == "methods" || name == "filters"):
		w.vueMethods(value, domain.KindMethod)
	case isObject && name == "computed":
		w.vueMethods(value, domain.KindProperty)
	case isObject && name == "components":
		for p := range value.Children() {
			tag, _ := w.name(keyOf(p))
			w.component.tags[pascal(tag)] = w.expr(valueOf(p), 0)
		}
	case name == "props" || name == "inject":
		w.vueFields(value, false)
		d.Value = w.Self(w.component.id)
	case name == "mixins" && value.Kind() == "array":
		for mixin := range value.Children() {
			w.vueMixin(mixin)
		}
	case name == "extends":
		w.vueMixin(value)
	case name == "data" && isMethod(value) && soleResult(value).Kind() == "object":
		w.inBlock(func() {
			w.parameters(value, function{})
			for s := range value.Field("body").Children() {
				if value.Field("body").Kind() == "statement_block" && s.Kind() != "return_statement" {
					w.statement(s)
				}
			}
			w.nested = false
			w.vueFields(soleResult(value), true)
		})
	case (name == "data" || name == "setup") && isMethod(value):
		d.Bases = append(d.Bases, w.Call(w.vueCallback(value)))
	default:
		w.vueCallbacks(value)
	}
}

// soleResult is what the one `return` at the top of a function gives.
func soleResult(f tree.Node) tree.Node {
	body := f.Field("body")
	if body.Kind() != "statement_block" {
		return bare(body)
	}
	return bare(body.Find("return_statement").Child(0))
}

// vueCallback walks a function that only Vue calls, such as a hook or a watcher. Its code counts as the component's own.
func (w *walker) vueCallback(f tree.Node) facts.ExprID {
	return w.hiddenFunction(f, function{method: true})
}

// vueCallbacks walks an option that adds no members.
func (w *walker) vueCallbacks(value tree.Node) {
	switch {
	case isMethod(value):
		w.vueCallback(value)
	case value.Kind() == "object":
		for p := range value.Children() {
			w.vueCallbacks(valueOf(p))
		}
	default:
		w.discarded(value)
	}
}

func (w *walker) vueMethods(object tree.Node, kind domain.Kind) {
	for p := range object.Children() {
		value := valueOf(p)
		if !keyOf(p).OK() {
			w.discarded(p)
			continue
		}
		h := head{name: keyOf(p), whole: p, body: signatureEnd(value), flags: facts.Exported}
		if isMethod(value) {
			h.body = value.Field("body")
			w.function(w.declare(w.Current(), h, kind, facts.Values), value, function{method: true, doc: w.docOf(p)})
			continue
		}
		id := w.declare(w.Current(), h, domain.KindProperty, facts.Values)
		w.Enter(id)
		if value.Kind() == "object" { // get and set
			w.vueCallbacks(value)
		} else {
			w.keep = discard
			w.Decl(id).Value = w.expr(value, 0)
		}
		w.Leave()
	}
}

// vueFields declares the names of a list or the keys of an object. Only those of data hold their values.
func (w *walker) vueFields(list tree.Node, data bool) {
	defer w.restore(w.place)
	if !slices.Contains([]string{"object", "array"}, list.Kind()) {
		w.discarded(list)
		return
	}
	for p := range list.Children() {
		h, value := head{name: keyOf(p), whole: p, flags: facts.Exported | facts.Mutable}, valueOf(p)
		if p.Kind() == "string" {
			h.name = p
		}
		if !h.name.OK() {
			w.discarded(p)
			continue
		}
		h.body = signatureEnd(value)
		id := w.declare(w.Current(), h, domain.KindField, facts.Values)
		w.Enter(id)
		if w.keep = hide; data {
			// A method may assign anything, so only an object that is constructed says what the field is.
			if held := w.expr(value, 0); value.Kind() == "new_expression" {
				w.Decl(id).Value = held
			}
		} else {
			w.vueCallbacks(value)
		}
		w.Leave()
	}
}

// vueMixin gives the component the members of another, or of an object of options.
func (w *walker) vueMixin(n tree.Node) {
	mixin, d := w.expr(n, 0), w.Decl(w.component.id)
	d.Bases = append(d.Bases, w.Instance(mixin), w.Member(mixin, "methods", facts.Values), w.Call(w.Member(mixin, "data", facts.Values)))
}
