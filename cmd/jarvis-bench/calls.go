package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

const callsFormat = `The file has a line for each call, with tabs between its fields:

  FILE  LINE  NAME  CALLEE-FILE  CALLEE-LINE    a call of a function of the project
  FILE  LINE  NAME                              a call of anything else

Paths are from the folder's root, and lines count from 1. LINE is where the name is written. NAME is the
callee's, as it is declared, and the callee is the declaration of that name that is nearest to CALLEE-LINE.
A call that jarvis binds is judged only if the file has a call of that name on its line.`

func callsCommand() *cobra.Command {
	const short = "Score the calls that jarvis binds against those that a compiler or a trace recorded"
	cmd := &cobra.Command{
		Use: "calls --truth FILE FOLDER", Short: short, Long: short + ".\n\n" + callsFormat,
		Example: "  jarvis-bench calls --trace --truth shop.calls ~/src/shop",
		Args:    cobra.ExactArgs(1),
	}
	trace := cmd.Flags().Bool("trace", false, "the callees are those that ran, so a call that is bound to a method which they override is right")
	return againstTruth(cmd, parseCalls, func(j jarvis, at place, truth []trueCall) error {
		g, err := j.callGraph(cmd.Context(), at)
		if err == nil {
			g.score(cmd.OutOrStdout(), truth, *trace)
		}
		return err
	})
}

// trueCall is a line of the truth. A callee outside the project has no path.
type trueCall struct {
	site, callee location
	name         string
}

func parseCalls(text string) (calls []trueCall, _ error) {
	seen := map[trueCall]bool{}
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		fields := strings.Split(line, "\t")
		if len(fields) == 3 {
			fields = append(fields, "", "0")
		}
		if len(fields) != 5 {
			return nil, fmt.Errorf("line %d does not have three or five fields with tabs between them: %q", i+1, line)
		}
		from, errFrom := strconv.Atoi(fields[1])
		to, errTo := strconv.Atoi(fields[4])
		if err := cmp.Or(errFrom, errTo); err != nil {
			return nil, fmt.Errorf("line %d has a bad line number: %w", i+1, err)
		}
		if call := (trueCall{location{Path: fields[0], Line: from}, location{Path: fields[3], Line: to}, fields[2]}); !seen[call] {
			seen[call], calls = true, append(calls, call)
		}
	}
	if len(calls) == 0 {
		return nil, errors.New("it lists no calls")
	}
	return calls, nil
}

// graphNode is a node of `jarvis export`.
type graphNode struct {
	ID, Type, File, Name, Kind string
	Line                       int

	parent     *graphNode
	supertypes []*graphNode
}

// callGraph is what `jarvis export --possible` says of calls.
type callGraph struct {
	declared        map[string][]*graphNode   // by file
	bound, possible map[location][]*graphNode // by site
}

func (j jarvis) callGraph(ctx context.Context, at place) (*callGraph, error) {
	ran, err := finish(j.command(ctx, at, "export", "--possible"))
	if err != nil {
		return nil, err
	}
	return readCallGraph(ran.output)
}

func readCallGraph(text []byte) (*callGraph, error) {
	var export struct {
		Nodes []*graphNode
		Edges []struct {
			From, To, Type, Confidence string
			Line                       int
		}
	}
	if err := json.Unmarshal(text, &export); err != nil {
		return nil, fmt.Errorf("reading the export: %w", err)
	}
	g := &callGraph{map[string][]*graphNode{}, map[location][]*graphNode{}, map[location][]*graphNode{}}
	nodes := map[string]*graphNode{}
	for _, n := range export.Nodes {
		nodes[n.ID], g.declared[n.File] = n, append(g.declared[n.File], n)
	}
	for _, e := range export.Edges {
		from, to := nodes[e.From], nodes[e.To]
		switch site := (location{Path: from.File, Line: e.Line}); {
		case e.Type == "contains":
			to.parent = from
		case e.Type == "inherits":
			from.supertypes = append(from.supertypes, to)
		case e.Type == "calls" && e.Confidence == "possible":
			g.possible[site] = append(g.possible[site], to)
		case e.Type == "calls":
			g.bound[site] = append(g.bound[site], to)
		}
	}
	return g, nil
}

