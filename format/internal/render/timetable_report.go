package render

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// Report is what every format shows of one answer.
type Report struct {
	*schedule.Names
	Verdict string
	// Amount is "profit", "cost" or, with no prices, "".
	Amount string
	Tables []Table
	// Rules are the statements, each with its place.
	Rules []string
}

// Table is one timetable, with its amounts spelt out.
type Table struct {
	Rows  []Row
	Total string
}

// Row is one period.
type Row struct {
	Period, Sum string
	Cells       []Cell
	// OpensBox is set on the first period of a box, other than the very first.
	OpensBox bool
}

// Cell is one arriving train, or a rest.
type Cell struct {
	schedule.Train
	Amount string
	// Fill is the colour of the origin, as RRGGBB.
	Fill string
	// Differs is set where the report's two timetables do.
	Differs  bool
	OpensBox bool

	restWord string
}

// NewReport lays out none, one or two solutions of a schedule's puzzle.
func NewReport(names *schedule.Names, puzzle *grid.Puzzle, verdict string, solutions ...grid.Grid) *Report {
	r := &Report{Names: names, Verdict: verdict}
	if puzzle.Objective != nil {
		r.Amount = puzzle.Objective.Name()
	}
	solutions = slices.DeleteFunc(slices.Clone(solutions), func(g grid.Grid) bool { return g == nil })
	for _, solution := range solutions {
		r.Tables = append(r.Tables, r.table(puzzle, solution))
	}
	if len(solutions) == 2 {
		for _, cell := range solutions[0].Differences(solutions[1]) {
			for _, table := range r.Tables {
				table.Rows[cell.Row].Cells[cell.Column].Differs = true
			}
		}
	}
	for _, statement := range puzzle.Statements {
		text := statement.Text
		if statement.Source.Line > 0 {
			text += " (" + statement.Source.String() + ")"
		}
		r.Rules = append(r.Rules, text)
	}
	return r
}

func (r *Report) table(puzzle *grid.Puzzle, solution grid.Grid) Table {
	spell := func(profit int64) string {
		if puzzle.Objective == nil {
			return ""
		}
		return puzzle.Objective.Spell(profit)
	}
	restWord := "rest"
	if _, taken := spelling.NewIndex("", r.Stations).Lookup(restWord); taken {
		restWord = "(rests)"
	}
	timetable := r.Timetable(puzzle, solution)
	table := Table{Total: spell(timetable.Total)}
	for period, trains := range timetable.Trains {
		row := Row{Period: r.Periods[period], Sum: spell(timetable.Profits[period]), OpensBox: opensBox(period, r.BoxPeriods)}
		for station, train := range trains {
			cell := Cell{Train: train, Fill: Colour(solution[period][station] - 1), OpensBox: r.StationOpensBox(station), restWord: restWord}
			if !train.Rests || train.Profit != 0 {
				cell.Amount = spell(train.Profit)
			}
			if train.Rests {
				cell.Fill = RestColour
			}
			row.Cells = append(row.Cells, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func opensBox(place, size int) bool { return size > 0 && place > 0 && place%size == 0 }

// StationOpensBox reports whether a box's border runs down the left of a station.
func (r *Report) StationOpensBox(station int) bool { return opensBox(station, r.BoxStations) }

// StationFill is the colour of a station's heading, which serves as the key.
func (r *Report) StationFill(station int) string {
	if len(r.Origins) > 0 {
		return RestColour
	}
	return Colour(station)
}

// Label is what a reader sees in the cell.
func (c Cell) Label() string {
	switch {
	case c.Rests:
		return c.restWord
	case c.Unpriced:
		return c.From + "*"
	}
	return c.From
}

// Notes tells how to read the timetables.
func (r *Report) Notes() []string {
	if len(r.Tables) == 0 {
		return nil
	}
	notes := []string{"Each cell names the station that the arriving train left from."}
	if len(r.Origins) > 0 {
		notes[0] = "Each cell names who or what is assigned there."
	}
	if slices.ContainsFunc(r.Tables, func(t Table) bool { return slices.ContainsFunc(t.Rows, Row.hasUnpriced) }) {
		notes = append(notes, "* marks a train that the table leaves out. It counts as 0.")
	}
	if r.BoxPeriods > 0 {
		notes = append(notes, "Boxes: "+groups(r.Periods, r.BoxPeriods)+" by "+groups(r.Stations, r.BoxStations)+".")
	}
	return notes
}

func (r Row) hasUnpriced() bool {
	return slices.ContainsFunc(r.Cells, func(c Cell) bool { return c.Unpriced })
}

func groups(names []string, size int) string {
	var words []string
	for group := range slices.Chunk(names, size) {
		words = append(words, "["+strings.Join(group, ", ")+"]")
	}
	return strings.Join(words, " ")
}

// mostRules keeps a table with thousands of closed trains from burying the timetable.
const mostRules = 40

// FirstRules is Rules, cut short for a page or a terminal.
func (r *Report) FirstRules() []string {
	if len(r.Rules) <= mostRules {
		return r.Rules
	}
	return append(r.Rules[:mostRules:mostRules], fmt.Sprintf("and %d more, which --json lists", len(r.Rules)-mostRules))
}

// RestColour is a grey that no origin has.
const RestColour = "F0F0F0"

// Colour is the pale colour of an origin, as RRGGBB. Hues step by the golden angle
// and lightness in threes, so that any number of origins stay apart.
func Colour(origin int) string {
	const goldenAngle, firstHue = 137.508, 210
	hue := (firstHue + goldenAngle*float64(origin)) * math.Pi / 180
	lightness := []float64{208, 196, 222}[origin/5%3]
	channel := func(third float64) int {
		return int(lightness + min(255-lightness, 48)*math.Cos(hue-third*2*math.Pi/3))
	}
	return fmt.Sprintf("%02X%02X%02X", channel(0), channel(1), channel(2))
}
