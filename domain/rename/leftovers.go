package rename

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/mention"
	"jarvis/domain/xref"
)

// Why a place is left alone.
const (
	possibleUse  = "possible use"
	possibleKey  = "key that may be this member"
	possibleTwin = "member that may have to match"
	unreadWord   = "name that is not read as a use"
	mentionIn    = "mention: "
)

type leftover struct {
	spot
	reason string
	// doubt is set on a remark about a declaration, which holds although it is edited.
	doubt bool
}

func (r *renaming) leave(f *file, offset int32, reason string) {
	r.left = append(r.left, leftover{spot: spot{f.path, offset}, reason: reason})
}

func (r *renaming) doubt(s *xref.Symbol, reason string) {
	r.left = append(r.left, leftover{spot{s.Outline.Path, s.Declaration().NameSpan.Start}, reason, true})
}

func (f *file) line(offset int32) int { return bytes.Count(f.text[:offset], []byte("\n")) + 1 }

// findLeftovers reads every text that has the name, since the index lists neither keys nor locals. It returns the files that have it in prose.
func (r *renaming) findLeftovers() (prose []string) {
	word, _ := mention.Word(r.old)
	confined := r.subject.Declaration().Flags.Has(facts.Local) && !isMember(&r.subject) || strings.HasPrefix(r.subject.Name, "#")
	for _, described := range r.World.Files() {
		if confined && described.Path != r.subject.Outline.Path {
			continue
		}
		if !bytes.Contains(read(r, r.World.Text, described.Path), []byte(r.old)) {
			continue
		}
		f, inProse := r.file(described.Path), false
		for _, o := range mention.Find(f.path, f.text, f.outline, f.refs, []string{word}) {
			switch {
			case o.Kind == mention.Prose:
				inProse = true
			case o.Kind != mention.Label || isMember(&r.subject) && r.subject.Declaration().Kind.IsValue():
				r.leave(f, o.Span.Start, mentionIn+o.Kind.String())
			}
		}
		if inProse {
			prose = append(prose, f.path)
		}
		if f.outline != nil {
			r.leftoversInCode(f)
		}
	}
	return prose
}

// leftoversInCode lists the names in a parsed file that may mean the symbol, although no reference says so.
func (r *renaming) leftoversInCode(f *file) {
	related, explained := f.outline.Family == r.subject.Outline.Family, map[int32]bool{}
	for _, ref := range f.refs {
		if r.bare(ref.Name) != r.old {
			continue
		}
		word, _ := f.wordIn(ref.Span, r.old)
		switch explained[word.Start] = true; {
		case ref.Target != "" || word.End == 0:
		case !related:
			r.leave(f, word.Start, mentionIn+mention.OtherLanguage.String())
		case bytes.HasSuffix(f.text[:word.Start], []byte("::")), ref.Role == domain.RoleImport && !isMember(&r.subject):
			r.leave(f, word.Start, possibleUse)
		}
	}
	if !related {
		return
	}
	for _, id := range f.namesakes {
		other := &xref.Symbol{Outline: f.outline, Decl: id}
		if explained[other.Declaration().NameSpan.Start] = true; r.mayHaveToMatch(other) {
			r.leave(f, other.Declaration().NameSpan.Start, possibleTwin)
		}
	}
	for at, p := range f.places {
		switch isKey := isMember(&r.subject) && r.isKey(f, p); {
		case isKey && (!explained[at] || r.dialect.shapes && r.isShorthand(f, p.Span) && !slices.ContainsFunc(f.refsAt(at), namesMember)):
			r.leave(f, at, possibleKey)
		case !explained[at] && unicode.IsUpper([]rune(r.old)[0]): // and so is unlikely to be a local
			r.leave(f, at, unreadWord)
		}
	}
}

func namesMember(ref domain.Ref) bool { return ref.Member || ref.Role == domain.RoleImport }

// mayHaveToMatch reports whether another member of the name may stand in for the symbol with no word of that in the code.
func (r *renaming) mayHaveToMatch(other *xref.Symbol) bool {
	if !isMember(&r.subject) || !isMember(other) || other.Declaration().Flags.Has(facts.Private) || r.subject.Declaration().Flags.Has(facts.Private) {
		return false
	}
	if r.dialect.shapes {
		isShape := func(s *xref.Symbol) bool {
			return holder(s).Kind != domain.KindClass && holder(s).Kind != domain.KindEnum
		}
		return isShape(other) || r.anyMember(isShape)
	}
	if r.language.Calls.ImplicitInterfaces && other.Declaration().Kind == domain.KindField && slices.Equal(siblings(other), siblings(&r.subject)) {
		return true // Go converts between structs that have the same fields
	}
	isUnnamed := func(s *xref.Symbol) bool {
		return s.Declaration().Flags.Has(facts.Hidden) || holder(s).Flags.Has(facts.Hidden) && holder(s).Kind != domain.KindExtension
	}
	return other.Declaration().IsFunction() == r.subject.Declaration().IsFunction() && (isUnnamed(other) || r.anyMember(isUnnamed))
}

// siblings returns the names that are declared in the same place as a symbol.
func siblings(s *xref.Symbol) (names []string) {
	for i := 1; i < len(s.Outline.Decls); i++ {
		if d := &s.Outline.Decls[i]; d.Parent == s.Declaration().Parent && !d.Flags.Has(facts.Hidden) {
			names = append(names, d.Name)
		}
	}
	return names
}

// isKey reports whether a word is written as the key of a literal or a pattern, an element of an annotation or an attribute of a tag.
func (r *renaming) isKey(f *file, p mention.Place) bool {
	first := p.Before == p.Bracket || p.Before == ','
	switch {
	case r.dialect.shapes:
		inTag := !strings.HasSuffix(f.path, ".ts") && (bytes.HasPrefix(f.text[p.Span.End:], []byte("=")) || p.Before != '<' && (p.After == '/' || p.After == '>'))
		return inTag || p.Bracket == '{' && first && strings.IndexByte(":,}(?", p.After) >= 0
	case p.Bracket == '{':
		return first && (p.After == ':' || p.After == '=' && f.outline.Family == "dotnet") || r.isShorthand(f, p.Span)
	}
	return p.Bracket == '(' && first && p.After == '='
}

// leftovers returns each line once, without the places that have been edited.
func (r *renaming) leftovers() (all []Leftover) {
	left := slices.DeleteFunc(r.left, func(l leftover) bool {
		f := r.file(l.path)
		return !l.doubt && (f.edits[l.offset] != nil || f.kept[l.offset])
	})
	rank := func(l *leftover) int {
		return slices.Index([]bool{l.doubt, !strings.HasPrefix(l.reason, mentionIn), true}, true)
	}
	slices.SortStableFunc(left, func(a, b leftover) int {
		return cmp.Or(rank(&a)-rank(&b), cmp.Compare(a.path, b.path), cmp.Compare(a.offset, b.offset))
	})
	tables, listed := map[string]*domain.Lines{}, map[spot]bool{}
	for _, l := range left {
		if tables[l.path] == nil {
			tables[l.path] = domain.NewLines(r.file(l.path).text)
		}
		line := tables[l.path].Position(l.offset).Line
		if at := (spot{l.path, int32(line)}); !listed[at] {
			listed[at] = true
			all = append(all, Leftover{Path: l.path, Line: line + 1, Reason: l.reason, Text: string(bytes.TrimSpace(tables[l.path].Text(line)))})
		}
	}
	return all
}
