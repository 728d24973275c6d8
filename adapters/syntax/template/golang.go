package template

import (
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

var golang = &Dialect{
	Name: "gotemplate", Family: "go", read: readGo,
	marks: []delimiter{{"{{/*", "*/", comment}, {"{{- /*", "*/", comment}, {"{{", "}}", output}},
}

var goBuiltins = domain.WordSet(`if else end range with break continue nil true false and or not eq ne lt le gt ge len index slice call
	print printf println html js urlquery`)

// goGrammar takes a bare name for a function.
var goGrammar = &grammar{spaced: true, name: func(p *parser, name string, start int) facts.ExprID {
	if name[0] != '$' && !goBuiltins[name] {
		p.useTag(name, start)
	}
	return 0
}}

func readGo(r *reader) {
	for _, piece := range r.pieces {
		if piece.kind == comment {
			continue
		}
		p := r.parser(goGrammar, piece.from, piece.to)
		p.take("-")
		if p.takeWord("define") {
			name, at := r.literal(p.at, piece.to)
			r.call(framework.Define, at, r.key(name))
		} else if block := p.takeWord("block"); block || p.takeWord("template") {
			name, at := r.literal(p.at, piece.to)
			if r.include(at, name); block {
				r.call(framework.Define, at, r.key(name))
			}
		}
		p.list(0)
	}
}
