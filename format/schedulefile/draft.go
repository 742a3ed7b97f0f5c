package schedulefile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// draft is a problem that is being read.
type draft struct {
	schedule.Problem
	options  Options
	warnings []string

	// The lists that the user gave, and the names that the tables use.
	stations, origins, periods                  declared
	seenStations, seenFrom, seenTo, seenPeriods mentions

	// keys has the settings that YAML gives, which a workbook that it names cannot change.
	keys []string
	// timetable is a sheet that can be read only once the names are known.
	timetable *table

	// figures has the amount of each price that is not closed.
	figures []figure
	// amounts is "profit" or "cost", once amountsSource has said which.
	amounts       string
	amountsSource grid.Source
}

// declared is a list of names, or only their number.
type declared struct {
	names  []string
	count  int
	source grid.Source
}

func (d *draft) warn(source grid.Source, layout string, args ...any) {
	d.warnings = append(d.warnings, source.String()+": "+fmt.Sprintf(layout, args...))
}

// addPrice adds a train, unless its cell is empty.
func (d *draft) addPrice(price schedule.Price, amount figure) error {
	price.Source = amount.source
	d.mention(price)
	if d.seenStations.full() || d.seenPeriods.full() || len(d.Prices) == maxRows {
		return fault(price.Source, "the table is past the limit of %d stations, %[1]d periods or %d amounts", grid.MaxSide, maxRows)
	}
	if amount.text == "" || price.From == price.To && isBlank(amount.text) {
		return nil
	}
	if price.Closed = isClosed(amount.text); !price.Closed {
		d.figures = append(d.figures, amount)
	}
	d.Prices = append(d.Prices, price)
	return nil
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

func (d *draft) setAmounts(kind string, source grid.Source) error {
	if d.amounts != "" && d.amounts != kind {
		return fault(source, "this gives %ss, and %s gives %ss", kind, cmp.Or(d.amountsSource.String(), "--amounts"), d.amounts)
	}
	d.amounts, d.amountsSource = kind, source
	return nil
}

// settingNames are the keys that YAML, a settings sheet and the options share.
var settingNames = []string{"stations", "origins", "periods", "box", "balance", "missing", "amounts"}

// choices has the default and the other value of the settings that have two.
var choices = map[string][]string{"balance": {"even", "none"}, "missing": {"zero", "forbid"}, "amounts": {"profit", "cost"}}

// set applies one of settingNames. Only the lists take more than one value.
func (d *draft) set(name string, values []string, source grid.Source) (err error) {
	list := map[string]*declared{"stations": &d.stations, "origins": &d.origins, "periods": &d.periods}[name]
	if list != nil {
		*list, err = declare(name, values, source)
		return err
	}
	value := strings.Join(values, " ")
	if either := choices[name]; either != nil {
		if value = keyword(value); !slices.Contains(either, value) {
			return fault(source, "%s is %s or %s, not %q", name, either[0], either[1], value)
		}
	}
	switch name {
	case "box":
		box, err := grid.ParseBox(value)
		if err != nil {
			return fault(source, "%q is not a box: write periods x stations, such as 2x3, or none", value)
		}
		d.BoxPeriods, d.BoxStations, d.BoxSource = box.Rows, box.Columns, source
	case "balance":
		d.Unbalanced, d.BalanceSource = value == "none", source
	case "missing":
		d.CloseUnpriced, d.ZeroUnpriced = value == "forbid", value == "zero"
	case "amounts":
		if d.options.Amounts == "" || source == (grid.Source{}) {
			return d.setAmounts(value, source)
		}
	}
	return nil
}

// declare reads a list. One value is a count, or names with commas between.
func declare(kind string, values []string, source grid.Source) (declared, error) {
	if len(values) == 1 {
		if count, err := strconv.Atoi(values[0]); err == nil {
			if count < 1 || count > grid.MaxSide {
				return declared{}, fault(source, "the number of %s must be from 1 to %d, not %d", kind, grid.MaxSide, count)
			}
			return declared{count: count, source: source}, nil
		}
		values = splitList(values[0])
	}
	return declared{names: values, count: len(values), source: source}, nil
}

func splitList(text string) []string {
	names := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;，、；", r) })
	for i, name := range names {
		names[i] = tidy(name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// applyOptions comes after the file's own settings, and overrides them.
func (d *draft) applyOptions() error {
	o := &d.options
	settings := map[string]string{
		"stations": o.Stations, "origins": o.Origins, "periods": o.Periods,
		"balance": o.Balance, "missing": o.Missing, "amounts": o.Amounts,
	}
	if o.Box != nil {
		settings["box"] = o.Box.String()
	}
	for _, name := range settingNames {
		if value := tidy(settings[name]); value != "" {
			if err := d.set(name, []string{value}, grid.Source{}); err != nil {
				return err
			}
		}
	}
	return nil
}

// settleAmounts gives the prices their amounts.
func (d *draft) settleAmounts() error {
	point, err := d.options.point()
	if err != nil {
		return err
	}
	amounts, places, err := readAmounts(d.figures, point)
	if err != nil {
		return err
	}
	d.Decimals, d.Cost = places, d.amounts == "cost"
	for i := range d.Prices {
		if !d.Prices[i].Closed {
			d.Prices[i].Amount, amounts = amounts[0], amounts[1:]
		}
	}
	return nil
}

func (o *Options) point() (byte, error) {
	switch spelling.Fold(o.Decimal) {
	case "":
		return 0, nil
	case "point", ".":
		return '.', nil
	case "comma", ",":
		return ',', nil
	}
	return 0, fault(grid.Source{}, "--decimal is point or comma, not %q", o.Decimal)
}
