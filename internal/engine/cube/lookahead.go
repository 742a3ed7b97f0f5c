package cube

import (
	"context"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/sat"
)

const (
	// A round sweeps this often before the probes compare notes, and after. More
	// sweeps find more failures, but unfinished probes go on in the next round anyway.
	sweepsBefore, sweepsAfter = 2, 2
	// A round with no more than fewFailures is the last: a cut is then cheaper than another.
	fewFailures = 5
)

const noLit sat.Lit = -1

// lookahead tries many literals at once. A probe supposes that one literal is true,
// and propagates. If that meets a conflict, the literal is false. How much the other
// probes tighten the formula tells where to cut it.
//
// A probe is one bit in two sets for each variable, so a sweep over the groups, with
// AND and OR alone, advances every probe.
type lookahead struct {
	kernels kernels
	without cdcl.Heuristics
	units   *sat.UnitPropagator
	// Only the first shown variables are probed and cut on.
	vars, shown int
	table       table
	ranking     ranking
	// supposed has the literal of each probe, or noLit if it is idle.
	supposed [probes]sat.Lit
	// possible has, for each open literal, the probes in which it is not false.
	possible []probeSet
	// compatible has, for each probe, the probes that may hold together with it.
	compatible [probes]probeSet
	// sizes has, by variable, how much search is left if it is true, from 1 for all of it.
	sizes []float32
	// work is in the units of cdcl's, some tens of nanoseconds.
	work int64
}

// newLookahead also reports whether the formula survives unit propagation.
func newLookahead(formula *sat.Formula, shown int, without cdcl.Heuristics) (*lookahead, bool) {
	units, consistent := sat.NewUnitPropagator(formula)
	l := &lookahead{
		kernels: fastest(), without: without, units: units, vars: formula.Vars, shown: shown,
		table:   table{clauseLiterals: mostClauseLiterals},
		ranking: newRanking(formula.Vars), possible: make([]probeSet, 2*formula.Vars), sizes: make([]float32, formula.Vars),
	}
	if without.Has(cdcl.Vectors) {
		l.kernels = portable
	}
	l.stopProbes()
	return l, consistent
}

func (l *lookahead) stopProbes() {
	for probe := range l.supposed {
		l.supposed[probe] = noLit
	}
}

// examine assumes the negation of each literal that fails, and appends it to implied.
// It reports whether the assumptions are still consistent.
func (l *lookahead) examine(ctx context.Context, implied []sat.Lit) (_ []sat.Lit, consistent bool) {
	l.table.fill(l.units, l.vars)
	l.ranking.rank(&l.table, l.supposed[:], l.shown)
	for {
		l.startProbes()
		failed, before := l.runRound(), len(implied)
		for probe := range failed.all {
			lit := l.supposed[probe]
			if lit == noLit || l.units.Holds(lit.Not()) {
				continue
			}
			implied = append(implied, lit.Not())
			if !l.units.Assume(lit.Not()) {
				return implied, false
			}
		}
		l.settleDecided()
		if len(implied)-before <= fewFailures || ctx.Err() != nil {
			return implied, true
		}
	}
}

// startProbes gives the most promising literals to the probes that have none, or
// whose own has got a value.
func (l *lookahead) startProbes() {
	var idle probeSet
	for probe, lit := range l.supposed {
		if lit == noLit || !l.units.Open(lit) {
			idle.add(probe)
		}
	}
	l.kernels.reset(l.possible, l.table.open, &idle)
	for probe := range idle.all {
		lit := l.ranking.next(l.units)
		l.supposed[probe] = lit
		if lit != noLit {
			l.possible[lit.Not()].remove(probe)
		}
	}
}

// settleDecided gives every probe the values that variables of the table have got.
// That is cheaper than filling the table again.
func (l *lookahead) settleDecided() {
	open := l.table.open[:0]
	for _, lit := range l.table.open {
		if l.units.Open(lit) {
			open = append(open, lit)
			continue
		}
		if !l.units.Holds(lit) {
			lit = lit.Not()
		}
		l.possible[lit], l.possible[lit.Not()] = allProbes, probeSet{}
	}
	l.table.open = open
}

// runRound advances the probes, and returns those that failed.
func (l *lookahead) runRound() probeSet {
	consistent := allProbes
	l.sweep(sweepsBefore, &consistent)
	l.compare(consistent)
	l.sweep(sweepsAfter, &consistent)
	l.work += int64(l.table.size())
	return consistent.complement()
}

func (l *lookahead) sweep(times int, consistent *probeSet) {
	for range times {
		l.kernels.sweep(l.possible, l.table.exactlyOne, consistent)
		sweep(l.possible, l.table.atMostOne, consistent, always, 0)
		sweep(l.possible, l.table.atLeastOne, consistent, 0, always)
	}
}

// compare lets the live probes learn from each other, by two rules.
//
//   - Chains: if a makes x true and b makes x false, then b makes a false.
//   - Symmetry: if b makes a false, then a makes b false.
//
// Unit propagation finds neither, as it cannot run a long deduction backwards. Each
// literal that a probe loses this way starts more propagation, and more probes fail.
func (l *lookahead) compare(live probeSet) {
	chains, symmetry := !l.without.Has(cdcl.Chains), !l.without.Has(cdcl.Symmetry)
	if !chains && !symmetry {
		return
	}
	for probe, lit := range l.supposed {
		if lit == noLit {
			live.remove(probe)
			l.compatible[probe] = allProbes
		} else {
			l.compatible[probe] = l.possible[lit]
		}
	}
	if chains {
		l.kernels.chain(l.possible, l.table.open, &live, &l.compatible)
		for probe := range live.all {
			l.possible[l.supposed[probe]] = l.compatible[probe]
		}
	}
	if symmetry {
		l.transposeBlocks()
		for probe := range live.all {
			row := &l.possible[l.supposed[probe]]
			for w := range row {
				row[w] &= l.compatible[w*64+probe%64][probe/64]
			}
		}
	}
}

// transposeBlocks transposes each square of 64 by 64 bits in compatible.
func (l *lookahead) transposeBlocks() {
	mask := always
	for distance := 32; distance > 0; distance /= 2 {
		mask ^= mask << distance
		l.kernels.exchange(&l.compatible, distance, mask)
	}
}

// snapshot is what the probes knew of a cube. It holds in both halves of the cube,
// so they inherit it and need not propagate from the start.
type snapshot struct {
	supposed [probes]sat.Lit
	open     []sat.Lit
	// possible has two sets for each of open: its own, and its negation's.
	possible []probeSet
}

func (l *lookahead) save(s *snapshot) {
	s.supposed = l.supposed
	s.open = append(s.open[:0], l.table.open...)
	s.possible = s.possible[:0]
	for _, lit := range s.open {
		s.possible = append(s.possible, l.possible[lit], l.possible[lit.Not()])
	}
}

func (l *lookahead) restore(s *snapshot) {
	l.supposed = s.supposed
	for i, lit := range s.open {
		l.possible[lit], l.possible[lit.Not()] = s.possible[2*i], s.possible[2*i+1]
	}
}
