package encode

import (
	"slices"
	"strconv"

	"github.com/gridsat/gridsat/grid"
)

func distance(x, y int) int { return max(x-y, y-x) }

// steps relates every two cells of a line that are at most reach apart.
func steps(reach int, test func(b *builder, rule grid.Rule, x, y int) bool) encoding {
	return func(b *builder, rule grid.Rule) {
		for i, cell := range rule.Cells {
			for _, before := range rule.Cells[max(i-reach, 0):i] {
				if b.fault == nil && (reach == 1 || before != cell) {
					b.relate(before, cell, func(x, y int) bool { return test(b, rule, x, y) })
				}
			}
		}
	}
}

// neighbours relates the digit in each cell of a line with the next.
func neighbours(test func(x, y, clue int) bool) encoding {
	return steps(1, func(b *builder, rule grid.Rule, x, y int) bool {
		return test(b.Puzzle.Digit(x), b.Puzzle.Digit(y), rule.Values[0])
	})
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
	for i := 0; i < len(rule.Cells) && b.fault == nil; i++ {
		if x, y := rule.Cells[i], rule.Others[i]; b.numbersRegions(x, y) {
			b.clause(b.same(x, y))
		} else {
			b.relate(x, y, equal)
		}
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

// negative bans pairs of digits on every edge that is not exempt.
func negative(banned func(rule grid.Rule, x, y int) bool) encoding {
	return func(b *builder, rule grid.Rule) {
		exempt := map[[2]int]bool{}
		for i, cell := range rule.Cells {
			x, y := b.index(cell), b.index(rule.Others[i])
			exempt[[2]int{min(x, y), max(x, y)}] = true
		}
		for one, other := range pairs(b.Puzzle.Shape, edgeSteps...) {
			if b.fault == nil && !exempt[[2]int{b.index(one), b.index(other)}] {
				b.relate(one, other, func(x, y int) bool { return !banned(rule, b.Puzzle.Digit(x), b.Puzzle.Digit(y)) })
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
		for _, other := range b.Puzzle.Neighbours(cell) {
			switch {
			case marked[other]:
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

// longArrow reads a bulb of several cells digit by digit, and then counts down.
func (b *builder) longArrow(rule grid.Rule) {
	most := len(rule.Cells) * b.Puzzle.Digit(b.Puzzle.Values)
	b.automaton(slices.Concat(rule.Others, rule.Cells), func(s state, place, value int) (state, bool) {
		digit := b.Puzzle.Digit(value)
		if place >= len(rule.Others) {
			return state{a: s.a - digit}, s.a >= digit
		}
		for range strconv.Itoa(digit) {
			s.a *= 10
		}
		return state{a: s.a + digit}, s.a+digit <= most
	}, func(s state) bool { return s.a == 0 })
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

func (b *builder) renban(rule grid.Rule) {
	var runs [][]int
	values := slices.Collect(fullSet(b.Puzzle.Values).all())
	for end := len(rule.Cells); end <= len(values); end++ {
		runs = append(runs, values[end-len(rule.Cells):end])
	}
	b.oneSetOf(rule.Cells, runs)
}

// sandwich is an automaton whose state has the crusts seen (a) and the sum of the filling (b).
func (b *builder) sandwich(rule grid.Rule) {
	if b.hasPatterns(rule.Cells) {
		b.sandwichPatterns(rule.Cells, rule.Values[0])
		return
	}
	b.automaton(rule.Cells, func(s state, _, value int) (state, bool) {
		switch {
		case s.a < 2 && (value == 1 || value == b.Puzzle.Values):
			s.a++
		case s.a == 1:
			s.b += b.Puzzle.Digit(value)
		}
		return s, s.b == rule.Values[0] || s.a < 2 && s.b < rule.Values[0]
	}, func(s state) bool { return s.a == 2 })
}

// xSum is an automaton whose state has the cells still to add (a) and the sum so far (b).
func (b *builder) xSum(rule grid.Rule) {
	if b.hasPatterns(rule.Cells) {
		b.xSumPatterns(rule.Cells, rule.Values[0])
		return
	}
	b.automaton(rule.Cells, func(s state, place, value int) (state, bool) {
		digit := b.Puzzle.Digit(value)
		if place == 0 && digit == 0 {
			return s, false
		}
		if place == 0 {
			s.a = digit
		}
		if s.a > 0 {
			s = state{s.a - 1, s.b + digit}
		}
		missing := rule.Values[0] - s.b
		return s, s.a*b.Puzzle.Lowest() <= missing && missing <= s.a*b.Puzzle.Digit(b.Puzzle.Values)
	}, func(s state) bool { return s.a == 0 })
}

// skyscraper is an automaton whose state has the tallest digit (a) and the number seen (b).
func (b *builder) skyscraper(rule grid.Rule) {
	b.automaton(rule.Cells, func(s state, _, value int) (state, bool) {
		if digit := b.Puzzle.Digit(value); digit > s.a {
			s = state{digit, s.b + 1}
		}
		return s, s.b <= rule.Values[0]
	}, func(s state) bool { return s.b == rule.Values[0] })
}

// indexer encodes a rule whose cells point to a place on a line. If no value repeats on that
// line, what stands at the place also decides the pointer, and that is stated too.
func indexer(line func(b *builder, cell grid.Cell) (cells []grid.Cell, distinct bool)) encoding {
	return func(b *builder, rule grid.Rule) {
		for _, cell := range rule.Cells {
			cells, distinct := line(b, cell)
			if !b.spend(4*len(cells) + b.Puzzle.Values) {
				return
			}
			place := b.Puzzle.Value(slices.Index(cells, cell) + 1)
			for value := range b.Candidates(cell) {
				if digit := b.Puzzle.Digit(value); digit < 1 || digit > len(cells) {
					b.clause(b.is(cell, value).Not())
				}
			}
			for i, other := range cells {
				points, answers := b.is(cell, b.Puzzle.Value(i+1)), b.is(other, place)
				b.clause(points.Not(), answers)
				if distinct {
					b.clause(points, answers.Not())
				}
			}
		}
	}
}

func (b *builder) rowOf(cell grid.Cell) (cells []grid.Cell, distinct bool) {
	return cellsBy(b.Puzzle.Columns, func(i int) grid.Cell { return at(cell.Row, i) }), !b.Puzzle.Free
}

func (b *builder) columnOf(cell grid.Cell) (cells []grid.Cell, distinct bool) {
	return cellsBy(b.Puzzle.Rows, func(i int) grid.Cell { return at(i, cell.Column) }), !b.Puzzle.Free && !b.Puzzle.RowsOnly
}

func (b *builder) boxOf(cell grid.Cell) (cells []grid.Cell, distinct bool) {
	return b.boxesByCell()[cell].Cells, true
}
