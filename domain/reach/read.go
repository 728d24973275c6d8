package reach

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// nameUse is a use that reaches declarations by their name.
type nameUse struct {
	name   string
	member bool
	// bound is set when the use has a target, and could go to a namesake only through a value of another type.
	bound bool
	// library is set when that target is a library's, which an heir of ours may override.
	library bool
}

// base is a supertype: a node, or else the name of a library's or an unknown one.
type base struct {
	heir, node id
	name       string
}

// reader turns one file's links and text into edges. It writes only to that file and its nodes.
type reader struct {
	*analysis
	*source
	text       []byte // of a Go file, only once it is known to matter
	refs       []domain.Ref
	extensions []facts.DeclID
	imported   []id
	used       map[id]bool
}

func (a *analysis) read(s *source) error {
	links, err := a.World.Links(s.Path)
	if err != nil {
		return err
	}
	r := reader{analysis: a, source: s, used: map[id]bool{}}
	if s.Family != golang {
		if r.text, err = a.World.Text(s.Path); err != nil {
			return err
		}
	}
	if links != nil {
		r.refs = links.Refs
	}
	for _, decl := range s.units {
		if s.Decls[decl].Kind == domain.KindExtension {
			r.extensions = append(r.extensions, decl)
		}
	}
	for i := range r.refs {
		r.reference(i)
	}
	r.unusedImports()
	for i := range s.units {
		n := &a.nodes[s.first+id(i)]
		slices.Sort(n.uses)
		n.uses = slices.Compact(n.uses)
	}
	if s.Family == golang {
		return r.readGoText()
	}
	if s.judged() {
		r.readText()
	}
	return nil
}

// readGoText reads the strings of only those files that can reach code by its name.
func (r *reader) readGoText() (err error) {
	always := r.reflects || len(r.Problems) > 0
	if !always && !r.links {
		return nil
	}
	if r.text, err = r.World.Text(r.Path); err != nil {
		return err
	}
	if always || slices.ContainsFunc(directives, func(d string) bool { return bytes.Contains(r.text, []byte(d)) }) {
		r.readText()
	}
	return nil
}

// holder returns the node whose life a use depends on.
func (r *reader) holder(ref *domain.Ref) id {
	if int(ref.From) >= len(r.nodeOf) {
		return r.first
	}
	from := r.nodeOf[ref.From]
	for _, decl := range r.extensions {
		if r.Decls[decl].Parent == facts.DeclID(ref.From) && r.Decls[decl].Span.Contains(ref.Span) {
			return r.nodeOf[decl]
		}
	}
	return r.keeper(from)
}

// keeper is the node itself or, for a field, its type: a field stays as long as that does.
func (a *analysis) keeper(n id) id {
	if a.isData(n) {
		return a.nodes[n].owner
	}
	return n
}

// isData reports whether a node is a field or a member of an enumeration.
func (a *analysis) isData(n id) bool {
	d := a.nodes[n].declaration()
	return d.Parent != 0 && d.Kind.IsValue() && d.Kind != domain.KindProperty && a.nodes[n].file.Decls[d.Parent].Kind.IsType()
}

func (r *reader) reference(i int) {
	ref := &r.refs[i]
	from, to := r.holder(ref), r.target(ref.Target)
	n := &r.nodes[from]
	if ref.Role == domain.RoleImport {
		r.importOf(ref, from, to)
		return
	}
	r.acts = r.acts || from == r.first
	if !n.calls && ref.Role == domain.RoleCall && !r.rules.HarmlessCalls[ref.Name] {
		n.calls, n.runs = true, r.subject(i, to)
	}
	if ref.Role == domain.RoleBase {
		r.bases = append(r.bases, base{from, to, ref.Name})
	}
	_, library := ref.Target.Library()
	// A member of an unnamed or local interface is no node, and any type may provide it.
	unnamed := r.Family == golang && ref.Member && to != none && r.nodes[to].declaration().Name != ref.Name
	if unknown := unnamed || to == none && !library && (ref.Target == "" || ref.Member); unknown || ref.Member && r.ducks(library) {
		if use := (nameUse{ref.Name, ref.Member, !unknown, library}); !slices.Contains(n.names[max(0, len(n.names)-16):], use) {
			n.names = append(n.names, use)
		}
	}
	if ref.Name == "globals" && r.Family == python {
		r.doubt(from, r.first, "its module is read through globals()")
	}
	if moduleLoaders[ref.Name] {
		r.mentions = append(r.mentions, mention{from: from, form: asFolder, text: "./", line: ref.Line})
	}
	if to == none {
		return
	}
	if d := n.declaration(); d.Kind == domain.KindExtension && ref.Name == d.Name && d.NameSpan.Contains(ref.Span) {
		n.owner = to
	}
	if n.uses = append(n.uses, to); r.Family != golang {
		r.used[to] = true
	}
	if r.isModule(to) && r.Family != rust && !r.qualifies(i) {
		r.doubt(from, to, "its module is used as a value in "+r.Path)
	}
}

// subject returns the value on which the call at a reference is made, or else its target.
func (r *reader) subject(i int, target id) id {
	if i > 0 && r.refs[i].Member && r.qualifies(i-1) {
		if receiver := r.target(r.refs[i-1].Target); receiver != none && !r.isModule(receiver) {
			return receiver
		}
	}
	return target
}

// ducks reports whether a member that is bound, perhaps to a library's, may at run time be a namesake of another type.
func (r *reader) ducks(library bool) bool {
	return r.rules.Dynamic || r.Family == golang && library
}

