package catalog

import (
	"maps"
	"slices"
	"strings"
)

const (
	jaxRS       = "{javax,jakarta}.ws.rs."
	jaxPath     = ":marked(jakarta.ws.rs.Path)"
	jaxClient   = "$class:marked(org.eclipse.microprofile.rest.client.inject.RegisterRestClient)"
	jaxTarget   = "jakarta.ws.rs.client.WebTarget"
	restAssured = "io.restassured.specification.RequestSpecification"
	javaRequest = "java.net.http.HttpRequest.Builder"
)

func jvm() []group {
	return slices.Concat(spring(), []group{
		{Name: "Java and Kotlin", Family: "jvm", Rows: []row{
			{On: "{text,java.lang.String}.{formatted,format}", If: "{$self:is(text)}", Gives: "{$self:format(%)}"},
			{On: "java.lang.String.format", If: "{0:is(java.util.Locale.ROOT java.util.Locale.US java.util.Locale.ENGLISH)}", Gives: "{1:format(%)}"},
			{On: "java.lang.String.format", Gives: "{0:format(%)}"},
			{On: "java.text.MessageFormat.format", Gives: "{0:format}"},
			{On: "org.junit.jupiter.params.provider.ValueSource", If: "{strings}", Passes: "{$subject}", With: "{strings}{''}"},
			{On: "{text,java.lang.String}.concat", Gives: "{$self}{0}"},
			{On: "{text,java.lang.String,java.lang.Object,java.net.URI}.toString text.{trim,toURI} java.lang.String.trim", Gives: "{$self:is(text)|$self.url}"},
			{On: "java.net.{URI,URL,URI.create} java.lang.String.valueOf", Gives: "{0}"},
			{On: "java.util.{List.of,Set.of,Arrays.asList} kotlin.{listOf,setOf,arrayOf}", Gives: "{0..}"},
			{On: "java.lang.System.getenv", Asks: variable, Key: "{0}"},
			{On: "java.lang.System.getenv.{get,getOrDefault,containsKey}", Asks: variable, Key: "{0}"},
			{On: "java.lang.System.getProperty", Asks: setting, Key: "{0}"},
			{On: "java.lang.System.setProperty", Offers: setting, Key: "{0}"},
			{On: "java.util.ResourceBundle.getBundle", Gives: "java.util.ResourceBundle"},
			{On: "java.util.ResourceBundle.getString", Asks: translation, Key: "{0}"},
			{On: "org.eclipse.microprofile.config.inject.ConfigProperty", Asks: setting, Key: "{name}"},

			{On: "java.net.http.HttpRequest.newBuilder", Gives: javaRequest, Fields: fields{"url": "{0}", "method": "GET"}},
			{On: javaRequest + ".uri", Gives: javaRequest, Fields: fields{"url": "{0}", "method": "{$self.method}"}},
			{On: javaRequest + ".{GET,POST,PUT,DELETE,HEAD}", Gives: javaRequest, Fields: fields{"url": "{$self.url}", "method": "{$member}"}},
			{On: javaRequest + ".method", Gives: javaRequest, Fields: fields{"url": "{$self.url}", "method": "{0}"}},
			{On: javaRequest + ".{header,headers,setHeader,timeout,version,expectContinue}", Gives: "{$self}"},
			{On: javaRequest + ".build", Asks: route, Method: "{$self.method}", Key: "{$self.url}"},
		}},

		{Name: "Servlets", Family: "jvm", Specific: true, Rows: []row{
			{Extends: "{javax,jakarta}.servlet.{Filter,GenericFilter,http.HttpFilter}", Members: true, If: "{$subject:name:has(doFilter)}",
				Wraps: "{$root}", Through: "{$subject}"},
		}},

		{Name: "JAX-RS", Family: "jvm", Specific: true, TrimsSlash: true, Rows: []row{
			{On: "javax.ws.rs.Path", Is: "jakarta.ws.rs.Path"},
			{On: jaxRS + "ApplicationPath", Sets: "{$root}", Key: "{value:trim(*)|0:trim(*)}"},
			{On: "jakarta.ws.rs.Path", If: "{$subject:is(class)}", Unless: "{" + jaxClient + "}", Inherited: true,
				Mounts: "{$subject}", Router: "{$root}", Key: "{value|0}"},
			{On: jaxRS + "{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}", Unless: "{" + jaxClient + "}", Inherited: true, Offers: route, Method: "{$member}",
				Key: "{$subject" + jaxPath + ".value|$subject" + jaxPath + ".0|''}", Handler: "{$subject}", Router: "{$class}"},
			// A method with a path and no verb hands the rest of the path to the resource that it returns.
			{On: "jakarta.ws.rs.Path", If: "{$subject:is(function)}", Inherited: true,
				Unless: "{$subject:marked(" + jaxRS + "{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS})}",
				Mounts: "{$subject:returns:type:is(class)|$subject:param(-1):is(class)}", Router: "{$class}", Key: "{value|0}", Through: "{$subject}"},
			{Extends: jaxRS + "{container.Container{Request,Response}Filter,ext.ExceptionMapper}", Members: true,
				If: "{$subject:name:has(filter toResponse)}", Wraps: "{$root}", Through: "{$subject}"},

			{On: jaxRS + "{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}", If: "{" + jaxClient + "}", Asks: route, Method: "{$member}",
				Key: "{$class" + jaxPath + ".value|$class" + jaxPath + ".0|'.'}/{$subject" + jaxPath + ".value|$subject" + jaxPath + ".0|''}"},
			{On: "javax.ws.rs.client.WebTarget", Is: jaxTarget},
			{On: jaxRS + "client.ClientBuilder.{newClient,newBuilder.build} {org.glassfish.jersey.test.JerseyTest,io.dropwizard.testing.junit5.ResourceExtension}.client",
				Gives: "jakarta.ws.rs.client.Client"},
			{On: jaxRS + "client.Client.target {org.glassfish.jersey.test.JerseyTest,io.dropwizard.testing.{junit5.ResourceExtension,junit.ResourceTestRule}}.target",
				Gives: jaxTarget, Fields: fields{"url": "{0|'.'}"}},
			{On: jaxTarget + ".path", Gives: jaxTarget, Fields: fields{"url": "{$self.url|$self}/{0}"}},
			{On: jaxTarget + ".{get,post,put,delete,head,options}", Asks: route, Method: "{$member}", Key: "{$self.url|$self}"},
			{On: jaxTarget + ".method", Asks: route, Method: "{0}", Key: "{$self.url|$self}"},
			{On: jaxTarget + ".*", Gives: "{$self:is(" + jaxTarget + ")}"},
			{On: jaxTarget + ".*", Gives: jaxTarget},
		}},

		{Name: "REST Assured", Family: "jvm", Rows: restAssuredRows()},
	})
}

