package python

import (
	"slices"
	"strconv"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain/facts"
)

type frameKind uint8

const (
	moduleFrame frameKind = iota
	classFrame
	functionFrame
)

// frame is a module, a class or a function whose body is being walked.
type frame struct {
	kind   frameKind
	decl   facts.DeclID
	parent *frame

	slots map[string]slot // what is known at the statement at hand
	trail []change        // how to undo the changes to slots
	ended bool            // the statement at hand cannot be reached

	names map[string]*name
	order []*name

	// Of a function:
	receiver        string // the name of self or cls
	outer           map[string]*frame
	returns, yields []facts.ExprID
}

// name is all that a frame's body says of one name.
type name struct {
	text      string
	decl      facts.DeclID   // 0 for a local variable
	earlier   []facts.DeclID // the definitions that decl follows
	declared  facts.ExprID   // by an annotation
	values    []facts.ExprID
	grown     []facts.ExprID // what a module's variable is after each append of the module's own
	elsewhere bool           // a function assigns it
	inBody    bool           // a class's own statements declare it
}

type slotKind uint8

const (
	empty   slotKind = iota
	local            // a variable that is no symbol
	symbol           // an import or a declaration that only lexical scope finds
	refined          // a symbol that the resolver finds, whose value is known better here
)

// slot is the state of a name, or of an attribute of one.
type slot struct {
	kind  slotKind
	value facts.ExprID
	// otherwise is the value of a refined symbol on the ways that do not assign it.
	otherwise facts.ExprID
	// checked is set when the last thing to give the value was a check and no assignment.
	checked bool
}

type change struct {
	key string
	slot
}

func (w *walker) push(kind frameKind, decl facts.DeclID) *frame {
	w.frame = &frame{kind: kind, decl: decl, parent: w.frame, slots: map[string]slot{}, names: map[string]*name{}}
	return w.frame
}

// pop ends a frame: its variables get all the values that were assigned to them.
func (w *walker) pop() {
	f := w.frame
	for _, n := range f.order {
		switch {
		case n.decl != 0:
			w.settle(n)
		case len(n.values) > 0 && f.kind != classFrame && (f.kind == functionFrame || w.imports.origins[n.text] == ""):
			value := n.declared
			if value == 0 {
				value = w.anyOf(n.values)
			} else {
				value = w.Like(value, w.anyOf(n.values))
			}
			w.Bind(facts.Variable{Name: n.text, Value: value, Hoisted: true})
		}
	}
	w.frame = f.parent
}

func (f *frame) name(text string) *name {
	n := f.names[text]
	if n == nil {
		n = &name{text: text}
		f.names[text], f.order = n, append(f.order, n)
	}
	return n
}

func (f *frame) set(key string, s slot) {
	f.trail = append(f.trail, change{key, f.slots[key]})
	f.slots[key] = s
}

// maxOptions bounds the values that are told apart. Any more count as one unknown.
const maxOptions = 24

func (w *walker) anyOf(values []facts.ExprID) facts.ExprID {
	if len(values) > maxOptions {
		values = append(slices.Clone(values[:maxOptions]), 0)
	}
	return w.Union(values...)
}

// outcome is what one way through a statement has changed.
type outcome struct {
	keys  []string
	slots map[string]slot
	ended bool
}

// branch walks one way through a statement, and undoes its changes.
func (w *walker) branch(walk func()) outcome {
	f := w.frame
	mark, ended := len(f.trail), f.ended
	f.ended = false
	walk()
	o := outcome{ended: f.ended}
	if len(f.trail) > mark {
		o.slots = make(map[string]slot, len(f.trail)-mark)
	}
	for _, c := range slices.Backward(f.trail[mark:]) {
		if _, seen := o.slots[c.key]; !seen {
			o.keys, o.slots[c.key] = append(o.keys, c.key), f.slots[c.key]
		}
		f.slots[c.key] = c.slot
	}
	f.trail, f.ended = f.trail[:mark], ended
	return o
}

