package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// This file draws the marks of rules, in the looks that package variant gives them.

const (
	ruleGrey  = variant.RuleGrey
	darkGrey  = variant.DarkGrey
	clueFont  = 10
	cageInset = 4
	bulb      = 15
)

// canvas is a picture or a SudokuPad drawing. Lengths are a picture's, and a colour
// is its hexadecimal digits, or empty for none.
type canvas interface {
	tint(cells []grid.Cell, colour string)
	polyline(colour string, width float64, points ...point)
	shape(shape)
	label(at point, size float64, colour, words string)
	cage(cells []grid.Cell, sum string)
}

// shape is a rectangle around a point, or a disc or a pill if it is round.
type shape struct {
	at                   point
	width, height, angle float64
	round                bool
	fill, outline        string
}

// marker draws a puzzle's marks on a canvas.
type marker struct {
	canvas
	puzzle *grid.Puzzle
}

func (m marker) disc(at point, radius float64, fill, outline string) {
	m.shape(shape{at: at, width: 2 * radius, height: 2 * radius, round: true, fill: fill, outline: outline})
}

// point is a place in a picture.
type point struct{ x, y float64 }

// middle is the centre of some cells.
func middle(cells ...grid.Cell) (centre point) {
	for _, cell := range cells {
		centre.x += (float64(cell.Column) + 0.5) * cellSize / float64(len(cells))
		centre.y += (float64(cell.Row) + 0.5) * cellSize / float64(len(cells))
	}
	return centre
}

// towards moves a point by some length along a step.
func (a point) towards(step grid.Cell, length float64) point {
	return point{a.x + length*float64(step.Column), a.y + length*float64(step.Row)}
}

func (a point) String() string { return fmt.Sprintf("%.6g %.6g", a.x, a.y) }

// drawnRules lists the rules that a picture shows.
func drawnRules(puzzle *grid.Puzzle) []grid.Rule {
	return slices.DeleteFunc(variant.RulesOf(puzzle), func(rule grid.Rule) bool { return !variant.Drawn(puzzle.Shape, rule) })
}

// drawTints goes under everything else.
func (m marker) drawTints() {
	m.drawColours()
	shape := m.puzzle.Shape
	for _, rule := range drawnRules(m.puzzle) {
		if tint, tinted := variant.Tints[rule.Kind]; tinted {
			m.tint(slices.Concat(rule.Cells, rule.Others), tint)
		}
		if rule.Kind == grid.Windoku {
			for _, corner := range subgridCorners(shape) {
				window := slices.Concat(variant.Windows(shape)...)
				for i, cell := range window {
					window[i] = grid.Cell{Row: corner.Row + cell.Row, Column: corner.Column + cell.Column}
				}
				m.tint(window, variant.HouseTint)
			}
		}
	}
}

func subgridCorners(shape grid.Shape) []grid.Cell {
	if shape.Subgrids == nil {
		return []grid.Cell{{}}
	}
	return shape.Subgrids
}

// gridSide is the side of a square grid, or of each of those that overlap.
func gridSide(shape grid.Shape) int {
	if shape.Subgrids == nil {
		return shape.Rows
	}
	return shape.Values
}

func centres(cells []grid.Cell) []point {
	points := make([]point, len(cells))
	for i, cell := range cells {
		points[i] = middle(cell)
	}
	return points
}

// drawRuleLines goes under the grid's own lines.
func (m marker) drawRuleLines() {
	m.drawSetterLines()
	for _, rule := range drawnRules(m.puzzle) {
		if style, isLine := variant.LineStyles[rule.Kind]; isLine {
			m.line(style, centres(rule.Cells))
		}
		switch rule.Kind {
		case grid.Arrow:
			m.arrow(centres(append([]grid.Cell{variant.ArrowStart(rule)}, rule.Cells...))...)
			pill := centres(append(rule.Others[:1:1], rule.Others...))
			m.polyline(darkGrey, 2*bulb+3, pill...)
			m.polyline("fff", 2*bulb, pill...)
		case grid.Odd, grid.Even:
			m.parity(rule)
		case grid.CountingCircles:
			for _, at := range centres(rule.Cells) {
				m.disc(at, bulb, "fff", darkGrey)
			}
		case grid.Diagonals, grid.RisingDiagonal, grid.FallingDiagonal:
			m.diagonals(rule.Kind)
		default:
		}
	}
}

