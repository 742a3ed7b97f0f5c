package analysis

import (
	"math/rand/v2"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// shortConflict is the longest conflict that shorten looks for. Hitting sets
// get dear beyond it, and readers gain little.
const shortConflict = 6

// shorten looks for a shortest conflict of all, if that is short. It gives up
// once it has asked that many questions.
func (f *conflictFinder) shorten(questions int) {
	h := newHittingSets(f.ctx, len(f.all))
	var corrections [][]int
	for _, repair := range f.Repairs {
		corrections = append(corrections, []int{repair})
	}
	for size, start := 0, f.asked; size < len(f.Conflict) && size <= shortConflict && f.asked-start < questions; {
		f.report("shorten", f.asked-start, questions)
		trial, found := h.hit(corrections, size)
		if !found {
			size++
			continue
		}
		if status, _ := f.ask(trial, try); status != sat.Satisfiable {
			return
		}
		corrections = append(corrections, without(f.all, f.grow(trial, without(f.all, trial))))
	}
}

// grow adds as many of the others as a glance allows to statements that can hold.
// All of the others together are known, or likely, to be too many.
func (f *conflictFinder) grow(holding, others []int) []int {
	if len(others) <= 1 || f.stopped() {
		return holding
	}
	for _, half := range [][]int{others[:len(others)/2], others[len(others)/2:]} {
		more := slices.Concat(holding, half)
		if status, _ := f.ask(more, glance); status == sat.Satisfiable {
			holding = more
		} else {
			holding = f.grow(holding, half)
		}
	}
	return holding
}

// findRemoval looks for a smallest correction, and settles for a small one if
// the hitting sets take too much work. The conflict must not be empty.
func (f *conflictFinder) findRemoval() {
	h := newHittingSets(f.ctx, len(f.all))
	conflicts := [][]int{f.Conflict}
	random := rand.New(rand.NewPCG(0, 0))
	var trial []int
	for size := 1; !f.stopped(); {
		f.report("removal", size, len(f.all))
		if members, found := h.hit(conflicts, size); found {
			trial = members
		} else if h.work > 0 {
			size++
			continue
		} else {
			trial = append(trial, conflicts[len(conflicts)-1]...)
		}
		// Propagation stops at the first conflict that it meets, so a new order brings
		// one that shares less with the others.
		rest := without(f.all, trial)
		random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		status, core := f.ask(rest, settle)
		if status == sat.Satisfiable {
			if f.Smallest = h.work > 0; !f.Smallest {
				trial = without(f.all, f.grow(rest, trial))
			}
			f.Removal = trial
		}
		if status != sat.Unsatisfiable || len(core) == 0 {
			return
		}
		// Many rough conflicts cost less than a few narrow ones, unless the solver
		// has no cores or the conflict is to be removed whole.
		if len(core) == len(rest) || h.work <= 0 {
			core = f.narrow(core)
		}
		conflicts = append(conflicts, core)
	}
}
