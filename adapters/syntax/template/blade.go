package template

import (
	"strings"

	"jarvis/domain"
	"jarvis/domain/framework"
)

var blade = &Dialect{Name: "blade", Family: "php", Host: ".php", read: readBlade, element: bladeComponent, marks: []delimiter{
	{"{{--", "--}}", comment}, {"@{{", "}}", comment}, {"@@", "", comment}, {"@verbatim", "@endverbatim", comment},
	{"{{", "}}", output}, {"{!!", "!!}", output}, {"<?=", "?>", output}, {"<?php", "?>", statement},
	{"@php(", ")", directive}, {"@php (", ")", directive}, {"@php", "@endphp", statement}, {"@", ")", directive},
}}

var (
	// bladeCalls has the directives whose first argument is a key.
	bladeCalls = map[string]string{
		"extends": framework.Include, "include": framework.Include, "includeIf": framework.Include, "component": framework.Include, "each": framework.Include,
		"includeWhen": framework.Include, "includeUnless": framework.Include, "lang": framework.Translate, "choice": framework.Translate,
	}
	// bladeLoops gives the PHP for the directives whose arguments are no list.
	bladeLoops = map[string]string{"foreach": "foreach (", "forelse": "foreach (", "for": "for ("}
	// bladeBuiltins are the commonest directives, for which no code need be sought.
	bladeBuiltins = domain.WordSet("if elseif else section yield csrf method php isset unless empty push stack props can auth error class")
	styleRules    = domain.WordSet("media supports container import keyframes")
)

func readBlade(r *reader) {
	code, next := program{{text: "<?php\n"}}, 0
	// The pieces and the attributes of components are added in the order of the text, since loops bind variables.
	addUpTo := func(offset int) {
		for ; next < len(r.pieces) && r.pieces[next].start < offset; next++ {
			r.addBladePiece(&code, r.pieces[next])
		}
	}
	r.eachTag(func(t *tag) {
		for _, a := range t.attributes {
			if isComponent := strings.HasPrefix(t.name, "x-") || strings.Contains(t.name, ":"); isComponent && a.name[0] == ':' && !strings.HasPrefix(a.name, "::") && a.to > a.from {
				addUpTo(a.from)
				code.add("(", a.from, a.to, ");\n")
			}
		}
	})
	addUpTo(len(r.text))
	r.run(code)
	for _, p := range r.pieces {
		if p.kind == directive {
			r.bladeDirective(p)
		}
	}
}

// bladeName returns a directive's name, and where its arguments start.
func (r *reader) bladeName(p piece) (name string, arguments int) {
	return r.text[p.from:wordEnd(r.text, p.from)], skipPast(r.text[:p.to], p.from, "(")
}

func (r *reader) addBladePiece(code *program, p piece) {
	switch name, arguments := r.bladeName(p); {
	case p.kind == output:
		code.add("echo ", p.from, p.to, "\n;")
	case p.kind == statement:
		code.add("", p.from, p.to, "\n;")
	case p.kind == comment, arguments == p.to, styleRules[name]:
	case bladeLoops[name] != "":
		code.add(bladeLoops[name], arguments, p.to-1, ") {}\n")
	default:
		code.add("[", arguments, p.to-1, "\n];")
	}
}

func (r *reader) bladeDirective(p piece) {
	name, at := r.bladeName(p)
	if name == "includeWhen" || name == "includeUnless" {
		at = r.nextArgument(at, p.to)
	}
	switch key, where := r.literal(at, p.to); {
	case bladeCalls[name] == framework.Include:
		r.include(where, strings.ReplaceAll(key, ".", "/"))
	case bladeCalls[name] != "":
		r.call(bladeCalls[name], where, r.key(key))
	case !bladeBuiltins[name] && bladeLoops[name] == "" && !strings.HasPrefix(name, "end"):
		r.useTag(name, p.from)
	}
}

// nextArgument returns the offset after the next comma that is in no brackets.
func (r *reader) nextArgument(at, end int) int {
	for at = skipTo(r.text[:end], at, ",(["); at < end && r.text[at] != ','; at = skipTo(r.text[:end], at, ",([") {
		at, _ = bracketEnd(r.text[:end], at)
	}
	return min(at+1, end)
}

// bladeComponent asks for the view of <x-forms.input>, which may be an index, or of <livewire:counter>.
func bladeComponent(r *reader, t *tag) {
	at, name := span(t.start, t.start+len(t.name)), strings.ReplaceAll(t.name, ".", "/")
	if view, ok := strings.CutPrefix(name, "livewire:"); ok {
		r.include(at, "livewire/"+view)
	} else if view, ok := strings.CutPrefix(name, "x-"); ok && !strings.HasPrefix(view, "slot") && view != "dynamic-component" && !strings.Contains(view, "::") {
		r.include(at, "components/"+view, "components/"+view+"/index", "components/"+view+"/"+view[strings.LastIndexByte(view, '/')+1:])
	}
}
