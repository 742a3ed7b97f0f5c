package grid

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/gridsat/gridsat/internal/spelling"
)

// Layer is a group of extra cells beside the grid, such as a shading. No rule
// binds them unless a statement names them.
//
// A [Grid] keeps them below the rows of the puzzle, at its width, and each layer
// starts a new row. [Shape.LayerCells] tells where they are.
type Layer struct {
	Name string
	// Size is the number of cells. 0 means one for each cell of the grid.
	Size int
	// Columns is the width at which the cells wrap, which makes them
	// neighbours. 0 means the grid's width.
	Columns int
	// Values is the number of values, from the lowest up. 0 means the grid's.
	Values int
}

// Limits on extra cells. They keep a row's number within 16 bits, and the search
// for a cell's layer quick.
const (
	maxLayers     = 1024
	maxExtraRows  = 1 << 14
	maxExtraCells = 2 * MaxSide * MaxSide
)

// Layers yields the region layer, if there is one, and then those of Extra. Each
// has its defaults filled in, and comes with the row of a [Grid] in which it starts.
func (s Shape) Layers() iter.Seq2[int, Layer] {
	return func(yield func(int, Layer) bool) {
		top, cells := s.Rows, s.Rows*s.Columns
		if s.FoundRegions > 0 {
			if !yield(top, Layer{RegionLayer, cells, s.Columns, cells / s.FoundRegions}) {
				return
			}
			top += s.Rows
		}
		for _, l := range s.Extra {
			l = Layer{l.Name, cmp.Or(l.Size, cells), cmp.Or(l.Columns, s.Columns), cmp.Or(l.Values, s.Values)}
			if !yield(top, l) {
				return
			}
			top += s.rowsFor(l)
		}
	}
}

func (s Shape) rowsFor(l Layer) int { return (l.Size + s.Columns - 1) / s.Columns }

// Layered reports whether the shape has extra cells or regions to be found.
func (s Shape) Layered() bool { return len(s.Extra) > 0 || s.FoundRegions != 0 }

// Height is the number of rows in the givens and in a solution: Rows, and below
// them those of the layers.
func (s Shape) Height() int {
	if !s.Layered() {
		return s.Rows
	}
	height := 0
	for top, l := range s.Layers() {
		height = top + s.rowsFor(l)
	}
	return height
}

// NewGrid returns an empty grid with room for every cell of a valid shape.
func (s Shape) NewGrid() Grid { return NewGrid(s.Height(), s.Columns) }

// Includes reports whether the cell is in the grid or in a layer.
func (s Shape) Includes(c Cell) bool {
	if c.Row < s.Rows {
		return s.Has(c)
	}
	_, _, found := s.LayerOf(c)
	return found
}

// Main returns the rows of g that lie in the grid itself. It shares them with g.
func (s Shape) Main(g Grid) Grid { return g[:min(s.Rows, len(g))] }

// Extend returns a grid of Rows rows with empty rows added for the layers. It
// returns any other grid as it is.
func (s Shape) Extend(g Grid) Grid {
	if len(g) != s.Rows || !s.Layered() {
		return g
	}
	return slices.Concat(g, NewGrid(s.Height()-s.Rows, s.Columns))
}

// AllCells lists [Shape.Cells], and then [Shape.ExtraCells].
func (s Shape) AllCells() []Cell { return append(s.Cells(), s.ExtraCells()...) }

// ExtraCells lists the cells of all the layers.
func (s Shape) ExtraCells() (cells []Cell) {
	for _, l := range s.Layers() {
		cells = append(cells, s.LayerCells(l.Name)...)
	}
	return cells
}

// LayerOf returns the layer of an extra cell, and the cell's place in it, from 0.
func (s Shape) LayerOf(c Cell) (layer Layer, place int, found bool) {
	if c.Column < 0 || c.Column >= s.Columns || c.Row < s.Rows || c.Row >= s.Rows+maxExtraRows {
		return Layer{}, 0, false
	}
	for top, l := range s.Layers() {
		if place := (c.Row-top)*s.Columns + c.Column; c.Row >= top && place < l.Size {
			return l, place, true
		}
	}
	return Layer{}, 0, false
}

// LayerCells lists the cells of a layer in reading order, or none if there is no
// layer of that name.
func (s Shape) LayerCells(name string) []Cell {
	var cells []Cell
	for top, l := range s.Layers() {
		for place := 0; l.Name == name && place < l.Size; place++ {
			cells = append(cells, Cell{top + place/s.Columns, place % s.Columns})
		}
	}
	return cells
}

