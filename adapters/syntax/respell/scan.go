package respell

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
)

// Form is one way to write a comment or a literal. One with nothing but Open is a mark that starts like a comment.
type Form struct {
	// Open and Close stand around it. A comment with no Close ends with its line.
	Open, Close string
	// Hole opens code inside a string, up to the bracket that closes it.
	Hole string
	// Whole, if set, must match from Open on, and is the whole literal. Its group, if any, is the word that ends a here-document.
	Whole *regexp.Regexp
	Is    Trait
}

// Trait is what sets a Form apart.
type Trait uint8

// The traits of forms.
const (
	Comment Trait = 1 << iota
	Nests
	Raw     // a backslash escapes nothing
	Long    // it may span lines; a comment of one line does after a backslash
	Doubled // Close or Hole stands for itself when it is written twice
	Named   // a name may stand before its parenthesis, and then stands after the closing one too
	Operand // it follows no value, as a regular expression does
)

// The forms that many languages share.
var (
	LineComment   = Form{Open: "//", Is: Comment}
	HashComment   = Form{Open: "#", Is: Comment}
	BlockComment  = Form{Open: "/*", Close: "*/", Is: Comment}
	NestedComment = Form{Open: "/*", Close: "*/", Is: Comment | Nests}
	DoubleQuoted  = Form{Open: `"`, Close: `"`}
	SingleQuoted  = Form{Open: `'`, Close: `'`}
	Character     = Form{Open: `'`, Whole: regexp.MustCompile(`^'(?:\\.[^'\n]{0,8}|[^\\\n])'`)}
	QuotedName    = Form{Open: "`", Whole: regexp.MustCompile("^`[^`\n]+`")}
	Regexp        = Form{Open: "/", Is: Operand, Whole: regexp.MustCompile(`^/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\[\\\n])+/`)}
)

type kind uint8

const (
	mark kind = iota
	name
	literal // a number or a character
	content // of a string, or the text of an element
	opener  // a bracket, or the start of a hole
	quote   // the start of a string or an element
	closer  // of either
)

type token struct {
	start, end int32
	last       int32 // of an opener or a quote: the token that closes it, or else the last one in it
	indent     int16 // of its line
	kind       kind
	first      bool // on its line
	closed     bool
}

// frame is a bracket, a string or an element that is open.
type frame struct {
	token int
	form  *Form // set while its content is read
	tag   bool  // attributes or their type arguments are read
}

// source is a text in tokens. The first of them opens the file and the last closes it, and both are empty.
type source struct {
	text     string
	tokens   []token
	comments []domain.Span
	deep     []domain.Span // what is nested deeper than maxDepth
}

const (
	// maxDepth spares the grammars: Kotlin's ends the process on 1,024 strings in one another, and Scala's time grows with the square of the depth.
	maxDepth = 500
	// maxWhole bounds the length of a literal that a Form's Whole matches.
	maxWhole = 400
	maxName  = 17
)

type scanner struct {
	source
	*Dialect
	at, line int // line is where the one at hand starts
	first    bool
	open     []frame
	heredoc  string // the word that ends the one that starts on the next line
}

func (s *source) word(i int) string { return s.text[s.tokens[i].start:s.tokens[i].end] }

func (s *source) is(i int, words ...string) bool { return slices.Contains(words, s.word(i)) }

// Token is a name, a mark, or a whole literal.
type Token struct {
	Text                          string
	Start                         int32
	IsName, IsLiteral, StartsLine bool
}

// Tokens is the scanner alone, for a preprocessor. It returns the comments too.
func (d *Dialect) Tokens(text string) (tokens iter.Seq[Token], comments []domain.Span) {
	s := d.scan(text)
	return func(yield func(Token) bool) {
		for i := 1; i < len(s.tokens)-1; i++ {
			t := s.tokens[i]
			if t.kind == quote {
				i = int(t.last)
			}
			if !yield(Token{text[t.start:s.tokens[i].end], t.start, t.kind == name, t.kind == literal || t.kind == quote, t.first}) {
				return
			}
		}
	}, s.comments
}

func (d *Dialect) scan(text string) *source {
	s := &scanner{Dialect: d, source: source{text: text, tokens: make([]token, 1, len(text)/5+2)}, first: true, open: []frame{{}}}
	s.tokens[0].kind, s.at = opener, domain.IndexAfter(text, 0, d.Starts)
	for s.at < len(text) {
		if form := s.top().form; form != nil {
			s.content(form)
		} else if c := text[s.at]; c == '\n' {
			s.newLine()
		} else if c <= ' ' {
			s.at++
		} else if rest := text[s.at:]; !s.markup(rest) && !s.form(rest) {
			s.code(rest)
		}
	}
	for len(s.open) > 1 {
		s.abandon()
	}
	s.first, s.line = true, s.at
	s.close(0)
	return &s.source
}

