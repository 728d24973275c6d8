package application

import (
	"cmp"
	"slices"
	"strings"

	"jarvis/domain"
)

// form is the shape of a value.
type form uint8

const (
	unknown  form = iota
	nothing       // null
	text          // a string, which may have holes
	list          // items, which are a record's fields where they have labels
	either        // any of items, none of which is an either
	declared      // a function, a type or a module of the repository's
	instance      // of one of its types
	lambda        // a function literal
	library       // a library's symbol, or a member of receiver that a library provides
	object        // what a library's call has made
	root          // the top of all routes
)

// The marks in a text: a part that is unknown, and the two ends of a route's name that stands for its URL.
const (
	hole      = "\x00"
	nameStart = "\x01"
	nameEnd   = "\x02"
)

// value is what is known of a term. It never changes once made. Nil is a value that is not there.
type value struct {
	form form
	atom bool // a text that is written as a symbol
	// assumed is set on a text that is the likeliest, but may be another.
	assumed bool
	// void is set on an argument that is left out, and on a text made with one. Code that has another way takes that.
	void bool
	// text is also the name of a library's symbol, and the type of an object.
	text   string
	items  []*value
	labels []string // of a list's items, where any has one
	// symbol is what is declared, the type of an instance, or what a text names.
	symbol   symbol
	function function // a lambda
	scope    *scope   // that a lambda or a local function was made in
	receiver *value   // of a member
	made     *call    // the call that made an object or an instance
	// via is the outermost call that gave the value, whose arguments may hold the handler that it wraps.
	via *call
	// before is the value as the function that via calls had it, where another call had given it there.
	before *value
	// place stands for the identity of a value that no known call has made: its variable or its parameter.
	place identity
	// need is what would have to be chosen for more of the value to be known.
	need *need
}

var (
	unknownValue = &value{}
	nothingValue = &value{form: nothing}
	omittedValue = &value{form: nothing, void: true}
)

// function is a declaration, or a function literal of a file.
type function struct {
	symbol
	lambda int32
}

// need is a function whose caller is to be chosen, or a loop whose element is.
type need struct {
	function function
	// term is the parameter, the receiver or the element that is wanted.
	term domain.TermID
	loop bool
}

// identity tells objects apart: by the term that makes one, or by the declaration that is or holds it.
type identity struct {
	file *file
	term domain.TermID
	decl int32
}

func (v *value) identity() identity {
	switch {
	case v.made != nil:
		return v.made.identity()
	case v.form == lambda:
		return identity{file: v.function.file, decl: -v.function.lambda}
	case v.form == declared, v.form == instance && v.place.file == nil:
		return identity{file: v.symbol.file, decl: v.symbol.decl}
	}
	return v.place
}

func textOf(s string) *value { return &value{form: text, text: s} }

// respelled is a text that is made from v, and is as well known.
func (v *value) respelled(s string) *value {
	return &value{form: text, text: s, need: v.need, assumed: v.assumed, void: v.void}
}

// doubted is v with its texts only assumed.
func (v *value) doubted() *value {
	return v.each(func(v *value) *value {
		copied := *v
		copied.assumed = true
		return &copied
	})
}

func (v *value) isAssumed() bool {
	return slices.ContainsFunc(v.leaves(), func(v *value) bool { return v.assumed })
}

func listOf(items []*value, labels []string) *value {
	if !slices.ContainsFunc(labels, func(label string) bool { return label != "" }) {
		labels = nil
	}
	return &value{form: list, items: items, labels: labels, need: firstNeed(items...)}
}

func firstNeed(values ...*value) *need {
	for _, v := range values {
		if v != nil && v.need != nil {
			return v.need
		}
	}
	return nil
}

// maxOptions bounds the values that are told apart. Any more count as one unknown.
const maxOptions = 64

// anyOf is any of the options, of which nil ones and null drop out. It is nil if all are nil.
func anyOf(options ...*value) *value {
	var kept []*value
	var empty *value
	for _, option := range options {
		for _, v := range option.options() {
			if len(kept) >= maxOptions {
				v = unknownValue
			}
			if v.form == nothing || v.void {
				empty = cmp.Or(onlyIf(v.form == text, v), empty, v)
			} else if !slices.ContainsFunc(kept, v.same) {
				kept = append(kept, v)
			}
		}
	}
	switch len(kept) {
	case 0:
		return empty
	case 1:
		return kept[0]
	}
	return &value{form: either, items: kept, need: firstNeed(kept...)}
}

func (v *value) same(w *value) bool {
	return v == w || v.form == text && w.form == text && v.text == w.text && v.need == w.need && v.assumed == w.assumed
}

