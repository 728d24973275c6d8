// Package shapes generates repositories in which everything refers to everything:
// many namesakes, one header that includes all the others, a barrel that its own
// modules import. Work that should grow with the size tends to grow with its square
// on them. jarvis-bench times them, and tests count the work that they cause.
package shapes

import (
	"strconv"
	"strings"
)

// Files holds each file's text by its path.
type Files = map[string]string

// Shape is a repository that can be generated at any size.
type Shape struct {
	Name string
	// Size is the smaller of the two sizes that the benchmark compares.
	Size int
	// Files generates the repository.
	Files func(n int) Files
	// Edit generates the files that a change under review replaces. It is nil for a shape that is only indexed.
	Edit func(n int) Files
}

// The shapes that are reviewed, and those that are only indexed.
var (
	Reviewed = []Shape{PythonNamesakes, RubyNamesakes, JavaInterface, LongFile}
	Indexed  = []Shape{UmbrellaHeader, Barrel, GlobReexports, StarImports}
)

// Routes is an application with a router and a file of tests for each number. Tests ask by URL, through a shared wrapper, and by a relative name.
var Routes = Shape{Name: "routes", Size: 250, Files: func(n int) Files {
	files := each(n, "shop/part{i}.py", `from flask import Blueprint, url_for
bp = Blueprint("part{i}", __name__, url_prefix="/part{i}")
@bp.get("/<int:id>")
def read{i}(id): ...
@bp.get("/<int:id>/step{i}")
def step{i}(id):
    return url_for(".read{i}")
`, Files{
		"shop/main.py": "from flask import Flask\napp = Flask(__name__)\n" +
			repeat(n, "from shop import part{i}\napp.register_blueprint(part{i}.bp)\n"),
		"tests/client.py": "from shop.main import app\ndef fetch(url):\n    return app.test_client().get(url)\n",
	})
	return each(n, "tests/test_part{i}.py", `from tests.client import fetch
def test_part(item):
    fetch(f"/part{i}/{item.id}")
    fetch("/part{i}/7/step{i}")
`, files)
}}

// PythonNamesakes has a class with a method run in each file, and a call of run on an unknown receiver. Every body is edited.
var PythonNamesakes = Shape{
	Name: "python-namesakes", Size: 250,
	Files: func(n int) Files { return pythonNamesakes(n, "1") },
	Edit:  func(n int) Files { return pythonNamesakes(n, "2") },
}

func pythonNamesakes(n int, value string) Files {
	return each(n, "m{i}.py", "class C{i}:\n    def run(self):\n        return "+value+"\n\n\ndef u{i}(x):\n    return x.run() + "+value+"\n", Files{})
}

// RubyNamesakes has classes that all define and call a method call. One line is edited.
var RubyNamesakes = Shape{
	Name: "ruby-namesakes", Size: 250,
	Files: func(n int) Files { return rubyNamesakes(n, "1") },
	Edit:  func(int) Files { return rubyNamesakes(1, "2") },
}

func rubyNamesakes(n int, value string) Files {
	return each(n, "lib/service{i}.rb", "class Service{i}\n  def call(other)\n    other.call("+value+")\n  end\nend\n", Files{})
}

// JavaInterface has an interface whose method gains a parameter, as it does in each implementation and its caller.
var JavaInterface = Shape{
	Name: "java-interface", Size: 250,
	Files: func(n int) Files { return javaInterface(n, "int a", "1") },
	Edit:  func(n int) Files { return javaInterface(n, "int a, int b", "1, 2") },
}

func javaInterface(n int, parameters, arguments string) Files {
	return each(n, "src/app/Handler{i}.java", "package app;\n\npublic class Handler{i} implements Handler {\n"+
		"    @Override\n    public int handle("+parameters+") {\n        return a;\n    }\n\n"+
		"    public static int use(Handler h) {\n        return h.handle("+arguments+");\n    }\n}\n",
		Files{"src/app/Handler.java": "package app;\n\npublic interface Handler {\n    int handle(" + parameters + ");\n}\n"})
}

// LongFile has one file of functions that each call the next. Each gains a parameter, and no call passes it.
var LongFile = Shape{
	Name: "long-file", Size: 1000,
	Files: func(n int) Files { return longFile(n, "a") },
	Edit:  func(n int) Files { return longFile(n, "a, b") },
}

func longFile(n int, parameters string) Files {
	return Files{"long.py": repeat(n, "def f{i}("+parameters+"):\n    return f{next}(a)\n\n\n")}
}

// UmbrellaHeader has C files that each include one header, which includes the headers of them all.
var UmbrellaHeader = Shape{Name: "c-umbrella-header", Size: 250, Files: func(n int) Files {
	files := each(n, "h{i}.h", "#pragma once\nint f{i}(int a);\n", Files{"all.h": "#pragma once\n" + repeat(n, "#include \"h{i}.h\"\n")})
	return each(n, "c{i}.c", "#include \"all.h\"\n\nint f{i}(int a) {\n    return f{next}(a);\n}\n", files)
}}

// Barrel has TypeScript modules that import each other through an index that re-exports them all.
var Barrel = Shape{Name: "typescript-barrel", Size: 250, Files: func(n int) Files {
	return each(n, "src/m{i}.ts", "import { f{next} } from \"./index\";\n\nexport function f{i}(a: number): number {\n  return f{next}(a);\n}\n",
		Files{"src/index.ts": repeat(n, "export * from \"./m{i}\";\n")})
}}

// GlobReexports has Rust modules that import all of a crate's root, which re-exports them all.
var GlobReexports = Shape{Name: "rust-glob-reexports", Size: 250, Files: func(n int) Files {
	return each(n, "src/m{i}.rs", "use crate::*;\n\npub fn f{i}(a: i32) -> i32 {\n    f{next}(a)\n}\n", Files{
		"Cargo.toml": "[package]\nname = \"shape\"\nversion = \"0.1.0\"\nedition = \"2021\"\n",
		"src/lib.rs": repeat(n, "mod m{i};\npub use m{i}::*;\n"),
	})
}}

// StarImports has Python modules that import all of their package, which imports all of them.
var StarImports = Shape{Name: "python-star-imports", Size: 250, Files: func(n int) Files {
	return each(n, "pkg/m{i}.py", "from pkg import *\n\n\ndef f{i}(a):\n    return f{next}(a)\n",
		Files{"pkg/__init__.py": repeat(n, "from .m{i} import *\n")})
}}

// numbered fills in {i} and {next}. The first follows the last.
func numbered(template string, i, n int) string {
	return strings.ReplaceAll(strings.ReplaceAll(template, "{i}", strconv.Itoa(i)), "{next}", strconv.Itoa((i+1)%n))
}

// each adds n numbered files to files.
func each(n int, path, text string, files Files) Files {
	for i := range n {
		files[numbered(path, i, n)] = numbered(text, i, n)
	}
	return files
}

// repeat joins n numbered copies of a text.
func repeat(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(numbered(text, i, n))
	}
	return all.String()
}
