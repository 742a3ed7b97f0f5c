package variant

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// fCell is a cell of the grid in f-puzzles JSON.
type fCell struct {
	Value clue  `json:"value,omitempty"`
	Given bool  `json:"given,omitempty"`
	Marks []int `json:"givenPencilMarks,omitempty"`
	// Parity is "Odd" or "Even", in old files.
	Parity string `json:"parity,omitempty"`
	// Region is missing for the default box, and null for no region.
	Region json.RawMessage `json:"region,omitempty"`
	fColours
}

// fItem is one placed constraint.
type fItem struct {
	Cell       string     `json:"cell,omitempty"`
	Cells      []string   `json:"cells,omitempty"`
	CloneCells []string   `json:"cloneCells,omitempty"`
	Lines      [][]string `json:"lines,omitempty"`
	Direction  string     `json:"direction,omitempty"`
	Value      scalar     `json:"value,omitempty"`
	Values     []int      `json:"values,omitempty"`
}

// clue is written as a number, and read from a number or a string.
type clue int

func (c *clue) UnmarshalJSON(data []byte) error {
	var text scalar
	if err := text.UnmarshalJSON(data); err != nil || text.trimmed() == "" {
		return err
	}
	number, err := strconv.Atoi(strings.TrimSuffix(text.trimmed(), ".0"))
	if err != nil {
		return fmt.Errorf("%.20q is not a whole number", text)
	}
	*c = clue(number)
	return nil
}

// fLayout says how an item lists its cells.
type fLayout int

const (
	inCells fLayout = iota
	inCell
	inLines
	// fromOutside names a place beside a row or column, or with a direction, a diagonal.
	fromOutside
)

type fKey struct {
	name   string
	kind   grid.Kind
	layout fLayout
	// valued says that the item's value is the rule's number.
	valued bool
}

// placedKeys has the keys that hold lists of constraints. A kind is written
// under the first key that has it.
var placedKeys = []fKey{
	{"killercage", grid.Cage, inCells, true},
	{"extraregion", grid.Distinct, inCells, false},
	{"odd", grid.Odd, inCell, false},
	{"even", grid.Even, inCell, false},
	{"minimum", grid.Minimum, inCell, false},
	{"maximum", grid.Maximum, inCell, false},
	{"thermometer", grid.Thermometer, inLines, false},
	{"palindrome", grid.Palindrome, inLines, false},
	{"betweenline", grid.Between, inLines, false},
	{"arrow", grid.Arrow, inLines, false},
	{"difference", grid.Difference, inCells, true},
	{"ratio", grid.Ratio, inCells, true},
	{"xv", grid.XV, inCells, true},
	{"quadruple", grid.Quadruple, inCells, false},
	{"clone", grid.Clone, inCells, false},
	{"littlekillersum", grid.Sum, fromOutside, true},
	{"sandwichsum", grid.Sandwich, fromOutside, true},
	{"renban", grid.Renban, inLines, false},
	{"whispers", grid.Whispers, inLines, true},
	{"germanwhispers", grid.Whispers, inLines, true},
	{dutchWhispers, grid.Whispers, inLines, true},
	{"regionsumline", grid.RegionSum, inLines, false},
	{"entropicline", grid.Entropic, inLines, false},
	{"modularline", grid.Modular, inLines, false},
	{"nabner", grid.Nabner, inLines, false},
	{"doublearrow", grid.DoubleArrow, inLines, false},
	{"zipperline", grid.Zipper, inLines, false},
	{"slowthermometer", grid.SlowThermometer, inLines, false},
	{"lockout", grid.Lockout, inLines, false},
	{"xsum", grid.XSum, fromOutside, true},
	{"skyscraper", grid.Skyscraper, fromOutside, true},
	{"columnindexer", grid.ColumnIndexer, inCells, false},
	{"rowindexer", grid.RowIndexer, inCells, false},
	{"boxindexer", grid.BoxIndexer, inCells, false},
}

const dutchWhispers = "dutchwhispers"

// globalKeys are true or false; negativeKeys stand in the list "negative".
var (
	globalKeys = []fKey{
		{name: "diagonal+", kind: grid.RisingDiagonal},
		{name: "diagonal-", kind: grid.FallingDiagonal},
		{name: "antiknight", kind: grid.AntiKnight},
		{name: "antiking", kind: grid.AntiKing},
		{name: "disjointgroups", kind: grid.Disjoint},
		{name: "nonconsecutive", kind: grid.NonConsecutive},
	}
	negativeKeys = []fKey{{name: "ratio", kind: grid.AntiRatio}, {name: "xv", kind: grid.AntiXV}}
)

var diagonals = map[string]grid.Cell{"UL": {Row: -1, Column: -1}, "UR": {Row: -1, Column: 1}, "DL": {Row: 1, Column: -1}, "DR": {Row: 1, Column: 1}}

// boxNumber numbers a cell's box from 0. Where there is no box, f-puzzles takes the rows.
func boxNumber(box grid.Box, cell grid.Cell) int {
	if box == (grid.Box{}) {
		return cell.Row
	}
	return cell.Row/box.Rows*box.Rows + cell.Column/box.Columns
}

// inwards is the step from a place beside the grid along its row or column.
func inwards(side int, from grid.Cell) grid.Cell {
	toward := map[int]int{-1: 1, side: -1}
	return grid.Cell{Row: toward[from.Row], Column: toward[from.Column]}
}
