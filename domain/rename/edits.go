package rename

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/mention"
	"jarvis/domain/xref"
)

// file is one that has the name.
type file struct {
	path    string
	text    []byte
	outline *facts.Outline // nil for plain text
	refs    []domain.Ref
	// namesakes are its declarations of the old name, and places where its code has that word, by offset.
	namesakes []facts.DeclID
	places    map[int32]mention.Place
	edits     map[int32]*edit // by the offset of the word
	// kept are the offsets of the names that mean the symbol and need no edit.
	kept map[int32]bool
}

// edit is the change of one name.
type edit struct {
	domain.Replacement
	ref domain.Ref
	// aliased is set on an import that gives the symbol another name.
	aliased bool
}

func (e *edit) imports() bool { return e.ref.Role == domain.RoleImport }

func (r *renaming) file(path string) *file {
	if f := r.files[path]; f != nil {
		return f
	}
	f := &file{path: path, text: read(r, r.World.Text, path), places: map[int32]mention.Place{}, edits: map[int32]*edit{}, kept: map[int32]bool{}}
	r.files[path] = f
	if links := read(r, r.World.Links, path); links != nil {
		f.refs = links.Refs
	}
	if o := read(r, r.World.Outline, path); o != nil && o.Language != "" {
		f.outline = o
		for id := 1; id < len(o.Decls); id++ {
			if r.bare(o.Decls[id].Name) == r.old {
				f.namesakes = append(f.namesakes, facts.DeclID(id))
			}
		}
		for _, p := range mention.Places(f.text, o, r.old) {
			f.places[p.Span.Start] = p
		}
	}
	return f
}

// refsAt returns the references that start at an offset.
func (f *file) refsAt(offset int32) []domain.Ref {
	byStart := func(ref domain.Ref, offset int32) int { return cmp.Compare(ref.Span.Start, offset) }
	from, _ := slices.BinarySearchFunc(f.refs, offset, byStart)
	to, _ := slices.BinarySearchFunc(f.refs, offset+1, byStart)
	return f.refs[from:to]
}

// moduleAround returns the innermost module that is declared around a span, or the file.
func (f *file) moduleAround(span domain.Span) facts.DeclID {
	id := f.outline.Enclosing(span)
	for id != 0 && (f.outline.Decls[id].Kind != domain.KindModule || f.outline.Decls[id].NameSpan == span) {
		id = f.outline.Decls[id].Parent
	}
	return id
}

// wordIn returns where a span has a whole word, if it has it just once.
func (f *file) wordIn(span domain.Span, word string) (found domain.Span, once bool) {
	text := f.text[:min(int(span.End), len(f.text))]
	for at := int(span.Start); at < len(text); {
		n := bytes.Index(text[at:], []byte(word))
		if n < 0 {
			break
		}
		start := at + n
		at = start + len(word)
		before, _ := utf8.DecodeLastRune(text[span.Start:start])
		after, _ := utf8.DecodeRune(text[at:])
		if isLetter(before) || isLetter(after) {
			continue
		} else if once {
			return found, false
		}
		found, once = domain.Span{Start: int32(start), End: int32(at)}, true
	}
	return found, once
}

var (
	// accessor matches the name of a method that is generated for a field, or by which a template reads a getter.
	accessor = regexp.MustCompile(`^(get|set|is|with)\p{Lu}`)
	// exportsObject matches the text before the braces that list what a CommonJS module exports.
	exportsObject = regexp.MustCompile(`\bexports\s*=\s*$`)
	aliasFollows  = regexp.MustCompile(`^\s+as\s`)
)

func capitalised(name string) string {
	_, size := utf8.DecodeRuneInString(name)
	return strings.ToUpper(name[:size]) + name[size:]
}

// take edits a site if it surely means the symbol and spells its name, and reports whether it did.
func (r *renaming) take(site *xref.Site) bool {
	f := r.file(site.Path)
	word, written := f.wordIn(site.Span, r.old)
	e := &edit{Replacement: domain.Replacement{Span: word, New: r.new}, ref: site.Ref}
	if verb := accessor.FindStringSubmatch(site.Name); verb != nil && site.Name == verb[1]+capitalised(r.old) && isMember(&r.subject) {
		e.Span, written = f.wordIn(site.Span, site.Name)
		e.New = verb[1] + capitalised(r.new)
	}
	switch {
	case !written: // an alias, a keyword such as super, or a route's URL
		return false
	case site.Via == domain.Behind: // the name of a wrapper or of a key
		return false
	case site.IsPossible() || site.Through:
		r.leave(f, e.Span.Start, possibleUse)
		return false
	case f.edits[e.Span.Start] != nil:
		return true
	}
	e.aliased = e.imports() && aliasFollows.Match(f.text[word.End:min(len(f.text), int(word.End)+80)])
	f.edits[e.Span.Start] = e
	if r.isShorthand(f, word) && !e.imports() {
		r.spellOut(f, e, isMember(&r.subject) || site.Member && site.Role != domain.RoleDefinition)
	}
	if site.Role == domain.RoleDefinition && f.outline != nil {
		r.takeParameter(f, site)
	}
	return true
}

