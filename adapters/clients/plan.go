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
	plan := &Plan{}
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
		add(c, "server", f.config, server{c, how})
		if file := m.instructionsOf(c, r.Project); file == "" && r.Instructions && !r.Remove {
			plan.Notes = append(plan.Notes, c.title+" takes instructions from a project's files: add --project")
		} else if file != "" && (r.Instructions || r.Remove) && !m.stillRead(r, file, chosen) {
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
		plan.Notes = append(plan.Notes, c.notes(r)...)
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
	if r.Project && m.leavesProject(file) {
		return false
	}
	text, _, _ := read(file)
	text = strings.TrimPrefix(text, byteOrderMark)
	return p.in(text) || p.wrapped(text)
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
		return nil, domain.Errorf(domain.NotFound, "no MCP client was found: name one with --client (%s), or have any other start `%s mcp`",
			strings.Join(Names(), ", "), shellQuote(m.Self))
	}
	return chosen, nil
}

func (m *Machine) launch(r Request) (how launch, err error) {
	how = launch{program: cmp.Or(r.Program, m.Self), tools: r.Tools, answers: r.Format}
	if m.DataDir != filepath.Join(m.Home, ".jarvis") {
		how.dataDir = m.DataDir // clients pass on little of the environment
	}
	if r.Program == "" && !r.Remove && (m.Self == "" || strings.Contains(m.Self, "/go-build")) {
		return how, domain.Errorf(domain.Invalid,
			"this jarvis is a temporary build, which a client could not start later: run `go install ./cmd/jarvis` and use that one, or pass --command")
	}
	if strings.Contains(how.program, "/") {
		how.program, err = filepath.Abs(how.program)
	}
	return how, err
}

// instructionsOf returns a client's instruction file: AGENTS.md if its own imports that.
func (m *Machine) instructionsOf(c client, project bool) string {
	file := m.filesOf(c, project).instructions
	if !project || m.leavesProject(file) {
		return file
	}
	if text, _, _ := read(file); importsAgents.MatchString(text) && !(block{}).in(text) {
		return filepath.Join(m.Project, agentsFile)
	}
	return file
}

// stillRead reports whether a removal leaves a client registered that reads this instruction file.
func (m *Machine) stillRead(r Request, file string, chosen []client) bool {
	return r.Remove && slices.ContainsFunc(m.clients(), func(c client) bool {
		config := m.filesOf(c, r.Project).config
		if r.Project && m.leavesProject(config) {
			return false
		}
		text, _, _ := read(config)
		return !slices.ContainsFunc(chosen, func(leaving client) bool { return leaving.name == c.name }) &&
			server{c, launch{program: m.Self}}.in(text) && sameFile(m.instructionsOf(c, r.Project), file)
	})
}
