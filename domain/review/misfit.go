package review

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
	"jarvis/domain/xref"
)

// callable is a function or a type that took other arguments in the earlier state.
type callable struct {
	place // as it is now, or for an overload that is gone as it was
	// then and now are its forms. With none in then, it may have taken anything.
	then, now []*facts.Decl
	// unsure is set where the forms are worked out, and something unseen may add to them.
	unsure bool
}

// misfits is the search for the calls of callables.
type misfits struct {
	*comparison
	keys []domain.Key
	// bound is by the targets of calls now, overloads by their targets then, and named by the name of an unbound call.
	bound, overloads map[domain.SymbolID][]*callable
	named            map[string][]*callable
	overloaded       map[string]bool // the names of overloads
	alike            map[string]bool // an unbound call fares the same with all the namesakes that changed alike
}

// findMisfits reports the calls that the old parameters took and the new ones do not.
// It reads each calling file once, however many of the functions it calls.
func (c *comparison) findMisfits() {
	m := misfits{
		comparison: c, bound: map[domain.SymbolID][]*callable{}, overloads: map[domain.SymbolID][]*callable{},
		named: map[string][]*callable{}, overloaded: map[string]bool{}, alike: map[string]bool{},
	}
	types := map[domain.SymbolID]bool{}
	for _, ch := range c.changes {
		p := ch.either().place
		if d := p.decl(); p.isConstructor() || d.Kind == domain.KindField {
			p = p.parent()
		}
		if id := p.symbol(); p.decl().Kind.IsType() && !types[id] {
			types[id] = true
			m.addType(id)
			if base, ok := c.now.declared(id); ok && p.conventions().Calls.FieldParam != nil && !p.conventions().Calls.Overloads {
				for _, subtype := range c.now.Subtypes(base, lineageDepth).Edges {
					if !types[subtype.Other] {
						types[subtype.Other] = true
						m.addType(subtype.Other)
					}
				}
			}
		}
		if ch.then != nil && ch.then.decl().IsFunction() && (ch.now == nil || ch.inSignature()) {
			m.addFunction(ch)
		}
		for _, inner := range ch.inner() {
			m.addFunction(inner)
		}
	}
	var rebound []string
	if len(m.overloads) > 0 {
		rebound = c.rebound()
	}
	c.sourcesWith(m.keys, rebound, m.check)
}

// inner returns the functions inside a changed symbol that have another signature now. A hook may hand them out.
func (c change) inner() (changes []change) {
	if c.then == nil || c.now == nil || c.now.id == 0 || c.now.decl().Kind.IsType() {
		return nil
	}
	parts := func(u *unit) (all []*unit) {
		for id := u.id + 1; int(id) < len(u.Decls) && u.Decls[id].Span.Start < u.decl().Span.End; id++ {
			if p, d := (place{u.Outline, id}), &u.Decls[id]; d.Kind.IsCallable() && !d.Flags.Has(facts.Hidden|facts.Merges) && p.whole() == u.place {
				all = append(all, &unit{place: p, signature: d.Signature, forms: []*facts.Decl{d}})
			}
		}
		return all
	}
	p := pairing{then: parts(c.then), now: parts(c.now)}
	p.by(func(u *unit) string { return u.name() + "\x00" + u.signature })
	p.pairs = nil
	p.by((*unit).name)
	return p.pairs
}

func (p place) isConstructor() bool {
	return p.decl().Kind == domain.KindConstructor || p.id != 0 && p.decl().Name == p.conventions().Calls.Initialiser && p.decl().Name != ""
}

func (m *misfits) bind(id domain.SymbolID, to *callable) {
	m.bound[id], m.keys = append(m.bound[id], to), append(m.keys, domain.TargetKey(id))
}

func (m *misfits) addFunction(ch change) {
	if ch.now != nil && ch.now.decl().Name != ch.then.decl().Name {
		ch.now = nil // to its callers it is removed
	}
	to := &callable{place: ch.either().place, then: ch.then.forms}
	d := to.decl()
	if id := ch.then.symbol(); to.conventions().Calls.Overloads {
		m.overloads[id], m.overloaded[d.Name], m.keys = []*callable{to}, true, append(m.keys, domain.TargetKey(id))
	}
	if owner, ok := m.now.declared(to.parent().symbol()); ok && ch.now == nil && to.conventions().Calls.Overloads {
		for _, sibling := range placeOf(owner).members() {
			if sibling.decl().Name == d.Name && sibling.decl().IsFunction() {
				to.now = append(to.now, sibling.decl())
			}
		}
	}
	if ch.now == nil || !d.IsFunction() {
		return
	}
	to.now = ch.now.forms
	for _, id := range m.now.twins(to.place) {
		m.bind(id, to)
	}
	if likeness := fmt.Sprint(to.Family, d.Name, d.Kind, d.Flags, to.scope(), shape(to.then), shape(to.now)); !m.alike[likeness] {
		m.alike[likeness], m.named[d.Name], m.keys = true, append(m.named[d.Name], to), append(m.keys, domain.UnknownKey(d.Name))
	}
}

