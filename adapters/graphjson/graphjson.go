// Package graphjson is the JSON form of a repository's graph, which `jarvis export` and /api/graph share.
package graphjson

import (
	"bufio"
	"encoding/json"
	"io"

	"jarvis/domain"
	"jarvis/domain/codegraph"
)

// Write writes {"nodes": [...], "edges": [...]}, one entry on each line.
func Write(w io.Writer, g *codegraph.Export) error {
	type node struct {
		ID   domain.SymbolID `json:"id"`
		Type string          `json:"type"`
		File string          `json:"file"`
		Name string          `json:"name"`
		Line int             `json:"line"`
		Lang string          `json:"lang"`
		Kind string          `json:"kind"`
	}
	type edge struct {
		From       domain.SymbolID    `json:"from"`
		To         domain.SymbolID    `json:"to"`
		Type       codegraph.Relation `json:"type"`
		Line       int                `json:"line"`
		Confidence string             `json:"confidence"`
	}
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	_, _ = out.WriteString(`{"nodes": [`)
	for i, n := range g.Nodes {
		writeEntry(out, i, node{n.ID, n.Type, n.File, n.Name, n.Line, n.Language, n.Kind.String()})
	}
	_, _ = out.WriteString("\n], \"edges\": [")
	for i, e := range g.Edges {
		writeEntry(out, i, edge{e.From, e.To, e.Type, e.Line, e.Confidence.String()})
	}
	_, _ = out.WriteString("\n]}\n")
	return out.Flush()
}

// writeEntry writes entry i of a JSON list, which holds only strings and numbers, on a line of its own.
func writeEntry(out *bufio.Writer, i int, entry any) {
	if i > 0 {
		_ = out.WriteByte(',')
	}
	text, _ := json.Marshal(entry)
	_ = out.WriteByte('\n')
	_, _ = out.Write(text)
}
