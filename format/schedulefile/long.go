package schedulefile

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/schedule"
)

// longTable has a row for each route. Its amounts stand in one column, or in one for
// each period.
type longTable struct {
	columns
	ctx  context.Context
	body []row
	// periods are the columns that together name a row's period.
	periods []int
	amounts []amountColumn
}

// amountColumn has a period if it is one of several.
type amountColumn struct {
	place  int
	period string
}

// longHeader returns the header of a long table, or -1.
func (t *table) longHeader() int {
	header := t.findHeader("from", "to", "profit", "cost")
	// With only two of the words, a row may be the title or corner of a matrix.
	if header >= 0 && (len(t.rows[header].filled()) > 2 || t.matrixHeader() <= header) {
		return header
	}
	for i, r := range t.firstRows() {
		// Words such as Worker and Task may also be the stations of a matrix. They head a long
		// table only if names stand below them, or a word for an amount beside them.
		from, to := r.withRole("from"), r.withRole("to")
		if len(to) == 0 {
			to = r.withKeyword("shift")
		}
		priced := slices.ContainsFunc(r.cells, func(cell string) bool { return isAmountRole(roleOf(cell)) })
		if len(from) > 0 && len(to) > 0 && len(r.filled()) > 2 && (t.holdsNames(i, to[0]) || priced && len(to) == 1) {
			return i
		}
	}
	return -1
}

func (d *draft) readLong(t *table, header int, period string) error {
	c, err := t.columns(header, keyword, "period", "from", "to")
	if err != nil {
		return err
	}
	l := &longTable{columns: c, ctx: d.ctx}
	if err := cmp.Or(l.findEnds(), l.checkSpelling("from", "to"), l.require("from", "to")); err != nil {
		return err
	}
	l.body = d.withoutTotals(l, t.below(header))
	l.findPeriods()
	if err := d.findAmounts(l); err != nil {
		return err
	}
	if err := d.accountForOthers(l, period != ""); err != nil {
		return err
	}
	d.Prices, d.figures = slices.Grow(d.Prices, len(l.body)), slices.Grow(d.figures, len(l.body))
	for _, r := range l.body {
		if err := d.readLongRow(l, r, period); err != nil {
			return err
		}
	}
	return nil
}

// withoutTotals drops the rows that have a word such as Total in place of a name. If Total
// both sends and receives it may be a station, and dropTotals decides by arithmetic.
func (d *draft) withoutTotals(l *longTable, rows []row) []row {
	type usage struct{ isTotal, sends, receives bool }
	names := map[string]*usage{}
	use := func(name string) *usage {
		if names[name] == nil {
			names[name] = &usage{isTotal: d.ctx.Err() == nil && d.isTotal(name)}
		}
		return names[name]
	}
	for _, r := range rows {
		if from, to := l.cell(r, "from"), l.cell(r, "to"); from != "" && to != "" {
			use(from).sends = true
			use(to).receives = true
		}
	}
	holdsTotal := func(r row) bool {
		from, to := l.cell(r, "from"), l.cell(r, "to")
		return slices.ContainsFunc([]string{r.first(), from, to}, func(name string) bool {
			u := use(name)
			return u.isTotal && (from == "" || to == "" || !u.sends || !u.receives)
		})
	}
	if !slices.ContainsFunc(rows, holdsTotal) {
		return rows
	}
	return slices.DeleteFunc(slices.Clone(rows), holdsTotal)
}

func (d *draft) readLongRow(l *longTable, r row, period string) error {
	if err := l.checkFilled(r, "from", "to"); err != nil {
		return err
	}
	if l.periods != nil {
		if err := l.checkCells(r, l.periods...); err != nil {
			return err
		}
		period = joinCells(r, l.periods)
	}
	for _, column := range l.amounts {
		amount, err := l.figure(r, column.place)
		if err != nil {
			return err
		}
		price := schedule.Price{Period: period, From: l.cell(r, "from"), To: l.cell(r, "to")}
		if column.period != "" {
			price.Period = strings.TrimSpace(period + " " + column.period)
		}
		if err := d.addPrice(price, amount); err != nil {
			return err
		}
	}
	return nil
}

func joinCells(r row, places []int) string {
	if len(places) == 1 {
		return r.at(places[0])
	}
	cells := make([]string, len(places))
	for i, place := range places {
		cells[i] = r.at(place)
	}
	return strings.Join(cells, " ")
}

// unused lists the columns that have no use yet, and whose heading matches.
func (l *longTable) unused(match func(cell string) bool) []int {
	return slices.DeleteFunc(slices.Clone(l.others), func(place int) bool { return !match(l.headings().at(place)) })
}

func (l *longTable) use(places ...int) {
	l.others = slices.DeleteFunc(l.others, func(place int) bool { return slices.Contains(places, place) })
}

