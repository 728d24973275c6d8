package application

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarvis/domain/framework"
)

func (a *applied) textStep(v *value, step framework.Step) *value {
	s := v.text
	switch step.Filter {
	case "route":
		s = nameStart + s + nameEnd
	case "regex":
		s = pathOfRegexp(s)
	case "format":
		return a.formatted(v, step.Argument)
	case "split":
		var items []*value
		for part := range strings.SplitSeq(s, step.Argument) {
			items = append(items, v.respelled(part))
		}
		return listOf(items, nil)
	case "trim":
		s = strings.TrimSuffix(s, step.Argument)
	case "trimstart":
		s = strings.TrimPrefix(s, step.Argument)
	case "replace":
		if step.Argument == "" {
			return a.replaced(v)
		}
		from, to, _ := strings.Cut(step.Argument, " ")
		s = strings.ReplaceAll(s, from, to)
	case "find":
		if !step.Pattern.MatchString(s) {
			return nil
		}
		s = step.Pattern.FindString(s)
	case "matches":
		var all []*value
		for _, part := range step.Pattern.FindAllString(s, -1) {
			all = append(all, textOf(part))
		}
		return anyOf(all...)
	case "blank":
		s = step.Pattern.ReplaceAllString(s, hole)
	case "optional":
		var paths []*value
		for _, p := range withOptionalParts(s) {
			paths = append(paths, v.respelled(p))
		}
		return anyOf(paths...)
	case "where":
		s = constrainedBy(s, a.selector([]framework.Choice{*step.Choice}))
	case "singular":
		if s = singularOf(s); s == v.text {
			return nil
		}
	case "plural":
		s = pluralOf(s)
	case "snake":
		s = snakeCase(s)
	case "folders":
		s = urlOfFolders(s)
	case "library":
		return &value{form: library, text: s}
	case "beside":
		s = path.Join(path.Dir(a.call.file.Path), s)
	case "lower":
		s = strings.ToLower(s)
	case "upper":
		s = strings.ToUpper(s)
	}
	return v.respelled(s)
}

var placeholder = regexp.MustCompile(`%%|\{\{|\}\}|%(?:\((\w+)\))?[-+#\d.]*[a-zA-Z]|\{(\w*)[^{}]*\}`)

// formatted fills a text's placeholders from the call's other arguments: those that start with a mark, if one is given.
func (a *applied) formatted(format *value, mark string) *value {
	args := a.arguments(a.call)
	items := args.positional()
	if i := slices.Index(items, format); i >= 0 {
		items = items[i+1:]
	}
	if len(items) == 1 && items[0].form == list {
		args, items = items[0], items[0].positional()
	}
	joined, done, next := format.respelled(""), 0, 0
	for _, m := range placeholder.FindAllStringSubmatchIndex(format.text, -1) {
		whole, name := format.text[m[0]:m[1]], format.text[max(m[2], m[4], 0):max(m[3], m[5], 0)]
		filling := args.field(name)
		n, err := strconv.Atoi(name)
		switch {
		case !strings.HasPrefix(whole, mark):
			filling = textOf(whole)
		case whole[0] == whole[1]:
			filling = textOf(whole[:1])
		case err == nil && n < len(items):
			filling = items[n]
		case name == "" || filling == nil:
			if filling = nil; next < len(items) {
				filling, next = items[next], next+1
			}
		}
		joined, done = concat(concat(joined, textOf(format.text[done:m[0]])), orUnknown(filling)), m[1]
	}
	return concat(joined, textOf(format.text[done:]))
}

// replaced is a text with the call's second argument in the place of its first, which is a text or is made from a regular expression.
func (a *applied) replaced(v *value) *value {
	old, with := orUnknown(a.nth(a.call, 0)), orUnknown(a.nth(a.call, 1))
	expression := regexp.QuoteMeta(old.string())
	if old.form == object && old.made != nil {
		expression = orUnknown(a.nth(old.made, 0)).string()
	}
	pattern, err := regexp.Compile(expression)
	if err != nil || strings.Contains(expression, hole) {
		return v.doubted()
	}
	if strings.Contains(with.string(), "$") { // it refers to a group
		with = unknownValue
	}
	parts := pattern.FindAllStringIndex(v.text, -1)
	replaced := v.respelled(pattern.ReplaceAllLiteralString(v.text, with.string()))
	// Whether all are replaced or only the first is not known.
	replaced.assumed = v.assumed || len(parts) > 1 || len(parts) > 0 && with.assumed
	return replaced.needing(firstNeed(onlyIf(len(parts) > 0, with)))
}

func joinItems(v, between *value) *value {
	if v.form != list {
		return v.vague()
	}
	joined := textOf("")
	for i, item := range v.items {
		if i > 0 {
			joined = concat(joined, between)
		}
		joined = concat(joined, item)
	}
	return joined
}

// filled puts the Fields of a route's rule in the place of their names in brackets, as in api/[controller].
func (a *applied) filled(keys []string) []string {
	for i, key := range keys {
		keys[i] = bracketed.ReplaceAllStringFunc(key, func(token string) string {
			if field := a.rule.Fields[strings.ToLower(token[1:len(token)-1])]; field != nil {
				return orUnknown(a.operand(field)).string()
			}
			return token
		})
	}
	return keys
}

var bracketed = regexp.MustCompile(`\[\w+\]`)