func (s *scanner) top() *frame { return &s.open[len(s.open)-1] }

func (s *scanner) newLine() {
	for s.at++; s.heredoc != "" && s.at < len(s.text); {
		line := s.text[s.at:][:domain.IndexAfter(s.text[s.at:], 0, "\n")]
		if rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t"), s.heredoc); ok && wordLength(rest) == 0 {
			s.at, s.heredoc = s.at+len(line)-len(rest), ""
			return
		}
		s.at += len(line)
	}
	s.first, s.line = true, s.at
}

func (s *scanner) add(k kind, size int) {
	t := token{start: int32(s.at), end: int32(s.at + size), kind: k, first: s.first, indent: s.tokens[len(s.tokens)-1].indent}
	if s.first {
		t.indent = int16(min(s.at-s.line, 1<<14))
	}
	if n := len(s.deep) - 1; len(s.open) > maxDepth && n >= 0 && s.deep[n].End == s.tokens[len(s.tokens)-1].end {
		s.deep[n].End = t.end
	} else if len(s.open) > maxDepth {
		s.deep = append(s.deep, domain.Span{Start: t.start, End: t.end})
	}
	s.tokens, s.at, s.first = append(s.tokens, t), s.at+size, false
}

func (s *scanner) enter(k kind, size int, f frame) {
	f.token = len(s.tokens)
	s.add(k, size)
	s.open = append(s.open, f)
}

func (s *scanner) abandon() {
	s.tokens[s.top().token].last, s.open = int32(len(s.tokens)-1), s.open[:len(s.open)-1]
}

func (s *scanner) close(size int) {
	opened := s.top().token
	s.abandon()
	s.add(closer, size)
	s.tokens[opened].last, s.tokens[opened].closed = int32(len(s.tokens)-1), true
}

// operators are the marks of several bytes. An angle bracket is always one of its own, since it may end type arguments.
var operators = regexp.MustCompile(`^(?:\.\.\.?|\?->|\?\?=?|\?\.|[-+*/%&|^!<>=]=|[-=|]>|::|&&|\|\||\+\+|--)`)

var moreDigits = regexp.MustCompile(`^(?:'[[:xdigit:]]|\.\d|\.[eEfFL](?:[^\pL]|$))`)

func (s *scanner) code(rest string) {
	switch c, size := rest[0], wordLength(rest); {
	case size > 0 && '0' <= c && c <= '9':
		for size < len(rest) && (rest[size] == '.' || rest[size] == '\'') && moreDigits.MatchString(rest[size:min(len(rest), size+3)]) {
			size += 1 + wordLength(rest[size+1:])
		}
		s.add(literal, size)
	case size > 0:
		s.add(name, size)
	case closerOf(c) != 0:
		s.enter(opener, 1, frame{})
	case c == ')' || c == ']' || c == '}':
		s.closing(c)
	case len(rest) > 1 && strings.IndexByte(".-?=>:&|+", rest[1]) >= 0:
		s.add(mark, max(len(operators.FindString(rest[:min(len(rest), 3)])), 1))
	default:
		s.add(mark, 1)
	}
}

// closing ends a bracket. A brace also ends those left open inside it, and nothing else ends a brace.
func (s *scanner) closing(c byte) {
	for c == '}' && (s.awaited(s.top().token) == ')' || s.awaited(s.top().token) == ']') {
		s.abandon()
	}
	if s.awaited(s.top().token) == c {
		s.close(1)
	} else {
		s.add(closer, 1)
	}
}

// awaited is the bracket that closes a token, or 0.
func (s *source) awaited(i int) byte {
	if i == 0 || s.tokens[i].kind != opener {
		return 0
	}
	return closerOf(s.text[s.tokens[i].end-1])
}

func closerOf(c byte) byte { return "\x00)]}"[strings.IndexByte("([{", c)+1] }

