package setter

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/analysis"
	"github.com/gridsat/gridsat/internal/engine/backtrack"
	"github.com/gridsat/gridsat/sat"
)

const (
	// One cell in plantedShare gets a random value before the search, so that even
	// an engine that ignores its seed gives a random grid. Plain grids stay easy to
	// complete far beyond that.
	plantedShare = 6
	// plantedConflicts is the budget for completing them under other rules.
	plantedConflicts = 2000
	// classicGuesses is the budget for completing a 9x9. A few sparse ones take
	// very long to refute.
	classicGuesses = 200
)

// fill returns a random solution of the template, or nil if it has none.
func fill(ctx context.Context, p *analysis.Prober, template *grid.Puzzle, random *rand.Rand) (grid.Grid, error) {
	if takesClassic(p, template) && template.Givens.Filled() == 0 {
		return fillClassic(ctx, template, random)
	}
	seeded := *p
	cells := template.Cells()
	loose := template.Plain() && len(template.Statements) == 0 && template.Givens.Filled() == 0 && len(cells) > smallCells
	for planted := len(cells) / plantedShare; planted > 0; planted = planted * 3 / 4 {
		seeded.Seed = random.Uint64()
		puzzle := plant(template, shuffled(random, cells)[:planted], random)
		if loose {
			// The whole choice of engines, as large grids need local search.
			if result, err := seeded.Settle(ctx, puzzle, 1); result.Solution != nil || err != nil {
				return result.Solution, err
			}
		} else if solution, status, err := seeded.Find(ctx, puzzle, nil, plantedConflicts); status == sat.Satisfiable || err != nil {
			return solution, err
		}
	}
	seeded.Seed = random.Uint64()
	result, err := seeded.Settle(ctx, template, 1)
	if result.Solution == nil {
		return nil, err
	}
	// Where values are interchangeable, the search has put one house in order.
	if renamed := renameValues(result.Solution, random.Perm(template.Values)); template.Verify(renamed) == nil {
		return renamed, nil
	}
	return result.Solution, nil
}

func renameValues(g grid.Grid, order []int) grid.Grid {
	renamed := g.Clone()
	for _, row := range renamed {
		for column, value := range row {
			if value != 0 {
				row[column] = order[value-1] + 1
			}
		}
	}
	return renamed
}

// plant gives the cells random values, but none that would repeat in a house.
func plant(template *grid.Puzzle, cells []grid.Cell, random *rand.Rand) *grid.Puzzle {
	puzzle := template.Clone()
	values := make(map[grid.Cell]int, len(cells))
	for _, cell := range cells {
		if template.Givens.At(cell) == 0 {
			values[cell] = 1 + random.IntN(template.Values)
		}
	}
	for _, house := range template.Houses() {
		held := map[int]bool{}
		for _, cell := range house.Cells {
			if value := values[cell]; held[value] {
				delete(values, cell)
			} else {
				held[value] = true
			}
		}
	}
	for cell, value := range values {
		puzzle.Givens[cell.Row][cell.Column] = value
	}
	return puzzle
}

// fillClassic gives random cells random values, keeping each that leaves a
// solution, until just one is left.
func fillClassic(ctx context.Context, template *grid.Puzzle, random *rand.Rand) (grid.Grid, error) {
	search := classicSearches.Get().(*backtrack.Classic)
	defer classicSearches.Put(search)
	var givens grid.Digits
	// The boxes on a diagonal do not see each other, and can always be completed.
	for corner := 0; corner < len(givens); corner += 3*9 + 3 {
		for place, digit := range random.Perm(9) {
			givens[corner+place/3*9+place%3] = uint8(digit + 1)
		}
	}
	for ctx.Err() == nil {
		cell := random.IntN(len(givens))
		if givens[cell] != 0 {
			continue
		}
		givens[cell] = uint8(1 + random.IntN(9))
		outcome := search.Search(ctx, &givens, nil, backtrack.Limits{Solutions: 2, Budget: classicGuesses})
		if outcome.Count == 0 {
			givens[cell] = 0
		} else if outcome.Exhausted && outcome.Count == 1 {
			solution := search.First.Grid()
			if err := template.Verify(solution); err != nil {
				return nil, fmt.Errorf("backtrack gave a wrong solution: %w", err)
			}
			return solution, nil
		}
	}
	return nil, ctx.Err()
}
