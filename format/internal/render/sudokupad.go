package render

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// padPixels is the side of a cell in the pixels in which SudokuPad measures lines and fonts.
const padPixels = 64

// pad is a puzzle in SudokuPad's own format, and a [canvas]. Places are a row and a
// column, counted in cells from the top left corner.
type pad struct {
	Cells     [][]padCell    `json:"cells"`
	Regions   [][][2]int     `json:"regions"`
	Cages     []padCage      `json:"cages,omitempty"`
	Lines     []padLine      `json:"lines,omitempty"`
	Underlays []padShape     `json:"underlays,omitempty"`
	Overlays  []padShape     `json:"overlays,omitempty"`
	Metadata  padDescription `json:"metadata"`
}

type padCell struct {
	Value string `json:"value,omitempty"`
}

type padCage struct {
	Cells  [][2]int `json:"cells"`
	Value  string   `json:"value,omitempty"`
	Unique bool     `json:"unique,omitempty"`
	Hidden bool     `json:"hidden,omitempty"`
}

type padLine struct {
	WayPoints [][2]float64 `json:"wayPoints"`
	Colour    string       `json:"color"`
	Thickness float64      `json:"thickness"`
}

type padShape struct {
	Centre   [2]float64 `json:"center"`
	Width    float64    `json:"width"`
	Height   float64    `json:"height"`
	Rounded  bool       `json:"rounded"`
	Angle    float64    `json:"angle,omitempty"`
	Fill     string     `json:"backgroundColor,omitempty"`
	Outline  string     `json:"borderColor,omitempty"`
	Text     string     `json:"text,omitempty"`
	Ink      string     `json:"color,omitempty"`
	FontSize float64    `json:"fontSize,omitempty"`
}

type padDescription struct {
	Title    string `json:"title,omitempty"`
	Author   string `json:"author,omitempty"`
	Rules    string `json:"rules"`
	Solution string `json:"solution,omitempty"`
	// Unlined stops the player from checking whole rows and columns.
	Unlined bool `json:"norowcol,omitempty"`
}

// AppendSudokuPad adds a link that plays in SudokuPad, on a line of its own. It holds
// f-puzzles' format where that can hold the puzzle, since other solvers read that too.
func AppendSudokuPad(text []byte, f variant.Entry) ([]byte, error) {
	if link, err := variant.AppendPadLink(text, f); err == nil {
		return link, nil
	}
	p := f.Puzzle
	if err := variant.Playable(p); err != nil {
		return nil, err
	}
	drawn := newPad(p)
	m := marker{drawn, p}
	m.drawTints()
	m.drawRuleLines()
	m.drawRuleMarks()
	drawn.drawGaps(p.Shape)
	drawn.drawPencilMarks(p)
	body, err := json.Marshal(drawn)
	if err != nil {
		return nil, err
	}
	return variant.AppendDrawnLink(text, body, p)
}

func newPad(p *grid.Puzzle) *pad {
	drawn := &pad{Cells: make([][]padCell, p.Rows), Regions: [][][2]int{}}
	var solution strings.Builder
	for row := range drawn.Cells {
		drawn.Cells[row] = make([]padCell, p.Columns)
		for column := range drawn.Cells[row] {
			if given := p.Givens[row][column]; given != 0 {
				drawn.Cells[row][column].Value = strconv.Itoa(p.Digit(given))
			}
			if p.Notes.Solution != nil {
				solution.WriteByte(solutionDigit(p.Shape, p.Notes.Solution[row][column]))
			}
		}
	}
	for _, box := range p.Boxes() {
		drawn.Regions = append(drawn.Regions, places(box.Cells))
	}
	unlined := p.Subgrids != nil || p.Free || p.RowsOnly
	if unlined {
		for _, house := range p.Houses() {
			drawn.Cages = append(drawn.Cages, padCage{Cells: places(house.Cells), Unique: house.Max == 1, Hidden: true})
		}
	}
	rules := strings.TrimSpace(p.Notes.Prose + "\n\n" + strings.Join(variant.Legend(p, nil), "\n"))
	drawn.Metadata = padDescription{p.Notes.Title, p.Notes.Author, rules, solution.String(), unlined}
	return drawn
}

