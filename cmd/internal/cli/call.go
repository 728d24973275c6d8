package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"jarvis/adapters/mcp"
)

// arguments are a tool's.
type arguments map[string]any

// toolCommand builds the command that a tool's row describes.
func toolCommand(c mcp.Command) *cobra.Command {
	cmd := &cobra.Command{Use: c.Use, Short: c.Short, Long: c.Long, Example: c.Example, GroupID: groupAsk}
	if c.Map {
		cmd.GroupID = groupMap
	}
	switch needed, several := strings.Contains(c.Use, "<"), strings.HasSuffix(c.Use, "..."); {
	case needed && several:
		cmd.Args = cobra.MinimumNArgs(1)
	case needed:
		cmd.Args = cobra.ExactArgs(1)
	case several:
		cmd.Args = cobra.ArbitraryArgs
	default:
		cmd.Args = cobra.MaximumNArgs(strings.Count(c.Use, "["))
	}
	asJSON, flags, values := jsonFlag(cmd), cmd.Flags(), arguments{}
	for _, f := range c.Flags {
		switch value := f.Default.(type) {
		case string:
			values[f.Name] = flags.StringP(f.Name, f.Short, value, f.Help)
		case int:
			values[f.Name] = flags.IntP(f.Name, f.Short, value, f.Help)
		case bool:
			values[f.Name] = flags.BoolP(f.Name, f.Short, value, f.Help)
		case []string:
			values[f.Name] = flags.StringArrayP(f.Name, f.Short, value, f.Help)
		}
	}
	for _, pair := range c.Exclusive {
		cmd.MarkFlagsMutuallyExclusive(pair[:]...)
	}
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		args := arguments{}
		maps.Copy(args, c.Fixed)
		for _, f := range c.Flags {
			if flags.Changed(f.Name) {
				args[f.Parameter] = values[f.Name]
			}
		}
		if len(words) > 0 && args[c.Argument] != nil {
			return fmt.Errorf("give the %s as an argument or with --%[1]s, not both", c.Argument)
		} else if len(words) > 0 {
			args[c.Argument] = strings.Join(words, " ")
		}
		return ask(cmd, c.Tool, args, *asJSON)
	}
	return cmd
}

// ask prints a tool's answer. An error is on stdout too only when it is JSON.
func ask(cmd *cobra.Command, tool string, args arguments, asJSON bool) error {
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
