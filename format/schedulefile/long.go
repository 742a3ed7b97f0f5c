package schedulefile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// longTable has a row for each route. Its amounts stand in one column, or in one for
// each period.
type longTable struct {
	columns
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
	for i, r := range t.top() {
		// Other words may be the names of a matrix's stations, with amounts below.
		from, to := r.withRole("from"), r.withRole("to")
		if len(to) == 0 {
			to = r.withKeyword("shift")
		}
		priced := slices.ContainsFunc(r.cells, func(cell string) bool { return isAmountRole(role(cell)) })
		if len(from) > 0 && len(to) > 0 && len(r.filled()) > 2 && (t.holdsNames(i, to[0]) || priced && len(to) == 1) {
			return i
		}
	}
	return -1
}

func (r row) places(match func(cell string) bool) (places []int) {
	for place, cell := range r.cells {
		if match(cell) {
			places = append(places, place)
		}
	}
	return places
}

func (r row) withRole(name string) []int {
	return r.places(func(cell string) bool { return role(cell) == name })
}

func (r row) withKeyword(name string) []int {
	return r.places(func(cell string) bool { return keyword(cell) == name })
}

func (d *draft) readLong(t *table, header int, period string) error {
	c, err := t.columns(header, keyword, "period", "from", "to")
	if err != nil {
		return err
	}
	l := &longTable{columns: c}
	if err := cmp.Or(l.findEnds(), l.checkSpelling("from", "to"), l.require("from", "to")); err != nil {
		return err
	}
	l.body = slices.DeleteFunc(slices.Clone(t.below(header)), func(r row) bool {
		from, to := l.cell(r, "from"), l.cell(r, "to")
		return isTotal(r.first()) && (from == "" || to == "" || d.isSum(r.first())) || d.isSum(from) || d.isSum(to)
	})
	l.findPeriods()
	if err := d.findAmounts(l); err != nil {
		return err
	}
	if err := d.accountForOthers(l, period != ""); err != nil {
		return err
	}
	for _, r := range l.body {
		if err := d.readLongRow(l, r, period); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) readLongRow(l *longTable, r row, period string) error {
	if err := l.checkFilled(r, "from", "to"); err != nil {
		return err
	}
	if l.periods != nil {
		for _, place := range l.periods {
			if r.at(place) == "" {
				return fault(l.source(r), "the %s column is empty here", heading(l.top().at(place)))
			}
		}
		if err := l.checkComputed(r, l.periods...); err != nil {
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

// unused lists the other columns whose heading matches.
func (l *longTable) unused(match func(cell string) bool) []int {
	return slices.DeleteFunc(slices.Clone(l.others), func(place int) bool { return !match(l.top().at(place)) })
}

func (l *longTable) use(places ...int) {
	l.others = slices.DeleteFunc(l.others, func(place int) bool { return slices.Contains(places, place) })
}

// findEnds looks for from and to under other words. A shift is a post if nothing else is.
func (l *longTable) findEnds() error {
	for _, end := range []string{"from", "to"} {
		if l.has(end) {
			continue
		}
		found := l.unused(func(cell string) bool { return role(cell) == end })
		if len(found) == 0 && end == "to" {
			found = l.unused(func(cell string) bool { return keyword(cell) == "shift" || keyword(cell) == "班次" })
		}
		if len(found) > 1 {
			return fault(l.source(l.top()), "both %s and %s could be the %s column: call one of them %[3]s", l.top().at(found[0]), l.top().at(found[1]), end)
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
	for _, place := range l.unused(func(cell string) bool { return role(cell) == "period" }) {
		leads := place < l.places["from"]
		var named bool
		if l.periods == nil {
			named = leads || slices.Contains(roleWords["period"], keyword(l.top().at(place))) && !slices.Contains(vaguePeriods, keyword(l.top().at(place)))
		} else {
			named = leads && l.distinct(append(slices.Clone(l.periods), place)...) > l.distinct(l.periods...)
		}
		if named || l.separates(place) {
			l.periods = append(l.periods, place)
			l.use(place)
		}
	}
	slices.Sort(l.periods)
}

// findAmounts chooses the column of amounts, or finds one for each period.
func (d *draft) findAmounts(l *longTable) error {
	byRole := map[string][]int{}
	for _, place := range l.others {
		if role := role(l.top().at(place)); isAmountRole(role) {
			byRole[role] = append(byRole[role], place)
		}
	}
	kind, err := d.chooseAmounts(l, byRole)
	if err != nil {
		return err
	}
	if l.amounts, err = d.amountColumns(l, kind, byRole[kind]); err != nil {
		return err
	}
	for _, column := range l.amounts {
		l.use(column.place)
	}
	at := l.source(l.top())
	if len(l.amounts) > 1 || l.amounts[0].period != "" {
		d.warn(at, "the columns from %q to %q are taken for periods", l.amounts[0].period, l.amounts[len(l.amounts)-1].period)
	}
	captions, err := l.captions(l.header, func(r row) bool {
		return l.cell(r, "from") != "" && l.cell(r, "to") != "" && isNumber(r.at(l.amounts[0].place))
	})
	switch {
	case err != nil:
		return err
	case kind == "profit" || kind == "revenue":
		return d.setAmounts("profit", at)
	case kind == "cost":
		return d.setAmounts("cost", at)
	}
	known, err := d.readCaptions(append(captions, caption{l.sheet, at}))
	if err == nil && kind != "" && !known {
		return doubtfulAmounts(at, "there is no column called profit or cost, only "+l.top().at(l.amounts[0].place))
	}
	return err
}

// chooseAmounts returns the role of the amounts to optimise, or "" if no column has one.
// Beside revenue and cost, profit is plainly that one.
func (d *draft) chooseAmounts(l *longTable, byRole map[string][]int) (string, error) {
	profit, cost, revenue := byRole["profit"] != nil, byRole["cost"] != nil, byRole["revenue"] != nil
	switch {
	case cost && (d.amounts == "cost" || !profit && !revenue):
		return "cost", nil
	case profit && (!cost || revenue || d.amounts == "profit" || l.hasThirdAmount(byRole)):
		return "profit", nil
	case profit:
		return "", doubtfulAmounts(l.source(l.top()), "there is both a profit and a cost column")
	case cost:
		return "", fault(l.source(l.top()), "there is both a revenue and a cost column: add their difference as profit, or minimise costs with %v", setting("amounts", "cost"))
	case revenue:
		return "revenue", nil
	case byRole["amount"] != nil:
		return "amount", nil
	}
	return "", nil
}

// hasThirdAmount reports a column of numbers beside profit and cost, such as their sum.
func (l *longTable) hasThirdAmount(byRole map[string][]int) bool {
	amounts := slices.Concat(slices.Collect(maps.Values(byRole))...)
	return slices.ContainsFunc(l.others, func(place int) bool {
		return !slices.Contains(amounts, place) && place > l.places["to"] && l.holdsNumbers(place)
	})
}

func (l *longTable) holdsNumbers(place int) bool {
	return slices.ContainsFunc(l.body, func(r row) bool { return isNumber(r.at(place)) || isClosed(r.at(place)) })
}

// amountColumns picks among the columns of a role. With none, the other columns of
// numbers are periods.
func (d *draft) amountColumns(l *longTable, kind string, places []int) (found []amountColumn, err error) {
	at := l.source(l.top())
	isPeriod := func(name string) bool { return looksLikePeriod(name) || d.periods.has(name) }
	if kind == "" {
		if err := l.checkSpelling("profit", "cost"); err != nil {
			return nil, err
		}
		for _, place := range l.others {
			if name := l.top().at(place); name != "" && !d.isSum(name) && !strings.EqualFold(name, "all") && !l.holdsNames(l.header, place) {
				found = append(found, amountColumn{place, name})
			}
		}
		plain := slices.ContainsFunc(found, func(c amountColumn) bool {
			return !isPeriod(c.period) && (isData(c.period) || len(found) == 1 || l.periods != nil)
		})
		if len(found) == 0 || plain {
			return nil, l.require("from", "to", "profit")
		}
		return found, nil
	}
	var plain []int
	for _, place := range places {
		if period := withoutAmountWord(l.top().at(place)); isPeriod(period) && len(places) > 1 {
			found = append(found, amountColumn{place, period})
		} else if keyword(l.top().at(place)) == kind || len(places) == 1 {
			plain = append(plain, place)
		}
	}
	switch {
	case len(found) == len(places):
		return found, nil
	case len(plain) == 1 && found == nil:
		return []amountColumn{{place: plain[0]}}, nil
	}
	return nil, fault(at, "two columns hold %ss, %s and %s: keep the one to optimise", kind, l.top().at(places[0]), l.top().at(places[1]))
}

// withoutAmountWord leaves the am of "Profit (am)".
func withoutAmountWord(cell string) string {
	parts := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(" _()[]", r) })
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return isAmountRole(role(part)) }), " ")
}

// accountForOthers refuses each column that is not read and could change the answer.
func (d *draft) accountForOthers(l *longTable, sheetIsPeriod bool) error {
	if err := l.checkSpelling("period"); err != nil && l.periods == nil {
		return err
	}
	for _, column := range l.amounts {
		next := column.place + 1
		if slices.Contains(l.others, next) || isNote(l.top().at(next)) {
			if err := l.checkSpill(l.body, l.top(), next); err != nil {
				return err
			}
		}
	}
	var skipped []string
	for _, place := range l.others {
		name := l.top().at(place)
		if d.ctx.Err() != nil || !slices.ContainsFunc(l.body, func(r row) bool { return r.at(place) != "" }) {
			continue
		}
		if doubt := d.doubt(l, place, l.periods != nil || sheetIsPeriod || l.amounts[0].period != ""); doubt != "" {
			return fault(l.source(l.top()), "the column %q %s, or call it note to leave it out", name, doubt)
		}
		if name != "" && !isTotal(name) {
			skipped = append(skipped, name)
		}
	}
	if len(skipped) > 0 {
		d.warn(l.source(l.top()), "these columns are taken for plain data, and not used: %s", strings.Join(skipped, ", "))
	}
	return nil
}

// doubt says how a column that is not read might matter, and what to do. It is "" for plain data.
func (d *draft) doubt(l *longTable, place int, hasPeriods bool) string {
	name := l.top().at(place)
	values := l.distinct(place)
	all := func(holds func(string) bool) bool {
		return !slices.ContainsFunc(l.body, func(r row) bool { return r.at(place) != "" && !holds(r.at(place)) })
	}
	isIndex := values == len(l.body) && all(isNumber) && (name == "" || name == "#" || values > 2)
	switch {
	case slices.ContainsFunc(words(name), func(word string) bool { return slices.Contains(ruleWords, word) }) && !isData(name),
		!isAmountRole(role(name)) && slices.ContainsFunc(l.body, func(r row) bool { return slices.Contains(closingWords, spelling.Fold(r.at(place))) }):
		return "looks like a rule: write closed in place of an amount, or move it to the rules"
	case isAmountRole(role(name)), isData(name), isIndex, isTotal(name):
		return ""
	case l.separates(place) && (place < l.amounts[0].place || !all(isNumber)):
		return "tells apart rows about the same train: call it period if it names one"
	case looksLikePeriod(name) && l.holdsNumbers(place):
		return "looks like the amounts of a period: remove the other column of amounts"
	case !hasPeriods && values > 1 && (place < l.places["from"] || all(looksLikePeriod) || all(d.periods.has)):
		return "tells rows apart: call it period if it names one"
	}
	return ""
}
