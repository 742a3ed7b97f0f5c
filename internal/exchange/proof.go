package exchange

import (
	"context"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// NewProofFormula returns the formula that a proof from solve.Prove refutes.
// The solution is the unique one, or nil if there is none.
func NewProofFormula(ctx context.Context, entry format.Entry, solution grid.Grid) (*Export, error) {
	entry.Puzzle = entry.Puzzle.Clone()
	entry.Puzzle.Objective = nil
	return exportReduced(ctx, entry, encode.ReduceForProof(entry.Puzzle), Options{Format: sat.CNF, Encoding: sat.Pairwise, Exclude: solution})
}
