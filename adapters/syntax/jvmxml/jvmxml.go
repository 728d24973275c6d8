// Package jvmxml reads the XML that configures code on the JVM: Spring's beans, MyBatis's mappers and web.xml.
//
// The classes, methods and fields that such a file names are ordinary uses. It declares nothing.
// A MyBatis alias is a name of unknown meaning, and the expressions in SQL are not read.
package jvmxml

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"

	"jarvis/adapters/syntax/language"
	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/resolve/java"
)

// Language is the XML files that are one of those kinds.
var Language = language.Language{Name: "xml", Extensions: []string{".xml"}, Claims: claims, Extract: extract}

var (
	rootElement = regexp.MustCompile(`\A(?s:\x{feff}|\s|<\?.*?\?>|<!--.*?-->)*` +
		`(?:<!DOCTYPE (?:mapper|beans|web-app|configuration[^>]*mybatis)\b|<mapper\s+namespace|<(?:beans:)?beans\b|<web-app\b)`)
	attribute = regexp.MustCompile(`([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')`)
	className = regexp.MustCompile(`^((?:[a-z_]\w*\.)*)([A-Z]\w*(?:[.$][A-Z]\w*)*)$`)
	name      = regexp.MustCompile(`^\w+$`)
)

// maxPreamble bounds the search for the root element, which may come after a licence.
const maxPreamble = 8192

func claims(text []byte) bool { return rootElement.Match(text[:min(len(text), maxPreamble)]) }

// word is an attribute's value or an element's text.
type word struct {
	text  string
	start int
}

func (w word) span() domain.Span {
	return domain.Span{Start: int32(w.start), End: int32(w.start + len(w.text))}
}

type reader struct {
	*facts.Builder
	mapper facts.ExprID // a value of the interface that the file's statements belong to
}

func extract(b *facts.Builder, text []byte) {
	b.Header.Test = java.IsTestFile(b.Header.Path) || strings.Contains("/"+b.Header.Path, "/src/test/")
	r := &reader{Builder: b}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Strict, decoder.CharsetReader = false, func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	objects := []facts.ExprID{0} // whose members each open element's children name
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.RawToken()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				b.Problem(word{start: start}.span(), err.Error())
			}
			return
		}
		source := string(text[start:decoder.InputOffset()])
		switch t := token.(type) {
		case xml.StartElement:
			objects = append(objects, r.element(t.Name.Local, source, start, objects[len(objects)-1]))
		case xml.EndElement:
			objects = objects[:max(len(objects)-1, 1)]
		case xml.CharData:
			trimmed := strings.TrimSpace(source)
			r.value(word{trimmed, start + strings.Index(source, trimmed)}, false)
		}
	}
}

// element reads the tag at start, which is inside one about outer. It returns the object that the tag is about.
func (r *reader) element(tag, source string, start int, outer facts.ExprID) facts.ExprID {
	words, classes := map[string]word{}, map[string]facts.ExprID{}
	for _, at := range attribute.FindAllStringSubmatchIndex(source, -1) {
		key, from := source[at[2]:at[3]], max(at[4], at[6])
		words[key] = word{source[from:max(at[5], at[7])], start + from}
		classes[key] = r.value(words[key], key == "type" && tag == "resultMap" || strings.HasSuffix(key, "Type") && key != "jdbcType" || key == "ofType")
	}
	switch tag {
	case "mapper":
		r.mapper = r.Instance(classes["namespace"])
	case "select", "insert", "update", "delete":
		r.member(r.mapper, words["id"], "", facts.Methods)
	case "resultMap":
		return r.Instance(classes["type"])
	case "id", "result":
		r.member(outer, words["property"], "", facts.Values)
	case "association", "collection":
		held := r.member(outer, words["property"], "", facts.Values)
		r.statement(words["select"])
		return r.First(r.Instance(cmp.Or(classes["ofType"], classes["javaType"])), r.Argument(held, "Iterable", 0), held)
	case "bean":
		return r.bean(classes["class"], words)
	case "property":
		r.member(outer, words["name"], "set", facts.Methods)
	}
	return outer
}

func (r *reader) bean(class facts.ExprID, words map[string]word) facts.ExprID {
	object := r.Instance(class)
	if factory := r.member(class, words["factory-method"], "", facts.Methods); factory != 0 {
		object = r.Add(facts.Expr{Op: facts.OpCall, X: factory})
	}
	r.member(object, words["init-method"], "", facts.Methods)
	r.member(object, words["destroy-method"], "", facts.Methods)
	return object
}

// statement reads the name of one, which may come after that of its mapper.
func (r *reader) statement(w word) {
	mapper := r.mapper
	if dot := strings.LastIndexByte(w.text, '.'); dot >= 0 {
		mapper, w = r.Instance(r.value(word{w.text[:dot], w.start}, false)), word{w.text[dot+1:], w.start + dot + 1}
	}
	r.member(mapper, w, "", facts.Methods)
}

// member records a use of the member that a word names, with a prefix if that is an accessor.
func (r *reader) member(object facts.ExprID, w word, prefix string, space facts.Space) facts.ExprID {
	if e := r.Peek(object); object == 0 || e.Op == facts.OpInstance && e.X == 0 || !name.MatchString(w.text) {
		return 0
	}
	member := w.text
	if prefix != "" {
		member = prefix + strings.ToUpper(member[:1]) + member[1:]
	}
	return r.UseAs(w.span(), w.text, r.Member(object, member, space))
}

// value returns the class that a word names, or 0. Unless isType is set, only one with its package counts.
// A word with placeholders reads settings, as the annotation Value does.
func (r *reader) value(w word, isType bool) (class facts.ExprID) {
	if r.mapper == 0 && strings.Contains(w.text, "${") {
		r.Invocation(w.span(), r.Library("org.springframework.beans.factory.annotation.Value"), r.Text(0, w.text))
	}
	m := className.FindStringSubmatch(w.text)
	if m == nil || m[1] == "" && (!isType || strings.ToUpper(w.text) == w.text) {
		return 0
	}
	at := w.start + len(m[1])
	if m[1] != "" {
		class = r.Module(strings.TrimSuffix(m[1], "."))
	}
	for _, part := range strings.FieldsFunc(m[2], func(c rune) bool { return c == '.' || c == '$' }) {
		if class == 0 {
			class = r.Name(part, facts.Types)
		} else {
			class = r.Member(class, part, facts.Types)
		}
		r.Use(word{part, at}.span(), class)
		at += len(part) + 1
	}
	return class
}
