package scala

import (
	"bytes"
	"regexp"
	"sync"

	"jarvis/adapters/syntax/respell"
)

// respelling is a text, and beside it its code, in which what the grammar lacks is sought.
type respelling struct{ text, code []byte }

// rule rewrites the first group of each match. It is tried only on the lines that hold its word.
type rule struct {
	word    string
	pattern *regexp.Regexp
	apply   func(r respelling, start, end int)
}

func with(text string) func(r respelling, start, end int) {
	return func(r respelling, start, end int) {
		respell.Blank(r.text[start:end])
		copy(r.text[start:end], text)
	}
}

var newer = sync.OnceValue(func() []rule {
	re := regexp.MustCompile
	return []rule{
		{"given", re(`^\s*(?:(?:private|protected)(?:\[\w+\])? |(?:final|inline|transparent|lazy|override) )*(given) `), respelling.given},
		// An annotation stands in for a modifier, since blanks would indent the line.
		{"enum ", re(`^\s*(p)(?:rivate|rotected)(?:\[\w+\])? enum `), with("@")},
		{".match", re(`(\.)match\s*\{?\s*$`), func(r respelling, start, end int) { r.text[start] = ' '; r.join(start) }},
		{"case ()", re(`\bcase (\(\))`), with("__")},
		{"end ", re(`^\s*(end) (?:[^\w\s]|\w+ +\S)`), with("enD")},
		{"extension", re(`\b(e)xtension\s*(?:[^\s\w(\[]|$)`), with("x")},
		{"inline(", re(`\b(i)nline\(`), with("x")},
		{"=> }", re(`=>( )\}`), with("0")},
		{"⇒", re(`(⇒)`), with("=>")},
		{"←", re(`(←)`), with("<-")},
		{")[", re(`\)(\[[^()]*\])\(`), with("")},
		{"] =>", re(`[:=(] *(\[[\w, <:]*\] =>) `), with("")},
		{": {", re(`[\[,] *[A-Z]\w*(?:\[_\])?: (\{[\w, .]+\}) *[,\]]`), func(r respelling, start, end int) {
			copy(r.text[start:], bytes.ReplaceAll(r.text[start:end], []byte(","), []byte(":")))
			r.text[start], r.text[end-1] = ' ', ' '
		}},
		{" = ", re(`\b(?:val|case) [\w.]*(\()\w+ = `), respelling.namedPatterns},
		{"&&", re(`\S +&&(\s*)$`), respelling.joinNext},
		{"||", re(`\S +\|\|(\s*)$`), respelling.joinNext},
	}
})

// respelled rewrites the syntax of Scala 3 that is newer than the grammar.
func respelled(text []byte) respelling {
	r := respelling{bytes.Clone(text), code(text)}
	for at := 0; at < len(text); {
		end := lineEnd(r.code, at)
		line := r.code[at:end]
		if rest := bytes.TrimLeft(line, " \t"); startsWithOperator(rest) {
			r.join(end - len(rest))
		}
		for _, rule := range newer() {
			if bytes.Contains(line, []byte(rule.word)) {
				for _, match := range rule.pattern.FindAllSubmatchIndex(line, -1) {
					rule.apply(r, at+match[2], at+match[3])
				}
			}
		}
		at = end + 1
	}
	r.namedTuples()
	return r
}

// startsWithOperator reports whether a line goes on with the expression above it.
func startsWithOperator(line []byte) bool {
	operator, _, spaced := bytes.Cut(line, []byte(" "))
	return spaced && len(operator) > 0 && len(bytes.Trim(operator, "|&+-*/%^<>=!:~?")) == 0 && string(operator) != "=>" && string(operator) != ":"
}

// join puts what starts a line at an offset on the line of the code before it.
func (r respelling) join(at int) {
	for at--; at >= 0 && r.code[at] <= ' '; at-- {
		r.text[at] = ' '
	}
}

func (r respelling) joinNext(_, end int) {
	r.join(len(r.code) - len(bytes.TrimLeft(r.code[end:], " \t\r\n")))
}

