package dual

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
)

// stallRatio ends the test for a constant profit when a sweep leaves this much
// of the squared residue. Slower decay than that means that some will remain.
const stallRatio = 0.99

// Constant reports whether the equalities alone make every model earn the
// same, and what. True is exact; false only means that it could not be shown.
//
// Taking one amount off all members of an equality changes every model's profit
// alike. Taking off each row's mean, over and over, wears down to nothing any
// profits that are made of such amounts. The residue is rescaled as it shrinks,
// so rounding never stops it, and once it totals under half a unit of profit no
// two models can differ.
func (p *Program) Constant(ctx context.Context) (profit int64, constant bool) {
	residue := slices.Clone(p.profit)
	taken, scale := new(big.Int), big.NewInt(p.Scale)
	for before := -1.0; ctx.Err() == nil; {
		size, squares := measure(residue)
		if big.NewInt(2*size).Cmp(scale) < 0 {
			half := new(big.Int).Rsh(scale, 1)
			return p.base + taken.Add(taken, half).Div(taken, scale).Int64(), true
		}
		if before >= 0 && squares > before*stallRatio {
			break
		}
		shift := max(0, totalBits-8-bits.Len64(uint64(size)))
		for v := range residue {
			residue[v] <<= shift
		}
		taken.Lsh(taken, uint(shift))
		scale.Lsh(scale, uint(shift))
		_, before = measure(residue)
		p.takeMeans(residue, taken)
	}
	return 0, false
}

// measure returns the sums of the amounts' sizes and of their squares.
func measure(amounts []int64) (size int64, squares float64) {
	var sum wideSum
	for _, amount := range amounts {
		sum.add(max(amount, -amount), 1)
		squares += float64(amount) * float64(amount)
	}
	return sum.clamped(), squares
}

// takeMeans adds to taken what each model loses by it. No step raises the sum
// of squares, so no amount outgrows the total that they began with.
func (p *Program) takeMeans(residue []int64, taken *big.Int) {
	var amount, count big.Int
	for _, row := range p.Priced.List {
		members := p.Priced.Members(row)
		if row.Min != row.Max || row.negations() > 0 || len(members) == 0 {
			continue
		}
		var sum float64
		for _, v := range members {
			sum += float64(residue[v])
		}
		mean := int64(sum / float64(len(members)))
		for _, v := range members {
			residue[v] -= mean
		}
		taken.Add(taken, amount.Mul(amount.SetInt64(mean), count.SetInt64(int64(row.Min))))
	}
}
