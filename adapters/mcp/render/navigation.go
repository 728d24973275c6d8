package render

import (
	"cmp"
	"fmt"
	"strings"

	"jarvis/app/navigate"
	"jarvis/domain"
)

// maxDocBytes bounds a doc comment.
const maxDocBytes = 600

// Definitions renders where a symbol is defined.
func Definitions(d *navigate.Definitions) Reply {
	type entry struct {
		locationJSON
		EndLineNumber int             `json:"endLineNumber,omitempty"`
		Symbol        domain.SymbolID `json:"symbol,omitempty"`
	}
	doc := domain.Clip(strings.TrimSpace(d.Symbol.Doc), maxDocBytes)
	return Reply{
		Page: d.Page, Entries: len(d.Entries),
		json: func(f Frame) any {
			return struct {
				headJSON
				Signature   string  `json:"signature,omitempty"`
				Doc         string  `json:"doc,omitempty"`
				Definitions []entry `json:"definitions"`
				freshness
			}{headOf(&d.Answer, f), d.Symbol.Signature, doc, mapped(d.Entries[:f.Shown], func(e *navigate.Definition) entry {
				return entry{locationOf(&e.Location), e.EndLine, e.Symbol}
			}), freshnessOf(d.Freshness)}
		},
		text: func(w *writer, f Frame) {
			w.linef("%s (%s): %s", title(&d.Symbol), d.Symbol.Kind, domain.Count(f.Total, "definition"))
			for _, e := range d.Entries[:f.Shown] {
				text := e.Text
				if f.Total == 1 && e.EndLine > 0 && !d.Symbol.ID.IsKey() {
					text = cmp.Or(d.Symbol.Signature, text)
				}
				w.under(e.Path)
				w.linef("  %s: %s%s", lineRange(e.Line(), e.EndLine), text, tagged(doubt(&e.Location, ""), string(e.Symbol)))
			}
			if doc != "" {
				w.linef("Doc: %s", doc)
			}
			w.close(f, d.Freshness, d.Notes...)
		},
	}
}

func lineRange(first, last int) string {
	if last > first {
		return fmt.Sprintf("%d-%d", first, last)
	}
	return fmt.Sprint(first)
}

type countsJSON struct {
	Exact    int `json:"exact"`
	Resolved int `json:"resolved"`
	Possible int `json:"possible"`
}

// References renders a symbol's definitions and uses.
func References(r *navigate.References) Reply {
	type entry struct {
		locationJSON
		Role    string          `json:"role"`
		Write   bool            `json:"write,omitempty"`
		Through domain.SymbolID `json:"through,omitempty"`
	}
	counts := countsJSON{r.Counts[domain.Exact], r.Counts[domain.Resolved], r.Counts[domain.Possible]}
	return Reply{
		Page: r.Page, Entries: len(r.Entries),
		json: func(f Frame) any {
			return struct {
				headJSON
				Counts countsJSON `json:"counts"`
				gapsJSON
				References []entry `json:"references"`
				mentionsJSON
				freshness
			}{headOf(&r.Answer, f), counts, gapsOf(r.Mentions.Gaps), mapped(r.Entries[:f.Shown], func(e *navigate.Reference) entry {
				return entry{locationOf(&e.Location), e.Role.String(), e.Write, e.Through}
			}), mentionsOf(r.Mentions), freshnessOf(r.Freshness)}
		},
		text: func(w *writer, f Frame) {
			w.linef("%s (%s): %s (%d exact, %d resolved, %d possible)",
				title(&r.Symbol), r.Symbol.Kind, domain.Count(f.Total, "reference"), counts.Exact, counts.Resolved, counts.Possible)
			w.references(r.Entries[:f.Shown])
			w.mentions(r.Mentions)
			w.close(f, r.Freshness, r.Notes...)
		},
	}
}

// references writes one line for the sites that would read the same.
func (w *writer) references(entries []navigate.Reference) {
	line := func(e *navigate.Reference) string {
		role := ""
		if e.Role == domain.RoleDefinition {
			role = e.Role.String()
		} else if e.Write {
			role = navigate.Writes
		}
		return fmt.Sprintf("  %d: %s%s", e.Line(), e.Text, tagged(role, doubt(&e.Location, e.Through)))
	}
	for len(entries) > 0 {
		text, n := line(&entries[0]), 1
		for n < len(entries) && entries[n].Line() == entries[0].Line() && entries[n].Path == entries[0].Path && line(&entries[n]) == text {
			n++
		}
		if n > 1 {
			text += tagged(domain.Count(n, "site"))
		}
		w.under(entries[0].Path)
		w.linef("%s", text)
		entries = entries[n:]
	}
}

// Outline renders what a file declares.
func Outline(o *navigate.Outline) Reply {
	type entry struct {
		symbolJSON
		Range          rangeJSON        `json:"range"`
		SelectionRange rangeJSON        `json:"selectionRange"`
		QualifiedName  string           `json:"qualifiedName"`
		ParentSymbol   *domain.SymbolID `json:"parentSymbol"`
		Signature      string           `json:"signature"`
	}
	return Reply{
		Page: o.Page, Entries: len(o.Entries),
		json: func(f Frame) any {
			return struct {
				Path string `json:"path"`
				Note string `json:"note,omitempty"`
				paging
				Symbols []entry `json:"symbols"`
				freshness
			}{o.Path, f.note(o.Notes...), f.paging(), mapped(o.Entries[:f.Shown], func(d *navigate.Declaration) entry {
				return entry{symbolOf(&d.Symbol), rangeOf(d.Range), rangeOf(d.NameRange), d.Symbol.QualifiedName, orNull(d.Parent), d.Symbol.Signature}
			}), freshnessOf(o.Freshness)}
		},
		text: func(w *writer, f Frame) {
			w.linef("%s: %s", o.Path, domain.Count(f.Total, "symbol"))
			for _, d := range o.Entries[:f.Shown] {
				text := d.Symbol.Signature
				if !strings.Contains(text, d.Symbol.Name) {
					text = joined(" ", d.Symbol.Kind, d.Symbol.Name, text)
				}
				// A method in an extension block, or a key of an unnamed object, has no line above it to say whose it is.
				_, local, _ := d.Symbol.ID.Declaration()
				if owner, _, member := strings.Cut(local, "."); member && d.Nesting == 0 && !d.Symbol.Anonymous && !strings.Contains(text, owner) {
					text += tagged(local)
				}
				w.linef("%s%s: %s", strings.Repeat("  ", d.Nesting+1), lineRange(d.NameRange.Start.Line+1, d.Range.End.Line+1), text)
			}
			w.close(f, o.Freshness, o.Notes...)
		},
	}
}
