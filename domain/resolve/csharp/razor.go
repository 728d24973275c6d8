package csharp

import (
	"path"
	"slices"

	"jarvis/domain/resolve"
	"jarvis/domain/resolve/nearby"
)

// razorScope returns the namespace of a Razor file, which is that of its code-behind, and its usings with those of the import files above it.
func razorScope(s *resolve.Session, file string, own []*resolve.Value) (namespace string, usings []*resolve.Value) {
	if behind := s.File(file + ".cs"); behind != resolve.Unknown {
		namespace = behind.Symbol().Outline().Qualifier
	}
	name := "_ViewImports.cshtml"
	if path.Ext(file) == ".razor" {
		name = "_Imports.razor"
	}
	usings = slices.Clone(own)
	for dir := range nearby.Around(file) {
		if imports := s.File(path.Join(dir, name)); imports != resolve.Unknown {
			usings = append(usings, s.Lookup(imports.Symbol(), Usings, 0).Args...)
		}
	}
	return namespace, usings
}
