package weighted

import (
	"slices"

	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/sat"
)

const (
	// spreadUnits is the energy of a typical second choice, [dual.Node.Spread].
	spreadUnits = 1 << 10
	// maxCost caps costs far above any temperature, so that sums stay small.
	maxCost = 256 * spreadUnits
	// dearSlack is the dual above which a good model will fill the row.
	dearSlack = spreadUnits
	// lanes is the number of rows in which a sudoku's candidate stands.
	lanes = 4
)

// item is what the inner loop reads of an open variable.
type item struct {
	// singles are rows of it that hold at most one. Spare entries name a row
	// that is always empty.
	singles [lanes]int32
	// cost allows for the slack of its rows that have no minimum.
	cost int32
	// needed counts its equalities, in each of which it saves one penalty.
	needed int32
	// simple says that singles has all of its rows, and that none is a range.
	simple bool
	// ranged says that it is in a range: a row with a minimum and a higher maximum.
	ranged bool
	taken  bool
}

// row is a group. It never holds more than most, and has holes while it holds
// fewer than least.
type row struct {
	held, least, most int32
	// holders is the start of the row's part of packing.holders.
	holders int32
	// place is its index in packing.short, while it has holes.
	place int32
	dual  int32
}

func (r *row) isRange() bool { return 0 < r.least && r.least < r.most }

// owner is the variable in a row that holds at most one, and the energy that
// its eviction would add. An empty row has the zero owner.
type owner struct{ variable, worth int32 }

// packing is a set of variables that overfills no row. With no holes, it is a model.
type packing struct {
	root    *dual.Node
	items   []item
	rowsOf  [][]int32
	rows    []row
	members [][]int32
	holders []int32
	owners  []owner
	// short lists the rows that have holes.
	short []int32
	// penalty is the energy of a hole.
	penalty int32
}

func newPacking(root *dual.Node) packing {
	spread := root.Spread()
	energy := func(cost int64) int32 {
		return int32(min(max(float64(cost)/spread*spreadUnits, -maxCost), maxCost))
	}
	p := packing{root: root}
	costs := slices.Clone(root.Cost)
	// An item stands for each negation that a row has, and a row makes it the opposite
	// of its variable.
	negations := map[int32]int32{}
	for _, r := range root.Live.List {
		members := slices.Clip(root.Live.Positive(r))
		for _, member := range root.Live.Negative(r) {
			if _, known := negations[member]; !known {
				negations[member] = int32(len(costs))
				costs = append(costs, 0)
				p.addRow([]int32{member - int32(len(root.Cost)), negations[member]}, 1, 1, 0)
			}
			members = append(members, negations[member])
		}
		price := root.Duals[r.ID]
		least := r.Min
		// A row that a good model fills becomes an equality, with an item for each unit
		// of its slack. Slack then shows as holes, and so draws proposals.
		for ; energy(price) > dearSlack && least < r.Max; least++ {
			members = append(members, int32(len(costs)))
			costs = append(costs, price)
		}
		p.addRow(members, least, r.Max, energy(price))
		if least == 0 {
			for _, v := range members {
				costs[v] -= price
			}
		}
	}
	p.owners, p.items = make([]owner, len(p.rows)+1), make([]item, len(costs))
	p.rowsOf = rowsByItem(p.members, len(costs))
	for v, rows := range p.rowsOf {
		p.items[v] = p.newItem(rows, energy(costs[v]))
	}
	return p
}

func (p *packing) addRow(members []int32, least, most, price int32) {
	p.rows = append(p.rows, row{least: least, most: most, holders: int32(len(p.holders)), place: int32(len(p.short)), dual: price})
	p.holders = append(p.holders, make([]int32, most)...)
	p.members = append(p.members, members)
	if least > 0 {
		p.short = append(p.short, int32(len(p.rows)-1))
	}
}

func rowsByItem(rows [][]int32, items int) [][]int32 {
	degrees, total := make([]int32, items), 0
	for _, members := range rows {
		for _, v := range members {
			degrees[v]++
		}
		total += len(members)
	}
	rowsOf, backing := make([][]int32, items), make([]int32, total)
	for v, degree := range degrees {
		rowsOf[v], backing = backing[:0:degree], backing[degree:]
	}
	for i, members := range rows {
		for _, v := range members {
			rowsOf[v] = append(rowsOf[v], int32(i))
		}
	}
	return rowsOf
}

func (p *packing) newItem(rows []int32, cost int32) item {
	it, singles := item{cost: cost}, 0
	for lane := range it.singles {
		it.singles[lane] = int32(len(p.rows))
	}
	for _, i := range rows {
		r := &p.rows[i]
		if r.least == r.most {
			it.needed++
		}
		if r.most == 1 && singles < lanes {
			it.singles[singles] = i
			singles++
		}
		it.ranged = it.ranged || r.isRange()
	}
	it.simple = singles == len(rows)
	return it
}

// worth is the energy that taking v saves, ranges aside.
func (p *packing) worth(v int32) int32 { return p.penalty*p.items[v].needed - p.items[v].cost }

func (p *packing) setPenalty(penalty int32) {
	p.penalty = penalty
	for i := range p.rows {
		if r := &p.rows[i]; r.most == 1 && r.held == 1 {
			p.owners[i].worth = p.worth(p.holders[r.holders])
		}
	}
}

// take needs room in each of the variable's rows.
func (p *packing) take(v int32) {
	p.items[v].taken = true
	for _, i := range p.rowsOf[v] {
		r := &p.rows[i]
		p.holders[r.holders+r.held], p.owners[i] = v, owner{v + 1, p.worth(v)}
		if r.held++; r.held == r.least {
			last := p.short[len(p.short)-1]
			p.short[r.place], p.rows[last].place = last, r.place
			p.short = p.short[:len(p.short)-1]
		}
	}
}

func (p *packing) drop(v int32) {
	p.items[v].taken = false
	for _, i := range p.rowsOf[v] {
		r := &p.rows[i]
		if r.held == r.least {
			r.place = int32(len(p.short))
			p.short = append(p.short, i)
		}
		holders := p.holders[r.holders : r.holders+r.held]
		r.held--
		holders[slices.Index(holders, v)], p.owners[i] = holders[r.held], owner{}
	}
}

func (p *packing) empty() {
	for v := range p.items {
		if p.items[v].taken {
			p.drop(int32(v))
		}
	}
}

func (p *packing) model() sat.Model {
	model := p.root.Model()
	for _, v := range p.root.OpenVars {
		model[v] = p.items[v].taken
	}
	return model
}

// profit is that of the variables taken, in the root's scaled units.
func (p *packing) profit() (profit int64) {
	for _, v := range p.root.OpenVars {
		if p.items[v].taken {
			profit += p.root.ProfitOf(v)
		}
	}
	return profit
}
