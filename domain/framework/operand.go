package framework

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Operand says where a row finds a value. It is text with selectors in braces: "/{0}/edit". One
// that is a single selector keeps its value, be that a list, a function or an object.
//
// A selector has choices, of which the first that is there counts: {0|path|'/'}. If none is, the
// whole operand is absent. A choice is a quoted text, or a head with steps: {1.app_name:lower}.
//
//	0, -1, 1.., 1..-1   arguments by position: the first, the last, all from the second, those but the last
//	path                an argument by name
//	$self               the receiver
//	$result             what the call makes
//	$member             the name that is called or read
//	$subject            the declaration that is decorated, that derives, or that Files and Declares match
//	$class              the type around the subject or the site
//	$caller             the function around the site
//	$block              what Passes gives to the nearest function around the site, or else $file
//	$file               the file of the site
//	$each               the element of Each at hand; that of a record is a list of a key and its value
//	$root               the top of all routes
//	.name               a field, a member or an element of what comes before
//	:filter, :filter(x) one of Filters
type Operand []Part

// Part is literal text, or a selector.
type Part struct {
	Text    string
	Choices []Choice
}

// Choice is one way to a value. Without a Head it is the literal Text.
type Choice struct {
	Head, Text string
	Steps      []Step
}

// Step is a field, or a filter with its argument.
type Step struct {
	Field, Filter, Argument string
	Choice                  *Choice        // the argument of "member" and "where"
	Pattern                 *regexp.Regexp // that of "find", "matches" and "blank"
	Names                   []string       // that of "marked"
}

// Filters lists what a step can do to a value.
var Filters = []string{
	"name",      // the bare name of a symbol, the path of a file
	"type",      // the class of an instance
	"types",     // that class and all of the repository's that it derives from
	"param",     // the type of a function's parameter, or with -1 of its result: param(0)
	"returns",   // what a function returns
	"symbol",    // the declaration or the module that a dotted name means
	"constant",  // the value of the constant or the class's field with this name, in the files with a word in their path: constant(settings)
	"member",    // the member that another choice names: member(1.action)
	"is",        // the value if it is of a library's type, or is a text, a list, a class, a function or unknown: is(text)
	"has",       // the value if it is or holds one of some texts: has(index show)
	"route",     // the URL of the route with this name
	"regex",     // a regular expression as a path
	"format",    // a text with the other arguments in the place of its %s, {} or {name}; only of the first kind: format(%)
	"holds",     // what of a library's type the value is, or wraps
	"wrappers",  // the repository's functions that a handler or a router has been passed through
	"chain",     // the result of an earlier call in a builder's chain: chain(uri).0
	"join",      // the elements of a list, with a text between: join(/)
	"split",     // the reverse: split(#)
	"keys",      // the names of a record's fields
	"values",    // their values
	"trim",      // without a suffix: trim(Controller)
	"trimstart", // without a prefix
	"replace",   // replace(. /); with no argument, the call's first by its second
	"beside",    // a path from the folder of the site's file
	"find",      // the first part of a text that a regular expression matches; absent if there is none
	"matches",   // each such part
	"blank",     // the text with those parts unknown
	"marked",    // the arguments of a decoration that a declaration has or inherits, by its library's names: marked(a.Path b.Path).0
	"signature", // that of a declaration, as a text
	"file",      // the nearest file whose path ends in a text; its :type is the class that it is named for
	"source",    // the file that declares a symbol
	"defined",   // what a name stands for in a table that rows Define, or else the name: defined(middleware)
	"entry",     // the value at a dotted path in such a table, whose first part is the name; absent if there is none: entry(config)
	"then",      // the arguments of a later call in a chain, or "true" if it has none: then(only)
	"optional",  // each path that one with optional parts in brackets stands for
	"where",     // a path with the patterns that another choice gives for its parameters
	"singular",  // of a noun in the plural; absent for any other
	"plural", "snake",
	"last",      // the last element of a list, however deep
	"texts",     // the texts that a value is or holds
	"fields",    // some fields of a record, as a list: fields(controllers imports)
	"with",      // a list or a record with the elements of some arguments added: with(1..)
	"decorator", // what a library's decorator on a declaration makes
	"folders",   // a file's place as a URL, without (groups), @slots and a final index
	"library",   // the library's symbol that a text names
	"owner",     // what a library's member is a member of
	"lower", "upper",
}

