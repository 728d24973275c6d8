package fragment

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
)

// Beyond these sizes a file with no template's marks is mere data, and a word is no name.
const (
	maxData  = 512 << 10
	maxToken = 200
)

var (
	// folderLoaders load what they find in a folder.
	folderLoaders = convention.NewWords("iter_modules walk_packages readdirSync requireDir")
	// launchers are the programs and options that take a module by its bare name.
	launchers    = convention.NewWords("-m -A --app --module node nodemon tsx ts-node bun gunicorn uvicorn dramatiq FLASK_APP")
	loadingCalls = strings.Fields("import( require( require.context( glob( globSync( Glob( __dirname import.meta.dirname __file__")
)

type mentionKey struct {
	text Text
	node int32
}

func (b *builder) mention(forms Forms, text string, node, line int32) *Mention {
	key := mentionKey{b.intern(text), node}
	at, seen := b.mentions[key]
	if !seen {
		at, b.Mentions = len(b.Mentions), append(b.Mentions, Mention{Text: key.text, Node: node, Line: line})
		b.mentions[key] = at
	}
	b.Mentions[at].Forms |= forms
	return &b.Mentions[at]
}

// scanner gathers the mentions of one file.
type scanner struct {
	*builder
	text   string
	nodeAt func(offset int) int32
}

func (s *scanner) add(forms Forms, text string, offset int) {
	if m := s.mention(forms, text, s.nodeAt(offset), 0); m.Line == 0 {
		if s.lines == nil {
			s.lines = domain.NewLines(s.source)
		}
		m.Line = int32(s.lines.Position(int32(offset)).Line + 1)
	}
}

