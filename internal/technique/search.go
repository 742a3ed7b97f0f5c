package technique

import (
	"fmt"

	"github.com/gridsat/gridsat/grid"
)

const searchName = "search"

// search is the last resort. It takes from the solution the value of a cell with the
// fewest candidates, and says so. The rating is the least that a real step could have.
func (b *board) search(solution []int, atLeast grid.Rating) *step {
	best := -1
	for cell, marks := range b.marks {
		if marks != 0 && (best < 0 || marks.size() < b.marks[best].size()) {
			best = cell
		}
	}
	return &step{
		technique: searchName, rating: atLeast, place: []candidate{{best, solution[best]}}, cells: []int{best},
		reason: func(w *words) string {
			return fmt.Sprintf("No technique that was tried applies here. A full search finds no solution in which %s is %s.",
				w.cell(best), w.anyValue(b.marks[best]&^bit(solution[best])))
		},
	}
}
