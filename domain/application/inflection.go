package application

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"jarvis/domain"
)

var (
	optionalParameter = regexp.MustCompile(`(?:\(/(:\w+)\)|(?:^|/)\((:\w+)\))(/|$)`)
	optionalPart      = regexp.MustCompile(`\(([^()]*)\)`)
	slashes           = regexp.MustCompile(`//+`)
)

// withOptionalParts returns each path that one with optional parts in brackets stands for: /top(/:period(/page/:n)).
func withOptionalParts(spelled string) []string {
	spelled = optionalParameter.ReplaceAllString(strings.ReplaceAll(spelled, "(.:format)", ""), "/$1$2?$3")
	var paths []string
	for pending := []string{spelled}; len(pending) > 0 && len(paths) <= maxOptions; { // anyOf makes the one too many unknown
		p := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if at := optionalPart.FindStringIndex(p); at != nil {
			pending = domain.AppendNew(pending, p[:at[0]]+p[at[0]+1:at[1]-1]+p[at[1]:], p[:at[0]]+p[at[1]:])
		} else {
			paths = domain.AppendNew(paths, slashes.ReplaceAllString(p, "/"))
		}
	}
	return paths
}

// constrainedBy puts patterns on the parameters of a path. They are a name and a pattern, or a record of such.
func constrainedBy(spelled string, patterns *value) string {
	if patterns == nil || len(patterns.items) == 0 {
		return spelled
	}
	pairs := []*value{patterns}
	if patterns.items[0].form == list {
		pairs, _ = elements(patterns.items[0])
	}
	for _, pair := range pairs {
		name, pattern := orUnknown(pair.at("0")).string(), strings.Trim(orUnknown(pair.at("1")).string(), "^$")
		switch {
		case strings.Contains(pattern, hole):
			continue
		case strings.Contains(pattern, ".*"):
			pattern = ".*"
		case strings.Contains(pattern, ".+"):
			pattern = ".+"
		default:
			pattern = "(?:" + pattern + ")"
		}
		spelled = strings.NewReplacer("{"+name+"}", "{"+name+":"+pattern+"}", "{"+name+"?}", "{"+name+"?:"+pattern+"}").Replace(spelled)
	}
	return spelled
}

// snakeCase spells ShopAdmin as shop_admin.
func snakeCase(name string) string {
	var out []rune
	for i, r := range name {
		if unicode.IsUpper(r) && i > 0 && unicode.IsLower(rune(name[i-1])) {
			out = append(out, '_')
		}
		out = append(out, unicode.ToLower(r))
	}
	return string(out)
}

// endings pairs those of English nouns in the singular and the plural, as web frameworks inflect them. The first that fits counts.
var endings = strings.Fields(`news:news series:series species:species information:information equipment:equipment money:money fish:fish sheep:sheep
	person:people child:children woman:women medium:media datum:data index:indices matrix:matrices vertex:vertices quiz:quizzes movie:movies
	database:databases analysis:analyses diagnosis:diagnoses crisis:crises status:statuses alias:aliases bus:buses shoe:shoes
	hive:hives tive:tives life:lives wife:wives knife:knives lf:lves rf:rves ay:ays ey:eys oy:oys uy:uys y:ies
	ss:sses x:xes ch:ches sh:shes tomato:tomatoes hero:heroes`)

func pluralOf(word string) string {
	for _, pair := range endings {
		one, many, _ := strings.Cut(pair, ":")
		if stem, ok := strings.CutSuffix(word, one); ok {
			return stem + many
		}
		if strings.HasSuffix(word, many) {
			return word
		}
	}
	return strings.TrimSuffix(word, "s") + "s"
}

func singularOf(word string) string {
	for _, pair := range endings {
		one, many, _ := strings.Cut(pair, ":")
		if stem, ok := strings.CutSuffix(word, many); ok {
			return stem + one
		}
		if strings.HasSuffix(word, one) {
			return word
		}
	}
	return strings.TrimSuffix(word, "s")
}

// urlOfFolders leaves out of a path the folders that only group files.
func urlOfFolders(path string) string {
	segments := slices.DeleteFunc(strings.Split(path, "/"), func(s string) bool {
		return s == "index" || strings.HasPrefix(s, "@") || strings.HasPrefix(s, "(") && strings.HasSuffix(s, ")")
	})
	return strings.Join(segments, "/")
}
