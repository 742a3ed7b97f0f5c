package schedulefile

import (
	"math"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// This file finds rows and columns of totals. Those that are not called so show by their
// arithmetic, which is done on the prices, and so serves every form of table.

// axis is a direction in which to add up. It splits the three names of a price into the one
// that varies along the sum, and the two that the whole sum shares.
type axis func(*schedule.Price) (name string, others [2]string)

func byTo(p *schedule.Price) (string, [2]string)     { return p.To, [2]string{p.Period, p.From} }
func byFrom(p *schedule.Price) (string, [2]string)   { return p.From, [2]string{p.Period, p.To} }
func byPeriod(p *schedule.Price) (string, [2]string) { return p.Period, [2]string{p.From, p.To} }

// byFromAllDay is for one row of totals under all the periods.
func byFromAllDay(p *schedule.Price) (string, [2]string) { return p.From, [2]string{p.To} }

// sumCheck compares a supposed total with the amounts that it would sum up.
type sumCheck struct {
	total, sum float64
	hasTotal   bool
	addends    int
	// slack is how far rounding each amount could have moved the sum.
	slack float64
}

// roundingShare is the most of a total that rounding may account for.
const roundingShare = 0.005

func (t *sumCheck) agrees() bool {
	const noise = 1e-12
	size := math.Abs(t.total)
	return math.Abs(t.total-t.sum) <= max(min(t.slack, size*roundingShare), size*noise)
}

// sumChecks adds up the groups of prices for which wanted holds.
func (d *draft) sumChecks(by axis, total string, wanted func(others [2]string) bool) map[[2]string]*sumCheck {
	groups := map[[2]string]*sumCheck{}
	for i := range d.Prices {
		name, others := by(&d.Prices[i])
		if d.Prices[i].Closed || !wanted(others) {
			continue
		}
		if groups[others] == nil {
			groups[others] = &sumCheck{}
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

// evidence is how well the amounts under a name fit as totals.
type evidence struct {
	name string
	// sums counts the different values among the totals, since one value that repeats
	// proves little. It is 0 unless they all add up.
	sums int
	// mostly says that more than half add up, as they do when an amount was edited.
	mostly bool
}

// evidenceFor tests whether the amounts under a name are totals. One total may be missing, as
// the one in the corner often is. Only sums of two or more amounts count as evidence, since
// two amounts may be equal by chance.
func (d *draft) evidenceFor(by axis, name string) evidence {
	e := evidence{name: name}
	// A few groups rule out nearly every name, and cost far less than all.
	sample := d.sampleGroups(by, name)
	sampled := d.sumChecks(by, name, func(others [2]string) bool { return slices.Contains(sample, others) })
	if !slices.ContainsFunc(sample, func(others [2]string) bool { return sampled[others].agrees() }) {
		return e
	}
	totals, leftOut := map[float64]bool{}, map[string]bool{}
	adding, wrong := 0, 0
	for others, t := range d.sumChecks(by, name, func([2]string) bool { return true }) {
		switch {
		case !t.hasTotal && t.sum != 0:
			leftOut[others[1]] = true
		case !t.agrees():
			wrong++
		case t.addends > 1:
			adding++
			fallthrough
		default:
			totals[t.total] = true
		}
	}
	if len(leftOut) > 1 {
		return e
	}
	e.mostly = adding > wrong
	if adding > 0 && wrong == 0 {
		e.sums = len(totals)
	}
	return e
}

// sampleGroups lists the first groups in which a name has an amount that is not 0.
func (d *draft) sampleGroups(by axis, name string) (groups [][2]string) {
	const enough = 3
	for i := 0; i < len(d.Prices) && len(groups) < enough && d.ctx.Err() == nil; i++ {
		price := &d.Prices[i]
		if own, others := by(price); own == name && !price.Closed && d.decimalOf(price).digits != "" {
			groups = append(groups, others)
		}
	}
	return groups
}

// findTotal tests the last name and the first, where totals stand. Those that the user lists are no totals.
func (d *draft) findTotal(seen *seenNames, listed declared, axes ...axis) (best evidence) {
	if len(seen.names) == 0 || listed.names == nil && listed.count == len(seen.names) {
		return best
	}
	for _, name := range []string{seen.names[len(seen.names)-1], seen.names[0]} {
		if d.isListed(name) {
			continue
		}
		for _, by := range axes {
			switch e := d.evidenceFor(by, name); {
			case e.sums > 0:
				return e
			case e.mostly && !best.mostly:
				best = e
			}
		}
	}
	return best
}

// dropTotals removes a row and a column of totals. If only one of the two is there, it is
// removed if it cannot be a station. In a roster it could be a person or a post, so it is an error.
func (d *draft) dropTotals() error {
	senders := d.origins
	if senders.count == 0 {
		senders = d.stations
	}
	column := d.findTotal(&d.seenTo, d.stations, byTo)
	row := d.findTotal(&d.seenFrom, senders, byFrom, byFromAllDay)
	hasStations := slices.ContainsFunc(d.seenFrom.names, d.seenTo.has)
	square := len(d.seenFrom.names) == len(d.seenTo.names)
	// In a square roster, two sums may well be chance.
	doubtful := func(e evidence) bool { return !hasStations && (e.sums > 2 || e.sums > 1 && !square) }
	switch {
	case column.sums > 0 && row.sums > 0:
		d.dropTotal(column.name, byTo, &d.seenTo)
		d.dropTotal(row.name, byFrom, &d.seenFrom)
	case column.mostly && row.mostly:
		return fault(d.seenTo.first[column.name], "most amounts of %q are sums of the others, but not all: correct or delete the totals, or else list it in %v",
			column.name, setting("stations", ""))
	case column.sums > 0 && hasStations && !d.seenFrom.has(column.name):
		d.dropTotal(column.name, byTo, &d.seenTo)
	case row.sums > 0 && hasStations && !d.seenTo.has(row.name):
		d.dropTotal(row.name, byFrom, &d.seenFrom)
	case doubtful(column):
		return doubtfulTotal(column.name, &d.seenTo, "stations")
	case doubtful(row):
		return doubtfulTotal(row.name, &d.seenFrom, "origins")
	}
	period := d.findTotal(&d.seenPeriods, d.periods, byPeriod)
	if period.sums > 1 && !looksLikePeriod(period.name) && !isNumber(period.name) {
		return doubtfulTotal(period.name, &d.seenPeriods, "periods")
	}
	return nil
}

func doubtfulTotal(name string, seen *seenNames, list string) error {
	return fault(seen.first[name], "each amount of %q is the sum of the others: call it Total if it is one, or else list it in %v", name, setting(list, ""))
}

func (d *draft) dropTotal(name string, by axis, seen *seenNames) {
	if d.seenStations.has(name) {
		d.warnOfTotal(name, seen.first[name])
	}
	seen.drop(name)
	d.seenStations.drop(name)
	d.Prices = slices.DeleteFunc(d.Prices, func(p schedule.Price) bool {
		own, _ := by(&p)
		return own == name
	})
}

// checkSummaries refuses a row and a column that are worked out from those before them
// and are no plain totals: averages, extremes, or sums that other such rows follow.
func (d *draft) checkSummaries() error {
	const mostSummaries = 3
	columns, rows := d.seenTo.names, d.seenFrom.names
	for back := 1; back <= min(mostSummaries, len(columns)-1, len(rows)-1); back++ {
		column, row := len(columns)-back, len(rows)-back
		if d.stations.count == 0 && d.summarises(byTo, columns[column], rows[:row]) && d.summarises(byFrom, rows[row], columns[:column]) {
			return fault(d.seenTo.first[columns[column]], "each amount of %q is the sum, average, largest or least of those before it: delete its row and column, or else list it in %v",
				columns[column], setting("stations", ""))
		}
	}
	return nil
}

// summarises reports whether one statistic gives every amount of a name from the amounts
// before it, in the rows or columns that across lists.
func (d *draft) summarises(by axis, name string, across []string) bool {
	// With less evidence than this, a fit may well be chance.
	const fewestResults, fewestVaried = 2, 3
	before := map[[2]string][]float64{}
	fits := []bool{true, true, true, true}
	results, varied := map[float64]bool{}, 0
	for i := range d.Prices {
		own, others := by(&d.Prices[i])
		if d.Prices[i].Closed {
			continue
		}
		amount, amounts := d.decimalOf(&d.Prices[i]), before[others]
		if own != name {
			before[others] = append(amounts, amount.float())
			continue
		}
		if len(amounts) == 0 || !slices.Contains(across, others[1]) {
			continue
		}
		sum, least, most := 0.0, slices.Min(amounts), slices.Max(amounts)
		for _, addend := range amounts {
			sum += addend
		}
		rounding := math.Pow10(-max(amount.places, 0)) / 2
		for kind, statistic := range []float64{sum, sum / float64(len(amounts)), least, most} {
			fits[kind] = fits[kind] && math.Abs(statistic-amount.float()) <= rounding
		}
		if !slices.Contains(fits, true) {
			return false
		}
		if least < most {
			results[amount.float()] = true
			varied++
		}
	}
	return len(results) >= fewestResults && varied >= fewestVaried
}

func (d *draft) warnOfTotal(name string, at grid.Source) {
	d.warn(at, "%q is taken for a sum: if it is a station, list the stations", name)
}

// isTotal reports a word such as Total, unless the user lists it as a name.
func (d *draft) isTotal(name string) bool {
	if d.seenStations.has(name) || d.seenPeriods.has(name) {
		return false
	}
	return isTotalWord(name) && !d.isListed(name)
}
