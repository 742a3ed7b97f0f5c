package schedulefile

import (
	"math"
	"slices"

	"github.com/gridsat/gridsat/schedule"
)

// This file knows totals by their arithmetic, whatever they are called. It looks at
// prices, and so serves every form of table.

// axis splits the names of a price into the one that a total runs over, and the others.
type axis func(*schedule.Price) (name string, others [2]string)

func byTo(p *schedule.Price) (string, [2]string)     { return p.To, [2]string{p.Period, p.From} }
func byFrom(p *schedule.Price) (string, [2]string)   { return p.From, [2]string{p.Period, p.To} }
func byPeriod(p *schedule.Price) (string, [2]string) { return p.Period, [2]string{p.From, p.To} }

// byFromAllDay is for one row of totals under all the periods.
func byFromAllDay(p *schedule.Price) (string, [2]string) { return p.From, [2]string{p.To} }

// tally compares a supposed total with the amounts that it would sum up.
type tally struct {
	total, sum float64
	hasTotal   bool
	addends    int
	// slack is how far rounding each amount could have moved the sum.
	slack float64
}

// roundingShare is the most of a total that rounding may account for.
const roundingShare = 0.005

func (t *tally) agrees() bool {
	const noise = 1e-12
	size := math.Abs(t.total)
	return math.Abs(t.total-t.sum) <= max(min(t.slack, size*roundingShare), size*noise)
}

// tallies adds up the groups of prices for which wanted holds.
func (d *draft) tallies(by axis, total string, wanted func(others [2]string) bool) map[[2]string]*tally {
	groups := map[[2]string]*tally{}
	for i := range d.Prices {
		name, others := by(&d.Prices[i])
		if d.Prices[i].Closed || !wanted(others) {
			continue
		}
		if groups[others] == nil {
			groups[others] = &tally{}
		}
		t, amount := groups[others], d.decimalOf(&d.Prices[i])
		t.slack += math.Pow10(-max(amount.places, 0)) / 2
		switch {
		case name == total:
			t.total += amount.float()
			t.hasTotal = true
		case amount.digits != "":
			t.sum += amount.float()
			t.addends++
		}
	}
	return groups
}

// sums counts the different totals under a name, and is 0 unless they all add up.
// One may be left out, as a corner often is. One must have two addends, since
// amounts that are merely equal show nothing.
func (d *draft) sums(by axis, name string) int {
	first := d.firstAmount(by, name)
	if first == nil || d.ctx.Err() != nil {
		return 0
	}
	// One group rules out nearly every name, and costs far less than all.
	_, sample := by(first)
	if !d.tallies(by, name, func(others [2]string) bool { return others == sample })[sample].agrees() {
		return 0
	}
	totals, leftOut, adds := map[float64]bool{}, map[string]bool{}, false
	for others, t := range d.tallies(by, name, func([2]string) bool { return true }) {
		switch {
		case !t.hasTotal && t.sum != 0:
			leftOut[others[1]] = true
		case !t.agrees():
			return 0
		default:
			totals[t.total] = true
			adds = adds || t.addends > 1
		}
	}
	if !adds || len(leftOut) > 1 {
		return 0
	}
	return len(totals)
}

// firstAmount returns the first price under a name that is not 0, or nil.
func (d *draft) firstAmount(by axis, name string) *schedule.Price {
	for i := range d.Prices {
		price := &d.Prices[i]
		if own, _ := by(price); own == name && !price.Closed && d.decimalOf(price).digits != "" {
			return price
		}
	}
	return nil
}

// findTotal returns the last name or the first if it is a total, and how many
// different totals show that.
func (d *draft) findTotal(seen *mentions, listed declared, axes ...axis) (string, int) {
	if len(seen.names) == 0 || listed.names == nil && listed.count == len(seen.names) {
		return "", 0
	}
	for _, name := range []string{seen.names[len(seen.names)-1], seen.names[0]} {
		for _, by := range axes {
			if count := d.sums(by, name); count > 0 && !d.isListed(name) {
				return name, count
			}
		}
	}
	return "", 0
}

// dropTotals removes a row and a column of sums. One alone is a sum if it cannot be
// a station, and in a roster it is in doubt.
func (d *draft) dropTotals() error {
	senders := d.origins
	if senders.count == 0 {
		senders = d.stations
	}
	column, rowSums := d.findTotal(&d.seenTo, d.stations, byTo)
	row, columnSums := d.findTotal(&d.seenFrom, senders, byFrom, byFromAllDay)
	hasStations := slices.ContainsFunc(d.seenFrom.names, d.seenTo.has)
	square := len(d.seenFrom.names) == len(d.seenTo.names)
	// In a square roster, two sums may well be chance.
	doubtful := func(sums int) bool { return !hasStations && (sums > 2 || sums > 1 && !square) }
	switch {
	case column != "" && row != "":
		d.dropTotal(column, byTo, &d.seenTo)
		d.dropTotal(row, byFrom, &d.seenFrom)
	case column != "" && hasStations && !d.seenFrom.has(column):
		d.dropTotal(column, byTo, &d.seenTo)
	case row != "" && hasStations && !d.seenTo.has(row):
		d.dropTotal(row, byFrom, &d.seenFrom)
	case doubtful(rowSums):
		return doubtfulTotal(column, &d.seenTo, "stations")
	case doubtful(columnSums):
		return doubtfulTotal(row, &d.seenFrom, "origins")
	}
	period, sums := d.findTotal(&d.seenPeriods, d.periods, byPeriod)
	if sums > 1 && !looksLikePeriod(period) && !isNumber(period) {
		return doubtfulTotal(period, &d.seenPeriods, "periods")
	}
	return nil
}

func doubtfulTotal(name string, seen *mentions, list string) error {
	return fault(seen.first[name], "each amount of %q is the sum of the others: call it Total if it is one, or else list it in %v", name, setting(list, ""))
}

func (d *draft) dropTotal(name string, by axis, seen *mentions) {
	if d.seenStations.has(name) {
		d.warnOfSum(name, seen.first[name])
	}
	seen.drop(name)
	d.seenStations.drop(name)
	d.Prices = slices.DeleteFunc(d.Prices, func(p schedule.Price) bool {
		own, _ := by(&p)
		return own == name
	})
}
