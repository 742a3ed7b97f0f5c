package encode

// This file has the rules that compare cells with each other and count the
// outcomes. They are built from literals that are defined in both directions, and
// so can be negated and counted.

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// gateWork is the memory that defining a literal takes for each input, in steps.
const gateWork = 10

// or returns a literal that holds exactly when one of the others does.
func (b *builder) or(lits ...sat.Lit) sat.Lit {
	lits = slices.DeleteFunc(slices.Clone(lits), func(lit sat.Lit) bool { return lit == never })
	switch {
	case slices.Contains(lits, always):
		return always
	case len(lits) == 0 || !b.spend(gateWork*len(lits)):
		return never
	case len(lits) == 1:
		return lits[0]
	}
	whole := b.newLit()
	b.unconditionally(func() { b.anyOf(whole, lits) })
	return whole
}

func (b *builder) and(x, y sat.Lit) sat.Lit { return b.or(x.Not(), y.Not()).Not() }

// pairOf names two cells, in either order.
func (b *builder) pairOf(x, y grid.Cell) [2]int {
	return [2]int{min(b.index(x), b.index(y)), max(b.index(x), b.index(y))}
}

// same returns the literal for "the two cells hold the same value".
func (b *builder) same(x, y grid.Cell) sat.Lit {
	lit, known := b.equalities[b.pairOf(x, y)]
	switch {
	case known:
		return lit
	case x == y:
		return always
	case b.fixed[b.index(x)] != 0 && !b.numbersRegions(x, y):
		return b.is(y, b.fixed[b.index(x)])
	case b.fixed[b.index(y)] != 0 && !b.numbersRegions(x, y):
		return b.is(x, b.fixed[b.index(y)])
	case !b.spend(gateWork * b.Puzzle.Values):
		return never
	}
	lit = b.newLit()
	b.equalities[b.pairOf(x, y)] = lit
	b.unconditionally(func() {
		for value := range b.union([]grid.Cell{x, y}).all() {
			inX, inY := b.is(x, value), b.is(y, value)
			b.clause(inX.Not(), inY.Not(), lit)
			b.clause(lit.Not(), inX.Not(), inY)
			b.clause(lit.Not(), inX, inY.Not())
		}
	})
	return lit
}

// below returns the literal for "x holds a smaller value than y".
func (b *builder) below(x, y grid.Cell) sat.Lit {
	if x == y {
		return never
	}
	lit := b.newLit()
	b.unconditionally(func() {
		b.when(lit, func() { b.exceeds(y, x, 1) })
		b.when(lit.Not(), func() { b.exceeds(x, y, 0) })
	})
	return lit
}

// precedes returns the literal for "x, read as a number, is smaller than y".
func (b *builder) precedes(x, y []grid.Cell) sat.Lit {
	lit := never
	for i := len(x) - 1; i >= 0 && b.fault == nil; i-- {
		lit = b.or(b.below(x[i], y[i]), b.and(b.same(x[i], y[i]), lit))
	}
	return lit
}

// boolTerms returns a term for each literal, which adds the weight if it holds.
func boolTerms(lits []sat.Lit, weight int) []sat.Term {
	terms := make([]sat.Term, len(lits))
	for i, lit := range lits {
		terms[i] = sat.Term{Int: sat.Bool(lit), Weight: weight}
	}
	return terms
}

func (b *builder) addsUp(terms []sat.Term, total int) {
	if b.spend(termWork * len(terms)) {
		b.require(sat.Sum{Terms: terms, Min: total, Max: total})
	}
}

// counterEquals requires that the rule's counter tells how many of the literals hold.
func (b *builder) counterEquals(rule grid.Rule, lits []sat.Lit) {
	uncounted := 0
	if len(rule.Values) > 0 {
		uncounted = rule.Values[0]
	}
	b.addsUp(append(boolTerms(lits, 1), sat.Term{Int: b.number(rule.Others[0]), Weight: -1}), uncounted)
}

// presences has, for each value, the literal for "one of the cells holds it".
func (b *builder) presences(cells []grid.Cell) []sat.Lit {
	lits := make([]sat.Lit, b.Puzzle.Values)
	for i := range lits {
		lits[i] = b.or(b.places(cells, i+1)...)
	}
	return lits
}

// countDistinct counts the values present or, for regions, the cells that share
// theirs with no earlier one.
func (b *builder) countDistinct(rule grid.Rule) {
	if !b.numbersRegions(rule.Cells...) {
		b.counterEquals(rule, b.presences(rule.Cells))
		return
	}
	firsts := make([]sat.Lit, len(rule.Cells))
	for i, cell := range rule.Cells {
		repeats := make([]sat.Lit, i)
		for j, earlier := range rule.Cells[:i] {
			repeats[j] = b.same(earlier, cell)
		}
		firsts[i] = b.or(repeats...).Not()
	}
	b.counterEquals(rule, firsts)
}

