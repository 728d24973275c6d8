package reach

import (
	"cmp"
	"slices"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// id indexes the nodes.
type id = int32

const none id = -1

// node is a file, or a declaration that can be deleted by itself.
type node struct {
	file    *source
	decl    facts.DeclID
	owner   id // the type, module or file that holds it
	members []id
	uses    []id
	names   []nameUse
	calls   bool // its initialiser calls something that may have an effect
	runs    id   // the function of the first such call, or the value that it is made on
	test    bool
}

func (n *node) declaration() *facts.Decl { return &n.file.Decls[n.decl] }

// source is a file in a language that we parse.
type source struct {
	*facts.Outline
	layout
	placed
	reading
	project *project
}

// layout is what follows from a file's outline alone.
type layout struct {
	language *convention.Language
	rules    *convention.Liveness // empty where the language has none
	units    []facts.DeclID       // the declarations that are nodes, the file first
	unitOf   []id                 // for each declaration, its index in units or that of what holds it
	byID     map[string]facts.DeclID
}

// reading is what a file's links and text show, besides the uses of its nodes.
type reading struct {
	bases     []base
	doubts    []offer
	mentions  []mention
	packages  []string // the Go packages that it imports
	published []id     // by Rust's pub use and pub mod
	variants  []id     // the Rust modules that it declares for some builds only
	script    bool     // it says itself that it is run
	foreign   bool     // it imports a library that is not the language's own
	reflects  bool     // it imports what reaches Go code by name
	links     bool     // it imports what a directive to Go's linker needs
	acts      bool     // its top level does more than import
}

func (s *source) judged() bool { return s.language.Dead != nil }

// computesNames reports whether its language can load a file, or find a function, by a name that is made at run time.
func (s *source) computesNames() bool { return s.Family != golang && s.Family != rust }

// newSource finds which of a file's declarations are nodes.
func newSource(o *facts.Outline) *source {
	s := &source{Outline: o}
	s.language, s.units = convention.Of(o.Language), []facts.DeclID{0}
	s.rules = cmp.Or(s.language.Dead, &convention.Liveness{})
	s.unitOf, s.byID = make([]id, len(o.Decls)), make(map[string]facts.DeclID, len(o.Decls))
	holds := make([]bool, len(o.Decls)) // its children may be nodes
	holds[0] = true
	for i := 1; i < len(o.Decls); i++ {
		d, decl := &o.Decls[i], facts.DeclID(i)
		first, merged := s.byID[d.ID]
		switch {
		case merged:
			s.unitOf[i], holds[i] = s.unitOf[first], holds[first]
			continue
		case holds[d.Parent] && standsAlone(o, d):
			s.unitOf[i], s.units = id(len(s.units)), append(s.units, decl)
			holds[i] = holdsMembers(d.Kind)
		default:
			s.unitOf[i], holds[i] = s.unitOf[d.Parent], isExportsObject(o, decl)
		}
		s.byID[d.ID] = decl
	}
	return s
}

func standsAlone(o *facts.Outline, d *facts.Decl) bool {
	if d.Kind == domain.KindExtension {
		return o.Family == rust && d.Signature != "" && !d.Flags.Has(facts.Local)
	}
	return !d.Flags.Has(facts.Hidden|facts.Local) && d.Name != "_" && d.Kind != domain.KindTypeParameter
}

func holdsMembers(k domain.Kind) bool {
	return domain.KindModule <= k && k <= domain.KindEnum || k == domain.KindExtension
}

// isExportsObject reports whether a declaration holds what a CommonJS file declares by exporting it.
func isExportsObject(o *facts.Outline, decl facts.DeclID) bool {
	return o.Decls[decl].Kind == domain.KindObject && o.Decls[decl].Parent == 0 && slices.ContainsFunc(o.Bindings, func(b facts.Binding) bool {
		e := &o.Exprs[b.Value]
		return e.Op == facts.OpDecl && o.Decls[e.N].Parent == decl
	})
}
