package framework

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Rule is a row that is ready to be applied.
type Rule struct {
	*Row
	Framework *Framework
	// Type is Gives where that names a type.
	Type  string
	Paths []PathPattern // of Files
	Else  Operand
	marks []string // the decorations that its operands look for

	Gives, Passes, Mounts, Sets, Wraps, Runs                Operand
	Key, Method, Name, Handler, Router, Through, If, Unless Operand
	Each, Only, Except, Version                             Operand
	With, Follows                                           Operand
	Fields                                                  map[string]Operand
}

// Acts reports whether the rule makes an end, and does not only describe a value.
func (r *Rule) Acts() bool {
	return r.Offers != "" || r.Asks != "" || r.Defines != "" || len(r.Passes)+len(r.Mounts)+len(r.Sets)+len(r.Wraps)+len(r.Runs) > 0
}

// PathPattern is one of a row's Files.
type PathPattern struct {
	literal  string // the longest part without a wildcard
	pattern  *regexp.Regexp
	relative bool
}

// IsRelative reports whether the pattern is matched with paths that start with "./", at the folder of a manifest.
func (p PathPattern) IsRelative() bool { return p.relative }

// Match returns what the wildcards stand for in a path, if it fits.
func (p PathPattern) Match(path string) (parts []string, ok bool) {
	if !strings.Contains(path, p.literal) {
		return nil, false
	}
	if parts = p.pattern.FindStringSubmatch(path); parts == nil {
		return nil, false
	}
	return parts[1:], true
}

var (
	wildcard  = regexp.MustCompile(`\*\*/|\*\*|\*`)
	wildcards = map[string]string{"**/": `((?:[^/]+/)*?)`, "**": `(.+)`, "*": `([^/]*)`}
)

func pathPattern(glob string) PathPattern {
	p := PathPattern{relative: strings.HasPrefix(glob, "./")}
	expression, stars := "^", wildcard.FindAllString(glob, -1)
	for i, literal := range wildcard.Split(glob, -1) {
		if expression += regexp.QuoteMeta(literal); i < len(stars) {
			expression += wildcards[stars[i]]
		}
		if len(literal) > len(p.literal) {
			p.literal = literal
		}
	}
	p.pattern = regexp.MustCompile(expression + "$")
	return p
}

// Table is the rules of one family of languages.
type Table struct {
	On, Extends, Reads map[string][]*Rule
	Files              []*Rule

	is, has map[string][]string
	// words has each part of each name, and whether a call by that name can make an end.
	words map[string]bool
	// names has each full name in a row, and all that it is a member of. Fluent is set if any is T.*.
	names  map[string]bool
	fluent bool

	frameworks []Framework // that it was compiled from
	// fields has the names of all Fields, and endings those of the names that start with "*", as "_path" of *_path.
	fields, endings []string
}

// Tables is the rules of all families.
type Tables map[string]*Table

// Compile returns the rules of some frameworks. The error names each bad row; the others hold.
func Compile(frameworks []Framework) (Tables, error) {
	tables := Tables{}
	var faults []error
	for i := range frameworks {
		f := &frameworks[i]
		if tables[f.Family] == nil {
			tables[f.Family] = &Table{
				On: map[string][]*Rule{}, Extends: map[string][]*Rule{}, Reads: map[string][]*Rule{},
				is: map[string][]string{}, has: map[string][]string{}, words: map[string]bool{}, names: map[string]bool{},
			}
		}
		tables[f.Family].frameworks = append(tables[f.Family].frameworks, *f)
		for n := range f.Rows {
			if rule, err := compile(f, &f.Rows[n]); err != nil {
				faults = append(faults, fmt.Errorf("row %d of %q: %w", n+1, f.Name, err))
			} else {
				tables[f.Family].add(rule)
			}
		}
	}
	for _, t := range tables {
		t.inheritWords()
	}
	return tables, errors.Join(faults...)
}

