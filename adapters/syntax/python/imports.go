package python

import (
	"path"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/python"
)

// imports is what a file's import statements and its __all__ have said so far.
type imports struct {
	origins map[string]string // the dotted name that each imported name stands for
	modules map[string]bool   // the modules that `import a.b.c` has loaded
	bound   []facts.Binding
	stars   []facts.ExprID
	plugins []facts.ExprID

	listed   []tree.Node // the names in __all__
	hasList  bool
	computed bool // __all__ has names that are not written in it
}

func newImports() imports { return imports{origins: map[string]string{}, modules: map[string]bool{}} }

// origin is the dotted name that a name or a chain of attributes has where it is imported from.
func (w *walker) origin(n tree.Node) string {
	first, rest, dotted := strings.Cut(n.Text(), ".")
	origin := w.imports.origins[first]
	switch {
	case origin == "":
		return n.Text()
	case dotted:
		return origin + "." + rest
	}
	return origin
}

// modulePath walks the name of a module, each part of which refers to one, and returns the specifier.
func (w *walker) modulePath(n tree.Node) string {
	spec := ""
	if n.Kind() == "relative_import" {
		spec, n = strings.Repeat(".", strings.Count(n.Child(0).Text(), ".")), n.Child(1)
	}
	for part := range n.Children() {
		spec = submodule(spec, part.Text())
		w.importUse(part, w.Module(spec))
	}
	return spec
}

func submodule(spec, name string) string {
	if spec == "" || strings.HasSuffix(spec, ".") {
		return spec + name
	}
	return spec + "." + name
}

func (w *walker) importUse(n tree.Node, e facts.ExprID) {
	w.SetRole(w.UseAs(w.span(n), n.Text(), e), domain.RoleImport)
}

func (w *walker) importModules(n tree.Node) {
	for c := range n.Children() {
		if c.Kind() == "aliased_import" {
			spec := w.modulePath(c.Field("name"))
			w.bindImport(c.Field("alias").Text(), spec, w.Module(spec))
			continue
		}
		spec := w.modulePath(c)
		for strings.Contains(spec, ".") {
			w.imports.modules[spec] = true
			spec = spec[:strings.LastIndexByte(spec, '.')]
		}
		w.bindImport(spec, spec, w.Module(spec))
	}
}

func (w *walker) importNames(n tree.Node) {
	spec := w.modulePath(n.Field("module_name"))
	for c := range n.Children() {
		if c.Kind() == "wildcard_import" {
			w.imports.stars = append(w.imports.stars, w.Module(spec))
		}
		if c.FieldName() != "name" {
			continue
		}
		name, alias := c, c
		if c.Kind() == "aliased_import" {
			name, alias = c.Field("name"), c.Field("alias")
		}
		origin := submodule(spec, name.Text())
		value := w.Custom(rules.OpFrom, w.Member(w.Module(spec), name.Text(), 0), 0, w.Module(origin))
		w.importUse(name, value)
		w.bindImport(alias.Text(), origin, value)
	}
}

func (w *walker) bindImport(name, origin string, value facts.ExprID) {
	if name == "" || origin == "" {
		return
	}
	if w.owner(name) == w.module {
		w.imports.origins[name] = origin
		w.imports.bound = append(w.imports.bound, facts.Binding{Name: name, Value: value})
		w.frame.set(name, slot{})
		return
	}
	if w.imports.origins[name] == "" && fromTyping(origin+".") {
		w.imports.origins[name] = origin
	}
	w.frame.set(name, slot{kind: symbol, value: value})
	if w.frame.kind == functionFrame {
		w.Bind(facts.Variable{Name: name, Value: value, Hoisted: true, Symbol: true})
	}
}

// listExports reads what is assigned or added to __all__.
func (w *walker) listExports(n tree.Node) {
	w.imports.hasList = true
	switch n.Kind() {
	case "string":
		if name := content(n); identifier.MatchString(name.Text()) {
			w.imports.listed = append(w.imports.listed, name)
		}
	case "list", "tuple", "expression_list", "argument_list", "binary_operator", "parenthesized_expression":
		for c := range n.Children() {
			w.listExports(c)
		}
	default:
		w.imports.computed = true
	}
}

// export settles what a star import takes from the file: the names in __all__,
// or without one all that do not start with an underscore.
func (w *walker) export() {
	listed, closed := map[string]bool{}, w.imports.hasList && !w.imports.computed
	for _, n := range w.imports.listed {
		listed[n.Text()] = true
		w.exportListed(n)
	}
	exported := func(name string) bool { return listed[name] || !closed && !strings.HasPrefix(name, "_") }
	reach := func(name string) facts.Reach {
		if exported(name) {
			return facts.Inside | facts.Outside
		}
		return facts.Inside
	}
	for _, b := range w.imports.bound {
		w.Import(b.Name, b.Value, reach(b.Name))
	}
	for _, star := range slices.Backward(w.imports.stars) { // the last one wins
		w.Import(facts.Star, star, reach(facts.Star))
	}
	for _, plugin := range w.imports.plugins {
		w.Import(facts.Star, plugin, facts.Outside)
	}
	for _, n := range w.module.order {
		for _, id := range append(n.earlier, n.decl) {
			if w.Decl(id).Flags &^= facts.Exported; id != 0 && exported(n.text) {
				w.Decl(id).Flags |= facts.Exported
			}
		}
	}
}

// exportListed records a name in __all__, which may be a submodule's or come from a star import.
func (w *walker) exportListed(n tree.Node) {
	name := n.Text()
	value := w.Name(name, 0)
	if own := w.module.names[name]; (own == nil || own.decl == 0) && w.imports.origins[name] == "" {
		if strings.HasPrefix(path.Base(w.Header.Path), "__init__.") {
			value = w.Custom(rules.OpFrom, value, 0, w.Module("."+name))
		}
		w.Import(name, value, facts.Outside)
	}
	w.importUse(n, value)
}
