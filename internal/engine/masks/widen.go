package masks

import (
	"slices"

	"github.com/gridsat/gridsat/internal/engine/masks/wide"
	"github.com/gridsat/gridsat/sat"
)

// widened is a search that package wide has taken over.
type widened struct {
	*wide.Search
	// lits has the literal for each value of each cell.
	lits [][]wide.Lit
	// restarts has the amounts of work at which it is still to start again.
	restarts  []int64
	restarted bool
}

// restarts are the amounts of work at which a wide search starts again from the top of the
// tree. The guesses there matter most, and were made when least was known. There are only
// a few restarts, as each throws away what has been searched.
var restarts = []int64{0, 2 << 20, 12 << 20}

// maxRemembered is the most solutions that are kept, to be passed over after a restart.
// A search that has found more does not restart.
const maxRemembered = 16

// Widen hands what is left of the search to package wide, which is several times as fast.
// Setting that up takes some milliseconds. It also pays to let the search run for a while
// first, which shows what implied rules are worth keeping.
//
// It does nothing if the puzzle has helper variables, or is too large.
func (s *Search) Widen() {
	if s.wide != nil || len(s.helpers) > 0 || s.dead && len(s.guesses) == 0 {
		return
	}
	t := newTranslator(s.level(0)[:s.cells+1])
	if !t.addRules(s.outline.Distinct, s.awakeRules()) {
		return
	}
	s.wide = &widened{Search: wide.New(&t.Problem), lits: t.lits, restarts: restarts}
	for depth, guess := range s.guesses {
		untried := slices.Clone(s.level(depth))
		untried[guess.v] &^= guess.values
		s.wide.add(untried)
	}
	if !s.dead {
		s.wide.add(s.domains)
	}
}

// Wide reports whether Widen has handed the search over.
func (s *Search) Wide() bool { return s.wide != nil }

// awakeRules leaves out the rules that are resting. A wide search could not afford them,
// as it sweeps every rule, whether or not its cells have changed.
func (s *Search) awakeRules() (rules []entry) {
	for id, e := range s.rules {
		if !s.resting.has(id) {
			rules = append(rules, e)
		}
	}
	return rules
}

// add gives the search the part of the tree in which the cells keep to their domains.
func (w *widened) add(domains []mask) {
	var ruledOut []wide.Lit
	for cell, lits := range w.lits {
		for i, lit := range lits {
			if !domains[cell].has(i + 1) {
				ruledOut = append(ruledOut, lit)
			}
		}
	}
	w.Add(ruledOut)
}

func (w *widened) value(cell int32) int { return 1 + slices.IndexFunc(w.lits[cell], w.Holds) }

// nextWide does as [Search.Next], after Widen.
func (s *Search) nextWide(work int64) sat.Status {
	w := s.wide
	for end := w.Work() + work; w.Work() < end; {
		pause := end
		if len(w.restarts) > 0 && len(s.found) <= maxRemembered {
			if w.Work() >= w.restarts[0] {
				w.Restart()
				w.restarts, w.restarted = w.restarts[1:], true
				continue
			}
			pause = min(end, w.restarts[0])
		}
		status := w.Next(pause - w.Work())
		repeated := status == sat.Satisfiable && w.restarted && s.found[s.key()]
		if status != sat.Unknown && !repeated {
			return status
		}
	}
	return sat.Unknown
}

// key names the solution at which the search has just stopped.
func (s *Search) key() string {
	values := make([]byte, len(s.open))
	for i, cell := range s.open {
		values[i] = byte(s.value(cell))
	}
	return string(values)
}
