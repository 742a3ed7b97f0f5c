package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// AllWarnings lists the warnings of the entry and of the result, and hints at what
// may have been misread. JSON holds them; for other formats the caller shows them.
func (a *Answer) AllWarnings() []string {
	return slices.Concat(a.Warnings, a.caveats(), a.Result.Warnings, a.boxHint())
}

// caveats lists the warning about rules that could not be read, unless the
// answer is the setter's own. Where the file stores none, a unique solution is
// taken to be that.
func (a *Answer) caveats() []string {
	status := a.Result.Status
	settersOwn := (status == grid.Unique || status == grid.Solved) && a.Result.Solution.Equal(a.Solution) || status == grid.Unique && a.Solution == nil
	if a.Err != nil || a.Puzzle == nil || a.Puzzle.Notes.Unread == nil || settersOwn {
		return nil
	}
	return []string{"the puzzle has " + strings.Join(a.Puzzle.Notes.Unread, " and ") + " that may carry rules which cannot be read, and this answer takes no account of them"}
}

// boxHint names the flag that may give a puzzle with no solution one, if its
// boxes were only assumed.
func (a *Answer) boxHint() []string {
	result := &a.Result
	unsolvable := result.Status == grid.None || a.Counted && result.Status == grid.Exact && result.Count == 0
	if !unsolvable || a.Err != nil || !a.boxAssumed || !a.Puzzle.Plain() || a.Puzzle.Box == (grid.Box{}) {
		return nil
	}
	box := a.Puzzle.Box
	clashes := func(box grid.Box) bool {
		other := *a.Puzzle
		other.Box = box
		return other.Clash() != nil
	}
	// A 9x9 whose givens respect its boxes is a sudoku.
	if clashes(grid.Box{}) || box == grid.DefaultBox(9) && !clashes(box) {
		return nil
	}
	hint := fmt.Sprintf("%v boxes were assumed: for a Latin square, pass --box none", box)
	if turned := (grid.Box{Rows: box.Columns, Columns: box.Rows}); turned != box && !clashes(turned) {
		hint += fmt.Sprintf(", or for upright boxes --box %v", turned)
	}
	return []string{hint}
}
