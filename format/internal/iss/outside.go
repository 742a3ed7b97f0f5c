package iss

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// The clues that stand outside the grid.

// sight reads the name of a row or a column, such as R10, and returns its cells.
func (a *arguments) sight() []grid.Cell {
	name := strings.ToUpper(a.text())
	number, _ := strconv.Atoi(strings.TrimLeft(name, "RC"))
	switch {
	case name == "R"+strconv.Itoa(number) && number >= 1 && number <= a.Rows:
		return a.row(number - 1)
	case name == "C"+strconv.Itoa(number) && number >= 1 && number <= a.Columns:
		return a.column(number - 1)
	}
	a.fail("%.20q is not a row or a column of this puzzle", name)
	return a.row(0)
}

func sandwich(a *arguments) []grid.Rule {
	total := a.clue()
	cells := a.sight()
	if len(cells) == a.Values {
		return one(a.filling(cells, total))
	}
	a.require(len(cells) > 1, "its line is too short for two crusts")
	return together(a.filling(cells, total))
}

func littleKiller(a *arguments) []grid.Rule {
	total := a.clue()
	cells := a.diagonalFrom(a.cell())
	a.require(len(cells) > 1, "no diagonal starts on that cell")
	return one(clued(grid.Sum, total, cells...))
}

// diagonalFrom follows the one diagonal that ISS starts on a cell of the border.
func (b *board) diagonalFrom(start grid.Cell) []grid.Cell {
	top, left := start.Row == 0, start.Column == 0
	bottom, right := start.Row == b.Rows-1, start.Column == b.Columns-1
	switch {
	case !b.Has(start):
	case left && !bottom:
		return b.ray(start, step{1, 1})
	case top && !left:
		return b.ray(start, step{1, -1})
	case right && !bottom:
		return b.ray(start, step{-1, -1})
	case bottom && !left && !right:
		return b.ray(start, step{-1, 1})
	}
	return nil
}

// A sightClue reads a number that looks along a line from its first cell.
type sightClue func(a *arguments, cells []grid.Cell, clue int) grid.Rule

// fromBothEnds reads a line, and then the clues before it and after it, either of which may be empty.
func fromBothEnds(read sightClue) translation {
	return func(a *arguments) []grid.Rule {
		forwards := a.sight()
		var rules []grid.Rule
		for _, cells := range [][]grid.Cell{forwards, reversed(forwards)} {
			if text := a.text(); text != "" {
				rules = append(rules, read(a, cells, a.parseNumber(text)))
			}
		}
		return rules
	}
}

func countedClue(kind grid.Kind) sightClue {
	return func(a *arguments, cells []grid.Cell, clue int) grid.Rule {
		a.require(clue > 0, "its clue must be 1 or more")
		return clued(kind, clue, cells...)
	}
}

func hiddenSkyscraper(a *arguments, cells []grid.Cell, clue int) grid.Rule {
	// A state is the tallest digit so far, until one is hidden.
	const none, found = -1, -2
	next := func(tallest, digit int) []int {
		switch {
		case tallest == found || digit < tallest && digit == clue:
			return []int{found}
		case digit > tallest && digit != clue:
			return []int{digit}
		}
		return nil
	}
	return allOf(accepted(a, cells, []int{none}, next, func(state int) bool { return state == found }))
}

func numberedRoom(a *arguments, cells []grid.Cell, clue int) grid.Rule {
	return allOf(variant.Indexed(a.Shape, cells[0], cells, clue)...)
}

// The ways in which readings may tie in a full rank.
const (
	uncluedTies = "only-unclued"
	anyTies     = "any"
	noTies      = "none"
)

// readings lists each row and column in both directions.
func (b *board) readings() [][]grid.Cell {
	var readings [][]grid.Cell
	for _, cells := range b.lines() {
		readings = append(readings, cells, reversed(cells))
	}
	return readings
}

const needsFullLines = "it needs as many digits as a side has cells"

func fullRank(a *arguments, cells []grid.Cell, rank int) grid.Rule {
	others := slices.DeleteFunc(a.readings(), func(other []grid.Cell) bool { return slices.Equal(other, cells) })
	a.require(a.Values == a.Rows, needsFullLines)
	a.require(rank >= 1 && rank <= len(others)+1, "its rank must be from 1 to four times the side")
	rule := grid.Rule{Kind: grid.Rank, Cells: cells, Groups: others, Values: []int{rank}}
	if a.ties != uncluedTies {
		return allOf(rule)
	}
	return allOf(append(one(rule), untied(rule)...)...)
}

// untied says that a ranked line equals none of the lines that it is ranked among.
func untied(rank grid.Rule) []grid.Rule {
	var rules []grid.Rule
	for _, other := range rank.Groups {
		if mayTie(rank.Cells, other) {
			rules = append(rules, grid.Rule{Kind: grid.DistinctLines, Groups: [][]grid.Cell{rank.Cells, other}})
		}
	}
	return rules
}

// mayTie reports whether two lines could hold the same digits. They cannot if, at some
// place along them, their two cells share a row or a column.
func mayTie(x, y []grid.Cell) bool {
	for i := range x {
		if x[i] != y[i] && (x[i].Row == y[i].Row || x[i].Column == y[i].Column) {
			return false
		}
	}
	return true
}

func fullRankTies(a *arguments) []grid.Rule {
	mode := a.text()
	a.require(a.Values == a.Rows, needsFullLines)
	a.require(slices.Contains([]string{"", uncluedTies, anyTies, noTies}, mode), "its mode is only-unclued, any or none")
	if mode != noTies {
		return nil
	}
	return together(grid.Rule{Kind: grid.DistinctLines, Groups: a.readings()})
}
