// Package manifests decodes the formats that build files are written in, as people
// write them. A fault is a problem at its line, and what was read before it is kept where the format allows.
package manifests

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"

	"github.com/pelletier/go-toml/v2"

	"jarvis/adapters/syntax/language"
	"jarvis/domain/facts"
)

// XML decodes a <project> into v.
func XML(text []byte, v any) []facts.Problem {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Entity = xml.HTMLEntity
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	err := decoder.Decode(v)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return language.ProblemAt(text, syntax.Line, syntax.Msg)
	} else if err != nil {
		return language.ProblemAt(text, 1, "no <project> element can be read: "+err.Error())
	}
	return nil
}

// TOML decodes a document into v.
func TOML(text []byte, v any) []facts.Problem {
	err := toml.Unmarshal(text, v)
	if err == nil {
		return nil
	}
	line := 1
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = malformed.Position()
	}
	return language.ProblemAt(text, line, err.Error())
}

// Comments is how a build script, which is scanned and never run, writes comments.
type Comments struct{ pattern *regexp.Regexp }

// NewComments takes a pattern that matches one comment.
func NewComments(pattern string) Comments {
	return Comments{regexp.MustCompile(`("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|` + pattern)}
}

// Strip returns a script without its comments. What looks like one in a string stays.
func (c Comments) Strip(text []byte) []byte { return c.pattern.ReplaceAll(text, []byte("$1")) }
