package mcp

import (
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jarvis/adapters/mcp/render"
	"jarvis/domain"
)

// table holds every tool. The rows are in the tool_*.go files.
var table = slices.Concat(navigationTools, searchTools, mapTools, changeTools, indexTools)

// offered are the tools that a client may be given.
var offered = slices.DeleteFunc(slices.Clone(table), func(t *tool) bool { return t.commandOnly })

// The groups that --tools can name.
const (
	groupCore   = "core"   // the few that cover most work, for clients that limit tools
	groupJarvis = "jarvis" // the camelCase tools
	groupLarkx  = "larkx"  // the snake_case tools
)

// tool is one row of the table.
type tool struct {
	name        string
	description string
	groups      []string
	// params include the common ones. A tool without formatParam answers in text only.
	params []param
	// writes is set on a tool that is not read-only.
	writes bool
	// asksRemote is set on a tool that also asks a team's server, where one is named.
	asksRemote bool
	// alwaysLoad asks Claude Code, which shows only the names of tools until the agent searches for them, to show this one whole.
	alwaysLoad bool
	// fallback is the core tool that an answer advises where this one is not offered.
	fallback string
	// command, if set, is the tool's form at a shell. With commandOnly no client is offered the tool.
	command     *Command
	commandOnly bool
	action      action
}

// replying makes a renderer take the two results of a use case.
func replying[T any](show func(T) render.Reply) func(T, error) (render.Reply, error) {
	return func(result T, err error) (render.Reply, error) {
		if err != nil {
			return render.Reply{}, err
		}
		return show(result), nil
	}
}

func (t *tool) declaration(openWorld bool) *sdk.Tool {
	annotations := &sdk.ToolAnnotations{ReadOnlyHint: !t.writes, IdempotentHint: true, OpenWorldHint: &openWorld}
	if t.writes {
		annotations.DestructiveHint = new(false)
	}
	declared := &sdk.Tool{Name: t.name, Description: t.description, InputSchema: schemaOf(t.params), Annotations: annotations}
	if t.alwaysLoad {
		declared.Meta = sdk.Meta{"anthropic/alwaysLoad": true}
	}
	return declared
}

// answeringInText returns copies of tools that answer in text unless a call asks for JSON, which their schemas do not offer.
func answeringInText(tools []*tool) (copies []*tool) {
	for _, t := range tools {
		changed := *t
		changed.params = slices.Clone(t.params)
		for i := range changed.params {
			if p := &changed.params[i]; p.name == formatParam.name {
				p.fallback, p.unlisted = formatText, true
			}
		}
		copies = append(copies, &changed)
	}
	return copies
}

func (t *tool) takes(name string) bool {
	return slices.ContainsFunc(t.params, func(p param) bool { return p.name == name })
}

// ToolNames returns the name of every tool.
func ToolNames() []string { return namesOf(offered) }

func namesOf(tools []*tool) []string {
	names := make([]string, len(tools))
	for i, t := range tools {
		names[i] = t.name
	}
	return names
}

// selectTools returns the tools that any of the choices names. A choice may be a list with commas.
func selectTools(choices []string) ([]*tool, error) {
	choices = strings.FieldsFunc(strings.Join(choices, ","), func(r rune) bool { return r == ',' || r == ' ' })
	if len(choices) == 0 || slices.Contains(choices, "all") {
		return offered, nil
	}
	known := append([]string{groupCore, groupJarvis, groupLarkx}, ToolNames()...)
	for _, choice := range choices {
		if !slices.Contains(known, choice) {
			return nil, domain.Errorf(domain.Invalid, "there is no tool or group %q; choose from %s", choice, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(offered), func(t *tool) bool {
		return !slices.ContainsFunc(choices, func(choice string) bool { return choice == t.name || slices.Contains(t.groups, choice) })
	}), nil
}

// named returns nil if none of the tools has that name.
func named(tools []*tool, name string) *tool {
	if at := slices.IndexFunc(tools, func(t *tool) bool { return t.name == name }); at >= 0 {
		return tools[at]
	}
	return nil
}
