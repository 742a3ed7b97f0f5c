package technique

import "iter"

// dynamicPlus is dynamicChains, with chains that may also use the simplest patterns.
func (g *graph) dynamicPlus() *step {
	return g.dynamicSearch(inCells|inHouses|dynamic|patterns, 90, "extended ")
}

// applyPatterns turns off all that the first useful sort of pattern removes, on the
// board as the trace leaves it. It reports whether there was anything.
func (g *graph) applyPatterns(t *trace) bool {
	b := &g.scratch
	if g.struck == 0 {
		b.copyFrom(g.board)
	}
	for _, l := range g.offs[g.struck:] {
		b.strike(g.candidateOf(l))
	}
	g.struck = len(g.offs)
	g.work += int64(len(b.places))
	for _, steps := range []iter.Seq[*step]{b.lockedCandidates, b.hiddenSubsets(2), b.nakedSubsets(2), b.fish(2)} {
		for s := range steps {
			for _, victim := range s.remove {
				if l := off(g.indexOf(victim)); !t.reached.has(int(l)) && !g.reachByPattern(t, s, l) {
					return true
				}
			}
		}
		if len(g.offs) > g.struck {
			return true
		}
	}
	return false
}

// reachByPattern is reach, for a literal that a pattern turns off. The pattern exists
// only because some other candidates of its basis are off, so those join the proof. One that
// would itself turn the literal off is left out, as the literal is then off either way.
func (g *graph) reachByPattern(t *trace, s *step, l literal) bool {
	p := pattern{step: s}
	var depth int32
	for _, c := range s.basis {
		for _, member := range g.members[c] {
			gone := g.nodes[member].candidate
			if !g.scratch.marks[gone.cell].has(gone.value) && !g.weaklyLinked(gone, g.candidateOf(l)) {
				p.needs, depth = append(p.needs, off(member)), max(depth, t.causes[off(member)].depth)
			}
		}
	}
	// A pattern that owes nothing to the trace is no part of a chain.
	if p.needs == nil {
		return true
	}
	t.patterns = append(t.patterns, p)
	return g.reach(t, l, cause{^int32(len(t.patterns) - 1), depth + 1}, dynamic)
}
