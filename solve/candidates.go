package solve

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/analysis"
	"github.com/gridsat/gridsat/sat"
)

// Candidates finds, for each cell, the values that occur in at least one
// solution. The status is Exact, None or Unknown. An Unknown result has what was
// settled in time, unless presolve was cut short.
func Candidates(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	t := &task{puzzle: puzzle, options: options, needs: canAssume, limit: 1}
	result, err := t.run(ctx, func(e *engine) error {
		if err := t.presolve(ctx, e); err != nil {
			return err
		}
		if t.reduced.Refutation != "" {
			t.result.Status = grid.None
			return nil
		}
		s := analysis.NewSurvey(t.reduced, t.prober(e))
		err := t.completeSurvey(ctx, e, s)
		if t.result.Status != grid.None {
			t.result.Candidates = s.Report()
		}
		return err
	})
	result.Solution = nil
	return result, err
}

func (t *task) completeSurvey(ctx context.Context, e *engine, s *analysis.Survey) error {
	// The first solution comes from the engine's usual search, which on large
	// grids knows better ways than clause learning.
	t.needs = canFind
	exhausted, err := e.enumerate(ctx, t)
	if exhausted && !t.satisfied {
		t.result.Status = grid.None
	}
	if !t.satisfied || err != nil {
		return err
	}
	s.Witness(ctx, t.result.Solution)
	if !s.Complete() {
		err = t.searchSurvey(ctx, e, s)
	}
	if s.Complete() {
		t.result.Status = grid.Exact
	}
	return err
}

// hardCandidate is the conflicts after which cdcl stops asking about one candidate at
// a time. Tests lower it.
var hardCandidate int64 = 2000

func (t *task) searchSurvey(ctx context.Context, e *engine, s *analysis.Survey) error {
	if err := t.encode(ctx); err != nil {
		return err
	}
	if e.name != autoName && e.name != cdclName {
		return s.Search(ctx, t.formula, t.decoder, 0)
	}
	if err := s.Search(ctx, t.formula, t.decoder, hardCandidate); err != nil {
		return err
	}
	return t.raceSurvey(ctx, s)
}

// raceSurvey has all jobs look for a solution that holds any undecided candidate. Each
// question narrows the one before, so one refutation in all rules out the rest.
func (t *task) raceSurvey(ctx context.Context, s *analysis.Survey) error {
	team := t.team(t.formula, t.racers(), nil)
	for !s.Complete() {
		undecided := s.Undecided(t.decoder)
		for _, member := range team {
			member.added = append(member.added, undecided)
		}
		winner := firstToFinish(ctx, lanesOf(team))
		switch {
		case winner.err != nil || winner.status == sat.Unknown:
			return winner.err
		case winner.status == sat.Unsatisfiable:
			s.RuleOut(t.decoder, undecided)
			return nil
		}
		if err := t.verifyFrom(winner.engineName, winner.solution); err != nil {
			return err
		}
		s.Witness(ctx, winner.solution)
	}
	return nil
}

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
