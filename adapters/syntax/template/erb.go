package template

import "strings"

// erb asks for nothing by itself, since render and t are calls in its Ruby.
var erb = &Dialect{Name: "erb", Family: "ruby", Host: ".rb", read: readERB, marks: []delimiter{
	{"<%%", "", comment}, {"<%#", "%>", comment}, {"<%==", "%>", output}, {"<%=", "%>", output}, {"<%-", "%>", statement}, {"<%", "%>", statement},
}}

func readERB(r *reader) {
	var code program
	for _, p := range r.pieces {
		if p.kind != comment {
			code.add("", p.from, p.from+len(strings.TrimSuffix(r.text[p.from:p.to], "-")), "\n")
		}
	}
	r.run(code)
}
