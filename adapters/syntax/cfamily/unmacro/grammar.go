package unmacro

import "strings"

// mend hides what starts at a place and is a macro that only its context gives away, or the class of a pointer to a member.
func (t *hider) mend(i int) {
	switch token := t.at(i); {
	case token.hidden:
	case token.kind == name && (t.isString(i-1) || t.isString(i+1) && looksLikeMacro(token.text) && t.at(i+1).start > token.span().End):
		if !t.is(i-2, "extern", "operator") && !t.is(i+1, "(") { // "%" PRIu64
			t.hide(token)
		}
	case token.kind == name && t.is(i-1, "if") && t.is(i+1, "("), // if CONSTEXPR (
		token.kind == name && t.at(i+1).kind == name && t.is(i-1, "class", "struct") && t.is(i-2, "template"):
		t.hide(token)
	case token.kind == name && t.is(i-1, "]") && t.is(i+1, "(") && t.is(t.after(i+1), ";", "=") && looksLikeMacro(token.text):
		t.hideAll(i, t.after(i+1))
	case token.text == "::" && t.is(i+1, "*") && t.at(i-1).kind == name && !t.is(i-2, "::"): // a pointer to a member is a pointer
		t.hideAll(i-1, i+1)
	case token.text == "template" && t.is(i+1, "<"):
		t.mendTemplateHead(i + 1)
	}
}

func (t *hider) isString(i int) bool { return strings.HasPrefix(t.at(i).text, `"`) }

// mendTemplateHead hides the macros that stand for a whole parameter, as conditions often do.
func (t *hider) mendTemplateHead(open int) {
	end := (&head{hider: t, end: len(t.live)}).angles(open)
	for i := open + 1; i < end; i = t.after(i) {
		if t.is(i-1, ",", "<") && t.at(i).kind == name && looksLikeMacro(t.at(i).text) && t.is(i+1, "(") && t.is(t.after(i+1), ",", ">") {
			t.hideAll(i, t.after(i+1))
			t.Text[t.at(i).start] = 'T'
		}
	}
}
