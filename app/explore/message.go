package explore

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarvis/domain"
	"jarvis/domain/application"
	"jarvis/domain/convention"
	"jarvis/domain/message"
	"jarvis/domain/relevance"
	"jarvis/domain/xref"
)

const (
	// readCode and readData are how many files of each sort are searched for a message, and readLiteral for a literal.
	readCode, readData, readLiteral = 30, 8, 400
	// maxMessages is how many places of messages are followed.
	maxMessages = 6
)

var (
	prose = domain.WordSet(".md .mdx .rst .adoc .lock .snap .svg .css .map")
	// english is the locale that most reports quote, which must not be crowded out by those that repeat its keys.
	english = regexp.MustCompile(`(?i)(?:^|[/_.-])en(?:[_-]us|[_-]gb)?[/.]`)
)

func isCodeFile(file *domain.File) bool {
	return convention.Reach(file.Path) != "" || convention.Of(file.Language).Template
}

// isCatalog reports whether a file may list messages under keys, as the arrays of a PHP application's lang folder do.
func isCatalog(file *domain.File) bool { return !isCodeFile(file) || locales.MatchString(file.Path) }

var locales = regexp.MustCompile(`(?i)(?:^|/)(?:langs?|locales?|i18n|translations)/`)

// messages shows where the messages in a text are written and the code that uses them. It reports whether the text has little else.
func (e *exploration) messages(text string) (whole bool) {
	found := e.findMessages(text)
	if len(found) == 0 {
		return false
	}
	var places, askers []place
	for _, m := range found {
		p := place{path: m.Path, line: m.Line}
		places, askers = append(places, p), append(askers, e.askers(p, m.Key)...)
	}
	for _, p := range askers {
		if !slices.Contains(places, p) {
			places = append(places, p)
		}
	}
	whole = found[0].Whole && strings.Count(strings.TrimSpace(text), "\n") < 2
	if !whole {
		e.add(capped(list("Words of the query are in a message", places, 2, "explore the message alone", e.placeLine), fewNames))
		return false
	}
	e.written("The message is written or asked for at", places)
	return true
}

// written shows the places of a text, with the source of those in code and what leads to the first.
func (e *exploration) written(title string, places []place) {
	inCode := slices.DeleteFunc(slices.Clone(places), func(p place) bool {
		file, _ := e.lease.Snapshot.File(p.path)
		return isCatalog(&file) || file.Test
	})
	e.listPlaces(title, places)
	if len(inCode) > 0 {
		e.sourceAt(inCode)
		e.leadsTo(inCode[0])
	}
}

// findMessages returns the best matches of a text. Those that have less than half of the best one's words are mere chance beside it.
func (e *exploration) findMessages(text string) (found []message.Match) {
	files, err := relevance.FilesWithWords(e.lease.Snapshot, text, false)
	e.fail(err)
	query, left := message.Read(text), map[[2]bool]int{{false, false}: readCode, {true, false}: readData, {true, true}: readData}
	for i := range files {
		file := &files[i]
		sort := [2]bool{isCatalog(file), isCatalog(file) && english.MatchString(file.Path)}
		if left[sort] == 0 || file.Test || prose[path.Ext(file.Path)] || strings.Contains(strings.ToLower(file.Path), "change") && file.Language == "" {
			continue
		}
		left[sort]--
		content, err := e.lease.Snapshot.Text(file.Path)
		e.fail(err)
		found = append(found, query.In(file.Path, content, !isCatalog(file) && !convention.Of(file.Language).Template)...)
	}
	standing := func(m message.Match) int {
		switch file, _ := e.lease.Snapshot.File(m.Path); {
		case !isCatalog(&file):
			return 0
		case english.MatchString(m.Path):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(found, func(a, b message.Match) int { return cmp.Or(b.Words-a.Words, standing(a)-standing(b)) })
	var kept []message.Match
	for _, m := range found {
		// Every locale that lacks a translation repeats the message.
		repeats := standing(m) == 2 && slices.ContainsFunc(kept, func(k message.Match) bool { return k.Words >= m.Words })
		if !repeats && 2*m.Words > found[0].Words {
			kept = append(kept, m)
		}
	}
	if len(kept) > maxMessages {
		e.notef("%d more lines have the message; searchCode finds them.", len(kept)-maxMessages)
	}
	return kept[:min(len(kept), maxMessages)]
}

// askers returns the code that asks for an entry of a catalog: as the application knows it, or else by the key's text.
func (e *exploration) askers(entry place, key string) (places []place) {
	app := e.graph.Application()
	for _, edge := range app.In(entry.path) {
		if edge.Kind == application.Gives && int(edge.Site.Line) == entry.line {
			for _, site := range e.graph.Users(&xref.KeySymbols([]*application.Node{app.Node(edge.To)})[0]) {
				places = append(places, place{site.Path, int(site.Line), strings.Trim(doubt(&site), " []")})
			}
		}
	}
	if key == "" || slices.ContainsFunc(places, func(p place) bool { return p.remark == "" }) {
		return places
	}
	vague := places
	places = nil
	for _, p := range e.occurrences(key) {
		file, _ := e.lease.Snapshot.File(p.path)
		line := string(e.linesOf(p.path).Text(p.line - 1))
		if before := strings.Index(line, key) - 1; !isCatalog(&file) && !file.Test && before >= 0 && strings.Contains("\"'`.:{", line[before:before+1]) {
			if !strings.ContainsAny(key, ". ") {
				p.remark = "possible"
			}
			places = append(places, p)
		}
	}
	return append(places, vague...)
}

// literal shows where a word that is no symbol is written letter for letter, and reports whether it is anywhere.
func (e *exploration) literal(word string) bool {
	places := e.occurrences(strings.Trim(word, "\"'`"))
	if len(places) > 0 {
		e.written("It is no symbol, but is written at", places)
	}
	return len(places) > 0
}

// occurrences returns the lines that have any spelling of some words, whole: the product's code first, then data, and then tests and other locales.
func (e *exploration) occurrences(spellings ...string) (places []place) {
	text := spellings[0]
	files, err := relevance.FilesWithWords(e.lease.Snapshot, text, true)
	e.fail(err)
	standing := func(file domain.File) int {
		switch {
		case file.Test:
			return 2
		case !isCatalog(&file):
			return 0
		case locales.MatchString(file.Path) && !english.MatchString(file.Path):
			return 3
		}
		return 1
	}
	slices.SortStableFunc(files, func(a, b domain.File) int { return standing(a) - standing(b) })
	if len(files) > readLiteral {
		e.notef("Of the %d files that have the words of %q, %d were read; searchCode reads all.", len(files), domain.Clip(text, maxLine), readLiteral)
	}
	for _, file := range files[:min(len(files), readLiteral)] {
		content, err := e.lease.Snapshot.Text(file.Path)
		e.fail(err)
		number := 0
		for line := range bytes.Lines(content) {
			if number++; slices.ContainsFunc(spellings, func(spelling string) bool { return hasWhole(line, spelling) }) {
				places = append(places, place{path: file.Path, line: number})
			}
		}
	}
	return places
}

// hasWhole reports whether a line has a text that is no part of a longer name.
func hasWhole(line []byte, text string) bool {
	inName := func(r rune, _ int) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for from := 0; from < len(line); from++ {
		at := bytes.Index(line[from:], []byte(text))
		if at < 0 {
			break
		}
		if from += at; !inName(utf8.DecodeLastRune(line[:from])) && !inName(utf8.DecodeRune(line[from+len(text):])) {
			return true
		}
	}
	return false
}
