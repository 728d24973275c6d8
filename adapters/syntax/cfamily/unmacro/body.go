package unmacro

import (
	"iter"
	"slices"
	"strings"

	"jarvis/domain"
)

// statements tidies code, or with values the inside of an initialiser.
func (t *hider) statements(i, end int, values bool) {
	if t.nesting++; t.nesting > maxNesting {
		i = end
	}
	if values && t.isTable(i, end) {
		t.hideAll(i, end)
		i = end
	}
	for ; i < end; i++ {
		switch token := t.at(i); {
		case token.hidden:
		case token.text == "{" && t.after(i) > i+1:
			isList := t.is(i-1, "=", ",", "(", "return") || values && t.is(i-1, "{")
			t.statements(i+1, t.after(i)-1, isList)
			i = t.after(i) - 1
		case isTag(token.text) && t.is(i-1, ";", "{", "}", "static", "const", "typedef"):
			i = t.localType(i, end)
		case token.kind == name:
			t.name(i, values)
		}
	}
	t.nesting--
}

// isTable reports whether the inside of an initialiser is long and names nothing. The grammar is slow on such, or fails.
func (t *hider) isTable(i, end int) bool {
	const fewest = 32
	if !t.is(i-1, "{") {
		return false
	}
	values := 0
	for ; i < end; i++ {
		if t.at(i).kind == literal || t.is(i, "true", "false", "NULL", "nullptr") {
			values++
		} else if t.at(i).kind != mark {
			return false
		}
	}
	return values >= fewest
}

// localType tidies a struct that is defined in a function, and returns its last place.
func (t *hider) localType(keyword, end int) int {
	h := head{hider: t, end: end}
	i := h.tag(keyword)
	for h.opens != inCode && i < end && !t.is(i, "{", ";") {
		i++
	}
	switch {
	case h.opens == inCode || !t.is(i, "{"):
		return keyword
	case h.opens == inEnum:
		t.enumerators(i+1, t.after(i)-1)
	default:
		t.declarations(i+1, t.after(i)-1, h.name)
	}
	return t.after(i) - 1
}

func (t *hider) name(i int, values bool) {
	text, next := t.at(i).text, i+1
	starts := t.is(i-1, ";", "{", "}", ":", "else") || t.at(i-1).hidden && t.at(i).first || values && t.is(i-1, ",") || t.is(i-1, ")") && t.at(i).first
	if !values && t.is(next, ":") && t.is(i-1, ";", "{", "}") { // the grammar takes no declaration after a label
		t.blank(domain.Span{Start: t.at(i).start, End: t.at(next).start + 1})
		return
	}
	if t.is(next, "(") {
		if next = t.after(next); t.at(i-1).kind != name && t.at(i-1).kind != builtin && text != "offsetof" {
			t.typeArguments(i + 1)
		}
		// A macro that is a statement by itself, or the head of a loop.
		if starts && (t.is(next, "{") || t.at(next).kind >= name && !t.is(next, "and", "or") || !values && t.is(next, "}") && t.is(i-1, ";", "}")) {
			t.terminate(i, next, values)
		}
		return
	}
	following := t.at(next)
	switch {
	case text == "emit" && starts && following.kind == name:
	case !looksLikeMacro(text):
		return
	case starts && !values && (t.is(next, "{") || t.is(next, "}") && t.is(i-1, ";", "}")):
	case starts && following.kind > name && !t.is(next, "const", "volatile", "and", "or"):
	case starts && t.is(next, "const") && annotation.MatchString(text):
	case starts && following.kind == name && (following.first || t.at(next+1).kind >= name):
	case t.at(i-1).kind == name && !t.at(i-1).hidden && t.at(i-2).kind >= name && !isTag(t.at(i-2).text) && t.is(next, ";", "=") && annotation.MatchString(text):
	default:
		return
	}
	t.hide(t.at(i))
}

// terminate puts a semicolon after the macro that ends before next or, where there is no room, hides it.
func (t *hider) terminate(i, next int, values bool) {
	if end := t.at(next - 1).span().End; !values && end < t.at(next).start {
		t.Text[end] = ';'
	} else {
		t.hideAll(i, next)
	}
}

// typeArguments puts a 0 in the place of each argument that is no expression, as a macro's may be: a type, or an operator.
func (t *hider) typeArguments(open int) {
	for from, to := range t.arguments(open) {
		first := t.at(from)
		isType := (first.kind == builtin || first.kind == specifier || isTag(first.text) || t.is(to-1, "*")) && t.isType(from, to) && first.kind != mark
		isType = isType || to == from+1 && isStandardType(first.text) && t.is(to, ",")
		isOperator := (to-from <= 2 || to-from == 3 && t.is(from, ".")) && first.kind == mark && t.at(to-1).kind == mark && !t.is(from, "{", "(", "[")
		if from < to && (isType || isOperator) && !t.is(from, "class", "typename") {
			t.hideAll(from, to)
			t.Text[first.start] = '0'
		}
	}
}

// isStandardType knows the library's names that the grammar has as keywords.
func isStandardType(word string) bool {
	stem, ok := strings.CutSuffix(word, "_t")
	return ok && slices.Contains([]string{"int", "uint", "char", "size", "ssize", "ptrdiff", "intptr", "uintptr"}, strings.TrimRight(stem, "123468"))
}

// arguments yields the ranges between the commas in a pair of parentheses.
func (t *hider) arguments(open int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		end := t.after(open) - 1
		for from, i := open+1, open+1; i <= end; i = t.after(i) {
			if i == end || t.is(i, ",") {
				if !yield(from, i) {
					return
				}
				from = i + 1
			}
		}
	}
}
