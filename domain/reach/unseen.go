package reach

import (
	"path"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/facts"
)

// suspicion says how a declaration may be reached although nothing refers to it, or is "".
func (a *analysis) suspicion(at id) string {
	n := &a.nodes[at]
	d, family := n.declaration(), n.file.Family
	decorators := d.Decorators
	if block := &n.file.Decls[d.Parent]; block.Kind == domain.KindExtension {
		decorators = slices.Concat(decorators, block.Decorators) // as #[pymethods] exports all of an impl block
	}
	for _, decorator := range decorators {
		if name := lastName(decorator); !n.file.rules.PlainDecorators[name] {
			return "@" + decorator + " may register it"
		}
	}
	switch {
	case a.isData(at):
		if family == java && d.Flags.Has(facts.Static) && d.Kind != domain.KindEnumMember {
			return ""
		}
		return "data, which may be serialised or reached by position"
	case family == golang && d.Kind == domain.KindConstant && (!strings.Contains(d.Signature, "=") || strings.Contains(d.Signature, "iota")):
		return "part of an enumeration"
	case d.Kind.IsValue() && !a.isMember(at) && n.calls && family != rust && (family != typescript || !d.Flags.Has(facts.Exported) || a.leavesTrace(at)):
		return "its initialiser runs code"
	case d.Kind.IsType() && family == python:
		return a.classSuspicion(at)
	case a.isMember(at) && !d.Kind.IsType() && !d.Flags.Has(facts.Private):
		return a.methodSuspicion(at)
	}
	return ""
}

func (a *analysis) classSuspicion(class id) string {
	switch library := a.libraryBase(class); {
	case a.isMember(class):
		return "a nested class, which may configure the one around it"
	case library != "" && !containerBases[library]:
		return "its base " + library + " may register it"
	case len(a.supers[class]) > 0 && a.registers(class):
		return "its base may register it"
	}
	return ""
}

func (a *analysis) methodSuspicion(method id) string {
	n := &a.nodes[method]
	d, family := n.declaration(), n.file.Family
	switch library := a.libraryBase(n.owner); {
	case family == rust, family == golang && !d.Flags.Has(facts.Exported), family == java && d.Flags.Has(facts.Static):
	case library != "":
		return "it may override a method of " + library
	case family == golang && a.usesLibraries(n.file):
		return "it may satisfy a library's interface"
	case n.test && n.file.rules.Dynamic:
		return "part of a test's stand-in, which a library may call"
	case n.file.rules.Suspect != nil:
		return n.file.rules.Suspect(d)
	}
	return ""
}

func (a *analysis) usesLibraries(s *source) bool {
	for _, sibling := range a.byDir[path.Dir(s.Path)] {
		if sibling.foreign && (s.Test || !sibling.Test) {
			return true
		}
	}
	return false
}

func lastName(dotted string) string { return dotted[strings.LastIndexAny(dotted, ".:")+1:] }

// implicit says why a declaration lives whenever what holds it does, or is "".
func (a *analysis) implicit(at id) string {
	n := &a.nodes[at]
	d, owner, rules := n.declaration(), a.nodes[n.owner].declaration(), n.file.rules
	switch {
	case d.Kind == domain.KindExtension, owner.Kind == domain.KindExtension && len(owner.Bases) > 0:
		return "implements a trait"
	case d.Kind == domain.KindConstructor:
		return "its constructor"
	case d.Flags.Has(facts.Abstract) && !d.Kind.IsType(), owner.Kind == domain.KindInterface && rules.Structural:
		return "part of its contract"
	case n.file.language.Runs(n.file.Outline, d):
		return "run by the language"
	case a.isMember(at) && rules.IsProtocol(d.Name):
		return "called by the language or its standard library"
	}
	for _, f := range n.file.project.frameworks {
		if f.Hooks[d.Name] && a.isMember(at) {
			return "called by " + f.Name
		}
	}
	for _, decorator := range d.Decorators {
		if name := lastName(decorator); name == "Override" || name == "override" {
			if a.libraryBase(n.owner) != "" || !a.overrides(at) {
				return "overrides a library's method"
			}
		} else if f := n.file.project.registering(name); f != "" {
			return "@" + decorator + " of " + f
		}
	}
	return ""
}
