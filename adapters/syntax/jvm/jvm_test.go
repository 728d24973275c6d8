package jvm_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"jarvis/adapters/syntax"
	"jarvis/adapters/syntax/jvm"
	"jarvis/adapters/syntax/markertest"
)

func TestMarkers(t *testing.T) { markertest.Run(t, jvm.Family) }

func FuzzKotlin(f *testing.F) { markertest.Fuzz(f, jvm.Family, ".kt", ".kts") }

func FuzzScala(f *testing.F) { markertest.Fuzz(f, jvm.Family, ".scala") }

// The grammar's scanner ends the process on strings nested a thousand deep.
func TestDeeplyNestedTemplatesSpareTheRest(t *testing.T) {
	text := "fun before() {}\nval x = " + strings.Repeat(`"${`, 3000) + "1" + strings.Repeat(`}"`, 3000) + "\n"
	f := syntax.Of(jvm.Family).Extract("a.kt", []byte(text))
	require.Equal(t, "before", f.Decls[1].Name)
}
