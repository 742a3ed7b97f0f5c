package schedule

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gridsat/gridsat/grid"
)

// priceBook is the prices so far.
type priceBook struct {
	*compiler
	objective grid.Objective
	// pricedBy has, for each train, 1 more than its place in Prices, or 0.
	pricedBy []int32
	total    int64
}

// train numbers the trains of a schedule from 0.
func (n *Names) train(period int, r route) int {
	return (period*len(n.Stations)+r.to)*len(n.Stations) + r.from
}

// addPrices gives every priced train a term, even for 0. That is how a timetable
// tells them from the trains that the table left out.
func (c *compiler) addPrices() error {
	if len(c.Prices) == 0 {
		return nil
	}
	b := &priceBook{compiler: c, pricedBy: make([]int32, c.train(len(c.Periods), route{}))}
	b.objective = grid.Objective{Decimals: c.Decimals, Cost: c.Cost, Terms: make([]grid.Term, 0, len(c.Prices))}
	for i, price := range c.Prices {
		if err := b.add(i, price); err != nil {
			return &grid.InputError{Source: price.Source, Err: err}
		}
	}
	objective := b.objective
	if len(objective.Terms) > 0 {
		c.puzzle.Objective = &objective
	}
	b.addUnpriced()
	return nil
}

func (b *priceBook) add(place int, price Price) error {
	from, fromErr := b.fromIndex.Find(price.From)
	to, toErr := b.toIndex.Find(price.To)
	var named []string
	if price.Period != "" {
		named = []string{price.Period}
	}
	periods, periodErr := places(b.periodIndex, named, len(b.Periods))
	if err := cmp.Or(periodErr, fromErr, toErr); err != nil {
		return err
	}
	r := route{from, to}
	for _, period := range periods {
		earlier := &b.pricedBy[b.train(period, r)]
		if *earlier != 0 {
			return b.pricedTwice(r, period, price, b.Prices[*earlier-1])
		}
		*earlier = int32(place + 1)
	}
	if price.Closed {
		b.state("closed: "+b.describe(r)+b.during(periods), price.Source, []grid.Rule{ruleOn(grid.Forbid, r, periods)})
		return nil
	}
	return b.addTerms(r, periods, price.Amount)
}

func (b *priceBook) pricedTwice(r route, period int, price, earlier Price) error {
	text := b.describe(r)
	if price.Period != "" || earlier.Period != "" {
		text += " in " + b.Periods[period]
	}
	if earlier.Source == (grid.Source{}) {
		return fmt.Errorf("%s is priced twice", text)
	}
	return fmt.Errorf("%s is priced twice: here and at %v", text, earlier.Source)
}

func (b *priceBook) addTerms(r route, periods []int, amount int64) error {
	size := max(amount, -amount)
	if b.Cost {
		amount = -amount
	}
	for _, period := range periods {
		if size < 0 || size > grid.MaxTotal-b.total {
			return errors.New("the amounts up to here are too large to add exactly: use a larger unit or fewer decimals")
		}
		b.total += size
		b.objective.Terms = append(b.objective.Terms, grid.Term{Cell: grid.Cell{Row: period, Column: r.to}, Value: r.from + 1, Amount: amount})
	}
	return nil
}

// addUnpriced closes the trains that the table leaves out, or warns of them.
func (b *priceBook) addUnpriced() {
	var rules []grid.Rule
	trains := 0
	for from := range b.Stations {
		for to := range b.Stations {
			r := route{from, to}
			if periods := b.unpriced(r); len(periods) > 0 && !b.isRest(r) {
				rules = append(rules, ruleOn(grid.Forbid, r, periods))
				trains += len(periods)
			}
		}
	}
	if trains == 0 {
		return
	}
	which := b.Describe(rules[0].Cells[0], rules[0].Values[0])
	if trains > 1 {
		which = fmt.Sprintf("%d trains, such as %s", trains, which)
	}
	switch {
	case b.CloseUnpriced:
		b.state("closed, as the table leaves them out: "+which, grid.Source{File: b.Prices[0].Source.File}, rules)
	case b.puzzle.Objective != nil:
		b.warnings = append(b.warnings, "the table leaves out "+which+": a missing train counts as 0 and is marked where it runs; --missing forbid closes it")
	}
}

func (b *priceBook) unpriced(r route) (periods []int) {
	for period := range b.Periods {
		if b.pricedBy[b.train(period, r)] == 0 {
			periods = append(periods, period)
		}
	}
	return periods
}
