package typescript

import "jarvis/domain/resolve"

// ComponentOf starts the name, of which the rest is a template's path, of a Shared instance of each Angular component that has that template.
const ComponentOf = "<component of>"

// componentOf returns what the names of a template are members of.
func componentOf(s *resolve.Session, name string) *resolve.Value {
	if found := s.Shared("", name, func(string) bool { return true }); len(found) > 0 {
		return resolve.Declaration(found...)
	}
	return resolve.Unknown
}
