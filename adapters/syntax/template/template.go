// Package template extracts the facts of templates and of pages with forms.
//
// A template belongs to the family of the code that renders it, so the members
// that it names are uses like any others. They are bound where the template or its
// component says what the receiver is, and are otherwise unknown. Code in a language
// that has an extractor is put together into a program for that one. The rest is
// read by one small reader of expressions.
//
// What a template includes, links to, submits to and translates is recorded as
// calls of the functions that package framework names for this.
//
// Not handled: what a view passes to its template, scripts in a page, and delimiters that a project has changed.
package template

import (
	"path"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/framework"
)

// Extractor reads a text into facts.
type Extractor = func(b *facts.Builder, text []byte)

// Dialect is one language of templates.
type Dialect struct {
	Name string
	// Family is that of the code whose names it uses.
	Family string
	// Host is an extension of the language that its code is in, if that has an extractor.
	Host string

	// marks are its delimiters. Of those that start at one place, the first counts.
	marks []delimiter
	read  func(r *reader)
	// element is told of each start tag.
	element func(r *reader, t *tag)
}

// Extract reads a template. Host is the extractor that the dialect's Host names.
func (d *Dialect) Extract(b *facts.Builder, text []byte, host Extractor) {
	r := &reader{Builder: b, dialect: d, text: string(text), host: host}
	if r.scan(); d.read != nil {
		d.read(r)
	}
	r.elements()
}

// reader reads one template.
type reader struct {
	*facts.Builder
	dialect *Dialect
	text    string
	host    Extractor
	pieces  []piece // in the order of the text
}

func span(start, end int) domain.Span { return domain.Span{Start: int32(start), End: int32(end)} }

// call records that the template asks for something at a place, by one of the functions of package framework.
func (r *reader) call(function string, at domain.Span, args ...facts.ExprID) facts.ExprID {
	return r.Invocation(at, r.Library(function), args...)
}

// useTag asks for a tag, a filter or a function that code may have registered.
func (r *reader) useTag(name string, start int) {
	r.call(framework.UseTag, span(start, start+len(name)), r.Text(0, name))
}

// hole stands in a key for a part that is computed.
const hole = "\x00"

// key is the value of a text that may have holes.
func (r *reader) key(text string) facts.ExprID {
	var parts []facts.ExprID
	for part := range strings.SplitSeq(text, hole) {
		parts = append(parts, r.Text(0, part), 0)
	}
	return r.Joined(0, parts[:len(parts)-1]...)
}

// include asks for the first of some templates that there is.
func (r *reader) include(at domain.Span, names ...string) {
	var keys []facts.ExprID
	for _, name := range names {
		keys = append(keys, r.key(name))
	}
	r.call(framework.Include, at, keys...)
}

// literal reads the string that code has at an offset. A hole ends it where the rest is computed, and is all of what is no string.
func (r *reader) literal(at, end int) (string, domain.Span) {
	if at = skipBlanks(r.text[:end], at); at == end || r.text[at] != '"' && r.text[at] != '\'' {
		return hole, span(at, at)
	}
	stop := stringEnd(r.text[:end], at)
	inside := span(at+1, max(at+1, stop-1))
	text := r.text[inside.Start:inside.End]
	if computed := strings.IndexAny(text, "#{$"); computed >= 0 && r.text[at] == '"' {
		return text[:computed] + hole, inside
	}
	if next := skipBlanks(r.text[:end], stop); next < end && (r.text[next] == '+' || r.text[next] == '.' && r.dialect.Host == ".php") {
		text += hole
	}
	return text, inside
}

// below returns a path from the last folder with one of some names, without its extensions.
func below(file string, folders ...string) string {
	file, start := "/"+file, 0
	for _, folder := range folders {
		if at := strings.LastIndex(file, "/"+folder+"/"); at >= 0 {
			start = max(start, at+len(folder)+1)
		}
	}
	dir, name := path.Split(file[start+1:])
	name, _, _ = strings.Cut(name, ".")
	return dir + name
}
