package fragment

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/facts"
)

// pick is a Picks edge before its target has a number.
type pick struct {
	from, line int32
	symbol     domain.SymbolID
}

// site is a place where code picks other code by a name that may be computed.
type site struct {
	*convention.Reflection
	mark    string
	at, end int // of the mark, and after the arguments
	args    []span
}

func (c *site) arg(n int) (e span, given bool) {
	if n < 1 || n > len(c.args) {
		return span{c.at, c.at}, false
	}
	return c.args[n-1], c.args[n-1].start < c.args[n-1].end
}

// reflections reads the sites of the language's rows.
func (s *sourceReader) reflections() {
	var sites []site
	for i := range s.rules.Reflections {
		row := &s.rules.Reflections[i]
		for mark := range strings.FieldsSeq(row.Marks) {
			for at := 0; strings.Contains(s.code[at:], mark); at += len(mark) {
				at += strings.Index(s.code[at:], mark)
				if c := (site{Reflection: row, mark: mark, at: at}); s.readSite(&c) {
					sites = append(sites, c)
				}
			}
		}
	}
	shallow := slices.ContainsFunc(sites, func(c site) bool { return c.Picks == convention.ListsFiles && c.Key > 0 }) && !descends.MatchString(s.code)
	for i := range sites {
		c := &sites[i]
		switch key, _ := c.arg(c.Key); c.Picks {
		case convention.PicksMember:
			s.pickMember(c, key)
		case convention.PicksType:
			s.addTypeName(s.spell(key, 0), c.at)
		case convention.LoadsFiles, convention.ListsFiles:
			s.pickFiles(c, key, shallow)
		case convention.ReadsFiles:
			s.spell(key, 0)
			s.spend(key)
		}
	}
	for _, b := range s.bindings {
		for _, i := range b.spends {
			s.literals[i].spent = s.literals[i].spent || len(b.seen) >= len(b.places)
		}
	}
	if s.language.Literals.BareStrings {
		s.computedCommands()
	}
}

var (
	descends = regexp.MustCompile(`recursive|[wW]alk|rglob|isDirectory|is_?dir`)
	// command matches a shell's word that ends in a variable, or a command that is one.
	command = regexp.MustCompile(`(?m)[A-Za-z][\w:-]*[_:-]"?\$|(?:^|[;&|]|\bthen|\bdo|\belse|\beval|\w\))[ \t]*"?\$\{?[\w@*]+(?:[:[][^}]*)?\}?"?(?:[ \t;]|$)`)
)

// computedCommands finds where a script runs a function by a name that it is given.
func (s *sourceReader) computedCommands() {
	for _, m := range command.FindAllStringIndex(s.code, -1) {
		prefix := ""
		if s.code[m[1]-1] == '$' {
			prefix = strings.TrimRight(s.code[m[0]:m[1]], `"$`)
		}
		s.addComputed(Computed, prefix+"*", m[1]-1, []domain.SymbolID{s.facts.Symbol(0)})
	}
}

// readSite finds the arguments after a mark, and reports whether it is one.
func (s *sourceReader) readSite(c *site) bool {
	after, ends := c.at+len(c.mark), ""
	if isWordByte(c.mark[0]) && c.at > 0 && (isWordByte(s.code[c.at-1]) || s.code[c.at-1] == '$') {
		return false
	}
	switch last, rest := c.mark[len(c.mark)-1], s.code[after:min(after+nearby, len(s.code))]; {
	case last == ')' && (strings.HasSuffix(s.code[:c.at], "resolve") || strings.HasSuffix(s.code[:c.at], "dirname")):
		return false
	case c.mark == "[" && (c.at == 0 || !isWordByte(s.code[c.at-1]) && strings.IndexByte(").!", s.code[c.at-1]) < 0 || strings.HasSuffix(s.code[:c.at], "..")):
		return false
	case last == '$':
		c.end = wordEnd(s.code, after)
		c.args = []span{{after - 1, c.end}}
		return true
	case last == '#' || last == '.' || last == ')':
		c.end = after
		return true
	case !isWordByte(last):
	case strings.HasPrefix(rest, "("):
		after++
	case strings.HasPrefix(rest, "<") && strings.Contains(rest, ">("):
		after += strings.Index(rest, ">(") + len(">(")
	case s.language.Literals.Heredoc != "" && (strings.HasPrefix(rest, " ") || c.Key == 0 && wordEnd(rest, 0) == 0): // a call needs no parentheses
		if ends = ";\n"; c.Key > 0 && strings.IndexAny(strings.TrimLeft(rest, " "), `"':$_`) != 0 && !strings.HasSuffix(c.mark, "send") {
			return false
		}
	default:
		return false
	}
	c.args, c.end = s.list(after, ends)
	c.end = min(c.end+1, len(s.code))
	_, given := c.arg(c.Key)
	return given || c.Key == 0
}

