package unmacro

import "strings"

// mend hides what starts at a place and is C++ that the grammar lacks, or a macro that only one context gives away.
func (t *tidier) mend(i int) {
	switch token := t.at(i); {
	case token.hidden:
	case token.kind == name && (t.isString(i-1) || t.isString(i+1) && looksLikeMacro(token.text) && t.at(i+1).start > token.span().End):
		if !t.is(i-2, "extern", "operator") && !t.is(i+1, "(") { // "%" PRIu64
			t.hide(token)
		}
	case token.kind == name && t.is(i-1, "if") && t.is(i+1, "("), // if CONSTEXPR (
		token.kind == name && t.at(i+1).kind == name && t.is(i-1, "class", "struct") && t.is(i-2, "template"),
		token.text == "typename" && t.is(i-1, "using"),
		token.text == "throw" && t.is(i-1, "(", ",") && t.at(i+1).kind == name:
		t.hide(token)
	case token.kind == name && t.is(i-1, "]") && t.is(i+1, "(") && t.is(t.after(i+1), ";", "=") && looksLikeMacro(token.text):
		t.hideAll(i, t.after(i+1))
	case token.kind == literal && strings.Contains(token.text, `\x`): // the grammar wants two digits
		copy(t.Text[token.start:], strings.ReplaceAll(token.text, `\x`, `\n`))
	case token.text == "*" && t.is(i+1, "=") && t.at(i+1).start > token.start+1 && t.is(i+3, ",", ">", ")"): // a parameter with no name
		t.hide(token)
	case token.text == "new":
		t.mendArrayOfPointers(i)
	case token.text == "->" && t.is(i+1, "*"): // the operands are still walked
		t.hide(token)
	case token.text == "::" && t.is(i+1, "*") && t.at(i-1).kind == name && !t.is(i-2, "::"): // a pointer to a member is a pointer
		t.hideAll(i-1, i+1)
	case token.text == "=" && t.is(i+1, "{") && t.is(i+2, "}") && t.is(i+3, ",", ")") && t.at(i-1).kind == name && !t.is(i-2, "."):
		t.Text[t.at(i+1).start], t.Text[t.at(i+2).start] = '0', ' '
	case token.text == "template" && t.is(i+1, "<"):
		t.mendTemplateHead(i + 1)
	}
}

func (t *tidier) isString(i int) bool { return strings.HasPrefix(t.at(i).text, `"`) }

// mendArrayOfPointers leaves `T[n]` of `new T*[n]`, which constructs no T.
func (t *tidier) mendArrayOfPointers(keyword int) {
	i := keyword + 1
	for (t.at(i).kind >= name || t.is(i, "::")) && !t.is(i, "new") {
		i++
	}
	stars := i
	for t.is(i, "*") {
		i++
	}
	if i > stars && t.is(i, "[") {
		t.hideAll(stars, i)
		t.hide(t.at(keyword))
		for j := keyword + 1; j < stars; j++ {
			if t.at(j).kind > name { // a keyword is no operand
				t.hideAll(keyword, stars)
				t.Text[t.at(keyword).start] = '0'
				break
			}
		}
	}
}

// mendTemplateHead hides the macros that stand for a whole parameter, as conditions often do.
func (t *tidier) mendTemplateHead(open int) {
	end := (&head{tidier: t, end: len(t.live)}).angles(open)
	for i := open + 1; i < end; i = t.after(i) {
		if t.is(i-1, ",", "<") && t.at(i).kind == name && looksLikeMacro(t.at(i).text) && t.is(i+1, "(") && t.is(t.after(i+1), ",", ">") {
			t.hideAll(i, t.after(i+1))
			t.Text[t.at(i).start] = 'T'
		}
	}
}
