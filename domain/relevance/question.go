package relevance

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/words"
)

// maxRead bounds the terms of a question that are weighed, and maxTerms the weightiest of those, which are searched for.
const maxRead, maxTerms = 600, 32

// Question is a query, read.
type Question struct {
	text     string
	terms    []term
	meanings map[string]meaning // by path; nil without a model
	// names are the words that are written as code, or that stand alone: they may name a declaration.
	names []string
	// joined are the names of several words, as one word: OpenSearch may be opensearch in a path.
	joined []string
	// Asks is set for a question, which has one answer. A report or a task is as likely about any of several files.
	Asks bool
	// Dropped counts the terms beyond those that are searched for.
	Dropped int
}

type term struct {
	words.Term
	word, stem string
	// stress is how much the query makes of it, beside 1 for a word that it has once.
	stress float64
	weight float64 // its share of the question's weight, by its stress and its rarity
	absent bool    // no file has it
}

// The stress of a word that tells of a change and not of its subject, what each repeat adds, and that of a word in the title of a long text.
const chatterStress, repeatStress, titleStress = 0.3, 0.3, 2.5

var (
	identifier = regexp.MustCompile(`[\pL_$][\pL\pN_$]*`)
	// noise is the type of a conventional commit, the number of an issue, a link's host, and the comments and headings of an issue's form.
	noise = regexp.MustCompile(`(?i)^\W*(?:fix|feat|chore|refactor|perf|style|bug|bugfix|hotfix|feature)(?:!?:|\(|\])|` +
		`(?:(?:close|fixe|resolve)[sd]? |refs? |fix )?#\d+|https?://[^\s/]+|(?s:<!--.*?-->)|(?m:\n(?:#+ .*|\*\*.*\*\*:?\s*$))`)
	asking = regexp.MustCompile(`(?i)^\W*(?:how|where|what|which|why|who)\b|\?\s*$`)
	// filler is the words of a question that say nothing of its subject.
	filler = strings.Fields(`a an the of to in on at by for from with into onto and or is are was be been does do did how what where
		which when why who that this these it its as via can i we you there their if because so about should would
		handled happen happens implemented but than then were my me our they them also just very t s don doesn isn didn could please thanks`)
	// chatter is the words with which commits and issues speak of any change.
	chatter = words.Append(nil, `fix add remove update improve refactor use make allow support ensure avoid prevent bug issue problem instead now
		better correct correctly properly incorrect wrong broken missing some more only not no longer minor small tweak adjust change implement
		introduce simplify cleanup up out work expected actual behavior behaviour reproduce`)
)

// Read takes a query apart.
func Read(query string) *Question {
	q := &Question{text: query, Asks: asking.MatchString(query)}
	alone, seen := len(strings.Fields(query)) == 1, map[words.Term]int{}
	title, body, _ := strings.Cut(strings.TrimSpace(noise.ReplaceAllString(query, " ")), "\n")
	inTitle := len(identifier.FindAllString(title, -1))
	for i, word := range identifier.FindAllString(title+" "+body, -1) {
		parts := slices.Collect(words.Split(word))
		if (alone || len(parts) > 1 || i > 0 && i < inTitle && word != strings.ToLower(word) && word != strings.ToUpper(word)) &&
			len(q.names) < maxTerms && !slices.Contains(q.names, word) {
			if q.names = append(q.names, word); len(parts) > 1 && !strings.Contains(word, "_") {
				q.joined = append(q.joined, strings.ToLower(word))
			}
		}
		stress := 1.0
		if i < inTitle && body != "" {
			stress = titleStress
		}
		if len(parts) == 1 && slices.Contains(chatter, words.TermOf(parts[0])) {
			stress *= chatterStress
		}
		if alone || !slices.Contains(filler, strings.ToLower(word)) {
			q.add(seen, stress, parts)
		}
	}
	if len(q.terms) == 0 {
		q.add(seen, 1, slices.Collect(words.Split(query)))
	}
	return q
}

// add takes in some words. Seen has the index of each term so far.
func (q *Question) add(seen map[words.Term]int, stress float64, parts []string) {
	for _, part := range parts {
		t := words.TermOf(part)
		switch at, known := seen[t]; {
		case known:
			q.terms[at].stress += repeatStress * stress / max(q.terms[at].stress, 1)
		case len(q.terms) == maxRead:
			q.Dropped++
		default:
			seen[t], q.terms = len(q.terms), append(q.terms, term{Term: t, word: part, stem: words.Stem(part), stress: stress})
		}
	}
}

