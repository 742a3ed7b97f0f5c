package iss

import (
	"maps"
	"slices"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// Writing the rules that cover the whole grid. ISS has their names only at the
// top level of an ordinary grid, so elsewhere they are spelled out.

func (w *writer) wholeGrid(r grid.Rule) []constraint {
	if r.Kind.Takes(grid.PartExceptions) {
		return w.negative(r)
	}
	if r.Kind == grid.Diagonals {
		return w.each([]grid.Rule{{Kind: grid.RisingDiagonal}, {Kind: grid.FallingDiagonal}})
	}
	usualBoxes := w.sameRegions && w.Box == w.defaultBox() && w.Box != grid.Box{} && w.Rows == w.Columns
	names := map[grid.Kind]constraint{
		grid.RisingDiagonal:  spell("Diagonal", "1"),
		grid.FallingDiagonal: spell("Diagonal", "-1"),
		grid.AntiKnight:      spell("AntiKnight"),
		grid.AntiKing:        spell("AntiKing"),
	}
	if usualBoxes {
		names[grid.Disjoint] = spell("DisjointSets")
	}
	if usualBoxes && w.Box == w.windowSize() {
		names[grid.Windoku] = spell("Windoku")
	}
	if name, named := names[r.Kind]; named && w.depth == 0 && !w.raw {
		return []constraint{name}
	}
	switch {
	case r.Kind == grid.AntiKnight:
		return w.allDifferent(w.steps(step{1, -2}, step{1, 2}, step{2, -1}, step{2, 1})...)
	case r.Kind == grid.AntiKing:
		return w.allDifferent(w.steps(step{1, -1}, step{1, 1})...)
	case w.Subgrids != nil:
	case r.Kind == grid.RisingDiagonal:
		return w.allDifferent(w.ray(grid.Cell{Column: w.Columns - 1}, step{1, -1}))
	case r.Kind == grid.FallingDiagonal:
		return w.allDifferent(w.ray(grid.Cell{}, step{1, 1}))
	case r.Kind == grid.Windoku:
		return w.allDifferent(w.windows(w.Box)...)
	case r.Kind == grid.Disjoint:
		return w.allDifferent(variant.SameRanks(variant.CellsOf(w.Boxes()))...)
	}
	return w.refuse(r)
}

// steps lists every two cells of the grid that are one of these steps apart.
func (b *board) steps(steps ...step) [][]grid.Cell {
	var pairs [][]grid.Cell
	for _, cell := range b.Cells() {
		for _, by := range steps {
			if other, ok := b.move(cell, by); ok {
				pairs = append(pairs, []grid.Cell{cell, other})
			}
		}
	}
	return pairs
}

// An edgeSet has each of its edges in both directions.
type edgeSet map[[2]grid.Cell]bool

func (w *writer) addEdge(edges edgeSet, x, y grid.Cell) {
	if w.Has(x) && w.shareSide(x, y) {
		edges[[2]grid.Cell{x, y}] = true
		edges[[2]grid.Cell{y, x}] = true
	}
}

func (w *writer) spared(r grid.Rule) edgeSet {
	edges := edgeSet{}
	for i, cell := range r.Cells {
		w.addEdge(edges, cell, r.Others[i])
	}
	return edges
}

func (w *writer) negative(r grid.Rule) []constraint {
	spared := w.spared(r)
	if strict, stated := w.strict[r.Kind]; stated && maps.Equal(strict, spared) && bansUsualRatio(r) {
		return nil
	}
	if r.Kind == grid.NonConsecutive && len(spared) == 0 && w.depth == 0 {
		return []constraint{spell("AntiConsecutive")}
	}
	allowed := func(x, y int) bool {
		switch r.Kind {
		case grid.NonConsecutive:
			return abs(x-y) != 1
		case grid.AntiXV:
			return x+y != 5 && x+y != 10
		default:
			return !slices.ContainsFunc(r.Values, func(ratio int) bool { return inRatio(x, y, ratio) })
		}
	}
	edges := slices.DeleteFunc(w.steps(step{0, 1}, step{1, 0}), func(edge []grid.Cell) bool { return spared[[2]grid.Cell(edge)] })
	return w.pair(allowed, edges...)
}

func bansUsualRatio(r grid.Rule) bool {
	return r.Kind != grid.AntiRatio || slices.Equal(r.Values, []int{2})
}

// strictRules returns StrictKropki and StrictXV, where the puzzle has negative
// rules that spare just the edges which ISS will see marked.
func (w *writer) strictRules() []constraint {
	var top []grid.Rule
	for _, statement := range w.puzzle.Statements {
		top = append(top, statement.Rules...)
	}
	var constraints []constraint
	for _, strict := range []struct {
		name        string
		marks, bans []grid.Kind
	}{
		{"StrictKropki", []grid.Kind{grid.Difference, grid.Ratio}, []grid.Kind{grid.NonConsecutive, grid.AntiRatio}},
		{"StrictXV", []grid.Kind{grid.XV}, []grid.Kind{grid.AntiXV}},
	} {
		marks, certain := findMarks(top, strict.marks)
		marked := edgeSet{}
		for _, mark := range marks {
			if w.dotName(mark) != "" {
				w.addEdge(marked, mark.Cells[0], mark.Cells[1])
			}
		}
		lacks := func(kind grid.Kind) bool {
			return !slices.ContainsFunc(top, func(r grid.Rule) bool { return r.Kind == kind && bansUsualRatio(r) && maps.Equal(w.spared(r), marked) })
		}
		if !certain || slices.ContainsFunc(strict.bans, lacks) {
			continue
		}
		constraints = append(constraints, spell(strict.name))
		for _, kind := range strict.bans {
			w.strict[kind] = marked
		}
	}
	return constraints
}
