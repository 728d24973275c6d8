package convention

import (
	"bytes"
	"path"
	"regexp"
	"strings"

	"jarvis/domain/facts"
)

// TypeScript is the conventions of TypeScript.
var TypeScript = register(Language{
	Name: "typescript", Family: "js", Tag: "ts", Extensions: words(".ts .tsx .mts .cts"), UnparsedExtensions: words(".astro .coffee .mdx"),
	Names:    Names{ModuleValues: true, BareInterfaces: true, Bases: scriptBases, Access: byKeyword, ImplicitValue: isUnnumbered},
	Loading:  Loading{Bundled: true, ErasedTypes: true, TwinScope: sameModule, Reexports: func(*facts.Outline, *facts.Binding) bool { return true }},
	Text:     Text{Line: slashes.Line, Open: "/*", Close: "*/", EitherQuote: true, NoSemicolons: true, Templates: true, Regexps: true},
	Literals: Literals{Hole: "${", HoleQuotes: "`"},
	Calls:    Calls{Lenient: true, NeedsField: isRequiredProperty},
	Packages: Packages{Manager: "npm", Formats: words("npm")},
	Tests:    Tests{Nested: true, Follows: []string{".redirects("}, Runner: scriptRunner, Command: scriptTest},
	Dead: &Liveness{
		Dynamic: true, Structural: true,
		Configurations: patterns("*.config.* *.conf.* *.setup.* .*rc.* *.d.ts *.d.mts *.d.cts gulpfile.* plopfile.* Gruntfile.* knexfile.*"),
		Bundlers:       patterns("vite.config.* webpack*.js webpack*.ts rollup*.config.*"),
		IsAmbient: func(text []byte) bool {
			return bytes.Contains(text, []byte("declare ")) && ambient.Match(text)
		},
		Reflections: []Reflection{
			{Marks: "[", Key: 1, MayRead: true},
			{Marks: "Reflect.get", Holder: 1, Key: 2, MayRead: true},
			{Marks: "spyOn sinon.stub sinon.spy mock.method", Holder: 1, Key: 2},
			{Marks: "import require meta.glob meta.globEager require.context", Picks: LoadsFiles, Key: 1},
			{Marks: "requireDir requireDirectory requireAll importDir", Picks: LoadsFiles, Key: 1, Folder: true},
			{Marks: "(__dirname) (import.meta.dirname)", Picks: ListsFiles},
			{Marks: "readdir readdirSync opendir glob globSync glob.sync globby fg fg.sync", Picks: ListsFiles, Key: 1},
			{Marks: "readFile readFileSync existsSync stat statSync lstatSync mkdir mkdirSync writeFile writeFileSync express.static", Picks: ReadsFiles, Key: 1},
		},
		IsScript: func(text []byte) bool {
			return bytes.Contains(text, []byte("require.main ==")) || bytes.Contains(text, []byte("import.meta.main"))
		},
		Enter:      enterNPM,
		Loose:      looseScript,
		Frameworks: scriptFrameworks,
		Protocols: words(`toString toJSON valueOf then next return throw handleEvent connectedCallback disconnectedCallback attributeChangedCallback
			observedAttributes`),
		ProtocolPrefixes: []string{"["},
		PlainDecorators:  words("override deprecated action bound computed observable autobind"),
		PlainBases:       words("Error TypeError"),
		HarmlessCalls: words(`Map Set WeakMap RegExp Symbol Date Number String Boolean parseInt freeze compile getLogger object join keys values
			createContext memo forwardRef lazy styled ref shallowRef reactive computed writable readable derived $state $derived`),
		DoubtMember: doubtDuckTyped(`install apply update destroy dispose onAdd onRemove selectNode deselectNode stopEvent ignoreMutation`, "a library"),
		PureExports: true,
		Exposers:    []Exposer{{Uses: []string{"comlink.expose"}, Reaches: isOpenMethod}},
		NamedBy: func(o *facts.Outline, d *facts.Decl, member bool) Texts {
			switch {
			case member || o.Package != "":
				return AllTexts
			case o.Language == "vue" || o.Language == "svelte": // as in ref="input" and is="Card"
				return OwnStrings
			case d.Flags.Has(facts.Exported) && d.IsFunction():
				return OtherFiles
			}
			return 0
		},
	},
})

