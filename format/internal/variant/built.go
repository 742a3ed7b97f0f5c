package variant

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// This file has the rules and shapes that several formats build in the same way.

// ValuesWhere lists the values whose digits pass a test.
func ValuesWhere(shape grid.Shape, test func(digit int) bool) []int {
	var values []int
	for value := 1; value <= shape.Values; value++ {
		if test(shape.Digit(value)) {
			values = append(values, value)
		}
	}
	return values
}

// Indexed says that the digit in the pointer is a place on the line, from 1,
// and that the cell in that place holds the clue.
func Indexed(shape grid.Shape, pointer grid.Cell, line []grid.Cell, clue int) []grid.Rule {
	places := ValuesWhere(shape, func(digit int) bool { return digit >= 1 && digit <= len(line) })
	rules := []grid.Rule{{Kind: grid.Allow, Cells: []grid.Cell{pointer}, Values: places}}
	for i, cell := range line {
		rules = append(rules, grid.Rule{
			Kind:       grid.Relation,
			Cells:      []grid.Cell{pointer, cell},
			Expression: fmt.Sprintf("a != %d || b == %d", i+1, clue),
		})
	}
	return rules
}

// LookAndSay reads a clue as pairs of a count and a digit: 2103 is two 1s and no 3.
func LookAndSay(shape grid.Shape, clue string, cells []grid.Cell) ([]grid.Rule, error) {
	if clue == "" || len(clue)%2 != 0 || strings.Trim(clue, "0123456789") != "" {
		return nil, errors.New("a look-and-say clue is pairs of digits, each a count and what it counts")
	}
	var rules []grid.Rule
	counted := map[int]bool{}
	for pair := range slices.Chunk([]byte(clue), 2) {
		times, digit := int(pair[0]-'0'), int(pair[1]-'0')
		if times > 0 && counted[digit] {
			return nil, fmt.Errorf("the look-and-say clue counts %d twice", digit)
		}
		counted[digit] = counted[digit] || times > 0
		values := ValuesWhere(shape, func(other int) bool { return other == digit })
		rules = append(rules, grid.Rule{Kind: grid.Count, Cells: cells, Values: values, Min: times, Max: times})
	}
	return rules, nil
}

// NumberRegions gives each cell the number of its region, from 1.
func NumberRegions(regions [][]grid.Cell) map[grid.Cell]int {
	numbers := map[grid.Cell]int{}
	for i, region := range regions {
		for _, cell := range region {
			numbers[cell] = i + 1
		}
	}
	return numbers
}

// SameRanks lists the first cells of all the regions, then the second ones, and so on.
func SameRanks(regions [][]grid.Cell) [][]grid.Cell {
	var sets [][]grid.Cell
	for _, region := range regions {
		for rank, cell := range region {
			if rank == len(sets) {
				sets = append(sets, nil)
			}
			sets[rank] = append(sets[rank], cell)
		}
	}
	return sets
}

// partition returns the shape with these regions, as boxes if that is what
// they are. It reports false if they overlap or cannot hold different values.
func partition(shape grid.Shape, regions [][]grid.Cell) (grid.Shape, bool) {
	numbers, covered := grid.NewGrid(shape.Rows, shape.Columns), 0
	for i, region := range regions {
		for _, cell := range region {
			if numbers.At(cell) != 0 || len(region) > shape.Values {
				return shape, false
			}
			numbers[cell.Row][cell.Column] = i + 1
			covered++
		}
	}
	if covered == 0 {
		return shape, false
	}
	_, box := bounds(regions[0])
	tiles := covered == shape.Rows*shape.Columns && min(box.Rows, box.Columns) > 1 &&
		box.Rows*box.Columns >= min(shape.Values, max(shape.Rows, shape.Columns))
	for _, region := range regions {
		corner, size := bounds(region)
		tiles = tiles && size == box && len(region) == box.Rows*box.Columns && corner.Row%box.Rows == 0 && corner.Column%box.Columns == 0
	}
	if tiles {
		shape.Box = box
	} else {
		shape.Regions = numbers
	}
	return shape, true
}

// bounds returns the smallest rectangle around some cells.
func bounds(cells []grid.Cell) (corner grid.Cell, size grid.Box) {
	corner, end := cells[0], cells[0]
	for _, cell := range cells {
		corner = grid.Cell{Row: min(corner.Row, cell.Row), Column: min(corner.Column, cell.Column)}
		end = grid.Cell{Row: max(end.Row, cell.Row), Column: max(end.Column, cell.Column)}
	}
	return corner, grid.Box{Rows: end.Row - corner.Row + 1, Columns: end.Column - corner.Column + 1}
}
