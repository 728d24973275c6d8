package catalog

import "slices"

const (
	springWeb      = "org.springframework.web.bind.annotation."
	springExchange = "org.springframework.web.service.annotation."
	springMappings = springWeb + "{Request,Get,Post,Put,Patch,Delete}Mapping"
	springPage     = "org.springframework.stereotype.Controller"
	springFeign    = "org.springframework.cloud.{openfeign,netflix.feign}.FeignClient"
	springServes   = "$class:marked(" + springPage + " " + springWeb + "RestController)"
	springAdvises  = "{$class:marked(" + springWeb + "{,Rest}ControllerAdvice)}"
	springMockMvc  = "org.springframework.test.web.servlet."
	springTemplate = "org.springframework.web.client.RestTemplate"
	springClient   = "org.springframework.web.reactive.function.client.WebClient"
	springURI      = "org.springframework.web.util.UriComponentsBuilder"
	springLambda   = springClient + ".UriBuilder" // what uri gives to a function
	springGuards   = "org.springframework.web.servlet.config.annotation.Interceptor"
	springContext  = "org.springframework.context."

	// springBlank makes the settings in a path, as ${api.prefix}, unknown parts of it.
	springBlank = `:blank([$#]\{[^{}]*\}|[$#]\{[^{}]*\{[^{}]*\}\})`
	springPaths = "{value" + springBlank + "|path" + springBlank + "|url" + springBlank + "|0.." + springBlank + "|''}"
	// springKeys gives the keys of those settings.
	springKeys = `:matches(\$\{[^${}:]+):trimstart(${)`
)

