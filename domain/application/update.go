package application

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
	"jarvis/domain/resolve"
)

// inputs is what a join rests on, in a form that is small enough to keep.
type inputs struct {
	listing digest
	keys    map[domain.Key][]string // the files that hold each key that was looked up
	held    map[string]int          // how many of those keys each file holds
	files   map[string]input
}

// input is what was read of one file: its positions, and a digest of all else.
type input struct {
	linked bool // its links were read, and not only its outline
	sought sought
	digest digest
	spots  []spot
}

// spot is a Site without its file.
type spot struct {
	domain.Span
	line int32
}

// Update is Join for another state of the repository. Changed lists the files whose facts or links may differ
// between the two. If they differ in nothing that this application rests on but positions, it only moves the sites.
func (a *Application) Update(world World, resolver *resolve.Resolver, changed []string, each Each) (*Application, error) {
	if a.inputs == nil || slices.Contains(changed, framework.ConfigFile) || a.inputs.listing != listingOf(world.Files()) {
		return Join(world, resolver, each)
	}
	next, moves := *a.inputs, map[string]map[spot]spot{}
	for _, path := range changed {
		f, links, err := load(world, path)
		if err != nil {
			return nil, err
		}
		if !next.holdsSameKeys(f, links) {
			return Join(world, resolver, each)
		}
		was, read := a.inputs.files[path]
		if !read {
			continue
		}
		if f.sought = was.sought; !was.linked {
			f = &file{Outline: f.Outline}
		}
		is := inputOf(f, was.linked)
		moved, ok := movesBetween(was, is)
		if !ok {
			return Join(world, resolver, each)
		}
		if len(moves) == 0 {
			next.files = maps.Clone(next.files)
		}
		next.files[path], moves[path] = is, moved
	}
	if len(moves) == 0 {
		return a, nil
	}
	return a.moved(moves, &next), nil
}

// holdsSameKeys reports whether a file is found by the same look-ups as before. Its links may be nil.
func (in *inputs) holdsSameKeys(f *file, links *domain.Links) bool {
	keys := resolve.Keys(f.Outline)
	if links != nil {
		keys = append(keys, links.Keys()...)
	}
	slices.Sort(keys)
	held := 0
	for _, key := range slices.Compact(keys) {
		if holders, asked := in.keys[key]; asked {
			if _, found := slices.BinarySearch(holders, f.Path); !found {
				return false
			}
			held++
		}
	}
	return held == in.held[f.Path]
}

// movesBetween returns where each spot of a file has gone. It reports false if more has changed, or the order of any two offsets.
func movesBetween(was, is input) (map[spot]spot, bool) {
	if was.digest != is.digest || len(was.spots) != len(is.spots) {
		return nil, false
	}
	whole := spot{line: 1} // stands for the file itself
	moves := map[spot]spot{whole: whole}
	var offsets [][2]int32
	for i, from := range was.spots {
		to := is.spots[i]
		if other, known := moves[from]; known && other != to {
			return nil, false
		}
		moves[from], offsets = to, append(offsets, [2]int32{from.Start, to.Start}, [2]int32{from.End, to.End})
	}
	slices.SortFunc(offsets, func(a, b [2]int32) int { return cmp.Compare(a[0], b[0]) })
	for i := 1; i < len(offsets); i++ {
		if a, b := offsets[i-1], offsets[i]; cmp.Compare(a[0], b[0]) != cmp.Compare(a[1], b[1]) {
			return nil, false
		}
	}
	return moves, true
}

// moved returns a copy of the application with some of its sites elsewhere.
func (a *Application) moved(moves map[string]map[spot]spot, in *inputs) *Application {
	move := func(s *Site) {
		if to, ok := moves[s.Path][spot{s.Span, s.Line}]; ok {
			s.Span, s.Line = to.Span, to.line
		}
	}
	b := &Application{Nodes: slices.Clone(a.Nodes), Edges: slices.Clone(a.Edges), Loose: slices.Clone(a.Loose), routes: a.routes, inputs: in}
	for i := range b.Nodes {
		move(&b.Nodes[i].Site)
		move(&b.Nodes[i].Handler.Site)
	}
	for i := range b.Edges {
		move(&b.Edges[i].Site)
	}
	for i := range b.Loose {
		move(&b.Loose[i].Site)
	}
	b.index()
	return b
}

