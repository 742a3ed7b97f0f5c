// Package schedulefile reads what planners write: tables of profits as CSV or
// xlsx, YAML with rules, edited timetables, and the weights of any puzzle. It also
// writes the workbook that a planner fills in.
//
// Errors are [*grid.InputError]s. The source of a sheet's row is
// "plan.xlsx[Rules]:4".
package schedulefile

import (
	"io"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// Options holds what the user says beside a file. Each that is set overrides the
// file's setting of the same name, and is spelt as it would be there.
type Options struct {
	// File names the input in messages. The path that a YAML file gives for its
	// profits is opened from File's folder, and may lead anywhere.
	File string
	// Charset names the encoding of text that is not UTF-8.
	Charset string
	// Decimal is "point" or "comma". By default the amounts show which it is.
	Decimal string

	// Stations, Origins and Periods are a count, or names with commas between.
	Stations, Origins, Periods string
	// Box is periods by stations.
	Box *grid.Box
	// Balance is "even" or "none". Missing is "zero" or "forbid". Amounts is
	// "profit" or "cost", for a matrix, which need not say.
	Balance, Missing, Amounts string
}

// Read reads a schedule from CSV, xlsx or YAML. The warnings tell of what it did
// not use, and come with an error too.
func Read(r io.Reader, o Options) (problem *schedule.Problem, warnings []string, err error) {
	d := &draft{options: o}
	d.Source.File = o.File
	if err := d.read(r); err != nil {
		return nil, d.warnings, err
	}
	finished := d.Problem
	return &finished, d.warnings, nil
}

func (d *draft) read(r io.Reader) error {
	doc, err := load(r, d.options.File, d.options.Charset)
	if err != nil {
		return err
	}
	if doc.sheets == nil && doc.isYAML() {
		err = d.readYAML(doc.text)
	} else {
		err = d.readTables(doc)
	}
	if err != nil {
		return err
	}
	if err := d.settleNames(); err != nil {
		return err
	}
	d.splitRuleLists()
	if d.timetable != nil {
		if err := d.readTimetableSheet(d.timetable); err != nil {
			return err
		}
	}
	return d.settleAmounts()
}

// The sheets that hold something other than profits.
const (
	settingsSheet  = "settings"
	rulesSheet     = "rules"
	timetableSheet = "timetable"
)

// readTables reads a CSV file, or each sheet of a workbook.
func (d *draft) readTables(doc *document) error {
	tables, err := doc.tables(hasProfits)
	if err != nil {
		return err
	}
	var profits []*table
	for _, t := range tables {
		switch name := heading(t.sheet); {
		case name == settingsSheet:
			err = d.readSettingsSheet(t)
		case name == rulesSheet, t.sheet != "" && t.findHeader("rule", "rest", "min", "max") >= 0:
			err = d.readRulesSheet(t)
		case len(tables) == 1:
			profits = append(profits, t)
		case name == timetableSheet:
			d.timetable = t
		case keyword(name) == "profit" && len(t.rows) > 0, hasProfits(t):
			profits = append(profits, t)
		case len(t.rows) > 0:
			d.warn(grid.Source{File: t.file}, "this sheet is not used: it has no table of profits, and is not called Rules, Settings or Timetable")
		}
		if err != nil {
			return err
		}
	}
	return d.readPeriodSheets(profits)
}

// readPeriodSheets takes the name of each sheet for its period, if there are several.
func (d *draft) readPeriodSheets(tables []*table) error {
	for _, t := range tables {
		period := t.sheet
		if len(tables) == 1 && !slices.Contains(slices.Concat(d.periods.names, splitList(d.options.Periods)), period) {
			period = ""
		}
		if err := d.readProfits(t, period); err != nil {
			return err
		}
	}
	return nil
}
