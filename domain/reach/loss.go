package reach

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// MayKill reports whether the change can leave any code, old or new, without users.
// It cannot if it declares what was declared, and uses and mentions all that was
// used and mentioned. Only the changed files and those that they use are read.
func (c *Change) MayKill(options Options) (bool, error) {
	thenFiles, nowFiles, err := c.vicinity()
	if err != nil || !slices.EqualFunc(thenFiles, nowFiles, func(f, g domain.File) bool { return f.Path == g.Path && f.Language == g.Language }) {
		return true, err
	}
	was, is := newAnalysis(c.Then, options), newAnalysis(c.Now, options)
	if err := c.number(was, is, thenFiles, nowFiles); err != nil {
		return true, err
	}
	// With the same nodes in the same files, an id means the same in both.
	if !slices.EqualFunc(was.sources, is.sources, sameNodes) || len(was.others) != len(is.others) {
		return true, nil
	}
	was.sought, is.sought = nil, nil
	for _, path := range slices.Concat(c.Written, c.Relinked) {
		if keeps, err := is.keepsAllOf(was, path); err != nil || !keeps {
			return true, err
		}
	}
	return false, nil
}

// vicinity returns, as each state has them, the files that differ and those that these use.
func (c *Change) vicinity() (then, now []domain.File, err error) {
	near := map[string]bool{}
	for _, path := range slices.Concat(c.Written, c.Relinked) {
		near[path] = true
		for _, state := range [...]State{c.Then, c.Now} {
			links, err := state.World.Links(path)
			if err != nil {
				return nil, nil, err
			}
			for i := 0; links != nil && i < len(links.Refs); i++ {
				if file, _, declared := links.Refs[i].Target.Declaration(); declared {
					near[file] = true
				}
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(near)) {
		if file, exists := c.Then.World.File(path); exists {
			then = append(then, file)
		}
		if file, exists := c.Now.World.File(path); exists {
			now = append(now, file)
		}
	}
	return then, now, nil
}

// sameNodes reports whether two versions of a file have the same nodes, as far as the rules look at those.
func sameNodes(s, t *source) bool {
	if s.Outline == t.Outline {
		return true
	}
	return s.Path == t.Path && s.Package == t.Package && s.Constraint == t.Constraint && s.Test == t.Test && s.Generated == t.Generated &&
		slices.EqualFunc(s.units, t.units, func(i, j facts.DeclID) bool {
			d, e := &s.Decls[i], &t.Decls[j]
			return d.ID == e.ID && d.Kind == e.Kind && d.Flags == e.Flags && len(d.Params) == len(e.Params) &&
				(d.IsFunction() || d.Signature == e.Signature) &&
				slices.Equal(d.Decorators, e.Decorators) && slices.Equal(s.Decls[d.Parent].Decorators, t.Decls[e.Parent].Decorators)
		})
}

// keepsAllOf reads a file in both states, and reports whether all that led from it to other code still does.
func (a *analysis) keepsAllOf(was *analysis, path string) (bool, error) {
	for _, state := range [...]State{was.State, a.State} {
		if o, err := state.World.Outline(path); err != nil || o != nil && o.Manifest != nil {
			return false, err
		}
	}
	if at := slices.IndexFunc(a.others, func(o other) bool { return o.path == path }); at >= 0 {
		then, now := &was.others[at], &a.others[at]
		if err := errors.Join(was.readOther(then), a.readOther(now)); err != nil || then.path != path || !keepsMentions(then.mentions, now.mentions) {
			return false, err
		}
	}
	then, now := was.byPath[path], a.byPath[path]
	if now == nil {
		return true, nil
	}
	if err := errors.Join(was.read(then), a.read(now)); err != nil {
		return false, err
	}
	for i := range id(len(now.units)) {
		m, n := &was.nodes[now.first+i], &a.nodes[now.first+i]
		sameEffect := n.declaration().IsFunction() || !m.calls || n.calls && m.runs == n.runs
		if m.owner != n.owner || !sameEffect || !within(m.uses, n.uses) || !within(m.names, n.names) {
			return false, nil
		}
	}
	return then.script == now.script && (now.foreign || !then.foreign) && (now.acts || !then.acts) &&
		slices.Equal(then.bases, now.bases) && slices.Equal(then.variants, now.variants) &&
		within(then.packages, now.packages) && within(then.published, now.published) && within(then.doubts, now.doubts) &&
		within(bindings(then.Outline), bindings(now.Outline)) && keepsMentions(then.mentions, now.mentions), nil
}

func keepsMentions(then, now []mention) bool {
	anywhere := func(m mention) mention { m.line = 0; return m }
	return within(mapped(then, anywhere), mapped(now, anywhere))
}

// bindings spells out a file's imports and exports.
func bindings(o *facts.Outline) []string {
	all := make([]string, len(o.Bindings))
	for i, b := range o.Bindings {
		all[i] = fmt.Sprint(o.Decls[b.In].ID, " ", b.Name, " ", b.Reach)
		for at := b.Value; at != 0; at = o.Exprs[at].X {
			e := &o.Exprs[at]
			if all[i] += fmt.Sprint(" ", e.Op, " ", e.Name); e.Op.RefersToDecl() {
				all[i] += o.Decls[e.N].ID
			}
		}
	}
	return all
}

func within[T comparable](some, all []T) bool {
	held := make(map[T]bool, len(all))
	for _, item := range all {
		held[item] = true
	}
	return !slices.ContainsFunc(some, func(item T) bool { return !held[item] })
}
