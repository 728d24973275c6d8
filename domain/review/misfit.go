package review

import (
	"fmt"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/xref"
)

// findMisfits reports the calls that a function's old parameters took and its new ones do not.
func (c *comparison) findMisfits() {
	files := map[string]*facts.File{}
	for _, ch := range c.changes {
		if !ch.inSignature() || !ch.now.decl().IsFunction() {
			continue
		}
		s, _ := c.now.Symbol(ch.now.symbol())
		s.AnyLabels = true
		for _, site := range c.now.Users(&s) {
			if site.Role != domain.RoleCall || site.Through {
				continue
			}
			if files[site.Path] == nil {
				files[site.Path] = get(c.now, c.now.world.Facts, site.Path)
			}
			args, ok := argumentsAt(files[site.Path], site.Span)
			if ok && ch.then.misfit(args) == "" && ch.now.misfit(args) != "" {
				c.breaks(site.Path, &site.Ref, isDoubtful(&site, ch.now, args), "calls %s %s", ch.now.name(), ch.now.misfit(args))
			}
		}
	}
}

// isDoubtful tells the calls that may work although their arguments do not fit.
func isDoubtful(site *xref.Site, callee *unit, args []*facts.Expr) bool {
	mayFit := callee.conventions().Calls.MayFit
	return site.IsPossible() || mayFit != nil && mayFit(callee.decl(), args)
}

// argumentsAt returns the arguments of the call whose name is at a span, if they can be counted.
func argumentsAt(f *facts.File, span domain.Span) (args []*facts.Expr, ok bool) {
	if f == nil {
		return nil, false
	}
	at := slices.IndexFunc(f.Uses, func(use facts.Use) bool { return use.Span == span && f.Expr(use.Expr).Op.IsCall() })
	if at < 0 {
		return nil, false
	}
	for _, arg := range f.Expr(f.Uses[at].Expr).Args {
		if f.Expr(arg).Op == facts.OpSpread {
			return nil, false
		}
		args = append(args, f.Expr(arg))
	}
	return args, true
}

// misfit says why no declaration of the symbol, and no overload beside it, takes these arguments.
func (u *unit) misfit(args []*facts.Expr) string {
	own := u.decl()
	for i := range u.Decls {
		d := &u.Decls[i]
		overload := u.conventions().Calls.Overloads && d.Name == own.Name && d.Parent == own.Parent && d.IsFunction()
		if (d.ID == own.ID || overload) && misfit(d.Params, args) == "" {
			return ""
		}
	}
	return misfit(own.Params, args)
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
			c.Broken = append(c.Broken, item)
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
