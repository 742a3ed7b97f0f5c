// Package oracle gives tests random inputs, and brute force to compare with.
// It shares nothing with the encoder or the engines.
package oracle

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
)

// Solutions returns every solution of a small puzzle, in lexical order.
func Solutions(puzzle *grid.Puzzle) []grid.Grid {
	var solutions []grid.Grid
	fill(puzzle, nil, func(g grid.Grid) bool {
		if puzzle.Verify(g) == nil {
			solutions = append(solutions, g.Clone())
		}
		return true
	})
	return solutions
}

// fill visits each completion of the givens that overfills no house of the
// shape. With random set, it tries the values in random order.
func fill(puzzle *grid.Puzzle, random *rand.Rand, visit func(grid.Grid) bool) {
	g := puzzle.Givens.Clone()
	cells, roomOf := puzzle.AllCells(), rooms(puzzle)
	var step func(index int) bool
	step = func(index int) bool {
		if index == len(cells) {
			return visit(g)
		}
		cell := cells[index]
		if g.At(cell) != 0 {
			return step(index + 1)
		}
		values, houses := puzzle.ValuesOf(cell), roomOf[cell.Row*puzzle.Columns+cell.Column]
		first := 0
		if random != nil {
			first = random.IntN(values)
		}
		for i := range values {
			value := (first+i)%values + 1
			if slices.ContainsFunc(houses, func(r room) bool { return r[value] <= 0 }) {
				continue
			}
			g[cell.Row][cell.Column] = value
			makeRoom(houses, value, -1)
			more := step(index + 1)
			makeRoom(houses, value, +1)
			g[cell.Row][cell.Column] = 0
			if !more {
				return false
			}
		}
		return true
	}
	step(0)
}

// room says how many more times a house can hold each value.
type room []int

// rooms lists, for each cell in reading order, the room that the givens leave in its houses.
func rooms(puzzle *grid.Puzzle) [][]room {
	houses := slices.Clip(puzzle.Houses())
	if labels := puzzle.LayerCells(grid.RegionLayer); len(labels) > 0 {
		houses = append(houses, grid.House{Cells: labels, Max: puzzle.FoundRegions})
	}
	roomOf := make([][]room, puzzle.Height()*puzzle.Columns)
	for _, house := range houses {
		left := slices.Repeat(room{house.Max}, 1+max(puzzle.Values, len(house.Cells)))
		for _, cell := range house.Cells {
			left[puzzle.Givens.At(cell)]--
			index := cell.Row*puzzle.Columns + cell.Column
			roomOf[index] = append(roomOf[index], left)
		}
	}
	return roomOf
}

func makeRoom(houses []room, value, change int) {
	for _, house := range houses {
		house[value] += change
	}
}

// Blanked returns a solvable puzzle of a small shape, with that many empty cells.
func Blanked(shape grid.Shape, blanks int, seed uint64) *grid.Puzzle {
	random := rand.New(rand.NewPCG(seed, 0))
	puzzle := &grid.Puzzle{Shape: shape, Givens: shape.NewGrid()}
	fill(puzzle, random, func(g grid.Grid) bool {
		if puzzle.Verify(g) != nil {
			return true // its regions are not connected, or repeat a value
		}
		puzzle.Givens = g.Clone()
		return false
	})
	blank(puzzle.Givens, blanks, random)
	return puzzle
}

// Patterned returns a solvable square puzzle of any size, cut from a regular
// pattern, with that many empty cells.
func Patterned(side, blanks int, seed uint64) *grid.Puzzle {
	random := rand.New(rand.NewPCG(seed, 0))
	puzzle := &grid.Puzzle{Shape: grid.Square(side), Givens: grid.NewGrid(side, side)}
	height, width := max(puzzle.Box.Rows, 1), max(puzzle.Box.Columns, 1)
	values := random.Perm(side)
	for row, cells := range puzzle.Givens {
		for column := range cells {
			cells[column] = values[(row%height*width+row/height+column)%side] + 1
		}
	}
	blank(puzzle.Givens, blanks, random)
	return puzzle
}

func blank(g grid.Grid, blanks int, random *rand.Rand) {
	columns := len(g[0])
	for _, index := range random.Perm(len(g) * columns)[:blanks] {
		g[index/columns][index%columns] = 0
	}
}

// Plain draws a small puzzle with givens alone. One in four has a given
// changed, so that many have no solution.
func Plain() *rapid.Generator[*grid.Puzzle] {
	return rapid.Custom(func(t *rapid.T) *grid.Puzzle {
		small := rapid.SampledFrom(plainBoards).Draw(t, "shape")
		puzzle := Blanked(small.shape, small.blanks-rapid.IntRange(0, small.blanks).Draw(t, "kept"), rapid.Uint64().Draw(t, "seed"))
		if rapid.IntRange(0, 3).Draw(t, "spoil") == 3 {
			cell := CellOf(puzzle.Shape).Draw(t, "cell")
			puzzle.Givens[cell.Row][cell.Column] = rapid.IntRange(1, puzzle.Values).Draw(t, "value")
		}
		return puzzle
	})
}

// Puzzle draws a small puzzle with up to three statements that count values.
func Puzzle() *rapid.Generator[*grid.Puzzle] {
	return rapid.Custom(func(t *rapid.T) *grid.Puzzle {
		puzzle := Plain().Draw(t, "puzzle")
		for i, rule := range rapid.SliceOfN(countingRule(puzzle.Shape), 0, 3).Draw(t, "rules") {
			puzzle.Statements = append(puzzle.Statements, grid.Statement{Text: fmt.Sprint("statement ", i+1), Rules: []grid.Rule{rule}})
		}
		return puzzle
	})
}

// CellOf draws a cell of a shape that has no gaps.
func CellOf(shape grid.Shape) *rapid.Generator[grid.Cell] {
	return rapid.Custom(func(t *rapid.T) grid.Cell {
		return grid.Cell{Row: rapid.IntRange(0, shape.Rows-1).Draw(t, "row"), Column: rapid.IntRange(0, shape.Columns-1).Draw(t, "column")}
	})
}

func countingRule(shape grid.Shape) *rapid.Generator[grid.Rule] {
	return rapid.Custom(func(t *rapid.T) grid.Rule {
		least := rapid.IntRange(0, 2).Draw(t, "min")
		return grid.Rule{
			Kind:   rapid.SampledFrom([]grid.Kind{grid.Count, grid.Distinct, grid.Forbid, grid.Balance, grid.Allow}).Draw(t, "kind"),
			Cells:  rapid.SliceOfNDistinct(CellOf(shape), 1, 8, rapid.ID).Draw(t, "cells"),
			Values: rapid.SliceOfN(rapid.IntRange(1, shape.Values), 1, shape.Values).Draw(t, "values"),
			Min:    least,
			Max:    least + rapid.IntRange(0, 2).Draw(t, "slack"),
		}
	})
}

// Sorted returns the grids in lexical order, for comparing sets of solutions.
func Sorted(grids []grid.Grid) []grid.Grid {
	return slices.SortedFunc(slices.Values(grids), compareGrids)
}

func compareGrids(a, b grid.Grid) int { return slices.CompareFunc(a, b, slices.Compare) }