func restAssuredRows() []row {
	const (
		entries  = "io.restassured.{RestAssured,module.mockmvc.RestAssuredMockMvc,module.webtestclient.RestAssuredWebTestClient}"
		endpoint = "$class:marked(io.quarkus.test.common.http.TestHTTPEndpoint).value" + jaxPath + ".value"
	)
	return []row{
		{On: entries + ".{given,when,with}", Gives: restAssured},
		{On: "io.restassured.{specification.RequestSender,module.mockmvc.specification.MockMvcRequestSpecification}", Is: restAssured},
		{On: restAssured + ".basePath", Sets: "{$self}", Key: "{0}", Gives: "{$self:is(" + restAssured + ")}"},
		{On: entries + "." + verbs + " " + restAssured + "." + verbs, Unless: "{" + endpoint + "}", Asks: route, Method: "{$member}", Key: "{0|''}", Router: "{$self}"},
		{On: entries + "." + verbs + " " + restAssured + "." + verbs, Asks: route, Method: "{$member}", Key: "{" + endpoint + "}/{0|''}"},
		{On: entries + ".request " + restAssured + ".request", Asks: route, Method: "{0}", Key: "{1|''}", Router: "{$self}"},
		{On: restAssured + ".*", Gives: "{$self:is(" + restAssured + ")}"},
		{On: restAssured + ".*", Gives: restAssured},
	}
}

// perVerb returns a row for each of HTTP's common methods, which its names spell as <verb> or <Verb>. It is also any field "method".
func perVerb(r row) []row {
	var rows []row
	for _, verb := range strings.Fields("Get Post Put Patch Delete Head Options") {
		own := r
		own.On, own.Method = strings.NewReplacer("<Verb>", verb, "<verb>", strings.ToLower(verb)).Replace(r.On), strings.ToUpper(verb)
		if own.Fields = maps.Clone(r.Fields); own.Fields["method"] != "" {
			own.Fields["method"] = own.Method
		}
		rows = append(rows, own)
	}
	return rows
}
