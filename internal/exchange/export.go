// Package exchange holds the files that leave gridsat and come back: formulas
// that describe themselves, and proofs.
package exchange

import (
	"context"
	"fmt"
	"io"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/solve"
)

// Options says which formula to export.
type Options struct {
	Format   sat.Format
	Encoding sat.Encoding
	Presolve encode.Level
	// Textbook overrides Presolve, and writes every group in full.
	Textbook bool
	// Exclude, if set, is a solution that the formula is to forbid.
	Exclude grid.Grid
}

// Export is a formula that is ready to be written.
type Export struct {
	Header
	file *sat.File
}

// NewExport presolves and encodes the entry's puzzle. Unless ctx ends, its error
// is a [*grid.InputError].
func NewExport(ctx context.Context, entry format.Entry, options Options) (*Export, error) {
	if err := entry.Puzzle.Validate(); err != nil {
		return nil, err
	}
	// A formula's objective is profit alone. One job makes the same bytes every time.
	if options.Format != sat.CNF && options.Exclude == nil {
		fixed, err := solve.FixGoals(ctx, entry.Puzzle, solve.Options{Jobs: 1})
		if err != nil {
			return nil, err
		}
		entry.Puzzle = fixed
	}
	if options.Textbook {
		options.Presolve = encode.None
	}
	reduced, err := encode.Presolve(ctx, entry.Puzzle, options.Presolve)
	if err != nil {
		return nil, err
	}
	return exportReduced(ctx, entry, reduced, options)
}

func exportReduced(ctx context.Context, entry format.Entry, reduced *encode.Reduced, options Options) (*Export, error) {
	puzzle := entry.Puzzle
	if options.Exclude != nil {
		err := puzzle.Verify(options.Exclude)
		if entry.Schedule != nil {
			err = entry.Schedule.Verify(puzzle, options.Exclude) // the same verdict, in names
		}
		if err != nil {
			return nil, &grid.InputError{Source: puzzle.Source, Err: fmt.Errorf("the grid to exclude is not a solution: %w", err)}
		}
	}
	build := reduced.Constraints
	if options.Exclude != nil && options.Format == sat.CNF {
		build = reduced.Formula // lowered first, so that the exclusion is the file's last line
	}
	formula, decoder, err := build(ctx)
	if err != nil {
		return nil, err
	}
	if options.Exclude != nil {
		formula.Clauses = append(formula.Clauses, decoder.Exclude(options.Exclude))
	}
	e := &Export{Header: Header{
		Entry:  format.Entry{Puzzle: puzzle, Index: 1, Symbols: entry.Symbols, Schedule: entry.Schedule},
		format: options.Format, decoder: decoder, excluded: options.Exclude, refutation: reduced.Refutation,
	}}
	if clash := puzzle.Clash(); clash != nil {
		e.refutation = clash.Error()
	}
	if puzzle.Objective != nil {
		formula = e.reduceWeights(ctx, formula)
	}
	fileOptions := e.fileOptions()
	fileOptions.Encoding, fileOptions.RepeatPairs = options.Encoding, options.Textbook
	e.file, err = sat.NewFile(ctx, formula, fileOptions)
	if ctx.Err() != nil {
		return nil, ctx.Err() // weights that were cut short would differ from run to run
	}
	if err != nil {
		return nil, &grid.InputError{Source: puzzle.Source, Err: err}
	}
	e.extent = e.file.Extent()
	if e.pricing != nil {
		e.pricing.Top += e.file.Ceiling
	}
	return e, nil
}

// reduceWeights records the bound and, for the formats that carry reduced
// weights, returns the formula that has them.
func (e *Export) reduceWeights(ctx context.Context, formula *sat.Formula) *sat.Formula {
	reduction := dual.Reduce(ctx, formula)
	e.bound = reduction.Bound()
	if e.format == sat.CNF || e.format == sat.LP {
		return formula
	}
	e.pricing = &pricing{reduction.Base, reduction.Top, reduction.Scale}
	return reduction.Weighted()
}

// Size counts the file's variables, and its hard clauses or inequalities.
func (e *Export) Size() (vars, rows int) { return e.file.Vars, e.file.Rows }

// Write streams the formula, the same bytes every time.
func (e *Export) Write(ctx context.Context, w io.Writer) error {
	comments, err := e.comments()
	if err != nil {
		return err
	}
	return e.file.Write(ctx, w, comments...)
}

// NewProofFormula returns the formula that a proof from solve.Prove refutes.
// The solution is the unique one, or nil if there is none.
func NewProofFormula(ctx context.Context, entry format.Entry, solution grid.Grid) (*Export, error) {
	entry.Puzzle = entry.Puzzle.Clone()
	entry.Puzzle.Objective = nil
	return exportReduced(ctx, entry, encode.ReduceForProof(entry.Puzzle), Options{Format: sat.CNF, Encoding: sat.Pairwise, Exclude: solution})
}