// addType is for the calls that make a value of a type.
func (m *misfits) addType(id domain.SymbolID) {
	old, existed := m.then.declared(id)
	present, exists := m.now.declared(id)
	if !existed || !exists {
		return
	}
	to := &callable{place: placeOf(present)}
	to.then, _ = m.then.constructors(old)
	if to.now, to.unsure = m.now.constructors(present); to.now == nil || slices.Equal(shape(to.then), shape(to.now)) {
		return
	}
	m.bind(id, to)
	for _, member := range to.members() {
		if member.isConstructor() {
			m.bind(member.symbol(), to)
		}
	}
}

// constructors returns those that a type declares, or else the one that it is given. There is none where it may inherit one.
func (s *side) constructors(of *xref.Symbol) (forms []*facts.Decl, unsure bool) {
	p, given := placeOf(of), &facts.Decl{}
	d, language := p.decl(), p.conventions()
	for _, member := range p.members() {
		if member.isConstructor() {
			forms = append(forms, member.decl())
		}
	}
	if forms != nil {
		if d.Kind == domain.KindStruct && language.Calls.EmptyStructs {
			forms = append(forms, given)
		}
		return forms, false
	}
	// A record has the fields of those above it first.
	lineage := []place{p}
	for _, e := range s.Supertypes(of, lineageDepth).Edges {
		if base, ours := s.declared(e.Other); ours {
			lineage = append(lineage, placeOf(base))
		} else {
			unsure = unsure || language.Names.Bases.MayHave(lastWord(e.Other), language.Calls.Initialiser)
		}
	}
	for _, class := range slices.Backward(lineage) {
		unsure = unsure || len(class.decl().Decorators) > 1 || len(class.decl().Bases) > 1 && !language.Calls.Overloads
		for _, member := range class.members() {
			if member.isConstructor() && class.decl().Kind != domain.KindInterface {
				unsure = true
			} else if fieldParam := language.Calls.FieldParam; fieldParam != nil {
				if param, ok := fieldParam(class.decl(), member.decl()); ok {
					given.Params = append(slices.DeleteFunc(given.Params, func(above facts.Param) bool { return above.Name == param.Name }), param)
				}
			}
		}
	}
	switch {
	case given.Params != nil:
		return []*facts.Decl{given}, unsure || len(lineage) > 1 && len(d.Decorators) == 0
	case d.Kind != domain.KindClass || len(d.Bases) > 0 && !language.Calls.Overloads:
		return nil, false
	}
	return []*facts.Decl{given}, len(d.Bases)+len(d.Decorators) > 0 || d.Flags.Has(facts.Merges)
}

// scope is the folder outside which a declaration cannot be named, or "".
func (p place) scope() string {
	if p.conventions().Names.FolderPrivate && !p.decl().Flags.Has(facts.Exported) {
		return path.Dir(p.Path)
	}
	return ""
}

// shape spells out the arguments that some forms take.
func shape(forms []*facts.Decl) (words []string) {
	for _, form := range forms {
		for _, p := range form.Params {
			words = append(words, fmt.Sprint(p.Name, p.Mode))
		}
		words = append(words, ";")
	}
	return words
}

func (m *misfits) check(f *source) {
	var before *source
	reported := map[domain.Span]bool{}
	for i, ref := range f.refs {
		callables := m.bound[ref.Target]
		if ref.Target == "" {
			callables, ref.Labels = m.named[ref.Name], 0
		}
		if m.Looked += len(callables); ref.Role == domain.RoleBase && len(callables) > 0 && f.conventions().Calls.ImplicitSuper {
			m.checkSubclass(f, &ref, callables[0])
		}
		if len(callables) > 0 && ref.Role == domain.RoleReference && f.conventions().Names.Prototypes && callables[0].decl().Kind.IsType() {
			ref.Role = domain.RoleCall // in C++ the type of a variable may also be a call, which has no reference unless a constructor fits
		}
		if ref.Role != domain.RoleCall {
			continue
		}
		var old *domain.Ref
		if m.overloaded[ref.Name] {
			if before == nil {
				before = m.then.source(f.Path)
			}
			if old = before.earlier(f, i); old != nil {
				callables = slices.Concat(callables, m.overloads[old.Target])
			}
		}
		for _, to := range callables {
			if !reported[ref.Span] && (ref.Target != "" || xref.Fits(&ref, f.Outline, to.Outline, to.id)) {
				reported[ref.Span] = m.checkCall(f, &ref, to, old != nil && old.Confidence != domain.Possible && m.overloads[old.Target] != nil)
			}
		}
	}
}

