package variant

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

var runDash = spelling.Pattern(`\s*-\s*`)

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|", r) })
}

// wholeGrid stands for all the cells of the grid, as a layer's name does for its own.
const wholeGrid = "grid"

// parseCells reads cells, runs of cells and whole layers: "r1c1 r2c2-r2c5-r4c7 shade".
func parseCells(shape grid.Shape, text string) (cells []grid.Cell, err error) {
	for _, word := range words(runDash().ReplaceAllString(text, "-")) {
		more := shape.LayerCells(word)
		if word == wholeGrid {
			more = shape.Cells()
		}
		if more == nil {
			if more, err = parseRun(shape, word); err != nil {
				return nil, err
			}
		}
		if cells = append(cells, more...); len(cells) > longestList {
			return nil, errLongList
		}
	}
	return cells, nil
}

const longestList = 2 * grid.MaxSide * grid.MaxSide

var errLongList = fmt.Errorf("the list is past the limit of %d cells", longestList)

// parseRun reads one cell, or a run that turns at each cell that it names. A run
// in a layer follows the layer's own rows and columns.
func parseRun(shape grid.Shape, text string) ([]grid.Cell, error) {
	var run []grid.Cell
	var layer grid.Layer
	for i, name := range strings.Split(text, "-") {
		cell, err := shape.CellNamed(name)
		if err != nil {
			return nil, err
		}
		own, place, extra := shape.LayerOf(cell)
		if extra {
			cell = grid.Cell{Row: place / own.Columns, Column: place % own.Columns}
		}
		if i == 0 {
			run, layer = []grid.Cell{cell}, own
		} else if own != layer {
			return nil, fmt.Errorf("the run %.60s must stay in the grid, or in one group of extra cells", text)
		} else if run, err = runTo(run, cell); err != nil {
			return nil, err
		}
	}
	for i := 0; layer.Name != "" && i < len(run); i++ {
		var err error
		if run[i], err = shape.CellNamed(layer.Name + "." + run[i].String()); err != nil {
			return nil, err
		}
	}
	return run, nil
}

func runTo(cells []grid.Cell, end grid.Cell) ([]grid.Cell, error) {
	at := cells[len(cells)-1]
	down, across := end.Row-at.Row, end.Column-at.Column
	if down != 0 && across != 0 && down*down != across*across {
		return nil, fmt.Errorf("%v and %v are not in one row, column or diagonal", at, end)
	}
	if len(cells)+max(down, -down, across, -across) > longestList {
		return nil, errLongList
	}
	for at != end {
		at = grid.Cell{Row: at.Row + cmp.Compare(down, 0), Column: at.Column + cmp.Compare(across, 0)}
		cells = append(cells, at)
	}
	return cells, nil
}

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

// WithoutRepeats keeps the first of equal items.
func WithoutRepeats[T comparable](items []T) []T {
	var kept []T
	seen := map[T]bool{}
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			kept = append(kept, item)
		}
	}
	return kept
}
