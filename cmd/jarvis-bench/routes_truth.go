package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const truthFormat = `The file has a line for each route: its method, its path and, optionally, its handler.

  GET       /items/{id}              read_item
  PUT,PATCH ^items/(?P<pk>[0-9]+)/$  shop/views.py::Item.update
  ANY       /items/:id(.:format)     src/items.ts:42
  GET       /docs                    -

ANY agrees with every method. A path is in any framework's spelling; the names and types
of its parameters, and a slash at its end, do not count. A handler is a name, of which
the last part counts, a symbol's id, or a file with a line within three of the handler's
or the route's. "-" marks a library's route, which is real and need not be found.
Lines that start with # are comments.`

const libraryHandler = "-"

// trueRoute is a route as a framework printed it.
type trueRoute struct{ method, path, handler string }

var truthLine = regexp.MustCompile(`^([A-Za-z*]+(?:[,|][A-Za-z]+)*)\s+(\S+)(?:\s+(\S+))?$`)

// parseTruth gives a route for each method of each line, and leaves out repeats.
func parseTruth(text string) ([]trueRoute, error) {
	var routes []trueRoute
	seen := map[trueRoute]bool{}
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		m := truthLine.FindStringSubmatch(line)
		if m == nil {
			return nil, fmt.Errorf("line %d is not a method, a path and an optional handler: %q", i+1, line)
		}
		for _, method := range strings.FieldsFunc(strings.ToUpper(m[1]), func(r rune) bool { return r == ',' || r == '|' }) {
			if method == "*" || method == "ALL" {
				method = "ANY"
			}
			if key := (trueRoute{method, pathShape(m[2]), m[3]}); !seen[key] {
				routes, seen[key] = append(routes, trueRoute{method, m[2], m[3]}), true
			}
		}
	}
	if routes == nil {
		return nil, errors.New("it holds no routes")
	}
	return routes, nil
}

func (t trueRoute) hasMethod(method string) bool {
	return t.method == method || t.method == "ANY" || method == "ANY"
}

var (
	fileAndLine = regexp.MustCompile(`^(.+):(\d+)$`)
	lastName    = regexp.MustCompile(`([\pL_$][\pL\pN_$]*)[?!]?(?:-fm|\(.*\)|#\d+)?$`) // Go puts -fm after a method's value
)

func (t trueRoute) hasHandler(r listedRoute) bool {
	if m := fileAndLine.FindStringSubmatch(t.handler); m != nil {
		line, _ := strconv.Atoi(m[2])
		near := func(at location) bool {
			return strings.HasSuffix("/"+m[1], "/"+at.Path) && max(line-at.Line, at.Line-line) <= 3
		}
		return r.Handler.Symbol != "" && (near(r.Handler) || near(r.Declared))
	}
	if file, _, isID := strings.Cut(t.handler, "::"); isID && strings.Contains(file, ".") {
		return r.Handler.Symbol == t.handler || strings.HasPrefix(r.Handler.Symbol, t.handler+"#")
	}
	want, got := lastName.FindStringSubmatch(strings.ReplaceAll(t.handler, "(*", "")), lastName.FindStringSubmatch(r.Handler.Symbol)
	return t.handler == "" || want != nil && got != nil && strings.EqualFold(want[1], got[1])
}

// These are written apart from the product's reading of paths, so that a fault there shows.
var (
	// noise is anchors, Rails' optional format, and an optional slash at the end.
	noise = regexp.MustCompile(`(^|/)\^+|\(\.:format\)|(?:/\?)?(?:\$|\\Z)$|\{\$\}`)
	// parameters finds {id}, <int:id>, :id, [id], *rest and a regular expression's groups and repeats. It leaves the {…} of an unknown part.
	parameters = regexp.MustCompile(`\{[^…{}](?:[^{}]|\{[^{}]*\})*\}\??` +
		`|(?:\B:\w+)?\((?:\\.|[^()\\]|\((?:\\.|[^()\\]|\([^()]*\))*\))*\)[?*+]?|<[^<>]+>|\B:\w+(?:\{(?:[^{}]|\{[^{}]*\})*\})?[?*+]?` +
		`|\[+[^\]]+\]+[*+]?|(?:\\[dw]|\.)[*+]|\*+\w*`)
	slashes = regexp.MustCompile(`/+`)
)

// pathShape is a path with {} for each parameter.
func pathShape(path string) string {
	path = parameters.ReplaceAllString(noise.ReplaceAllString(path, "$1"), "{}")
	return strings.Trim(slashes.ReplaceAllString(strings.ReplaceAll(path, `\`, ""), "/"), "/")
}
