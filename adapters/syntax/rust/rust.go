// Package rust extracts the facts of Rust source and of Cargo manifests.
package rust

import (
	_ "embed"
	"path"
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/rust"
)

//go:embed prelude.txtar
var prelude string

// Family is Rust.
var Family = &language.Family{
	Rules:     rules.Rules,
	Languages: []language.Language{{Name: "rust", Extensions: []string{".rs"}, Interpreters: []string{"rust-script"}, Extract: extract}},
	Manifest:  manifest,
	Prelude:   prelude,
}

// walker turns the syntax tree of one file into facts.
type walker struct {
	*facts.Builder
	shift   int32          // from the tree at hand, which may be a macro's arguments, to the file
	macros  int            // how many macros' arguments enclose the node at hand
	inBody  bool           // whether items here are local to a block
	self    facts.ExprID   // a value of the type Self
	modules []facts.DeclID // the modules of the file around the node at hand
	route   string         // the path that the call around the node at hand is given first
	returns []facts.ExprID // of the function at hand

	associated map[slot]facts.ExprID // the types that aliases stand for
	templates  map[string][]template // by the name of their macro
	instance   *instance             // set while a template is walked, whose nodes are not the file's
}

// slot is a name in a declaration.
type slot struct {
	in   facts.DeclID
	name string
}

func extract(b *facts.Builder, text []byte) {
	folders := strings.Split(path.Dir(b.Header.Path), "/")
	b.Header.Test = slices.Contains(folders, "tests") || slices.Contains(folders, "benches") || path.Base(b.Header.Path) == "tests.rs"
	b.Header.Qualifier = qualifier(b.Header.Path)
	b.Decl(0).Space = facts.Types
	root := dialect.Parse(b, text)
	b.Decl(0).Doc = innerDoc(root)
	(&walker{Builder: b, associated: map[slot]facts.ExprID{}, templates: map[string][]template{}}).items(root)
}

// qualifier is a file's module path, as far as the usual layout tells: grep_cli.pattern for grep-cli/src/pattern.rs.
func qualifier(file string) string {
	parts := strings.Split(strings.TrimSuffix(strings.ReplaceAll(file, "-", "_"), path.Ext(file)), "/")
	if last := len(parts) - 1; last > 0 && slices.Contains([]string{"mod", "lib", "main"}, parts[last]) {
		parts = parts[:last]
	}
	switch src := slices.Index(parts, "src"); {
	case src == 0:
		parts[0] = "crate"
	case src > 0:
		parts = append([]string{parts[src-1]}, parts[src+1:]...)
	}
	return strings.Join(parts, ".")
}

func innerDoc(root tree.Node) string {
	var comments []string
	for n := range root.All() {
		if text := n.Text(); strings.HasPrefix(text, "//!") || strings.HasPrefix(text, "/*!") {
			comments = append(comments, strings.TrimSpace(text))
		}
	}
	return language.Doc(comments...)
}

func (w *walker) span(n tree.Node) domain.Span {
	if w.instance != nil {
		return w.instance.ident
	}
	s := n.Span()
	return domain.Span{Start: s.Start + w.shift, End: s.End + w.shift}
}

// name is an identifier without the mark of a raw one.
func name(n tree.Node) string { return strings.TrimPrefix(n.Text(), "r#") }

func (w *walker) use(n tree.Node, e facts.ExprID) facts.ExprID {
	if name(n) == "" {
		return 0
	}
	if w.instance != nil {
		return e
	}
	return w.Use(w.span(n), e)
}

func startsUpper(s string) bool { return s != "" && 'A' <= s[0] && s[0] <= 'Z' }
