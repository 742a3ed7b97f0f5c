package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
	"github.com/spf13/cobra"
)

func minimizeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "minimize [INPUT...]",
		Short: "Remove the clues that a puzzle does not need",
		Long: `Remove givens and pencil marks while the solution stays unique, and list them.
Another --seed tries them in another order. Exits as check does.`,
		Example: `  gridsat minimize puzzle.txt
  gridsat minimize --statements killer.yaml -o lean.yaml`,
	}
	var pruning solve.Pruning
	cmd.Flags().BoolVar(&pruning.Statements, "statements", false, "also remove cages, lines and any other rules")
	addEffortFlag(cmd, &pruning.Effort)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if pruning.Effort < 0 {
			return errors.New("--effort cannot be negative")
		}
		return nil
	}
	return a.asking(cmd, resultOf(func(ctx context.Context, puzzle *grid.Puzzle, options solve.Options) (grid.Result, error) {
		result, err := solve.Minimize(ctx, puzzle, pruning, options)
		warnIfUnproved(&result)
		if result.Clues != nil && !pruning.Statements && !puzzle.RowsOnly && slices.ContainsFunc(puzzle.Statements, isPlacedRule) {
			result.Warnings = append(result.Warnings, "cages, lines and other rules were not tried, and some may be redundant: pass --statements")
		}
		return result, err
	}))
}

// isPlacedRule is true of what a setter would call a clue, and minimize does not.
func isPlacedRule(statement grid.Statement) bool {
	return slices.ContainsFunc(statement.Rules, func(rule grid.Rule) bool {
		return rule.Kind != grid.Allow && rule.Kind != grid.Forbid && !slices.Contains(grid.GlobalRules(), rule.Kind)
	})
}

// warnIfUnproved speaks up for the formats that hold nothing but the puzzle.
func warnIfUnproved(result *grid.Result) {
	switch clues := result.Clues; {
	case clues == nil:
	case result.Status == grid.Unknown:
		result.Warnings = append(result.Warnings, "stopped early: the puzzle has one solution, but is unfinished and not proved minimal")
	case clues.Unsettled > 0:
		result.Warnings = append(result.Warnings, fmt.Sprintf("not proved minimal: %d clues stay unsettled, and a higher --effort may remove some", clues.Unsettled))
	}
}

func addEffortFlag(cmd *cobra.Command, effort *int64) {
	cmd.Flags().Int64Var(effort, "effort", 0, "`conflicts` to spend on one clue before leaving it in (default by size)")
}