func spring() []group {
	return []group{
		{Name: "Spring MVC and WebFlux", Family: "jvm", Specific: true, Rows: slices.Concat(springRoutes(), []row{
			{On: springPage + " " + springWeb + "RestController", Inherited: true, Mounts: "{$subject}", Router: "{$root}"},
			{On: springWeb + "RequestMapping " + springExchange + "HttpExchange", If: "{$subject:is(class)}", Inherited: true,
				Sets: "{$subject}", Key: springPaths, Method: "{method}"},

			{On: springWeb + "{ExceptionHandler,ModelAttribute,InitBinder}", If: springAdvises, Inherited: true, Wraps: "{$root}", Through: "{$subject:is(function)}"},
			{On: springWeb + "{ExceptionHandler,ModelAttribute,InitBinder}", If: "{$subject:is(function)}", Unless: springAdvises, Inherited: true,
				Wraps: "{$class}", Through: "{$subject}"},
			{Extends: "org.springframework.web.{filter.{OncePerRequestFilter,GenericFilterBean},server.WebFilter,servlet.mvc.method.annotation.ResponseBodyAdvice}",
				Members: true, If: "{$subject:name:has(doFilter doFilterInternal filter beforeBodyWrite)}", Wraps: "{$root}", Through: "{$subject}"},
			{On: springGuards + "Registry.addInterceptor", Gives: springGuards + "Registration", Unless: "{$result:then(addPathPatterns)}",
				Wraps: "{$root}", Through: "{0.preHandle|0.postHandle|0}"},
			{On: springGuards + "Registration.addPathPatterns", Gives: "{$self}",
				Wraps: "{$root}", Key: "{0..}", Through: "{$self.0.preHandle|$self.0.postHandle|$self.0}"},
			{On: springGuards + "Registration.{excludePathPatterns,order}", Gives: "{$self}"},

			{On: springMappings, If: "{$class:marked(" + springPage + ")}", Unless: "{$subject:marked(" + springWeb + "ResponseBody)|$class:marked(" + springWeb + "ResponseBody)}",
				Asks: template, Key: "{$subject:returns:is(text):find(^[^:]+$):trimstart(/)}"},
			{On: springMappings, If: "{$class:marked(" + springPage + ")}", Asks: route, Link: true, Method: "GET",
				Key: "{$subject:returns:is(text):find(^redirect:.*):trimstart(redirect:)}"},
			{On: "org.springframework.web.servlet.{ModelAndView,ModelAndView.setViewName}", Asks: template, Key: "{0:is(text):find(^[^:]+$):trimstart(/)}"},
		})},

		{Name: "Spring's clients", Family: "jvm", Rows: slices.Concat(
			perVerb(row{On: springTemplate + ".<verb>{,ForObject,ForEntity,ForLocation,ForHeaders,ForAllow} org.springframework.http.RequestEntity.<verb>",
				Asks: route, Key: "{0|url}", Router: "{$self}"}),
			perVerb(row{On: springClient + ".<verb>.uri", Asks: route, Key: "{0}", Unless: "{0:is(function)}", Router: "{$self:chain(create builder baseUrl)}"}),
			perVerb(row{On: springClient + ".<verb>.uri", If: "{-1:is(function)}", Passes: "{-1}", Gives: springLambda,
				Fields: fields{"url": "{0:is(text)|''}", "method": "<verb>"}}),
			[]row{
				{On: springMockMvc + "{request.MockMvcRequestBuilders,MockMvc}." + verbs + " org.springframework.restdocs.mockmvc.RestDocumentationRequestBuilders." + verbs,
					Asks: route, Method: "{$member}", Key: "{0|urlTemplate}"},
				{On: springMockMvc + "{request.MockMvcRequestBuilders,MockMvc}.{request,multipart,fileUpload}", If: "{1:is(text)}", Unless: "{0:is(text)}",
					Asks: route, Method: "{0}", Key: "{1}"},
				{On: springMockMvc + "{request.MockMvcRequestBuilders,MockMvc}.{multipart,fileUpload}", If: "{0:is(text)}", Asks: route, Method: "POST", Key: "{0}"},

				{On: "org.springframework.{web.client.RestOperations,boot.{test.web.client,resttestclient}.TestRestTemplate}", Is: springTemplate},
				{On: "org.springframework.boot.web.client.RestTemplateBuilder.build " + springTemplate + ".withBasicAuth", Gives: springTemplate},
				{On: "org.springframework.boot.web.client.RestTemplateBuilder.*", Gives: "{$self}"},
				{On: springTemplate + ".{exchange,execute}", If: "{2..}", Asks: route, Method: "{1}", Key: "{0}", Router: "{$self}"},

				{On: "org.springframework.{web.client.RestClient,test.web.{reactive.server.WebTestClient,servlet.assertj.MockMvcTester,servlet.client.RestTestClient}}",
					Is: springClient},
				{On: springClient + ".create", Gives: springClient, Sets: "{$result}", Key: "{0}"},
				{On: springClient + ".{builder,mutate,mutateWith,bindToServer,bindToController,bindToApplicationContext,bindToRouterFunction}", Gives: springClient},
				{On: springClient + ".Builder.*", Gives: springClient},
				{On: springClient + ".{,Builder.}baseUrl", Gives: springClient, Sets: "{$result}", Key: "{0}"},
				{On: springClient + ".{build,configureClient,defaultHeader,defaultHeaders,filter,codecs,clientConnector,requestFactory,responseTimeout}", Gives: "{$self}"},
				{On: springClient + ".method.uri", Asks: route, Method: "{$self.0}", Key: "{0}", Router: "{$self:chain(create builder baseUrl)}"},
				{On: springLambda + ".path", Gives: springLambda, Fields: fields{"url": "{$self.url}{0}"}},
				{On: springLambda + ".build", If: "{$block.method}", Asks: route, Method: "{$block.method}", Key: "{$self.url}"},
				{On: springLambda + ".*", Gives: "{$self}"},

				{On: "org.springframework.web.util.UriBuilder", Is: springURI},
				{On: springURI + ".{fromUriString,fromHttpUrl,fromPath,fromUri,newInstance}", Gives: springURI, Fields: fields{"url": "{0|''}"}},
				{On: springURI + ".path", Gives: springURI, Fields: fields{"url": "{$self.url|''}{0}"}},
				{On: springURI + ".pathSegment", Gives: springURI, Fields: fields{"url": "{$self.url|''}/{0..:join(/)}"}},
				{On: springURI + ".{toUriString,toUri,toString}", Gives: "{$self.url}"},
				{On: springURI + ".*", Gives: "{$self}"},

				{On: springFeign, If: "{url|path}", Sets: "{$subject}", Key: "{url" + springBlank + "|''}{path" + springBlank + "|''}"},
			},
		)},

		{Name: "Spring", Family: "jvm", Rows: []row{
			{On: springContext + "{ApplicationContext,ConfigurableApplicationContext}", Is: springContext + "ApplicationEventPublisher"},
			{On: "org.springframework.data.domain.AbstractAggregateRoot.{registerEvent,andEvent} " + springContext + "event.ApplicationEventMulticaster.multicastEvent",
				Is: springContext + "ApplicationEventPublisher.publishEvent"},
			{On: springContext + "ApplicationEventPublisher.publishEvent", Asks: event, Key: "{0:types}", Quiet: true},
			{On: springContext + "ApplicationEventPublisher.publishEvent", Unless: "{0:type:is(class)}", Asks: event, Key: "{0:type}"},
			{On: springContext + "event.EventListener org.springframework.{transaction.event.TransactionalEventListener,modulith.{,events.}ApplicationModuleListener}",
				Offers: event, Key: "{value|classes|0..|$subject:param(0)}", Handler: "{$subject}"},
			{Extends: springContext + "ApplicationListener", Offers: event, Key: "{$subject.onApplicationEvent:param(0):is(class)|0}", Handler: "{$subject.onApplicationEvent}"},

			{On: "org.springframework.{beans.factory.annotation.Value,scheduling.annotation.Scheduled} " + springMappings + " " + springFeign,
				Asks: setting, Key: "{value" + springKeys + "|0" + springKeys + "|cron" + springKeys + "|url" + springKeys + "|path" + springKeys + "}"},
			{On: "org.springframework.core.env.{Environment,ConfigurableEnvironment} " + springContext + "{,Configurable}ApplicationContext.getEnvironment",
				Is: "org.springframework.core.env.PropertyResolver"},
			{On: "org.springframework.core.env.PropertyResolver.{getProperty,getRequiredProperty,containsProperty}", Asks: setting, Key: "{0}"},
			{On: "org.springframework.boot.autoconfigure.condition.ConditionalOnProperty", Unless: "{prefix}", Asks: setting, Key: "{name|value|0}"},
			{On: "org.springframework.boot.autoconfigure.condition.ConditionalOnProperty", Asks: setting, Key: "{prefix:trim(.)}.{name|value|0}"},
			{On: springContext + "{MessageSource,ApplicationContext,support.{MessageSourceAccessor,{,Reloadable}ResourceBundleMessageSource}}.getMessage",
				Asks: translation, Key: "{0}"},
			{On: "org.springframework.validation.{Errors,BindingResult}.rejectValue", Asks: translation, Key: "{1}"},
			{On: "org.springframework.validation.{Errors,BindingResult}.reject", Asks: translation, Key: "{0}"},
		}},
	}
}

