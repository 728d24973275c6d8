package relevance

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"jarvis/domain"
)

const (
	// wholeWeight is what a declaration gains, beyond coverWeight, for having every word of the question.
	wholeWeight = 0.8
	// spread is what each further declaration of one file keeps, for a query that asks no question.
	spread = 0.7
	// inherited is what a word is worth to a method when only its type's own lines have it.
	inherited = 0.5
	// inert is what a declaration that does nothing keeps of its score: a type, a constant, a file's imports.
	inert = 0.7
	// delegated is the part of its distance from the best answer that a match makes up by being called from there.
	delegated = 0.4
)

// Answer is a declaration that may answer a question.
type Answer struct {
	*Chunk // its best piece
	Path   string
	Score  float64
}

// Answers ranks the declarations that have the matches, for one who will read only the first few.
//
// Where Rank points to files, this points to the code that does what is asked. So a function
// beats a type of a like name, all of the question beats one word of it, and one file may have every answer.
// Callees names the functions that a declaration calls, since the best match often hands the work on.
func (q *Question) Answers(matches []Match, callees func(domain.SymbolID) []domain.SymbolID) []Answer {
	if len(matches) == 0 {
		return nil
	}
	answers := q.declarations(matches)
	best, called := answers[0], callees(answers[0].Symbol)
	for i := range answers {
		if a := &answers[i]; slices.Contains(called, a.Symbol) {
			a.Score += delegated * (best.Score - a.Score)
		}
	}
	slices.SortStableFunc(answers, bestFirst)
	if !q.Asks {
		earlier := map[string]float64{}
		for i := range answers {
			answers[i].Score *= math.Pow(spread, earlier[answers[i].Path])
			earlier[answers[i].Path]++
		}
		slices.SortStableFunc(answers, bestFirst)
	}
	return answers
}

func bestFirst(a, b Answer) int { return cmp.Compare(b.Score, a.Score) }

// declarations scores each declaration by its best piece, and sorts them.
func (q *Question) declarations(matches []Match) []Answer {
	type named struct{ path, name string }
	owners := map[named]termSet{}
	for _, m := range matches {
		if m.kind.IsType() {
			owners[named{m.Path, m.Name}] |= m.met
		}
	}
	answers := make([]Answer, len(matches))
	for i, m := range matches {
		cover := q.weightOf(m.met)
		if dot := strings.LastIndexByte(m.Name, '.'); dot > 0 {
			cover += inherited * q.weightOf(owners[named{m.Path, m.Name[:dot]}]&^m.met)
		}
		answers[i] = Answer{m.Chunk, m.Path, m.prior * (m.evidence + wholeWeight*cover)}
		if !m.function && q.symbolScore(m.Chunk) == 0 {
			answers[i].Score *= inert
		}
	}
	slices.SortStableFunc(answers, bestFirst)
	type place struct {
		path string
		line int
	}
	seen := map[place]bool{}
	return slices.DeleteFunc(answers, func(a Answer) bool {
		again := seen[place{a.Path, a.FirstLine}]
		seen[place{a.Path, a.FirstLine}] = true
		return again
	})
}

// termSet has a bit for each term of a question.
type termSet uint64

func (q *Question) weightOf(set termSet) (weight float64) {
	for i, t := range q.terms {
		if set&(1<<i) != 0 {
			weight += t.weight
		}
	}
	return weight
}

// Names reports whether an answer's name has a word of the question.
func (q *Question) Names(a *Answer) bool { return q.termsIn(a.Name) != 0 }
