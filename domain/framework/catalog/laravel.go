package catalog

import (
	"slices"

	"jarvis/domain/framework"
)

const (
	facade           = "{Illuminate.Support.Facades.,}" // a facade can also be used by its global alias
	laravelRouter    = "Illuminate.Routing.Router"
	laravelRegistrar = "Illuminate.Routing.RouteRegistrar"
	laravelRoute     = "Illuminate.Routing.Route"
	laravelResource  = "Illuminate.Routing.PendingResourceRegistration"
	laravelProvider  = "Illuminate.Support.ServiceProvider"
	laravelBuilder   = "Illuminate.Foundation.Configuration.ApplicationBuilder"
	laravelTest      = "Illuminate.Foundation.Testing.TestCase"
	eloquent         = "Illuminate.Database.Eloquent.Model"
	// laravelGroup is the chain that a call ends, or else the group that it is made in.
	laravelGroup = "{$self:is(" + laravelRegistrar + ")|$block}"
	// asMiddleware are the steps from the names of middleware, of aliases and of groups to what runs.
	asMiddleware = ":defined(middleware):member('handle')"
)

func php() []group {
	return []group{
		{Name: "PHP", Family: "php", Rows: []row{
			{On: "sprintf", Gives: "{0:format(%)}"},
			{On: "array_values", Gives: "{0:values}"},
			{On: "array_keys", Gives: "{0:keys}"},
			{On: "strtolower", Gives: "{0:lower}"},
			{On: "strtoupper", Gives: "{0:upper}"},
			{On: "realpath", Gives: "{0}"},
			{On: "dirname", Gives: "{0}/.."},
			{On: "ltrim", If: "{1:has(/)}", Gives: "{0:trimstart(/)}"},
			{On: "rtrim", If: "{1:has(/)}", Gives: "{0:trim(/)}"},
			{On: "trim", If: "{1:has(/)}", Gives: "{0:trim(/):trimstart(/)}"},
			{On: "trim urlencode rawurlencode strval", Gives: "{0}"},
			{On: "implode join", If: "{0:has(/)}", Gives: "{1:join(/)}"},
			{On: "getenv $_ENV", Asks: variable, Key: "{0}"},
			{On: "putenv", Offers: variable, Key: "{0:split(=).0}"},
			{On: "GuzzleHttp.Client", Sets: "{$result}", Key: "{0.base_uri}"},
			{On: "GuzzleHttp.Client." + verbs, Asks: route, Method: "{$member}", Key: "{0}", Router: "{$self}"},
			{On: "GuzzleHttp.Client.request", Asks: route, Method: "{0}", Key: "{1}", Router: "{$self}"},
		}},

		{Name: "Laravel", Family: "php", Requires: "laravel/framework illuminate/routing illuminate/support illuminate/contracts", TrimsSlash: true, Specific: true,
			Rows: slices.Concat(laravelGroupRows(), laravelRouteRows(), laravelResourceRows(), laravelAuthRows(), laravelMiddlewareRows(), laravelRequestRows(), laravelEventRows(), laravelKeyRows())},

		{Name: "Symfony", Family: "php", Concatenates: true, Rows: symfonyRows()},
	}
}

