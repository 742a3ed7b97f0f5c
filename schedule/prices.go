package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

// priceBook is the prices so far.
type priceBook struct {
	*compiler
	// pricedBy has, for each train, its row of Prices, counted from 1, or 0.
	pricedBy []int32
	total    int64
}

// addPrices gives every priced train a term, even for 0. That is how a timetable
// tells them from the trains that the table left out.
func (c *compiler) addPrices() error {
	if len(c.Prices) == 0 {
		return nil
	}
	b := &priceBook{compiler: c, pricedBy: make([]int32, c.trainIndex(len(c.Periods), route{}))}
	c.objective.Terms = make([]grid.Term, 0, min(len(c.Prices)*len(c.Periods), len(b.pricedBy)))
	for i, price := range c.Prices {
		if err := cmp.Or(c.ctx.Err(), b.add(i, price)); err != nil {
			return &grid.InputError{Source: price.Source, Err: err}
		}
	}
	if err := b.addUnpriced(); err != nil {
		return &grid.InputError{Source: grid.Source{File: c.Prices[0].Source.File}, Err: err}
	}
	return nil
}

func (b *priceBook) add(place int, price Price) error {
	from, fromErr := b.fromIndex.Find(price.From)
	to, toErr := b.toIndex.Find(price.To)
	var named []string
	if price.Period != "" {
		named = []string{price.Period}
	}
	periods, periodErr := b.periods(named)
	if err := cmp.Or(periodErr, fromErr, toErr); err != nil {
		return err
	}
	r := route{from, to}
	for _, period := range periods {
		earlier := &b.pricedBy[b.trainIndex(period, r)]
		if *earlier != 0 {
			return b.pricedTwice(r, period, price, b.Prices[*earlier-1])
		}
		*earlier = int32(place + 1)
	}
	if price.Closed {
		b.state("closed: "+b.describe(r)+b.during(periods), price.Source, b.ruleOn(grid.Forbid, r, periods))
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
		fact := b.fact(period, r)
		b.objective.Terms = append(b.objective.Terms, grid.Term{Cell: fact.Cell, Value: fact.Value, Amount: amount})
	}
	return nil
}

// addUnpriced closes or prices the trains that the table leaves out, or warns of them.
func (b *priceBook) addUnpriced() error {
	if b.Missing != nil && (b.CloseUnpriced || b.ZeroUnpriced) || b.CloseUnpriced && b.ZeroUnpriced {
		return errors.New("what the table leaves out can only be one of closed, zero or an amount")
	}
	var rules []grid.Rule
	trains, forbidden := 0, b.closures(b.puzzle)
	for _, r := range b.routes() {
		periods := b.unpriced(r)
		// What a rule forbids anyway is no gap.
		periods = slices.DeleteFunc(periods, func(period int) bool { return forbidden.closedBy[b.trainIndex(period, r)] != 0 && !b.CloseUnpriced })
		switch {
		case len(periods) == 0 || b.isRest(r):
		case b.Missing != nil:
			if err := b.addTerms(r, periods, *b.Missing); err != nil {
				return err
			}
			b.MissingTerms += len(periods)
		default:
			rules = append(rules, b.ruleOn(grid.Forbid, r, periods))
			trains += len(periods)
		}
	}
	if trains == 0 {
		return nil
	}
	which, train := b.Describe(rules[0].Cells[0], rules[0].Values[0]), b.words().train
	if trains > 1 {
		which = fmt.Sprintf("%d %ss, such as %s", trains, train, which)
	}
	switch {
	case b.CloseUnpriced:
		b.state("closed, as the table leaves them out: "+which, grid.Source{File: b.Prices[0].Source.File}, rules...)
	case len(b.objective.Terms) == 0 || b.ZeroUnpriced:
	case b.Cost:
		return grid.OptionErrorf("the table of costs leaves out %s: give each a cost with %v, or close them with %v",
			which, grid.Option{Name: "missing", Value: "AMOUNT"}, grid.Option{Name: "missing", Value: "forbid"})
	default:
		b.warnings = append(b.warnings, fmt.Sprintf("the table leaves out %s: a missing %s counts as 0 and is marked where it occurs; missing: forbid closes it", which, train))
	}
	return nil
}

func (b *priceBook) unpriced(r route) (periods []int) {
	for period := range b.Periods {
		if b.pricedBy[b.trainIndex(period, r)] == 0 {
			periods = append(periods, period)
		}
	}
	return periods
}
