package conflict

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// shortConflict is the longest conflict that Shorten looks for. Hitting sets
// get dear beyond it, and readers gain little.
const shortConflict = 6

// Shorten looks for a shortest conflict of all, if that is short. It gives up
// once it has asked that many questions.
func (f *Finder) Shorten(questions int) {
	h := &hitter{ctx: f.ctx, work: hittingWork}
	var corrections [][]int
	for _, repair := range f.Repairs {
		corrections = append(corrections, []int{repair})
	}
	for size, start := 0, f.asked; size < len(f.Conflict) && size <= shortConflict && f.asked-start < questions; {
		f.Report("shorten", f.asked-start, questions)
		trial, found := h.hit(corrections, size)
		if !found {
			size++
			continue
		}
		if status, _ := f.ask(trial, Try); status != sat.Satisfiable {
			return
		}
		corrections = append(corrections, without(f.all, f.grow(trial, without(f.all, trial))))
	}
}

// grow adds as many of the others as a glance allows to statements that can hold.
// All of the others together are known, or likely, to be too many.
func (f *Finder) grow(holding, others []int) []int {
	if len(others) <= 1 || f.stopped() {
		return holding
	}
	for _, half := range [][]int{others[:len(others)/2], others[len(others)/2:]} {
		more := slices.Concat(holding, half)
		if status, _ := f.ask(more, Glance); status == sat.Satisfiable {
			holding = more
		} else {
			holding = f.grow(holding, half)
		}
	}
	return holding
}

// FindRemoval looks for a smallest correction, and settles for a small one if
// the hitting sets take too much work. The conflict must not be empty.
func (f *Finder) FindRemoval() {
	h := &hitter{ctx: f.ctx, work: hittingWork}
	conflicts := [][]int{f.Conflict}
	var trial []int
	for size := 1; !f.stopped(); {
		f.Report("removal", size, len(f.all))
		if members, found := h.hit(conflicts, size); found {
			trial = members
		} else if h.work > 0 {
			size++
			continue
		} else {
			trial = append(trial, conflicts[len(conflicts)-1]...)
		}
		rest := without(f.all, trial)
		status, core := f.ask(rest, Settle)
		if status == sat.Satisfiable {
			if f.Smallest = h.work > 0; !f.Smallest {
				trial = without(f.all, f.grow(rest, trial))
			}
			f.Removal = trial
		}
		if status != sat.Unsatisfiable || len(core) == 0 {
			return
		}
		conflicts = append(conflicts, f.narrow(core))
	}
}

// hittingWork is how many members of sets a hitter may look at: about a second.
const hittingWork = 8_000_000

// hitter finds hitting sets, until its work or its context runs out.
type hitter struct {
	ctx  context.Context
	work int
}

// hit returns at most size members among which each set has one.
func (h *hitter) hit(sets [][]int, size int) (members []int, found bool) {
	if len(sets) == 0 {
		return nil, true
	}
	for _, set := range sets {
		h.work -= len(set)
	}
	if h.ctx.Err() != nil {
		h.work = 0
	}
	if h.work <= 0 || size == 0 {
		return nil, false
	}
	sets = slices.SortedStableFunc(slices.Values(sets), func(a, b []int) int { return len(a) - len(b) })
	if disjoint(sets) > size {
		return nil, false
	}
	for i, member := range sets[0] {
		var missed [][]int
		for _, set := range sets[1:] {
			if !slices.Contains(set, member) {
				// The earlier members have been tried, with every other choice.
				missed = append(missed, without(set, sets[0][:i]))
			}
		}
		if members, found = h.hit(missed, size-1); found {
			return append(members, member), true
		} else if h.work <= 0 {
			break
		}
	}
	return nil, false
}

// disjoint counts sets that share no member, each of which takes one to hit.
func disjoint(sets [][]int) int {
	count, taken := 0, map[int]bool{}
	for _, set := range sets {
		if !slices.ContainsFunc(set, func(member int) bool { return taken[member] }) {
			count++
			for _, member := range set {
				taken[member] = true
			}
		}
	}
	return count
}
