package workspace

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
)

// larkxStock is the list that larkx writes into a new configuration, without the slashes after folders. It stands
// for "leave out secrets", so our own rule takes its place, which tells the code in such places from the data.
var larkxStock = strings.Fields(".env .env.* *.key *.pem *.cert *.crt *.p12 *.pfx *.jks credentials* secrets private *.secret *.token")

// larkxList is the "exclude" of a .larkx/config.json, which is not in git's syntax.
type larkxList []func(relative string, folder bool) bool

func (l larkxList) leavesOut(relative string, folder bool) bool {
	return slices.ContainsFunc(l, func(matches func(string, bool) bool) bool { return matches(relative, folder) })
}

// parseLarkxList also names the patterns that look like git's and match nothing.
func parseLarkxList(typed []string) (list larkxList, doubts []string) {
	for _, pattern := range typed {
		pattern = strings.ReplaceAll(pattern, `\`, "/")
		switch {
		case pattern == "" || slices.Contains(larkxStock, strings.TrimSuffix(pattern, "/")):
		case strings.Contains(pattern, "/") && strings.Contains(pattern, "*") || strings.HasPrefix(pattern, "./") || pattern[0] == '/' || pattern[0] == '!':
			doubts = append(doubts, fmt.Sprintf("%q in %s matches nothing, as in larkx: git's patterns belong in %s", domain.Clip(pattern, 100), configNames[1], configNames[0]))
		case strings.HasSuffix(pattern, "/"): // these folders, at any depth
			list = append(list, func(relative string, folder bool) bool {
				return folder && strings.HasSuffix("/"+relative+"/", "/"+pattern)
			})
		case strings.Contains(pattern, "/"): // this path from the root
			list = append(list, func(relative string, _ bool) bool { return relative == pattern })
		default: // this name, which a star turns into a regular expression but for its dots
			expression, err := regexp.Compile("^" + strings.NewReplacer(".", `\.`, "*", ".*").Replace(pattern) + "$")
			starred := err == nil && strings.Contains(pattern, "*")
			list = append(list, func(relative string, _ bool) bool {
				return path.Base(relative) == pattern || starred && expression.MatchString(path.Base(relative))
			})
		}
	}
	return list, doubts
}

var (
	globSigns = strings.NewReplacer(`\`, "/", "?", `\?`, "[", `\[`)
	stars     = regexp.MustCompile(`\*+`)
)

// larkxEntryPoints puts larkx's patterns into git's syntax. Each starts at the root, and its stars also match slashes.
func larkxEntryPoints(typed []string) (lines []string) {
	const mostStars = 4 // each doubles the lines; later ones stay within a name
	for _, pattern := range typed {
		parts := stars.Split(strings.TrimSuffix(globSigns.Replace(pattern), "/"), mostStars+1)
		forms := []string{"/" + strings.TrimPrefix(parts[0], "./")}
		for _, part := range parts[1:] {
			for i, form := range forms {
				forms[i] = form + "*" + part
				forms = append(forms, form+"*/**/*"+part)
			}
		}
		lines = append(lines, forms...)
	}
	return lines
}
