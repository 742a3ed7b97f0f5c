package technique

import "slices"

// links says which implications a chain may use. A candidate that is on always turns
// off its value in the cell's peers.
type links uint8

const (
	// inCells: a candidate that is on turns off the others of its cell, and the last
	// of a cell that is not off is on.
	inCells links = 1 << iota
	// inHouses: the last place of a value in a house that is not off is on.
	inHouses
	// dynamic: "last" counts all that the chain has turned off. Otherwise there must
	// have been just two to begin with.
	dynamic
	// patterns: when all else stalls, locked candidates, pairs and X-wings apply.
	patterns
)

// cause is why a literal holds. For one that is on, by is the choice that had no other
// member left. For one that is off, it is the literal that is on, or the complement of
// an index into the trace's patterns.
type cause struct {
	by int32
	// depth is the length of one path from the source, and so no more than the size
	// of the literal's proof.
	depth int32
}

// trace is what follows from assuming one literal, breadth first.
type trace struct {
	source  literal
	reached bitset
	// causes is by literal, and is set for those reached and for the clash.
	causes   []cause
	patterns []pattern
	// clash, unless it is noClash, follows although its opposite was reached.
	clash literal
	// current says that the trace belongs to the search in hand.
	current bool
}

const noClash literal = -1

// pattern is a step that applies once some literals are off.
type pattern struct {
	*step
	needs []literal
}

// tracer is the scratch space for following implications.
type tracer struct {
	left      []remainder
	ons, offs []literal
	// scratch is the board less the first struck of offs.
	scratch board
	struck  int
	visited bitset
	proof   []literal
}

// follow traces a literal, to a depth that it does not exceed. A dynamic trace ends
// at its first clash, and any other only if it contradicts the source itself.
func (g *graph) follow(source literal, allowed links, depth int) *trace {
	t := &g.traces[source]
	t.reached, t.causes = resized(t.reached, (len(g.traces)+63)/64), resized(t.causes, len(g.traces))
	clear(t.reached)
	t.source, t.clash, t.patterns, t.current = source, noClash, t.patterns[:0], true
	g.ons, g.offs, g.struck = g.ons[:0], g.offs[:0], 0
	remainders := g.remainders
	if allowed&dynamic != 0 {
		g.left = append(g.left[:0], g.remainders...)
		remainders = g.left
	}
	g.reach(t, source, cause{depth: 1}, allowed)
	for nextOn, nextOff := 0, 0; t.clash == noClash; {
		if nextOn < len(g.ons) {
			g.followOn(t, g.ons[nextOn], allowed)
			nextOn++
		} else if nextOff < len(g.offs) {
			if int(t.causes[g.offs[nextOff]].depth) >= depth && allowed&patterns == 0 {
				break
			}
			g.followOff(t, g.offs[nextOff], allowed, remainders)
			nextOff++
		} else if allowed&patterns == 0 || !g.applyPatterns(t) {
			break
		}
	}
	g.work += int64(len(g.ons) + len(g.offs))
	return t
}

// reach records a literal that is new to the trace, and reports whether it goes on.
func (g *graph) reach(t *trace, l literal, why cause, allowed links) bool {
	t.causes[l] = why
	if t.reached.has(int(l.not())) && (allowed&dynamic != 0 || l.not() == t.source) {
		t.clash = l
		return false
	}
	t.reached.add(int(l))
	if l.isOn() {
		g.ons = append(g.ons, l)
	} else {
		g.offs = append(g.offs, l)
	}
	return true
}

func (g *graph) followOn(t *trace, l literal, allowed links) {
	n := &g.nodes[l.index()]
	linked := n.weakLinks
	if allowed&inCells == 0 {
		linked = linked[n.sameCell:]
	}
	why := cause{int32(l), t.causes[l].depth + 1}
	for _, other := range linked {
		if !t.reached.has(int(off(other))) && !g.reach(t, off(other), why, allowed) {
			return
		}
	}
}

func (g *graph) followOff(t *trace, l literal, allowed links, remainders []remainder) {
	for _, c := range g.nodes[l.index()].usable(allowed) {
		rest := remainder{remainders[c].count - 1, remainders[c].xor ^ int16(l.index())}
		if allowed&dynamic != 0 {
			remainders[c] = rest
		}
		last := on(int32(rest.xor))
		if rest.count == 1 && !t.reached.has(int(last)) && !g.reach(t, last, cause{int32(c), t.causes[l].depth + 1}, allowed) {
			return
		}
	}
}

// usable returns the node's choices that may turn a candidate on.
func (n *node) usable(allowed links) []choice {
	choices := n.choices
	if allowed&inHouses == 0 {
		choices = choices[:1]
	}
	if allowed&inCells == 0 {
		choices = choices[1:]
	}
	return choices
}

// prove returns the literals that the targets rest on, each after its causes. The
// list lasts until the next call.
func (g *graph) prove(t *trace, targets ...literal) []literal {
	g.visited, g.proof = resized(g.visited, len(t.reached)), g.proof[:0]
	clear(g.visited)
	for _, target := range targets {
		g.visit(t, target)
	}
	return g.proof
}

func (g *graph) visit(t *trace, l literal) {
	if g.visited.has(int(l)) {
		return
	}
	g.visited.add(int(l))
	switch by := t.causes[l].by; {
	case l == t.source:
	case l.isOn():
		for _, member := range g.members[by] {
			if member != l.index() {
				g.visit(t, off(member))
			}
		}
	case by >= 0:
		g.visit(t, literal(by))
	default:
		for _, needed := range t.patterns[^by].needs {
			g.visit(t, needed)
		}
	}
	g.proof = append(g.proof, l)
}

// branch is the part of a trace that an argument uses. It outlasts the trace.
type branch []inference

// inference is a literal with its cause, in the terms of the board.
type inference struct {
	candidate
	on bool
	// choice is the cause of one that is on, and pattern may be that of one that is off.
	choice  choice
	pattern *step
	// stated says that a hint words it. It leaves out the weak links of what is on.
	stated bool
}

// branchTo keeps the proof of some literals.
func (g *graph) branchTo(t *trace, targets ...literal) branch {
	proof := g.prove(t, targets...)
	b := make(branch, len(proof))
	for i, l := range proof {
		b[i] = inference{candidate: g.candidateOf(l), on: l.isOn(), stated: l.isOn() || slices.Contains(targets, l)}
		if by := t.causes[l].by; by < 0 {
			b[i].pattern, b[i].stated = t.patterns[^by].step, true
		} else {
			b[i].choice = choice(by)
		}
	}
	return b
}
