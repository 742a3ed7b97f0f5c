package iss

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// ISS's own limits.
const (
	// maxSide bounds the rows, the columns and the number of values.
	maxSide = 16
	// maxCells bounds the grid's cells and the extra ones together.
	maxCells = 1000
)

// regionLabels names the group of cells that number the regions of a chaos construction.
const regionLabels = "CC"

// A board is a puzzle's shape, with the names that ISS gives to its cells.
type board struct {
	grid.Shape
	// regionSize is the size that the text states for regions, or 0.
	regionSize int
	// pieces are the regions of a jigsaw, which may lie on top of boxes.
	pieces [][]grid.Cell
	// groups has the main grid under "".
	groups map[string]*group
	places map[grid.Cell]place
}

// A group is the main grid or a set of extra cells. Each is a grid of its own.
type group struct {
	name    string
	cells   []grid.Cell
	columns int
}

// A place is where a cell lies in its group.
type place struct {
	group *group
	index int
}

// newBoard reads the constraints that shape the grid, wherever they stand.
func newBoard(constraints []constraint) (*board, error) {
	b := &board{Shape: grid.Shape{Rows: 9, Columns: 9, Values: 9}}
	steps := []struct {
		name string
		read func(constraint) error
	}{
		{"Shape", b.shapeReader()},
		{"RegionSize", b.readRegionSize},
		{"Jigsaw", b.readJigsaw},
		{"Var", b.readVar},
		{"Doppelganger", b.addDoppelgangerCells},
		{"ChaosConstruction", b.readChaos},
	}
	for _, step := range steps {
		for _, c := range named(constraints, step.name) {
			if err := step.read(c); err != nil {
				return nil, c.fault(err)
			}
		}
	}
	if !b.Free && named(constraints, "NoBoxes") == nil {
		b.Box = b.defaultBox()
	}
	// A shape's boxes are as long as its rows. Smaller ones are regions.
	if b.Box != (grid.Box{}) && b.size() < b.side() {
		b.pieces, b.Box = b.boxes(), grid.Box{}
	}
	b.adoptPieces()
	slices.SortFunc(b.Extra, func(x, y grid.Layer) int { return cmp.Compare(x.Name, y.Name) })
	b.nameCells()
	return b, nil
}

func named(constraints []constraint, name string) []constraint {
	var found []constraint
	for _, c := range constraints {
		if c.name == name {
			found = append(found, c)
		}
	}
	return found
}

var shapeForm = spelling.Pattern(`^(\d\d?)x(\d\d?)(?:~(?:(?:([01])-)?(\d\d?))?(?:~(Raw|Sudoku))?)?$`)

// shapeReader returns a reader that lets a shape be repeated, but not changed.
func (b *board) shapeReader() func(constraint) error {
	seen := false
	return func(c constraint) error {
		shape, err := parseShape(cmp.Or(strings.Join(c.arguments, "~"), "9x9"))
		if err != nil {
			return err
		}
		if seen && shapeText(shape) != shapeText(b.Shape) {
			return fmt.Errorf("the shape is already %s: put a line %s between two puzzles", shapeText(b.Shape), Separator)
		}
		b.Shape, seen = shape, true
		return nil
	}
}

func parseShape(text string) (grid.Shape, error) {
	match := shapeForm().FindStringSubmatch(text)
	if match == nil {
		return grid.Shape{}, errors.New("a shape is written like 6x6, 6x6~9, 9x9~0-8 or 9x9~~Raw")
	}
	number := func(i int) int {
		value, _ := strconv.Atoi(match[i]) // a missing part is 0
		return value
	}
	shape := grid.Shape{Rows: number(1), Columns: number(2), Free: match[5] == "Raw"}
	side := max(shape.Rows, shape.Columns)
	if match[3] == "0" {
		shape.Offset = -1
	}
	shape.Values = side
	if match[4] != "" {
		shape.Values = number(4) - shape.Offset
	}
	if min(shape.Rows, shape.Columns, shape.Values) < 1 || max(side, shape.Values) > maxSide {
		return shape, fmt.Errorf("the rows, the columns and the digits must each number from 1 to %d", maxSide)
	}
	if !shape.Free && shape.Values < side {
		return shape, fmt.Errorf("%d digits are too few for a side of %d", shape.Values, side)
	}
	return shape, nil
}

// shapeText is the shortest text that [parseShape] reads as the shape.
func shapeText(s grid.Shape) string {
	digits := ""
	switch {
	case s.Offset != 0:
		digits = fmt.Sprintf("%d-%d", s.Lowest(), s.Digit(s.Values))
	case s.Values != max(s.Rows, s.Columns):
		digits = strconv.Itoa(s.Values)
	}
	text := fmt.Sprintf("%dx%d~%s", s.Rows, s.Columns, digits)
	if s.Free {
		return text + "~Raw"
	}
	return strings.TrimSuffix(text, "~")
}

