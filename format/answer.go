package format

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// statusError is the status of an answer whose Err is set.
const statusError = "error"

func (a *Answer) status() string {
	if a.Err != nil {
		return statusError
	}
	return string(a.Result.Status)
}

// showsPuzzle reports whether the answer is the puzzle itself.
func (a *Answer) showsPuzzle() bool { return a.Err == nil && a.Result.Status == "" || a.asPuzzle }

// picked reports whether the answer must name its puzzle, as others are left out.
func (a *Answer) picked() bool { return a.Stamp != nil && a.Stamp.Picked && a.Err == nil && !a.made() }

// showsCount reports whether Result.Count is part of the reply.
func (a *Answer) showsCount() bool {
	status := a.Result.Status
	return status == grid.Exact && a.Result.Candidates == nil || status == grid.AtLeast || a.Counted && status == grid.Unknown
}

// showsProfit reports whether Result.Profit is part of the reply.
func (a *Answer) showsProfit() bool {
	status := a.Result.Status
	return (status == grid.Optimal || status == grid.Feasible || status == grid.Valid) && a.Puzzle != nil && a.Puzzle.Objective.Priced()
}

func (a *Answer) source() grid.Source {
	if a.Puzzle != nil {
		return a.Puzzle.Source
	}
	if fault, ok := errors.AsType[*grid.InputError](a.Err); ok {
		return fault.Source
	}
	return grid.Source{}
}

// grids lists what the answer has to show: the puzzle, or up to two solutions.
func (a *Answer) grids() []grid.Grid {
	if g := a.insightGrid(); g != nil {
		return []grid.Grid{g}
	}
	switch {
	case a.showsPuzzle():
		return []grid.Grid{a.Puzzle.Givens}
	case a.Result.Solution == nil:
		return nil
	case a.Result.Other == nil:
		return []grid.Grid{a.Result.Solution}
	}
	return []grid.Grid{a.Result.Solution, a.Result.Other}
}

// marked returns the cells to draw attention to.
func (a *Answer) marked() map[grid.Cell]bool {
	if a.hasInsight() {
		return a.insightMarks()
	}
	if a.Result.Solution == nil || a.Result.Other == nil {
		return nil
	}
	cells := map[grid.Cell]bool{}
	for _, cell := range a.Result.Solution.Differences(a.Result.Other) {
		cells[cell] = true
	}
	return cells
}

// symbol spells a value as the input did.
func (e *Entry) symbol(value int) string {
	if e.Symbols == nil {
		return strconv.Itoa(value)
	}
	return e.Symbols[value-1]
}

// label tells which of several puzzles an answer is about.
func (a *Answer) label() string {
	label := "Puzzle " + strconv.Itoa(a.Index)
	if source := a.source().String(); source != "" {
		label += " (" + source + ")"
	}
	return label
}

// Verdict puts the answer in words, starting with its status.
func (a *Answer) Verdict() string {
	if a.Err != nil {
		return statusError + ": " + a.Err.Error()
	}
	detail := cmp.Or(a.insightDetail(), a.detail())
	for _, part := range a.planDetail() {
		detail = strings.TrimPrefix(detail+", "+part, ", ")
	}
	switch {
	case a.Result.Readable != "":
		detail = a.withheld()
	case a.hasUnread() && !a.showsPuzzle():
		detail = strings.TrimPrefix(detail+", by the rules that were read", ", ")
	}
	if detail == "" {
		return a.status()
	}
	return a.status() + ": " + detail
}

// withheld words a verdict that unread rules keep open, with any count that the others give.
func (a *Answer) withheld() string {
	if a.showsCount() {
		return spelling.Plural(a.Result.Count, "solution") + " found, but " + a.Result.Reason
	}
	return a.Result.Reason
}

func (a *Answer) detail() string {
	result := &a.Result
	switch {
	case result.Status == grid.Exact:
		return spelling.Plural(result.Count, "solution")
	case result.Status == grid.AtLeast:
		return spelling.Plural(result.Count, "solution") + ", and the limit stopped the count"
	case result.Status == grid.Unknown:
		return a.stopped()
	case result.Status == grid.Multiple && result.Other != nil:
		return a.difference()
	case result.Status == grid.None && result.Reason == "":
		return "no solution"
	case result.Status == grid.None:
		return "no solution: " + result.Reason
	case a.showsProfit():
		return a.earnings()
	}
	return result.Reason
}

func (a *Answer) stopped() string {
	words := "the search was stopped"
	if a.Stamp != nil && len(a.Stamp.Rerun) > 0 {
		words = "the merge is incomplete"
	}
	switch a.Result.Stopped {
	case grid.Timeout:
		words = "the time ran out"
	case grid.Interrupted:
		words = "the search was interrupted"
	}
	if a.Counted {
		words += " after " + spelling.Plural(a.Result.Count, "solution")
	}
	if a.Result.Reason != "" {
		words += ": " + a.Result.Reason
	}
	return words
}

func (a *Answer) earnings() string {
	objective := a.Puzzle.Objective
	if a.Result.Status == grid.Feasible {
		return objective.Standing(a.Result.Profit, a.Result.Bound)
	}
	return objective.Name() + " " + objective.Spell(a.Result.Profit)
}

// AllWarnings lists the warnings of the entry and of the result, and hints at what
// may have been misread. JSON holds them; for other formats the caller shows them.
func (a *Answer) AllWarnings() []string {
	return slices.Concat(a.Warnings, a.caveats(), a.Result.Warnings, a.skippedHint(), a.boxHint())
}

func (e *Entry) hasUnread() bool { return e.Puzzle != nil && len(e.Puzzle.Notes.Unread) > 0 }

// caveats warns of the parts that could not be read, where an answer has ignored them
// or a bare grid may lose them.
func (a *Answer) caveats() []string {
	if !a.hasUnread() {
		return nil
	}
	switch parts := a.Puzzle.Notes.Unread; {
	case a.unreadIsGuess && a.showsPuzzle():
		return []string{strings.Join(parts, " and ") + " could not be read, and may hold further rules"}
	case a.Result.Status == grid.Multiple, a.Result.Status == grid.None:
		return []string{"this answer takes no account of " + strings.Join(parts, " and ") + ", which may hold further rules"}
	}
	return nil
}

// skippedHint points to a title or a flag of unknown meaning if the puzzle has several
// solutions, as a variant has when its rule is left out.
func (a *Answer) skippedHint() []string {
	several := a.Result.Status == grid.Multiple || a.showsCount() && a.Result.Count > 1
	if a.skipped == nil || !several || a.hasUnread() {
		return nil
	}
	return []string{fmt.Sprintf("%v was not read: if it names a rule, state that rule in a puzzle file (YAML)", a.skipped)}
}

// boxHint names the option that may give a puzzle with no solution one, if its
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
	hint := fmt.Sprintf("%v boxes were assumed: for a Latin square, pass %s", box, a.Word.of("box", "none"))
	if turned := (grid.Box{Rows: box.Columns, Columns: box.Rows}); turned != box && !clashes(turned) {
		hint += ", or for upright boxes " + a.Word.of("box", turned.String())
	}
	return []string{hint}
}
