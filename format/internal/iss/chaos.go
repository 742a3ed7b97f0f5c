package iss

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// The clues of a chaos construction, and what may be said of its regions' labels.

// chaosClue reads the cell that holds a count, and what is added to its digit.
func (a *arguments) chaosClue(kind grid.Kind) grid.Rule {
	a.require(a.FoundRegions > 0, "it needs ChaosConstruction")
	rule := grid.Rule{Kind: kind, Others: []grid.Cell{a.cell()}}
	offset := a.numberOr(0)
	a.require(offset == 0 || offset == 1, "its offset is 0 or 1")
	a.require(len(a.rest) > 0 || a.Has(rule.Others[0]), "it must list labels, as its cell is not in the grid")
	if offset != 0 {
		rule.Values = []int{offset}
	}
	return rule
}

const needsLabels = "it takes the labels of regions, such as CC1, after its cell"

func chaosArrow(a *arguments) []grid.Rule {
	rule := a.chaosClue(grid.Sight)
	if a.err != nil {
		return nil
	}
	if len(a.rest) > 0 {
		rule.Groups = a.segments(a.takeRest())
	} else {
		for _, by := range []step{{-1, 0}, {0, -1}, {0, 1}, {1, 0}} {
			rule.Groups = append(rule.Groups, a.labelsOf(a.ray(rule.Others[0], by)))
		}
	}
	a.require(a.allLabels(slices.Concat(rule.Groups...)), needsLabels)
	return one(rule)
}

func chaosCount(a *arguments) []grid.Rule {
	rule := a.chaosClue(grid.CountEqual)
	if a.err != nil {
		return nil
	}
	if len(a.rest) > 0 {
		rule.Cells = a.cells(1)
	} else {
		around := slices.Clone(rule.Others)
		for _, by := range []step{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}} {
			if cell, ok := a.move(rule.Others[0], by); ok {
				around = append(around, cell)
			}
		}
		rule.Cells = a.labelsOf(around)
	}
	a.require(a.allLabels(rule.Cells), needsLabels)
	return one(rule)
}

func (b *board) allLabels(cells []grid.Cell) bool {
	return !slices.ContainsFunc(cells, func(cell grid.Cell) bool { return !b.isLabel(cell) })
}

var errNumbering = errors.New("it depends on which number a region gets, and only whether two labels are equal means the same in every solver")

// ignoresNumbering reports whether a rule means the same however the regions are
// numbered. ISS and gridsat number them differently, so no other rule can pass between them.
func (b *board) ignoresNumbering(rule grid.Rule) bool {
	cells := slices.Concat(rule.Cells, slices.Concat(rule.Groups...))
	if !slices.ContainsFunc(cells, b.isLabel) && !slices.ContainsFunc(rule.Others, b.isLabel) {
		return !slices.ContainsFunc(rule.Rules, func(inner grid.Rule) bool { return !b.ignoresNumbering(inner) })
	}
	switch rule.Kind {
	case grid.Distinct, grid.SameValues, grid.Palindrome, grid.Clone, grid.DistinctLines:
		return b.allLabels(cells) && b.allLabels(rule.Others)
	case grid.Cage:
		return b.allLabels(cells) && rule.Values == nil
	case grid.CountDistinct, grid.CountEqual, grid.Sight:
		return b.allLabels(cells) && !b.isLabel(rule.Others[0])
	case grid.Relation, grid.Pairwise:
		return b.allLabels(cells) && rule.Tuples != nil && b.everyRenumbering(func(renumber func(int) int) bool {
			return !slices.ContainsFunc(rule.Tuples, func(pair []int) bool {
				return max(pair[0], pair[1]) <= b.regionCount() && !hasTuple(rule.Tuples, renumber(pair[0]), renumber(pair[1]))
			})
		})
	case grid.Automaton:
		return b.everyRenumbering(func(renumber func(int) int) bool { return b.acceptsAlike(rule, renumber) })
	default:
		return false
	}
}

func (b *board) regionCount() int { return b.Rows * b.Columns / b.FoundRegions }

// everyRenumbering tries a swap and a rotation, from which all the others can be made.
func (b *board) everyRenumbering(test func(renumber func(label int) int) bool) bool {
	regions := b.regionCount()
	swap := func(label int) int {
		if label > 2 || regions < 2 {
			return label
		}
		return 3 - label
	}
	return test(swap) && test(func(label int) int { return label%regions + 1 })
}

// maxRuns bounds the work of [board.acceptsAlike], which reports false past it.
const maxRuns = 1 << 16

// acceptsAlike runs an automaton on every filling of its cells twice, once with
// the labels renumbered, and reports whether the two runs always agree.
func (b *board) acceptsAlike(rule grid.Rule, renumber func(int) int) bool {
	machine := indexMachine(rule.Machine)
	type run struct{ plain, renumbered []int }
	runs := []run{{rule.Machine.Start, rule.Machine.Start}}
	advance := func(symbols [][2]int) {
		var next []run
		seen := map[string]bool{}
		for _, before := range runs {
			for _, symbol := range symbols {
				after := run{machine.after(before.plain, symbol[0]), machine.after(before.renumbered, symbol[1])}
				if key := fmt.Sprint(after); !seen[key] {
					seen[key] = true
					next = append(next, after)
				}
			}
		}
		runs = next
	}
	work := 0
	for i, segment := range segmentsOf(rule) {
		if i > 0 {
			advance([][2]int{{grid.Break, grid.Break}})
		}
		for _, cell := range segment {
			var symbols [][2]int
			for value := 1; value <= b.ValuesOf(cell); value++ {
				symbols = append(symbols, [2]int{value, value})
				if b.isLabel(cell) {
					symbols[value-1][1] = renumber(value)
				}
			}
			advance(symbols)
			if work += len(runs); work > maxRuns {
				return false
			}
		}
	}
	return !slices.ContainsFunc(runs, func(r run) bool { return machine.accepts(r.plain) != machine.accepts(r.renumbered) })
}

func segmentsOf(automaton grid.Rule) [][]grid.Cell {
	if automaton.Groups != nil {
		return automaton.Groups
	}
	return [][]grid.Cell{automaton.Cells}
}

// An indexedMachine finds the moves of a state at once.
type indexedMachine struct {
	*grid.Machine
	// targets has the states that follow a state and a value.
	targets map[[2]int][]int
}

func indexMachine(machine *grid.Machine) indexedMachine {
	targets := map[[2]int][]int{}
	for _, move := range machine.Moves {
		key := [2]int{move.From, move.Value}
		targets[key] = append(targets[key], move.To)
	}
	return indexedMachine{machine, targets}
}

func (m indexedMachine) after(states []int, value int) []int {
	var next []int
	for _, state := range states {
		next = append(next, m.targets[[2]int{state, value}]...)
	}
	slices.Sort(next)
	return slices.Compact(next)
}

func (m indexedMachine) accepts(states []int) bool {
	return slices.ContainsFunc(states, func(state int) bool { return slices.Contains(m.Accept, state) })
}
