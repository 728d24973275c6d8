package application

import (
	"slices"
	"strings"

	"jarvis/domain/framework"
)

// isClosed reports whether a list is a record of which all fields are known, so that any other is absent.
func (v *value) isClosed() bool {
	return v.form == list && (len(v.items) == 0 || v.labels != nil && !slices.ContainsFunc(v.positional(), isOpaque))
}

// isOpaque reports whether nothing is known of a value but perhaps its name in a library.
func isOpaque(v *value) bool { return v.form == unknown || v.form == library }

// isUnknown reports whether a value, or the rest of a record, could not be worked out.
func (a *applied) isUnknown(v *value) bool {
	parts := []*value{v}
	if v.labels != nil {
		parts = v.positional()
	}
	if n := firstNeed(parts...); n != nil {
		a.wanted = n
	}
	return slices.ContainsFunc(parts, isOpaque)
}

// needing is v, of which more may be known once n is met.
func (v *value) needing(n *need) *value {
	if n == nil || v.need != nil {
		return v
	}
	return v.each(func(v *value) *value {
		copied := *v
		copied.need = n
		return &copied
	})
}

// firstKnown is the first of some options that is known. One before it may yet turn out to be, and a library's gives way to a text.
func firstKnown(options []*value) *value {
	i := slices.IndexFunc(options, func(v *value) bool { return v.form != unknown && v.form != nothing })
	switch {
	case i < 0 && !slices.ContainsFunc(options, isOpaque):
		return nothingValue
	case i < 0:
		return &value{need: firstNeed(options...)}
	case options[i].form == library && options[len(options)-1].form == text:
		i = len(options) - 1
	}
	if options[i].form == text || options[i].form == list {
		return options[i].needing(firstNeed(options[:i]...))
	}
	return options[i]
}

// wholeStep applies the filters that take any value whole, and reports whether the step is one.
func (a *applied) wholeStep(v *value, step framework.Step) (*value, bool) {
	var items []*value
	switch step.Filter {
	case "last":
		return v.each(lastOf), true
	case "texts":
		items = slices.DeleteFunc(v.leaves(), func(v *value) bool { return v.form != text })
	case "fields":
		for _, option := range v.options() {
			for name := range strings.FieldsSeq(step.Argument) {
				if field := a.field(option, name); field != nil {
					items = append(items, field)
				}
			}
		}
	case "decorator":
		for _, option := range v.options() {
			if option.form != declared {
				continue
			}
			for _, site := range option.symbol.file.about[option.symbol.decl] {
				if made := a.eval(option.symbol.file, site.Term, nil); made.form == object && a.is(made, step.Argument) {
					items = append(items, made)
				}
			}
		}
	case "with":
		return v.each(func(v *value) *value {
			return spliced(append([]*value{v}, orUnknown(a.argument(step.Argument)).items...)...)
		}), true
	default:
		return nil, false
	}
	return onlyIf(len(items) > 0, listOf(items, nil)), true
}

func lastOf(v *value) *value {
	switch {
	case v.form != list:
		return v
	case len(v.items) == 0:
		return nil
	}
	return v.items[len(v.items)-1].each(lastOf)
}

// urlOfFolders leaves out of a path the folders that only group files.
func urlOfFolders(path string) string {
	segments := slices.DeleteFunc(strings.Split(path, "/"), func(s string) bool {
		return s == "index" || strings.HasPrefix(s, "@") || strings.HasPrefix(s, "(") && strings.HasSuffix(s, ")")
	})
	return strings.Join(segments, "/")
}
