package catalog

const (
	expressRouter = "express.Router"
	koaRouter     = "koa-router"
	fastifyApp    = "fastify.FastifyInstance"
	honoApp       = "hono.Hono"
	nestApp       = "@nestjs/common.INestApplication"

	// nodePaths is the first argument as one path, several, or a regular expression.
	nodePaths = "{0:is(RegExp).0:regex|0}"
	// nodePrefix is the first argument of a call of `use`, if it is a path or might be.
	nodePrefix = "{0:texts|0:is(unknown)}"
)

// nodeServers has the frameworks in which code registers the routes.
func nodeServers() []group {
	return []group{
		{Name: "Express", Family: "js", TrimsSlash: true, Rows: []row{
			{On: "express {express,express-serve-static-core}.{Express,Application,IRouter,Router} express-promise-router", Is: expressRouter},
			{On: "express", Mounts: "{$result}", Router: "{$root}"},
			{On: expressRouter + "." + verbs + " " + expressRouter + ".all", If: "{1}", Offers: route, Method: "{$member}", Key: nodePaths,
				Handler: "{1..:last}", Through: "{1..}", Router: "{$self}", Gives: "{$self}"},
			{On: expressRouter + ".route", Gives: "express.IRoute", Mounts: "{$result}", Router: "{$self}", Key: nodePaths},
			{On: "express.IRoute." + verbs, Offers: route, Method: "{$member}", Handler: "{0..:last}", Through: "{0..}", Router: "{$self}", Gives: "{$self}"},
			{On: "express.IRoute.all", Wraps: "{$self}", Through: "{0..}", Gives: "{$self}"},
			{On: expressRouter + ".use", If: "{1}", Mounts: "{0..}", Router: "{$self}", Key: nodePrefix},
			{On: expressRouter + ".use", Unless: "{1}", Mounts: "{0}", Router: "{$self}"},
			{On: expressRouter + ".use", Wraps: "{$self}", Key: "{0:texts}", Through: "{0..}", Gives: "{$self}"},
			{On: expressRouter + ".param", Wraps: "{$self}", Through: "{1}", Gives: "{$self}"},
			{On: expressRouter + ".{set,enable,disable,engine}", Gives: "{$self}"},
			// These are known to be no path where they stand first.
			{On: "cors helmet morgan compression cookie-parser express-session express-rate-limit passport.authenticate " +
				"{express,body-parser}.{json,urlencoded,raw,static}", Gives: "express.RequestHandler"},
			{On: "express-async-handler", Gives: "{0}"},
		}},

		{Name: "Koa", Family: "js", TrimsSlash: true, Rows: []row{
			{On: "@koa/router {koa-router,@koa/router}.Router", Is: koaRouter},
			{On: "koa", Mounts: "{$result}", Router: "{$root}"},
			{On: "koa.use", Mounts: "{0}", Router: "{$self}"},
			{On: "koa.use", Wraps: "{$self}", Through: "{0}", Gives: "{$self}"},
			{On: "koa-mount", Mounts: "{1}", Router: "{$result}", Key: "{0}"},
			{On: "koa-mount", Unless: "{1}", Gives: "{0}"},
			{On: "koa-compose", Gives: "{0}"},
			{On: koaRouter, Sets: "{$result}", Key: "{0.prefix}"},
			{On: koaRouter + ".prefix", Sets: "{$self}", Key: "{0}", Gives: "{$self}"},
			{On: koaRouter + ".{routes,middleware}", Gives: "{$self}"},
			{On: koaRouter + "." + verbs + " " + koaRouter + ".all", Unless: "{1:is(text)}", Offers: route, Method: "{$member}", Key: nodePaths,
				Handler: "{1..:last}", Through: "{1..}", Router: "{$self}", Gives: "{$self}"},
			{On: koaRouter + "." + verbs + " " + koaRouter + ".all", If: "{1:is(text)}", Offers: route, Method: "{$member}", Name: "{0}", Key: "{1}",
				Handler: "{2..:last}", Through: "{2..}", Router: "{$self}", Gives: "{$self}"},
			{On: koaRouter + ".del", Offers: route, Method: "DELETE", Key: nodePaths, Handler: "{1..:last}", Through: "{1..}", Router: "{$self}", Gives: "{$self}"},
			{On: koaRouter + ".register", Offers: route, Method: "{1}", Key: nodePaths, Handler: "{2:last}", Through: "{2}", Router: "{$self}"},
			{On: koaRouter + ".use", If: "{1}", Mounts: "{0..}", Router: "{$self}", Key: nodePrefix},
			{On: koaRouter + ".use", Unless: "{1}", Mounts: "{0}", Router: "{$self}"},
			{On: koaRouter + ".use", Wraps: "{$self}", Key: "{0:texts}", Through: "{0..}", Gives: "{$self}"},
			{On: koaRouter + ".url", Asks: route, Link: true, Key: "{0:route}", Gives: "{0:route}"},
		}},

		{Name: "Fastify", Family: "js", Specific: true, TrimsSlash: true, Requires: "@fastify/autoload fastify-autoload", Rows: []row{
			{On: "fastify fastify.{fastify,Fastify}", Is: fastifyApp},
			{On: "fastify fastify.{fastify,Fastify}", Mounts: "{$result}", Router: "{$root}"},
			{On: fastifyApp + ".{register,withTypeProvider,decorate,decorateRequest,decorateReply,addSchema,after,ready}", Gives: "{$self}"},
			{On: fastifyApp + ".register", Gives: fastifyApp, Passes: "{0:is(module).default|0}", Mounts: "{$result}", Router: "{$self}", Key: "{1.prefix}"},
			{On: "fastify-plugin fastify-plugin.fastifyPlugin", Gives: "{0}"},
			{On: fastifyApp + "." + verbs + " " + fastifyApp + ".all", Offers: route, Method: "{$member}", Key: "{0}", Handler: "{2|1:is(list).handler|1}",
				Through: "{1:fields(onRequest preParsing preValidation preHandler)}", Router: "{$self}", Gives: "{$self}"},
			{On: fastifyApp + ".route", Offers: route, Method: "{0.method|0:is(unknown)}", Key: "{0.url|0.path|0:is(unknown)}", Handler: "{0.handler}",
				Through: "{0:fields(onRequest preParsing preValidation preHandler)}", Router: "{$self}", Gives: "{$self}"},
			{On: fastifyApp + ".addHook", Wraps: "{$self}", Through: "{1}", Gives: "{$self}"},
			{On: fastifyApp + ".setErrorHandler", Wraps: "{$self}", Through: "{0}", Gives: "{$self}"},
			{On: fastifyApp + ".inject", If: "{0}", Asks: route, Method: "{0.method|0:is(unknown)|'GET'}", Key: "{0.url|0.path|0}"},
			{On: fastifyApp + ".inject." + verbs, Asks: route, Method: "{$member}", Key: "{0}"},
			// The plugins in the folder "routes" go under the loader, which stands for wherever it is registered for that folder.
			{On: "fastify-autoload @fastify/autoload.fastifyAutoload", Is: "@fastify/autoload"},
			{On: fastifyApp + ".register", If: "{1.dir:split(/):has(routes)}", Mounts: "{'@fastify/autoload':library}", Router: "{$self}", Key: "{1.options.prefix}"},
			{Files: "./{,src/}routes/**/*", Declares: "default", Gives: fastifyApp, Passes: "{declared}",
				Mounts: "{$result}", Router: "{'@fastify/autoload':library}", Key: "{-2:replace(/_ /:)}"},
		}},

		{Name: "Hono", Family: "js", TrimsSlash: true, Rows: []row{
			{On: "hono/{tiny,quick}.Hono @hono/zod-openapi.OpenAPIHono hono/factory.createFactory.createApp", Is: honoApp},
			{On: honoApp, Mounts: "{$result}", Router: "{$root}"},
			{On: honoApp + ".basePath", Sets: "{$self}", Key: "{0}", Gives: "{$self}"},
			{On: honoApp + ".route", Mounts: "{1}", Router: "{$self}", Key: "{0}", Gives: "{$self}"},
			{On: honoApp + "." + verbs + " " + honoApp + ".all", Unless: "{0:is(function)}", Offers: route, Method: "{$member}", Key: "{0}",
				Handler: "{1..:last}", Through: "{1..}", Router: "{$self}", Gives: "{$self}"},
			{On: honoApp + ".on", Offers: route, Method: "{0}", Key: "{1}", Handler: "{2..:last}", Through: "{2..}", Router: "{$self}", Gives: "{$self}"},
			{On: honoApp + ".openapi", Offers: route, Method: "{0.method|0:is(unknown)}", Key: "{0.path|0:is(unknown)}", Handler: "{1}", Through: "{0.middleware}",
				Router: "{$self}", Gives: "{$self}"},
			{On: honoApp + ".{use,onError}", Wraps: "{$self}", Key: "{0:texts}", Through: "{0..}", Gives: "{$self}"},
			{On: honoApp + ".notFound", Gives: "{$self}"},
			{On: "@hono/zod-openapi.createRoute hono/factory.createMiddleware hono/factory.createFactory.createMiddleware", Gives: "{0}"},
			{On: "hono/factory.createFactory.createHandlers", Gives: "{0..}"},
			{On: honoApp + ".request", Asks: route, Method: fetchMethod, Key: fetchURL},
		}},

		// A controller is under its module, that under the modules which import it, and the first of them under the application.
		{Name: "NestJS", Family: "js", TrimsSlash: true, Rows: []row{
			{On: "@nestjs/common.{Get,Post,Put,Patch,Delete,Head,Options,All}", Offers: route, Method: "{$member}", Key: "{0|''}", Handler: "{$subject}", Router: "{$class}"},
			{On: "@nestjs/common.Sse", Offers: route, Method: "GET", Key: "{0|''}", Handler: "{$subject}", Router: "{$class}"},
			{On: "@nestjs/common.Controller", Sets: "{$subject}", Key: "{0.path|0:texts|0:is(unknown)}", Version: "{0.version}"},
			{On: "@nestjs/common.Version", Sets: "{$subject}", Version: "{0}"},
			{On: "@nestjs/common.{UseGuards,UsePipes,UseInterceptors,UseFilters}", Sets: "{$subject}", Through: "{0..}"},
			// The decorator stands for the module's own controllers, which alone take its path from RouterModule.
			{On: "@nestjs/common.Module", Mounts: "{0.controllers}", Router: "{$result}"},
			{On: "@nestjs/common.Module", Mounts: "{$result}", Router: "{$subject}"},
			{On: "@nestjs/common.Module", Mounts: "{0.imports}", Router: "{$subject}"},
			{On: "@nestjs/common.Module", Each: "{0.providers}", If: "{$each.provide:is(@nestjs/core.APP_GUARD)}", Wraps: "{$subject}", Through: "{$each.useClass|$each.useExisting}"},
			{On: "@nestjs/core.{APP_PIPE,APP_INTERCEPTOR,APP_FILTER}", Is: "@nestjs/core.APP_GUARD"},
			{On: "@nestjs/common.forwardRef", Gives: "{0:returns}"},
			{On: "@nestjs/core.RouterModule.register", Each: "{0}", Sets: "{$each.module:decorator(@nestjs/common.Module)}", Key: "{$each.path}"},
			{On: "@nestjs/core.RouterModule.register", Each: "{0}", Sets: "{$each.children}", Key: "{$each.path}/{$root}"}, // a child's own path is not worked out
			{On: "@nestjs/platform-express.NestExpressApplication @nestjs/platform-fastify.NestFastifyApplication", Is: nestApp},
			{On: "@nestjs/core.NestFactory.create", Gives: nestApp, Mounts: "{0}", Router: "{$result}"},
			{On: "@nestjs/core.NestFactory.create", Mounts: "{$result}", Router: "{$root}"},
			{On: nestApp + ".setGlobalPrefix", Sets: "{$self}", Key: "{0}", Except: "{1.exclude}", Gives: "{$self}"},
			{On: nestApp + ".enableVersioning", Unless: "{0.type:name:has(HEADER MEDIA_TYPE CUSTOM)}", Sets: "{$self.0}",
				Key: "{0.prefix:is(text):replace(false )|'v'}<version>", Version: "{0.defaultVersion|''}", Gives: "{$self}"},
			{On: nestApp + ".{useGlobalGuards,useGlobalPipes,useGlobalInterceptors,useGlobalFilters}", Wraps: "{$self}", Through: "{0..}", Gives: "{$self}"},
			{On: nestApp + ".inject", Is: fastifyApp + ".inject"},
			{On: "@nestjs/common.MiddlewareConsumer.apply", Runs: "{0..}"},
			{On: "@nestjs/config.ConfigService.{get,getOrThrow}", Unless: "{0:split(.).1}", Asks: variable, Key: "{0}"},
			{On: "@nestjs/config.ConfigService.{get,getOrThrow}", Gives: "{0:entry(config)|1:is(text)}"},
			{On: nestApp + ".get", If: "{0:is(@nestjs/config.ConfigService)}", Gives: "{0}"},
			{On: "@nestjs/config.registerAs", Defines: "config", Key: "{0}", Handler: "{1:returns}"},
		}},
	}
}

