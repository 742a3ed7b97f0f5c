package oracle

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// draft is a puzzle that is being set. Rules drawn blindly would nearly always leave no
// solution, so each is chosen with an eye on the solutions that are left.
type draft struct {
	random *rand.Rand
	puzzle *grid.Puzzle
	// wanted is the number of solutions to aim for. 2 stands for several.
	wanted int
	// all has the solutions before any rule was added, and left those that still are.
	all, left []grid.Grid
}

func newDraft(random *rand.Rand, shape grid.Shape, blanks int) *draft {
	puzzle := Blanked(shape, blanks, random.Uint64())
	all := Solutions(puzzle)
	return &draft{random: random, puzzle: puzzle, wanted: random.IntN(3), all: all, left: all}
}

// meets reports whether a solution of the bare puzzle meets a rule.
func (d *draft) meets(g grid.Grid, rule grid.Rule) bool {
	alone := grid.Puzzle{Shape: d.puzzle.Shape, Givens: g, Statements: []grid.Statement{{Rules: []grid.Rule{rule}}}}
	return alone.Verify(g) == nil
}

func (d *draft) add(rule grid.Rule) {
	text := fmt.Sprint("statement ", len(d.puzzle.Statements)+1)
	d.puzzle.Statements = append(d.puzzle.Statements, grid.Statement{Text: text, Rules: []grid.Rule{rule}})
	d.left = slices.DeleteFunc(slices.Clone(d.left), func(g grid.Grid) bool { return !d.meets(g, rule) })
}

func (d *draft) give(cell grid.Cell, value int) {
	d.puzzle.Givens[cell.Row][cell.Column] = value
	d.left = slices.DeleteFunc(slices.Clone(d.left), func(g grid.Grid) bool { return g.At(cell) != value })
}

// addRules adds rules of one to three kinds.
func (d *draft) addRules() {
	every := grid.Kinds()
	kinds := []grid.Kind{pick(d.random, every), pick(d.random, every), pick(d.random, every)}[:1+d.random.IntN(3)]
	most := []int{6, 8, 3}[d.wanted]
	for i := range 1 + d.random.IntN(most) {
		if rule, found := d.fittingRule(kinds[i%len(kinds)]); found {
			d.add(rule)
		}
		if len(d.left) <= d.wanted {
			return
		}
	}
}

// fittingRule draws rules until one keeps a solution. If none is wanted, the rule need
// only be possible by itself, so that the contradiction takes some finding.
func (d *draft) fittingRule(kind grid.Kind) (rule grid.Rule, found bool) {
	const draws, looks = 6, 6
	keep := d.left
	if d.wanted == 0 {
		keep = d.all
	}
	for range draws {
		drawn := d.drawRule(kind)
		if !suits(d.puzzle.Shape, drawn) {
			continue
		}
		rule, found = drawn, true
		for range looks {
			if d.meets(pick(d.random, keep), rule) {
				return rule, true
			}
		}
	}
	return rule, found && (d.wanted == 0 || kind.Global())
}

// drawRule puts one rule in four inside an any.
func (d *draft) drawRule(kind grid.Kind) grid.Rule {
	rule := d.drawBare(kind)
	if d.random.IntN(4) > 0 {
		return rule
	}
	if d.random.IntN(3) == 0 {
		rule = grid.Rule{Kind: grid.All, Rules: []grid.Rule{rule, d.drawBare(grid.Forbid)}}
	}
	other := pick(d.random, []grid.Kind{kind, grid.Allow, pick(d.random, grid.Kinds())})
	return grid.Rule{Kind: grid.Any, Rules: []grid.Rule{rule, d.drawBare(other)}}
}

// drawBare draws a [Variant]. Half the time it moves the cells to where a setter would
// put them, as encodings take short cuts on whole houses and on cells that see each other.
func (d *draft) drawBare(kind grid.Kind) grid.Rule {
	rule := Variant(d.puzzle.Shape, kind).Example(d.random.Int())
	if len(rule.Cells) == 0 || kind.Global() || rule.Func != nil || d.random.IntN(2) == 0 {
		return rule
	}
	moved := rule
	moved.Cells = d.walk(pick(d.random, d.puzzle.Cells()), len(rule.Cells), nil)
	if houses := d.puzzle.Houses(); len(houses) > 0 && d.random.IntN(3) == 0 {
		moved.Cells = pick(d.random, houses).Cells
	}
	if suits(d.puzzle.Shape, moved) {
		return moved
	}
	return rule
}

// walk returns a path of up to length cells, which keeps off those that are taken.
func (d *draft) walk(start grid.Cell, length int, taken []grid.Cell) []grid.Cell {
	path := []grid.Cell{start}
	for range 3 * length {
		step, last := pick(d.random, []grid.Cell{{Row: 1}, {Row: -1}, {Column: 1}, {Column: -1}}), path[len(path)-1]
		next := grid.Cell{Row: last.Row + step.Row, Column: last.Column + step.Column}
		if len(path) < length && d.puzzle.Has(next) && !slices.Contains(path, next) && !slices.Contains(taken, next) {
			path = append(path, next)
		}
	}
	return path
}

