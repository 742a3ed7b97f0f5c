package propagate

import (
	"math"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// connected requires that the nodes whose literals hold, the inside ones, form one area.
// From one of them it finds how many open nodes it takes to reach each other node.
// A node that is out of reach must be outside. One that lies on every path between
// two inside nodes must be inside.
type connected struct {
	nodes      []sat.Lit
	neighbours [][]int
	most       int

	// states has what is known of each node. settled has the latest states from which nothing followed.
	states, settled []state
	// root is an inside node, and spare is how many more may be inside.
	root, spare int
	// costs has, for each node, the fewest open nodes on a path to it from the root, or far.
	costs []int
	// entered, low and clock serve Tarjan's search for cut nodes.
	entered, low []int
	clock        int
	// ring and next are the nodes of one cost and of the following, during measure.
	ring, next []int
}

type state int8

const (
	open state = iota
	inside
	outside
)

const far = math.MaxInt

func (s *Set) addConnected(c sat.Connected, when []sat.Lit) {
	count := len(c.Nodes)
	p := &connected{
		nodes: c.Nodes, neighbours: c.Neighbours(), most: count,
		states: make([]state, count), settled: make([]state, count),
		costs: make([]int, count), entered: make([]int, count), low: make([]int, count),
	}
	if c.Max > 0 {
		p.most = c.Max
		s.addAtMost(c.Nodes, c.Max, when)
	}
	s.enter(p, when, 0)
	for _, lit := range c.Nodes {
		s.watch(lit, 0)
		s.watch(lit.Not(), 0)
	}
}

func (c *connected) propagate(s *Set) bool {
	if !c.survey(s) || slices.Equal(c.states, c.settled) {
		return true
	}
	c.measure(c.spare)
	if c.stranded() >= 0 {
		return false
	}
	if c.most-c.spare > 1 {
		clear(c.entered)
		c.clock = 0
		c.findCutNodes(s, c.root)
	}
	foundCutNode := len(s.implied) > 0
	for node, cost := range c.costs {
		if cost == far && c.states[node] == open {
			s.imply(c.nodes[node].Not())
			c.states[node] = outside
		}
	}
	if !foundCutNode {
		copy(c.settled, c.states)
	}
	return true
}

// survey sets states, root and spare, and reports whether any node holds.
func (c *connected) survey(s *Set) bool {
	c.root, c.spare = -1, c.most
	for node, lit := range c.nodes {
		switch {
		case s.holds(lit.Not()):
			c.states[node] = outside
		case s.holds(lit):
			c.states[node] = inside
			c.spare--
			if c.root < 0 {
				c.root = node
			}
		default:
			c.states[node] = open
		}
	}
	return c.root >= 0
}

// measure sets the costs that are within a budget, ring by ring.
func (c *connected) measure(budget int) {
	for node := range c.costs {
		c.costs[node] = far
	}
	c.costs[c.root] = 0
	c.ring = append(c.ring[:0], c.root)
	for cost := 0; len(c.ring) > 0; cost++ {
		c.next = c.next[:0]
		for i := 0; i < len(c.ring); i++ {
			for _, other := range c.neighbours[c.ring[i]] {
				switch {
				case c.costs[other] != far || c.states[other] == outside:
				case c.states[other] == inside:
					c.costs[other] = cost
					c.ring = append(c.ring, other)
				case cost < budget:
					c.costs[other] = cost + 1
					c.next = append(c.next, other)
				}
			}
		}
		c.ring, c.next = c.next, c.ring
	}
}

// stranded returns a node that holds and was not reached, or -1.
func (c *connected) stranded() int {
	for node, state := range c.states {
		if state == inside && c.costs[node] == far {
			return node
		}
	}
	return -1
}

// findCutNodes implies the open nodes that alone join some node that holds to the
// root. It reports whether the node or any found from it holds.
func (c *connected) findCutNodes(s *Set, node int) (needed bool) {
	c.clock++
	c.entered[node], c.low[node] = c.clock, c.clock
	for _, other := range c.neighbours[node] {
		switch {
		case c.costs[other] == far:
		case c.entered[other] != 0:
			c.low[node] = min(c.low[node], c.entered[other])
		default:
			beyond := c.findCutNodes(s, other)
			if beyond && c.low[other] >= c.entered[node] && c.states[node] == open {
				s.imply(c.nodes[node])
			}
			needed = needed || beyond
			c.low[node] = min(c.low[node], c.low[other])
		}
	}
	return needed || c.states[node] == inside
}

// blame cites a wall of outside nodes between two inside ones, if there is such a wall.
// Otherwise the area would have to be too large, and the reason needs every inside node.
func (c *connected) blame(s *Set) {
	c.survey(s)
	c.measure(far)
	if target := c.stranded(); target >= 0 {
		s.cite(c.nodes[c.root])
		s.cite(c.nodes[target])
		c.citeWall(s, target)
		return
	}
	c.measure(c.spare)
	for node, lit := range c.nodes {
		if c.states[node] == inside {
			s.cite(lit)
		} else if c.states[node] == outside && c.borders(node, c.spare) {
			s.cite(lit.Not())
		}
	}
}

// borders reports whether a node has a neighbour that costs less than a budget.
func (c *connected) borders(node, budget int) bool {
	return slices.ContainsFunc(c.neighbours[node], func(other int) bool { return c.costs[other] < budget })
}

// citeWall cites the outside nodes around the root's area that face the target.
func (c *connected) citeWall(s *Set, target int) {
	clear(c.entered)
	c.entered[target] = 1
	c.ring = append(c.ring[:0], target)
	for i := 0; i < len(c.ring); i++ {
		for _, other := range c.neighbours[c.ring[i]] {
			if c.entered[other] != 0 {
				continue
			}
			c.entered[other] = 1
			if c.borders(other, far) {
				s.cite(c.nodes[other].Not())
			} else {
				c.ring = append(c.ring, other)
			}
		}
	}
}
