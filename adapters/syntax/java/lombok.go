package java

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarvis/adapters/syntax/tree"
	"jarvis/adapters/syntax/walk"
	"jarvis/domain"
	"jarvis/domain/facts"
)

func (w *walker) lombokAccessors(c *class) {
	self := w.instanceOf(c.id)
	for _, f := range c.fields {
		d := w.Decl(f.id)
		wanted := func(annotations ...string) bool {
			if own := f.modifiers.annotation(annotations[0]); own.OK() {
				return !strings.Contains(own.Text(), "NONE")
			}
			return c.modifiers.has(annotations...) && !d.Flags.Has(facts.Static)
		}
		add := func(name string, result facts.ExprID, params ...facts.ExprID) {
			if w.written(c, name, len(params)) == 0 {
				w.hiddenMethod(c.id, name, d.Flags&facts.Static, result, params...).Bases = []facts.ExprID{w.Ref(f.id)}
			}
		}
		getter, setter := w.accessorNames(c, f)
		if wanted("Getter", "Data", "Value") {
			add(getter, d.Type)
		}
		if wanted("Setter", "Data") && !f.modifiers.final {
			add(setter, self, d.Type) // where setters do not chain, nothing uses the result
		}
		if wanted("With") {
			add("with"+upperFirst(d.Name), self, d.Type)
		}
	}
}

func (w *walker) accessorNames(c *class, f field) (getter, setter string) {
	d := w.Decl(f.id)
	options := f.modifiers.annotation("Accessors").Text() + c.modifiers.annotation("Accessors").Text()
	if strings.Contains(strings.ReplaceAll(options, " ", ""), "fluent=true") {
		return d.Name, d.Name
	}
	stem := upperFirst(d.Name)
	if w.Peek(d.Type).Name != "boolean" {
		return "get" + stem, "set" + stem
	}
	if rest, ok := strings.CutPrefix(d.Name, "is"); ok && walk.Capitalized(rest) {
		stem = rest
	}
	return "is" + stem, "set" + stem
}

func upperFirst(name string) string {
	r, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(r)) + name[size:]
}

func (w *walker) lombokConstructors(c *class) {
	var all, required []facts.Param
	for _, f := range c.fields {
		d := w.Decl(f.id)
		if d.Flags.Has(facts.Static) || f.modifiers.final && f.initialized {
			continue
		}
		all = append(all, facts.Param{Name: d.Name, Type: d.Type})
		if !f.initialized && (f.modifiers.final || f.modifiers.has("NonNull")) {
			required = append(required, all[len(all)-1])
		}
	}
	add := func(annotation tree.Node, params []facts.Param) {
		if name := option(annotation, "staticName") + option(annotation, "staticConstructor"); name != "" {
			w.hiddenMethod(c.id, name, facts.Static, w.instanceOf(c.id)).Params = params
		} else if strings.HasSuffix(annotation.Field("name").Text(), "Constructor") {
			w.hiddenConstructor(c, params)
		}
	}
	add(c.modifiers.annotation("AllArgsConstructor"), all)
	add(c.modifiers.annotation("Value"), all)
	add(c.modifiers.annotation("RequiredArgsConstructor"), required)
	add(c.modifiers.annotation("Data"), required)
	add(c.modifiers.annotation("NoArgsConstructor"), nil)
}

// option returns the text that an annotation is given under a name, or "".
func option(annotation tree.Node, name string) string {
	for argument := range annotation.Field("arguments").Children() {
		if cmp.Or(argument.Field("key").Text(), "value") == name {
			return strings.Trim(cmp.Or(argument.Field("value"), argument).Text(), `"`)
		}
	}
	return ""
}

