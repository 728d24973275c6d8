package xref

import (
	"bytes"
	"regexp"

	"jarvis/domain"
)

var (
	// assigned follows a name that is assigned, alone or with an index.
	assigned = regexp.MustCompile(`^(?:\[[^\]]*\])*!?\s*(?:(?:[-+*/%&|^.]|\*\*|//|<<|>>>?|&&|\|\||\?\?|&\^)?=(?:[^=>~]|$)|\+\+|--)`)
	// targets is the start of a statement that assigns to several names, and moreTargets the rest of them.
	targets     = regexp.MustCompile(`^\s*(?:[\w.$@*>-]+,\s*)*[\w.$@*>-]*$`)
	moreTargets = regexp.MustCompile(`^(?:,\s*[\w.$@*>-]+)+\s*=[^=>]`)
	annotated   = regexp.MustCompile(`^: [\w.\[\], |]+ = `)
	// changed precedes a name that is stepped or deleted.
	changed = regexp.MustCompile(`(?:(?:^|[^\w)\]])(?:\+\+|--)|\bdel |\bdelete |\bunset\()[\w.$>-]*$`)
	// entryStart precedes, and entryValue follows, a field that a literal gives a value.
	entryStart = regexp.MustCompile(`(?:^|[{(,])\s*$`)
	entryValue = regexp.MustCompile(`^:[^:=]`)
	setter     = regexp.MustCompile(`^set[A-Z]`)
)

// Writes reports whether a use of a variable or a field gives it a value. It goes by the text of the use's line,
// so a change through a method or a pointer counts as a read.
func (s *Symbol) Writes(site *Site, text func(path string) []byte) bool {
	if d := s.Declaration(); !d.Kind.IsValue() || d.IsFunction() && d.Kind != domain.KindProperty || site.Role == domain.RoleDefinition || site.Role == domain.RoleImport {
		return false
	}
	if site.Name != s.Name && setter.MatchString(site.Name) {
		return true
	}
	const reach = 200 // bytes on each side, since a line may be a whole minified file
	all := text(site.Path)
	if int(site.Span.End) > len(all) {
		return false
	}
	before, after := all[max(site.Span.Start-reach, 0):site.Span.Start], all[site.Span.End:min(int(site.Span.End)+reach, len(all))]
	before = before[bytes.LastIndexByte(before, '\n')+1:]
	after, _, _ = bytes.Cut(after, []byte{'\n'})
	last := len(after) == 0 || after[0] != '.' && after[0] != '-'
	return assigned.Match(after) || (moreTargets.Match(after) || annotated.Match(after)) && targets.Match(before) ||
		entryValue.Match(after) && s.Declaration().Kind == domain.KindField && entryStart.Match(before) && !bytes.Contains(after, []byte("} =")) ||
		last && bytes.ContainsAny(before, "+-du") && changed.Match(before)
}
