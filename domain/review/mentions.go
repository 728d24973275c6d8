package review

import (
	"bytes"
	"strings"

	"jarvis/domain"
	"jarvis/domain/xref"
)

// mentionsPerName are listed. The others are counted.
const mentionsPerName = 5

// findMentions finds the names that were removed or renamed, where they still stand and are bound to nothing.
func (c *comparison) findMentions() {
	var gone []xref.Symbol
	seen := map[string]bool{}
	for _, ch := range c.changes {
		if u := ch.then; u != nil && (ch.now == nil || ch.now.decl().Name != u.decl().Name) && u.decl().Kind != domain.KindConstructor {
			s := xref.Symbol{ID: u.symbol(), Name: u.decl().Name, Outline: u.Outline, Decl: u.id, Removed: true}
			if key := u.Family + " " + s.Word(); s.Word() != "" && !seen[key] && !u.conventions().Tests.IsTestCase(u.decl()) {
				gone, seen[key] = append(gone, s), true
			}
		}
	}
	var ranks [mentionsPerName][]Item // so that a short answer has the likeliest of every name
	for i, found := range c.now.Mentions(gone) {
		c.MoreMentions, c.UnreadFiles = c.MoreMentions+found.Total, c.UnreadFiles+found.Unread
		listed := map[fileLine]bool{}
		for _, m := range found.Likeliest {
			if at := (fileLine{m.Path, int(m.Line)}); listed[at] || c.broken[at] {
				c.MoreMentions--
			} else if len(listed) < mentionsPerName {
				item := Item{ID: domain.SymbolID(m.Path), Path: m.Path, Line: at.line, Name: gone[i].Word(), Detail: excerpt(c.now.text(m.Path), m.Span) + " [" + m.Kind.String() + "]"}
				ranks[len(listed)], listed[at] = append(ranks[len(listed)], item), true
				c.MoreMentions--
			}
		}
	}
	for _, items := range ranks {
		c.Mentions = append(c.Mentions, items...)
	}
}

// excerpt returns the part of its line that is near a span.
func excerpt(text []byte, at domain.Span) string {
	const near = 60
	before, after := text[max(at.Start-near, 0):at.Start], text[at.Start:min(int(at.End)+near, len(text))]
	after, _, _ = bytes.Cut(after, []byte("\n"))
	return strings.TrimSpace(strings.ToValidUTF8(string(before[bytes.LastIndexByte(before, '\n')+1:])+string(after), ""))
}
