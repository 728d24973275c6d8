package typescript_test

import (
	"testing"

	"jarvis/adapters/syntax/markertest"
	"jarvis/adapters/syntax/typescript"
)

func TestMarkers(t *testing.T) { markertest.Run(t, typescript.Family) }

func FuzzExtract(f *testing.F) { markertest.Fuzz(f, typescript.Family) }

func FuzzComponents(f *testing.F) { markertest.Fuzz(f, typescript.Family, ".vue", ".svelte") }
