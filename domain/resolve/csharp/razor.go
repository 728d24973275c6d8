package csharp

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain/facts"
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

// inCodeBehind finds a name of a Blazor component among the members of its other part, as Cart.razor.cs is of Cart.razor. It may give nil.
func inCodeBehind(s *resolve.Session, from *facts.Outline, name string, space facts.Space) *resolve.Value {
	file, isComponent := strings.CutSuffix(from.Path, ".razor")
	if !isComponent {
		return nil
	}
	if behind := s.File(from.Path + ".cs"); behind != resolve.Unknown {
		if class := s.Find(behind, path.Base(file), facts.Types); class != nil {
			return s.Find(s.Instance(class), name, space)
		}
	}
	return nil
}