func (b *board) side() int { return max(b.Rows, b.Columns) }

// size is the number of cells in a box, a jigsaw piece or a region to be found.
func (b *board) size() int { return cmp.Or(b.regionSize, b.side()) }

func (b *board) defaultBox() grid.Box { return grid.BoxFor(b.Rows, b.Columns, b.size()) }

func (b *board) readRegionSize(c constraint) error {
	size, err := strconv.Atoi(c.argument(0))
	if err != nil || size < 1 || size > b.Values || len(c.arguments) > 1 {
		return fmt.Errorf("it takes one size, from 1 to the number of digits, which is %d", b.Values)
	}
	b.regionSize = size
	return nil
}

func (b *board) readJigsaw(c constraint) error {
	cells := b.Cells()
	// Old links have the shape before the layout.
	letters := []rune(c.argument(max(len(c.arguments)-1, 0)))
	if len(letters) != len(cells) || len(c.arguments) > 2 {
		return fmt.Errorf("the layout has %d characters, and the grid has %d cells", len(letters), len(cells))
	}
	pieces := map[rune][]grid.Cell{}
	for i, letter := range letters {
		pieces[letter] = append(pieces[letter], cells[i])
	}
	if len(pieces) == 1 {
		return nil
	}
	// The cells that are in no piece share a letter too.
	restSeen := false
	for _, letter := range slices.Sorted(maps.Keys(pieces)) {
		switch size := len(pieces[letter]); {
		case !restSeen && (size < b.side() || size > b.Values):
			restSeen = true
		case size == b.size() && size >= b.side():
			b.pieces = append(b.pieces, pieces[letter])
		default:
			return fmt.Errorf("the piece %q has %d cells, and a piece must have %d", letter, size, b.size())
		}
	}
	return nil
}

// adoptPieces makes the jigsaw's pieces the shape's regions, if it has room for them.
func (b *board) adoptPieces() {
	if b.pieces == nil || b.Box != (grid.Box{}) || b.FoundRegions > 0 {
		return
	}
	regions := grid.NewGrid(b.Rows, b.Columns)
	for i, piece := range b.pieces {
		for _, cell := range piece {
			if regions.At(cell) != 0 {
				return
			}
			regions[cell.Row][cell.Column] = i + 1
		}
	}
	b.Regions = regions
}

var (
	varPrefix = spelling.Pattern(`^[A-Z]+$`)
	varSize   = spelling.Pattern(`^([1-9]\d{0,3})(?:x([1-9]\d?))?$`)
)

func (b *board) readVar(c constraint) error {
	match := varSize().FindStringSubmatch(cmp.Or(c.argument(2), "1"))
	if !varPrefix().MatchString(c.argument(0)) || match == nil || len(c.arguments) > 3 {
		return errors.New("it takes a name in capital letters, a label, and a size such as 4 or 2x3")
	}
	count, _ := strconv.Atoi(match[1])
	columns, _ := strconv.Atoi(match[2]) // 0 stands for the width of the grid
	if columns > maxSide {
		return fmt.Errorf("a group is at most %d cells wide", maxSide)
	}
	return b.addLayer(grid.Layer{Name: "V" + c.argument(0), Size: count * max(columns, 1), Columns: columns})
}

func (b *board) addLayer(layer grid.Layer) error {
	total := b.Rows*b.Columns + layer.Size
	for _, other := range b.Extra {
		if other.Name == layer.Name {
			return nil
		}
		total += other.Size
	}
	if total > maxCells {
		return fmt.Errorf("the puzzle has more than the limit of %d cells", maxCells)
	}
	b.Extra = append(b.Extra, layer)
	return nil
}

func (b *board) readChaos(constraint) error {
	if b.size() < 2 || b.Rows*b.Columns%b.size() != 0 {
		return fmt.Errorf("regions of %d cells cannot fill this grid", b.size())
	}
	b.FoundRegions = b.size()
	return nil
}

func (b *board) nameCells() {
	b.groups, b.places = map[string]*group{}, map[grid.Cell]place{}
	b.addGroup("", b.Cells(), b.Columns)
	for _, layer := range b.Extra {
		b.addGroup(layer.Name, b.LayerCells(layer.Name), cmp.Or(layer.Columns, b.Columns))
	}
	if b.FoundRegions > 0 {
		b.addGroup(regionLabels, b.labelsOf(b.Cells()), b.Columns)
	}
}

func (b *board) addGroup(name string, cells []grid.Cell, columns int) {
	b.groups[name] = &group{name, cells, columns}
	for i, cell := range cells {
		b.places[cell] = place{b.groups[name], i}
	}
}
