package outside

import (
	"math/bits"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// withinBudget returns the formula with clauses which say that the costs paid
// add up to no more than a budget, which is not negative. It is Warners's binary
// adder, whose size does not grow with the amounts.
func withinBudget(hard *sat.Formula, costs []sat.Weight, budget int64) *sat.Formula {
	a := adder{&sat.Formula{Vars: hard.Vars, Groups: hard.Groups, Constraints: hard.Constraints, Clauses: slices.Clip(hard.Clauses)}}
	// columns[i] has the literals that are each worth 2^i.
	columns := make([][]sat.Lit, bits.Len64(uint64(budget))+1)
	for _, cost := range costs {
		if cost.Amount > budget {
			a.clause(cost.Lit.Not())
			continue
		}
		for i := range columns {
			if cost.Amount>>i&1 == 1 {
				columns[i] = append(columns[i], cost.Lit)
			}
		}
	}
	top := len(columns) - 1
	digits := make([]sat.Lit, top)
	for i := range digits {
		var carries []sat.Lit
		digits[i], carries = a.addColumn(columns[i])
		columns[i+1] = append(columns[i+1], carries...)
	}
	for _, overflow := range columns[top] {
		a.clause(overflow.Not())
	}
	a.atMost(digits, budget)
	return a.Formula
}

type adder struct{ *sat.Formula }

func (a adder) clause(lits ...sat.Lit) { a.Clauses = append(a.Clauses, lits) }

// addColumn adds up literals of equal worth, to one digit and its carries.
func (a adder) addColumn(column []sat.Lit) (digit sat.Lit, carries []sat.Lit) {
	if len(column) == 0 {
		zero := a.NewVar().Lit()
		a.clause(zero.Not())
		return zero, nil
	}
	for len(column) > 1 {
		taken := min(3, len(column))
		sum, carry := a.add(column[:taken])
		column, carries = append(column[taken:], sum), append(carries, carry)
	}
	return column[0], carries
}

// add is a half or a full adder, written out from its truth table.
func (a adder) add(inputs []sat.Lit) (sum, carry sat.Lit) {
	sum, carry = a.NewVar().Lit(), a.NewVar().Lit()
	for row := range uint(1) << len(inputs) {
		var otherRow, anyFalse []sat.Lit
		for i, input := range inputs {
			if row>>i&1 == 1 {
				input = input.Not()
				anyFalse = append(anyFalse, input)
			}
			otherRow = append(otherRow, input)
		}
		// A digit that is true without cause only overstates the total, so each
		// is forced in one direction alone.
		if len(anyFalse)%2 == 1 {
			a.clause(append(otherRow, sum)...)
		}
		if len(anyFalse) == 2 {
			a.clause(append(anyFalse, carry)...)
		}
	}
	return sum, carry
}

// atMost lets a digit exceed the limit's only where a higher one falls short.
func (a adder) atMost(digits []sat.Lit, limit int64) {
	var fallsShort []sat.Lit
	for i, digit := range slices.Backward(digits) {
		if limit>>i&1 == 1 {
			fallsShort = append(fallsShort, digit.Not())
		} else {
			a.clause(append(slices.Clip(fallsShort), digit.Not())...)
		}
	}
}
