package convention

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain/facts"
)

// Python is the conventions of Python.
var Python = register(Language{
	Name: "python", Family: "python", Tag: "py", Extensions: words(".py .pyi"), UnparsedExtensions: words(".pyx .pxd .ipynb"),
	IsSpecial: func(_ *facts.Outline, d *facts.Decl) bool {
		return strings.HasPrefix(d.Name, "__") && strings.HasSuffix(d.Name, "__")
	},
	Names: Names{ModuleValues: true, Mixins: true, AssignedFields: true, Dynamic: true, Bases: pythonBases, CatchAlls: []string{"__getattr__", "__getattribute__"}},
	Loading: Loading{
		PackageFile: "__init__.py", TwinScope: sameModule,
		IsAnchor: func(specifier string) bool { return strings.Trim(specifier, ".") == "" },
		Reexports: func(o *facts.Outline, b *facts.Binding) bool {
			return b.Name == facts.Star || path.Base(o.Path) == "__init__.py"
		},
	},
	Text:     Text{Line: []string{"#"}, Indents: true, EitherQuote: true, Tuples: true, TripleQuotes: true, Docstrings: true},
	Literals: Literals{Hole: "{", HolePrefixes: "fFtT", HoleQuotes: `"'`, Label: '='},
	Calls: Calls{Initialiser: "__init__", PassesReceiver: true, FieldParam: dataclassParam, MayFit: func(callee *facts.Decl, _ []*facts.Expr) bool {
		return slices.ContainsFunc(callee.Decorators, func(name string) bool { return name != "staticmethod" && name != "classmethod" })
	}},
	Packages: Packages{
		Manager: "python", Underscored: true, Formats: words("python requirements"), Sources: patterns("setup.py"),
		Canonical: func(name string) string {
			return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-_.", r) }), "-")
		},
	},
	Tests: Tests{
		IsCase: func(d *facts.Decl) bool {
			return strings.HasPrefix(d.Name, "test") && !slices.ContainsFunc(d.Decorators, func(name string) bool { return strings.HasSuffix(name, "fixture") })
		},
		Shared:  patterns("conftest.py"),
		Runner:  pythonRunner,
		Command: pythonTest,
	},
	Dead: &Liveness{
		Dynamic: true, Structural: true, LoadsByName: true,
		Configurations: patterns("*.config.* *.conf.* *.setup.* .*rc.* /setup.py noxfile.py fabfile.py /tasks.py hatch_build.py sitecustomize.py"),
		IsScript:       hasMainGuard,
		Reflections: []Reflection{
			{Marks: "getattr hasattr", Holder: 1, Key: 2, MayRead: true},
			{Marks: "patch.object monkeypatch.setattr", Holder: 1, Key: 2},
			{Marks: "getmembers", Holder: 1},
			{Marks: "globals()[ globals().get", Holder: OwnFile, Key: 1},
			{Marks: "import_module __import__ import_string run_module", Picks: LoadsFiles, Key: 1, Dotted: true},
			{Marks: "spec_from_file_location SourceFileLoader load_source", Picks: LoadsFiles, Key: 2},
			{Marks: "run_path load_module find_spec", Picks: LoadsFiles, Key: 1},
			{Marks: "iter_modules walk_packages listdir scandir os.walk glob rglob iterdir", Picks: ListsFiles, Key: 1},
			{Marks: "(__path__) (__package__)", Picks: ListsFiles},
			{Marks: "open makedirs isdir isfile exists getsize", Picks: ReadsFiles, Key: 1},
		},
		NamedBy: func(_ *facts.Outline, d *facts.Decl, member bool) Texts {
			switch {
			case member || d.Kind.IsType():
				return AllTexts
			case d.IsFunction(): // its own code needs its module too, in a dotted path or as a value
				return JSONFiles | OtherFiles
			}
			return 0
		},
		Enter:      enterPython,
		Loose:      loosePython,
		Frameworks: pythonFrameworks,
		Protocols:  words("_missing_ _generate_next_value_ _repr_html_ _repr_pretty_"),
		PlainDecorators: words(`staticmethod classmethod property cached_property setter getter deleter abstractmethod overload override final dataclass
			wraps cache lru_cache contextmanager asynccontextmanager total_ordering runtime_checkable deprecated unique`),
		PlainBases: words("object ABC Generic Protocol NamedTuple TypedDict Exception BaseException ValueError RuntimeError TypeError KeyError"),
		HarmlessCalls: words(`compile getLogger TypeVar NewType namedtuple frozenset set dict list tuple object int float str bool len range sorted Decimal
			timedelta Path join dirname abspath realpath getenv get format split strip lower upper keys values items Lock`),
		OwnModuleReaders: words("globals"),
		PassiveBases:     words("Enum IntEnum StrEnum Flag IntFlag str int float list dict set tuple OrderedDict UserDict Mapping MutableMapping Sequence Thread"),
		Registers: func(d *facts.Decl) bool {
			return d.Name == "__init_subclass__" || d.Kind.IsType() && strings.Contains(d.Signature, "metaclass") && !strings.Contains(d.Signature, "ABCMeta")
		},
		Exposers: []Exposer{
			{Uses: []string{"__subclasses__"}, Reaches: hasBases},
			{Uses: strings.Fields("register_instance fire.Fire"), Reaches: isOpenMethod},
		},
		DoubtMember: doubtDuckTyped(`read readline readlines readinto write writelines flush close seek tell fileno isatty readable writable seekable truncate
			keys items values get send throw find_spec create_module exec_module filter`, "the standard library"),
	},
})

