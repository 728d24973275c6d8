package ruby

import (
	"cmp"
	"strconv"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
)

// examples are the blocks that RSpec and Minitest run, and groups those that hold them.
var examples, groups = strings.Fields("it specify scenario test"), strings.Fields("describe context feature")

// helpers are the blocks whose value a group of RSpec's has under a name.
var helpers = strings.Fields("let let! subject subject!")

func (w *walker) helper(call tree.Node, method string) {
	_, value := w.block(call.Field("block"), 0)
	if name, _ := symbol(call.Field("arguments").Child(0)); name != "" {
		w.Let(name, value)
	}
	if strings.HasPrefix(method, "subject") {
		w.Let("subject", value)
	}
}

// maxTitle bounds the part of a test's title that is in its name.
const maxTitle = 80

// example declares a test, or a group of them, named as in `it("adds")`.
func (w *walker) example(call, name tree.Node) {
	list := call.Field("arguments")
	title := strings.Join(strings.Fields(strings.Trim(list.Child(0).Text(), `'"`)), " ")
	d := facts.Decl{Name: name.Text() + "(" + strconv.Quote(domain.Clip(title, maxTitle)) + ")", Kind: domain.KindFunction, Flags: facts.Local | facts.Test}
	id, _ := w.define(call, name, cmp.Or(list, name), d)
	w.InFunction(id, func() {
		if described := append(walk.Each(list, w.Visit), 0)[0]; list.Child(0).Kind() == "constant" || list.Child(0).Kind() == "scope_resolution" {
			w.Let("described_class", described)
		}
		w.within(body{inBlock: true}, func() { w.Visit(call.Field("block")) })
	})
}
