package template

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/framework"
)

var razor = &Dialect{Name: "razor", Family: "dotnet", Host: ".cs", read: readRazor, element: razorElement}

// razorPage is a Razor file that is being turned into a class. Razor has no closing marks, so it is parsed and not scanned.
type razorPage struct {
	*reader
	usings, members, body program
	depth                 int
}

// razorView finds where code names a view, up to the name.
var razorView = regexp.MustCompile(`\b(?:(?:Render)?Partial(?:Async)?\(|Layout\s*=)\s*"`)

func readRazor(r *reader) {
	p := &razorPage{reader: r}
	p.markup(0, len(r.text), false)
	r.run(slices.Concat(p.usings, program{{text: "class RazorView {\n"}}, p.members, program{{text: "async void Render() {\n"}}, p.body, program{{text: "}}\n"}}))
	for _, piece := range r.pieces {
		if piece.kind == comment {
			continue
		}
		for _, m := range razorView.FindAllStringIndex(r.text[piece.start:piece.end], -1) {
			name, at := r.literal(piece.start+m[1]-1, piece.end)
			r.razorInclude(name, int(at.Start), int(at.End))
		}
	}
}

// razorInclude asks for a view by its path, or by its name from the file's folder outwards and then among the shared ones.
func (r *reader) razorInclude(name string, from, to int) {
	if strings.HasSuffix(name, ".cshtml") || strings.HasPrefix(name, "~/") || strings.HasPrefix(name, "/") {
		r.include(span(from, to), below(path.Join(path.Dir(r.Header.Path), name), "Views", "Pages"))
		return
	}
	var names []string
	for dir := path.Dir(below(r.Header.Path, "Views", "Pages")); dir != "."; dir = path.Dir(dir) {
		names = append(names, path.Join(dir, name))
	}
	r.include(span(from, to), append(names, name, path.Join("Shared", name))...)
}

func razorElement(r *reader, t *tag) {
	if a, ok := t.attribute("name"); ok && t.name == "partial" {
		name, _, computed := strings.Cut(r.text[a.from:a.to], "@")
		if computed {
			name += hole
		}
		r.razorInclude(name, a.from, a.to)
	} else if isUpper(t.name[0]) && path.Ext(r.Header.Path) == ".razor" {
		r.call(framework.Component, span(t.start, t.start+len(t.name)), r.Text(0, framework.LastWord(t.name)+".razor"))
	}
}

// emit adds code to the body.
func (p *razorPage) emit(before string, from, to int, after string) {
	p.body.add(before, from, to, after)
	p.pieces = append(p.pieces, piece{kind: statement, start: from, end: to})
}

// markup reads text with code in it. With element set, it stops after the element that it starts at.
func (p *razorPage) markup(at, end int, element bool) int {
	text, open, inTag := p.text[:end], 0, ""
	for at = skipTo(text, at, "@<>-"); at < end; at = skipTo(text, at, "@<>-") {
		switch rest := text[at:]; {
		case rest[0] == '@':
			at = p.transition(at, end)
			continue
		case strings.HasPrefix(rest, `-for="`) && len(rest) > len(`-for="`) && isLetter(rest[len(`-for="`)]): // asp-for names a member of the model
			from := at + len(`-for="`)
			p.body.add("_ = Model.", from, p.implicitEnd(from, end), ";\n")
		case startsTag(text, at):
			inTag, open = text[at+1:wordEnd(text, at+1)], open+1
		case strings.HasPrefix(rest, "</"):
			inTag = "/"
		case rest[0] == '>' && inTag != "":
			if inTag == "/" || text[at-1] == '/' || voidElements[inTag] {
				open--
			}
			if inTag = ""; element && open <= 0 {
				return at + 1
			}
		}
		at++
	}
	return end
}

var (
	razorStatements = domain.WordSet("if for foreach while do switch try lock using")
	razorContinuers = domain.WordSet("else catch finally")
	// razorLines are the directives that take the rest of their line and name no member.
	razorLines = domain.WordSet("page addTagHelper removeTagHelper tagHelperPrefix attribute typeparam rendermode preservewhitespace section")
)

// transition reads what follows an "@", and returns where that ends.
func (p *razorPage) transition(at, end int) int {
	text, from := p.text[:end], at+1
	rest, word := text[from:], text[from:wordEnd(text, from)]
	switch next := skipBlanks(text, from+len(word)); {
	case strings.HasPrefix(rest, "*"):
		stop := skipPast(text, from, "*@")
		p.pieces = append(p.pieces, piece{kind: comment, start: at, end: stop})
		return stop
	case strings.HasPrefix(rest, "@"):
		return from + 1
	case strings.HasPrefix(rest, "{"):
		return p.block(from, end, false)
	case strings.HasPrefix(rest, "("):
	case word == "" || at > 0 && isWord(text[at-1]): // an address
		return from
	case (word == "code" || word == "functions") && strings.HasPrefix(text[next:], "{"):
		body := p.body
		p.body = nil
		stop := p.block(next, end, false)
		p.members, p.body = append(p.members, p.body...), body
		return stop
	case razorStatements[word] && (strings.HasPrefix(text[next:], "(") || strings.HasPrefix(text[next:], "{")):
		return p.statement(from, end)
	case strings.HasPrefix(rest[len(word):], " ") && p.directive(word, next, end), word == "page" && at == 0 && next > from+len(word):
		return skipTo(text, from, "{\r\n")
	case word == "await":
		from = next
	default:
		// Blazor's attributes, as in @onclick="Save", have code for their values.
		if value := skipTo(text, from, blanks+"=<>\"@"); strings.HasPrefix(text[value:], `="`) && at > 0 && text[at-1] <= ' ' {
			if from = value + len(`="`); !strings.HasPrefix(text[from:], "@") && !strings.Contains(text[at:value], ":format") {
				p.emit("_ = ", from, skipTo(text, from, `"`), ";\n")
				return skipTo(text, from, `"`)
			}
			return from
		}
	}
	stop := p.implicitEnd(from, end)
	p.emit("_ = ", from, stop, ";\n")
	p.pieces[len(p.pieces)-1].start = at
	return stop
}

