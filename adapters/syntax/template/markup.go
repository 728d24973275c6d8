package template

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// tag is a start tag.
type tag struct {
	name       string
	start, end int // of its name, and of all of it
	attributes []attribute
	empty      bool // no end tag follows
}

type attribute struct {
	name     string
	from, to int // of its value
}

func (t *tag) attribute(name string) (attribute, bool) {
	for _, a := range t.attributes {
		if strings.EqualFold(a.name, name) {
			return a, true
		}
	}
	return attribute{}, false
}

var voidElements = domain.WordSet("area base br col embed hr img input link meta source track wbr")

func startsTag(text string, at int) bool {
	return text[at] == '<' && at+1 < len(text) && isLetter(text[at+1])
}

// tagAt reads the tag that starts at an offset. An HTML parser will not do: it folds the case of names, and gives no offsets.
func tagAt(text string, at int) *tag {
	t := &tag{start: at + 1}
	at = skipTo(text, t.start, blanks+"/>"+hole)
	t.name = text[t.start:at]
	for at = skipBlanks(text, at); at < len(text) && text[at] != '>'; at = skipBlanks(text, at) {
		if t.empty = text[at] == '/'; t.empty || text[at] == hole[0] {
			at++
			continue
		}
		end := skipTo(text, at+1, blanks+"=/>"+hole)
		a := attribute{name: text[at:end], from: end, to: end}
		if at = skipBlanks(text, end); strings.HasPrefix(text[at:], "=") {
			if a.from = skipBlanks(text, at+1); a.from < len(text) && (text[a.from] == '"' || text[a.from] == '\'') {
				a.from++
				a.to = skipTo(text, a.from, text[a.from-1:a.from])
				at = min(a.to+1, len(text))
			} else {
				a.to = skipTo(text, a.from, blanks+">")
				at = a.to
			}
		}
		t.attributes = append(t.attributes, a)
	}
	t.end, t.empty = min(at+1, len(text)), t.empty || voidElements[t.name]
	return t
}

// eachTag reads the start tags of the text, in which the pieces count for nothing.
func (r *reader) eachTag(visit func(*tag)) {
	masked := []byte(r.text)
	for _, p := range r.pieces {
		clear(masked[p.start:p.end])
	}
	text := string(masked)
	for at := skipTo(text, 0, "<"); at < len(text); at = skipTo(text, at, "<") {
		switch {
		case strings.HasPrefix(text[at:], "<!--"):
			at = skipPast(text, at, "-->")
		case startsTag(text, at):
			t := tagAt(text, at)
			if visit(t); t.name == "script" && !t.empty {
				t.end = skipPast(text, t.end, "</script")
			}
			at = t.end
		default:
			at++
		}
	}
}

// elements records the requests that forms, links and htmx's attributes make.
func (r *reader) elements() {
	if r.dialect.Family == "js" { // its router and its handlers take links and forms
		return
	}
	r.eachTag(func(t *tag) {
		for _, a := range t.attributes {
			switch verb, htmx := strings.CutPrefix(strings.TrimPrefix(a.name, "data-"), "hx-"); {
			case htmx && slices.Contains([]string{"get", "post", "put", "patch", "delete"}, verb):
				r.request(framework.Request, a, verb)
			case a.name == "action" && t.name == "form":
				r.request(framework.Request, a, r.methodOf(t))
			case a.name == "formaction":
				r.request(framework.Follow, a, "")
			case a.name == "href" && t.name == "a" && r.dialect.read != nil:
				r.request(framework.Follow, a, "GET")
			}
		}
		if r.dialect.element != nil {
			r.dialect.element(r, t)
		}
	})
}

// methodOf returns the method of a form. Blade's @method in it has the last word.
func (r *reader) methodOf(form *tag) string {
	for _, p := range r.pieces[r.pieceAfter(form.end):] {
		if strings.Contains(r.text[form.end:p.start], "</form") || p.start > form.end+maxForm {
			break
		}
		if open, ok := strings.CutPrefix(r.text[p.from:p.to], "method("); ok && p.kind == directive {
			method, _ := r.literal(p.to-len(open), p.to)
			return method
		}
	}
	a, _ := form.attribute("method")
	if method := r.text[a.from:a.to]; wordEnd(method, 0) == len(method) {
		return cmp.Or(method, "GET")
	}
	return hole
}

// maxForm bounds how far into a form its method is looked for.
const maxForm = 2000

func (r *reader) pieceAfter(offset int) int {
	i, _ := slices.BinarySearchFunc(r.pieces, offset, func(p piece, offset int) int { return p.start - offset })
	return i
}

// request asks for the URL in an attribute, if that is a path from the root or a form's named route.
func (r *reader) request(function string, a attribute, method string) {
	var parts []facts.ExprID
	var spelled string
	at, named := a.from, false
	for _, p := range r.pieces[r.pieceAfter(a.from):r.pieceAfter(a.to)] {
		parts, spelled = append(parts, r.Text(0, r.text[at:p.start]), p.value), spelled+r.text[at:p.start]+hole
		at, named = min(p.end, a.to), named || p.value != 0
	}
	parts, spelled = append(parts, r.Text(0, r.text[at:a.to])), spelled+r.text[at:a.to]
	rooted := strings.HasPrefix(strings.TrimPrefix(spelled, hole), "/") && !strings.HasPrefix(spelled, "//")
	if rooted || named && function == framework.Request {
		r.call(function, span(a.from, a.to), r.Joined(0, parts...), r.key(method))
	}
}
