package resolve

import (
	"slices"
	"strings"
)

// maxExtended is how many files may extend types of one name before their blocks are sought by what they add.
const maxExtended = 16

// What a block is sought by, beside the name of a member.
const (
	anyBlock  = ""
	withBases = "<bases>"
)

type extensionsQuery struct {
	of   Symbol
	adds string
}

// extensionsAdding returns the extension blocks of a value's type: those named as the type is, whose
// Type is that type. It may leave out the blocks that add no member of a name, or no bases.
func (s *Session) extensionsAdding(v *Value, adds string) []Symbol {
	var name string
	switch {
	case v.Form == Instance && !v.isVariable():
		name = v.Symbol().Decl().Name
	case v.Form == External:
		name = v.Name[strings.LastIndexByte(v.Name, '.')+1:]
	}
	if name == "" {
		return nil
	}
	if v.Form == Instance {
		if blocks, ok := s.extended[extensionsQuery{v.Symbol(), anyBlock}]; ok {
			return blocks
		}
	}
	if adds == anyMember || len(s.filesWith(extensionKey(s.rules.Family, name, anyBlock))) <= maxExtended {
		adds = anyBlock
	}
	if v.Form != Instance {
		return s.seekExtensions(v, name, adds)
	}
	query := extensionsQuery{v.Symbol(), adds}
	blocks, ok := s.extended[query]
	if !ok {
		cuts := s.cuts
		if blocks = slices.Clip(s.seekExtensions(v, name, adds)); cuts == s.cuts {
			s.extended[query] = blocks
		}
	}
	return blocks
}

func (s *Session) seekExtensions(v *Value, name, adds string) []Symbol {
	candidates := s.namedExtensions(name, adds)
	if v.Form == Instance {
		home := s.Note(v.Symbol()).unit
		candidates = append(home.extensions(name), slices.DeleteFunc(slices.Clone(candidates), func(block Symbol) bool {
			return block.unit == home
		})...)
	}
	var blocks []Symbol
	for _, block := range candidates {
		if slices.ContainsFunc(s.Eval(block, block.Decl().Type).Options(), func(t *Value) bool {
			return t.Form == v.Form && (t.Form == External || t.Symbol() == v.Symbol())
		}) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// Extensions returns the extension blocks of a name, whatever they extend. Those
// that stand beside the declaration of their type may be missing.
func (s *Session) Extensions(name string) []Symbol { return s.namedExtensions(name, anyBlock) }

func (s *Session) namedExtensions(name, adds string) []Symbol {
	query := [2]string{name, adds}
	blocks, ok := s.extensions[query]
	if !ok {
		for _, u := range s.unitsWith(extensionKey(s.rules.Family, name, adds)) {
			blocks = append(blocks, u.extensions(name)...)
		}
		s.extensions[query] = blocks
	}
	return blocks
}
