package domain

import "strings"

// SymbolID names a symbol and holds no position, so that it outlives edits:
//
//	shop/cart.py                    a file
//	shop/cart.py::Cart.total        a declaration
//	Gson.java::Gson.toJson#2        the second of that name in its file
//	net/http/                       a package of many files ("./" at the root)
//	lib:os.Exit                     a library's symbol, by its imported name
//	scip:<SCIP symbol>              known to a compiler only, as a parameter is
//	key:route:GET /items/{id}       a route, an event or another key of the application
type SymbolID string

// DeclarationSeparator stands between the path and the rest of a declaration's id.
const DeclarationSeparator = "::"

const (
	libraryPrefix  = "lib:"
	compilerPrefix = "scip:"
	keyPrefix      = "key:"
)

// DeclarationID joins a path and the id of a declaration within that file. An
// empty local id gives the file's own id.
func DeclarationID(path, local string) SymbolID {
	if local == "" {
		return SymbolID(path)
	}
	return SymbolID(path + DeclarationSeparator + local)
}

// PackageID names the package whose files are in dir.
func PackageID(dir string) SymbolID { return SymbolID(dir + "/") }

// LibraryID names a symbol from outside the repository. The name is empty when
// all that is known is that the symbol is not the repository's.
func LibraryID(name string) SymbolID { return SymbolID(libraryPrefix + name) }

// CompilerID names a SCIP symbol that matches none of our declarations.
func CompilerID(scipSymbol string) SymbolID { return SymbolID(compilerPrefix + scipSymbol) }

// KeyID names a key of the application, of a kind such as "route".
func KeyID(kind, name string) SymbolID { return SymbolID(keyPrefix + kind + ":" + name) }

// IsKey reports whether the id is that of a route, an event or another key of the application.
func (id SymbolID) IsKey() bool { return strings.HasPrefix(string(id), keyPrefix) }

// Shown is the id as text answers give it: a key as "GET /items" or "event paid", by which it can be asked for too.
func (id SymbolID) Shown() string {
	key, isKey := strings.CutPrefix(string(id), keyPrefix)
	if !isKey || strings.Contains(key, "#") { // namesakes are numbered
		return string(id)
	}
	return strings.TrimPrefix(strings.Replace(key, ":", " ", 1), "route ")
}

// Library returns the imported name of a library's symbol.
func (id SymbolID) Library() (name string, ok bool) {
	return strings.CutPrefix(string(id), libraryPrefix)
}

// Compiler returns the SCIP symbol of an id that only a compiler knows.
func (id SymbolID) Compiler() (scipSymbol string, ok bool) {
	return strings.CutPrefix(string(id), compilerPrefix)
}

// Package returns the folder of a package's id.
func (id SymbolID) Package() (dir string, ok bool) {
	if id.foreign() || strings.Contains(string(id), DeclarationSeparator) {
		return "", false
	}
	return strings.CutSuffix(string(id), "/")
}

// Declaration splits the id of a declaration or a file; local is empty for a file.
func (id SymbolID) Declaration() (path, local string, ok bool) {
	if _, isPackage := id.Package(); id == "" || isPackage || id.foreign() {
		return "", "", false
	}
	path, local, _ = strings.Cut(string(id), DeclarationSeparator)
	return path, local, true
}

func (id SymbolID) foreign() bool {
	return strings.HasPrefix(string(id), libraryPrefix) || strings.HasPrefix(string(id), compilerPrefix) || id.IsKey()
}

// Kind says what a declaration is.
type Kind uint8

// The kinds. Their numbers are stored, so new ones go at the end.
const (
	KindFile   Kind = iota
	KindModule      // a namespace or module declared inside a file
	KindClass
	KindStruct
	KindInterface // also a trait or a protocol
	KindEnum
	KindType  // a new type whose representation is another's
	KindAlias // another name for a type
	KindTypeParameter
	KindFunction
	KindMethod
	KindConstructor
	KindMacro
	KindField
	KindProperty // read like a field, written like a method
	KindVariable
	KindConstant
	KindEnumMember
	KindObject    // an unnamed holder of members: an object or type literal, an anonymous class
	KindExtension // a block that adds members to a type declared elsewhere
	KindKey       // a route, an event or another key of the application; no file declares one
)

var kindNames = [...]string{
	"file", "module", "class", "struct", "interface", "enum", "type", "type", "typeParameter",
	"function", "method", "constructor", "macro", "field", "property", "variable", "constant",
	"enumMember", "object", "extension", "key",
}

func (k Kind) String() string {
	if int(k) < len(kindNames) {
		return kindNames[k]
	}
	return "symbol"
}

// IsType reports whether a declaration of this kind names a type.
func (k Kind) IsType() bool { return KindClass <= k && k <= KindTypeParameter }

// IsCallable reports whether a declaration of this kind is called by its name.
func (k Kind) IsCallable() bool { return KindFunction <= k && k <= KindMacro }

// IsValue reports whether a declaration of this kind holds a value.
func (k Kind) IsValue() bool { return KindField <= k && k <= KindEnumMember }
