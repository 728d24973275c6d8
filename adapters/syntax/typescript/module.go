package typescript

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

func reachOf(flags facts.Flags) facts.Reach {
	if flags.Has(facts.Exported) {
		return facts.Inside | facts.Outside
	}
	return facts.Inside
}

func (w *walker) imported(e facts.ExprID) facts.ExprID { return w.SetRole(e, domain.RoleImport) }

// specifier is the use of the module that a string names.
func (w *walker) specifier(n tree.Node) facts.ExprID {
	name, _ := w.name(n)
	return w.imported(w.use(n, w.Module(name)))
}

func (w *walker) bindImport(name string, value facts.ExprID, reach facts.Reach) {
	if w.nested {
		w.Bind(facts.Variable{Name: name, Value: value, Hoisted: true, Symbol: true})
	} else if name != "" {
		w.Import(name, value, reach)
		if w.component != nil && reach&facts.Inside != 0 {
			w.component.imports[name] = true
		}
	}
}

// importAs binds a name to a value that it does not spell, and records the name as a use of it.
func (w *walker) importAs(name tree.Node, value facts.ExprID, reach facts.Reach) {
	text, span := w.name(name)
	// The use needs an expression of its own, which no later call can claim.
	w.imported(w.UseAs(span, text, w.Union(value)))
	w.bindImport(text, value, reach)
}

func (w *walker) importStatement(n tree.Node) {
	w.module = w.module || w.Current() == 0
	if clause := n.Find("import_require_clause"); clause.OK() {
		w.importAs(clause.Child(0), w.Custom(rules.OpRequire, w.specifier(clause.Field("source")), 0), facts.Inside)
		return
	}
	module := w.specifier(n.Field("source"))
	for c := range n.Find("import_clause").Children() {
		switch c.Kind() {
		case "identifier":
			w.importAs(c, w.Member(module, rules.Default, 0), facts.Inside)
		case "namespace_import":
			w.bindImport(w.source(c.Child(0)), w.Custom(rules.OpRequire, module, 0), facts.Inside)
		case "named_imports":
			w.specifiers(c, module, facts.Inside)
		}
	}
}

// specifiers walks the braces of an import, or of an export from a module.
func (w *walker) specifiers(list tree.Node, module facts.ExprID, reach facts.Reach) {
	for s := range list.Children() {
		value := w.imported(w.memberOf(module, s.Field("name"), 0))
		if alias := s.Field("alias"); alias.OK() {
			w.importAs(alias, value, reach)
		} else {
			name, _ := w.name(s.Field("name"))
			w.bindImport(name, value, reach)
		}
	}
}

func (w *walker) exportStatement(n tree.Node) {
	w.module = w.module || w.Current() == 0
	source, declared, isDefault := n.Field("source"), n.Field("declaration"), n.Find("default").OK()
	switch {
	case source.OK():
		w.reexport(n, w.specifier(source))
	case isDefault && w.component != nil:
		w.defaultComponent(n)
	case declared.OK():
		w.declaration(declared, n, facts.Exported)
		if isDefault {
			w.Import(rules.Default, w.Name(w.source(declared.Field("name")), 0), facts.Outside)
		}
	case isDefault:
		w.exportValue(rules.Default, n.Field("value"), head{name: n.Find("default"), whole: n})
	case n.Find("=").OK():
		w.exportValue(rules.Exports, n.Child(0), head{name: n.Find("export"), whole: n, as: rules.Default})
	default:
		for s := range n.Find("export_clause").Children() {
			name := s.Field("name")
			value := w.imported(w.named(name, 0))
			if w.exported = append(w.exported, w.source(name)); s.Field("alias").OK() {
				w.importAs(s.Field("alias"), value, facts.Outside)
			} else {
				w.bindImport(w.source(name), value, facts.Outside)
			}
		}
	}
}

func (w *walker) reexport(n tree.Node, module facts.ExprID) {
	switch clause, as := n.Find("export_clause"), n.Find("namespace_export"); {
	case clause.OK():
		w.specifiers(clause, module, facts.Outside)
	case as.OK():
		name, _ := w.name(as.Child(0))
		w.bindImport(name, module, facts.Outside)
	default:
		w.Import(facts.Star, module, facts.Outside)
	}
}

// exportValue exports an expression under a name. Unless it only names
// something, it is declared: by its own name if it has one, and else by h.
func (w *walker) exportValue(as string, n tree.Node, h head) (declared facts.DeclID) {
	var value facts.ExprID
	if inner := bare(n); isPath(inner) {
		w.exported = append(w.exported, w.source(inner))
		if value = w.entity(inner, 0); as == rules.Default && inner.Kind() == "identifier" {
			w.imported(value)
		}
	} else {
		if own := inner.Field("name"); own.OK() && (isFunction(inner) || inner.Kind() == "class") {
			h.name, h.as = own, ""
		}
		h.flags |= facts.Exported
		declared = w.define(w.Current(), h, n, domain.KindConstant, function{})
		value = w.Ref(declared)
	}
	if declared == 0 || w.Decl(declared).Name != as {
		w.Import(as, value, facts.Outside)
	}
	return declared
}