var (
	pythonPrograms = patterns("__main__.py manage.py /main.py /app.py /*/main.py /src/*/main.py /wsgi.py /asgi.py")
	topPackages    = patterns("/*/__init__.py /src/*/__init__.py")
)

func enterPython(p Package) {
	for _, object := range p.Settings("entryPoints") {
		module, name, _ := strings.Cut(object, ":")
		name, _, _ = strings.Cut(name, ".")
		p.PublishModule(strings.TrimSpace(module), strings.TrimSpace(name), "an entry point of the manifest")
	}
	if p.Name() == "" {
		return
	}
	// A module's own demonstration does not make a program of its package.
	program := len(p.Settings("entryPoints")) > 0 || slices.ContainsFunc(p.Files(), func(f File) bool {
		return !f.Auxiliary && (pythonPrograms.Cover(f.Local) || f.Script && !strings.Contains(f.Local, "/") && f.Local != "setup.py")
	})
	public := func(f File) bool {
		return !strings.Contains(strings.TrimSuffix("/"+f.Local, "/__init__"+path.Ext(f.Local)), "/_")
	}
	if !program {
		p.Publish(public)
		return
	}
	p.TrustDocuments()
	p.Publish(func(f File) bool { return topPackages.Name(f.Local) && !f.Calls }) // one that calls sets the program up, and is no API
	if slices.ContainsFunc(p.Files(), func(f File) bool {
		return topPackages.Name(f.Local) && p.Exists(path.Join(path.Dir(f.Local), "py.typed"))
	}) {
		p.Doubt(public)
	}
}

func loosePython(p Package, f File) string {
	switch {
	case strings.ContainsAny(f.stem(), "-. "):
		return "no import can spell its name, so it may be a script"
	case f.Calls && !p.Exists(path.Join(path.Dir(f.Local), "__init__.py")):
		return "it runs code when loaded, so it may be a script"
	}
	return ""
}

const djangoRunner = "python manage.py test"

// pythonRunner is pytest, but for a Django project that shows no sign of it.
func pythonRunner(repo Repository, file string) Runner {
	configuration := repo.Above(file, "pyproject.toml", "setup.cfg", "tox.ini", "Pipfile", "*requirements*.txt")
	if manage := repo.Above(file, "manage.py"); len(manage) > 0 && bytes.Contains(repo.Text(manage[0]), []byte("django")) &&
		len(repo.Above(file, "pytest.ini", "conftest.py")) == 0 &&
		!slices.ContainsFunc(append(configuration, file), func(file string) bool { return bytes.Contains(repo.Text(file), []byte("pytest")) }) {
		return Runner{Name: djangoRunner, Dir: path.Dir(manage[0])}
	}
	return Runner{Name: "pytest", Dir: path.Dir(nearest(repo, file, "pyproject.toml", "setup.py", "pytest.ini"))}
}

