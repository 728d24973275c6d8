package convention

import (
	"slices"
	"strings"
)

// Reflection is a way in which code picks a member, a type or a file by a name that may be made when it runs.
type Reflection struct {
	// Marks start it, and are parted by spaces: "getattr [ ->{". A mark that ends in a letter is a function's name.
	Marks string
	Picks Picks
	// Key is the argument that is the name, from 1. With 0 there is none, and any member or any file of its own folder may be meant.
	Key int
	// Holder is the argument whose members are picked, from 1, or one of the constants.
	Holder int
	// MayRead is set where what is picked may be a mere value. Other rows pick what is then called.
	MayRead bool
	// Dotted is set where dots part the folders of a file's name, and Folder where the name is that of the folder whose files are loaded.
	Dotted, Folder bool
}

// Holders that are no argument.
const (
	Receiver = -iota // what stands before the mark, or with nothing there the enclosing type
	OwnType
	OwnFile
	AnyFile // a function at the top of any file
)

// Picks says what a Reflection does with its name.
type Picks uint8

// What a name may pick.
const (
	PicksMember Picks = iota
	PicksType
	LoadsFiles
	ListsFiles // which counts only beside code that loads a file of unknown name
	ReadsFiles // as data, so that the name keeps nothing alive
)

// hasModifier reports whether one of some words stands in a declaration's signature before its parameters or its value.
func hasModifier(signature string, modifiers ...string) bool {
	if end := strings.IndexAny(signature, "(=:"); end >= 0 {
		signature = signature[:end]
	}
	for word := range strings.FieldsSeq(signature) {
		if slices.Contains(modifiers, word) {
			return true
		}
	}
	return false
}
