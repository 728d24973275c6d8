package catalog

const (
	rustVerbs = "{get,post,put,patch,delete,head,options,trace}"
	axum      = "axum.Router"
	actix     = "actix_web.web"
)

func rust() []group {
	return []group{
		{Name: "Rust", Family: "rust", Rows: []row{
			{On: "std.env.{var,var_os} dotenv{,y}.var env option_env", Asks: variable, Key: "{0}"},
			{On: "std.env.set_var", Offers: variable, Key: "{0}"},
		}},

		{Name: "reqwest and http", Family: "rust", Rows: []row{
			{On: "reqwest.blocking", Is: "reqwest"},
			{On: "reqwest_middleware.ClientWithMiddleware awc.Client", Is: "reqwest.Client"},
			{On: "reqwest.Client.{new,default} reqwest.ClientBuilder.build", Gives: "reqwest.Client"},
			{On: "reqwest.Client.builder reqwest.ClientBuilder.{new,redirect,cookie_store,cookie_provider,timeout,connect_timeout,user_agent," +
				"default_headers,danger_accept_invalid_certs,no_proxy,proxy,gzip,use_rustls_tls}", Gives: "reqwest.ClientBuilder"},
			{On: "reqwest.get reqwest.Client." + rustVerbs, Asks: route, Method: "{$member}", Key: "{0}"},
			{On: "reqwest.Client.request", Asks: route, Method: "{0}", Key: "{1}"},

			{On: "{axum,actix_web,hyper,reqwest}.http hyper", Is: "http"},
			{On: "axum.extract.Request http.request.Request", Is: "http.Request"},
			{On: "http.Request.builder http.request.Builder.{new,method,uri,header,version,extension} http.Request." + rustVerbs, Gives: "http.request.Builder"},
			{On: "http.request.Builder.body", Asks: route,
				Method: "{$self:chain(method).0|$self:chain(get post put patch delete head options):name|'GET'}",
				Key:    "{$self:chain(uri get post put patch delete head options).0|'/'}"},
		}},

		{Name: "axum", Family: "rust", Specific: true, Rows: []row{
			{On: "axum.routing.Router", Is: axum},
			{On: "axum.routing.method_routing", Is: "axum.routing"},
			{On: axum + ".{new,default}", Gives: axum, Mounts: "{$result}", Router: "{$root}"},
			{On: axum + ".{route,route_service,nest,nest_service,merge,layer,route_layer,with_state,fallback,fallback_service,method_not_allowed_fallback,without_v07_checks}",
				Gives: "{$self}"},
			// A handler is offered with its method alone, and has its path from the route that it is mounted in. Nested, "/" is the prefix itself.
			{On: axum + ".route", Unless: "{0:has(/)}", Mounts: "{1}", Router: "{$self}", Key: "{0}"},
			{On: axum + ".route", If: "{0:has(/)}", Mounts: "{1}", Router: "{$self}"},
			{On: axum + ".nest", Mounts: "{1}", Router: "{$self}", Key: "{0}"},
			{On: axum + ".merge", Mounts: "{0}", Router: "{$self}"},
			{On: axum + ".nest_service", Mounts: "{1:is(" + axum + ")}", Router: "{$self}", Key: "{0}"},
			{On: axum + ".nest_service", Unless: "{1:is(" + axum + " axum.routing.MethodRouter)}", Offers: route, Key: "{0:trim(/)}/*", Handler: "{1}", Router: "{$self}"},
			{On: axum + ".route_service", Offers: route, Key: "{0}", Handler: "{1}", Router: "{$self}"},
			{On: axum + ".{layer,route_layer}", Wraps: "{$self}", Through: "{0}"},
			{On: "axum.routing.{any," + rustVerbs + "}", Gives: "axum.routing.MethodRouter", Offers: route, Method: "{$member}", Handler: "{0}"},
			{On: "axum.routing.on", Gives: "axum.routing.MethodRouter", Offers: route, Method: "{0}", Handler: "{1}"},
			{On: "axum.routing.MethodRouter." + rustVerbs, Gives: "{$self}", Offers: route, Method: "{$member}", Handler: "{0}", Router: "{$self}"},
			{On: "axum.routing.MethodRouter.on", Gives: "{$self}", Offers: route, Method: "{0}", Handler: "{1}", Router: "{$self}"},
			{On: "axum.routing.MethodRouter.{layer,route_layer}", Gives: "{$self}", Sets: "{$self}", Through: "{0}"},
			{On: "axum.routing.MethodRouter.{with_state,fallback}", Gives: "{$self}"},
			{On: "axum.middleware.from_fn{,_with_state}", Gives: "{-1}"},
			{On: "axum.response.Redirect.{to,temporary,permanent}", Asks: route, Link: true, Quiet: true, Method: "GET", Key: "{0}"},

			{On: "axum_test.TestServer.{new,new_with_config}", Gives: "axum_test.TestServer"},
			{On: "axum_test.TestServer." + rustVerbs, Asks: route, Method: "{$member}", Key: "{0}"},
			{On: "axum_test.TestServer.method", Asks: route, Method: "{0}", Key: "{1}"},
		}},

		{Name: "actix-web", Family: "rust", Concatenates: true, Rows: []row{
			// An application, a scope, a resource and what configure passes all hold routes in the same way.
			{On: "actix_web.{App,Scope,Resource}{,.configure} " + actix + ".ServiceConfig.configure", Is: actix + ".ServiceConfig"},
			{On: "actix_web.App.new", Gives: "actix_web.App", Mounts: "{$result}", Router: "{$root}"},
			{On: actix + ".scope actix_web.Scope.new", Gives: "actix_web.Scope", Sets: "{$result}", Key: "{0}"},
			{On: actix + ".resource actix_web.Resource.new", Gives: "actix_web.Resource", Sets: "{$result}", Key: "{0}"},
			{On: actix + ".ServiceConfig.{service,route,configure,wrap,wrap_fn,app_data,data,data_factory,default_service,guard,name,external_resource}", Gives: "{$self}"},
			{On: actix + ".ServiceConfig.service", Mounts: "{0}", Router: "{$self}"},
			{On: actix + ".ServiceConfig.route", Mounts: "{-1}", Router: "{$self}", Key: "{0..-1}"},
			{On: actix + ".ServiceConfig.configure", Passes: "{0}", Mounts: "{$result}", Router: "{$self}"},
			{On: actix + ".ServiceConfig.{wrap,wrap_fn}", Wraps: "{$self}", Through: "{0}"},
			{On: "actix_web.Resource.to", Gives: "{$self}", Offers: route, Handler: "{0}", Router: "{$self}"},
			{On: "actix_web.Resource." + rustVerbs, Gives: "{$self}", Offers: route, Method: "{$member}", Handler: "{0}", Router: "{$self}"},
			{On: actix + "." + rustVerbs, Gives: "actix_web.Route", Sets: "{$result}", Method: "{$member}"},
			{On: actix + ".method", Gives: "actix_web.Route", Sets: "{$result}", Method: "{0}"},
			{On: actix + ".route actix_web.Route.new", Gives: "actix_web.Route"},
			{On: actix + ".to", Gives: "actix_web.Route", Offers: route, Handler: "{0}"},
			{On: "actix_web.Route.method", Gives: "{$self}", Sets: "{$self}", Method: "{0}"},
			{On: "actix_web.Route.guard", Gives: "{$self}"},
			{On: "actix_web.Route.wrap", Gives: "{$self}", Sets: "{$self}", Through: "{0}"},
			{On: "actix_web.Route.to", Gives: "{$self}", Offers: route, Handler: "{0}", Router: "{$self}"},
			{On: "actix_web{,_lab}.middleware.from_fn", Gives: "{0}"},
			{On: "actix_web{,_codegen}." + rustVerbs, Offers: route, Method: "{$member}", Key: "{0}", Name: "{name}", Handler: "{$subject}", Router: "{$subject}"},
			{On: "actix_web{,_codegen}.route", Offers: route, Method: "{method}", Key: "{0}", Name: "{name}", Handler: "{$subject}", Router: "{$subject}"},

			{On: "actix_web.test.TestRequest.{default,with_uri,uri,method,get,post,put,patch,delete,set_json,set_form,set_payload,insert_header,append_header," +
				"cookie,param,peer_addr,app_data,version}", Gives: "actix_web.test.TestRequest"},
			{On: "actix_web.test.TestRequest.{to_request,send_request}", Asks: route,
				Method: "{$self:chain(method).0|$self:chain(get post put patch delete):name|'GET'}", Key: "{$self:chain(uri with_uri).0|'/'}"},
		}},

		// With #[macro_use], Rocket's macros have no path.
		{Name: "Rocket", Family: "rust", Specific: true, TrimsSlash: true, Rows: []row{
			{On: "rocket.{build,custom,ignite} rocket.Rocket.{build,custom}", Gives: "rocket.Rocket", Mounts: "{$result}", Router: "{$root}"},
			{On: "rocket.Rocket.{mount,attach,manage,register,configure}", Gives: "{$self}"},
			{On: "rocket.Rocket.mount", Mounts: "{1}", Router: "{$self}", Key: "{0}"},
			{On: "rocket.routes routes", Gives: "{0..}"},
			{On: "{rocket.,}{get,post,put,patch,delete,head,options}", If: "{$subject}", Offers: route, Method: "{$member}", Key: "{0:split(?).0}", Handler: "{$subject}", Router: "{$subject}"},
			{On: "rocket.local.asynchronous", Is: "rocket.local.blocking"},
			{On: "rocket.local.blocking.Client.{tracked,untracked,debug}", Gives: "rocket.local.blocking.Client"},
			{On: "rocket.local.blocking.Client." + rustVerbs, Asks: route, Method: "{$member}", Key: "{0}"},
		}},
	}
}
