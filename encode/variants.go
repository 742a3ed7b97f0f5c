package encode

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
)

func distance(x, y int) int { return max(x-y, y-x) }

// steps relates every two cells of a line that are at most reach apart.
func steps(reach int, test func(b *builder, rule grid.Rule, x, y int) bool) encoding {
	return func(b *builder, rule grid.Rule) {
		for i, cell := range rule.Cells {
			for _, before := range rule.Cells[max(i-reach, 0):i] {
				if reach == 1 || before != cell {
					b.relate(before, cell, func(x, y int) bool { return test(b, rule, x, y) })
				}
			}
		}
	}
}

// neighbours relates each cell of a line with the next.
func neighbours(test func(x, y, clue int) bool) encoding {
	return steps(1, func(_ *builder, rule grid.Rule, x, y int) bool { return test(x, y, rule.Values[0]) })
}

func entropic(b *builder, _ grid.Rule, x, y int) bool {
	// Three times a value's distance from the middle says whether it is outer.
	third := func(value int) int {
		offset := 2*value - b.Puzzle.Values - 1
		if 3*max(offset, -offset) <= b.Puzzle.Values-1 {
			return 0
		}
		return offset / max(offset, -offset)
	}
	return third(x) != third(y)
}

func (b *builder) clone(rule grid.Rule) {
	for i, cell := range rule.Cells {
		b.relate(cell, rule.Others[i], equal)
	}
}

// unequal serves large grids, where trying every pair of values would be slow.
func (b *builder) unequal(rule grid.Rule) {
	for i := 0; i < len(rule.Cells) && b.fault == nil; i++ {
		for value := range b.Candidates(rule.Cells[i]) {
			b.clause(b.is(rule.Cells[i], value).Not(), b.is(rule.Others[i], value).Not())
		}
		b.spend(2 * b.set(b.index(rule.Cells[i])).size())
	}
}

func equal(x, y int) bool { return x == y }

var edgeSteps = []grid.Cell{at(0, 1), at(1, 0)}

// negative bans pairs of values on every edge that is not exempt.
func negative(banned func(rule grid.Rule, x, y int) bool) encoding {
	return func(b *builder, rule grid.Rule) {
		exempt := map[[2]int]bool{}
		for i, cell := range rule.Cells {
			x, y := b.index(cell), b.index(rule.Others[i])
			exempt[[2]int{min(x, y), max(x, y)}] = true
		}
		for one, other := range pairs(b.Puzzle.Shape, edgeSteps...) {
			if !exempt[[2]int{b.index(one), b.index(other)}] {
				b.relate(one, other, func(x, y int) bool { return !banned(rule, x, y) })
			}
		}
	}
}

func inRatio(x, y, ratio int) bool { return x*ratio == y || y*ratio == x }

func (b *builder) extreme(rule grid.Rule) {
	marked := map[grid.Cell]bool{}
	for _, cell := range rule.Cells {
		marked[cell] = true
	}
	for _, cell := range rule.Cells {
		for _, step := range []grid.Cell{at(-1, 0), at(0, -1), at(0, 1), at(1, 0)} {
			switch other := moved(cell, step); {
			case !b.Puzzle.Has(other) || marked[other]:
			case rule.Kind == grid.Maximum:
				b.exceeds(cell, other, 1)
			default:
				b.exceeds(other, cell, 1)
			}
		}
	}
}

func rising(gap int) encoding {
	return func(b *builder, rule grid.Rule) {
		for i, cell := range rule.Cells[1:] {
			b.exceeds(cell, rule.Cells[i], gap)
		}
	}
}

func (b *builder) palindrome(rule grid.Rule) {
	for i, cell := range rule.Cells[:len(rule.Cells)/2] {
		b.relate(cell, rule.Cells[len(rule.Cells)-1-i], equal)
	}
}

func split(line []grid.Cell) (first, last grid.Cell, inner []grid.Cell) {
	return line[0], line[len(line)-1], line[1 : len(line)-1]
}

func (b *builder) between(rule grid.Rule) {
	first, last, inner := split(rule.Cells)
	upwards := func(low, high grid.Cell) func() {
		return func() {
			for _, cell := range inner {
				b.exceeds(cell, low, 1)
				b.exceeds(high, cell, 1)
			}
		}
	}
	if len(inner) > 0 {
		b.either(upwards(first, last), upwards(last, first))
	}
}

func (b *builder) lockout(rule grid.Rule) {
	first, last, inner := split(rule.Cells)
	b.relate(first, last, func(x, y int) bool { return distance(x, y) >= rule.Values[0] })
	for _, cell := range inner {
		b.either(
			func() { b.exceeds(cell, first, 1); b.exceeds(cell, last, 1) },
			func() { b.exceeds(first, cell, 1); b.exceeds(last, cell, 1) })
	}
}

func (b *builder) doubleArrow(rule grid.Rule) {
	first, last, inner := split(rule.Cells)
	b.linear(inner, []grid.Cell{first, last}, 0)
}

