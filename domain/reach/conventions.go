package reach

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain/convention"
)

// Kinds of files that we do not parse, by their extensions.
var (
	inertExtensions = convention.NewWords(".svg .css .scss .less .map .snap .po .pot .csv .tsv .sum .log .patch .diff .txt .golden .pem")
	proseExtensions = convention.NewWords(".md .rst .adoc")
)

// Names with a meaning.
var (
	servedNames = convention.NewWords("default app application handler lambda_handler create_app make_app define_env main")
	// reflective are the last parts of the imports with which Go code reaches other code by name.
	reflective = convention.NewWords("reflect template rpc plugin")
	// directives give Go code a name for the linker.
	directives = []string{"//go:linkname ", "//export ", "//go:wasmexport "}
	// moduleLoaders load what they find in a folder.
	moduleLoaders = convention.NewWords("iter_modules walk_packages readdirSync requireDir")
	loadingCalls  = strings.Fields("import( require( require.context( glob( globSync( Glob( __dirname import.meta.dirname __file__")
	// containerBases do not keep a list of their heirs.
	containerBases = convention.NewWords("Enum IntEnum StrEnum Flag IntFlag str int float list dict set tuple OrderedDict UserDict Mapping MutableMapping Sequence Thread")
)

// isScriptFile reports whether a path ends as that of a file does which is loaded by its path.
func isScriptFile(file string) bool {
	ext := path.Ext(file)
	return slices.ContainsFunc(convention.All(), func(l *convention.Language) bool {
		return l.Extensions[ext] && l.Dead != nil && !l.Dead.Linked
	})
}

// isCode reports whether a file that we do not parse is code that can name symbols of ours.
func isCode(file string) bool {
	reach := convention.Reach(file)
	return reach != "" && reach != convention.Nobody
}
