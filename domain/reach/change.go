package reach

import (
	"cmp"
	"slices"

	"jarvis/domain"
)

// Change is two states of a repository that differ in few files.
type Change struct {
	Then, Now State
	// Written are the files whose text differs, or that only one state has.
	// Relinked are those others whose links may differ. Both are sorted.
	Written, Relinked []string
}

func (c *Change) wrote(path string) bool {
	_, found := slices.BinarySearch(c.Written, path)
	return found
}

func (c *Change) touched(path string) bool {
	_, found := slices.BinarySearch(c.Relinked, path)
	return found || c.wrote(path)
}

// Analyze judges both states. A file that neither differs nor uses one that does is read once for the two.
func (c *Change) Analyze(options Options) (then, now *Result, err error) {
	was, is := newAnalysis(c.Then, options), newAnalysis(c.Now, options)
	if err := c.number(was, is, c.Then.World.Files(), c.Now.World.Files()); err != nil {
		return nil, nil, err
	}
	is.sought = append(is.sought, &was.vocabulary)
	if err := is.readAll(is.read, is.readOther); err != nil {
		return nil, nil, err
	}
	if err := was.readAfter(is, c); err != nil {
		return nil, nil, err
	}
	var results [2]*Result
	err = is.options.Each(len(results), func(i int) (err error) {
		results[i], err = [...]*analysis{was, is}[i].judge()
		return err
	})
	return results[0], results[1], err
}

// number numbers the nodes of some files of each state.
func (c *Change) number(was, is *analysis, thenFiles, nowFiles []domain.File) error {
	now, err := is.outlines(nowFiles, nil)
	if err != nil {
		return err
	}
	then, err := was.outlines(thenFiles, func(path string) *source {
		at, found := slices.BinarySearchFunc(nowFiles, path, func(f domain.File, path string) int { return cmp.Compare(f.Path, path) })
		if !found || c.wrote(path) {
			return nil
		}
		return now[at]
	})
	if err != nil {
		return err
	}
	return is.options.Each(2, func(i int) error {
		if i == 0 {
			was.number(thenFiles, then)
		} else {
			is.number(nowFiles, now)
		}
		return nil
	})
}

// readAfter takes from the other state's analysis what it has read, wherever that holds here too.
func (a *analysis) readAfter(first *analysis, c *Change) error {
	here := make([]id, len(first.nodes)) // none for the nodes of a file that was written
	for _, s := range first.sources {
		twin := a.byPath[s.Path]
		same := twin != nil && !c.wrote(s.Path)
		for i := range id(len(s.units)) {
			if here[s.first+i] = none; same {
				here[s.first+i] = twin.first + i
			}
		}
	}
	return a.readAll(func(s *source) error {
		if twin := first.byPath[s.Path]; twin != nil && !c.touched(s.Path) && a.copyReading(s, twin, first.nodes, here) {
			return nil
		}
		return a.read(s)
	}, func(o *other) error {
		at, found := slices.BinarySearchFunc(first.others, o.path, func(o other, path string) int { return cmp.Compare(o.path, path) })
		if !found || c.wrote(o.path) || len(first.sources) == 0 {
			return a.readOther(o)
		}
		o.mentions = first.others[at].mentions
		return nil
	})
}

// copyReading gives a file what its twin's reading has shown, unless that has a node with no number here.
func (a *analysis) copyReading(s, twin *source, nodes []node, here []id) bool {
	whole := true
	one := func(n id) id {
		if n == none {
			return none
		}
		whole = whole && here[n] != none
		return here[n]
	}
	copies := mapped(nodes[twin.first:][:len(twin.units)], func(n node) node {
		if n.uses, n.runs = mapped(n.uses, one), one(n.runs); n.declaration().Kind == domain.KindExtension {
			n.owner = one(n.owner)
		}
		return n
	})
	r := twin.reading
	r.published, r.variants = mapped(r.published, one), mapped(r.variants, one)
	r.bases = mapped(r.bases, func(b base) base { b.heir, b.node = one(b.heir), one(b.node); return b })
	r.doubts = mapped(r.doubts, func(o offer) offer { o.to, o.by = one(o.to), one(o.by); return o })
	r.mentions = mapped(r.mentions, func(m mention) mention { m.from = one(m.from); return m })
	if !whole {
		return false
	}
	s.reading = r
	for i := range copies {
		n, c := &a.nodes[s.first+id(i)], &copies[i]
		if n.uses, n.names, n.calls, n.runs = c.uses, c.names, c.calls, c.runs; n.declaration().Kind == domain.KindExtension {
			n.owner = c.owner
		}
	}
	return true
}

func mapped[T any](items []T, f func(T) T) []T {
	items = slices.Clone(items)
	for i := range items {
		items[i] = f(items[i])
	}
	return items
}
