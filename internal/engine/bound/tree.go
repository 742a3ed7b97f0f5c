// Package bound proves a model optimal by branch and bound on the duals.
//
// At each node it improves the duals that the parent left, and works out the
// exact bound. A node that cannot beat the best model is dropped, as is every
// variable whose cost alone would sink it. The duals are improved by rescaling, or
// by a [Relaxation] that is solved to its optimum. Clauses are honoured by propagation,
// but do not tighten the bound.
package bound

import (
	"container/heap"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/gridsat/gridsat/internal/engine/dual"
)

// Name is the engine that gets the credit.
const Name = "bound"

// poolBytes limits the branches that wait in the pool. Beyond it, workers go
// depth first, which needs little memory but lowers the bound less often.
const poolBytes = 64 << 20

// idle is the claim of a worker that has no branch.
const idle = math.MinInt64

// branch is a part of the search that waits its turn.
type branch struct {
	bound  int64
	values []dual.Value
	duals  []int64
	// origin is the decision that made the branch, unless it is the root.
	origin decision
}

// Tree is one search, which any number of workers share.
type Tree struct {
	// NewRelaxation makes the relaxation of each worker. If it is nil, they rescale the
	// duals instead. It may be changed before the first worker.
	NewRelaxation func() Relaxation

	program *dual.Program
	best    *dual.Record
	root    branch
	// spread is that of the costs at the root.
	spread float64

	mutex sync.Mutex
	pool  pool
	// capacity is the most branches that the pool may hold.
	capacity int
	// claims has the bound of the branch that each worker took from the pool.
	claims []int64
	// stocked wakes a worker that waits for a branch.
	stocked chan struct{}
}

// NewTree starts a search below a node that has propagated, from its duals.
func NewTree(root *dual.Node, best *dual.Record) *Tree {
	first := snapshot(root, root.Price())
	t := &Tree{
		root:     first,
		spread:   root.Spread(),
		program:  root.Program,
		best:     best,
		pool:     pool{first},
		capacity: poolBytes / (1 + len(root.Values()) + 8*len(root.Duals)),
		stocked:  make(chan struct{}, 1),
	}
	if root.SuitsSimplex() {
		t.NewRelaxation = t.newSimplex
	}
	return t
}

func snapshot(node *dual.Node, bound int64) branch {
	return branch{bound: bound, values: slices.Clone(node.Values()), duals: slices.Clone(node.Duals)}
}

// cutoff is the least scaled bound that is still worth a search.
func (t *Tree) cutoff() int64 { return t.program.Beating(t.best.Profit()) }

// put adds a branch to the pool, if there is room.
func (t *Tree) put(b branch) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if len(t.pool) >= t.capacity {
		return false
	}
	heap.Push(&t.pool, b)
	t.wake()
	return true
}

func (t *Tree) wake() {
	select {
	case t.stocked <- struct{}{}:
	default:
	}
}

// take ends a worker's claim and gives it the most promising branch, if any.
// It publishes the bound on all that is left.
func (t *Tree) take(worker int) (b branch, found bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.claims[worker] = idle
	cutoff := t.cutoff()
	if found = len(t.pool) > 0 && t.pool[0].bound >= cutoff; found {
		b = heap.Pop(&t.pool).(branch)
		t.claims[worker] = b.bound
	} else {
		t.pool = nil
	}
	left := slices.Max(t.claims)
	if left < cutoff {
		t.best.Limit(Name, dual.Nothing)
	} else {
		t.best.Limit(Name, t.program.Profit(left))
	}
	if len(t.pool) > 0 || t.best.Closed() {
		t.wake()
	}
	return b, found
}

// Await returns when the pool may have a branch again, or the search is over.
func (t *Tree) Await(ctx context.Context) {
	select {
	case <-t.stocked:
	case <-ctx.Done():
	}
}

// pool is a heap with the highest bound on top.
type pool []branch

func (p pool) Len() int           { return len(p) }
func (p pool) Less(i, j int) bool { return p[i].bound > p[j].bound }
func (p pool) Swap(i, j int)      { p[i], p[j] = p[j], p[i] }
func (p *pool) Push(b any)        { *p = append(*p, b.(branch)) }

func (p *pool) Pop() any {
	last := len(*p) - 1
	b := (*p)[last]
	*p = slices.Delete(*p, last, last+1)
	return b
}
