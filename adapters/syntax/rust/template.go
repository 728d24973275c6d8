package rust

import (
	"regexp"
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// A macro of the same file that declares `fn $name` or `struct $name` gives
// that item to each invocation which passes a plain name there. The item's head
// is read from the macro, and it stands where its name is passed.

// template is an item of a macro's rule that is named by one of the rule's arguments.
type template struct {
	item     tree.Node
	argument int
}

// instance is where a template's item is being declared.
type instance struct {
	name         string
	whole, ident domain.Span
}

// repetition matches the innermost `$( ... )*`, which is left out of a template.
var repetition = regexp.MustCompile(`\$\((?:[^()]|\([^()]*\))*\)[,;]?[*+?]`)

var templateKinds = []string{"function_item", "struct_item", "enum_item"}

func templatesOf(definition tree.Node) []template {
	var found []template
	for rule := range definition.Children() {
		body := rule.Field("right").Text()
		if len(body) < 2 || !strings.Contains(body, "fn $") && !strings.Contains(body, "struct $") && !strings.Contains(body, "enum $") {
			continue
		}
		// As a plain identifier, a metavariable parses wherever a name can stand.
		body = strings.ReplaceAll(repetition.ReplaceAllString(body[1:len(body)-1], ""), "$", "_")
		parsed, err := dialect.Grammar.Parse([]byte(strings.ReplaceAll(body, "_crate::", "crate::")))
		if err != nil {
			continue
		}
		arguments := commaSeparated(rule.Field("left"))
		for item := range parsed.Root().Children() {
			wanted := "$" + strings.TrimPrefix(item.Field("name").Text(), "_")
			i := slices.IndexFunc(arguments, func(last tree.Node) bool { return last.Field("name").Text() == wanted })
			if i >= 0 && slices.Contains(templateKinds, item.Kind()) &&
				!slices.ContainsFunc(found, func(t template) bool { return t.argument == i }) {
				found = append(found, template{item, i})
			}
		}
	}
	return found
}

// commaSeparated returns the last token of each of a group's arguments.
func commaSeparated(group tree.Node) []tree.Node {
	var last []tree.Node
	for n := range group.All() {
		if n.Text() == "," || !n.Next().OK() {
			last = append(last, n.Prev())
		}
	}
	return last
}

// instantiate declares the items that an invocation names, and reports whether there were any.
func (w *walker) instantiate(invocation tree.Node) (declared bool) {
	arguments := commaSeparated(invocation.Find("token_tree"))
	for _, t := range w.templates[invocation.Field("macro").Text()] {
		if t.argument < len(arguments) && arguments[t.argument].Kind() == "identifier" {
			ident := arguments[t.argument]
			w.instance = &instance{name(ident), w.span(invocation), w.span(ident)}
			w.item(t.item)
			w.instance, declared = nil, true
		}
	}
	return declared
}

// place moves a declaration of a template to the invocation. Its members have no place of their own.
func (i *instance) place(d *facts.Decl, nested bool) {
	d.Span, d.NameSpan = i.whole, i.ident
	if nested {
		d.Flags |= facts.Hidden
		return
	}
	d.Name, d.Signature, d.Doc = i.name, strings.Replace(d.Signature, d.Name, i.name, 1), ""
}
