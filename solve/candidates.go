package solve

import (
	"context"
	"fmt"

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
	s.Harvest(ctx, t.result.Solution)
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
		if err := t.puzzle.Verify(winner.solution); err != nil {
			return fmt.Errorf("%s gave a wrong solution: %w", winner.engineName, err)
		}
		s.Harvest(ctx, winner.solution)
	}
	return nil
}