// define declares a function, a class or else a value of the given kind, from the expression that is its value.
func (w *walker) define(parent facts.DeclID, h head, n tree.Node, kind domain.Kind, f function) facts.DeclID {
	value := bare(n)
	h.body, f.doc = value.Field("body"), w.docOf(h.whole)
	switch {
	case value.Kind() == "class":
		return w.classDeclaration(parent, value, h)
	case !isFunction(value):
		h.body = signatureEnd(value)
		id := w.declare(parent, h, kind, facts.Values)
		w.valueDeclaration(id, tree.Node{}, f.doc.typeOf("type"), n)
		return id
	case kind == domain.KindField:
		kind = domain.KindMethod
	default:
		kind = domain.KindFunction
	}
	id := w.declare(parent, h, kind, facts.Values)
	w.function(id, value, f)
	return id
}

// isPath reports whether an expression is a name, with any members after it.
func isPath(n tree.Node) bool {
	for n.Kind() == "member_expression" {
		n = n.Field("object")
	}
	return n.Kind() == "identifier"
}

func (w *walker) finishExports() {
	if len(w.exported) == 0 {
		return
	}
	slices.Sort(w.exported)
	for id := facts.DeclID(1); id < w.Declared(); id++ {
		d := w.Decl(id)
		if _, listed := slices.BinarySearch(w.exported, d.Name); listed && d.Parent == 0 && !d.Flags.Has(facts.Local) {
			d.Flags |= facts.Exported
		}
	}
}

func (w *walker) ambientDeclaration(n, whole tree.Node, flags facts.Flags) {
	defer w.restore(w.place)
	switch inner := n.Child(0); inner.Kind() {
	case "statement_block":
		w.ambientBlock(n, inner, rules.Global)
	case "module", "internal_module":
		h := head{name: inner.Field("name"), whole: whole, body: inner.Field("body"), flags: w.scoped(flags)}
		w.ambient = true
		w.namespace(inner, h)
	default:
		if !w.declaration(inner, whole, flags) {
			w.statements(n)
		}
	}
}

// ambientBlock walks `declare global` or `declare module "name"`, which other files find as an extension.
func (w *walker) ambientBlock(n, body tree.Node, name string) {
	id := w.unnamed(w.Current(), n, domain.KindModule)
	if name == rules.Global || !w.module { // in a module the block only adds to the interfaces of another
		w.extension(n, name, w.Ref(id))
	}
	w.Enter(id)
	defer w.Leave()
	w.ambient, w.nested = true, false
	w.statements(body)
}

func (w *walker) extension(n tree.Node, name string, of facts.ExprID) {
	w.Decl(w.declare(0, head{whole: n, as: rules.Augments + name, flags: facts.Hidden}, domain.KindExtension, facts.Macros)).Type = of
}

// augments reports whether an interface declared here may add to one that is declared elsewhere.
func (w *walker) augments() bool {
	for id := w.Current(); id != 0; id = w.Decl(id).Parent {
		if d := w.Decl(id); d.Kind == domain.KindModule && d.Flags.Has(facts.Hidden) {
			return true
		}
	}
	return w.ambient && !w.module
}

func (w *walker) namespace(n tree.Node, h head) {
	defer w.restore(w.place)
	if h.name.Kind() == "string" {
		name, _ := w.name(h.name)
		w.ambientBlock(n, h.body, name)
		return
	}
	names := []tree.Node{h.name}
	for names[0].Field("property").OK() {
		names = slices.Replace(names, 0, 1, names[0].Field("object"), names[0].Field("property"))
	}
	for _, name := range names {
		h.name = name
		w.Enter(w.declare(w.Current(), merging(h), domain.KindModule, facts.Types|facts.Values))
		h.flags = facts.Exported
	}
	w.nested, w.block = false, w.Scope()
	w.statements(h.body)
	for range names {
		w.Leave()
	}
}

// entity is the use of a dotted name, whose last part is in the given space.
func (w *walker) entity(n tree.Node, space facts.Space) facts.ExprID {
	switch n.Kind() {
	case "identifier", "type_identifier":
		if module := w.respelledImport(n); module != 0 {
			return module
		}
		return w.named(n, space)
	case "nested_identifier", "member_expression":
		return w.memberOf(w.entity(n.Field("object"), 0), n.Field("property"), space)
	case "nested_type_identifier":
		return w.memberOf(w.entity(n.Field("module"), 0), n.Field("name"), space)
	case "call_expression":
		if n.Field("function").Kind() == "import" {
			return w.specifier(n.Field("arguments").Child(0))
		}
	}
	return w.expr(n, 0)
}

// respelledImport is the module of an import("…") that was made a name for the grammar's sake, or 0.
func (w *walker) respelledImport(n tree.Node) facts.ExprID {
	text, span := w.name(n)
	open := strings.IndexByte(text, '(')
	if open < 0 || len(text) < open+len(`("")`) {
		return 0
	}
	span = domain.Span{Start: span.Start + int32(open) + 2, End: span.End - 2}
	return w.imported(w.Use(span, w.Module(w.text[span.Start:span.End])))
}
