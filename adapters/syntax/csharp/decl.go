package csharp

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/csharp"
	"jarvis/domain/resolve/dispatch"
)

const indexer = "this[]"

var modifierFlags = map[string]facts.Flags{
	"public": facts.Exported, "protected": facts.Exported, "internal": facts.Exported,
	"static": facts.Static, "const": facts.Static, "abstract": facts.Abstract,
}

// runnerAttributes mark what xUnit, NUnit and MSTest call.
var runnerAttributes = strings.Fields(`Fact Theory Test TestCase TestCaseSource TestMethod DataTestMethod
	SetUp TearDown OneTimeSetUp OneTimeTearDown TestInitialize TestCleanup ClassInitialize ClassCleanup`)

func hasModifier(n tree.Node, word string) bool {
	for c := range n.Children() {
		if c.Kind() == "modifier" && c.Text() == word {
			return true
		}
	}
	return false
}

// define adds a declaration with what its modifiers and attributes say.
func (w *walker) define(n, name, body tree.Node, d facts.Decl) (facts.DeclID, bool) {
	at := walk.Site{Node: n, Name: name, Body: body}
	for c := range n.Children() {
		if c.Kind() == "modifier" {
			d.Flags |= modifierFlags[c.Text()]
		} else if c.Kind() == "attribute_list" {
			at.From = c.Span().End
			for attribute := range c.Children() {
				d.Decorators = append(d.Decorators, attribute.Field("name").Text())
			}
		}
	}
	switch holder := w.Decl(w.Current()).Kind; {
	case holder == domain.KindInterface || holder == domain.KindEnum:
		d.Flags |= facts.Exported
	case w.AtMembers() && !d.Flags.Has(facts.Exported):
		d.Flags |= facts.Private
	}
	if d.Kind == domain.KindMethod && slices.ContainsFunc(d.Decorators, func(name string) bool {
		return slices.Contains(runnerAttributes, name) || strings.HasSuffix(name, "Fact") || strings.HasSuffix(name, "Theory")
	}) {
		d.Flags |= facts.Test
	}
	id, ok := w.Define(at, d)
	if ok {
		w.Decl(id).Doc = doc(n)
	}
	return id, ok
}

// member declares something and walks its attributes and its inside.
func (w *walker) member(n, name, body tree.Node, d facts.Decl, inside func(*facts.Decl)) {
	if id, ok := w.define(n, name, body, d); ok {
		outer := w.returns
		returned := w.InFunction(id, func() {
			w.attributes(n, true)
			inside(w.Decl(id))
		})
		if d := w.Decl(id); d.Type != 0 && d.Value == 0 {
			d.Value = returned
		}
		w.returns = outer
	}
}

// attributes walks those of a node, which are the current declaration's if own is set.
func (w *walker) attributes(n tree.Node, own bool) {
	for list := range n.Children() {
		for c := range list.Children() {
			if list.Kind() != "attribute_list" {
				break
			} else if c.Kind() == "attribute" {
				w.attribute(c, own)
			}
		}
	}
}

// typeDecl starts the declaration of a type, which other files find by its full name.
func (w *walker) typeDecl(n tree.Node, kind domain.Kind) facts.Decl {
	d := facts.Decl{Kind: kind, Space: rules.Arity(len(slices.Collect(n.Find("type_parameter_list").Children())))}
	if hasModifier(n, "partial") {
		d.Flags = facts.Merges | facts.Shared
	} else if w.Class == 0 && !hasModifier(n, "file") {
		d.Flags = facts.Shared
	}
	return d
}

func (w *walker) class(n tree.Node) {
	if n.Field("name").Text() == "extension" && n.Find("class").Text() == "" { // as respelled
		w.extension = n
		w.Children(n.Field("body"))
		w.extension = tree.Node{}
		return
	}
	d := w.typeDecl(n, domain.KindClass)
	switch {
	case n.Find("interface").OK():
		d.Kind, d.Flags = domain.KindInterface, d.Flags|facts.Abstract
	case n.Find("enum").OK():
		d.Kind = domain.KindEnum
	case n.Find("struct").OK():
		d.Kind = domain.KindStruct
	}
	id, ok := w.define(n, n.Field("name"), n.Field("body"), d)
	if !ok {
		return
	}
	w.InClass(id, func() {
		w.attributes(n, true)
		w.InHead(func() { w.typeParameters(n) })
		if list := n.Find("parameter_list"); list.OK() {
			w.primaryConstructor(n, list)
		}
		if d.Kind == domain.KindEnum {
			w.Decl(id).Bases = []facts.ExprID{w.Builtin("Enum")}
		} else {
			w.bases(n.Find("base_list"))
		}
		w.With(func() { w.Children(n.Field("body")) }, walk.Receiver{Value: w.This()})
	})
}

