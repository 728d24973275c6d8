package domain

import "slices"

// Confidence says how a reference is known. A greater value is surer.
type Confidence uint8

// The levels of confidence.
const (
	Possible Confidence = iota // the same name on an unknown receiver, or one of several overloads
	Resolved                   // bound by the resolver
	Exact                      // bound by a compiler
)

func (c Confidence) String() string { return [...]string{"possible", "resolved", "exact"}[c] }

// Role says what a use does with its target.
type Role uint8

// The roles.
const (
	RoleReference Role = iota
	RoleCall
	RoleImport
	RoleBase       // names a supertype of the declaration that holds the use
	RoleDefinition // from a compiler only: our own definitions are declarations
)

// String gives the role as clients know it, to whom a base is a plain reference.
func (r Role) String() string {
	return [...]string{"reference", "call", "import", "reference", "definition"}[r]
}

// Via tells apart the references of one site. Outgoing calls and the exported
// graph take only those that Lead, so that a constructor's call counts once.
type Via uint8

// The ways in which a site reaches a symbol.
const (
	// Direct is the symbol that a compiler would name.
	Direct Via = iota
	// Spelled is a symbol whose name stands at the site while the use goes to
	// another: the class in `new Cart()`. It has the site as a reference and as a caller.
	Spelled
	// Implied is a function that the call runs although its name is not written:
	// __init__ in `Cart()`. It has the site as a caller only.
	Implied
	// Behind is what the value at the site stands for: the function that a constant wraps, that a hook
	// has returned, or that a local variable holds. It has the site as a reference and as a caller,
	// but the name that is written there is not its own.
	Behind
)

// Leads reports whether the site goes to the symbol in its own right, and not as a part of another reference.
func (v Via) Leads() bool { return v == Direct || v == Behind }

// Ref is one use of a symbol. It belongs to the file that it stands in.
type Ref struct {
	Span Span
	Line int32  // from 1
	From int32  // index of the enclosing declaration in the file's outline; 0 is the file
	Name string // as written at the site
	// Target is empty for an unknown use, which is Possible for the declarations of its Name.
	Target     SymbolID
	Role       Role
	Confidence Confidence
	Via        Via
	Member     bool // written on a receiver or a qualifier, as in x.name
	Super      bool // written on the receiver that has only inherited members
	// Labels are those of an unknown call, in a language whose functions differ by them.
	Labels Labels
}

// Labels is a digest of the labels of a call's arguments. The zero value says nothing.
type Labels uint32

// Links is what one file's uses were bound to.
type Links struct {
	Refs []Ref // in source order
	// Asked holds, sorted, the keys of every look-up that the binding rests on,
	// failed ones included. When one of them changes, the file is linked again.
	Asked []Key
	// Overlay is the latest compiler data for the path. It stays after an edit,
	// unused, and counts again if the edit is undone.
	Overlay *Overlay
	// Wiring is the part of the file's wiring that may matter to a framework, bound. It may be nil.
	Wiring *Wiring
}

// Keys returns, sorted, the keys under which a snapshot lists the file for its links.
func (l *Links) Keys() []Key {
	keys := slices.Clone(l.Asked)
	seen := map[SymbolID]bool{}
	for i := range l.Refs {
		ref := &l.Refs[i]
		switch name, library := ref.Target.Library(); {
		case ref.Target == "":
			keys = append(keys, UnknownKey(ref.Name))
		case seen[ref.Target] || library && name == "":
		case library:
			keys = append(keys, LibraryKey(name))
		default:
			keys = append(keys, TargetKey(ref.Target))
		}
		seen[ref.Target] = true
	}
	keys = append(keys, l.Wiring.keys()...)
	keys = append(keys, l.Overlay.Keys()...)
	slices.Sort(keys)
	return slices.Compact(keys)
}
