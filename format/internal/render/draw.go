package render

import "github.com/gridsat/gridsat/grid"

// Parted reports whether a heavy line stands between two cells, either of which
// may be a gap or beyond the grid.
func Parted(s grid.Shape, a, b grid.Cell) bool { return areaOf(s, a) != areaOf(s, b) }

// areaOf names the box or region of a cell. A heavy line parts different areas.
func areaOf(s grid.Shape, c grid.Cell) grid.Cell {
	var origin grid.Cell
	switch {
	case !s.Has(c):
		return outside
	case s.Regions != nil:
		return grid.Cell{Row: s.Regions.At(c)}
	}
	for _, corner := range s.Subgrids {
		if c.Row >= corner.Row && c.Row < corner.Row+s.Values && c.Column >= corner.Column && c.Column < corner.Column+s.Values {
			origin = corner
			break
		}
	}
	if s.Box == (grid.Box{}) {
		return origin
	}
	return grid.Cell{Row: c.Row - (c.Row-origin.Row)%s.Box.Rows, Column: c.Column - (c.Column-origin.Column)%s.Box.Columns}
}

// outside is the area of gaps, and of all that is beyond the grid.
var outside = grid.Cell{Row: -1, Column: -1}
