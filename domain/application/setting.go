package application

import (
	"strings"

	"jarvis/domain"
)

// definition is a name in one of the tables that rows Define.
type definition struct{ table, name string }

// define fills the tables from the matches whose rules define something.
func (j *joiner) define(all []match) {
	j.defined = map[definition][]*value{}
	for _, m := range all {
		if m.rule.Defines == "" {
			continue
		}
		a := j.applied(m, m.choices)
		if v := a.operand(m.rule.Handler); v != nil && a.applies() {
			for _, key := range a.operand(m.rule.Key).leaves() {
				at := definition{m.rule.Defines, j.spelled(key).string()}
				j.defined[at] = append(j.defined[at], v)
			}
		}
	}
}

// lookUp returns what a name stands for in a table, or else the name itself. It may have arguments after a colon.
func (j *joiner) lookUp(table string, v *value, depth int) *value {
	name, _, _ := strings.Cut(j.spelled(v).string(), ":")
	values := j.defined[definition{table, name}]
	if values == nil || depth == 0 || name == hole {
		return v
	}
	var found []*value
	for _, v := range listOf(values, nil).leaves() {
		if v.form == text {
			v = j.lookUp(table, v, depth-1)
		}
		found = append(found, v)
	}
	if len(found) == 1 {
		return found[0]
	}
	return listOf(found, nil)
}

// entry returns the value at a dotted path in a table, or nil.
func (a *applied) entry(table, dotted string) *value {
	names := strings.Split(dotted, ".")
	v := oneOf(a.defined[definition{table, names[0]}])
	for _, name := range names[1:] {
		v = v.each(func(v *value) *value { return a.field(v, name) })
	}
	return v
}

// oneOf is any of the values that a setting has in several places. Which place counts is not known.
func oneOf(values []*value) *value {
	v := anyOf(values...)
	if len(values) > 1 && v.form == either {
		return v.doubted()
	}
	return v
}

// constant is the value that the files with a word in their path, other than tests, give to a constant or to a field of a class. It may be nil.
func (j *joiner) constant(name, word string) *value {
	var options []*value
	for _, path := range j.pathsWith(domain.NameKey(name)) {
		if !strings.Contains(path, word) || j.file(path).Test {
			continue
		}
		f := j.file(path)
		for i := range f.Decls {
			y := symbol{f, int32(i)}
			if d := y.get(); d.Name == name && (d.Kind == domain.KindConstant || d.Kind == domain.KindField) && y.parent().child(name) == y {
				options = append(options, j.read(y, nil, nil))
			}
		}
	}
	return oneOf(options)
}