// laravelGroupRows load the files of routes, and nest their groups.
func laravelGroupRows() []row {
	const (
		plain = "{controller,namespace,domain,where,where{Number,Alpha,AlphaNumeric,Uuid,Ulid,In},scopeBindings,withoutScopedBindings,withoutMiddleware,missing,can}"
		group = laravelRouter + ".group"
	)
	return []row{
		{On: facade + "Route " + laravelRegistrar + " Illuminate.Contracts.Routing.Registrar", Is: laravelRouter},
		{On: laravelRouter + "." + plain, Gives: laravelRegistrar, Mounts: "{$result}", Router: laravelGroup},
		{On: laravelRouter + ".prefix", Gives: laravelRegistrar, Mounts: "{$result}", Router: laravelGroup, Key: "{0}"},
		{On: laravelRouter + ".{name,as}", Gives: laravelRegistrar, Mounts: "{$result}", Router: laravelGroup, Name: "{0}"},
		{On: laravelRouter + ".middleware", Gives: laravelRegistrar, Mounts: "{$result}", Router: laravelGroup, Through: "{0.." + asMiddleware + "}"},
		{On: group, Gives: laravelRouter, Passes: "{routes:file|-1:file}",
			Mounts: "{$result}", Router: laravelGroup, Key: "{0.prefix}", Name: "{0.as}", Through: "{0.middleware" + asMiddleware + "}"},

		{On: laravelRouter + ".controller", Fields: fields{"controller": "{0}"}},
		{On: laravelRouter + ".namespace", Fields: fields{"inner": "{0:is(text)|''}"}},
		{On: group, Fields: fields{"controller": "{0.controller}", "inner": "{0.namespace:is(text)|''}"}},
		{On: laravelRouter + ".namespace " + group, If: "{$result.inner}", Unless: `{$result.inner:find(^\\)}`, Fields: fields{
			"namespace": `{$self.namespace|$block.namespace|''}\{$result.inner}`}},
		{On: laravelRouter + ".namespace " + group, If: "{$result.inner}", Fields: fields{"namespace": "{$result.inner}"}},
		{On: laravelRegistrar + ".{prefix,name,as,middleware,group,get,post,put,patch,delete,options,any,match,resource,apiResource} " + laravelRegistrar + "." + plain,
			Fields: fields{"controller": "{$self.controller}", "namespace": "{$self.namespace}"}},

		{On: "base_path", Gives: "{0}"},
		{On: "app_path", Gives: "app/{0}"},
		{On: "module_path", Gives: "{0}/{1}"},
		{On: "require " + laravelProvider + ".loadRoutesFrom", Passes: "{0:file}", Mounts: "{$result}", Router: "{$block}"},
		{On: "Illuminate.Foundation.Support.Providers.{Route,Event,Auth}ServiceProvider Spatie.LaravelPackageTools.PackageServiceProvider", Is: laravelProvider},
		{Extends: laravelProvider + " " + laravelTest, Mounts: "{$file}", Router: "{$root}"},

		{On: "Illuminate.Foundation.Application.configure " + laravelBuilder + ".with{Providers,Events,Broadcasting,Middleware,Commands,Schedule,Exceptions,Bindings,Singletons,Kernels}",
			Gives: laravelBuilder},
		{On: laravelBuilder + ".withRouting", Gives: laravelBuilder, Passes: "{using|then|0}", Mounts: "{$result}", Router: "{$root}"},
		{On: laravelBuilder + ".withRouting", Mounts: "{web:file}", Router: "{$root}", Through: "{'web'" + asMiddleware + "}"},
		{On: laravelBuilder + ".withRouting", Mounts: "{api:file}", Router: "{$root}", Key: "{apiPrefix|'api'}", Through: "{'api'" + asMiddleware + "}"},
		{On: laravelBuilder + ".withRouting", Defines: "loaded", Key: "{api:file:name}", Handler: "true"},
		{On: laravelBuilder + ".withRouting", Unless: "{using}", Offers: route, Method: "GET", Key: "{health}", Router: "{$root}"},
		// Where nothing is seen to load them, the two usual files are taken to be loaded as usual.
		{Files: "**/routes/web.php", Mounts: "{$subject}", Router: "{$root}"},
		{Files: "**/routes/api.php", Unless: "{$subject:name:defined(loaded):has(true)}", Mounts: "{$subject}", Router: "{$root}", Key: "api"},
	}
}

