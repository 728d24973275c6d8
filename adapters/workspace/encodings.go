package workspace

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"jarvis/adapters/textfile"
	"jarvis/domain"
	"jarvis/domain/ignore"
)

const (
	gitattributes     = ".gitattributes"
	encodingAttribute = "working-tree-encoding"
)

// declarations is a chain of lists that give files an encoding, the nearest first.
type declarations struct {
	base  string      // the folder that the patterns are relative to, ending in a slash
	list  ignore.List // a pattern a line
	names []string    // of each line's encoding; empty where a line takes one back
	outer *declarations
}

// of returns the name of the encoding that is declared for an absolute path, or "".
func (d *declarations) of(file string, folder bool) string {
	for ; d != nil; d = d.outer {
		if p := d.list.Match(file[len(d.base):], folder); p != nil {
			if p.Negated {
				return ""
			}
			return d.names[p.Line-1]
		}
	}
	return ""
}

// withAttributes adds the encodings that one of git's attribute files declares.
func (d *declarations) withAttributes(dir string, text []byte, folding ignore.Folding) *declarations {
	var lines, names []string
	for line := range strings.Lines(string(textfile.Decode(text))) {
		fields := strings.Fields(line)
		if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
			pattern, _ := strconv.Unquote(quoted) // it has just been read as a string
			fields = append([]string{strings.ReplaceAll(pattern, "\n", "?")}, strings.Fields(line[len(quoted):])...)
		}
		for i := 1; i < len(fields); i++ {
			if key, name, _ := strings.Cut(fields[i], "="); strings.TrimLeft(key, "-!") == encodingAttribute {
				lines, names = append(lines, fields[0]), append(names, name)
			}
		}
	}
	if lines == nil {
		return d
	}
	return &declarations{base: slashed(dir), list: ignore.Parse(strings.Join(lines, "\n"), folding), names: names, outer: d}
}

// parseEncodings reads the configuration's patterns for each encoding.
func parseEncodings(root string, typed map[string][]string) (*declarations, error) {
	if len(typed) == 0 {
		return nil, nil
	}
	var lines, names []string
	for _, name := range slices.Sorted(maps.Keys(typed)) {
		if textfile.Encoding(name) == nil {
			return nil, fmt.Errorf(`%q under "encodings" is no known encoding: write it as in {"encodings": {"Shift_JIS": ["legacy/"]}}`, domain.Clip(name, 60))
		}
		for line := range strings.SplitSeq(strings.Join(patterns(root, typed[name]), "\n"), "\n") {
			lines, names = append(lines, line), append(names, name)
		}
	}
	return &declarations{base: slashed(root), list: ignore.Parse(strings.Join(lines, "\n"), norm.NFC.String), names: names}, nil
}

// encodingOf returns the encoding that the configuration declares for a file, or else for the nearest folder above it.
func (c *config) encodingOf(file string) string {
	for folder := false; c.encodings != nil && len(file) > len(c.encodings.base); file, folder = path.Dir(file), true {
		if p := c.encodings.list.Match(file[len(c.encodings.base):], folder); p != nil {
			return c.encodings.of(file, folder)
		}
	}
	return ""
}

// encodingOf lets git's attribute decide, and else the configuration.
func (s *scope) encodingOf(file string) string {
	if name := s.encodings.of(file, false); name != "" {
		return name
	}
	return s.config.encodingOf(file)
}
