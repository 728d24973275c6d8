package clients

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/domain"
)

// Request says what to install or to take back.
type Request struct {
	Clients []string // empty means those that are found
	Project bool     // the project's files instead of the user's
	// Remove takes back the server, the instructions and the hooks, whichever are there.
	Remove       bool
	Instructions bool
	// Hook adds every hook that a client can run, and EditHook only that which follows an edit.
	Hook, EditHook bool
	// Tools and Format replace the choice of an entry. Without them a new one has the core tools, and text.
	Tools   []string
	Format  string
	Program string // empty means the running one
}

// Plan is what a request would change. Making it changes nothing.
type Plan struct {
	Changes []Change
	Notes   []string
}

// part is something that jarvis adds to a file.
type part interface {
	in(text string) bool
	// wrapped reports whether the user has written something of their own around the part, which add and drop keep.
	wrapped(text string) bool
	add(text string) (string, error)
	// drop undoes add. Original is the file as it last was without the part, or "".
	drop(text, original string) (string, error)
}

// Plan works out the changes for a request. A file that cannot be changed is a Change with an Err.
func (m *Machine) Plan(r Request) (*Plan, error) {
	chosen, err := m.choose(r)
	if err != nil {
		return nil, err
	}
	how, err := m.launch(r)
	if err != nil {
		return nil, err
	}
	plan := m.planProgram(r, how)
	add := func(c client, what, file string, p part) {
		change := m.change(r, file, p)
		change.Client, change.What = c.title, what
		if p.wrapped(strings.TrimPrefix(change.before, byteOrderMark)) {
			plan.Notes = append(plan.Notes, "what you wrote yourself in the "+what+" of "+file+" is kept")
		}
		// Several clients read one instruction file, by its name or through a link.
		if i := slices.IndexFunc(plan.Changes, func(other Change) bool { return other.target == change.target && other.What == what }); i >= 0 {
			plan.Changes[i].Client += ", " + c.title
		} else if !r.Remove || change.Needed() || change.Err != nil {
			plan.Changes = append(plan.Changes, change)
		}
	}
	unhooked := false
	for _, c := range chosen {
		f := m.filesOf(c, r.Project)
		add(c, "server", f.config, server{client: c, launch: how, migrating: m.hasPredecessor(c)})
		for _, local := range m.localEntries(c, how) {
			if !r.Project {
				add(c, "server for "+local.folder(), f.config, local)
			}
		}
		if file := m.instructionsOf(c, r.Project); r.Remove {
			for _, file := range m.formerInstructions(c, r.Project) {
				if !m.stillRead(r, file, chosen) {
					add(c, "instructions", file, block{})
				}
			}
		} else if r.Instructions && file == "" {
			plan.Notes = append(plan.Notes, c.title+" takes instructions from a project's files: add --project")
		} else if r.Instructions {
			add(c, "instructions", file, block{})
		}
		if c.name == "claude" && (r.Hook || r.Remove) {
			add(c, "start hook", f.hooks, hook{how, startSlot, StartHookCommand})
		}
		afterEdits := hook{how, c.editHook, EditHookCommand}
		if r.Hook || r.EditHook || r.Remove {
			add(c, "edit hook", f.hooks, afterEdits)
		} else if !m.holds(r, f.hooks, afterEdits) {
			unhooked = true
		}
		plan.Notes = slices.Concat(plan.Notes, c.notes(r), m.otherServerNotes(c, r, how))
	}
	if unhooked {
		plan.Notes = append(plan.Notes, "--edit-hook adds a hook that tells the agent when an edit of its own breaks something")
	}
	if r.Remove { // parts that share a file leave it in the reverse order, which restores its bytes
		slices.Reverse(plan.Changes)
	}
	plan.Notes = slices.Compact(plan.Notes)
	return plan, nil
}

// planProgram starts a plan with what concerns the program that clients start.
func (m *Machine) planProgram(r Request, how launch) *Plan {
	switch {
	case r.Remove && exists(m.kept()):
		return &Plan{Notes: []string{"the copy of jarvis at " + m.kept() + " is kept, since other projects' files may start it"}}
	case r.Remove:
	case r.Program == "" && how.program != m.Self:
		return &Plan{Changes: []Change{m.copyOfSelf()}, Notes: []string{
			m.Self + " is in a folder that will be cleared, so clients start a copy of it; run install again to move them to a newer jarvis",
		}}
	case filepath.IsAbs(how.program) && m.isTemporary(how.program):
		return &Plan{Notes: []string{how.program + " is in a folder that will be cleared, and clients will then fail to start it"}}
	}
	return &Plan{}
}

// notes returns what a client asks of its user before a request has any effect.
func (c client) notes(r Request) (notes []string) {
	if r.Project && !r.Remove && c.trust != "" {
		notes = append(notes, c.title+" "+c.trust)
	}
	if (r.Hook || r.EditHook) && c.editHook.note != "" {
		notes = append(notes, c.title+" "+c.editHook.note)
	}
	return notes
}

// holds reports whether a file has a part, as jarvis or as the user wrote it.
func (m *Machine) holds(r Request, file string, p part) bool {
	text := m.textOf(file, r.Project)
	return p.in(text) || p.wrapped(text)
}

// textOf is empty for a file that cannot be read, and for a project's that is a link out of it.
func (m *Machine) textOf(file string, project bool) string {
	if project && (m.Project == "" || m.leavesProject(file)) {
		return ""
	}
	text, _, _ := read(file)
	return strings.TrimPrefix(text, byteOrderMark)
}

func (m *Machine) choose(r Request) ([]client, error) {
	for _, name := range r.Clients {
		if !slices.Contains(Names(), name) {
			return nil, domain.Errorf(domain.Invalid, "there is no client %q; choose from %s", name, strings.Join(Names(), ", "))
		}
	}
	switch {
	case r.Project && m.Project == "":
		return nil, domain.Errorf(domain.Invalid, "--project needs a project's folder, not a home folder or /: change to one")
	case !r.Project && m.Home == "":
		return nil, domain.Errorf(domain.Unavailable, "there is no home folder to find the clients in: set HOME, or pass --project")
	}
	chosen := slices.DeleteFunc(m.clients(), func(c client) bool {
		if len(r.Clients) > 0 {
			return !slices.Contains(r.Clients, c.name)
		}
		f := m.filesOf(c, r.Project)
		return !r.Remove && !m.installed(c) && !exists(f.folder) && !exists(f.config)
	})
	if len(chosen) == 0 {
		program := shellQuote(m.Self)
		if m.isTemporary(m.Self) {
			program = serverName
		}
		return nil, domain.Errorf(domain.NotFound, "no MCP client was found: name one with --client (%s), or have any other start `%s mcp`",
			strings.Join(Names(), ", "), program)
	}
	return chosen, nil
}

func (m *Machine) launch(r Request) (how launch, err error) {
	if r.Program == "" && m.Self == "" && !r.Remove {
		return how, domain.Errorf(domain.Invalid, "the path of this jarvis is not known: pass --command")
	}
	how = launch{program: cmp.Or(r.Program, m.lasting()), tools: r.Tools, answers: r.Format}
	if m.DataDir != m.defaultDataDir() {
		how.dataDir = m.DataDir // clients pass on little of the environment
	}
	if strings.Contains(how.program, "/") {
		how.program, err = filepath.Abs(how.program)
	}
	return how, err
}
