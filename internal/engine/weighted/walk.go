package weighted

import (
	"math"
	"math/bits"
	"slices"
	"sync"
)

const (
	quantileBits = 14
	// quantileScale is the fixed point of the table of exponentials.
	quantileScale = 8
)

// exponentials has the quantiles of the exponential distribution. A move passes
// Metropolis's test when it adds less energy than the temperature times one.
var exponentials = sync.OnceValue(func() *[1 << quantileBits]uint16 {
	var table [1 << quantileBits]uint16
	for i := range table {
		table[i] = uint16(-math.Log((float64(i)+0.5)/float64(len(table))) * (1 << quantileScale))
	}
	return &table
})

// generator is wyrand, which is small enough to inline.
type generator uint64

func (g *generator) next() uint64 {
	*g += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*g), uint64(*g)^0xe7037ed1a0b428db)
	return high ^ low
}

// below returns a number under n, from the low 24 of some random bits.
func below(n int, random uint64) int { return int((random & (1<<24 - 1)) * uint64(n) >> 24) }

// walk moves a packing at random. The energy that it lowers is the costs paid,
// with the slack of inequalities, plus the penalty for each hole.
type walk struct {
	packing
	random      generator
	temperature int32
	evicted     []int32
	// visits counts the rows that proposals of items which are not simple have looked at.
	visits int64
}

// fill proposes up to that many times to fill a hole, evicting whatever is in
// the way. It returns the number of proposals, which is less if no hole is left.
func (w *walk) fill(proposals int) int {
	quantiles := exponentials()
	for made := range proposals {
		if len(w.short) == 0 {
			return made
		}
		random := w.random.next()
		members := w.members[w.short[below(len(w.short), random)]]
		v := members[below(len(members), random>>24)]
		allowed := w.temperature * int32(quantiles[random>>(64-quantileBits)]) >> quantileScale
		it := &w.items[v]
		if it.simple && w.simpleRise(it) > allowed || it.taken {
			continue
		}
		w.findEvicted(v)
		if it.simple || w.rise(v) <= allowed {
			w.insert(v)
		}
	}
	return proposals
}

// simpleRise is rise for a simple item. Nearly all proposals end here, so it is
// written to compile without branches.
func (w *walk) simpleRise(it *item) int32 {
	a, b, c, d := w.owners[it.singles[0]], w.owners[it.singles[1]], w.owners[it.singles[2]], w.owners[it.singles[3]]
	// A variable that is in the way twice counts once. The product is 0 only then.
	return it.cost - w.penalty*it.needed + a.worth +
		unless(b.worth, b.variable^a.variable) +
		unless(c.worth, min(c.variable^a.variable, c.variable^b.variable)) +
		unless(d.worth, min(d.variable^a.variable, d.variable^b.variable, d.variable^c.variable))
}

// unless returns worth, or 0 if difference, which is never negative, is 0.
func unless(worth, difference int32) int32 { return worth & (-difference >> 31) }

// findEvicted lists variables whose going would make room for v.
func (w *walk) findEvicted(v int32) {
	w.evicted = w.evicted[:0]
	for _, i := range w.rowsOf[v] {
		r := &w.rows[i]
		if r.held < r.most {
			continue
		}
		victim := w.holders[int(r.holders)+below(int(r.most), w.random.next())]
		if !slices.Contains(w.evicted, victim) {
			w.evicted = append(w.evicted, victim)
		}
	}
}

// rise is the energy that v would add in place of the evicted.
func (w *walk) rise(v int32) int32 {
	rise, ranged := -w.worth(v), w.items[v].ranged
	w.visits += int64(len(w.rowsOf[v]) * (1 + len(w.evicted)))
	for _, victim := range w.evicted {
		rise += w.worth(victim)
		ranged = ranged || w.items[victim].ranged
	}
	if !ranged {
		return rise
	}
	// What a range adds depends on how full it is, so the move is played
	// through on the counts, and undone.
	for _, victim := range w.evicted {
		for _, i := range w.rowsOf[victim] {
			w.rows[i].held--
			rise += w.worthInRange(&w.rows[i])
		}
	}
	for _, i := range w.rowsOf[v] {
		rise -= w.worthInRange(&w.rows[i])
	}
	for _, victim := range w.evicted {
		for _, i := range w.rowsOf[victim] {
			w.rows[i].held++
		}
	}
	return rise
}

// worthInRange is the energy that a range saves by holding one more.
func (w *walk) worthInRange(r *row) int32 {
	switch {
	case !r.isRange():
		return 0
	case r.held < r.least:
		return w.penalty + max(r.dual, 0)
	}
	return r.dual
}

func (w *walk) insert(v int32) {
	for _, victim := range w.evicted {
		w.drop(victim)
	}
	w.take(v)
}

// kick flips a variable, whatever holes that makes.
func (w *walk) kick() {
	open := w.root.OpenVars
	if len(open) == 0 {
		return
	}
	v := open[below(len(open), w.random.next())]
	if w.items[v].taken {
		w.drop(v)
		return
	}
	w.findEvicted(v)
	w.insert(v)
}
