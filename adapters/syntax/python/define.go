package python

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

// definition walks a function or a class. whole includes its decorators.
func (w *walker) definition(whole, n tree.Node) {
	name, body := n.Field("name"), n.Field("body")
	if name.Text() == "" {
		w.children(whole)
		return
	}
	d := facts.Decl{
		Name: name.Text(), Flags: visibility(w.frame, name.Text()), Span: w.span(whole), NameSpan: w.span(name),
		Signature: signature(n), Doc: docstring(body), Kind: domain.KindClass,
	}
	if d.Doc == "" {
		d.Doc = commentsBefore(whole)
	}
	var decorators []tree.Node
	for c := range whole.Children() {
		if c.Kind() == "decorator" {
			decorators = append(decorators, c.Child(0))
			d.Decorators = append(d.Decorators, decoratorName(c.Child(0)))
		}
	}
	if n.Kind() == "function_definition" {
		w.classify(&d)
	}
	id := w.Declare(d)
	w.Enter(id)
	for _, decorator := range decorators {
		w.decorator(decorator, id)
	}
	w.typeParameters(n.Field("type_parameters"))
	if n.Kind() == "class_definition" {
		w.class(n, id)
	} else {
		w.function(n, id)
	}
	w.Leave()
	w.aliasFixture(id, decorators)
	w.define(id)
}

// define makes a name stand for a declaration from here on.
func (w *walker) define(id facts.DeclID) {
	f, text := w.frame, w.Decl(id).Name
	n := f.name(text)
	if n.decl != 0 {
		w.settle(n)
		n.earlier = append(n.earlier, n.decl)
	}
	n.decl = id
	if f.kind == moduleFrame {
		f.set(text, slot{})
	} else {
		f.set(text, slot{kind: symbol, value: w.Ref(id)})
	}
}

// bareDefinition declares the name after a `def` or a `class` that is all that could be parsed.
func (w *walker) bareDefinition(name tree.Node) {
	if name.Text() == "" {
		return
	}
	keyword := name.Prev()
	d := facts.Decl{
		Name: name.Text(), Kind: domain.KindClass, Flags: visibility(w.frame, name.Text()), NameSpan: w.span(name),
		Span: domain.Span{Start: w.span(keyword).Start, End: w.span(name).End}, Signature: keyword.Text() + " " + name.Text(),
	}
	if keyword.Kind() == "def" {
		w.classify(&d)
	}
	w.define(w.Declare(d))
}

func signature(n tree.Node) string {
	head := n.Text()
	if colon := n.Find(":"); colon.OK() {
		head = head[:colon.Span().Start-n.Span().Start]
	}
	return language.Signature(head)
}

func decoratorName(n tree.Node) string {
	for n.Kind() == "call" {
		n = n.Child(0)
	}
	return language.Signature(n.Text())
}

// decorator walks a decorator, which is a call with or without brackets.
func (w *walker) decorator(n tree.Node, decorated facts.DeclID) {
	if n.Kind() == "attribute" && oneOf(lastName(n), accessors...) {
		w.expr(n.Child(0))
		return
	}
	callee := w.callee(n)
	w.Decorate(decorated, callee)
	w.parametrize(decorated, n, callee)
	if n.Kind() == "call" { // it is the result of the call that is applied
		name := n.Child(0)
		if name.Kind() == "attribute" {
			name = name.Field("attribute")
		}
		callee = w.Held(w.span(name), lastName(name), callee)
	}
	w.Applied(callee, w.Ref(decorated))
	if !oneOf(n.Text(), "property", "staticmethod", "classmethod") {
		w.Fill(w.At(callee, 0), w.Ref(decorated))
	}
}

var accessors = []string{"setter", "getter", "deleter"}

// decorated reports whether the last part of any decorator's name is among the names.
func decorated(d *facts.Decl, names ...string) bool {
	return slices.ContainsFunc(d.Decorators, func(name string) bool {
		return oneOf(name[strings.LastIndexByte(name, '.')+1:], names...)
	})
}

func isProperty(d *facts.Decl) bool {
	return decorated(d, accessors...) || decorated(d, "reify", "lazy_attribute") ||
		slices.ContainsFunc(d.Decorators, func(name string) bool { return strings.HasSuffix(strings.ToLower(name), "property") })
}

