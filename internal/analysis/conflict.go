package analysis

import (
	"context"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// This file finds out why statements cannot all hold: a short minimal conflict among
// them, and the fewest to remove. Statements are numbered from 0, and known only
// through a [subsetSolver].
//
// Conflicts and corrections are dual. A correction is a set whose removal lets
// the rest hold, so it has a member in every conflict, and every conflict has one
// in every correction. The smallest of either kind is therefore found by hitting
// the known sets of the other, until the hitting set passes the solver.

// rigour says how hard a subsetSolver is to try.
type rigour int

const (
	// glance may give up, and costs little more than propagation.
	glance rigour = iota
	// try may give up after a short search.
	try
	// settle gives up only on a question that it cannot take at all.
	settle
)

// subsetSolver tells whether some statements can hold together. If not, core is a part
// of them that cannot either, or all of them. It does best when the likely
// culprits come first.
type subsetSolver func(on []int, level rigour) (status sat.Status, core []int)

// conflictFinder works on statements that are known not to hold together. Its fields are
// true at every moment, so the end of its context leaves a partial answer.
type conflictFinder struct {
	// Conflict is the shortest known. Minimal says that each member is needed.
	Conflict []int
	Minimal  bool
	// Repairs lists the statements whose removal alone lets the rest hold. AllRepairs says
	// that the list is complete.
	Repairs    []int
	AllRepairs bool
	// Removal is the shortest correction known. Smallest says that none is shorter.
	Removal  []int
	Smallest bool
	// report, if set, is told how far a step has come.
	report func(step string, done, total int)

	ctx    context.Context
	solver subsetSolver
	// all has every statement, the likely culprits first.
	all []int
	// suspects are the statements that lie in every conflict seen so far.
	suspects []int
	// needed are the members of Conflict without which the rest can hold.
	needed []int
	asked  int
}

// newConflictFinder returns a finder for count statements. known is a conflict, or nil.
func newConflictFinder(ctx context.Context, count int, known []int, solver subsetSolver) *conflictFinder {
	f := &conflictFinder{ctx: ctx, solver: solver, all: make([]int, count), report: func(string, int, int) {}}
	for i := range f.all {
		f.all[i] = i
	}
	f.Conflict, f.suspects = slices.Clone(f.all), slices.Clone(f.all)
	if known != nil {
		f.note(known)
	}
	return f
}

// prefer tells which statements are likely culprits: those that compare less.
func (f *conflictFinder) prefer(compare func(a, b int) int) { slices.SortStableFunc(f.all, compare) }

func (f *conflictFinder) stopped() bool { return f.ctx.Err() != nil }

func (f *conflictFinder) ask(on []int, level rigour) (sat.Status, []int) {
	if f.stopped() {
		return sat.Unknown, nil
	}
	f.asked++
	status, core := f.solver(on, level)
	if status == sat.Unsatisfiable {
		core = common(on, core)
		f.note(core)
	}
	return status, core
}

// note learns from a conflict.
func (f *conflictFinder) note(conflict []int) {
	f.suspects = common(f.suspects, conflict)
	if len(conflict) >= len(f.Conflict) {
		return
	}
	if len(without(conflict, f.Conflict)) > 0 {
		f.needed = nil // that was known of another conflict, and of its parts
	}
	f.Conflict, f.Minimal = slices.Clone(conflict), false
}

// narrowByGlances makes the conflict shorter, as far as glances can.
func (f *conflictFinder) narrowByGlances() {
	_, core := f.ask(f.all, glance)
	if core != nil {
		f.narrow(core)
	}
}

// narrow drops runs of statements from the end of a conflict. The runs double
// while that succeeds, so that a few among thousands take few questions.
func (f *conflictFinder) narrow(conflict []int) []int {
	var kept []int
	for rest, run := conflict, max(len(conflict)/2, 1); len(rest) > 0 && !f.stopped(); {
		f.report("narrow", len(conflict)-len(rest), len(conflict))
		if last := rest[len(rest)-1]; slices.Contains(f.Repairs, last) {
			rest, kept = rest[:len(rest)-1], append(kept, last)
			continue
		}
		cut := max(len(rest)-run, 0)
		switch status, core := f.ask(slices.Concat(rest[:cut], kept), glance); {
		case status == sat.Unsatisfiable:
			rest, kept, run = common(rest[:cut], core), common(kept, core), min(2*run, len(rest))
		case run > 1:
			run /= 2
		default:
			rest, kept = rest[:cut], append(kept, rest[cut])
		}
	}
	if f.stopped() {
		return conflict
	}
	return kept
}

// minimize leaves out members of the conflict until each is needed, or is more
// than the level can settle.
func (f *conflictFinder) minimize(level rigour) {
	var unsettled []int
	for !f.stopped() {
		doubtful := without(common(f.all, f.Conflict), slices.Concat(f.Repairs, f.needed, unsettled))
		if len(doubtful) == 0 {
			f.Minimal = len(common(f.Conflict, unsettled)) == 0
			return
		}
		f.report("conflict", len(f.Conflict)-len(doubtful), len(f.Conflict))
		last := doubtful[len(doubtful)-1:]
		switch status, _ := f.ask(slices.Concat(without(f.Conflict, doubtful), without(doubtful, last)), level); status {
		case sat.Satisfiable:
			f.needed = append(f.needed, last...)
		case sat.Unknown:
			unsettled = append(unsettled, last...)
		}
	}
}

// findRepairs tries each statement that lies in every conflict, and is not yet
// known to be a repair.
func (f *conflictFinder) findRepairs(level rigour) {
	var unsettled []int
	for total := len(f.suspects); !f.stopped(); {
		untried := without(f.suspects, slices.Concat(f.Repairs, unsettled))
		if len(untried) == 0 {
			f.AllRepairs = len(common(f.suspects, unsettled)) == 0
			return
		}
		f.report("repairs", total-len(untried), total)
		// The untried come last, so that the core holds as few of them as may be.
		switch status, _ := f.ask(slices.Concat(without(f.all, untried), untried[1:]), level); status {
		case sat.Satisfiable:
			f.Repairs = append(f.Repairs, untried[0])
		case sat.Unknown:
			unsettled = append(unsettled, untried[0])
		}
	}
}

// common returns the members of list that are also in other, in list's order.
func common(list, other []int) []int { return filter(list, other, true) }

// without returns the members of list that are not in other.
func without(list, other []int) []int { return filter(list, other, false) }

func filter(list, other []int, wanted bool) []int {
	var listed []bool
	if len(other) > 0 {
		listed = make([]bool, slices.Max(other)+1)
	}
	for _, member := range other {
		listed[member] = true
	}
	kept := make([]int, 0, len(list))
	for _, member := range list {
		if (member < len(listed) && listed[member]) == wanted {
			kept = append(kept, member)
		}
	}
	return kept
}
