package typescript

import (
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// commonJS is what a file has done with module.exports so far.
type commonJS struct {
	holder facts.DeclID // of what is declared by exporting it, whose names are not in the file's scope
	whole  facts.DeclID // the function or class that module.exports is
	alias  string       // a variable that is the exports, as in `var app = module.exports = {}`
}

func isRequire(n tree.Node) bool {
	return n.Kind() == "call_expression" && n.Field("function").Text() == "require" &&
		n.Field("arguments").Child(0).Kind() == "string"
}

func (w *walker) require(n tree.Node) facts.ExprID {
	w.module = true
	return w.Custom(rules.OpRequire, w.specifier(n.Field("arguments").Child(0)), 0)
}

// requirement walks a declarator that imports, and reports whether it is one:
// of require("m"), of a member of that, or of an awaited import("m").
func (w *walker) requirement(h head, init tree.Node, keyword string) bool {
	root := bare(init)
	for root.Kind() == "member_expression" {
		root = bare(root.Field("object"))
	}
	awaited := root.Kind() == "await_expression" && root.Child(0).Field("function").Kind() == "import"
	if !awaited && !isRequire(root) || keyword == "let" && w.nested {
		return w.exportsAlias(h, init)
	}
	reach, value := reachOf(h.flags), w.expr(init, 0)
	if h.name.Kind() == "identifier" {
		w.importAs(h.name, w.imported(value), reach)
		return true
	}
	w.pattern(h.name, value, func(name tree.Node, part facts.ExprID) {
		w.bindImport(w.source(name), w.imported(part), reach)
	})
	return true
}

// exportsAlias walks `var app = module.exports = {}`, and reports whether the declarator is that.
func (w *walker) exportsAlias(h head, init tree.Node) bool {
	exported := w.isExports(init)
	for init.Kind() == "assignment_expression" && w.isExports(init.Field("left")) {
		init, exported = init.Field("right"), true
	}
	if !exported || w.nested || h.name.Kind() != "identifier" {
		return false
	}
	w.module = true
	if w.isExports(init) {
		w.exports.alias = w.source(h.name)
		w.Import(w.exports.alias, w.ownExports(), facts.Inside)
		return true
	}
	h.flags |= facts.Exported
	w.exports.whole = w.define(0, h, init, domain.KindVariable, function{})
	w.Import(rules.Exports, w.Ref(w.exports.whole), facts.Outside)
	return true
}

func (w *walker) isExports(n tree.Node) bool {
	switch text := w.source(n); {
	case !w.untyped:
		return text == "module.exports"
	case text == "module.exports":
		return true
	case text == "exports" || text != "" && text == w.exports.alias:
		_, _, shadowed := w.Lookup(text, facts.Values)
		return !shadowed
	}
	return false
}

// ownExports is the value of module.exports in the file itself.
func (w *walker) ownExports() facts.ExprID { return w.Custom(rules.OpRequire, w.Ref(0), 0) }

// atTop walks with the file as the current declaration.
func (w *walker) atTop(walk func()) {
	w.module = true
	w.Enter(0)
	walk()
	w.Leave()
}

// exportAll walks `module.exports = value`.
func (w *walker) exportAll(left, value, statement tree.Node) {
	for value.Kind() == "assignment_expression" && w.isExports(value.Field("left")) {
		value = value.Field("right")
	}
	w.atTop(func() {
		switch {
		case value.Kind() == "object":
			w.exportProperties(value)
		case isRequire(value):
			module := w.require(value)
			w.Import(rules.Exports, module, facts.Outside)
			w.Import(facts.Star, module, facts.Outside)
		case w.isExports(value):
		default:
			name := left
			if left.Kind() == "member_expression" {
				name = left.Field("property")
			}
			w.exports.whole = w.exportValue(rules.Exports, value, head{name: name, whole: statement, as: rules.Default})
			if w.exports.whole == 0 {
				w.exports.whole = w.declarationOf(value)
			}
		}
	})
}

func (w *walker) exportProperties(object tree.Node) {
	for p := range object.Children() {
		switch p.Kind() {
		case "shorthand_property_identifier":
			w.exported = append(w.exported, w.source(p))
			w.Import(w.source(p), w.imported(w.named(p, facts.Values)), facts.Outside)
		case "pair":
			w.computed(p.Field("key"))
			w.exportOne(p.Field("key"), p.Field("value"), p)
		case "method_definition":
			w.Enter(w.exportsHolder(p))
			h := head{name: p.Field("name"), whole: p, body: p.Field("body"), flags: facts.Exported}
			id := w.method(p, h, function{this: w.ownExports(), doc: w.docOf(p)})
			w.Leave()
			w.Import(w.Decl(id).Name, w.Ref(id), facts.Outside)
		default:
			w.Import(facts.Star, w.expr(p.Child(0), 0), facts.Outside)
		}
	}
}

func (w *walker) exportsHolder(n tree.Node) facts.DeclID {
	if w.exports.holder == 0 {
		w.exports.holder = w.unnamed(0, n, domain.KindObject)
	}
	return w.exports.holder
}

// isAlias reports whether an exported value is declared elsewhere.
func isAlias(value tree.Node) bool {
	for value.Kind() == "member_expression" {
		value = value.Field("object")
	}
	return value.Kind() == "identifier" || value.Kind() == "assignment_expression" || isRequire(value)
}

// isVoid reports whether a value is undefined, as in the `exports.a = exports.b = void 0` that compilers write first.
func isVoid(value tree.Node) bool {
	for value.Kind() == "assignment_expression" {
		value = value.Field("right")
	}
	return value.Kind() == "undefined" || value.Kind() == "unary_expression" && value.Text() == "void 0"
}

// exportOne walks `exports.name = value`.
func (w *walker) exportOne(key, value, whole tree.Node) (exported facts.ExprID) {
	name, span := w.name(key)
	w.atTop(func() {
		switch {
		case isVoid(value):
			return
		case isAlias(value):
			w.exported = append(w.exported, w.source(value))
			if exported = w.expr(value, 0); value.Kind() == "identifier" { // as in `export { value as name }`, which is no use
				w.imported(exported)
				w.imported(w.UseAs(span, name, w.Union(exported)))
			} else {
				w.UseAs(span, name, w.Union(exported))
			}
		default:
			h := head{name: key, whole: whole, flags: facts.Exported}
			holder := w.exportsHolder(whole)
			id := w.define(holder, h, value, domain.KindConstant, function{this: w.ownExports()})
			w.assigned[member{in: holder, name: name}], exported = id, w.Ref(id)
		}
		w.Import(name, exported, facts.Outside)
	})
	return exported
}
