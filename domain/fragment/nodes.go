package fragment

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/mention"
	"jarvis/domain/userinput"
	"jarvis/domain/xref"
)

func (b *builder) addNodes() {
	o := &b.facts.Outline
	b.Nodes, b.first, b.unit = make([]Node, len(o.Decls)), make([]int32, len(o.Decls)), make([]int32, len(o.Decls))
	b.byID = make(map[string]int32, len(o.Decls))
	b.Nodes[0] = Node{Label: b.store(userinput.Last(o.Qualifier)), Line: o.Decls[0].Line, Flags: Whole | Unit}
	local := make([]bool, len(o.Decls))      // it lies in a function's body
	holdsUnits := make([]bool, len(o.Decls)) // its children may be units
	holdsUnits[0] = true
	exports := b.exportsObjects()
	for i := int32(1); int(i) < len(o.Decls); i++ {
		d, n := &o.Decls[i], &b.Nodes[i]
		*n = Node{Line: d.Line, Parent: b.first[d.Parent], Kind: d.Kind, Params: uint8(min(len(d.Params), math.MaxUint8)), Flags: b.flagsOf(facts.DeclID(i))}
		b.name(n, facts.DeclID(i))
		local[i] = d.Flags.Has(facts.Local) || local[d.Parent]
		if first, repeat := b.byID[d.ID]; repeat {
			n.Parent, n.Flags = first, n.Flags&(Function|Hidden|InTest)|Repeat
			b.first[i], b.unit[i], holdsUnits[i] = first, b.unit[first], holdsUnits[first]
			continue
		}
		b.byID[d.ID], b.first[i] = i, i
		if holdsUnits[d.Parent] && b.standsAlone(d) {
			n.Flags |= Unit
			b.unit[i], holdsUnits[i] = i, domain.KindModule <= d.Kind && d.Kind <= domain.KindEnum || d.Kind == domain.KindExtension
		} else {
			b.unit[i], holdsUnits[i] = b.unit[d.Parent], exports[facts.DeclID(i)]
		}
		if !local[i] && !d.Flags.Has(facts.Hidden) && d.Kind != domain.KindTypeParameter && d.Name != "_" {
			n.Flags |= b.symbolFlags(d, n)
		}
		b.addDetail(i)
		b.mark(HasMain, n.Flags.Has(Main))
		b.mark(HasTestCases, n.Flags.Has(TestCase))
	}
	isSuite := b.language.Tests.IsSuite
	b.mark(Suite, o.Test && !b.Traits.Has(HasTestCases) && isSuite != nil && isSuite(o))
}

// name stores a node's id and its label, which is nearly always the end of the id.
func (b *builder) name(n *Node, decl facts.DeclID) {
	d := &b.facts.Decls[decl]
	owner := d.Owner
	for at := d.Parent; owner == "" && at != 0; at = b.facts.Decls[at].Parent {
		if owner = b.facts.Decls[at].Name; owner == "" {
			owner = b.facts.Decls[at].Owner
		}
	}
	label := d.Name
	if owner != "" && len(owner) < math.MaxUint16 {
		label, n.NameStart = owner+"."+d.Name, uint16(len(owner)+1)
	}
	n.ID = b.store(d.ID)
	if at := strings.LastIndex(d.ID, label); at >= 0 {
		n.Label = Text{n.ID.Start + uint32(at), n.ID.Start + uint32(at+len(label))}
	} else {
		n.Label = b.store(label)
	}
}

