package format

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file shows what a solution has beside its grid: extra cells, and found regions.

// main returns the rows of g that lie in the grid itself.
func (e *Entry) main(g grid.Grid) grid.Grid {
	if e.Puzzle == nil || len(g) <= e.Puzzle.Rows {
		return g
	}
	return g[:e.Puzzle.Rows]
}

// extrasFields adds "extra" and "regions", each with a prefix.
func extrasFields(o *render.Object, p *grid.Puzzle, prefix string, g grid.Grid) {
	if p == nil || len(g) <= p.Rows {
		return
	}
	extras := p.ExtrasOf(g)
	if extras.Extra != nil {
		render.Marshal(o, prefix+"extra", extras.Extra)
	}
	o.Grid(prefix+"regions", extras.Regions)
}

// listedFields adds the solutions that were counted, and then the extras of each.
func listedFields(o *render.Object, a *Answer) {
	if a.Puzzle == nil || !a.Puzzle.Layered() {
		render.Marshal(o, "solutions", a.Listed)
		return
	}
	grids, extras := make([]grid.Grid, len(a.Listed)), make([]grid.Extras, len(a.Listed))
	for i, g := range a.Listed {
		grids[i], extras[i] = a.Puzzle.Main(g), a.Puzzle.ExtrasOf(g)
	}
	render.Marshal(o, "solutions", grids)
	render.Marshal(o, "solutions_extras", extras)
}

// cellFields adds something that is known of every cell: under the name for the
// grid, and for the layers under "extra_" and the name.
func cellFields[T any](o *render.Object, shape *grid.Shape, name string, cells [][]T) {
	render.Marshal(o, name, cells[:min(len(cells), shape.Rows)])
	if len(cells) <= shape.Rows {
		return
	}
	layers := map[string][][]T{}
	for _, layer := range shape.Layers() {
		layers[layer.Name] = layerRows(shape, layer, func(c grid.Cell) T { return cells[c.Row][c.Column] })
	}
	render.Marshal(o, "extra_"+name, layers)
}

func layerRows[T any](shape *grid.Shape, layer grid.Layer, of func(grid.Cell) T) [][]T {
	var all []T
	for _, cell := range shape.LayerCells(layer.Name) {
		all = append(all, of(cell))
	}
	return slices.Collect(slices.Chunk(all, layer.Columns))
}

// spelledLayer gives the text of each cell of a layer. Regions are always numbered.
func (a *Answer) spelledLayer(g grid.Grid, layer grid.Layer) [][]string {
	symbol := a.symbol
	if layer.Name == grid.RegionLayer {
		symbol = strconv.Itoa
	}
	var candidates [][][]int
	if a.Result.Candidates != nil {
		candidates = a.shownCandidates()
	}
	return layerRows(&a.Puzzle.Shape, layer, func(cell grid.Cell) string {
		switch {
		case candidates != nil:
			return joined(candidates[cell.Row][cell.Column], symbol, ",")
		case g.At(cell) == 0:
			return render.Blank
		}
		return symbol(g.At(cell))
	})
}

// extrasComments lists the layers as comments, so that a reader of the text still
// finds one grid. It leaves out regions that are walled, and empty layers.
func (a *Answer) extrasComments(g grid.Grid, walled bool) (text []byte) {
	if !a.Puzzle.Layered() {
		return nil
	}
	for _, layer := range a.Puzzle.Layers() {
		empty := a.Puzzle.LayerRows(g, layer.Name).Filled() == 0 && a.Result.Candidates == nil
		if empty || walled && layer.Name == grid.RegionLayer {
			continue
		}
		text = fmt.Appendf(text, "# %s\n", layerTitle(layer))
		for line := range bytes.Lines(spacedRows.appendRows(nil, a.spelledLayer(g, layer))) {
			text = append(append(text, "#   "...), line...)
		}
	}
	return text
}

func layerTitle(layer grid.Layer) string {
	if layer.Name == grid.RegionLayer {
		return "regions found"
	}
	return "extra cells " + layer.Name
}

// foundRegions returns the regions that a grid holds, if it holds them all.
func (a *Answer) foundRegions(g grid.Grid) grid.Grid {
	if a.Puzzle.FoundRegions == 0 {
		return nil
	}
	if regions := a.Puzzle.LayerRows(g, grid.RegionLayer); regions.Filled() == a.Puzzle.Rows*a.Puzzle.Columns {
		return regions
	}
	return nil
}

// wallsRegions reports whether the regions that were found can be drawn in the
// grid itself, as it has no boxes or regions of its own.
func (a *Answer) wallsRegions(g grid.Grid) bool {
	return a.foundRegions(g) != nil && a.Puzzle.Box == grid.Box{} && a.Puzzle.Regions == nil
}

// layerFigures draws each layer that the grid's own figure does not show.
func (a *Answer) layerFigures(g grid.Grid) (panels []render.Panel) {
	if !a.Puzzle.Layered() {
		return nil
	}
	for _, layer := range a.Puzzle.Layers() {
		if layer.Name != grid.RegionLayer || a.foundRegions(g) != nil && !a.wallsRegions(g) {
			panels = append(panels, a.layerFigure(g, layer))
		}
	}
	return panels
}

func (a *Answer) layerFigure(g grid.Grid, layer grid.Layer) render.Figure {
	spelled := a.spelledLayer(g, layer)
	shape := grid.Shape{Rows: len(spelled), Columns: len(spelled[0]), Values: layer.Values, Free: true}
	figure := render.Figure{
		Title: layerTitle(layer), Puzzle: &grid.Puzzle{Shape: shape, Givens: shape.NewGrid()},
		Values: shape.NewGrid(), Spelled: spelled, Marked: map[grid.Cell]bool{}, Symbol: a.symbol,
	}
	last := &spelled[shape.Rows-1]
	*last = append(*last, make([]string, shape.Columns-len(*last))...)
	marked := a.marked()
	for i, cell := range a.Puzzle.LayerCells(layer.Name) {
		row, column := i/shape.Columns, i%shape.Columns
		figure.Values[row][column], figure.Puzzle.Givens[row][column] = g.At(cell), a.Puzzle.Givens.At(cell)
		if marked[cell] {
			figure.Marked[grid.Cell{Row: row, Column: column}] = true
		}
	}
	if layer.Name == grid.RegionLayer {
		figure.Puzzle.Regions, figure.Symbol = figure.Values, strconv.Itoa
	}
	return figure
}

// difference says where two solutions differ.
func (a *Answer) difference() string {
	all := len(a.Result.Solution.Differences(a.Result.Other))
	inGrid := len(a.main(a.Result.Solution).Differences(a.main(a.Result.Other)))
	switch inGrid {
	case 0:
		return "two solutions differ only in their extra cells or regions"
	case all:
		return "two solutions differ in the " + spelling.Plural(all, "marked cell")
	}
	return "two solutions differ in the " + spelling.Plural(inGrid, "marked cell") + ", and in their extra cells or regions"
}
