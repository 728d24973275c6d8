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
	// A report or a task gets shorter pieces of more files.
	allOfReport, bestOfReport, otherOfReport, contenderOfReport = 52, 13, 8, 0.55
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

func measured(section tokenbudget.Section) shown {
	s := shown{Section: section}
	for _, line := range s.Lines {
		s.size += len(line) + 1
	}
	return s
}

// question shows the source of the few declarations that match best, and names the next ones.
func (e *exploration) question(query string) {
	ranking, err := e.asker.Rank(e.ctx, e.lease, query)
	if err != nil {
		e.fail(err)
		return
	}
	e.Notes = append(e.Notes, ranking.Notes...)
	answers := ranking.Question.Answers(ranking.Matches, e.called)
	absent, most := ranking.Question.Absent()
	if len(absent) > 0 && e.Missing == "" && len(e.Sections) == 0 {
		e.Missing = fmt.Sprintf("No file has %s; anything below matches only the other words.", strings.Join(absent, " or "))
	}
	if most && len(e.Sections) == 0 && (len(answers) == 0 || !ranking.Question.Names(&answers[0])) {
		e.add(capped(list("Matches of the other words", answers, 1, "semanticSearch", answerLine), fewCallers))
		return
	}
	sources := e.allot(answers, ranking.Question.Asks)
	for i, source := range sources {
		e.add(source.keeping(func(texts []string) []bool {
			return ranking.Question.Excerpt(texts, answers[i].HeadLine-answers[i].FirstLine, source.room)
		}))
		if i > 0 {
			continue
		}
		if s, ok := e.graph.Symbol(answers[0].Symbol); ok && s.Declaration().IsFunction() {
			calls := slices.DeleteFunc(e.graph.Callers(&s, 1).Edges, func(edge xref.Edge) bool { return e.inTest(&edge) })
			if len(calls) <= shortList || !calls[0].IsPossible() { // two of many guesses would mislead
				e.add(capped(list("Callers", calls, 1, "callHierarchy", e.edge), fewCallers))
			}
		}
	}
	e.add(capped(list("Weaker matches", answers[len(sources):], 1, "semanticSearch", answerLine), fewNames))
}

func answerLine(a *relevance.Answer) string {
	return strings.TrimRight(fmt.Sprintf("  %s:%d %s", a.Path, a.StartLine, a.Name), " ")
}

// called returns what a function surely calls.
func (e *exploration) called(id domain.SymbolID) (callees []domain.SymbolID) {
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
func (e *exploration) allot(answers []relevance.Answer, asks bool) (sources []shown) {
	all, best, other, least := allSource, bestSource, otherSource, contender
	if !asks {
		all, best, other, least = allOfReport, bestOfReport, otherOfReport, contenderOfReport
	}
	left, share, weight := e.room*all/100, e.room*best/100, sourceWeight
	for i, a := range answers[:min(len(answers), maxAnswers)] {
		s := measured(e.source(a.Name, a.Path, a.FirstLine, a.LastLine, weight))
		if s.room = min(s.size, share, left); i > 0 && (a.Score < least*answers[0].Score || s.room < min(s.size, leastExcerpt)) {
			break
		}
		sources, left, share, weight = append(sources, s), left-s.room, max(e.room*other/100, leastExcerpt), 2
	}
	for i := range sources {
		more := min(left, sources[i].size-sources[i].room)
		sources[i].room, left = sources[i].room+more, left-more
	}
	return sources
}

// keeping cuts a declaration that is too long for its room down to the lines that choose keeps, and marks each gap.
func (s shown) keeping(choose func(texts []string) []bool) tokenbudget.Section {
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
	kept := choose(texts)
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