func (b *builder) flagsOf(decl facts.DeclID) Flags {
	o, l := &b.facts.Outline, b.language
	d := &o.Decls[decl]
	test := d.Flags.Has(facts.Test)
	inTest := test || b.Nodes[d.Parent].Flags.Has(InTest) || d.Kind == domain.KindModule && l.IsTestModule != nil && l.IsTestModule(d)
	flags := when(d.Flags.Has(facts.Exported), Exported) | when(d.Flags.Has(facts.Private), Private) | when(d.Flags.Has(facts.Static), Static) |
		when(d.Flags.Has(facts.Hidden), Hidden) | when(d.IsFunction(), Function) | when(d.Owner != "", Owned) |
		when(WholeAround(o, decl) == decl, Whole) | when(test, Test) | when(inTest, InTest) | when(l.Tests.IsTestCase(d), TestCase) |
		when(l.Starts(o, d), Main) | when(l.Runs(o, d), Special) | when(d.Kind == domain.KindModule && l.Names.Namespaces, Namespace)
	if d.IsCallback() {
		return flags&^(Function|Whole) | Callback
	} else if d.Flags.Has(facts.Hidden) {
		return flags
	}
	return flags | when(xref.Fits(&domain.Ref{Member: true}, o, o, decl), AsMember) | when(xref.Fits(&domain.Ref{}, o, o, decl), AsBareName) |
		when(l.Names.FolderPrivate && !d.Flags.Has(facts.Exported), FolderOnly)
}

func (b *builder) symbolFlags(d *facts.Decl, n *Node) Flags {
	topLevel := b.facts.Decls[d.Parent].Kind <= domain.KindModule
	listed := d.IsFunction() || !d.Kind.IsValue() || d.Kind != domain.KindField && topLevel
	drawn := d.IsFunction() || d.Kind.IsType() || d.Kind == domain.KindProperty || d.Kind.IsValue() && topLevel
	return Symbol | when(listed && (b.file.Test || !n.Flags.Has(InTest)), Listed) | when(drawn && d.Name != "", Drawn)
}

func (b *builder) addDetail(node int32) {
	d, detail := &b.facts.Decls[node], Detail{Node: node}
	if b.language.Dead != nil {
		detail.Decorators = d.Decorators
	}
	for _, tag := range b.rules.DocTags {
		if strings.Contains(d.Doc, "@"+tag) {
			detail.Decorators = append(slices.Clip(detail.Decorators), strings.Trim(tag, `\(`))
		}
	}
	if holds(b.rules.Overrides, d) {
		detail.Decorators = append(slices.Clip(detail.Decorators), "override")
	}
	if b.language.Names.Labelled {
		for _, p := range d.Params {
			detail.Params = append(detail.Params, facts.Param{Name: p.Name, Mode: p.Mode})
		}
	}
	if len(detail.Decorators)+len(detail.Params) > 0 {
		b.Details = append(b.Details, detail)
		b.Nodes[node].Flags |= Detailed
	}
}

func (b *builder) standsAlone(d *facts.Decl) bool {
	if d.Kind == domain.KindExtension {
		return b.language.Loading.ImplBlocks && d.Signature != "" && !d.Flags.Has(facts.Local)
	}
	return !d.Flags.Has(facts.Hidden|facts.Local) && d.Name != "_" && d.Kind != domain.KindTypeParameter
}

// exportsObjects returns the unnamed holders of what a file declares by exporting it: CommonJS's exports, and a component.
func (b *builder) exportsObjects() map[facts.DeclID]bool {
	objects := map[facts.DeclID]bool{}
	for _, binding := range b.facts.Bindings {
		if e := &b.facts.Exprs[binding.Value]; e.Op == facts.OpDecl {
			if holder := b.facts.Decls[e.N].Parent; holder != 0 && b.facts.Decls[holder].Name == "" && b.facts.Decls[holder].Parent == 0 {
				objects[holder] = true
			}
		}
	}
	return objects
}

// WholeAround returns what a review speaks of in place of a declaration: itself, or the
// function that it is a part of. A test stands by itself wherever it is written.
func WholeAround(o *facts.Outline, decl facts.DeclID) facts.DeclID {
	found := decl
	for at := decl; at != 0; at = o.Decls[at].Parent {
		switch d := &o.Decls[at]; {
		case d.Flags.Has(facts.Test) && d.Flags.Has(facts.Local) && convention.Of(o.Language).Tests.Nested, d.IsCallback():
			return at
		case d.Flags.Has(facts.Local), d.Flags.Has(facts.Hidden) && at == found:
			found = d.Parent
		case d.IsFunction():
			found = at
		}
	}
	return found
}

