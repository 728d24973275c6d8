package reach

import (
	"path"
	"slices"

	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// entrance implements convention.Package.
type entrance struct {
	a     *analysis
	p     *project
	files []convention.File
}

func (a *analysis) describe(s *source) convention.File {
	local := s.project.relative(s.Path)
	return convention.File{Path: s.Path, Language: s.Language, Package: s.Package, Constraint: s.Constraint, Declares: len(s.Decls) > 1,
		Main: slices.ContainsFunc(s.Decls, func(d facts.Decl) bool { return isMain(s, &d) }), Local: local, Aside: s.rules.IsAside(local), Script: s.script, Calls: a.nodes[s.first].calls}
}

func (e *entrance) Dir() string                      { return e.p.dir }
func (e *entrance) Name() string                     { return e.p.name() }
func (e *entrance) HasManifest() bool                { return len(e.p.manifests) > 0 }
func (e *entrance) Settings(keys ...string) []string { return e.p.settings(keys...) }
func (e *entrance) Entered() bool                    { return e.p.entered }
func (e *entrance) TrustDocuments()                  { e.p.documented = true }

func (e *entrance) Files() []convention.File {
	if e.files == nil {
		for _, s := range e.p.sources {
			if !e.a.nodes[s.first].test {
				e.files = append(e.files, e.a.describe(s))
			}
		}
	}
	return e.files
}

func (e *entrance) Exists(local string) bool {
	_, exists := e.a.World.File(path.Join(e.p.dir, local))
	return exists
}

func (e *entrance) Publish(chosen func(convention.File) bool) {
	for _, f := range e.Files() {
		if chosen(f) {
			e.a.publish(e.a.byPath[f.Path].first, "public API")
		}
	}
}

func (e *entrance) Doubt(chosen func(convention.File) bool) {
	for _, f := range e.Files() {
		if chosen(f) {
			e.a.take(offer{to: e.a.byPath[f.Path].first, by: none, doubt: true, reason: "exported, and other repositories can import it"})
		}
	}
}

func (e *entrance) PublishModule(specifier, member, reason string) {
	for _, n := range e.a.module(e.p, specifier, member) {
		e.a.publish(n, reason)
	}
}

// bind resolves expressions of an outline as if its file used them, and returns their nodes.
func (a *analysis) bind(o *facts.Outline, exprs ...facts.ExprID) []id {
	f := &facts.File{Outline: *o}
	for _, e := range exprs {
		f.Uses = append(f.Uses, facts.Use{Expr: e})
	}
	links, err := a.Resolver.Link(f)
	if err != nil {
		a.err = err
		return nil
	}
	var found []id
	for i := range links.Refs {
		if n := a.target(links.Refs[i].Target); n != none {
			found = append(found, n)
		}
	}
	return found
}

// module finds what a specifier would mean in a file of the project's own folder: a module, or a member of one.
func (a *analysis) module(p *project, specifier, member string) []id {
	o := &facts.Outline{
		Path: path.Join(p.dir, "<manifest>"), Language: p.language().Name, Family: p.family, Decls: make([]facts.Decl, 1),
		Exprs: []facts.Expr{{}, {Op: facts.OpModule, Name: specifier}, {Op: facts.OpMember, X: 1, Name: member}},
	}
	if member == "" {
		return a.bind(o, 1)
	}
	return a.bind(o, 2)
}
