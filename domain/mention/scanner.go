package mention

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// maxWord is the length beyond which a run of letters is data and no name.
const maxWord = 200

// Kinds of files that are not parsed, by their extensions.
var (
	markupFiles = domain.WordSet(`.html .htm .xhtml .vue .svelte .erb .ejs .eex .heex .jinja .jinja2 .j2 .njk .twig .liquid .hbs .handlebars
		.mustache .gohtml .jsp .jspx .jspf .ftl .ftlh .vm .razor .cshtml .vbhtml .aspx .ascx .latte .jte .edge`)
	// codeTemplates have no marks between their code and their text.
	codeTemplates = domain.WordSet(".haml .slim .pug .jade .jbuilder .builder")
	// textTemplates may make text of any kind.
	textTemplates = domain.WordSet(".tmpl .tpl .gotmpl .tftpl")
	documents     = domain.WordSet(".md .markdown .rst .adoc .txt .text .tex .org .rdoc")
	inertFiles    = domain.WordSet(".svg .css .scss .sass .less .map .snap .golden .po .pot .csv .tsv .sum .lock .log .patch .diff .pem .har")
	// inertNames and buildFiles are names of whole files, in lower case.
	inertNames = domain.WordSet(`license licence copying notice authors contributors readme changelog changes news
		package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json`)
	buildFiles = domain.WordSet("cmakelists.txt entry_points.txt")
)

// scanner reports the words of one file.
type scanner struct {
	text  string
	found func(start, end int, kind Kind)
	// inCode, if set, hears of every word of code.
	inCode func(start, end int, in bracket, before byte)

	// These are set for a file that was parsed.
	language *convention.Language
	literals convention.Literals
	used     spans // the names that are uses
	declared spans
	broken   bool
	sound    spans // in a broken file, the functions that have no parse error

	sought  spans           // where the words that are asked about may stand, or nil for all words
	skipped spans           // the functions ahead that have none of those
	locals  map[string]bool // of the function at hand, in a language with macros
	nesting int             // of strings and the code in them
	absent  map[string]bool // the closing marks that the rest of the file lacks
}

func newScanner(text []byte, o *facts.Outline, used spans) *scanner {
	s := &scanner{text: string(text), used: used}
	if o == nil {
		return s
	}
	s.declared = spansOf(o.Decls, func(d *facts.Decl) (domain.Span, bool) { return d.NameSpan, d.Name != "" })
	if o.Language != "" && !convention.Of(o.Language).Template {
		s.language, s.literals = convention.Of(o.Language), convention.Of(o.Language).Literals
	}
	// A parser that has lost its way drops more than the place that it blames.
	if s.broken = len(o.Problems) > 0; s.broken {
		problems := spansOf(o.Problems, func(p *facts.Problem) (domain.Span, bool) {
			return domain.Span{Start: p.Span.Start, End: p.Span.End + 1}, true
		})
		s.sound = spansOf(o.Decls, func(d *facts.Decl) (domain.Span, bool) {
			return d.Span, d.IsFunction() && !problems.meets(int(d.Span.Start), int(d.Span.End)+1)
		})
	}
	return s
}

// isDone reports whether no word that is asked about lies at or after an offset.
func (s *scanner) isDone(at int) bool {
	return s.sought != nil && at >= int(s.sought[len(s.sought)-1].End)
}

// IsTemplate reports whether a file's name is that of a page or a template.
func IsTemplate(file string) bool {
	ext := strings.ToLower(path.Ext(file))
	return markupFiles[ext] || codeTemplates[ext] || textTemplates[ext] || strings.HasSuffix(file, ".blade.php")
}

// file scans the whole text in the way that its kind of file calls for.
func (s *scanner) file(file string) {
	name := strings.ToLower(path.Base(file))
	ext, end := path.Ext(name), len(s.text)
	switch {
	case markupFiles[ext] || strings.HasPrefix(ext, ".html") || s.literals.InMarkup || strings.HasSuffix(name, ".blade.php"):
		s.markup(0, end)
	case s.literals.BareStrings:
		s.lines(0, end, func(start, end int) { s.phrase(start, end, String) })
	case s.language != nil:
		s.code(0, end, "")
	case codeTemplates[ext]:
		s.lines(0, end, func(start, end int) { s.words(start, end, Template) })
	case textTemplates[ext]:
		s.lines(0, end, func(start, end int) { s.phrase(start, end, Template) })
	case documents[ext] && (strings.Contains("/"+file, "/templates/") || strings.Contains("/"+file, "/views/")):
		s.markup(0, end)
	case documents[ext] && !buildFiles[name] || inertFiles[ext] || inertNames[name]:
		s.words(0, end, Prose)
	case convention.Reach(file) != "":
		s.lines(0, end, func(start, end int) { s.words(start, end, Unparsed) })
	default:
		s.lines(0, end, func(start, end int) { s.phrase(start, end, Configuration) })
	}
}

// commentMarks start a line that is a comment, in a language that is not known.
var commentMarks = []string{"# ", "##", "//", "/*", "* ", "-- ", "; ", ";;", "<!--", "-#"}

