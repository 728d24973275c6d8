package typescript

import (
	"path"
	"strings"

	"jarvis/adapters/syntax/template"
	"jarvis/adapters/syntax/tree"
	"jarvis/domain"
	"jarvis/domain/facts"
	rules "jarvis/domain/resolve/typescript"
)

// angularView reads the template that the decorator of a class has, or lets the one that it names find the class.
func (w *walker) angularView(class facts.DeclID, decorator tree.Node) {
	call := decorator.Child(0)
	if call.Field("function").Text() != "Component" || !strings.Contains(w.text, "@angular/core") {
		return
	}
	for pair := range call.Field("arguments").Child(0).Children() {
		key, _ := w.name(pair.Field("key"))
		value := pair.Field("value")
		switch text, span := w.name(value); {
		case value.Kind() != "string" && value.Kind() != "template_string":
		case key == "template":
			template.Angular(w.Builder, w.text, span, w.Self(class))
		case key == "templateUrl":
			w.DeclareIn(0, facts.Decl{
				Name: rules.ComponentOf + path.Join(path.Dir(w.Header.Path), text), Kind: domain.KindVariable, Flags: facts.Hidden | facts.Shared,
				Span: span, NameSpan: domain.Span{Start: span.Start, End: span.Start}, Type: w.Instance(w.Ref(class)),
			})
		}
	}
}
