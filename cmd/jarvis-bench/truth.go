package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// againstTruth makes a command index its folder afresh, and score that against the file that --truth names.
func againstTruth[T any](cmd *cobra.Command, parse func(string) (T, error), score func(jarvis, place, T) error) *cobra.Command {
	binary := cmd.Flags().String("jarvis", "", "the binary to measure (default: the one beside this program, else on PATH)")
	file := cmd.Flags().String("truth", "", "the file of true "+cmd.Name())
	cmd.RunE = func(cmd *cobra.Command, folders []string) error {
		if *file == "" {
			return fmt.Errorf("name the file of true %s with --truth", cmd.Name())
		}
		text, err := os.ReadFile(*file)
		if err != nil {
			return err
		}
		truth, err := parse(string(text))
		if err != nil {
			return fmt.Errorf("%s: %w", *file, err)
		}
		j, err := findJarvis(*binary)
		if err != nil {
			return err
		}
		return j.withNewIndex(cmd.Context(), folders[0], func(at place) error { return score(j, at, truth) })
	}
	return cmd
}