func laravelRouteRows() []row {
	const (
		single = laravelRouter + ".{get,post,put,patch,delete,options,any}"
		many   = laravelRouter + ".{match,addRoute}"
		all    = single + " " + many + " " + laravelRouter + ".fallback"
		atSign = "$result.uses:is(text):split(@)"
	)
	return []row{
		{On: single, Fields: fields{"method": "{$member}", "uri": "{uri|0}", "action": "{action|1|''}"}},
		{On: many, Fields: fields{"method": "{methods|0}", "uri": "{uri|1}", "action": "{action|2|''}"}},
		{On: laravelRouter + ".fallback", Fields: fields{"method": "GET", "uri": "*fallbackPlaceholder", "action": "{0}"}},
		{On: all, Fields: fields{"uses": "{$result:then(uses).0|$result.action.uses|$result.action}"}},
		{On: all, If: "{$result.uses.1}", Fields: fields{"written": "{$result.uses.0}", "member": "{$result.uses.1}"}},
		{On: all, If: "{" + atSign + ".1}", Fields: fields{"written": "{" + atSign + ".0}", "member": "{" + atSign + ".1}"}},
		{On: all, If: "{$result.uses:is(text)}", Fields: fields{"written": "{$result.controller}"}},
		{On: all, If: "{$result.controller}", Fields: fields{"member": "{$result.uses:is(text)}"}},
		{On: all, Fields: fields{"written": "{$result.uses.0|$result.uses}", "member": "__invoke"}},
		{On: all + " " + laravelResources, Fields: fields{
			"full":  `{$result.namespace}\{$result.written:is(text):find(^[^\\].*)}`,
			"class": `{$result.full:find([\w\\]+$):replace(\\ \):symbol:is(class)|$result.written:symbol:is(class)}`}},
		{On: all, Gives: laravelRoute, Offers: route, Router: laravelGroup, Method: "{$result.method}", Key: "{$result.uri:where($result.where)}",
			Handler: "{$result.uses:is(function)|$result.class:member($result.member)|$result.class|$result.uses:values:is(function)}",
			Name:    "{$result.action.as}", Through: "{$result.action.middleware" + asMiddleware + "}", Fields: fields{"where": "{$result:then(where)}"}},
		{On: laravelRouter + ".view", Gives: laravelRoute, Offers: route, Router: laravelGroup, Method: "GET", Key: "{0}"},
		{On: laravelRouter + ".view", Asks: template, Key: "{1:split(::).-1:replace(. /)}"},
		{On: laravelRouter + ".{redirect,permanentRedirect}", Gives: laravelRoute, Offers: route, Router: laravelGroup, Key: "{0}"},

		{On: laravelRoute + ".name", Sets: "{$self}", Name: "{0}", Gives: "{$self}"},
		{On: laravelRoute + ".prefix", Sets: "{$self}", Key: "{0}", Gives: "{$self}"},
		{On: laravelRoute + ".{where,where{Number,Alpha,AlphaNumeric,Uuid,Ulid,In},uses,can,defaults,domain,missing,withTrashed,scopeBindings,withoutScopedBindings,block,fallback,breadcrumbs}",
			Sets: "{$self}", Gives: "{$self}"},
		{On: "{" + laravelRoute + "," + laravelResource + "}.middleware", Sets: "{$self}", Through: "{0.." + asMiddleware + "}", Gives: "{$self}"},
		{On: "{" + laravelRoute + "," + laravelResource + "}.withoutMiddleware", Sets: "{$self}", Skips: true, Through: "{0.." + asMiddleware + "}", Gives: "{$self}"},
	}
}

const laravelResources = laravelRouter + ".{resource,apiResource,singleton,apiSingleton}{,s}"

