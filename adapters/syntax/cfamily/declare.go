package cfamily

import (
	"slices"
	"strconv"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/cfamily"
)

func declarators(n tree.Node) []declarator {
	var all []declarator
	for child := range n.Children() {
		switch field := child.FieldName(); {
		case field == "declarator":
			all = append(all, readDeclarator(child))
		case len(all) > 0 && (field == "default_value" || field == "value" || child.Kind() == "bitfield_clause"):
			all[len(all)-1].value = child
		}
	}
	return all
}

// says reports whether a keyword stands among the specifiers of a declaration.
func says(n tree.Node, keywords ...string) bool {
	for child := range n.Children() {
		if child.FieldName() == "" && slices.Contains(keywords, child.Text()) {
			return true
		}
	}
	return false
}

// declaration reads functions, variables and fields, and the type that may be defined before them.
func (w *walker) declaration(n tree.Node) {
	if head, ok := w.source.Heads[n.Span().Start]; ok {
		w.macroFunction(n, head)
		return
	}
	specifier, all := n.Field("type"), declarators(n)
	if len(all) == 0 || len(all) == 1 && all[0].name.Text() == "" && !n.Field("body").OK() {
		w.lone(specifier, templated(n))
		return
	}
	var base facts.ExprID
	read := defines(specifier)
	if read {
		base = w.typ(specifier)
	}
	typ := func() facts.ExprID {
		if !read {
			base, read = w.typ(specifier), true
		}
		return base
	}
	for _, d := range all {
		switch local := w.inCode && !w.inClass; {
		case n.Kind() == "function_definition" && (d.function.OK() || !local):
			w.function(n, d, typ)
		case local:
			w.local(n, d, typ())
			w.statement(n.Field("body"))
		case d.function.OK():
			w.function(n, d, typ)
		default:
			w.variable(n, d, typ)
		}
	}
}

// linkage applies static and extern.
func (w *walker) linkage(d *facts.Decl, n tree.Node) {
	switch {
	case !says(n, "static"):
	case w.inClass:
		d.Flags |= facts.Static
	case !rules.IsHeader(w.Header.Path):
		d.Flags &^= facts.Exported
	}
}

func (w *walker) variable(n tree.Node, declared declarator, typ func() facts.ExprID) {
	whole, body := templated(n), declared.value
	if body.Span().End-body.Span().Start < 40 && !strings.Contains(body.Text(), "\n") {
		body = tree.Node{}
	}
	d := w.describe(whole, declared.name, body)
	if d.Kind, d.Space = domain.KindVariable, facts.Values; !qualify(&d, declared.name) {
		return
	}
	if specifier := n.Field("type"); defines(specifier) {
		d.Span.Start = specifier.Span().End
		d.Signature = language.Signature(w.text[n.Span().Start:specifier.Field("body").Span().Start] + d.Name)
	}
	w.linkage(&d, n)
	switch {
	case says(n, "const", "constexpr") && (!w.inClass || d.Flags.Has(facts.Static)) && (declared.plain || declared.value.OK()):
		d.Kind = domain.KindConstant
	case w.inClass, d.Owner != "" && !w.isNamespace(d.Owner):
		d.Kind = domain.KindField
	}
	if !declared.value.OK() && (says(n, "extern") || d.Flags.Has(facts.Static) && !says(n, "inline")) {
		d.Flags |= facts.Forward
	}
	id := w.Declare(d)
	w.within(id, func() {
		w.templateParameters(whole)
		t := w.shaped(typ(), declared.whole, tree.Node{})
		if w.useOwner(declared.name); d.Owner != "" {
			w.from = id
		}
		w.inClass, w.inCode = false, true
		value, args := w.initializer(declared.value, t, w.Ref(id))
		w.Decl(id).Type, w.Decl(id).Value = t, value
		if !d.Flags.Has(facts.Forward) && (d.Kind != domain.KindField || declared.value.OK()) {
			w.constructed(n, declared, t, args)
		}
	})
}

func (w *walker) isNamespace(owner string) bool {
	return w.namespaces[owner[strings.LastIndexByte(owner, '.')+1:]]
}

func (w *walker) function(n tree.Node, declared declarator, typ func() facts.ExprID) {
	whole, body, initializers := templated(n), n.Field("body"), n.Find("field_initializer_list")
	if !body.OK() {
		body = n.Find("try_statement")
	}
	outer, parent := w.place, w.Current()
	defer func() { w.place = outer }()
	friend := n.Parent().Kind() == "friend_declaration"
	if friend {
		parent, w.inClass = w.namespace, false
	}
	end := body
	if initializers.OK() {
		end = initializers
	}
	d := w.describe(whole, declared.name, end)
	if d.Space = facts.Values; !qualify(&d, declared.name) {
		w.code(body)
		return
	}
	w.classify(&d, n, declared)
	if friend && !body.OK() { // it only names the function
		d.Flags, d.Space = facts.Hidden, rules.Nameless
	}
	id := w.DeclareIn(parent, d)
	w.within(id, func() {
		w.templateParameters(whole)
		result := w.shaped(typ(), declared.whole, declared.function)
		if conversion := unqualified(declared.name); conversion.Kind() == "operator_cast" {
			result = w.shaped(w.typ(conversion.Field("type")), conversion.Field("declarator"), declared.function)
		}
		if w.useOwner(declared.name); d.Owner != "" {
			w.from = id
		}
		f := w.Decl(id)
		f.Params = w.parameters(declared.function.Field("parameters"))
		f.Type = w.result(result, declared.function)
		w.inClass, w.inCode, w.returned = false, true, &f.Value
		for old := range n.Children() { // the types of parameters, as before C89
			if old.Kind() == "declaration" {
				w.declaration(old)
			}
		}
		w.expr(declared.function.Find("requires_clause"))
		w.memberInitializers(initializers)
		w.code(body)
	})
}

