package rust

import (
	"path"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/rust"
)

// path walks a::b::<T>::c, whose last name is in the given namespaces, and returns what it refers to.
func (w *walker) path(n tree.Node, space facts.Space) facts.ExprID {
	switch n.Kind() {
	case "scoped_identifier", "scoped_type_identifier":
		if !n.Field("path").OK() {
			return w.use(n.Field("name"), w.Module(rules.Extern+name(n.Field("name"))))
		}
		return w.segment(w.path(n.Field("path"), facts.Types), n.Field("name"), space)
	case "generic_type", "generic_type_with_turbofish":
		return w.Apply(w.path(n.Field("type"), space), w.typeArgs(n)...)
	case "bracketed_type":
		return w.path(n.Child(0), facts.Types)
	case "qualified_type":
		// <T as Trait>::f is T's f if T has one.
		subject := w.TypeOf(w.typ(n.Field("type")))
		return w.First(subject, w.path(n.Field("alias"), facts.Types))
	case "identifier", "type_identifier", "primitive_type", "self", "super", "crate", "metavariable":
		return w.head(n, space)
	}
	return w.TypeOf(w.typ(n))
}

// head is the first name of a path.
func (w *walker) head(n tree.Node, space facts.Space) facts.ExprID {
	switch text := name(n); {
	case text == "crate", text == "$crate":
		return w.Custom(rules.OpCrate, 0, 0)
	case text == "self" && space != facts.Values:
		return w.enclosingModule(0)
	case text == "super":
		return w.enclosingModule(1)
	case text == "Self":
		return w.TypeOf(w.self)
	case n.Kind() == "metavariable":
		return 0
	}
	return w.use(n, w.Name(name(n), space))
}

// enclosingModule is the module that many steps out from the node at hand.
func (w *walker) enclosingModule(steps int) facts.ExprID {
	switch i := len(w.modules) - 1 - steps; {
	case i >= 0:
		return w.Ref(w.modules[i])
	case i == -1:
		return w.Ref(0)
	}
	return w.Custom(rules.OpParent, 0, 0)
}

// segment is a later name of a path.
func (w *walker) segment(prefix facts.ExprID, n tree.Node, space facts.Space) facts.ExprID {
	if n.Text() != "super" {
		return w.use(n, w.Member(prefix, name(n), space))
	}
	if inner := w.Peek(prefix); inner.Op == facts.OpDecl && inner.N != 0 {
		return w.Ref(w.Decl(facts.DeclID(inner.N)).Parent)
	} else if inner.Op == facts.OpDecl {
		prefix = 0
	}
	return w.Custom(rules.OpParent, prefix, 0)
}

// below walks a path of a use tree that continues prefix, if there is one.
func (w *walker) below(prefix facts.ExprID, n tree.Node, space facts.Space) facts.ExprID {
	switch {
	case prefix == 0:
		return w.path(n, space)
	case n.Kind() == "self":
		return prefix
	case n.Kind() == "scoped_identifier":
		return w.segment(w.below(prefix, n.Field("path"), facts.Types), n.Field("name"), space)
	}
	return w.segment(prefix, n, space)
}

func lastName(n tree.Node) string {
	if n.Field("name").OK() {
		n = n.Field("name")
	}
	return name(n)
}

// useTree binds the names of a use declaration. The prefix so far ends in the name last.
func (w *walker) useTree(n tree.Node, prefix facts.ExprID, last string) {
	switch n.Kind() {
	case "use_list":
		for branch := range n.Children() {
			w.useTree(branch, prefix, last)
		}
	case "scoped_use_list":
		if p := n.Field("path"); p.OK() {
			prefix, last = w.below(prefix, p, facts.Types), lastName(p)
		}
		w.useTree(n.Field("list"), prefix, last)
	case "use_wildcard":
		if n.Child(0).OK() {
			prefix = w.below(prefix, n.Child(0), facts.Types)
		}
		w.Import(facts.Star, w.SetRole(prefix, domain.RoleImport), facts.Inside|facts.Outside)
	case "use_as_clause":
		w.importAs(name(n.Field("alias")), w.below(prefix, n.Field("path"), 0))
	case "self":
		w.importAs(last, prefix)
	default:
		w.importAs(lastName(n), w.below(prefix, n, 0))
	}
}

func (w *walker) importAs(alias string, value facts.ExprID) {
	if e := w.Peek(w.SetRole(value, domain.RoleImport)); e.Op == facts.OpMember && e.Space == 0 && !startsUpper(e.Name) && !w.inBody {
		value = w.Custom(rules.OpImport, w.Member(e.X, e.Name, facts.Values), 0)
	}
	switch {
	case alias == "_" || alias == "":
	case w.inBody:
		w.Bind(facts.Variable{Name: alias, Value: value, Symbol: true})
	default:
		w.Import(alias, value, facts.Inside|facts.Outside)
	}
}

func (w *walker) externCrate(n tree.Node) {
	crate, alias := n.Field("name"), n.Field("alias")
	value := w.Custom(rules.OpCrate, 0, 0)
	if crate.Text() != "self" {
		value = w.use(crate, w.Module(rules.Extern+name(crate)))
	}
	if !alias.OK() {
		alias = crate
	}
	w.importAs(name(alias), value)
}

func (w *walker) module(n tree.Node) {
	if n.Field("body").OK() {
		id := w.declare(n, domain.KindModule, facts.Types)
		w.within(id, func(d *facts.Decl) {
			if d.Doc == "" {
				d.Doc = innerDoc(n.Field("body"))
			}
			w.modules = append(w.modules, id)
			w.items(n.Field("body"))
			w.modules = w.modules[:len(w.modules)-1]
		})
		return
	}
	ident, folder := n.Field("name"), ""
	for _, id := range w.modules {
		folder = path.Join(folder, w.Decl(id).Name)
	}
	specifier := rules.Child + path.Join(folder, name(ident))
	for _, attribute := range attributes(n) {
		if attribute.Child(0).Text() == "path" {
			specifier = rules.At + strings.Trim(attribute.Field("value").Text(), `"`)
		} else if attribute.Child(0).Text() == "macro_use" {
			w.Import(rules.MacroMark+name(ident), w.Nothing(), facts.Inside)
		}
	}
	if name(ident) != "" {
		w.importAs(name(ident), w.UseAs(w.span(ident), name(ident), w.Module(specifier)))
	}
}
