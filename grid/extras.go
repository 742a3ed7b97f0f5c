package grid

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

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
