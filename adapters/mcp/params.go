package mcp

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"jarvis/domain"
	"jarvis/domain/page"
)

// valueType is the one JSON Schema type of a parameter.
type valueType string

const (
	typeString  valueType = "string"
	typeInteger valueType = "integer"
	typeBoolean valueType = "boolean"
	typeStrings valueType = "array"
)

// param declares a parameter once, for the schema and for the check of arguments.
type param struct {
	name     string
	typ      valueType
	about    string
	required bool
	enum     []string
	min, max int // of an integer
	fallback any // the value when it is left out
	// unlisted keeps the parameter out of the schema and of messages.
	unlisted bool
	// flag, if set, is the help of a flag for this parameter in the tool's command. A `word` in it names the value.
	flag  string
	short string // the flag's one letter
}

func (p param) withFlag(help string) param {
	p.flag = help
	return p
}

func (p param) withDefault(value any) param {
	p.fallback = value
	return p
}

const (
	formatJSON = "json"
	formatText = "text"
)

// RepoHelp is the help of --repo.
const RepoHelp = "a slug, or a path in a checkout (default: the current checkout)"

// The parameters that tools share. Their descriptions are repeated in every
// schema, so they are short, and the server's instructions say the rest.
var (
	repoParam   = param{name: "repo", typ: typeString, about: "Slug or absolute path; optional", flag: RepoHelp}
	formatParam = param{name: "format", typ: typeString, enum: []string{formatJSON, formatText}}
	limitParam  = param{name: "limit", typ: typeInteger, min: 1, max: page.MaxLimit, flag: "list at most this many entries, and not about 10 KB of them"}
	cursorParam = param{name: "cursor", typ: typeString, flag: "go on from where an earlier answer ended"}
	budgetParam = param{name: "budget", typ: typeInteger, about: "Tokens", min: 100, max: 1_000_000}
)

// listParams adds the common parameters of a JSON tool that answers with a list.
func listParams(own ...param) []param {
	return append(own, repoParam, formatParam, limitParam, cursorParam)
}

// textParams adds the common parameters of a text tool. Its format serves the --json of commands.
func textParams(own ...param) []param {
	format := formatParam
	format.fallback, format.unlisted = formatText, true
	return append(own, repoParam, format)
}

// textListParams adds the common parameters of a text tool that answers with a list.
func textListParams(own ...param) []param {
	return append(textParams(own...), limitParam, cursorParam)
}

func listed(params []param) []param {
	return slices.DeleteFunc(slices.Clone(params), func(p param) bool { return p.unlisted })
}

// schemaOf gives a flat object with one type per property, which every client accepts.
func schemaOf(params []param) map[string]any {
	properties := map[string]any{}
	schema := map[string]any{"type": "object", "properties": properties}
	var required []string
	for _, p := range listed(params) {
		properties[p.name] = p.schema()
		if p.required {
			required = append(required, p.name)
		}
	}
	if required != nil {
		schema["required"] = required
	}
	return schema
}

func (p *param) schema() map[string]any {
	schema := map[string]any{"type": p.typ}
	if p.about != "" {
		schema["description"] = p.about
	}
	if p.enum != nil {
		schema["enum"] = p.enum
	}
	if p.fallback != nil {
		schema["default"] = p.fallback
	}
	if p.typ == typeInteger {
		schema["minimum"], schema["maximum"] = p.min, p.max
	}
	if p.typ == typeStrings {
		schema["items"] = map[string]any{"type": typeString}
	}
	return schema
}

// coerce converts a decoded JSON value to the parameter's type. Clients often
// send numbers, booleans and arrays as strings.
func (p *param) coerce(raw any) (any, error) {
	text, scalar := scalarText(raw)
	wanted := "a string"
	switch {
	case p.enum != nil:
		if word := strings.ToLower(strings.TrimSpace(text)); slices.Contains(p.enum, word) {
			return word, nil
		}
		wanted = "one of " + strings.Join(p.enum, ", ")
	case p.typ == typeInteger:
		n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err == nil && n == math.Trunc(n) && float64(p.min) <= n && n <= float64(p.max) {
			return int(n), nil
		}
		wanted = fmt.Sprintf("a whole number from %d to %d", p.min, p.max)
	case p.typ == typeBoolean:
		if b, err := strconv.ParseBool(strings.TrimSpace(text)); err == nil {
			return b, nil
		}
		wanted = "true or false"
	case p.typ == typeStrings:
		if list, ok := stringsOf(raw); ok {
			return list, nil
		}
		wanted = "an array of strings"
	case scalar:
		return text, nil
	}
	given, _ := json.Marshal(raw) // it was decoded from JSON
	return nil, domain.Errorf(domain.Invalid, "%s must be %s, not %s", p.name, wanted, domain.Clip(string(given), 60))
}

func scalarText(raw any) (string, bool) {
	switch raw.(type) {
	case string, json.Number, bool:
		return fmt.Sprint(raw), true
	}
	return "", false
}

// stringsOf takes an array, an array written as a string, or one string by itself.
func stringsOf(raw any) ([]string, bool) {
	if text, ok := raw.(string); ok {
		var list []string
		if json.Unmarshal([]byte(text), &list) == nil {
			return list, true
		}
		return []string{text}, true
	}
	items, ok := raw.([]any)
	list := make([]string, len(items))
	for i := 0; ok && i < len(items); i++ {
		list[i], ok = scalarText(items[i])
	}
	return list, ok
}