// classify gives a function its kind, its flags, and as Decorators what tells it from an overload.
func (w *walker) classify(d *facts.Decl, n tree.Node, declared declarator) {
	owner := d.Owner[strings.LastIndexByte(d.Owner, '.')+1:]
	switch {
	case w.cpp && (w.inClass && d.Name == w.class || d.Name == owner && !n.Field("type").OK()):
		d.Kind, d.Space = domain.KindConstructor, rules.Nameless
	case w.inClass, owner != "" && !w.isNamespace(owner):
		d.Kind = domain.KindMethod
	default:
		d.Kind = domain.KindFunction
	}
	w.linkage(d, n)
	switch {
	case n.Find("pure_virtual_clause").OK(), w.inClass && declared.value.Text() == "0":
		d.Flags |= facts.Abstract
	case n.Kind() != "function_definition" && !declared.value.OK():
		d.Flags |= facts.Forward
	}
	if n.Find("explicit_function_specifier").OK() {
		d.Decorators = append(d.Decorators, rules.Explicit)
	}
	if says(declared.function, "const") {
		d.Decorators = append(d.Decorators, rules.Const)
	}
}

func (w *walker) memberInitializers(list tree.Node) {
	for n := range list.Children() {
		name := n.Child(0)
		var member facts.ExprID
		if name.Kind() == "field_identifier" { // a parameter of its name does not hide it
			member = w.UseAs(name.Span(), name.Text(), w.First(w.lookup(0, name.Text(), anything, rules.OpName)))
		} else {
			member = w.name(name, anything)
		}
		w.construct(name, member, w.arguments(n.Child(1)))
	}
}

// local binds a variable of a function.
func (w *walker) local(n tree.Node, d declarator, base facts.ExprID) {
	if d.function.OK() {
		if args, ok := w.mistakenArguments(d.function.Field("parameters")); ok {
			t := w.shaped(base, d.whole, d.function)
			w.constructed(n, d, t, args)
			w.bind(d.name, t)
		} else {
			w.shaped(base, d.whole, tree.Node{})
		}
		return
	}
	t := w.shaped(base, d.whole, tree.Node{})
	if says(n, "extern") {
		return
	}
	if t != 0 {
		w.bind(d.name, t)
	}
	value, args := w.initializer(d.value, t, 0)
	if w.constructed(n, d, t, args); t == 0 {
		w.bindAll(d.name, value)
	}
}

// bindAll binds a name, or the names of a structured binding.
func (w *walker) bindAll(name tree.Node, value facts.ExprID) {
	if name.Kind() != "structured_binding_declarator" {
		w.bind(name, value)
		return
	}
	for i, part := range slices.Collect(name.Children()) {
		w.bind(part, w.Custom(strconv.Itoa(i), value, rules.OpBinding))
	}
}

// mistakenArguments reads `Lock guard(mutex)` in a function, which the grammar takes for a prototype.
func (w *walker) mistakenArguments(list tree.Node) (args []facts.ExprID, ok bool) {
	for p := range list.Children() {
		if !w.cpp || !isName(p.Field("type")) || p.Find("type_qualifier").OK() {
			return nil, false
		}
	}
	for p := range list.Children() {
		value := w.name(p.Field("type"), anything)
		for d := p.Field("declarator"); d.OK(); d, _ = inner(d) {
			switch d.Kind() {
			case "abstract_function_declarator":
				given, _ := w.mistakenArguments(d.Field("parameters"))
				value = w.Call(value, given...)
			case "abstract_array_declarator":
				value = w.Custom("", value, rules.OpIndex, w.expr(d.Field("size")))
			case "identifier": // a * b
				w.expr(d)
			}
		}
		args = append(args, value)
	}
	return args, len(args) > 0
}

// constructed records the constructor that runs for a variable which is not assigned its value.
func (w *walker) constructed(n tree.Node, d declarator, t facts.ExprID, args []facts.ExprID) {
	direct := !d.value.OK() || d.value.Kind() == "argument_list" || d.value.Kind() == "initializer_list"
	if w.cpp && d.plain && direct && isName(n.Field("type")) {
		w.construct(n.Field("type"), t, args)
	}
}

// construct records, at a name that is a use already, a call of a constructor of t if that has one.
func (w *walker) construct(name tree.Node, t facts.ExprID, args []facts.ExprID) {
	if parts := segments(name); len(parts) > 0 {
		last := parts[len(parts)-1]
		w.Call(w.UseAs(last.Span(), last.Text(), w.First(w.Custom("", t, rules.OpConstructor, args...))), args...)
	}
}