// directive reads the rest of a line after a directive's name, and reports whether that is one.
func (p *razorPage) directive(name string, from, end int) bool {
	if name != "model" && name != "inject" && name != "using" && name != "namespace" && name != "inherits" && name != "implements" && name != "layout" {
		return razorLines[name]
	}
	to := from + len(strings.TrimRight(p.text[from:skipTo(p.text[:end], from, "\r\n")], "; \t"))
	switch name {
	case "model":
		p.members.add("", from, to, " Model;\n")
	case "inject":
		split := from + strings.LastIndexAny(p.text[from:to], " \t") + 1
		p.members.add("", from, split, p.text[split:to]+";\n")
	case "using":
		p.usings.add("using ", from, to, ";\n")
	case "namespace": // its names are in scope, and so are those of the namespaces around it
		for at := from; at < to; at++ {
			at = wordEnd(p.text[:to], at)
			p.usings = append(p.usings, part{text: "using " + p.text[from:min(at, from+maxString)] + ";\n"})
		}
	default:
		p.members.add("", from, to, " "+name+";\n")
	}
	return true
}

// implicitEnd returns the end of an expression that has no spaces but in brackets: Model.Items[0].Format("a b").
func (p *razorPage) implicitEnd(at, end int) int {
	text := p.text[:end]
	if strings.HasPrefix(text[at:], "(") {
		at, _ = bracketEnd(text, at)
		return at
	}
	for at = wordEnd(text, at); at < end; {
		dotted := strings.TrimPrefix(strings.TrimPrefix(text[at:], "?"), "!")
		switch {
		case text[at] == '(' || text[at] == '[':
			at, _ = bracketEnd(text, at)
		case len(dotted) > 1 && dotted[0] == '.' && isWord(dotted[1]):
			at = wordEnd(text, end-len(dotted)+1)
		default:
			return at
		}
	}
	return at
}

// statement reads a statement with blocks, as in @if (a) { … } else { … }.
func (p *razorPage) statement(at, end int) int {
	text, loops := p.text[:end], strings.HasPrefix(p.text[at:], "do")
	for {
		brace := skipTo(text, at, "({")
		for brace < end && text[brace] == '(' {
			brace, _ = bracketEnd(text, brace)
			brace = skipTo(text, brace, "({")
		}
		if p.emit("", at, brace, ""); brace == end {
			return end
		}
		stop := p.block(brace, end, true)
		if at = skipBlanks(text, stop); loops {
			p.body = append(p.body, part{text: " while (true);\n"})
		}
		if !razorContinuers[text[at:wordEnd(text, at)]] {
			return stop
		}
	}
}

// block reads the code in the braces that open at an offset, in which a statement may be markup. Scoped keeps the braces.
func (p *razorPage) block(start, end int, scoped bool) int {
	if p.depth > maxDepth {
		return end
	}
	p.depth++
	defer func() { p.depth-- }()
	text, from, depth, last := p.text[:end], start+1, 1, byte('{')
	if scoped {
		p.body = append(p.body, part{text: "{"})
		defer func() { p.body = append(p.body, part{text: "}\n"}) }()
	}
	for at := skipBlanks(text, from); at < end; at = skipBlanks(text, at) {
		rest, between := text[at:], strings.IndexByte("{};:", last) >= 0
		switch c := rest[0]; {
		case strings.HasPrefix(rest, "//"):
			at = skipTo(text, at, "\n")
		case strings.HasPrefix(rest, "/*"):
			at = skipPast(text, at, "*/")
		case between && strings.HasPrefix(rest, "<!--"):
			p.emit("", from, at, "\n")
			at = skipPast(text, at, "-->")
			from = at
		case between && (startsTag(text, at) || c == '@' && !strings.HasPrefix(rest, `@"`)), strings.HasPrefix(rest, "@*"):
			p.emit("", from, at, "\n")
			if c == '<' {
				at = p.markup(at, end, true)
			} else if strings.HasPrefix(rest, "@:") {
				at = p.markup(at+len("@:"), skipTo(text, at, "\n"), false)
			} else {
				at = p.transition(at, end)
			}
			from = at
		case c == '"' || c == '\'':
			at, last = stringEnd(text, at), c
		case c == '}' && depth == 1:
			p.emit("", from, at, "\n")
			return at + 1
		default:
			depth += strings.Count(rest[:1], "{") - strings.Count(rest[:1], "}")
			at, last = at+1, c
		}
	}
	p.emit("", from, end, "\n")
	return end
}
