package catalog

const (
	verbs      = "{get,post,put,patch,delete,head,options}"
	fastAPI    = "fastapi.APIRouter"
	starlette  = "starlette.routing.Router"
	flask      = "flask.Blueprint"
	httpClient = "httpx.Client"
	fieldAlias = "$subject.validation_alias:upper|$subject.alias:upper|$subject.env:upper"
)

func python() []group {
	return []group{
		{Name: "Python", Family: "python", Rows: []row{
			{On: "text.format text.__mod__", Gives: "{$self:format}"},
			{On: "text.{strip,rstrip,removesuffix}", If: "{0:has(/)}", Gives: "{$self:trim(/)}"},
			{On: "text.{lstrip,removeprefix}", If: "{0:has(/)}", Gives: "{$self:trimstart(/)}"},
			{On: "text.replace", Gives: "{$self:replace}"},
			{On: "text.lower", Gives: "{$self:lower}"},
			{On: "text.upper", Gives: "{$self:upper}"},
			{On: "text.join", If: "{$self:has(/)}", Gives: "{0:join(/)}"},
			{On: "list.{items,copy}", Gives: "{$self}"},
			{On: "list.values", Gives: "{$self:values}"},
			{On: "str list tuple sorted reversed", Gives: "{0}"},
			{On: "urllib.parse.urljoin", Gives: "{0:trim(/)}/{1:trimstart(/)}"},
			{On: "posixpath.join os.path.join", Gives: "{0..:join(/)}"},
			{On: "functools.partial", Gives: "{0}"},
			{On: "getattr", If: "{0:is(django.conf.settings)}", Asks: setting, Key: "{1}", Gives: "{1:constant(settings)|2}"},

			{On: "os.{getenv,environ.get}", Asks: variable, Key: "{0|key}", Gives: "{1|default}"},
			{On: "os.environ.{__getitem__,pop}", Asks: variable, Key: "{0}"},
			{On: "os.{putenv,environ.setdefault,environ.__setitem__}", Offers: variable, Key: "{0}"},
			{On: "environ.Env.{(),str,bool,int,float,list,dict,json,url,db,db_url,cache,cache_url,email,email_url,path} decouple.config starlette.config.Config.()",
				Asks: variable, Key: "{0}", Gives: "{default}"},
		}},

		{Name: "Pydantic", Family: "python", Rows: []row{
			{On: "pydantic.BaseSettings pydantic.v1.BaseSettings pydantic_settings.main.BaseSettings", Is: "pydantic_settings.BaseSettings"},
			{On: "pydantic_settings.SettingsConfigDict pydantic.ConfigDict", Gives: "pydantic.ConfigDict"},
			{On: "pydantic.Field", Unless: "{validation_alias|alias|env}", Gives: "{0|default}"},
			{On: "pydantic.AliasChoices", Gives: "{0..}"},
			{Extends: "pydantic_settings.BaseSettings", Variables: true, Unless: "{name:has(model_config)|" + fieldAlias + "}", Asks: variable,
				Key: "{$class.model_config.env_prefix:upper|$class.Config.env_prefix:upper|''}{name:upper}"},
			{Extends: "pydantic_settings.BaseSettings", Variables: true, Asks: variable, Key: "{" + fieldAlias + "}"},
		}},

		{Name: "requests and httpx", Family: "python", Rows: []row{
			{On: "requests requests.{Session,session,sessions.Session} httpx httpx.AsyncClient aiohttp.ClientSession " +
				"{fastapi,starlette}.testclient.TestClient async_asgi_testclient.TestClient", Is: httpClient},
			{On: "httpx.{Client,AsyncClient} aiohttp.ClientSession {fastapi,starlette}.testclient.TestClient", Sets: "{$result}", Key: "{base_url}"},
			{On: httpClient + "." + verbs, Asks: route, Method: "{$member}", Key: "{0|url}", Router: "{$self}", Follows: "{follow_redirects|allow_redirects|'true'}"},
			{On: httpClient + ".{request,stream,build_request}", Asks: route, Method: "{0|method}", Key: "{1|url}", Router: "{$self}"},
			{On: httpClient + ".websocket_connect", Asks: route, Method: "WEBSOCKET", Key: "{0|url}", Router: "{$self}"},
		}},

		{Name: "FastAPI and Starlette", Family: "python", Concatenates: true, Rows: []row{
			{On: "fastapi.{FastAPI,applications.FastAPI}", Is: fastAPI + " starlette.applications.Starlette"},
			{On: "fastapi.routing.APIRouter", Is: fastAPI},
			{On: fastAPI + " starlette.applications.Starlette", Is: starlette},
			{On: "starlette.applications.Starlette", Mounts: "{$result}", Router: "{$root}"},
			{On: "starlette.applications.Starlette.router", Is: fastAPI},
			{On: starlette, Mounts: "{routes|0:is(list)}", Router: "{$result}"},
			{On: starlette, Sets: "{$result}", Key: "{prefix}", Through: "{dependencies|middleware}"},
			{On: fastAPI + "." + verbs + " " + fastAPI + ".{trace,websocket}", Offers: route, Method: "{$member}", Key: "{0|path}",
				Handler: "{$subject}", Name: "{name|$subject:name}", Router: "{$self}", Through: "{dependencies}"},
			{On: fastAPI + ".api_route " + starlette + ".route", Offers: route, Method: "{methods|'GET'}", Key: "{0|path}",
				Handler: "{$subject}", Name: "{name|$subject:name}", Router: "{$self}", Through: "{dependencies}"},
			{On: fastAPI + ".add_api_route " + starlette + ".add_route", Offers: route, Method: "{methods|'GET'}", Key: "{0|path}",
				Handler: "{1|endpoint|route}", Name: "{name|1:name|endpoint:name}", Router: "{$self}", Through: "{dependencies}"},
			{On: starlette + ".websocket_route", Offers: route, Method: "WEBSOCKET", Key: "{0|path}", Handler: "{$subject}", Router: "{$self}"},
			{On: fastAPI + ".add_api_websocket_route " + starlette + ".add_websocket_route", Offers: route, Method: "WEBSOCKET",
				Key: "{0|path}", Handler: "{1|endpoint|route}", Router: "{$self}"},
			{On: "starlette.routing.Route fastapi.routing.APIRoute", Unless: "{1:is(class)|endpoint:is(class)}", Offers: route,
				Method: "{methods|'GET'}", Key: "{0|path}", Handler: "{1|endpoint}", Name: "{name|1:name|endpoint:name}"},
			{On: "starlette.routing.Route", If: "{1:is(class)|endpoint:is(class)}", Offers: route, Verbs: true,
				Method: "{methods}", Key: "{0|path}", Handler: "{1|endpoint}", Name: "{name|1:name|endpoint:name}"},
			{On: "starlette.routing.WebSocketRoute", Offers: route, Method: "WEBSOCKET", Key: "{0|path}", Handler: "{1|endpoint}"},
			{On: "starlette.routing.Mount", Mounts: "{routes|1|app}", Router: "{$result}", Key: "{0|path}", Name: "{name}:"},
			{On: fastAPI + ".include_router", Mounts: "{0|router}", Router: "{$self}", Key: "{prefix}", Through: "{dependencies}"},
			{On: starlette + ".mount", Mounts: "{1|app}", Router: "{$self}", Key: "{0|path}", Name: "{name}:"},
			{On: "starlette.applications.Starlette.add_middleware", Wraps: "{$self}", Through: "{dispatch|0}"},
			{On: "starlette.applications.Starlette.{middleware,exception_handler}", Wraps: "{$self}", Through: "{$subject}"},
			{On: "starlette.applications.Starlette.add_exception_handler", Wraps: "{$self}", Through: "{1|handler}"},
			{On: "fastapi.{,params.,param_functions.}{Depends,Security}", Runs: "{0|dependency}", Gives: "{0|dependency}"},
			{On: "starlette.middleware.Middleware fastapi.middleware.Middleware", Gives: "{0}"},
			{On: starlette + ".url_path_for {fastapi,starlette.requests,fastapi.requests}.Request.url_for", Asks: route, Link: true,
				Key: "{0:route|name:route}", Gives: "{0:route|name:route}"},
			{On: "{fastapi,starlette}.templating.Jinja2Templates.{TemplateResponse,get_template}", Asks: template, Key: "{name|0:is(text)|1}"},
			{On: "{fastapi,starlette.background}.BackgroundTasks.add_task starlette.background.BackgroundTask", Runs: "{0|func}"},
		}},

		{Name: "Flask", Family: "python", Specific: true, Rows: []row{
			{On: "{flask,flask.app,quart}.{Flask,Quart} flask.current_app", Is: "flask.Flask"},
			{On: "flask.Flask {flask.blueprints,quart,flask_smorest}.Blueprint", Is: flask},
			{On: "flask.Flask", Mounts: "{$result}", Router: "{$root}"},
			// An application is at the top, wherever it comes from.
			{On: "flask.Flask.register_blueprint", Mounts: "{$self}", Router: "{$root}"},
			{On: flask, Unless: "{$result:is(flask.Flask)}", Sets: "{$result}", Key: "{url_prefix}", Name: "{0|name}."},
			{On: flask + ".register_blueprint", Mounts: "{0|blueprint}", Router: "{$self}", Key: "{url_prefix}", Name: "{name}.", Replaces: true},
			{On: flask + ".route", Unless: "{$subject:is(class)}", Offers: route, Method: "{methods|'GET'}", Key: "{0|rule}",
				Handler: "{$subject}", Name: "{endpoint|$subject:name}", Router: "{$self}"},
			{On: flask + ".route", If: "{$subject:is(class)}", Offers: route, Verbs: true, Key: "{0|rule}",
				Handler: "{$subject}", Name: "{endpoint|$subject:name}", Router: "{$self}"},
			{On: flask + ".{get,post,put,patch,delete}", Offers: route, Method: "{$member}", Key: "{0|rule}",
				Handler: "{$subject}", Name: "{endpoint|$subject:name}", Router: "{$self}"},
			{On: flask + ".add_url_rule", Unless: "{view_func:is(flask.views.MethodView.as_view)|2:is(flask.views.MethodView.as_view)}", Offers: route,
				Method: "{methods|view_func:type.methods|'GET'}", Key: "{0|rule}", Router: "{$self}",
				Handler: "{view_func|2}", Name: "{endpoint|1|view_func.0|view_func:name|2:name}"},
			{On: flask + ".add_url_rule", If: "{view_func:is(flask.views.MethodView.as_view)|2:is(flask.views.MethodView.as_view)}", Offers: route, Verbs: true,
				Method: "{methods}", Key: "{0|rule}", Router: "{$self}", Handler: "{view_func|2}", Name: "{endpoint|1|view_func.0|2.0}"},
			{On: flask + ".{before_request,after_request,teardown_request,errorhandler,context_processor,url_value_preprocessor}",
				Wraps: "{$self}", Through: "{0:is(function)|$subject}"},
			{On: flask + ".{before_app_request,after_app_request,teardown_app_request,app_errorhandler,app_context_processor,teardown_appcontext}",
				Wraps: "{$root}", Through: "{0:is(function)|$subject}"},
			{On: "{flask,flask.helpers,quart}.url_for flask.Flask.url_for", Asks: route, Link: true, Key: "{0:route|endpoint:route}", Gives: "{0:route|endpoint:route}"},
			{On: "{flask,flask.templating,quart}.{render_template,stream_template} jinja2.Environment.{get_template,select_template}",
				Asks: template, Key: "{0|template_name_or_list}"},

			{On: "flask.Flask.config.{__getitem__,get}", Asks: setting, Key: "{0}", Gives: "{0:constant(config)}"},
			{On: "flask.Flask.config.{__setitem__,setdefault}", Offers: setting, Key: "{0}"},

			{On: "webtest.TestApp django_webtest.{WebTest.app,DjangoTestApp}", Is: "werkzeug.Client"},
			{On: "flask.Flask.test_client flask.testing.FlaskClient werkzeug.test.Client flask_testing.TestCase.client", Is: "werkzeug.Client"},
			{On: "werkzeug.Client." + verbs, Asks: route, Method: "{$member}", Key: "{0|path}", Follows: "{follow_redirects}"},
			{On: "werkzeug.Client.open", Asks: route, Method: "{method|'GET'}", Key: "{0|path}"},

			{On: "flask_{restful,restx,restplus}.Api flask_{restx,restplus}.Namespace", Is: "flask_restful.Api"},
			{On: "flask_{restful,restx,restplus}.Api", Unless: "{$result:is(flask_restx.Namespace flask_restplus.Namespace)}",
				Mounts: "{$result}", Router: "{0|app}", If: "{0|app}"},
			{On: "flask_restful.Api.init_app", Mounts: "{$self}", Router: "{0|app}"},
			{On: "flask_restful.Api", Sets: "{$result}", Key: "{prefix}"},
			{On: "flask_restful.Api.namespace", Gives: "flask_restx.Namespace", Mounts: "{$result}", Router: "{$self}", Key: "{path|0}"},
			{On: "flask_{restx,restplus}.Namespace", Sets: "{$result}", Key: "{path|0}"},
			{On: "flask_restful.Api.add_namespace", Mounts: "{0}", Router: "{$self}", Key: "{path|1}", Replaces: true},
			{On: "flask_restful.Api.add_resource", Offers: route, Verbs: true, Key: "{1..}", Handler: "{0}", Name: "{endpoint|0:name:lower}", Router: "{$self}"},
			{On: "flask_restful.Api.{route,resource}", Offers: route, Verbs: true, Key: "{0..}", Handler: "{$subject}", Router: "{$self}"},
		}},

		{Name: "blinker", Family: "python", Rows: []row{
			{On: "blinker.{Signal,NamedSignal,signal,Namespace.signal} flask.signals.Namespace.signal", Is: "blinker.Signal"},
			{On: "blinker.Signal.{connect,connect_via}", Offers: event, Key: "{$self}", Handler: "{0:is(function)|$subject}"},
			{On: "blinker.Signal.{send,send_async}", Asks: event, Key: "{$self}"},
		}},

		{Name: "Celery", Family: "python", Rows: []row{
			{On: "celery.{app.base.Celery,current_app}", Is: "celery.Celery"},
			{On: "celery.{shared_task,task,Celery.task}", Gives: "celery.Task", Offers: job, Key: "{name|$subject}", Handler: "{$subject}"},
			{On: "celery.{shared_task,task,Celery.task}", If: "{name}", Offers: job, Key: "{$subject}", Handler: "{$subject}"},
			{On: "celery.Task.{delay,apply_async,apply,s,si,signature,subtask,delay_on_commit,apply_async_on_commit,map,starmap,chunks}",
				Asks: job, Key: "{$self}"},
			{On: "celery.{Celery.send_task,signature}", Asks: job, Key: "{0|name}"},
		}},

		{Name: "pytest", Family: "python", Rows: []row{
			// The fixtures that parameters and strings name are ordinary references.
			{On: "pytest.fixture pytest_asyncio.fixture", If: "{autouse}", Runs: "{$subject}", BeforeTests: true},
			{On: "pytest.param", If: "{1}", Gives: "{0..}"},
			{On: "pytest.param", Gives: "{0}"},
			{On: "pytest.MonkeyPatch.setenv", Offers: variable, Key: "{0|name}"},
			// The extractor gives a fixture that the repository does not declare the name pytest.fixtures.NAME.
			{On: "pytest.fixtures.monkeypatch", Is: "pytest.MonkeyPatch"},
			{On: "pytest.fixtures.{client,admin_client,async_client}", Is: "django.test.Client"},
		}},
	}
}
