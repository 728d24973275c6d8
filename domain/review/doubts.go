package review

import (
	"cmp"
	"fmt"
	"slices"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/codegraph"
	"jarvis/domain/fragment"
)

// findDoubts says where the change is reached by something that cannot be tied to tests. Where some
// tests are selected, the programs that run it and what it only may be reached from are not worth a word.
func (w *wave) findDoubts(dropped int) {
	nearest := w.nearestTests()
	if nearest == nil {
		return
	}
	var keys, code []string
	for _, v := range w.ends {
		f, n := w.graph.At(v)
		switch s := &w.steps[v]; {
		case len(w.Tests) > 0 && (s.doubt > certain || v == f.First || f.Test || n.Flags.Has(fragment.Main) || w.hasAskedTwin(v)):
		case n.Kind == domain.KindKey:
			keys = append(keys, w.nameOf(v))
		default:
			code = append(code, w.nameOf(v))
		}
	}
	say := func(format string, names []string) {
		if len(names) > 0 {
			w.Doubts = append(w.Doubts, fmt.Sprintf(format, domain.SomeOf(slices.Compact(names), 3)))
		}
	}
	say("No test is seen to ask for %s.", keys)
	say("Tests may be missing: it is not known what runs %s.", code)
	say("Tests may be missing: it is not known what depends on %s.", w.unread)
	if len(w.Tests) == 0 && dropped > 0 {
		w.Doubts = append(w.Doubts, "Left out: "+domain.Count(dropped, "test")+" that may call the change, but only on a type that none is seen to make.")
	}
	if o := w.now.outline(nearest.Path); o != nil && (len(w.Tests) == 0 && len(w.Doubts) > 0 || len(w.unread) > 0) {
		for _, command := range w.now.commands([]place{{o, 0}})[BySuite] {
			w.Doubts = append(w.Doubts, "To be safe, run all tests: "+command)
		}
	}
}

// hasAskedTwin reports whether a vertex is a key whose handler is asked for by another key.
func (w *wave) hasAskedTwin(v vertex) bool {
	key := w.graph.Key(v)
	return key != nil && slices.ContainsFunc(w.graph.Application.Handled(key.Handler.ID), func(twin *application.Node) bool {
		id := w.graph.Find(twin.ID)
		return id != nowhere && w.steps[id].final && !w.loose[id]
	})
}

// nearestTests returns the file of tests that is nearest to the first change, by language and then by folder. It is nil if there are no tests.
func (w *wave) nearestTests() (nearest *codegraph.File) {
	if len(w.Changed) == 0 {
		return nil
	}
	changed, best := w.Changed[0].Path, [2]int{-1}
	own := w.graph.File(changed)
	for _, f := range w.graph.Sources {
		likeness := [2]int{domain.OneIf(own != nil && own.Family == f.Family)}
		for shared := &likeness[1]; *shared < min(len(changed), len(f.Path)) && changed[*shared] == f.Path[*shared]; {
			*shared++
		}
		if holdsTests(f) && cmp.Or(likeness[0]-best[0], likeness[1]-best[1]) > 0 {
			nearest, best = f, likeness
		}
	}
	return nearest
}