// join goes on from any of the outcomes that reach the end of their statement.
func (w *walker) join(outcomes ...outcome) {
	live := slices.DeleteFunc(outcomes, func(o outcome) bool { return o.ended })
	if len(live) == 0 {
		w.frame.ended = true
	}
	done := map[string]bool{}
	for _, o := range live {
		for _, key := range o.keys {
			if !done[key] {
				done[key] = true
				w.frame.set(key, w.joined(key, live))
			}
		}
	}
}

func (w *walker) joined(key string, live []outcome) slot {
	if len(live) == 1 {
		return live[0].slots[key]
	}
	var (
		before   = w.frame.slots[key]
		after    slot
		values   []facts.ExprID
		assigned bool
		partly   bool
	)
	for _, o := range live {
		s, changed := o.slots[key]
		if !changed {
			s = before
		}
		assigned = assigned || changed && !s.checked
		if s.kind == empty {
			partly = true
		} else if !slices.Contains(values, s.value) {
			values = append(values, s.value)
		}
		after.kind, after.otherwise = max(after.kind, s.kind), max(after.otherwise, s.otherwise)
	}
	switch {
	case !assigned:
		return before
	case partly && after.kind == refined && after.otherwise == 0:
		return slot{}
	case partly && after.kind == refined:
		values = append(values, after.otherwise)
	}
	after.value = w.anyOf(values)
	return after
}

// find returns the state of a name as the code at hand sees it. A class's names
// are not seen from its methods, and a module's have any of their values there.
func (w *walker) find(text string) slot {
	for f, inside := w.frame, false; f != nil; f = f.parent {
		if s := f.slots[text]; s.kind != empty && (!inside || f.kind == functionFrame) {
			return s
		}
		if f.outer[text] == w.module {
			break
		}
		inside = inside || f.kind == functionFrame
	}
	return slot{}
}

// read walks a name. It returns the symbol that it names, if any, and its value.
func (w *walker) read(n tree.Node) (named, value facts.ExprID) {
	text := n.Text()
	s := w.find(text)
	switch {
	case text == "": // the parser's stand-in for a name not yet typed
		return 0, 0
	case s.kind == symbol:
		named = w.UseAs(w.span(n), text, w.Union(s.value))
		return named, named
	case s.kind == local && w.Peek(s.value).Op == facts.OpNothing:
		return 0, w.Name(text, 0) // a later turn of a loop, or a closure, may have set it
	case s.kind == local:
		return 0, w.Union(s.value) // a copy, since calling the variable is no use of what it was given
	}
	named = w.Use(w.span(n), w.Name(text, 0))
	if s.kind == refined {
		return named, s.value
	}
	return named, named
}

// maxPath bounds the length of an attribute, such as self.a.b, whose value is followed.
const maxPath = 100

// pathKey is the key of a name or a chain of attributes among the slots, or "".
// It changes when a part before the last is assigned.
func (w *walker) pathKey(n tree.Node) string {
	if n.Kind() == "identifier" {
		return n.Text()
	}
	version, object := 0, n
	for object.Kind() == "attribute" && len(n.Text()) < maxPath {
		object = object.Child(0)
		version += w.versions[object.Text()]
	}
	if object.Kind() != "identifier" {
		return ""
	}
	return n.Text() + "@" + strconv.Itoa(version)
}

// peek gives the value of a name or a chain of attributes, and records no use.
func (w *walker) peek(n tree.Node) facts.ExprID {
	if key := w.pathKey(n); key != "" {
		if s := w.find(key); s.kind != empty {
			return s.value
		}
	}
	switch n.Kind() {
	case "identifier":
		return w.Name(n.Text(), 0)
	case "attribute":
		return w.Member(w.peek(n.Child(0)), lastName(n), 0)
	case "parenthesized_expression":
		return w.peek(n.Child(0))
	case "tuple", "binary_operator":
		var all []facts.ExprID
		for c := range n.Children() {
			all = append(all, w.peek(c))
		}
		return w.Union(all...)
	case "call":
		if n.Child(0).Text() == "type" {
			return w.TypeOf(w.peek(n.Child(1).Child(0)))
		}
	}
	return 0
}
