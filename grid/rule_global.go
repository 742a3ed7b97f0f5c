package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The rules that cover the whole grid. The first five hold in each subgrid.
const (
	// Diagonals: no value repeats on either long diagonal.
	Diagonals Kind = "diagonal"
	// RisingDiagonal: no value repeats from bottom left to top right.
	RisingDiagonal Kind = "diagonal+"
	// FallingDiagonal: no value repeats from top left to bottom right.
	FallingDiagonal Kind = "diagonal-"
	// Windoku: no value repeats in the box-sized windows that lie one cell from
	// the edge and from each other.
	Windoku Kind = "windoku"
	// Disjoint: cells at the same place in their boxes differ. In a region, the
	// place is the rank in reading order.
	Disjoint Kind = "disjoint"
	// AntiKnight: cells a knight's move apart differ.
	AntiKnight Kind = "antiknight"
	// AntiKing: diagonal neighbours differ.
	AntiKing Kind = "antiking"
)

// The negative rules, on cells that share an edge. The edge between Cells[i]
// and Others[i] is exempt.
const (
	// NonConsecutive: neighbours do not differ by 1.
	NonConsecutive Kind = "nonconsecutive"
	// AntiRatio: neighbours are in none of the ratios 1:Values[i].
	AntiRatio Kind = "antiratio"
	// AntiXV: neighbours add up to neither 5 nor 10.
	AntiXV Kind = "antixv"
)

var globalKinds = []Kind{Diagonals, RisingDiagonal, FallingDiagonal, Windoku, Disjoint, AntiKnight, AntiKing, NonConsecutive, AntiRatio, AntiXV}

// GlobalRules lists the kinds that cover the whole grid.
func GlobalRules() []Kind { return slices.Clone(globalKinds) }

// ParseGlobalRule returns the whole-grid rule of that name, with no exempt
// edges. Letter case, and hyphens inside the name, do not matter.
func ParseGlobalRule(name string) (Rule, error) {
	tidy := strings.NewReplacer("anti-", "anti", "non-", "non", " ", "").Replace(strings.ToLower(name))
	rule := Rule{Kind: Kind(tidy)}
	if rule.Kind == AntiRatio {
		rule.Values = []int{2}
	}
	if !slices.Contains(globalKinds, rule.Kind) {
		return Rule{}, fmt.Errorf("%q is not a whole-grid rule: choose from %s", name, strings.ReplaceAll(strings.Trim(fmt.Sprint(globalKinds), "[]"), " ", ", "))
	}
	return rule, nil
}

var globalMeanings = map[Kind]meaning{
	Diagonals:       {all(bare, squares), func(r Rule, s Shape, g Grid) bool { return rising(r, s, g) && falling(r, s, g) }},
	RisingDiagonal:  {all(bare, squares), rising},
	FallingDiagonal: {all(bare, squares), falling},
	Windoku:         {all(bare, squares, squareBoxes), windoku},
	Disjoint:        {all(bare, squares, boxed), disjoint},
	AntiKnight: {bare, func(_ Rule, s Shape, g Grid) bool {
		return s.everyStep([]Cell{{1, -2}, {1, 2}, {2, -1}, {2, 1}}, func(a, b Cell) bool { return g.At(a) != g.At(b) })
	}},
	AntiKing: {bare, func(_ Rule, s Shape, g Grid) bool {
		return s.everyStep([]Cell{{1, -1}, {1, 1}}, func(a, b Cell) bool { return g.At(a) != g.At(b) })
	}},
	NonConsecutive: {all(paired, clues(0, 0)), noEdge(func(_ Rule, low, high int) bool { return high-low == 1 })},
	AntiXV:         {all(paired, clues(0, 0)), noEdge(func(_ Rule, low, high int) bool { return low+high == 5 || low+high == 10 })},
	AntiRatio: {all(paired, clues(1, MaxSide)), noEdge(func(r Rule, low, high int) bool {
		return high%low == 0 && slices.Contains(r.Values, high/low)
	})},
}

func rising(_ Rule, s Shape, g Grid) bool {
	return s.distinctBy(g, func(local, _ Cell) (int, bool) { return 0, local.Row+local.Column == s.Values-1 })
}

func falling(_ Rule, s Shape, g Grid) bool {
	return s.distinctBy(g, func(local, _ Cell) (int, bool) { return 0, local.Row == local.Column })
}

