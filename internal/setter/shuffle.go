package setter

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// Shuffle reorders values, bands, stacks, and the lines within each. It maps
// the solutions of a puzzle one to one onto those of the shuffled puzzle.
type Shuffle struct {
	// Each list gives the new place of an old one. values[0] is the blank.
	rows, columns, values []int
}

// NewShuffle draws a symmetry of a puzzle. The seed and the number of the draw decide
// which. Values keep their names if the puzzle has rules beyond pencil marks, as those
// may do arithmetic on them.
func NewShuffle(p *grid.Puzzle, seed, draw uint64) Shuffle {
	random := rand.New(rand.NewPCG(seed, draw))
	order := random.Perm(p.Values)
	if slices.ContainsFunc(p.Statements, func(s grid.Statement) bool { return !isPencilMarks(s) }) {
		slices.Sort(order)
	}
	values := []int{0}
	for _, value := range order {
		values = append(values, value+1)
	}
	return Shuffle{lines(random, p.Rows, p.Box.Rows), lines(random, p.Columns, p.Box.Columns), values}
}

func isPencilMarks(s grid.Statement) bool {
	return !slices.ContainsFunc(s.Rules, func(rule grid.Rule) bool { return rule.Kind != grid.Allow || len(rule.Cells) != 1 })
}

func lines(random *rand.Rand, count, perBand int) []int {
	perBand = max(perBand, 1)
	var order []int
	for _, band := range random.Perm(count / perBand) {
		for _, line := range random.Perm(perBand) {
			order = append(order, band*perBand+line)
		}
	}
	return order
}

// Grid returns the shuffled grid, or nil for nil.
func (s Shuffle) Grid(g grid.Grid) grid.Grid {
	if g == nil {
		return nil
	}
	shuffled := grid.NewGrid(len(s.rows), len(s.columns))
	for row, values := range g {
		for column, value := range values {
			shuffled[s.rows[row]][s.columns[column]] = s.values[value]
		}
	}
	return shuffled
}

var errNotPlain = errors.New("only givens, pencil marks and rules of your own on a square grid can be shuffled")

// movable lists the kinds of rule that hold wherever their cells lie, and that are not
// drawn as a line, a cage or a dot between neighbours.
var movable = []grid.Kind{
	grid.Allow, grid.Forbid, grid.Count, grid.Balance, grid.Distinct, grid.SameValues, grid.Sum, grid.EqualSums,
	grid.Relation, grid.Pairwise, grid.Table, grid.Regex, grid.Automaton, grid.Any, grid.All,
}

// Puzzle returns the puzzle that the shuffle was drawn for, shuffled, or a
// [*grid.InputError] if it has rules that a shuffle would break.
func (s Shuffle) Puzzle(p *grid.Puzzle) (*grid.Puzzle, error) {
	if !p.Plain() || p.Objective != nil || p.Notes.Unread != nil || p.Notes.Drawings != nil {
		return nil, &grid.InputError{Source: p.Source, Err: errNotPlain}
	}
	shuffled := &grid.Puzzle{Shape: p.Shape, Givens: s.Grid(p.Givens), Source: p.Source, Notes: p.Notes}
	shuffled.Notes.Solution = s.Grid(p.Notes.Solution)
	for _, statement := range p.Statements {
		if isPencilMarks(statement) {
			for _, rule := range statement.Rules {
				shuffled.Limit(s.cells(rule.Cells)[0], s.renamed(rule.Values)...)
			}
			continue
		}
		rules, moved := s.rules(statement.Rules)
		if !moved {
			return nil, &grid.InputError{Source: statement.Source, Err: fmt.Errorf("%s: %w", statement.Text, errNotPlain)}
		}
		shuffled.Statements = append(shuffled.Statements, grid.Statement{Text: p.Describe(rules...), Source: statement.Source, Rules: rules})
	}
	return shuffled, nil
}

// rules returns the rules on their new cells, and reports whether all are movable.
func (s Shuffle) rules(rules []grid.Rule) (_ []grid.Rule, moved bool) {
	rules = slices.Clone(rules)
	for i := range rules {
		rule := &rules[i]
		rule.Rules, moved = s.rules(rule.Rules)
		if !moved || !slices.Contains(movable, rule.Kind) {
			return nil, false
		}
		rule.Cells = s.cells(rule.Cells)
		rule.Groups = slices.Clone(rule.Groups)
		for j, group := range rule.Groups {
			rule.Groups[j] = s.cells(group)
		}
	}
	return rules, true
}

func (s Shuffle) cells(cells []grid.Cell) (moved []grid.Cell) {
	for _, cell := range cells {
		moved = append(moved, grid.Cell{Row: s.rows[cell.Row], Column: s.columns[cell.Column]})
	}
	return moved
}

// renamed returns the new names of some values, in rising order.
func (s Shuffle) renamed(values []int) []int {
	renamed := make([]int, len(values))
	for i, value := range values {
		renamed[i] = s.values[value]
	}
	slices.Sort(renamed)
	return renamed
}
