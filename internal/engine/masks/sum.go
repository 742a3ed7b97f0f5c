package masks

import "sync"

// part is some cells of a sum that differ, and have one weight.
type part struct {
	cells  []int32
	weight int

	// The rest is set by measure. open has the undecided cells, and union their values.
	open  []int32
	union mask
	// lows is the set of values with the least total that the open cells could take, and
	// highs the one with the most. least and most are those totals.
	lows, highs mask
	least, most int
}

// sum requires that its parts, each times its weight, add up to a total within bounds.
type sum struct {
	parts       []part
	least, most int
}

// measure returns the total of the decided cells, and reports whether the others
// can differ. Each open cell takes the lowest value that is not below its own and
// not yet taken. That gives the least total, in whatever order the cells come.
func (p *part) measure(domains []mask) (decided int, ok bool) {
	open, union := p.open[:0], mask(0)
	for _, cell := range p.cells {
		if domain := domains[cell]; domain.single() {
			decided += domain.least()
		} else {
			open = append(open, cell)
			union |= domain
		}
	}
	if len(open) <= 1 {
		p.open, p.union, p.least, p.most = open, union, min(union.least(), union.most()), union.most()
		return decided, true
	}
	var lows, highs mask
	least, most := 0, 0
	for _, cell := range open {
		domain := domains[cell]
		above, below := union&^lows&-domain.lowest(), union&^highs&upTo(domain.most())
		if above == 0 || below == 0 {
			return 0, false
		}
		lows |= above.lowest()
		highs |= only(below.most())
		least += above.least()
		most += below.most()
	}
	p.open, p.union, p.lows, p.highs, p.least, p.most = open, union, lows, highs, least, most
	return decided, true
}

// maxExact is the most open cells for which every total that they can make is listed.
const maxExact = 3

func (c *sum) narrow(s *state) bool {
	decided, least, most, open, openParts := 0, 0, 0, 0, 0
	for i := range c.parts {
		p := &c.parts[i]
		total, ok := p.measure(s.domains)
		if !ok {
			return false
		}
		decided += p.weight * total
		least += min(p.weight*p.least, p.weight*p.most)
		most += max(p.weight*p.least, p.weight*p.most)
		open += len(p.open)
		openParts += min(len(p.open), 1)
	}
	// The open cells may add up to rise more than their least, and fall less than their most.
	rise, fall := c.most-decided-least, decided+most-c.least
	if rise < 0 || fall < 0 {
		return false
	}
	if open > 1 && open <= maxExact && (openParts > 1 || open == 2) && c.least == c.most && !c.listTotals(s, c.least-decided) {
		return false
	}
	for i := range c.parts {
		p := &c.parts[i]
		if len(p.open) == 0 {
			continue
		}
		up, down := p.leeway(rise, fall)
		if span := p.most - p.least; (up < span || down < span) && !p.narrow(s, min(up, span), min(down, span)) {
			return false
		}
	}
	return true
}

// leeway returns how far a part's total may lie above its least and below its most, if the
// whole sum may rise and fall that far. Most weights are 1 or -1, and need no division.
func (p *part) leeway(rise, fall int) (up, down int) {
	switch {
	case p.weight == 1:
		return rise, fall
	case p.weight == -1:
		return fall, rise
	case p.weight < 0:
		return fall / -p.weight, rise / -p.weight
	}
	return rise / p.weight, fall / p.weight
}

// A part with no more than maxTriedTotals possible totals has all its sets of values tried.
const maxTriedTotals = 3

