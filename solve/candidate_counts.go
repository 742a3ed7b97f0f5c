package solve

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// CandidateCounts does as [Candidates], and also counts the solutions that each
// candidate occurs in, up to a limit of 1 or more. If it is stopped, the result has no counts.
func CandidateCounts(ctx context.Context, puzzle *grid.Puzzle, limit uint64, options Options) (grid.Result, error) {
	if limit == 0 {
		return grid.Result{}, errors.New("the limit on a candidate's solutions must be 1 or more")
	}
	result, err := Candidates(ctx, puzzle, options)
	if err != nil || result.Status != grid.Exact {
		return result, err
	}
	options.Progress, options.Bulk = nil, true
	c := &candidateCounter{possible: result.Candidates.Possible, options: options, limit: limit, stats: &result.Stats}
	switch err = c.countAll(ctx, puzzle); {
	case err == nil:
		result.Candidates.Counts, result.Candidates.Limit = c.counts, limit
	case ctx.Err() != nil:
		result.Status, result.Stopped = grid.Unknown, stopCause(ctx)
	default:
		return grid.Result{}, err
	}
	return result, nil
}

type candidateCounter struct {
	possible [][][]int
	options  Options
	limit    uint64
	stats    *grid.Stats
	// counts has the most solutions that one listing has shown for each candidate.
	counts [][][]uint64
}

// countAll first tries to list the puzzle's own solutions, which settles every count
// if they are few. It then lists those of each candidate that is short of the limit.
func (c *candidateCounter) countAll(ctx context.Context, puzzle *grid.Puzzle) error {
	c.counts = c.newCounts()
	exhausted, err := c.list(ctx, puzzle, min(c.limit, math.MaxUint32)*uint64(puzzle.Values))
	if exhausted || err != nil {
		return err
	}
	for _, cell := range puzzle.AllCells() {
		for i, value := range c.possible[cell.Row][cell.Column] {
			if c.counts[cell.Row][cell.Column][i] == c.limit {
				continue
			}
			narrowed := puzzle.Clone()
			narrowed.Givens[cell.Row][cell.Column] = value
			if _, err := c.list(ctx, narrowed, c.limit); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *candidateCounter) newCounts() [][][]uint64 {
	counts := make([][][]uint64, len(c.possible))
	for row, cells := range c.possible {
		for _, values := range cells {
			counts[row] = append(counts[row], make([]uint64, len(values)))
		}
	}
	return counts
}

// list raises the counts by some solutions of a puzzle, and reports whether those were all.
func (c *candidateCounter) list(ctx context.Context, puzzle *grid.Puzzle, most uint64) (exhausted bool, err error) {
	seen, cells := c.newCounts(), puzzle.AllCells()
	result, err := List(ctx, puzzle, most, c.options, func(solution grid.Grid) bool {
		for _, cell := range cells {
			i := slices.Index(c.possible[cell.Row][cell.Column], solution.At(cell))
			seen[cell.Row][cell.Column][i]++
			count := &c.counts[cell.Row][cell.Column][i]
			*count = min(max(*count, seen[cell.Row][cell.Column][i]), c.limit)
		}
		return true
	})
	c.stats.Conflicts += result.Stats.Conflicts
	c.stats.Search += result.Stats.Presolve + result.Stats.Encode + result.Stats.Search
	return result.Status == grid.Exact, cmp.Or(err, unfinished(ctx, result))
}
