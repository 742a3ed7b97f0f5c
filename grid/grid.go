// Package grid holds puzzles, their rules, results, and the checker that every
// solution must pass. It knows nothing of SAT.
//
// A puzzle is a [Shape] (cells and houses) plus what the user said about it:
// givens and other statements. Rows and columns count from 0, values from 1.
// A puzzle whose digits start at 0 still holds the values 1 to n: see [Shape.Digit].
package grid

import (
	"fmt"
	"slices"
)

// Cell is a place in a grid, counted from 0.
type Cell struct{ Row, Column int }

// String gives the name that solvers of sudokus use, counted from 1: "r1c2".
func (c Cell) String() string { return fmt.Sprintf("r%dc%d", c.Row+1, c.Column+1) }

// Grid holds one value a cell, row by row. 0 is an empty cell or a gap.
type Grid [][]int

// NewGrid returns an empty grid.
func NewGrid(rows, columns int) Grid {
	cells := make([]int, rows*columns)
	g := make(Grid, rows)
	for row := range g {
		g[row] = cells[row*columns : (row+1)*columns : (row+1)*columns]
	}
	return g
}

// At returns the value in a cell.
func (g Grid) At(c Cell) int { return g[c.Row][c.Column] }

// Clone returns a copy that shares nothing with g.
func (g Grid) Clone() Grid {
	clone := make(Grid, len(g))
	for row := range g {
		clone[row] = slices.Clone(g[row])
	}
	return clone
}

// Equal reports whether two grids hold the same values.
func (g Grid) Equal(other Grid) bool { return slices.EqualFunc(g, other, slices.Equal) }

// Filled counts the cells that hold a value.
func (g Grid) Filled() int {
	filled := 0
	for _, row := range g {
		for _, value := range row {
			if value != 0 {
				filled++
			}
		}
	}
	return filled
}

// Differences lists the cells in which two grids of one size differ.
func (g Grid) Differences(other Grid) []Cell {
	var cells []Cell
	for row := range g {
		for column, value := range g[row] {
			if value != other[row][column] {
				cells = append(cells, Cell{row, column})
			}
		}
	}
	return cells
}

// fits checks the size of a grid, so that At cannot panic afterwards.
func (g Grid) fits(rows, columns int) error {
	if len(g) != rows {
		return fmt.Errorf("there are %d rows, and the puzzle has %d", len(g), rows)
	}
	for row := range g {
		if len(g[row]) != columns {
			return fmt.Errorf("row %d has %d cells, and the puzzle has %d columns", row+1, len(g[row]), columns)
		}
	}
	return nil
}
