package oracle

import (
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
)

// VariantShape draws a small shape: with boxes or none, a jigsaw, or two grids
// that overlap.
func VariantShape() *rapid.Generator[grid.Shape] {
	return rapid.Map(rapid.SampledFrom(variantBoards), func(b board) grid.Shape { return b.shape })
}

// Variant draws a rule of one kind. It is well formed for some shapes, though
// not always for this one. Its cells may lie anywhere, and may repeat.
func Variant(shape grid.Shape, kind grid.Kind) *rapid.Generator[grid.Rule] {
	cell := rapid.SampledFrom(shape.AllCells())
	return rapid.Custom(func(t *rapid.T) grid.Rule {
		rule := grid.Rule{Kind: kind, Cells: rapid.SliceOfN(cell, 1, 5).Draw(t, "cells")}
		number := func(least, most int) []int { return []int{rapid.IntRange(least, most).Draw(t, "value")} }
		switch kind {
		case grid.Difference, grid.Ratio, grid.XV:
			rule.Cells, rule.Values = []grid.Cell{rule.Cells[0], cell.Draw(t, "other")}, number(0, 3)
			if kind == grid.XV {
				rule.Values = []int{5 + rule.Values[0]/3*5}
			}
		case grid.Whispers, grid.Lockout, grid.Skyscraper:
			rule.Values = number(0, 3)
		case grid.Cage, grid.XSum, grid.Sandwich:
			rule.Values = number(0, len(rule.Cells)*shape.Values*2/3+1)
		case grid.Allow, grid.Forbid, grid.Quadruple, grid.Count:
			rule.Values = rapid.SliceOfN(rapid.IntRange(1, shape.Values), 1, 3).Draw(t, "values")
		case grid.Arrow:
			rule.Others = rapid.SliceOfN(cell, 1, 2).Draw(t, "bulb")
		case grid.Clone:
			rule.Others = rapid.SliceOfN(cell, len(rule.Cells), len(rule.Cells)).Draw(t, "copy")
		case grid.NonConsecutive, grid.AntiRatio, grid.AntiXV:
			rule.Cells, rule.Others = mostEdges(t, shape)
			if kind == grid.AntiRatio {
				rule.Values = append(number(2, 3), number(3, 4)...)
			}
		default:
			if kind.Global() {
				rule.Cells = nil
			}
			drawGeneral(t, shape, &rule)
		}
		if kind == grid.Count || kind == grid.Balance {
			rule.Min, rule.Max = number(0, 1)[0], number(1, 2)[0]
		}
		return rule
	})
}

// mostEdges spares enough edges that a small grid keeps some solutions.
func mostEdges(t *rapid.T, shape grid.Shape) (cells, others []grid.Cell) {
	for _, cell := range shape.Cells() {
		for _, other := range []grid.Cell{{Row: cell.Row + 1, Column: cell.Column}, {Row: cell.Row, Column: cell.Column - 1}} {
			if shape.Has(other) && rapid.IntRange(0, 7).Draw(t, "spared") < 7 {
				cells, others = append(cells, cell), append(others, other)
			}
		}
	}
	return cells, others
}

// LooseVariant draws a 4x4 with one variant rule, and that many empty cells.
func LooseVariant(blanks int) *rapid.Generator[*grid.Puzzle] {
	return rapid.Custom(func(t *rapid.T) *grid.Puzzle {
		shape := grid.Square(4)
		puzzle := Blanked(shape, blanks, rapid.Uint64().Draw(t, "seed"))
		puzzle.Add(Variant(shape, rapid.SampledFrom(grid.Kinds()).Draw(t, "kind")).Draw(t, "rule"))
		if puzzle.Validate() != nil {
			t.Skip("the rule does not suit the shape")
		}
		return puzzle
	})
}
