package template_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"jarvis/adapters/syntax"
	"jarvis/adapters/syntax/csharp"
	"jarvis/adapters/syntax/golang"
	"jarvis/adapters/syntax/markertest"
	"jarvis/adapters/syntax/php"
	"jarvis/adapters/syntax/python"
	"jarvis/adapters/syntax/ruby"
	"jarvis/adapters/syntax/template"
	"jarvis/adapters/syntax/typescript"
)

func TestMarkers(t *testing.T) {
	markertest.Run(t, csharp.Family, golang.Family, php.Family, python.Family, ruby.Family, typescript.Family)
}

func TestADialectIsToldFromTextAndPlace(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"shop/templates/a.html", "{{ cart.total }}", "jinja"},
		{"shop/templates/mail.txt", "{% if a %}{% endif %}", "jinja"},
		{"pages/a.html", `{% extends "base.html" %}`, "jinja"},
		{"templates/a.html", "{{ .Total }}", "gotemplate"},
		{"ui/base.tmpl", `{{define "base"}}`, "gotemplate"},
		{"src/app/cart.html", "{{ total }}", "angular"},
		{"src/cart/cart.html", `<a (click)="go()">`, "angular"},
		{"src/main/resources/templates/a.html", `<p th:text="${a}">`, "thymeleaf"},
		{"public/a.html", `<form action="/send">`, "html"},
		{"views/a.blade.php", "", "blade"},
		{"docs/a.html", `<a href="/b">b</a>`, ""},
		{"_layouts/post.html", "{% include head.html %}{{ page.title }}", ""},
		{"templates/a.html", "{{#each items}}{{name}}{{/each}}", ""},
		{"chart/templates/pod.yaml", "{{ .Values.name }}", ""},
		{"README.md", "{% load static %}", ""},
		{"views/a.php", "", ""},
	} {
		name := ""
		if d := template.Of(c.file, []byte(c.text)); d != nil {
			name = d.Name
		}
		assert.Equal(t, c.want, name, c.file)
	}
}

func TestAnyTextGivesUsesInsideTheFile(t *testing.T) {
	tokens := strings.Fields(`{{ }} {% %} {# #} <% %> {!! !!} <?php ?> @ @* *@ @: @if @for @foreach @model @code @let @php @endphp @include @inject @namespace @using @do
		( ) [ ] { } < > </ /> <a <form <x-a <partial href= action= name= th:action= *ngFor= (click)= :a= asp-for= " ' \ . , ; : | = / ! ?. #r
		a B url let of as else define @{ ~{ é`)
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range strings.Fields("a.jinja a.gohtml a.component.html a.blade.php a.erb a.cshtml a.razor a.html") {
		for range 400 {
			var text strings.Builder
			for range random.IntN(25) {
				text.WriteString(tokens[random.IntN(len(tokens))] + []string{"", "", " ", "\n"}[random.IntN(4)])
			}
			f := syntax.New().Extract(file, []byte(text.String()))
			if f == nil {
				continue
			}
			require.Empty(t, f.Problems, "%s: %q", file, text.String())
			for _, use := range f.Uses {
				require.True(t, use.Span.Start <= use.Span.End && int(use.Span.End) <= text.Len(), "%s: %q", file, text.String())
			}
		}
	}
}
