package catalog

import (
	"slices"
	"strings"
)

// Ruby's self.NAME is a method that is called with no receiver, and that the repository does not define.
const (
	railsVerbs     = "self.{get,post,put,patch,delete,options}"
	railsRoutes    = railsVerbs + " self.{match,root}"
	railsResources = "self.{resources,resource}"
	railsScopes    = "self.{scope,namespace,with_options,defaults}"
	inRailsRoutes  = "{$block.router|$file:name:find(config/routes)}"
	railsRouter    = "{$block.router|$file}"
	// railsFolder is that of the templates of the controller at hand.
	railsFolder = "{$file:name:find(controllers/.*_controller.rb$):trimstart(controllers/):trim(_controller.rb)}"
	activeJob   = "ActiveJob.Base"
)

func ruby() []group {
	return []group{
		{Name: "Ruby", Family: "ruby", Rows: []row{
			{On: "text.{to_s,to_sym} list.{to_a,compact,flatten}", Gives: "{$self}"},
			{On: "text.downcase", Gives: "{$self:lower}"},
			{On: "text.pluralize", Gives: "{$self:plural}"},
			{On: "text.singularize", Gives: "{$self:singular|$self}"},
			{On: "list.keys", Gives: "{$self:keys}"},
			{On: "list.values", Gives: "{$self:values}"},
			{On: "self.{format,sprintf}", Gives: "{0:format(%)}"},
			{On: "self.{proc,lambda}", Gives: "{block}"},
			{On: "ENV.{[],key?,include?}", Asks: variable, Key: "{0}"},
			{On: "ENV.fetch", Asks: variable, Key: "{0}", Gives: "{1}"},
			{On: "ENV.[]=", Offers: variable, Key: "{0}"},

			{On: "{Faraday,HTTParty,HTTP,RestClient,Excon}." + verbs, Asks: route, Method: "{$member}", Key: "{0}"},
			{On: "I18n.{t,t!,translate,translate!}", Asks: translation, Key: "{$result.scope|''}{0}", Fields: fields{"scope": "{scope:is(list):join(.)|scope}."}},
		}},

		{Name: "Rails", Family: "ruby", TrimsSlash: true, Specific: true, Formats: true, Rows: slices.Concat(
			railsScopeRows(), railsVerbRows(), railsResourceRows(), railsRequestRows(), railsControllerRows(), deviseRows())},

		{Name: "Active Job and Sidekiq", Family: "ruby", Rows: []row{
			{On: "Sidekiq.{Worker,Job}", Is: activeJob},
			{Extends: activeJob, If: "{$subject.perform}", Offers: job, Key: "{$subject}", Handler: "{$subject.perform}"},
			{On: activeJob + ".set", Gives: "{$self}"},
			{On: activeJob + ".perform_{later,now,async,in,at,inline,sync,bulk} " + activeJob + ".enqueue", Asks: job, Key: "{$self:type}"},
		}},
	}
}

