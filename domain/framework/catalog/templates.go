package catalog

import (
	"slices"

	"jarvis/domain/framework"
)

const (
	tag = framework.Tag

	goTemplate   = "html/template.Template"
	jinjaTable   = "jinja2.Environment.filters"
	razorHost    = "{,Microsoft.AspNetCore.Mvc.}{Controller,PageModel}"
	razorView    = "{viewName|0:is(text)|$caller:name:trim(Async)}"
	withoutTypes = "{1}{2:split(.).0:trimstart(_)}"
)

// templates has the rows by which files are templates, templates ask for things, and code registers tags.
func templates() []group {
	return []group{
		{Name: "Data files", Family: framework.Data, Rows: inTemplates(
			row{On: framework.Setter(variable), Offers: variable, Key: "{0}"},
			row{On: framework.Setter(setting), Offers: setting, Key: "{0}"},
			row{On: framework.Setter(translation), Offers: translation, Key: "{0..}"},
			row{On: framework.Getenv, Asks: variable, Key: "{0}"},
		)},

		{Name: "Django and Jinja templates", Family: "python", Rows: inTemplates(
			row{Files: "**/{templates,jinja2,template}/**", Offers: template, Key: "{1}"},
			row{On: "django.template.library.Library", Is: "django.template.Library"},
			row{On: "django.template.Library.{filter,tag}", Offers: tag, Key: "{name|0:name|$subject:name}", Handler: "{1|0:is(function)|$subject}"},
			row{On: "django.template.Library.{simple_tag,simple_block_tag,inclusion_tag}", Offers: tag,
				Key: "{name|0:is(function):name|$subject:name}", Handler: "{0:is(function)|$subject}"},
			row{On: "flask.Blueprint.{,app_}template_{filter,global,test}", Offers: tag, Key: "{name|0:name|$subject:name}", Handler: "{0:is(function)|$subject}"},
			row{On: "flask.Blueprint.add_{,app_}template_{filter,global,test}", Offers: tag, Key: "{name|1|0:name}", Handler: "{0}"},
			row{On: "flask.Flask.jinja_env {fastapi,starlette}.templating.Jinja2Templates.env jinja2.{sandbox.SandboxedEnvironment,environment.Environment}", Is: "jinja2.Environment"},
			row{On: "jinja2.Environment.{globals,tests}", Is: jinjaTable},
			row{On: jinjaTable + ".update", Each: "{0}", Offers: tag, Key: "{$each.0}", Handler: "{$each.1}"},
			row{On: jinjaTable + ".__setitem__", Offers: tag, Key: "{0}"},
			row{On: "{django.utils.translation,flask_babel,gettext}.{gettext,gettext_lazy,gettext_noop,ngettext,ngettext_lazy,lazy_gettext} flask_babel._",
				Asks: translation, Key: "{0}", Quiet: true},
		)},

		{Name: "Go templates", Family: "go", Rows: slices.Concat(goFiles(), inTemplates(
			row{On: "{html,text}/template.{New,ParseFiles,ParseGlob,ParseFS} " + goTemplate + ".{New,Funcs,Parse,ParseFiles,ParseGlob,ParseFS,Option,Delims,Clone,Lookup}", Gives: goTemplate},
			row{On: "text/template.Template", Is: goTemplate},
			row{On: "{html,text}/template.Must", Gives: "{0}"},
			row{On: "{html,text}/template.ParseFiles " + goTemplate + ".ParseFiles", Asks: template, Link: true, Quiet: true, Key: "{0..:trimstart(./)}"},
			row{On: "{html,text}/template.ParseFS " + goTemplate + ".ParseFS", Asks: template, Link: true, Quiet: true, Key: "{1..}"},
			row{On: goTemplate + ".ExecuteTemplate github.com/gin-gonic/gin.Context.HTML github.com/labstack/echo{,/v4}.Context.Render", Asks: template, Key: "{1}"},
			row{On: goTemplate + ".Funcs github.com/gin-gonic/gin.Engine.SetFuncMap", Each: "{0}", Offers: tag, Key: "{$each:values.0}", Handler: "{$each:values.1}"},
			row{On: goTemplate + ".Lookup", Asks: template, Key: "{0}"},
		))},

		{Name: "Blade and Twig", Family: "php", Rows: inTemplates(
			row{Files: "**/views/**.blade.php **/views/**.php", Offers: template, Key: "{1}"},
			row{Files: "**/{templates,views}/**.twig", Offers: template, Key: "{1}.twig"},
			row{On: "{Illuminate.Support.Facades.,}Blade.{directive,if} Twig.Twig{Filter,Function,Test}", Offers: tag, Key: "{0}", Handler: "{1}"},
		)},

		{Name: "Rails views", Family: "ruby", Rows: inTemplates(
			row{Files: "**/views/**/*.{erb,haml,slim,jbuilder,builder}", Offers: template, Key: withoutTypes},
			row{Files: "**/views/**/_*.{erb,haml,slim,jbuilder,builder}", Offers: template, Key: "{1}_{2:split(.).0}"},
		)},

		{Name: "Thymeleaf", Family: "jvm", Rows: inTemplates(
			row{Files: "**/templates/**.{html,ftl,ftlh,mustache} **/WEB-INF/{jsp,views}/**.jsp", Offers: template, Key: "{1}"},
		)},

		{Name: "Razor", Family: "dotnet", Rows: inTemplates(
			row{Files: "**/{Views,Pages}/**.cshtml", Offers: template, Key: "{1}"},
			row{Files: "**/*.razor", Offers: template, Key: "{1}.razor"},
			row{On: razorHost + ".{View,PartialView,Partial}", Asks: template,
				Key: "{$class:name:trim(Controller)}/" + razorView, Else: "Shared/" + razorView},
			row{On: "{,Microsoft.AspNetCore.Mvc.}ViewComponent.View", Asks: template, Key: "Shared/Components/{$class:name:trim(ViewComponent)}/{0:is(text)|'Default'}"},
		)},

		{Name: "Angular templates", Family: "js", Rows: inTemplates(
			row{Files: "**.html", Offers: template, Key: "{$file:name}"},
			row{On: "@angular/core.Component", Asks: template, Key: "{0.templateUrl:beside}"},
			row{On: "@angular/core.{Component,Directive}", If: "{0.selector}", Offers: tag, Key: "{0.selector:split(,):trimstart( )}", Handler: "{$subject}"},
			row{On: "@angular/core.Pipe", Offers: tag, Key: "{0.name}", Handler: "{$subject.transform|$subject}"},
		)},
	}
}

