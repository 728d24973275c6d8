// Package php extracts the facts of PHP source, with tree-sitter, and of composer.json.
//
// Types are also taken from @var, @param and @return, though names there are no
// uses. A trait is an interface, and a base of the classes that use it.
package php

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	rules "jarvis/domain/resolve/php"
	"jarvis/domain/resolve/qualified"
)

// Family is PHP.
var Family = &language.Family{
	Rules:     rules.Rules,
	Languages: []language.Language{{Name: "php", Extensions: []string{".php", ".phtml"}, Interpreters: []string{"php"}, Extract: extract}},
	Manifest:  manifest,
}

// constants is the namespace of constants, which may share a name with a property.
const constants = facts.Macros

type alias struct {
	name  string
	space facts.Space
}

type walker struct {
	*walk.Walker
	namespace  string
	imports    map[alias]string
	templates  map[string]bool // the type parameters that comments declare
	superclass facts.ExprID
	properties map[string]*facts.Decl // of the class at hand
	hint       facts.Param            // what an @var says of a variable in the statement at hand
}

func extract(b *facts.Builder, text []byte) {
	h := &b.Header
	h.Qualifier, h.Test = "", strings.HasSuffix(resolve.Folded(h.Path), "Test.php") || walk.InFolder(h.Path, "test", "tests", "Tests")
	if rest, ok := bytes.CutSuffix(text, []byte("?")); ok { // in a comment the grammar takes it for half a closing tag
		text = slices.Concat(rest, []byte(" "))
	}
	base, root := walk.New(b, dialect, text)
	w := &walker{Walker: base, imports: map[alias]string{}, templates: templates(base.Source)}
	w.Visit = w.visit
	w.file(root)
}

// file takes a namespace for the file's qualifier if it is the only one, and else for a module.
func (w *walker) file(root tree.Node) {
	nodes := slices.Collect(root.Children())
	isNamespace := func(n tree.Node) bool { return n.Kind() == "namespace_definition" }
	first := slices.IndexFunc(nodes, isNamespace)
	several := slices.ContainsFunc(nodes[first+1:], isNamespace)
	for _, n := range nodes {
		if !isNamespace(n) {
			w.statement(n)
			continue
		}
		if w.Current() != 0 {
			w.Leave()
		}
		w.namespace, w.imports = dotted(n.Field("name").Text()), map[alias]string{}
		if !several {
			w.Header.Qualifier = w.namespace
		} else if id, ok := w.Define(walk.Site{Node: n, Name: n.Field("name"), Body: n.Field("body")}, facts.Decl{Name: w.namespace, Kind: domain.KindModule}); ok {
			w.Enter(id)
		}
		w.Visit(n.Field("body"))
	}
}

func (w *walker) visit(n tree.Node) facts.ExprID {
	if w.Current() != 0 && w.Decl(w.Current()).Kind == domain.KindModule {
		module := w.Decl(w.Current())
		module.Span.End = max(module.Span.End, n.Span().End)
	}
	switch n.Kind() {
	case "namespace_use_declaration":
		w.use(n)
	case "class_declaration", "interface_declaration", "trait_declaration", "enum_declaration":
		w.class(n)
	case "function_definition", "method_declaration":
		if strings.HasPrefix(n.Find("function").Text(), "const") { // an enum's, which was respelled
			w.enumConstant(n)
		} else {
			w.function(n)
		}
	case "property_declaration", "const_declaration":
		w.values(n)
	case "enum_case":
		w.define(n, n.Field("name"), tree.Node{}, facts.Decl{Kind: domain.KindEnumMember, Space: constants, Flags: facts.Static, Type: w.Instance(w.Ref(w.Class))})
		w.Visit(n.Field("value"))
	case "use_declaration": // its class has taken the traits
	default:
		return w.expr(n)
	}
	return 0
}

func dotted(name string) string { return strings.ReplaceAll(strings.TrimPrefix(name, `\`), `\`, ".") }

func (w *walker) use(n tree.Node) {
	clauses, prefix := n, ""
	if group := n.Find("namespace_use_group"); group.OK() {
		clauses, prefix = group, dotted(n.Find("namespace_name").Text())
	}
	for clause := range clauses.Children() {
		space, name := facts.Types, clause.Child(0)
		if n.Find("function").OK() || clause.Find("function").OK() {
			space = facts.Methods
		} else if n.Find("const").OK() || clause.Find("const").OK() {
			space = constants
		}
		full, last := qualified.Join(prefix, dotted(name.Text())), lastName(name)
		w.imports[alias{cmp.Or(clause.Find("namespace_aliasing_clause").Child(0), last).Text(), space}] = full
		w.SetRole(w.UseAs(last.Span(), last.Text(), w.Free(rules.Full+full, space)), domain.RoleImport)
	}
}

func lastName(n tree.Node) tree.Node { return cmp.Or(walk.Last(n), n) }

// global is what a name means under the namespace and the imports in force.
func (w *walker) global(name string, space facts.Space) facts.ExprID {
	first, rest, isQualified := strings.Cut(dotted(name), ".")
	imported := w.imports[alias{first, space}]
	if isQualified {
		imported = w.imports[alias{first, facts.Types}]
	}
	switch {
	case strings.HasPrefix(name, `\`):
		return w.Free(rules.Full+dotted(name), space)
	case first == "namespace":
		return w.Free(rules.Full+qualified.Join(w.namespace, rest), space)
	case imported != "":
		return w.Free(rules.Full+qualified.Join(imported, rest), space)
	case isQualified || space == facts.Types:
		return w.Free(rules.Full+qualified.Join(w.namespace, dotted(name)), space)
	}
	return w.Free(rules.OrGlobal+qualified.Join(w.namespace, name), space)
}

// named records a use of a class, a function or a constant.
func (w *walker) named(n tree.Node, space facts.Space) facts.ExprID {
	last := lastName(n)
	return w.UseAs(last.Span(), last.Text(), w.global(n.Text(), space))
}
