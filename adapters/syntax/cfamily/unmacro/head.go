package unmacro

import (
	"slices"

	"jarvis/domain"
)

// interior is what the braces after a head hold.
type interior uint8

const (
	inCode interior = iota
	inNamespace
	inClass
	inEnum
)

// word is a name in a head, with its qualifiers, its template arguments and the parentheses after it.
type word struct {
	from, to int
	args     int // the place of its opening parenthesis, or 0
	last     string
	// certain is set on a type that keywords spell, and special on a name that needs no type before it.
	macro, certain, special bool
	starred                 bool // followed by * or &
}

// head is the start of a declaration or a parameter, up to its name and what annotates that.
// It has room for one type and one name, so any further word is a macro.
type head struct {
	*hider
	class     string
	end       int
	typed     bool // the body of a type stands before it
	parameter bool

	words    []word
	declared int // the word that is surely the name, plus 1

	opens                 interior
	name                  string // of the class that it opens
	function, initialized bool
	whole                 bool // nothing of the declaration is left to read
}

// read tidies the head at a place, and returns where it ends.
func (h *head) read(i int) int {
	start := i
	if h.typed {
		h.words = append(h.words, word{from: i, to: i, certain: true})
	}
	for i < h.end {
		switch t := h.at(i); {
		case t.kind == name && h.is(i+1, ":") && h.class != "" && (t.text == "signals" || t.text == "Q_SIGNALS"):
			h.hideAll(start, i+2)
			h.whole = true
			return i + 2
		case h.is(i, "public", "private", "protected") && (h.is(i+1, ":") || h.at(i+1).kind == name && h.is(i+2, ":")):
			h.hideMacros()
			if i++; !h.is(i, ":") {
				h.hide(h.at(i))
				i++
			}
			h.whole = true
			return i + 1
		case h.is(i, "namespace") && h.CPlusPlus, h.is(i, "extern") && h.at(i+1).kind == literal && h.is(i+2, "{"):
			h.hideMacros()
			h.opens = inNamespace
			return h.namespace(i + 1)
		case h.is(i, "using", "static_assert", "_Static_assert", "concept") && h.at(i+1).text != ";":
			h.hideMacros()
			return i
		case h.is(i, "template") && h.is(i+1, "<"):
			h.hideMacros()
			i = max(h.angles(i+1), i+2)
		case t.text == "template" && len(h.words) == 0: // an instantiation, of which the grammar lacks those of classes
			if i++; isTag(h.at(i).text) {
				h.hide(t)
			}
		case isTag(t.text) && (t.text != "class" || h.CPlusPlus):
			if i = h.tag(i); h.opens != inCode {
				return i
			}
		case t.kind == specifier || t.kind == literal:
			if i++; t.text == "noexcept" && h.is(i, "(") {
				i = h.after(i)
			}
		case h.is(i, "*", "&", "^"):
			if i++; len(h.words) > 0 && h.declared == 0 {
				h.words[len(h.words)-1].starred = true
			}
		case t.kind == builtin && h.declared == 0:
			w := word{from: i, to: i + 1, certain: true}
			if h.is(i, "decltype", "typeof", "__typeof", "__typeof__") && h.is(i+1, "(") {
				w.to = h.after(i + 1)
			}
			h.words, i = append(h.words, w), w.to
		case t.kind == name || h.is(i, "::", "~", "operator"):
			i = h.word(i)
		case h.is(i, "(") && h.declared == 0:
			i = h.nested(i)
		default:
			return h.settle(start, i)
		}
	}
	return h.settle(start, min(i, h.end))
}

// hideMacros hides the words so far, which stand before something that begins a declaration.
func (h *head) hideMacros() {
	for _, w := range h.words {
		if w.macro || w.args != 0 {
			h.hideAll(w.from, w.to)
		}
	}
	h.words, h.declared = nil, 0
}

func (h *head) namespace(i int) int {
	for named := false; i < h.end && (h.at(i).kind == name || h.is(i, "::")); i++ {
		if named && h.at(i).kind == name && !h.is(i-1, "::") || h.is(i+1, "(") {
			if h.hide(h.at(i)); h.is(i+1, "(") {
				h.hideAll(i+1, h.after(i+1))
				i = h.after(i+1) - 1
			}
		}
		named = true
	}
	return i
}

// angles returns the place after the template arguments that open at i, or i if they are none.
func (h *head) angles(i int) int {
	const longest = 500
	depth := 0
	for j := i; j < min(h.end, i+longest) && !h.is(j, ";", "}", ")"); j = h.after(j) {
		if h.is(j, "<") {
			depth++
		} else if h.is(j, ">") {
			if depth--; depth == 0 {
				return j + 1
			}
		}
	}
	return i
}