func isWordByte(c byte) bool {
	return c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c >= 0x80 && c != 0xc2 && c != 0xb7 // but for assembly's middle dot
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isPathByte(c byte) bool {
	return isWordByte(c) || c == '.' || c == '/' || c == '-' || c == '@' || c == '~'
}

// runs yields each longest run of accepted bytes between two offsets, with its start.
func (s *scanner) runs(start, end int, accept func(byte) bool, each func(run string, start int)) {
	for i := start; i < end; i++ {
		from := i
		for i < end && accept(s.text[i]) {
			i++
		}
		if from < i && i-from < maxToken {
			each(s.text[from:i], from)
		}
	}
}

func (s *scanner) words(form Forms, start, end int) {
	s.runs(start, end, isWordByte, func(word string, start int) {
		if !isDigit(word[0]) {
			s.add(form, word, start)
		}
	})
}

func (s *scanner) paths(start, end int) {
	s.runs(start, end, isPathByte, func(token string, start int) {
		rest := s.text[start+len(token):]
		qualifies := len(rest) > 1 && (rest[0] == ':' || rest[0] == '#') && isWordByte(rest[1]) && !isDigit(rest[1]) // as in worker:app
		if (qualifies || s.launchedAt(start) || strings.ContainsAny(strings.TrimRight(token, "."), "./")) && strings.Trim(token, "0123456789./-") != "" {
			s.add(Path, token, start)
		}
	})
}

// launchedAt reports whether a word follows a launcher, as the module does in `python -m worker` and ["node", "worker"].
func (s *scanner) launchedAt(offset int) bool {
	const near = 16
	text := s.text[max(0, offset-near):offset]
	before := strings.TrimRight(text, ` ="',`)
	return len(before) < len(text) && launchers[before[strings.LastIndexAny(before, " \t\n\"'/=[")+1:]]
}

// readAsText takes the words and paths of a file whose code is not judged, or that is no code.
func (b *builder) readAsText() {
	if !Wanted(b.file.Path) {
		return
	}
	s := &scanner{builder: b, text: string(b.source), nodeAt: func(int) int32 { return 0 }}
	reach := convention.Reach(b.file.Path)
	if reach == "" && (len(s.text) > maxData || convention.Passive.Name(b.file.Path)) {
		s.placeholders()
		return
	}
	switch {
	case reach == "":
		s.words(InString, 0, len(s.text))
	case reach == convention.Native || convention.IsJudged(reach):
		s.words(InCode, 0, len(s.text))
	}
	if reach != convention.Native {
		s.paths(0, len(s.text))
	}
	b.markLaunched()
}

// placeholders reads only what makes a template or a page of a text that otherwise names no code.
func (s *scanner) placeholders() {
	for _, marks := range [...][2]string{{"{{", "}}"}, {"{%", "%}"}, {"<%", "%>"}, {"${", "}"}, {"<script", "</script"}} {
		for at := 0; ; {
			open := strings.Index(s.text[at:], marks[0])
			if open < 0 {
				break
			}
			start := at + open + len(marks[0])
			length := strings.Index(s.text[start:], marks[1])
			if length < 0 {
				break
			}
			at = start + length
			s.words(InString, start, at)
			s.paths(start, at)
		}
	}
}

// markLaunched finds the scripts that a page loads or a package's commands run.
func (b *builder) markLaunched() {
	page := path.Ext(b.file.Path) == ".html"
	if !page && b.Manifest == nil || convention.TestFiles.Cover(b.file.Path) {
		return
	}
	var commands string
	for i := 0; !page && i < len(b.Manifest.Settings); i++ {
		if setting := &b.Manifest.Settings[i]; strings.HasPrefix(setting.Key+" ", "scripts ") {
			commands += " " + strings.Join(setting.Values, " ")
		}
	}
	for i, all := 0, b.strings.String(); i < len(b.Mentions); i++ {
		m := &b.Mentions[i]
		if text := all[m.Text.Start:m.Text.End]; m.Forms.Has(Path) && convention.IsScriptFile(text) && (page || strings.Contains(commands, text)) {
			m.Forms |= Launched
		}
	}
}

// readStrings takes what the strings of judged source may name, and the words of the places that could not be parsed.
func (b *builder) readStrings() {
	if b.rules.ReadsStrings != nil && len(b.facts.Problems) == 0 && !b.rules.ReadsStrings(b.imports, b.source) {
		return
	}
	s := &scanner{builder: b, text: string(b.source), nodeAt: b.unitFinder()}
	s.literals()
	var done domain.Span
	for _, problem := range b.facts.Problems {
		// A parser that has lost its way drops more than the place that it blames.
		gap := problem.Span
		if done.Contains(gap) {
			continue
		}
		if around := b.facts.Enclosing(gap); around != 0 {
			gap = b.facts.Decls[around].Span
		}
		s.words(InCode, int(gap.Start), min(int(gap.End), len(s.text)))
		s.paths(int(gap.Start), min(int(gap.End), len(s.text)))
		done = gap
	}
	if b.language.Text.Macros {
		s.macros()
	}
}

// unitFinder returns the function that finds the innermost unit around an offset.
func (b *builder) unitFinder() func(offset int) int32 {
	type extent struct {
		domain.Span
		unit  int32
		outer int // the extent around it, or -1
	}
	var extents []extent
	for i := 1; i < len(b.Nodes); i++ {
		if first := b.first[i]; b.Nodes[first].Flags.Has(Unit) {
			extents = append(extents, extent{Span: b.facts.Decls[i].Span, unit: first})
		}
	}
	slices.SortStableFunc(extents, func(x, y extent) int { return cmp.Or(cmp.Compare(x.Start, y.Start), cmp.Compare(y.End, x.End)) })
	around := func(at int, offset int32) int {
		for at >= 0 && extents[at].End <= offset {
			at = extents[at].outer
		}
		return at
	}
	for i := range extents {
		extents[i].outer = around(i-1, extents[i].Start)
	}
	return func(offset int) int32 {
		after, _ := slices.BinarySearchFunc(extents, int32(offset)+1, func(e extent, start int32) int { return cmp.Compare(e.Start, start) })
		if at := around(after-1, int32(offset)); at >= 0 {
			return extents[at].unit
		}
		return 0
	}
}

// literals finds the strings and directives of source code. It is no parser: a quote that it misreads costs the rest of a line.
func (s *scanner) literals() {
	syntax := &s.language.Text
	for i := 0; i < len(s.text); i++ {
		switch c, rest := s.text[i], s.text[i:]; {
		case c <= ' ' || isWordByte(c):
		case (c == '/' || c == '#') && syntax.Comment(s.text, i) > 0:
			end := i + syntax.Comment(s.text, i)
			if slices.ContainsFunc(syntax.Directives, func(d string) bool { return strings.HasPrefix(rest, d) }) {
				s.words(InCode, i, end)
			}
			i = end - 1
		case c == '\'' && syntax.Lifetimes:
			if strings.HasPrefix(rest, `'"'`) || strings.HasPrefix(rest, `'\"'`) {
				i += 2
			}
		case c == '"', c == '\'', c == '`' && (syntax.RawBackticks || syntax.Templates):
			quote := rest[:1]
			if syntax.TripleQuotes && len(rest) >= 3 && rest[1] == c && rest[2] == c {
				quote = rest[:3]
			}
			end := s.until(i+len(quote), quote, c != '`' || !syntax.RawBackticks, len(quote) == 1 && c != '`' && !syntax.LongStrings)
			if docstring := syntax.Docstrings && len(quote) > 1 && !strings.Contains(s.text[i:end], "{{"); !docstring {
				s.literal(i+len(quote), end)
			}
			i = end + len(quote) - 1
		}
	}
}

// until returns the offset of the next closer that no backslash precedes, or of the end.
func (s *scanner) until(at int, closer string, escapes, oneLine bool) int {
	for ; at < len(s.text); at++ {
		switch c := s.text[at]; {
		case c == closer[0] && strings.HasPrefix(s.text[at:], closer), c == '\n' && oneLine:
			return at
		case c == '\\' && escapes:
			at++
		}
	}
	return len(s.text)
}

// literal reads the inside of a string. Prose names nothing, unless it is a template or a command.
func (s *scanner) literal(start, end int) {
	if at := s.refFrom(int32(start) - 1); at < len(s.refs) && int(s.refs[at].Span.Start) <= start && int(s.refs[at].Span.End) >= end {
		return // an import or a quoted type, which is a reference
	}
	content := s.text[start:end]
	s.paths(start, end)
	switch {
	case !strings.ContainsAny(content, " \n"):
		s.words(InString, start, end)
		s.computed(content, start)
	case strings.Contains(content, "{{") || strings.Contains(content, "#{") || strings.Contains(content, `="`):
		s.words(InString, start, end)
	default:
		s.runs(start, end, isWordByte, func(word string, start int) {
			if s.text[start-1] == '{' {
				s.words(InString, start, start+len(word))
			}
		})
	}
}

// computed reads a string that is the start of a name or a path, or a module's bare name.
func (s *scanner) computed(content string, offset int) {
	const shortest = len("do_")
	fixed := content
	if hole := strings.IndexAny(content, "${%*"); hole >= 0 {
		fixed = content[:hole]
	}
	if len(fixed) < 2 || len(fixed) >= maxToken {
		return
	}
	open := len(fixed) < len(content)
	if !open && (strings.Contains(fixed, "/") || s.loadsAt(offset)) {
		s.add(Folder, fixed, offset)
	}
	switch cut := strings.LastIndexAny(fixed, "./"); {
	case cut >= 0 && (open || cut == len(fixed)-1) && (fixed[cut] == '.' || s.loadsAt(offset)):
		s.add(Pattern, fixed[:cut+1], offset)
	case cut >= 0:
	case len(fixed) >= shortest && (open || fixed[len(fixed)-1] == '_'):
		if !s.language.Loading.Static {
			s.add(Prefix, fixed, offset)
		}
	default:
		s.add(Path, fixed, offset)
	}
}

// loadsAt reports whether the code just before an offset looks as if it loaded modules.
// Most folders in strings are only read, served or left out.
func (s *scanner) loadsAt(offset int) bool {
	const near = 60
	before := s.text[max(0, offset-near):offset]
	return slices.ContainsFunc(loadingCalls, func(call string) bool { return strings.Contains(before, call) })
}

// macros takes for code the words in a macro's or an attribute's tokens that gave no reference.
func (s *scanner) macros() {
	known := make(map[int32]bool, len(s.refs))
	for i := range s.refs {
		known[s.refs[i].Span.Start] = true
	}
	for i := range s.facts.Decls {
		known[s.facts.Decls[i].NameSpan.Start] = true
	}
	depth := 0
	for i := 1; i < len(s.text); i++ {
		switch c := s.text[i]; {
		case depth == 0 && c == '!' && isWordByte(s.text[i-1]):
			if open := strings.IndexAny(s.text[i:], "({[=;\n"); open > 0 && strings.IndexByte("({[", s.text[i+open]) >= 0 {
				depth, i = 1, i+open
			}
		case depth == 0 && c == '[' && s.text[i-1] == '#':
			depth = 1
		case depth == 0:
		case c == '"':
			i = s.until(i+1, `"`, true, true)
		case c == '(' || c == '{' || c == '[':
			depth++
		case c == ')' || c == '}' || c == ']':
			depth--
		case isWordByte(c) && !isWordByte(s.text[i-1]) && !known[int32(i)]:
			end := i
			for end < len(s.text) && isWordByte(s.text[end]) {
				end++
			}
			s.words(InCode, i, end)
		}
	}
}
