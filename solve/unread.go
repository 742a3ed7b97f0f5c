package solve

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// Qualify turns an answer about the rules that were read into one about the whole
// puzzle, which may have more: see [grid.Notes]. The functions of this package do so
// themselves. Call it for an answer that was found elsewhere.
//
// The answer stands if the rules that were read have one solution, and no stored
// solution differs from it. A Solved answer takes the stored solution, if that obeys
// them. Any other becomes Unknown, with its former status in Readable.
func Qualify(ctx context.Context, puzzle *grid.Puzzle, result grid.Result, options Options) (grid.Result, error) {
	return qualify(ctx, puzzle, result, options, true)
}

// qualify is told whether the question was for a solution, as others say Solved too.
func qualify(ctx context.Context, puzzle *grid.Puzzle, result grid.Result, options Options, solving bool) (grid.Result, error) {
	if len(puzzle.Notes.Unread) == 0 || options.IgnoreUnread || result.Status == grid.Unknown {
		return result, nil
	}
	options.IgnoreUnread, options.Progress = true, nil
	stored := puzzle.Notes.Solution
	if solving && stored != nil && result.Status == grid.Solved {
		verified, solution, err := verify(ctx, puzzle, stored)
		if err != nil || verified.Status == grid.Valid {
			result.Solution = solution
			return result, err
		}
	}
	checked, err := checkOnce(ctx, puzzle, result, options)
	if err != nil {
		return grid.Result{}, err
	}
	if checked.Status == grid.Unique && (stored == nil || stored.Equal(puzzle.Main(checked.Solution))) {
		return result, nil
	}
	reason := inWords(puzzle.Notes.Unread) + " may hold rules that cannot be read, and " + readableOutcomes[checked.Status]
	if result.Reason != "" {
		reason += " (" + result.Reason + ")"
	}
	result.Status, result.Readable = grid.Unknown, result.Status
	result.Reason, result.Stopped = reason, checked.Stopped
	return result, nil
}

var readableOutcomes = map[grid.Status]string{
	grid.Unique:   "the one solution of those that were read is not the stored one",
	grid.Multiple: "those that were read have several solutions",
	grid.None:     "those that were read have no solution",
	grid.Unknown:  "those that were read have yet to be settled",
}

// checkOnce is [Check], unless the result already tells what that would.
func checkOnce(ctx context.Context, puzzle *grid.Puzzle, result grid.Result, options Options) (grid.Result, error) {
	counted := result.Status == grid.Exact || result.Status == grid.AtLeast
	switch {
	case result.Status == grid.Multiple, counted && result.Count > 1:
		return grid.Result{Status: grid.Multiple}, nil
	case result.Status == grid.None:
		return grid.Result{Status: grid.None}, nil
	case result.Status == grid.Unique && result.Solution != nil:
		return result, nil
	}
	// The engine that answered may be one that cannot refute.
	return Check(ctx, puzzle, Options{IgnoreUnread: true, Jobs: options.Jobs, Seed: options.Seed, Bulk: options.Bulk})
}

// inWords joins the first few parts: "drawings, colours and prose".
func inWords(parts []string) string {
	const shown = 4
	if len(parts) > shown {
		parts = append(slices.Clip(parts[:shown-1]), "more")
	}
	return spelling.List(parts, "and")
}