// LayerRows returns what g holds in a layer, in rows of the layer's own width.
// The last row may be short.
func (s Shape) LayerRows(g Grid, name string) Grid {
	cells := s.LayerCells(name)
	if cells == nil {
		return nil
	}
	layer, _, _ := s.LayerOf(cells[0])
	return slices.Collect(slices.Chunk(g.along(cells), layer.Columns))
}

// ValuesOf is the largest value that a cell can hold.
func (s Shape) ValuesOf(c Cell) int {
	if c.Row < s.Rows {
		return s.Values
	}
	layer, _, _ := s.LayerOf(c)
	return layer.Values
}

var sideSteps = []Cell{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}

// Neighbours lists the cells that share a side with one, in its grid or layer.
func (s Shape) Neighbours(c Cell) []Cell {
	layer, place, extra := s.LayerOf(c)
	neighbours := make([]Cell, 0, len(sideSteps))
	for _, step := range sideSteps {
		if !extra {
			if s.Has(c.plus(step)) {
				neighbours = append(neighbours, c.plus(step))
			}
			continue
		}
		column, distance := place%layer.Columns+step.Column, step.Row*layer.Columns+step.Column
		if column >= 0 && column < layer.Columns && place+distance >= 0 && place+distance < layer.Size {
			index := c.Row*s.Columns + c.Column + distance
			neighbours = append(neighbours, Cell{index / s.Columns, index % s.Columns})
		}
	}
	return neighbours
}

var (
	layerName    = spelling.Pattern(`^[A-Za-z][A-Za-z0-9_]{0,39}$`)
	reservedName = spelling.Pattern(`^(?:[rR]\d+[cC]\d+|grid|` + RegionLayer + `)$`)
)

func (s Shape) validateLayers() error {
	if err := s.validateFoundRegions(); err != nil {
		return err
	}
	if len(s.Extra) > maxLayers {
		return fmt.Errorf("there are %d groups of extra cells, and the limit is %d", len(s.Extra), maxLayers)
	}
	named := map[string]bool{}
	for _, l := range s.Extra {
		switch {
		case !layerName().MatchString(l.Name) || reservedName().MatchString(l.Name):
			return fmt.Errorf("%.40q cannot name extra cells: use a word other than grid, %s or the name of a cell", l.Name, RegionLayer)
		case named[l.Name]:
			return fmt.Errorf("two groups of extra cells are named %s", l.Name)
		case min(l.Size, l.Columns) < 0 || max(l.Size, l.Columns) > maxExtraCells:
			return fmt.Errorf("%s must have from 1 to %d cells", l.Name, maxExtraCells)
		case l.Values < 0 || l.Values > s.Values:
			return fmt.Errorf("%s must have from 1 to %d values, as the grid has no more", l.Name, s.Values)
		}
		named[l.Name] = true
	}
	if rows := s.Height() - s.Rows; rows > maxExtraRows || rows*s.Columns > maxExtraCells {
		return fmt.Errorf("the extra cells are past the limit of %d", min(maxExtraCells, maxExtraRows*s.Columns))
	}
	return nil
}

// Extras is what a solution holds beside the grid itself, as answers store it.
type Extras struct {
	// Extra has the rows of each layer, by its name.
	Extra map[string]Grid `json:"extra,omitempty"`
	// Regions numbers the regions that were found.
	Regions Grid `json:"regions,omitempty"`
}

// ExtrasOf returns the part of a solution that [Shape.Main] leaves out.
func (s Shape) ExtrasOf(g Grid) Extras {
	extras := Extras{Regions: s.LayerRows(g, RegionLayer)}
	for _, layer := range s.Extra {
		if extras.Extra == nil {
			extras.Extra = map[string]Grid{}
		}
		extras.Extra[layer.Name] = s.LayerRows(g, layer.Name)
	}
	return extras
}

// Join is the inverse of [Shape.Main] and [Shape.ExtrasOf]. A layer that the extras
// leave out stays empty.
func (s Shape) Join(main Grid, extras Extras) (Grid, error) {
	if err := main.fits(s.Rows, s.Columns); err != nil {
		return nil, err
	}
	layers := map[string]Grid{}
	maps.Copy(layers, extras.Extra)
	if extras.Regions != nil {
		if s.FoundRegions == 0 {
			return nil, errors.New("the puzzle has no regions to find")
		}
		layers[RegionLayer] = extras.Regions
	}
	g := s.Extend(main)
	for _, name := range slices.Sorted(maps.Keys(layers)) {
		cells, values := s.LayerCells(name), slices.Concat(layers[name]...)
		if len(values) != len(cells) {
			return nil, fmt.Errorf("%.40q has %d cells, and the puzzle has %d of that name", name, len(values), len(cells))
		}
		for i, cell := range cells {
			g[cell.Row][cell.Column] = values[i]
		}
	}
	return g, nil
}
