package oracle

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// board is a small shape, with as many blanks as brute force affords.
type board struct {
	name   string
	shape  grid.Shape
	blanks int
}

// plainBoards have rows, and perhaps columns and boxes.
var plainBoards = []board{
	{"4x4", grid.Square(4), 16},
	{"6x6", grid.Square(6), 27},
	{"5x5 Latin", grid.Square(5), 18},
	{"9x9", grid.Square(9), 48},
	{"4x4 Latin", grid.Shape{Rows: 4, Columns: 4, Values: 4}, 15},
	{"rows only", grid.Shape{Rows: 3, Columns: 3, Values: 3, RowsOnly: true}, 9},
	{"rows only", grid.Shape{Rows: 5, Columns: 2, Values: 2, RowsOnly: true}, 10},
	{"spare values", grid.Shape{Rows: 2, Columns: 3, Values: 4}, 6},
	{"1x1", grid.Square(1), 1},
}

// variantBoards are those on which setters draw rules.
var variantBoards = []board{
	{"4x4", grid.Square(4), 16},
	{"4x4", grid.Square(4), 14},
	{"5x5 Latin", grid.Square(5), 19},
	{"6x6", grid.Square(6), 28},
	{"jigsaw", grid.Jigsaw(grid.Grid{{1, 1, 1, 2}, {3, 1, 2, 2}, {3, 3, 4, 2}, {3, 4, 4, 4}}), 16},
	{"jigsaw", grid.Jigsaw(grid.Grid{{1, 1, 0, 2}, {1, 1, 2, 2}, {3, 3, 0, 2}, {3, 4, 4, 0}}), 15},
	{"overlapping", grid.Overlapping(4, grid.Cell{}, grid.Cell{Row: 2, Column: 2}), 30},
}

// unusualBoards are no sudokus, and have some tens of solutions.
var unusualBoards = []board{
	{"digits from 0", grid.Shape{Rows: 4, Columns: 4, Values: 4, Offset: -1, Box: grid.Box{Rows: 2, Columns: 2}}, 14},
	{"spare values", grid.Shape{Rows: 4, Columns: 4, Values: 5, Offset: -1, Box: grid.Box{Rows: 2, Columns: 2}}, 9},
	{"spare values", grid.Shape{Rows: 2, Columns: 4, Values: 5, Offset: 2, Box: grid.Box{Rows: 2, Columns: 2}}, 6},
	{"spare values", grid.Shape{Rows: 3, Columns: 3, Values: 4, Offset: -1}, 6},
	{"spare values", grid.Shape{Rows: 1, Columns: 3, Values: 12, Offset: -1}, 2},
	{"free", grid.Shape{Rows: 2, Columns: 2, Values: 3, Offset: -1, Free: true}, 4},
	{"free", grid.Shape{Rows: 3, Columns: 3, Values: 2, Free: true}, 7},
	{"found regions", grid.Shape{Rows: 2, Columns: 3, Values: 3, FoundRegions: 3}, 12},
	{"found regions", grid.Shape{Rows: 2, Columns: 3, Values: 3, FoundRegions: 2, Free: true}, 9},
	{"extra cells", grid.Shape{Rows: 2, Columns: 3, Values: 3, Extra: []grid.Layer{{Name: "shade", Size: 4, Columns: 2, Values: 2}, {Name: "n", Size: 1}}}, 12},
}

var boards = slices.Concat(plainBoards, variantBoards, unusualBoards)
