package analysis

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// kempeSwapper works on one solution at a time.
type kempeSwapper struct {
	columns, values int
	housesOf        [][]int
	solution        grid.Grid
	// places has, for each house and value, the cell that holds it, or absent.
	places []grid.Cell
	houses []grid.House
	// reached marks the cells of the current chain with its number.
	reached []int
	chains  int
	chain   []grid.Cell
}

var absent = grid.Cell{Row: -1}

// newKempeSwapper returns a swapper that respects those houses in which no value repeats.
func newKempeSwapper(shape grid.Shape, houses []grid.House) *kempeSwapper {
	cells := shape.Height() * shape.Columns
	t := &kempeSwapper{columns: shape.Columns, values: shape.Values, housesOf: make([][]int, cells), reached: make([]int, cells)}
	t.houses = slices.DeleteFunc(slices.Clone(houses), func(house grid.House) bool { return house.Max != 1 })
	t.places = make([]grid.Cell, len(t.houses)*t.values)
	for id, house := range t.houses {
		for _, cell := range house.Cells {
			t.housesOf[t.index(cell)] = append(t.housesOf[t.index(cell)], id)
		}
	}
	return t
}

func (t *kempeSwapper) index(cell grid.Cell) int { return cell.Row*t.columns + cell.Column }

// load takes the solution to start from. It is never changed.
func (t *kempeSwapper) load(solution grid.Grid) {
	t.solution = solution
	for i := range t.places {
		t.places[i] = absent
	}
	for id, house := range t.houses {
		for _, cell := range house.Cells {
			t.places[id*t.values+solution.At(cell)-1] = cell
		}
	}
}

// put returns the solution with value in the cell, and the swaps that the houses
// then need. It returns nil if one of them is not allowed. Rules that are not
// houses may be broken, so the caller must verify the grid.
func (t *kempeSwapper) put(cell grid.Cell, value int, allowed func(grid.Cell, int) bool) grid.Grid {
	sum := value + t.solution.At(cell)
	t.chains++
	t.chain, t.reached[t.index(cell)] = append(t.chain[:0], cell), t.chains
	for next := 0; next < len(t.chain); next++ {
		link := t.chain[next]
		incoming := sum - t.solution.At(link)
		if !allowed(link, incoming) {
			return nil
		}
		for _, id := range t.housesOf[t.index(link)] {
			if holder := t.places[id*t.values+incoming-1]; holder != absent && t.reached[t.index(holder)] != t.chains {
				t.chain, t.reached[t.index(holder)] = append(t.chain, holder), t.chains
			}
		}
	}
	swapped := t.solution.Clone()
	for _, link := range t.chain {
		swapped[link.Row][link.Column] = sum - t.solution.At(link)
	}
	return swapped
}
