package manifests

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"

	"github.com/tailscale/hujson"

	"jarvis/adapters/syntax/language"
	"jarvis/adapters/textfile"
	"jarvis/domain/facts"
)

// JSON is a part of a JSON document, or none. Unlike a map it keeps the order of keys, which export conditions need.
type JSON struct{ value hujson.ValueTrimmed }

// OK reports whether there is a value.
func (v JSON) OK() bool { return v.value != nil }

// ReadJSON takes comments and trailing commas too.
func ReadJSON(text []byte) (JSON, []facts.Problem) {
	root, err := textfile.ParseJSON(text)
	if err == nil {
		return JSON{root.Value}, nil
	}
	line, message := 1, err.Error()
	if at := regexp.MustCompile(`line (\d+), column \d+: (.*)`).FindStringSubmatch(message); at != nil {
		line, _ = strconv.Atoi(at[1])
		message = at[2]
	}
	return JSON{}, language.ProblemAt(text, min(line, 1+bytes.Count(text, []byte("\n"))), message)
}

// Entries yields the members of an object.
func (v JSON) Entries(yield func(string, JSON) bool) {
	if object, ok := v.value.(*hujson.Object); ok {
		for _, m := range object.Members {
			if !yield(JSON{m.Name.Value}.Text(), JSON{m.Value.Value}) {
				return
			}
		}
	}
}

// Get returns a member of an object.
func (v JSON) Get(key string) JSON {
	for name, value := range v.Entries {
		if name == key {
			return value
		}
	}
	return JSON{}
}

// Text is the value if it is a string, and else empty.
func (v JSON) Text() string {
	var s string
	if literal, ok := v.value.(hujson.Literal); ok && json.Unmarshal(literal, &s) == nil {
		return s
	}
	return ""
}

// Leaves returns all the strings in a value, in order.
func (v JSON) Leaves() []string {
	var all []string
	if array, ok := v.value.(*hujson.Array); ok {
		for _, element := range array.Elements {
			all = append(all, JSON{element.Value}.Leaves()...)
		}
	}
	for _, value := range v.Entries {
		all = append(all, value.Leaves()...)
	}
	if s := v.Text(); s != "" {
		all = append(all, s)
	}
	return all
}
