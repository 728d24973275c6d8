package convention

import (
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Access is who may name a declaration. A greater value lets fewer.
type Access uint8

// The levels. Each lets the outermost type around a member, and the file of any other declaration.
const (
	Public     Access = iota
	InSubtypes        // the types below its own
	InPackage         // see Names.PackageAccess
	InModule          // its module, and those inside that
	InType            // the other parts of its type
)

// byKeyword is the access of the languages that write private and protected.
func byKeyword(d *facts.Decl, words []string) Access {
	switch {
	case strings.Contains(d.Signature, "private["), strings.Contains(d.Signature, "protected["), slices.Contains(words, "internal"):
		return Public // Scala's private[shop], and C#'s protected internal
	case slices.Contains(words, "protected"):
		return InSubtypes
	case d.Flags.Has(facts.Private):
		return InType
	}
	return Public
}

// isUnnumbered tells a member of an enumeration that counts on from the one before.
func isUnnumbered(d *facts.Decl, text string) bool {
	return d.Kind == domain.KindEnumMember && !strings.Contains(text, "=")
}
