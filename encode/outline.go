package encode

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// An outline needs a bit of a word for each value, and a search copies all the
// cells at each guess.
const (
	maxOutlineValues = 32
	maxOutlineCells  = 2048
)

// Outline states a puzzle for a search that works on whole cells, and not on single
// candidates. A cell is given by its [Outline.Index], and value v is bit v-1 of a set.
type Outline struct {
	// Candidates has the values of each cell. A gap has the value 1.
	Candidates []uint32
	// Distinct lists the sets of cells that differ.
	Distinct [][]int32
	Sums     []CellSum
	Sets     []CellSets
	Patterns []CellPatterns
	// Formula has the remaining rules. It does not say that a cell has one value.
	Formula *sat.Formula
	Map     *Map

	columns int
}

// CellSum says that the values in its parts, each times its weight, add up to a
// total from Min to Max, whenever all the literals of If hold.
type CellSum struct {
	Parts    []SumPart
	Min, Max int
	If       []sat.Lit
	// Implied is set if the sum follows from the other rules.
	Implied bool
}

// CellSets says that its cells hold one of the sets of values, each value once,
// whenever all the literals of If hold.
type CellSets struct {
	Cells []int32
	// Sets has from 1 to 32.
	Sets []uint32
	If   []sat.Lit
}

// CellPatterns says that there is a pattern which gives each of its cells a set that
// has its value, whenever all the literals of If hold. The cells hold every value once.
type CellPatterns struct {
	Cells    []int32
	Patterns [][]uint32
	If       []sat.Lit
}

// Index numbers the cells in reading order.
func (o *Outline) Index(cell grid.Cell) int32 { return int32(cell.Row*o.columns + cell.Column) }

func (o *Outline) indices(cells []grid.Cell) []int32 {
	indices := make([]int32, len(cells))
	for i, cell := range cells {
		indices[i] = o.Index(cell)
	}
	return indices
}

// HasOutline reports whether the puzzle is small enough for [Reduced.Outline].
func (r *Reduced) HasOutline() bool {
	return r.Puzzle.Values <= maxOutlineValues && len(r.fixed) <= maxOutlineCells
}

// HasConnected reports whether the puzzle has areas that must be connected, other
// than in a choice of rules.
func (r *Reduced) HasConnected() bool {
	return slices.ContainsFunc(r.rules, func(rule grid.Rule) bool { return rule.Kind == grid.Connected || rule.Kind == foundRegions })
}

// Outline states a puzzle that has an outline, and that presolve has not refuted.
// It fails as [Reduced.Formula] does.
func (r *Reduced) Outline(ctx context.Context) (*Outline, error) {
	o := &Outline{Candidates: slices.Repeat([]uint32{1}, len(r.fixed)), columns: r.Puzzle.Columns}
	b := r.newBuilder(ctx)
	b.outline, o.Formula = o, b.formula
	o.Map = &Map{Fixed: r.Fixed(), Candidates: b.declare()}
	o.Formula.Groups = nil
	for index := range r.cells() {
		o.Candidates[index] = uint32(r.set(index)[0])
	}
	for _, house := range r.Houses {
		if house.Max == 1 && (house.Min == 0 || b.whole(house)) {
			o.Distinct = append(o.Distinct, o.indices(house.Cells))
		} else {
			b.house(house)
		}
	}
	b.encodeAll(slices.Values(r.rules))
	stated := len(o.Sums)
	err := b.derive()
	for i := range o.Sums[stated:] {
		o.Sums[stated+i].Implied = true
	}
	return o, err
}
