// Package belief estimates, for each variable of a formula's exactly-one
// groups, the share of solutions in which it is true. The estimates only guide
// a search; no verdict rests on them.
//
// It runs belief propagation with two changes, both because a sudoku is full of
// short loops that make the plain method overconfident. First, a row and a box
// share several candidates, so the boxes are not constraints but nodes, whose
// state is the member that holds; any other group hears from each node once.
// Second, a boldness below 1 blends the method with Sinkhorn scaling, which has
// one fixed point and always reaches it.
package belief

import (
	"github.com/gridsat/gridsat/sat"
)

// part is the members that a group has in one node.
type part struct {
	node, group int32
	// rivals is the odds that another part of the group holds, as last heard.
	rivals float32
	// inside gathers the weight of the members for the layer's next update.
	inside float32
	// scale is the factor by which the last update changed their weights.
	scale float32
}

// layer is a set of disjoint groups, which can be updated together.
type layer struct {
	// partOf is 0, a part that never changes, for a variable outside the layer.
	partOf []int32
	parts  []part
	// live lists the parts that have an open member.
	live []int32
	sums []float32 // by group
}

// Network holds the estimates for one formula.
type Network struct {
	layers []layer
	// nodeOf is 0 for a variable that has no estimate.
	nodeOf []int32
	open   []sat.Var
	// A variable's share is its weight over the total of its node.
	weights, totals []float32
}

// Forget returns to the state of a new network.
func (n *Network) Forget() {
	for _, l := range n.layers {
		for i := range l.parts {
			l.parts[i].rivals = 1
		}
	}
}

// Focus takes the covered variables that are open, and a prior weight for each
// variable. It keeps the slice. What was learnt so far is the starting point.
func (n *Network) Focus(open []sat.Var, priors []float32) {
	n.open = open
	for _, v := range open {
		n.weights[v] = priors[v]
	}
	for i := range n.layers {
		n.layers[i].focus(open, n.weights)
	}
	clear(n.totals)
	for _, v := range open {
		n.totals[n.nodeOf[v]] += n.weights[v]
	}
	if len(n.layers) > 0 {
		first := &n.layers[0]
		for _, v := range open {
			first.parts[first.partOf[v]].inside += n.weights[v]
		}
	}
}

// focus applies the layer's odds to the weights, and lists its live parts.
func (l *layer) focus(open []sat.Var, weights []float32) {
	for _, id := range l.live {
		l.parts[id].inside = 0
	}
	for _, v := range open {
		p := &l.parts[l.partOf[v]]
		weights[v] /= p.rivals
		p.inside = 1
	}
	live, count := l.live[:len(l.parts)], 0
	for id := 1; id < len(l.parts); id++ {
		live[count] = int32(id)
		count += int(l.parts[id].inside)
		l.parts[id].inside = 0
	}
	l.live = live[:count]
}

// Sweep updates every group once. Boldness runs from 0, Sinkhorn scaling, up to
// but not including 1, belief propagation.
func (n *Network) Sweep(boldness float32) {
	for i := range n.layers {
		n.layers[i].update(n.totals, boldness)
		n.rescale(&n.layers[i], &n.layers[(i+1)%len(n.layers)])
	}
}

// rescale passes one layer's update on to the weights, and gathers them for the next.
func (n *Network) rescale(updated, next *layer) {
	weights, totals := n.weights, n.totals
	nodeOf, fromPart, toPart := n.nodeOf[:len(weights)], updated.partOf[:len(weights)], next.partOf[:len(weights)]
	from, to := updated.parts, next.parts
	clear(totals)
	for _, v := range n.open {
		weight := weights[v] * from[fromPart[v]].scale
		weights[v] = weight
		totals[nodeOf[v]] += weight
		to[toPart[v]].inside += weight
	}
}

// Odds stay inside these bounds, so that the product over maxLayers fits a float32.
const (
	leastOdds = 1e-6
	mostOdds  = 1e6
)

// damping is the part of the old odds that an update keeps. It stops the groups
// of a layer from overshooting together.
const damping = 0.1

// update turns each part's inside into its odds, and those into its rivals.
func (l *layer) update(totals []float32, boldness float32) {
	parts, sums := l.parts, l.sums
	clear(sums)
	for _, id := range l.live {
		p := &parts[id]
		p.inside *= p.rivals / (totals[p.node] - boldness*p.inside)
		sums[p.group] += p.inside
	}
	for _, id := range l.live {
		p := &parts[id]
		rivals := sums[p.group] - boldness*p.inside
		rivals += damping * (p.rivals - rivals)
		if !(rivals > leastOdds) {
			rivals = leastOdds
		} else if rivals > mostOdds {
			rivals = mostOdds
		}
		p.inside, p.scale, p.rivals = 0, p.rivals/rivals, rivals
	}
}

// Covered lists the variables that can have an estimate.
func (n *Network) Covered() []sat.Var {
	var covered []sat.Var
	for v, node := range n.nodeOf {
		if node != 0 {
			covered = append(covered, sat.Var(v))
		}
	}
	return covered
}

// Share estimates the fraction of solutions in which an open variable is true.
func (n *Network) Share(v sat.Var) float32 { return n.weights[v] / n.totals[n.nodeOf[v]] }
