package fragment

import (
	"path"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/mention"
)

// Beyond these sizes a file with no template's marks is mere data, and a word is no name.
const (
	maxData  = 512 << 10
	maxToken = 200
)

var (
	// launchers are the programs and options that take a module by its bare name.
	launchers = domain.WordSet("-m -A --app --module node nodemon tsx ts-node bun gunicorn uvicorn dramatiq FLASK_APP")
	documents = domain.WordSet(".md .rst .adoc")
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
		m.Line = s.lineAt(offset)
	}
}

func (b *builder) lineAt(offset int) int32 {
	if b.lines == nil {
		b.lines = domain.NewLines(b.source)
	}
	return int32(b.lines.Position(int32(offset)).Line + 1)
}

// IsDocument reports whether a file is prose about the code.
func IsDocument(file string) bool { return documents[strings.ToLower(path.Ext(file))] }

func isWordByte(c byte) bool {
	return c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c >= 0x80 && c != 0xc2 && c != 0xb7 // but for assembly's middle dot
}

func wordEnd(text string, at int) int {
	for at < len(text) && isWordByte(text[at]) {
		at++
	}
	return at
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
		if strings.HasSuffix(s.text[:start], "^") { // a regular expression, which sorts paths and loads none
			return
		}
		rest := s.text[start+len(token):]
		qualifies := len(rest) > 1 && (rest[0] == ':' || rest[0] == '#') && isWordByte(rest[1]) && !isDigit(rest[1]) // as in worker:app
		if (qualifies || s.launchedAt(start) || strings.ContainsAny(strings.TrimRight(token, "."), "./")) && strings.Trim(token, "0123456789./-") != "" {
			s.add(Path, token, start)
		}
		if qualifies {
			s.add(Path, token+"."+rest[1:wordEnd(rest, 1)], start)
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
	case IsDocument(b.file.Path):
		s.words(InString, 0, len(s.text))
	case reach == "":
		mention.Each(b.file.Path, b.source, func(start, end int, kind mention.Kind) {
			if kind != mention.Prose {
				s.add(InString, s.text[start:end], start)
			}
		})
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

// markLaunched finds the scripts that a page loads, a bundler starts from or a package's commands run.
func (b *builder) markLaunched() {
	page := path.Ext(b.file.Path) == ".html" || b.rules.Bundlers.Name(b.file.Path)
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
