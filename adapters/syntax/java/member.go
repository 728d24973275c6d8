package java

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/java"
)

// modifiers are the keywords and annotations of a declaration.
type modifiers struct {
	flags           facts.Flags
	final, provided bool // provided: by a default, or natively
	annotations     []tree.Node
	headFrom        int32 // where the signature starts, after the leading annotations
}

var keywordFlags = map[string]facts.Flags{
	"public": facts.Exported, "protected": facts.Exported, "private": facts.Private, "static": facts.Static, "abstract": facts.Abstract,
}

func readModifiers(n tree.Node) modifiers {
	list := n.Find("modifiers")
	m := modifiers{headFrom: n.Span().Start}
	leading := true
	for c := range list.All() {
		switch kind := c.Kind(); {
		case kind == "annotation" || kind == "marker_annotation":
			m.annotations = append(m.annotations, c)
		case !c.IsComment():
			leading = false
			m.flags |= keywordFlags[kind]
			m.final, m.provided = m.final || kind == "final", m.provided || kind == "default" || kind == "native"
		}
		if leading {
			m.headFrom = c.Span().End
		}
	}
	return m
}

// annotation returns the annotation of one of these simple names, if there is one.
func (m modifiers) annotation(names ...string) tree.Node {
	for _, n := range m.annotations {
		name := n.Field("name").Text()
		if slices.Contains(names, name[strings.LastIndexByte(name, '.')+1:]) {
			return n
		}
	}
	return tree.Node{}
}

func (m modifiers) has(annotations ...string) bool { return m.annotation(annotations...).OK() }

// declare completes a declaration from its node and adds it, unless it has no name yet.
func (w *walker) declare(n, name tree.Node, m modifiers, d facts.Decl) (facts.DeclID, bool) {
	if d.Flags |= m.flags; w.inInterface() && !d.Flags.Has(facts.Private|facts.Local) {
		d.Flags |= facts.Exported
	}
	for _, annotation := range m.annotations {
		d.Decorators = append(d.Decorators, annotation.Field("name").Text())
	}
	id, ok := w.Define(walk.Site{Node: n, Name: name, From: m.headFrom, Body: n.Field("body")}, d)
	if ok {
		w.Decl(id).Doc = doc(n)
	}
	return id, ok
}

func (w *walker) inInterface() bool { return w.Decl(w.Current()).Kind == domain.KindInterface }

// annotate walks the annotations of a parameter or a local variable.
func (w *walker) annotate(n tree.Node) { w.children(n.Find("modifiers")) }

// decorate walks those of the current declaration.
func (w *walker) decorate(m modifiers) {
	for _, annotation := range m.annotations {
		w.annotation(annotation, true)
	}
}

// maxShownValue is the length of the longest initialiser that a constant's signature shows.
const maxShownValue = 80

func (w *walker) fields(n tree.Node) {
	m := readModifiers(n)
	d := facts.Decl{Kind: domain.KindField, Space: facts.Values}
	if w.inInterface() || m.final && m.flags.Has(facts.Static) {
		d.Kind, d.Flags = domain.KindConstant, facts.Static
	}
	var declared facts.ExprID
	head := w.Source[m.headFrom:max(n.Field("type").Span().End, m.headFrom)]
	for declarator := range n.Children() {
		name, value := declarator.Field("name"), declarator.Field("value")
		if declarator.Kind() != "variable_declarator" {
			continue
		}
		d.Signature = head + " " + name.Text() + declarator.Field("dimensions").Text()
		if d.Kind == domain.KindConstant && len(value.Text()) <= maxShownValue {
			d.Signature = head + " " + declarator.Text()
		}
		id, ok := w.declare(n, name, m, d)
		if !ok {
			continue
		}
		w.Enter(id)
		if declared == 0 {
			w.decorate(m)
			declared = w.typ(n.Field("type"))
		} else {
			w.Decl(id).Span = declarator.Span()
		}
		w.Decl(id).Type = w.arrayOf(declared, declarator.Field("dimensions"))
		w.Decl(id).Value = w.expr(value, w.Decl(id).Type)
		w.Leave()
		if w.class != nil {
			w.class.fields = append(w.class.fields, field{id, m, value.OK()})
		}
	}
}

func (w *walker) function(n tree.Node, kind domain.Kind) {
	m, body := readModifiers(n), n.Field("body")
	d := facts.Decl{Kind: kind, Space: facts.Methods}
	if !body.OK() && !m.provided && !m.flags.Has(facts.Static) {
		d.Flags |= facts.Abstract
	}
	if slices.ContainsFunc(m.annotations, w.marksTest) || w.isPlainTest(n, m) {
		d.Flags |= facts.Test
	}
	id, ok := w.declare(n, n.Field("name"), m, d)
	if !ok {
		return
	}
	w.addMember(id)
	w.Enter(id)
	defer w.Leave()
	w.decorate(m)
	w.typeParameters(n.Field("type_parameters"))
	f := w.Decl(id)
	f.Type = w.arrayOf(w.typ(n.Field("type")), n.Field("dimensions"))
	for p := range n.Field("parameters").Children() {
		if _, param := w.parameter(p); param.Name != "" {
			f.Params = append(f.Params, param)
		}
	}
	if n.Kind() == "compact_constructor_declaration" && w.class != nil {
		f.Params = w.class.components
	}
	for i, param := range f.Params {
		if param.Mode == facts.Variadic {
			w.Let(param.Name, w.Rest(w.held(param), i, false))
		} else {
			w.Let(param.Name, w.Parameter(param.Type, i, param.Name, 0))
		}
	}
	for c := range n.Children() {
		if kind := c.Kind(); kind == "throws" || kind == "annotation" || kind == "marker_annotation" || c.FieldName() == "value" {
			w.expr(c, 0)
		}
	}
	outer := w.exit
	w.exit = &exit{expected: f.Type}
	w.statement(body)
	if f.Type != 0 && len(w.exit.values) > 0 {
		f.Value = w.Union(w.exit.values...)
	}
	w.exit = outer
}

func (w *walker) marksTest(annotation tree.Node) bool {
	return rules.MarksTest(annotation.Field("name").Text(), w.Header.Test)
}

// isPlainTest reports whether a method is a test by its name, as in JUnit 3.
func (w *walker) isPlainTest(n tree.Node, m modifiers) bool {
	return w.Header.Test && w.class != nil && w.class.superclass != 0 && m.flags == facts.Exported &&
		strings.HasPrefix(n.Field("name").Text(), "test") && !n.Field("parameters").Child(0).OK()
}

// parameter walks a parameter, or a record's component.
func (w *walker) parameter(n tree.Node) (name tree.Node, _ facts.Param) {
	w.annotate(n)
	if n.Kind() != "spread_parameter" {
		name = n.Field("name")
		return name, facts.Param{Name: name.Text(), Type: w.arrayOf(w.typ(n.Field("type")), n.Field("dimensions"))}
	}
	element := n.Child(0)
	if element.Kind() == "modifiers" {
		element = n.Child(1)
	}
	name = n.Find("variable_declarator").Field("name")
	return name, facts.Param{Name: name.Text(), Type: w.typ(element), Mode: facts.Variadic}
}

// held is the value of a parameter inside its function.
func (w *walker) held(p facts.Param) facts.ExprID {
	if p.Mode == facts.Variadic {
		return w.array(p.Type)
	}
	return p.Type
}
