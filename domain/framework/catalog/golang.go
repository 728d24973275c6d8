package catalog

import "slices"

const (
	goVerbs   = "{Get,Post,Put,Patch,Delete,Head,Options,Connect,Trace}"
	goMethods = "{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,CONNECT,TRACE}"

	// goRouter stands for any router, each of which is an http.Handler that another can hold.
	goRouter = "net/http.Router"
	serveMux = "net/http.ServeMux"
	chi      = "github.com/go-chi/chi"
	gin      = "github.com/gin-gonic/gin"
	echo     = "github.com/labstack/echo"
	gorilla  = "github.com/gorilla/mux"
	viper    = "github.com/spf13/viper"
	resty    = "github.com/go-resty/resty"
)

// goHandles gives the rows of a call that takes an http.Handler as an argument. If that is a router, its routes are served there,
// under no prefix but that of http.StripPrefix. Otherwise the call offers a route.
func goHandles(offer row, argument, parent string) []row {
	inner := "{" + argument + ":holds(" + goRouter + ")}"
	mount := row{On: offer.On, Mounts: inner, Router: parent, Key: "{" + argument + ":holds(net/http.StripPrefix).0}", Through: "{" + argument + ":wrappers}"}
	offer.Offers, offer.Unless, offer.Handler, offer.Through = route, inner, "{"+argument+"}", mount.Through
	return []row{offer, mount}
}

