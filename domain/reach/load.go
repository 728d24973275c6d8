package reach

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// The families whose ways of loading and naming code have rules of their own here.
var (
	golang     = convention.Go.Family
	java       = convention.Java.Family
	python     = convention.Python.Family
	rust       = convention.Rust.Family
	typescript = convention.TypeScript.Family
)

// analysis is the state of one run.
type analysis struct {
	State
	options Options
	err     error

	sources    []*source
	loadable   []*source // those that a computed name can load
	byPath     map[string]*source
	byDir      map[string][]*source
	goPackages map[string][]id // the files that are linked with each
	projects   map[place]*project
	nodes      []node
	others     []other
	thin       map[string]bool // the languages met that are not judged

	vocabulary
	// sought has the vocabularies that text is searched for. Nil is every word.
	sought []*vocabulary

	kinship
	marking
}

// vocabulary is the words by which text can name a state's code.
type vocabulary struct {
	named       map[string][]id
	byStem      map[string][]*source
	folderNames map[string]bool // of those that hold files which can be loaded at run time
}

// other is a file that is read as mere text, with what it may name.
type other struct {
	path     string
	mentions []mention
}

func newAnalysis(state State, options Options) *analysis {
	if options.Each == nil {
		options.Each = inTurn
	}
	a := &analysis{State: state, options: options}
	a.sought = []*vocabulary{&a.vocabulary}
	return a
}

// outlines returns for each file its source, or nil. It takes the layout from known, if that has the file.
func (a *analysis) outlines(files []domain.File, known func(path string) *source) ([]*source, error) {
	sources := make([]*source, len(files))
	return sources, a.options.Each(len(files), func(i int) error {
		if !bearsOnVerdicts(&files[i]) {
			return nil
		}
		if known != nil {
			if s := known(files[i].Path); s != nil {
				sources[i] = &source{Outline: s.Outline, layout: s.layout}
				return nil
			}
		}
		o, err := a.World.Outline(files[i].Path)
		if o != nil {
			sources[i] = newSource(o)
		}
		return err
	})
}

// number sorts files into manifests, sources and others, and numbers the nodes.
func (a *analysis) number(files []domain.File, sources []*source) {
	a.byPath, a.byDir, a.byStem = map[string]*source{}, map[string][]*source{}, map[string][]*source{}
	a.projects, a.thin, a.goPackages = map[place]*project{}, map[string]bool{}, map[string][]id{}
	a.folderNames = map[string]bool{}
	count := 0
	for i, s := range sources {
		f, rules := &files[i], convention.Of(files[i].Language).Dead
		if s != nil && s.Manifest != nil {
			a.addManifest(s.Outline)
		}
		if s != nil && s.Language != "" {
			a.sources, count = append(a.sources, s), count+len(s.units)
		}
		if rules == nil && f.Language != "" && !convention.Borrowed.Cover(f.Path) && !convention.IsManifest(f.Path) {
			a.thin[f.Language] = true
		}
		if rules == nil && mayName(f) {
			a.others = append(a.others, other{path: f.Path})
		}
	}
	a.nodes, a.named = make([]node, 0, count), make(map[string][]id, count/2)
	for _, s := range a.sources {
		a.add(s)
	}
	a.adoptMethods()
}

// readAll fills in every source and other file by the functions given.
func (a *analysis) readAll(read func(*source) error, readOther func(*other) error) error {
	if len(a.sources) == 0 {
		return nil // there is nothing that text could name
	}
	return a.options.Each(len(a.sources)+len(a.others), func(i int) error {
		if i < len(a.sources) {
			return read(a.sources[i])
		}
		return readOther(&a.others[i-len(a.sources)])
	})
}

// bearsOnVerdicts reports whether a file may be a manifest, or refer to code that is judged.
func bearsOnVerdicts(f *domain.File) bool {
	family := cmp.Or(convention.Of(f.Language).Family, convention.Reach(f.Path))
	return f.Language == "" || convention.IsManifest(f.Path) || slices.ContainsFunc(convention.All(), func(l *convention.Language) bool {
		return l.Dead != nil && l.Family == family
	})
}

// add gives a file's nodes their place among all.
func (a *analysis) add(s *source) {
	s.first, s.project = id(len(a.nodes)), a.projectOf(s.Family, s.Path)
	s.project.sources = append(s.project.sources, s)
	s.path, s.nodeOf = s.Path, make([]id, len(s.unitOf))
	for i, unit := range s.unitOf {
		s.nodeOf[i] = s.first + unit
	}
	a.nodes = append(a.nodes, node{file: s, owner: none, runs: none, test: s.Test || convention.TestFiles.Name(s.Path)})
	for _, decl := range s.units[1:] {
		d := &s.Decls[decl]
		owner := s.nodeOf[d.Parent]
		test := a.nodes[owner].test || d.Flags.Has(facts.Test) ||
			d.Kind == domain.KindModule && slices.Contains(d.Decorators, "cfg") && strings.Contains(d.Name, "test")
		if d.Kind != domain.KindExtension {
			a.named[d.Name] = append(a.named[d.Name], id(len(a.nodes)))
		}
		a.nodes = append(a.nodes, node{file: s, decl: decl, owner: owner, runs: none, test: test})
	}
	dir, stem := path.Dir(s.Path), path.Base(moduleOf(s.Path))
	a.byPath[s.Path], a.byDir[dir], a.byStem[stem] = s, append(a.byDir[dir], s), append(a.byStem[stem], s)
	if s.Family == golang && !s.Test {
		a.goPackages[s.Package] = append(a.goPackages[s.Package], s.first)
	}
	if s.computesNames() {
		a.loadable = append(a.loadable, s)
	}
	if s.rules.Dynamic {
		a.folderNames[path.Base(dir)] = true
	}
}

// moduleOf is the path by which a file is imported: with no extension, and its folder's for an index file.
func moduleOf(file string) string {
	stem := strings.TrimSuffix(file, path.Ext(file))
	if base := path.Base(stem); base == "index" || base == "__init__" {
		return path.Dir(stem)
	}
	return stem
}

// adoptMethods makes Go's methods members of their types.
func (a *analysis) adoptMethods() {
	type key struct{ pkg, name string }
	types := map[key]id{}
	for i := range a.nodes {
		if n := &a.nodes[i]; n.file.Family == golang && n.declaration().Kind.IsType() {
			types[key{n.file.Package, n.declaration().Name}] = id(i)
		}
	}
	for i := range a.nodes {
		if n := &a.nodes[i]; n.declaration().Owner != "" {
			if owner, ok := types[key{n.file.Package, n.declaration().Owner}]; ok {
				n.owner = owner
			}
		}
	}
}

// target returns the node that holds a symbol of the repository's, or none.
func (a *analysis) target(symbol domain.SymbolID) id {
	file, local, ok := symbol.Declaration()
	s := a.byPath[file]
	if !ok || s == nil {
		return none
	}
	return s.nodeOf[s.byID[local]]
}