// form reads a comment or the start of a literal, if one is here.
func (s *scanner) form(rest string) bool {
	for i := range s.Forms {
		switch f := &s.Forms[i]; {
		case f.Open[0] != rest[0] || !strings.HasPrefix(rest, f.Open) || f.Is&Operand != 0 && s.afterValue(),
			f.Whole != nil && !f.Whole.MatchString(rest[:min(len(rest), maxWhole)]):
			continue
		case f.Is&Comment != 0:
			start := s.at
			s.at += commentLength(rest, f)
			s.comments = append(s.comments, domain.Span{Start: int32(start), End: int32(s.at)})
		case f.Is&Named != 0:
			name, _, _ := strings.Cut(rest[len(f.Open):min(len(rest), len(f.Open)+maxName)], "(")
			s.add(literal, domain.IndexAfter(rest, len(f.Open), ")"+name+f.Close))
		case f.Whole != nil:
			found := f.Whole.FindStringSubmatch(rest[:min(len(rest), maxWhole)])
			if s.heredoc += strings.Join(found[1:], ""); f.Open == QuotedName.Open {
				s.add(name, len(found[0]))
			} else {
				s.add(literal, len(found[0]))
			}
		case f.Close == "":
			return false
		case s.top().tag:
			s.enter(quote, 1, frame{form: &Form{Close: f.Close, Is: Raw | Long}})
		default:
			s.enter(quote, len(f.Open), frame{form: f})
		}
		return true
	}
	return false
}

func (s *scanner) afterValue() bool {
	last := len(s.tokens) - 1
	if k := s.tokens[last].kind; k == mark || k == opener {
		return s.is(last, "++", "--", "<")
	}
	return !s.is(last, "return", "yield", "default", "case", "when", "if")
}

func commentLength(text string, f *Form) int {
	if f.Close == "" {
		end := domain.IndexAfter(text, 0, "\n")
		for f.Is&Long != 0 && end < len(text) && strings.HasSuffix(strings.TrimSuffix(text[:end-1], "\r"), `\`) {
			end = domain.IndexAfter(text, end, "\n")
		}
		return len(strings.TrimSuffix(text[:end], "\n"))
	}
	size := len(f.Open)
	for depth := 1; depth > 0 && size < len(text); depth-- {
		end := domain.IndexAfter(text, size, f.Close)
		if f.Is&Nests != 0 {
			depth += strings.Count(text[size:max(size, end-len(f.Close))], f.Open)
		}
		size = end
	}
	return size
}

// content reads a string, or the children of an element, up to its end or to some code in it.
func (s *scanner) content(f *Form) {
	end := s.at
	for ; end < len(s.text); end++ {
		c, rest := s.text[end], s.text[end:]
		special := strings.HasPrefix(rest, f.Close) || f.Hole != "" && strings.HasPrefix(rest, f.Hole)
		if special && f.Is&Doubled != 0 && len(rest) > 1 && rest[1] == c || !special && c == '\\' && f.Is&Raw == 0 {
			if end++; strings.HasPrefix(rest, "\\\r\n") {
				end++
			}
		} else if special || c == '\n' && f.Is&Long == 0 {
			break
		}
	}
	if end = min(end, len(s.text)); end > s.at {
		s.add(content, end-s.at)
	}
	switch rest := s.text[end:]; {
	case f == children && strings.HasPrefix(rest, "</"):
		s.close(domain.IndexAfter(rest, 0, ">"))
	case f == children && strings.HasPrefix(rest, "<"):
		s.enter(quote, 1, frame{tag: true})
	case len(f.Close) > 1 && strings.HasPrefix(rest, f.Close): // the quotes just before the last three are text
		s.close(max(len(f.Close), len(rest)-len(strings.TrimLeft(rest, f.Close[:1]))))
	case strings.HasPrefix(rest, f.Close):
		s.close(1)
	case f.Hole != "" && strings.HasPrefix(rest, f.Hole):
		s.enter(opener, len(f.Hole), frame{})
	default:
		s.abandon()
	}
}

var (
	children       = &Form{Close: "<", Hole: "{", Is: Raw | Long}
	element        = regexp.MustCompile(`^<[\pL_$>]`)
	typeParameters = regexp.MustCompile(`^<(?:const |\w+\s*(?:,|=|extends\b)|[A-Z]\w*>\()`)
)

// markup reads what starts or ends a tag of JSX, if that is here.
func (s *scanner) markup(rest string) bool {
	switch top, head := s.top(), rest[:min(len(rest), 80)]; {
	case top.tag && strings.HasPrefix(rest, "/>"):
		s.close(len("/>"))
	case top.tag && rest[0] == '>' && s.tokens[top.token].kind == mark:
		s.close(1)
	case top.tag && rest[0] == '>':
		s.add(mark, 1)
		top.tag, top.form = false, children
	case !s.JSX || rest[0] != '<':
		return false
	case !s.afterValue() && element.MatchString(head) && !typeParameters.MatchString(head):
		s.enter(quote, 1, frame{tag: true})
	case top.tag:
		s.enter(mark, 1, frame{tag: true})
	default:
		return false
	}
	return true
}

func wordLength(text string) int {
	for i := range len(text) {
		if c := text[i]; (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9') && c != '_' && c != '$' && c < 0x80 {
			return i
		}
	}
	return len(text)
}