// Absent returns, once the question is weighed, the words of a short one that no file has, and whether they are most of it.
func (q *Question) Absent() (absent []string, most bool) {
	const short = 8
	var missed, all float64
	for _, t := range q.terms {
		if all += t.stress; t.absent && t.stress >= 1 && len(q.terms) <= short {
			absent, missed = append(absent, strconv.Quote(t.word)), missed+t.stress
		}
	}
	return absent, q.meanings == nil && 2*missed > all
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

// respell follows the repository in writing a compound as one word or as two.
func (q *Question) respell(known func(word string) bool) {
	const leastPart = 4
	terms, seen := q.terms, map[words.Term]int{}
	q.terms = nil
	for _, t := range terms {
		parts := []string{t.word}
		if len(t.word) >= 2*leastPart && !known(t.word) {
			for cut := leastPart; cut <= len(t.word)-leastPart && len(parts) == 1; cut++ {
				if known(t.word[:cut]) && known(t.word[cut:]) {
					parts = []string{t.word[:cut], t.word[cut:]}
				}
			}
		}
		q.add(seen, t.stress, parts)
	}
	q.add(seen, 1, slices.DeleteFunc(q.joined, func(word string) bool { return !known(word) }))
	q.joined = nil
}

// weigh gives each term its share of the inverse document frequencies, and keeps the weightiest. One that no file holds gets a little.
func (q *Question) weigh(w World) error {
	all := float64(len(w.Files()))
	q.respell(func(word string) bool {
		holders, _ := w.FilesWith(keyOf(inText, words.TermOf(word))) // a damaged index fails below too
		return len(holders) > 0
	})
	for i := range q.terms {
		t := &q.terms[i]
		holders, err := w.FilesWith(keyOf(inText, t.Term))
		if err != nil {
			return err
		}
		n := min(float64(len(holders)), all)
		if t.weight, t.absent = t.stress*math.Log(1+(all+1)/(n+0.5)), n == 0; t.absent {
			t.weight = min(t.stress, 1)
		}
	}
	if over := len(q.terms) - maxTerms; over > 0 {
		weakest := slices.SortedStableFunc(slices.Values(q.terms), func(a, b term) int { return cmp.Compare(a.weight, b.weight) })[:over]
		q.terms, q.Dropped = slices.DeleteFunc(q.terms, func(t term) bool { return slices.Contains(weakest, t) }), q.Dropped+over
	}
	sum := 0.0
	for _, t := range q.terms {
		sum += t.weight
	}
	for i := range q.terms {
		q.terms[i].weight /= sum
	}
	return nil
}

// FilesWithWords returns the files that have two words of a text, or its only one: those with the rarest words first.
// With every set, they must have them all.
func FilesWithWords(w World, text string, every bool) ([]domain.File, error) {
	terms := words.Append(nil, text)
	terms = terms[:min(len(terms), maxRead)]
	slices.Sort(terms)
	terms = slices.Compact(terms)
	scores, counts, least := map[string]float64{}, map[string]int{}, min(2, len(terms))
	if every {
		least = len(terms)
	}
	for _, t := range terms {
		paths, err := w.FilesWith(keyOf(inText, t))
		if err != nil {
			return nil, err
		}
		rarity := math.Log(1 + float64(len(w.Files()))/float64(len(paths)+1))
		for _, path := range paths {
			scores[path] += rarity
			counts[path]++
		}
	}
	maps.DeleteFunc(scores, func(path string, _ float64) bool { return counts[path] < least })
	var files []domain.File
	for _, path := range slices.SortedFunc(maps.Keys(scores), func(a, b string) int { return byScore(scores[a], scores[b], a, b) }) {
		if file, ok := w.File(path); ok {
			files = append(files, file)
		}
	}
	return files, nil
}

// auxiliaryFolders are the folders whose code is not the product's.
var auxiliaryFolders = strings.Fields("example examples _examples sample samples demo demos testdata fixtures bench benches benchmarks vendor third_party")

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
		if slices.Contains(auxiliaryFolders, folder) && !q.mentions(strings.TrimPrefix(folder, "_")) {
			return sideCode
		}
	}
	if file.Language == "" || convention.Of(file.Language).Template {
		return prose
	}
	return 1
}
