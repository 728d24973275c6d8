package application

import (
	"regexp"
	"strings"
)

// segment is the part of a route's path between two slashes.
type segment struct {
	// shown has each parameter as {name}, however the framework spells it.
	shown string
	kind  segmentKind
	// pattern is what a constrained segment takes.
	pattern  string
	optional bool
}

// segmentKind says what a segment takes. A lesser one is more specific.
type segmentKind uint8

const (
	literal     segmentKind = iota
	constrained             // a parameter with a type or a pattern, or with text beside it
	parameter               // any one segment
	remainder               // any number of them
)

// spellings finds a parameter as {id}, {id:int}, {*rest}, {rest...}, <int:id>, :id, :id(\d+)?, *rest, [id] or [...rest], and a hole.
var spellings = regexp.MustCompile(`\{(\**)([\w$-]*)(\.\.\.|\?)?\s*(?:[:=]((?:[^{}]|\{[^{}]*\})*))?\}(\?)?` +
	`|<(?:(\w+)(?:\([^>]*\))?:)?(\w+)(\.\.)?>` +
	`|\B:([\pL_]\w*)(?:\(((?:[^()]|\([^()]*\))*)\)|\{((?:[^{}]|\{[^{}]*\})*)\})?([?*+])?` +
	`|\*+(\w*)` +
	`|\[(\[?)(\.\.\.)?(\w+)(?:=\w+)?\]\]?` +
	`|` + hole)

// typePatterns has what the frameworks' named constraints take. Any other name takes all.
var typePatterns = map[string]string{
	"int": `-?\d+`, "long": `-?\d+`, "float": `[-\d.]+`, "uuid": `[0-9a-fA-F-]{32,36}`, "guid": `[0-9a-fA-F-]{32,36}`, "slug": `[-\w]+`,
}

var constraintName = regexp.MustCompile(`^\w+(\(.*\))?(:.*|\?)?$`)

// parameterOf reads the parts of one of spellings.
func parameterOf(m []string) segment {
	name := m[2] + m[7] + m[9] + m[13] + m[16]
	constraint := m[4] + m[6] + m[10] + m[11]
	if inner, ok := strings.CutPrefix(constraint, "(?:."); ok && len(inner) <= 3 {
		constraint = "." + inner[:1]
	}
	s := segment{shown: "{" + name + "}", kind: parameter, optional: m[3] == "?" || m[5]+m[14] != "" || m[12] == "?" || m[12] == "*"}
	switch typeName, _, _ := strings.Cut(strings.TrimSuffix(constraint, "?"), ":"); {
	case m[0] == hole:
		return segment{shown: Unknown, kind: remainder, optional: true}
	case name == "$": // the end of one of Go's patterns
		return segment{}
	case m[0][0] == '*' && name == "":
		return segment{shown: "*", kind: remainder, optional: true}
	case m[1]+m[8]+m[15] != "", m[0][0] == '*', m[3] == "...", m[12] == "*", m[12] == "+", constraint == "path", constraint == ".+":
		s.kind = remainder
	case constraint == ".*":
		s.kind, s.optional = remainder, true
	case constraint == "":
	case constraintName.MatchString(constraint):
		s.pattern, s.optional = typePatterns[typeName], s.optional || strings.HasSuffix(constraint, "?")
	default:
		if _, err := regexp.Compile(constraint); err == nil {
			s.pattern = constraint
		}
	}
	if s.pattern != "" {
		s.kind = constrained
	}
	return s
}

// parsePath reads a route's path in the spelling of any framework. A slash at its end gives an empty segment.
func parsePath(path string) []segment {
	path = strings.TrimPrefix(path, "/")
	var (
		segments []segment
		parts    []segment // of the segment at hand
	)
	addText := func(text string) {
		for i, piece := range strings.Split(text, "/") {
			if i > 0 {
				segments, parts = append(segments, merged(parts)), nil
			}
			if piece != "" {
				parts = append(parts, segment{shown: piece})
			}
		}
	}
	done := 0
	for _, at := range spellings.FindAllStringIndex(path, -1) {
		addText(path[done:at[0]])
		parts, done = append(parts, parameterOf(spellings.FindStringSubmatch(path[at[0]:at[1]]))), at[1]
	}
	addText(path[done:])
	return append(segments, merged(parts))
}

// merged makes one segment of texts and parameters.
func merged(parts []segment) segment {
	if len(parts) < 2 {
		return append(parts, segment{})[0]
	}
	s := segment{kind: constrained}
	for _, part := range parts {
		switch s.shown += part.shown; {
		case part.kind == literal:
			s.pattern += regexp.QuoteMeta(part.shown)
		case part.kind == constrained:
			s.pattern += "(?:" + part.pattern + ")"
		case part.optional:
			s.pattern += ".*"
		default:
			s.pattern += ".+"
		}
	}
	return s
}

func showPath(segments []segment) string {
	var shown strings.Builder
	for _, s := range segments {
		shown.WriteString("/" + s.shown)
	}
	return shown.String()
}

var regexpParts = regexp.MustCompile(`\((\?P?<(\w+)>|\?[:=!])?((?:\\.|[^()\\]|\((?:\\.|[^()\\]|\([^()]*\))*\))*)\)([?*]?)` +
	`|(?:\\[dwS]|\.|\[(?:\\.|[^\]\\])+\])(?:[+*]\??|\{[\d,]+\})|\\[AZz]|\\.\??|[\^$]|.\?`)

// pathOfRegexp spells a regular expression as a path. What is optional is left out, but for a slash.
func pathOfRegexp(expression string) string {
	return regexpParts.ReplaceAllStringFunc(expression, func(part string) string {
		m := regexpParts.FindStringSubmatch(part)
		switch {
		case part == "^", part == "$", part == `\A`, part == `\Z`, part == `\z`, m[1] == "?=", m[1] == "?!":
			return ""
		case part[0] == '(' && m[2] != "":
			return "{" + m[2] + ":(?:" + m[3] + ")}" + m[4][:min(len(m[4]), strings.Count(m[4], "?"))]
		case part[0] == '(' && m[4] != "":
			return ""
		case m[1] == "?:" && !strings.Contains(m[3], "|"):
			return pathOfRegexp(m[3])
		case part[0] == '(':
			return "{arg:(?:" + m[3] + ")}"
		case part == "/?":
			return "/"
		case strings.HasSuffix(part, "?") && len(part) <= 3 && part[0] != '.':
			return ""
		case part[0] == '\\' && len(part) == 2:
			return part[1:]
		}
		return "{arg:" + part + "}"
	})
}
