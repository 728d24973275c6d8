package datafile

import (
	"regexp"
	"strconv"
	"strings"

	"jarvis/domain/framework"
)

// The libraries for the formats in this file give values and no places, so their keys are found here.

// eachLine visits the lines that are no comments, without the blanks around them.
func (r *reader) eachLine(visit func(line string, start int)) {
	at := 0
	for whole := range strings.Lines(r.text) {
		if line := strings.TrimSpace(whole); !strings.HasPrefix(line, "#") {
			visit(line, at+strings.Index(whole, line))
		}
		at += len(whole)
	}
}

func (r *reader) env() {
	var quote string // of a value that goes on over several lines
	r.eachLine(func(line string, start int) {
		if quote != "" {
			if strings.Contains(line, quote) {
				quote = ""
			}
			return
		}
		assignment := strings.TrimPrefix(line, "export ")
		if name, value, ok := strings.Cut(assignment, "="); ok {
			r.variable(strings.TrimSpace(name), start+len(line)-len(assignment))
			if value = strings.TrimSpace(value); value != "" && strings.Contains(`"'`, value[:1]) && !strings.Contains(value[1:], value[:1]) {
				quote = value[:1]
			}
		}
	})
}

// dockerWord finds a word of an instruction, of which quotes and escapes may hold spaces.
var dockerWord = regexp.MustCompile(`(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s\\])+`)

func (r *reader) dockerfile() {
	var (
		instruction string
		count       int  // of its words so far
		spaced      bool // it is ENV NAME VALUE
	)
	r.eachLine(func(line string, start int) {
		for _, m := range dockerWord.FindAllStringIndex(line, -1) {
			name, _, assigns := strings.Cut(line[m[0]:m[1]], "=")
			if count++; count == 1 {
				instruction, spaced = strings.ToUpper(name), false
			} else if instruction == "ARG" || instruction == "ENV" && !spaced && (assigns || count == 2) {
				r.variable(name, start+m[0])
				spaced = !assigns
			}
		}
		if line != "" && !strings.HasSuffix(line, `\`) {
			count = 0
		}
	})
}

func (r *reader) properties(kind framework.Kind) {
	continued := false
	r.eachLine(func(line string, start int) {
		if end := strings.IndexAny(line, "=: \t"); end > 0 && !continued && line[0] != '!' {
			r.record(framework.Setter(kind), start, line[:end], line[:end])
		}
		continued = (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1
	})
}

// gettext takes each msgid, whose string may be in several parts.
func (r *reader) gettext() {
	key, from := "", -1
	r.eachLine(func(line string, start int) {
		quoted, begins := strings.CutPrefix(line, "msgid ")
		if begins {
			key, from = "", start
		}
		if part, err := strconv.Unquote(quoted); err == nil && from >= 0 {
			key += part[:min(len(part), max(0, maxKey+1-len(key)))]
		} else if from >= 0 {
			r.record(framework.Setter(framework.Translation), from, "msgid", key)
			from = -1
		}
	})
}
