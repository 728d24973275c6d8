package web

import (
	"cmp"
	"time"

	"jarvis/app/view"
	"jarvis/domain"
	"jarvis/domain/chart"
)

// The shapes here, in application.go and in repositories.go are mirrored by ui/src/api.ts.

type freshnessJSON struct {
	Freshness    domain.FreshnessState `json:"freshness"`
	PendingFiles int                   `json:"pendingFiles"`
	Commit       string                `json:"commit,omitempty"`
	Generation   int64                 `json:"generation"`
	GeneratedAt  time.Time             `json:"generatedAt,omitzero"`
}

func freshnessShape(f domain.Freshness) freshnessJSON {
	return freshnessJSON{f.State, f.PendingFiles, f.Commit, f.Generation, f.GeneratedAt}
}

type metaJSON struct {
	Repo        string `json:"repo"`
	Root        string `json:"root"`
	Version     string `json:"version"`
	Files       int    `json:"files"`
	SourceFiles int    `json:"sourceFiles"`
	Failure     string `json:"failure,omitempty"`
	Recovery    string `json:"recovery,omitempty"`
	freshnessJSON
}

func (s *Server) metaShape(m *view.Meta) metaJSON {
	failed := cmp.Or(m.Failure, &domain.Run{})
	return metaJSON{m.Repo.Slug, m.Repo.Root, s.options.Version, m.Files, m.SourceFiles, failed.Reason, failed.Recovery, freshnessShape(m.Freshness)}
}

type sceneJSON struct {
	Meta      metaJSON    `json:"meta"`
	Symbols   int         `json:"symbols"`
	Nodes     []nodeJSON  `json:"nodes"`
	Edges     [][]int     `json:"edges"`
	EdgeTotal int         `json:"edgeTotal"`
	Selected  int         `json:"selected"`
	Focus     [][]int     `json:"focus"`
	Arrows    []arrowJSON `json:"arrows"`
	Crowded   []int       `json:"crowded,omitempty"`
}

type arrowJSON struct {
	From    int32 `json:"from"`
	To      int32 `json:"to"`
	Uses    int32 `json:"uses"`
	Closes  bool  `json:"closes,omitempty"`
	Implied bool  `json:"implied,omitempty"`
}

type nodeJSON struct {
	ID         domain.SymbolID `json:"id"`
	Name       string          `json:"name"`
	Kind       string          `json:"kind"`
	Parent     int             `json:"parent"`
	Dependents int32           `json:"dependents"`
	Children   int32           `json:"children,omitempty"`
	Files      int32           `json:"files,omitempty"`
	Lines      int32           `json:"lines,omitempty"`
	Folder     int             `json:"folder,omitempty"`
	Open       bool            `json:"open,omitempty"`
	Test       bool            `json:"test,omitempty"`
	markJSON
}

type markJSON struct {
	Matches  int  `json:"matches,omitempty"`
	Findings int  `json:"findings,omitempty"`
	Doubts   int  `json:"doubts,omitempty"`
	Broken   int  `json:"broken,omitempty"`
	Changed  int  `json:"changed,omitempty"`
	Affected int  `json:"affected,omitempty"`
	Dead     bool `json:"dead,omitempty"`
	Doubtful bool `json:"doubtful,omitempty"`
}

func (s *Server) sceneShape(p *view.Picture) sceneJSON {
	out := sceneJSON{
		Meta: s.metaShape(&p.Meta), Symbols: p.Symbols, Nodes: make([]nodeJSON, len(p.Shown)),
		Edges: each(p.Edges, edgeShape), EdgeTotal: p.EdgeTotal, Selected: p.Selected, Focus: each(p.Focus, edgeShape),
		Arrows: each(p.Arrows, func(a chart.Arrow) arrowJSON { return arrowJSON(a) }), Crowded: p.Crowded,
	}
	for i, n := range p.Shown {
		out.Nodes[i] = nodeJSON{
			ID: n.ID(), Name: n.Name, Kind: n.Kind(), Parent: n.Above, Dependents: n.Dependents,
			Children: n.Children, Files: n.Files, Lines: n.Lines, Folder: n.Number(), Open: n.Open, Test: n.Test,
			markJSON: markJSON(p.Marks[i]),
		}
	}
	return out
}

