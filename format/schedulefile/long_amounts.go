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
	name := l.top().at(l.amounts[0].place)
	switch {
	case err != nil:
		return err
	case reverses(name, kind) && d.given["amounts"]:
		return nil
	case reverses(name, kind):
		return caption{name, at}.doubt()
	case kind == "profit" || kind == "revenue":
		return d.setAmounts("profit", at)
	case kind == "cost":
		return d.setAmounts("cost", at)
	}
	known, err := d.readCaptions(append(captions, caption{l.sheet, at}))
	if err == nil && kind != "" && !known {
		return doubtfulAmounts(at, "there is no column called profit or cost, only "+name)
	}
	return err
}

// reverses reports a heading such as "cost savings" or "preference rank", whose other
// word turns its role around.
func reverses(heading, role string) bool {
	if role == "cost" {
		return mentionsAny(saving, heading)
	}
	return role != "" && slices.ContainsFunc(words(heading), func(word string) bool {
		return slices.Contains([]string{"lost", "rank", "ranking", "penalty"}, word)
	})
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
			return !isPeriod(c.period) && (isData(c.period) || mentionsAny(burden, c.period) || len(found) == 1 || l.periods != nil)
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
