package relevance

import (
	"cmp"
	"iter"
	"math"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/words"
)

// The weights of the kinds of evidence. Each kind gives at most about 1 before its weight.
const (
	chunkWeight  = 1.0
	fileWeight   = 1.0
	phraseWeight = 0.5
	nameWeight   = 0.6
	pathWeight   = 0.9
	symbolWeight = 1.5
	// coverWeight is what a chunk gains for having every word of the question, and placeWeight what it gains more if its path has them.
	coverWeight, placeWeight = 0.6, 0.4
	// neighbourWeight is what a file gains from the best match that uses it, and again from the best that it uses.
	neighbourWeight = 0.15
	// meaningWeight counts twice: for the chunk, and for the closest chunk of its file.
	meaningWeight = 0.5
	// closeEnough is the closeness in meaning from which a chunk matches with no word of the question.
	closeEnough = 0.5
	// centralWeight is what the most central file gains over one that nothing uses.
	centralWeight = 0.25
	// forwarded is what a re-export of a name is worth beside its declaration.
	forwarded = 0.6
	// again is what each further chunk of one file keeps, so that the first page shows several files.
	again = 0.35
)

// The parameters of BM25, with the lengths in words that count as usual.
const (
	chunkSaturation, chunkLength = 1.2, 120
	fileSaturation, fileLength   = 4.0, 1500
	lengthEffect                 = 0.5
)

// Source is a kind of evidence for a match.
type Source string

// The sources.
const (
	FromText   Source = "text"
	FromPath   Source = "path"
	FromSymbol Source = "symbol"
	FromVector Source = "vector"
)

// Match is a chunk that has something to do with a question.
type Match struct {
	*Chunk
	Path    string
	Score   float64
	Sources []Source

	// The score is the evidence times the prior, less a discount for better matches in the same file.
	evidence, prior float64
	met             termSet // in its text, its name or its path
}

// Same reports whether two matches are of one chunk.
func (m Match) Same(other Match) bool { return m.Path == other.Path && m.Span == other.Span }

// MatchAt makes a match of the chunk that holds a line, and scores it as the best of some others.
func (d *Document) MatchAt(line int, others []Match) (m Match, ok bool) {
	at := slices.IndexFunc(d.Chunks, func(c Chunk) bool { return c.StartLine <= line && line <= c.EndLine })
	if at < 0 {
		return m, false
	}
	if m = (Match{Score: 1, evidence: 1, prior: 1}); len(others) > 0 {
		m = others[0]
	}
	m.Chunk, m.Path, m.Sources = &d.Chunks[at], d.File.Path, []Source{FromSymbol}
	return m, true
}

func byScore(a, b float64, tieA, tieB string) int {
	return cmp.Or(cmp.Compare(b, a), cmp.Compare(tieA, tieB))
}

// Graph is how the files of a repository use each other.
type Graph interface {
	// Score is a file's centrality, from 0 to 1.
	Score(path string) float64
	// Users yields the files that use a file, and counts them.
	Users(path string) (users iter.Seq[string], count int)
}

// Rank returns the matches in the shortlisted documents, the best first.
func (q *Question) Rank(documents []*Document, graph Graph) []Match {
	var all []Match
	byFile := make([][]Match, len(documents))
	for i, d := range documents {
		byFile[i] = q.matches(d)
		slices.SortStableFunc(byFile[i], func(a, b Match) int { return cmp.Compare(b.Score, a.Score) })
	}
	for i, gain := range neighbourGains(documents, byFile, graph) {
		d := documents[i]
		prior := q.prior(d.File) * (1 + centralWeight*math.Sqrt(graph.Score(d.File.Path)))
		if d.generated {
			prior *= sideCode
		}
		for n, m := range byFile[i] {
			m.prior, m.evidence = m.prior*prior, m.evidence+gain
			m.Score = m.evidence * m.prior * math.Pow(again, float64(n))
			all = append(all, m)
		}
	}
	slices.SortStableFunc(all, func(a, b Match) int { return byScore(a.Score, b.Score, a.Path, b.Path) })
	return all
}

// neighbourGains returns the evidence that each document has from the matches next to it in the graph, since code that
// belongs to one matter is used together. A weak match gives little, and so does a file that many use.
func neighbourGains(documents []*Document, matches [][]Match, graph Graph) []float64 {
	var (
		n                  = len(documents)
		index              = make(map[string]int, n)
		strength           = make([]float64, n)
		fromUser, fromUsed = make([]float64, n), make([]float64, n)
		top                float64
	)
	for i, d := range documents {
		if index[d.File.Path] = i; len(matches[i]) > 0 {
			if top = max(top, matches[i][0].evidence); !d.File.Test {
				strength[i] = matches[i][0].evidence * matches[i][0].evidence
			}
		}
	}
	for used, d := range documents {
		users, count := graph.Users(d.File.Path)
		damping := math.Pow(float64(count), -0.25)
		for path := range users {
			if user, ok := index[path]; ok && top > 0 {
				fromUser[used] = max(fromUser[used], damping*strength[user]/top)
				fromUsed[user] = max(fromUsed[user], damping*strength[used]/top)
			}
		}
	}
	for i := range fromUser {
		fromUser[i] = neighbourWeight * (fromUser[i] + fromUsed[i])
	}
	return fromUser
}

