package typescript

import (
	"path"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// share lets other files find by name what Nuxt would import into them. Whether it does is for the resolver to say.
func (w *walker) share() {
	file := w.Header.Path
	stem, _, _ := strings.Cut(path.Base(file), ".")
	if w.component != nil {
		if _, below, ok := strings.Cut("/"+path.Dir(file)+"/", "/components/"); ok && !w.component.svelte {
			w.shareDefault(rules.Tag + nuxtTag(below, stem))
		}
		return
	}
	if !w.module || !rules.AutoImports(file) {
		return
	}
	named := false
	for id := facts.DeclID(1); id < w.Declared(); id++ {
		if d := w.Decl(id); d.Parent == 0 && d.Flags.Has(facts.Exported) && d.Name != rules.Default {
			d.Flags, named = d.Flags|facts.Shared, named || d.Name == camel(stem)
		}
	}
	if !named {
		w.shareDefault(camel(stem))
	}
}

func (w *walker) shareDefault(name string) {
	w.DeclareIn(w.DeclareIn(0, facts.Decl{Kind: domain.KindModule, Flags: facts.Hidden}),
		facts.Decl{Name: name, Kind: domain.KindConstant, Flags: facts.Hidden | facts.Shared})
}

// nuxtTag names a component for its folders and its file, without the folders that the file's name repeats.
func nuxtTag(folders, stem string) string {
	if stem == "index" {
		return pascal(folders)
	}
	name, prefix := pascal(stem), ""
	for folder, rest, ok := strings.Cut(folders, "/"); ok && !strings.HasPrefix(name, pascal(folder+"/"+rest)); folder, rest, ok = strings.Cut(rest, "/") {
		prefix += pascal(folder)
	}
	return prefix + name
}
