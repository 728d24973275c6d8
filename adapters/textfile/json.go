package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"jarvis/domain"
)

// maxDepth bounds the nesting of JSON. The parser has no bound, and a full stack ends the process.
const maxDepth = 2000

// ParseJSON parses a copy of JSON that may have comments and trailing commas. An error starts with "line N, column M: ".
func ParseJSON(text []byte) (hujson.Value, error) {
	if at := tooDeep(text); at >= 0 {
		return hujson.Value{}, fmt.Errorf("line %d, column %d: nested too deeply",
			1+bytes.Count(text[:at], []byte("\n")), at-bytes.LastIndexByte(text[:at], '\n'))
	}
	root, err := hujson.Parse(slices.Concat(text, []byte("\n"))) // a last comment needs its end
	if err != nil {
		return hujson.Value{}, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	return root, nil
}

// tooDeep returns the offset of the first bracket past maxDepth, or -1.
func tooDeep(text []byte) int {
	depth, closer := 0, "" // closer ends the string or comment that is open
	for at := 0; at < len(text); at++ {
		switch c, rest := text[at], text[at:]; {
		case closer == `"` && c == '\\':
			at++
		case closer != "":
			if bytes.HasPrefix(rest, []byte(closer)) {
				at, closer = at+len(closer)-1, ""
			}
		case c == '"':
			closer = `"`
		case bytes.HasPrefix(rest, []byte("//")):
			closer = "\n"
		case bytes.HasPrefix(rest, []byte("/*")):
			at, closer = at+1, "*/"
		case c == ']' || c == '}':
			depth--
		case c == '[' || c == '{':
			if depth++; depth > maxDepth {
				return at
			}
		}
	}
	return -1
}

// Settings decodes a JSON object, in which comments and trailing commas are allowed, into a
// struct or a map. A file that holds no value sets nothing. An error names its line.
func Settings(raw []byte, into any) error {
	text, whole := DecodeAs(raw, "")
	if _, err := ParseJSON(slices.Concat(text, []byte("\n{}"))); err == nil {
		return nil // there are only comments before the object that was added
	}
	root, err := ParseJSON(text)
	if err != nil {
		return err
	}
	root.Standardize() // keeps every offset
	text = root.Pack()
	if at := bytes.Index(text, []byte(Replacement)); at >= 0 && !whole {
		return fmt.Errorf("line %d is not UTF-8: save the file as UTF-8", domain.NewLines(text).Position(int32(at)).Line+1)
	}
	err = json.Unmarshal(text, into)
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	line := domain.NewLines(text).Position(int32(wrong.Offset)-1).Line + 1
	if wrong.Field == "" {
		return fmt.Errorf("line %d: the file must hold an object", line)
	}
	return fmt.Errorf("line %d: %q has %s where %s belongs", line, wrong.Field, kind(wrong.Value), kind(wrong.Type.Kind().String()))
}

// kind puts in words a type of JSON's, or one of Go's that it is read into.
func kind(name string) string {
	switch name {
	case "string":
		return "a string"
	case "bool":
		return "true or false"
	case "array", "slice":
		return "a list"
	case "object", "struct", "map":
		return "an object"
	}
	return "a number"
}
