package unmacro

import (
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
)

// maxNesting bounds the scopes, one in another, that are tidied.
const maxNesting = 200

// hider hides the macros among the tokens that the directives have left. It counts tokens by their place in live.
type hider struct {
	*Source
	live    []int32
	closer  []int32 // of each opening bracket; one that is never closed is its own
	nesting int
}

var none token

func (t *hider) at(i int) *token {
	if i < 0 || i >= len(t.live) {
		return &none
	}
	return &t.tokens[t.live[i]]
}

func (t *hider) is(i int, texts ...string) bool { return slices.Contains(texts, t.at(i).text) }

// after returns the place after a token, or after the brackets that it opens.
func (t *hider) after(i int) int {
	if i >= len(t.closer) {
		return i + 1
	}
	return int(t.closer[i]) + 1
}

func (t *hider) hideAll(from, to int) {
	for i := from; i < min(to, len(t.live)); i++ {
		t.hide(t.at(i))
	}
}

func (t *hider) hideMacros() {
	t.pair()
	t.attributes()
	t.live = slices.DeleteFunc(t.live, func(i int32) bool { return t.tokens[i].hidden })
	t.pair()
	t.declarations(0, len(t.live), "")
}

func (t *hider) pair() {
	t.closer = make([]int32, len(t.live))
	var open []int32
	for i := range t.live {
		t.closer[i] = int32(i)
		switch text := t.at(i).text; text {
		case "(", "[", "{":
			open = append(open, int32(i))
		case ")", "]", "}":
			// A brace closes whatever is left open inside it.
			for len(open) > 0 && text == "}" && !t.is(int(open[len(open)-1]), "{") {
				open = open[:len(open)-1]
			}
			if last := len(open) - 1; last >= 0 && t.is(int(open[last]), "{") == (text == "}") {
				t.closer[open[last]], open = int32(i), open[:last]
			}
		}
	}
}

// attributes hides what compilers allow nearly anywhere, and notes the signs of C++.
func (t *hider) attributes() {
	for i := 0; i < len(t.live); i++ {
		switch t.mend(i); t.at(i).text {
		case "__attribute__", "__attribute", "__declspec", "alignas", "_Alignas", "_Pragma", "__pragma":
			if t.is(i+1, "(") {
				t.hideAll(i, t.after(i+1))
				i = t.after(i+1) - 1
			}
		case "__extension__", "__restrict", "__restrict__", "__cdecl", "__stdcall", "__fastcall", "__inline", "__inline__", "__forceinline",
			"__thread", "_Thread_local", "_Nullable", "_Nonnull":
			t.hide(t.at(i))
		case "[":
			if t.is(i+1, "[") && t.after(i) == t.after(i+1)+1 {
				t.hideAll(i, t.after(i))
				i = t.after(i) - 1
			}
		case "@":
			i = t.objectiveC(i)
		case "::":
			t.CPlusPlus = t.CPlusPlus || t.at(i+1).kind == name
		case "~", "&", "const":
			t.CPlusPlus = t.CPlusPlus || t.isMemberOrReference(i)
		case "template":
			t.CPlusPlus = t.CPlusPlus || t.is(i+1, "<")
		case "class", "namespace", "using", "virtual", "constexpr":
			t.CPlusPlus = t.CPlusPlus || t.at(i+1).kind >= name || t.is(i+1, "{")
		case "public", "private", "protected":
			t.CPlusPlus = t.CPlusPlus || t.is(i+1, ":")
		}
	}
}

// isMemberOrReference knows a destructor, a const method and a reference to const.
func (t *hider) isMemberOrReference(i int) bool {
	switch t.at(i).text {
	case "~":
		return t.is(i-1, ";", "}") && t.is(i+2, "(")
	case "&":
		return t.is(i-2, "const") && t.at(i-1).kind >= name
	}
	return t.is(i-1, ")") && t.is(i+1, ";", "{")
}

// objectiveC hides a declaration that starts with @, and returns its last place.
func (t *hider) objectiveC(i int) int {
	end := i + 1
	if t.is(i+1, "interface", "implementation", "protocol") && !t.is(i+3, ";", ",") {
		for end < len(t.live)-1 && (!t.is(end-1, "@") || !t.is(end, "end")) {
			end++
		}
	} else {
		for end < len(t.live)-1 && !t.is(end, ";") {
			end++
		}
	}
	end = min(end, len(t.live)-1)
	t.hideAll(i, end+1)
	t.Foreign = append(t.Foreign, domain.Span{Start: t.at(i).start, End: t.at(end).span().End})
	return end
}

// looksLikeMacro goes by convention: capitals, or a name that is the compiler's to give.
func looksLikeMacro(word string) bool {
	return strings.HasPrefix(word, "__") || len(word) > 2 && word[0] == '_' && word[len(word)-1] == '_' && word[1] <= 'Z' ||
		len(word) > 1 && !strings.ContainsFunc(word, func(r rune) bool { return r > '_' })
}

// annotation matches the customary names of macros that are neither a type nor what is declared.
var annotation = regexp.MustCompile(`(?i)(api|call|callback|decl|entry)$|(^|_)(export|import|extern|inline|static|const|constexpr|noexcept|` +
	`unused|used|attr|attribute|deprecated|packed|aligned|align|guarded|nodiscard|noreturn|restrict|public|local|visible|hidden|fallthrough|in|out|user|init)(_|$)`)

// declarations tidies the inside of a file, a namespace or a class.
func (t *hider) declarations(i, end int, class string) {
	if t.nesting++; t.nesting > maxNesting {
		i = end
	}
	for afterType := false; i < end; {
		h := head{hider: t, class: class, end: end, typed: afterType}
		i, afterType = h.read(i), false
		if h.whole {
			continue
		}
		for ; i < end && !t.is(i, ";", "{", "}"); i = t.after(i) {
			if t.is(i, "(") && !h.function {
				t.statements(i, t.after(i), true)
			}
			h.initialized = h.initialized || t.is(i, "=") && !h.function
		}
		switch closer := t.after(i) - 1; {
		case !t.is(i, "{"):
		case closer == i: // never closed
			if h.opens == inCode {
				t.statements(i+1, end, false)
				i = end
			}
		case h.opens == inEnum:
			t.enumerators(i+1, closer)
			afterType = true
		case h.opens == inCode:
			t.statements(i+1, closer, h.initialized)
			if (h.function || t.is(i-1, "}")) && class != "" && t.is(closer+1, ";") {
				t.hide(t.at(closer + 1))
			}
		default:
			t.declarations(i+1, closer, h.name)
			afterType = h.opens == inClass
		}
		i = t.after(i)
	}
	t.nesting--
}

// enumerators hides the macros that stand for some members of an enum, or annotate one.
func (t *hider) enumerators(i, end int) {
	for start := i; i < end; i = t.after(i) {
		switch {
		case t.is(i, ","):
			start = i + 1
		case i == start && t.at(i).kind == name && (t.is(i+1, "(") || t.at(i+1).kind == name && t.at(i+1).first):
			if start = i + 1; t.is(start, "(") {
				start = t.after(start)
			}
			if t.is(start, ",") {
				start++
			}
			t.hideAll(i, start)
			i = start - 1
		case i == start+1 && t.at(i).kind == name:
			if t.hide(t.at(i)); t.is(i+1, "(") {
				t.hideAll(i+1, t.after(i+1))
			}
		}
	}
}