// checkSubclass reports a class that calls no constructor of its base, which has lost the one without parameters.
func (m *misfits) checkSubclass(f *source, base *domain.Ref, to *callable) {
	subtype := &f.Decls[base.From]
	takesNone := func(form *facts.Decl) bool { return misfit(form.Params, nil, false) == "" }
	l, at := f.tokenOf(base)
	if slices.ContainsFunc(to.then, takesNone) && !slices.ContainsFunc(to.now, takesNone) && (!l.is(at+1, "(", "<", "[") || l.is(at+2, ")")) &&
		!slices.ContainsFunc(f.refs, func(ref domain.Ref) bool {
			return ref.Role == domain.RoleCall && subtype.Span.Contains(ref.Span) && (ref.Name == "super" || ref.Name == "base" || m.bound[ref.Target] != nil)
		}) {
		m.addBroken(f.item(base, "calls %s %s", to.callName(), misfit(to.now[0].Params, nil, false)), to.unsure || subtype.Flags.Has(facts.Merges))
	}
}

// checkCall reports a call if it no longer fits. Displaced is set if the overload that it surely chose has changed.
func (m *misfits) checkCall(f *source, ref *domain.Ref, to *callable, displaced bool) bool {
	args, counted := f.arguments(ref)
	if !counted {
		return m.checkKeywords(f, ref, to)
	}
	calls := &to.conventions().Calls
	fault := func(forms []*facts.Decl, args []*facts.Expr) (why string) {
		for _, form := range slices.Backward(forms) {
			if why = misfit(form.Params, args, calls.IgnoresExtra); why == "" {
				break
			}
		}
		return why
	}
	if !displaced && len(to.now) > 0 && fault(to.now, args) == "" {
		return false
	}
	// The resolver knows the other overloads, and whether the receiver is among the arguments, as in Base.method(self).
	call, forms := f.inspect(ref), to.now
	if call.OnType && len(args) > 0 && !to.decl().Flags.Has(facts.Static) && calls.PassesReceiver {
		args = args[1:]
	}
	if calls.Overloads || !to.conventions().Names.Prototypes && (!calls.Lenient || len(call.Callees) < 2) { // a prototype that is left behind takes nothing
		forms = slices.Concat(to.now, call.Callees)
	}
	why := fault(forms, args)
	switch {
	case fault(to.then, args) != "":
		return m.checkKeywords(f, ref, to)
	case why != "":
		possible := to.unsure || ref.Confidence == domain.Possible || !isOurs(ref.Target)
		if calls.Overloads && (len(call.Callees) > 0 || displaced && len(call.Receivers) > 0 && !call.InModule) { // a call that fits no overload is only possible for each
			possible = to.unsure || call.Open && !to.isConstructor() && to.decl().IsFunction()
		}
		possible = possible || to.conventions().Names.Prototypes && to.decl().Kind.IsType() && len(args) == 1 && args[0].Op != facts.OpBuiltin // a copy
		// Some calls may work although their arguments do not fit.
		possible = possible || calls.MayFit != nil && calls.MayFit(forms[0], args) || f.Language != to.Language || m.isUnparsed(to.symbol())
		m.addBroken(f.item(ref, "calls %s %s", to.callName(), why), possible)
	case displaced && call.Rejected:
		m.addBroken(f.item(ref, "calls %s with arguments of types that it no longer takes", to.callName()), true)
	default:
		return false
	}
	return true
}

// checkKeywords is for a call whose arguments cannot be counted, as Ruby's pairs. It reports one that lacks a keyword which is new.
func (m *misfits) checkKeywords(f *source, ref *domain.Ref, to *callable) bool {
	if len(to.now) != 1 || len(to.then) != 1 || !f.conventions().Names.Dynamic {
		return false
	}
	l, at := f.tokenOf(ref)
	if l.is(at+1, ".") && l.is(at+2, "new") {
		at += 2
	}
	for _, p := range to.now[0].Params {
		if p.Mode == facts.ByName && l.is(at+1, "(") && !slices.ContainsFunc(to.then[0].Params, func(old facts.Param) bool { return old.Name == p.Name && old.Mode == p.Mode }) &&
			!slices.ContainsFunc(l.level(at+1, 1), func(i int) bool { return l.is(i, p.Name, "*", ">") || l.is(i, ".") && l.is(i+1, ".") }) {
			m.addBroken(f.item(ref, "calls %s without %s", to.callName(), p.Name), !isOurs(ref.Target) || ref.Confidence == domain.Possible || len(to.now[0].Decorators) > 0)
			return true
		}
	}
	return false
}

// callName is the same for a type and for a constructor that has its name.
func (p place) callName() string {
	if p.decl().Name == p.ownerName() {
		return p.parent().name()
	}
	return p.name()
}

// arguments returns those of a call, if they can be counted.
func (f *source) arguments(ref *domain.Ref) (args []*facts.Expr, ok bool) {
	use := f.use(ref)
	if use == nil || !f.facts.Expr(use.Expr).Op.IsCall() {
		return nil, false
	}
	for _, arg := range f.facts.Expr(use.Expr).Args {
		if f.facts.Expr(arg).Op == facts.OpSpread {
			return nil, false
		}
		args = append(args, f.facts.Expr(arg))
	}
	return args, true
}

// misfit says why some parameters do not take some arguments.
func misfit(params []facts.Param, args []*facts.Expr, ignoresExtra bool) string {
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
		case !ignoresExtra:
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
