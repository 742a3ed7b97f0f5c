package format

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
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

// verdict puts the answer in words, starting with its status.
func (a *Answer) verdict() string {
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
		return plural(a.Result.Count, "solution") + " found, but " + a.Result.Reason
	}
	return a.Result.Reason
}

func (a *Answer) detail() string {
	result := &a.Result
	switch {
	case result.Status == grid.Exact:
		return plural(result.Count, "solution")
	case result.Status == grid.AtLeast:
		return plural(result.Count, "solution") + ", and the limit stopped the count"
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
		words += " after " + plural(a.Result.Count, "solution")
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

func plural[N int | uint64](count N, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.FormatUint(uint64(count), 10) + " " + noun
}