func (w *walker) bases(list tree.Node) {
	var base facts.ExprID
	for c := range list.Children() {
		switch c.Kind() {
		case "primary_constructor_base_type":
			w.bases(c)
		case "argument_list":
			w.Invoke(w.arguments(c), walk.Fixed(w.TypeOf(base)), w.New)
		default:
			w.InHead(func() { base = w.typ(c) })
			w.Base(base)
		}
	}
}

// primaryConstructor is Hidden, so that its calls refer to the class. A record's parameters are its properties.
func (w *walker) primaryConstructor(class, list tree.Node) {
	var params []facts.Param
	if class.Kind() != "record_declaration" {
		params = w.parameters(list, nil)
	} else {
		for n := range list.Children() {
			w.member(n, n.Field("name"), n.Find("="), facts.Decl{Kind: domain.KindProperty, Space: facts.Values, Flags: facts.Exported}, func(d *facts.Decl) {
				p, _ := w.parameter(n)
				params, d.Type = append(params, p), p.Type
			})
		}
	}
	w.Implied(facts.Decl{Name: w.Decl(w.Class).Name, Kind: domain.KindConstructor, Space: rules.Apart, Params: params})
}

func (w *walker) typeParameters(n tree.Node) {
	declared := map[string]*facts.Decl{}
	for p := range n.Find("type_parameter_list").Children() {
		if name := p.Field("name"); name.Text() != "" {
			declared[name.Text()] = w.TypeParameter(name.Text(), name.Span())
		}
	}
	for clause := range n.Children() {
		if d := declared[clause.Child(0).Text()]; d != nil && clause.Kind() == "type_parameter_constraints_clause" {
			for constraint := range clause.Children() {
				if bound := w.typ(constraint.Field("type")); bound != 0 {
					d.Bases = append(d.Bases, bound)
				}
			}
		}
	}
}

// parameter walks one, and returns its default too.
func (w *walker) parameter(n tree.Node) (p facts.Param, fallback facts.ExprID) {
	p = facts.Param{Name: n.Field("name").Text(), Type: w.typ(n.Field("type"))}
	if equals := n.Find("="); equals.OK() {
		p.Mode, fallback = facts.Optional, w.Visit(walk.After(equals))
	} else if hasModifier(n, "this") {
		p.Mode = facts.Receiver
	} else if (hasModifier(n, "ref") || hasModifier(n, "out")) && !hasModifier(n, "readonly") {
		p.Mode = facts.ByReference
	}
	return p, fallback
}

// parameters walks and binds a list of them, after any that a function has already. The grammar puts the parts of a variadic one in the list itself.
func (w *walker) parameters(list tree.Node, params []facts.Param) []facts.Param {
	for n := range list.Children() {
		if n.Kind() == "parameter" {
			w.attributes(n, false)
			p, fallback := w.parameter(n)
			w.Let(p.Name, w.Parameter(p.Type, len(params), p.Name, fallback))
			params = append(params, p)
		}
	}
	if name := list.Field("name"); name.OK() {
		all := w.typ(list.Field("type"))
		w.Let(name.Text(), w.Rest(all, len(params), false))
		params = append(params, facts.Param{Name: name.Text(), Type: w.element(all), Mode: facts.Variadic})
	}
	return params
}