// railsScopeRows give the blocks of a routes file the fields that the routes in them are made of:
//
//	router               the top of all routes, or an engine
//	path, module, as     what goes before a path, a controller and a name
//	top, topAs           the path and the name without the resources around, for shallow ones
//	controller, action, to, via, only, except, shallow     the defaults of those options
//	nounAs, noun         what a name ends in, in a block of a member or a collection, where onLevel is set
func railsScopeRows() []row {
	const draw = ".routes.{draw,append,prepend}"
	return []row{
		{On: "Rails.{application,Application}" + draw + " self" + draw, Passes: "{block}", Fields: fields{"router": "{$root}"}},
		{On: "Rails.Engine" + draw, Passes: "{block}", Fields: fields{
			"router": "{$self:type}", "module": "{$self:type:defined(engine):is(class module):name:snake}/"}},
		{On: "self.isolate_namespace", Defines: "engine", Key: "{$class}", Handler: "{0}"},
		{On: "self.config.api_only=", Defines: "rails", Key: "api_only", Handler: "{0}"},
		{On: "self.draw", Passes: "{$result.drawn:file}", Fields: fields{"drawn": "config/routes/{0}.rb"}},
		{On: "self.concern", Defines: "concern", Key: "{0}", Handler: "{block|1}"},
		{On: "self.concerns", Passes: "{0..:defined(concern)}"},
		{On: railsResources, Passes: "{concerns:defined(concern)}"},
		{On: railsScopes + " " + railsResources + " self.{controller,shallow,member,collection,new}", Passes: "{block}"},

		{On: "self.namespace", Fields: fields{"module": "{$block.module|''}{module|0}/", "prefix": "{as|0}"}},
		{On: "self.namespace", Unless: "{$block.onLevel}", Fields: fields{"noun": "{''}"}},
		{On: "self.scope", Fields: fields{"prefix": "{as|''}"}},
		{On: "self.{scope,namespace}", Fields: fields{"path": "{$block.path|''}/{path|0}", "top": "{$block.top|''}/{shallow_path|path|0}"}},
		{On: "self.{scope,namespace}", If: "{$result.prefix}", Fields: fields{
			"as": "{$block.as|''}{$result.prefix}_", "nounAs": "{$block.nounAs|''}{$result.prefix}_", "topAs": "{$block.topAs|''}{shallow_prefix|$result.prefix}_"}},
		{On: railsScopes + " " + railsResources + " " + railsRoutes, Fields: fields{"module": "{$block.module|''}{module}/", "shallow": "{shallow}"}},
		{On: railsScopes, Fields: fields{
			"controller": "{controller|defaults.controller}", "action": "{action}", "to": "{to}", "via": "{via}", "only": "{only}", "except": "{except}"}},
		{On: "self.controller", Fields: fields{"controller": "{0}"}},
		{On: "self.shallow", Fields: fields{"shallow": "true"}},

		{On: "self.mount", If: "{0.0:is(Rails.Engine)|0:is(Rails.Engine)}", Mounts: "{0.0|0}", Router: railsRouter, Key: "{$block.path|''}/{at:trimstart(/)|0.1:trimstart(/)}"},
		{On: "self.mount", If: inRailsRoutes, Unless: "{0.0:is(Rails.Engine)|0:is(Rails.Engine)}", Offers: route, Subtree: true,
			Handler: "{0.0|0}", Router: railsRouter, Key: "{$block.path|''}/{at:trimstart(/)|0.1:trimstart(/)}"},
	}
}

