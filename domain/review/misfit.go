package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/xref"
)

// findMisfits reports the calls that a function's old parameters took and its new ones do not.
// It reads each calling file once, however many of the functions it calls.
func (c *comparison) findMisfits() {
	var keys []domain.Key
	bound, named := map[domain.SymbolID][]change{}, map[string][]change{}
	alike := map[string]bool{} // an unbound call fares the same with all the namesakes that changed alike
	for _, ch := range c.changes {
		if !ch.inSignature() || !ch.now.decl().IsFunction() {
			continue
		}
		ids, d := []domain.SymbolID{ch.now.symbol()}, ch.now.decl()
		if c.now.Resolver.MayHaveTwins(ch.now.Outline) && c.now.err == nil {
			ids, c.now.err = c.now.Resolver.Twins(ids[0])
		}
		for _, id := range ids {
			bound[id], keys = append(bound[id], ch), append(keys, domain.TargetKey(id))
		}
		if likeness := fmt.Sprint(ch.now.Family, d.Name, d.Kind, d.Flags, ch.now.scope(), shape(ch.then), shape(ch.now)); !alike[likeness] {
			alike[likeness], named[d.Name], keys = true, append(named[d.Name], ch), append(keys, domain.UnknownKey(d.Name))
		}
	}
	if len(keys) == 0 || c.now.err != nil {
		return
	}
	var files []string
	files, c.now.err = c.now.World.FilesWith(keys...)
	for _, file := range files {
		c.misfitsIn(file, bound, named)
	}
}

// scope is the folder outside which a declaration cannot be named, or "".
func (p place) scope() string {
	if p.conventions().Names.FolderPrivate && !p.decl().Flags.Has(facts.Exported) {
		return path.Dir(p.Path)
	}
	return ""
}

// shape spells out the arguments that a function takes.
func shape(u *unit) (words []string) {
	for _, form := range u.forms {
		for _, p := range form.Params {
			words = append(words, fmt.Sprint(p.Name, p.Mode))
		}
		words = append(words, ";")
	}
	return words
}

func (c *comparison) misfitsIn(file string, bound map[domain.SymbolID][]change, named map[string][]change) {
	var f *facts.File
	reported := map[domain.Span]bool{}
	for _, ref := range c.now.refs(file) {
		changes := bound[ref.Target]
		if ref.Target == "" {
			changes, ref.Labels = named[ref.Name], 0
		}
		if c.Looked += len(changes); ref.Role != domain.RoleCall || len(changes) == 0 {
			continue
		}
		if f == nil {
			f = get(c.now, c.now.World.Facts, file)
		}
		args, counted := argumentsAt(f, ref.Span)
		for _, ch := range changes {
			if !counted || ref.Target == "" && (reported[ref.Span] || !xref.Fits(&ref, &f.Outline, ch.now.Outline, ch.now.id)) {
				continue
			}
			if fault := ch.now.misfit(args); fault != "" && ch.then.misfit(args) == "" {
				// Some calls may work although their arguments do not fit.
				mayFit := ch.now.conventions().Calls.MayFit
				c.breaks(file, &ref, ref.Confidence == domain.Possible || mayFit != nil && mayFit(ch.now.decl(), args), "calls %s %s", ch.now.name(), fault)
				reported[ref.Span] = true
			}
		}
	}
}

// argumentsAt returns the arguments of the call whose name is at a span, if they can be counted.
func argumentsAt(f *facts.File, span domain.Span) (args []*facts.Expr, ok bool) {
	if f == nil {
		return nil, false
	}
	at, _ := slices.BinarySearchFunc(f.Uses, span.Start, func(use facts.Use, start int32) int { return cmp.Compare(use.Span.Start, start) })
	for ; at < len(f.Uses) && f.Uses[at].Span.Start == span.Start; at++ {
		if call := f.Expr(f.Uses[at].Expr); f.Uses[at].Span == span && call.Op.IsCall() {
			for _, arg := range call.Args {
				if f.Expr(arg).Op == facts.OpSpread {
					return nil, false
				}
				args = append(args, f.Expr(arg))
			}
			return args, true
		}
	}
	return nil, false
}

// misfit says why no declaration of the symbol, and no overload beside it, takes these arguments.
func (u *unit) misfit(args []*facts.Expr) string {
	if slices.ContainsFunc(u.forms, func(d *facts.Decl) bool { return misfit(d.Params, args) == "" }) {
		return ""
	}
	return misfit(u.decl().Params, args)
}

func misfit(params []facts.Param, args []*facts.Expr) string {
	given := make([]bool, len(params))
	for i, arg := range args {
		at := -1
		for j, p := range slices.Backward(params) {
			variadic, byName := p.Mode&facts.Variadic != 0, p.Mode&facts.ByName != 0
			if arg.Op == facts.OpNamed && (variadic && byName || !variadic && p.Name == arg.Name) ||
				arg.Op != facts.OpNamed && !byName && (j == i || variadic) {
				at = j
			}
		}
		switch {
		case at >= 0:
			given[at] = true
		case arg.Op == facts.OpNamed:
			return "with " + arg.Name + ", which it no longer takes"
		default:
			return "with too many arguments"
		}
	}
	for j, p := range params {
		if !given[j] && p.Mode&(facts.Optional|facts.Variadic) == 0 {
			return fmt.Sprintf("without argument %d", j+1) + strings.TrimSuffix(" ("+p.Name+")", " ()")
		}
	}
	return ""
}

// findStrayPrototypes reports the functions whose definition and prototype took as many parameters, and no longer do.
func (c *comparison) findStrayPrototypes() {
	for _, ch := range c.changes {
		if !ch.inSignature() || !ch.now.conventions().Names.Prototypes || !ch.now.decl().IsFunction() {
			continue
		}
		if fellows := c.now.counterparts(ch.now.place, len(ch.now.decl().Params)); len(fellows) > 0 {
			continue
		}
		if left := c.now.counterparts(ch.now.place, len(ch.then.decl().Params)); len(left) > 0 {
			other := "prototype"
			if ch.now.decl().Flags.Has(facts.Forward) {
				other = "definition"
			}
			item := ch.now.item(fmt.Sprintf("no longer matches its %s at %s:%d", other, left[0].Path, left[0].decl().Line))
			item.Possible = ch.now.conventions().Calls.Overloads || !ch.now.decl().Flags.Has(facts.Exported)
			c.addBroken(item)
		}
	}
}

// counterparts returns the prototypes of a definition, or the definitions of a prototype, that have so many parameters.
func (s *side) counterparts(p place, params int) (found []place) {
	for _, namesake := range s.Named(p.decl().Name) {
		if namesake.Outline == nil || namesake.Outline.Family != p.Family {
			continue
		}
		for _, id := range namesake.Outline.Find(namesake.Declaration().ID) {
			q := place{namesake.Outline, id}
			if d := q.decl(); d.IsFunction() && q.name() == p.name() && len(d.Params) == params && d.Flags.Has(facts.Forward) != p.decl().Flags.Has(facts.Forward) {
				found = append(found, q)
			}
		}
	}
	return found
}
