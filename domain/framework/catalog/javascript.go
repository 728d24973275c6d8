package catalog

import "slices"

const (
	axiosClient = "axios.AxiosInstance"
	emitter     = "events.EventEmitter"
	socket      = "socket.io.Socket"

	// The arguments of fetch are a URL and options, or a Request that is made of those.
	fetchURL    = "{0:is(Request).0|0}"
	fetchMethod = "{1.method|0:is(Request).1.method|1:is(unknown)|'GET'}"
)

func javascript() []group {
	return slices.Concat(nodeServers(), nodeFileRoutes(), []group{
		{Name: "JavaScript", Family: "js", Rows: []row{
			{On: "text.{toString,trim} list.{slice,filter,sort,flat}", Gives: "{$self}"},
			{On: "text.{replace,replaceAll}", Gives: "{$self:replace}"},
			{On: "text.toLowerCase", Gives: "{$self:lower}"},
			{On: "text.toUpperCase", Gives: "{$self:upper}"},
			{On: "text.concat", Gives: "{$self}{0..:join()}"},
			{On: "list.concat", Gives: "{$self:with(0..)}"},
			{On: "list.join", If: "{0:has(/)}", Gives: "{$self:join(/)}"},
			{On: "String encodeURI Promise.resolve Object.{freeze,entries}", Gives: "{0}"},
			{On: "Object.values", Gives: "{0:values}"},
			{On: "Object.keys", Gives: "{0:keys}"},
			{On: "Object.assign", Gives: "{0:with(1..)}"},
			{On: "path.{join,resolve,posix.join} url-join", Gives: "{0..:join(/)}"},
			{On: "URL url.URL", Gives: "{1:trim(/)}/{0:trimstart(/)}"},
			{On: "URL url.URL", Gives: "{0}"},
			{Reads: "text", If: "{$member:has(href pathname)}", Gives: "{$self}"},
			{On: "RegExp", Gives: "RegExp"},
			{On: "Request next/server.NextRequest", Gives: "Request"},

			{Reads: "process.env ImportMeta.env Bun.env $env/static/{private,public} $env/dynamic/{private,public}.env", Asks: variable, Key: "{$member}"},
			{On: "Deno.env.get", Asks: variable, Key: "{0}"},
			{On: "{vi,vitest.vi}.stubEnv", Offers: variable, Key: "{0}"},
		}},

		{Name: "fetch and its like", Family: "js", Rows: []row{
			{On: "{window,self,global,globalThis,undici,cross-fetch}.fetch undici.request node-fetch cross-fetch isomorphic-{,un}fetch unfetch", Is: "fetch"},
			{On: "fetch", Asks: route, Method: fetchMethod, Key: fetchURL, Follows: "true"},
			{On: "EventSource", Asks: route, Method: "GET", Key: "{0}"},
			{On: "navigator.sendBeacon", Asks: route, Method: "POST", Key: "{0}"},
			{On: "XMLHttpRequest.open", Asks: route, Method: "{0}", Key: "{1}"},
			{On: "swr swr/immutable", If: "{0:is(text)}", Asks: route, Method: "GET", Key: "{0}"},

			{On: "ofetch.{ofetch,$fetch} nuxt.{$fetch,useFetch,useLazyFetch} @nuxt/test-utils{,/e2e}.{$fetch,fetch} ky got ky.KyInstance", Is: "ofetch.$Fetch"},
			{On: "ofetch.$Fetch.{create,extend} nuxt.useRequestFetch", Gives: "ofetch.$Fetch", Sets: "{$result}", Key: "{0.baseURL|0.prefixUrl}"},
			{On: "ofetch.{ofetch,$fetch} nuxt.{$fetch,useFetch,useLazyFetch} @nuxt/test-utils{,/e2e}.{$fetch,fetch} ky got ofetch.$Fetch.{(),raw}",
				Asks: route, Method: fetchMethod, Key: "{1.baseURL|1.prefixUrl|''}{0:is(function):returns|0}", Router: "{$self}"},
			{On: "ofetch.$Fetch." + verbs, Asks: route, Method: "{$member}", Key: "{0}", Router: "{$self}"},

			{On: "axios axios.{Axios,AxiosStatic} redaxios @nestjs/axios.HttpService", Is: axiosClient},
			{On: axiosClient + ".create", Gives: axiosClient, Sets: "{$result}", Key: "{0.baseURL}"},
			{On: axiosClient + ".defaults.baseURL", Sets: "{$self:owner}", Key: "{0}"},
			{On: axiosClient + "." + verbs, Asks: route, Method: "{$member}", Key: "{0}", Router: "{$self}", Follows: "true"},
			{On: "axios redaxios " + axiosClient + ".{(),request}", Asks: route, Method: "{0.method|1.method|0:is(unknown)|1:is(unknown)|'GET'}",
				Key: "{0.url|0}", Router: "{$self|'axios':library}"},

			{On: "@angular/core.inject @angular/core/testing.TestBed.inject", If: "{0:is(@angular/common/http.HttpClient)}", Gives: "{0}"},
			{On: "@angular/common/http.HttpClient." + verbs, Asks: route, Method: "{$member}", Key: "{0}"},
			{On: "@angular/common/http.HttpClient.request", If: "{1}", Asks: route, Method: "{0}", Key: "{1}"},

			{On: "openapi-fetch", Sets: "{$result}", Key: "{0.baseUrl}"},
			{On: "openapi-fetch.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}", Asks: route, Method: "{$member}", Key: "{0}", Router: "{$self}"},
			{On: "@hey-api/client-{fetch,axios,next,nuxt}.createClient." + verbs, Asks: route, Method: "{$member}", Key: "{0.url}"},

			{On: "supertest.{agent,SuperTest,SuperAgentTest,Agent} supertest/lib/agent superagent superagent.agent chai.request{,.agent,.execute} chai-http.request{,.agent,.execute} " +
				"@playwright/test.{APIRequestContext,Page.request} pactum.spec", Is: "supertest"},
			{On: "supertest." + verbs, Asks: route, Method: "{$member}", Key: "{0}"},
			{On: "supertest.del", Asks: route, Method: "DELETE", Key: "{0}"},
		}},

		{Name: "Node's emitters", Family: "js", Rows: []row{
			{On: "events {eventemitter2,eventemitter3,emittery,mitt} eventemitter3.EventEmitter {eventemitter2,@nestjs/event-emitter}.EventEmitter2 mitt.Emitter", Is: emitter},
			{On: emitter + ".{on,once,addListener,prependListener}", Offers: event, Key: "{0}", Handler: "{1}", Gives: "{$self}"},
			{On: emitter + ".{emit,emitAsync}", Asks: event, Key: "{0}"},
			{On: "@nestjs/event-emitter.OnEvent @nestjs/websockets.SubscribeMessage @nestjs/microservices.{MessagePattern,EventPattern}",
				Offers: event, Key: "{0}", Handler: "{$subject}"},
			{On: "@nestjs/microservices.ClientProxy.{send,emit}", Asks: event, Key: "{0}"},

			{On: "socket.io socket.io.{Server,Namespace} socket.io-client socket.io-client.{io,connect,Socket}", Is: socket},
			{On: socket + ".{to,in,of,except,timeout}", Gives: "{$self}"},
			{On: socket + ".{broadcast,volatile,sockets}", Is: socket},
			{On: socket + ".on", If: "{0:has(connection)}", Gives: socket, Passes: "{1}"},
			{On: socket + ".{on,once}", Unless: "{0:has(connection connect disconnect disconnecting connect_error)}", Offers: event, Key: "{0}", Handler: "{1}"},
			{On: socket + ".{emit,emitWithAck}", Asks: event, Key: "{0}"},
		}},

		// The key of a job is the name of its queue.
		{Name: "BullMQ and Bull", Family: "js", Rows: []row{
			{On: "bull bull.Queue", Is: "bullmq.Queue"},
			{On: "bullmq.Worker", Offers: job, Key: "{0}", Handler: "{1}"},
			{On: "bullmq.Queue.process", Offers: job, Key: "{$self.0}", Handler: "{0..:last}"},
			{On: "bullmq.Queue.{add,addBulk,upsertJobScheduler}", Asks: job, Key: "{$self.0}"},
			{On: "@nestjs/{bull,bullmq}.Processor", Offers: job, Key: "{0.name|0}", Handler: "{$subject.process|$subject}"},
			{On: "@nestjs/{bull,bullmq}.InjectQueue", Asks: job, Key: "{0}"},
		}},

		{Name: "i18next and vue-i18n", Family: "js", Rows: []row{
			{On: "{i18next,i18next.createInstance,{react-i18next,next-i18next}.useTranslation,react-i18next.{useTranslation.i18n,WithTranslation}}.t i18next.TFunction " +
				"{vue-i18n.{useI18n,createI18n.global},nuxt.useI18n}.t vue.{$t,$tc}", Asks: translation, Key: "{0}"},
			{On: "next-intl.useTranslations.() next-intl/server.getTranslations.()", If: "{$self.0:is(text)}", Asks: translation, Key: "{$self.0}.{0}"},
			{On: "next-intl.useTranslations.() next-intl/server.getTranslations.()", Unless: "{$self.0}", Asks: translation, Key: "{0}"},
		}},
	})
}
