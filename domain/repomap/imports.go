package repomap

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// importsOf returns the modules that a file imports: the repository's own, and those of libraries.
func importsOf(f *facts.File, links *domain.Links) (own, foreign []string) {
	targets := map[domain.Span]domain.SymbolID{}
	for i := 0; links != nil && i < len(links.Refs); i++ {
		ref := &links.Refs[i]
		if _, library := ref.Target.Library(); ref.Role == domain.RoleImport && ref.Target != "" && !library {
			targets[ref.Span] = ref.Target
		}
	}
	var names []string
	ours := map[string]bool{}
	for i := range f.Uses {
		if use := &f.Uses[i]; use.Role == domain.RoleImport {
			if name := moduleName(f, use, targets[use.Span]); name != "" {
				names, ours[name] = append(names, name), ours[name] || targets[use.Span] != ""
			}
		}
	}
	for i, name := range names {
		switch {
		case i+1 < len(names) && strings.HasPrefix(names[i+1], name+"."): // a step of a dotted import
		case slices.Contains(own, name) || slices.Contains(foreign, name):
		case ours[name]:
			own = append(own, name)
		default:
			foreign = append(foreign, name)
		}
	}
	return own, foreign
}

// moduleName is the specifier as written. Where that only says from where to start
// looking ("..", "crate"), it is the relative path of the file that was found.
func moduleName(f *facts.File, use *facts.Use, target domain.SymbolID) string {
	name, whole := specifier(f, use.Expr)
	loading := &convention.Of(f.Language).Loading
	declaresModule := loading.DeclaresModule != nil && loading.DeclaresModule(name)
	anchor := loading.IsAnchor != nil && loading.IsAnchor(name)
	if !anchor && !declaresModule {
		return name
	}
	if file, _, declared := target.Declaration(); declared && file != f.Path && (declaresModule || !whole) {
		return relative(path.Dir(f.Path), strings.TrimSuffix(file, path.Ext(file)))
	}
	return ""
}

// specifier finds the module that an imported name comes from, and reports whether the name is that module.
func specifier(f *facts.File, id facts.ExprID) (name string, whole bool) {
	for whole = true; id != 0; whole = false {
		switch e := f.Expr(id); {
		case e.Op == facts.OpName && convention.Of(f.Language).Loading.Bundled: // export { name }
			return "", false
		case e.Op == facts.OpModule, e.X == 0 && len(e.Args) == 0:
			return e.Name, whole
		case e.X == 0:
			id = e.Args[0]
		default:
			id = e.X
		}
	}
	return "", false
}

func relative(dir, name string) string {
	up := ""
	for ; !domain.Within(name, dir); dir = path.Dir(dir) {
		up += "../"
	}
	if up == "" {
		up = "./"
	}
	return up + strings.TrimPrefix(name, dir+"/")
}