// callee returns the nearest declaration of the call's name, or else a function on the very line, or nil.
func (g *callGraph) callee(c trueCall) (best *graphNode) {
	distance := func(n *graphNode) int {
		lines := 2 * max(n.Line-c.callee.Line, c.callee.Line-n.Line)
		if n.Type != "function" {
			return lines + 1
		}
		return lines
	}
	for _, n := range g.declared[c.callee.Path] {
		if n.isNamed(c.name) && (best == nil || distance(n) < distance(best)) {
			best = n
		}
	}
	for _, n := range g.declared[c.callee.Path] {
		if best == nil && distance(n) == 0 {
			return n
		}
	}
	return best
}

// isA reports whether a type is another, or inherits from it.
func (n *graphNode) isA(other *graphNode) bool {
	for queue, i := []*graphNode{n}, 0; i < len(queue); i++ {
		if queue[i] == other {
			return true
		}
		for _, super := range queue[i].supertypes {
			if !slices.Contains(queue, super) {
				queue = append(queue, super)
			}
		}
	}
	return false
}

// runs reports whether a call of n is a call of the callee, as that of a class is of its constructor.
func (n *graphNode) runs(callee *graphNode) bool {
	return callee != nil && (n == callee || callee.Kind == "constructor" && n.isA(callee.parent))
}

// score prints the calls that are missed or wrong, and then the figures.
func (g *callGraph) score(out io.Writer, truth []trueCall, trace bool) {
	// Beside a bound target, the export lists as possible what overrides it.
	reaches := func(target *graphNode, c trueCall) bool {
		callee := g.callee(c)
		return target.runs(callee) || trace && callee != nil && target.Name == callee.Name && slices.Contains(g.possible[c.site], callee)
	}
	counts, at := map[string]int{}, map[location][]trueCall{}
	for _, c := range truth {
		if at[c.site] = append(at[c.site], c); c.callee.Path == "" {
			continue
		}
		verdict := "absent"
		switch callee := g.callee(c); {
		case callee == nil:
			verdict = "undeclared"
		case slices.ContainsFunc(g.bound[c.site], func(n *graphNode) bool { return reaches(n, c) }):
			verdict = "found"
		case slices.ContainsFunc(g.possible[c.site], func(n *graphNode) bool { return n.runs(callee) }):
			verdict = "possible"
		}
		if counts[verdict]++; verdict != "found" {
			fmt.Fprintf(out, "%-10s %s:%d %s %s:%d\n", verdict, c.site.Path, c.site.Line, c.name, c.callee.Path, c.callee.Line)
		}
	}
	for _, first := range truth {
		calls := at[first.site]
		for _, n := range g.bound[first.site] {
			switch {
			case slices.ContainsFunc(calls, func(c trueCall) bool { return reaches(n, c) }):
				counts["right"]++
			case slices.ContainsFunc(calls, func(c trueCall) bool { return n.isNamed(c.name) }) && n.Kind != "alias":
				counts["wrong"]++
				fmt.Fprintf(out, "%-10s %s:%d %s %s:%d\n", "wrong", first.site.Path, first.site.Line, n.Name, n.File, n.Line)
			}
		}
		delete(at, first.site)
	}
	wanted := counts["found"] + counts["possible"] + counts["absent"] + counts["undeclared"]
	fmt.Fprintf(out, "Precision: %s\nRecall: %s\nWith possible: %s\n",
		share(counts["right"], counts["right"]+counts["wrong"]), share(counts["found"], wanted), share(counts["found"]+counts["possible"], wanted))
}

// isNamed takes a constructor by the name of its class too.
func (n *graphNode) isNamed(name string) bool {
	return n.Name == name || n.Kind == "constructor" && n.parent != nil && n.parent.Name == name
}
