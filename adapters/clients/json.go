package clients

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"jarvis/adapters/textfile"
)

// jsonFormat edits JSON, with or without comments, by splicing its text. A new
// member goes first in its object, so that no other line needs a comma.
type jsonFormat struct{}

// item is a member of an object or an element of an array, as a span of the text.
type item struct {
	name       string
	start, end int
	comma      int // where a comma after it would be
	value      *hujson.Value
}

func parseJSON(text string) (*hujson.Value, error) {
	root, err := textfile.ParseJSON([]byte(text))
	if err != nil {
		return nil, err
	}
	if root.Value.Kind() != '{' {
		return nil, errors.New("it is not a JSON object")
	}
	return &root, nil
}

func (jsonFormat) decode(text string) (tree map[string]any, err error) {
	if isBlank(text) {
		return nil, nil
	}
	root, err := parseJSON(text)
	if err != nil {
		return nil, err
	}
	root.Standardize()
	decoder := json.NewDecoder(bytes.NewReader(root.Pack()))
	decoder.UseNumber()
	return tree, decoder.Decode(&tree)
}

func itemsOf(container *hujson.Value) (items []item) {
	add := func(name string, start int, v *hujson.Value) {
		items = append(items, item{name, start, v.EndOffset, v.EndOffset + len(v.AfterExtra), v})
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			m := &c.Members[i]
			add(m.Name.Value.(hujson.Literal).String(), m.Name.StartOffset, &m.Value)
		}
	case *hujson.Array:
		for i := range c.Elements {
			add(fmt.Sprint(i), c.Elements[i].StartOffset, &c.Elements[i])
		}
	}
	return items
}

// lastNamed finds a member as the clients do: of two with one name, the later counts.
func lastNamed(items []item, name string) int {
	for i, it := range slices.Backward(items) {
		if it.name == name {
			return i
		}
	}
	return -1
}

// descend follows a path as far as it leads, and returns the rest.
func descend(v *hujson.Value, path []string) (*hujson.Value, []string) {
	for ; len(path) > 0; path = path[1:] {
		items := itemsOf(v)
		i := lastNamed(items, path[0])
		if i < 0 {
			break
		}
		v = items[i].value
	}
	return v, path
}

func (jsonFormat) set(text string, path []string, value any) (string, error) {
	if isBlank(text) {
		text = "{}\n"
	}
	root, err := parseJSON(text)
	if err != nil {
		return "", err
	}
	at, rest := descend(root, path)
	if len(rest) == 0 {
		return text[:at.StartOffset] + styleOf(text, root).encode(value, indentAt(text, at.StartOffset)) + text[at.EndOffset:], nil
	}
	if at.Value.Kind() != '{' {
		return "", fmt.Errorf("%s is not an object", strings.Join(path[:len(path)-len(rest)], "."))
	}
	for _, name := range slices.Backward(rest[1:]) {
		value = map[string]any{name: value}
	}
	return styleOf(text, root).insert(text, at, string(hujson.String(rest[0]))+": ", value), nil
}

// prepend adds an element to the array at path, which it makes if need be.
func (f jsonFormat) prepend(text string, path []string, value any) (string, error) {
	if root, err := parseJSON(text); err == nil {
		if at, rest := descend(root, path); len(rest) == 0 {
			if at.Value.Kind() != '[' {
				return "", fmt.Errorf("%s is not an array", strings.Join(path, "."))
			}
			return styleOf(text, root).insert(text, at, "", value), nil
		}
	}
	return f.set(text, path, []any{value})
}

// remove also takes away the objects and arrays that it leaves empty, unless original had them.
func (f jsonFormat) remove(text string, path []string, original string) (string, error) {
	root, err := parseJSON(text)
	if err != nil {
		return "", err
	}
	above := path[:len(path)-1]
	parent, rest := descend(root, above)
	items := itemsOf(parent)
	i := lastNamed(items, path[len(path)-1])
	if len(rest) > 0 || i < 0 {
		return text, nil
	}
	cut := cutItem(text, items, i)
	start, end := parent.StartOffset, parent.EndOffset-(len(text)-len(cut))
	empty, was := cut[start:start+1]+cut[end-1:end], textAt(original, above)
	switch {
	case len(items) == 1 && withoutSpace(was) == withoutSpace(cut[start:end]):
		empty = was
	case !isBlank(cut[start+1 : end-1]):
		return cut, nil
	case was != "":
	case len(above) > 0:
		return f.remove(cut, above, original)
	case isBlank(cut[:start] + cut[end:]):
		return "", nil
	}
	return cut[:start] + empty + cut[end:], nil
}

// textAt returns the source of the object or array at path, or "".
func textAt(text string, path []string) string {
	if root, err := parseJSON(text); err == nil {
		if at, rest := descend(root, path); len(rest) == 0 && strings.ContainsRune("{[", rune(at.Value.Kind())) {
			return text[at.StartOffset:at.EndOffset]
		}
	}
	return ""
}

// cutItem removes an item with one comma, and its lines if nothing else is on them. Comments around it stay.
func cutItem(text string, items []item, i int) string {
	it := items[i]
	before, after := text[:it.start], text[it.end:]
	if text[it.comma] == ',' {
		after = text[it.end:it.comma] + text[it.comma+1:]
	} else if i > 0 {
		before = text[:items[i-1].comma] + text[items[i-1].comma+1:it.start]
	}
	line := strings.LastIndexByte(before, '\n') + 1
	if tail, next, found := strings.Cut(after, "\n"); found && isBlank(before[line:]+tail) {
		return before[:line] + next
	}
	return before + after
}

// style is how a file lays out its text.
type style struct{ step, newline string }

func styleOf(text string, root *hujson.Value) style {
	s := style{step: "  ", newline: newlineOf(text)}
	if items := itemsOf(root); len(items) > 0 {
		s.step = cmp.Or(indentAt(text, items[0].start), s.step)
	}
	return s
}

// indentAt returns the white space that starts the line of an offset.
func indentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// encode writes a value for a line with the given indent. The zero style keeps it on one line.
func (s style) encode(value any, indent string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, s.step)
	_ = encoder.Encode(value) // ours are maps, lists and strings
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", s.newline)
}

var restOfLine = regexp.MustCompile(`^[ \t]*(//[^\n]*)?\r?\n`)

// insert makes a value the first item of a container.
func (s style) insert(text string, container *hujson.Value, label string, value any) string {
	at, outer := container.StartOffset+1, indentAt(text, container.StartOffset)
	opening := restOfLine.FindString(text[at:])
	indent, comma := outer+s.step, ""
	if items := itemsOf(container); len(items) > 0 {
		indent, comma = indentAt(text, items[0].start), ","
	}
	added := indent + label + s.encode(value, indent) + comma + s.newline
	switch {
	case opening != "":
		at += len(opening)
	case comma == "":
		added = s.newline + added + outer
	default:
		added = label + style{}.encode(value, "") + comma
	}
	return text[:at] + added + text[at:]
}
