package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

func routesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "routes [filter]",
		Short:   "List the application's routes, with their handlers",
		Long:    "List the application's routes, with their handlers. The filter is a part of a route or of its\nhandler's name or file, or a URL.",
		Example: "  jarvis routes /api/items\n  jarvis routes 'GET /api/items/7'\n  jarvis routes --requests",
		Args:    cobra.ArbitraryArgs,
	}
	untied := cmd.Flags().Bool("requests", false, "list the requests that are tied to no route")
	return question(cmd, "routes", func(filter string) arguments {
		return arguments{"filter": strings.TrimSpace(filter), "requests": *untied}
	})
}