// labels visits the names that start the elements of a list in brackets and are followed by a mark.
func (r respelling) labels(open int, mark string, visit func(label []byte)) {
	depth := 0
	for at, end := open, closer(r.code, open); at < end; at++ {
		if depth += nesting(r.code[at]); depth != 1 || at != open && r.code[at] != ',' {
			continue
		}
		rest := bytes.TrimLeft(r.code[at+1:end], " \t\r\n")
		if after := bytes.TrimLeftFunc(rest, isWordRune); len(after) < len(rest) && bytes.HasPrefix(after, []byte(mark)) {
			visit(r.text[end-len(rest) : end-len(after)+len(mark)])
		}
	}
}

func isWordRune(c rune) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func (r respelling) namedPatterns(open, _ int) {
	r.labels(open, " = ", func(label []byte) {
		respell.Blank(label)
		copy(label, "_ @")
	})
}

// namedTuples blanks the names in the types of tuples and of functions' parameters.
func (r respelling) namedTuples() {
	var open []byte
	typed, alias := false, false // whether the line so far ends in a type, and defines one
	for at, c := range r.code {
		switch {
		case c == '\n':
			typed, alias = false, false
		case c == 't' && bytes.HasPrefix(r.code[at:], []byte("type ")) && (at == 0 || r.code[at-1] <= ' '):
			alias = true
		case c == ':' || c == '=' && !bytes.HasPrefix(r.code[at:], []byte("=>")):
			typed = c == ':' || alias
		case nesting(c) < 0:
			open = open[:max(len(open)-1, 0)]
		case nesting(c) > 0:
			before := r.code[:at]
			inList := len(open) > 0 && open[len(open)-1] == '['
			follows := bytes.HasSuffix(before, []byte(": ")) && !bytes.HasSuffix(before, []byte(":: ")) ||
				alias && bytes.HasSuffix(before, []byte("= ")) || typed && bytes.HasSuffix(before, []byte("=> "))
			if c == '(' && (inList || follows && !r.takesBlock(at)) {
				r.labels(at, ": ", respell.Blank)
			}
			open = append(open, c)
		}
	}
}

// takesBlock reports whether a list in brackets is the parameters of a function whose body is on the next lines.
func (r respelling) takesBlock(open int) bool {
	end := closer(r.code, open)
	near := r.code[:min(len(r.code), end+maxHead)]
	return end > 0 && string(bytes.TrimSpace(near[end:lineEnd(near, end)])) == "=>"
}

// given makes a method of a given in a form that the grammar lacks. Its members become a refinement of that method's result.
func (r respelling) given(start, end int) {
	var colons, arrows, withs []int
	stop := end
	for ; stop < min(len(r.code), end+maxHead) && r.code[stop] != '\n' && r.code[stop] != '{' && !bytes.HasPrefix(r.code[stop:], []byte(" = ")) &&
		!bytes.HasPrefix(r.code[stop:], []byte(" =\n")); stop++ {
		switch rest := r.code[stop:]; {
		case nesting(rest[0]) > 0:
			stop = max(stop, closer(r.code, stop)-1)
		case rest[0] == ':':
			colons = append(colons, stop)
		case bytes.HasPrefix(rest, []byte("=>")):
			arrows = append(arrows, stop)
		case bytes.HasPrefix(rest, []byte(" with")) && (len(rest) == len(" with") || rest[len(" with")] <= ' '):
			withs = append(withs, stop)
		}
	}
	last := len(bytes.TrimRight(r.code[:stop], " \r"))
	opens := len(colons) > 0 && colons[len(colons)-1] == last-1
	if opens {
		colons = colons[:len(colons)-1]
	}
	if !opens && len(arrows) == 0 && len(withs) < 2 {
		return
	}
	if n := len(withs) - 1; n >= 0 && withs[n]+len(" with") == last {
		with(":")(r, withs[n], last)
	}
	copy(r.text[start:], "def g")
	from := end
	if len(colons) > 0 {
		if from = colons[0] + 1; isWordRune(rune(r.code[end+1])) {
			r.text[end-1] = ' ' // it has a name
		}
		r.text[colons[0]], r.code[colons[0]] = ' ', ' '
	}
	colon := max(from-1, end)
	for _, arrow := range arrows {
		if condition := bytes.TrimSpace(r.code[from:max(from, arrow)]); len(condition) > 0 && condition[0] != '[' && !bytes.Contains(condition, []byte(":")) {
			respell.Blank(r.text[from:arrow])
		}
		from, colon = arrow+len("=>"), arrow
		respell.Blank(r.text[arrow:from])
		respell.Blank(r.code[arrow:from])
	}
	r.text[colon] = ':'
}
