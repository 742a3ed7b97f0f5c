package variant

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// fitsSize is false for a number, or a pair such as "9x9", that measures neither the
// grid nor its boxes, and counts neither its cells nor its clues.
func (a *account) fitsSize(value string) bool {
	p := a.Puzzle
	if pair := sizePattern().FindStringSubmatch(value); pair != nil {
		return a.isSize(pair[1], pair[2])
	}
	size, err := strconv.Atoi(strings.TrimSuffix(value, ".0"))
	return err != nil || size > grid.MaxSide || size*size == p.Values ||
		slices.Contains([]int{p.Values, p.Rows, p.Columns, p.Rows * p.Columns, p.Givens.Filled()}, size)
}

// checkExtent refuses a height or a width that is neither the grid's nor its boxes'. One
// that is more than all the cells measures something else, such as a picture.
func (a *account) checkExtent(part Part) error {
	p := a.Puzzle
	fitting := []int{p.Rows, p.Box.Rows}
	if part.role == asWidth {
		fitting = []int{p.Columns, p.Box.Columns}
	}
	if extent, _ := strconv.Atoi(part.Value); extent > p.Rows*p.Columns || slices.Contains(fitting, extent) {
		return nil
	}
	return part.fault("is %s, and the grid is %dx%d with the box %v: correct the one that is wrong", part.Value, p.Rows, p.Columns, p.Box)
}

// isSize reports whether two numbers are the sides of the grid or of a box, in either order.
func (a *account) isSize(first, second string) bool {
	p := a.Puzzle
	height, _ := strconv.Atoi(first)
	width, _ := strconv.Atoi(second)
	return height*width == p.Values || height*width == p.Rows*p.Columns && (height == p.Rows || width == p.Rows)
}

// deniesBoxes reports "box: none" and "hasBoxes: false".
func (p Part) deniesBoxes() bool {
	namesBoxes := p.role == asBox || p.role == asAreas && essence(p.Name) == "boxes" && !strings.EqualFold(nameWords(p.Name)[0], "no")
	return namesBoxes && (strings.EqualFold(p.Value, "none") || strings.EqualFold(p.Value, "false"))
}

// statesSize reports a list such as [9, 9], which is the grid's size and no cell.
func (a *account) statesSize(value string) bool {
	numbers := words(strings.Trim(value, "[]()"))
	return len(numbers) == 2 && a.isSize(numbers[0], numbers[1])
}

// takeBox reads "2x3", "[2, 3]", the side of a square box, or the number of its cells.
func (a *account) takeBox(part Part) error {
	values := a.Puzzle.Values
	if size := sizePattern().FindStringSubmatch(part.Value); size != nil {
		a.box, _ = grid.ParseBox(size[1] + "x" + size[2])
		return nil
	}
	switch side, _ := strconv.Atoi(part.Value); {
	case side < 1, side > values: // no number, or not one of cells
	case side*side == values:
		a.box = grid.Box{Rows: side, Columns: side}
	case values%side != 0:
		return part.fault("is %d, and no box of a grid with %d values has that size: correct the one that is wrong", side, values)
	}
	return nil
}

// setBox takes a box's height, its width, or both.
func (a *account) setBox() error {
	p := a.Puzzle
	if a.box == (grid.Box{}) || !a.BoxAssumed {
		return nil
	}
	p.Box.Rows = cmp.Or(a.box.Rows, p.Values/max(a.box.Columns, 1))
	p.Box.Columns = cmp.Or(a.box.Columns, p.Values/max(a.box.Rows, 1))
	a.BoxAssumed = false
	return p.Validate()
}

func (a *account) dropBoxes() {
	if a.BoxAssumed {
		a.Puzzle.Box, a.BoxAssumed = grid.Box{}, false
	}
}

func (a *account) takeRegions(part Part, depth int) error {
	p := a.Puzzle
	regions := regionsIn(mapLabels(part.Value, p.Rows*p.Columns), p.Values)
	switch {
	case regions != nil && p.Subgrids == nil && p.Rows == p.Values && p.Columns == p.Values:
	case part.role == asAreas:
		if NamesVariant(part.Value + " sudoku") {
			return a.takeNames(part)
		}
		return a.takeData(part, depth)
	case isYes(part.Value):
		a.claims = append(a.claims, part)
		return nil
	default:
		return part.fault("is not a map of %d regions with %[1]d cells each, %s", p.Values, refusalCure)
	}
	if p.Regions != nil && !p.Regions.Equal(regions) {
		return part.fault("gives regions to a puzzle that has others")
	}
	shape := shapeOf(regions)
	p.Box, p.Regions = shape.Box, shape.Regions
	a.BoxAssumed, a.changed = false, true
	return nil
}
