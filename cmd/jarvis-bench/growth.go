package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jarvis/adapters/shapes"
)

// growthFactor is how many times larger the second size of a shape is.
const growthFactor = 10

// growth compares the cost of generated repositories at two sizes.
type growth struct {
	jarvis     jarvis
	runs, size int
}

func growthCommand() *cobra.Command {
	var g growth
	cmd := &cobra.Command{
		Use:     "growth [SHAPE...]",
		Short:   "Time the index and the review of generated repositories, at one size and at ten times that",
		Example: "  jarvis-bench growth\n  jarvis-bench growth --size 100 typescript-barrel",
	}
	binary := cmd.Flags().String("jarvis", "", "the binary to measure (default: the one beside this program, else on PATH)")
	cmd.Flags().IntVar(&g.runs, "runs", 1, "how often to repeat each measurement")
	cmd.Flags().IntVar(&g.size, "size", 0, "the smaller size (default: each shape's own)")
	cmd.RunE = func(cmd *cobra.Command, names []string) (err error) {
		if g.runs < 1 || g.size < 0 {
			return errors.New("--runs and --size must be at least 1")
		}
		chosen, err := shapesNamed(names)
		if err != nil {
			return err
		}
		if g.jarvis, err = findJarvis(*binary); err != nil {
			return err
		}
		return g.table(cmd.Context(), chosen, cmd.OutOrStdout())
	}
	return cmd
}

// shapesNamed returns all shapes if none is named.
func shapesNamed(names []string) ([]shapes.Shape, error) {
	all := slices.Concat(shapes.Reviewed, shapes.Indexed)
	var known []string
	for _, shape := range all {
		known = append(known, shape.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no shape %q; the shapes are %s", name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(all, func(s shapes.Shape) bool { return len(names) > 0 && !slices.Contains(names, s.Name) }), nil
}

// table prints Markdown, each row as soon as it is measured.
func (g *growth) table(ctx context.Context, chosen []shapes.Shape, out io.Writer) error {
	if _, err := fmt.Fprint(out, "| Shape | Of | Size | Time | Ratio | Peak memory | Ratio |\n|---|---|--:|--:|--:|--:|--:|\n"); err != nil {
		return err
	}
	for _, shape := range chosen {
		size, measured := shape.Size, "index"
		if g.size > 0 {
			size = g.size
		}
		if shape.Edit != nil {
			measured = "review"
		}
		var wall, peak [2]series
		for i, n := range [...]int{size, growthFactor * size} {
			for range g.runs {
				u, err := g.measure(ctx, shape, n)
				if err != nil {
					return fmt.Errorf("%s at %d: %w", shape.Name, n, err)
				}
				wall[i], peak[i] = append(wall[i], u.wall.Seconds()), append(peak[i], megabytes(u.peakBytes))
			}
		}
		if _, err := fmt.Fprintf(out, "| %s | %s | %d to %d | %.2f to %.2f s | %.1f× | %.0f to %.0f MB | %.1f× |\n", shape.Name, measured, size, growthFactor*size,
			wall[0].median(), wall[1].median(), wall[1].median()/wall[0].median(), peak[0].median(), peak[1].median(), peak[1].median()/peak[0].median()); err != nil {
			return err
		}
	}
	return nil
}

// measure returns what the cold index of a shape takes or, if it has an edit, the review of that in a new process.
func (g *growth) measure(ctx context.Context, shape shapes.Shape, n int) (_ usage, err error) {
	scratch, err := os.MkdirTemp("", "jarvis-bench-")
	if err != nil {
		return usage{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	c := &corpus{root: filepath.Join(scratch, "main")}
	if err := c.write(shape.Files(n)); err != nil {
		return usage{}, err
	}
	if err := c.commit(ctx); err != nil {
		return usage{}, err
	}
	at := place{root: c.root, scratch: scratch}
	indexed, err := finish(g.jarvis.index(ctx, at))
	if err != nil || shape.Edit == nil {
		return indexed, err
	}
	if err := c.write(shape.Edit(n)); err != nil {
		return usage{}, err
	}
	return finish(g.jarvis.command(ctx, at, "call", "reviewChange", "{}"))
}
