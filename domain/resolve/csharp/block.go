package csharp

import (
	"slices"

	"jarvis/domain/facts"
	"jarvis/domain/resolve"
	"jarvis/domain/resolve/dispatch"
	"jarvis/domain/resolve/qualified"
)

// OnType names the receiver of an extension block's static member.
const OnType = "<type>"

// inExtensionBlock finds the property, or the static member, that a block gives to a receiver. Its other methods are dispatched as any extension.
func inExtensionBlock(s *resolve.Session, receiver *resolve.Value, name string, space facts.Space) *resolve.Value {
	if space&facts.Values == 0 || receiver.Form == resolve.Package {
		return nil
	}
	isType := receiver.Form == resolve.Declared
	if isType {
		receiver = s.Instance(receiver)
	}
	found := slices.DeleteFunc(qualified.Namesakes(s, name, dispatch.Extension), func(y resolve.Symbol) bool {
		d := y.Decl()
		if len(d.Params) == 0 || d.Params[0].Name != OnType && (isType || d.Kind.IsCallable()) {
			return true
		}
		return s.Fits(s.Eval(y, d.Params[0].Type), receiver) >= resolve.Perhaps
	})
	if len(found) == 0 {
		return nil
	}
	return &resolve.Value{Form: resolve.Declared, Symbols: found, Receiver: receiver}
}