// arrow reads a bulb of several cells digit by digit, and then counts down.
func (b *builder) arrow(rule grid.Rule) {
	if len(rule.Others) == 1 {
		b.linear(rule.Cells, rule.Others, 0)
		return
	}
	b.automaton(slices.Concat(rule.Others, rule.Cells), func(s state, place, value int) (state, bool) {
		if place >= len(rule.Others) {
			return state{a: s.a - value}, s.a >= value
		}
		for digits := value; digits > 0; digits /= 10 {
			s.a *= 10
		}
		return state{a: s.a + value}, s.a+value <= len(rule.Cells)*b.Puzzle.Values
	}, func(s state) bool { return s.a == 0 })
}

// equalSums compares each piece with the shortest, which says the most.
func (b *builder) equalSums(pieces [][]grid.Cell) {
	slices.SortStableFunc(pieces, func(x, y []grid.Cell) int { return len(x) - len(y) })
	for i := 1; i < len(pieces); i++ {
		b.linear(pieces[i], pieces[0], 0)
	}
}

func (b *builder) zipper(rule grid.Rule) {
	var pieces [][]grid.Cell
	for i, j := 0, len(rule.Cells)-1; i <= j; i, j = i+1, j-1 {
		pieces = append(pieces, []grid.Cell{rule.Cells[i], rule.Cells[j]}[:min(j-i+1, 2)])
	}
	b.equalSums(pieces)
}

// boxesByCell maps each cell that has one to its box or region.
func (b *builder) boxesByCell() map[grid.Cell]*grid.House {
	if b.boxes == nil {
		b.boxes = map[grid.Cell]*grid.House{}
		for _, box := range b.Puzzle.Boxes() {
			for _, cell := range box.Cells {
				b.boxes[cell] = &box
			}
		}
	}
	return b.boxes
}

func (b *builder) regionSum(rule grid.Rule) {
	var pieces [][]grid.Cell
	var current *grid.House
	for _, cell := range rule.Cells {
		if box := b.boxesByCell()[cell]; box != nil {
			if box != current {
				pieces, current = append(pieces, nil), box
			}
			pieces[len(pieces)-1] = append(pieces[len(pieces)-1], cell)
		}
	}
	b.equalSums(pieces)
}

func (b *builder) renban(rule grid.Rule) {
	var runs [][]int
	values := slices.Collect(fullSet(b.Puzzle.Values).all())
	for end := len(rule.Cells); end <= len(values); end++ {
		runs = append(runs, values[end-len(rule.Cells):end])
	}
	b.oneSetOf(rule.Cells, runs)
}

// sandwich counts the crusts seen in a, and the filling in b.
func (b *builder) sandwich(rule grid.Rule) {
	b.automaton(rule.Cells, func(s state, _, value int) (state, bool) {
		switch {
		case s.a < 2 && (value == 1 || value == b.Puzzle.Values):
			s.a++
		case s.a == 1:
			s.b += value
		}
		return s, s.b == rule.Values[0] || s.a < 2 && s.b < rule.Values[0]
	}, func(s state) bool { return s.a == 2 })
}

// xSum has the cells still to add in a, and their sum so far in b.
func (b *builder) xSum(rule grid.Rule) {
	b.automaton(rule.Cells, func(s state, place, value int) (state, bool) {
		if place == 0 {
			s.a = value
		}
		if s.a > 0 {
			s = state{s.a - 1, s.b + value}
		}
		return s, s.b+s.a <= rule.Values[0] && rule.Values[0] <= s.b+s.a*b.Puzzle.Values
	}, func(s state) bool { return s.a == 0 })
}

// skyscraper has the tallest value in a, and the number seen in b.
func (b *builder) skyscraper(rule grid.Rule) {
	b.automaton(rule.Cells, func(s state, _, value int) (state, bool) {
		if value > s.a {
			s = state{value, s.b + 1}
		}
		return s, s.b <= rule.Values[0]
	}, func(s state) bool { return s.b == rule.Values[0] })
}

// indexer also states the converse, which follows as the line is a house.
func indexer(line func(b *builder, cell grid.Cell) []grid.Cell) encoding {
	return func(b *builder, rule grid.Rule) {
		for _, cell := range rule.Cells {
			if !b.spend(4 * b.Puzzle.Values) {
				return
			}
			cells := line(b, cell)
			place := slices.Index(cells, cell) + 1
			for i, other := range cells {
				b.clause(b.is(cell, i+1).Not(), b.is(other, place))
				b.clause(b.is(cell, i+1), b.is(other, place).Not())
			}
		}
	}
}

func (b *builder) rowOf(cell grid.Cell) []grid.Cell {
	return cellsBy(b.Puzzle.Values, func(i int) grid.Cell { return at(cell.Row, i) })
}

func (b *builder) columnOf(cell grid.Cell) []grid.Cell {
	return cellsBy(b.Puzzle.Values, func(i int) grid.Cell { return at(i, cell.Column) })
}

func (b *builder) boxOf(cell grid.Cell) []grid.Cell { return b.boxesByCell()[cell].Cells }
