// Package golang extracts the facts of Go source, with go/parser, and of go.mod
// and go.work files.
package golang

import (
	_ "embed"
	"go/ast"
	"go/build/constraint"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	rules "jarvis/domain/resolve/golang"
)

//go:embed prelude.txtar
var prelude string

// Family is Go.
var Family = &language.Family{
	Rules:     rules.Rules,
	Languages: []language.Language{{Name: "go", Extensions: []string{".go"}, Extract: extract}},
	Manifest:  manifest,
	Prelude:   prelude,
}

// walker turns the syntax tree of one file into facts.
type walker struct {
	*facts.Builder
	text    string
	origin  token.Pos // the position of the text's first byte in the tree at hand
	bodies  int       // how many function bodies enclose the node at hand
	unnamed []facts.ExprID

	plain     bool // see isPlain
	frame     frame
	callbacks map[*ast.FuncLit]string       // the names of the literals that are handlers
	borrowed  map[scopedName]*outerVariable // the names that a block binds only to assign to an outer variable
	unset     map[facts.ExprID]bool         // the variables that are declared with no value
}

func extract(b *facts.Builder, text []byte) {
	w := &walker{Builder: b, text: string(text)}
	w.callbacks, w.borrowed, w.unset = map[*ast.FuncLit]string{}, map[scopedName]*outerVariable{}, map[facts.ExprID]bool{}
	pieces := parse(b, text)
	w.plain = isPlain(pieces[0].File, w.text)
	w.origin = pieces[0].origin
	w.header(pieces[0].File)
	for _, piece := range pieces {
		w.origin = piece.origin
		for _, decl := range piece.Decls {
			w.decl(decl)
		}
	}
	if len(w.unnamed) > 0 {
		w.Import(rules.Imports, w.Tuple(w.unnamed...), facts.Inside)
	}
}

func (w *walker) span(n ast.Node) domain.Span { return w.between(n.Pos(), n.End()) }

// between clamps, because the tree of broken source can point past the text.
func (w *walker) between(from, to token.Pos) domain.Span {
	start := min(max(int(from-w.origin), 0), len(w.text))
	return domain.Span{Start: int32(start), End: int32(min(max(int(to-w.origin), start), len(w.text)))}
}

func (w *walker) source(from, to token.Pos) string {
	s := w.between(from, to)
	return w.text[s.Start:s.End]
}

func (w *walker) header(file *ast.File) {
	h := &w.Header
	dir, name := path.Dir(h.Path), file.Name.Name
	h.Test = strings.HasSuffix(resolve.Folded(h.Path), "_test.go")
	h.Constraint = buildConstraint(file, h.Path)
	w.Decl(0).Doc, w.Decl(0).NameSpan = doc(file.Doc), w.span(file.Name)

	// A command and an external test share their folder with a package, but not its scope.
	h.Package = dir
	name, external := strings.CutSuffix(name, "_test")
	if external && h.Test {
		h.Package += " test"
	} else if name == "main" {
		h.Package += " main"
	}
	h.Qualifier = strings.ReplaceAll(dir, "/", ".")
	if dir == "." {
		h.Qualifier = name
	} else if name != "" && name != "main" && name != path.Base(dir) {
		h.Qualifier += "." + name
	}
}

// buildConstraint joins a file's //go:build line with what its name implies.
func buildConstraint(file *ast.File, name string) string {
	var terms []string
	for _, group := range file.Comments {
		if group.Pos() > file.Package {
			break
		}
		for _, comment := range group.List {
			if expr, err := constraint.Parse(comment.Text); err == nil {
				terms = append(terms, "("+expr.String()+")")
			}
		}
	}
	stem, _, _ := strings.Cut(path.Base(name), ".")
	words := strings.Split(strings.TrimSuffix(stem, "_test"), "_")[1:]
	for _, known := range [][]string{rules.Architectures, rules.Systems} {
		if last := len(words) - 1; last >= 0 && slices.Contains(known, words[last]) {
			terms, words = append(terms, words[last]), words[:last]
		}
	}
	return strings.Join(terms, " && ")
}

func doc(groups ...*ast.CommentGroup) string {
	for _, group := range groups {
		if text := group.Text(); text != "" {
			return language.Doc(text)
		}
	}
	return ""
}

func (w *walker) importSpec(spec *ast.ImportSpec) {
	imported, err := strconv.Unquote(spec.Path.Value)
	if err != nil || imported == "" {
		return
	}
	module := w.Module(imported)
	w.SetRole(w.Use(w.between(spec.Path.Pos()+1, spec.Path.End()-1), module), domain.RoleImport)
	switch {
	case spec.Name == nil:
		w.unnamed = append(w.unnamed, module)
		w.Import(usualName(imported), module, facts.Inside)
	case spec.Name.Name == ".":
		w.Import(facts.Star, module, facts.Inside)
	case spec.Name.Name != "_":
		w.Import(spec.Name.Name, module, facts.Inside)
	}
}

// usualName is the name that a package has by convention: yaml for gopkg.in/yaml.v3, chi for go-chi/chi/v5.
func usualName(imported string) string {
	name := path.Base(imported)
	if _, err := strconv.Atoi(strings.TrimPrefix(name, "v")); err == nil && name[0] == 'v' && name != imported {
		name = path.Base(path.Dir(imported))
	}
	name, _, _ = strings.Cut(name, ".")
	return strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(name, "go-"), "-go"), "-", "")
}
