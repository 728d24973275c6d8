package xref

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/mention"
	"jarvis/domain/userinput"
)

// kindScores say how often a mention of each kind is a use, relative to the others.
var kindScores = [...]int{
	mention.Unparsed: 5, mention.Template: 5, mention.Code: 5, mention.String: 3, mention.Configuration: 3, mention.Label: 2, mention.OtherLanguage: 0,
}

// nearby is how many bytes on either side of a mention are searched for the name of the symbol's type or module.
const nearby = 120

// rankMentions orders what a search has found by how likely it is to mean one symbol.
func (g *Index) rankMentions(q *search, s *Symbol) Mentions {
	type scored struct {
		Mention
		score int
	}
	var ranked []scored
	likelier := func(a, b scored) int { return cmp.Compare(b.score, a.score) }
	result := Mentions{Unread: q.unread, ProseFiles: q.prose}
	qualifier, takesLabels := bytes.ToLower([]byte(s.qualifier())), s.Outline != nil && s.Declaration().Kind.IsValue()
	for i := range q.files {
		f := &q.files[i]
		found := f.named.first
		if result.Total += f.named.count; takesLabels {
			found, result.Total = slices.Concat(found, f.labels.first), result.Total+f.labels.count
		}
		text, lines, base := read(g, g.world.Text, f.file.Path), g.linesOf(f.file.Path), fileScore(&f.file, s)
		if g.err != nil {
			break
		}
		first := len(ranked)
		for _, o := range found {
			score := base + kindScores[o.Kind] + contextScore(text, o.Span, qualifier)
			if o.Kind == mention.Unparsed && !couldUse(&f.file, s) {
				score -= kindScores[o.Kind]
			} else if o.Kind == mention.Unparsed && !slices.Contains(result.Gaps, f.file.Path) {
				result.Gaps = append(result.Gaps, f.file.Path)
			}
			ranked = append(ranked, scored{Mention{f.file.Path, o, int32(lines.Position(o.Span.Start).Line + 1)}, score})
		}
		// The best of other files come before more of this one's.
		slices.SortStableFunc(ranked[first:], likelier)
		for n := range ranked[first:] {
			ranked[first+n].score -= min(n, 3)
		}
	}
	slices.SortStableFunc(ranked, likelier)
	for _, m := range ranked {
		result.Likeliest = append(result.Likeliest, m.Mention)
	}
	return result
}

func (g *Index) linesOf(file string) *domain.Lines {
	if g.lines[file] == nil {
		g.lines[file] = domain.NewLines(read(g, g.world.Text, file))
	}
	return g.lines[file]
}

// qualifier is the name of the type or module that holds the symbol, or "".
func (s *Symbol) qualifier() string {
	outer, _ := userinput.CutSuffix(s.QualifiedName(), s.Word())
	return userinput.Last(outer)
}

// contextScore looks at what is written around a mention.
func contextScore(text []byte, at domain.Span, qualifier []byte) (score int) {
	before, after := text[max(0, at.Start-nearby):at.Start], text[at.End:min(len(text), int(at.End)+nearby)]
	before = before[bytes.LastIndexByte(before, '\n')+1:]
	after, _, _ = bytes.Cut(after, []byte{'\n'})
	if len(before) == nearby && len(after) == nearby { // minified or generated
		score -= 4
	}
	if len(qualifier) > 0 && (bytes.Contains(bytes.ToLower(before), qualifier) || bytes.Contains(bytes.ToLower(after), qualifier)) {
		score += 7
	}
	switch {
	case bytes.HasSuffix(before, []byte("-")) || bytes.HasPrefix(after, []byte("-")) && !bytes.HasPrefix(after, []byte("->")),
		bytes.HasSuffix(before, []byte("/")) || bytes.HasPrefix(after, []byte("/")): // a part of a class name, a flag or a path
		score -= 3
	case bytes.HasPrefix(after, []byte("(")) || bytes.HasSuffix(before, []byte(".")) || bytes.HasSuffix(before, []byte("->")):
		score++
	}
	return score
}

// unspaced lets the path order-line.html meet the type OrderLine.
var unspaced = strings.NewReplacer("-", "", "_", "")

// fileScore looks at how a file stands to the one that declares a symbol.
func fileScore(file *domain.File, s *Symbol) (score int) {
	if file.Test {
		score -= 2
	}
	if convention.Borrowed.Cover(file.Path) {
		score -= 4
	}
	if s.Outline == nil {
		return score
	}
	home, stem := s.Outline.Path, func(file string) string { name, _, _ := strings.Cut(path.Base(file), "."); return name }
	switch dir := path.Dir(home); {
	case path.Dir(file.Path) == dir && stem(file.Path) == stem(home): // the file itself, or a component's template
		score += 5
	case dir != "." && domain.Within(file.Path, dir):
		score += 2
	}
	if qualifier := unspaced.Replace(strings.ToLower(s.qualifier())); qualifier != "" && strings.Contains(unspaced.Replace(strings.ToLower(file.Path)), qualifier) {
		score += 2
	}
	return score
}

// readingOrder scores a file that has not been read. Templates and configuration come before the strings of code.
func readingOrder(file *domain.File, s *Symbol) int {
	score := fileScore(file, s)
	switch {
	case mention.IsTemplate(file.Path), couldUse(file, s) && (file.Problems > 0 || file.Language == ""):
		score += 3
	case s.Outline != nil && familyOf(file.Language) == s.Outline.Family:
		score++
	case file.Language != "":
		score -= 2
	}
	return score
}

// couldUse reports whether a file's language can name a symbol.
func couldUse(file *domain.File, s *Symbol) bool {
	reach := cmp.Or(familyOf(file.Language), convention.Reach(file.Path))
	switch {
	case reach == "":
		return false
	case s.Origin == Compiled || s.ID == "" && s.Outline == nil: // nothing is known of its language
		return true
	case s.Outline == nil:
		return reach != convention.Native && reach != convention.Nobody
	case reach == convention.Native:
		return convention.Reach(s.Outline.Path) == convention.Native || path.Dir(file.Path) == path.Dir(s.Outline.Path)
	}
	return reach == s.Outline.Family
}
