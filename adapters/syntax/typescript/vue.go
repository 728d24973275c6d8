package typescript

import (
	"slices"
	"strings"

	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

var vueComponents = strings.Fields("Component KeepAlive Suspense Teleport Transition TransitionGroup")

func (w *walker) vueToken(t *token) {
	switch t.kind {
	case interpolation:
		w.expressionAt(t.content)
	case endTag:
		w.closeElement(t.name)
	case startTag:
		w.vueElement(t)
	}
}

func isSlotScope(a attribute) bool {
	return strings.HasPrefix(a.name, "#") || strings.HasPrefix(a.name, "v-slot") || a.name == "slot-scope"
}

func (w *walker) vueElement(t *token) {
	loop, loops := t.attribute("v-for")
	slot := slices.IndexFunc(t.attributes, isSlotScope)
	w.openElement(t.name, loops || slot >= 0)
	if loops {
		w.vueLoop(loop.value)
	}
	// The variables of a slot are for what the element holds, but Vue 2's are for its attributes too.
	if slot >= 0 && t.attributes[slot].name == "slot-scope" {
		w.parametersAt(t.attributes[slot].value, 0)
		slot = -1
	}
	props := w.render(w.vueTag(t))
	for _, a := range t.attributes {
		w.vueAttribute(a, props)
	}
	if slot >= 0 {
		w.parametersAt(t.attributes[slot].value, 0)
	}
	if t.empty {
		w.closeElement(t.name)
	}
}

func (w *walker) vueLoop(code domain.Span) {
	names, source, ok := w.cut(code, " in ", " of ")
	if !ok {
		w.Problem(code, "v-for lacks `in` or `of`")
		return
	}
	item := w.Custom(rules.OpElement, w.expressionAt(source), 0)
	text := w.at(names)
	if strings.HasPrefix(strings.TrimSpace(text), "(") && strings.Contains(text, ")") {
		names = domain.Span{Start: names.Start + int32(strings.Index(text, "(")+1), End: names.Start + int32(strings.LastIndex(text, ")"))}
	}
	w.parametersAt(names, item)
}

// vueTag is the use of the component that a tag names, or 0 for an element of the host's.
func (w *walker) vueTag(t *token) facts.ExprID {
	if strings.Contains(t.name, ".") {
		return w.dottedTag(t)
	}
	c, name := w.component, pascal(t.name)
	if hostElements[t.name] {
		return 0
	}
	if registered := c.tags[name]; registered != 0 {
		return w.UseAs(t.nameSpan, name, w.Union(registered))
	}
	for _, spelled := range []string{t.name, camel(t.name), name} {
		if c.setup && w.inScripts(spelled) {
			return w.Use(t.nameSpan, w.nameInScope(spelled, facts.Values))
		}
	}
	switch {
	case name == w.Decl(c.id).Name:
		return w.UseAs(t.nameSpan, name, w.Ref(c.id))
	case slices.Contains(vueComponents, name):
		return w.Use(t.nameSpan, w.Member(w.Module("vue"), name, facts.Values))
	}
	// It is registered for the whole application, if anywhere.
	return w.UseAs(t.nameSpan, name, w.Union(w.Name(rules.Tag+name, facts.Values)))
}

func (w *walker) vueAttribute(a attribute, props facts.ExprID) {
	directive, argument := splitDirective(a.name)
	span := after(a.nameSpan, len(a.name)-len(argument))
	if strings.HasPrefix(argument, "[") {
		code, _, _ := w.cut(after(span, 1), "]")
		w.expressionAt(code)
	} else if directive == "" || directive == "bind" || directive == "model" {
		argument, _, _ = strings.Cut(argument, ".")
		span.End = span.Start + int32(len(argument))
		if directive == "bind" && a.value.End == 0 {
			w.namedAt(camel(argument), span, facts.Values)
		} else {
			w.prop(props, camel(argument), span)
		}
	}
	switch directive {
	case "":
		if name := w.at(a.value); a.name == "ref" && w.component.setup && w.inScripts(name) {
			w.namedAt(name, a.value, facts.Values)
		}
	case "for", "slot":
	case "on":
		w.vueHandler(a.value)
	default:
		if name := "v" + pascal(directive); w.component.setup && w.inScripts(name) {
			w.namedAt(name, domain.Span{Start: a.nameSpan.Start, End: min(a.nameSpan.End, a.nameSpan.Start+int32(len("v-"+directive)))}, facts.Values)
		}
		w.expressionAt(a.value)
	}
}

// splitDirective gives "on" and "click.stop" for v-on:click.stop. A plain attribute is an argument alone.
func splitDirective(name string) (directive, argument string) {
	if rest, ok := strings.CutPrefix(name, "v-"); ok {
		directive, argument, _ = strings.Cut(rest, ":")
		directive, _, _ = strings.Cut(directive, ".")
		return directive, argument
	}
	for mark, directive := range map[string]string{":": "bind", ".": "bind", "@": "on", "#": "slot"} {
		if argument, ok := strings.CutPrefix(name, mark); ok {
			return directive, argument
		}
	}
	return "", name
}

// vueHandler walks a listener: statements, a function, or the name of one that the event calls.
func (w *walker) vueHandler(code domain.Span) {
	if text := strings.TrimSpace(w.at(code)); strings.HasPrefix(text, "{") || strings.HasPrefix(text, "function") {
		w.expressionAt(code)
		return
	}
	w.inBlock(func() {
		w.Bind(facts.Variable{Name: "$event", Space: facts.Values})
		root := w.fragment("", code, "")
		if only := root.Child(0).Child(0); root.Child(0).Kind() == "expression_statement" && isPath(only) && !root.Child(1).OK() {
			w.Call(w.expr(only, 0))
		} else {
			w.statements(root)
		}
	})
}

func (w *walker) vueMacro(name string, call tree.Node) (facts.ExprID, bool) {
	c, args := w.component, call.Field("arguments")
	switch name {
	case "defineProps":
		w.Call(w.Use(w.span(call.Field("function")), w.Member(w.Module("vue"), name, facts.Values)))
		props := w.typ(call.Field("type_arguments").Child(0))
		if props == 0 {
			props = w.Self(c.id)
			w.Enter(c.id)
			w.vueFields(args.Child(0), false)
			w.Leave()
		}
		w.Decl(c.id).Value = props
		return props, true
	case "withDefaults":
		props := w.expr(args.Child(0), 0)
		w.cast(props, args.Child(1), 0)
		return props, true
	case "defineEmits", "defineExpose", "defineModel", "defineOptions", "defineSlots":
		callee := w.Use(w.span(call.Field("function")), w.Member(w.Module("vue"), name, facts.Values))
		w.types(call.Field("type_arguments"))
		w.Call(callee, w.arguments(call, callee, 0)...)
		return 0, true
	}
	return 0, false
}

// hostElements are the tags of HTML and SVG, and those that Vue's compiler reads itself.
var hostElements = func() map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(`a abbr address animate animateMotion animateTransform area article aside audio b base bdi bdo
blockquote body br button canvas caption circle cite clipPath code col colgroup component data datalist dd defs del desc details dfn
dialog div dl dt ellipse em embed fieldset figcaption figure filter footer foreignObject form g h1 h2 h3 h4 h5 h6 head header hgroup
hr html i iframe image img input ins kbd label legend li line linearGradient link main map mark marker mask menu meta meter nav
noscript object ol optgroup option output p path pattern picture polygon polyline pre progress q radialGradient rect rp rt ruby s
samp script search section select slot small source span stop strong style sub summary sup svg switch symbol table tbody td template
text textPath textarea tfoot th thead time title tr track tspan u ul use var video view wbr`) {
		set[name] = true
	}
	return set
}()
