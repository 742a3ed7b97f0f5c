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
	var corrections [][]int
	for _, repair := range f.Repairs {
		corrections = append(corrections, []int{repair})
	}
	for size, start := 0, f.asked; size < len(f.Conflict) && size <= shortConflict && f.asked-start < questions; {
		f.Report("shorten", f.asked-start, questions)
		trial, found := hit(f.ctx, corrections, size)
		if !found {
			size++
			continue
		}
		if status, _ := f.ask(trial, Glance); status != sat.Satisfiable {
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

// FindRemoval looks for a smallest correction. The conflict must not be empty.
func (f *Finder) FindRemoval() {
	conflicts := [][]int{f.Conflict}
	// Conflicts that share nothing come cheaply, and removing them all corrects.
	var trial []int
	for status := sat.Unsatisfiable; status == sat.Unsatisfiable; {
		trial = append(trial, conflicts[len(conflicts)-1]...)
		if status, conflicts = f.tryRemoval(trial, conflicts); len(conflicts[len(conflicts)-1]) == 0 {
			return
		}
	}
	for size := len(conflicts); !f.stopped(); {
		f.Report("removal", size, len(f.Removal))
		if f.Smallest = size == len(f.Removal); f.Smallest {
			return
		}
		trial, found := hit(f.ctx, conflicts, size)
		if !found {
			size++
			continue
		}
		var status sat.Status
		if status, conflicts = f.tryRemoval(trial, conflicts); status == sat.Unknown {
			return
		}
	}
}

// tryRemoval keeps the trial if it corrects, and otherwise adds a conflict that
// it misses.
func (f *Finder) tryRemoval(trial []int, conflicts [][]int) (sat.Status, [][]int) {
	status, core := f.ask(without(f.all, trial), Settle)
	switch status {
	case sat.Satisfiable:
		f.Removal = trial
	case sat.Unsatisfiable:
		conflicts = append(conflicts, f.narrow(core))
	}
	return status, conflicts
}

// hit returns at most size members among which each set has one, if it can
// before ctx ends.
func hit(ctx context.Context, sets [][]int, size int) (members []int, found bool) {
	if len(sets) == 0 {
		return nil, true
	}
	sets = slices.SortedStableFunc(slices.Values(sets), func(a, b []int) int { return len(a) - len(b) })
	if ctx.Err() != nil || disjoint(sets) > size {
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
		if members, found = hit(ctx, missed, size-1); found {
			return append(members, member), true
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
