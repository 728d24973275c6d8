package facts

import (
	"strings"

	"jarvis/domain"
)

// Symbol returns the id of a declaration.
func (o *Outline) Symbol(id DeclID) domain.SymbolID {
	return domain.DeclarationID(o.Path, o.Decls[id].ID)
}

// Find returns the declarations with this local id, in source order: several
// where they merge, and the file for "".
func (o *Outline) Find(local string) []DeclID {
	var found []DeclID
	for i := range o.Decls {
		if o.Decls[i].ID == local {
			found = append(found, DeclID(i))
		}
	}
	return found
}

// Names returns a declaration's name after those of what encloses or owns it.
func (o *Outline) Names(id DeclID) []string {
	if id == 0 {
		return nil
	}
	d := &o.Decls[id]
	names := o.Names(d.Parent)
	for _, name := range [...]string{d.Owner, d.Name} {
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// QualifiedName is the dotted name of a declaration: "shop.cart.Cart.total".
func (o *Outline) QualifiedName(id DeclID) string {
	names := o.Names(id)
	if o.Qualifier != "" {
		names = append([]string{o.Qualifier}, names...)
	}
	return strings.Join(names, ".")
}

// Enclosing returns the innermost declaration around a span that is not Hidden.
func (o *Outline) Enclosing(span domain.Span) DeclID {
	best := DeclID(0)
	for i := 1; i < len(o.Decls); i++ {
		d := &o.Decls[i]
		if !d.Flags.Has(Hidden) && d.Span.Contains(span) && (best == 0 || o.Decls[best].Span.Contains(d.Span)) {
			best = DeclID(i)
		}
	}
	return best
}

// IsCallback reports whether a declaration is a function literal that is named after the call that takes it, as a route's handler is.
func (d *Decl) IsCallback() bool {
	return d.Kind == domain.KindFunction && d.Flags.Has(Local) && d.Name != "" && d.NameSpan.Start == d.NameSpan.End
}

// IsFunction reports whether a declaration is a node of the call graph.
func (d *Decl) IsFunction() bool { return d.Kind.IsCallable() || d.Flags.Has(Callable) }