// isData reports whether a declaration is a field or a member of an enumeration.
func (b *builder) isData(d *facts.Decl) bool {
	return d.Parent != 0 && d.Kind.IsValue() && d.Kind != domain.KindProperty && b.facts.Decls[d.Parent].Kind.IsType()
}

// owningUnit returns the unit whose life the uses in a node depend on. A field stays as long as its type does.
func (b *builder) owningUnit(node int32) int32 {
	unit := b.unit[node]
	if d := &b.facts.Decls[unit]; b.isData(d) {
		return b.unit[d.Parent]
	}
	return unit
}

// judgeUnits sets what the language says of each unit's life. The edges have marked those that call something.
func (b *builder) judgeUnits() {
	o := &b.facts.Outline
	var tests convention.Words
	if len(o.Problems) > 0 && b.language.Dead != nil {
		b.Nodes[0].Doubt = b.reason(fmt.Sprintf("%s:%d could not be parsed", b.file.Path, o.Problems[0].Line))
	}
	program := b.Traits.Has(Script) && slices.ContainsFunc(b.EdgesOf(0), func(e Edge) bool { return e.Kind == Call && !e.Flags.Has(Named) && int(e.To) < len(b.Nodes) })
	for i := 1; i < len(b.Nodes); i++ {
		d, n := &o.Decls[i], &b.Nodes[i]
		if !n.Flags.Has(Unit) {
			continue
		}
		holder := &o.Decls[b.unit[d.Parent]]
		member := d.Owner != "" || holder.Kind > domain.KindModule
		global := b.language.Loading.Bundled && o.Package != ""
		texts := convention.AllTexts
		if b.rules.NamedBy != nil {
			texts = b.rules.NamedBy(o, d, member)
		}
		if !member && !d.Kind.IsType() && !mention.IsDistinctive(d.Name) && b.rules.Dynamic && !global { // any text may have such a word by chance
			texts &= convention.OwnStrings
		}
		if b.rules.IsPrivate != nil && !b.rules.IsPrivate(convention.Candidate{Decl: d, Path: o.Path, Text: b.textOf(d), InProgram: program}) {
			n.Life |= Unjudged
			continue
		}
		n.Life |= when(d.Flags.Has(facts.Forward), Prototype) | when(b.isComponent(d), Component)
		n.Life |= when(d.Flags.Has(facts.Exported) && !holds(b.rules.IsInternal, d) || d.Kind == domain.KindExtension || global, Offered) | when(b.isData(d), Data) |
			when(!member && isState(d, n.Life.Has(Calls)), State) | when(holds(b.rules.IsScanned, d), Scanned) | when(holds(b.rules.Registers, d), Registers) |
			when(texts&convention.OwnStrings != 0, NamedByStrings) | when(texts&convention.JSONFiles != 0, NamedByJSON) | when(texts&convention.OtherFiles != 0, NamedByFiles)
		for bit, exposer := range b.rules.Exposers {
			n.Exposed |= when(exposer.Reaches(d), uint8(1)<<bit)
		}
		n.Kept, n.Doubt = b.reason(b.kept(d, n, holder, member)), b.reason(b.doubt(d, n, member))
		if n.Flags.Has(Private) && b.Traits.Has(HasTestCases) {
			if tests == nil {
				tests = b.testNames()
			}
			if tests[d.Name] { // JUnit takes a test's arguments from a method of the same name, however private
				n.Life |= Offered
			}
		}
	}
}

// textOf returns the source of a function, and "" for any other declaration, which may hold many.
func (b *builder) textOf(d *facts.Decl) string {
	if !d.IsFunction() || int(d.Span.End) > len(b.source) || d.Span.End < d.Span.Start {
		return ""
	}
	return string(b.source[d.Span.Start:d.Span.End])
}

