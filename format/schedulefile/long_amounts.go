package schedulefile

import (
	"maps"
	"slices"
	"strings"
)

// This file finds the amounts of a long table.

// findAmounts chooses the column of amounts, or finds one for each period.
func (d *draft) findAmounts(l *longTable) error {
	byRole := map[string][]int{}
	for _, place := range l.others {
		if role := roleOf(l.headings().at(place)); isAmountRole(role) {
			byRole[role] = append(byRole[role], place)
		}
	}
	role, err := d.chooseAmounts(l, byRole)
	if err != nil {
		return err
	}
	l.amounts, err = d.amountColumns(l, role, byRole[role])
	if err != nil {
		return err
	}
	for _, column := range l.amounts {
		l.use(column.place)
	}
	at := l.source(l.headings())
	if len(l.amounts) > 1 || l.amounts[0].period != "" {
		d.warn(at, "the columns from %q to %q are taken for periods", l.amounts[0].period, l.amounts[len(l.amounts)-1].period)
	}
	captions, err := l.captions(l.header, func(r row) bool {
		return l.cell(r, "from") != "" && l.cell(r, "to") != "" && isNumber(r.at(l.amounts[0].place))
	})
	if err != nil {
		return err
	}
	return d.readLongDirection(l, role, captions)
}

// chooseAmounts returns the role of the amounts to optimise, or "" if no column has one.
// If there is a third column beside profit and cost, profit is taken to be their result.
func (d *draft) chooseAmounts(l *longTable, byRole map[string][]int) (string, error) {
	profit, cost, revenue := byRole["profit"] != nil, byRole["cost"] != nil, byRole["revenue"] != nil
	switch {
	case cost && (d.direction.kind == "cost" || !profit && !revenue):
		return "cost", nil
	case profit && (!cost || revenue || d.direction.kind == "profit" || l.hasThirdAmount(byRole)):
		return "profit", nil
	case profit:
		return "", askForDirection(l.source(l.headings()), "there is both a profit and a cost column")
	case cost:
		return "", fault(l.source(l.headings()), "there is both a revenue and a cost column: add their difference as profit, or minimise costs with %v", setting("amounts", "cost"))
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

// columnsWithoutRole finds the amounts when no heading is a word for one. They may have a
// column for each period, as in from,to,am,pm. A single column under any other heading, such
// as km, is taken only if the user says whether more is better.
func (d *draft) columnsWithoutRole(l *longTable) (found []amountColumn, err error) {
	if err := l.checkSpelling("profit", "cost"); err != nil {
		return nil, err
	}
	for _, place := range l.others {
		if name := l.headings().at(place); name != "" && !d.isTotal(name) && !strings.EqualFold(name, "all") && !l.holdsNames(l.header, place) {
			found = append(found, amountColumn{place, name})
		}
	}
	const lacking = "there is no column called profit or cost"
	at := l.source(l.headings())
	isPlainData := func(c amountColumn) bool {
		return !d.isPeriod(c.period) && (isData(c.period) || hasPhrase(lessIsBetter, c.period) || l.periods != nil)
	}
	switch {
	case len(found) == 1 && !d.isPeriod(found[0].period):
		if !d.given["amounts"] {
			return nil, askForDirection(at, lacking+", only "+found[0].period)
		}
		d.warn(at, "the column %q is taken for the %ss", found[0].period, d.direction.kind)
		return []amountColumn{{place: found[0].place}}, nil
	case len(found) == 0, slices.ContainsFunc(found, isPlainData):
		return nil, fault(at, "%s: give one of those names to the column of amounts", lacking)
	case !slices.ContainsFunc(found, func(c amountColumn) bool { return d.isPeriod(c.period) || isNumber(c.period) }):
		// Words that are all unknown could as well mean revenue and cost.
		return nil, fault(at, "%s: call one so or, if %q and the columns after it are periods, list them in %v", lacking, found[0].period, setting("periods", ""))
	}
	return found, nil
}

func (d *draft) isPeriod(name string) bool { return looksLikePeriod(name) || d.periods.has(name) }

// amountColumns picks among the columns of a role: one for all periods, or one for each,
// as in "Profit (am)".
func (d *draft) amountColumns(l *longTable, role string, places []int) (found []amountColumn, err error) {
	if role == "" {
		return d.columnsWithoutRole(l)
	}
	var plain []int
	for _, place := range places {
		if period := withoutAmountWord(l.headings().at(place)); d.isPeriod(period) && len(places) > 1 {
			found = append(found, amountColumn{place, period})
		} else if keyword(l.headings().at(place)) == role || len(places) == 1 {
			plain = append(plain, place)
		}
	}
	switch {
	case len(found) == len(places):
		return found, nil
	case len(plain) == 1 && found == nil:
		return []amountColumn{{place: plain[0]}}, nil
	}
	return nil, fault(l.source(l.headings()), "two columns hold %ss, %s and %s: keep the one to optimise", role, l.headings().at(places[0]), l.headings().at(places[1]))
}

// withoutAmountWord leaves the am of "Profit (am)".
func withoutAmountWord(cell string) string {
	parts := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(" _()[]", r) })
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return isAmountRole(roleOf(part)) }), " ")
}