// inTemplates adds to a family's rows those for what its templates say.
func inTemplates(rows ...row) []row {
	return slices.Concat(rows, []row{
		{On: framework.Include, Asks: template, Key: "{0}", Else: "{1..}"},
		{On: framework.Component, Asks: template, Key: "{0}", Quiet: true},
		{On: framework.Define, Offers: template, Key: "{0}"},
		{On: framework.UseTag, Asks: tag, Key: "{0}", Quiet: true},
		{On: framework.Request, Asks: route, Key: "{0}", Method: "{1}"},
		{On: framework.Follow, Asks: route, Key: "{0}", Method: "{1}", Link: true, Quiet: true},
		{On: framework.NamedRoute, Asks: route, Key: "{0:route}", Gives: "{0:route}", Link: true},
		{On: framework.Translate, Asks: translation, Key: "{0}"},
	})
}

// goFiles offer a file by its base name, which Go gives its template, and by the paths by which it may be parsed.
func goFiles() (rows []row) {
	for _, extension := range framework.Names(".{html,tmpl,gohtml,gotmpl,tpl,txt}") {
		rows = append(rows,
			row{Files: "**/*" + extension, Offers: template, Key: "{1}" + extension},
			row{Files: "**/*/*" + extension, Offers: template, Key: "{1}/{2}" + extension},
			row{Files: "*/*/**" + extension, Offers: template, Key: "{$file:name}"})
	}
	return rows
}