func (v *value) options() []*value {
	switch {
	case v == nil:
		return nil
	case v.form == either:
		return v.items
	}
	return []*value{v}
}

// each maps the options of a value.
func (v *value) each(f func(*value) *value) *value {
	if v == nil {
		return nil
	}
	if v.form != either {
		return f(v)
	}
	mapped := make([]*value, len(v.items))
	for i, option := range v.items {
		mapped[i] = f(option)
	}
	return anyOf(mapped...)
}

// mapped maps the items of a list, of which those that give nil drop out.
func (v *value) mapped(f func(*value) *value) *value {
	items := make([]*value, 0, len(v.items))
	for _, item := range v.items {
		if item = item.each(f); item != nil {
			items = append(items, item)
		}
	}
	return listOf(items, nil)
}

// maxLeaves bounds the values that nested lists are taken to hold.
const maxLeaves = 10_000

// leaves returns the values in lists and options, however deep.
func (v *value) leaves() []*value { return v.appendLeaves(nil) }

func (v *value) appendLeaves(leaves []*value) []*value {
	switch {
	case v == nil || v.form == nothing || len(leaves) > maxLeaves:
	case len(leaves) == maxLeaves:
		leaves = append(leaves, unknownValue)
	case v.form == list || v.form == either:
		for _, item := range v.items {
			leaves = item.appendLeaves(leaves)
		}
	default:
		leaves = append(leaves, v)
	}
	return leaves
}

// field returns the item of a record with a label, or nil.
func (v *value) field(label string) *value {
	for i, l := range slices.Backward(v.labels) {
		if l == label {
			return v.items[i]
		}
	}
	return nil
}

func orUnknown(v *value) *value {
	if v == nil {
		return unknownValue
	}
	return v
}

// vague is an unknown value that the need of v may make known.
func (v *value) vague() *value {
	if v.need == nil {
		return unknownValue
	}
	return &value{need: v.need}
}

// string is a text, and a hole for any other value.
func (v *value) string() string {
	if v.form == text {
		return v.text
	}
	return hole
}

// holds reports whether a condition is met.
func (v *value) holds() bool {
	return slices.ContainsFunc(v.options(), func(v *value) bool {
		return v.form != nothing && (v.form != text || v.text != "" && v.text != "false") && (v.form != list || len(v.items) > 0)
	})
}

// maxText bounds a text that is put together. A longer one is no key.
const maxText = 1000

// concat joins two texts or two lists, in each of their options.
func concat(a, b *value) *value {
	if a.form != either && b.form != either {
		return joinTwo(a, b)
	}
	var options []*value
	for _, a := range a.options() {
		for _, b := range b.options() {
			if len(options) > 2*maxOptions {
				return anyOf(append(options, unknownValue)...)
			}
			options = append(options, joinTwo(a, b))
		}
	}
	return anyOf(options...)
}

func joinTwo(a, b *value) *value {
	if a.form == list || b.form == list || a.form == object && b.form == object { // objects stand for lists that a library has made
		return spliced(a, b)
	}
	joined := strings.ReplaceAll(a.string()+b.string(), hole+hole, hole)
	if len(joined) > maxText {
		return unknownValue
	}
	return &value{form: text, text: joined, need: firstNeed(a, b), assumed: a.assumed || b.assumed, void: a.void || b.void}
}

// spliced is the items of some lists together. A value that is no list stands for its own unknown items.
func spliced(values ...*value) *value {
	var items []*value
	var labels []string
	for _, v := range values {
		if v.form != list {
			items, labels = append(items, v), append(labels, "")
			continue
		}
		items, labels = append(items, v.items...), append(labels, v.labels...)
		labels = append(labels, make([]string, len(items)-len(labels))...)
	}
	if len(items) > maxLeaves {
		return unknownValue
	}
	return listOf(items, labels)
}

var marks = strings.NewReplacer(hole, Unknown, nameStart, "", nameEnd, "")

// shown is a key as users see it.
func shown(key string) string { return marks.Replace(key) }

// isClosed reports whether a list is a record of which all fields are known, so that any other is absent.
func (v *value) isClosed() bool {
	return v.form == list && (len(v.items) == 0 || v.labels != nil && !slices.ContainsFunc(v.positional(), isOpaque))
}

// isOpaque reports whether nothing is known of a value but perhaps its name in a library.
func isOpaque(v *value) bool { return v.form == unknown || v.form == library }

// needing is v, of which more may be known once n is met.
func (v *value) needing(n *need) *value {
	if n == nil || v.need != nil {
		return v
	}
	return v.each(func(v *value) *value {
		copied := *v
		copied.need = n
		return &copied
	})
}

func onlyIf(condition bool, v *value) *value {
	if !condition {
		return nil
	}
	return v
}
