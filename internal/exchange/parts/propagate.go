package parts

import (
	"math"
	"slices"

	"github.com/gridsat/gridsat/sat"
)

// propagator does unit propagation on a formula, and estimates what is left.
type propagator struct {
	groups []group
	// containing lists the groups of each literal.
	containing [][]int32
	holds      []bool // by literal
	// trail has the true literals. Those before counted have reached the groups.
	trail   []sat.Lit
	counted int
	// size adds up the logarithms of the choices in each exactly-one group.
	size      int64
	logarithm []int64
}

// group is a group or a clause, with how many of its literals do and may hold.
type group struct {
	sat.Group
	held, possible int
}

// logarithmUnit keeps sizes in integers, so that they can be undone exactly.
const logarithmUnit = 1024

// newPropagator also reports whether the formula survives propagation.
func newPropagator(formula *sat.Formula) (p *propagator, consistent bool) {
	p = &propagator{containing: make([][]int32, 2*formula.Vars), holds: make([]bool, 2*formula.Vars), logarithm: []int64{0}}
	groups := slices.Clone(formula.Groups)
	for _, clause := range formula.Clauses {
		groups = append(groups, sat.Group{Lits: clause, Min: 1, Max: math.MaxInt})
	}
	for id, g := range groups {
		p.groups = append(p.groups, group{Group: g, possible: len(g.Lits)})
		for _, lit := range g.Lits {
			p.containing[lit] = append(p.containing[lit], int32(id))
		}
		for n := len(p.logarithm); n <= len(g.Lits); n++ {
			p.logarithm = append(p.logarithm, int64(logarithmUnit*math.Log2(float64(n))))
		}
		if g.ExactlyOne() {
			p.size += p.logarithm[len(g.Lits)]
		}
	}
	consistent = true
	for id := range p.groups {
		g := &p.groups[id]
		consistent = p.limit(g) && p.require(g) && consistent
	}
	return p, consistent && p.propagate()
}

func (p *propagator) open(lit sat.Lit) bool { return !p.holds[lit] && !p.holds[lit.Not()] }

// assume makes a literal true, and reports whether that is consistent.
func (p *propagator) assume(lit sat.Lit) bool {
	p.enqueue(lit)
	return p.holds[lit] && p.propagate()
}

func (p *propagator) enqueue(lit sat.Lit) {
	if p.open(lit) {
		p.holds[lit] = true
		p.trail = append(p.trail, lit)
	}
}

func (p *propagator) propagate() bool {
	consistent := true
	for ; consistent && p.counted < len(p.trail); p.counted++ {
		lit := p.trail[p.counted]
		for _, id := range p.containing[lit] {
			g := &p.groups[id]
			g.held++
			consistent = consistent && p.limit(g)
		}
		for _, id := range p.containing[lit.Not()] {
			g := &p.groups[id]
			p.resize(g, -1)
			consistent = consistent && p.require(g)
		}
	}
	return consistent
}

// limit makes the rest of a full group false.
func (p *propagator) limit(g *group) bool {
	if g.held == g.Max {
		for _, lit := range g.Lits {
			p.enqueue(lit.Not())
		}
	}
	return g.held <= g.Max
}

// require makes the rest of a group true if it has none to spare.
func (p *propagator) require(g *group) bool {
	if g.possible == g.Min && g.held < g.Min {
		for _, lit := range g.Lits {
			p.enqueue(lit)
		}
	}
	return g.possible >= g.Min
}

func (p *propagator) resize(g *group, by int) {
	if g.ExactlyOne() {
		p.size += p.logarithm[g.possible+by] - p.logarithm[g.possible]
	}
	g.possible += by
}

// undo shortens the trail to a length that it had after a propagation.
func (p *propagator) undo(length int) {
	for _, lit := range p.trail[length:p.counted] {
		for _, id := range p.containing[lit] {
			p.groups[id].held--
		}
		for _, id := range p.containing[lit.Not()] {
			p.resize(&p.groups[id], +1)
		}
	}
	for _, lit := range p.trail[length:] {
		p.holds[lit] = false
	}
	p.trail, p.counted = p.trail[:length], length
}
