// Package cube divides a search into cubes. A cube is a list of literals that are
// assumed, and cutting it on one more literal gives two halves.
//
// [Cut] makes a number of cubes to hand out. A [Team] cuts a [Tree] of them as it searches:
// its jobs refute cubes by lookahead or by clause learning, and an idle job steals a
// large cube from another.
package cube

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gridsat/gridsat/internal/engine/lookahead"
	"github.com/gridsat/gridsat/sat"
)

// node is a cube: the decisions from the root down to it.
type node struct {
	parent   *node
	decision sat.Lit
	depth    int
	// known is what lookahead found out about the parent.
	known lookahead.Values
	// share estimates the part of the whole search that lies here, and chance how likely
	// a model is to. promise ranks the cube by both.
	share, chance, promise float64
	// refutedHalves is 2 once both halves are refuted, and so the cube.
	refutedHalves atomic.Int32
}

func newRoot() *node { return &node{share: 1, chance: 1, promise: 1} }

// cut is a literal to branch on, with estimates for the half in which it holds.
type cut struct {
	lit sat.Lit
	// share is that half's part of the search, and chance how likely a model is to lie there.
	share, chance float64
	// known holds in both halves.
	known lookahead.Values
}

// leastShare keeps every cube's share far from 0.
const leastShare = 1e-3

func newCut(lit sat.Lit, share float64) cut {
	return cut{lit: lit, share: min(max(share, leastShare), 1-leastShare), chance: 0.5}
}

func (n *node) halves(c cut) (holds, fails *node) {
	return n.half(c.lit, c.share, c.chance, c.known), n.half(c.lit.Not(), 1-c.share, 1-c.chance, c.known)
}

func (n *node) half(decision sat.Lit, share, chance float64, known lookahead.Values) *node {
	half := &node{parent: n, decision: decision, depth: n.depth + 1, known: known, share: n.share * share, chance: n.chance * chance}
	half.promise = promiseOf(half.chance, half.share)
	return half
}

// decisions lists them from the root down.
func (n *node) decisions() []sat.Lit {
	lits := make([]sat.Lit, n.depth)
	for ; n.parent != nil; n = n.parent {
		lits[n.depth-1] = n.decision
	}
	return lits
}

func (n *node) descendsFrom(ancestor *node) bool {
	for n.depth > ancestor.depth {
		n = n.parent
	}
	return n == ancestor
}

// Tree is the cubes of one formula that are yet to be refuted. Goroutines may share it.
//
// The formula is refuted only when the root is, and a cube that was cut only when
// both halves are. So a cube that got lost would stall the search, and never end it.
type Tree struct {
	mutex sync.Mutex
	// waiting has a stack for each job, with its latest cube on top.
	waiting [][]*node
	done    float64
	refuted atomic.Bool
}

// NewTree returns a tree for a number of jobs.
func NewTree(jobs int) *Tree {
	t := &Tree{waiting: make([][]*node, jobs)}
	t.put(0, newRoot())
	return t
}

// Done estimates the share of the search that is done, from 0 to 1.
func (t *Tree) Done() float64 {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return min(t.done, 1)
}

// refute records that a cube has no model, and so each above it whose other half has none.
// Each goes to prove before any other job can know of it, so a proof has both halves of a
// cube before the cube.
func (t *Tree) refute(cube *node, prove func(*node)) {
	t.mutex.Lock()
	t.done += cube.share
	t.mutex.Unlock()
	prove(cube)
	for cube.parent != nil {
		cube = cube.parent
		if cube.refutedHalves.Add(1) < 2 {
			return
		}
		prove(cube)
	}
	t.refuted.Store(true)
}

// status is Unsatisfiable once the root is refuted.
func (t *Tree) status() sat.Status {
	if t.refuted.Load() {
		return sat.Unsatisfiable
	}
	return sat.Unknown
}

// keepHalf cuts a cube, returns the more promising half, and leaves the other to wait.
func (t *Tree) keepHalf(job int, cube *node, c cut) *node {
	holds, fails := cube.halves(c)
	if fails.promise > holds.promise {
		holds, fails = fails, holds
	}
	t.put(job, fails)
	return holds
}

func (t *Tree) put(job int, cube *node) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.waiting[job] = append(t.waiting[job], cube)
}

// take returns the job's latest cube, or else the largest of the other jobs' oldest, or nil.
func (t *Tree) take(job int) *node {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if own := t.waiting[job]; len(own) > 0 {
		return remove(&t.waiting[job], len(own)-1)
	}
	var victim *[]*node
	for i, stack := range t.waiting {
		if len(stack) > 0 && (victim == nil || stack[0].share > (*victim)[0].share) {
			victim = &t.waiting[i]
		}
	}
	if victim == nil {
		return nil
	}
	return remove(victim, 0)
}

const (
	// A job leaves its latest cube only for one with this many times its promise, as
	// its probes must then start afresh.
	jumpFactor = 2
	// With more than mostWaiting cubes, the search goes depth first, which adds few more.
	mostWaiting = 20_000
)

// takeBest returns the most promising cube of any job, or nil.
func (t *Tree) takeBest(job int) *node {
	if cube := t.takeBetter(job); cube != nil {
		return cube
	}
	return t.take(job)
}

// takeBetter returns the most promising cube, or nil if the job's latest is good enough.
func (t *Tree) takeBetter(job int) *node {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var (
		from      *[]*node
		at, count int
		toBeat    float64
	)
	if own := t.waiting[job]; len(own) > 0 {
		toBeat = jumpFactor * own[len(own)-1].promise
	}
	for owner, stack := range t.waiting {
		count += len(stack)
		if count > mostWaiting {
			return nil
		}
		for i, cube := range stack {
			if cube.promise > toBeat {
				from, at, toBeat = &t.waiting[owner], i, cube.promise
			}
		}
	}
	if from == nil {
		return nil
	}
	return remove(from, at)
}

func remove(stack *[]*node, at int) *node {
	cube := (*stack)[at]
	*stack = slices.Delete(*stack, at, at+1)
	return cube
}

// starved reports whether a job that finished its cube would find no other.
func (t *Tree) starved() bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return !slices.ContainsFunc(t.waiting, func(stack []*node) bool { return len(stack) > 0 })
}
