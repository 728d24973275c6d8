package repomap

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/codegraph"
	"jarvis/domain/convention"
	"jarvis/domain/fragment"
	"jarvis/domain/framework"
)

// fewNamed is how many items a line about the project names.
const fewNamed = 4

// notable are the packages that say what sort of project requires them: frameworks, and what stores data or runs jobs.
// One is found by its whole name, or by the last part of it.
var notable = domain.WordSet(`django djangorestframework flask fastapi starlette tornado aiohttp sqlalchemy flask-sqlalchemy sqlmodel celery click typer
	react next vue nuxt svelte @sveltejs/kit @angular/core solid-js astro express koa fastify hono @nestjs/core @trpc/server electron react-native
	@prisma/client typeorm sequelize mongoose drizzle-orm knex graphql
	gin echo chi mux fiber grpc cobra gorm ent sqlx pgx pq go-sqlite3
	rails sinatra sidekiq pg mysql2 sqlite3 laravel/framework symfony/framework-bundle livewire/livewire doctrine/orm
	spring-boot-starter-web spring-boot-starter-webmvc spring-boot-starter-webflux spring-boot-starter-data-jpa hibernate-core mybatis-spring-boot-starter dropwizard-core quarkus-core ktor-server-core
	microsoft.entityframeworkcore mediatr axum actix-web rocket tokio diesel clap tauri vapor`)

// Stack names the main languages, and the notable packages that the product requires.
func (m *Map) Stack() string {
	lines, all := map[string]int{}, 0
	for i, f := range m.Sources {
		if !m.auxiliary[i] && f.Manifest == nil {
			lines[f.Language] += int(f.Lines)
			all += int(f.Lines)
		}
	}
	maps.DeleteFunc(lines, func(language string, n int) bool { return 20*n < all || language == "" })
	var packages []string
	for i := range m.Files {
		f := &m.Files[i]
		if f.Fragment == nil || f.Manifest == nil || isAuxiliary(f) {
			continue
		}
		for _, required := range f.Manifest.Requires {
			name := strings.ToLower(required.Name)
			if !notable[name] && !strings.HasPrefix(name, "@") {
				name = strings.TrimRight(name, "0123456789") // a Go module's major version
				name = strings.TrimSuffix(name, "/v")
				name = name[strings.LastIndexAny(name, "/:")+1:]
			}
			if notable[name] && !required.Dev && !slices.Contains(packages, name) {
				packages = append(packages, name)
			}
		}
	}
	stack := strings.Join(mostFirst(lines), ", ")
	if len(packages) > 0 {
		stack += "; " + domain.SomeOf(packages, 2*fewNamed)
	}
	return stack
}

func mostFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

// entryFileNames are the names of the files that a server or a bundler starts by convention.
var entryFileNames = domain.WordSet("wsgi.py asgi.py config.ru Program.cs main.ts main.tsx main.js main.jsx main.py server.ts server.js")

// demoFolders are the folders whose programs only try or show the product.
var demoFolders = regexp.MustCompile(`(?:^|/)(?:examples?|samples?|testing)/`)

// EntryPoints names the product's files that start a program, those nearest to the root first.
func (m *Map) EntryPoints() string {
	nearness := map[string]int{}
	for i, f := range m.Sources {
		starts := f.Traits.Has(fragment.HasMain|fragment.Script) || entryFileNames[path.Base(f.Path)] || strings.HasSuffix(f.Path, "public/index.php")
		if !starts || m.auxiliary[i] || f.Conventions == convention.Bash || demoFolders.MatchString(f.Path) || strings.HasPrefix(f.Path, ".") {
			continue
		}
		if nearness[f.Path] = -strings.Count(f.Path, "/"); strings.Contains(f.Path, "scripts/") || strings.Contains(f.Path, "tools/") {
			nearness[f.Path] -= len(m.Sources)
		}
	}
	return domain.SomeOf(mostFirst(nearness), fewNamed)
}

// routeDepth is the depth of the deepest folder that is named for the routes in it.
const routeDepth = 3

// Routes counts the product's routes, and names the files that declare most of them.
func (m *Map) Routes() string {
	files, total := map[string]int{}, 0
	for i := range m.Application.Nodes {
		if n := &m.Application.Nodes[i]; n.Kind == framework.Route && !n.Test {
			files[n.Site.Path]++
			total++
		}
	}
	if total == 0 {
		return ""
	}
	// Where each route is a file, folders say more.
	for depth := routeDepth; len(files) > total/3 && len(files) > 3*fewNamed && depth > 0; depth-- {
		folders := map[string]int{}
		for file, n := range files {
			parts := strings.Split(path.Dir(file), "/")
			folders[path.Join(parts[:min(len(parts), depth)]...)+"/"] += n
		}
		files = folders
	}
	return fmt.Sprintf("%d, in %s; explore takes a URL", total, domain.SomeOf(mostFirst(files), fewNamed-1))
}

// TestSamples returns one file of tests for each language and top folder, for the few that have the most.
func (m *Map) TestSamples() (samples []*codegraph.File) {
	counts, first := map[string]int{}, map[string]*codegraph.File{}
	for _, f := range m.Sources {
		if f.Traits.Has(fragment.HasTestCases|fragment.Suite) && !f.Traits.Has(fragment.Vendored) {
			top, _, _ := strings.Cut(f.Path, "/")
			group := f.Conventions.Family + " " + top
			counts[group]++
			first[group] = cmp.Or(first[group], f)
		}
	}
	for _, group := range mostFirst(counts)[:min(len(counts), 3*fewNamed)] {
		samples = append(samples, first[group])
	}
	return samples
}
