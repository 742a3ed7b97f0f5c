package cube

import (
	"slices"

	"github.com/gridsat/gridsat/sat"
)

const (
	// longestClause leaves out of the sweeps the clauses that a probe is unlikely to shrink to one literal.
	longestClause = 8
	// mostClauseLiterals keeps a round short, as clauses are swept without vector instructions.
	mostClauseLiterals = 1 << 16
	// largestSorted is the size from which groups count as equally large.
	largestSorted = 31
)

// table is what is open of a formula, packed for the sweeps. Groups that count
// past one are left to the unit propagator.
type table struct {
	// exactlyOne has the smallest groups first. Their loops then have a length that
	// the processor can predict, and the groups that deduce most come early.
	exactlyOne, atMostOne, atLeastOne packed
	// open has the positive literal of each open variable.
	open []sat.Lit

	// clauseLiterals is the room for clauses. The rest are left to the unit propagator too.
	clauseLiterals int
	bySize         [largestSorted + 1]packed
}

func (t *table) fill(units *sat.UnitPropagator, vars int) {
	t.atMostOne, t.atLeastOne = t.atMostOne[:0], t.atLeastOne[:0]
	groups := units.Groups()
	for id := range groups {
		held, open := units.Count(id)
		if held > 0 || open < 2 {
			continue
		}
		switch group := &groups[id]; {
		case group.ExactlyOne():
			t.bySize[min(open, largestSorted)].add(units, group.Lits)
		case group.Max == 1:
			t.atMostOne.add(units, group.Lits)
		case group.Min == 1 && open <= longestClause && len(t.atLeastOne) < t.clauseLiterals:
			t.atLeastOne.add(units, group.Lits)
		}
	}
	t.exactlyOne = t.exactlyOne[:0]
	for size, sameSize := range t.bySize {
		t.exactlyOne = append(t.exactlyOne, sameSize...)
		t.bySize[size] = sameSize[:0]
	}
	open, count := slices.Grow(t.open[:0], vars)[:vars], 0
	for v := range sat.Var(vars) {
		open[count] = v.Lit()
		count += oneIf(units.Open(v.Lit()))
	}
	t.open = open[:count]
}

// add packs the open literals of a group that has no true one.
func (p *packed) add(units *sat.UnitPropagator, lits []sat.Lit) {
	start := len(*p)
	room := slices.Grow(*p, 1+len(lits))[:start+1+len(lits)]
	end := start + 1
	for _, lit := range lits {
		room[end] = lit
		end += oneIf(!units.Holds(lit.Not()))
	}
	room[start] = sat.Lit(end - start - 1)
	*p = room[:end]
}

// oneIf lets a loop filter without a branch, which could not be predicted.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// size is the work of one sweep.
func (t *table) size() int { return len(t.exactlyOne) + len(t.atMostOne) + len(t.atLeastOne) }
