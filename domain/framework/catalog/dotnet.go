package catalog

import "slices"

// A library's type that C# names without its namespace is known by that bare name.
const (
	aspVerbs    = "{,Microsoft.AspNetCore.Mvc.}Http{Get,Post,Put,Patch,Delete,Head,Options}{,Attribute}"
	aspRoute    = ":marked(Route RoutePrefix)"
	aspPrefix   = "{$class" + aspRoute + ".0:trimstart(~):trim(/)|$class" + aspRoute + ".template:trimstart(~):trim(/)|''}"
	aspBases    = "{,Microsoft.AspNetCore.Mvc.}{ControllerBase,Controller}"
	aspBuilder  = "IEndpointRouteBuilder"
	aspSettings = "IConfiguration"
)

func dotnet() []group {
	return []group{
		{Name: ".NET", Family: "dotnet", Rows: []row{
			{On: "System.String.Format", If: "{0:is(CultureInfo.InvariantCulture CultureInfo.CurrentCulture)}", Gives: "{1:format}"},
			{On: "System.String.Format", Gives: "{0:format}"},
			{On: "System.String.Concat", Gives: "{0..:join()}"},
			{On: "{text,System.String}.TrimEnd", Gives: "{$self:trim(/)}"},
			{On: "{text,System.String}.TrimStart", Gives: "{$self:trimstart(/)}"},
			{On: "{text,System.Object}.ToString", Gives: "{$self:is(text)}"},
			{On: "{,System.}Uri", If: "{1:is(text)}", Gives: "{0:trim(/)}/{1:trimstart(/)}"},
			{On: "{,System.}Uri QueryHelpers.AddQueryString", Gives: "{0}"},
			{On: "InlineData TestCase DataRow", Passes: "{$subject}", With: "{0..}"},
			{On: "{,System.}Environment.GetEnvironmentVariable", Asks: variable, Key: "{0}"},
			{On: "{,System.}Environment.SetEnvironmentVariable", Offers: variable, Key: "{0}"},

			{On: "IConfigurationRoot IConfigurationSection IConfigurationManager ConfigurationManager ConfigurationBuilder.Build " +
				"{WebApplication,WebApplicationBuilder,{,I}HostApplicationBuilder,{,Web}HostBuilderContext}.Configuration", Is: aspSettings},
			{On: "ConfigurationBuilder.*", Gives: "{$self}"},
			{On: aspSettings + ".{GetSection,GetRequiredSection}", Gives: aspSettings, Fields: fields{"prefix": "{$self.prefix|''}{0}:"}},
			{On: aspSettings + ".{GetSection,GetRequiredSection,GetValue,this[]}", Asks: setting, Key: "{$self.prefix|''}{0}"},
			{On: aspSettings + ".GetConnectionString", Asks: setting, Key: "ConnectionStrings:{0}"},
			{On: "{OptionsBuilder,{IServiceCollection,WebApplicationBuilder.Services}.AddOptions}.BindConfiguration", Asks: setting, Key: "{0}"},
			{On: "{IStringLocalizer,IHtmlLocalizer,IViewLocalizer}.{this[],GetString}", Asks: translation, Key: "{0}"},
		}},

		{Name: "HttpClient", Family: "dotnet", Rows: slices.Concat(
			perVerb(row{On: "HttpClient.<Verb>{,String,Stream,ByteArray,FromJson,AsJson}Async HttpClient.<Verb>FromJsonAsAsyncEnumerable",
				Asks: route, Key: "{0|requestUri}", Router: "{$self}"}),
			[]row{
				{On: "System.Net.Http.HttpClient", Is: "HttpClient"},
				{On: "HttpClient", Sets: "{$result}", Key: "{BaseAddress}", If: "{BaseAddress}"},
				{On: "{WebApplicationFactory,IHttpClientFactory,TestServer}.{CreateClient,CreateDefaultClient} {IHost,IWebHost,WebApplication}.GetTestClient", Gives: "HttpClient"},
				{On: "WebApplicationFactory.WithWebHostBuilder", Gives: "WebApplicationFactory"},
				{On: "WebApplicationFactory.Server", Is: "TestServer"},
				{On: "HttpMethod", Gives: "{0}"},
				{On: "{,System.Net.Http.}HttpRequestMessage", Asks: route, Method: "{0|method|Method|'GET'}", Key: "{1|requestUri|RequestUri}"},
			},
		)},

		{Name: "ASP.NET Core", Family: "dotnet", Specific: true, TrimsSlash: true, IgnoresCase: true, Rows: slices.Concat(aspActions(), []row{
			{On: "{,Microsoft.AspNetCore.Mvc.}Route{,Attribute}", Is: "Route"},
			{On: "{ServiceFilter,TypeFilter}{,Attribute}", If: "{$subject:is(class)}", Wraps: "{$subject}", Through: "{0}"},
			{On: "{ServiceFilter,TypeFilter}{,Attribute}", Unless: "{$subject:is(class)}", Sets: "{$subject}", Through: "{0}"},
			{Extends: "IMiddleware IExceptionHandler", Wraps: "{$root}", Through: "{$subject.InvokeAsync|$subject.TryHandleAsync}"},
			{On: "{WebApplication,IApplicationBuilder}.UseMiddleware", Wraps: "{$root}", Through: "{type.InvokeAsync|type.Invoke|0.InvokeAsync|0.Invoke}"},
			{On: "{WebApplication,IApplicationBuilder}.Use", Wraps: "{$root}", Through: "{0}"},

			{On: "WebApplication.{CreateBuilder,CreateSlimBuilder,CreateEmptyBuilder}", Gives: "WebApplicationBuilder"},
			{On: "WebApplicationBuilder.Build WebApplication.Create", Gives: "WebApplication", Mounts: "{$result}", Router: "{$root}"},
			{On: "WebApplication RouteGroupBuilder", Is: aspBuilder},
			{On: "{WebApplication,IApplicationBuilder}.UseEndpoints", Gives: aspBuilder, Passes: "{0}", Mounts: "{$result}", Router: "{$root}"},
			{Extends: "ICarterModule", Passes: "{$subject.AddRoutes}", Mounts: "{$result}", Router: "{$root}"},
			{On: aspBuilder + ".MapGroup", Gives: "RouteGroupBuilder", Mounts: "{$result}", Router: "{$self}", Key: "{0|prefix}"},
			{On: aspBuilder + ".Map{Get,Post,Put,Patch,Delete}", Gives: "RouteHandlerBuilder", Offers: route, Method: "{$member:trimstart(Map)}",
				Key: "{0|pattern}", Handler: "{1|handler}", Router: "{$self}"},
			{On: aspBuilder + ".MapMethods", Gives: "RouteHandlerBuilder", Offers: route, Method: "{1}", Key: "{0}", Handler: "{2}", Router: "{$self}"},
			{On: aspBuilder + ".Map", Gives: "RouteHandlerBuilder", Offers: route, Key: "{0}", Handler: "{1}", Router: "{$self}"},
			{On: aspBuilder + ".MapHealthChecks", Gives: "RouteHandlerBuilder", Offers: route, Key: "{0}", Router: "{$self}"},
			{On: aspBuilder + ".MapHub", Gives: "RouteHandlerBuilder", Offers: route, Key: "{0}", Handler: "{type}", Router: "{$self}"},
			{On: "RouteHandlerBuilder.WithName", Sets: "{$self}", Name: "{0}", Gives: "{$self}"},
			{On: "{RouteHandlerBuilder,RouteGroupBuilder}.AddEndpointFilter", Sets: "{$self}", Through: "{type.InvokeAsync|0}", Gives: "{$self}"},
			{On: "{RouteHandlerBuilder,RouteGroupBuilder}.* " + aspBuilder + ".NewVersionedApi", Gives: "{$self}"},
			{On: aspBases + ".{CreatedAtRoute,RedirectToRoute,AcceptedAtRoute,Url.Link,Url.RouteUrl} {Results,TypedResults}.RedirectToRoute",
				Asks: route, Link: true, Key: "{0:is(text):route}"},
		})},

		{Name: "MediatR", Family: "dotnet", Rows: []row{
			{On: "{,MediatR.}{IMediator,ISender,IPublisher}", Is: "IMediator"},
			{On: "IMediator.{Send,CreateStream}", Asks: event, Key: "{0:type}"},
			{On: "IMediator.Publish", Asks: event, Key: "{0:types}", Quiet: true},
			{On: "IMediator.Publish", Unless: "{0:type:is(class)}", Asks: event, Key: "{0:type}"},
			{Extends: "{,MediatR.}{IRequestHandler,IStreamRequestHandler,INotificationHandler,AsyncRequestHandler,RequestHandler,NotificationHandler}",
				Members: true, If: "{$subject:name:has(Handle)}", Offers: event, Key: "{$subject:param(0):is(class)|0:is(class)}", Handler: "{$subject}"},
		}},
	}
}

