package template

import (
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// grammar is what the languages of expressions differ in.
type grammar struct {
	// operators are those that are words.
	operators map[string]bool
	// name gives the value of a name that has no receiver. The parser is past it.
	name func(p *parser, name string, start int) facts.ExprID
	// space is the namespace of members.
	space facts.Space
	// loosePipes is set where a filter takes all that is before it, and not only the last operand.
	loosePipes bool
	// spaced is set where a space before a dot or a bracket starts another operand, and | is a plain operator.
	spaced bool
}

// parser reads expressions for their names and strings. It knows no precedence, and passes over what it does not understand.
type parser struct {
	*reader
	*grammar
	code      string // the text up to where the expressions end
	at, depth int
	self      facts.ExprID // what bare names are members of, if anything
	top       facts.Scope  // the outermost scope of the template's own variables
}

// maxDepth bounds the nesting of brackets that is followed.
const maxDepth = 100

func (r *reader) parser(g *grammar, from, to int) *parser {
	return &parser{reader: r, grammar: g, code: r.text[:to], at: from}
}

// next moves past blanks and returns the next byte, or 0 at the end.
func (p *parser) next() byte {
	if p.at = skipBlanks(p.code, p.at); p.at == len(p.code) {
		return 0
	}
	return p.code[p.at]
}

func (p *parser) take(mark string) bool {
	p.next()
	found := strings.HasPrefix(p.code[p.at:], mark)
	if found {
		p.at += len(mark)
	}
	return found
}

// word takes the next name, and returns it with its start. It is empty if none is next.
func (p *parser) word() (name string, start int) {
	c := p.next()
	if start = p.at; isWord(c) || c == '$' {
		for p.at = wordEnd(p.code, start+1); strings.HasPrefix(p.code[p.at:], "$"); {
			p.at = wordEnd(p.code, p.at+1)
		}
	}
	return p.code[start:p.at], start
}

// takeWord takes the next name if it is this one.
func (p *parser) takeWord(wanted string) bool {
	name, start := p.word()
	if name != wanted {
		p.at = start
	}
	return name == wanted
}

// list reads expressions up to a closing bracket, or to the end. One that follows name= or, in braces, name: has that name.
func (p *parser) list(closer byte) (values []facts.ExprID) {
	if p.depth > maxDepth {
		p.at = len(p.code)
	}
	p.depth++
	defer func() { p.depth-- }()
	for p.next(); p.at < len(p.code); p.next() {
		if p.code[p.at] == closer {
			p.at++
			break
		}
		name, start := p.word()
		if name != "" && (closer == '}' && p.take(":") || p.self == 0 && !p.take("==") && p.take("=")) {
			values = append(values, p.Named(name, p.expression()))
			continue
		}
		p.at = start
		if value := p.expression(); p.at > start {
			values = append(values, value)
		} else {
			p.at++
		}
	}
	return values
}

// expression reads operands with operators between. It has a value if it is one operand, or strings that are joined.
func (p *parser) expression() facts.ExprID {
	parts, joined := []facts.ExprID{p.operand()}, true
	value := func() facts.ExprID {
		switch {
		case len(parts) == 1:
			return parts[0]
		case joined:
			return p.Joined(0, parts...)
		}
		return 0
	}
	for {
		switch operator := p.operator(); {
		case operator == "":
			return value()
		case operator != "|" || p.spaced:
			parts, joined = append(parts, p.operand()), joined && (operator == "+" || operator == "~")
		case p.loosePipes:
			parts, joined = []facts.ExprID{p.filter(value())}, true
		default:
			parts[len(parts)-1] = p.filter(parts[len(parts)-1])
		}
	}
}

func (p *parser) operator() string {
	name, start := p.word()
	if name != "" && !p.operators[name] {
		p.at = start
	}
	for name == "" && p.at < len(p.code) && strings.IndexByte("+-*/%~<>=!&|?:^", p.code[p.at]) >= 0 {
		p.at++
	}
	return p.code[start:p.at]
}

var translators = domain.WordSet("translate transloco trans")

// filter reads a filter that is applied to a value. An argument after a colon is read as the next operand.
func (p *parser) filter(input facts.ExprID) facts.ExprID {
	switch name, start := p.word(); {
	case translators[name]:
		p.call(framework.Translate, span(start, p.at), input)
	case name != "":
		p.useTag(name, start)
	}
	return p.postfix(0)
}

func (p *parser) operand() facts.ExprID {
	for p.take("!") || p.take("-") || p.takeWord("not") {
		continue
	}
	c := p.next()
	switch start := p.at; {
	case c == '"' || c == '\'' || c == '`':
		p.at = stringEnd(p.code, start)
		return p.postfix(p.Text(0, p.code[start+1:max(start+1, p.at-1)]))
	case c == '(':
		p.at++
		return p.postfix(append(p.list(')'), 0)[0])
	case c == '[' || c == '{':
		p.at++
		return p.postfix(p.List(0, p.list(c+2)...)) // the closing bracket is the next but one in ASCII
	case c == '.' && p.spaced:
		return p.postfix(0)
	}
	name, start := p.word()
	if name == "" || isDigit(name[0]) {
		return 0
	}
	return p.postfix(p.name(p, name, start))
}

// postfix reads the members, calls and subscripts after an operand.
func (p *parser) postfix(value facts.ExprID) facts.ExprID {
	for p.at < len(p.code) {
		if p.loosePipes {
			p.next()
		}
		switch rest := p.code[p.at:]; {
		case strings.HasPrefix(rest, "?.") || strings.HasPrefix(rest, "!."):
			p.at++
		case strings.HasPrefix(rest, "."):
			start := p.at + 1
			if p.at = start; len(rest) > 1 && isWord(rest[1]) && !isDigit(rest[1]) {
				name, _ := p.word()
				value = p.Use(span(start, p.at), p.Member(value, name, p.space))
			} else {
				p.at, value = wordEnd(p.code, start), 0 // Django's items.0
			}
		case strings.HasPrefix(rest, "(") && !p.spaced:
			p.at++
			if args := p.list(')'); value != 0 {
				value = p.Call(value, args...)
			}
		case strings.HasPrefix(rest, "["):
			p.at++
			p.list(']')
			value = 0
		default:
			return value
		}
	}
	return value
}
