package template

import (
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

var angular = &Dialect{Name: "angular", Family: "js", read: func(r *reader) {
	r.angular(0, len(r.text), r.Name(rules.ComponentOf+r.Header.Path, facts.Values))
}}

// Angular reads the template that stands in a part of a component's source. Self is an instance of the component.
func Angular(b *facts.Builder, text string, part domain.Span, self facts.ExprID) {
	(&reader{Builder: b, text: text}).angular(int(part.Start), int(part.End), self)
}

var angularConstants = domain.WordSet("true false null undefined typeof void")

// angularGrammar takes a bare name for a variable of the template, or else for a member of the component.
var angularGrammar = &grammar{space: facts.Values, loosePipes: true, operators: domain.WordSet("in"), name: func(p *parser, name string, start int) facts.ExprID {
	if v, scope, ok := p.Lookup(name, facts.Values); ok && scope >= p.top {
		return v.Value
	}
	switch {
	case name == "this":
		return p.self
	case name[0] == '$' || angularConstants[name]:
		return 0
	}
	return p.Use(span(start, p.at), p.Member(p.self, name, facts.Values))
}}

// view is an Angular template that is being read.
type view struct {
	*reader
	self facts.ExprID
	top  facts.Scope
	// open has the elements that are open, and "}" for each block. Each has a scope, up to maxDepth of them.
	open   []string
	counts map[string]int
}

func (r *reader) angular(at, end int, self facts.ExprID) {
	v := &view{reader: r, self: self, top: r.Open(), counts: map[string]int{}}
	defer r.Close()
	text := r.text[:end]
	v.references(text[at:])
	for at = skipTo(text, at, "<{}@"); at < end; at = skipTo(text, at, "<{}@") {
		switch rest := text[at:]; {
		case strings.HasPrefix(rest, "<!--"):
			at = skipPast(text, at, "-->")
		case strings.HasPrefix(rest, "</"):
			v.leave(text[at+2 : skipTo(text, at+2, blanks+"<>")])
			at += 2
		case startsTag(text, at):
			t := tagAt(text, at)
			v.element(t)
			at = t.end
		case strings.HasPrefix(rest, "{{"):
			at = v.interpolation(at, end)
		case rest[0] == '@':
			at = v.block(at+1, end)
		case rest[0] == '{': // of a message with plurals
			v.enter("}")
			at++
		case rest[0] == '}':
			v.leave("}")
			at++
		default:
			at++
		}
	}
	for len(v.open) > 0 {
		v.leave(v.open[len(v.open)-1])
	}
}

// references binds the names that elements are given, as in <input #box>, which hold in the whole template.
func (v *view) references(text string) {
	for at := skipTo(text, 0, "#"); at < len(text); at = skipTo(text, at+1, "#") {
		if end := wordEnd(text, at+1); at > 0 && text[at-1] <= ' ' && end > at+1 {
			v.let(text[at+1:end], 0)
		}
	}
}

func (v *view) let(name string, value facts.ExprID) {
	v.Bind(facts.Variable{Name: name, Value: value, Space: facts.Values})
}

func (v *view) enter(name string) {
	if v.open = append(v.open, name); len(v.open) <= maxDepth {
		v.Open()
	}
	v.counts[name]++
}

// leave ends the innermost element of a name, and those that were left open in it.
func (v *view) leave(name string) {
	for count := v.counts[name]; count > 0 && v.counts[name] == count; v.open = v.open[:len(v.open)-1] {
		if v.counts[v.open[len(v.open)-1]]--; len(v.open) <= maxDepth {
			v.Close()
		}
	}
}

func (v *view) code(from, to int) *parser {
	p := v.parser(angularGrammar, from, to)
	p.self, p.top = v.self, v.top
	return p
}

func (v *view) interpolation(at, end int) int {
	end = skipPast(v.text[:end], at, "}}")
	v.code(at+len("{{"), end).list('}')
	return end
}

func (v *view) element(t *tag) {
	v.enter(t.name)
	if strings.Contains(t.name, "-") && !strings.HasPrefix(t.name, "ng-") {
		v.useTag(t.name, t.start)
	}
	for _, a := range t.attributes {
		if name, ok := strings.CutPrefix(a.name, "let-"); ok {
			v.let(name, 0)
		} else if a.name[0] == '*' {
			v.clauses(v.code(a.from, a.to))
		}
	}
	for _, a := range t.attributes {
		if a.name[0] == '[' || a.name[0] == '(' {
			v.code(a.from, a.to).list(0)
			continue
		}
		for at := a.from; strings.Contains(v.text[at:a.to], "{{"); {
			at = v.interpolation(at+strings.Index(v.text[at:a.to], "{{"), a.to)
		}
	}
	if t.empty {
		v.leave(t.name)
	}
}

var angularBlocks = domain.WordSet("if else for empty switch case default defer placeholder loading error")

// block reads the head of @if, @for and the like, or a @let, and returns where it ends.
func (v *view) block(at, end int) int {
	p := v.code(at, end)
	name, _ := p.word()
	if name == "let" {
		variable, _ := p.word()
		p.take("=")
		v.let(variable, p.expression())
	}
	if !angularBlocks[name] {
		return p.at
	}
	v.enter("}")
	if p.takeWord("if"); p.next() == '(' {
		start := p.at + 1
		p.at, _ = bracketEnd(p.code, p.at)
		head := v.code(start, p.at)
		if name == "for" {
			v.loop(head)
		}
		if name != "defer" && name != "placeholder" && name != "loading" { // these take no expression
			v.clauses(head)
		}
	}
	p.take("{")
	return p.at
}

// loop binds the variable of `item of items` or `item = value`.
func (v *view) loop(p *parser) {
	name, _ := p.word()
	var value facts.ExprID
	if p.takeWord("of") {
		value = v.Custom(rules.OpElement, p.expression(), 0)
	} else if p.take("=") {
		p.word()
	}
	v.let(name, value)
}

// clauses reads what a structural directive or a block is given: `let item of items; trackBy: id`, `user$ | async as user; else other`.
func (v *view) clauses(p *parser) {
	var last facts.ExprID
	for first, lets := true, false; p.next() != 0; first = false {
		switch start := p.at; {
		case p.take(";"):
			lets = false
		case p.takeWord("let"), lets && p.take(","):
			lets = true
			v.loop(p)
		case p.takeWord("as"):
			name, _ := p.word()
			v.let(name, last)
		default:
			if !first { // a key comes before the expression
				p.word()
				p.take(":")
			}
			if p.takeWord("as") {
				p.at, last = p.at-len("as"), 0
			} else if last = p.expression(); p.at == start {
				p.at++
			}
		}
	}
}
