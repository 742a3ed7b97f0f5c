package encode

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// digit is what a value adds to a sum.
func (r *Reduced) digit(value int) int { return r.Puzzle.Digit(value) }

// number returns a cell's digit as a number.
func (b *builder) number(cell grid.Cell) sat.Int {
	number, known := b.digits[cell]
	if !known {
		number = slices.Clone(b.value(cell))
		for i := range number {
			number[i].Value = b.digit(number[i].Value)
		}
		b.digits[cell] = number
	}
	return number
}

// termWork is the memory that a term of a sum takes, in steps.
const termWork = 4

// weightedSum requires that the cells' digits, each times its weight, add up to a
// total from least to most. A cell may be listed twice.
func (b *builder) weightedSum(cells []grid.Cell, weights []int, least, most int) {
	if !b.spend(len(cells) * termWork) {
		return
	}
	sum := sat.Sum{Min: least, Max: most}
	for i, cell := range cells {
		sum.Terms = append(sum.Terms, sat.Term{Int: b.number(cell), Weight: weights[i]})
	}
	b.require(sum)
}

// linear requires that the added cells, less the subtracted ones, make a total.
func (b *builder) linear(added, subtracted []grid.Cell, total int) {
	weights := slices.Concat(slices.Repeat([]int{1}, len(added)), slices.Repeat([]int{-1}, len(subtracted)))
	b.weightedSum(slices.Concat(added, subtracted), weights, total, total)
}

// exceeds requires that one cell is larger than another by the gap or more.
func (b *builder) exceeds(high, low grid.Cell, gap int) {
	b.weightedSum([]grid.Cell{high, low}, []int{1, -1}, gap, sat.Unbounded)
}
