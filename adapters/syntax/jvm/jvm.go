// Package jvm joins Java, Kotlin, Scala and the XML that configures them in one family.
package jvm

import (
	"slices"

	"jarvis/adapters/syntax/java"
	"jarvis/adapters/syntax/jvmxml"
	"jarvis/adapters/syntax/kotlin"
	"jarvis/adapters/syntax/language"
	"jarvis/adapters/syntax/scala"
	rules "jarvis/domain/resolve/jvm"
)

// Family is the languages of the JVM. Java's prelude comes first, so that its types keep their bare names.
var Family = &language.Family{
	Rules:     rules.Rules,
	Languages: append(slices.Clone(java.Family.Languages), kotlin.Language, scala.Language, jvmxml.Language),
	Manifest:  java.Family.Manifest,
	Prelude:   java.Family.Prelude + kotlin.Prelude + scala.Prelude,
}
