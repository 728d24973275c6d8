package catalog

import (
	"slices"
	"strings"

	"jarvis/domain/framework"
)

const (
	djangoPath = "django.urls.path"
	// Routes are an include, a list of patterns, or such a list with its names.
	djangoRoutes  = "{1:is(django.urls.include list " + restRouter + ")}"
	djangoModel   = "django.db.models.Model"
	djangoSignal  = "django.dispatch.Signal"
	modelSignals  = "django.db.models.signals."
	generic       = "django.views.generic.{,base.,detail.,list.,edit.,dates.}"
	restRouter    = "rest_framework.routers.SimpleRouter"
	nestedRouters = "rest_framework_nested.routers.Nested{Simple,Default}Router"
	restLookup    = "<{1.lookup_url_kwarg|1.lookup_field|viewset.lookup_field|'pk'}>"
	restBasename  = "{basename|2|base_name|1.queryset:type:name:lower}"
)

func django() []group {
	return []group{
		{Name: "Django", Family: "python", Concatenates: true, Rows: slices.Concat(
			djangoPatterns(djangoPath+" django.urls.conf.path", "{0|route}"),
			djangoPatterns("django.urls.{,conf.}re_path django.conf.urls.{url,re_path}", "{0:regex|route:regex}"),
			[]row{
				{Files: "**.py", Declares: "ROOT_URLCONF", Mounts: "{$subject:symbol.urlpatterns}", Router: "{$root}"},
				{Files: "**.py", Declares: "MIDDLEWARE", Wraps: "{$root}", Through: "{$subject}"},
				{Files: "**settings*.py **settings/*.py", Variables: true, Offers: setting, Key: "{name}"},
				{Reads: "django.conf.settings", Asks: setting, Key: "{$member}", Gives: "{$member:constant(settings)}"},
				{On: "django.{urls.conf,conf.urls}.include", Is: "django.urls.include"},
				{On: "django.urls.include", Unless: "{0.1:is(text)}", Mounts: "{0:symbol.urlpatterns|0}", Router: "{$result}", Name: "{namespace|0:symbol.app_name}:"},
				{On: "django.urls.include", If: "{0.1:is(text)}", Mounts: "{0.0:symbol.urlpatterns|0.0}", Router: "{$result}", Name: "{namespace|0.1}:"},
				{On: "django.conf.urls.i18n.i18n_patterns", Gives: "{0..}"},
				{On: "rest_framework.urlpatterns.format_suffix_patterns", Gives: "{0}"},
				{On: "django.views.decorators.http.require_http_methods rest_framework.decorators.api_view",
					Sets: "{$subject}", Method: "{0|http_method_names|request_method_list|'GET'}"},
				{On: "django.views.decorators.http.require_{GET,POST}", Sets: "{$subject}", Method: "{$member:trimstart(require_)}"},
				{On: "django.views.decorators.http.require_safe", Sets: "{$subject}", Method: "GET"},

				{On: generic + "{View,TemplateView,RedirectView,DetailView,ListView,FormView,CreateView,UpdateView,DeleteView} rest_framework.views.APIView",
					Is: "django.views.View"},
				{On: generic + "{TemplateView,{,Base}{Detail,List}View,ArchiveIndexView,YearArchiveView,MonthArchiveView,DayArchiveView,DateDetailView}", Has: "get"},
				{On: generic + "{{,Base}{Form,Create,Update,Delete}View,ProcessFormView,RedirectView} django.contrib.auth.views.{LoginView,PasswordChangeView,PasswordResetView,PasswordResetConfirmView}",
					Has: "get post", Is: "django.views.View"},
				{On: "django.views.View.as_view", If: "{template_name}", Asks: template, Key: "{template_name}"},
				{Extends: "django.views.View", Sets: "{$subject}", Method: "{$subject.http_method_names}"},
				{Extends: "django.views.View", Asks: template, Key: "{$subject.template_name}"},

				{On: "django.{urls,urls.base,shortcuts}.{reverse,reverse_lazy} rest_framework.reverse.{reverse,reverse_lazy}",
					Asks: route, Link: true, Key: "{0:route|viewname:route}", Gives: "{0:route|viewname:route}"},
				{On: "django.shortcuts.{redirect,resolve_url}", Asks: route, Link: true, Quiet: true, Key: "{0:is(text):route}"},
				{On: "django.shortcuts.render django.template.response.TemplateResponse", Asks: template, Key: "{1|template_name|template}"},
				{On: "django.template.loader.{render_to_string,get_template,select_template} django.template.response.SimpleTemplateResponse " +
					"django.template.Library.inclusion_tag", Asks: template, Key: "{0|template_name|filename}"},

				{On: "django.test.{,testcases.}{TestCase,TransactionTestCase,LiveServerTestCase} django.test.testcases.SimpleTestCase " +
					"django.contrib.staticfiles.testing.StaticLiveServerTestCase rest_framework.test.API{,Simple,Transaction,LiveServer}TestCase",
					Is: "django.test.SimpleTestCase"},
				{On: "django.test.SimpleTestCase.{client,async_client,client_class} django.test.{AsyncClient,client.Client} rest_framework.test.APIClient",
					Is: "django.test.Client"},
				{On: "django.test.Client." + verbs, Asks: route, Method: "{$member}", Key: "{0|path}", Follows: "{follow}"},
				{On: "django.test.SimpleTestCase.assertRedirects", If: "{fetch_redirect_response|'true'}", Asks: route, Quiet: true, Method: "GET", Key: "{1|expected_url}"},
				{On: "django.test.Client.generic", Asks: route, Method: "{0|method}", Key: "{1|path}"},

				{On: "django.dispatch.dispatcher.Signal " + modelSignals + "{ModelSignal,{pre,post}_{save,delete,init,migrate},m2m_changed} " +
					"django.contrib.auth.signals.user_{logged_in,logged_out,login_failed}", Is: djangoSignal},
				{On: "django.dispatch.{,dispatcher.}receiver", If: "{sender:is(class)}", Offers: event, Key: "{0|signal} {sender}", Handler: "{$subject}"},
				{On: "django.dispatch.{,dispatcher.}receiver", Unless: "{sender:is(class)}", Offers: event, Key: "{0|signal}", Handler: "{$subject}"},
				{On: djangoSignal + ".connect", If: "{sender:is(class)|1:is(class)}", Offers: event, Key: "{$self} {sender|1}", Handler: "{0|receiver}"},
				{On: djangoSignal + ".connect", Unless: "{sender:is(class)|1:is(class)}", Offers: event, Key: "{$self}", Handler: "{0|receiver}"},
				{On: djangoSignal + ".{send,send_robust,asend,asend_robust}", Asks: event, Key: "{$self}"},
				{On: djangoSignal + ".{send,send_robust,asend,asend_robust}", Asks: event, Quiet: true, Key: "{$self} {sender:type|0:type}"},

				{On: "django.contrib.auth.{models.AbstractUser,{models,base_user}.AbstractBaseUser} django.db.models.base.Model", Is: djangoModel},
				{On: djangoModel + ".objects.{all,filter,exclude,order_by,select_related,prefetch_related,annotate,none,distinct,get,first,last}", Is: djangoModel + ".objects"},
			},
			modelSignal("{save,objects.{create,get_or_create,update_or_create}}", "save"),
			modelSignal("{delete,objects.delete}", "delete"),
		)},

		{Name: "Django REST framework", Family: "python", Concatenates: true, Specific: true, Rows: slices.Concat([]row{
			{On: "rest_framework.routers.DefaultRouter rest_framework_nested.routers.{Simple,Default,NestedSimple,NestedDefault}Router", Is: restRouter},
			{On: restRouter, If: "given {trailing_slash}", Unless: "{trailing_slash}", Sets: "{$result}", NoSlash: true},
			{On: nestedRouters, Unless: "{0.lookup}", Sets: "{$result}", Key: "{1:regex}/<{lookup|'nested_1'}_pk>/"},
			{On: nestedRouters, If: "{0.lookup}", Sets: "{$result}", Key: "{0.1:regex}/<{0.lookup}_pk>/{1:regex}/<{lookup|'nested_2'}_pk>/"},
			{On: restRouter + ".get_urls", Gives: "{$self}"},
			{On: restRouter + ".urls", Is: "django.urls.include"},
			{Reads: restRouter, If: "{$member:has(urls)}", Gives: "{$self}"},
			{On: restRouter + ".register", Mounts: "{1|viewset}", Router: "{$self}", Key: "{0:regex|prefix:regex}", Name: restBasename + "-"},
			{On: "rest_framework.decorators.action", Unless: "{detail}", Offers: route, Method: "{methods|0|'GET'}", Handler: "{$subject}", Router: "{$class}",
				Key: "/{url_path:regex|$subject:name}/", Name: "{url_name|$subject:name:replace(_ -)}"},
			{On: "rest_framework.decorators.action", If: "{detail}", Offers: route, Method: "{methods|0|'GET'}", Handler: "{$subject}", Router: "{$class}",
				Key: "/<{$class.lookup_url_kwarg|$class.lookup_field|'pk'}>/{url_path:regex|$subject:name}/", Name: "{url_name|$subject:name:replace(_ -)}"},

			{On: "rest_framework.mixins.ListModelMixin", Has: "list"},
			{On: "rest_framework.mixins.CreateModelMixin", Has: "create"},
			{On: "rest_framework.mixins.RetrieveModelMixin", Has: "retrieve"},
			{On: "rest_framework.mixins.UpdateModelMixin", Has: "update partial_update"},
			{On: "rest_framework.mixins.DestroyModelMixin", Has: "destroy"},
			{On: "rest_framework.viewsets.{,ReadOnly}ModelViewSet", Has: "list retrieve"},
			{On: "rest_framework.viewsets.ModelViewSet", Has: "create update partial_update destroy"},
			{On: "rest_framework.generics.{List,ListCreate,Retrieve,RetrieveUpdate,RetrieveDestroy,RetrieveUpdateDestroy}APIView", Has: "get"},
			{On: "rest_framework.generics.{Create,ListCreate}APIView", Has: "post"},
			{On: "rest_framework.generics.{Update,RetrieveUpdate,RetrieveUpdateDestroy}APIView", Has: "put patch"},
			{On: "rest_framework.generics.{Destroy,RetrieveDestroy,RetrieveUpdateDestroy}APIView", Has: "delete"},
		},
			restAction("GET", "list", "", "list"), restAction("POST", "create", "", "list"),
			restAction("GET", "retrieve", restLookup+"/", "detail"), restAction("PUT", "update", restLookup+"/", "detail"),
			restAction("PATCH", "partial_update", restLookup+"/", "detail"), restAction("DELETE", "destroy", restLookup+"/", "detail"),
		)},
	}
}

