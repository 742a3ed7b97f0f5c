package schedulefile

import (
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file decides what each sheet of a workbook is.

// The names of the sheets that hold something other than profits.
const (
	settingsSheet  = "settings"
	rulesSheet     = "rules"
	timetableSheet = "timetable"
	personSheet    = "by person"
)

// readTables reads a CSV file, or each sheet of a workbook. Rules and settings
// count even if their sheet is hidden.
func (d *draft) readTables(doc *document) error {
	tables, err := doc.tables(hasProfits)
	if err != nil {
		return err
	}
	if doc.sheets == nil {
		return d.readProfits(tables[0], "")
	}
	// A # comments a sheet out, unless it is the name of a period, such as #1.
	tables = slices.DeleteFunc(slices.Clone(tables), func(t *table) bool {
		return strings.HasPrefix(t.sheet, "#") && !startsWithDigit(t.sheet[1:])
	})
	var profits []*table
	for _, t := range tables {
		switch name := heading(t.sheet); {
		case name == settingsSheet:
			err = d.readSettingsSheet(t)
		case name == rulesSheet, t.rulesHeader() >= 0:
			err = d.readRulesSheet(t)
		case len(tables) == 1:
			profits = append(profits, t)
		case len(t.rows) == 0:
		case name == timetableSheet, name == personSheet:
			d.otherSheets = append(d.otherSheets, t)
		case isNamedLikeRules(t) && !holdsSettings(t) && !d.periods.has(t.sheet):
			d.otherSheets = append(d.otherSheets, t)
		case isAmountsSheet(t), hasProfits(t) && !holdsSettings(t):
			profits = append(profits, t)
		case holdsSettings(t):
			err = d.readSettingsSheet(t)
		default:
			d.otherSheets = append(d.otherSheets, t)
		}
		if err != nil {
			return err
		}
	}
	if profits, err = d.chooseSheets(profits); err != nil {
		return err
	}
	return d.readPeriodSheets(profits)
}

func isAmountsSheet(t *table) bool { return keyword(t.sheet) == "profit" || keyword(t.sheet) == "cost" }

// chooseSheets leaves out the hidden tables behind a sheet that is called Profits. It
// refuses any other that might or might not be a period.
func (d *draft) chooseSheets(tables []*table) (chosen []*table, err error) {
	main := slices.IndexFunc(tables, func(t *table) bool { return isAmountsSheet(t) && !t.hidden })
	for i, t := range tables {
		at := grid.Source{File: t.file}
		switch {
		case len(tables) == 1, i == main, d.periods.has(t.sheet):
			chosen = append(chosen, t)
		case t.hidden && main >= 0:
			d.warn(at, "this sheet is hidden, and not used")
		case t.hidden:
			return nil, fault(at, "this hidden sheet holds a table of amounts: show the sheet to use it, or start its name with # to leave it out")
		case main >= 0 && !t.namesPeriods(), isAmountsSheet(t) && !t.namesPeriods():
			return nil, fault(at, "this sheet and %s both hold amounts: name each after its period, or start one name with # to leave it out", tables[max(main, 0)].sheet)
		case !t.namesPeriods() && !mayNamePeriod(t.sheet):
			return nil, fault(at, "this sheet would be a period beside the others, and is not named like one: start its name with # to leave it out, or else list it in %v", setting("periods", ""))
		default:
			chosen = append(chosen, t)
		}
	}
	return chosen, nil
}

// copied matches the names that copies of a sheet get.
var copied = spelling.Pattern(`\(\d+\)$|\b(copy|old|backup|draft)\b|副本`)

// mayNamePeriod rules out the sheets that are named for another quantity, or as a copy.
func mayNamePeriod(sheet string) bool {
	quantity := withoutAmountWord(sheet) == "" || slices.Contains(dataWords, heading(sheet)) || hasPhrase(lessIsBetter, sheet)
	return !quantity && !hasPhrase(copied, sheet)
}

// namesPeriods reports whether a table of profits has a column for its periods.
func (t *table) namesPeriods() bool {
	if header := t.longHeader(); header >= 0 {
		return slices.ContainsFunc(t.rows[header].cells, func(cell string) bool { return roleOf(cell) == "period" })
	}
	header := t.matrixHeader()
	return header >= 0 && t.matrix(header).period >= 0
}

// readPeriodSheets takes the name of each sheet for its period, if there are several.
func (d *draft) readPeriodSheets(tables []*table) error {
	for _, t := range tables {
		period := t.sheet
		if len(tables) == 1 && !d.periods.has(period) {
			period = ""
		}
		if len(tables) > 1 && d.isTotal(period) {
			d.warn(grid.Source{File: t.file}, "this sheet is taken for the sum of the others")
			continue
		}
		if err := d.readProfits(t, period); err != nil {
			return err
		}
	}
	return nil
}

// ruleSheetWords are what people call a sheet of rules or settings in a layout of their own.
var ruleSheetWords = []string{
	rulesSheet, settingsSheet, "constraints", "restrictions", "closures", "headcounts", "requests", "规则", "设置", "约束",
	closedWord, "forbid", "forbidden", "required", "availability", "unavailable", "absences", "停运", "禁止",
}

func isNamedLikeRules(t *table) bool { return hasWord(t.sheet, ruleSheetWords) }

// readOtherSheets takes the cells of the Timetable sheet for rules. Any other sheet
// must be harmless.
func (d *draft) readOtherSheets() error {
	for _, t := range d.otherSheets {
		at, name := grid.Source{File: t.file}, heading(t.sheet)
		_, misspeltRules := spelling.Nearest(name, ruleSheetWords)
		var err error
		switch {
		case name == timetableSheet, name == personSheet:
			err = d.readTimetableSheet(t)
		case misspeltRules, isNamedLikeRules(t), slices.ContainsFunc(t.rows, startsRule):
			err = fault(at, "this sheet looks like rules or settings, in a layout that cannot be read: use the template's, or start its name with # to leave it out")
		case newTimetableReader(&d.Names).fits(t):
			err = fault(at, "this sheet looks like a timetable: call it Timetable to require its cells, or start its name with # to leave it out")
		case !t.hidden:
			d.warn(at, "this sheet is not used: it has no table of profits, and is not called Rules, Settings or Timetable")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// hasProfits reports whether the table has the header of either form.
func hasProfits(t *table) bool { return t.longHeader() >= 0 || t.matrixHeader() >= 0 }

// readProfits adds a table of either form. period is for one that names none.
func (d *draft) readProfits(t *table, period string) error {
	if header := t.longHeader(); header >= 0 {
		return d.readLong(t, header, period)
	}
	if header := t.matrixHeader(); header >= 0 {
		m := t.matrix(header)
		if stack := m.stacked(); stack != nil && period == "" {
			return d.readStacked(stack)
		}
		return d.readMatrix(m, period)
	}
	at := grid.Source{File: t.file}
	if len(t.rows) > 0 {
		at = t.source(t.rows[0])
	}
	return fault(at, "no table of profits was found: it needs a header with from, to and profit (or cost), or stations along the top and down the side")
}
