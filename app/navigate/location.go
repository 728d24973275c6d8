package navigate

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"jarvis/domain"
	"jarvis/domain/xref"
)

const (
	// maxLineBytes bounds a line of source, or a signature, in an answer.
	maxLineBytes = 200
	// leadBytes is how much of a long line is kept before the name.
	leadBytes = 80
)

// Symbol describes a symbol to a client.
type Symbol struct {
	ID                        domain.SymbolID
	Name, Kind, QualifiedName string
	Signature, Doc            string
	// Anonymous is set on a function literal, whose name is that of the key which it handles.
	Anonymous bool
}

func describe(s *xref.Symbol) Symbol {
	d := *s.Declaration()
	if s.Anonymous || s.Key != nil {
		d.Signature = s.Label()
	}
	return Symbol{
		ID: s.ID, Name: domain.Clip(s.Name, maxLineBytes), Kind: s.Kind(), QualifiedName: domain.Clip(s.QualifiedName(), 2*maxLineBytes),
		Signature: domain.Clip(d.Signature, 2*maxLineBytes), Doc: d.Doc, Anonymous: s.Anonymous,
	}
}

// Location is a site with the text of its line, less the indentation.
type Location struct {
	Path       string
	Range      domain.Range
	Text       string
	Confidence domain.Confidence
}

// Line counts from 1.
func (l *Location) Line() int { return l.Range.Start.Line + 1 }

func (l *lookup) text(path string) []byte {
	text, err := l.Snapshot.Text(path)
	l.fail(err)
	return text
}

// locate builds the line table of just the site's lines: a page has sites in dozens of files.
func (l *lookup) locate(site *xref.Site) Location {
	text := l.text(site.Path)
	end := min(int(site.Span.End), len(text))
	from := bytes.LastIndexByte(text[:min(int(site.Span.Start), end)], '\n') + 1
	if n := bytes.IndexByte(text[end:], '\n'); n >= 0 {
		text = text[:end+n+1]
	}
	lines, above := domain.NewLines(text[from:]), bytes.Count(text[:from], []byte{'\n'})
	at := lines.Range(domain.Span{Start: site.Span.Start - int32(from), End: site.Span.End - int32(from)})
	at.Start.Line += above
	at.End.Line += above
	return Location{Path: site.Path, Range: at, Text: excerpt(lines.Text(0), at.Start.Character), Confidence: site.Confidence}
}

// excerpt trims a line, and cuts a long one to the part around a column.
func excerpt(line []byte, column int) string {
	start, mark := len(line)-len(bytes.TrimLeft(line, " \t")), ""
	if len(line)-start > maxLineBytes && column-start > leadBytes {
		start, mark = min(column, len(line))-leadBytes, "…"
		for start < len(line) && !utf8.RuneStart(line[start]) {
			start++
		}
	}
	kept := line[start:min(len(line), start+maxLineBytes+utf8.UTFMax)]
	return strings.TrimSpace(domain.Clip(mark+string(kept), maxLineBytes))
}

// mixSite leaves positions out of a list's digest, so that a cursor outlives an edit that only moves lines.
func mixSite(key domain.Key, site *xref.Site) domain.Key {
	return key.With(site.Path).With(site.Name) + domain.Key(site.Role)
}