// addSums covers the grid with cages and sums, as a killer is, so that others follow from
// them. They are true of one solution, but for a slip if none is wanted.
func (d *draft) addSums() {
	solution, longest := pick(d.random, d.left), 3+d.random.IntN(4)
	var rules []grid.Rule
	var taken []grid.Cell
	for _, start := range d.puzzle.Cells() {
		if slices.Contains(taken, start) {
			continue
		}
		rule := grid.Rule{Kind: grid.Cage, Cells: d.walk(start, 2+d.random.IntN(longest-1), taken), Values: []int{0}}
		taken = append(taken, rule.Cells...)
		for _, cell := range rule.Cells {
			rule.Values[0] += d.puzzle.Digit(solution.At(cell))
		}
		if !d.meets(solution, rule) {
			rule.Kind = grid.Sum // as a value repeats
		}
		if d.random.IntN(1+d.wanted*d.wanted) < 2 {
			rules = append(rules, rule)
		}
	}
	if d.wanted == 0 && len(rules) > 1 && rules[0].Values[0] > 0 {
		// Two slips that cancel keep the total of the whole grid right.
		rules[0].Values[0]--
		rules[1+d.random.IntN(len(rules)-1)].Values[0]++
	}
	for _, rule := range rules {
		d.add(rule)
	}
}

// addLongRules adds sums of a wide range and counts over many candidates, which have
// propagators of their own.
func (d *draft) addLongRules() {
	draw := pick(d.random, []func(grid.Grid) grid.Rule{d.wideSum, d.longCount})
	for range 2 + d.random.IntN(7) {
		solution := pick(d.random, d.left)
		if d.wanted == 0 {
			solution = pick(d.random, d.all)
		}
		rule := draw(solution)
		if d.random.IntN(4) == 0 {
			rule = grid.Rule{Kind: grid.Any, Rules: []grid.Rule{rule, draw(pick(d.random, d.all))}}
		}
		if d.add(rule); len(d.left) <= d.wanted {
			return
		}
	}
}

// wideSum is true of the solution, with nothing to spare.
func (d *draft) wideSum(solution grid.Grid) grid.Rule {
	const heaviest = 25
	compare := pick(d.random, []grid.Comparison{grid.Equal, grid.AtMost, grid.NoLess})
	rule := grid.Rule{Kind: grid.Sum, Cells: d.openCells(4 + d.random.IntN(3)), Values: []int{0}, Compare: compare}
	for _, cell := range rule.Cells {
		weight := d.random.IntN(2*heaviest+1) - heaviest
		rule.Weights = append(rule.Weights, weight)
		rule.Values[0] += weight * d.puzzle.Digit(solution.At(cell))
	}
	return rule
}

// longCount is true of the solution, with nothing to spare on one side.
func (d *draft) longCount(solution grid.Grid) grid.Rule {
	rule := grid.Rule{Kind: grid.Count, Cells: d.openCells(10 + d.random.IntN(15))}
	for _, index := range d.random.Perm(d.puzzle.Values)[:(d.puzzle.Values+1)/2] {
		rule.Values = append(rule.Values, 1+index)
	}
	for _, cell := range rule.Cells {
		rule.Min += count(rule.Values, solution.At(cell))
	}
	rule.Max = rule.Min
	if spare := d.random.IntN(3); d.random.IntN(2) == 0 {
		rule.Min = max(0, rule.Min-spare)
	} else {
		rule.Max += spare
	}
	return rule
}

// openCells draws up to that many cells of the grid, and takes givens last.
func (d *draft) openCells(most int) []grid.Cell {
	cells := slices.Clone(d.puzzle.Cells())
	d.random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	slices.SortStableFunc(cells, func(a, b grid.Cell) int { return d.puzzle.Givens.At(a) - d.puzzle.Givens.At(b) })
	return cells[:min(most, len(cells))]
}

// narrow adds givens and pencil marks until no more solutions are left than are wanted.
func (d *draft) narrow() {
	if d.wanted > 1 {
		return
	}
	cells, marks := d.puzzle.AllCells(), d.random.IntN(2) == 0
	for try := 0; try < 20*len(cells) && len(d.left) > d.wanted; try++ {
		cell := pick(d.random, cells)
		value := 1 + d.random.IntN(d.puzzle.ValuesOf(cell))
		holders := 0
		for _, solution := range d.left {
			if solution.At(cell) == value {
				holders++
			}
		}
		switch {
		case d.puzzle.Givens.At(cell) != 0:
		case marks && holders > 0 && len(d.left)-holders >= d.wanted:
			d.add(grid.Rule{Kind: grid.Forbid, Cells: []grid.Cell{cell}, Values: []int{value}})
		case !marks && holders < len(d.left) && holders >= d.wanted && !d.clashes(cell, value):
			d.give(cell, value)
		}
	}
}

// clashes reports whether a given would repeat in a house, which no search is needed to see.
func (d *draft) clashes(cell grid.Cell, value int) bool {
	tried := d.puzzle.Clone()
	tried.Givens[cell.Row][cell.Column] = value
	return tried.Clash() != nil
}