// lombokBuilder declares what is not written of a class's builder. That has a method for each field, or for each parameter of an annotated constructor.
func (w *walker) lombokBuilder(c *class) {
	annotation := c.modifiers.annotation("Builder", "SuperBuilder")
	built := slices.IndexFunc(c.members, func(id facts.DeclID) bool {
		return w.Decl(id).Kind == domain.KindConstructor && slices.Contains(w.Decl(id).Decorators, "Builder")
	})
	if !annotation.OK() && built < 0 {
		return
	}
	name := cmp.Or(option(annotation, "builderClassName"), w.Decl(c.id).Name+"Builder")
	id, has := w.written(c, name, 0), map[string]bool{}
	if id == 0 {
		id = w.hidden(c.id, facts.Decl{Name: name, Kind: domain.KindClass, Space: facts.Types})
	}
	for member := id + 1; member < w.Declared(); member++ {
		if d := w.Decl(member); d.Parent == id && d.Kind == domain.KindMethod {
			has[d.Name] = true
		}
	}
	add := func(name string, field facts.DeclID, result facts.ExprID, params ...facts.ExprID) {
		if has[name] {
			return
		}
		if method := w.hiddenMethod(id, name, 0, result, params...); field != 0 {
			method.Bases = []facts.ExprID{w.Ref(field)}
		}
	}
	if c.superclass != 0 && c.modifiers.has("SuperBuilder") {
		inherited := w.Applied(w.Member(w.TypeOf(c.superclass), "builder", facts.Methods))
		w.Decl(id).Bases = append(w.Decl(id).Bases, inherited)
	}
	if start := cmp.Or(option(annotation, "builderMethodName"), "builder"); w.written(c, start, 0) == 0 {
		w.hiddenMethod(c.id, start, facts.Static, w.instanceOf(id))
	}
	w.hiddenMethod(c.id, "toBuilder", 0, w.instanceOf(id))
	add(cmp.Or(option(annotation, "buildMethodName"), "build"), 0, w.instanceOf(c.id))
	setter := func(name string) string {
		if prefix := option(annotation, "setterPrefix"); prefix != "" {
			return prefix + upperFirst(name)
		}
		return name
	}
	for _, f := range c.fields {
		d := w.Decl(f.id)
		if d.Flags.Has(facts.Static) {
			continue
		}
		if singular := f.modifiers.annotation("Singular"); singular.OK() {
			one := cmp.Or(option(singular, "value"), plural.ReplaceAllStringFunc(d.Name, func(ending string) string { return singulars[ending] }))
			add(setter(one), f.id, w.Self(id), 0)
			add(setter(one), f.id, w.Self(id), 0, 0)
			add("clear"+upperFirst(d.Name), f.id, w.Self(id))
		}
		add(setter(d.Name), f.id, w.Self(id), d.Type)
		has[d.Name] = true
	}
	if built >= 0 {
		for _, p := range w.Decl(c.members[built]).Params {
			add(p.Name, 0, w.Self(id), p.Type)
		}
	}
}

var (
	plural    = regexp.MustCompile(`(ies|sses|xes|ches|shes|s)$`)
	singulars = map[string]string{"ies": "y", "sses": "ss", "xes": "x", "ches": "ch", "shes": "sh"}
)

// loggers has the type of the field log that each annotation adds.
var loggers = [...][3]string{
	{"Slf4j", "org.slf4j", "Logger"}, {"XSlf4j", "org.slf4j.ext", "XLogger"}, {"Log", "java.util.logging", "Logger"},
	{"Log4j", "org.apache.log4j", "Logger"}, {"Log4j2", "org.apache.logging.log4j", "Logger"}, {"CommonsLog", "org.apache.commons.logging", "Log"},
	{"JBossLog", "org.jboss.logging", "Logger"}, {"Flogger", "com.google.common.flogger", "FluentLogger"},
}

func (w *walker) lombokLog(c *class) {
	for _, logger := range loggers {
		if c.modifiers.has(logger[0]) {
			t := w.Instance(w.Member(w.Module(logger[1]), logger[2], facts.Types))
			w.hidden(c.id, facts.Decl{Name: "log", Kind: domain.KindField, Space: facts.Values, Flags: facts.Static | facts.Private, Type: t})
		}
	}
}