// scan reads a word without adding it.
func (h *head) scan(i int) word {
	w := word{from: i}
	for previous := ""; ; i++ {
		if h.is(i, "::") {
			continue
		}
		if h.is(i, "~", "template") {
			w.special, i = w.special || h.is(i, "~"), i+1
		}
		if w.last = h.at(i).text; w.last == "operator" && h.CPlusPlus {
			w.special = h.at(i+1).kind >= name && !h.is(i+1, "new", "delete")
			for i += 2; i < h.end && !h.is(i, "(", ";"); {
				i++
			}
			break
		}
		if h.at(i).kind < name {
			break
		}
		w.macro, w.special = i == w.from && looksLikeMacro(w.last), w.special || w.last == previous
		if i++; h.is(i, "<") {
			w.macro, i = false, h.angles(i)
		}
		// In "API ::a::b" the colons start another name.
		if !h.is(i, "::") || h.at(i).start != h.at(i-1).span().End && h.at(i+1).start == h.at(i).span().End {
			break
		}
		previous = w.last
	}
	if w.to = max(i, w.from+1); h.is(i, "(") && !h.isDeclarator(i) {
		w.args, w.to = i, h.after(i)
		if w.last == h.class && h.class != "" {
			w.macro, w.special = false, true
		}
	}
	return w
}

// isDeclarator reports whether parentheses hold a name, as in (*f)(int) and (f)(int), and no parameters.
func (h *head) isDeclarator(open int) bool {
	return h.is(open+1, "*", "&", "^") || h.is(h.after(open), "(") && !h.is(open-1, ")")
}

func (h *head) word(i int) int {
	w := h.scan(i)
	if h.words = append(h.words, w); h.declared == 0 && w.args != 0 && !w.macro {
		// A macro in lower case may stand alone on its line.
		if len(h.words) == 1 && !w.special && h.at(w.to).first && h.at(w.to).kind >= name && !h.parameter && !h.is(w.to, "const", "noexcept", "override", "try") {
			h.words[0].macro = true
		} else {
			h.declared = len(h.words)
		}
	}
	return w.to
}

// nested reads a name in parentheses, and the parameters after it.
func (h *head) nested(open int) int {
	for i := open + 1; i < h.after(open)-1 && h.at(i).kind == name && h.is(i+1, "*"); i++ {
		h.hide(h.at(i)) // a calling convention
	}
	w := word{from: open, to: h.after(open)}
	if h.is(w.to, "(") {
		w.args, w.to = w.to, h.after(w.to)
	}
	h.words = append(h.words, w)
	h.declared = len(h.words)
	return w.to
}

// tag reads a struct, class, union or enum up to its body or, where it has none, as a type.
func (h *head) tag(keyword int) int {
	i := keyword + 1
	if h.is(keyword, "enum") && h.is(i, "class", "struct") {
		i++
	}
	var names []word
	for i < h.end && (h.at(i).kind == name || h.is(i, "::")) && (!h.is(i, "final") || len(names) == 0) {
		names = append(names, h.scan(i))
		i = names[len(names)-1].to
	}
	plain := slices.IndexFunc(names, func(w word) bool { return !w.macro })
	defines := h.is(i, "{", ":", "final") && !h.parameter && (plain < 0 || plain == len(names)-1 && names[plain].args == 0 || names[len(names)-1].macro && names[plain].args == 0 && names[len(names)-1].args == 0)
	announces := h.is(i, ";") && len(names) == 2 && names[0].macro && (h.is(keyword, "class") || annotation.MatchString(names[0].last)) && names[1].args == 0
	if !defines && !announces {
		w := word{from: keyword, to: i, certain: true}
		if len(names) > 0 {
			w.to = names[0].to
			if names[0].args != 0 {
				h.hideAll(names[0].args, w.to)
			}
		}
		h.words = append(h.words, w)
		return w.to
	}
	if h.hideMacros(); plain < 0 {
		plain = len(names) - 1
	}
	for n, w := range names {
		if n != plain || w.args != 0 {
			h.hideAll(w.from, w.to)
		} else {
			h.name = w.last
		}
	}
	if h.opens = inClass; h.is(keyword, "enum") {
		h.opens = inEnum
	}
	return i
}

// settle hides the words that are neither the type nor the name, given where the head ends.
func (h *head) settle(start, end int) int {
	if len(h.words) == 0 {
		return end
	}
	if h.is(end, "}", "") && !h.parameter || end == h.end && !h.parameter {
		h.hideMacros()
		return end
	}
	n := h.nameAmong()
	if n < len(h.words) && h.isInvocation(n) {
		return h.invocation(start, n, end)
	}
	h.keepOneType(h.words[:n], n < len(h.words) && h.words[n].special)
	if n == len(h.words) {
		return end
	}
	for _, w := range h.words[n+1:] {
		if w.macro {
			h.hideAll(w.from, w.to)
		}
	}
	if args := h.words[n].args; args != 0 {
		h.function = true
		h.parameters(args)
	}
	return end
}

