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

func (e *Entry) hasUnread() bool { return e.Puzzle != nil && len(e.Puzzle.Notes.Unread) > 0 }

// caveats warns of the parts that could not be read, where an answer has ignored them.
func (a *Answer) caveats() []string {
	if !a.hasUnread() || a.Result.Status != grid.Multiple && a.Result.Status != grid.None {
		return nil
	}
	return []string{"this answer takes no account of " + strings.Join(a.Puzzle.Notes.Unread, " and ") + ", which may hold further rules"}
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
