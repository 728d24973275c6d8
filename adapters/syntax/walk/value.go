package walk

import (
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
)

// Quotes is how a language writes its strings.
type Quotes struct {
	// IsHole reports whether a child of a string is code. It is nil where none is.
	IsHole func(tree.Node) bool
	// Opens lists what may stand before a hole and is no part of its node. One that ends in a brace has a closing one.
	Opens   []string
	Escapes *strings.Replacer
}

// Text walks a string literal. It gives typed, known to be the literal's text and the values of its holes.
func (q *Quotes) Text(b *facts.Builder, typed facts.ExprID, n tree.Node, visit func(tree.Node) facts.ExprID) facts.ExprID {
	source, offset := n.Text(), int(n.Span().Start)
	start, end := strings.IndexByte(source, '"')+1, len(source)-1
	if strings.HasPrefix(source[start:], `""`) && end-start >= len(`""""`) {
		start, end = start+2, end-2
	}
	var parts []facts.ExprID
	for c := range n.Children() {
		if q.IsHole == nil || !q.IsHole(c) {
			continue
		}
		before := source[start:max(start, int(c.Span().Start)-offset)]
		start = int(c.Span().End) - offset
		for _, open := range q.Opens {
			if text, ok := strings.CutSuffix(strings.TrimRight(before, " "), open); ok {
				if before = text; strings.HasSuffix(open, "{") {
					start += strings.IndexByte(source[start:], '}') + 1
				}
				break
			}
		}
		parts = append(parts, b.Text(0, q.Escapes.Replace(before)), visit(c))
	}
	last := q.Escapes.Replace(source[start:max(start, end)])
	if parts == nil {
		return b.Text(typed, last)
	}
	return b.Joined(typed, append(parts, b.Text(0, last))...)
}

// Reassign records `name = value`, or with appends `name += value`, in a language whose variables keep their
// declared types. Target is what is assigned to, and name its text. After a nested block, a variable has either value.
func Reassign(b *facts.Builder, name string, target, value facts.ExprID, appends bool) {
	v, scope, bound := b.Lookup(name, facts.Values)
	if !bound || v.Symbol {
		if !appends {
			b.Store(target, value)
		}
		return
	}
	earlier := v.Value
	if appends {
		value = b.Joined(0, earlier, value)
	}
	options := []facts.ExprID{value}
	if scope != b.Scope() {
		options = append(options, earlier)
	}
	v.Value = b.Like(b.First(earlier), b.Union(options...))
	b.BindIn(scope, v)
}

// Initialized is a variable of the type declared, which may be 0, with its first value. Without one it holds nothing yet.
func Initialized(b *facts.Builder, declared, value facts.ExprID, written bool) facts.ExprID {
	switch {
	case declared == 0:
		return value
	case !written:
		value = b.Nothing()
	}
	return b.Like(declared, value)
}

// Annotation records an annotation or an attribute, whose name is at a node, without making a call of its use.
// It is on the current declaration or, unless own is set, on a parameter or a type in it.
func Annotation(b *facts.Builder, name tree.Node, class facts.ExprID, args []facts.ExprID, own bool) {
	if call := b.Invocation(name.Span(), class, args...); own {
		b.Decorate(b.Current(), call)
	}
}
