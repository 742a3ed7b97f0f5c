package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// This file makes a picture a [canvas].

func (p *picture) marker() marker { return marker{p, p.Puzzle} }

func (p *picture) drawTints()     { p.marker().drawTints() }
func (p *picture) drawRuleLines() { p.marker().drawRuleLines() }
func (p *picture) drawRuleMarks() { p.marker().drawRuleMarks() }

// framed scales a picture into its own place if clues stand around the grid.
func (p *picture) framed() string {
	puzzle := p.Puzzle
	if !p.marker().reachesOutside() {
		return p.String()
	}
	side := float64(min(puzzle.Rows, puzzle.Columns))
	return fmt.Sprintf(`<g transform="scale(%.4g) translate(%d %[2]d)">`+"\n%s</g>\n", side/(side+2), cellSize, p.String())
}

func paint(colour string) string {
	if colour == "" {
		return "none"
	}
	return "#" + colour
}

func (p *picture) tint(cells []grid.Cell, colour string) {
	p.printf(`<path fill="#%s" d="`, colour)
	for _, cell := range cells {
		p.printf("M%d %dh%[3]dv%[3]dh-%[3]dz", cell.Column*cellSize, cell.Row*cellSize, cellSize)
	}
	p.printf("\"/>\n")
}

func (p *picture) polyline(colour string, width float64, points ...point) {
	p.printf(`<polyline points="%s" fill="none" stroke="%s" stroke-width="%.3g" stroke-linecap="round" stroke-linejoin="round"/>`+"\n",
		strings.Trim(fmt.Sprint(points), "[]"), paint(colour), width)
}

func (p *picture) shape(s shape) {
	corner := 0.0
	if s.round {
		corner = min(s.width, s.height) / 2
	}
	p.printf(`<rect x="%.6g" y="%.6g" width="%.4g" height="%.4g" rx="%.4g" fill="%s" stroke="%s" stroke-width="1.5"`,
		s.at.x-s.width/2, s.at.y-s.height/2, s.width, s.height, corner, paint(s.fill), paint(s.outline))
	if s.angle != 0 {
		p.printf(` transform="rotate(%.4g %v)"`, s.angle, s.at)
	}
	p.printf("/>\n")
}

// label centres words on a point. Black ones get a halo that hides lines beneath.
func (p *picture) label(at point, size float64, colour, words string) {
	halo := ""
	if colour == "000" {
		halo = ` stroke="#fff" stroke-width="3" paint-order="stroke"`
	}
	p.printf(`<text x="%.6g" y="%.6g" font-size="%.3g" text-anchor="middle" fill="#%s"%s>%s</text>`+"\n", at.x, at.y+0.36*size, size, colour, halo, Escaped(words))
}

// pencilMarksOf returns the values that pencil marks leave to each cell in reading order, or nil.
func pencilMarksOf(puzzle *grid.Puzzle) (marks [][]int) {
	for _, rule := range variant.RulesOf(puzzle, grid.Allow) {
		if !variant.IsPencilMark(puzzle.Shape, rule) {
			continue
		}
		if marks == nil {
			marks = make([][]int, puzzle.Rows*puzzle.Columns)
		}
		at := rule.Cells[0].Row*puzzle.Columns + rule.Cells[0].Column
		earlier := marks[at]
		marks[at] = slices.DeleteFunc(slices.Clone(rule.Values), func(value int) bool { return earlier != nil && !slices.Contains(earlier, value) })
	}
	return marks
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
