package cli

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"jarvis/adapters/mcp"
)

// arguments are a tool's. Those with a zero value are left out, but a pointer to one is not.
type arguments map[string]any

// question makes cmd the form of a tool that people use. It takes one argument, unless it allows more words.
func question(cmd *cobra.Command, tool string, own func(string) arguments) *cobra.Command {
	repo, asJSON := repoFlag(cmd), jsonFlag(cmd)
	paged := pageFlags(cmd, limitUsage)
	if cmd.Args == nil {
		cmd.Args = cobra.ExactArgs(1)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		all := own(strings.Join(args, " "))
		all["repo"] = *repo
		return ask(cmd, tool, paged(all), *asJSON)
	}
	return cmd
}

const limitUsage = "list at most this many entries (default: about 10 KB of them)"

// pageFlags adds --limit and --cursor. Its result adds their values to a tool's arguments.
func pageFlags(cmd *cobra.Command, usage string) func(arguments) arguments {
	limit := cmd.Flags().Int("limit", 0, usage)
	cursor := cmd.Flags().String("cursor", "", "go on from where an earlier answer ended")
	return func(args arguments) arguments {
		args["limit"], args["cursor"] = *limit, *cursor
		return args
	}
}

// ask prints a tool's answer. An error is on stdout too only when it is JSON.
func ask(cmd *cobra.Command, tool string, args arguments, asJSON bool) error {
	maps.DeleteFunc(args, func(_ string, value any) bool { return value == "" || value == 0 || value == false })
	if args["format"] = "text"; asJSON {
		args["format"] = "json"
	}
	encoded, err := json.Marshal(args)
	if err != nil {
		return failure{err}
	}
	err = call(cmd, tool, encoded, asJSON)
	if wrong, ok := errors.AsType[wrongValue](err); ok {
		return wrong
	}
	return err
}

// wrongValue is a tool's refusal of an argument, which in a flag is wrong usage.
type wrongValue struct{ error }

// call runs a tool. With verbatim, an answer that is an error is printed like any other.
func call(cmd *cobra.Command, tool string, args json.RawMessage, verbatim bool) error {
	return with(cmd, func(ctx context.Context, server *mcp.Server) error {
		answer := server.Call(ctx, tool, args)
		text := strings.TrimSuffix(answer.Text, "\n")
		cause := errors.New(answer.Message)
		if answer.Code != "" && !verbatim {
			cause = errors.New(strings.TrimPrefix(text, "⚠ "))
		} else if err := printf(cmd, "%s", text); err != nil || answer.Message == "" {
			return err
		}
		if answer.Misused {
			return wrongValue{cause}
		}
		return cause
	})
}

func callCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "call <tool> ['<json>']",
		Short: "Call any tool, and print its answer as a client would get it",
		Long: "Call any tool, and print its answer as a client would get it. An answer that is an\nerror is printed too, and the exit code is then 1.\n\nTools:\n  " +
			strings.Join(mcp.ToolNames(), "\n  "),
		Example: `  jarvis call documentSymbols '{"path": "shop/cart.py"}'
  jarvis call getIndexStatus --repo shop`,
		Args: cobra.RangeArgs(1, 2),
	}
	repo := repoFlag(cmd)
	cmd.Flags().Bool("json", false, "has no effect: the tool's format argument decides")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		encoded := json.RawMessage("{}")
		if len(args) > 1 {
			encoded = json.RawMessage(args[1])
		}
		return call(cmd, args[0], withRepo(encoded, *repo), true)
	}
	return cmd
}

// withRepo adds `repo` to arguments that have none. What is no JSON object is left for the tool to refuse.
func withRepo(encoded json.RawMessage, repo string) json.RawMessage {
	var fields map[string]json.RawMessage
	if repo == "" || json.Unmarshal(encoded, &fields) != nil || fields["repo"] != nil {
		return encoded
	}
	all := arguments{"repo": repo}
	for name, value := range fields {
		all[name] = value
	}
	if added, err := json.Marshal(all); err == nil {
		return added
	}
	return encoded
}
