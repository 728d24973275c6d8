package jvm_test

import (
	"testing"

	"jarvis/adapters/syntax/jvm"
	"jarvis/adapters/syntax/markertest"
)

func TestMarkers(t *testing.T) { markertest.Run(t, jvm.Family) }

func FuzzKotlin(f *testing.F) { markertest.Fuzz(f, jvm.Family, ".kt", ".kts") }

func FuzzScala(f *testing.F) { markertest.Fuzz(f, jvm.Family, ".scala") }
