package iss

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// maxNumber is above any sum that a puzzle can reach, and keeps products in range.
const maxNumber = 1 << 24

// arguments hands out the arguments of one constraint from left to right. It
// keeps the first fault, and from then on gives harmless values.
type arguments struct {
	*reader
	rest []string
	// copies moves each cell, for a constraint inside Replicate. The innermost comes first.
	copies []replica
	err    error
}

func (a *arguments) fail(layout string, values ...any) {
	a.check(fmt.Errorf(layout, values...))
}

func (a *arguments) check(err error) {
	if a.err == nil {
		a.err = err
	}
}

// require records the fault unless the condition holds, and reports whether all is well so far.
func (a *arguments) require(condition bool, fault string) bool {
	if !condition {
		a.check(errors.New(fault))
	}
	return a.err == nil
}

// text returns the next argument, or "" if none is left.
func (a *arguments) text() string {
	if len(a.rest) == 0 {
		return ""
	}
	next := a.rest[0]
	a.rest = a.rest[1:]
	return next
}

func (a *arguments) number() int { return a.parseNumber(a.text()) }

// numberOr reads a number that may be left empty.
func (a *arguments) numberOr(standard int) int {
	if text := a.text(); text != "" {
		return a.parseNumber(text)
	}
	return standard
}

func (a *arguments) parseNumber(text string) int {
	number, err := strconv.Atoi(text)
	if err != nil || number < -maxNumber || number > maxNumber {
		a.fail("%.20q stands where a number is needed, of size %d at most", text, maxNumber)
		return 0
	}
	return number
}

// clue reads a number that cannot be negative.
func (a *arguments) clue() int {
	clue := a.number()
	a.require(clue >= 0, "its number cannot be negative")
	return max(clue, 0)
}

// values reads digits that are joined by underscores.
func (a *arguments) values() []int { return a.parseValues(strings.Split(a.text(), "_")) }

func (a *arguments) parseValues(digits []string) []int {
	values := make([]int, len(digits))
	for i, text := range digits {
		values[i] = a.valueOf(a.parseNumber(text))
	}
	return values
}

func (a *arguments) valueOf(digit int) int {
	if digit < a.Lowest() || digit > a.highest() {
		a.fail("%d is not a digit of this puzzle: they run from %d to %d", digit, a.Lowest(), a.highest())
		return 1
	}
	return a.Value(digit)
}

func (a *arguments) cell() grid.Cell { return a.cellNamed(a.text()) }

func (a *arguments) cellNamed(name string) grid.Cell {
	a.check(a.spend(1))
	cell, err := a.parseCell(name)
	a.check(err)
	for _, replica := range a.copies {
		if a.err == nil {
			cell, a.err = replica.move(a.board, cell)
		}
	}
	return cell
}

func (a *arguments) cellsNamed(names []string) []grid.Cell {
	cells := make([]grid.Cell, len(names))
	for i, name := range names {
		cells[i] = a.cellNamed(name)
	}
	return cells
}

// cells reads all the arguments that are left. It returns at least so many
// cells, even after a fault.
func (a *arguments) cells(least int) []grid.Cell {
	cells := a.cellsNamed(a.takeRest())
	if len(cells) < least {
		a.fail("it takes at least %d cells, and has %d", least, len(cells))
	}
	if len(cells) > maxCells {
		a.fail("it lists more than the limit of %d cells", maxCells)
	}
	// Some types compare every two of their cells.
	a.check(a.spend(len(cells) * len(cells) / cheapSteps))
	if a.err != nil {
		return make([]grid.Cell, least)
	}
	return cells
}

func (a *arguments) takeRest() []string {
	rest := a.rest
	a.rest = nil
	return rest
}

// segments reads lists of cells that are parted by "-".
func (a *arguments) segments(names []string) [][]grid.Cell {
	var segments [][]grid.Cell
	for {
		end := slices.Index(names, "-")
		if end < 0 {
			return append(segments, a.cellsNamed(names))
		}
		segments = append(segments, a.cellsNamed(names[:end]))
		names = names[end+1:]
	}
}

// lists cuts the arguments that are left at each empty one, and at each label.
func (a *arguments) lists() [][]string {
	return splitAt(a.takeRest(), func(name string) bool { return name == "" || name[0] == '_' })
}
