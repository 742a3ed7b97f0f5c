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

var hyphenless = strings.NewReplacer("anti-", "anti", "non-", "non", " ", "")

// ParseGlobalRule returns the whole-grid rule of that name, for [Puzzle.Add].
// Letter case, and hyphens inside the name, do not matter.
func ParseGlobalRule(name string) (Rule, error) {
	tidy := hyphenless.Replace(strings.ToLower(name))
	rule := Rule{Kind: Kind(tidy)}
	if !rule.Kind.Global() {
		return Rule{}, fmt.Errorf("%q is not a whole-grid rule: choose from %s", name, strings.ReplaceAll(strings.Trim(fmt.Sprint(GlobalRules()), "[]"), " ", ", "))
	}
	return rule, nil
}

func diagonals(r Rule, s Shape, g Grid) bool { return rising(r, s, g) && falling(r, s, g) }

func rising(_ Rule, s Shape, g Grid) bool {
	side, _ := s.span()
	return s.distinctBy(g, func(local, _ Cell) (int, bool) { return 0, local.Row+local.Column == side-1 })
}

func falling(_ Rule, s Shape, g Grid) bool {
	return s.distinctBy(g, func(local, _ Cell) (int, bool) { return 0, local.Row == local.Column })
}

func windoku(_ Rule, s Shape, g Grid) bool {
	rows, columns := s.span()
	down, across := s.Box.Rows+1, s.Box.Columns+1
	return s.distinctBy(g, func(local, _ Cell) (int, bool) {
		window := Cell{local.Row / down, local.Column / across}
		fits := (window.Row+1)*down < rows && (window.Column+1)*across < columns
		return window.Row*columns + window.Column, fits && local.Row%down != 0 && local.Column%across != 0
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
	rows, columns := s.span()
	for _, corner := range s.corners() {
		seen := map[[2]int]bool{}
		for i := range rows * columns {
			local := Cell{i / columns, i % columns}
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

func differAt(steps ...Cell) check {
	return func(_ Rule, s Shape, g Grid) bool {
		return s.everyStep(steps, func(a, b Cell) bool { return g.At(a) != g.At(b) })
	}
}

func consecutive(_ []int, low, high int) bool       { return high-low == 1 }
func fiveOrTenTogether(_ []int, low, high int) bool { return low+high == 5 || low+high == 10 }

func inListedRatio(ratios []int, low, high int) bool {
	return slices.ContainsFunc(ratios, func(ratio int) bool { return low*ratio == high || high*ratio == low })
}

// noEdge makes the check of a negative rule, from the digits that it bans.
func noEdge(banned func(clues []int, low, high int) bool) check {
	return func(r Rule, s Shape, g Grid) bool {
		exempt := map[[2]Cell]bool{}
		for i, cell := range r.Cells {
			exempt[[2]Cell{cell, r.Others[i]}], exempt[[2]Cell{r.Others[i], cell}] = true, true
		}
		return s.everyStep([]Cell{{0, 1}, {1, 0}}, func(a, b Cell) bool {
			x, y := s.Digit(g.At(a)), s.Digit(g.At(b))
			return !banned(r.Values, min(x, y), max(x, y)) || exempt[[2]Cell{a, b}]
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
	if rows, columns := s.span(); rows != columns {
		return errors.New("this rule needs a square grid")
	}
	return nil
}

func windowed(_ Rule, s Shape) error {
	if s.Box == (Box{}) {
		return errors.New("this rule needs boxes")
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
		for i := range s.Box.Rows * s.Box.Columns {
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
