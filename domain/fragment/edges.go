package fragment

import (
	"bytes"
	"cmp"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// edgeList gathers a file's edges in source order.
type edgeList struct {
	*builder
	all     []placedEdge
	merged  map[edgeKey]int // where in all the uses of one kind and target are counted
	targets map[domain.SymbolID]int32
	names   map[Name]int32
	used    map[int32]bool // the targets that more than an import names
	blocks  []int32        // the extension blocks that are units, in source order

	lastCall    domain.Span
	lastPrimary [2]domain.Span // of the other uses, and of the calls
}

type placedEdge struct {
	Edge
	from int32
}

type edgeKey struct {
	from, to int32
	flags    EdgeFlags
	kind     Kind
}

func (b *builder) addEdges() {
	none := domain.Span{Start: -1}
	l := &edgeList{
		builder: b, all: make([]placedEdge, 0, len(b.refs)*3/4), merged: make(map[edgeKey]int, len(b.refs)/3),
		targets: map[domain.SymbolID]int32{}, names: map[Name]int32{}, used: map[int32]bool{}, lastCall: none, lastPrimary: [...]domain.Span{none, none},
	}
	for i := range b.Nodes {
		if n := &b.Nodes[i]; n.Kind == domain.KindExtension && n.Flags.Has(Unit) {
			l.blocks = append(l.blocks, int32(i))
		}
	}
	for i := range b.refs {
		if role := b.refs[i].Role; role != domain.RoleImport && role != domain.RoleDefinition {
			l.addUse(i)
		}
	}
	for _, p := range b.picks {
		if to := l.target(p.symbol); to >= 0 {
			l.all = append(l.all, placedEdge{Edge{To: to, Line: p.line, Kind: Picks, Count: 1}, p.from})
		}
	}
	l.addImports()
	l.addDependencies()
	l.addReexports()

	// A counting sort, since most files have many edges for each node.
	next := make([]int32, len(b.Nodes)+1)
	for i := range l.all {
		next[l.all[i].from+1]++
	}
	for i := range b.Nodes {
		b.Nodes[i].FirstEdge = next[i]
		next[i+1] += next[i]
	}
	if len(l.all) > 0 {
		b.Edges = make([]Edge, len(l.all))
	}
	for _, e := range l.all {
		b.Edges[next[e.from]] = e.Edge
		next[e.from]++
	}
}

// target numbers a file or a declaration of the repository's, or is -1.
func (l *edgeList) target(id domain.SymbolID) int32 {
	to, known := l.targets[id]
	if known {
		return to
	}
	switch file, local, ours := id.Declaration(); {
	case !ours:
		to = -1
	case file == l.file.Path:
		to = l.byID[local]
	default:
		to, l.Targets = int32(len(l.Nodes)+len(l.Targets)), append(l.Targets, HashID(id))
	}
	l.targets[id] = to
	return to
}

func (l *edgeList) named(name string) int32 { return l.number(Name{Text: l.intern(name)}) }

func (l *edgeList) number(key Name) int32 {
	at, known := l.names[key]
	if !known {
		at, l.Names = int32(len(l.Names)), append(l.Names, key)
		l.names[key] = at
	}
	return at
}

// add counts an edge with those that say the same.
func (l *edgeList) add(from int32, e Edge) {
	key := edgeKey{from, e.To, e.Flags &^ AsValue, e.Kind}
	if at, seen := l.merged[key]; seen && l.all[at].Count < math.MaxUint8 {
		l.all[at].Count++
		l.all[at].Flags |= e.Flags
		return
	}
	l.merged[key], e.Count = len(l.all), 1
	l.all = append(l.all, placedEdge{e, from})
}

func edgeOf(ref *domain.Ref, kind Kind, to int32) Edge {
	return Edge{To: to, Line: ref.Line, Kind: kind, Flags: when(ref.Confidence == domain.Possible, Possible) | when(ref.Confidence == domain.Exact, Exact) |
		when(ref.Member, Member) | when(ref.Super, Super) | when(!ref.Via.Leads(), Indirect)}
}

// holder returns the node that a use lies in. A reference never starts from a hidden block, but the graph's edges do.
func (l *edgeList) holder(ref *domain.Ref) int32 {
	if int(ref.From) >= len(l.first) {
		return 0
	}
	after, _ := slices.BinarySearchFunc(l.blocks, ref.Span.Start+1, func(block, start int32) int { return cmp.Compare(l.facts.Decls[block].Span.Start, start) })
	if after > 0 {
		if block := &l.facts.Decls[l.blocks[after-1]]; block.Parent == facts.DeclID(ref.From) && block.Span.Contains(ref.Span) {
			return l.blocks[after-1]
		}
	}
	return l.first[ref.From]
}

func (l *edgeList) addUse(i int) {
	ref := &l.refs[i]
	from := l.holder(ref)
	if from == 0 && l.language.Loading.Bundled && l.isLabelled(ref) {
		return
	}
	e := edgeOf(ref, Kind(ref.Role), l.target(ref.Target))
	l.noteEffects(i, from, e.To)
	if e.To >= 0 {
		l.used[e.To] = true
		if d := &l.facts.Decls[from]; d.Kind == domain.KindExtension && ref.Name == d.Name && d.NameSpan.Contains(ref.Span) {
			l.add(from, Edge{To: e.To, Line: ref.Line, Kind: Extends})
		}
		// A declaration that constructs a value names its type and calls the constructor at one site.
		if last := &l.lastPrimary[when(e.Kind == Call, uint8(1))]; !e.Flags.Has(Possible|Indirect) && (ref.Span != *last || ref.Via == domain.Behind) {
			e.Flags, *last = e.Flags|Primary, ref.Span
		}
		e.Flags |= when(l.language.Names.ModuleValues && !l.qualifies(i) && !l.isInspected(ref), AsValue)
	} else if !l.toName(ref, &e) {
		return
	}
	if e.Kind != Call || e.Flags.Has(Indirect|Compiled) {
		l.add(from, e)
		return
	}
	e.Flags, e.Count, l.lastCall = e.Flags|when(ref.Span == l.lastCall, SameSite), 1, ref.Span
	l.all = append(l.all, placedEdge{e, from})
}

// toName leads an edge that has no target of ours to its name, if a declaration of ours could be meant or affected.
func (l *edgeList) toName(ref *domain.Ref, e *Edge) bool {
	imported, library := ref.Target.Library()
	if library || ref.Target == "" {
		l.noteExposers(cmp.Or(imported, ref.Name), ref)
	}
	name := Name{Labels: ref.Labels}
	switch {
	case ref.Target == "":
		e.Flags |= Unbound | Possible
	case library && (ref.Role == domain.RoleBase || ref.Member && (imported != "" || l.rules.Dynamic || l.language.Calls.ImplicitInterfaces)):
		e.Flags, name.Library = e.Flags|Library, domain.TargetKey(ref.Target)
	case !library && (ref.Role == domain.RoleBase || ref.Member):
		e.Flags |= Compiled
	default:
		return false
	}
	name.Text = l.intern(ref.Name)
	e.To = l.number(name)
	return true
}

// label matches the start of a statement that only describes a component, and goes when that does.
var label = regexp.MustCompile(`^[A-Z]\w*\.(?:displayName|propTypes|defaultProps) =`)

func (l *edgeList) isLabelled(ref *domain.Ref) bool {
	at := min(int(ref.Span.Start), len(l.source))
	start := max(0, at-nearby)
	start += bytes.LastIndexByte(l.source[start:at], '\n') + 1
	return ref.Role == domain.RoleReference && start+len(label.Find(l.source[start:min(start+nearby, len(l.source))])) > at
}

// isInspected reports whether a name stands where its type is taken, or a member by a computed name.
func (l *edgeList) isInspected(ref *domain.Ref) bool {
	return l.pickedFrom[ref.Span.Start] || bytes.HasSuffix(l.source[:min(int(ref.Span.Start), len(l.source))], []byte("typeof "))
}

// spelledName starts the arguments of a call that reaches only the names which it spells, and is then a mention.
var spelledName = regexp.MustCompile(`^\((?:fmt\.Sprintf\()?"\w`)

func (l *edgeList) noteExposers(name string, ref *domain.Ref) {
	for bit, exposer := range l.rules.Exposers {
		for _, use := range exposer.Uses {
			if rest, ends := strings.CutSuffix(name, use); ends && (rest == "" || strings.ContainsAny(rest[len(rest)-1:], "./")) {
				if !l.precedes(ref.Span, spelledName) {
					l.Exposes, l.ExposesAt = l.Exposes|1<<bit, cmp.Or(l.ExposesAt, ref.Line)
				}
			}
		}
	}
}

// noteEffects records what the use at a reference does when the unit around it is loaded.
func (l *edgeList) noteEffects(i int, from, to int32) {
	ref, owningUnit := &l.refs[i], l.owningUnit(from)
	l.mark(HasEffects, owningUnit == 0)
	if n := &l.Nodes[owningUnit]; ref.Role == domain.RoleCall && !n.Life.Has(Calls) && !l.rules.HarmlessCalls[ref.Name] {
		n.Life |= Calls
		if subject := l.subject(i, to); subject >= 0 && n.Kind.IsValue() && l.rules.PureExports {
			l.add(owningUnit, Edge{To: subject, Line: ref.Line, Kind: Initialises})
		}
	}
	if l.rules.OwnModuleReaders[ref.Name] && !l.pickedFrom[ref.Span.Start] {
		l.add(from, Edge{Line: ref.Line, Kind: Refers, Flags: Possible | Indirect | AsValue})
	}
}

// subject returns the value on which the call at a reference is made, or else its target.
func (l *edgeList) subject(i int, target int32) int32 {
	if i > 0 && l.refs[i].Member && l.qualifies(i-1) {
		if _, local, _ := l.refs[i-1].Target.Declaration(); local != "" {
			return l.target(l.refs[i-1].Target)
		}
	}
	return target
}

// qualifies reports whether a member is taken of the name at a reference.
func (l *edgeList) qualifies(i int) bool {
	const widest = int32(len("?."))
	for j := i + 1; j < len(l.refs); j++ {
		if next := &l.refs[j]; next.Span != l.refs[i].Span {
			return next.Member && next.Span.Start <= l.refs[i].Span.End+widest
		}
	}
	return false
}

// addDependencies finds the files and the whole packages that the file surely depends on.
func (l *edgeList) addDependencies() {
	direct := func(ref *domain.Ref) bool { return ref.Via == domain.Direct && ref.Role != domain.RoleDefinition }
	namesFiles := slices.ContainsFunc(l.refs, func(ref domain.Ref) bool {
		if ref.Role != domain.RoleImport || !direct(&ref) {
			return false
		}
		_, local, declared := ref.Target.Declaration()
		return declared && local == ""
	})
	surest, folders := map[string]int{}, map[string]bool{} // an index in all, by file; the folders that are used
	for i := range l.refs {
		ref := &l.refs[i]
		if !direct(ref) || ref.Role != domain.RoleImport && l.Package == "" {
			continue
		}
		file, local, declared := ref.Target.Declaration()
		// A name that is taken from a module may be declared elsewhere, and the edge goes to the module.
		if !declared || l.Package == "" && local != "" && namesFiles && !l.language.Loading.ImportsItems {
			continue
		}
		at, seen := surest[file]
		if !seen {
			folders[path.Dir(file)] = true
		}
		if file == l.file.Path || ref.Confidence == domain.Possible || seen && l.all[at].Confidence() >= ref.Confidence {
			continue
		}
		e := placedEdge{Edge: Edge{To: l.target(domain.SymbolID(file)), Line: ref.Line, Kind: DependsOn, Flags: when(ref.Confidence == domain.Exact, Exact), Count: 1}}
		if seen {
			l.all[at] = e
		} else {
			surest[file], l.all = len(l.all), append(l.all, e)
		}
	}
	for i := range l.refs {
		if ref := &l.refs[i]; ref.Role == domain.RoleImport && direct(ref) && ref.Confidence > domain.Possible {
			if dir, isPackage := ref.Target.Package(); isPackage && !folders[dir] {
				l.add(0, Edge{To: l.named(dir), Line: ref.Line, Kind: DependsOn, Flags: Package | when(ref.Confidence == domain.Exact, Exact)})
			}
		}
	}
}
