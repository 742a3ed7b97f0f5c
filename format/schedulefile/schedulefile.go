// Package schedulefile reads what planners write: tables of profits as CSV or
// xlsx, YAML with rules, edited timetables, and the weights of any puzzle. It also
// writes the workbook that a planner fills in.
//
// Each part of an input is used, or is known to be harmless, or is an error.
// Errors are [*grid.InputError]s. The source of a sheet's row is
// "plan.xlsx[Rules]:4".
//
// Reading takes three steps. The input is loaded as a document, which has one table for each
// sheet. Each table is then added to a draft of the problem, as rules, settings, a matrix, or
// a long table with a row for each train. Last, the draft is settled: names, totals and the
// unit of the amounts can be judged only when everything has been read.
package schedulefile

import (
	"cmp"
	"context"
	"io"
	"io/fs"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// Options holds what the user says beside a file. Each that is set overrides the
// file's setting of the same name, and is spelt as it would be there.
type Options struct {
	// File names the input in messages.
	File string
	// FS opens Keep, and the table that a YAML file names, whose path is joined to
	// File's folder. With no FS, no other file is opened.
	FS fs.FS
	// Charset names the encoding of text that is not UTF-8.
	Charset string
	// Decimal is "point" or "comma". By default the amounts show which it is.
	Decimal string

	// Stations, Origins and Periods are a count, or names with commas between.
	Stations, Origins, Periods string
	// Headcount gives the people on a roster's posts: "early: 2, night: 1..2".
	Headcount string
	// Box is periods by stations.
	Box *grid.Box
	// Balance is "even", "nearest" or "none". Missing is "zero", "forbid" or an amount.
	// Amounts is "profit" or "cost". Cyclic is "true" or "false".
	Balance, Missing, Amounts, Cyclic string

	// Keep is the path of an earlier timetable, to be changed as little as possible.
	// ChangeCost is the amount that a change must earn instead.
	Keep, ChangeCost string
}

// Read reads a schedule from CSV, xlsx or YAML. The warnings tell how it took what
// was unusual, and come with an error too.
func Read(r io.Reader, o Options) (problem *schedule.Problem, warnings []string, err error) {
	return ReadContext(context.Background(), r, o)
}

// ReadContext is [Read], and returns the context's error soon after that has ended.
func ReadContext(ctx context.Context, r io.Reader, o Options) (problem *schedule.Problem, warnings []string, err error) {
	d, err := newDraft(ctx, o)
	if err == nil {
		err = d.read(r)
	}
	if err == nil {
		err = d.settle()
	}
	if err != nil {
		return nil, d.warnings, cmp.Or(ctx.Err(), err)
	}
	finished := d.Problem
	return &finished, d.warnings, nil
}

func (d *draft) read(r io.Reader) error {
	doc, err := load(d.ctx, r, d.options.File, d.options.Charset)
	if err != nil {
		return err
	}
	if doc.sheets == nil && doc.isYAML() {
		return d.readYAML(doc.text)
	}
	return d.readTables(doc)
}

// settle does what had to wait for the whole input. Each step needs those before it.
func (d *draft) settle() error {
	for _, step := range []func() error{
		d.readFigures, d.dropTotals, d.checkSummaries, d.findTypos, d.settleNames,
		d.settleRules, d.checkPeriodOrder, d.readOtherSheets, d.readKept, d.warnOfAssumedProfit, d.settleAmounts,
	} {
		if err := cmp.Or(d.ctx.Err(), step()); err != nil {
			return err
		}
	}
	return d.ctx.Err()
}

// fault is an error at a place. Its arguments may include [grid.Option]s.
func fault(at grid.Source, layout string, args ...any) error {
	return &grid.InputError{Source: at, Err: grid.OptionErrorf(layout, args...)}
}

// setting names an option in a message.
func setting(name, value string) grid.Option { return grid.Option{Name: name, Value: value} }
