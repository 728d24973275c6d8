package fragment

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
)

// This file works out what an expression spells, from its text. It is one reader for all
// languages, and knows strings, their concatenation, paths, and variables that are set once.

const (
	// hole stands for a part that is not known.
	hole = "\x00"
	// maxExpression bounds the text of an expression, maxIndirection the variables that it is followed through, and maxBindings those of a file.
	maxExpression, maxIndirection, maxBindings = 400, 4, 64
)

var (
	// placeholder matches a part of a string that is filled in. The braces of a glob have a comma.
	placeholder = regexp.MustCompile(`[$#]\{[^}]*\}|\{[^},]*\}|%[sdv]|\$\w+`)
	holes       = regexp.MustCompile("\x00+")
	choice      = regexp.MustCompile(`^(?:\?|\|\|| or | if )`)
	dottedName  = regexp.MustCompile(`^(?:\.|->)?[$@]?\w+(?:(?:\.|->|::)[A-Za-z_]\w*)*`)

	joiners  = domain.WordSet("join resolve Path")
	wrappers = domain.WordSet("str abspath realpath normalize pathToFileURL fileURLToPath URL sprintf Sprintf format Format dirname app_path base_path")
	// anchors are the names of a file's own folder, and of the file.
	anchors = map[string]string{
		"__dirname": ".", "import.meta.dirname": ".", "__DIR__": ".", "__package__": ".", "__name__": ".", "__path__": ".",
		"__file__": "./.file", "__filename": "./.file", "import.meta.url": "./.file", "__FILE__": "./.file",
	}
)

// span is a range of the code.
type span struct{ start, end int }

func (s *sourceReader) trimmed(e span) span {
	text := s.code[e.start:e.end]
	start := e.end - len(strings.TrimLeft(text, " \t\r\n"))
	return span{start, max(start, e.start+len(strings.TrimRight(text, " \t\r\n")))}
}

// list returns the expressions between commas from an offset, up to a bracket that closes or one of some other ends, and the offset of that.
func (s *sourceReader) list(at int, ends string) (parts []span, end int) {
	start, depth, limit := at, 0, min(at+maxExpression, len(s.code))
	for end = at; end < limit; end++ {
		c := s.code[end]
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth < 0 || depth == 0 && strings.IndexByte(ends, c) >= 0 {
			break
		} else if depth == 0 && c == ',' {
			parts, start = append(parts, s.trimmed(span{start, end})), end+1
		}
	}
	return append(parts, s.trimmed(span{start, end})), end
}

// binding is where a word stands in a file, and which of those places have been understood.
type binding struct {
	places []int
	seen   map[int]bool
	spends []int // the literals that it holds
}

func (s *sourceReader) binding(word string) *binding {
	b := s.bindings[word]
	if b != nil || len(s.bindings) >= maxBindings {
		return cmp.Or(b, &binding{seen: map[int]bool{}})
	}
	b = &binding{seen: map[int]bool{}}
	for at := 0; ; at += len(word) {
		n := strings.Index(s.code[at:], word)
		if n < 0 {
			break
		}
		if at += n; (at == 0 || !isWordByte(s.code[at-1])) && wordEnd(s.code, at+len(word)) == at+len(word) {
			b.places = append(b.places, at)
		}
	}
	s.bindings[word] = b
	return b
}

// near returns the places of a word in the unit around an offset if one of those is wanted, and else the wanted ones of the whole file.
func (s *sourceReader) near(word string, offset int, wanted func(at int) bool) (found []int) {
	const most = 12 // on each side, besides the first
	places, unit := s.binding(word).places, s.nodeAt(offset)
	here, _ := slices.BinarySearch(places, offset)
	from := max(0, here-most)
	for _, at := range slices.Concat(places[:min(from, 1)], places[from:min(here+most, len(places))]) {
		if at != offset && wanted(at) {
			found = append(found, at)
		}
	}
	if local := slices.DeleteFunc(slices.Clone(found), func(at int) bool { return s.nodeAt(at) != unit }); len(local) > 0 {
		return local
	}
	return found
}

var assignment = regexp.MustCompile(`^[ \t]*(?::[\w .|]*)?([+.]?)=[^=>]`)

// value returns the one expression that a variable is given.
func (s *sourceReader) value(word string, offset int) (e span, known bool) {
	match := func(at int) []int {
		return assignment.FindStringSubmatchIndex(s.code[at+len(word) : min(at+len(word)+nearby, len(s.code))])
	}
	set := s.near(word, offset, func(at int) bool { return (at == 0 || s.code[at-1] != '.') && match(at) != nil })
	if len(set) != 1 {
		return e, false
	}
	// What another function sets is its own local, and not the parameter or the loop's variable that stands here.
	if unit := s.nodeAt(set[0]); unit != s.nodeAt(offset) && s.Nodes[unit].Flags.Has(Function) {
		return e, false
	}
	m := match(set[0])
	parts, _ := s.list(set[0]+len(word)+m[1]-1, ";\n")
	s.binding(word).seen[set[0]], s.binding(word).seen[offset] = true, true
	return parts[0], m[2] == m[3]
}