// aspActions has the rows of the methods of controllers.
func aspActions() []row {
	const (
		own      = "$subject:marked(Route)"
		verb     = "{$member:trimstart(Http):trim(Attribute)}"
		hasVerb  = "$subject:marked(" + aspVerbs + " AcceptVerbs)"
		isAction = `{$subject:signature:find(^[^=]*\bpublic\b)}`
		noAction = "$subject:marked(NonAction)|" + `$subject:signature:find(\bstatic\b|\bDispose\b|\bOnActionExec)`
		anyVerb  = "{0..|'ANY'}"
	)
	var rows []row
	// add takes the choices of a template, which goes after that of the class unless it is absolute.
	add := func(r row, templates ...string) {
		absolute, relative := "{", "{"
		for _, t := range templates {
			absolute, relative = absolute+t+":is(text):find(^~?/.*):trimstart(~)|", relative+t+":find(^[^~/].*|^$)|"
		}
		r.Key = absolute[:len(absolute)-1] + "}"
		rows = append(rows, r)
		r.Key = aspPrefix + "/" + relative[:len(relative)-1] + "}"
		rows = append(rows, r)
	}
	add(row{On: aspVerbs, Method: verb}, "0", "template")
	add(row{On: aspVerbs, Method: verb, Unless: "{0|template}"}, own+".0", own+".template")
	add(row{On: "Route", Unless: "{$subject:is(class)|" + hasVerb + "}"}, "0", "template")
	add(row{On: "Route", If: "{" + hasVerb + ".0}", Unless: "{$subject:marked(AcceptVerbs)}"}, "0", "template")
	add(row{On: "AcceptVerbs", Method: anyVerb}, "Route", own+".0")

	for _, r := range []row{
		{On: aspVerbs, Method: verb, Unless: "0:find(.+)|template|" + own},
		{On: "AcceptVerbs", Method: anyVerb, Unless: "Route|" + own},
		{Extends: aspBases, Members: true, If: isAction, Unless: hasVerb + "|" + own + "|" + noAction},
	} {
		// Without any template an action is routed by a convention, of which the usual one may hold.
		usual := r
		usual.Unless, usual.Key, usual.Router = "{"+r.Unless+"|$class"+aspRoute+"}", "{$class:marked(Area).0|''}/[controller]/[action]/{'{id?}'}", "{$class}"
		r.Unless, r.Key = "{"+r.Unless+"}", "{$class"+aspRoute+".0:trimstart(~)|$class"+aspRoute+".template:trimstart(~)}"
		rows = append(rows, r, usual)
	}
	for i := range rows {
		r := &rows[i]
		r.Offers, r.Inherited, r.Handler, r.Name = route, !r.Members, "{$subject}", "{Name}"
		if r.Router == "" {
			r.Router = "{$class:is(abstract)|$root}"
		}
		r.Fields = fields{
			"controller": "{$class:name:trim(Controller)}", "area": "{$class:marked(Area).0}",
			"action": "{$subject:marked(ActionName).0|$subject:name:trim(Async)}",
		}
	}
	return rows
}
