package repomap

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"jarvis/domain"
)

const (
	// maxMisses is how many lines in a row may fail to fit before an outline counts as full.
	maxMisses = 8
	// A folder's claim to a line is raised by partBonus at the top level, where it
	// is a main part, and elsewhere by folderBonus, since its line is short and says much.
	partBonus, folderBonus = 12, 1.5
	// bulkShare is how much sheer size counts at the top level, so that a large folder of tests is named.
	bulkShare = 0.2
	// chosenBonus puts what the caller wants expanded before all else.
	chosenBonus = 1e6
)

// Order is how the rows of an outline are sorted.
type Order uint8

// The orders.
const (
	ByPart Order = iota // by centrality, with each folder's rows together
	ByRank              // by centrality alone
	ByPath
)

// Plan says which outline is wanted.
type Plan struct {
	Style
	Folder string   // "." is the root
	Expand []string // folders whose files get their lines first
	Order  Order
	Room   int // bytes
}

// Row is the line of a file, or of the files of a folder that have none of their own.
type Row struct {
	Path   string
	Folder bool
	Files  int
	Text   string

	score float64
}

// Outline gives rows that fit the plan's room, newlines included, and count every file once.
//
// It starts from one line for the whole folder. Then, the most central first, a file
// or a folder moves from its parent's line to one of its own, for as long as that fits.
func (m *Map) Outline(source Source, plan Plan) ([]Row, error) {
	root := m.tree(plan.Folder)
	f := &fitting{Map: m, source: source, plan: plan, root: root, lenient: root.whole.main == 0}
	if root.text = root.folderLine(plan.Level); cost(root.text) > plan.Room {
		root.text = root.folderLine(LevelPaths)
	}
	f.used = cost(root.text)
	f.offer(root.children)
	if err := f.fill(); err != nil {
		return nil, err
	}
	rows := f.rows()
	if f.missed {
		return rows, nil
	}
	// Tests and examples get lines only if all of them can: some would be noise.
	f.lenient = true
	f.offer(f.auxiliary)
	if err := f.fill(); err != nil || f.missed {
		return rows, err
	}
	return f.rows(), nil
}

func (f *fitting) fill() error {
	for misses := 0; len(f.waiting) > 0 && misses < maxMisses; {
		last := len(f.waiting) - 1
		n := f.waiting[last].node
		f.waiting = f.waiting[:last]
		fits, err := f.show(n)
		if err != nil {
			return err
		}
		if misses++; fits {
			misses = 0
		}
		f.missed = f.missed || !fits
	}
	return nil
}

type fitting struct {
	*Map
	source  Source
	plan    Plan
	root    *node
	waiting []claim // the strongest last
	used    int
	missed  bool // some line did not fit
	// auxiliary has the nodes that hold no file of the product. They wait until lenient is set.
	auxiliary []*node
	lenient   bool
}

type claim struct {
	node     *node
	strength float64
}

func cost(line string) int { return len(line) + domain.OneIf(line != "") }

func (f *fitting) offer(nodes []*node) {
	for _, n := range nodes {
		c := claim{n, f.strength(n)}
		if mainPart := n.depth == 1 && n.file == nil; n.whole.main == 0 && !mainPart && !f.lenient && c.strength < chosenBonus {
			f.auxiliary = append(f.auxiliary, n)
			continue
		}
		at, _ := slices.BinarySearchFunc(f.waiting, c, func(x, y claim) int {
			return cmp.Or(cmp.Compare(x.strength, y.strength), strings.Compare(y.node.path, x.node.path))
		})
		f.waiting = slices.Insert(f.waiting, at, c)
	}
}

func (f *fitting) strength(n *node) float64 {
	strength := n.whole.score / f.root.whole.score
	switch {
	case n.file != nil:
	case n.depth == 1:
		strength = partBonus * math.Max(strength, bulkShare*float64(n.whole.files)/float64(f.root.whole.files))
	default:
		strength *= folderBonus
	}
	if slices.ContainsFunc(f.plan.Expand, func(dir string) bool { return domain.Within(n.path, dir) || domain.Within(dir, n.path) }) {
		strength += chosenBonus
	}
	return strength
}

// show gives a node its own line, if that fits.
func (f *fitting) show(n *node) (fits bool, err error) {
	if n.file == nil {
		n.text = n.folderLine(f.plan.Level)
	} else if n.text, err = f.Line(f.source, n.file, f.plan.Style); err != nil {
		return false, err
	}
	parent, before := n.parent, n.parent.rest
	n.shown = true
	parent.rest.add(n.whole, -1)
	remainder := parent.folderLine(f.plan.Level)
	used := f.used + cost(n.text) + cost(remainder) - cost(parent.text)
	if used > f.plan.Room {
		n.shown, parent.rest = false, before
		return false, nil
	}
	f.used, parent.text = used, remainder
	f.offer(n.children)
	return true, nil
}

func (f *fitting) rows() []Row {
	rows := rowsUnder(f.root)
	if f.plan.Order != ByPart {
		slices.SortFunc(rows, func(x, y Row) int { return strings.Compare(x.Path, y.Path) })
	}
	if f.plan.Order == ByRank {
		slices.SortStableFunc(rows, moreCentral)
	}
	return rows
}

func moreCentral(x, y Row) int { return cmp.Compare(y.score, x.score) }

// rowsUnder keeps the rows of each folder together, the part with the most central row first.
func rowsUnder(n *node) []Row {
	type part struct {
		rows []Row
		best Row
	}
	var parts []part
	for _, child := range n.children {
		if child.shown {
			rows := rowsUnder(child)
			parts = append(parts, part{rows, slices.MinFunc(rows, moreCentral)})
		}
	}
	slices.SortStableFunc(parts, func(x, y part) int { return moreCentral(x.best, y.best) })
	var rows []Row
	for _, p := range parts {
		rows = append(rows, p.rows...)
	}
	if n.text == "" {
		return rows
	}
	own := Row{Path: n.path, Folder: n.file == nil, Files: n.rest.files, Text: n.text, score: n.rest.score}
	if n.parent == nil {
		return append(rows, own)
	}
	return append([]Row{own}, rows...)
}