func (m marker) line(style variant.LineStyle, points []point) {
	fill := style.Colour
	if style.Hollow {
		fill = "fff"
	}
	m.polyline(style.Colour, style.Width*cellSize, points...)
	if style.First {
		m.disc(points[0], bulb, fill, style.Colour)
	}
	if style.Last {
		m.disc(points[len(points)-1], bulb, fill, style.Colour)
	}
}

func (m marker) arrow(points ...point) {
	const barb, spread = 7, 0.6
	tip, tail := points[len(points)-1], points[len(points)-2]
	angle := math.Atan2(tail.y-tip.y, tail.x-tip.x)
	wing := func(turn float64) point {
		return point{tip.x + barb*math.Cos(angle+turn), tip.y + barb*math.Sin(angle+turn)}
	}
	m.polyline(darkGrey, 2, append(points, wing(spread), tip, wing(-spread))...)
}

func (m marker) parity(rule grid.Rule) {
	for _, at := range centres(rule.Cells) {
		if rule.Kind == grid.Odd {
			m.disc(at, bulb, ruleGrey, ruleGrey)
		} else {
			m.shape(shape{at: at, width: 2 * bulb, height: 2 * bulb, fill: ruleGrey})
		}
	}
}

func (m marker) diagonals(kind grid.Kind) {
	const colour = "7FB8E6"
	shape := m.puzzle.Shape
	for _, corner := range subgridCorners(shape) {
		left, top, side := float64(corner.Column*cellSize), float64(corner.Row*cellSize), float64(gridSide(shape)*cellSize)
		if kind != grid.RisingDiagonal {
			m.polyline(colour, 2, point{left, top}, point{left + side, top + side})
		}
		if kind != grid.FallingDiagonal {
			m.polyline(colour, 2, point{left, top + side}, point{left + side, top})
		}
	}
}

// drawRuleMarks goes over the grid's lines.
func (m marker) drawRuleMarks() {
	m.drawSetterMarks()
	for _, rule := range drawnRules(m.puzzle) {
		clue := strings.Trim(fmt.Sprint(rule.Values), "[]")
		switch at := middle(rule.Cells...); rule.Kind {
		case grid.Cage:
			m.cage(rule.Cells, clue)
		case grid.Difference:
			m.dot(at, "fff", "111", clue, "1")
		case grid.Ratio:
			m.dot(at, "111", "fff", clue, "2")
		case grid.XV:
			m.label(at, clueFont+4, "000", map[string]string{"10": "X", "5": "V"}[clue])
		case grid.Quadruple:
			m.quadruple(at, rule.Values)
		case grid.Minimum, grid.Maximum:
			for _, centre := range centres(rule.Cells) {
				m.label(centre.towards(grid.Cell{Row: 1}, bulb), clueFont-2, "111", string(rule.Kind[:len("min")]))
			}
		default:
			m.outside(rule, clue)
		}
	}
}

// quadruple parts its values with commas only where they may have two digits.
func (m marker) quadruple(at point, values []int) {
	const largestDigit = 9
	separator := ""
	if m.puzzle.Digit(m.puzzle.Values) > largestDigit {
		separator = ","
	}
	digits := make([]string, len(values))
	for i, value := range values {
		digits[i] = strconv.Itoa(m.puzzle.Digit(value))
	}
	m.disc(at, bulb-3, "fff", "111")
	m.label(at, clueFont-2, "111", strings.Join(digits, separator))
}

// dot shows its number unless that is the usual one.
func (m marker) dot(at point, fill, ink, clue, usual string) {
	const radius = 5
	if m.disc(at, radius, fill, "111"); clue != usual {
		m.label(at, clueFont-2, ink, clue)
	}
}

func (m marker) outside(rule grid.Rule, clue string) {
	from, step, found := variant.OutsideClue(m.puzzle.Shape, rule)
	if !found {
		return
	}
	at := middle(from)
	m.label(at, clueFont+5, "000", clue)
	if rule.Kind == grid.Sum {
		m.arrow(at.towards(step, bulb-5), at.towards(step, bulb+3))
	} else if tag := variant.ClueTags[rule.Kind]; tag != "" {
		m.label(at.towards(grid.Cell{Row: 1}, bulb-2), clueFont, darkGrey, tag)
	}
}
