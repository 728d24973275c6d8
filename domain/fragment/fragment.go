// Package fragment is one file's part of the repository's graph: its nodes with
// their flags, its edges by target, kind and confidence, and the text in it that
// may name code. A fragment is made when its file is linked, and stored with the links.
//
// Whatever a language says about a declaration or a use is decided here, once, and
// becomes a flag. So package codegraph and the queries on it know no language.
//
// A server keeps the fragments of a whole repository in memory. That is why nodes
// and edges hold no pointers, and their strings are ranges of one text.
package fragment

import (
	"cmp"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// Fragment is never changed once made. That of a file which is no source has no nodes.
type Fragment struct {
	// Family, Package, Constraint and Manifest are those of the file's outline.
	Family, Package, Constraint string
	Manifest                    *facts.Manifest
	// TwinScope is equal for the files whose declarations of one name stand in for each other, or is "".
	TwinScope string
	// Doc is the first sentence of the file's own doc comment.
	Doc    string
	Traits Traits
	// Exposes has bit i set if the file uses its language's exposer i. ExposesAt is the line of the first use.
	Exposes   uint8
	ExposesAt int32
	// Default is the node of the default export, or 0.
	Default int32

	// Nodes has one node for each declaration of the outline, under the same number. Nodes[0] is the file.
	Nodes []Node
	// Edges are sorted by the node that they leave, and then by position.
	Edges []Edge
	// Targets are the symbols of other files that edges lead to.
	Targets []IDHash
	// Names are the ends of the edges that lead to no symbol of the repository's.
	Names    []Name
	Details  []Detail  // sorted by node
	Mentions []Mention // sorted by node
	// Reasons explain the nodes' Kept and Doubt, which count them from 1.
	Reasons []string
	// Strings holds the text of every Text.
	Strings string
}

// Traits are what is known of a file as a whole.
type Traits uint16

// The traits.
const (
	Generated Traits = 1 << iota
	// TestLike is set on a test, and on a story, a mock or the like, by its path.
	TestLike
	// Vendored is set on vendored and sample code, and Stub on a file that only declares types.
	Vendored
	Stub
	// Script is set when the file says itself that it is run.
	Script
	// HasEffects is set when its top level does more than import, and ImportsForEffect when it imports a package only to run it.
	HasEffects
	ImportsForEffect
	// UsesLibraries is set when it imports a library that is not the language's own.
	UsesLibraries
	// HasMain is set when it has a function that starts a program.
	HasMain
	// HasTestCases is set when it has a test that can be run by name, and Suite when it is run for tests that are no declarations.
	HasTestCases
	Suite
	// LoadsAny is set when it loads a file of which nothing is known, and CallsAny when it so picks a member.
	LoadsAny
	CallsAny
	// Ambient is set when it has an effect although nothing loads it.
	Ambient
)

// Has reports whether any of the traits in mask is set.
func (t Traits) Has(mask Traits) bool { return t&mask != 0 }

// Text is a range of a fragment's Strings.
type Text struct{ Start, End uint32 }

// String returns a text.
func (f *Fragment) String(t Text) string { return f.Strings[t.Start:t.End] }

// Node is a file or a declaration.
type Node struct {
	// ID is the declaration's id within its file, and Label its name after that of its owner: "Cart.total".
	// The label of a file is the word by which code imports it.
	ID, Label Text
	Line      int32
	// Parent is the node around it or, for a Repeat, the first declaration of its id.
	Parent int32
	// FirstEdge is where its edges start. They end where those of the next node do.
	FirstEdge int32
	Flags     Flags
	Life      Life
	// NameStart is where the name starts in the label.
	NameStart uint16
	Kind      domain.Kind
	Params    uint8
	// Exposed has bit i set if its language's exposer i can get at it.
	Exposed uint8
	// Kept says why it lives whenever what holds it does, and Doubt why it may. 0 is no reason.
	// A file has a Doubt if it could not be parsed.
	Kept, Doubt uint8
}

// Flags say what a node is.
type Flags uint32

// The flags.
const (
	// Exported, Private, Static and Hidden are those of the declaration.
	Exported Flags = 1 << iota
	Private
	Static
	Hidden
	// Repeat is set on a declaration that merges into an earlier one, which has its edges and its children.
	Repeat
	// Function is set on a node of the call graph.
	Function
	// Owned is set on a member that is declared apart from its type, as a Go method is.
	Owned
	// Symbol is set on what a search finds: visible, and outside any function's body.
	Symbol
	// Listed is set on the symbols that an outline names: all but fields, enum members and the tests within a file of the product.
	Listed
	// Drawn is set on the symbols of the browser's picture: functions, types, and the values outside any type.
	Drawn
	// Whole is set on what a review speaks of. Any other node is a part of the nearest whole one around it.
	Whole
	// Unit is set on what can be deleted by itself. Any other node lives with the nearest unit around it.
	Unit
	// Test is set on what a test runner calls, TestCase on such a function that can be run by its name, and InTest on all that lies in a test.
	Test
	TestCase
	InTest
	// Main is set on a function that starts a program, and Special on any other that the language runs unseen.
	Main
	Special
	// Namespace is set on a module that only qualifies names.
	Namespace
	// AsMember is set on what an unbound x.name may mean, and AsBareName on what an unbound name may.
	// FolderOnly limits both to uses in its own folder.
	AsMember
	AsBareName
	FolderOnly
	// Detailed is set on a node that has a Detail.
	Detailed
	// Callback is set on a function literal that is a Function, and Whole, only if a framework runs it.
	Callback
)

// Has reports whether any of the flags in mask is set.
func (f Flags) Has(mask Flags) bool { return f&mask != 0 }

// Life is the flags that only bear on whether a unit is dead.
type Life uint16

// The flags of a unit's life.
const (
	// Offered is set on what the holder of its file or type can name.
	Offered Life = 1 << iota
	// Data is set on a field or a member of an enumeration. What it uses, its type does.
	Data
	// Calls is set when its initialiser, or a file's top level, calls something that may have an effect.
	Calls
	// State is set on a value that can change: a variable, a container, or what a call has made.
	State
	// DoubtIfEffect is set when its Doubt holds only if its initialiser touches the state of a module.
	DoubtIfEffect
	// Overridable is set on a member that a library may call through a base or an interface. Its Doubt is for when none can.
	Overridable
	// Scanned is set on what a scan or a linker finds by its decorator or its base.
	Scanned
	// Registers is set on a class, or a member of one, by which the class learns of its subtypes.
	Registers
	// NamedByStrings, NamedByJSON and NamedByFiles say which texts can reach it by its name.
	NamedByStrings
	NamedByJSON
	NamedByFiles
	// Unjudged is set on what is not private, in a language of which only that is judged.
	Unjudged
	// Prototype is set on what is defined elsewhere.
	Prototype
	// Component is set on the class that a file of markup is.
	Component
)

// Has reports whether any of the flags in mask is set.
func (l Life) Has(mask Life) bool { return l&mask != 0 }

// Detail is what few nodes have.
type Detail struct {
	Node       int32
	Decorators []string
	// Params are kept where functions differ by their labels.
	Params []facts.Param
}

// Detail returns a node's detail, which is empty if it has none.
func (f *Fragment) Detail(node int32) Detail {
	if !f.Nodes[node].Flags.Has(Detailed) {
		return Detail{}
	}
	at, _ := slices.BinarySearchFunc(f.Details, node, func(d Detail, node int32) int { return cmp.Compare(d.Node, node) })
	return f.Details[at]
}

// Name returns a node's own name.
func (f *Fragment) Name(n *Node) string { return f.String(n.Label)[n.NameStart:] }

// Owner returns the name of the type or module that a node is a member of, or "".
func (f *Fragment) Owner(n *Node) string { return f.String(n.Label)[:max(n.NameStart, 1)-1] }

// Reason returns the sentence of a Kept or a Doubt, or "".
func (f *Fragment) Reason(number uint8) string {
	if number == 0 {
		return ""
	}
	return f.Reasons[number-1]
}

// EdgesOf returns the edges that leave a node.
func (f *Fragment) EdgesOf(node int32) []Edge {
	if int(node)+1 < len(f.Nodes) {
		return f.Edges[f.Nodes[node].FirstEdge:f.Nodes[node+1].FirstEdge]
	}
	return f.Edges[f.Nodes[node].FirstEdge:]
}

// MentionsOf returns the mentions that lie in a node. Those of a file that is no source are all in node 0.
func (f *Fragment) MentionsOf(node int32) []Mention {
	first := func(node int32) int {
		at, _ := slices.BinarySearchFunc(f.Mentions, node, func(m Mention, node int32) int { return cmp.Compare(m.Node, node) })
		return at
	}
	return f.Mentions[first(node):first(node+1)]
}

// Edge is a call site, or all the other uses that one node makes of one target.
type Edge struct {
	// To indexes Names if the edge is Named. Otherwise it indexes Nodes, and beyond their end Targets.
	To int32
	// Line is that of the first use.
	Line  int32
	Flags EdgeFlags
	Kind  Kind
	Count uint8
}

// Kind says what an edge means.
type Kind uint8

// The kinds. The first four are uses, with the numbers of their roles.
const (
	Refers   = Kind(domain.RoleReference)
	Call     = Kind(domain.RoleCall)
	Import   = Kind(domain.RoleImport)
	Inherits = Kind(domain.RoleBase)
	// DependsOn leads from a file to each file or whole package that it imports. Where files form packages,
	// imports name no file and siblings need none, so it leads to the files whose symbols it uses.
	DependsOn Kind = iota
	// Reexports leads from a file to what it offers of other files, or under another name.
	Reexports
	// Variant leads from a file to a module that it declares for some builds only.
	Variant
	// Extends leads from a block to the type that it adds members to.
	Extends
	// Initialises leads from a value to the function that its initialiser calls first, or to the value that it calls it on.
	Initialises
	// Picks leads to what has the members, or makes the value that has them, among which a Computed mention of its line chooses.
	Picks
)

// IsUse reports whether an edge of this kind stands for places in the source.
func (k Kind) IsUse() bool { return k <= Inherits }

// EdgeFlags say how an edge is known.
type EdgeFlags uint16

// The flags of an edge.
const (
	Possible EdgeFlags = 1 << iota
	Exact
	// Member and Super are those of the reference, and Indirect is set unless it leads.
	Member
	Super
	Indirect
	// Primary is set on the one sure target by which a site counts, of the several that it may have, and on what is behind that.
	Primary
	// SameSite is set on a direct call that is a further target of the direct call before it.
	SameSite
	// AsValue is set when the target, if it is a module, is handed on whole. With Member, an import hands on only its default export.
	AsValue
	// Unused is set on the import of a symbol that the file shows no use of.
	Unused

	// Unbound, Library, Package and Compiled are the edges that lead to a Name: the one that is written,
	// or for a package its folder. Compiled is a member that only a compiler knows.
	Unbound
	Library
	Package
	Compiled
	// Framework is set on an edge of the application.
	Framework

	Named = Unbound | Library | Package | Compiled
)

// Has reports whether any of the flags in mask is set.
func (f EdgeFlags) Has(mask EdgeFlags) bool { return f&mask != 0 }

// Confidence says how sure the edge is.
func (e *Edge) Confidence() domain.Confidence {
	switch {
	case e.Flags.Has(Possible):
		return domain.Possible
	case e.Flags.Has(Exact):
		return domain.Exact
	}
	return domain.Resolved
}

// Name is the end of an edge that is known only by name.
type Name struct {
	Text   Text
	Labels domain.Labels
	// Library is the TargetKey of the library's symbol, where it is known.
	Library domain.Key
}

// IDHash is the 64-bit FNV-1a hash of a symbol's id. It is wide enough to stand for the id.
type IDHash uint64

// HashID hashes an id, or the start of one.
func HashID(id domain.SymbolID) IDHash { return IDHash(14695981039346656037).With(string(id)) }

// With goes on hashing an id.
func (k IDHash) With(rest string) IDHash {
	const prime = 1099511628211
	for i := range len(rest) {
		k = (k ^ IDHash(rest[i])) * prime
	}
	return k
}

// Mention is text that may name code, though it is no reference.
type Mention struct {
	Text  Text
	Node  int32
	Line  int32
	Forms Forms
}

// Forms is the ways in which a mention can be read.
type Forms uint16

// The forms. From Prefix on, the text has a * for each part that is made at run time.
const (
	InString Forms = 1 << iota // a name in a string or in data
	InCode                     // a name in code that could not be read or bound
	Path                       // a path or a dotted name of a file
	Folder                     // the whole path of a folder, which a library may be told to load
	Launched                   // the path of a script that a page loads or a package's command runs
	Prefix                     // a name that some other code may pick a function by
	Pattern                    // gitignore-style lines for the files that are loaded
	Listing                    // the same for files that are only listed
	TypeName                   // the dotted name of a type
	Computed                   // the name of a member of what the Picks edges of its line lead to
	Anywhere                   // with Computed: the member's holder is unknown
	TopLevel                   // with Computed: a function of any file
	OnlyRead                   // with Computed: what is picked is not called
)

// Has reports whether any of the forms in mask is set.
func (f Forms) Has(mask Forms) bool { return f&mask != 0 }
