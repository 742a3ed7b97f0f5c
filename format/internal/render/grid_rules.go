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

// Rules are drawn as setters draw them, in tints that leave the values legible.
const (
	ruleGrey  = "CFCFCF"
	darkGrey  = "808080"
	houseTint = "E4E4F4"
	clueFont  = 10
	cageInset = 4
	bulb      = 15
)

type lineStyle struct {
	colour string
	width  int
	// first and last are the radii of discs at the ends, which are hollow or not.
	first, last int
	hollow      bool
}

var lineStyles = map[grid.Kind]lineStyle{
	grid.Thermometer:     {colour: ruleGrey, width: 12, first: bulb},
	grid.SlowThermometer: {colour: ruleGrey, width: 12, first: bulb, hollow: true},
	grid.Palindrome:      {colour: ruleGrey, width: 7},
	grid.Between:         {darkGrey, 2, bulb, bulb, true},
	grid.DoubleArrow:     {"C77F3E", 2, bulb, bulb, true},
	grid.Lockout:         {"8FB4F0", 4, bulb, bulb, true},
	grid.Renban:          {colour: "F3B0F3", width: 9},
	grid.Whispers:        {colour: "93EA93", width: 9},
	grid.RegionSum:       {colour: "9BDDF8", width: 9},
	grid.Entropic:        {colour: "FFCDAA", width: 9},
	grid.Modular:         {colour: "8FD6C8", width: 9},
	grid.Nabner:          {colour: "E9D36E", width: 9},
	grid.Zipper:          {colour: "C9B4F0", width: 9},
}

