package propagate

import (
	"math"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// connected keeps the nodes that hold in one area. From one of them it finds how
// many open nodes it takes to reach each other node. A node that is out of reach
// cannot hold, and one that lies on every path between two that hold must.
type connected struct {
	nodes      []sat.Lit
	neighbours [][]int
	most       int

	// root is a node that holds, and spare is how many more may.
	root, spare int
	// costs has the open nodes on the cheapest path from the root, or far.
	costs []int
	// entered and low are Tarjan's numbers.
	entered, low []int
	clock        int
	ring, next   []int
}

const far = math.MaxInt

func (s *Set) addConnected(c sat.Connected, when []sat.Lit) {
	count := len(c.Nodes)
	p := &connected{
		nodes: c.Nodes, neighbours: c.Neighbours(), most: count,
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
	if !c.survey(s) {
		return true
	}
	c.measure(s, c.spare)
	if c.stranded(s) >= 0 {
		return false
	}
	for node, lit := range c.nodes {
		if c.costs[node] == far && s.open(lit) {
			s.imply(lit.Not())
		}
	}
	if len(s.implied) == 0 {
		clear(c.entered)
		c.clock = 0
		c.findBridges(s, c.root)
	}
	return true
}

// survey sets root and spare, and reports whether any node holds.
func (c *connected) survey(s *Set) bool {
	c.root, c.spare = -1, c.most
	for node, lit := range slices.Backward(c.nodes) {
		if s.holds(lit) {
			c.root = node
			c.spare--
		}
	}
	return c.root >= 0
}

// measure sets the costs that are within a budget, ring by ring.
func (c *connected) measure(s *Set, budget int) {
	for node := range c.costs {
		c.costs[node] = far
	}
	c.costs[c.root] = 0
	c.ring = append(c.ring[:0], c.root)
	for cost := 0; len(c.ring) > 0; cost++ {
		c.next = c.next[:0]
		for i := 0; i < len(c.ring); i++ {
			for _, other := range c.neighbours[c.ring[i]] {
				switch lit := c.nodes[other]; {
				case c.costs[other] != far || s.holds(lit.Not()):
				case s.holds(lit):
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
func (c *connected) stranded(s *Set) int {
	for node, lit := range c.nodes {
		if c.costs[node] == far && s.holds(lit) {
			return node
		}
	}
	return -1
}

// findBridges implies the open nodes that alone join some node that holds to the
// root. It reports whether the node or any found from it holds.
func (c *connected) findBridges(s *Set, node int) (needed bool) {
	c.clock++
	c.entered[node], c.low[node] = c.clock, c.clock
	for _, other := range c.neighbours[node] {
		switch {
		case c.costs[other] == far:
		case c.entered[other] != 0:
			c.low[node] = min(c.low[node], c.entered[other])
		default:
			beyond := c.findBridges(s, other)
			if beyond && c.low[other] >= c.entered[node] && s.open(c.nodes[node]) {
				s.imply(c.nodes[node])
			}
			needed = needed || beyond
			c.low[node] = min(c.low[node], c.low[other])
		}
	}
	return needed || s.holds(c.nodes[node])
}

// blame prefers a wall between two nodes, as that needs no count.
func (c *connected) blame(s *Set) {
	c.survey(s)
	c.measure(s, far)
	if target := c.stranded(s); target >= 0 {
		s.cite(c.nodes[c.root])
		s.cite(c.nodes[target])
		c.citeWall(s, target)
		return
	}
	c.measure(s, c.spare)
	for node, lit := range c.nodes {
		if s.holds(lit) {
			s.cite(lit)
		} else if s.holds(lit.Not()) && c.borders(node, c.spare) {
			s.cite(lit.Not())
		}
	}
}

// borders reports whether a node has a neighbour that costs less than a budget.
func (c *connected) borders(node, budget int) bool {
	return slices.ContainsFunc(c.neighbours[node], func(other int) bool { return c.costs[other] < budget })
}

// citeWall cites the false nodes around the root's area that face the target.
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
