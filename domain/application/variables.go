package application

import (
	"strings"

	"jarvis/domain"
)

// perVariable replaces each match of a row about Variables by one for each constant of its file, or each field of its class.
func (j *joiner) perVariable(matches []match) (all []match) {
	for _, m := range matches {
		if !m.rule.Variables {
			all = append(all, m)
			continue
		}
		f, holder := m.site.file, m.site.Subject
		for i := holder + 1; int(i) < len(f.Decls) && (holder == 0 || f.Decls[holder].Span.Contains(f.Decls[i].NameSpan)); i++ {
			if d := &f.Decls[i]; int32(d.Parent) == holder && (d.Kind == domain.KindConstant || d.Kind == domain.KindField) {
				m.site = placed{&domain.Site{Form: domain.Derivation, Span: d.NameSpan, Line: d.Line, From: i, Subject: i}, f}
				m.args = listOf([]*value{textOf(d.Name)}, []string{"name"})
				all = append(all, m)
			}
		}
	}
	return all
}

// constant is any of the values that the files with a word in their path, other than tests, give to a constant. It may be nil.
func (j *joiner) constant(name, word string) *value {
	var options []*value
	for _, path := range j.pathsWith(domain.NameKey(name)) {
		if !strings.Contains(path, word) {
			continue
		}
		if y := (symbol{file: j.file(path)}).child(name); y.ok() && !y.file.Test && y.get().Kind == domain.KindConstant {
			options = append(options, j.read(y, nil, nil))
		}
	}
	return anyOf(options...)
}
