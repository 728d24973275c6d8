package clients

import (
	_ "embed"
	"errors"
	"regexp"
	"strings"
)

const (
	agentsFile = "AGENTS.md"
	blockStart = "<!-- jarvis:start -->"
	blockEnd   = "<!-- jarvis:end -->"
)

//go:embed instructions.md
var instructions string

// block is the marked part of an agent's instruction file.
type block struct{}

var (
	marker        = regexp.MustCompile(`(?m)^(` + blockStart + `|` + blockEnd + `)[ \t\r]*$\n?`)
	importsAgents = regexp.MustCompile(`(?m)^@(\./)?AGENTS\.md\s*$`)
)

// find returns the lines of the block, or an empty span. Markers that do not pair
// up are an error, since the user's own text might lie between them.
func (block) find(text string) (start, end int, err error) {
	marks := marker.FindAllStringIndex(text, -1)
	switch {
	case len(marks) == 0:
		return 0, 0, nil
	case len(marks) == 2 && strings.HasPrefix(text[marks[0][0]:], blockStart) && strings.HasPrefix(text[marks[1][0]:], blockEnd):
		return marks[0][0], marks[1][1], nil
	}
	return 0, 0, errors.New("it must have one line " + blockStart + " followed by one line " + blockEnd + ", or neither")
}

func (b block) in(text string) bool {
	start, end, _ := b.find(text)
	return start < end
}

// usersLines returns the lines of a block that jarvis did not write. A formatter may have wrapped ours anew.
func usersLines(block string) (lines string) {
	ours := withoutSpace(instructions)
	unseen := ours
	for line := range strings.Lines(marker.ReplaceAllString(block, "")) {
		// Our lines come in order, so that a short one of the user's, such as "grep", is not taken for a part of them.
		if rest, next := strings.CutPrefix(unseen, withoutSpace(line)); next && !isBlank(line) {
			unseen = rest
		} else if whole := strings.TrimSpace(line); whole != "" && strings.Contains("\n"+instructions, "\n"+whole+"\n") {
			_, unseen, _ = strings.Cut(ours, withoutSpace(line))
		} else if whole != "" || lines != "" {
			lines += line
		}
	}
	if lines == "" {
		return ""
	}
	return strings.TrimRight(lines, "\r\n") + newlineOf(block)
}

func (b block) wrapped(text string) bool {
	start, end, _ := b.find(text)
	return usersLines(text[start:end]) != ""
}

// add moves the user's own lines to just after the block.
func (b block) add(text string) (string, error) {
	start, end, err := b.find(text)
	lines := strings.ReplaceAll(blockStart+"\n"+instructions+blockEnd+"\n", "\n", newlineOf(text))
	if start == end {
		return appendParagraph(text, lines), err
	}
	return text[:start] + lines + usersLines(text[start:end]) + text[end:], nil
}

func (b block) drop(text, original string) (string, error) {
	start, end, err := b.find(text)
	if start == end {
		return text, err
	}
	if kept := usersLines(text[start:end]); kept != "" {
		return text[:start] + kept + text[end:], nil
	}
	return cutParagraph(text, start, end, original), nil
}