func (b *builder) countEqual(rule grid.Rule) {
	lits := make([]sat.Lit, len(rule.Cells))
	for i, cell := range rule.Cells {
		lits[i] = b.same(rule.Cells[0], cell)
	}
	b.counterEquals(rule, lits)
}

func (b *builder) sight(rule grid.Rule) {
	seen := []sat.Lit{always}
	for _, arm := range rule.Groups {
		unbroken := always
		for i := 1; i < len(arm); i++ {
			unbroken = b.and(unbroken, b.same(arm[i-1], arm[i]))
			seen = append(seen, unbroken)
		}
	}
	b.counterEquals(rule, seen)
}

// countingCircles also says that the digits present add up to the number of cells.
func (b *builder) countingCircles(rule grid.Rule) {
	var terms []sat.Term
	for i, present := range b.presences(rule.Cells) {
		digit := b.Puzzle.Digit(i + 1)
		b.when(present, func() { b.group(b.places(rule.Cells, i+1), digit, digit) })
		terms = append(terms, sat.Term{Int: sat.Bool(present), Weight: digit})
	}
	b.addsUp(terms, len(rule.Cells))
}

// sameMultisets says that the groups have the same values present, which settles
// groups of two cells, and then that each value is as frequent.
func (b *builder) sameMultisets(rule grid.Rule) {
	first := rule.Groups[0]
	if len(first) == 1 {
		for i, group := range rule.Groups[1:] {
			b.clause(b.same(rule.Groups[i][0], group[0]))
			b.clause(b.same(first[0], group[0]))
		}
		return
	}
	inFirst := b.presences(first)
	for _, group := range rule.Groups[1:] {
		for i, present := range inFirst {
			if !b.spend(gateWork * len(group)) {
				return
			}
			places := b.places(group, i+1)
			b.anyOf(present, places)
			if len(group) > 2 {
				b.addsUp(append(boolTerms(places, 1), boolTerms(b.places(first, i+1), -1)...), 0)
			}
		}
	}
}

func (b *builder) distinctLines(rule grid.Rule) {
	for i, line := range rule.Groups {
		for _, other := range rule.Groups[:i] {
			if !b.spend(len(line)) {
				return
			}
			differences := make([]sat.Lit, len(line))
			for place, cell := range line {
				differences[place] = b.same(cell, other[place]).Not()
			}
			b.clause(differences...)
		}
	}
}

// rank counts the smaller lines. If the first cells of all the lines make up whole
// houses, as the four sides of a sudoku do, each value starts as many lines as
// there are houses. The rank then gives the first value, and only the lines that
// start with it are left to compare.
func (b *builder) rank(rule grid.Rule) {
	firsts := []grid.Cell{rule.Cells[0]}
	for _, line := range rule.Groups {
		firsts = append(firsts, line[0])
	}
	smaller, lits := rule.Values[0]-1, make([]sat.Lit, len(rule.Groups))
	houses := b.housesCovering(firsts)
	if houses == 0 || b.RulesOnly || smaller < 0 {
		for i, line := range rule.Groups {
			lits[i] = b.precedes(line, rule.Cells)
		}
		b.addsUp(boolTerms(lits, 1), smaller)
		return
	}
	first := smaller/houses + 1
	b.clause(b.is(rule.Cells[0], first))
	for i, line := range rule.Groups {
		lits[i] = b.is(line[0], first)
		if lits[i] != never {
			lits[i] = b.and(lits[i], b.precedes(line[1:], rule.Cells[1:]))
		}
	}
	b.addsUp(boolTerms(lits, 1), smaller%houses)
}

// housesCovering returns the number of whole houses that a list of cells falls
// into, or 0 if it finds no way to use up the list.
func (b *builder) housesCovering(cells []grid.Cell) (houses int) {
	left := map[grid.Cell]int{}
	for _, cell := range cells {
		left[cell]++
	}
	for _, house := range b.Houses {
		if house.Min != 1 || house.Max != 1 || slices.ContainsFunc(house.Cells, func(cell grid.Cell) bool { return left[cell] == 0 }) {
			continue
		}
		for _, cell := range house.Cells {
			left[cell]--
		}
		if houses++; len(house.Cells) != b.Puzzle.Values {
			return 0
		}
	}
	if houses*b.Puzzle.Values != len(cells) {
		return 0
	}
	return houses
}
