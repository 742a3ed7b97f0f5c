package bound

import (
	"context"
	"math"

	"github.com/gridsat/gridsat/internal/engine/dual"
)

const (
	roundSweeps = 20
	maxRounds   = 3
	gapRatio    = 100
)

// decision sets one variable.
type decision struct {
	variable int32
	value    dual.Value
}

// Worker is one goroutine's part in a search.
type Worker struct {
	tree *Tree
	id   int
	node *dual.Node
	// diving says that node is next, and ceiling is the bound of its parent.
	diving  bool
	ceiling int64
	// stack has the branches that the pool had no room for.
	stack  []branch
	spread float64
	// Nodes counts the nodes that the worker has visited.
	Nodes int64
}

// NewWorker adds a worker to the search.
func (t *Tree) NewWorker() *Worker {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.claims = append(t.claims, idle)
	return &Worker{tree: t, id: len(t.claims) - 1, node: dual.NewNode(t.program), spread: -1}
}

// Turn searches until it has done about that much work, as [dual.Node] counts
// it, or the record is closed, or ctx ends.
func (w *Worker) Turn(ctx context.Context, work int64) {
	for end := w.node.Work + work; w.node.Work < end && ctx.Err() == nil; {
		switch {
		case w.diving || w.resume():
			w.visit(ctx)
		case w.tree.best.Closed():
			return
		default:
			w.tree.await(ctx)
		}
	}
}

// resume moves to a branch that waits, if there is one.
func (w *Worker) resume() bool {
	b, found := branch{}, len(w.stack) > 0
	if found {
		b, w.stack = w.stack[len(w.stack)-1], w.stack[:len(w.stack)-1]
	} else if b, found = w.tree.take(w.id); !found {
		return false
	}
	w.node.Restore(b.values)
	copy(w.node.Duals, b.duals)
	if b.origin.value != dual.Open {
		w.node.Set(b.origin.variable, b.origin.value)
	}
	w.ceiling = b.bound
	return true
}

// visit settles the node, or splits it and goes on with one part.
func (w *Worker) visit(ctx context.Context) {
	w.Nodes++
	if w.diving = w.evaluate(ctx); !w.diving {
		return
	}
	v := w.choose()
	other := snapshot(w.node, w.ceiling)
	other.origin = decision{v, dual.False}
	if !w.tree.put(other) {
		w.stack = append(w.stack, other)
	}
	w.node.Set(v, dual.True)
}

// evaluate lowers the ceiling, and reports whether the node needs splitting.
func (w *Worker) evaluate(ctx context.Context) bool {
	n := w.node
	for round := 0; n.Propagate(); round++ {
		if len(n.OpenVars) == 0 {
			w.tree.best.Offer(Name, n.Model())
			return false
		}
		if round == maxRounds {
			return true
		}
		cutoff := w.tree.cutoff()
		if w.ceiling = min(w.ceiling, n.Price()); w.ceiling < cutoff {
			return false
		}
		if w.spread < 0 {
			w.spread = n.Spread()
		}
		n.Relax(ctx, max(1, min(float64(w.ceiling-cutoff+n.Scale), 8*w.spread)/gapRatio), roundSweeps)
		n.Price()
		bound := n.Tighten()
		if w.ceiling = min(w.ceiling, bound); w.ceiling < cutoff {
			return false
		}
		n.FixDearerThan(bound - cutoff)
	}
	return false
}

func (w *Worker) choose() int32 {
	n := w.node
	best, bestScore := n.OpenVars[0], math.Inf(-1)
	for _, v := range n.OpenVars {
		if score := -math.Abs(n.Share[v] - 0.6); score > bestScore {
			best, bestScore = v, score
		}
	}
	return best
}
