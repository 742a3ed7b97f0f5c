package variant

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// Sudoku Maker and SudokuPad draw anywhere, and f-puzzles only on cells, their
// sides and their corners. A setter's drawing is kept in f-puzzles' terms if it
// can be. If not, it is kept as it came, and no link can be written for it.

// A redrawing collects what goes into [grid.Notes.Drawings].
type redrawing map[string][]json.RawMessage

// A point is measured in cells from the top left corner of the grid.
type point struct{ X, Y float64 }

// cellsAround names the one, two or four cells whose middle is the point, or none.
func (p point) cellsAround() []string {
	var cells []grid.Cell
	for _, row := range placesAround(p.Y) {
		for _, column := range placesAround(p.X) {
			cells = append(cells, grid.Cell{Row: row, Column: column})
		}
	}
	return fNames(cells...)
}

// placesAround allows one row or column outside the grid, where clues stand.
func placesAround(at float64) []int {
	switch {
	case at < -0.5 || at > grid.MaxSide || 2*at != math.Round(2*at):
		return nil
	case at == math.Round(at):
		return []int{int(at) - 1, int(at)}
	}
	return []int{int(math.Floor(at))}
}

func (d redrawing) add(key string, item any) {
	data, _ := json.Marshal(item) // plain data cannot fail
	d[key] = append(d[key], data)
}

// line reports false unless every point is the middle of a cell. Its thickness is in cells.
func (d redrawing) line(points []point, colour scalar, thickness measure) bool {
	var cells []string
	for _, p := range points {
		around := p.cellsAround()
		if len(around) != 1 {
			return false
		}
		cells = append(cells, around[0])
	}
	// f-puzzles measures a line's width in half cells.
	d.add("line", Drawing{Lines: [][]string{cells}, Outline: colour, Width: 2 * thickness})
	return true
}

// shape reports false for a circle, a rectangle or a text that has no place among the cells.
func (d redrawing) shape(key string, centre point, drawing Drawing) bool {
	drawing.Cells = centre.cellsAround()
	if len(drawing.Cells) == 0 {
		return false
	}
	d.add(key, drawing)
	return true
}

// fog covers all but the lit cells.
func (d redrawing) fog(lit []grid.Cell) {
	if d[negativeKey] == nil {
		d.add(negativeKey, "foglight")
	}
	for _, name := range fNames(lit...) {
		d.add("foglight", name)
	}
}

// merge adds a part that was redrawn whole or, if it was not, the original under the name of its format.
func (d redrawing) merge(part redrawing, whole bool, format string, original any) {
	if !whole {
		d.add(format, original)
		return
	}
	for key, items := range part {
		d[key] = append(d[key], items...)
	}
}

func (d redrawing) keepIn(notes *grid.Notes) {
	if len(d) > 0 {
		notes.Drawings = map[string]json.RawMessage{}
	}
	for key, items := range d {
		notes.Drawings[key], _ = json.Marshal(items) // they are JSON already
	}
}

// makerDrawing is a constraint of Sudoku Maker that only draws.
type makerDrawing struct {
	Type  int         `json:"type"`
	Cells []int       `json:"cells"`
	Lines [][]point   `json:"lines"`
	Cages []makerClue `json:"cages"`
	Style struct {
		Thickness  measure
		Color      scalar
		Cage, Text struct{ Color scalar }
	} `json:"style"`
	// A symbol is x, y and, unless it is 0, its place in Params.
	Symbols [][3]float64 `json:"symbols"`
	Params  []struct {
		Type                               string
		Text, Fill, Stroke                 scalar
		RX, RY, Width, Height, Size, Angle measure
	} `json:"params"`
}

// redraw keeps the fog and the drawings.
func (r *makerReader) redraw() {
	all := redrawing{}
	for _, data := range r.drawings {
		var drawing makerDrawing
		part := redrawing{}
		whole := json.Unmarshal(data, &drawing) == nil
		if whole && drawing.Type == makerFog {
			all.fog(r.cells(drawing.Cells))
		} else {
			all.merge(part, whole && r.redrawInto(part, drawing), "sudokumaker", data)
		}
		// A drawing binds nothing, so a fault in one is none of the puzzle's.
		r.err = nil
	}
	all.keepIn(&r.Puzzle.Notes)
}