func railsVerbRows() []row {
	var rows []row
	for _, level := range []string{"member", "collection", "new"} {
		at := fields{
			"path": "{$block." + level + "}", "nounAs": "{$block." + level + "As}", "noun": "{$block." + level + "Noun|$block.one}",
			"as": "{$block.collectionAs}", "onLevel": "true"}
		rows = append(rows, row{On: "self." + level, Fields: at}, row{On: railsRoutes, If: "{on:has(" + level + ")}", Fields: at})
	}
	const target = "$result.target:is(text):split(#)"
	rows = append(rows, []row{
		{On: "self.root", Fields: fields{"target": "{to|0}", "written": "{''}", "word": "{as|'root'}", "method": "{via|'GET'}"}},
		{On: "self.match", Fields: fields{"method": "{via|$block.via}"}},
		{On: railsRoutes, Fields: fields{"target": "{to|0.1|$block.to}", "written": "{0.0|0}", "method": "{$member}"}},
		// A standard action adds nothing to the path or the name of its member or collection.
		{On: railsRoutes, If: "{$result.noun}", Fields: fields{"standard": "{$result.written:has(index create new show update destroy)}"}},
		{On: railsRoutes, If: "{$result.standard}", Fields: fields{"word": "{as|''}"}},
		{On: railsRoutes, If: "{$result.standard:is(atom)}", Fields: fields{"segment": "{path|''}"}},
		{On: railsRoutes, Fields: fields{
			"segment": "{path|$result.written}", "url": "{$result.path|''}/{$result.segment}",
			"word": `{as|$result.written:find(^[-\w/]*$):trimstart(/):trim(/):replace(/ _):replace(- _)}`}},
		{On: railsRoutes, If: "{$result.noun}", Fields: fields{"routeName": "{$result.word}_{$result.nounAs}{$result.noun}"}},
		{On: railsRoutes, Fields: fields{"routeName": "{$result.as|''}{$result.word}"}},

		{On: railsRoutes, If: "{$result.target}", Unless: "{$result.target:is(text)}", Fields: fields{
			"handler": "{$result.target:is(function class)|''}", "controller": "{''}", "action": "{''}"}},
		{On: railsRoutes, If: "{" + target + ".1}", Fields: fields{"controller": "{" + target + ".0}", "action": "{" + target + ".1}"}},
		{On: railsRoutes, If: `{$result.written:find(^/?[-\w]+/[-\w/]+$)}`, Unless: "{$result.target|action|$block.action}", Fields: fields{
			"controller": "{$result.written:find(.*/):trim(/):trimstart(/):replace(- _)}", "action": "{$result.written:split(/).-1:replace(- _)}"}},
		{On: railsRoutes, Fields: fields{
			"controller": "{controller|defaults.controller}",
			"action":     "{action|$result.target|defaults.action|$block.action|$result.written:trimstart(/):replace(- _)}",
			"handler":    "{$result.class:member($result.action)|$result.class}",
			"names":      "{$result.routeName:trim(_):trimstart(_)|''} {$result.qualified|''}#{$result.action}"}},

		{On: railsRoutes + " " + railsResources, Fields: fields{"qualified": "{$result.controller:find(^/.*):trimstart(/)}"}},
		{On: railsRoutes + " " + railsResources, Fields: fields{
			"qualified": "{$result.module|''}{$result.controller}", "file": "controllers/{$result.qualified}_controller.rb", "class": "{$result.file:file:type|''}"}},
		{On: railsRoutes, Fields: fields{"qualified": "{$result.module:trim(/)}"}},
	}...)
	return append(rows, row{
		On: railsRoutes, If: inRailsRoutes, Offers: route, Router: railsRouter,
		Method: "{$result.method}", Key: "{$result.url:optional}", Handler: "{$result.handler}", Name: `{$result.names:split( ):find(^[^#].*)}`,
	})
}

