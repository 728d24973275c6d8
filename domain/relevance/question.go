package relevance

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/words"
)

// maxTerms bounds the terms of a question that are searched for.
const maxTerms = 32

// Question is a query, read.
type Question struct {
	text     string
	terms    []term
	meanings map[string]meaning // by path; nil without a model
	// names are the words that are written as code, or that stand alone: they may name a declaration.
	names []string
	// Dropped counts the terms beyond those that are searched for.
	Dropped int
}

type term struct {
	words.Term
	stem   string
	weight float64 // its share of the question's weight, by its rarity
}

var (
	identifier = regexp.MustCompile(`[\pL_$][\pL\pN_$]*`)
	// filler is the words of a question that say nothing of its subject.
	filler = strings.Fields(`a an the of to in on at by for from with into onto and or is are was be been does do did how what where
		which when why who that this these it its as via can i we you there their if because so about should would
		handled happen happens implemented`)
)

// Read takes a query apart.
func Read(query string) *Question {
	q := &Question{text: query}
	written := identifier.FindAllString(query, -1)
	alone := len(strings.Fields(query)) == 1
	for i, word := range written {
		parts := slices.Collect(words.Split(word))
		if alone || len(parts) > 1 || i > 0 && word != strings.ToLower(word) && word != strings.ToUpper(word) {
			q.names = append(q.names, word)
		}
		if alone || !slices.Contains(filler, strings.ToLower(word)) {
			q.add(parts...)
		}
	}
	if len(q.terms) == 0 {
		q.add(slices.Collect(words.Split(query))...)
	}
	return q
}

func (q *Question) add(parts ...string) {
	for _, part := range parts {
		switch t := words.TermOf(part); {
		case q.index(t) >= 0:
		case len(q.terms) == maxTerms:
			q.Dropped++
		default:
			q.terms = append(q.terms, term{Term: t, stem: words.Stem(part)})
		}
	}
}

// Empty reports whether the question has no word to search for.
func (q *Question) Empty() bool { return len(q.terms) == 0 }

func (q *Question) index(t words.Term) int {
	for i := range q.terms {
		if q.terms[i].Term == t {
			return i
		}
	}
	return -1
}

func (q *Question) mentions(word string) bool { return q.index(words.TermOf(word)) >= 0 }

// minPrefix is the shortest abbreviation that is taken for a word, as "auth" is.
const minPrefix = 4

// overlap compares a name with the question. It returns the share of the
// question's weight that the name has, and the share of the name's words that are in the question.
func (q *Question) overlap(name string) (ofQuestion, ofName float64) {
	var met termSet
	count := 0
	for word := range words.Split(name) {
		count++
		stem, best := words.Stem(word), 0.0
		for i, t := range q.terms {
			likeness := t.likeness(stem)
			if best = max(best, likeness); likeness > 0 && met&(1<<i) == 0 {
				met |= 1 << i
				ofQuestion += likeness * t.weight
			}
		}
		ofName += best
	}
	return ofQuestion, ofName / float64(max(count, 1))
}

func (t *term) likeness(stem string) float64 {
	switch {
	case stem == t.stem:
		return 1
	case min(len(stem), len(t.stem)) >= minPrefix && (strings.HasPrefix(t.stem, stem) || strings.HasPrefix(stem, t.stem)):
		return 0.6
	}
	return 0
}

// Shortlist weighs the question's terms by their rarity, and returns the files
// that are worth reading, the likeliest first, and how many hold any term at all.
func (q *Question) Shortlist(w World, size int) (files []domain.File, holding int, err error) {
	scores := map[string]float64{}
	credit := func(key domain.Key, amount float64) {
		paths, failure := w.FilesWith(key)
		if failure != nil {
			err = failure
		}
		for _, path := range paths {
			scores[path] += amount
		}
	}
	if err := q.weigh(w); err != nil {
		return nil, 0, err
	}
	for _, t := range q.terms {
		credit(keyOf(inText, t.Term), t.weight)
		credit(keyOf(often, t.Term), t.weight)
		credit(keyOf(inNames, t.Term), t.weight)
		credit(keyOf(inPath, t.Term), 2*t.weight)
	}
	for _, name := range q.names {
		credit(domain.NameKey(name), 2/float64(len(q.names)))
	}
	type entry struct {
		domain.File
		score float64
	}
	entries := make([]entry, 0, len(scores))
	for path, score := range scores {
		if file, ok := w.File(path); ok {
			entries = append(entries, entry{file, score * q.prior(file)})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return byScore(a.score, b.score, a.Path, b.Path) })
	for _, e := range entries[:min(size, len(entries))] {
		files = append(files, e.File)
	}
	return q.withNearest(w, files), len(entries), err
}

// weigh gives each term its share of the inverse document frequencies. One that no file holds gets a little.
func (q *Question) weigh(w World) error {
	all, sum := float64(len(w.Files())), 0.0
	for i := range q.terms {
		holders, err := w.FilesWith(keyOf(inText, q.terms[i].Term))
		if err != nil {
			return err
		}
		n := min(float64(len(holders)), all)
		if q.terms[i].weight = math.Log(1 + (all+1)/(n+0.5)); n == 0 {
			q.terms[i].weight = 1
		}
		sum += q.terms[i].weight
	}
	for i := range q.terms {
		q.terms[i].weight /= sum
	}
	return nil
}

// asides are the folders whose code is not the product's.
var asides = strings.Fields("example examples _examples sample samples demo demos testdata fixtures bench benches benchmarks vendor third_party")

// What a result keeps of its score when it is not the product's own code, unless the question asks for such.
const (
	sideCode = 0.45
	prose    = 0.5
)

func (q *Question) prior(file domain.File) float64 {
	if file.Test && !q.mentions("test") {
		return sideCode
	}
	for folder := range strings.SplitSeq(file.Path, "/") {
		if slices.Contains(asides, folder) && !q.mentions(strings.TrimPrefix(folder, "_")) {
			return sideCode
		}
	}
	if file.Language == "" || convention.Of(file.Language).Template {
		return prose
	}
	return 1
}
