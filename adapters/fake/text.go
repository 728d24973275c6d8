package fake

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/ports"
)

// Unindexable is text that makes a TextIndex refuse the file that holds it.
const Unindexable = "<<unindexable>>"

// TextIndex keeps the text of layers in memory and searches them line by line. Of Zoekt's
// syntax it knows regular expressions with smart case, "file:", "sym:", and
// the space that means "and".
type TextIndex struct {
	mu      sync.Mutex
	indexes map[string]map[string]document
}

type document struct {
	text     string
	lines    *domain.Lines
	declared map[int][]string // names by line
}

// NewTextIndex returns a TextIndex, which is a ports.TextSearcher too, with nothing in it.
func NewTextIndex() *TextIndex { return &TextIndex{indexes: map[string]map[string]document{}} }

// Lose makes a layer's files vanish.
func (x *TextIndex) Lose(pathPrefix string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	delete(x.indexes, pathPrefix)
}

// Create implements ports.TextIndex.
func (x *TextIndex) Create(pathPrefix string) (ports.TextWriter, error) {
	return &textWriter{index: x, pathPrefix: pathPrefix, docs: map[string]document{}}, nil
}

type textWriter struct {
	index      *TextIndex
	pathPrefix string
	docs       map[string]document
}

func (w *textWriter) Add(path string, text []byte, outline *facts.Outline) (bool, error) {
	if strings.Contains(string(text), Unindexable) {
		return false, nil
	}
	doc := document{text: string(text), lines: domain.NewLines(text), declared: map[int][]string{}}
	for i := 1; outline != nil && i < len(outline.Decls); i++ {
		if d := &outline.Decls[i]; !d.Flags.Has(facts.Hidden) {
			line := doc.lines.Position(d.NameSpan.Start).Line
			doc.declared[line] = append(doc.declared[line], d.Name)
		}
	}
	w.index.mu.Lock()
	defer w.index.mu.Unlock()
	w.docs[path] = doc
	return true, nil
}

func (w *textWriter) Finish() error {
	w.index.mu.Lock()
	defer w.index.mu.Unlock()
	w.index.indexes[w.pathPrefix] = maps.Clone(w.docs)
	return nil
}

func (*textWriter) Abandon() {}

// Parse implements ports.TextSearcher.
func (x *TextIndex) Parse(query string) (ports.TextQuery, error) {
	q := &textQuery{index: x}
	for _, word := range strings.Fields(query) {
		word, file := strings.CutPrefix(word, "file:")
		word, symbol := strings.CutPrefix(word, "sym:")
		re, err := regexp.Compile(word)
		if err != nil {
			return nil, domain.Errorf(domain.Invalid, "%w", err)
		}
		if word == strings.ToLower(word) {
			re = regexp.MustCompile("(?i)" + word)
		}
		if file {
			q.files = append(q.files, re)
		} else {
			q.terms = append(q.terms, term{re: re, symbol: symbol})
		}
	}
	return q, nil
}

// Literal implements ports.TextSearcher.
func (x *TextIndex) Literal(text string) (ports.TextQuery, error) {
	re, err := regexp.Compile(regexp.QuoteMeta(text))
	if err != nil {
		return nil, domain.Errorf(domain.Invalid, "%w", err)
	}
	return &textQuery{index: x, terms: []term{{re: re}}}, nil
}

type textQuery struct {
	index *TextIndex
	files []*regexp.Regexp
	terms []term
}

type term struct {
	re     *regexp.Regexp
	symbol bool
}

func (q *textQuery) Terms() int { return len(q.terms) }

func (q *textQuery) Search(ctx context.Context, _, pathPrefix string) (ports.TextResult, error) {
	q.index.mu.Lock()
	docs := q.index.indexes[pathPrefix]
	q.index.mu.Unlock()
	result := ports.TextResult{Held: len(docs), Cut: ctx.Err() != nil}
	for path, doc := range docs {
		if result.Cut || slices.ContainsFunc(q.files, func(re *regexp.Regexp) bool { return !re.MatchString(path) }) {
			continue
		}
		if lines := q.match(doc); lines != nil {
			result.Files = append(result.Files, ports.TextFile{Path: path, Lines: lines})
		}
	}
	return result, nil
}

var wordPattern = regexp.MustCompile(`\w+`)

func (q *textQuery) match(doc document) (lines []ports.TextLine) {
	if len(q.terms) == 0 {
		return []ports.TextLine{{}}
	}
	matched := map[int]bool{}
	for n := range doc.lines.Count() {
		text, line := string(doc.lines.Text(n)), ports.TextLine{Line: int32(n)}
		for i, t := range q.terms {
			at := t.re.FindStringIndex(text)
			if at == nil || t.symbol && !slices.ContainsFunc(doc.declared[n], t.re.MatchString) {
				continue
			}
			if line.Terms++; line.Terms == 1 || int32(at[0]) < line.Column {
				line.Column = int32(at[0])
			}
			matched[i] = true
			line.Word = line.Word || slices.Contains(wordPattern.FindAllString(text, -1), text[at[0]:at[1]])
			line.Declares = line.Declares || slices.Contains(doc.declared[n], text[at[0]:at[1]])
		}
		if line.Terms > 0 {
			lines = append(lines, line)
		}
	}
	if len(matched) < len(q.terms) {
		return nil
	}
	return lines
}
