// Package wide searches depth first, on 256 nodes of the tree at once. Each literal has
// a bit for each of those nodes, so one AND or OR takes a step of propagation in all.
// It keeps no queue and no trail, but sweeps all the rules a few times. That does far
// more steps than a search of one node would, and still takes a tenth of the time.
package wide

import (
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// sweeps is how often a batch goes through the rules. What is still to propagate after
// that is left to the nodes' children.
const sweeps = 3

// node has a bit for each literal that is not false.
type node []uint64

func (n node) has(lit Lit) bool { return n[lit/wordBits]>>(lit%wordBits)&1 != 0 }
func (n node) remove(lit Lit)   { n[lit/wordBits] &^= 1 << (lit % wordBits) }

// stack has nodes of one width, one after another.
type stack struct {
	words []uint64
	width int
}

func (s *stack) len() int      { return len(s.words) / s.width }
func (s *stack) at(i int) node { return s.words[i*s.width : (i+1)*s.width] }

// push returns the stack's own copy of the node.
func (s *stack) push(n node) node {
	s.words = append(s.words, n...)
	return s.words[len(s.words)-s.width:]
}

// pop takes nodes off the top. They can be read until the next push.
func (s *stack) pop(count int) []uint64 {
	rest := len(s.words) - count*s.width
	top := s.words[rest:]
	s.words = s.words[:rest]
	return top
}

// Search finds each solution of a problem once. One goroutine may use it at a time.
type Search struct {
	problem *Problem
	kernels kernels
	// open has the nodes that are still to be searched, and solved the solutions that Next
	// has yet to stop at. batch has the nodes in the lanes, as they were before the sweeps.
	open, solved, batch stack
	solution            node
	// possible has, for each literal, the lanes in which it is not false.
	possible []lanes
	marks    []marks
	chooser  *chooser

	work, deadEnds int64
}

// New returns a search with nothing to search, until [Search.Add] is called.
func New(p *Problem) *Search {
	empty := stack{width: (p.lits() + wordBits - 1) / wordBits}
	return &Search{
		problem: p, kernels: fastest(), open: empty, solved: empty, batch: empty,
		possible: make([]lanes, empty.width*wordBits), marks: make([]marks, p.mostStates), chooser: newChooser(p),
	}
}

// Add adds a part of the tree: the solutions that have none of some literals. Parts must not overlap.
func (s *Search) Add(ruledOut []Lit) {
	part := s.open.push(slices.Repeat(node{^uint64(0)}, s.open.width))
	part.remove(False)
	for _, lit := range ruledOut {
		part.remove(lit)
	}
}

// Restart makes the whole tree all that is left to search, so solutions will come again.
// The search keeps what it has learnt about where to guess.
func (s *Search) Restart() {
	s.open.pop(s.open.len())
	s.solved.pop(s.solved.len())
	s.Add(nil)
}

// Next searches on for an amount of work, and stops at the next solution. It answers
// Unsatisfiable once there is no other.
func (s *Search) Next(work int64) sat.Status {
	for end := s.work + work; s.solved.len() == 0; s.step() {
		if s.open.len() == 0 {
			return sat.Unsatisfiable
		}
		if s.work >= end {
			return sat.Unknown
		}
	}
	s.solution = s.solved.pop(1)
	return sat.Satisfiable
}

// Holds reports whether a literal is true in the solution at which Next has just stopped.
func (s *Search) Holds(lit Lit) bool { return s.solution.has(lit) }

// Work returns all that the search has done. A unit is a few nanoseconds.
func (s *Search) Work() int64 { return s.work }

// DeadEnds counts the nodes that failed.
func (s *Search) DeadEnds() int64 { return s.deadEnds }

// transposeWork is the work of taking a literal into the lanes and out again.
const transposeWork = 4

// step replaces the nodes on top of the stack by their children.
func (s *Search) step() {
	s.work += int64(sweeps*s.problem.size() + transposeWork*s.problem.lits())
	alive := s.load()
	for range sweeps {
		s.sweep(&alive)
	}
	guesses := s.chooser.choose(s.possible, alive)
	s.kernels.transpose(s.possible)
	narrowed := make(node, s.open.width)
	for lane := range s.batch.len() {
		if !alive.has(lane) {
			s.deadEnds++
			continue
		}
		for i := range narrowed {
			narrowed[i] = *s.wordOf(lane, i)
		}
		switch guess := guesses[lane]; {
		case guess != False:
			s.open.push(narrowed).remove(guess)
			s.open.push(narrowed).remove(guess.Not())
		case slices.Equal(narrowed, s.batch.at(lane)):
			s.solved.push(narrowed)
		default:
			// Nothing is left to guess, but some rule may not have seen the last changes.
			s.open.push(narrowed)
		}
	}
}

// wordOf returns the place of a node's word, while possible is not transposed.
func (s *Search) wordOf(lane, word int) *uint64 {
	return &s.possible[word*wordBits+int(uint(lane)%wordBits)][uint(lane)/wordBits]
}

// load moves nodes from the stack into the lanes, and returns those that it filled.
func (s *Search) load() (filled lanes) {
	s.batch.words = append(s.batch.words[:0], s.open.pop(min(laneCount, s.open.len()))...)
	for lane := range s.batch.len() {
		filled.add(lane)
		for i, word := range s.batch.at(lane) {
			*s.wordOf(lane, i) = word
		}
	}
	s.kernels.transpose(s.possible)
	return filled
}

// sweep propagates each rule once, and tells the chooser how many lanes each left alive.
func (s *Search) sweep(alive *lanes) {
	p, survivors := s.problem, s.chooser.survivors
	survivors[0] += alive.sample()
	s.kernels.narrowGroups(s.possible, p.groups, survivors[1:1+p.groupCount], alive)
	for i := range p.diagrams {
		d := &p.diagrams[i]
		clear(s.marks[:d.states])
		s.kernels.narrowDiagram(s.possible, d.options, d.arcs, s.marks[:d.states], alive)
		survivors[1+p.groupCount+i] += alive.sample()
	}
}
