// Package python extracts the facts of Python source, with tree-sitter, and of
// pyproject.toml, setup.cfg, setup.py and requirements files.
//
// The walk follows the flow of each body once: a name has the value of the
// assignments and isinstance checks that reach it. A loop is taken as run at
// most once, except that a variable which starts as None gets all its values.
package python

import (
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

//go:embed prelude.txtar
var prelude string

// Family is Python.
var Family = &language.Family{
	Rules: rules.Rules,
	Languages: []language.Language{{
		Name: "python", Extensions: []string{".py", ".pyi", ".pyw"}, Interpreters: []string{"python", "pypy", "uv", "pipx"}, Extract: extract,
	}},
	Manifest: manifest,
	Prelude:  prelude,
}

// walker turns the syntax tree of one file into facts.
type walker struct {
	*facts.Builder
	frame, module *frame
	imports       imports
	// place gives the span in the file of a span in the tree at hand, which may be of a quoted type.
	place func(domain.Span) domain.Span

	versions map[string]int // how often each name or attribute has been assigned
	supplied map[supplied]facts.ExprID
	typeVars *[]string // gathers the type variables that annotations mention, if set
	selfVar  string    // the type variable that the method at hand gives to its receiver
}

func extract(b *facts.Builder, text []byte) {
	b.Header.Qualifier, b.Header.Test = moduleName(b.Header.Path), isTestFile(b.Header.Path)
	root, place := dialect.Parse(b, text), func(s domain.Span) domain.Span { return s }
	w := &walker{Builder: b, place: place, versions: map[string]int{}, supplied: map[supplied]facts.ExprID{}, imports: newImports()}
	w.module = w.push(moduleFrame, 0)
	b.Decl(0).Doc = docstring(root)
	w.block(root)
	w.pop()
	w.export()
}

func (w *walker) span(n tree.Node) domain.Span { return w.place(n.Span()) }

var identifier = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

// moduleName is the name that a file is imported by, as far as its path tells:
// what follows a source folder, or a folder whose name no import can spell.
func moduleName(file string) string {
	parts := strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/")
	if last := len(parts) - 1; parts[last] == "__init__" {
		parts = parts[:last]
	}
	for i := len(parts) - 2; i >= 0; i-- {
		if parts[i] == "src" || !identifier.MatchString(parts[i]) {
			parts = parts[i+1:]
			break
		}
	}
	return strings.Join(parts, ".")
}

func isTestFile(file string) bool {
	stem := domain.FileStem(file)
	return strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "_test") || strings.HasSuffix(stem, "_tests") ||
		stem == "conftest" || stem == "tests" ||
		slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(dir string) bool { return dir == "tests" || dir == "test" })
}

// content returns the node of a plain string's text, which is none for an empty string or one with fields.
func content(n tree.Node) tree.Node {
	if text := n.Child(1); n.Kind() == "string" && text.Kind() == "string_content" && text.Next().Kind() == "string_end" {
		return text
	}
	return tree.Node{}
}

// stringStatement is the text of a statement that is only a string.
func stringStatement(n tree.Node) string {
	if n.Kind() != "expression_statement" {
		return ""
	}
	return language.Doc(content(n.Child(0)).Text())
}

func docstring(body tree.Node) string { return stringStatement(body.Child(0)) }

// lastName is the name that an expression ends in, under any subscript: "C" for a.b.C[T].
func lastName(n tree.Node) string {
	switch n.Kind() {
	case "identifier":
		return n.Text()
	case "attribute":
		return n.Field("attribute").Text()
	case "type", "subscript", "generic_type":
		return lastName(n.Child(0))
	}
	return ""
}

func oneOf(s string, options ...string) bool { return slices.Contains(options, s) }
