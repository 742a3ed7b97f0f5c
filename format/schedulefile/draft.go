package schedulefile

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// draft is a problem that is being read. The unit of the amounts depends on all of them, so
// until settleAmounts has run, each amount in it is only an index into figures.
type draft struct {
	schedule.Problem
	ctx      context.Context
	options  Options
	warnings []string

	// The lists that the user gave, and the names that the tables use.
	stations, origins, periods                  declared
	seenStations, seenFrom, seenTo, seenPeriods mentions
	hasMatrix                                   bool

	// given has the settings so far. Options come first, then YAML, then a workbook.
	given map[string]bool
	// otherSheets can be read only once the names are known.
	otherSheets []*table

	figures   []figure
	decimals  []decimal
	direction direction
}

func newDraft(ctx context.Context, o Options) (*draft, error) {
	d := &draft{ctx: ctx, options: o, given: map[string]bool{}}
	d.Source.File = o.File
	return d, d.applyOptions()
}

func (d *draft) warn(at grid.Source, layout string, args ...any) {
	d.warnings = append(d.warnings, at.String()+": "+fmt.Sprintf(layout, args...))
}

func (d *draft) warnOfTotal(name string, at grid.Source) {
	d.warn(at, "%q is taken for a sum: if it is a station, list the stations", name)
}

// addFigure returns what stands for an amount until the unit is known.
func (d *draft) addFigure(f figure) int64 {
	d.figures = append(d.figures, f)
	return int64(len(d.figures) - 1)
}

func (d *draft) decimalOf(p *schedule.Price) decimal { return d.decimals[p.Amount] }

// addPrice adds a train, unless its cell is empty. A price with no To is for a rest.
func (d *draft) addPrice(price schedule.Price, amount figure) error {
	price.Source = amount.source
	d.mention(price)
	if d.seenStations.full() || d.seenPeriods.full() || len(d.Prices) == maxRows {
		return fault(price.Source, "the table is past the limit of %d stations, %[1]d periods or %d amounts", grid.MaxSide, maxRows)
	}
	if amount.text == "" || price.From == price.To && isBlank(amount.text) {
		return d.ctx.Err()
	}
	price.Closed = isClosed(amount.text)
	if !price.Closed {
		price.Amount = d.addFigure(amount)
	}
	d.Prices = append(d.Prices, price)
	return d.ctx.Err()
}

func (d *draft) mention(p schedule.Price) {
	if !strings.EqualFold(p.Period, "all") {
		d.seenPeriods.add(p.Period, p.Source)
	}
	d.seenFrom.add(p.From, p.Source)
	d.seenTo.add(p.To, p.Source)
	d.seenStations.add(p.From, p.Source)
	d.seenStations.add(p.To, p.Source)
}

func (d *draft) readFigures() error {
	point, err := d.options.point()
	if err != nil {
		return err
	}
	d.decimals, err = readDecimals(d.ctx, d.figures, point)
	return err
}

// settleAmounts puts every amount in one unit. Totals have been dropped by now.
func (d *draft) settleAmounts() error {
	fields, uses := make([]*int64, 0, len(d.figures)), make([]int, 0, len(d.figures))
	for i := range d.Prices {
		if price := &d.Prices[i]; !price.Closed {
			fields = append(fields, &price.Amount)
			uses = append(uses, d.periodsPriced(price))
		}
	}
	others := []*int64{d.Missing, d.ChangeCost}
	for _, rule := range d.Rules {
		others = append(others, rule.Penalty)
	}
	for _, amount := range others {
		if amount != nil {
			fields = append(fields, amount)
			uses = append(uses, 1)
		}
	}
	decimals := make([]decimal, len(fields))
	for i, field := range fields {
		decimals[i] = d.decimals[*field]
	}
	amounts, unit, err := toUnits(decimals, uses)
	if err != nil {
		return err
	}
	for i, field := range fields {
		*field = amounts[i]
	}
	if warning := unit.warning(); warning != "" {
		d.warnings = append(d.warnings, warning)
	}
	d.Decimals, d.Cost = unit.places, d.direction.kind == "cost"
	return nil
}

// periodsPriced is the most periods that a price can hold in.
func (d *draft) periodsPriced(p *schedule.Price) int {
	if d.seenPeriods.has(p.Period) && !isRange(p.Period) {
		return 1
	}
	return max(len(d.Periods), 1)
}

// readKept reads the timetable that is to change as little as possible.
func (d *draft) readKept() error {
	o := &d.options
	if o.Keep == "" {
		if o.ChangeCost != "" {
			return fault(grid.Source{}, "%v needs %v, the timetable that would change", setting("change-cost", ""), setting("keep", ""))
		}
		return nil
	}
	doc, err := d.open(o.Keep, grid.Source{})
	if err != nil {
		return err
	}
	d.Keep, err = doc.timetable(&d.Names)
	if err == nil && d.Keep.Filled() == 0 {
		return fault(grid.Source{File: o.Keep}, "the timetable is empty, so there is nothing to keep")
	}
	return err
}