func compile(f *Framework, row *Row) (*Rule, error) {
	r := &Rule{Row: row, Framework: f}
	gives := row.Gives
	if !strings.Contains(gives, "{") {
		r.Type, gives = gives, ""
	}
	for _, field := range []struct {
		name, text string
		operand    *Operand
	}{
		{"else", row.Else, &r.Else},
		{"gives", gives, &r.Gives}, {"passes", row.Passes, &r.Passes}, {"mounts", row.Mounts, &r.Mounts}, {"sets", row.Sets, &r.Sets},
		{"wraps", row.Wraps, &r.Wraps}, {"runs", row.Runs, &r.Runs}, {"key", row.Key, &r.Key}, {"method", row.Method, &r.Method},
		{"name", row.Name, &r.Name}, {"handler", row.Handler, &r.Handler}, {"router", row.Router, &r.Router},
		{"follows", row.Follows, &r.Follows},
		{"each", row.Each, &r.Each}, {"with", row.With, &r.With}, {"only", row.Only, &r.Only}, {"except", row.Except, &r.Except}, {"version", row.Version, &r.Version},
		{"through", row.Through, &r.Through}, {"if", row.If, &r.If}, {"unless", row.Unless, &r.Unless},
	} {
		var err error
		if *field.operand, err = parseOperand(field.text); err != nil {
			return nil, fmt.Errorf("%s: %w", field.name, err)
		}
		r.marks = append(r.marks, field.operand.marks()...)
	}
	for _, name := range slices.Sorted(maps.Keys(row.Fields)) {
		operand, err := parseOperand(row.Fields[name])
		if err != nil {
			return nil, fmt.Errorf("fields: %s: %w", name, err)
		}
		if r.Fields == nil {
			r.Fields = map[string]Operand{}
		}
		r.Fields[name], r.marks = operand, append(r.marks, operand.marks()...)
	}
	for _, glob := range Names(row.Files) {
		r.Paths = append(r.Paths, pathPattern(glob))
	}
	return r, r.check()
}

func (r *Rule) check() error {
	given := func(fields ...string) int {
		return len(slices.DeleteFunc(fields, func(f string) bool { return f == "" }))
	}
	kind := r.Offers + r.Asks
	switch {
	case given(r.On, r.Extends, r.Reads, r.Files) != 1:
		return errors.New(`it needs exactly one of "on", "extends", "reads" and "files"`)
	case given(string(r.Offers), string(r.Asks), r.Row.Mounts, r.Row.Sets, r.Row.Wraps, r.Row.Runs) > 1:
		return errors.New(`it can have only one of "offers", "asks", "mounts", "sets", "wraps" and "runs"; write a row for each`)
	case !r.Acts() && r.Fields == nil && given(r.Is, r.Has, r.Row.Gives) == 0:
		return errors.New(`it does nothing: it needs one of "offers", "asks", "mounts", "sets", "wraps", "runs", "passes", "gives", "is" and "has"`)
	case kind != "" && !slices.Contains(Kinds, kind):
		return fmt.Errorf("the kind %q is none of %q", kind, Kinds)
	case kind != "" && r.Key == nil && r.Offers != Route:
		return errors.New(`it needs a "key"`)
	case r.Mounts != nil && r.Router == nil:
		return errors.New(`"mounts" needs a "router"`)
	case r.Defines != "" && (r.Key == nil || r.Handler == nil):
		return errors.New(`"defines" needs a "key" and a "handler"`)
	case r.Declares != "" && r.Files == "":
		return errors.New(`"declares" needs "files"`)
	case r.On == "" && given(r.Is, r.Has) > 0, r.On+r.Files == "" && r.Type != "", r.On+r.Reads == "" && r.Gives != nil:
		return errors.New(`"is", "has" and "gives" need "on"`)
	}
	return nil
}

func (t *Table) add(r *Rule) {
	index := func(rules map[string][]*Rule, list string) {
		for _, name := range Names(list) {
			rules[name] = append(rules[name], r)
			t.learn(name)
		}
	}
	index(t.On, r.On)
	index(t.Extends, r.Extends)
	index(t.Reads, r.Reads)
	if r.Files != "" {
		t.Files = append(t.Files, r)
	}
	for _, name := range append(r.marks, r.Type) {
		t.learn(name)
	}
	t.fields = slices.AppendSeq(t.fields, maps.Keys(r.Fields))
	for _, name := range Names(r.On) {
		if ending, ok := strings.CutPrefix(LastWord(name), "*"); ok && ending != "" && !slices.Contains(t.endings, ending) {
			t.endings = append(t.endings, ending)
		}
		t.is[name], t.has[name] = append(t.is[name], Names(r.Is)...), append(t.has[name], Names(r.Has)...)
		if r.Acts() {
			t.words[LastWord(strings.TrimSuffix(name, ".()"))] = true
			t.words[LastWord(name)] = true
		}
	}
}