var heads = []string{"$self", "$result", "$member", "$subject", "$class", "$caller", "$block", "$file", "$each", "$root"}

var (
	headSyntax = regexp.MustCompile(`^(?:'[^']*'|-?\d+(?:\.\.(?:-\d+)?)?|\$?[\pL_][\pL\pN_]*)`)
	stepSyntax = regexp.MustCompile(`^(?:\.(-?[\pL\pN_]+)|:(\pL+)(?:\(([^)]*)\))?)`)
)

func parseOperand(text string) (Operand, error) {
	var operand Operand
	for rest := text; rest != ""; {
		literal, after, selects := strings.Cut(rest, "{")
		if literal != "" {
			operand = append(operand, Part{Text: literal})
		}
		if rest = after; !selects {
			break
		}
		var part Part
		for closed := false; !closed; rest = rest[1:] {
			choice, after, err := parseChoice(rest)
			if err != nil {
				return nil, fmt.Errorf("%q: %w", text, err)
			}
			if rest = after; rest == "" || rest[0] != '|' && rest[0] != '}' {
				return nil, fmt.Errorf(`%q: expected "|" or "}" at %q`, text, rest)
			}
			part.Choices, closed = append(part.Choices, choice), rest[0] == '}'
		}
		operand = append(operand, part)
	}
	return operand, nil
}

func parseChoice(text string) (c Choice, rest string, err error) {
	head := headSyntax.FindString(text)
	switch {
	case head == "":
		return c, "", fmt.Errorf("expected an argument's position or name at %q", text)
	case head[0] == '\'':
		c.Text = head[1 : len(head)-1]
	case head[0] == '$' && !slices.Contains(heads, head):
		return c, "", fmt.Errorf("%s is none of %s", head, strings.Join(heads, ", "))
	default:
		c.Head = head
	}
	for rest = text[len(head):]; ; {
		m := stepSyntax.FindStringSubmatch(rest)
		if m == nil {
			return c, rest, nil
		}
		if m[2] != "" && !slices.Contains(Filters, m[2]) {
			return c, "", fmt.Errorf("the filter %q is none of %s", m[2], strings.Join(Filters, ", "))
		}
		step := Step{Field: m[1], Filter: m[2], Argument: m[3]}
		if step.Filter == "member" || step.Filter == "where" {
			name, _, err := parseChoice(step.Argument)
			if step.Choice = &name; err != nil {
				return c, "", err
			}
		}
		if step.Filter == "marked" {
			step.Names = Names(step.Argument)
		}
		if step.Filter == "find" || step.Filter == "matches" || step.Filter == "blank" {
			if step.Pattern, err = regexp.Compile(step.Argument); err != nil {
				return c, "", err
			}
		}
		c.Steps, rest = append(c.Steps, step), rest[len(m[0]):]
	}
}

// Names returns the names of a list, with its braces expanded.
func Names(list string) []string {
	var names []string
	for _, word := range strings.Fields(list) {
		names = expand(names, word)
	}
	return names
}

func expand(names []string, word string) []string {
	end := strings.IndexByte(word, '}')
	start := strings.LastIndexByte(word[:max(end, 0)], '{')
	if start < 0 {
		if slices.Contains(names, word) { // nested braces give a name more than once
			return names
		}
		return append(names, word)
	}
	for option := range strings.SplitSeq(word[start+1:end], ",") {
		names = expand(names, word[:start]+option+word[end+1:])
	}
	return names
}

// marks returns the names that an operand's "marked" filters have.
func (o Operand) marks() (names []string) {
	for _, part := range o {
		for _, choice := range part.Choices {
			for _, step := range choice.Steps {
				names = append(names, step.Names...)
			}
		}
	}
	return names
}
