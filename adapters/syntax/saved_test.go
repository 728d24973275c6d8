package syntax_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAScriptIsKnownByItsFirstLine(t *testing.T) {
	for _, c := range []struct{ line, language, code string }{
		{"/usr/bin/env -S node --no-warnings", "javascript", "function run() {}"},
		{"/usr/bin/env bun", "javascript", "function run() {}"},
		{"/usr/bin/env -S deno run --allow-read", "typescript", "function run(): void {}"},
		{"/usr/bin/env -S npx tsx", "typescript", "function run(): void {}"},
		{" /usr/bin/python3.12 -u", "python", "def run(): pass"},
		{"/usr/bin/env -S uv run --script", "python", "def run(): pass"},
		{"/usr/bin/env -S RUBYOPT=-w ruby", "ruby", "def run; end"},
		{"/usr/bin/php8.3", "php", "<?php function run() {}"},
		{"/bin/bash -eu", "bash", "run() { :; }"},
		{"/bin/busybox sh", "bash", "run() { :; }"},
		{"/usr/bin/swift", "swift", "func run() {}"},
		{"/usr/bin/env -S java --source 21", "java", "class run {}"},
		{"/usr/bin/env kotlin", "kotlin", "fun run() {}"},
		{"/usr/bin/env -S scala-cli shebang", "scala", "def run() = 1"},
		{"/usr/bin/env rust-script", "rust", "fn run() {}"},
		{"/usr/bin/env dotnet", "csharp", "class run {}"},
	} {
		for _, end := range []string{"\n", "\r\n"} {
			f := reader.Extract("bin/tool", []byte("#!"+c.line+end+c.code+end))
			require.NotNil(t, f, c.line)
			assert.Equal(t, c.language, f.Language, c.line)
			assert.Empty(t, f.Problems, c.line)
			assert.Len(t, f.Find("run"), 1, c.line)
		}
	}
}

func TestALibraryWithNoExtensionIsKnownByItsModeline(t *testing.T) {
	for _, line := range []string{"# vim:et:ft=sh:sts=2", "# vi: set filetype=bash :", "# -*- mode: sh -*-", "# shellcheck shell=bash"} {
		f := reader.Extract("lib/helpers", []byte(line+"\nrun() { :; }\n"))
		require.NotNil(t, f, line)
		assert.Len(t, f.Find("run"), 1, line)
	}
	assert.False(t, reader.IsSource("lib/notes", []byte("# vim:ft=conf\n")))
	assert.False(t, reader.IsSource("lib/notes", []byte("# Notes\n# vim:ft=sh\n")))
}

// What stands between « and » is a comment or a trailing comma, and must change nothing.
func TestAManifestMayHaveCommentsAndTrailingCommas(t *testing.T) {
	optional, marks := regexp.MustCompile(`(?s)«.*?»`), strings.NewReplacer("«", "", "»", "")
	for file, text := range map[string]string{
		"package.json":     `{«/* "name": "b", */» "name": "a", "dependencies": {"x": "1"«,»}«, // last»` + "\n}",
		"tsconfig.json":    `{"compilerOptions": {"paths": {"@/*": ["src/*"«,»]}«, /* "baseUrl": "." */»}}«// end»`,
		"composer.json":    `{"name": "a/a", «/* old */» "require": {"x/x": "1"«,»}«,»}`,
		"go.mod":           "«// module b\n»module a« // c»\nrequire (\n«// y v1.0.0\n»x v1.0.0« // indirect»\n)\n",
		"Cargo.toml":       "[package]« # b»\nname = 'a'\n[dependencies]\n«# y = '1'\n»x = { path = 'x', features = ['f'«,»]«,» }\n",
		"pyproject.toml":   "[project]\nname = 'a'\ndependencies = [«# 'y',»\n'x'«,»]\n",
		"setup.cfg":        "[metadata]\n«; name = b\n»name = a\n[options]\ninstall_requires =\n«  # y\n»  x« # z»\n",
		"setup.py":         "from setuptools import setup\nsetup(name='a', install_requires=[«# 'y',»\n'x'«,»]«,»)\n",
		"requirements.txt": "«# y\n»x«  # z»\n",
		"pom.xml":          "«<!-- a -->»<project><artifactId>a«<!-- b -->»</artifactId>«<!-- <mainClass>x.Old</mainClass> -->»</project>",
		"a/build.gradle":   "dependencies {« // api 'y:y:1'»\nfiles('lib/*'); api 'x:x:1'« /* api 'z:z:1' */»\n}\n",
		"a.csproj":         `<Project><ItemGroup>«<!-- <PackageReference Include="Y" /> -->»<PackageReference Include="X" /></ItemGroup></Project>`,
		"CMakeLists.txt":   "project(« # b»\na)\n«#[[\nfind_package(y)\n]]\n»find_package(x)\n",
		"a.gemspec":        "«=begin\ns.add_dependency 'y'\n=end\n»s.add_dependency(« # z»\n'x'«,»)\n",
		"Gemfile":          "«# gem 'y'\n»gem 'x'« # gem 'z'»\n",
		"Package.swift":    "import PackageDescription\nlet p = Package(name: \"a\", targets: [«/* .target(name: \"y\"), */» .target(name: \"x\")«,»]«,»\n)\n",
	} {
		clean := reader.Extract(file, []byte(optional.ReplaceAllString(text, "")))
		require.NotNil(t, clean.Manifest, file)
		assert.True(t, clean.Manifest.Name != "" || len(clean.Manifest.Requires)+len(clean.Manifest.Settings) > 0, file)
		written := reader.Extract(file, []byte(marks.Replace(text)))
		assert.Empty(t, written.Problems, file)
		assert.Equal(t, clean.Manifest, written.Manifest, file)
	}
}