// nameAmong returns the word that is declared, or the number of words if none is.
func (h *head) nameAmong() int {
	last := len(h.words) - 1
	switch {
	case h.declared != 0:
		return h.declared - 1
	case h.words[last].starred || h.words[last].certain:
		return len(h.words)
	}
	plain := last
	for plain >= 0 && h.words[plain].macro && !h.words[plain].starred {
		plain--
	}
	if plain == last {
		return last
	}
	if w := &h.words[max(plain, 0)]; plain > 0 && !w.certain && !w.starred && (annotation.MatchString(h.words[plain+1].last) && plain+1 == last ||
		slices.ContainsFunc(h.words[:plain], func(w word) bool { return !w.macro || w.starred })) {
		return plain
	}
	for n := plain + 1; n < last && plain >= 0; n++ {
		if h.words[n].args != 0 && h.takesParameters(h.words[n].args) {
			return n
		}
	}
	if annotation.MatchString(h.words[last].last) && h.words[last].args == 0 && plain >= 0 && plain < last-1 {
		return last - 1
	}
	return last
}

// isInvocation reports whether word n, which seems to be declared, has no type before it and so is a macro.
func (h *head) isInvocation(n int) bool {
	w := h.words[n]
	if w.special || h.parameter || w.last == "" || w.last == "operator" || slices.ContainsFunc(h.words[:n], func(w word) bool { return !w.macro || w.starred }) {
		return false
	}
	if w.args == 0 {
		return n == 0 && w.macro
	}
	return n == 0 && !h.is(w.from+1, "::", "<") || w.macro && !h.takesParameters(w.args)
}

// takesParameters reports whether parentheses hold what only parameters can be.
func (h *head) takesParameters(open int) bool {
	for i := open + 1; i < h.after(open)-1; i++ {
		if kind := h.at(i).kind; kind == builtin || kind >= name && (h.at(i+1).kind >= name || h.is(i+1, "*", "&")) {
			return true
		}
	}
	return h.is(open+1, ")")
}

// invocation hides a macro that is a whole declaration, or turns it into the head of a function.
func (h *head) invocation(start, n, end int) int {
	const stand = "T f()"
	w := h.words[n]
	span := domain.Span{Start: h.at(w.from).start, End: h.at(w.to - 1).span().End}
	switch {
	case h.is(end, ";"):
		h.hideAll(start, end+1)
	case h.is(end, "{") && w.args != 0 && int(span.End-span.Start) >= len(stand):
		h.hideAll(start, end)
		copy(h.Text[span.Start:], stand)
		h.function = true
		found := Head{Span: span, Name: h.at(w.from).span()}
		for from, to := range h.arguments(w.args) {
			if from < to {
				found.Args = append(found.Args, domain.Span{Start: h.at(from).start, End: h.at(to - 1).span().End})
			}
		}
		h.Heads[span.Start] = found
	}
	return end
}

// keepOneType hides all the words before a name but its type.
func (h *head) keepOneType(words []word, none bool) {
	merit := func(w word) int {
		switch {
		case w.certain:
			return 5
		case !w.macro:
			return 4
		case w.starred:
			return 3
		case annotation.MatchString(w.last) && w.args == 0:
			return 0
		case w.args == 0:
			return 2
		}
		return 1
	}
	best := len(words) - 1
	for n := best - 1; n >= 0; n-- {
		if merit(words[n]) > merit(words[best]) {
			best = n
		}
	}
	for n, w := range words {
		switch {
		case w.certain:
		case n != best || none && w.macro:
			// Two plain words on different lines are more likely a missing semicolon than a macro.
			if w.macro || !h.at(words[best].from).first || n > best {
				h.hideAll(w.from, w.to)
			}
		case w.args != 0 && h.isType(w.args+1, w.to-1) && !w.starred: // API(int) f()
			h.hideAll(w.from, w.args+1)
			h.hide(h.at(w.to - 1))
		case w.args != 0:
			h.hideAll(w.args, w.to)
		}
	}
}

// isType reports whether some tokens are all names and stars.
func (t *hider) isType(from, to int) bool {
	for i := from; i < to; i++ {
		if t.at(i).kind < name && !t.is(i, "*") {
			return false
		}
	}
	return from < to
}

func (h *head) parameters(open int) {
	if h.nesting++; h.nesting < maxNesting {
		for i, end := open+1, h.after(open)-1; i < end; i++ {
			p := head{hider: h.hider, end: end, parameter: true}
			for i = p.read(i); i < end && !h.is(i, ","); {
				i = h.after(i)
			}
		}
	}
	h.nesting--
}
