// Package encode states a puzzle as a formula of the x_ijk model, for a solver of
// your own, and reads that solver's models back as grids.
package encode

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// Encoded is a puzzle as a formula.
type Encoded struct {
	// Formula has a variable for each candidate that presolve left open, in reading
	// order and then by value. Helper variables follow. You may add to it.
	Formula *sat.Formula

	puzzle  *grid.Puzzle
	decoder *Map
}

// Puzzle presolves and encodes a puzzle. The formula's models stand for exactly
// the puzzle's solutions, and earn what they do. Only a model that is not the best
// of its solution may earn less, by paying a penalty that it need not.
func Puzzle(ctx context.Context, puzzle *grid.Puzzle, level Level) (*Encoded, error) {
	if err := puzzle.Validate(); err != nil {
		return nil, err
	}
	if puzzle.Objective.Ranked() {
		return nil, errors.New("a formula cannot rank by goals or changes: pass the puzzle through solve.FixGoals first")
	}
	reduced, err := Presolve(ctx, puzzle, level)
	if err != nil {
		return nil, err
	}
	return newEncoded(ctx, reduced)
}

// ForProof returns the formula that solve.Prove speaks of. It is reduced no
// further than a reader can check by eye: a given decides its cell, and takes its
// value from the rest of its houses.
func ForProof(ctx context.Context, puzzle *grid.Puzzle) (*Encoded, error) {
	if err := puzzle.Validate(); err != nil {
		return nil, err
	}
	return newEncoded(ctx, ReduceForProof(puzzle))
}

func newEncoded(ctx context.Context, reduced *Reduced) (*Encoded, error) {
	formula, decoder, err := reduced.Formula(ctx)
	if err != nil {
		return nil, err
	}
	return &Encoded{Formula: formula, puzzle: reduced.Puzzle, decoder: decoder}, nil
}

// Meaning tells which value in which cell a variable stands for. It reports false
// for a helper variable.
func (e *Encoded) Meaning(v sat.Var) (cell grid.Cell, value int, ok bool) {
	if v < 0 || int(v) >= len(e.decoder.Candidates) {
		return grid.Cell{}, 0, false
	}
	candidate := e.decoder.Candidates[v]
	return candidate.Cell(), int(candidate.Value), true
}

// Decode returns the solution that a model stands for, checked against the puzzle.
func (e *Encoded) Decode(model sat.Model) (grid.Grid, error) {
	solution, err := e.decoder.Decode(model)
	if err == nil {
		err = e.puzzle.Verify(solution)
	}
	if err != nil {
		return nil, fmt.Errorf("the model is not a solution: %w", err)
	}
	return solution, nil
}

// Exclude adds to the formula the clause that forbids one solution, and no other.
func (e *Encoded) Exclude(solution grid.Grid) error {
	if err := e.puzzle.Verify(solution); err != nil {
		return fmt.Errorf("the grid to exclude is not a solution: %w", err)
	}
	e.Formula.Clauses = append(e.Formula.Clauses, e.decoder.Exclude(solution))
	return nil
}

// Clauses returns a formula with the same profits and no groups, for a solver that
// takes only clauses. Helper variables follow the formula's own, and but for them
// the two have the same models.
func Clauses(ctx context.Context, formula *sat.Formula, encoding sat.Encoding) (*sat.Formula, error) {
	if err := encoding.Validate(); err != nil {
		return nil, err
	}
	if err := sat.CheckSize(formula, encoding, sat.MaxClauses); err != nil {
		return nil, err
	}
	lowered := &sat.Formula{Profits: slices.Clone(formula.Profits), BaseProfit: formula.BaseProfit}
	vars, err := sat.Lower(ctx, formula, encoding, false, func(clause []sat.Lit) {
		lowered.Clauses = append(lowered.Clauses, slices.Clone(clause))
	})
	if err != nil {
		return nil, err
	}
	lowered.Vars = vars
	return lowered, nil
}

// WriteDIMACS streams a formula as DIMACS CNF, the same bytes every time. Literals
// are numbered by [sat.Lit.Dimacs], and the profits are left out.
func WriteDIMACS(ctx context.Context, w io.Writer, formula *sat.Formula, encoding sat.Encoding) error {
	file, err := sat.NewFile(ctx, formula, sat.FileOptions{Format: sat.CNF, Encoding: encoding})
	if err != nil {
		return err
	}
	return file.Write(ctx, w)
}
