package convention

import (
	"path"
	"regexp"
	"strings"

	"jarvis/domain/facts"
)

// Loading says how a language's files load and offer each other's code.
type Loading struct {
	// ErasedTypes is set where interfaces and aliases are gone before the code runs, so that nothing can make what they name.
	ErasedTypes bool
	// Static is set where no file or function can be found by a name that is made at run time.
	Static bool
	// WholePackages is set where an import links every file of a package, and a declaration means the same in any of them.
	WholePackages bool
	// InertTop is set where no code runs at the top level of a file.
	InertTop bool
	// PackageFile is the name of the file that runs before any module in its folder: "__init__.py".
	PackageFile string
	// Bundled is set where a build tool joins the modules, as in JavaScript. Then a name that a module does not
	// export is out of reach, one that it exports may be imported by the tool, a file that is no module
	// declares globals, and an import that binds no name hands over the module as a value.
	Bundled bool
	// ImportsItems is set where an import depends on the file that declares the item, whichever module offers it.
	ImportsItems bool
	// ImplBlocks is set where the block that adds members to a type can be deleted by itself.
	ImplBlocks bool

	// PathManifest is the manifest whose name, with the folders below it, makes an import path: "go.mod".
	PathManifest string
	// Root is the name of a package's top module from inside it, and RootStems are those of the files that may be that module.
	Root      string
	RootStems Words
	// IsAnchor tells a specifier that only says from where to start looking: "..", "super".
	IsAnchor func(specifier string) bool
	// DeclaresModule tells a specifier that adds a file to the package, as Rust's `mod a;` does.
	DeclaresModule func(specifier string) bool

	// Reexports tells the bindings by which a file offers the code of others.
	Reexports func(o *facts.Outline, b *facts.Binding) bool
	// Publishes matches the statements whose imports a file offers to others, and
	// Conditional those that declare a module for some builds only.
	Publishes, Conditional *regexp.Regexp
	// TwinScope is equal for the files whose declarations of one name stand in for each other: for different
	// builds, in the branches of a condition, or in a stub. It is "" for a file that has no twins.
	TwinScope func(o *facts.Outline) string
}

// platforms end the stem of a file that a bundler takes in place of the plain one, as Button.web.ts for Button.ts.
var platforms = words(".web .native .ios .android .macos .windows .visionos .tv .browser .electron")

// WithoutPlatform returns a path without its extension, and without the platform that a bundler picks it for.
func WithoutPlatform(file string) string {
	stem := strings.TrimSuffix(file, path.Ext(file))
	if platform := path.Ext(stem); platforms[platform] {
		return strings.TrimSuffix(stem, platform)
	}
	return stem
}

// ModulePath is the path by which a file is imported: with no extension, and its folder's for an index file.
func ModulePath(file string) string {
	stem := WithoutPlatform(file)
	if base := path.Base(stem); base == "index" || base == "__init__" {
		return path.Dir(stem)
	}
	return stem
}

// sameFile and sameNamespace are TwinScopes that tie overloads together, and the second also the parts of a type.
func sameFile(o *facts.Outline) string      { return o.Path }
func sameNamespace(o *facts.Outline) string { return o.Language + " " + o.Qualifier }

// sameModule is the TwinScope of a language whose files are modules. A file of type declarations is the twin of its source.
func sameModule(o *facts.Outline) string { return strings.TrimSuffix(WithoutPlatform(o.Path), ".d") }
