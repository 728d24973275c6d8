package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/fx"

	"jarvis/adapters/clients"
	"jarvis/adapters/mcp"
	"jarvis/app/repos"
	"jarvis/domain"
)

func installCommand() *cobra.Command {
	var request clients.Request
	cmd := registrationCommand(&cobra.Command{
		Use:     "install",
		Aliases: []string{"init", "setup-agents"},
		Short:   "Register jarvis with your MCP clients",
		Long: `Register this jarvis, by its absolute path, with the MCP clients that are found. The
change is shown first. Nothing else in a file is touched, a copy of it is kept, and
one that cannot be parsed is left as it is. A jarvis that was started from a cache, as by
npx or uvx, registers a copy of itself in the data directory.

As setup-agents, it adds --project and --instructions.`,
		Example: `  jarvis install
  jarvis install --client claude --project --instructions --hook --yes`,
	}, &request)
	cmd.PreRun = func(cmd *cobra.Command, _ []string) {
		if cmd.CalledAs() == "setup-agents" {
			request.Project, request.Instructions = true, true
		}
	}
	flags := cmd.Flags()
	flags.BoolVar(&request.Instructions, "instructions", false, "also add a marked block to AGENTS.md, CLAUDE.md or GEMINI.md that says when to use jarvis")
	flags.BoolVar(&request.Hook, "hook", false, "also add the edit hook, and have Claude Code print the top of the project's outline when a session starts")
	flags.BoolVar(&request.EditHook, "edit-hook", false, "also add a hook that tells the agent when an edit of its own breaks something")
	flags.StringSliceVar(&request.Tools, "tools", nil, "have the server offer only these `tools`: core, jarvis, larkx, all or names (default for a new entry: core)")
	flags.StringVar(&request.Format, "format", "", "have the server answer in this `format`: json or text (default for a new entry of the core tools: text)")
	flags.StringVar(&request.Program, "command", "", "the `program` that clients start (default: this one); \"jarvis\" suits a file that a team shares")
	return cmd
}

func uninstallCommand() *cobra.Command {
	return registrationCommand(&cobra.Command{
		Use:   "uninstall",
		Short: "Take back what install added",
		Long: `Take jarvis's server, instructions and hooks out of the clients' files. The change
is shown first. Indexes stay in the data directory.`,
		Example: "  jarvis uninstall\n  jarvis uninstall --client cursor --project --yes",
	}, &clients.Request{Remove: true})
}

type registrationUses struct {
	fx.In
	Machine *clients.Machine
	Repos   *repos.Service
}

func registrationCommand(cmd *cobra.Command, request *clients.Request) *cobra.Command {
	flags := cmd.Flags()
	flags.StringSliceVar(&request.Clients, "client", nil, "only this `client`: "+strings.Join(clients.Names(), ", ")+"; repeatable")
	flags.BoolVar(&request.Project, "project", false, "change the current checkout's files, not the user's")
	yes := flags.BoolP("yes", "y", false, "do not ask")
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return with(cmd, func(ctx context.Context, u registrationUses) error {
			if _, err := mcp.New(mcp.Uses{}, mcp.Options{Tools: request.Tools, Format: request.Format}); err != nil {
				return err
			}
			root, err := u.Repos.Root(ctx)
			if err != nil && !errors.Is(err, repos.ErrNoCheckout) && request.Project {
				return err
			}
			machine := u.Machine.In(root) // a project's entry may outrank the user's
			plan, err := machine.Plan(*request)
			if err != nil {
				return err
			}
			return carryOut(cmd, machine, plan, *yes)
		})
	}
	return cmd
}

// carryOut shows a plan and, with the user's leave, makes its changes. A file that is refused stops no other.
func carryOut(cmd *cobra.Command, machine *clients.Machine, plan *clients.Plan, yes bool) error {
	if err := printf(cmd, "%s", strings.Join(describePlan(plan), "\n")); err != nil {
		return err
	}
	if !yes && slices.ContainsFunc(plan.Changes, func(c clients.Change) bool { return c.Needed() }) && !agreed(cmd) {
		return errors.New("nothing was changed; pass --yes to make these changes without being asked")
	}
	var refused []error
	written := map[string]bool{}
	for _, change := range plan.Changes {
		if change.Needed() {
			if change.Err = machine.Apply(&change); change.Err == nil {
				written[change.File] = true
			}
		}
		if change.Err != nil {
			refused = append(refused, fmt.Errorf("%s was left as it is: %w", change.File, change.Err))
			if change.Vital {
				break
			}
		}
	}
	if len(written) > 0 {
		refused = append(refused, printf(cmd, "changed %s; restart the client. Earlier versions are kept in %s", domain.Count(len(written), "file"), machine.Backups()))
	}
	return errors.Join(refused...)
}

func describePlan(plan *clients.Plan) (lines []string) {
	for _, change := range plan.Changes {
		heading := fmt.Sprintf("%s: %s in %s", change.Client, change.What, change.File)
		switch {
		case change.Err != nil:
			lines = append(lines, heading+" cannot be changed")
		case !change.Needed():
			lines = append(lines, heading+" is up to date")
		default:
			lines = append(lines, heading)
			for _, line := range change.Diff() {
				lines = append(lines, "  "+line)
			}
		}
	}
	if len(lines) == 0 {
		lines = append(lines, "there is nothing of jarvis's to take back; --project looks in the checkout's files, and otherwise the user's are read")
	}
	for _, note := range plan.Notes {
		lines = append(lines, "note: "+note)
	}
	return lines
}

// agreed asks on stderr. The end of the input, or an interrupt, is a no.
func agreed(cmd *cobra.Command) bool {
	_, _ = fmt.Fprint(cmd.ErrOrStderr(), "Make these changes? [y/N] ")
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case said := <-answer:
		return said == "y" || said == "yes"
	case <-cmd.Context().Done():
		return false
	}
}

// What a session's start may cost.
const (
	startPatience = 10 * time.Second
	startRequest  = `{"budget": 600, "omit_internal": true}`
	startAdvice   = "The jarvis MCP server has indexed this checkout. Before grep or reading whole files, ask its explore and findReferences. " +
		"The most central files:"
)

// sessionStartCommand never fails, since a hook runs in every folder that a session starts in.
func sessionStartCommand() *cobra.Command {
	return &cobra.Command{
		Use:    clients.StartHookCommand,
		Short:  "Print the top of the outline, for a client's start hook",
		Hidden: true,
		Args:   cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			err := with(cmd, func(ctx context.Context, server *mcp.Server) error {
				ctx, cancel := context.WithTimeout(ctx, startPatience)
				defer cancel()
				answer := server.Call(ctx, "get_project_index", []byte(startRequest))
				if answer.Code != "" {
					return errors.New(answer.Text)
				}
				return printf(cmd, "%s\n%s", startAdvice, strings.TrimSpace(answer.Text))
			})
			if err != nil {
				sayf(cmd.ErrOrStderr(), "no outline: %v", err)
			}
		},
	}
}