func railsResourceRows() []row {
	const all = "index create new edit show update destroy"
	rows := []row{
		{On: railsResources, Fields: fields{
			"name": "{$each|0}", "called": "{as|$result.name}", "collectionAs": "{$block.as|''}", "onLevel": "{''}", "segment": "{path|$result.name}",
			"collection": "{$block.path|''}/{$result.segment}", "new": "{$result.collection}/{path_names.new|'new'}", "newAs": "new_{$block.as|''}", "nounAs": "{$result.memberAs}",
			"memberName": "{$result.memberAs}{$result.one}", "as": "{$result.memberName}_", "wanted": "{only}", "unwanted": "{except}"}},
		{On: railsResources, Unless: "{only|except}", Fields: fields{"wanted": "{$block.only}", "unwanted": "{$block.except}"}},
		{On: railsResources, If: "{'api_only':defined(rails):has(true)}", Fields: fields{"wanted": "{'index create show update destroy':split( )}"}},
		{On: railsResources, Fields: fields{"wanted": "{'" + all + "':split( )}", "unwanted": "{''}",
			// Where a part of only: or except: is unknown, each action may be there, under a router that is unknown.
			"doubt": `{$result.wanted:find(\x00):last|$result.unwanted:find(\x00):last|''}`}},

		{On: "self.resources", If: "{$result.shallow}", Fields: fields{"base": "{$block.top|''}/{$result.segment}", "memberAs": "{$block.topAs|''}"}},
		{On: "self.resources", If: "{$result.called:singular}", Fields: fields{"collectionNoun": "{$result.called}"}},
		{On: "self.resources", Fields: fields{
			"controller": "{controller|$result.name}", "one": "{$result.called:singular|$result.called}", "noun": "{''}",
			"base": "{$result.collection}", "memberAs": "{$block.as|''}", "collectionNoun": "{$result.called}_index",
			"member": "{$result.base}/:{param|'id'}", "path": "{$result.base}/:{$result.one}_{param|'id'}"}},
		{On: "self.resource", Fields: fields{
			"controller": "{controller|$result.name:plural}", "one": "{$result.called}", "noun": "{$result.one}",
			"memberAs": "{$block.as|''}", "collectionNoun": "{$result.one}", "member": "{$result.collection}", "path": "{$result.collection}"}},
	}
	for _, r := range []struct{ action, method, path, name string }{
		{"index", "GET", "{$result.collection}", "{$result.collectionAs}{$result.collectionNoun}"},
		{"create", "POST", "{$result.collection}", "{$result.collectionAs}{$result.collectionNoun}"},
		{"new", "GET", "{$result.new}", "{$result.newAs}{$result.one}"},
		{"edit", "GET", "{$result.member}/{path_names.edit|'edit'}", "edit_{$result.memberName}"},
		{"show", "GET", "{$result.member}", "{$result.memberName}"},
		{"update", "PATCH,PUT", "{$result.member}", "{$result.memberName}"},
		{"destroy", "DELETE", "{$result.member}", "{$result.memberName}"},
	} {
		on := railsResources
		if r.action == "index" {
			on = "self.resources"
		}
		rows = append(rows, row{
			On: on, Each: "{0..}", If: "{$result.has_" + r.action + "}", Unless: "{$result.unwanted:has(" + r.action + ")}",
			Offers: route, Router: "{$result.doubt:is(unknown)|$block.router|$file}", Method: r.method, Key: "{$result." + r.action + "Path:optional}",
			Handler: "{$result.class." + r.action + "|$result.class}", Name: "{$result." + r.action + "Names:split( )}",
		}, row{On: on, If: inRailsRoutes, Fields: fields{
			"has_" + r.action: "{$result.wanted:has(" + r.action + `)|$result.wanted:find(\x00):last|''}`, r.action + "Path": r.path, r.action + "Names": r.name + " {$result.qualified}#" + r.action,
		}})
	}
	return rows
}

// railsRequestRows are the asks for routes. A controller's test asks by the name "posts#show", which each route has as well.
func railsRequestRows() []row {
	const (
		requests = "self." + verbs
		helpers  = "{self,self.{main_app,helpers,url_helpers},Rails.application.routes.url_helpers}.*_{path,url}"
		named    = "{$member:trim(_path):trim(_url):route}"
	)
	return []row{
		{On: helpers, Asks: route, Link: true, Quiet: true, Key: named, Gives: named},
		{On: "self.tests", Defines: "tested", Key: "{$class}", Handler: "{0:source}"},
		{On: requests + " self.process", Fields: fields{
			"tested": `{$class:defined(tested):is(module):name:find(controllers/.*):trimstart(controllers/):trim(_controller.rb)}#{0:is(text):find(^\w+$)}`}},
		{On: requests + " self.process", Fields: fields{
			"tested": `{$file:name:find(controllers/.*|functional/.*):find(/.*_controller):trimstart(/):trim(_controller)}#{0:is(text):find(^\w+$)}`}},
		{On: requests, If: "{$file:is(test)}", Unless: "{$block.router|block|$result.tested}", Asks: route, Method: "{$member}", Key: "{0}"},
		{On: requests + " self.process", If: "{$file:is(test)}", Unless: "{$block.router}", Asks: route, Key: "{$result.tested:route}"},
		{On: "self.visit", If: "{$file:is(test)}", Asks: route, Method: "GET", Key: "{0}", Follows: "true"},
	}
}

