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
	// inside is the weight of the members. An update turns it into the part's
	// odds, and then into the factor by which their weights change.
	inside float32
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
		l := &n.layers[i]
		for _, v := range open {
			p := &l.parts[l.partOf[v]]
			n.weights[v] /= p.rivals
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
	clear(n.totals)
	for _, v := range open {
		n.totals[n.nodeOf[v]] += n.weights[v]
	}
}

// Sweep updates every group once. Boldness runs from 0, Sinkhorn scaling, up to
// but not including 1, belief propagation.
func (n *Network) Sweep(boldness float32) {
	weights, totals, nodeOf := n.weights, n.totals, n.nodeOf
	for i := range n.layers {
		l := &n.layers[i]
		parts, partOf := l.parts, l.partOf
		for _, v := range n.open {
			parts[partOf[v]].inside += weights[v]
		}
		l.update(totals, boldness)
		clear(totals)
		for _, v := range n.open {
			weight := weights[v] * parts[partOf[v]].inside
			weights[v] = weight
			totals[nodeOf[v]] += weight
		}
		for _, id := range l.live {
			parts[id].inside = 0
		}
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
		p.inside, p.rivals = p.rivals/rivals, rivals
	}
	parts[0].inside = 1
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