func (w *walker) function(n tree.Node) {
	name, list := n.Field("name"), n.Field("parameters")
	body := cmp.Or(n.Field("body"), n.Field("accessors"), n.Field("value"))
	d := facts.Decl{Kind: domain.KindMethod, Space: facts.Methods}
	switch n.Kind() {
	case "constructor_declaration":
		if d.Space = rules.Apart; !hasModifier(n, "static") {
			d.Kind = domain.KindConstructor
		}
	case "destructor_declaration":
		d.Name = "~" + name.Text()
	case "operator_declaration", "conversion_operator_declaration":
		name = n.Find("operator")
		d.Name = "operator " + cmp.Or(n.Field("operator"), n.Field("type")).Text()
	case "indexer_declaration":
		name, d.Name = n.Find("this"), indexer
	case "local_function_statement":
		d.Kind, d.Flags = domain.KindFunction, facts.Local
	case "delegate_declaration":
		d = w.typeDecl(n, domain.KindAlias)
	}
	block := w.extensionOf()
	if hasModifier(list.Child(0), "this") || block.OK() {
		d.Space, d.Flags = facts.Methods|dispatch.Extension, facts.Shared
	}
	if !body.OK() && d.Kind == domain.KindMethod && !hasModifier(n, "extern") {
		d.Flags |= facts.Abstract
	}
	w.member(n, name, cmp.Or(n.Find("constructor_initializer"), body), d, func(d *facts.Decl) {
		receiver := w.extended(block, n)
		w.typeParameters(n)
		w.typ(n.Find("explicit_interface_specifier").Child(0))
		d.Type, d.Params = w.typ(cmp.Or(n.Field("returns"), n.Field("type"))), w.parameters(list, receiver)
		if w.returns = d.Type; hasModifier(n, "async") {
			w.returns = w.Argument(d.Type, "Task", 0)
		}
		if d.Kind == domain.KindAlias {
			d.Type, d.Params = w.Func(d.Type, language.ParamTypes(d.Params)...), nil
		}
		w.delegation(n.Find("constructor_initializer"))
		if value := w.expr(body, w.returns); value != 0 {
			w.Return(value)
		}
	})
}

// extensionOf returns the extension block of the member at hand, or no node.
func (w *walker) extensionOf() tree.Node {
	if !w.AtMembers() {
		return tree.Node{}
	}
	return w.extension
}

// extended gives a member the type parameters of an extension block, and returns its receiver.
func (w *walker) extended(block, member tree.Node) []facts.Param {
	w.typeParameters(block)
	params := w.parameters(block.Find("parameter_list"), nil)
	for i := range params {
		if params[i].Mode = facts.Receiver; hasModifier(member, "static") {
			params[i].Name = rules.OnType
		}
	}
	return params
}

func (w *walker) property(n tree.Node) {
	d, block := facts.Decl{Kind: domain.KindProperty, Space: facts.Values}, w.extensionOf()
	if n.Find("explicit_interface_specifier").OK() && hasNamesake(n) {
		d.Space = rules.Apart
	} else if block.OK() {
		d.Space, d.Flags = facts.Values|dispatch.Extension, facts.Shared
	}
	w.member(n, n.Field("name"), cmp.Or(n.Field("accessors"), n.Field("value")), d, func(d *facts.Decl) {
		d.Params = w.extended(block, n)
		d.Type = w.typ(n.Field("type"))
		w.returns = d.Type
		d.Value = w.expr(n.Field("value"), d.Type)
		w.Let("value", d.Type)
		if accessors := n.Field("accessors").Text(); strings.Contains(accessors, "get;") || strings.Contains(accessors, "set;") {
			w.Let("field", d.Type) // elsewhere it may be a member's name in an older version of the language
		}
		w.Visit(n.Field("accessors"))
	})
}

// hasNamesake reports whether the type of a property has another of its name, which is no explicit implementation.
func hasNamesake(property tree.Node) bool {
	const maxMembers = 1000
	name, seen := property.Field("name").Text(), 0
	for c := range property.Parent().Children() {
		if seen++; seen > maxMembers {
			break
		}
		if c.Field("name").Text() == name && !c.Find("explicit_interface_specifier").OK() {
			return true
		}
	}
	return false
}

func (w *walker) fields(n tree.Node) {
	list, d := n.Find("variable_declaration"), facts.Decl{Kind: domain.KindField, Space: facts.Values}
	if hasModifier(n, "const") {
		d.Kind = domain.KindConstant
	}
	for declarator := range list.Children() {
		if declarator.Kind() != "variable_declarator" {
			continue
		}
		var end tree.Node
		if d.Kind != domain.KindConstant {
			end = declarator.Find("=")
		}
		w.member(n, declarator.Field("name"), end, d, func(field *facts.Decl) {
			if d.Type == 0 {
				d.Type = w.typ(list.Field("type"))
			}
			field.Type = d.Type
			field.Value = w.expr(walk.After(declarator.Find("=")), d.Type)
		})
	}
}

func (w *walker) delegation(n tree.Node) {
	if keyword := cmp.Or(n.Find("this"), n.Find("base")); keyword.OK() {
		w.Delegate(keyword, w.arguments(n.Find("argument_list")))
	}
}