// findEnds looks for the columns from and to under other headings. A column called shift
// is taken for to if no other is, as in nurse,shift.
func (l *longTable) findEnds() error {
	for _, end := range []string{"from", "to"} {
		if l.has(end) {
			continue
		}
		found := l.unused(func(cell string) bool { return roleOf(cell) == end })
		if len(found) == 0 && end == "to" {
			found = l.unused(func(cell string) bool { return keyword(cell) == "shift" || keyword(cell) == "班次" })
		}
		if len(found) > 1 {
			return fault(l.source(l.headings()), "both %s and %s could be the %s column: call one of them %[3]s", l.headings().at(found[0]), l.headings().at(found[1]), end)
		}
		if len(found) == 1 {
			l.places[end] = found[0]
			l.use(found[0])
		}
	}
	return nil
}

// distinct counts the different values that the rows have in some columns together.
func (l *longTable) distinct(places ...int) int {
	seen := map[string]bool{}
	for _, r := range l.body {
		if l.ctx.Err() != nil {
			break
		}
		seen[joinCells(r, places)] = true
	}
	return len(seen)
}

// separates reports whether a column tells apart rows that are about the same train.
func (l *longTable) separates(place int) bool {
	train := append([]int{l.places["from"], l.places["to"]}, l.periods...)
	trains := l.distinct(train...)
	return trains < len(l.body) && l.distinct(append(train, place)...) > trains
}

// findPeriods takes the columns that name periods. Day and shift together give "Mon am".
func (l *longTable) findPeriods() {
	if l.has("period") {
		l.periods = []int{l.places["period"]}
	}
	for _, place := range l.unused(func(cell string) bool { return roleOf(cell) == "period" }) {
		if l.namesPeriod(place) || l.separates(place) {
			l.periods = append(l.periods, place)
			l.use(place)
		}
	}
	slices.Sort(l.periods)
}

// namesPeriod reports whether a column such as Day or Time names periods, and is not plain
// data. If another column already names them, this one must stand before the origin, and
// split those periods into more.
func (l *longTable) namesPeriod(place int) bool {
	leads := place < l.places["from"]
	if l.periods != nil {
		return leads && l.distinct(append(slices.Clone(l.periods), place)...) > l.distinct(l.periods...)
	}
	return leads || isPeriodWord(l.headings().at(place))
}

// accountForOthers refuses each column that is not read and could change the answer.
func (d *draft) accountForOthers(l *longTable, sheetIsPeriod bool) error {
	if err := l.checkSpelling("period"); err != nil && l.periods == nil {
		return err
	}
	for _, column := range l.amounts {
		next := column.place + 1
		if slices.Contains(l.others, next) || isNote(l.headings().at(next)) {
			if err := l.checkSpill(l.body, l.headings(), next); err != nil {
				return err
			}
		}
	}
	var skipped []string
	for _, place := range l.others {
		name := l.headings().at(place)
		if d.ctx.Err() != nil || !slices.ContainsFunc(l.body, func(r row) bool { return r.at(place) != "" }) {
			continue
		}
		if why := d.whyItMatters(l, place, l.periods != nil || sheetIsPeriod || l.amounts[0].period != ""); why != "" {
			return fault(l.source(l.headings()), "the column %q %s, or call it note to leave it out", name, why)
		}
		if name != "" && !isTotalWord(name) {
			skipped = append(skipped, name)
		}
	}
	if len(skipped) > 0 {
		d.warn(l.source(l.headings()), "these columns are taken for plain data, and not used: %s", strings.Join(skipped, ", "))
	}
	return nil
}

// whyItMatters says how a column that is not read might change the answer, and what to do.
// It is "" for plain data.
func (d *draft) whyItMatters(l *longTable, place int, hasPeriods bool) string {
	name := l.headings().at(place)
	all := func(holds func(string) bool) bool {
		return !slices.ContainsFunc(l.body, func(r row) bool { return r.at(place) != "" && !holds(r.at(place)) })
	}
	isAmount := isAmountRole(roleOf(name))
	closesTrains := !all(func(cell string) bool { return !slices.Contains(closingWords, strings.ToLower(cell)) })
	if hasWord(name, ruleWords) && !isData(name) || closesTrains && !isAmount {
		return "looks like a rule: write closed in place of an amount, or move it to the rules"
	}
	isIndex := slices.Contains([]string{"", "#", "unnamed: 0", "序号"}, heading(name)) && all(isNumber)
	soundsLikePeriod := slices.ContainsFunc(words(name), isPeriodWord)
	if isAmount || isIndex || isTotalWord(name) || isData(name) && !soundsLikePeriod {
		return ""
	}
	// The columns that say which train a row is about usually come before its amount.
	beforeAmount := place < l.amounts[0].place
	standsAsKey := place < l.places["from"] || beforeAmount && roleOf(name) != "from" && !all(isNumber)
	switch {
	case looksLikePeriod(name) && l.holdsNumbers(place):
		return "looks like the amounts of a period: remove the other column of amounts"
	case l.separates(place) && (beforeAmount || !all(isNumber)):
		return "tells apart rows about the same train: call it period if it names one"
	case !hasPeriods && l.distinct(place) > 1 && (standsAsKey || soundsLikePeriod || all(looksLikePeriod) || all(d.periods.has)):
		return "tells rows apart: call it period if it names one"
	}
	return ""
}
