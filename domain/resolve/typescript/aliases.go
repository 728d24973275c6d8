package typescript

import (
	"path"
	"strings"

	"jarvis/domain/resolve/nearby"
)

// readAliases lets each bundler's script serve its folder. Webpack's are often
// kept in a folder of their own, so they also serve the package that they are in.
func (m *modules) readAliases(scripts []*manifest) {
	for _, script := range scripts {
		m.aliases[script.dir] = append(m.aliases[script.dir], script)
	}
	for _, script := range scripts {
		if around := m.around(script.file); strings.HasPrefix(path.Base(script.file), "webpack.") && len(around) > 0 && around[0].dir != script.dir {
			m.aliases[around[0].dir] = append(m.aliases[around[0].dir], script)
		}
	}
}

// aliased finds a specifier by the aliases of the nearest bundler that has one for it. Vitest's hold for tests alone.
func (s search) aliased(specifier string) string {
	if len(s.aliases) == 0 {
		return ""
	}
	for dir := range nearby.Around(s.from.Path) {
		claimed := false
		for _, script := range s.aliases[dir] {
			if !s.from.Test && strings.HasPrefix(path.Base(script.file), "vitest.") {
				continue
			}
			for _, target := range script.targets(PathsKey, specifier) {
				if file := s.module(path.Clean(target)); file != "" {
					return file
				}
				claimed = true
			}
		}
		// The same short names mean other things in the packages of one repository.
		if claimed || s.packages[dir] != nil && isShorthand(specifier) {
			break
		}
	}
	return ""
}

// isShorthand reports whether a specifier starts as no package's name can.
func isShorthand(specifier string) bool {
	return strings.ContainsAny(specifier[:1], "~$") || strings.HasPrefix(specifier, "@/")
}
