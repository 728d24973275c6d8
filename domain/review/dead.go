package review

import (
	"cmp"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/reach"
)

// NewlyDead returns what is dead, or is left to the tests, and was not so
// before; and what was added with nothing to use it.
func NewlyDead(past *Past, then *reach.Verdicts, now *reach.Result, changed []Item) []Item {
	additions := map[domain.SymbolID]bool{} // the symbols, and their files
	for _, c := range changed {
		if c.Detail == added {
			additions[c.ID], additions[domain.SymbolID(c.Path)] = true, true
		}
	}
	var dead []Item
	for _, f := range now.Findings {
		if f.Verdict > reach.TestOnly {
			break
		}
		_, local, _ := f.ID.Declaration()
		item := Item{ID: f.ID, Path: f.Path, Line: max(f.Line, 1), Name: cmp.Or(local, wholeFile)}
		switch was := then.Verdict(f.ID); {
		case past.Then.Graph.Find(f.ID) == codegraph.None && f.Verdict == reach.Dead && additions[f.ID]:
			item.Detail = "new, and nothing uses it"
		case was <= f.Verdict || was == reach.Unjudged:
			continue
		case f.Verdict == reach.TestOnly:
			item.Detail = "only tests use it now"
		}
		dead = append(dead, item)
	}
	return sorted(dead)
}