// laravelResourceRows make the routes of a resource, which may be nested in up to two others: "shops.shelves.books".
func laravelResourceRows() []row {
	const (
		singletons = laravelRouter + ".{singleton,apiSingleton}{,s}"
		parameter  = ":split(/).-1:replace(- _)"
	)
	parent := func(n string) string {
		part := "$result.parts." + n
		return "{" + part + "}/:{$result.parameters:member(" + part + ")|" + part + parameter + ":singular|" + part + parameter + "}/"
	}
	rows := []row{
		{On: laravelResources, Gives: laravelResource, Fields: fields{
			"name": "{$each.0|0}", "written": "{$each.1|1}", "options": "{2|1:is(list)|''}", "parts": "{$result.name:split(.)}", "last": "{$result.parts.-1}",
			"parameters": "{$result:then(parameters).0|$result.options.parameters|''}", "names": "{$result:then(names).0|$result.options.names|''}",
			"wanted": "{$result:then(only)|$result.options.only}", "unwanted": "{$result:then(except)|$result.options.except|''}",
			"as": "{$result.options.as}.", "called": "{$result.as|''}{$result.name:split(/).-1}",
			"collection": "{$result.parents|''}{$result.last}", "parents": parent("-3") + parent("-2"),
			"parameter": "{$result:then(parameter).1|$result.parameters:member($result.last)|$result.last" + parameter + ":singular|$result.last" + parameter + "}"}},
		{On: singletons, Fields: fields{"member": "{$result.collection}"}},
		{On: laravelResources, If: "{$result:then(shallow)|$result.options.shallow}", Fields: fields{"member": "{$result.last}/:{$result.parameter}", "memberCalled": "{$result.last}"}},
		{On: laravelResources, Fields: fields{"parents": parent("-2"), "member": "{$result.collection}/:{$result.parameter}", "memberCalled": "{$result.called}"}},

		{On: laravelRouter + ".resource{,s}", Fields: fields{"wanted": "{'index create store show edit update destroy':split( )}"}},
		{On: laravelRouter + ".apiResource{,s}", Fields: fields{"wanted": "{'index store show update destroy':split( )}"}},
		{On: laravelRouter + ".singleton{,s}", If: "{$result:then(creatable)}", Fields: fields{"wanted": "{'create store show edit update destroy':split( )}"}},
		{On: laravelRouter + ".apiSingleton{,s}", If: "{$result:then(creatable)}", Fields: fields{"wanted": "{'store show update destroy':split( )}"}},
		{On: laravelRouter + ".singleton{,s}", Fields: fields{"wanted": "{'show edit update':split( )}"}},
		{On: laravelRouter + ".apiSingleton{,s}", Fields: fields{"wanted": "{'show update':split( )}"}},
		{On: laravelResource + ".{only,except,names,name,parameters,parameter,shallow,scoped,creatable,where,missing,withTrashed,middlewareFor,whereNumber,whereUuid}",
			Sets: "{$self}", Gives: "{$self}"},
	}
	for _, r := range []struct{ action, method, path, called string }{
		{"index", "GET", "{$result.collection}", "called"},
		{"create", "GET", "{$result.collection}/create", "called"},
		{"store", "POST", "{$result.collection}", "called"},
		{"show", "GET", "{$result.member}", "memberCalled"},
		{"edit", "GET", "{$result.member}/edit", "memberCalled"},
		{"update", "PUT,PATCH", "{$result.member}", "memberCalled"},
		{"destroy", "DELETE", "{$result.member}", "memberCalled"},
	} {
		rows = append(rows, row{
			On: laravelResources, Each: "{0:is(list)}", If: "{$result.wanted:has(" + r.action + ")}", Unless: "{$result.unwanted:has(" + r.action + ")}",
			Offers: route, Router: laravelGroup, Method: r.method, Key: r.path, Handler: "{$result.class." + r.action + "|$result.class}",
			Name: "{$result.names." + r.action + "|$result." + r.action + "Name}", Through: "{$result.options.middleware" + asMiddleware + "}",
		}, row{On: laravelResources, Fields: fields{r.action + "Name": "{$result.names:is(text):find(.+)|$result." + r.called + "}." + r.action}})
	}
	return rows
}

// laravelAuthRows are the routes of the package laravel/ui, whose controllers are the application's.
func laravelAuthRows() []row {
	var rows []row
	for _, r := range []struct{ wanted, method, path, controller, action, name string }{
		{"login|'true'", "GET", "login", "Login", "showLoginForm", "login"},
		{"login|'true'", "POST", "login", "Login", "login", ""},
		{"logout|'true'", "POST", "logout", "Login", "logout", "logout"},
		{"register|'true'", "GET", "register", "Register", "showRegistrationForm", "register"},
		{"register|'true'", "POST", "register", "Register", "register", ""},
		{"reset|'true'", "GET", "password/reset", "ForgotPassword", "showLinkRequestForm", "password.request"},
		{"reset|'true'", "POST", "password/email", "ForgotPassword", "sendResetLinkEmail", "password.email"},
		{"reset|'true'", "GET", "password/reset/:token", "ResetPassword", "showResetForm", "password.reset"},
		{"reset|'true'", "POST", "password/reset", "ResetPassword", "reset", "password.update"},
		{"confirm|'Auth.ConfirmPasswordController':symbol", "GET", "password/confirm", "ConfirmPassword", "showConfirmForm", "password.confirm"},
		{"confirm|'Auth.ConfirmPasswordController':symbol", "POST", "password/confirm", "ConfirmPassword", "confirm", ""},
		{"verify", "GET", "email/verify", "Verification", "show", "verification.notice"},
		{"verify", "GET", "email/verify/:id/:hash", "Verification", "verify", "verification.verify"},
		{"verify", "POST", "email/resend", "Verification", "resend", "verification.resend"},
	} {
		class := "'Auth." + r.controller + "Controller':symbol"
		rows = append(rows, row{
			On: facade + "Auth.routes " + laravelRouter + ".auth", If: "{0." + r.wanted + "}", Offers: route, Router: "{$block}",
			Method: r.method, Key: r.path, Name: r.name, Handler: "{" + class + "." + r.action + "|" + class + "}",
		})
	}
	return rows
}