var tints = map[grid.Kind]string{
	grid.Distinct: houseTint, grid.Clone: "E2F0D9", grid.Minimum: ruleGrey, grid.Maximum: ruleGrey,
	grid.ColumnIndexer: "F8D4D4", grid.RowIndexer: "D4E6F8", grid.BoxIndexer: "D4F0D4",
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

// rulesOf lists the rules that a picture shows.
func rulesOf(puzzle *grid.Puzzle) (rules []grid.Rule) {
	for _, statement := range puzzle.Statements {
		for _, rule := range statement.Rules {
			if drawn(puzzle.Shape, rule) {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// markedKinds are drawn, though neither as lines nor as tints.
var markedKinds = []grid.Kind{
	grid.Arrow, grid.Odd, grid.Even, grid.Diagonals, grid.RisingDiagonal, grid.FallingDiagonal, grid.Windoku,
	grid.Cage, grid.Difference, grid.Ratio, grid.XV, grid.Quadruple, grid.CountingCircles,
}

func drawn(shape grid.Shape, rule grid.Rule) bool {
	for cell := range rule.AllCells() {
		if !shape.Has(cell) {
			return false
		}
	}
	_, isLine := lineStyles[rule.Kind]
	_, _, outside := outsideClue(shape, rule)
	return isLine || outside || tints[rule.Kind] != "" || slices.Contains(markedKinds, rule.Kind)
}

var outsideKinds = []grid.Kind{grid.Sum, grid.Sandwich, grid.XSum, grid.Skyscraper}

// outsideClue finds where a clue stands beside the grid, and which way it looks.
func outsideClue(shape grid.Shape, rule grid.Rule) (from, step grid.Cell, found bool) {
	if !slices.Contains(outsideKinds, rule.Kind) || rule.Weights != nil || rule.Compare != grid.Equal {
		return from, step, false
	}
	return variant.OutsideClue(shape, rule)
}

// framed scales a picture into its own place if clues stand around the grid.
func (p *picture) framed() string {
	puzzle := p.Puzzle
	if !slices.ContainsFunc(rulesOf(puzzle), func(rule grid.Rule) bool {
		_, _, found := outsideClue(puzzle.Shape, rule)
		return found
	}) {
		return p.String()
	}
	side := float64(min(puzzle.Rows, puzzle.Columns))
	return fmt.Sprintf(`<g transform="scale(%.4g) translate(%d %[2]d)">`+"\n%s</g>\n", side/(side+2), cellSize, p.String())
}

// drawTints goes under everything else.
func (p *picture) drawTints() {
	shape := p.Puzzle.Shape
	for _, rule := range rulesOf(p.Puzzle) {
		if tint, tinted := tints[rule.Kind]; tinted {
			p.tint(slices.Concat(rule.Cells, rule.Others), tint)
		}
		if rule.Kind == grid.Windoku {
			for _, corner := range subgridCorners(shape) {
				p.printf(`<g transform="translate(%d %d)">`, corner.Column*cellSize, corner.Row*cellSize)
				p.tint(slices.Concat(variant.Windows(shape)...), houseTint)
				p.printf("</g>\n")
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

func (p *picture) tint(cells []grid.Cell, colour string) {
	p.printf(`<path fill="#%s" d="`, colour)
	for _, cell := range cells {
		p.printf("M%d %dh%[3]dv%[3]dh-%[3]dz", cell.Column*cellSize, cell.Row*cellSize, cellSize)
	}
	p.printf("\"/>\n")
}

func (p *picture) polyline(colour string, width int, points ...point) {
	p.printf(`<polyline points="%s" fill="none" stroke="#%s" stroke-width="%d" stroke-linecap="round" stroke-linejoin="round"/>`+"\n",
		strings.Trim(fmt.Sprint(points), "[]"), colour, width)
}

func centres(cells []grid.Cell) []point {
	points := make([]point, len(cells))
	for i, cell := range cells {
		points[i] = middle(cell)
	}
	return points
}

func (p *picture) disc(at point, radius int, fill, outline string) {
	if radius > 0 {
		p.printf(`<circle cx="%.6g" cy="%.6g" r="%d" fill="#%s" stroke="#%s" stroke-width="1.5"/>`+"\n", at.x, at.y, radius, fill, outline)
	}
}

// label centres our own words on a point, with a halo that hides lines beneath.
func (p *picture) label(at point, size int, colour, words string) {
	halo := ""
	if colour == "000" {
		halo = ` stroke="#fff" stroke-width="3" paint-order="stroke"`
	}
	p.printf(`<text x="%.6g" y="%.6g" font-size="%d" text-anchor="middle" fill="#%s"%s>%s</text>`+"\n", at.x, at.y+0.36*float64(size), size, colour, halo, Escaped(words))
}

// drawRuleLines goes under the grid's own lines.
func (p *picture) drawRuleLines() {
	for _, rule := range rulesOf(p.Puzzle) {
		if style, isLine := lineStyles[rule.Kind]; isLine {
			points, fill := centres(rule.Cells), style.colour
			if style.hollow {
				fill = "fff"
			}
			p.polyline(style.colour, style.width, points...)
			p.disc(points[0], style.first, fill, style.colour)
			p.disc(points[len(points)-1], style.last, fill, style.colour)
		}
		switch rule.Kind {
		case grid.Arrow:
			p.arrow(centres(append([]grid.Cell{variant.ArrowStart(rule)}, rule.Cells...))...)
			pill := centres(append(rule.Others[:1:1], rule.Others...))
			p.polyline(darkGrey, 2*bulb+3, pill...)
			p.polyline("fff", 2*bulb, pill...)
		case grid.Odd, grid.Even:
			p.parity(rule)
		case grid.CountingCircles:
			for _, at := range centres(rule.Cells) {
				p.disc(at, bulb, "fff", darkGrey)
			}
		case grid.Diagonals, grid.RisingDiagonal, grid.FallingDiagonal:
			p.diagonals(rule.Kind)
		default:
		}
	}
}

func (p *picture) arrow(points ...point) {
	const barb, spread = 7, 0.6
	tip, tail := points[len(points)-1], points[len(points)-2]
	angle := math.Atan2(tail.y-tip.y, tail.x-tip.x)
	wing := func(turn float64) point {
		return point{tip.x + barb*math.Cos(angle+turn), tip.y + barb*math.Sin(angle+turn)}
	}
	p.polyline(darkGrey, 2, append(points, wing(spread), tip, wing(-spread))...)
}

func (p *picture) parity(rule grid.Rule) {
	for _, at := range centres(rule.Cells) {
		if rule.Kind == grid.Odd {
			p.disc(at, bulb, ruleGrey, ruleGrey)
		} else {
			p.printf(`<rect x="%.6g" y="%.6g" width="%d" height="%[3]d" fill="#%s"/>`+"\n", at.x-bulb, at.y-bulb, 2*bulb, ruleGrey)
		}
	}
}

func (p *picture) diagonals(kind grid.Kind) {
	const colour = "7FB8E6"
	shape := p.Puzzle.Shape
	for _, corner := range subgridCorners(shape) {
		left, top, side := float64(corner.Column*cellSize), float64(corner.Row*cellSize), float64(gridSide(shape)*cellSize)
		if kind != grid.RisingDiagonal {
			p.polyline(colour, 2, point{left, top}, point{left + side, top + side})
		}
		if kind != grid.FallingDiagonal {
			p.polyline(colour, 2, point{left, top + side}, point{left + side, top})
		}
	}
}

// drawRuleMarks goes over the grid's lines.
func (p *picture) drawRuleMarks() {
	for _, rule := range rulesOf(p.Puzzle) {
		clue := strings.Trim(fmt.Sprint(rule.Values), "[]")
		switch at := middle(rule.Cells...); rule.Kind {
		case grid.Cage:
			p.cage(rule.Cells, clue)
		case grid.Difference:
			p.dot(at, "fff", "111", clue, "1")
		case grid.Ratio:
			p.dot(at, "111", "fff", clue, "2")
		case grid.XV:
			p.label(at, clueFont+4, "000", map[string]string{"10": "X", "5": "V"}[clue])
		case grid.Quadruple:
			p.quadruple(at, rule.Values)
		case grid.Minimum, grid.Maximum:
			for _, centre := range centres(rule.Cells) {
				p.label(centre.towards(grid.Cell{Row: 1}, bulb), clueFont-2, "111", string(rule.Kind[:len("min")]))
			}
		default:
			p.outside(rule, clue)
		}
	}
}

// quadruple parts its values with commas only where they may have two digits.
func (p *picture) quadruple(at point, values []int) {
	const largestDigit = 9
	separator := ""
	if p.Puzzle.Digit(p.Puzzle.Values) > largestDigit {
		separator = ","
	}
	digits := make([]string, len(values))
	for i, value := range values {
		digits[i] = strconv.Itoa(p.Puzzle.Digit(value))
	}
	p.disc(at, bulb-3, "fff", "111")
	p.label(at, clueFont-2, "111", strings.Join(digits, separator))
}

// dot shows its number unless that is the usual one.
func (p *picture) dot(at point, fill, ink, clue, usual string) {
	const radius = 5
	if p.disc(at, radius, fill, "111"); clue != usual {
		p.label(at, clueFont-2, ink, clue)
	}
}

func (p *picture) outside(rule grid.Rule, clue string) {
	from, step, found := outsideClue(p.Puzzle.Shape, rule)
	if !found {
		return
	}
	at := middle(from)
	p.label(at, clueFont+5, "000", clue)
	if rule.Kind == grid.Sum {
		p.arrow(at.towards(step, bulb-5), at.towards(step, bulb+3))
	} else {
		p.label(at.towards(grid.Cell{Row: 1}, bulb-3), clueFont-3, darkGrey, string(rule.Kind))
	}
}

// cage draws a dashed line just inside the cells' outline. Each side of a cell
// stops short at an outer corner, and runs on at an inner one.
func (p *picture) cage(cells []grid.Cell, sum string) {
	const half = cellSize / 2
	in := func(cell, step grid.Cell) bool {
		return slices.Contains(cells, grid.Cell{Row: cell.Row + step.Row, Column: cell.Column + step.Column})
	}
	p.printf(`<path class="cage" fill="none" stroke="#000" stroke-dasharray="3 2" d="`)
	for _, cell := range cells {
		for _, out := range []grid.Cell{{Row: -1}, {Row: 1}, {Column: -1}, {Column: 1}} {
			if in(cell, out) {
				continue
			}
			for i, along := range []grid.Cell{{Row: out.Column, Column: out.Row}, {Row: -out.Column, Column: -out.Row}} {
				length := float64(half - cageInset)
				if in(cell, along) {
					if length = half; in(cell, grid.Cell{Row: along.Row + out.Row, Column: along.Column + out.Column}) {
						length += cageInset
					}
				}
				p.printf("%c%v", "ML"[i], middle(cell).towards(out, half-cageInset).towards(along, length))
			}
		}
	}
	p.printf("\"/>\n")
	if sum != "" {
		first := slices.MinFunc(cells, func(a, b grid.Cell) int { return (a.Row-b.Row)*grid.MaxSide + a.Column - b.Column })
		p.label(middle(first).towards(grid.Cell{Row: -1, Column: -1}, half-2*cageInset), clueFont, "000", sum)
	}
}

// Undrawn names the rules that a picture does not show, for its caption. Whole-grid
// rules and clues are spelled out. The others may come by the hundred, so each
// kind is named once.
func Undrawn(puzzle *grid.Puzzle) (names []string) {
	kinds := map[grid.Kind]bool{}
	for _, statement := range puzzle.Statements {
		for _, rule := range statement.Rules {
			pencilMarks := rule.Kind == grid.Allow && len(rule.Cells) == 1 && puzzle.Has(rule.Cells[0])
			switch {
			case pencilMarks || drawn(puzzle.Shape, rule):
			case rule.Kind.Global() || slices.Contains(outsideKinds, rule.Kind):
				names = append(names, puzzle.Describe(rule))
			case !kinds[rule.Kind]:
				names, kinds[rule.Kind] = append(names, string(rule.Kind)), true
			}
		}
	}
	return names
}
