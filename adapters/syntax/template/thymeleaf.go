package template

import (
	"regexp"
	"strings"

	"jarvis/domain/framework"
)

// thymeleaf has its code in attributes. The properties that it reads are getters by other names, and are left to mentions.
var thymeleaf = &Dialect{Name: "thymeleaf", Family: "jvm", element: thymeleafElement}

var (
	// thymeleafKey finds @{/a/path}, ~{a/template} and #{a.message}, each up to its arguments.
	thymeleafKey = regexp.MustCompile(`([@~#])\{\s*((?:[^{}():\s]|\$?\{[^{}]*\})+)`)
	// thymeleafHole finds a variable of a path, or an expression.
	thymeleafHole = regexp.MustCompile(`(?:__)?\$?\{[^{}]*\}(?:__)?`)
)

func thymeleafElement(r *reader, t *tag) {
	for _, a := range t.attributes {
		name, value := strings.TrimPrefix(a.name, "th:"), r.text[a.from:a.to]
		if name == a.name && name != "layout:decorate" {
			continue
		}
		if (name == "replace" || name == "insert" || name == "include") && value != "" && isLetter(value[0]) {
			r.thymeleafInclude(a.from, a.from+skipTo(value, 0, " :"))
		}
		for _, m := range thymeleafKey.FindAllStringSubmatchIndex(value, -1) {
			at := span(a.from+m[4], a.from+m[5])
			switch key := thymeleafHole.ReplaceAllString(strings.Trim(value[m[4]:m[5]], "'|"), hole); {
			case value[m[2]] == '~':
				r.thymeleafInclude(int(at.Start), int(at.End))
			case value[m[2]] == '#':
				r.call(framework.Translate, at, r.key(key))
			case name == "action":
				r.call(framework.Request, at, r.key(key), r.key(r.methodOf(t)))
			case t.name == "a":
				r.call(framework.Follow, at, r.key(key), r.key("GET"))
			}
		}
	}
}

func (r *reader) thymeleafInclude(from, to int) {
	if name := strings.TrimSuffix(r.text[from:to], ".html"); name != "this" {
		r.include(span(from, to), thymeleafHole.ReplaceAllString(strings.TrimPrefix(name, "/"), hole))
	}
}
