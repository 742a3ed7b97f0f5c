package iss

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// The types on a line, whose cells come in order.

// germanWhisper is the difference of a whisper that states none, at any size.
const germanWhisper = 5

func whisper(a *arguments) []grid.Rule {
	difference := germanWhisper
	if len(a.rest) > 0 {
		if _, err := strconv.Atoi(a.rest[0]); err == nil {
			difference = a.clue()
		}
	}
	return one(clued(grid.Whispers, difference, a.cells(1)...))
}

func lockout(a *arguments) []grid.Rule {
	difference := a.clue()
	return one(clued(grid.Lockout, difference, a.cells(2)...))
}

func renban(a *arguments) []grid.Rule {
	cells := a.cells(1)
	if hasRepeats(cells) {
		return never()
	}
	return one(grid.Rule{Kind: grid.Renban, Cells: cells})
}

// windows lists every run of so many cells, or the whole line if it is shorter.
func windows(cells []grid.Cell, size int) [][]grid.Cell {
	size = min(size, len(cells))
	var runs [][]grid.Cell
	for end := size; end <= len(cells); end++ {
		runs = append(runs, cells[end-size:end])
	}
	return runs
}

// threeClasses is a line on which no cell is of the class of the two before it.
func threeClasses(kind grid.Kind, cells []grid.Cell) []grid.Rule {
	if slices.ContainsFunc(windows(cells, 3), hasRepeats) {
		return never()
	}
	return one(grid.Rule{Kind: kind, Cells: cells})
}

func entropic(a *arguments) []grid.Rule { return threeClasses(grid.Entropic, a.cells(1)) }

func modular(a *arguments) []grid.Rule {
	modulus := a.number()
	cells := a.cells(1)
	switch {
	case !a.require(modulus > 0, "its modulus must be 1 or more") || modulus == 1 || len(cells) == 1:
		return nil
	case modulus == 3:
		return threeClasses(grid.Modular, cells)
	}
	var rules []grid.Rule
	for _, window := range windows(cells, modulus) {
		rules = append(rules, grid.Rule{Kind: grid.Pairwise, Cells: window, Expression: fmt.Sprintf("(a - b) %% %d != 0", modulus)})
	}
	return together(rules...)
}

func regionSumLine(a *arguments) []grid.Rule {
	cells := a.cells(1)
	if !a.require(a.FoundRegions == 0, "it cannot be used with ChaosConstruction") {
		return nil
	}
	regionOf := variant.NumberRegions(a.regions())
	// Our rule passes over the cells that are in no region, and ISS's adds them up too.
	inRegions := !slices.ContainsFunc(cells, func(c grid.Cell) bool { return regionOf[c] == 0 })
	if inRegions && (a.Box != grid.Box{} || a.Regions != nil) {
		return one(grid.Rule{Kind: grid.RegionSum, Cells: cells})
	}
	return equalSums(runs(cells, regionOf))
}

// runs cuts a line wherever it changes region.
func runs(line []grid.Cell, regionOf map[grid.Cell]int) [][]grid.Cell {
	var runs [][]grid.Cell
	for i, cell := range line {
		if i == 0 || regionOf[cell] != regionOf[line[i-1]] {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], cell)
	}
	return runs
}

func pillArrow(a *arguments) []grid.Rule {
	size := a.number()
	if !a.require(size == 2 || size == 3, "its pill has 2 or 3 cells") {
		return nil
	}
	cells := a.cells(size + 1)
	pill, shaft := cells[:size], cells[size:]
	slices.SortFunc(pill, func(x, y grid.Cell) int { return a.places[x].index - a.places[y].index })
	a.require(a.isPill(pill), "each cell of its pill must lie right of the one before, or below it, or both")
	if a.highest() <= 9 {
		return one(grid.Rule{Kind: grid.Arrow, Cells: shaft, Others: pill})
	}
	total := clued(grid.Sum, 0, cells...)
	total.Weights = slices.Concat([]int{-100, -10, -1}[3-size:], slices.Repeat([]int{1}, len(shaft)))
	return together(total, allow(a.valuesWhere(func(digit int) bool { return digit <= 9 }), pill[1:]...))
}

func (b *board) isPill(cells []grid.Cell) bool {
	for i, cell := range cells[1:] {
		if by, same := b.stepBetween(cells[i], cell); !same || !slices.Contains([]step{{0, 1}, {1, 0}, {1, 1}}, by) {
			return false
		}
	}
	return true
}

// accepted returns the rule that a line takes a machine from a start to a state that it accepts.
func accepted[S comparable](a *arguments, cells []grid.Cell, starts []S, next func(S, int) []S, accepts func(S) bool) grid.Rule {
	machine, err := grid.BuildMachine(a.Shape, starts, next, accepts)
	a.check(err)
	if err == nil {
		a.check(a.spend(len(machine.Moves)))
	}
	return grid.Rule{Kind: grid.Automaton, Cells: cells, Machine: machine}
}

// maxSumLine is ISS's limit.
const maxSumLine = 30

func sumLine(a *arguments) []grid.Rule {
	total := a.number()
	loop := len(a.rest) > 0 && a.rest[len(a.rest)-1] == "LOOP"
	if loop {
		a.rest = a.rest[:len(a.rest)-1]
	}
	cells := a.cells(1)
	if total < 1 || total > maxSumLine {
		a.fail("its sum must be from 1 to %d", maxSumLine)
		return nil
	}
	// A loop starts in the middle of a run, and carried is what its end adds to that run.
	type state struct {
		carried, sum int
		cut          bool
	}
	starts := []state{{cut: !loop}}
	for carried := 1; loop && carried < total; carried++ {
		starts = append(starts, state{carried: carried, sum: carried})
	}
	next := func(s state, digit int) []state {
		s.sum += digit
		switch {
		case s.sum > total:
			return nil
		case s.sum == total:
			s.sum, s.cut = 0, true
		}
		return []state{s}
	}
	return together(accepted(a, cells, starts, next, func(s state) bool { return s.cut && s.sum == s.carried }))
}

func lunchbox(a *arguments) []grid.Rule {
	total := a.clue()
	cells := a.cells(2)
	if hasRepeats(cells) {
		return never()
	}
	return together(distinct(cells...), a.filling(cells, total))
}

// filling says what lies between the least and the largest digit of cells that differ.
func (a *arguments) filling(cells []grid.Cell, total int) grid.Rule {
	if len(cells) == a.Values {
		return clued(grid.Sandwich, total, cells...)
	}
	// The machine guesses the two crusts, and then counts those that it has met.
	type state struct{ low, high, crusts, sum int }
	var starts []state
	for low := a.Lowest(); low <= a.highest(); low++ {
		for high := low + len(cells) - 1; high <= a.highest(); high++ {
			if mostBetween := (low + high) * (high - low - 1) / 2; total <= mostBetween {
				starts = append(starts, state{low: low, high: high})
			}
		}
	}
	next := func(s state, digit int) []state {
		switch {
		case digit == s.low || digit == s.high:
			s.crusts++
		case s.crusts == 1:
			s.sum += digit
		}
		if digit < s.low || digit > s.high || s.sum > total || s.crusts > 2 || s.crusts == 2 && s.sum < total {
			return nil
		}
		return []state{s}
	}
	if starts == nil {
		return anyOf()
	}
	return accepted(a, cells, starts, next, func(s state) bool { return s.crusts == 2 })
}
