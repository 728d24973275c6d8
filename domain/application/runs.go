package application

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// run makes the edges of an end that Runs functions.
func (j *joiner) run(e *end) {
	for _, v := range e.handlers {
		callers := []placed{e.at}
		if from := (symbol{e.at.file, e.at.From}); e.rule.BeforeTests && v.form == declared {
			j.runBeforeTests(v.symbol)
			continue
		} else if from.get().Kind == domain.KindAlias { // what a type's alias says holds wherever that is used
			callers = append(callers, j.references(from, func(ref *domain.Ref) bool { return ref.Role != domain.RoleImport })...)
		}
		for _, at := range callers {
			j.runs(symbol{at.file, at.From}.id(), handlerOf(v).ID, at.site())
		}
	}
}

func (j *joiner) runs(from, to domain.SymbolID, at Site) {
	j.edges = append(j.edges, Edge{From: from, To: to, Kind: Runs, Site: at, Confidence: domain.Resolved})
}

// references returns some of the places that name a symbol.
func (j *joiner) references(y symbol, keep func(*domain.Ref) bool) (found []placed) {
	id := y.id()
	for _, f := range domain.AppendNew(j.filesWith(domain.TargetKey(id)), y.file) {
		for _, ref := range f.refsTo(id) {
			if keep(ref) {
				found = append(found, placed{&domain.Site{Span: ref.Span, Line: ref.Line, From: ref.From}, f})
			}
		}
	}
	return found
}

// runBeforeTests makes an edge to a function from its class or, at the top level, from each file of tests that it is in scope for.
func (j *joiner) runBeforeTests(y symbol) {
	if class := y.parent(); class.decl != 0 {
		j.runs(class.id(), y.id(), y.site())
		return
	}
	holders := []*file{y.file}
	for _, at := range j.references(y, func(ref *domain.Ref) bool { return ref.Role == domain.RoleImport }) {
		holders = append(holders, at.file)
	}
	for i := 0; i < len(holders); i++ {
		holder := holders[i]
		for _, at := range j.references(symbol{file: holder}, func(*domain.Ref) bool { return true }) {
			if at.file.takesAll(holder) {
				holders = domain.AppendNew(holders, at.file)
			}
		}
		under := holder.Path
		if convention.Of(holder.Language).Tests.Shared.Name(holder.Path) {
			under, _ = path.Split(holder.Path)
		}
		tests := j.testFiles()
		first, _ := slices.BinarySearchFunc(tests, under, func(s Site, under string) int { return strings.Compare(s.Path, under) })
		for ; first < len(tests) && strings.HasPrefix(tests[first].Path, under); first++ {
			if path.Ext(tests[first].Path) == path.Ext(holder.Path) {
				j.runs(domain.SymbolID(tests[first].Path), y.id(), tests[first])
			}
		}
	}
}

// takesAll reports whether a file that names a module imports all of its names.
func (f *file) takesAll(module *file) bool {
	return slices.ContainsFunc(f.Bindings, func(b facts.Binding) bool {
		e := &f.Exprs[b.Value]
		for e.Op != facts.OpModule && e.X != 0 {
			e = &f.Exprs[e.X]
		}
		return b.Name == facts.Star && framework.LastWord(e.Name) == framework.LastWord(module.Qualifier)
	})
}

// testFiles returns the first test of each file that has any, sorted by path.
func (j *joiner) testFiles() []Site {
	if j.tests != nil {
		return j.tests
	}
	j.tests = []Site{}
	for _, f := range j.listed {
		if !f.Test {
			continue
		}
		o := j.outline(f.Path)
		for i := 1; i < len(o.Decls); i++ {
			if d := &o.Decls[i]; convention.Of(o.Language).Tests.IsTestCase(d) {
				j.tests = append(j.tests, Site{f.Path, d.NameSpan, d.Line})
				break
			}
		}
	}
	return j.tests
}
