package reach

import (
	"path"
	"slices"

	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/fragment"
)

// packageView implements convention.Package, through which a language names the entry points of one project.
type packageView struct {
	a     *analysis
	p     *project
	files []convention.File
}

func (s *source) describe() convention.File {
	return convention.File{
		Path: s.Path, Language: s.Language, Package: s.Package, Constraint: s.Constraint, Local: s.project.relative(s.Path),
		Auxiliary: s.project.isAuxiliary(s), Script: s.Traits.Has(fragment.Script), Calls: s.Nodes[0].Life.Has(fragment.Calls),
		Declares: len(s.Nodes) > 1, Main: s.Traits.Has(fragment.HasMain),
		Exports: slices.ContainsFunc(s.Nodes, func(n fragment.Node) bool { return n.Flags.Has(fragment.Exported) && n.Flags.Has(fragment.Unit) }),
	}
}

func (e *packageView) Dir() string                      { return e.p.dir }
func (e *packageView) Name() string                     { return e.p.name() }
func (e *packageView) HasManifest() bool                { return len(e.p.manifests) > 0 }
func (e *packageView) Settings(keys ...string) []string { return e.p.settings(keys...) }
func (e *packageView) Entered() bool                    { return e.p.entered }
func (e *packageView) TrustDocuments()                  { e.p.documented = true }

func (e *packageView) JoinProgram() bool {
	e.p.entered = e.p.entered || e.p.serves
	return e.p.entered
}

func (e *packageView) Files() []convention.File {
	if e.files == nil {
		for _, s := range e.p.sources {
			if !s.isTest() {
				e.files = append(e.files, s.describe())
			}
		}
	}
	return e.files
}

func (e *packageView) Exists(local string) bool {
	return e.a.graph.File(path.Join(e.p.dir, local)) != nil
}

func (e *packageView) Publish(chosen func(convention.File) bool) {
	for _, f := range e.Files() {
		if chosen(f) {
			e.a.publish(e.a.graph.File(f.Path).First, "public API")
		}
	}
}

func (e *packageView) Doubt(chosen func(convention.File) bool) {
	for _, f := range e.Files() {
		if chosen(f) {
			e.a.doubt(e.a.graph.File(f.Path).First, none, "exported, and other repositories can import it")
		}
	}
}

// PublishModule links a file that would lie beside the manifest and use just that name.
func (e *packageView) PublishModule(specifier, member, reason string) {
	f := &facts.File{Uses: []facts.Use{{Expr: 1}}, Outline: facts.Outline{
		Path: path.Join(e.p.dir, "<manifest>"), Language: e.p.language().Name, Family: e.p.family, Decls: make([]facts.Decl, 1),
		Exprs: []facts.Expr{{}, {Op: facts.OpModule, Name: specifier}, {Op: facts.OpMember, X: 1, Name: member}},
	}}
	if member != "" {
		f.Uses[0].Expr = 2
	}
	links, err := e.a.resolver.Link(f)
	if err != nil {
		e.a.err = err
		return
	}
	for i := range links.Refs {
		if n := e.a.graph.Find(links.Refs[i].Target); n != none && e.a.sourceOf(n).project != nil {
			e.a.publish(e.a.unitOf[n], reason)
		}
	}
}
