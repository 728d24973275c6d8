package application

import (
	"regexp"
	"slices"
	"strings"

	"jarvis/domain"
)

// versionSlot stands in a prefix for the version of the route below.
const versionSlot = "<version>"

var versionSegment = regexp.MustCompile(`[^/]*` + versionSlot)

// versions returns those that a rule sets. A library's constant, which says that there is none, is an empty text.
func (a *applied) versions() []string {
	var versions []string
	for _, v := range a.operand(a.rule.Version).leaves() {
		if v.form == library {
			v = textOf("")
		}
		versions = domain.AppendNew(versions, v.string())
	}
	return versions
}

// prefixesFor returns the prefixes that a setting gives to a route.
func (s link) prefixesFor(r *partialRoute) []string {
	path := strings.Trim(r.path, "/")
	if slices.ContainsFunc(s.except, func(spared string) bool {
		start, _, open := strings.Cut(strings.NewReplacer("(.*)", "*", "{*", "*").Replace(strings.Trim(spared, "/")), "*")
		return path == start || open && strings.HasPrefix(path, start)
	}) {
		return []string{""}
	}
	var prefixes []string
	for _, key := range s.keys {
		for _, version := range orOne(r.versions) {
			if version == "" && strings.Contains(key, versionSlot) {
				prefixes = append(prefixes, versionSegment.ReplaceAllString(key, ""))
			} else {
				prefixes = append(prefixes, strings.ReplaceAll(key, versionSlot, version))
			}
		}
	}
	return prefixes
}
