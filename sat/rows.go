package sat

import (
	"context"
	"maps"
	"slices"
)

// Row says that the amounts whose literals hold add up to a total from Min to Max.
// Its literals are positive and in rising order, and no amount is 0. A side that
// is open has the least or the most that the amounts can make.
type Row struct {
	Terms    []Weight
	Min, Max int64
}

// Range returns the least and the most that the amounts can add up to.
func (r Row) Range() (least, most int64) {
	for _, term := range r.Terms {
		least += min(term.Amount, 0)
		most += max(term.Amount, 0)
	}
	return least, most
}

// HoldsIn reports whether a model meets the row.
func (r Row) HoldsIn(m Model) bool {
	total := (&Formula{Profits: r.Terms}).Profit(m)
	return r.Min <= total && total <= r.Max
}

// Linear does as [Formula.Flatten], but returns the sums and the enforced groups as
// rows, for a linear program. The formula and the rows together have the models.
// Every row has terms, and its bounds lie in order within its range.
func (f *Formula) Linear(ctx context.Context) (*Formula, []Row, error) {
	rest, err := f.FlattenExcept(ctx, func(c Constraint) bool {
		_, linear := c.asSum()
		return linear
	})
	if err != nil || rest.IsFlat() {
		return rest, nil, err
	}
	flat := rest.Clone()
	flat.Constraints = nil
	var rows []Row
	for _, c := range rest.Constraints {
		sum, _ := c.asSum()
		for _, row := range sum.Simplified().rows(c.If) {
			switch least, most := row.Range(); {
			case row.Min > row.Max:
				flat.Clauses = append(flat.Clauses, nil)
			case row.Min > least || row.Max < most:
				rows = append(rows, row)
			}
		}
	}
	return flat, rows, ctx.Err()
}

// asSum returns the primitive as a sum, if it is a sum or a group.
func (c Constraint) asSum() (Sum, bool) {
	if group, is := c.Primitive.(Group); is {
		return group.Sum(), true
	}
	sum, is := c.Primitive.(Sum)
	return sum, is
}

// rows states a simplified sum. Under enforcement each side has a row of its own,
// in which a false literal makes up the most that the sum can be off.
func (s Sum) rows(when []Lit) []Row {
	if len(when) == 0 {
		return []Row{s.row()}
	}
	var rows []Row
	for _, side := range []Sum{s, s.negated()} {
		least, _ := side.Range()
		eased := Sum{Terms: slices.Clip(side.Terms), Min: side.Min, Max: Unbounded}
		for _, lit := range when {
			eased.Terms = append(eased.Terms, Term{Bool(lit.Not()), max(side.Min-least, 0)})
		}
		rows = append(rows, eased.Simplified().row())
	}
	return rows
}

func (s Sum) row() Row {
	amounts, constant := map[Var]int64{}, int64(0)
	for _, term := range s.Terms {
		for _, option := range term.Int {
			amount := int64(term.Weight * option.Value)
			if option.Lit.Negative() {
				constant += amount
				amount = -amount
			}
			amounts[option.Lit.Var()] += amount
		}
	}
	var row Row
	for _, v := range slices.Sorted(maps.Keys(amounts)) {
		if amounts[v] != 0 {
			row.Terms = append(row.Terms, Weight{v.Lit(), amounts[v]})
		}
	}
	least, most := row.Range()
	row.Min, row.Max = max(int64(s.Min)-constant, least), min(int64(s.Max)-constant, most)
	return row
}