// deviseRows make the routes of each module that a model takes from Devise.
func deviseRows() []row {
	const on = "self.devise_for"
	rows := []row{
		{On: "self.devise", Defines: "devise", Key: "{$class:name:snake}", Handler: "{0..}"},
		{On: on, Fields: fields{
			"name": "{$each|0}", "one": "{$block.as|''}{singular|$result.name:singular|$result.name}", "base": "{$block.path|''}/{path|$result.name}",
			"modules": "{class_name:split(::).-1:snake:defined(devise)|$result.name:singular:defined(devise)|''}"}},
	}
	for _, c := range []struct{ module, controller, routes string }{
		{"database_authenticatable", "session", "new GET sign_in new_ create POST sign_in - destroy DELETE sign_out destroy_"},
		{"recoverable", "password", "new GET password/new new_ edit GET password/edit edit_ update PATCH,PUT password - create POST password -"},
		{"registerable", "registration", "cancel GET cancel cancel_ new GET sign_up new_ edit GET edit edit_ update PATCH,PUT - - destroy DELETE - - create POST - -"},
		{"confirmable", "confirmation", "new GET confirmation/new new_ show GET confirmation - create POST confirmation -"},
	} {
		spellings := c.controller + " " + c.controller + "s"
		rows = append(rows,
			row{On: on, If: "{only}", Unless: "{only:has(" + spellings + ")}", Fields: fields{c.module: "{''}"}},
			row{On: on, Fields: fields{
				c.module: "{$result.modules:has(" + c.module + ")|''}", c.controller: "controllers/{controllers." + c.controller + "s}_controller.rb"}})
		// Each route is an action, a method, a path and the start of a name. A dash is an empty one.
		for r := range slices.Chunk(strings.Fields(c.routes), 4) {
			first, rest, _ := strings.Cut(strings.Trim(r[2], "-"), "/")
			if first != "" {
				first = "{path_names." + first + "|'" + first + "'}"
			}
			class := "$result." + c.controller + ":file:type"
			rows = append(rows, row{
				On: on, Each: "{0..}", If: "{$result." + c.module + "}", Unless: "{skip:has(all " + spellings + ")}", Offers: route, Router: railsRouter, Method: r[1],
				Key: "{$result." + c.controller + r[0] + ":optional}", Handler: "{" + class + "." + r[0] + "|" + class + "}", Name: strings.Trim(r[3], "-") + "{$result.one}_" + c.controller,
				Fields: fields{c.controller + r[0]: "{$result.base}/" + first + "/" + rest},
			})
		}
	}
	return rows
}

func railsControllerRows() []row {
	const (
		filters = "{,prepend_,append_}{before,after,around}_{action,filter}"
		renders = "self.{render,render_to_string}"
		view    = "$file:name:find(views/[^.]*):trimstart(views/)"
	)
	return []row{
		{On: "self." + filters, Wraps: "{$class}", Through: "{$class:member(0..)}", Only: "{only}", Except: "{except}"},
		{On: "self.skip_{before,after,around}_{action,filter}", Unless: "{if|unless}", Wraps: "{$class}", Skips: true, Through: "{$class:member(0..)}", Only: "{only}", Except: "{except}"},
		{On: "self.{config,config.app_middleware}.middleware.{use,insert,insert_before,insert_after,unshift} Rails.application.config.middleware.{use,insert,insert_before,insert_after}",
			Wraps: "{$root}", Through: "{1:is(class).call|0:is(class).call}"},

		{On: renders, Fields: fields{"named": "{template|partial|action|0:is(text)}", "here": railsFolder + "/{$result.named}"}},
		{On: renders, Fields: fields{"here": "{" + view + ":find(.*/)}{$result.named}"}},
		{On: renders, Asks: template, Key: "{$result.named:find(.*/.*):trimstart(/)|$result.here}"},
		{Files: "**/app/controllers/**_controller.rb **/app/mailers/**.rb", Members: true, Asks: template, Quiet: true, Key: "{1}/{$subject:name}"},

		{On: "self.{t,translate}", Fields: fields{"here": railsFolder + ".{$caller:name}{0:find(^[.].*)}", "scoped": "{scope:is(list):join(.)|scope}.{0}"}},
		{On: "self.{t,translate}", Fields: fields{"here": "{" + view + ":replace(/_ /)}{0:find(^[.].*)}"}},
		{On: "self.{t,translate}", Asks: translation, Key: "{$result.here:replace(/ .)|$result.scoped|0:find(^[^.].*)}"},
	}
}