// JavaScript is the conventions of JavaScript, where a function takes any number of arguments.
var JavaScript = like(TypeScript, "javascript", func(l *Language) {
	l.Tag, l.Extensions = "js", words(".js .jsx .mjs .cjs")
	l.Names.Dynamic = true
	l.Calls.MayFit = func(*facts.Decl, []*facts.Expr) bool { return true }
})

// Vue and Svelte are the conventions of components.
var (
	Vue    = like(JavaScript, "vue", component(".vue"))
	Svelte = like(JavaScript, "svelte", component(".svelte"))
)

func component(extension string) func(*Language) {
	return func(l *Language) { l.Extensions, l.Dead.MissesUses = words(extension), true }
}

var ambient = regexp.MustCompile(`(?m)^declare (?:global|module|namespace) `)

func enterNPM(p Package) {
	for _, target := range p.Settings("source", "types", "typings", "module", "main", "bin", "exports") {
		if before, _, pattern := strings.Cut(target, "*"); pattern {
			p.Publish(func(f File) bool { return strings.HasPrefix(WithoutRoots(f.Local), WithoutRoots(before)) })
		} else {
			p.PublishModule("./"+strings.TrimPrefix(target, "./"), "", "named by "+path.Join(p.Dir(), "package.json"))
		}
	}
}

// served files are sent to browsers as they are, by a path that may be computed anywhere.
var served = patterns("public/ static/ assets/ templates/ www/ **/app/javascript/")

var runByHand = patterns("scripts/ script/ bin/ tools/")

func looseScript(_ Package, f File) string {
	if f.Language == "javascript" && served.Cover(f.Path) {
		return "it may be served as it is"
	} else if f.Calls && (!f.Exports || runByHand.Cover(f.Local)) {
		return "it runs code when loaded, so it may be a script"
	}
	return ""
}

func scriptRunner(repo Repository, file string) Runner {
	for _, manifest := range repo.Above(file, "package.json") {
		for _, name := range []string{"vitest", "jest", "mocha"} {
			if requires(repo, manifest, name) {
				return Runner{Name: name, Dir: path.Dir(manifest)}
			}
		}
	}
	return Runner{Name: "npm", Dir: path.Dir(nearest(repo, file, "package.json"))}
}

// plainTitle matches a test whose title is known whole: no template, escape or clipping changes it.
var plainTitle = regexp.MustCompile(`^(?:it|test)\("([^%$\\…]+)"\)$`)

func scriptTest(r Runner, tests []Test) []string {
	files := r.files(tests)
	command, filter := []string{"npx", r.Name}, "-t"
	switch {
	case r.Name == "npm":
		return append([]string{"npm", "test", "--"}, files...)
	case r.Name == "vitest":
		command = append(command, "run")
	case r.Name == "mocha":
		filter = "--grep"
	case len(tests) > 0:
		command = append(command, "--runTestsByPath")
	}
	if len(tests) == 0 {
		return command
	}
	command = append(command, files...)
	names := each(tests, Test.name)
	for i, name := range names {
		title := plainTitle.FindStringSubmatch(name)
		if title == nil {
			return command
		}
		names[i] = strings.ReplaceAll(regexp.QuoteMeta(title[1]), " ", `\s+`)
	}
	return append(command, filter, "("+strings.Join(names, "|")+")")
}

