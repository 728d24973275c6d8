// Package java extracts the facts of Java source, with tree-sitter, and of Maven
// and Gradle build files.
//
// What the compiler or Lombok generates is declared as Hidden: it takes its part
// in choosing an overload and gives its result a type, but is no symbol. A call
// of one of Lombok's accessors refers to the field. Names in Javadoc are not uses,
// and Gradle scripts are scanned, never run.
package java

import (
	_ "embed"
	"path"
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/java"
)

//go:embed prelude.txtar
var prelude string

// Family is Java alone, to which package jvm adds the other languages of the JVM.
var Family = &language.Family{
	Rules:     rules.Rules,
	Languages: []language.Language{{Name: "java", Extensions: []string{".java"}, Interpreters: []string{"java"}, Extract: extract}},
	Manifest:  manifest,
	Prelude:   prelude,
}

// walker turns the syntax tree of one file into facts.
type walker struct {
	*walk.Walker
	class   *class // the innermost type around the node at hand
	exit    *exit  // where a return statement goes
	yield   *exit  // where a yield statement goes
	starred []facts.ExprID
	lombok  bool // the file imports it
}

// exit gathers the values with which a function or a switch expression ends.
type exit struct {
	expected facts.ExprID
	values   []facts.ExprID
}

func extract(b *facts.Builder, text []byte) {
	h := &b.Header
	h.Package, h.Qualifier, h.Test = rules.Unnamed, "", rules.IsTestFile(h.Path)
	base, root := walk.New(b, dialect, text)
	w := &walker{Walker: base, exit: &exit{}, yield: &exit{}}
	w.members(root)
	if len(w.starred) > 0 {
		w.Import(rules.Starred, w.Tuple(w.starred...), facts.Inside)
	}
}

func (w *walker) packageClause(n tree.Node) {
	for c := range n.Children() {
		if parts := segments(c); len(parts) > 0 {
			w.Header.Package = walk.Dotted(parts)
			w.Header.Qualifier = w.Header.Package
		} else {
			w.expr(c, 0)
		}
	}
	if path.Base(w.Header.Path) == "package-info.java" {
		w.Decl(0).Doc = doc(n)
	}
}

func (w *walker) importClause(n tree.Node) {
	parts, static, star := segments(n.Child(0)), n.Find("static").OK(), n.Find("asterisk").OK()
	if len(parts) == 0 {
		return
	}
	w.lombok = w.lombok || parts[0].Text() == "lombok"
	// At least this many of the last names are a type and its member.
	named := 1
	if star && !static {
		named = 0
	} else if static && !star {
		named = 2
	}
	split := packageLength(parts[:max(len(parts)-named, 0)])
	if split == 0 {
		return
	}
	value := w.Module(walk.Dotted(parts[:split]))
	for i, part := range parts[split:] {
		space := facts.Types
		if named == 2 && split+i == len(parts)-1 {
			space = 0
		}
		value = w.SetRole(w.Dot(value, part, space), domain.RoleImport)
	}
	if star {
		w.starred = append(w.starred, value)
		w.Import(facts.Star, value, facts.Inside)
	} else {
		w.Import(parts[len(parts)-1].Text(), value, facts.Inside)
	}
}

// packageLength counts the leading names that are a package's by convention: up to the last in lower case.
func packageLength(parts []tree.Node) int {
	n := len(parts)
	for n > 1 && walk.Capitalized(parts[n-1].Text()) {
		n--
	}
	return n
}

// segments returns the names of a dotted name, or nil if the node is anything else.
func segments(n tree.Node) []tree.Node {
	var parts []tree.Node
	for {
		var last tree.Node
		switch n.Kind() {
		case "identifier", "type_identifier":
			parts = append(parts, n)
			slices.Reverse(parts)
			return parts
		case "scoped_identifier", "scoped_type_identifier", "field_access":
			last = walk.Last(n)
		}
		if kind := last.Kind(); kind != "identifier" && kind != "type_identifier" {
			return nil
		}
		parts, n = append(parts, last), n.Child(0)
	}
}

// doc returns the Javadoc before a declaration, or else the comments that lead up to it.
func doc(n tree.Node) string {
	for c := n.Prev(); c.IsComment(); c = c.Prev() {
		if strings.HasPrefix(c.Text(), "/**") {
			return language.Doc(c.Text())
		}
	}
	return language.Doc(n.Comments()...)
}