// edgeShape is [from, to, imports, calls, inherits, references, tests]: a scene has thousands.
func edgeShape(e chart.Edge) []int {
	row := append(make([]int, 0, 2+len(e.Counts)), e.From, e.To)
	for _, n := range e.Counts {
		row = append(row, int(n))
	}
	return row
}

// each shapes a list, which is never null.
func each[T, J any](list []T, shape func(T) J) []J {
	out := make([]J, len(list))
	for i, item := range list {
		out[i] = shape(item)
	}
	return out
}

type entryJSON struct {
	ID         domain.SymbolID `json:"id,omitempty"`
	Name       string          `json:"name"`
	Kind       string          `json:"kind"`
	Path       string          `json:"path"`
	Line       int             `json:"line,omitempty"`
	Count      int             `json:"count,omitempty"`
	Confidence string          `json:"confidence,omitempty"`
	Via        string          `json:"via,omitempty"`
	Place      string          `json:"place,omitempty"`
	Note       string          `json:"note,omitempty"`
}

type listJSON struct {
	Entries []entryJSON `json:"entries"`
	Total   int         `json:"total"`
}

func entriesShape(entries []view.Entry) []entryJSON {
	return each(entries, func(e view.Entry) entryJSON { return entryJSON(e) })
}

func listShape(l *view.List) listJSON { return listJSON{entriesShape(l.Entries), l.Total} }

type deadJSON struct {
	listJSON
	Doubtful listJSON `json:"doubtful"`
	TestOnly listJSON `json:"testOnly"`
	Unjudged []string `json:"unjudged,omitempty"`
	Thin     []string `json:"unjudgedLanguages,omitempty"`
	Notes    []string `json:"notes,omitempty"`
}

func deadShape(d *view.DeadCode) deadJSON {
	return deadJSON{listShape(&d.List), listShape(&d.Doubtful), listShape(&d.TestOnly), d.Unjudged, d.Thin, d.Notes}
}

type detailJSON struct {
	entryJSON
	Language  string              `json:"language,omitempty"`
	Signature string              `json:"signature,omitempty"`
	Overloads []string            `json:"overloads,omitempty"`
	Summary   string              `json:"summary,omitempty"`
	ByModel   bool                `json:"summaryByModel,omitempty"`
	FirstLine int                 `json:"firstLine,omitempty"`
	LastLine  int                 `json:"lastLine,omitempty"`
	Files     int                 `json:"files,omitempty"`
	Lines     int                 `json:"lines"`
	Verdict   string              `json:"verdict,omitempty"`
	Notes     []string            `json:"notes,omitempty"`
	Lists     map[string]listJSON `json:"lists"`
}

func detailShape(d *view.Detail) detailJSON {
	return detailJSON{
		entryJSON: entryJSON(d.Entry), Language: d.Language, Signature: d.Signature, Summary: d.Summary, ByModel: d.ByModel,
		FirstLine: d.FirstLine, LastLine: d.LastLine, Files: d.Files, Lines: d.Lines, Verdict: d.Verdict, Notes: d.Notes,
		Overloads: d.Overloads, Lists: sectionsShape(d.Sections),
	}
}

func sectionsShape(sections []view.Section) map[string]listJSON {
	lists := map[string]listJSON{}
	for _, section := range sections {
		lists[section.Name] = listShape(&section.List)
	}
	return lists
}

type sourceJSON struct {
	Lines []string `json:"lines"`
	Total int      `json:"total"`
}

func sourceShape(s *view.Source) sourceJSON { return sourceJSON(*s) }
