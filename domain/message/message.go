// Package message finds where a text that a user saw is written: a format
// string whose holes have been filled in, a label in a page, an entry of a locale file.
//
// It knows no language. Each line is searched for quoted strings, and outside code also for bare
// text, and those are compared with the query word by word. Of a string that runs over several lines, each line counts alone.
package message

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"jarvis/domain/words"
)

const (
	// A text is matched from this many words: if it is all of a line of the query, if it is half of one, and anywhere.
	wholeWords, halfWords, anywhereWords = 2, 3, 5
	// shortQuery is the most words of a query whose message may have no two fixed words in a row.
	shortQuery = 12
	// maxLine is the length beyond which a line is data.
	maxLine = 1000
)

var (
	quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`")
	// bare is the text between tags, the value of an entry, or a line of nothing but text.
	bare   = regexp.MustCompile(`>([^<>]+)(?:<|$)|^\s*[\w.-]+\s*[:=]\s*(.+)|^\s*([^<>"=]+)$`)
	markup = regexp.MustCompile(`>([^<>]+)<|^\s*([\pL][^<>"=(;]+)$`)
	hole   = regexp.MustCompile(`[$#%]?\{+[^{}]*\}+|%(?:\(\w+\)|\d+\$|\[\d+\])?[-+#0-9.]*l*[a-zA-Z@]|\\\([^)]*\)|\$\w+(?:->\w+)*|\B:[a-z]\w*|<%.*?%>`)
	// unseen is what a text has that its reader does not see.
	unseen  = strings.NewReplacer(`\n`, " ", `\t`, " ", "&nbsp;", " ")
	tag     = regexp.MustCompile(`</?\w[^<>]*>`)
	comment = regexp.MustCompile(`^\s*(?://|/?\*|#[ :.~]|<!--)`)
	// entry is a key before its text, and label one on the line above, as in gettext's files and in .resx.
	entry = regexp.MustCompile(`^\s*["']?([\w.-]+)["']?\s*(?::|=>?)|\b(?:name|id|key)="([^"]+)"`)
	label = regexp.MustCompile(`^msgid "(.+)"|\b(?:name|id|key)="([^"]+)"|^\s*"([\w.-]+)": [\[{]`)
)

// Query is a text that may hold messages.
type Query struct {
	lines []line
	// A line of a file is compared only if it has one of the pairs of neighbouring words, or both ends of a short query.
	pairs map[[2]words.Term]bool
	ends  []words.Term
}

// line is a line of the query, or a quotation in one.
type line struct {
	spaced string
	size   int // in words, of which a value that has no space is one
}

// Read takes a text apart.
func Read(text string) *Query {
	q := &Query{pairs: map[[2]words.Term]bool{}}
	for written := range strings.Lines(strings.TrimSpace(text) + "\n") {
		written = strings.NewReplacer("“", `"`, "”", `"`).Replace(written)
		parts := []string{written, quoted.ReplaceAllString(written, "_")} // a quoted value is one word
		if _, after, ok := strings.Cut(written, ": "); ok {               // after the name of an exception, or a log's prefix
			parts = append(parts, after)
		}
		for _, part := range append(parts, quoted.FindAllString(written, -1)...) {
			q.lines = append(q.lines, line{spaced(part), len(strings.Fields(part))})
		}
	}
	q.lines = slices.Compact(q.lines)
	terms := words.Append(nil, text)
	for i := 1; i < len(terms); i++ {
		q.pairs[[2]words.Term{terms[i-1], terms[i]}] = true
	}
	if len(terms) > 0 && len(terms) <= shortQuery {
		q.ends = []words.Term{terms[0], terms[len(terms)-1]}
	}
	return q
}

// spaced gives the words of a text in lower case, each between spaces, or nothing if it has none.
func spaced(text string) string {
	all := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	if len(all) == 0 {
		return ""
	}
	return " " + strings.Join(all, " ") + " "
}

// Match is a line of a file that has a message of the query.
type Match struct {
	Path string
	Line int // from 1
	// Words counts the words that the two have in common.
	Words int
	// Whole is set where the query has little besides the message.
	Whole bool
	// Key is what a file of data calls the message, if that can be told.
	Key string
}

// In returns the matches in a file, which is code or else a page or data.
func (q *Query) In(path string, text []byte, code bool) (matches []Match) {
	var (
		number int
		above  []byte
		terms  []words.Term
	)
	for written := range bytes.Lines(text) {
		if number++; len(written) <= maxLine {
			terms = words.Append(terms[:0], written)
			if q.mayBeIn(terms) && !comment.Match(written) {
				if m := q.best(textsOf(strings.TrimRight(string(written), "\r\n"), code)); m.Words > 0 {
					if m.Path, m.Line = path, number; !code {
						m.Key = firstGroup(entry.FindSubmatch(written), label.FindSubmatch(above))
					}
					matches = append(matches, m)
				}
			}
		}
		above = written
	}
	return matches
}

func firstGroup(matches ...[][]byte) string {
	for _, groups := range matches {
		for i := 1; i < len(groups); i++ {
			if len(groups[i]) > 0 {
				return string(groups[i])
			}
		}
	}
	return ""
}

func (q *Query) mayBeIn(terms []words.Term) bool {
	for i := 1; i < len(terms); i++ {
		if q.pairs[[2]words.Term{terms[i-1], terms[i]}] {
			return true
		}
	}
	return q.ends != nil && slices.Contains(terms, q.ends[0]) && slices.Contains(terms, q.ends[1])
}

// textsOf returns what a line may show to a user. Its strings count alone, and together with holes between them.
func textsOf(written string, code bool) []string {
	var texts []string
	for _, text := range quoted.FindAllString(written, -1) {
		if strings.Contains(text, " ") { // any other is a key or a path
			texts = append(texts, text)
		}
	}
	if len(texts) > 1 {
		texts = append(texts, strings.Join(texts, "{}"))
	}
	outside := bare
	if code {
		outside = markup
	}
	for _, groups := range outside.FindAllStringSubmatch(written, -1) {
		if text := strings.TrimSpace(strings.Join(groups[1:], "")); strings.Contains(text, " ") && (!code || groups[1] != "" || unicode.IsUpper(rune(text[0]))) {
			texts = append(texts, text)
		}
	}
	return texts
}

func (q *Query) best(texts []string) (best Match) {
	size := q.lines[0].size
	for _, text := range texts {
		pieces := hole.Split(unseen.Replace(tag.ReplaceAllString(text, " ")), -1)
		for i := range pieces {
			pieces[i] = spaced(pieces[i])
		}
		holes := len(pieces) - 1
		pieces = slices.DeleteFunc(pieces, func(piece string) bool { return piece == "" })
		for _, l := range q.lines {
			if n := l.shares(pieces, holes); n > best.Words {
				best = Match{Words: n, Whole: 2*(n+holes) >= size && n+holes+1 >= l.size || 3*(n+holes) >= 2*size}
			}
		}
	}
	return best
}

// shares counts the words of a text's pieces if the line has them all in order, or those
// of the line if it is a part of one piece. It is 0 where they are too few to mean anything.
func (l line) shares(pieces []string, holes int) (n int) {
	if l.size > halfWords && l.spaced != "" && slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(piece, l.spaced) }) {
		return strings.Count(l.spaced, " ") - 1
	}
	rest, longest := l.spaced, 0
	for _, piece := range pieces {
		at := strings.Index(rest, piece)
		if at < 0 {
			return 0
		}
		count := strings.Count(piece, " ") - 1
		rest, n, longest = rest[at+len(piece)-1:], n+count, max(longest, count)
	}
	if n >= wholeWords && n+holes >= l.size || n >= halfWords && 2*(n+holes) >= l.size || n >= anywhereWords && longest >= halfWords {
		return n
	}
	return 0
}
