package xref

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
	"jarvis/domain/mention"
)

// The bounds on the work for one name. The likeliest files are read first.
const (
	maxMentionFiles = 64
	// maxMentionBytes applies after the first few files, so that a rare name is found in files of any size.
	maxMentionBytes, firstMentionFiles = 512 << 10, 8
	// maxMentionsPerFile are ranked. The others are counted.
	maxMentionsPerFile = 64
)

// Mention is a place where a symbol's name is written and is bound to nothing.
type Mention struct {
	Path string
	mention.Occurrence
	Line int32 // from 1
}

// Mentions is what, besides its references, may be a use of a symbol.
type Mentions struct {
	// Likeliest has the likeliest first. It may lack some of a file that has very many.
	Likeliest []Mention
	// Total counts the mentions in the files that were read.
	Total int
	// Unread counts the files past the bound, which may have more.
	Unread int
	// ProseFiles counts the files that have the name in a comment or a sentence.
	ProseFiles int
	// Gaps are the files, sorted, that have the name in code that was not parsed and that could use the symbol.
	Gaps []string
}

// search is the look-up of one name, which serves all the symbols that bear it.
type search struct {
	removed       bool
	name, word    string
	offset        int // of the word in the name
	files         []fileMentions
	unread, prose int
}

// fileMentions is the occurrences of one name in one file.
type fileMentions struct {
	file domain.File
	// named and labels are apart because only a field or a property can be meant by a label.
	named, labels tally
}

// tally keeps the first few of what it counts.
type tally struct {
	first []mention.Occurrence
	count int
}

func (t *tally) add(o mention.Occurrence) {
	if t.count++; len(t.first) < maxMentionsPerFile {
		t.first = append(t.first, o)
	}
}

// MentionsOf returns the mentions of one symbol.
func (g *Index) MentionsOf(s *Symbol) Mentions { return g.Mentions([]Symbol{*s})[0] }

// Mentions returns the mentions of each symbol, and scans no file twice. A symbol
// need not be in the snapshot: one that was removed is given by its Name, Outline and Decl.
func (g *Index) Mentions(symbols []Symbol) []Mentions {
	type subject struct{ name, family, only string }
	subjectOf := func(s *Symbol) subject {
		switch {
		case s.Outline == nil:
			return subject{name: s.Word()}
		case s.Declaration().Flags.Has(facts.Local) && !isMember(s.Outline, s.Decl):
			return subject{s.Word(), s.Outline.Family, s.Outline.Path}
		}
		return subject{name: s.Word(), family: s.Outline.Family}
	}
	searches, byFile := map[subject]*search{}, map[string][]searchOfFamily{}
	for i := range symbols {
		about := subjectOf(&symbols[i])
		if searches[about] != nil {
			continue
		}
		q := &search{name: about.name, removed: symbols[i].Removed}
		q.word, q.offset = mention.Word(q.name)
		searches[about] = q
		for _, file := range g.filesToRead(q, &symbols[i], about.only) {
			byFile[file] = append(byFile[file], searchOfFamily{q, about.family})
		}
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		g.readMentions(file, byFile[file])
	}
	all := make([]Mentions, len(symbols))
	for i := range symbols {
		all[i] = g.rankMentions(searches[subjectOf(&symbols[i])], &symbols[i])
		if key := symbols[i].Key; key != nil {
			all[i] = g.withoutAsks(all[i], key)
		}
	}
	return all
}

// filesToRead chooses among the files that may mention a name. With only, no other file can see the symbol.
func (g *Index) filesToRead(q *search, s *Symbol, only string) []string {
	if q.word == "" {
		return nil // an operator
	}
	paths := g.filesWith(mention.Key(q.word))
	if prose := g.filesWith(mention.ProseKey(q.word)); q.word != q.name {
		paths = slices.Concat(paths, prose) // the text alone tells whether the whole name is there
	} else if only == "" || slices.Contains(prose, only) {
		if q.prose = len(prose); only != "" {
			q.prose = 1
		}
	}
	if s.Outline != nil {
		for _, path := range g.filesWith(domain.UnknownKey(q.name)) {
			if file, _ := g.world.File(path); familyOf(file.Language) != s.Outline.Family || q.isLostIn(&file) {
				paths = append(slices.Clip(paths), path)
			}
		}
	}
	type candidate struct {
		file  domain.File
		score int
	}
	var candidates []candidate
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if file, _ := g.world.File(path); only == "" || path == only {
			candidates = append(candidates, candidate{file, readingOrder(&file, s)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(b.score-a.score, cmp.Compare(a.file.Size, b.file.Size)) })
	var chosen []string
	var size int64
	for _, c := range candidates {
		if len(chosen) < firstMentionFiles || len(chosen) < maxMentionFiles && size+c.file.Size <= maxMentionBytes {
			chosen, size = append(chosen, c.file.Path), size+c.file.Size
		}
	}
	q.unread = len(candidates) - len(chosen)
	return chosen
}

// isLostIn reports whether a file's unknown uses of the name are mentions. A template's are once the symbol is removed, since nothing else checks them.
func (q *search) isLostIn(file *domain.File) bool {
	return q.removed && convention.Of(file.Language).Template
}

func familyOf(language string) string { return cmp.Or(convention.Of(language).Family, language) }

// searchOfFamily is a search for symbols of one family of languages, or of none.
type searchOfFamily struct {
	*search
	family string
}

// readMentions scans one file for all the searches that want it.
func (g *Index) readMentions(path string, searches []searchOfFamily) {
	file, _ := g.world.File(path)
	text, refs := read(g, g.world.Text, path), g.links(path).Refs
	byWord, unknown := map[string][]mention.Occurrence{}, map[string][]domain.Span{}
	for _, q := range searches {
		byWord[q.word], unknown[q.name] = nil, nil
	}
	for _, o := range mention.Find(path, text, g.outline(path), refs, slices.Collect(maps.Keys(byWord))) {
		word := string(text[o.Span.Start:o.Span.End])
		byWord[word] = append(byWord[word], o)
	}
	for i := range refs {
		if ref := &refs[i]; ref.Target == "" {
			if spans, wanted := unknown[ref.Name]; wanted {
				unknown[ref.Name] = append(spans, ref.Span)
			}
		}
	}
	for _, q := range searches {
		found, inProse := fileMentions{file: file}, false
		for _, o := range byWord[q.word] {
			o.Span.Start -= int32(q.offset)
			o.Span.End = o.Span.Start + int32(len(q.name))
			switch {
			case o.Span.Start < 0 || !bytes.HasPrefix(text[o.Span.Start:], []byte(q.name)):
			case o.Kind == mention.Unparsed && file.Compiled && file.Language == "": // a compiler has read it, so this is a local
			case o.Kind == mention.Prose:
				inProse = true
			case o.Kind == mention.Label:
				found.labels.add(o)
			default:
				found.named.add(o)
			}
		}
		// An unbound use in the symbol's own family is a possible reference, or cannot mean it.
		for _, span := range unknown[q.name] {
			if q.family != "" && q.family != familyOf(file.Language) {
				found.named.add(mention.Occurrence{Span: span, Kind: mention.OtherLanguage})
			} else if q.isLostIn(&file) {
				found.named.add(mention.Occurrence{Span: span, Kind: mention.Template})
			}
		}
		if inProse && q.word != q.name {
			q.prose++
		}
		if found.named.count+found.labels.count > 0 {
			q.files = append(q.files, found)
		}
	}
}
