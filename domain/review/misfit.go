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
	ids := []domain.SymbolID{to.symbol()}
	if m.now.Resolver.MayHaveTwins(to.Outline) && m.now.err == nil {
		ids, m.now.err = m.now.Resolver.Twins(ids[0])
	}
	for _, id := range ids {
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
	to.then, _ = placeOf(old).constructors()
	if to.now, to.unsure = to.constructors(); to.now == nil || slices.Equal(shape(to.then), shape(to.now)) {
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
func (p place) constructors() (forms []*facts.Decl, unsure bool) {
	d, calls := p.decl(), &p.conventions().Calls
	given := &facts.Decl{}
	for _, member := range p.members() {
		if member.isConstructor() {
			forms = append(forms, member.decl())
		} else if calls.FieldParam != nil {
			if param, ok := calls.FieldParam(d, member.decl()); ok {
				given.Params = append(given.Params, param)
			}
		}
	}
	switch {
	case forms != nil:
		return forms, false
	case given.Params != nil:
		return []*facts.Decl{given}, len(d.Bases) > 0 || len(d.Decorators) > 1
	case d.Kind != domain.KindClass || len(d.Bases) > 0 && !calls.Overloads:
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
		if m.Looked += len(callables); ref.Role != domain.RoleCall {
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

// checkCall reports a call if it no longer fits. Displaced is set if the overload that it surely chose has changed.
func (m *misfits) checkCall(f *source, ref *domain.Ref, to *callable, displaced bool) bool {
	args, counted := f.arguments(ref)
	if !counted {
		return false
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
	if calls.Overloads || !to.conventions().Names.Prototypes { // a prototype that is left behind takes nothing
		forms = slices.Concat(to.now, call.Callees)
	}
	why := fault(forms, args)
	switch {
	case fault(to.then, args) != "":
		return false
	case why != "":
		possible := to.unsure || ref.Confidence == domain.Possible || !isOurs(ref.Target)
		if calls.Overloads && len(call.Callees) > 0 { // a call that fits no overload is only possible for each
			possible = to.unsure || call.Open && !to.isConstructor() && to.decl().IsFunction()
		}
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
