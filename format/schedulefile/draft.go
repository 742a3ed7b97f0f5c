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
	seenStations, seenFrom, seenTo, seenPeriods seenNames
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

// addFigure returns what stands for an amount until the unit is known.
func (d *draft) addFigure(f figure) int64 {
	d.figures = append(d.figures, f)
	return int64(len(d.figures) - 1)
}

func (d *draft) decimalOf(p *schedule.Price) decimal { return d.decimals[p.Amount] }

// addPrice adds a train, unless its cell is empty. A price with no To is for a rest.
func (d *draft) addPrice(price schedule.Price, amount figure) error {
	price.Source = amount.source
	d.noteNames(price)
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

func (d *draft) noteNames(p schedule.Price) {
	if !strings.EqualFold(p.Period, "all") {
		d.seenPeriods.add(p.Period, p.Source)
	}
	d.seenFrom.add(p.From, p.Source)
	d.seenTo.add(p.To, p.Source)
	d.seenStations.add(p.From, p.Source)
	d.seenStations.add(p.To, p.Source)
}