func (r *makerReader) redrawInto(d redrawing, drawing makerDrawing) (whole bool) {
	whole = drawing.Type != makerFogTriggers
	style := drawing.Style
	for _, points := range drawing.Lines {
		whole = whole && d.line(points, style.Color, style.Thickness)
	}
	for _, cage := range drawing.Cages {
		d.add("cage", Drawing{Cells: fNames(r.cells(cage.Cells)...), Value: cage.Value, Outline: style.Cage.Color, Ink: style.Text.Color})
	}
	for _, symbol := range drawing.Symbols {
		if symbol[2] < 0 || symbol[2] >= float64(len(drawing.Params)) {
			return false
		}
		look, centre := drawing.Params[int(symbol[2])], point{symbol[0], symbol[1]}
		shape := Drawing{Fill: look.Fill, Outline: look.Stroke, Width: cmp.Or(look.Width, 2*look.RX), Height: cmp.Or(look.Height, 2*look.RY), Angle: look.Angle}
		key := map[string]string{"ellipse": "circle", "rectangle": "rectangle", "text": "text"}[look.Type]
		if key == "text" {
			shape = Drawing{Value: look.Text, Ink: look.Fill, Size: look.Size, Angle: look.Angle}
		}
		whole = whole && key != "" && d.shape(key, centre, shape)
	}
	return whole && r.err == nil
}

// padDrawings has the parts of SudokuPad's JSON that only draw.
type padDrawings struct {
	CellSize                   measure
	Lines, Underlays, Overlays []json.RawMessage
	FogLight                   []padPlace
	// These have no counterpart.
	Arrows, FogLink, TriggerEffect json.RawMessage
}

// padDrawn is a line, if it has way points, and otherwise a shape with any text. Places are a row and a column.
type padDrawn struct {
	WayPoints                                 [][2]float64
	Center                                    *[2]float64
	Rounded                                   bool
	Text, Color, BackgroundColor, BorderColor scalar
	Thickness, Width, Height, FontSize, Angle measure
}

// redraw keeps the fog and the drawings.
func (r *padReader) redraw(data []byte) {
	const format = "sudokupad"
	// padCellSize is the default side of a cell, in pixels.
	const padCellSize = 64
	var drawings padDrawings
	_ = json.Unmarshal(data, &drawings) // what has another form draws nothing
	all := redrawing{}
	for _, item := range slices.Concat(drawings.Underlays, drawings.Lines, drawings.Overlays) {
		var drawn padDrawn
		part := redrawing{}
		whole := json.Unmarshal(item, &drawn) == nil && r.redrawInto(part, drawn, max(cmp.Or(drawings.CellSize, padCellSize), 1))
		all.merge(part, whole, format, item)
	}
	for _, part := range []json.RawMessage{drawings.Arrows, drawings.FogLink, drawings.TriggerEffect} {
		if isSet(part) {
			all.add(format, part)
		}
	}
	if drawings.FogLight != nil {
		all.fog(r.cells(drawings.FogLight))
	}
	for _, cage := range r.drawnCages {
		all.add("cage", Drawing{Cells: fNames(r.cells(cage.Cells)...), Value: cage.Value, Outline: "#000000", Ink: "#000000"})
	}
	all.keepIn(&r.Puzzle.Notes)
}

func (r *padReader) redrawInto(d redrawing, drawn padDrawn, cellSize measure) (whole bool) {
	at := func(place [2]float64) point {
		return point{X: place[1] - float64(r.corner.Column), Y: place[0] - float64(r.corner.Row)}
	}
	if drawn.Center == nil {
		var points []point
		for _, place := range drawn.WayPoints {
			points = append(points, at(place))
		}
		return points != nil && d.line(points, drawn.Color, drawn.Thickness/cellSize)
	}
	key, shape := "rectangle", Drawing{
		Value: drawn.Text, Fill: drawn.BackgroundColor, Outline: drawn.BorderColor, Ink: cmp.Or(drawn.Color, "#000000"),
		Width: drawn.Width, Height: drawn.Height, Angle: drawn.Angle,
	}
	switch {
	case shape.Fill == "" && shape.Outline == "":
		key, shape.Size = "text", drawn.FontSize/cellSize
	case drawn.Rounded:
		key = "circle"
	}
	return d.shape(key, at(*drawn.Center), shape)
}
