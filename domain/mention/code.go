package mention

import (
	"strings"

	"jarvis/domain"
)

// headers start a line whose dotted names are those of packages.
var headers = domain.WordSet("package import from namespace using module open requires exports")

// bracket is one that is open.
type bracket struct {
	opener     byte
	at         int
	parameters bool // it follows the name of a declaration
	macro      bool
}

// codeRun is the state of one pass over code.
type codeRun struct {
	*scanner
	open          []bracket
	last          byte // the latest that is no space or comment
	headerEnd     int
	functionDepth int // of the brackets around the function whose locals are known
}

func (r *codeRun) innermost() bracket {
	if len(r.open) == 0 {
		return bracket{}
	}
	return r.open[len(r.open)-1]
}

// code scans parsed code up to a closing mark outside all brackets, or up to end. It returns where it stopped.
func (s *scanner) code(at, end int, closer string) int {
	r := codeRun{scanner: s}
	for at < end && !s.isDone(at) {
		c := s.text[at]
		if c == ' ' || c == '\t' {
			at++
			continue
		}
		for len(s.skipped) > 0 && int(s.skipped[0].Start) < at {
			s.skipped = s.skipped[1:]
		}
		if len(s.skipped) > 0 && int(s.skipped[0].Start) == at {
			at, r.last = int(s.skipped[0].End), ';'
			continue
		}
		if stop := s.wordEnd(at, end); stop > at {
			r.word(at, stop)
			at, r.last = stop, 'a'
			continue
		}
		// A page's tag ends the code whatever is open.
		if closer != "" && c == closer[0] && (len(closer) > 1 || len(r.open) == 0) && strings.HasPrefix(s.text[at:end], closer) {
			return at
		}
		if n := s.comment(at, end); n > 0 {
			at += n
			continue
		}
		if at = r.punctuation(at, end); c > ' ' {
			r.last = c
		}
	}
	return end
}

// comment scans the comment that starts at an offset, and returns its length.
func (s *scanner) comment(at, end int) int {
	if c := s.text[at]; c != '/' && c != '#' && c != '-' && (c != '\n' || s.at(at+1) != '=') {
		return 0
	}
	text := &s.language.Text
	n, kind := text.Comment(s.text[:end], at), Prose
	if n > 0 && startsWithAny(s.text[at:end], text.Directives) {
		kind = Code
	}
	s.words(at, at+n, kind)
	return n
}

// punctuation takes in what starts at an offset, and returns the offset after it.
func (r *codeRun) punctuation(at, end int) int {
	switch c, rest := r.text[at], r.text[at:end]; c {
	case '(', '[', '{':
		macro := r.innermost().macro || r.language.Text.Macros && r.opensMacro(at)
		r.open = append(r.open, bracket{c, at, r.literals.Label != 0 && c == '(' && r.declared.has(at-1), macro})
	case ')', ']', '}':
		if r.open = r.open[:max(len(r.open)-1, 0)]; c == '}' && len(r.open) == r.functionDepth {
			r.locals = nil
		}
	case '\\':
		return at + 2
	case '"', '\'', '`':
		return r.quoted(at, end)
	case '/':
		if (r.language.Text.Regexps || r.literals.Symbols) && strings.IndexByte("(,=:[!&|?~{;", r.last) >= 0 {
			return r.regexp(at, end)
		}
	case '%':
		if r.literals.Symbols {
			return r.percentLiteral(at, end)
		}
	case '<':
		if r.literals.Heredoc != "" && strings.HasPrefix(rest, r.literals.Heredoc) {
			return r.heredoc(at, end)
		}
	}
	return at + 1
}

// opensMacro reports whether a bracket is that of name!(…), #[…] or macro_rules! name {…}.
func (r *codeRun) opensMacro(at int) bool {
	before := strings.TrimRight(r.text[max(0, at-maxWord):at], " ")
	return r.last == '#' || r.last == '!' && inWord[r.before(max(0, at-maxWord)+len(before)-1)] ||
		strings.HasSuffix(before[:strings.LastIndexByte(before, ' ')+1], "macro_rules! ")
}

// word reports a name in code, unless the extractor has read it or it may be a local.
func (r *codeRun) word(start, end int) {
	if r.inCode != nil {
		r.inCode(start, end, r.innermost(), r.last)
	}
	before := r.before(start)
	if (before == '\n' || before == 0) && headers[r.text[start:end]] {
		r.headerEnd = r.lineEnd(end, len(r.text))
	}
	member := before == '.' && r.before(start-1) != '.' || before == '>' && r.before(start-1) == '-'
	var kind Kind
	switch {
	case r.literals.Symbols && before == ':' && r.before(start-1) != ':':
		r.report(start, end, Code) // whether its use is bound is not known yet
		return
	case r.broken && !r.sound.has(start):
		kind = Unparsed
	case member && start > r.headerEnd, r.language.Names.Unread:
		kind = Code
	case r.innermost().macro && before != '$' && !r.locals[r.text[start:end]]:
		kind = Code
	case r.isLabel(end):
		kind = Label
	default:
		if r.language.Text.Macros {
			r.noteLocal(start, end)
		}
		return
	}
	if !r.used.has(start) {
		r.report(start, end, kind)
	}
}

// noteLocal remembers the names that a function's code binds outside macros, to know them inside one.
func (r *codeRun) noteLocal(start, end int) {
	if word := r.text[start:end]; word == "fn" {
		r.locals, r.functionDepth = map[string]bool{}, len(r.open)
	} else if r.locals != nil && !r.used.has(start) && !r.declared.has(start) {
		r.locals[word] = true
	}
}

// isLabel reports whether the word that ends at an offset names an argument or is a key.
func (r *codeRun) isLabel(end int) bool {
	d, in := &r.literals, r.innermost()
	if d.Label == 0 || r.at(end) != d.Label || r.at(end+1) == d.Label || in.parameters {
		return false
	}
	return d.Label == ':' || in.opener == '(' && (r.last == '(' || r.last == ',')
}
