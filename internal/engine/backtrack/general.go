package backtrack

import (
	"context"
	"math/bits"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
)

const (
	// maxValues is the number of bits in a mask.
	maxValues = 64
	// maxCells keeps the stack, a mask for each cell at each level, to 32 MiB.
	maxCells = 2048
	// richWithin is how many guesses after a solution go without hidden singles.
	// Where nearly every guess leads to a solution, they cost more than they cut.
	richWithin = 8
)

// Handles reports whether [General] can search the puzzle.
func Handles(r *encode.Reduced) bool {
	return r.HousesOnly() && r.Puzzle.Values <= maxValues && r.Puzzle.Rows*r.Puzzle.Columns <= maxCells
}

// General searches any small grid of houses. Package masks does the same for any rules, but
// is several times slower on these.
//
// The zero value is ready, and serves one goroutine for any number of puzzles. It allocates
// only to grow, and for the grids that it hands over.
type General struct {
	model
	// stack has the masks of the cells, level after level.
	stack []uint64
	// guessed has the cell on which each level branched.
	guessed []int32
	// decided lists the cells whose value has yet to be cleared from their peers.
	decided []int32
}

// Search looks for the solutions of a puzzle that [Handles] accepts and presolve
// has not refuted. visit sees the first of them, up to shown, and ends the search
// by returning false.
func (g *General) Search(ctx context.Context, r *encode.Reduced, limits Limits, shown uint64, visit func(grid.Grid) bool) Outcome {
	t := meter{limits: limits}
	g.build(r)
	size := len(g.cells)
	g.stack = append(g.stack[:0], g.initial...)
	g.decided = g.decided[:0]
	for depth, consistent := 0, g.start(g.stack); depth >= 0; {
		masks := g.stack[depth*size : (depth+1)*size]
		rich := t.Count > 0 && t.Guesses-t.lastSolution < richWithin
		if consistent && g.propagate(masks, rich) {
			if cell := fewest(masks); cell >= 0 {
				if !t.guess(ctx) {
					return t.Outcome
				}
				depth++
				g.branch(depth, cell)
				continue
			}
			if more := t.solution(); t.Count <= shown && !visit(g.solution(r, masks)) || !more {
				return t.Outcome
			}
		}
		depth, consistent = depth-1, true
		g.resume(depth)
	}
	t.Exhausted = true
	return t.Outcome
}

// start queues the cells that begin with one candidate.
func (g *General) start(masks []uint64) bool {
	for cell, mask := range masks {
		if !g.narrow(masks, int32(cell), mask) {
			return false
		}
	}
	return true
}

// branch opens a level in which the cell holds its lowest candidate, and takes
// that from the level above.
func (g *General) branch(depth int, cell int32) {
	size := len(g.cells)
	g.stack = append(g.stack[:depth*size], g.stack[(depth-1)*size:depth*size]...)
	above := &g.stack[(depth-1)*size+int(cell)]
	g.stack[depth*size+int(cell)] = *above & -*above
	*above &= *above - 1
	g.guessed = append(g.guessed[:depth-1], cell)
	g.decided = append(g.decided, cell)
}

// resume returns to a level whose guess has been searched.
func (g *General) resume(depth int) {
	g.decided = g.decided[:0]
	if depth < 0 {
		return
	}
	if cell := g.guessed[depth]; single(g.stack[depth*len(g.cells)+int(cell)]) {
		g.decided = append(g.decided, cell)
	}
}

func single(mask uint64) bool { return mask&(mask-1) == 0 }

// fewest returns the first open cell with the fewest candidates, or -1.
func fewest(masks []uint64) int32 {
	best, least := -1, maxValues+1
	for cell, mask := range masks {
		if single(mask) {
			continue
		}
		if n := bits.OnesCount64(mask); n < least {
			if best, least = cell, n; n == 2 {
				break
			}
		}
	}
	return int32(best)
}

// narrow sets the candidates of a cell, and reports whether it has any.
func (g *General) narrow(masks []uint64, cell int32, mask uint64) bool {
	masks[cell] = mask
	if single(mask) {
		g.decided = append(g.decided, cell)
	}
	return mask != 0
}

// propagate returns false at a contradiction. If it leaves every cell decided,
// that is a solution, rich or not: a full house without repeats lacks no value.
func (g *General) propagate(masks []uint64, rich bool) bool {
	for {
		if !g.nakedSingles(masks) {
			return false
		}
		for i := 0; i < len(g.permutations) && !rich; i++ {
			if !g.hiddenSingles(masks, g.permutations[i]) {
				return false
			}
		}
		for i := range g.counted {
			if !g.bounds(masks, &g.counted[i]) {
				return false
			}
		}
		if len(g.decided) == 0 {
			return true
		}
	}
}

func (g *General) nakedSingles(masks []uint64) bool {
	for len(g.decided) > 0 {
		last := len(g.decided) - 1
		cell := g.decided[last]
		g.decided = g.decided[:last]
		value := masks[cell]
		for _, peer := range g.peers[cell] {
			if mask := masks[peer]; mask&value != 0 && !g.narrow(masks, peer, mask&^value) {
				return false
			}
		}
	}
	return true
}

func (g *General) hiddenSingles(masks []uint64, cells []int32) bool {
	var once, twice uint64
	for _, cell := range cells {
		twice |= once & masks[cell]
		once |= masks[cell]
	}
	if once != g.all {
		return false
	}
	for _, cell := range cells {
		mask := masks[cell]
		if hidden := mask &^ twice; hidden != 0 && !single(mask) && (!single(hidden) || !g.narrow(masks, cell, hidden)) {
			return false
		}
	}
	return true
}

// bounds keeps each value of a house from its least to its most count.
func (g *General) bounds(masks []uint64, h *house) bool {
	for value := uint64(1); value&g.all != 0; value <<= 1 {
		placed, possible := 0, 0
		for _, cell := range h.cells {
			if masks[cell] == value {
				placed++
			}
			if masks[cell]&value != 0 {
				possible++
			}
		}
		if placed > h.most || possible < h.least {
			return false
		}
		if placed == h.most && possible > placed {
			g.keep(masks, h, value, ^value)
		} else if possible == h.least && possible > placed {
			g.keep(masks, h, value, value)
		}
	}
	return true
}

// keep limits the house's open cells that may hold the value to the kept values.
func (g *General) keep(masks []uint64, h *house, value, kept uint64) {
	for _, cell := range h.cells {
		if mask := masks[cell]; mask&value != 0 && mask != value {
			g.narrow(masks, cell, mask&kept)
		}
	}
}

func (g *General) solution(r *encode.Reduced, masks []uint64) grid.Grid {
	solution := grid.NewGrid(r.Puzzle.Rows, r.Puzzle.Columns)
	for i, cell := range g.cells {
		solution[cell.Row][cell.Column] = bits.TrailingZeros64(masks[i]) + 1
	}
	return solution
}