// spend notes that the strings of an expression name no more than the site says.
func (s *sourceReader) spend(e span) {
	for i := s.literalAt(e.start); i < s.literalAt(e.end); i++ {
		s.literals[i].spent = true
	}
}

// addTypeName takes a name such as shop.handlers.*Handler. One that is known whole is a mention already.
func (s *sourceReader) addTypeName(text string, offset int) {
	if text = strings.ReplaceAll(text, `\`, "."); strings.Contains(text, hole) && strings.Trim(text, hole+".") != "" {
		s.add(TypeName, starred(strings.Trim(text, ".")), offset)
	}
}

// suffixFilter matches the end of a regular expression that asks for an extension, as /\.(vue|js)$/ does.
var suffixFilter = regexp.MustCompile(`((?:\\\.(?:[\w-]+|\([\w|]+\)))+)\$/\w*$`)

func (s *sourceReader) pickFiles(c *site, key span, shallow bool) {
	if at := s.literalAt(key.start); c.Picks == convention.LoadsFiles && at < len(s.literals) && s.literals[at].start == key.start+1 && s.literals[at].end == key.end-1 &&
		len(c.args) == 1 && !strings.ContainsAny(s.text[key.start:key.end], "*{$") && c.mark != "require.context" && !c.Folder {
		return // an import, or a plain path
	}
	if c.Key == 0 {
		s.addPattern(Listing, []string{"./" + hole}, shallow, c.at)
		return
	}
	keys := []span{key}
	if s.code[key.start] == '[' {
		keys, _ = s.list(key.start+1, "")
	}
	var paths []string
	for _, key := range keys {
		text := s.spell(key, 0)
		if c.Dotted {
			text = dotsToFolders(text)
		}
		if folder := s.spell(s.receiver(c.at), 0); c.Picks == convention.ListsFiles && strings.HasPrefix(folder, ".") {
			text = folder + "/" + text
		}
		if c.mark == "require.context" {
			text += contextFilter(s.text[key.end:c.end])
		} else if (c.Folder || c.Picks == convention.ListsFiles) && !strings.Contains(text, "*") {
			text += "/" + hole
		}
		paths = append(paths, text)
	}
	s.spend(key)
	form := Pattern
	if c.Picks == convention.ListsFiles {
		form = Listing
	}
	s.mark(LoadsAny, !s.addPattern(form, paths, shallow, c.at) && form == Pattern)
}

// dotsToFolders makes a path of a dotted name. One that starts with dots is relative.
func dotsToFolders(name string) string {
	rest := strings.TrimLeft(name, ".")
	if rest != name {
		return "./" + strings.ReplaceAll(rest, ".", "/")
	}
	return strings.ReplaceAll(rest, ".", "/")
}

// contextFilter gives the pattern for webpack's arguments after the folder: whether to descend, and which names to take.
func contextFilter(args string) string {
	pattern := "/**/*"
	if strings.HasPrefix(strings.TrimLeft(args, ", \n"), "false") {
		pattern = "/*"
	}
	if m := suffixFilter.FindStringSubmatch(strings.TrimRight(args, ",) \n")); m != nil {
		pattern += strings.NewReplacer(`\`, "", "(", "{", ")", "}", "|", ",").Replace(m[1])
	}
	return pattern
}

// addPattern takes some paths with holes and globs, and reports whether they say anything of where their files are.
// A hole may hold folders, unless it is filled from the listing of one.
func (s *sourceReader) addPattern(form Forms, paths []string, shallow bool, offset int) bool {
	var lines []string
	for _, text := range paths {
		text, negated := strings.CutPrefix(text, "!")
		if text == "." || strings.HasPrefix(text, "./") || strings.HasPrefix(text, "../") {
			text = "/" + path.Join(path.Dir(s.file.Path), text)
		} else if text = convention.WithoutRoots(strings.TrimPrefix(text, hole+"/")); negated || strings.Trim(strings.TrimSuffix(text, path.Ext(text)), hole+"*/") != "" {
			text = "**/" + strings.TrimPrefix(text, "**/")
		} else {
			continue
		}
		if !shallow {
			text = strings.ReplaceAll(text, "/"+hole, "/**/*")
		}
		if negated {
			text = "!" + text
		}
		lines = append(lines, withoutBraces(starred(text))...)
	}
	if len(lines) > 0 {
		s.add(form, strings.Join(lines, "\n"), offset)
	}
	return len(lines) > 0
}

// withoutBraces writes out the choices of a glob's last braces, and takes any others for a star.
func withoutBraces(glob string) (globs []string) {
	open, closer := strings.LastIndexByte(glob, '{'), strings.LastIndexByte(glob, '}')
	if open < 0 || closer < open {
		return []string{glob}
	}
	for choice := range strings.SplitSeq(glob[open+1:closer], ",") {
		globs = append(globs, braces.ReplaceAllString(glob[:open], "*")+choice+glob[closer+1:])
	}
	return globs
}

var (
	braces = regexp.MustCompile(`\{[^}]*\}`)
	// ownReceiver matches a name for the enclosing object or type, and ownModule one for the file's exports.
	ownReceiver = regexp.MustCompile(`^(?:(?:type|reflect\.ValueOf|get_class)?\(+)?(?:\$?this|self|cls|static|super|javaClass|getClass\(\)|GetType\(\)|$)(?:$|\)|\s+as\b|(?:\.|::)(?:constructor|class|__class__|getClass|GetType|javaClass)\b)`)
	ownModule   = regexp.MustCompile(`^(?:(?:module\.)?exports|sys\.modules\[__name__\])$`)
	// reflectors lead from a value or a name to its type.
	reflectors = regexp.MustCompile(`(?:(?:\.|::)(?:getClass\(\)|GetType\(\)|GetTypeInfo\(\)|class|java|javaClass|prototype))+$`)
	called     = regexp.MustCompile(`^[!)]*(?:\s+as [^;\n]*?\))?\s*(?:\(|\?\.\(|\??\.(?:call|apply|bind)\()`)
	handedOn   = regexp.MustCompile(`^\s*(?:\|\||\?\?|or )`)
	storedIn   = regexp.MustCompile(`(\$?\w+)(?:: *[\w .|]+)? *:?= *\(?$|return $`)
	assigned   = regexp.MustCompile(`^\s*=[^=]`)
	pasted     = regexp.MustCompile(`(\w*)\s*$`)
)

// receiver returns the expression that a mark is written on, which may be empty.
func (s *sourceReader) receiver(mark int) span {
	limit := max(0, mark-maxExpression)
	end := limit + len(strings.TrimRight(s.code[limit:mark], ".?!&"))
	start, depth := end, 0
	for ; start > limit; start-- {
		switch c := s.code[start-1]; {
		case c == ')' || c == ']':
			depth++
		case depth > 0 && (c == '(' || c == '['):
			depth--
		case depth > 0, isWordByte(c), c == '$', c == '.', c == '@', c == '#', c == '?':
		case start-2 >= limit && (s.code[start-2:start] == "->" || s.code[start-2:start] == "::"):
			start--
		default:
			return span{start, end}
		}
	}
	return span{start, end}
}

func (s *sourceReader) pickMember(c *site, key span) {
	holder, _ := c.arg(c.Holder)
	start := c.at
	if c.Holder == convention.Receiver {
		holder = s.receiver(c.at)
		start = holder.start
	}
	after := s.code[c.end:min(c.end+nearby, len(s.code))]
	if c.mark == "[" && !strings.ContainsAny(s.code[key.start:key.end], "\"'`") && !strings.Contains(s.code[start:c.at], "this") && !s.isCalled(start, c.end) {
		return // most brackets only index a list or a map
	}
	name := s.memberName(c, key)
	if name == "" || assigned.MatchString(after) || strings.HasSuffix(s.code[:start], "new ") && c.mark == "[" && s.code[holder.end-1] != ')' {
		return
	}
	forms, text := Computed, s.code[holder.start:holder.end]
	own := c.Holder == convention.OwnType || c.Holder >= convention.Receiver && ownReceiver.MatchString(text)
	if name == "*" && c.MayRead && !s.isCalled(start, c.end) {
		if forms |= OnlyRead; !own && (c.Holder == convention.Receiver || s.isUnbound(holder)) {
			return // an element of a list or a map, or of a module, which is then used as a value
		}
	}
	var holders []domain.SymbolID
	switch {
	case c.Holder == convention.AnyFile || c.mark == "##" && convention.Headers.Name(s.file.Path):
		forms |= TopLevel
	case c.Holder == convention.OwnFile || ownModule.MatchString(text):
		holders, s.pickedFrom[int32(c.at)] = append(holders, s.facts.Symbol(0)), true
	case own:
		holders = s.enclosingType(c.at)
	default:
		var known bool
		holders, known = s.typesOf(span{holder.start, holder.start + len(reflectors.ReplaceAllString(text, ""))}, forms.Has(OnlyRead))
		forms |= when(!known, Anywhere)
	}
	s.mark(CallsAny, name == "*" && !forms.Has(OnlyRead) && forms.Has(Anywhere|TopLevel))
	if strings.Contains(name, "*") {
		s.spend(key)
	}
	s.addComputed(forms, name, c.at, holders)
}

// memberName returns the pattern of the names that a site picks, or "" for what is no name.
func (s *sourceReader) memberName(c *site, key span) string {
	switch text := s.code[key.start:key.end]; {
	case c.mark == "##": // what is in capitals or has no underscore at the joint is taken for a macro's parameter
		before, after := pasted.FindStringSubmatch(s.code[max(0, c.at-nearby):c.at])[1], strings.TrimLeft(s.code[c.end:], " ")
		if after = after[:wordEnd(after, 0)]; strings.HasSuffix(before, "_") || len(before) > len(after) && !strings.HasPrefix(after, "_") {
			return before + "*"
		}
		return "*" + after
	case c.Key == 0:
		return "*"
	case isDigit(text[0]) || text[0] == ':' && len(text) > 1 && isWordByte(text[1]) || c.mark == "[" && len(c.args) > 1:
		return ""
	}
	name := starred(s.spell(key, 0))
	if strings.ContainsFunc(name, func(r rune) bool { return r < 0x80 && !isWordByte(byte(r)) && !strings.ContainsRune("*$?!=", r) }) {
		return ""
	}
	return name
}

// isCalled reports whether the value of an expression is called: at once, through a variable, or perhaps by a caller.
func (s *sourceReader) isCalled(start, end int) bool {
	after := s.code[end:min(end+maxExpression, len(s.code))]
	if called.MatchString(after) {
		return true
	}
	var stored []string
	if before := s.code[max(0, start-nearby):start]; strings.HasSuffix(strings.TrimRight(before, " ("), "=") || strings.HasSuffix(before, "return ") {
		stored = storedIn.FindStringSubmatch(before[strings.LastIndexAny(before, "\n;")+1:])
	}
	if stored == nil || stored[1] == "" {
		own := strings.Contains(s.code[start:end], "this") || strings.Contains(s.code[start:end], "self")
		return own && (stored != nil || handedOn.MatchString(after))
	}
	return slices.ContainsFunc(s.near(stored[1], start, func(at int) bool {
		return called.MatchString(s.code[at+len(stored[1]) : min(at+nearby, len(s.code))])
	}), func(at int) bool { return at > start && s.nodeAt(at) == s.nodeAt(start) })
}

func (s *sourceReader) isUnbound(e span) bool { return len(s.targetsIn(e)) == 0 }

func (s *sourceReader) addComputed(forms Forms, name string, offset int, holders []domain.SymbolID) {
	if len(holders) == 0 && (!forms.Has(Anywhere|TopLevel) || name == "*" && forms.Has(TopLevel)) {
		return
	}
	from, line := s.nodeAt(offset), s.lineAt(offset)
	s.Mentions = append(s.Mentions, Mention{Text: s.intern(name), Node: from, Line: line, Forms: forms})
	for _, holder := range holders {
		s.picks = append(s.picks, pick{from, line, holder})
	}
}

// enclosingType returns the type that `this` is of at an offset. In one of CommonJS's exports it is the file.
func (s *sourceReader) enclosingType(offset int) []domain.SymbolID {
	unit := s.nodeAt(offset)
	for at := unit; at != 0; at = s.Nodes[at].Parent {
		if s.Nodes[at].Kind.IsType() {
			return []domain.SymbolID{s.facts.Symbol(facts.DeclID(at))}
		}
	}
	if s.Nodes[s.Nodes[unit].Parent].Kind == domain.KindObject || s.language.Names.ImplicitReceiver {
		return []domain.SymbolID{s.facts.Symbol(0)}
	}
	return nil
}

// targetsIn returns the repository's symbols that an expression names, outside any list or record in it.
func (s *sourceReader) targetsIn(e span) (targets []domain.SymbolID) {
	if literal := strings.IndexAny(s.code[e.start:e.end], "{"); literal >= 0 {
		e.end = e.start + literal
	}
	for i := s.refFrom(int32(e.start)); i < len(s.refs) && int(s.refs[i].Span.End) <= e.end; i++ {
		if _, _, ours := s.refs[i].Target.Declaration(); ours {
			targets = append(targets, s.refs[i].Target)
		}
	}
	return targets
}

var (
	lastWord = regexp.MustCompile(`(\$?\w+)(?:\s+as\b[^)]*)?[\s)]*$`)
	// typed matches what follows a variable where it gets a type or a value, and typedBefore what precedes it there.
	typed       = regexp.MustCompile(`^\??\s*(?::=?|=[^=>]| in | of )`)
	typedBefore = regexp.MustCompile(`[A-Z]\w*[>?]*\s+[*&]?$`)
	container   = regexp.MustCompile(`^[^{\[(\n]*=\s*[{\[]`)
)

// typesOf returns the symbols that show what has the members of an expression: a type, a module, or what makes or holds
// the value. It is not known for a variable that has no type and no value of the repository's, and is no list or record.
func (s *sourceReader) typesOf(e span, onlyRead bool) (holders []domain.SymbolID, known bool) {
	m := lastWord.FindStringSubmatchIndex(s.code[e.start:e.end])
	if m == nil { // a call, or an element
		holders = s.targetsIn(e)
		return holders, len(holders) > 0
	}
	word, at := s.code[e.start+m[2]:e.start+m[3]], e.start+m[2]
	if holders = s.targetsIn(span{at, e.end}); len(holders) > 0 && !onlyRead {
		s.pickedFrom[int32(at)] = true
	}
	if bare := strings.TrimPrefix(word, "$"); strings.HasSuffix(s.code[:at], "->") {
		word = bare
	}
	for _, place := range s.near(word, at, func(place int) bool {
		before := s.code[max(0, place-nearby):place]
		return typed.MatchString(s.code[place+len(word):min(place+len(word)+nearby, len(s.code))]) || typedBefore.MatchString(strings.TrimSuffix(before, "$"))
	}) {
		parts, _ := s.list(place, ";\n")
		from := max(0, place-nearby)
		from += strings.LastIndexAny(s.code[from:place], "(,;{\n") + 1
		known = known || container.MatchString(s.code[place:min(place+maxExpression, len(s.code))])
		holders = append(holders, s.targetsIn(span{from, parts[0].end})...)
	}
	slices.Sort(holders)
	return slices.Compact(holders), known || len(holders) > 0
}
