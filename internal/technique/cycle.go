package technique

import "slices"

// hop is two links of a cycle: from an earlier hop, via a candidate that goes off, to
// one that comes on.
type hop struct {
	from, via, to int32
	choice        choice
	// size counts the literals since the start.
	size int
}

// cycleSearch finds chains that return to their start. The links of a cycle hold in
// both directions, so either all of its candidates that are on are true, or all that
// are off. A candidate that is weakly linked to both halves is false.
type cycleSearch struct {
	*graph
	easiest *easiestChain
	kind    chainKind
	allowed links
	hops    []hop
	seen    bitset
}

const minCycle = 4

func (g *graph) cycles(c *easiestChain, k chainKind, allowed links) {
	s := &cycleSearch{graph: g, easiest: c, kind: k, allowed: allowed, seen: newBitset(len(g.nodes))}
	for start := int32(0); int(start) < len(g.nodes) && c.longestUseful(k) >= minCycle && g.ctx.Err() == nil; start++ {
		if slices.ContainsFunc(g.nodes[start].usable(allowed), func(c choice) bool { return g.remainders[c].count == 2 }) {
			s.from(start)
		}
	}
}

// from searches breadth first, and turns each candidate on once.
func (s *cycleSearch) from(start int32) {
	clear(s.seen)
	s.seen.add(int(start))
	s.hops = append(s.hops[:0], hop{from: -1, via: -1, to: start})
	longest := s.easiest.longestUseful(s.kind)
	for at := 0; at < len(s.hops) && s.hops[at].size+2 <= longest; at++ {
		n := &s.nodes[s.hops[at].to]
		linked := n.weakLinks
		if s.allowed&inCells == 0 {
			linked = linked[n.sameCell:]
		}
		for _, via := range linked {
			for _, c := range s.nodes[via].usable(s.allowed) {
				if s.remainders[c].count != 2 {
					continue
				}
				next := hop{int32(at), via, int32(s.remainders[c].xor) ^ via, c, s.hops[at].size + 2}
				if next.to == start && next.size >= minCycle && next.size <= longest && !s.passes(at, via) {
					s.conclude(next)
					longest = s.easiest.longestUseful(s.kind)
				} else if !s.seen.has(int(next.to)) {
					s.seen.add(int(next.to))
					s.hops = append(s.hops, next)
				}
			}
		}
	}
	s.work += int64(2 * len(s.hops))
}

// passes reports whether the path to a hop has turned a candidate off.
func (s *cycleSearch) passes(at int, via int32) bool {
	for ; at >= 0; at = int(s.hops[at].from) {
		if s.hops[at].via == via {
			return true
		}
	}
	return false
}

// conclude records the cycle that ends in a hop, if it removes something.
func (s *cycleSearch) conclude(last hop) {
	var remove []candidate
	for h := last; h.from >= 0; h = s.hops[h.from] {
		n := &s.nodes[h.to]
		for _, other := range n.weakLinks[n.sameCell:] {
			if victim := s.nodes[other].candidate; s.eliminates(last, victim) {
				remove = append(remove, victim)
			}
		}
	}
	if remove == nil {
		return
	}
	var path branch
	var cells []int
	for h := last; h.from >= 0; h = s.hops[h.from] {
		to, via := s.nodes[h.to].candidate, s.nodes[h.via].candidate
		path = append(path, inference{candidate: to, on: true, choice: h.choice, stated: true}, inference{candidate: via, stated: true})
		cells = append(cells, to.cell, via.cell)
	}
	path = append(path, path[0])
	slices.Reverse(path)
	s.easiest.record(s.kind, last.size, &step{remove: remove, cells: cells, reason: func(w *words) string {
		return s.wordBranch(w, path) + ". The cycle holds backwards too, so these claims are all true or all false." +
			` Either way, a cell loses a value if it sees both a cell that "is" that value and one that "is not".`
	}})
}

// eliminates reports whether a candidate lies outside the cells of a cycle, and is weakly
// linked to one that the cycle turns off.
func (s *cycleSearch) eliminates(last hop, victim candidate) (eliminated bool) {
	for h := last; h.from >= 0; h = s.hops[h.from] {
		via := s.nodes[h.via].candidate
		if via.cell == victim.cell || s.nodes[h.to].cell == victim.cell {
			return false
		}
		eliminated = eliminated || s.weaklyLinked(via, victim)
	}
	return eliminated
}
