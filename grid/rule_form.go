package grid

import (
	"errors"
	"fmt"
	"slices"
)

// formCheck rejects some malformed rules.
type formCheck = func(Rule, Shape) error

func all(checks ...formCheck) formCheck {
	return func(r Rule, s Shape) error {
		for _, check := range checks {
			if err := check(r, s); err != nil {
				return err
			}
		}
		return nil
	}
}

// maxClue is above the sum of the largest grid, and keeps products in range.
const maxClue = 1 << 30

// maxCells is the most cells that a placed rule may list: two rows of the
// largest grid. Some rules compare every two of them.
const maxCells = 2 * MaxSide

// clues bounds the length of Values, whose members may be any small number.
func clues(least, most int) formCheck {
	return func(r Rule, _ Shape) error {
		for _, value := range r.Values {
			if value < 0 || value > maxClue {
				return fmt.Errorf("its number must be from 0 to %d", maxClue)
			}
		}
		return howMany(len(r.Values), least, most, "number")
	}
}

// listing bounds the length of Cells, for a rule that has no Others.
func listing(least, most int) formCheck {
	return func(r Rule, _ Shape) error {
		if len(r.Others) > 0 {
			return errors.New("it takes only one list of cells")
		}
		return howMany(len(r.Cells), least, most, "cell")
	}
}

func howMany(count, least, most int, noun string) error {
	limit, bound := least, "at least"
	switch {
	case least <= count && count <= most:
		return nil
	case least == most:
		bound = "exactly"
	case count > most:
		limit, bound = most, "at most"
	}
	if limit != 1 {
		noun += "s"
	}
	return fmt.Errorf("it takes %s %d %s, and has %d", bound, limit, noun, count)
}

func paired(r Rule, _ Shape) error {
	if len(r.Cells) != len(r.Others) {
		return fmt.Errorf("it pairs %d cells with %d", len(r.Cells), len(r.Others))
	}
	return nil
}

// The forms that many kinds share.
var (
	marksOnly = all(listing(1, MaxSide*MaxSide), clues(0, 0))
	dot       = all(listing(2, 2), clues(1, 1))
	line      = all(listing(1, maxCells), clues(0, 0))
	cluedLine = all(listing(1, maxCells), clues(1, 1))
	twoEnds   = listing(2, maxCells)
)

// maxGroups allows each row and column of the largest grid, read both ways.
const maxGroups = 4 * MaxSide

// grouped is the form of a rule that has only Groups, each of at least that many cells.
func grouped(least int) formCheck {
	return func(r Rule, _ Shape) error {
		if len(r.Cells)+len(r.Others)+len(r.Values) > 0 {
			return errors.New("it takes only groups of cells")
		}
		for _, group := range r.Groups {
			if err := howMany(len(group), least, maxCells, "cell"); err != nil {
				return fmt.Errorf("in each group, %w", err)
			}
		}
		return howMany(len(r.Groups), 1, maxGroups, "group")
	}
}

// severalGroups refuses a rule that would always hold. Such a rule is a slip, most often
// a missing comma between its groups.
func severalGroups(r Rule, _ Shape) error {
	if len(r.Groups) < 2 {
		return errors.New("it compares groups of cells with each other, and has only one: give it two or more")
	}
	return nil
}

func sameLengths(r Rule, _ Shape) error {
	for _, group := range r.Groups {
		if len(group) != len(r.Groups[0]) {
			return fmt.Errorf("it compares %d cells with %d", len(r.Groups[0]), len(group))
		}
	}
	return nil
}

func inGrid(r Rule, s Shape) error {
	for _, cell := range r.Cells {
		if !s.Has(cell) {
			return fmt.Errorf("%s is not in the grid", s.Name(cell))
		}
	}
	return nil
}

func valuesInRange(r Rule, s Shape) error {
	for _, value := range r.Values {
		if value < 1 || value > s.Values {
			return fmt.Errorf("%d is not a value: they run from %d to %d", s.Digit(value), s.Lowest(), s.Digit(s.Values))
		}
	}
	return nil
}

// countable refuses a cell that is listed twice, which would count twice.
func countable(r Rule, s Shape) error {
	if err := listedOnce(r, s); err != nil {
		return err
	}
	if r.Min < 0 || r.Max < 0 {
		return fmt.Errorf("a count cannot be %d", min(r.Min, r.Max))
	}
	return valuesInRange(r, s)
}

func listedOnce(r Rule, s Shape) error {
	places := make([]int, len(r.Cells))
	for i, cell := range r.Cells {
		places[i] = cell.Row*s.Columns + cell.Column
	}
	slices.Sort(places)
	for i := 1; i < len(places); i++ {
		if places[i] == places[i-1] {
			return fmt.Errorf("%s is listed twice", s.Name(Cell{places[i] / s.Columns, places[i] % s.Columns}))
		}
	}
	return nil
}