// nodeFileRoutes has the frameworks in which the place of a file is its route.
func nodeFileRoutes() []group {
	const (
		methods = "GET POST PUT PATCH DELETE HEAD OPTIONS"
		script  = ".{ts,js,tsx,jsx,mjs,mts}"
		// An application may be one of several in a workspace with a single manifest.
		next = "./{,apps/*/}{,src/}"
		// A folder of Next.js that starts with _ is private, and one that starts with (.) only stands in for another's page.
		unrouted = `{-1:find(^_)|-1:find(/_)|-1:find(\.\x29)}`
		folder   = "/{-1:folders}"
		file     = "/{-2:folders}{-1:folders}"
	)
	nuxt := []row{
		{On: "{nuxt,h3}.{defineEventHandler,eventHandler,defineCachedEventHandler,cachedEventHandler}", Gives: "{0:is(list).handler|0}"},
		{Files: "./{,app/,src/}pages/**/*.vue", Declares: "default", Offers: route, Method: "GET", Key: file, Handler: "{declared}", Router: "{$root}"},
	}
	for _, at := range [][2]string{{"api", "/api"}, {"routes", ""}} {
		nuxt = append(nuxt, row{Files: "./{,src/}server/" + at[0] + "/**/*" + script, Declares: "default", Offers: route,
			Method: "{-1:split(.):last:has(get post put patch delete head options)}", Handler: "{declared}", Router: "{$root}",
			Key: at[1] + "/{-2:folders}{-1:trim(.get):trim(.post):trim(.put):trim(.patch):trim(.delete):trim(.head):trim(.options):folders}"})
	}
	return []group{
		{Name: "Next.js", Family: "js", Requires: "next", Specific: true, TrimsSlash: true, Rows: []row{
			{Files: next + "app/**/route" + script, Declares: methods, Unless: unrouted, Offers: route, Method: "{name}", Key: folder,
				Handler: "{declared}", Router: "{$root}"},
			{Files: next + "app/**/page" + script, Declares: "default", Unless: unrouted, Offers: route, Method: "GET", Key: folder, Handler: "{declared}", Router: "{$root}"},
			{Files: next + "pages/api/**/*" + script, Declares: "default", Offers: route, Key: "/api" + file, Handler: "{declared}", Router: "{$root}"},
			{Files: next + "pages/**/*" + script, Declares: "default", Unless: "{-2:split(/).0:has(api)|-1:has(_app _document _error)}",
				Offers: route, Method: "GET", Key: file, Handler: "{declared}", Router: "{$root}"},
		}},
		{Name: "Nuxt", Family: "js", Requires: "nuxt nitropack", Specific: true, TrimsSlash: true, Rows: nuxt},
		{Name: "SvelteKit", Family: "js", Requires: "@sveltejs/kit", Specific: true, TrimsSlash: true, Rows: []row{
			{Files: "./src/routes/**/+server" + script, Declares: methods, Offers: route, Method: "{name}", Key: folder, Handler: "{declared}", Router: "{$root}"},
			{Files: "./src/routes/**/+server" + script, Declares: "fallback", Offers: route, Key: folder, Handler: "{declared}", Router: "{$root}"},
			{Files: "./src/routes/**/+page{,@,@*}.svelte", Declares: "default", Offers: route, Method: "GET", Key: "/{0:folders}", Handler: "{declared}", Router: "{$root}"},
			{Files: "./src/routes/**/+page.server" + script, Declares: "actions", Offers: route, Method: "POST", Key: folder, Handler: "{declared}", Router: "{$root}"},
			{Files: "./src/routes/**/+{page,layout}{,.server}" + script + " ./src/routes/**/+server" + script, Declares: "load " + methods,
				Gives: "@sveltejs/kit.RequestEvent", Passes: "{declared}"},
			{On: "@sveltejs/kit.{RequestEvent,LoadEvent,ServerLoadEvent}.fetch", Is: "fetch"},
		}},
	}
}
