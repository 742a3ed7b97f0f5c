package analysis

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// Prober puts side questions to a task's engine. It asks on one job, so that a seed
// repeats its answers. A copy may be given another seed.
type Prober struct {
	// Engine is the name that errors give.
	Engine   string
	Presolve encode.Level
	Seed     uint64
	// AnyEngine says that the user chose no engine, so that any may be used.
	AnyEngine bool
	// Open returns the chosen engine for a formula.
	Open func(formula *sat.Formula, seed uint64) sat.Engine
	// Search is the whole search of package solve. It returns an error unless it
	// reaches the limit, or has found every solution.
	Search func(ctx context.Context, puzzle *grid.Puzzle, limit, seed uint64) (grid.Result, error)

	// Conflicts is added to, and Step is told how far a phase has come.
	Conflicts *atomic.Int64
	Step      func(name string, done, total int)
}

// Settle looks for up to limit solutions, with no budget.
func (p *Prober) Settle(ctx context.Context, puzzle *grid.Puzzle, limit uint64) (grid.Result, error) {
	return p.Search(ctx, puzzle, limit, p.Seed)
}

// Find looks for a solution other than except, which may be nil, within a budget
// of conflicts. A formula of only what presolve leaves open is so much smaller
// than one with switchable givens that it pays to build it for each question.
func (p *Prober) Find(ctx context.Context, puzzle *grid.Puzzle, except grid.Grid, conflicts int64) (grid.Grid, sat.Status, error) {
	reduced, err := encode.Presolve(ctx, puzzle, p.Presolve)
	if err != nil {
		return nil, sat.Unknown, err
	}
	return p.FindIn(ctx, reduced, except, conflicts)
}

// FindIn is Find for a puzzle that is presolved.
func (p *Prober) FindIn(ctx context.Context, reduced *encode.Reduced, except grid.Grid, conflicts int64) (grid.Grid, sat.Status, error) {
	if reduced.Refutation != "" {
		return nil, sat.Unsatisfiable, nil
	}
	formula, decoder, err := reduced.Formula(ctx)
	if err != nil {
		return nil, sat.Unknown, err
	}
	s := p.start(formula, decoder)
	if except != nil && agrees(decoder.Fixed, except) {
		s.add(decoder.Exclude(except))
	}
	solution, answer, err := s.ask(ctx, sat.Query{Conflicts: conflicts}, reduced.Puzzle)
	return solution, answer.Status, err
}

// agrees reports whether a solution holds every value of a partial grid.
func agrees(partial, solution grid.Grid) bool {
	for row, values := range partial {
		for column, value := range values {
			if value != 0 && value != solution[row][column] {
				return false
			}
		}
	}
	return true
}

// session is an engine that is open on one formula.
type session struct {
	*encode.Map
	engine sat.Engine
	prober *Prober
}

// start opens the engine.
func (p *Prober) start(formula *sat.Formula, decoder *encode.Map) *session {
	return &session{decoder, p.Open(formula, p.Seed), p}
}

// add tightens the formula.
func (s *session) add(clause []sat.Lit) { s.engine.Add(clause) }

// ask puts a query to the engine, and checks any solution against puzzle. Its error
// is the context's if that ends first. Only a query with a budget is left Unknown.
func (s *session) ask(ctx context.Context, query sat.Query, puzzle *grid.Puzzle) (grid.Grid, sat.Answer, error) {
	answer, err := s.engine.Solve(ctx, query)
	s.prober.Conflicts.Add(answer.Conflicts)
	switch {
	case err != nil || answer.Status == sat.Unsatisfiable:
		return nil, answer, err
	case answer.Status == sat.Unknown && query.Conflicts == 0 && ctx.Err() == nil:
		return nil, answer, fmt.Errorf("%s gave up without an answer", s.prober.Engine)
	case answer.Status == sat.Unknown:
		return nil, answer, ctx.Err()
	}
	solution, err := s.Decode(answer.Model)
	if err == nil {
		err = puzzle.Verify(solution)
	}
	if err != nil {
		return nil, sat.Answer{}, fmt.Errorf("%s gave a wrong solution: %w", s.prober.Engine, err)
	}
	return solution, answer, nil
}
