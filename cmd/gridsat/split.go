package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/internal/await"
	"github.com/gridsat/gridsat/internal/exchange/parts"
	"github.com/gridsat/gridsat/solve"
)

func splitCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "split [INPUT] --parts N -o DIR",
		Short: "Cut one hard puzzle into many independent ones",
		Long: `Write N puzzles, part-0001.yaml and on, and a manifest. Each solution of the
original solves exactly one of them. Answer each anywhere with solve, check or
count, as JSON in PART.answer, and then combine the answers with merge.`,
		Example: `  gridsat split hard.txt --parts 256 -o work
  parallel 'gridsat check {} --jobs 1 --json -o {}.answer || test $? = 1' ::: work/part-*.yaml
  gridsat merge work`,
		Args: cobra.MaximumNArgs(1),
	}
	a.input.addTo(cmd)
	count := cmd.Flags().Int("parts", 0, fmt.Sprintf("`number` of parts, up to %d", parts.Max))
	folder := cmd.Flags().StringP("output", "o", "", "`folder` for the parts")
	cmd.Flags().BoolVarP(&a.output.quiet, "quiet", "q", false, "show no notes")
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("parts"), cmd.MarkFlagRequired("output"), cmd.MarkFlagDirname("output")))
	cmd.RunE = func(cmd *cobra.Command, inputs []string) error {
		entry, err := a.puzzleToSplit(cmd.Context(), inputs)
		if err != nil {
			return err
		}
		err = parts.Split(cmd.Context(), entry, *count, *folder)
		if stop := cmd.Context().Err(); stop != nil && errors.Is(err, stop) {
			a.exit.raise(exitUnknown)
			a.note("interrupted: no parts were written")
			return nil
		}
		if err == nil {
			a.note("wrote %d parts to %s", *count, *folder)
		}
		return err
	}
	return cmd
}

func (a *app) puzzleToSplit(ctx context.Context, inputs []string) (only format.Entry, err error) {
	if err := a.input.check(); err != nil {
		return only, err
	}
	for entry, err := range await.Each(ctx, a.entries(ctx, inputs)) {
		if err != nil {
			return only, err
		}
		if only.Puzzle != nil {
			return only, errors.New("split takes one puzzle: choose it with --pick, or spread the batch with --shard")
		}
		only = entry
	}
	if only.Puzzle == nil {
		return only, errors.New("there is no puzzle to split")
	}
	a.warn(only.Warnings...)
	only.Puzzle = a.asAsked(only.Puzzle)
	if unread := only.Puzzle.Notes.Unread; unread != nil {
		a.note("the parts have the rules that were read, and merge weighs the rest: %s", strings.Join(unread, ", "))
	}
	if only.Puzzle.Objective != nil {
		a.warn("the parts have the rules, and no profits")
	}
	return only, nil
}

func mergeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge DIR",
		Short: "Combine the answers to the parts that split wrote",
		Long: `Check the answers in a folder that split wrote, and combine them. Exits as the
command that the parts were given. If answers are missing, damaged or unknown, and
the rest do not decide the question, lists the parts to run again and exits 3.`,
		Example: `  gridsat merge work
  gridsat merge --pending work | parallel 'gridsat check {} --jobs 1 --json -o {}.answer || test $? = 1'`,
		Args: cobra.ExactArgs(1),
	}
	a.output.addTo(cmd)
	pendingOnly := cmd.Flags().Bool("pending", false, "print only the parts to run again, one a line")
	for _, flag := range []string{"to", "json", "output"} {
		cmd.MarkFlagsMutuallyExclusive("pending", flag)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := disk.willRead(parts.Files(args[0])...); err != nil {
			return err
		}
		answer, pending, err := parts.Merge(args[0])
		if *pendingOnly && err == nil {
			return printPaths(pending)
		}
		if err == nil {
			answer.Result, err = solve.Qualify(cmd.Context(), answer.Puzzle, answer.Result, a.search.options)
		}
		for _, part := range pending {
			answer.Result.Warnings = append(answer.Result.Warnings, fmt.Sprintf("run %s again: %v", part.Path, part.Cause))
		}
		if answer.Err = err; err != nil && a.output.format() != "json" {
			return err
		}
		return a.print(false, func(p *printer) error { return p.show(&answer) })
	}
	return cmd
}

func printPaths(pending []parts.Pending) error {
	for _, part := range pending {
		if _, err := fmt.Fprintln(os.Stdout, part.Path); err != nil {
			return err
		}
	}
	return nil
}
