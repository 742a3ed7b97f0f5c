package encode

import (
	"context"
	"io"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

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
	plain := &sat.Formula{Profits: slices.Clone(formula.Profits), BaseProfit: formula.BaseProfit}
	vars, err := sat.Lower(ctx, formula, encoding, false, func(clause []sat.Lit) {
		plain.Clauses = append(plain.Clauses, slices.Clone(clause))
	})
	if err != nil {
		return nil, err
	}
	plain.Vars = vars
	return plain, nil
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