var scriptFrameworks = []Framework{
	{
		Name:    "JavaScript's conventions",
		Exports: patterns("/index.* /src/index.* /lib/index.* /mod.ts /worker.* /src/worker.*"),
		Runs:    patterns("/main.* /app.* /server.* /cli.* /src/main.* /src/app.* /src/server.* /src/cli.*"),
	},
	{Name: "React", Requires: "react preact", Hooks: words(`render componentDidMount componentDidUpdate componentWillUnmount
		shouldComponentUpdate componentDidCatch getDerivedStateFromProps getDerivedStateFromError getSnapshotBeforeUpdate propTypes defaultProps contextType displayName`)},
	{Name: "Next.js", Requires: "next", Exports: patterns(`/pages/ /src/pages/ /middleware.* /src/middleware.* /proxy.* /src/proxy.*
		instrumentation.* instrumentation-client.* mdx-components.* **/app/**/page.* **/app/**/layout.* **/app/**/route.* **/app/**/loading.*
		**/app/**/error.* **/app/**/global-error.* **/app/**/not-found.* **/app/**/template.* **/app/**/default.* **/app/**/sitemap.*
		**/app/**/robots.* **/app/**/manifest.* **/app/**/icon.* **/app/**/apple-icon.* **/app/**/*-image.* **/app/**/forbidden.* **/app/**/unauthorized.*`)},
	{
		Name: "NestJS", Requires: "@nestjs/*", Exports: patterns("*.entity.* migrations/"),
		Decorators: words(`Get Post Put Patch Delete All Head Options Sse Query Mutation Subscription ResolveField MessagePattern EventPattern
			SubscribeMessage Cron Interval Timeout OnEvent Process`),
		Hooks: words("onModuleInit onModuleDestroy onApplicationBootstrap onApplicationShutdown canActivate intercept transform catch use validate configure"),
	},
	{
		Name: "Angular", Requires: "@angular/core", Runs: patterns("main.ts main.server.ts polyfills.ts"),
		Exports: patterns("environments/ public-api.ts public_api.ts"), Decorators: words("HostListener HostBinding Input Output ViewChild ViewChildren ContentChild"),
		Hooks: words("ngOnInit ngOnChanges ngOnDestroy ngDoCheck ngAfterViewInit ngAfterViewChecked ngAfterContentInit ngAfterContentChecked transform"),
		Calls: map[string]Patterns{"OnInit": {}, "OnChanges": {}, "OnDestroy": {}, "AfterViewInit": {}, "AfterViewChecked": {}, "AfterContentInit": {}, "AfterContentChecked": {}},
	},
	{Name: "Express", Requires: "express", Runs: patterns("server.* app.js app.ts /bin/www")},
	{Name: "Fastify", Requires: "fastify", Runs: patterns("server.* app.js app.ts")},
	{Name: "Fastify's autoload", Requires: "@fastify/autoload fastify-autoload", Exports: patterns("routes/ plugins/")},
	{Name: "Database migrations", Requires: "knex sequelize sequelize-cli typeorm umzug node-pg-migrate db-migrate migrate-mongo @mikro-orm/*",
		Exports: patterns("*migrations/ migration/ seeds/ seeders/")},
	{Name: "Vite", Requires: "vite", Exports: patterns("/src/entry-client.* /src/entry-server.*")},
	{Name: "Vue's file routers", Requires: "vite-plugin-pages unplugin-vue-router vite-plugin-vue-layouts* vike", Exports: patterns("pages/ layouts/")},
	{Name: "Quasar", Requires: "@quasar/app*", Exports: patterns("/src/App.vue /src/boot/ /src/router/index.* /src/store*/index.* /src-*/")},
	{Name: "VitePress", Requires: "vitepress vuepress", Exports: patterns(".vitepress/ .vuepress/ *.data.* *.paths.*")},
	{Name: "SvelteKit", Requires: "@sveltejs/kit", Exports: patterns("/src/routes/**/+* /src/hooks.* /src/params/ /src/service-worker* /src/instrumentation.* *.remote.*")},
	{Name: "Remix", Requires: "@remix-run/* @react-router/dev", Exports: patterns("/app/root.* /app/entry.* /app/routes/ /app/routes.*")},
	{Name: "Nuxt", Requires: "nuxt", Exports: patterns(`server/ plugins/ middleware/ modules/ pages/ layouts/ /store/ app.vue error.vue router.options.*
		**/components/global/ **/components/content/ *.global.vue`)},
	{Name: "Astro", Requires: "astro", Exports: patterns("/src/pages/ /src/middleware.* /src/actions/ /src/content/config.*")},
	{Name: "Expo Router", Requires: "expo-router", Exports: patterns("/app/ /src/app/")},
}
