package language

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"jarvis/domain"
	"jarvis/domain/facts"
)

const (
	maxSignature = 300
	maxDoc       = 1000
	// punctuation is what a signature neither starts nor ends with.
	punctuation = " {;:="
)

// Signature puts the head of a declaration on one line of bounded length.
func Signature(head string) string {
	head = domain.Clip(head, 8*maxSignature)
	if strings.Contains(head, "\n") && strings.ContainsAny(head, "/#") {
		head = withoutComments(head)
	}
	if strings.ContainsAny(head, "\r\n\t") || strings.Contains(head, "  ") {
		head = oneLine(head)
	}
	return domain.Clip(strings.Trim(head, punctuation), maxSignature)
}

// oneLine joins the words of a head, as far as a signature needs them, with no space or last comma inside parentheses.
func oneLine(head string) string {
	line := make([]byte, 0, 2*maxSignature)
	for word := range strings.FieldsSeq(head) {
		if word[0] == ')' {
			line = bytes.TrimSuffix(line, []byte(","))
		} else if len(line) > 0 && line[len(line)-1] != '(' {
			line = append(line, ' ')
		}
		if line = append(line, word...); len(line) > maxSignature && len(bytes.Trim(line, punctuation)) > maxSignature+utf8.UTFMax {
			break
		}
	}
	return string(line)
}

// withoutComments drops the comments that stand among the parameters of a head of several lines.
func withoutComments(head string) string {
	var out strings.Builder
	kept := 0
	for i := 0; i+1 < len(head); i++ {
		if head[i] != '/' && head[i] != '#' || i > 0 && head[i-1] != '\n' && (i == kept || !strings.Contains("\t\f\r (,", head[i-1:i])) {
			continue
		}
		closer := "\n"
		if opener := head[i : i+2]; opener == "/*" {
			closer = "*/"
		} else if opener != "//" && opener != "# " {
			continue
		}
		if size := strings.Index(head[i+2:], closer); size >= 0 {
			out.WriteString(head[kept:i])
			kept = i + 2 + size + len(closer)
			i = kept - 1
		}
	}
	return out.String() + head[kept:]
}

// Doc gives the words of comments, without their marks, at a bounded length.
func Doc(comments ...string) string {
	var out strings.Builder
	for _, comment := range comments {
		comment, block := strings.CutSuffix(comment, "*/")
		for line := range strings.Lines(comment) {
			if out.Len() > maxDoc {
				break
			}
			line = strings.TrimSpace(line)
			switch {
			case strings.HasPrefix(line, "//"), strings.HasPrefix(line, "/*"):
				line = strings.TrimLeft(line, "/*!")
			case block:
				line = strings.TrimPrefix(line, "*")
			}
			out.WriteString(strings.TrimSpace(line))
			out.WriteByte('\n')
		}
	}
	return domain.Clip(strings.TrimSpace(out.String()), maxDoc)
}

// ProblemAt describes a fault of a manifest at a line, counted from 1.
func ProblemAt(text []byte, line int, message string) []facts.Problem {
	return []facts.Problem{{Span: domain.NewLines(text).Span(max(line-1, 0)), Message: message}}
}

// saysGenerated matches a comment about its own file, which one about "auto-generated keys" is not.
var saysGenerated = regexp.MustCompile(`(?m)^[\s/*#-]*(this (file|code) (is|was|has been) (auto-?|automatically )generated|auto-?generated (by|file|code))\b`)

// Generated reports whether the head of a file says that a program wrote it.
func Generated(text []byte) bool {
	head := bytes.ToLower(text[:min(len(text), 1024)])
	return bytes.Contains(head, []byte("generated")) &&
		(bytes.Contains(head, []byte("@generated")) || bytes.Contains(head, []byte("do not edit")) || saysGenerated.Match(head))
}
