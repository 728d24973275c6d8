package explore

import (
	"fmt"
	"slices"
	"strings"

	"jarvis/domain"
	"jarvis/domain/convention"
	"jarvis/domain/stacktrace"
	"jarvis/domain/userinput"
	"jarvis/domain/xref"
)

// maxFrames bounds the frames that are looked up.
const maxFrames = 500

// trace shows the repository's own frames in a text, and reports whether that is the whole answer.
// If it is not, rest is what the text has besides frames.
func (e *exploration) trace(query string) (rest string, done bool) {
	frames, rest := stacktrace.Parse(query)
	if len(frames) == 0 {
		return query, false
	}
	var (
		files   = stacktrace.NewFiles(e.lease.Snapshot.Files())
		places  []place
		foreign []string
	)
	for _, f := range frames[:min(len(frames), maxFrames)] {
		switch found := e.locate(files, f); {
		case len(found) > 0:
			places = append(places, found...)
		case f.Path == "" || convention.Reach(f.Path) != "": // example.org:80 is no frame
			foreign = append(foreign, strings.TrimSpace(f.Path+" "+f.Function))
		}
	}
	if len(frames) > maxFrames {
		e.notef("Only the innermost %d frames were read.", maxFrames)
	}
	switch {
	case len(places) > 0:
		e.Missing = ""
		if len(places) > 1 || places[0].remark != "" {
			e.listPlaces("Places in this repository, innermost first", places)
		}
		e.sourceAt(places)
		e.usedAt(places[0])
		if len(places) == 1 {
			e.leadsTo(places[0])
			if s := e.around(places[0]); s.Declaration().IsFunction() {
				e.tests(&s)
			}
		}
		if len(foreign) > 0 {
			e.notef("Left out: %s in no file of this repository.", domain.Count(len(foreign), "frame"))
		}
		return "", true
	case len(foreign) == 0 && e.Missing == "":
		return query, false
	case e.Missing == "":
		e.Missing = fmt.Sprintf("No file of this repository is the one in %s.", domain.Clip(domain.SomeOf(foreign, 1), maxLine))
	}
	if len(frames) == 1 && !strings.ContainsAny(query, "\n") && len(strings.Fields(query)) >= leastProse {
		return query, false
	}
	if len(strings.Fields(rest)) >= leastProse {
		return rest, false
	}
	e.messages(rest)
	return "", true
}

// leastProse is how many words must stand beside the frames of libraries to be worth a search.
const leastProse = 20

// locate returns the place of a frame: none for a library's, and several where the text does not tell them apart.
func (e *exploration) locate(files stacktrace.Files, f stacktrace.Frame) (found []place) {
	if f.Path == "" {
		if m, _ := e.graph.Find(f.Function); len(m.Symbols) > 0 && m.Symbols[0].Outline != nil {
			return []place{{m.Symbols[0].Outline.Path, int(m.Symbols[0].Declaration().Line), "the frame has no line"}}
		}
		return nil
	}
	candidates := files.Of(f)
	if own, _ := e.graph.Files(f.Path); len(own) == 1 {
		candidates = []stacktrace.Candidate{{Path: own[0], Sure: true}}
	}
	best := 0
	for _, c := range candidates {
		p, fit := e.fit(f, c)
		if fit == 0 && len(candidates) == 1 && c.Shared == 1 && f.Function == "" && strings.Count(f.Path, "/") <= shallow && p.line <= e.linesOf(p.path).Count() {
			p.remark, fit = "possible: only the file's name is the same", 1
		}
		if fit > best {
			best, found = fit, nil
		}
		if fit == best && fit > 0 {
			found = append(found, p)
		}
	}
	for i := range found {
		if len(found) > 1 {
			found[i].remark = "possible: several files end in that path"
		}
	}
	return found
}

// shallow is the depth of a folder such as /usr/src/app, into which a container's build copies some folder of the repository.
const shallow = 4

// fit gives the place of a frame in a candidate, and how well the two agree, which is 0 if they do not.
// Where the function is not at the frame's line, the trace is of another version, and the function counts.
func (e *exploration) fit(f stacktrace.Frame, c stacktrace.Candidate) (p place, fit int) {
	p = place{path: c.Path, line: f.Line}
	name, lines := userinput.Last(f.Function), e.linesOf(c.Path)
	named := slices.DeleteFunc(e.graph.Declarations(c.Path), func(d xref.Declaration) bool {
		return d.Symbol.Name != name || f.Package() != "" && !strings.HasPrefix(d.Symbol.QualifiedName(), f.Package()+".")
	})
	holds := slices.ContainsFunc(named, func(d xref.Declaration) bool {
		return lines.Position(d.Span.Start).Line < f.Line && f.Line <= lines.Position(d.Span.End).Line+1
	})
	const byPath, byFunction, byLine = 4, 1, 2
	switch fit = byPath * c.Shared; {
	case holds:
		return p, fit + byFunction + byLine
	case len(named) > 0 && named[0].Symbol.Declaration().IsFunction() && (c.Sure || c.Shared == 0):
		if p.line = lines.Position(named[0].NameSpan.Start).Line + 1; f.Line > 0 {
			p.remark = fmt.Sprintf("the text has line %d, so it is of another version or of compiled code", f.Line)
		}
		return p, fit + byFunction
	case !c.Sure || f.Line == 0:
		return p, 0
	case f.Line > lines.Count():
		e.Missing = fmt.Sprintf("%s ends at line %d, before line %d.", c.Path, lines.Count(), f.Line)
		return p, 0
	}
	return p, fit + byLine
}
