package render

import (
	"fmt"
	"strings"

	"jarvis/app/navigate"
	"jarvis/domain"
)

type relationJSON struct {
	Symbol       symbolJSON        `json:"symbol"`
	Location     locationJSON      `json:"location"`
	Depth        int               `json:"depth"`
	Of           domain.SymbolID   `json:"of,omitempty"`
	Through      domain.SymbolID   `json:"through,omitempty"`
	Alternatives []domain.SymbolID `json:"alternatives,omitempty"`
}

// relationsOf returns the shown entries of one side.
func relationsOf(h *navigate.Hierarchy, f Frame, side navigate.Side) []relationJSON {
	list := []relationJSON{}
	for i := range f.Shown {
		if r := &h.Entries[i]; r.Side == side {
			entry := relationJSON{symbolOf(&r.Symbol), locationOf(&r.Location), r.Depth, "", r.Through, r.Alternatives}
			if r.Depth > 1 {
				entry.Of = r.Of
			}
			list = append(list, entry)
		}
	}
	return list
}

// Calls renders a call hierarchy. The side that was not asked for is empty and has no total.
func Calls(h *navigate.Hierarchy, direction navigate.Direction) Reply {
	var incoming, outgoing *int
	if direction != navigate.Outgoing {
		incoming = &h.Totals[navigate.Above]
	}
	if direction != navigate.Incoming {
		outgoing = &h.Totals[navigate.Below]
	}
	return Reply{
		Page: h.Page, Entries: len(h.Entries),
		json: func(f Frame) any {
			return struct {
				headJSON
				Direction     navigate.Direction `json:"direction"`
				IncomingTotal *int               `json:"incomingTotal,omitempty"`
				OutgoingTotal *int               `json:"outgoingTotal,omitempty"`
				gapsJSON
				IncomingCalls []relationJSON `json:"incomingCalls"`
				OutgoingCalls []relationJSON `json:"outgoingCalls"`
				mentionsJSON
				freshness
			}{
				headOf(&h.Answer, f), direction, incoming, outgoing, gapsOf(h.Gaps),
				relationsOf(h, f, navigate.Above), relationsOf(h, f, navigate.Below), mentionsOf(h.Mentions), freshnessOf(h.Freshness),
			}
		},
		text: func(w *writer, f Frame) {
			w.linef("%s (%s)", title(&h.Symbol), h.Symbol.Kind)
			if incoming != nil {
				w.relations(h, f, navigate.Above, "incoming call", "calls")
			}
			if outgoing != nil {
				w.relations(h, f, navigate.Below, "outgoing call", "called by")
			}
			w.mentions(h.Mentions)
			w.close(f, h.Freshness, h.Notes...)
		},
	}
}

// Types renders a type hierarchy.
func Types(h *navigate.Hierarchy) Reply {
	return Reply{
		Page: h.Page, Entries: len(h.Entries),
		json: func(f Frame) any {
			return struct {
				headJSON
				SupertypeTotal int `json:"supertypeTotal"`
				SubtypeTotal   int `json:"subtypeTotal"`
				gapsJSON
				Supertypes []relationJSON `json:"supertypes"`
				Subtypes   []relationJSON `json:"subtypes"`
				freshness
			}{
				headOf(&h.Answer, f), h.Totals[navigate.Above], h.Totals[navigate.Below], gapsOf(h.Gaps),
				relationsOf(h, f, navigate.Above), relationsOf(h, f, navigate.Below), freshnessOf(h.Freshness),
			}
		},
		text: func(w *writer, f Frame) {
			w.linef("%s (%s)", title(&h.Symbol), h.Symbol.Kind)
			w.relations(h, f, navigate.Above, "supertype", "above")
			w.relations(h, f, navigate.Below, "subtype", "below")
			w.gaps(h.Gaps)
			w.close(f, h.Freshness, h.Notes...)
		},
	}
}

// relations writes one side. Link words how a deeper entry stands to the one before it.
func (w *writer) relations(h *navigate.Hierarchy, f Frame, side navigate.Side, noun, link string) {
	w.section("%s", domain.Count(h.Totals[side], noun))
	line := 0
	for _, r := range h.Entries[:f.Shown] {
		if r.Side != side {
			continue
		}
		var deeper, others string
		if r.Depth > 1 {
			deeper = fmt.Sprintf("depth %d, %s %s", r.Depth, link, within(r.Location.Path, r.Of))
		}
		for _, id := range r.Alternatives {
			others = joined(" ", others, "or", within(r.Location.Path, id))
		}
		name := within(r.Location.Path, r.Symbol.ID)
		if strings.HasPrefix(string(r.Symbol.ID), fmt.Sprintf("%s:%d:", r.Location.Path, r.Location.Line())) {
			name = fmt.Sprintf("%s (%s)", r.Symbol.Name, r.Symbol.Kind)
		} else if r.Symbol.Anonymous {
			name = r.Symbol.Name
		}
		if r.Location.Path != w.file || r.Location.Line() != line { // a line with several calls is quoted once
			name += ": " + r.Location.Text
		}
		line = r.Location.Line()
		w.under(r.Location.Path)
		w.linef("  %d %s%s", line, name, tagged(doubt(&r.Location, r.Through), others, deeper))
	}
}

// within shortens the id of a symbol of the file that it is listed under.
func within(file string, id domain.SymbolID) string {
	switch path, local, _ := id.Declaration(); {
	case path != file:
		return id.Shown()
	case local == "":
		return "(top level)"
	default:
		return local
	}
}
