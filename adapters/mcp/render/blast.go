package render

import (
	"cmp"
	"fmt"

	"jarvis/app/blast"
	"jarvis/domain"
)

type dependentJSON struct {
	Repo     string         `json:"repo"`
	Name     string         `json:"name"`
	Hops     int            `json:"hops"`
	Dir      string         `json:"dir"`
	Via      string         `json:"via,omitempty"`
	UseTotal int            `json:"useTotal,omitempty"`
	Uses     []locationJSON `json:"uses,omitzero"`
}

// dependentsOf gathers the shown entries by dependent.
func dependentsOf(r *blast.Radius, f Frame) []dependentJSON {
	list := []dependentJSON{}
	for i, e := range r.Entries[:f.Shown] {
		if i == 0 || r.Entries[i-1].Package != e.Package {
			d := dependentJSON{Repo: e.Repo, Name: e.ID(), Hops: e.Hops, Dir: e.Dir, UseTotal: e.UseTotal}
			if e.Hops > 1 {
				d.Via = e.Via
			} else if r.Symbol != "" {
				d.Uses = []locationJSON{}
			}
			list = append(list, d)
		}
		if last := &list[len(list)-1]; e.Use != nil {
			last.Uses = append(last.Uses, locationOf(e.Use))
		}
	}
	return list
}

// Radius renders the dependents of a package or a symbol.
func Radius(r *blast.Radius) Reply {
	return Reply{
		Page: r.Page, Entries: len(r.Entries),
		json: func(f Frame) any {
			return struct {
				Repo           string          `json:"repo"`
				Asked          string          `json:"symbolOrPackage"`
				Package        string          `json:"package"`
				Symbol         domain.SymbolID `json:"resolvedSymbol,omitempty"`
				DependentTotal int             `json:"dependentTotal"`
				tailJSON
				Dependents []dependentJSON `json:"dependents"`
			}{r.Repo, r.Asked, r.Package, r.Symbol, r.Dependents, tailOf(f, r.Freshness, r.Notes), dependentsOf(r, f)}
		},
		text: func(w *writer, f Frame) {
			w.linef("%s: %s", joined(" in ", string(r.Symbol), r.Package), domain.Count(r.Dependents, "dependent"))
			for _, d := range dependentsOf(r, f) {
				detail := ""
				if d.Via != "" {
					detail = fmt.Sprintf("%d hops, through %s", d.Hops, d.Via)
				} else if d.Uses != nil {
					detail = domain.Count(d.UseTotal, "use")
				}
				w.section("%s %s (%s)", d.Repo, d.Name, cmp.Or(detail, "direct"))
				for _, use := range d.Uses {
					doubt := ""
					if use.Confidence == domain.Possible.String() {
						doubt = use.Confidence
					}
					w.linef("  %s:%d %s%s", use.Path, use.LineNumber, use.LineText, tagged(doubt))
				}
			}
			w.close(f, r.Freshness, r.Notes...)
		},
	}
}
