package solve

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/trade"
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
		s := newSurvey(t, e)
		err := s.run(ctx)
		if t.result.Status != grid.None {
			t.result.Candidates = s.report()
		}
		return err
	})
	result.Solution = nil
	return result, err
}

// standing is what is known of a candidate.
type standing uint8

const (
	impossible standing = iota
	undecided
	possible
)

// survey settles every candidate that presolve leaves.
type survey struct {
	*prober
	task      *task
	cells     []grid.Cell
	standings []standing
	// Of all the candidates, open are undecided.
	open, all int
	trader    *trade.Trader
}

func newSurvey(t *task, e *engine) *survey {
	shape := t.puzzle.Shape
	s := &survey{
		prober: t.prober(e), task: t, cells: cellsOf(shape),
		standings: make([]standing, gridCandidates(shape)), trader: trade.New(shape, t.reduced.Houses),
	}
	for _, cell := range s.cells {
		for value := range t.reduced.Candidates(cell) {
			*s.at(cell, value) = undecided
			s.all++
		}
	}
	s.open = s.all
	return s
}

func (s *survey) at(cell grid.Cell, value int) *standing {
	return &s.standings[(cell.Row*s.task.puzzle.Columns+cell.Column)*s.task.puzzle.Values+value-1]
}

func (s *survey) decide(cell grid.Cell, value int, verdict standing) {
	if known := s.at(cell, value); *known == undecided {
		*known = verdict
		s.open--
	}
}

func (s *survey) run(ctx context.Context) error {
	t := s.task
	// The first solution comes from the engine's usual search, which on large
	// grids knows better ways than clause learning.
	t.needs = canFind
	exhausted, err := s.engine.enumerate(ctx, t)
	if exhausted && !t.satisfied {
		t.result.Status = grid.None
	}
	if !t.satisfied || err != nil {
		return err
	}
	if s.harvest(ctx, t.result.Solution); s.open > 0 {
		err = s.search(ctx)
	}
	if s.open == 0 {
		t.result.Status = grid.Exact
	}
	return err
}

// search asks one engine about each undecided candidate, so that what it learns
// in ruling out one serves the next.
func (s *survey) search(ctx context.Context) error {
	t := s.task
	if err := t.encode(ctx); err != nil {
		return err
	}
	engine := s.engine.open(t)
	for v, c := range t.decoder.Candidates {
		if *s.at(c.Cell(), int(c.Value)) != undecided {
			continue
		}
		lit := sat.Var(v).Lit()
		solution, _, err := s.ask(ctx, t, engine, sat.Query{Assume: []sat.Lit{lit}}, t.puzzle)
		switch {
		case err != nil:
			return err
		case solution != nil:
			s.harvest(ctx, solution)
		default:
			s.decide(c.Cell(), int(c.Value), impossible)
			s.meter.step("candidates", s.all-s.open, s.all)
			engine.Add([]sat.Lit{lit.Not()})
		}
	}
	return nil
}

// harvest marks the values of a solution, and of those one trade away from it.
func (s *survey) harvest(ctx context.Context, solution grid.Grid) {
	s.mark(solution)
	s.trader.Load(solution)
	allowed := func(cell grid.Cell, value int) bool { return *s.at(cell, value) != impossible }
	for _, cell := range s.cells {
		for value := range s.task.reduced.Candidates(cell) {
			if *s.at(cell, value) != undecided {
				continue
			}
			if ctx.Err() != nil {
				return
			}
			if traded := s.trader.Put(cell, value, allowed); traded != nil && s.task.puzzle.Verify(traded) == nil {
				s.mark(traded)
			}
		}
	}
}

func (s *survey) mark(solution grid.Grid) {
	s.meter.step("candidates", s.all-s.open, s.all)
	for _, cell := range s.cells {
		s.decide(cell, solution.At(cell), possible)
	}
}

func (s *survey) report() *grid.Candidates {
	candidates := &grid.Candidates{Possible: s.listed(possible)}
	if slices.Contains(s.standings, undecided) {
		candidates.Undecided = s.listed(undecided)
	}
	return candidates
}

func (s *survey) listed(wanted standing) [][][]int {
	shape := s.task.puzzle.Shape
	rows := make([][][]int, shape.Rows)
	for row := range rows {
		rows[row] = make([][]int, shape.Columns)
		for column := range rows[row] {
			values := []int{}
			for value := 1; value <= shape.Values; value++ {
				if *s.at(grid.Cell{Row: row, Column: column}, value) == wanted {
					values = append(values, value)
				}
			}
			rows[row][column] = values
		}
	}
	return rows
}