func (a *analysis) isModule(n id) bool {
	return a.nodes[n].declaration().Kind <= domain.KindModule
}

// qualifies reports whether a member is taken of the name at a reference.
func (r *reader) qualifies(i int) bool {
	const widest = int32(len("?."))
	for _, next := range r.refs[i+1:] {
		if next.Span != r.refs[i].Span {
			return next.Member && next.Span.Start <= r.refs[i].Span.End+widest
		}
	}
	return false
}

func (r *reader) doubt(from, to id, reason string) {
	r.doubts = append(r.doubts, offer{to: to, by: from, reason: reason, doubt: true})
}

// importOf loads a module. It is no use of what it names, or a list of re-exports would keep everything.
func (r *reader) importOf(ref *domain.Ref, from, to id) {
	n := &r.nodes[from]
	if r.Family == golang {
		name, library := ref.Target.Library()
		host, _, _ := strings.Cut(name, "/")
		r.foreign = r.foreign || library && strings.Contains(host, ".")
		r.reflects = r.reflects || reflective[path.Base(ref.Name)]
		r.links = r.links || ref.Name == "unsafe" || ref.Name == "C"
	}
	if dir, ok := ref.Target.Package(); ok && r.Family == golang {
		r.packages = append(r.packages, dir)
	}
	switch {
	case ref.Target == "":
		r.mentions = append(r.mentions, mention{from: from, form: asPath, text: ref.Name, line: ref.Line})
	case to == none:
	case r.nodes[to].decl != 0:
		if !r.rules.Linked {
			n.uses = append(n.uses, r.nodes[to].file.first)
		}
		r.imported = append(r.imported, to)
	default:
		if n.uses = append(n.uses, to); r.Family == typescript && !r.binds(ref.Name, to) && !r.discards(ref.Span) {
			n.uses = append(n.uses, r.defaultExport(r.nodes[to].file)...)
			r.doubt(from, to, "its module is loaded as a value in "+r.Path)
		}
	}
}

// binds reports whether an import is one that gives names to the file, whose uses are then in plain sight.
func (r *reader) binds(name string, module id) bool {
	return slices.ContainsFunc(r.Bindings, func(b facts.Binding) bool {
		e := &r.Exprs[b.Value]
		for e.Op != facts.OpModule && e.X != 0 {
			e = &r.Exprs[e.X]
		}
		return e.Op == facts.OpModule && e.Name == name || b.Name == name
	}) || r.nodes[module].file == r.source
}

// bareImport is a line that loads a module and drops it. A call that is indented may be an argument or a result.
var bareImport = regexp.MustCompile(`^(?:\s*import\s*(?:\{\s*\}\s*from\s*)?["']|(?:require|(?:await |void )?import)\(["'][^"']*["']\);?\s*(?://.*)?$)`)

// discards reports whether the module that is named at a span is loaded only to be run.
func (r *reader) discards(at domain.Span) bool {
	before := r.text[:min(int(at.Start), len(r.text))]
	line, after, _ := bytes.Cut(r.text[bytes.LastIndexAny(before, "\n;")+1:], []byte("\n"))
	return bareImport.Match(line) && !bytes.HasPrefix(bytes.TrimLeft(after, " \t"), []byte("."))
}

// defaultExport finds a module's default export, where the module declares it.
func (r *reader) defaultExport(s *source) []id {
	name := "default"
	for _, b := range s.Bindings {
		if e := &s.Exprs[b.Value]; b.Name == "default" && e.Op == facts.OpName {
			name = e.Name
		}
	}
	if decl, ok := s.byID[name]; ok {
		return []id{s.nodeOf[decl]}
	}
	return nil
}

// unusedImports doubts what is imported for no reason that we see.
func (r *reader) unusedImports() {
	if r.Family == rust {
		return
	}
	for _, to := range r.imported {
		name := r.nodes[to].declaration().Name
		passedOn := r.Family == typescript && slices.ContainsFunc(r.Bindings, func(b facts.Binding) bool {
			return b.Reach&facts.Outside != 0 && (b.Name == name || r.Exprs[b.Value].Name == name || r.Exprs[b.Value].Name == "default")
		})
		if !r.used[to] && !passedOn && r.nodes[to].file != r.source {
			r.doubt(r.first, to, "imported by "+r.Path+", which shows no use of it")
		}
	}
}

var (
	conditional = regexp.MustCompile(`#\[cfg[^;{]*\bmod\s+\w+\s*;`)
	published   = regexp.MustCompile(`\bpub\s+(use\s[^;]*|mod\s+\w+\s*);`)
)

func (r *reader) readText() {
	text := r.text
	if r.Family == rust {
		r.published, r.variants = r.importsIn(published, text), r.importsIn(conditional, text)
	}
	r.script = bytes.HasPrefix(text, []byte("#!")) && !bytes.HasPrefix(text, []byte("#![")) || r.rules.IsScript != nil && r.rules.IsScript(text)
	r.readMentions(text)
}

// importsIn returns what the statements that match a pattern import.
func (r *reader) importsIn(statements *regexp.Regexp, text []byte) (imported []id) {
	for _, at := range statements.FindAllIndex(text, -1) {
		statement := domain.Span{Start: int32(at[0]), End: int32(at[1])}
		for i := range r.refs {
			if ref := &r.refs[i]; ref.Role == domain.RoleImport && statement.Contains(ref.Span) {
				if to := r.target(ref.Target); to != none {
					imported = append(imported, to)
				}
			}
		}
	}
	return imported
}
