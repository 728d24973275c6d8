package php

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/php"
)

// define adds a declaration with what its modifiers and attributes say.
func (w *walker) define(n, name, body tree.Node, d facts.Decl) (facts.DeclID, bool) {
	attributes := n.Find("attribute_list")
	for group := range attributes.Children() {
		for attribute := range group.Children() {
			d.Decorators = append(d.Decorators, dotted(attribute.Child(0).Text()))
		}
	}
	// What a trait keeps private, the class that uses it has as its own.
	if n.Find("visibility_modifier").Text() != "private" {
		d.Flags |= facts.Exported
	} else if w.Decl(w.Class).Kind != domain.KindInterface {
		d.Flags |= facts.Private
	}
	if n.Find("static_modifier").OK() {
		d.Flags |= facts.Static
	}
	if n.Find("abstract_modifier").OK() {
		d.Flags |= facts.Abstract
	}
	return w.Define(walk.Site{Node: n, Name: name, From: attributes.Span().End, Body: body}, d)
}

var typeKinds = map[string]domain.Kind{
	"class_declaration": domain.KindClass, "interface_declaration": domain.KindInterface,
	"trait_declaration": domain.KindInterface, "enum_declaration": domain.KindEnum,
}

func (w *walker) class(n tree.Node) {
	if id, ok := w.define(n, n.Field("name"), n.Field("body"), facts.Decl{Kind: typeKinds[n.Kind()], Space: facts.Types, Flags: facts.Shared}); ok {
		w.classBody(id, n)
	}
}

func (w *walker) classBody(id facts.DeclID, n tree.Node) {
	superclass, properties := w.superclass, w.properties
	w.superclass, w.properties = 0, map[string]*facts.Decl{}
	body := cmp.Or(n.Field("body"), n.Find("declaration_list"))
	w.InClass(id, func() {
		w.Visit(n.Find("attribute_list"))
		// A trait's method hides the parent's.
		clauses := slices.DeleteFunc(slices.Collect(body.Children()), func(c tree.Node) bool { return c.Kind() != "use_declaration" })
		for _, clause := range append(clauses, n.Find("base_clause"), n.Find("class_interface_clause")) {
			for name := range clause.Children() {
				if name.Kind() == "use_list" {
					continue
				}
				base := w.typ(name)
				if w.Base(base); clause.Kind() == "base_clause" {
					w.superclass = base
				}
			}
		}
		w.Children(body)
	})
	w.superclass, w.properties = superclass, properties
}

// values declares the properties or the constants of one statement.
func (w *walker) values(n tree.Node) {
	d := facts.Decl{Kind: domain.KindField, Space: facts.Values, Flags: facts.Mutable}
	if n.Kind() == "const_declaration" {
		if d = (facts.Decl{Kind: domain.KindConstant, Space: constants, Flags: facts.Static}); w.Class == 0 {
			d.Flags = facts.Shared
		}
	}
	for element := range n.Children() {
		if !strings.HasSuffix(element.Kind(), "_element") {
			continue
		}
		id, ok := w.define(n, lastName(element.Child(0)), element.Find("property_initializer"), d)
		if !ok {
			continue
		}
		w.InFunction(id, func() {
			if d.Type == 0 {
				w.Visit(n.Find("attribute_list"))
				d.Type = w.declared(n.Field("type"), tagsOf(n)["@var"])
			}
			w.Let("$value", d.Type) // in its hooks
			value := w.Visit(element.Child(1))
			if w.Decl(id).Type = d.Type; d.Kind == domain.KindConstant {
				w.Decl(id).Value = value
			} else if w.properties != nil {
				w.properties[w.Decl(id).Name] = w.Decl(id)
				// A property's first value does not say its type.
				w.Decl(id).Value = w.initial(value)
			}
		})
	}
}

func (w *walker) enumConstant(n tree.Node) {
	if id, ok := w.define(n, n.Field("name"), tree.Node{}, facts.Decl{Kind: domain.KindConstant, Space: constants, Flags: facts.Static}); ok {
		w.Decl(id).Value = w.InFunction(id, func() { w.Visit(n.Field("body")) })
	}
}

// initial is a value of no type, which drops out of a union with those that are assigned later.
func (w *walker) initial(value facts.ExprID) facts.ExprID {
	if value == 0 {
		return 0
	}
	return w.Like(w.Nothing(), value)
}

func (w *walker) function(n tree.Node) {
	name, body, tags := n.Field("name"), n.Field("body"), tagsOf(n)
	d := facts.Decl{Kind: domain.KindMethod, Space: facts.Methods}
	switch {
	case n.Kind() == "function_definition":
		d.Kind, d.Flags = domain.KindFunction, facts.Shared
	case name.Text() == "__construct":
		d.Kind = domain.KindConstructor
	case !body.OK():
		d.Flags = facts.Abstract
	case w.Header.Test && (strings.HasPrefix(name.Text(), "test") || strings.Contains(n.Find("attribute_list").Text(), "Test]") ||
		n.Prev().IsComment() && strings.Contains(n.Prev().Text(), "@test")):
		d.Flags = facts.Test
	}
	id, ok := w.define(n, name, body, d)
	if !ok {
		return
	}
	f := w.Decl(id)
	f.Value = w.InFunction(id, func() {
		w.Visit(n.Find("attribute_list"))
		f.Params, f.Type = w.parameters(n, tags), w.declared(n.Field("return_type"), tags["@return"])
		w.Visit(body)
	})
	if isClassName(body.Child(0).Child(0)) && body.Child(0).Kind() == "return_statement" {
		f.Type = 0 // the class says more than "string"
	}
}

// parameters walks and binds those of a function, and declares the properties that they promote.
func (w *walker) parameters(function tree.Node, tags docTags) (params []facts.Param) {
	for n := range function.Field("parameters").Children() {
		variable := cmp.Or(n.Field("name").Find("variable_name"), n.Field("name"))
		name := lastName(variable)
		w.Visit(n.Find("attribute_list"))
		p := facts.Param{Name: name.Text(), Type: w.declared(n.Field("type"), tags[variable.Text()])}
		value := w.Parameter(p.Type, len(params), p.Name, w.Visit(n.Field("default_value")))
		if n.Field("default_value").OK() {
			p.Mode = facts.Optional
		} else if n.Kind() == "variadic_parameter" {
			p.Mode = facts.Variadic
			value = w.Rest(w.Held(p, rules.Array), len(params), false)
		}
		// An object is known by its class, whoever gives it.
		if t := n.Field("type"); t.Kind() == "named_type" && !strings.HasSuffix(t.Text(), "Closure") && p.Mode != facts.Variadic {
			value = p.Type
		}
		w.Let(variable.Text(), value)
		if params = append(params, p); n.Kind() == "property_promotion_parameter" && w.Class != 0 {
			if id, ok := w.define(n, name, n.Find("="), facts.Decl{Kind: domain.KindField, Space: facts.Values, Type: p.Type, Value: w.Like(0, value)}); ok {
				w.Decl(id).Parent = w.Class
			}
		}
	}
	return params
}