func laravelMiddlewareRows() []row {
	const (
		kernel     = "Illuminate.Foundation.Http.Kernel"
		configured = "Illuminate.Foundation.Configuration.Middleware"
		controller = "Illuminate.Routing.Controller"
	)
	return []row{
		{Extends: kernel, Wraps: "{$root}", Through: "{$subject.middleware" + asMiddleware + "}"},
		{Extends: kernel, Each: "{$subject.middlewareGroups}", Defines: "middleware", Key: "{$each.0}", Handler: "{$each.1}"},
		{Extends: kernel, Each: "{$subject.middlewareAliases|$subject.routeMiddleware}", Defines: "middleware", Key: "{$each.0}", Handler: "{$each.1}"},
		{On: configured + ".{append,prepend,use}", Wraps: "{$root}", Through: "{0" + asMiddleware + "}", Gives: "{$self}"},
		{On: configured + ".alias", Each: "{0}", Defines: "middleware", Key: "{$each.0}", Handler: "{$each.1}", Gives: "{$self}"},
		{On: configured + ".{web,api}", Defines: "middleware", Key: "{$member}", Handler: "{append|0}", Gives: "{$self}"},
		{On: configured + ".{web,api}", Defines: "middleware", Key: "{$member}", Handler: "{prepend|1}"},
		{On: configured + ".{group,appendToGroup,prependToGroup} " + laravelRouter + ".{aliasMiddleware,middlewareGroup,pushMiddlewareToGroup,prependMiddlewareToGroup}",
			Defines: "middleware", Key: "{0}", Handler: "{1}", Gives: "{$self}"},
		{On: controller + ".middleware", Wraps: "{$class}", Through: "{0" + asMiddleware + "}",
			Only: "{$result:then(only)|1.only}", Except: "{$result:then(except)|1.except}"},
		{Extends: "Illuminate.Routing.Controllers.HasMiddleware", Wraps: "{$subject}", Through: "{$subject.middleware:returns" + asMiddleware + "}"},
		{On: "Illuminate.Routing.Controllers.Middleware", Wraps: "{$class}", Through: "{0" + asMiddleware + "}", Only: "{only|1}", Except: "{except|2}"},
		{On: controller + ".middleware.{only,except}", Sets: "{$self}"},
	}
}