// testCaseBase matches the head of a class that derives from one of unittest's, by the look of its bases.
var testCaseBase = regexp.MustCompile(`\(.*TestCase\b`)

// pythonTest falls back on the file for a method of a class that may be only a base of those that are collected.
func pythonTest(r Runner, tests []Test) []string {
	return append(strings.Fields(r.Name), each(tests, func(t Test) string {
		names, holder := t.Names(t.ID), t.parent().decl()
		if pytests := t.parent().ID == 0 || holder.Flags.Has(facts.Test); !testCaseBase.MatchString(holder.Signature) && (r.Name == djangoRunner || !pytests) {
			names = nil
		}
		if r.Name != djangoRunner {
			return strings.Join(append([]string{r.local(t.Path)}, names...), "::")
		}
		return strings.Join(append(strings.Split(path.Clean(ModulePath(r.local(t.Path))), "/"), names...), ".")
	})...)
}

var pythonFrameworks = []Framework{
	{Name: "Python's conventions", Runs: patterns("__main__.py main.py app.py manage.py wsgi.py asgi.py lambda_function.py /server.py /run.py /cli.py"),
		Calls: map[string]Patterns{"Thread": patterns("run start join is_alive name daemon")}},
	{
		Name: "Django", Requires: "django",
		Exports:    patterns("*settings*.py settings/ urls.py apps.py admin.py migrations/ **/management/commands/ templatetags/"),
		Runs:       patterns("models.py"),
		Decorators: words("receiver register display action simple_tag inclusion_tag filter tag"),
		Calls: map[string]Patterns{"Model": patterns(`save* delete asave adelete *clean* validate_* *refresh_from_db from_db check natural_key serializable_value
			get_absolute_url get_*_display get_deferred_fields get_constraints unique_error_message date_error_message prepare_database_save _*`)},
	},
	{Name: "Flask", Requires: "flask quart", Decorators: words(`route get post put patch delete errorhandler app_errorhandler before_request
		after_request before_app_request after_app_request teardown_request teardown_appcontext context_processor template_filter template_global command`)},
	{Name: "FastAPI", Requires: "fastapi starlette", Decorators: words(`get post put patch delete head options api_route websocket middleware
		on_event exception_handler`)},
	{Name: "Pydantic", Requires: "pydantic fastapi", Decorators: words("validator root_validator field_validator model_validator field_serializer computed_field"),
		Calls: map[string]Patterns{"BaseModel": patterns("model_* dict json copy schema* parse_* from_orm validate construct _*")}},
	{Name: "SQLAlchemy", Requires: "sqlalchemy flask-sqlalchemy", Calls: map[string]Patterns{"Model": patterns("query* _*"), "DeclarativeBase": patterns("_*")}},
	{Name: "Click", Requires: "click typer", Decorators: words("command group callback result_callback")},
	{Name: "Celery", Requires: "celery", Runs: patterns("tasks.py celery.py"), Decorators: words("task shared_task")},
	{Name: "Alembic", Requires: "alembic flask-migrate", Exports: patterns("env.py versions/")},
	{Name: "pytest", Requires: "pytest", Decorators: words("hookimpl")},
}

// hasMainGuard looks for `if __name__ == "__main__"` at the top level, however it is spelled.
func hasMainGuard(text []byte) bool {
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(line, []byte("if")) && bytes.Contains(line, []byte("__main__")) && bytes.Contains(line, []byte("__name__")) {
			return true
		}
	}
	return false
}

// dataclassParam is for the annotated fields of a dataclass and its like.
func dataclassParam(class, field *facts.Decl) (facts.Param, bool) {
	generated := strings.Contains(class.Signature, "NamedTuple") || strings.Contains(class.Signature, "BaseModel") ||
		slices.ContainsFunc(class.Decorators, func(name string) bool {
			return strings.HasSuffix(name, "dataclass") || strings.HasSuffix(name, "define")
		})
	param := facts.Param{Name: field.Name}
	if strings.Contains(field.Signature, "=") {
		param.Mode = facts.Optional
	}
	annotated := strings.HasPrefix(field.Signature, field.Name+":") && !strings.Contains(field.Signature, "ClassVar")
	return param, generated && annotated && !field.IsFunction() && !strings.HasPrefix(field.Name, "_")
}
