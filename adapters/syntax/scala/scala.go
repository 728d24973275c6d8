// Package scala extracts the facts of Scala 2 and 3, with tree-sitter.
//
// An object is a Static class in the namespace of values, and a symbol apart from
// the class of its name. A method has its first list of parameters, and returns
// a function for each further one that is not implicit.
package scala

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/java"
	"jarvis/domain/resolve/jvm"
)

// Prelude is Scala's part of its family's.
//
//go:embed prelude.txtar
var Prelude string

// Language is Scala.
var Language = language.Language{Name: jvm.Scala, Extensions: []string{".scala", ".sc"}, Interpreters: []string{"scala", "scala-cli", "amm"}, Extract: extract}

type walker struct {
	*walk.Walker
	starred   []facts.ExprID
	wildcards []facts.ExprID // those of starred that imports at the top of the file name
	local     bool           // in a body, where declarations are no members
	extended  []facts.Param  // the receiver of the extension block at hand
	holes     []facts.ExprID // what the next underscores stand for
	siblings  extension      // the block around the code at hand
}

// extension is a block of extension methods, which call each other on its receiver without naming it.
type extension struct {
	receiver facts.ExprID
	names    []string
}

func extract(b *facts.Builder, text []byte) {
	h := &b.Header
	h.Package, h.Qualifier, h.Test = java.Unnamed, "", java.IsTestFile(h.Path)
	base, root := walk.New(b, dialect, text)
	w := &walker{Walker: base}
	w.Visit = w.visit
	w.Children(root)
	w.Import(java.Starred, w.Tuple(w.starred...), facts.Inside)
	w.Import(jvm.Wildcards, w.Tuple(w.wildcards...), facts.Inside)
}

func (w *walker) visit(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "package_clause":
		w.packageClause(n)
	case "import_declaration", "export_declaration":
		w.imports(n)
	case "class_definition", "object_definition", "trait_definition", "enum_definition", "package_object", "full_enum_case":
		w.class(n)
	case "simple_enum_case":
		w.define(n, n.Field("name"), tree.Node{}, facts.Decl{Kind: domain.KindEnumMember, Space: facts.Values, Flags: facts.Static, Type: w.Instance(w.Ref(w.Class))})
		w.Children(n.Field("extend").Field("arguments"))
	case "function_definition", "function_declaration":
		if strings.HasPrefix(w.Source[n.Find("def").Span().Start:], "given") {
			w.given(n)
		} else {
			w.function(n)
		}
	case "val_definition", "var_definition", "val_declaration", "var_declaration":
		w.value(n)
	case "given_definition":
		w.given(n)
	case "extension_definition":
		w.extension(n)
	case "type_definition":
		w.alias(n)
	case "self_type":
		w.selfType(n)
	default:
		if n.Kind() != "block" || looseBody(n.Prev()) != n {
			return w.expr(n)
		}
	}
	return 0
}

// packageClause takes `package a; package b` for a.b, in which the names of a are in scope.
func (w *walker) packageClause(n tree.Node) {
	name, h := n.Field("name"), &w.Header
	if w.Declared() > 1 {
		if id, ok := w.Define(walk.Site{Node: n, Name: name, Body: n.Field("body")}, facts.Decl{Kind: domain.KindModule}); ok {
			w.InFunction(id, func() { w.Children(n.Field("body")) })
		}
		return
	}
	if h.Qualifier != "" {
		w.star(w.Module(h.Qualifier))
		h.Qualifier += "."
	}
	h.Qualifier += walk.Dotted(slices.Collect(name.Children()))
	h.Package = cmp.Or(h.Qualifier, java.Unnamed)
	w.Children(n.Field("body"))
}

func (w *walker) star(source facts.ExprID) {
	w.starred = append(w.starred, source)
	w.Import(facts.Star, source, facts.Inside)
}

func (w *walker) imports(n tree.Node) {
	var path []tree.Node
	for c := range n.All() {
		last := c.Next().Kind() != "."
		switch {
		case !c.Named() || c.IsComment():
		case !last:
			path = append(path, c)
		case len(path) > 0:
			source, selectors := w.path(path, domain.RoleImport), []tree.Node{c}
			if c.Kind() == "namespace_selectors" {
				selectors = slices.Collect(c.Children())
			}
			for _, selector := range selectors {
				if w.selector(source, selector); n.Kind() == "export_declaration" && w.AtMembers() {
					w.export(source, selector)
				}
			}
			path = nil
		}
	}
}

// path walks what an import or a type takes names from: a package, an object or a value.
func (w *walker) path(parts []tree.Node, role domain.Role) facts.ExprID {
	if parts[0].Text() == "_root_" && len(parts) > 1 {
		parts = parts[1:]
	}
	split := slices.IndexFunc(parts, func(part tree.Node) bool { return walk.Capitalized(part.Text()) })
	if split < 0 {
		split = len(parts)
	}
	head := facts.Values | facts.Types
	if w.Current() == 0 {
		head |= jvm.Importing
	}
	value := w.Free(parts[0].Text(), head)
	if split == 0 {
		// The use is an expression of its own, since its look-up may pass through this very import.
		w.SetRole(w.Ident(parts[0], terms|facts.Types), role)
		split = 1
	} else if pkg := w.Custom(jvm.OpPath, w.Module(walk.Dotted(parts[:split])), 0); w.Current() == 0 {
		value = pkg
	} else {
		for _, part := range parts[1:split] {
			value = w.Member(value, part.Text(), facts.Values)
		}
		value = w.First(value, pkg)
	}
	for _, part := range parts[split:] {
		value = w.SetRole(w.Dot(value, part, facts.Values|facts.Types), role)
	}
	return w.Custom(jvm.OpImported, value, 0)
}

func (w *walker) selector(source facts.ExprID, n tree.Node) {
	name, top := cmp.Or(n.Field("name"), n), w.Current() == 0 && !w.local
	switch {
	case n.Kind() == "namespace_wildcard" && top:
		w.star(source)
		w.wildcards = append(w.wildcards, source)
	case n.Kind() == "namespace_wildcard":
		w.Receivers = append(w.Receivers, walk.Receiver{Value: source})
		// Types are not looked up in receivers, so those of a package are offered to the whole file.
		if w.Peek(w.Peek(source).X).Op == facts.OpFirst {
			w.starred = append(w.starred, source)
		}
	case strings.HasSuffix(name.Kind(), "identifier"):
		value, alias := w.SetRole(w.Dot(source, name, 0), domain.RoleImport), walk.Name(cmp.Or(n.Field("alias"), name))
		if top {
			w.Import(alias, value, facts.Inside)
			return
		}
		for _, space := range [...]facts.Space{facts.Types, facts.Values | facts.Methods} {
			w.Bind(facts.Variable{Name: alias, Value: w.Member(source, walk.Name(name), space), Space: space, Symbol: true})
		}
	}
}

// export adds to the current type what stands for the members that it passes on.
func (w *walker) export(source facts.ExprID, n tree.Node) {
	name := cmp.Or(n.Field("name"), n)
	d := facts.Decl{Name: jvm.Exports, Kind: domain.KindField, Space: jvm.Passed, Flags: facts.Shared, Value: source}
	if n.Kind() != "namespace_wildcard" {
		d.Name, d.Decorators = walk.Name(cmp.Or(n.Field("alias"), name)), []string{walk.Name(name)}
	}
	w.Implied(d)
}
