package convention

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Go is the conventions of Go.
var Go = register(Language{
	Name: "go", Family: "go", Extensions: words(".go"), UnparsedExtensions: words(".templ .y"),
	IsMain:    func(o *facts.Outline, d *facts.Decl) bool { return isGoCommand(o.Package) && isGoFunction(d, "main") },
	IsSpecial: func(_ *facts.Outline, d *facts.Decl) bool { return isGoFunction(d, "init") },
	Names: Names{FolderPrivate: true, Bases: goBases, ImplicitValue: func(_ *facts.Decl, text string) bool {
		return !strings.Contains(text, "=") || strings.Contains(text, "iota")
	}},
	Loading: Loading{Static: true, WholePackages: true, PathManifest: "go.mod", TwinScope: func(o *facts.Outline) string {
		if o.Constraint == "" {
			return ""
		}
		return o.Package
	}},
	Text: Text{
		Line: slashes.Line, Open: "/*", Close: "*/", Kept: []string{"// Output:"}, Directives: goDirectives, Pragma: "//go:",
		NoSemicolons: true, Groups: true, RawBackticks: true,
	},
	Calls: Calls{
		ImplicitInterfaces: true, Positional: "{", Takes: goTakes,
		// The results of one call may be all the arguments of another.
		MayFit: func(_ *facts.Decl, args []*facts.Expr) bool { return len(args) == 1 && args[0].Op.IsCall() },
	},
	Packages: Packages{Manager: "gomod", Formats: words("gomod")},
	Tests: Tests{
		IsCase: func(d *facts.Decl) bool { return d.Name != "TestMain" },
		Runner: func(repo Repository, file string) Runner {
			return Runner{Name: "go", Dir: path.Dir(nearest(repo, file, "go.mod")), Group: path.Dir(file)}
		},
		Command: goTest,
	},
	Dead: &Liveness{
		Linked: true, Structural: true, Native: true, MarksTests: true,
		Enter: enterGo,
		Protocols: words(`String GoString Error Format Unwrap Is As Len Less Swap Push Pop Read Write Close Seek ReadAt WriteAt ReadFrom WriteTo
			ReadByte WriteByte WriteString ReadRune UnreadByte UnreadRune Flush Hijack Header WriteHeader ServeHTTP RoundTrip Scan Value Set Get IsBoolFlag
			Timeout Temporary Lock Unlock Deadline Done Err Open Stat ReadDir ReadFile Name Size Mode ModTime IsDir Sys Type Info Network Accept Addr LocalAddr
			RemoteAddr SetDeadline SetReadDeadline SetWriteDeadline LogValue Enabled Handle WithAttrs WithGroup GobEncode GobDecode IsZero Visit
			Sum Reset BlockSize At Bounds ColorModel RGBA AppendText AppendBinary`),
		ProtocolPrefixes: []string{"Marshal", "Unmarshal"},
		DocTags:          []string{"Router"},
		PlainBases:       words("Mutex RWMutex"),
		HarmlessCalls:    words("New Errorf MustCompile Sprintf"),
		Exposers: []Exposer{
			{Uses: strings.Fields("rpc.Register rpc.RegisterName rpc.NewServer rpc.DefaultServer"), Reaches: func(d *facts.Decl) bool {
				return isExportedMethod(d) && len(d.Params) >= 2 && strings.Contains(d.Signature, "error")
			}},
			{Uses: strings.Fields("NumMethod MethodByName wails.Run kong.Parse kong.New ParseSchema MustParseSchema"), Reaches: isExportedMethod},
		},
		Reflections:  []Reflection{{Marks: "MethodByName", Key: 1}},
		ReadsStrings: goReadsStrings,
		IsForeign: func(library string) bool {
			host, _, _ := strings.Cut(library, "/")
			return strings.Contains(host, ".")
		},
		NamedBy: func(o *facts.Outline, d *facts.Decl, member bool) Texts {
			switch {
			case !d.Flags.Has(facts.Exported):
			case member:
				return AllTexts
			case isGoCommand(o.Package): // a plugin is a command
				return OwnStrings
			case d.Kind == domain.KindFunction && strings.Contains(d.Signature, "http.ResponseWriter"),
				d.Kind == domain.KindFunction && strings.HasSuffix(d.Signature, "Event) error"): // a cloud function is deployed by its name
				return JSONFiles | OtherFiles
			}
			return 0
		},
		IsSealed: func(d *facts.Decl) bool { return !d.Flags.Has(facts.Exported) },
		IsEnumerated: func(d *facts.Decl) bool {
			return d.Kind == domain.KindConstant && (!strings.Contains(d.Signature, "=") || strings.Contains(d.Signature, "iota"))
		},
	},
})

