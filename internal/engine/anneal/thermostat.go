package anneal

import "math"

// thermostat steers the rate of kicks.
//
// A grid has a melting point. Above it there are many holes, and the grid
// wanders freely but never fills. Below it the holes collapse to a few, and the
// grid freezes. Solutions appear just after a collapse. So each cycle heats
// until the grid melts, quenches until it collapses, and then cools slowly.
// Cycles grow longer, as a hard grid needs a slow cooling.
type thermostat struct {
	rate      float64
	untilKick int
	heating   bool
	// length is the number of proposals in this cycle's slow cooling, and spent of them are over.
	length, spent float64
	// floor is the rate at which a quench gives up.
	floor float64
	// least is the fewest missing variables in this cycle, and baseline the fewest in the
	// last. The grid is molten while it misses over margin more than baseline.
	margin, baseline, least int
}

const (
	// startRate puts the first cycle under the melting point, where an easy
	// grid fills at once.
	startRate        = 0.17
	minRate, maxRate = 1e-6, 0.25
	// firstCycle scales the first cycle, which is long enough for a loose grid to fill without
	// melting. Each later one is longer by cycleGrowth: a higher factor reaches a slow cooling
	// sooner, but makes fewer tries.
	firstCycle    = 2
	shortestCycle = 8 * batch
	cycleGrowth   = 1.4
	// These give the margin. A deeper melt forgets more of a frozen grid, and
	// takes longer to collapse.
	leastMargin = 4
	meltShare   = 0.015
	// The speeds are changes of the rate's logarithm over the length of a cycle.
	heatSpeed, quenchSpeed, coolSpeed = 6, 4, 0.5
	// quenchRange ends the quench of a grid that never collapses.
	quenchRange = 6
)

func newThermostat(candidates, cells int) thermostat {
	// The melting point falls with the candidates of a cell, near this power.
	looseness := float64(candidates) / float64(cells)
	rate := startRate * math.Pow(looseness, -1.5)
	return thermostat{
		rate: rate, floor: rate / quenchRange, length: max(firstCycle*looseness*looseness*float64(candidates), shortestCycle),
		margin: int(leastMargin + meltShare*float64(cells)), least: cells,
	}
}

func (t *thermostat) kickInterval() int { return int(1 / t.rate) }

// observe takes the number of missing variables after a batch.
func (t *thermostat) observe(missing int) (cycleEnded bool) {
	molten, share := missing > t.baseline+t.margin, batch/t.length
	t.least = min(t.least, missing)
	switch {
	case t.heating && (molten || t.rate >= maxRate):
		t.heating, t.spent, t.floor = false, 0, max(t.rate/quenchRange, minRate)
	case t.heating:
		t.rate = min(t.rate*math.Exp(heatSpeed*share), maxRate)
	case molten && t.rate > t.floor:
		t.rate *= math.Exp(-quenchSpeed * share)
	case t.spent < t.length:
		t.spent += batch
		t.rate = max(t.rate*math.Exp(-coolSpeed*share), minRate)
	default:
		t.heating, t.length = true, t.length*cycleGrowth
		t.baseline, t.least = t.least, math.MaxInt
		return true
	}
	return false
}