func (q *Question) matches(d *Document) []Match {
	var (
		matches     []Match
		counts, all = q.newTally(), q.newTally()
		inPath      = q.pathScore(d.File.Path)
		ofPath      = q.termsIn(withoutExtension(d.File.Path))
		meaning     = q.meanings[d.File.Path]
		start       int
	)
	for i := range d.Chunks {
		c := &d.Chunks[i]
		terms := d.terms[start:c.endOfTerm]
		start = c.endOfTerm
		if !q.count(terms, counts, all) && (i > 0 || inPath == 0) && meaning.of(i) < closeEnough {
			continue
		}
		m := Match{Chunk: c, Path: d.File.Path, prior: 1, met: ofPath | q.termsIn(c.Name) | counts.met()}
		m.add(FromText, chunkWeight*q.textScore(counts, len(terms), chunkSaturation, chunkLength))
		m.Score += coverWeight*q.weightOf(m.met) + placeWeight*q.weightOf(ofPath)
		m.add(FromSymbol, nameWeight*q.nameScore(c)+symbolWeight*q.symbolScore(c))
		m.add(FromPath, pathWeight*inPath)
		m.add(FromVector, meaningWeight*meaning.of(i))
		matches = append(matches, m)
	}
	whole := fileWeight*q.textScore(all, len(d.terms), fileSaturation, fileLength) + meaningWeight*meaning.best
	for i := range matches {
		m := &matches[i]
		if m.test && !d.File.Test && !q.mentions("test") {
			m.prior = sideCode
		}
		m.evidence = m.Score + whole
		m.Score = m.evidence * m.prior
	}
	return matches
}

func (m *Match) add(source Source, score float64) {
	if score > 0 {
		m.Score, m.Sources = m.Score+score, append(m.Sources, source)
	}
}

// tally counts each term of the question: alone, and right after the term that precedes it there.
type tally struct{ alone, paired []int }

func (q *Question) newTally() tally {
	return tally{make([]int, len(q.terms)), make([]int, len(q.terms))}
}

func (t tally) met() (set termSet) {
	for i, n := range t.alone {
		if n > 0 {
			set |= 1 << i
		}
	}
	return set
}

// count counts the question's terms in a chunk, adds them to all, and reports whether there are any.
func (q *Question) count(terms []words.Term, counts, all tally) (found bool) {
	clear(counts.alone)
	clear(counts.paired)
	before := -1
	for _, t := range terms {
		i := q.index(t)
		if i >= 0 {
			counts.alone[i]++
			all.alone[i]++
			found = true
		}
		if i > 0 && before == i-1 {
			counts.paired[i]++
			all.paired[i]++
		}
		before = i
	}
	return found
}

func (q *Question) textScore(counts tally, length int, saturation, usual float64) float64 {
	score, damping := 0.0, saturation*(1-lengthEffect+lengthEffect*float64(length)/usual)
	bm25 := func(n int) float64 { return float64(n) / (float64(n) + damping) }
	for i, t := range q.terms {
		if score += t.weight * bm25(counts.alone[i]); i > 0 {
			score += phraseWeight * (t.weight + q.terms[i-1].weight) * bm25(counts.paired[i])
		}
	}
	return score
}

// named scores a name by how much of the question it has, and how little besides.
func (q *Question) named(name string) float64 {
	ofQuestion, ofName := q.overlap(name)
	return math.Sqrt(ofQuestion) * ofName
}

func (q *Question) nameScore(c *Chunk) float64 {
	if c.bare == "" {
		return 0
	}
	return max(q.named(c.bare), q.named(c.Name)) * c.prominence()
}

// symbolScore is for a declaration that the question names exactly.
func (q *Question) symbolScore(c *Chunk) float64 {
	for _, name := range c.forwards {
		if slices.Contains(q.names, name) {
			ofQuestion, _ := q.overlap(name)
			return ofQuestion * forwarded
		}
	}
	if c.bare == "" || !slices.Contains(q.names, strings.TrimLeft(c.bare, "$_")) && !slices.Contains(q.names, c.bare) {
		return 0
	}
	ofQuestion, _ := q.overlap(c.Name)
	return ofQuestion * c.prominence()
}

// prominence prefers what a reader looks for first: a type to a member, and the public to the private.
func (c *Chunk) prominence() float64 {
	standing := 1.0
	if c.member || c.kind == domain.KindModule {
		standing *= 0.7
	}
	if !c.exported {
		standing *= 0.85
	}
	return standing
}

// isEntry reports whether a file stands for its folder.
func isEntry(file string) bool {
	return slices.Contains([]string{"index", "mod", "__init__", "lib", "main"}, path.Base(withoutExtension(file)))
}

func (q *Question) pathScore(file string) float64 {
	dir, name := path.Split(withoutExtension(file))
	if isEntry(file) && dir != "" {
		dir, name = path.Split(strings.TrimSuffix(dir, "/"))
	}
	own, _ := q.overlap(name)
	all, _ := q.overlap(dir + name)
	return q.named(name) + (all-own)/2
}