func (t *Table) learn(name string) {
	t.fluent = t.fluent || strings.HasSuffix(name, ".*")
	for owner := name; owner != "" && !t.names[owner]; owner = owner[:max(strings.LastIndexByte(owner, '.'), 0)] {
		t.names[owner] = true
	}
	for _, word := range strings.FieldsFunc(name, isSeparator) {
		if !t.words[word] {
			t.words[word] = false
		}
	}
}

// inheritWords lets a name act if one that it Is does.
func (t *Table) inheritWords() {
	for name := range t.is {
		for _, ancestor := range t.Lineage(name) {
			if slices.ContainsFunc(t.On[ancestor], (*Rule).Acts) {
				t.words[LastWord(name)] = true
			}
		}
	}
}

func isSeparator(r rune) bool { return r == '.' || r == '/' || r == ':' || r == '\\' }

// LastWord is the last part of a qualified name.
func LastWord(name string) string { return name[strings.LastIndexFunc(name, isSeparator)+1:] }

// Knows reports whether the last word of a name is in any row, and whether a call by that name can make an end.
func (t *Table) Knows(name string) (known, acts bool) {
	if acts, known = t.words[LastWord(name)]; !known {
		acts, known = t.words[LastWord(t.starred(name))]
	}
	return known, acts
}

// starred spells a name as the rows do that are about all with its ending: self.*_path for self.items_path. Any other gives "".
func (t *Table) starred(name string) string {
	for _, ending := range t.endings {
		if strings.HasSuffix(name, ending) {
			return strings.TrimSuffix(name, LastWord(name)) + "*" + ending
		}
	}
	return ""
}

// HasField reports whether any row has one of Fields with a name.
func (t *Table) HasField(name string) bool { return slices.Contains(t.fields, name) }

// Lineage returns a library's name and all that it Is, nearest first.
func (t *Table) Lineage(name string) []string {
	lineage := []string{name}
	if starred := t.starred(name); starred != "" && starred != name {
		lineage = append(lineage, starred)
	}
	for i := 0; i < len(lineage); i++ {
		for _, base := range t.is[lineage[i]] {
			if !slices.Contains(lineage, base) {
				lineage = append(lineage, base)
			}
		}
	}
	return lineage
}

// maxName bounds the names that are looked up, which grow with each link of a chain of calls.
const maxName = 300

// Aliases returns the names whose rows a library's name has: its own, and those of the same member of all that its owner Is.
func (t *Table) Aliases(name string) []string {
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 || len(name) > maxName {
		return t.Lineage(name)
	}
	var names []string
	for _, owner := range t.Aliases(name[:dot]) {
		for _, alias := range t.Lineage(owner + name[dot:]) {
			if !slices.Contains(names, alias) {
				names = append(names, alias)
			}
		}
	}
	return names
}

// ActsOn reports whether a call of the symbol with this full name, or of an object of that type, can make an end.
// Own is set where the repository declares the symbol.
func (t *Table) ActsOn(name string, own bool) bool {
	return slices.ContainsFunc(slices.Concat(t.Aliases(name), t.Aliases(name+".()")), func(alias string) bool {
		return slices.ContainsFunc(t.On[alias], func(r *Rule) bool { return r.Acts() && (!own || !r.Framework.Standard) })
	})
}

// Names reports whether a row has the symbol with this full name, or a member of it.
func (t *Table) Names(name string) bool { return t.names[name] }

// IsFluent reports whether any row is about all the other members of a type.
func (t *Table) IsFluent() bool { return t.fluent }

// ForOthers returns the rules that a member has if no row names it.
func (t *Table) ForOthers(name string) (rules []*Rule) {
	if dot := strings.LastIndexByte(name, '.'); t.fluent && dot > 0 && !strings.HasSuffix(name, ".()") {
		for _, owner := range t.Aliases(name[:dot]) {
			rules = append(rules, t.On[owner+".*"]...)
		}
	}
	return rules
}

// Has reports whether a library's type is known to have a member.
func (t *Table) Has(name, member string) bool {
	return slices.ContainsFunc(t.Lineage(name), func(name string) bool { return slices.Contains(t.has[name], member) })
}
