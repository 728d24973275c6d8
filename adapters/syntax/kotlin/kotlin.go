// Package kotlin extracts the facts of Kotlin source, with tree-sitter.
//
// An object is a Static class, and an extension takes its receiver as its first
// parameter. A primary constructor is Hidden, so that its calls refer to the class.
package kotlin

import (
	_ "embed"
	"path"
	"regexp"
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

// Prelude is Kotlin's part of its family's.
//
//go:embed prelude.txtar
var Prelude string

// Language is Kotlin.
var Language = language.Language{Name: jvm.Kotlin, Extensions: []string{".kt", ".kts"}, Interpreters: []string{"kotlin", "kscript"}, Extract: extract}

type walker struct {
	*walk.Walker
	plain   []facts.Param // of the primary constructor at hand, those that are no properties
	starred []facts.ExprID
	facade  string // the class in which Java finds the file's top level
	local   bool   // in a body, where declarations are no members

	annotated tree.Node   // the statement at hand of the top level
	detached  []tree.Node // its annotations
}

func extract(b *facts.Builder, text []byte) {
	h := &b.Header
	h.Package, h.Qualifier, h.Test = java.Unnamed, "", java.IsTestFile(h.Path)
	base, root := walk.New(b, dialect, text)
	stem := domain.FileStem(h.Path)
	w := &walker{Walker: base, facade: strings.ToUpper(stem[:min(len(stem), 1)]) + stem[min(len(stem), 1):] + "Kt"}
	w.Visit = w.visit
	if strings.EqualFold(path.Ext(h.Path), ".kts") { // a script runs in an object of its host's
		w.Receivers = []walk.Receiver{{Value: w.Builtin("")}}
	}
	w.topLevel(root)
	w.Import(java.Starred, w.Tuple(w.starred...), facts.Inside)
	for id := facts.DeclID(1); id < w.Declared(); id++ {
		if d := w.Decl(id); d.Parent == 0 && !d.Kind.IsType() && !d.Flags.Has(facts.Local) {
			w.Implied(facts.Decl{Name: w.facade, Kind: domain.KindVariable, Space: jvm.Apart, Flags: facts.Shared})
			break
		}
	}
}

// visit walks any node and returns its value.
func (w *walker) visit(n tree.Node) facts.ExprID {
	switch n.Kind() {
	case "package_header":
		if name := walk.Dotted(slices.Collect(n.Find("identifier").Children())); name != "" {
			w.Header.Package, w.Header.Qualifier = name, name
		}
	case "import_header":
		w.importHeader(n)
	case "file_annotation":
		if name := javaName(n); name != "" {
			w.facade = name
		}
	case "class_declaration", "object_declaration", "companion_object":
		w.class(n)
	case "enum_entry":
		w.enumEntry(n)
	case "type_alias":
		w.alias(n)
	case "function_declaration", "secondary_constructor":
		if !isContext(n) {
			w.function(n)
		}
	case "property_declaration":
		w.property(n)
	case "getter", "setter": // its property has walked it
	case "anonymous_initializer":
		w.initializer(func() { w.Children(n) })
	default:
		return w.expr(n)
	}
	return 0
}

func (w *walker) importHeader(n tree.Node) {
	parts, star := slices.Collect(n.Find("identifier").Children()), n.Find("wildcard_import").OK()
	split := slices.IndexFunc(parts, func(part tree.Node) bool { return walk.Capitalized(part.Text()) })
	if split < 0 {
		if split = len(parts); !star {
			split--
		}
	}
	if split <= 0 {
		return
	}
	value := w.Module(walk.Dotted(parts[:split]))
	for i, part := range parts[split:] {
		space := facts.Types
		if !star && split+i == len(parts)-1 {
			space = 0
		}
		value = w.SetRole(w.Dot(value, part, space), domain.RoleImport)
	}
	switch alias := n.Find("import_alias").Child(0); {
	case star:
		w.starred = append(w.starred, value)
		w.Import(facts.Star, value, facts.Inside)
	case alias.OK():
		w.Import(walk.Name(alias), value, facts.Inside)
	default:
		w.Import(walk.Name(parts[len(parts)-1]), value, facts.Inside)
	}
}

var jvmName = regexp.MustCompile(`@(?:file:)?JvmName\("([^"]+)"\)`)

// javaName returns the name that annotations give a declaration for Java, or "".
func javaName(annotations tree.Node) string {
	if text := annotations.Text(); strings.Contains(text, "JvmName") {
		if found := jvmName.FindStringSubmatch(text); found != nil {
			return found[1]
		}
	}
	return ""
}

// doc returns the KDoc before a declaration. The grammar may have put it at the end of what comes before.
func (w *walker) doc(at int32) string {
	before := strings.TrimSuffix(strings.TrimRight(w.Source[:at], " \t\r\n"), "fun")
	if before = strings.TrimRight(before, " \t\r\n"); strings.HasSuffix(before, "*/") {
		if start := strings.LastIndex(before, "/*"); start >= 0 && strings.HasPrefix(before[start:], "/**") {
			return language.Doc(before[start:])
		}
	}
	return ""
}
