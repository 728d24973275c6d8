// Package sql extracts what SQL files create: tables with their columns, views,
// routines, triggers, indexes, types and the like. It records no uses.
//
// It scans tokens for CREATE and needs no grammar, as none knows every dialect.
// What a string or a quoted body creates when it runs is not seen.
package sql

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve"
)

// Family is SQL, in any dialect.
var Family = &language.Family{
	Rules:     resolve.Rules{Family: "sql", Hooks: resolve.Defaults{}},
	Languages: []language.Language{{Name: "sql", Extensions: []string{".sql", ".pgsql", ".psql", ".ddl"}, Extract: extract}},
}

var kinds = map[string]domain.Kind{
	"table": domain.KindStruct, "view": domain.KindStruct, "type": domain.KindType, "domain": domain.KindType,
	"function": domain.KindFunction, "procedure": domain.KindFunction, "proc": domain.KindFunction, "trigger": domain.KindFunction,
	"aggregate": domain.KindFunction, "macro": domain.KindFunction, "event": domain.KindFunction,
	"index": domain.KindVariable, "sequence": domain.KindVariable, "schema": domain.KindModule, "package": domain.KindModule,
}

// constraints start the entries of a table that are no columns.
var constraints = strings.Fields("constraint primary foreign unique check like exclude fulltext spatial period")

// maxModifiers is how many tokens may stand between CREATE and its object, as in "OR REPLACE DEFINER = a@b".
const maxModifiers = 16

type reader struct {
	*facts.Builder
	text string
	pkg  facts.DeclID // the package of Oracle's whose routines follow, if any
}

func extract(b *facts.Builder, text []byte) {
	r := &reader{Builder: b, text: string(text)}
	var statement []token
	var body block
	for t := range scan(r.text) {
		// A routine's own statements are part of it, whatever they create.
		starts := t.word == "create" && body.depth == 0
		member := t.first && body.depth == 0 && (t.word == "function" || t.word == "procedure") && (r.pkg != 0 || opensPackage(statement))
		if ends := body.ends(t); starts || member || ends {
			r.statement(statement)
			statement, body.member = statement[:0], member
		}
		if starts || t.alone && t.word == "/" {
			r.pkg = 0
		}
		if starts || member || len(statement) > 0 {
			statement = append(statement, t)
		} else {
			body = block{}
		}
	}
	r.statement(statement)
}

func opensPackage(statement []token) bool {
	return slices.ContainsFunc(statement[:min(len(statement), 5)], func(t token) bool { return t.word == "package" })
}

// block follows BEGIN and END inside a statement.
type block struct {
	depth int
	last  string
	// member is set in the head of a package's routine, and declares among the variables before its BEGIN.
	member, declares bool
}

// ends takes the next token, and reports whether the statement is over.
func (b *block) ends(t token) bool {
	last := b.last
	b.last = t.word
	if t.word == "begin" {
		b.member, b.declares = false, false
	} else if b.member && (t.word == "is" || t.word == "as") {
		b.declares = true
	}
	switch {
	case t.alone && (t.word == "go" || t.word == "/"), t.first && t.word == "delimiter":
		*b = block{}
		return true
	case last == "end" && slices.Contains([]string{"if", "loop", "while", "repeat"}, t.word), t.word == "begin", t.word == "case" && last != "end":
		b.depth++
	case t.word == "end", last == "begin" && slices.Contains([]string{";", "tran", "transaction"}, t.word):
		b.depth--
	}
	if t.word == ";" {
		b.depth = max(b.depth, 0)
	}
	return t.word == ";" && b.depth == 0 && !b.declares
}

func (r *reader) statement(tokens []token) {
	at := slices.IndexFunc(tokens[:min(len(tokens), maxModifiers)], func(t token) bool {
		return kinds[t.word] != 0 || t.word == "on" || t.word == "to" || t.word == "as"
	})
	if at < 0 || kinds[tokens[at].word] == 0 {
		return
	}
	object, rest := tokens[at].word, tokens[at+1:]
	for len(rest) > 1 && slices.Contains([]string{"if", "not", "exists", "concurrently", "body", "trigger"}, rest[0].word) {
		rest = rest[1:]
	}
	for len(rest) > 2 && rest[1].word == "." {
		rest = rest[2:]
	}
	if len(rest) == 0 || rest[0].name == "" || rest[0].word == "on" {
		return
	}
	name, span := rest[0], spanOf(tokens)
	end := span.End
	if i := slices.IndexFunc(rest[1:], func(t token) bool {
		return t.word == "as" || t.word == "is" || t.word == "begin" || t.word == "(" && object == "table"
	}); i >= 0 {
		end = rest[1+i].Start
	}
	id := r.DeclareIn(r.pkg, facts.Decl{
		Name: name.name, Kind: kinds[object], Flags: facts.Exported, Span: span, NameSpan: name.nameSpan(),
		Signature: language.Signature(strings.TrimSpace(r.text[span.Start:end])), Doc: r.doc(tokens[0]),
	})
	if r.pkg != 0 {
		r.Decl(r.pkg).Span.End = span.End
	} else if object == "package" {
		r.pkg = id
	}
	if object == "table" && len(rest) > 1 && rest[1].word == "(" {
		r.columns(id, rest[2:])
	}
}

// columns reads the tokens after a table's opening bracket.
func (r *reader) columns(table facts.DeclID, tokens []token) {
	depth, start := 0, 0
	for i, t := range tokens {
		if depth == 0 && (t.word == "," || t.word == ")") {
			if entry := tokens[start:i]; isColumn(entry) {
				span := spanOf(entry)
				r.DeclareIn(table, facts.Decl{
					Name: entry[0].name, Kind: domain.KindField, Flags: facts.Exported, Span: span, NameSpan: entry[0].nameSpan(),
					Signature: language.Signature(r.text[span.Start:span.End]), Doc: r.doc(entry[0]),
				})
			}
			start = i + 1
		}
		switch t.word {
		case "(":
			depth++
		case ")":
			if depth--; depth < 0 {
				return
			}
		}
	}
}

// isColumn tells `key varchar(9)`, a column, from `KEY by_name (name)`, an index.
func isColumn(entry []token) bool {
	if len(entry) == 0 || entry[0].name == "" || slices.Contains(constraints, entry[0].word) {
		return false
	}
	open := slices.IndexFunc(entry[:min(len(entry)-1, 3)], func(t token) bool { return t.word == "(" })
	return entry[0].word != "key" && entry[0].word != "index" || open < 0 || entry[open+1].name == ""
}

func spanOf(tokens []token) domain.Span {
	return domain.Span{Start: tokens[0].Start, End: tokens[len(tokens)-1].End}
}

func (r *reader) doc(t token) string {
	var lines []string
	for line := range strings.Lines(r.text[t.comments:t.Start]) {
		lines = append(lines, strings.TrimLeft(strings.TrimSpace(line), "-"))
	}
	return language.Doc(strings.TrimSpace(strings.Join(lines, "\n")))
}