// djangoPatterns are the rows of path or re_path, which take either a view or more routes.
func djangoPatterns(on, key string) []row {
	rows := []row{
		{On: on, If: djangoRoutes, Mounts: "{1}", Router: "{$result}", Key: key},
		{On: on, Unless: djangoRoutes[:len(djangoRoutes)-1] + "|1.0:is(list)}", Offers: route, Verbs: true, Key: key, Handler: "{1|view}", Name: "{name}"},
	}
	// A view set's as_view is told which action takes each method.
	for _, verb := range framework.Names(verbs) {
		rows = append(rows, row{On: on, If: "{1.0." + verb + "}", Offers: route, Method: verb, Key: key, Name: "{name}", Handler: "{1:type:member(1.0." + verb + ")|1:type}"})
	}
	return rows
}

// modelSignal are the rows by which some of a model's methods send the signals before and after an action.
func modelSignal(methods, action string) []row {
	var rows []row
	for _, signal := range framework.Names(modelSignals + "{pre,post}_" + action) {
		rows = append(rows,
			row{On: djangoModel + "." + methods, Asks: event, Quiet: true, Key: signal + " {$self:type}"},
			row{On: djangoModel + "." + methods, Asks: event, Quiet: true, Key: signal})
	}
	return rows
}

// restAction is the route that a router makes for one of a view set's standard actions, if the set allows its method.
func restAction(method, action, path, name string) []row {
	member := "{1." + action + "|viewset." + action + "}"
	all := row{
		On: restRouter + ".register", If: member, Unless: "{1.http_method_names}", Offers: route, Method: method, Handler: member, Router: "{$self}",
		Key: "{0:regex|prefix:regex}/" + path, Name: restBasename + "-" + name,
	}
	allowed := all
	allowed.If, allowed.Unless = "{1."+action+":name}{1.http_method_names:has("+strings.ToLower(method)+")}", ""
	return []row{all, allowed}
}
