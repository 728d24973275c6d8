package search

import (
	"unicode/utf8"

	"jarvis/domain"
)

// lineWidth is the most bytes of a line that a hit shows, and lead how many of them stand before a far match.
const lineWidth, lead = 300, 100

// page reads the text of the hits that a request asks for.
func page(runs []run, r Request) ([]Hit, error) {
	var hits []Hit
	skip := r.Offset
	for _, run := range runs {
		wanted := run.lines[min(skip, len(run.lines)):]
		skip -= len(run.lines) - len(wanted)
		if r.Limit > 0 {
			wanted = wanted[:min(len(wanted), r.Limit-len(hits))]
		}
		if len(wanted) == 0 {
			continue
		}
		text, err := run.lease.Snapshot.Text(run.path)
		if err != nil {
			return nil, err
		}
		lines := domain.NewLines(text)
		for _, line := range wanted {
			n := int(line.Line)
			hits = append(hits, Hit{
				Repo: run.lease.Repo.Slug, Path: run.path, Line: n + 1,
				Text:   clipAround(lines.Text(n), int(line.Column)),
				Before: excerpt(lines, n-r.Context, n),
				After:  excerpt(lines, n+1, n+1+r.Context),
			})
		}
	}
	return hits, nil
}

func excerpt(lines *domain.Lines, from, to int) (texts []string) {
	for n := max(from, 0); n < min(to, lines.Count()); n++ {
		texts = append(texts, clipAround(lines.Text(n), 0))
	}
	return texts
}

// clipAround keeps the part of a long line around a column, cut between characters, and marks the cuts.
func clipAround(line []byte, column int) string {
	mark := ""
	if len(line) > lineWidth && column > 2*lead {
		start := min(column, len(line)) - lead
		for start < len(line) && !utf8.RuneStart(line[start]) {
			start++
		}
		mark, line = "…", line[start:]
	}
	return domain.Clip(mark+string(line[:min(len(line), lineWidth+1)]), lineWidth)
}
