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
	if b.spend(len(cells) * termWork) {
		b.sum(b.sumOf(cells, weights, least, most))
	}
}

func (b *builder) partitioner() *partitioner {
	if b.cutter == nil {
		b.cutter = newPartitioner(b.Reduced)
	}
	return b.cutter
}

// sum lists the cells of each part together, so that the clause form adds those first.
func (b *builder) sum(sum cellSum) {
	parts := b.partitioner().parts(sum)
	if b.outline != nil {
		b.outline.Sums = append(b.outline.Sums, CellSum{Parts: parts, Min: sum.least, Max: sum.most, If: b.enforced})
		return
	}
	b.require(sat.Sum{Terms: b.termsOf(parts...), Min: sum.least, Max: sum.most})
	if !b.RulesOnly {
		b.boundParts(sum, parts)
	}
}

func (b *builder) termsOf(parts ...SumPart) (terms []sat.Term) {
	for _, part := range parts {
		for _, cell := range part.Cells {
			terms = append(terms, sat.Term{Int: b.value(b.cell(int(cell))), Weight: part.Weight})
		}
	}
	return terms
}

// boundParts states what a sum leaves each of its parts, given that the cells of
// the others differ. The sum's own clauses know nothing of that.
func (b *builder) boundParts(sum cellSum, parts []SumPart) {
	least, most := b.rangeOf(parts)
	rise, fall := sum.most-least, most-sum.least
	if rise < 0 || fall < 0 {
		b.clause()
		return
	}
	if len(parts) == len(sum.terms) {
		return
	}
	for _, part := range parts {
		up, down := rise/part.Weight, fall/part.Weight
		if part.Weight < 0 {
			up, down = -down, -up
		}
		low, high := b.totalsOf(part.Cells)
		bounded := sat.Sum{Terms: b.termsOf(SumPart{part.Cells, 1}), Min: max(low, high-down), Max: min(high, low+up)}
		switch {
		case bounded.Min == bounded.Max && len(part.Cells) > 2:
			b.combinations(b.cellsAt(part.Cells), bounded.Min)
		case 2*(bounded.Max-bounded.Min) < high-low && len(parts) > 1:
			b.require(bounded)
		}
	}
}

func (r *Reduced) cellsAt(indices []int32) []grid.Cell {
	return cellsBy(len(indices), func(i int) grid.Cell { return r.cell(int(indices[i])) })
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
