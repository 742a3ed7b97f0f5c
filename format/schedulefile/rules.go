package schedulefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// ruleFields are the keys of a rule in YAML, and its columns in a workbook.
var ruleFields = []string{"period", "from", "to", "rest", "min", "max"}

func setField(rule *schedule.Rule, field string, words []string, source grid.Source) error {
	if list := map[string]*[]string{"period": &rule.Periods, "from": &rule.From, "to": &rule.To, "rest": &rule.Rest}[field]; list != nil {
		*list = words
		return nil
	}
	text := strings.Join(words, ", ")
	count, err := wholeNumber(text)
	switch {
	case err != nil:
		return fault(source, "%s must be a whole number, not %q", field, text)
	case field == "min":
		rule.Min = count
	default:
		rule.Max = &count
	}
	return nil
}

func (d *draft) readRulesSheet(t *table) error {
	if len(t.rows) == 0 {
		return nil
	}
	known := append([]string{"rule"}, ruleFields...)
	header := t.findHeader(known...)
	if header < 0 {
		return fault(t.source(t.rows[0]), "the rules need a header: %s", strings.Join(known, ", "))
	}
	c, others, err := t.columns(header, known...)
	if err = cmp.Or(err, c.require("rule")); err != nil {
		return err
	}
	if len(others) > 0 {
		return fault(t.source(t.rows[header]), "%w", spelling.Unknown("column", others[0], append(known, "note")))
	}
	for _, r := range t.rows[header+1:] {
		if err := d.readRuleRow(c, r); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) readRuleRow(c columns, r row) error {
	if r.lone() && isNote(c.rows[c.header].at(r.margin())) {
		return nil
	}
	if err := c.checkFilled(r, "rule"); err != nil {
		return err
	}
	rule := schedule.Rule{Kind: schedule.Kind(spelling.Fold(c.cell(r, "rule"))), Source: c.source(r)}
	for _, field := range ruleFields {
		if cell := c.cell(r, field); cell != "" {
			if err := setField(&rule, field, []string{cell}, rule.Source); err != nil {
				return err
			}
		}
	}
	d.Rules = append(d.Rules, rule)
	return nil
}

// splitRuleLists takes "A, B" apart, unless that is itself a name.
func (d *draft) splitRuleLists() {
	names := spelling.NewIndex("", slices.Concat(d.Periods, d.Stations, d.Origins))
	for i := range d.Rules {
		rule := &d.Rules[i]
		for _, list := range []*[]string{&rule.Periods, &rule.From, &rule.To, &rule.Rest} {
			if len(*list) != 1 {
				continue
			}
			if _, found := names.Lookup((*list)[0]); !found && len(splitList((*list)[0])) > 1 {
				*list = splitList((*list)[0])
			}
		}
	}
}

func (d *draft) readSettingsSheet(t *table) error {
	var seen []string
	for _, r := range t.rows {
		cells := r.filled()
		name := heading(cells[0])
		switch {
		case len(cells) == 1:
			continue
		case !slices.Contains(settingNames, name):
			return fault(t.source(r), "%w", spelling.Unknown("setting", cells[0], settingNames))
		case slices.Contains(seen, name):
			return fault(t.source(r), "%s is given twice", name)
		}
		seen = append(seen, name)
		values := slices.DeleteFunc(cells[1:], func(cell string) bool { return strings.HasPrefix(cell, "# ") })
		if len(values) == 0 || slices.Contains(d.keys, name) {
			continue
		}
		if err := d.set(name, values, t.source(r)); err != nil {
			return err
		}
	}
	return nil
}
