package variant

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/grid"
)

var (
	cellName = regexp.MustCompile(`^[rR](\d{1,4})[cC](\d{1,4})$`)
	runDash  = regexp.MustCompile(`\s*-\s*`)
)

// parseCell reads "r1c2". Row or column 0 is a place outside the grid.
func parseCell(name string) (grid.Cell, error) {
	match := cellName.FindStringSubmatch(name)
	if match == nil {
		return grid.Cell{}, fmt.Errorf("%.20q is not a cell: write its row and column, such as r1c2", name)
	}
	row, _ := strconv.Atoi(match[1])
	column, _ := strconv.Atoi(match[2])
	return grid.Cell{Row: row - 1, Column: column - 1}, nil
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|", r) })
}

// parseCells reads cells and runs of cells: "r1c1 r2c2-r2c5-r4c7". A run turns
// at each cell that it names.
func parseCells(text string) ([]grid.Cell, error) {
	var cells []grid.Cell
	for _, word := range words(runDash.ReplaceAllString(text, "-")) {
		for i, name := range strings.Split(word, "-") {
			cell, err := parseCell(name)
			if err != nil {
				return nil, err
			}
			if i == 0 {
				cells = append(cells, cell)
			} else if cells, err = runTo(cells, cell); err != nil {
				return nil, err
			}
		}
	}
	return cells, nil
}

func runTo(cells []grid.Cell, end grid.Cell) ([]grid.Cell, error) {
	at := cells[len(cells)-1]
	down, across := end.Row-at.Row, end.Column-at.Column
	if down != 0 && across != 0 && down*down != across*across {
		return nil, fmt.Errorf("%v and %v are not in one row, column or diagonal", at, end)
	}
	if len(cells) > grid.MaxSide*grid.MaxSide {
		return nil, fmt.Errorf("the list is past the limit of %d cells", grid.MaxSide*grid.MaxSide)
	}
	for at != end {
		at = grid.Cell{Row: at.Row + cmp.Compare(down, 0), Column: at.Column + cmp.Compare(across, 0)}
		cells = append(cells, at)
	}
	return cells, nil
}

func spellCells(cells []grid.Cell) string { return strings.Trim(fmt.Sprint(cells), "[]") }

// ray lists the cells met by stepping from a place until the grid's far edge.
func ray(shape grid.Shape, from, step grid.Cell) []grid.Cell {
	var cells []grid.Cell
	for {
		from = grid.Cell{Row: from.Row + step.Row, Column: from.Column + step.Column}
		if !shape.Has(from) {
			return cells
		}
		cells = append(cells, from)
	}
}

// withoutRepeats keeps the first mention of each cell.
func withoutRepeats(cells []grid.Cell) []grid.Cell {
	var kept []grid.Cell
	seen := map[grid.Cell]bool{}
	for _, cell := range cells {
		if !seen[cell] {
			kept, seen[cell] = append(kept, cell), true
		}
	}
	return kept
}