// lines reports the lines that are comments as prose, and has the others scanned.
func (s *scanner) lines(at, end int, scan func(start, end int)) {
	for at < end && !s.isDone(at) {
		stop := s.lineEnd(at, end)
		if startsWithAny(strings.TrimLeft(s.text[at:stop], " \t"), commentMarks) {
			s.words(at, stop, Prose)
		} else {
			scan(at, stop)
		}
		at = stop + 1
	}
}

// words reports every word between two offsets as one kind.
func (s *scanner) words(start, end int, kind Kind) {
	s.eachWord(start, end, func(start, end int) { s.report(start, end, kind) })
}

// placeholders open a part of a string or a value that some library evaluates.
var placeholders = []string{"{{", "{%", "<%", "${", "#{"}

// phrase scans a string's text or a line of data, where a word of a sentence is prose.
func (s *scanner) phrase(start, end int, kind Kind) {
	evaluated, last := false, start
	s.eachWord(start, end, func(from, to int) {
		for ; last < from; last++ {
			switch c := s.text[last]; c {
			case '}', '>', '\n':
				evaluated = evaluated && c == '>' && s.before(last) != '%'
			case '{', '<', '$', '#':
				evaluated = evaluated || startsWithAny(s.text[last:from], placeholders)
			}
		}
		last = to
		amongWords := from-2 >= start && s.text[from-1] == ' ' && isLetter(s.text[from-2]) || to+1 < end && s.text[to] == ' ' && isLetter(s.text[to+1])
		switch {
		case amongWords && !evaluated && !s.isWrittenAsCode(from, to) && !IsDistinctive(s.text[from:to]):
			s.report(from, to, Prose)
		case s.isVariable(from, to):
		default:
			s.report(from, to, kind)
		}
	})
}

// isVariable reports whether a word in a string is a shell's $name, or a local in a macro's "{name}".
// A shell's variable in capitals may be the environment's.
func (s *scanner) isVariable(start, end int) bool {
	if s.literals.BareStrings {
		return !isUpper(s.text[start]) && (s.before(start) == '$' || s.before(start) == '{' && s.before(start-1) == '$' || s.at(end) == '=')
	}
	return s.before(start) == '{' && s.locals[s.text[start:end]]
}

// isWrittenAsCode reports whether a word has punctuation beside it that a sentence would not: cart.total, total(), @total.
func (s *scanner) isWrittenAsCode(start, end int) bool {
	switch before := s.before(start); {
	case s.at(end) == '(', s.at(end) == '.' && isLetter(s.at(end+1)), before == '@', before == '$', before == '{':
		return true
	case before == '.' || before == ':' || before == '#':
		return s.before(start-1) > ' '
	default:
		return before == '>' && s.before(start-1) == '-'
	}
}

func (s *scanner) report(start, end int, kind Kind) {
	if end-start <= maxWord && !isDigit(s.text[start]) {
		s.found(start, end, kind)
	}
}

func (s *scanner) eachWord(at, end int, each func(start, end int)) {
	if s.sought != nil && !s.sought.meets(at, end) {
		return
	}
	for at < end {
		if stop := s.wordEnd(at, end); stop > at {
			each(at, stop)
			at = stop
		} else {
			at++
		}
	}
}

var inWord = func() (table [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		table[c] = c == '_' || isLetter(c) || isDigit(c)
	}
	return table
}()

// wordEnd returns the end of the word that starts at an offset, or that offset if none does.
func (s *scanner) wordEnd(at, end int) int {
	for text := s.text[:end]; at < len(text); {
		if c := text[at]; inWord[c] {
			at++
		} else if c < utf8.RuneSelf {
			break
		} else if r, size := utf8.DecodeRuneInString(text[at:]); unicode.IsLetter(r) || unicode.IsMark(r) {
			at += size
		} else {
			break
		}
	}
	return at
}

// index returns the offset of the next mark before end, or -1. A file full of
// openings that nothing closes is searched to its end only once.
func (s *scanner) index(at, end int, mark string) int {
	if at > end || s.absent[mark] {
		return -1
	}
	if n := strings.Index(s.text[at:end], mark); n >= 0 {
		return at + n
	}
	s.giveUp(mark, end-at)
	return -1
}

// giveUp records that a search for a mark has failed. Only a short one is worth trying again.
func (s *scanner) giveUp(mark string, searched int) {
	const short = 4096
	if s.absent == nil {
		s.absent = map[string]bool{}
	}
	s.absent[mark] = searched > short
}

func (s *scanner) lineEnd(at, end int) int {
	if n := strings.IndexByte(s.text[at:end], '\n'); n >= 0 {
		return at + n
	}
	return end
}

// at returns the byte at an offset, or 0 outside the text.
func (s *scanner) at(offset int) byte {
	if offset < 0 || offset >= len(s.text) {
		return 0
	}
	return s.text[offset]
}

func (s *scanner) before(offset int) byte { return s.at(offset - 1) }

func startsWithAny(text string, marks []string) bool {
	for _, mark := range marks {
		if strings.HasPrefix(text, mark) {
			return true
		}
	}
	return false
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