func golang() []group {
	return []group{
		{Name: "Go", Family: "go", Standard: true, Rows: []row{
			{On: "fmt.Sprintf", Gives: "{0:format(%)}"},
			{On: "path.Join net/url.JoinPath", Gives: "{0:trim(/)}/{1..:trimstart(/):join(/)}"},
			{On: "strings.{TrimSuffix,TrimRight}", If: "{1:has(/)}", Gives: "{0:trim(/)}"},
			{On: "strings.{TrimPrefix,TrimLeft}", If: "{1:has(/)}", Gives: "{0:trimstart(/)}"},
			{On: "strings.Join", If: "{1:has(/)}", Gives: "{0:join(/)}"},
			{On: "strings.ToUpper", Gives: "{0:upper}"},
			{On: "strings.ToLower", Gives: "{0:lower}"},

			{On: "os.{Getenv,LookupEnv} syscall.Getenv reflect.StructTag.env", Asks: variable, Key: "{0}"},
			{On: "os.Setenv testing.{T,B,F,TB}.Setenv", Offers: variable, Key: "{0}"},
		}},

		{Name: "viper", Family: "go", Rows: []row{
			{On: viper + ".Viper", Is: viper},
			{On: viper + ".{New,NewWithOptions,GetViper}", Gives: viper + ".Viper"},
			{On: viper + ".Get{,String,Bool,Int,Int32,Int64,Uint,Uint16,Uint32,Uint64,Float64,Time,Duration,IntSlice,StringSlice,SizeInBytes} " +
				viper + ".{GetStringMap{,String,StringSlice},IsSet,Sub,UnmarshalKey}", Asks: setting, Key: "{0}"},
			{On: viper + ".{Set,SetDefault,BindPFlag,BindEnv}", Offers: setting, Key: "{0}"},
			{On: viper + ".BindEnv", Asks: variable, Key: "{1..}"},
		}},

		{Name: "net/http", Family: "go", Specific: true, Rows: slices.Concat([]row{
			{Reads: "net/http", If: "{$member:has(MethodGet MethodPost MethodPut MethodPatch MethodDelete MethodHead MethodOptions MethodConnect MethodTrace)}",
				Gives: "{$member:trimstart(Method):upper}"},
			{On: "net/http.HandlerFunc", Gives: "{0}"},
			{On: "net/http.{StripPrefix,TimeoutHandler,MaxBytesHandler}", Is: "net/http.Handler"},
			{On: serveMux + " " + chi + ".Router " + gin + ".Engine " + echo + ".Echo " + gorilla + ".Router", Is: goRouter},
			{On: "net/http.NewServeMux", Gives: serveMux},
			{On: "net/http.NewServeMux " + serveMux, Mounts: "{$result}", Router: "{$root}"},
			{On: "net/http.{ListenAndServe,Serve}", Wraps: "{1:holds(" + goRouter + ")}", Through: "{1:wrappers}"},
			{On: "net/http.ListenAndServeTLS", Wraps: "{3:holds(" + goRouter + ")}", Through: "{3:wrappers}"},
			{On: "net/http.Server", Wraps: "{Handler:holds(" + goRouter + ")}", Through: "{Handler:wrappers}"},

			// A test may serve a router that the application mounts under a prefix.
			{On: "net/http/httptest.New{,TLS,Unstarted}Server", Mounts: "{0:holds(" + goRouter + ")}", Router: "{$root}"},
			{On: goRouter + ".ServeHTTP", If: "{$file:is(test)}", Mounts: "{$self}", Router: "{$root}"},
			{On: "net/http.NewRequest", Asks: route, Method: "{0}", Key: "{1}", Follows: "true"},
			{On: "net/http.NewRequestWithContext", Asks: route, Method: "{1}", Key: "{2}", Follows: "true"},
			{On: "net/http/httptest.NewRequest", Asks: route, Method: "{0}", Key: "{1}"},
			{On: "net/http/httptest.NewRequestWithContext", Asks: route, Method: "{1}", Key: "{2}"},
			{On: "net/http.DefaultClient net/http/httptest.Server.Client", Is: "net/http.Client"},
			{On: "net/http/httptest.New{,TLS,Unstarted}Server", Gives: "net/http/httptest.Server"},
			{On: "net/http.{,Client.}{Get,Head,Post}", Asks: route, Method: "{$member}", Key: "{0}", Follows: "true"},
			{On: "net/http.{,Client.}PostForm", Asks: route, Method: "POST", Key: "{0}", Follows: "true"},
			{On: "net/http.Redirect", Asks: route, Link: true, Method: "GET", Key: "{2}", Quiet: true},
		},
			goHandles(row{On: serveMux + ".{Handle,HandleFunc}", Key: "{0}", Router: "{$self}", Subtree: true}, "1", "{$self}"),
			goHandles(row{On: "net/http.{,DefaultServeMux.}{Handle,HandleFunc}", Key: "{0}", Router: "{$root}", Subtree: true}, "1", "{$root}"),
		)},

		{Name: "resty", Family: "go", Rows: []row{
			{On: resty + "/v2", Is: resty},
			{On: resty + ".{New,NewWithClient}", Gives: resty + ".Client"},
			{On: resty + ".Client.{R,NewRequest}", Gives: resty + ".Request"},
			{On: resty + ".Request.{Set{Body,Result,Error,Context,AuthToken,BasicAuth,FormData,{Header,QueryParam,PathParam}{,s}},EnableTrace}", Gives: "{$self}"},
			{On: resty + ".Request." + goVerbs, Asks: route, Method: "{$member}", Key: "{0}"},
			{On: resty + ".Request.Execute", Asks: route, Method: "{0}", Key: "{1}"},
		}},

		{Name: "chi", Family: "go", Specific: true, Rows: slices.Concat([]row{
			{On: chi + "/v5", Is: chi},
			{On: chi + ".Mux", Is: chi + ".Router"},
			{On: chi + ".{NewRouter,NewMux}", Gives: chi + ".Router", Mounts: "{$result}", Router: "{$root}"},
			{On: chi + ".Router." + goVerbs, Offers: route, Method: "{$member}", Key: "{0}", Handler: "{1}", Through: "{1:wrappers}", Router: "{$self}"},
			{On: chi + ".Router.{Method,MethodFunc}", Offers: route, Method: "{0}", Key: "{1}", Handler: "{2}", Through: "{2:wrappers}", Router: "{$self}"},
			{On: chi + ".Router.Route", Gives: chi + ".Router", Passes: "{1}", Mounts: "{$result}", Router: "{$self}", Key: "{0}"},
			{On: chi + ".Router.Group", Gives: chi + ".Router", Passes: "{0}", Mounts: "{$result}", Router: "{$self}"},
			{On: chi + ".Router.With", Gives: chi + ".Router", Mounts: "{$result}", Router: "{$self}", Through: "{0..}"},
			{On: chi + ".Router.Use", Wraps: "{$self}", Through: "{0..}"},
			// Only chi's own routers know the prefix that they are mounted under.
			{On: chi + ".Router.Mount", Mounts: "{1:holds(" + chi + ".Router)}", Router: "{$self}", Key: "{0}", Through: "{1:wrappers}"},
			{On: chi + ".Router.Mount", Unless: "{1:holds(" + chi + ".Router)}", Mounts: "{1:holds(" + goRouter + ")}", Router: "{$root}",
				Key: "{1:holds(net/http.StripPrefix).0}", Through: "{1:wrappers}"},
			{On: chi + ".Router.Mount", Unless: "{1:holds(" + goRouter + ")}", Offers: route, Key: "{0:trim(/)}/*", Handler: "{1}", Router: "{$self}"},
		},
			goHandles(row{On: chi + ".Router.{Handle,HandleFunc}", Key: "{0}", Router: "{$self}"}, "1", "{$root}"),
		)},

		{Name: "gin", Family: "go", Specific: true, Rows: []row{
			{On: gin + ".{Engine,IRouter,IRoutes,Engine.RouterGroup}", Is: gin + ".RouterGroup"},
			{On: gin + ".{New,Default}", Gives: gin + ".Engine", Mounts: "{$result}", Router: "{$root}"},
			// An engine is at the top, wherever it comes from.
			{On: gin + ".Engine." + goMethods + " " + gin + ".Engine.{Any,Handle,Match,Group}", Mounts: "{$self}", Router: "{$root}"},
			{On: gin + ".HandlerFunc " + gin + ".{WrapF,WrapH}", Gives: "{0}"},
			{On: gin + ".RouterGroup." + goMethods + " " + gin + ".RouterGroup.Any", Gives: "{$self}",
				Offers: route, Method: "{$member}", Key: "{0}", Handler: "{-1}", Through: "{1..-1}", Router: "{$self}"},
			{On: gin + ".RouterGroup.{Handle,Match}", Gives: "{$self}", Offers: route, Method: "{0}", Key: "{1}", Handler: "{-1}", Through: "{2..-1}", Router: "{$self}"},
			{On: gin + ".RouterGroup.{Static,StaticFS}", Offers: route, Method: "GET HEAD", Key: "{0:trim(/)}/*filepath", Router: "{$self}"},
			{On: gin + ".RouterGroup.{StaticFile,StaticFileFS}", Offers: route, Method: "GET HEAD", Key: "{0}", Router: "{$self}"},
			{On: gin + ".RouterGroup.Group", Gives: gin + ".RouterGroup", Mounts: "{$result}", Router: "{$self}", Key: "{0}", Through: "{1..}"},
			{On: gin + ".RouterGroup.Use", Gives: "{$self}", Wraps: "{$self}", Through: "{0..}"},
			{On: gin + ".Context.Redirect", Asks: route, Link: true, Method: "GET", Key: "{1}", Quiet: true},
		}},

		{Name: "echo", Family: "go", Specific: true, Concatenates: true, Rows: []row{
			{On: echo + "/{v4,v5}", Is: echo},
			{On: echo + ".Echo", Is: echo + ".Router"},
			{On: echo + ".Group", Is: echo + ".Router"},
			{On: echo + ".New", Gives: echo + ".Echo", Mounts: "{$result}", Router: "{$root}"},
			{On: echo + ".Echo." + goMethods + " " + echo + ".Echo.{Any,Add,Match,Group}", Mounts: "{$self}", Router: "{$root}"},
			{On: echo + ".{HandlerFunc,MiddlewareFunc,WrapHandler,WrapMiddleware}", Gives: "{0}"},
			{On: echo + ".Router." + goMethods + " " + echo + ".Router.Any", Offers: route, Method: "{$member}", Key: "{0}", Handler: "{1}", Through: "{2..|1:wrappers}", Router: "{$self}"},
			{On: echo + ".Router.{Add,Match}", Offers: route, Method: "{0}", Key: "{1}", Handler: "{2}", Through: "{3..|2:wrappers}", Router: "{$self}"},
			{On: echo + ".Router.{Static,StaticFS}", Offers: route, Method: "GET", Key: "{0}*", Router: "{$self}"},
			{On: echo + ".Router.{File,FileFS}", Offers: route, Method: "GET", Key: "{0}", Router: "{$self}"},
			{On: echo + ".Router.Group", Gives: echo + ".Group", Mounts: "{$result}", Router: "{$self}", Key: "{0}", Through: "{1..}"},
			{On: echo + ".Echo.Host", Gives: echo + ".Group", Mounts: "{$result}", Router: "{$self}", Through: "{1..}"},
			{On: echo + ".Router.{Use,Pre}", Wraps: "{$self}", Through: "{0..}"},
			{On: echo + ".Context.Redirect", Asks: route, Link: true, Method: "GET", Key: "{1}", Quiet: true},
		}},

		// A route is built call by call, in any order. What Path or Methods starts is taken for a router, with one route that has no path of its own.
		{Name: "gorilla/mux", Family: "go", Rows: slices.Concat([]row{
			{On: gorilla + ".NewRouter", Gives: gorilla + ".Router", Mounts: "{$result}", Router: "{$root}"},
			{On: gorilla + ".Router.{StrictSlash,SkipClean,UseEncodedPath}", Gives: "{$self}"},
			{On: gorilla + ".Router.Use", Wraps: "{$self}", Through: "{0..}"},
			{On: gorilla + ".MiddlewareFunc", Gives: "{0}"},
			{On: gorilla + ".Router.{Handle,HandleFunc}", Gives: gorilla + ".Route"},
			{On: gorilla + ".Router.{NewRoute,Path,PathPrefix,Methods,Name,Host,Headers,Queries,Schemes,MatcherFunc}",
				Gives: gorilla + ".Route", Mounts: "{$result}", Router: "{$self}"},
			{On: gorilla + ".Router.{Path,PathPrefix}", Sets: "{$result}", Key: "{0}"},
			{On: gorilla + ".Router.Methods", Sets: "{$result}", Method: "{0..}"},
			{On: gorilla + ".Route.{Path,PathPrefix,Methods,Name,Host,Headers,HeadersRegexp,Queries,Schemes,MatcherFunc,Handler,HandlerFunc}", Gives: "{$self}"},
			{On: gorilla + ".Route.{Path,PathPrefix}", Sets: "{$self}", Key: "{0}"},
			{On: gorilla + ".Route.Methods", Sets: "{$self}", Method: "{0..}"},
			{On: gorilla + ".Route.Name", If: "{$self:chain(Handle HandleFunc)}", Sets: "{$self}", Name: "{0}"},
			{On: gorilla + ".Route.Subrouter", Gives: gorilla + ".Router", Mounts: "{$result}", Router: "{$self}"},
			{On: gorilla + ".Router.Get", Asks: route, Link: true, Key: "{0:route}"},
		},
			goHandles(row{On: gorilla + ".Router.{Handle,HandleFunc}", Key: "{0}", Router: "{$self}"}, "1", "{$root}"),
			goHandles(row{On: gorilla + ".Route.{Handler,HandlerFunc}", If: "{$self:chain(PathPrefix)}", Router: "{$self}", Subtree: true}, "0", "{$root}"),
			goHandles(row{On: gorilla + ".Route.{Handler,HandlerFunc}", If: "{$self:chain(NewRoute Path Methods Name Host)}", Router: "{$self}"}, "0", "{$root}")[:1],
		)},
	}
}