// springRoutes has the rows of the mappings on methods. They are routes of a controller, requests
// of a client's interface, and of any other class routes that may be served.
func springRoutes() []row {
	var rows []row
	const feign = "$class:marked(" + springFeign + ")"
	for _, r := range []row{
		{On: springWeb + "RequestMapping " + springExchange + "HttpExchange", Method: "{method}"},
		{On: springWeb + "{Get,Post,Put,Patch,Delete}Mapping " + springExchange + "{Get,Post,Put,Patch,Delete}Exchange", Method: "{$member:trim(Mapping):trim(Exchange)}"},
	} {
		r.Inherited, r.Key, r.Router = true, springPaths, "{$class}"
		served, unsure, asked := r, r, r
		served.Offers, served.Handler, served.If, served.Unless = route, "{$subject}", "{"+springServes+"}", "{$subject:is(class)}"
		unsure.Offers, unsure.Handler, unsure.Unless = route, "{$subject}", "{$subject:is(class)|"+springServes+"|"+feign+"|$member:find(Exchange$)}"
		asked.Asks, asked.If, asked.Unless = route, "{"+feign+"|$member:find(Exchange$)}", "{$subject:is(class)|"+springServes+"}"
		rows = append(rows, served, unsure, asked)
	}
	return rows
}