var forOthers = patterns("pkg/ sdk/ client/ plugin/ /api/ /lib/")

var goDirectives = []string{"//go:linkname ", "//export ", "//go:wasmexport "}

// isGoCommand reports whether a package is named main.
func isGoCommand(pkg string) bool { return strings.HasSuffix(pkg, " main") }

func isExportedMethod(d *facts.Decl) bool { return d.Owner != "" && d.Flags.Has(facts.Exported) }

// goReadsStrings tells the files that can reach Go code by its name, or that run a script.
func goReadsStrings(imports Words, text []byte) bool {
	holds := func(mark string) bool { return bytes.Contains(text, []byte(mark)) }
	return imports["reflect"] || imports["template"] || imports["rpc"] || imports["plugin"] ||
		(imports["unsafe"] || imports["C"]) && slices.ContainsFunc(goDirectives, holds) ||
		(imports["exec"] || imports["embed"]) && slices.ContainsFunc([]string{`.py"`, `js"`, `.ts"`}, holds)
}

func isGoFunction(d *facts.Decl, name string) bool {
	return d.Name == name && d.Parent == 0 && d.Owner == ""
}

// enterGo takes a module for a library if its root is a package or it has no command.
func enterGo(p Package) {
	importable := func(f File) bool { return !isGoCommand(f.Package) && !isInternal(f) }
	command := slices.ContainsFunc(p.Files(), func(f File) bool { return isGoCommand(f.Package) && f.Constraint == "" && !f.Auxiliary })
	root := slices.ContainsFunc(p.Files(), func(f File) bool { return path.Dir(f.Local) == "." && importable(f) && f.Declares })
	switch host, _, _ := strings.Cut(p.Name(), "/"); {
	case (root || !command) && p.HasManifest():
		p.Publish(importable)
	case !strings.Contains(host, "."):
	case slices.ContainsFunc(p.Files(), isInternal) || !slices.ContainsFunc(p.Files(), func(f File) bool { return f.Main && path.Dir(f.Local) == "." }):
		p.Doubt(importable)
	default: // the module is one program, which has not parted its own packages from those for others
		p.Doubt(func(f File) bool { return importable(f) && forOthers.Cover(f.Local) })
	}
	// A package main with no main function can only be built as a plugin.
	started := map[string]bool{}
	for _, f := range p.Files() {
		started[f.Package] = started[f.Package] || f.Main
	}
	p.Doubt(func(f File) bool { return isGoCommand(f.Package) && !started[f.Package] })
}

func goTest(r Runner, tests []Test) []string {
	if len(tests) == 0 {
		return []string{"go", "test", "./..."}
	}
	command := append([]string{"go", "test"}, each(tests, func(t Test) string { return r.local(path.Dir(t.Path)) })...)
	if !allNamed(tests) {
		return command
	}
	var plain, benchmarks []string
	for _, name := range each(tests, Test.name) {
		if strings.HasPrefix(name, "Benchmark") {
			benchmarks = append(benchmarks, name)
		} else {
			plain = append(plain, name)
		}
	}
	command = append(command, "-run", "^("+strings.Join(plain, "|")+")$")
	if benchmarks != nil {
		command = append(command, "-bench", "^("+strings.Join(benchmarks, "|")+")$", "-benchtime=1x")
	}
	return command
}