func windoku(_ Rule, s Shape, g Grid) bool {
	period := s.Box.Rows + 1
	return s.distinctBy(g, func(local, _ Cell) (int, bool) {
		return local.Row/period*period + local.Column/period, local.Row%period != 0 && local.Column%period != 0
	})
}

func disjoint(_ Rule, s Shape, g Grid) bool {
	if s.Box != (Box{}) {
		return s.distinctBy(g, func(local, _ Cell) (int, bool) {
			return local.Row%s.Box.Rows*s.Box.Columns + local.Column%s.Box.Columns, true
		})
	}
	ranks := map[Cell]int{}
	for _, region := range s.regionHouses() {
		for rank, cell := range region.Cells {
			ranks[cell] = rank
		}
	}
	return s.distinctBy(g, func(_, cell Cell) (int, bool) {
		rank, inRegion := ranks[cell]
		return rank, inRegion
	})
}

// distinctBy reports whether, in each subgrid, cells of the same class differ.
// classify gets a cell as counted within its subgrid, and within the whole.
func (s Shape) distinctBy(g Grid, classify func(local, cell Cell) (class int, counts bool)) bool {
	for _, corner := range s.corners() {
		seen := map[[2]int]bool{}
		for i := range s.Values * s.Values {
			local := Cell{i / s.Values, i % s.Values}
			cell := corner.plus(local)
			if class, counts := classify(local, cell); counts {
				if seen[[2]int{class, g.At(cell)}] {
					return false
				}
				seen[[2]int{class, g.At(cell)}] = true
			}
		}
	}
	return true
}

func (c Cell) plus(step Cell) Cell { return Cell{c.Row + step.Row, c.Column + step.Column} }

// everyStep reports whether every two cells that are a step apart pass a test.
func (s Shape) everyStep(steps []Cell, test func(a, b Cell) bool) bool {
	for i := range s.Rows * s.Columns {
		cell := Cell{i / s.Columns, i % s.Columns}
		for _, step := range steps {
			if other := cell.plus(step); s.Has(cell) && s.Has(other) && !test(cell, other) {
				return false
			}
		}
	}
	return true
}

func noEdge(banned func(r Rule, low, high int) bool) func(Rule, Shape, Grid) bool {
	return func(r Rule, s Shape, g Grid) bool {
		exempt := map[[2]Cell]bool{}
		for i, cell := range r.Cells {
			exempt[[2]Cell{cell, r.Others[i]}], exempt[[2]Cell{r.Others[i], cell}] = true, true
		}
		return s.everyStep([]Cell{{0, 1}, {1, 0}}, func(a, b Cell) bool {
			return !banned(r, min(g.At(a), g.At(b)), max(g.At(a), g.At(b))) || exempt[[2]Cell{a, b}]
		})
	}
}

func bare(r Rule, _ Shape) error {
	if len(r.Cells)+len(r.Others)+len(r.Values) > 0 {
		return errors.New("this rule covers the whole grid, and takes no cells or values")
	}
	return nil
}

func squares(_ Rule, s Shape) error {
	if rows, columns := s.span(); rows != s.Values || columns != s.Values || s.RowsOnly {
		return errors.New("this rule needs a square grid whose rows and columns hold each value once")
	}
	return nil
}

func squareBoxes(_ Rule, s Shape) error {
	if s.Box == (Box{}) || s.Box.Rows != s.Box.Columns {
		return errors.New("this rule needs square boxes")
	}
	return nil
}

func boxed(_ Rule, s Shape) error {
	if s.Box == (Box{}) && s.Regions == nil {
		return errors.New("this rule needs boxes or regions")
	}
	for _, corner := range s.Subgrids {
		if s.Regions == nil && (corner.Row%s.Box.Rows != 0 || corner.Column%s.Box.Columns != 0) {
			return errors.New("this rule needs subgrids whose boxes line up")
		}
	}
	return nil
}

// boxOf lists the cells of a cell's box or region in reading order, or nil.
// The shape must be boxed.
func (s Shape) boxOf(cell Cell) []Cell {
	var cells []Cell
	if s.Regions == nil {
		corner := Cell{cell.Row - cell.Row%s.Box.Rows, cell.Column - cell.Column%s.Box.Columns}
		for i := range s.Values {
			cells = append(cells, corner.plus(Cell{i / s.Box.Columns, i % s.Box.Columns}))
		}
		return cells
	}
	for row, regions := range s.Regions {
		for column, region := range regions {
			if region != 0 && region == s.Regions.At(cell) {
				cells = append(cells, Cell{row, column})
			}
		}
	}
	return cells
}