// laravelRequestRows are the asks for routes. PHP's self.NAME is a method of $this that no class is known to have, as in a trait or a test of Pest's.
func laravelRequestRows() []row {
	const (
		fluent = "{actingAs,actingAsGuest,be,from,fromRoute,followingRedirects,flushHeaders,flushSession,session,seed,disableCookieEncryption," +
			"with{Header,Headers,Token,BasicAuth,Session,Cookie,Cookies,UnencryptedCookie,UnencryptedCookies,Credentials,ServerVariables,Middleware,ExceptionHandling,Precognition,Vite}," +
			"without{Header,Token,Middleware,ExceptionHandling,Events,Vite,Mix}}"
		client = "Illuminate.Http.Client.PendingRequest"
		named  = "{name:route|0:route}"
	)
	return []row{
		{On: "Orchestra.Testbench.TestCase Laravel.{BrowserKitTesting,Lumen.Testing}.TestCase Illuminate.Foundation.Testing.Concerns.MakesHttpRequests Pest.Laravel self test", Is: laravelTest},
		{On: laravelTest + "." + fluent, Gives: "{$self}"},
		{On: "{Pest.Laravel,self}." + fluent, Gives: laravelTest},
		{On: laravelTest + "." + verbs + "{,Json}", If: "{$file:is(test)}", Asks: route, Method: "{$member:trim(Json)}", Key: "{uri|0}"},
		{On: laravelTest + ".{call,json}", If: "{$file:is(test)}", Asks: route, Method: "{method|0}", Key: "{uri|1}"},
		{On: laravelTest + ".visit Laravel.Dusk.Browser.visit", Asks: route, Method: "GET", Key: "{0}", Follows: "true"},

		{On: facade + "URL url", Is: "Illuminate.Routing.UrlGenerator"},
		{On: facade + "Redirect redirect Illuminate.Routing.Redirector", Is: "Illuminate.Routing.UrlGenerator"},
		{On: "route to_route Illuminate.Routing.UrlGenerator.{route,signedRoute,temporarySignedRoute}", Asks: route, Link: true, Key: named, Gives: named},
		{On: "url secure_url Illuminate.Routing.UrlGenerator.to", Gives: "{0}"},

		{On: facade + "Http", Is: client},
		{On: client + ".{with{Headers,Header,Token,BasicAuth,Options,Body,UserAgent,QueryParameters},withoutVerifying,accept,acceptJson,asJson,asForm,attach,timeout,connectTimeout,retry,throw}",
			Gives: "{$self}"},
		{On: client + ".baseUrl", Gives: client, Sets: "{$result}", Key: "{0}"},
		{On: client + "." + verbs, Asks: route, Method: "{$member}", Key: "{url|0}", Router: "{$self}"},
		{On: client + ".send", Asks: route, Method: "{0}", Key: "{1}", Router: "{$self}"},
	}
}

func laravelEventRows() []row {
	const (
		events   = "Illuminate.Events.Dispatcher"
		provider = "Illuminate.Foundation.Support.Providers.EventServiceProvider"
		queued   = "Illuminate.Foundation.Bus.Dispatchable"
		sends    = ".dispatch{,If,Unless,Sync,Now,AfterResponse}"
	)
	rows := []row{
		{On: facade + "Event Illuminate.Contracts.Events.Dispatcher", Is: events},
		{On: "event broadcast " + events + ".{dispatch,until}", Asks: event, Key: "{0}"},
		{On: "Illuminate.Foundation.Events.Dispatchable" + sends, Asks: event, Key: "{$self:type}"},
		{On: events + ".listen", If: "{1}", Offers: event, Key: "{0}", Handler: "{1.0:member(1.1)|1:is(class).handle|1:is(class).__invoke|1}"},
		{Extends: provider, Each: "{$subject.listen}", Offers: event, Key: "{$each.0}", Handler: "{$each.1:symbol:member('handle')}"},
		{Files: "**/Listeners/**.php", Members: true, If: "{$subject:name:find(^handle|^__invoke$)}", Offers: event, Key: "{$subject:param(0)}", Handler: "{$subject}"},

		{On: "Illuminate.Foundation.Queue.Queueable", Is: queued},
		{Extends: queued + " Illuminate.Bus.Queueable", If: "{$subject.handle}", Offers: job, Key: "{$subject}", Handler: "{$subject.handle}"},
		{On: queued + sends, Asks: job, Key: "{$self:type}"},
		{On: "dispatch dispatch_{sync,now} " + facade + "{Bus.{dispatch,dispatchSync,dispatchNow,dispatchAfterResponse,chain,batch},Queue.push,Schedule.job} " +
			"Illuminate.Foundation.Bus.DispatchesJobs.dispatch{,Sync,Now} Illuminate.Console.Scheduling.Schedule.job", Unless: "{0:is(function)}", Asks: job, Key: "{0}"},

		{On: "Illuminate.Foundation.Auth.User Illuminate.Database.Eloquent.Relations.{Pivot,MorphPivot}", Is: eloquent},
		{On: eloquent + ".query", Gives: "{$self}"},
	}
	// An observer has a method for each of a model's events that it takes.
	for _, e := range []struct{ names, senders string }{
		{"creating created", "{save,create,forceCreate,firstOrCreate,updateOrCreate}"},
		{"updating updated", "{save,update,updateOrCreate}"},
		{"saving saved", "{save,update,create,forceCreate,firstOrCreate,updateOrCreate}"},
		{"deleting deleted", "{delete,destroy,forceDelete}"},
		{"restoring restored", "restore"},
	} {
		for _, name := range framework.Names(e.names) {
			rows = append(rows,
				row{On: eloquent + ".observe", If: "{0:member('" + name + "')}", Offers: event, Key: "{$self:type} " + name, Handler: "{0:member('" + name + "')}"},
				row{On: "Illuminate.Database.Eloquent.Attributes.ObservedBy", If: "{0:member('" + name + "')}", Offers: event,
					Key: "{$subject} " + name, Handler: "{0:member('" + name + "')}"},
				row{On: eloquent + "." + e.senders, Asks: event, Quiet: true, Key: "{$self:type} " + name})
		}
	}
	return rows
}

