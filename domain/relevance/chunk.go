package relevance

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/words"
)

// maxChunkLines bounds a chunk. A longer declaration, or a file with none, is cut into several.
const maxChunkLines = 80

// minifiedLine is the mean length of line beyond which no person wrote a file.
const minifiedLine = 500

// Chunk is a run of a file's lines: a declaration with the comment above it.
type Chunk struct {
	StartLine, EndLine int // from 1, inclusive
	// FirstLine and LastLine are those of the whole declaration, and HeadLine is that of its name.
	FirstLine, HeadLine, LastLine int
	Span                          domain.Span
	Symbol                        domain.SymbolID // the file's own id outside any declaration
	Name                          string          // with what encloses it: "Cart.total"
	Callback                      bool            // it is a function literal

	bare      string   // the declared name; empty in a chunk that only continues one
	forwards  []string // the names that the file of a folder imports in this chunk, and so may hand on
	kind      domain.Kind
	exported  bool
	member    bool
	function  bool
	test      bool
	endOfTerm int // in the document's terms
}

// Document is a file that has been read for ranking. It is never changed once made.
type Document struct {
	File      domain.File
	Chunks    []Chunk
	terms     []words.Term
	generated bool
}

// Size is roughly the memory that the document takes, in bytes.
func (d *Document) Size() int { return 4*len(d.terms) + 200*len(d.Chunks) }

// startsChunk reports whether a declaration is one that a reader would look for by itself.
func startsChunk(o *facts.Outline, d *facts.Decl) bool {
	if d.IsCallback() {
		return !o.Test
	}
	if d.Flags.Has(facts.Hidden|facts.Local) || d.Kind.IsValue() && d.Parent != 0 && !d.IsFunction() && d.Kind != domain.KindProperty {
		return false
	}
	for outer := &o.Decls[d.Parent]; outer.Kind != domain.KindFile; outer = &o.Decls[outer.Parent] {
		if outer.Kind.IsCallable() || outer.Flags.Has(facts.Local|facts.Callable) {
			return false
		}
	}
	return true
}

// NewDocument cuts a file into chunks. The outline may be nil.
func NewDocument(file domain.File, text []byte, o *facts.Outline) *Document {
	d := &Document{File: file, terms: make([]words.Term, 0, len(text)/8), generated: o != nil && o.Generated || len(text) > minifiedLine*int(file.Lines+1)}
	lines := domain.NewLines(text)
	heads := headsOf(file.Path, lines, o)
	for i, head := range heads {
		end := lines.Count()
		if i+1 < len(heads) {
			end = heads[i+1].StartLine - 1
		}
		for ; head.StartLine <= end; head.StartLine += maxChunkLines {
			d.add(head, min(end, head.StartLine+maxChunkLines-1), text, lines)
			head.bare = ""
		}
	}
	joinPieces(d.Chunks)
	d.terms = slices.Clone(d.terms)
	if o != nil && isEntry(file.Path) {
		d.noteForwards(text, o.Bindings)
	}
	return d
}

// joinPieces gives the lines of the whole to each chunk of one declaration: its pieces, and its overload
// signatures. Text outside any declaration is no whole, and each chunk of it stands alone.
func joinPieces(chunks []Chunk) {
	for len(chunks) > 0 {
		n := 1
		for n < len(chunks) && chunks[0].Name != "" && chunks[n].Symbol == chunks[0].Symbol {
			n++
		}
		for i := range n {
			chunks[i].FirstLine, chunks[i].LastLine = chunks[0].StartLine, chunks[n-1].EndLine
		}
		chunks = chunks[n:]
	}
}

func (d *Document) add(c Chunk, end int, text []byte, lines *domain.Lines) {
	for end > c.StartLine && blank(lines, end) {
		end--
	}
	for c.StartLine < end && blank(lines, c.StartLine) {
		c.StartLine++
	}
	c.EndLine, c.Span = end, domain.Span{Start: lines.Span(c.StartLine - 1).Start, End: lines.Span(end - 1).End}
	before := len(d.terms)
	d.terms = words.Append(d.terms, text[c.Span.Start:c.Span.End])
	if c.endOfTerm = len(d.terms); c.endOfTerm > before {
		d.Chunks = append(d.Chunks, c)
	}
}

// noteForwards gives each imported name to the first chunk that spells it.
func (d *Document) noteForwards(text []byte, bindings []facts.Binding) {
	for _, b := range bindings {
		if b.In != 0 || b.Reach&facts.Outside == 0 {
			continue
		}
		if i := slices.IndexFunc(d.Chunks, func(c Chunk) bool { return bytes.Contains(text[c.Span.Start:c.Span.End], []byte(b.Name)) }); i >= 0 {
			d.Chunks[i].forwards = append(d.Chunks[i].forwards, b.Name)
		}
	}
}

func blank(lines *domain.Lines, line int) bool { return len(bytes.TrimSpace(lines.Text(line-1))) == 0 }

// headsOf returns the chunks in order, with their first lines and no ends yet.
func headsOf(file string, lines *domain.Lines, o *facts.Outline) []Chunk {
	heads := []Chunk{{StartLine: 1, Symbol: domain.SymbolID(file)}}
	for i := 1; o != nil && i < len(o.Decls); i++ {
		id, d := facts.DeclID(i), &o.Decls[i]
		if !startsChunk(o, d) {
			continue
		}
		start := lines.LeadIn(lines.Position(d.Span.Start).Line) + 1
		names := o.Names(id)
		heads = append(heads, Chunk{
			StartLine: start, HeadLine: int(d.Line), Symbol: o.Symbol(id), Name: strings.Join(names, "."),
			Callback: d.IsCallback(), bare: d.Name, kind: d.Kind, exported: d.Flags.Has(facts.Exported), member: len(names) > 1,
			function: d.IsFunction(), test: d.Flags.Has(facts.Test) || names[0] == "tests",
		})
	}
	slices.SortStableFunc(heads, func(a, b Chunk) int { return cmp.Compare(a.StartLine, b.StartLine) })
	// Of the declarations that start on one line, the outermost has the chunk.
	if len(heads) > 1 && heads[1].StartLine == 1 {
		heads = heads[1:]
	}
	return slices.CompactFunc(heads, func(a, b Chunk) bool { return a.StartLine == b.StartLine })
}