// inputs sums up what has been read.
func (r *reader) inputs() *inputs {
	in := &inputs{listing: listingOf(r.listed), keys: r.filesByKey, held: map[string]int{}, files: map[string]input{}}
	for _, paths := range r.filesByKey {
		for _, path := range paths {
			in.held[path]++
		}
	}
	for path, outline := range r.outlines {
		in.files[path] = inputOf(&file{Outline: outline}, false)
	}
	for path, f := range r.files {
		in.files[path] = inputOf(f, true)
	}
	return in
}

// digest is a hash that holds within one process.
type digest uint64

var seed = maphash.MakeSeed()

func (d *digest) add(numbers ...int32) {
	for _, n := range numbers {
		*d = (*d ^ digest(uint32(n))) * 0x9E3779B97F4A7C15
		*d ^= *d >> 29
	}
}

func (d *digest) text(texts ...string) {
	for _, s := range texts {
		h := maphash.String(seed, s)
		d.add(int32(h), int32(h>>32))
	}
}

func listingOf(files []domain.File) (d digest) {
	for i := range files {
		d.text(files[i].Path)
		d.add(int32(domain.OneIf(files[i].Test)))
	}
	return d
}

// inputOf sums up a file. The digest must have each field that the join reads.
func inputOf(f *file, linked bool) input {
	in := input{linked: linked, sought: f.sought, spots: make([]spot, 0, 2*len(f.Decls)+len(f.Sites)+len(f.Lambdas))}
	d := &in.digest
	d.outline(f.Outline)
	for i := 1; i < len(f.Decls); i++ {
		in.spots = append(in.spots, spot{f.Decls[i].NameSpan, max(f.Decls[i].Line, 1)}, spot{Span: f.Decls[i].Span})
	}
	d.add(int32(len(f.Terms)), int32(len(f.Sites)), int32(len(f.Definitions)), int32(len(f.Lambdas)))
	for i := range f.Terms {
		t := &f.Terms[i]
		d.add(int32(t.Op), t.N, int32(t.X), int32(len(t.Args)))
		d.text(t.Name, string(t.Symbol))
		for _, arg := range t.Args {
			d.add(int32(arg))
		}
	}
	for _, s := range f.Sites {
		d.add(int32(s.Form), int32(s.Term), s.From, s.In, s.Subject, int32(domain.OneIf(s.Candidate)))
		in.spots = append(in.spots, spot{s.Span, s.Line})
	}
	for _, definition := range f.Definitions {
		d.add(definition.Decl, int32(definition.Term))
	}
	for _, l := range f.Lambdas {
		d.add(l.Decl, l.In, int32(l.Result))
		in.spots = append(in.spots, spot{l.Span, l.Line})
	}
	for i := range f.refs {
		if ref := &f.refs[i]; f.sought.has(ref) {
			d.add(ref.From, int32(ref.Role), int32(ref.Confidence), int32(ref.Via))
			d.text(ref.Name, string(ref.Target))
			in.spots = append(in.spots, spot{ref.Span, ref.Line})
		}
	}
	return in
}

func (d *digest) outline(o *facts.Outline) {
	d.text(o.Language, o.Family, o.Package, o.Qualifier)
	d.add(int32(domain.OneIf(o.Test)), int32(len(o.Decls)), int32(len(o.Bindings)), int32(len(o.Exprs)))
	for i := range o.Decls {
		y := &o.Decls[i]
		d.text(y.Name, y.ID, y.Owner, y.Signature)
		d.text(y.Decorators...)
		d.add(int32(y.Parent), int32(y.Kind), int32(y.Flags), int32(y.Type), int32(len(y.Params)))
		for _, p := range y.Params {
			d.text(p.Name)
			d.add(int32(p.Type), int32(p.Mode))
		}
	}
	for _, b := range o.Bindings {
		d.text(b.Name)
		d.add(int32(b.Value), int32(b.Reach))
	}
	for i := range o.Exprs {
		d.text(o.Exprs[i].Name)
		d.add(int32(o.Exprs[i].Op), o.Exprs[i].N, int32(o.Exprs[i].X))
	}
	if o.Manifest != nil {
		for _, r := range o.Manifest.Requires {
			d.text(r.Name)
		}
	}
}