// classify gives a function its kind and its flags.
func (w *walker) classify(d *facts.Decl) {
	switch {
	case w.frame.kind != classFrame:
		d.Kind = domain.KindFunction
	case d.Name == "__init__":
		d.Kind = domain.KindConstructor
	case isProperty(d):
		d.Kind = domain.KindProperty
	default:
		d.Kind = domain.KindMethod
	}
	if d.Kind != domain.KindFunction && (decorated(d, "staticmethod") || takesClass(d)) {
		d.Flags |= facts.Static
	}
	if decorated(d, "abstractmethod", "abstractproperty") {
		d.Flags |= facts.Abstract
	}
	if w.isTest(d) {
		d.Flags |= facts.Test
	}
	if decorated(d, "overload") {
		d.Flags |= facts.Merges
	}
	if id := w.frame.name(d.Name).decl; id != 0 {
		earlier := w.Decl(id)
		if decorated(earlier, "overload") || earlier.Kind == domain.KindProperty && decorated(d, accessors...) {
			earlier.Flags |= facts.Merges
			d.Flags |= facts.Merges
		}
	}
}

func takesClass(d *facts.Decl) bool {
	return decorated(d, "classmethod", "classproperty") || oneOf(d.Name, "__new__", "__init_subclass__", "__class_getitem__")
}

var testHooks = strings.Fields(`setUp tearDown setUpClass tearDownClass setUpModule tearDownModule asyncSetUp asyncTearDown
	setUpTestData setup_method teardown_method setup_class teardown_class setup_module teardown_module setup_function teardown_function`)

// isTest reports whether pytest or unittest calls a function.
func (w *walker) isTest(d *facts.Decl) bool {
	if rules.IsFixture(d.Decorators) {
		return true
	}
	collected := w.Header.Test && w.frame.kind != functionFrame || w.frame.kind == classFrame && w.Decl(w.frame.decl).Flags.Has(facts.Test)
	return collected && (strings.HasPrefix(d.Name, "test") || strings.HasPrefix(d.Name, "pytest_") || oneOf(d.Name, testHooks...))
}

func (w *walker) class(n tree.Node, id facts.DeclID) {
	d := w.Decl(id)
	fields := w.bases(n.Field("superclasses"), d)
	if w.Header.Test && strings.HasPrefix(d.Name, "Test") {
		d.Flags |= facts.Test
	}
	w.offerModel(id, n.Field("superclasses"))
	f := w.push(classFrame, id)
	markNames(f, n.Field("body"))
	w.body(n)
	if fields {
		var types []facts.ExprID
		for _, field := range f.order {
			if field.declared != 0 {
				types = append(types, field.declared)
			}
		}
		d.Bases = append(d.Bases, w.Tuple(types...))
	}
	w.pop()
}

// body walks a definition's block, and what could not be parsed beside it.
func (w *walker) body(n tree.Node) {
	for c := range n.Children() {
		if oneOf(c.Kind(), "block", "ERROR") {
			w.statement(c)
		}
	}
}

// markNames notes the names that a class's own statements declare, so that no method declares them again.
func markNames(f *frame, n tree.Node) {
	for c := range n.Children() {
		switch c.Kind() {
		case "function_definition", "class_definition":
			f.name(c.Field("name").Text()).inBody = true
		case "assignment":
			f.name(c.Child(0).Text()).inBody = true
			markNames(f, c)
		case "expression_statement", "decorated_definition", "block", "if_statement", "elif_clause", "else_clause":
			markNames(f, c)
		}
	}
}

// bases walks what a class extends, and reports whether its fields make a tuple.
func (w *walker) bases(list tree.Node, d *facts.Decl) (namedTuple bool) {
	var mentioned, listed []string
	for c := range list.Children() {
		if oneOf(c.Kind(), "keyword_argument", "dictionary_splat") {
			w.expr(c)
			continue
		}
		var vars []string
		w.typeVars = &vars
		w.Base(w.classType(c))
		w.typeVars = nil
		mentioned = append(mentioned, vars...)
		switch name := w.typingName(c); {
		case name == "Protocol":
			d.Kind, listed = domain.KindInterface, append(listed, vars...)
		case name == "Generic":
			listed = w.listedVariables(c)
		case name == "NamedTuple":
			namedTuple = true
		case strings.HasSuffix(name, "TestCase"):
			d.Flags |= facts.Test
		case strings.HasSuffix(name, "Enum"), oneOf(name, "Flag", "IntFlag") && strings.HasPrefix(w.origin(c), "enum."):
			d.Kind = domain.KindEnum
		}
	}
	if listed == nil {
		listed = mentioned
	}
	w.generic(d, listed)
	return namedTuple
}

func (w *walker) listedVariables(generic tree.Node) []string {
	var names []string
	for _, arg := range typeArguments(generic) {
		names = append(names, arg.Text())
	}
	return names
}

// generic makes type variables, which are declared elsewhere, the parameters of a declaration.
func (w *walker) generic(d *facts.Decl, vars []string) {
	if len(d.TypeParams) > 0 {
		return
	}
	for i, name := range vars {
		if !slices.Contains(vars[:i], name) {
			d.TypeParams = append(d.TypeParams, w.Instance(w.Name(name, 0)))
		}
	}
}
