package cli

import "github.com/spf13/cobra"

const symbolForms = `A symbol is a name (total, Cart.total), path::Name, path:line (what is declared
there) or path:line:name (what that use refers to).`

func defCommand() *cobra.Command {
	return question(&cobra.Command{
		Use:     "def <symbol>",
		Short:   "Show where a symbol is defined",
		Long:    "Show where a symbol is defined.\n\n" + symbolForms,
		Example: "  jarvis def Cart.total\n  jarvis def shop/till.py:31:total",
	}, "goToDefinition", func(symbol string) arguments { return arguments{"symbol": symbol} })
}

func refsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "refs <symbol>",
		Short:   "List the uses of a symbol",
		Long:    "List the uses of a symbol, each with how it is known: exact, resolved or possible.\n\n" + symbolForms,
		Example: "  jarvis refs Cart.total\n  jarvis refs os.Exit --json",
	}
	role := cmd.Flags().String("role", "", "list only this `role`: read, write, call, import or definition")
	folder := cmd.Flags().String("folder", "", "list only the uses in this `folder`")
	tests := cmd.Flags().Bool("tests", false, "list only the uses in tests; --tests=false leaves them out")
	return question(cmd, "findReferences", func(symbol string) arguments {
		args := arguments{"symbol": symbol, "role": *role, "folder": *folder}
		if cmd.Flags().Changed("tests") {
			args["tests"] = tests
		}
		return args
	})
}

func callersCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "callers <symbol>",
		Short:   "List the calls of a function",
		Long:    "List the calls of a function.\n\n" + symbolForms,
		Example: "  jarvis callers Cart.total --depth 2",
	}
	depth := cmd.Flags().Int("depth", 1, "also list the callers' callers, to this depth")
	return question(cmd, "callHierarchy", func(symbol string) arguments {
		return arguments{"symbol": symbol, "direction": "incoming", "depth": depth}
	})
}

func grepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grep <query>",
		Short: "Search the text of the repository",
		Long: `Search the text of the repository, in Zoekt's syntax: regular expressions, with
filters such as file:, lang:, case: and sym:. A query that does not parse is
searched literally.`,
		Example: "  jarvis grep 'file:\\.go$ Timeout'\n  jarvis grep -F 'a or b' --repo '*'",
	}
	literal := cmd.Flags().BoolP("literal", "F", false, "take the query as plain text")
	around := cmd.Flags().IntP("context", "C", 0, "show this many lines around each hit")
	return question(cmd, "searchCode", func(query string) arguments {
		return arguments{"query": query, "literal": *literal, "context": *around}
	})
}
