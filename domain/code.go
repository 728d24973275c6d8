package domain

import (
	"path"
	"slices"
	"strings"
)

// Names of code, in lower case: programs, templates, queries, schemas and build files, whether or not we parse them.
var (
	codeExtensions = strings.Fields(`.go .s .ts .tsx .mts .cts .js .jsx .mjs .cjs .vue .svelte .astro .py .pyi .pyw .pyx .pxd
		.java .kt .kts .scala .sc .groovy .clj .cljs .rs .c .h .cc .cpp .cxx .hh .hpp .hxx .inl .cu .m .mm .swift .cs .fs .vb
		.rb .rake .php .pl .pm .lua .dart .ex .exs .erl .hs .ml .mli .jl .r .zig .nim .elm .sol .sh .bash .zsh .ps1
		.css .scss .sass .less .sql .proto .thrift .graphql .gql .prisma .tf
		.html .htm .jinja .jinja2 .j2 .njk .erb .haml .slim .hbs .handlebars .mustache .ejs .pug .liquid .twig .phtml .tmpl .tpl
		.gohtml .gotmpl .templ .heex .cshtml .razor .xaml .jsp .ftl .vm .mdx
		.gradle .sbt .gemspec .csproj .fsproj .vbproj .sln .props .targets .cmake .mk .bzl .bazel`)
	buildFiles = strings.Fields(`go.mod go.work package.json pnpm-workspace.yaml deno.json angular.json project.json
		tsconfig*.json jsconfig*.json pyproject.toml setup.cfg pipfile requirements*.txt cargo.toml pom.xml composer.json
		gemfile rakefile cmakelists.txt makefile dockerfile build`)
)

// IsCode reports whether a file is code by its name, as opposed to prose, settings or data.
func IsCode(file string) bool {
	name := strings.ToLower(path.Base(file))
	return slices.Contains(codeExtensions, path.Ext(name)) || slices.ContainsFunc(buildFiles, func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // the patterns are well formed
		return matched
	})
}
