package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
)

// listedRoute is a route as `jarvis routes --json` prints it.
type listedRoute struct {
	Method, Path, Confidence string
	Handler, Declared        location
}

type location struct {
	Symbol, Path string
	Line         int
}

// routeListing is all that `jarvis routes --json` prints, over all its pages.
type routeListing struct {
	Routes   []listedRoute
	Requests struct {
		InTests struct{ Tied, Possible, Untied int }
	}
	NextCursor string
}

func routesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "routes --truth FILE FOLDER",
		Short:   "Score the routes that jarvis lists against those that a framework printed",
		Long:    "Score the routes that jarvis lists against those that a framework printed.\n\n" + truthFormat,
		Example: "  jarvis-bench routes --truth shop.routes ~/src/shop",
		Args:    cobra.ExactArgs(1),
	}
	return againstTruth(cmd, parseTruth, func(j jarvis, at place, truth []trueRoute) error {
		listing, err := j.routes(cmd.Context(), at)
		if err == nil {
			scoreRoutes(cmd.OutOrStdout(), truth, listing)
		}
		return err
	})
}

// routes lists those of an indexed folder.
func (j jarvis) routes(ctx context.Context, at place) (all routeListing, _ error) {
	for more := true; more; more = all.NextCursor != "" {
		ran, err := finish(j.command(ctx, at, "routes", "--json", "--limit", "5000", "--cursor", all.NextCursor))
		if err != nil {
			return all, err
		}
		var page routeListing
		if err := json.Unmarshal(ran.output, &page); err != nil {
			return all, fmt.Errorf("reading the routes: %w", err)
		}
		page.Routes = append(all.Routes, page.Routes...)
		all = page
	}
	return all, nil
}

// scoreRoutes prints the routes that are missed or false, and then the three figures.
func scoreRoutes(out io.Writer, truth []trueRoute, listing routeListing) {
	listedAt, trueAt := map[string][]listedRoute{}, map[string][]trueRoute{}
	for _, r := range listing.Routes {
		listedAt[pathShape(r.Path)] = append(listedAt[pathShape(r.Path)], r)
	}
	var wanted, found, claimed, confirmed int
	for _, t := range truth {
		shape := pathShape(t.path)
		if trueAt[shape] = append(trueAt[shape], t); t.handler == libraryHandler {
			continue
		}
		wanted++
		same := slices.DeleteFunc(slices.Clone(listedAt[shape]), func(r listedRoute) bool { return !t.hasMethod(r.Method) })
		switch {
		case slices.ContainsFunc(same, t.hasHandler):
			found++
		case len(same) > 0:
			fmt.Fprintf(out, "handler  %s %s %s: listed with %q, line %d\n", t.method, t.path, t.handler, same[0].Handler.Symbol, same[0].Handler.Line)
		default:
			fmt.Fprintf(out, "missed   %s %s %s\n", t.method, t.path, t.handler)
		}
	}
	for _, r := range listing.Routes {
		if r.Confidence == "possible" {
			continue
		}
		if claimed++; slices.ContainsFunc(trueAt[pathShape(r.Path)], func(t trueRoute) bool { return t.hasMethod(r.Method) }) {
			confirmed++
		} else {
			fmt.Fprintf(out, "false    %s %s %s:%d\n", r.Method, r.Path, r.Declared.Path, r.Declared.Line)
		}
	}
	requests := listing.Requests.InTests
	fmt.Fprintf(out, "Routes found, with the right full path and handler: %s\n", share(found, wanted))
	fmt.Fprintf(out, "Listed routes, not marked possible, that are real: %s; %d marked possible\n", share(confirmed, claimed), len(listing.Routes)-claimed)
	fmt.Fprintf(out, "Requests in tests that are tied to their route: %s; %d more possibly\n",
		share(requests.Tied, requests.Tied+requests.Possible+requests.Untied), requests.Possible)
}

func share(part, whole int) string {
	if whole == 0 {
		return "0 of 0"
	}
	return fmt.Sprintf("%d of %d (%.1f%%)", part, whole, 100*float64(part)/float64(whole))
}