// isShorthand reports whether a name stands alone between the commas of some braces.
func (r *renaming) isShorthand(f *file, word domain.Span) bool {
	p := f.places[word.Start]
	hasDefault := p.After == '=' && r.dialect.shapes
	before := p.Before == '{' || p.Before == ',' || p.Before == 'a' && !r.dialect.shapes && patternModifier.Match(f.text[max(0, word.Start-16):word.Start])
	return r.dialect.shorthand && p.Bracket == '{' && before && (p.After == ',' || p.After == '}' || hasDefault)
}

var patternModifier = regexp.MustCompile(`\b(ref\s+mut|ref|mut)\s+$`)

// spellOut makes { a } into { a: b }, or with isKey into { b: a }. The parser tells whether the braces
// are an object's or a pattern's, as against those of a block, of markup or of a list of exports.
func (r *renaming) spellOut(f *file, e *edit, isKey bool) {
	long, p := e.Replacement, f.places[e.Span.Start]
	if modifier := patternModifier.Find(f.text[max(0, e.Span.Start-16):e.Span.Start]); isKey {
		long.Span.Start -= int32(len(modifier))
		long.New = r.new + ": " + string(modifier) + r.old
	} else {
		long.New = r.old + ": " + r.new
	}
	switch alone := p.Before == '{' && p.After == '}'; {
	case e.ref.Role == domain.RoleDefinition:
		// Only a literal and a pattern declare by shorthand, as against a class, a struct or an enum.
		if holder := f.outline.Decls[e.ref.From].Parent; f.outline.Decls[holder].Kind != domain.KindObject && len(f.refsAt(e.Span.Start)) == 0 || !r.dialect.shapes {
			return
		}
	case isKey:
	case p.After == '=', // an assignment at the start of a block, which would parse with a label before it
		alone && r.language.Text.Macros, // the value of a block, which would parse in a macro
		exportsObject.Match(f.text[max(0, p.BracketAt-80):p.BracketAt]):
		return
	}
	trial := domain.Rewrite{Text: f.text, Replacements: []domain.Replacement{long}}
	if parsed := r.Extract(f.path, trial.Apply()); parsed != nil && len(parsed.Problems) <= len(f.outline.Problems) {
		e.Replacement = long
	}
}

// takeParameter edits the uses of a constructor's parameter that declares a field, as in
// TypeScript's constructor(private total) and in the compact constructor of Java's record.
func (r *renaming) takeParameter(f *file, field *xref.Site) {
	d := &f.outline.Decls[field.From]
	if !d.Kind.IsValue() || r.language.Names.AssignedFields {
		return
	}
	for i := range f.outline.Decls {
		c := &f.outline.Decls[i]
		if c.Kind != domain.KindConstructor || c.Parent != d.Parent || c.Flags.Has(facts.Hidden) ||
			strings.Contains(c.Signature, "(") && (!c.Span.Contains(d.Span) || !slices.ContainsFunc(c.Params, func(p facts.Param) bool { return p.Name == d.Name })) {
			continue
		}
		for at, p := range f.places {
			isKey := p.Bracket == '{' && p.After == ':' && (p.Before == '{' || p.Before == ',')
			if c.Span.Contains(p.Span) && p.Before != '.' && !isKey && f.edits[at] == nil {
				e := &edit{Replacement: domain.Replacement{Span: p.Span, New: r.new}}
				if f.edits[at] = e; r.isShorthand(f, p.Span) {
					r.spellOut(f, e, false)
				}
			}
		}
		for _, p := range mention.Places(f.text, f.outline, r.new) {
			if c.Span.Contains(p.Span) && p.Before != '.' {
				r.leave(f, p.Span.Start, "the new name may clash with this one, in the constructor that declares the field")
			}
		}
	}
}

func (f *file) sorted() []*edit {
	return slices.SortedFunc(maps.Values(f.edits), func(a, b *edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}

// edited returns the files that have edits, sorted by path.
func (r *renaming) edited() (files []*file) {
	for _, path := range slices.Sorted(maps.Keys(r.files)) {
		if f := r.files[path]; len(f.edits) > 0 {
			files = append(files, f)
		}
	}
	return files
}

func (r *renaming) rewrites() (all []domain.Rewrite) {
	for _, f := range r.edited() {
		w := domain.Rewrite{Path: f.path, NewPath: cmp.Or(r.moved[f.path], f.path), Text: f.text}
		for _, e := range f.sorted() {
			w.Replacements = append(w.Replacements, e.Replacement)
		}
		all = append(all, w)
	}
	return all
}
