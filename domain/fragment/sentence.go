package fragment

import (
	"regexp"
	"strings"

	"jarvis/domain"
)

// maxSummary bounds a summary, in bytes.
const maxSummary = 240

var (
	paragraphBreak = regexp.MustCompile(`\n\s*\n`)
	// legal matches the paragraphs of licence headers, and not prose about licences.
	legal = regexp.MustCompile(`(?i)^\W*(?:copyright\b|\(c\)|licen[sc]e:)|©|copyright (?:\(c\)|\d)|spdx-|all rights reserved|@licen[sc]e|` +
		`(?:licen[sc]ed|released|distributed) (?:under|to)|^\W*(?:the )?(?:mit|bsd|apache|isc|gnu|mozilla)\b.{0,30}licen[sc]e|` +
		`permission is hereby|above copyright|redistributions? (?:and use|of|in)|provided .as is|unless required by applicable law|as is. basis|without any warranty|is free software|` +
		`source code (?:is governed|form is subject)|copy of the .{0,30}licen[sc]e|^https?://\S+$`)
	// markup matches a line that holds no prose: a directive, a tag, a badge, a rule.
	markup     = regexp.MustCompile(`^(?:[@:]\w|\[?!\[|<\w+[^>]*>$|-\*-|eslint-|tslint:|prettier-|[-=~*#^]{3,}$)`)
	overview   = regexp.MustCompile(`^(?:@(?:file(?:overview)?|overview|description|summary)\s+|#+\s+)`)
	inlineLink = regexp.MustCompile(`\{@\w+ ([^}]*)\}|\[([^\]]*)\]\([^)]*\)`)
	shortened  = regexp.MustCompile(`(?i)(?:\b(?:e\.g|i\.e|etc|vs|cf)|(?:^| )\pL)\.$`)
)

// DocSummary gives the first sentence of a doc comment, after any licence. It may be empty.
func DocSummary(doc string) string {
	for _, paragraph := range paragraphBreak.Split(doc, -1) {
		var lines []string
		for line := range strings.Lines(paragraph) {
			if line = overview.ReplaceAllString(strings.TrimSpace(line), ""); !markup.MatchString(line) {
				lines = append(lines, line)
			}
		}
		// A word that stands alone above the rest is a title.
		sentence := FirstSentence(strings.Join(lines, " "))
		if (strings.Contains(sentence, " ") || sentence == doc) && !legal.MatchString(sentence) {
			return sentence
		}
	}
	return ""
}

// FirstSentence puts the first sentence of a text on one line of bounded length.
func FirstSentence(text string) string {
	text = strings.Join(strings.Fields(inlineLink.ReplaceAllString(text, "$1$2")), " ")
	for at := range len(text) - 1 {
		if strings.IndexByte(".!?", text[at]) >= 0 && text[at+1] == ' ' && !shortened.MatchString(text[:at+1]) {
			return domain.Clip(text[:at+1], maxSummary)
		}
	}
	return domain.Clip(text, maxSummary)
}