// laravelKeyRows are about templates, settings and translations. PHP's file.entry is a key of the array that a file returns.
func laravelKeyRows() []row {
	const settings = "Illuminate.Config.Repository"
	return []row{
		{On: "view " + facade + "View.{make,exists} {view,Illuminate.Contracts.View.Factory}.make response.view Illuminate.Mail.Mailable.{view,markdown,text} " +
			"Illuminate.Notifications.Messages.MailMessage.{view,markdown}", Asks: template, Key: "{0:split(::).-1:replace(. /)}"},
		{On: "Illuminate.Mail.Mailables.Content", Asks: template, Key: "{view:split(::).-1:replace(. /)|markdown:split(::).-1:replace(. /)}"},

		{On: "env Illuminate.Support.Env.get", Asks: variable, Key: "{0}", Gives: "{1}"},
		{On: facade + "Config config Illuminate.Contracts.Config.Repository", Is: settings},
		{On: "config " + settings + ".{get,has,string,integer,float,boolean,array}", Unless: "{0:is(list)}", Asks: setting, Key: "{0}"},
		{On: "config " + settings + ".set", If: "{0:is(list)}", Offers: setting, Key: "{0:keys}"},
		{On: settings + ".set", If: "{0:is(text)}", Offers: setting, Key: "{0}"},
		{On: "file.entry", Offers: setting, Key: `{$file:name:find(\b[cC]onfig/.*):find(/.*):trimstart(/):trim(.php):replace(/ .)}.{0}`},

		{On: "__ trans trans_choice " + facade + "Lang.{get,choice,has}", Asks: translation, Key: "{0:split(::).-1}"},
		{On: "file.entry", Offers: translation, Key: `{$file:name:find(\b[lL]ang/.*):find(/.*):trimstart(/):find(/.*):trimstart(/):trim(.php)}.{0}`},
	}
}

func symfonyRows() []row {
	const (
		attribute = "Symfony.Component.Routing.{Attribute,Annotation}.Route"
		browser   = "Symfony.Bundle.FrameworkBundle.KernelBrowser"
		abstract  = "Symfony.Bundle.FrameworkBundle.Controller.AbstractController"
	)
	return []row{
		{On: attribute, Mounts: "{$class}", Router: "{$root}"},
		{On: attribute, If: "{$subject:is(function)}", Offers: route, Router: "{$class}", Method: "{methods}", Key: "{path|0|''}", Name: "{name|1}", Handler: "{$subject}"},
		{On: attribute, If: "{$subject:is(class)}", Unless: "{$subject.__invoke}", Sets: "{$subject}", Key: "{path|0}", Name: "{name|1}"},
		{On: attribute, If: "{$subject:is(class).__invoke}", Offers: route, Router: "{$root}", Method: "{methods}", Key: "{path|0}", Name: "{name|1}", Handler: "{$subject.__invoke}"},
		{On: "Symfony.Bundle.FrameworkBundle.Test.WebTestCase.createClient", Gives: browser},
		{On: browser + ".{request,jsonRequest,xmlHttpRequest}", Asks: route, Method: "{0}", Key: "{1}"},
		{On: abstract + ".{redirectToRoute,generateUrl} Symfony.Component.Routing.{Generator.UrlGeneratorInterface,RouterInterface}.generate",
			Asks: route, Link: true, Key: "{0:route}", Gives: "{0:route}"},
	}
}