// literalAt returns the index of the first literal that starts at an offset or after it.
func (s *sourceReader) literalAt(offset int) int {
	at, _ := slices.BinarySearchFunc(s.literals, offset, func(l literal, offset int) int { return cmp.Compare(l.start, offset) })
	return at
}

// spell returns the text that an expression gives, with holes.
func (s *sourceReader) spell(e span, depth int) string {
	if depth > maxIndirection {
		return hole
	}
	var text strings.Builder
	for i := e.start; i < e.end; i++ {
		switch c, rest := s.code[i], s.code[i:e.end]; {
		case c == '"' || c == '\'' || c == '`':
			at := s.literalAt(i)
			if at == len(s.literals) || s.literals[at].start != i+1 {
				return hole
			}
			text.WriteString(s.spellLiteral(s.literals[at], depth))
			i = s.literals[at].end
		case c == '/':
			text.WriteByte('/')
		case c == '%', strings.HasPrefix(rest, " as "):
			i = e.end
		case choice.MatchString(rest):
			return hole
		case c == '[' && text.Len() > 0:
			_, i = s.list(i+1, "")
		case isWordByte(c) || c == '$' || c == '.' || c == '@':
			var part string
			part, i = s.spellName(i, e.end, depth)
			text.WriteString(part)
		}
	}
	return holes.ReplaceAllString(text.String(), hole)
}

// spellName is spell for the variable or the call at an offset. It also returns the offset of its last byte.
func (s *sourceReader) spellName(at, limit, depth int) (text string, last int) {
	name := dottedName.FindString(s.code[at:limit])
	end, word := at+len(name), name[strings.LastIndexAny(name, ".>:")+1:]
	up := strings.Repeat("/..", strings.Count(name, ".parent"))
	switch next := s.code[end:min(end+1, limit)]; {
	case name == "" || name[0] == '.' && name[1] == '$':
		return "", at
	case next == `"` || next == "'" || name == "new" || name == "await":
		return "", end - 1
	case next == "(":
		args, closer := s.list(end+1, "")
		switch {
		case name[0] == '.':
		case joiners[word]:
			parts := make([]string, len(args))
			for i, arg := range args {
				parts[i] = s.spell(arg, depth)
			}
			return strings.Join(parts, "/"), closer
		case word == "dirname":
			return s.spell(args[0], depth) + "/..", closer
		case wrappers[word]:
			return s.spell(args[0], depth), closer
		default:
			return hole, closer
		}
		return up, closer
	case name[0] == '.':
		return up, end - 1
	case anchors[name] != "":
		return anchors[name], end - 1
	case anchors[word] != "": // of a module
		for i := s.refFrom(int32(end-len(word))) - 1; i >= 0 && int(s.refs[i].Span.Start) >= at; i-- {
			if file, local, _ := s.refs[i].Target.Declaration(); file != "" && local == "" {
				return "/" + path.Dir(file) + anchors[word][1:], end - 1
			}
		}
	case word == name:
		if value, known := s.value(name, at); known {
			b := s.binding(name)
			for i := s.literalAt(value.start); i < s.literalAt(value.end); i++ {
				b.spends = append(b.spends, i)
			}
			return cmp.Or(s.spell(value, depth+1), hole), end - 1
		}
	}
	return hole, end - 1
}

func (s *sourceReader) spellLiteral(l literal, depth int) string {
	content := s.text[l.start:l.end]
	if !strings.ContainsAny(content, "{%$") {
		return strings.ReplaceAll(content, `\\`, `\`)
	}
	var text strings.Builder
	done := 0
	for _, m := range placeholder.FindAllStringIndex(content, -1) {
		text.WriteString(content[done:m[0]])
		switch inner := (span{l.start + m[0] + 1, l.start + m[1]}); {
		case content[m[0]] == '$' && content[m[0]+1] != '{' && !s.language.Literals.Variables:
			text.WriteString(content[m[0]:m[1]])
		case s.code[inner.start-1] == ' ' || depth >= maxIndirection:
			text.WriteString(hole)
		default:
			text.WriteString(cmp.Or(s.spell(inner, depth+1), hole))
		}
		done = m[1]
	}
	return strings.ReplaceAll(text.String()+content[done:], `\\`, `\`)
}

// starred writes each hole as a star.
func starred(text string) string { return holes.ReplaceAllString(text, "*") }
