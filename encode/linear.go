package encode

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// number is a whole number in the order encoding: reaches[i] holds when it is
// values[i] or more. Sums of such numbers propagate their bounds, and what is
// learnt about one value holds for all beyond it.
type number struct {
	values  []int
	reaches []sat.Lit
}

func constant(value int) number { return number{[]int{value}, []sat.Lit{always}} }

func (n number) least() int { return n.values[0] }
func (n number) most() int  { return n.values[len(n.values)-1] }

// from is the literal for "values[i] or more", for i up to their count.
func (n number) from(i int) sat.Lit {
	if i == len(n.values) {
		return never
	}
	return n.reaches[i]
}

func (n number) atLeast(value int) sat.Lit {
	i, _ := slices.BinarySearch(n.values, value)
	return n.from(i)
}

func (n number) negated() number {
	var negative number
	for i, value := range slices.Backward(n.values) {
		negative.values, negative.reaches = append(negative.values, -value), append(negative.reaches, n.from(i+1).Not())
	}
	return negative
}

func (b *builder) newNumber(values []int) number {
	n := number{values, []sat.Lit{always}}
	b.when(always, func() {
		for i := range values[1:] {
			n.reaches = append(n.reaches, b.newLit())
			b.clause(n.reaches[i+1].Not(), n.reaches[i])
		}
	})
	return n
}

// value returns a cell's value as a number. Its definition holds whatever is
// switched off, so all rules share it.
func (b *builder) value(cell grid.Cell) number {
	n, known := b.numbers[cell]
	if known {
		return n
	}
	n = b.newNumber(slices.Collect(b.Candidates(cell)))
	b.when(always, func() {
		for i, value := range n.values {
			b.clause(b.is(cell, value).Not(), n.from(i))
			b.clause(b.is(cell, value).Not(), n.from(i+1).Not())
			b.clause(b.is(cell, value), n.from(i).Not(), n.from(i+1))
		}
	})
	b.numbers[cell] = n
	return n
}

// exceeds requires that one cell is larger than another by the gap or more.
func (b *builder) exceeds(high, low grid.Cell, gap int) {
	if !b.spend(b.Puzzle.Values * valueWork) {
		return
	}
	larger, smaller := b.value(high), b.value(low)
	for i, value := range smaller.values {
		b.clause(smaller.from(i).Not(), larger.atLeast(value+gap))
	}
}

// The literals that define one value of a number, and that add two values.
const (
	valueWork = 10
	addWork   = 6
)

// linear requires that the added cells, less the subtracted ones, make a total.
func (b *builder) linear(added, subtracted []grid.Cell, total int) {
	cells := slices.Concat(added, subtracted)
	if !b.spend(len(cells) * b.Puzzle.Values * valueWork) {
		return
	}
	var open []int
	sign := func(i int) int {
		if i < len(added) {
			return 1
		}
		return -1
	}
	for i, cell := range cells {
		if value := b.fixed[b.index(cell)]; value != 0 {
			total -= sign(i) * value
		} else {
			open = append(open, i)
		}
	}
	if len(open) == 2 {
		b.relate(cells[open[0]], cells[open[1]], func(x, y int) bool { return sign(open[0])*x+sign(open[1])*y == total })
		return
	}
	terms := []number{constant(-total)}
	for _, i := range open {
		term := b.value(cells[i])
		if sign(i) < 0 {
			term = term.negated()
		}
		terms = append(terms, term)
	}
	if len(open) < 2 {
		b.sum(append(terms, constant(0)), 0, 0)
	} else {
		b.sum(terms[1:], total, total)
	}
}

// sum returns the sum of the terms, which must lie from low to high. It adds
// them in a balanced tree, and passes the bounds down to keep each node small.
func (b *builder) sum(terms []number, low, high int) number {
	if len(terms) == 1 {
		return terms[0]
	}
	left, right := terms[:len(terms)/2], terms[len(terms)/2:]
	least, most := 0, 0
	for _, term := range right {
		least, most = least+term.least(), most+term.most()
	}
	x := b.sum(left, low-most, high-least)
	return b.add(x, b.sum(right, low-x.most(), high-x.least()), low, high)
}

func (b *builder) add(x, y number, low, high int) number {
	low, high = max(low, x.least()+y.least()), min(high, x.most()+y.most())
	if low > high || !b.spend(len(x.values)*len(y.values)*addWork+high-low) {
		b.clause()
		return constant(0)
	}
	values := make([]int, high-low+1)
	for i := range values {
		values[i] = low + i
	}
	z := b.newNumber(values)
	b.noLess(x, y, z)
	b.noLess(x.negated(), y.negated(), z.negated())
	return z
}

// noLess requires x + y <= z.
func (b *builder) noLess(x, y, z number) {
	for i, v := range x.values {
		for j, w := range y.values {
			bound := z.atLeast(v + w)
			if bound != always {
				b.clause(x.from(i).Not(), y.from(j).Not(), bound)
			}
			if bound == never {
				break // larger values of y follow from this one
			}
		}
	}
}