// solutionDigit has . for a cell that stays blank, and ? for a digit that needs two characters.
func solutionDigit(shape grid.Shape, value int) byte {
	switch digit := strconv.Itoa(shape.Digit(value)); {
	case value == 0:
		return '.'
	case len(digit) == 1:
		return digit[0]
	}
	return '?'
}

// drawGaps covers the cells between overlapping grids.
func (d *pad) drawGaps(s grid.Shape) {
	for i := range s.Rows * s.Columns {
		if cell := (grid.Cell{Row: i / s.Columns, Column: i % s.Columns}); !s.Has(cell) {
			d.shape(shape{at: middle(cell), width: cellSize, height: cellSize, fill: "FFFFFF"})
		}
	}
}

// drawPencilMarks writes pencil marks as text, which a player cannot rub out.
func (d *pad) drawPencilMarks(p *grid.Puzzle) {
	for i, values := range pencilMarksOf(p) {
		var digits []string
		for _, value := range values {
			digits = append(digits, strconv.Itoa(p.Digit(value)))
		}
		if words := strings.Join(digits, " "); words != "" {
			at := middle(grid.Cell{Row: i / p.Columns, Column: i % p.Columns}).towards(grid.Cell{Row: 1}, bulb-2)
			d.label(at, min(clueFont, 2*cellSize/float64(len(words))), variant.DarkGrey, words)
		}
	}
}

func places(cells []grid.Cell) [][2]int {
	all := make([][2]int, len(cells))
	for i, cell := range cells {
		all[i] = [2]int{cell.Row, cell.Column}
	}
	return all
}

// inCells turns a picture's length into cells, to three decimals.
func inCells(length float64) float64 { return math.Round(1000*length/cellSize) / 1000 }

func (a point) place() [2]float64 { return [2]float64{inCells(a.y), inCells(a.x)} }

// padColour spells out a colour of three digits, and keeps none empty.
func padColour(colour string) string {
	switch len(colour) {
	case 0:
		return ""
	case len("rgb"):
		return fmt.Sprintf("#%c%[1]c%c%[2]c%c%[3]c", colour[0], colour[1], colour[2])
	}
	return "#" + colour
}

func (d *pad) tint(cells []grid.Cell, colour string) {
	for _, at := range centres(cells) {
		d.Underlays = append(d.Underlays, padShape{Centre: at.place(), Width: 1, Height: 1, Fill: padColour(colour)})
	}
}

func (d *pad) polyline(colour string, width float64, points ...point) {
	line := padLine{Colour: padColour(colour), Thickness: math.Round(padPixels * inCells(width))}
	for _, at := range points {
		line.WayPoints = append(line.WayPoints, at.place())
	}
	d.Lines = append(d.Lines, line)
}

func (d *pad) shape(s shape) {
	d.Overlays = append(d.Overlays, padShape{
		Centre: s.at.place(), Width: inCells(s.width), Height: inCells(s.height), Rounded: s.round, Angle: s.angle,
		Fill: padColour(s.fill), Outline: padColour(s.outline),
	})
}

func (d *pad) label(at point, size float64, colour, words string) {
	const backing = 0.25 // of a cell; SudokuPad centres a text on a shape
	d.Overlays = append(d.Overlays, padShape{
		Centre: at.place(), Width: backing, Height: backing, Text: words, Ink: padColour(colour), FontSize: math.Round(padPixels * inCells(size)),
	})
}

func (d *pad) cage(cells []grid.Cell, sum string) {
	d.Cages = append(d.Cages, padCage{Cells: places(cells), Value: sum})
}
