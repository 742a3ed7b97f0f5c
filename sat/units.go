package sat

// UnitPropagator follows assumptions through groups and clauses: a group that is
// full makes its other literals false, and one that has none to spare makes them
// true. It learns nothing, and can undo each step.
type UnitPropagator struct {
	groups []Group
	counts []groupCount
	// containing lists the groups of each literal.
	containing [][]int32
	holds      []bool // by literal
	// trail has the true literals. Those before counted have reached the counts.
	trail   []Lit
	counted int
}

// groupCount has how many of a group's literals hold, and how many are not false.
// The bounds are repeated so that propagation reads nothing else.
type groupCount struct{ held, possible, min, max int32 }

// NewUnitPropagator propagates a formula, and reports whether that met no conflict.
// It reads only the groups and clauses. What it deduces holds in every model, but a
// full assignment is a model only if the formula [Formula.IsFlat].
func NewUnitPropagator(formula *Formula) (p *UnitPropagator, consistent bool) {
	p = &UnitPropagator{containing: make([][]int32, 2*formula.Vars), holds: make([]bool, 2*formula.Vars)}
	consistent = true
	for _, group := range formula.Groups {
		consistent = p.add(group) && consistent
	}
	for _, clause := range formula.Clauses {
		consistent = p.add(Group{Lits: clause, Min: 1, Max: len(clause)}) && consistent
	}
	return p, consistent
}

func (p *UnitPropagator) add(group Group) bool {
	id, size := int32(len(p.groups)), len(group.Lits)
	count := groupCount{min: int32(max(0, min(group.Min, size+1))), max: int32(max(-1, min(group.Max, size)))}
	for _, lit := range group.Lits {
		p.containing[lit] = append(p.containing[lit], id)
		if p.holds[lit] {
			count.held++
		}
		if !p.holds[lit.Not()] {
			count.possible++
		}
	}
	p.groups = append(p.groups, group)
	p.counts = append(p.counts, count)
	return p.limit(id) && p.require(id) && p.propagate()
}

// Count returns how many literals of one of the formula's groups hold, and how many are open.
func (p *UnitPropagator) Count(group int) (held, open int) {
	count := &p.counts[group]
	return int(count.held), int(count.possible - count.held)
}

// Holds reports whether a literal is known to be true.
func (p *UnitPropagator) Holds(lit Lit) bool { return p.holds[lit] }

// Open reports whether a literal is neither true nor false.
func (p *UnitPropagator) Open(lit Lit) bool { return p.holds[lit] == p.holds[lit.Not()] }

// Trail lists the true literals in the order in which they became so. It is valid
// until the next change.
func (p *UnitPropagator) Trail() []Lit { return p.trail }

// Assume makes a literal true, and reports whether that met no conflict. After a
// conflict, call [UnitPropagator.Undo].
func (p *UnitPropagator) Assume(lit Lit) (consistent bool) {
	p.enqueue(lit)
	return p.holds[lit] && p.propagate()
}

// Undo shortens the trail to a length that it had, with no conflict, between two calls.
func (p *UnitPropagator) Undo(length int) {
	for _, lit := range p.trail[length:p.counted] {
		for _, id := range p.containing[lit] {
			p.counts[id].held--
		}
		for _, id := range p.containing[lit.Not()] {
			p.counts[id].possible++
		}
	}
	for _, lit := range p.trail[length:] {
		p.holds[lit] = false
	}
	p.trail, p.counted = p.trail[:length], length
}

func (p *UnitPropagator) enqueue(lit Lit) {
	if p.Open(lit) {
		p.holds[lit] = true
		p.trail = append(p.trail, lit)
	}
}

// propagate finishes the counts of a literal even after a conflict, as Undo restores them all.
func (p *UnitPropagator) propagate() bool {
	consistent := true
	for ; consistent && p.counted < len(p.trail); p.counted++ {
		lit := p.trail[p.counted]
		for _, id := range p.containing[lit] {
			p.counts[id].held++
			consistent = consistent && p.limit(id)
		}
		for _, id := range p.containing[lit.Not()] {
			count := &p.counts[id]
			count.possible--
			if count.possible <= count.min {
				consistent = consistent && p.require(id)
			}
		}
	}
	return consistent
}

// limit makes the rest of a full group false.
func (p *UnitPropagator) limit(id int32) bool {
	count := &p.counts[id]
	if count.held == count.max && count.possible > count.max {
		for _, lit := range p.groups[id].Lits {
			p.enqueue(lit.Not())
		}
	}
	return count.held <= count.max
}

// require makes the rest of a group true if it has none to spare.
func (p *UnitPropagator) require(id int32) bool {
	count := &p.counts[id]
	if count.possible == count.min && count.held < count.min {
		for _, lit := range p.groups[id].Lits {
			p.enqueue(lit)
		}
	}
	return count.possible >= count.min
}
