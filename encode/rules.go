package encode

import (
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// encoders has the clauses of each kind of rule.
var encoders = map[grid.Kind]func(*builder, grid.Rule){
	grid.Allow:    (*builder).allow,
	grid.Forbid:   (*builder).forbid,
	grid.Count:    (*builder).count,
	grid.Balance:  (*builder).houseRule,
	grid.Distinct: (*builder).houseRule,
}

func (b *builder) allow(rule grid.Rule) {
	allowed := setOf(b.Puzzle.Values, rule.Values...)
	for _, cell := range rule.Cells {
		if allowed.size() == 1 {
			b.clause(b.is(cell, allowed.first()))
			continue
		}
		for value := range b.Candidates(cell) {
			if !allowed.has(value) {
				b.clause(b.is(cell, value).Not())
			}
		}
	}
}

func (b *builder) forbid(rule grid.Rule) {
	for _, lit := range b.matches(rule) {
		b.clause(lit.Not())
	}
}

func (b *builder) count(rule grid.Rule) { b.group(b.matches(rule), rule.Min, rule.Max) }

func (b *builder) houseRule(rule grid.Rule) {
	house, _ := asHouse(b.Puzzle.Shape, "", rule)
	b.house(house)
}

// matches has a literal for each of the rule's values in each of its cells.
func (b *builder) matches(rule grid.Rule) []sat.Lit {
	var lits []sat.Lit
	values := setOf(b.Puzzle.Values, rule.Values...)
	for _, cell := range rule.Cells {
		for value := range values.all() {
			lits = append(lits, b.is(cell, value))
		}
	}
	return lits
}