func (b *builder) isComponent(d *facts.Decl) bool {
	return b.language.Loading.Bundled && d.Kind == domain.KindClass && d.Parent != 0 && b.facts.Decls[d.Parent].Kind == domain.KindModule && d.NameSpan.Start == d.NameSpan.End
}

// namesOwnType reports whether a function's parameters or results have a type of the repository's. No library's interface has such a method.
func (b *builder) namesOwnType(d *facts.Decl) bool {
	end := d.Span.Start + int32(len(d.Signature))
	for i := b.refFrom(d.NameSpan.End); i < len(b.refs) && b.refs[i].Span.End <= end; i++ {
		if _, local, _ := b.refs[i].Target.Declaration(); local != "" {
			return true
		}
	}
	return false
}

func (b *builder) testNames() convention.Words {
	names := convention.Words{}
	for i := range b.facts.Decls {
		if d := &b.facts.Decls[i]; d.Flags.Has(facts.Test) {
			names[d.Name] = true
		}
	}
	return names
}

func holds(rule func(*facts.Decl) bool, d *facts.Decl) bool { return rule != nil && rule(d) }

func isState(d *facts.Decl, calls bool) bool {
	return d.Kind.IsValue() && !d.IsFunction() && (d.Kind == domain.KindVariable || calls || strings.Contains(d.Signature, "= new ") ||
		slices.ContainsFunc([]string{"{}", "[]"}, func(empty string) bool { return strings.HasSuffix(d.Signature, empty) }))
}

// kept says why a declaration lives whenever what holds it does, or is "".
func (b *builder) kept(d *facts.Decl, n *Node, holder *facts.Decl, member bool) string {
	switch {
	case d.Kind == domain.KindExtension, holder.Kind == domain.KindExtension && len(holder.Bases) > 0:
		return "implements a trait"
	case d.Kind == domain.KindConstructor:
		return "its constructor"
	case n.Life.Has(Component):
		return "its component"
	case b.Traits.Has(Ambient) && (strings.HasPrefix(d.Signature, "declare ") || holder.Kind == domain.KindModule || holder.Kind == domain.KindFile && d.Parent != 0):
		return "adds to a declaration elsewhere"
	case d.Flags.Has(facts.Abstract) && !d.Kind.IsType(), holder.Kind == domain.KindInterface && b.rules.Structural:
		return "part of its contract"
	case n.Flags.Has(Special):
		return "run by the language"
	case member && b.rules.IsProtocol(d.Name):
		return "called by the language or its standard library"
	}
	return ""
}

// doubt says how a declaration may be reached although nothing refers to it, as far as its own file shows.
func (b *builder) doubt(d *facts.Decl, n *Node, member bool) string {
	switch {
	case n.Life.Has(Data):
		if !holds(b.rules.IsPlainField, d) {
			return "data, which may be serialised or reached by position"
		}
		n.Life |= when(!d.Flags.Has(facts.Private) && !holds(b.rules.IsSealed, d), Overridable)
	case holds(b.rules.IsEnumerated, d):
		return "part of an enumeration"
	case d.Kind.IsValue() && !member && n.Life.Has(Calls) && !b.rules.PureInitialisers:
		n.Life |= when(b.rules.PureExports && d.Flags.Has(facts.Exported), DoubtIfEffect)
		return "its initialiser runs code"
	case d.Kind.IsType() && member && b.rules.PassiveBases != nil && b.rules.Dynamic:
		return "a nested class, which may configure the one around it"
	case member && b.language.Calls.ImplicitInterfaces && b.namesOwnType(d):
	case member && !d.Kind.IsType() && !d.Flags.Has(facts.Private) && !holds(b.rules.IsSealed, d):
		n.Life |= Overridable
		if b.rules.Dynamic && (n.Flags.Has(InTest) || b.Traits.Has(TestLike)) {
			return "part of a test's stand-in, which a library may call"
		}
		if b.rules.DoubtMember != nil {
			return b.rules.DoubtMember(d)
		}
	}
	return ""
}
