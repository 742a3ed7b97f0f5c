package analysis

import (
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// kempeSwapper makes new solutions from a known one, with no search. It puts another value in
// one cell, and swaps the two values along the chain of cells that would then clash (a Kempe chain).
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
	k := &kempeSwapper{columns: shape.Columns, values: shape.Values, housesOf: make([][]int, cells), reached: make([]int, cells)}
	k.houses = slices.DeleteFunc(slices.Clone(houses), func(house grid.House) bool { return house.Max != 1 })
	k.places = make([]grid.Cell, len(k.houses)*k.values)
	for id, house := range k.houses {
		for _, cell := range house.Cells {
			k.housesOf[k.index(cell)] = append(k.housesOf[k.index(cell)], id)
		}
	}
	return k
}

func (k *kempeSwapper) index(cell grid.Cell) int { return cell.Row*k.columns + cell.Column }

// load takes the solution to start from. It is never changed.
func (k *kempeSwapper) load(solution grid.Grid) {
	k.solution = solution
	for i := range k.places {
		k.places[i] = absent
	}
	for id, house := range k.houses {
		for _, cell := range house.Cells {
			k.places[id*k.values+solution.At(cell)-1] = cell
		}
	}
}

// put returns the solution with value in the cell, and the swaps that the houses
// then need. It returns nil if one of them is not allowed. Rules that are not
// houses may be broken, so the caller must verify the grid.
func (k *kempeSwapper) put(cell grid.Cell, value int, allowed func(grid.Cell, int) bool) grid.Grid {
	sum := value + k.solution.At(cell)
	k.chains++
	k.chain, k.reached[k.index(cell)] = append(k.chain[:0], cell), k.chains
	for next := 0; next < len(k.chain); next++ {
		link := k.chain[next]
		incoming := sum - k.solution.At(link)
		if !allowed(link, incoming) {
			return nil
		}
		for _, id := range k.housesOf[k.index(link)] {
			if holder := k.places[id*k.values+incoming-1]; holder != absent && k.reached[k.index(holder)] != k.chains {
				k.chain, k.reached[k.index(holder)] = append(k.chain, holder), k.chains
			}
		}
	}
	swapped := k.solution.Clone()
	for _, link := range k.chain {
		swapped[link.Row][link.Column] = sum - k.solution.At(link)
	}
	return swapped
}
