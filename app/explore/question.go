package explore

import (
	"fmt"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/relevance"
	"jarvis/domain/tokenbudget"
	"jarvis/domain/xref"
)

const (
	// maxAnswers is how many declarations are shown as source.
	maxAnswers = 6
	// contender is the share of the best score that a further declaration needs for its source to be shown.
	contender = 0.7
	// The percentages of the room that all source may take, and that the best declaration and each other one are sure of.
	allSource, bestSource, otherSource = 58, 22, 13
	// leastExcerpt is the room, in bytes, below which a part of a further declaration tells nothing.
	leastExcerpt = 400
	// fewCallers is how many callers of the best declaration are shown, and fewNames how many weaker matches.
	fewCallers, fewNames = 2, 6
)

// shown is a declaration whose source is in the answer.
type shown struct {
	tokenbudget.Section
	size, room int // in bytes: of all its lines, and what it is given
}

// question shows the source of the few declarations that match best, and names the next ones.
func (e *expedition) question(query string) {
	ranking, err := e.asker.Rank(e.ctx, e.lease, query)
	if err != nil {
		e.fail(err)
		return
	}
	e.Notes = append(e.Notes, ranking.Notes...)
	answers := ranking.Question.Answers(ranking.Matches, e.called)
	sources := e.allot(answers)
	for i, source := range sources {
		if e.add(excerpt(ranking.Question, &answers[i], source)); i > 0 {
			continue
		}
		if s, ok := e.graph.Symbol(answers[0].Symbol); ok && s.Declaration().IsFunction() {
			calls := slices.DeleteFunc(e.graph.Callers(&s, 1).Edges, func(edge xref.Edge) bool { return e.inTest(&edge) })
			e.add(capped(list("Callers", calls, 1, "callHierarchy", e.edge), fewCallers))
		}
	}
	e.add(capped(list("Weaker matches", answers[len(sources):], 1, "semanticSearch", func(a *relevance.Answer) string {
		return strings.TrimRight(fmt.Sprintf("  %s:%d %s", a.Path, a.StartLine, a.Name), " ")
	}), fewNames))
}

// called returns what a function surely calls.
func (e *expedition) called(id domain.SymbolID) (callees []domain.SymbolID) {
	if s, ok := e.graph.Symbol(id); ok && s.Declaration().IsFunction() {
		for _, edge := range e.graph.Callees(&s, 1).Edges {
			if !edge.IsPossible() {
				callees = append(callees, edge.Other)
			}
		}
	}
	return callees
}

// allot shares the room among the first answers. What the short ones leave goes to the best of the long ones.
func (e *expedition) allot(answers []relevance.Answer) (sources []shown) {
	left, share, weight := e.room*allSource/100, e.room*bestSource/100, sourceWeight
	for i, a := range answers[:min(len(answers), maxAnswers)] {
		s := shown{Section: e.source(a.Name, a.Path, a.FirstLine, a.LastLine, weight)}
		for _, line := range s.Lines {
			s.size += len(line) + 1
		}
		if s.room = min(s.size, share, left); i > 0 && (a.Score < contender*answers[0].Score || s.room < min(s.size, leastExcerpt)) {
			break
		}
		sources, left, share, weight = append(sources, s), left-s.room, max(e.room*otherSource/100, leastExcerpt), 2
	}
	for i := range sources {
		more := min(left, sources[i].size-sources[i].room)
		sources[i].room, left = sources[i].room+more, left-more
	}
	return sources
}

// excerpt cuts a declaration down to its room, and marks each gap.
func excerpt(q *relevance.Question, a *relevance.Answer, s shown) tokenbudget.Section {
	if s.size <= s.room {
		return s.Section
	}
	texts := make([]string, len(s.Lines))
	for i, line := range s.Lines {
		number, text, _ := strings.Cut(line, " ")
		texts[i] = strings.Repeat(" ", len(number)+1) + text
	}
	var (
		lines  []string
		hidden int
	)
	mark := func() {
		if hidden > 0 {
			lines, hidden = append(lines, fmt.Sprintf("  … %d more", hidden)), 0
		}
	}
	kept := q.Excerpt(texts, a.HeadLine-a.FirstLine, s.room)
	for i, line := range s.Lines {
		alone := hidden == 0 && (i+1 == len(kept) || kept[i+1]) // a mark in its place would save little
		if !kept[i] && !alone {
			hidden++
			continue
		}
		mark()
		lines = append(lines, line)
	}
	hidden += s.Total - len(s.Lines)
	mark()
	s.Lines, s.Total = lines, len(lines)
	return s.Section
}