// narrow keeps a part's total no more than up above its least, and no more than
// down below its most.
func (p *part) narrow(s *state, up, down int) bool {
	low, high := p.most-down, p.least+up
	switch {
	case len(p.open) == 1:
		return s.keep(p.open[0], upTo(high)&^upTo(low-1))
	case high-low < maxTriedTotals && p.union < 1<<listedValues:
		return p.trySets(s, low, high)
	}
	required := mask(0)
	if up < p.union.most() {
		for _, cell := range p.open {
			// If this cell leaves lows, the others can close up and give back one value:
			// at most the top of the unbroken run that the cell is in.
			free := p.union &^ p.lows & -s.domains[cell].lowest()
			top := (p.lows & (free.lowest() - 1)).most()
			if !s.keep(cell, upTo(top+up)) {
				return false
			}
		}
		// A low value must stay if no other lies within up above it.
		required |= p.lows &^ reachBelow(p.union&^p.lows, up)
	}
	if down < p.union.most() { // the same, upside down
		for _, cell := range p.open {
			free := p.union &^ p.highs & upTo(s.domains[cell].most())
			bottom := (p.highs &^ upTo(free.most())).least()
			if !s.keep(cell, ^upTo(max(bottom-down-1, 0))) {
				return false
			}
		}
		required |= p.highs &^ reachAbove(p.union&^p.highs, down)
	}
	return required == 0 || s.claim(p.open, required)
}

// reachBelow returns the values that are up to some steps below one of a set.
func reachBelow(set mask, steps int) (reached mask) {
	for range steps {
		set >>= 1
		reached |= set
	}
	return reached
}

func reachAbove(set mask, steps int) (reached mask) {
	for range steps {
		set <<= 1
		reached |= set
	}
	return reached
}

// listedValues is the most values whose sets are listed. No size and total then
// has more than 12 sets.
const listedValues = 9

// setTable lists the sets of values by their size and their total.
type setTable [listedValues + 1][listedValues*(listedValues+1)/2 + 1][]mask

var listedSets = sync.OnceValue(func() *setTable {
	var sets setTable
	for set := range mask(1 << listedValues) {
		size, total := set.size(), set.total()
		sets[size][total] = append(sets[size][total], set)
	}
	return &sets
})

// setsOf returns the listed sets of a size that make a total.
func setsOf(size, total int) []mask {
	if sets := listedSets(); size < len(sets) && 0 <= total && total < len(sets[size]) {
		return sets[size][total]
	}
	return nil
}

// trySets keeps the open cells to the sets of values that fit them, and that make a total
// from low to high.
func (p *part) trySets(s *state, low, high int) bool {
	allowed, required := mask(0), p.union
	for _, sets := range listedSets()[len(p.open)][low : high+1] {
		for _, set := range sets {
			if set&^p.union == 0 && s.meets(p.open, set) {
				allowed |= set
				required &= set
			}
		}
	}
	return s.restrict(p.open, allowed, required)
}

const wordBits = 64

// listTotals keeps the values of a few open cells that can make the total exactly.
// Going forwards, it lists the totals that the first few can make, as the bits of a word.
// Going backwards, it keeps the values that lead from one of those to a wanted total.
func (c *sum) listTotals(s *state, total int) bool {
	// A cell may be in several parts, so each term keeps the domain that it started with.
	type term struct {
		cell   int32
		domain mask
		// base is the least that the term can add.
		weight, base int
		// before has the totals of the earlier terms, each less its base.
		before uint64
	}
	terms := make([]term, 0, maxExact)
	span, made := 0, uint64(1)
	for i := range c.parts {
		for _, cell := range c.parts[i].open {
			t := term{cell: cell, domain: s.domains[cell], weight: c.parts[i].weight, before: made}
			first, last := t.weight*t.domain.least(), t.weight*t.domain.most()
			t.base = min(first, last)
			total -= t.base
			span += max(first, last) - t.base
			if span >= wordBits {
				return true
			}
			made = 0
			for rest := t.domain; rest != 0; rest &= rest - 1 {
				made |= t.before << uint(t.weight*rest.least()-t.base)
			}
			terms = append(terms, t)
		}
	}
	wanted := made & (1 << uint(total))
	for i := len(terms) - 1; i >= 0; i-- {
		t, kept, earlier := &terms[i], mask(0), uint64(0)
		for rest := t.domain; rest != 0; rest &= rest - 1 {
			if found := wanted >> uint(t.weight*rest.least()-t.base) & t.before; found != 0 {
				kept |= rest.lowest()
				earlier |= found
			}
		}
		if !s.keep(t.cell, kept) {
			return false
		}
		wanted = earlier
	}
	return true
}
