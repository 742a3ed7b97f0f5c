package format

import (
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// audience says whom a timetable's cells are spelled for.
type audience int

const (
	// forReaders has "rest" for a rest, and a star on an unpriced train.
	forReaders audience = iota
	// forSpreadsheets has plain names, which can be read back.
	forSpreadsheets
)

// isTimetable reports whether the answer is shown in a schedule's names.
func (a *Answer) isTimetable() bool { return a.Schedule != nil && a.Err == nil && !a.showsPuzzle() }

// timetables lists the answer's solutions in names.
func (a *Answer) timetables() (timetables []schedule.Timetable) {
	for _, solution := range []grid.Grid{a.Result.Solution, a.Result.Other} {
		if solution != nil {
			timetables = append(timetables, a.Schedule.Timetable(a.Puzzle, solution))
		}
	}
	return timetables
}

func (a *Answer) timetableView(whom audience) render.View {
	view := render.View{Subject: "Timetable", Caption: []string{a.verdict()}}
	if a.hasInsight() {
		view.Panels, view.Notes = []render.Panel{a.sketch()}, a.timetableNotes(nil)
		for _, line := range a.findings() {
			view.Rules = append(view.Rules, strings.TrimSpace(line))
		}
		return view
	}
	timetables := a.timetables()
	for i, timetable := range timetables {
		solution := []grid.Grid{a.Result.Solution, a.Result.Other}[i]
		view.Panels = append(view.Panels, a.timetableTable(timetable, solution, whom))
	}
	if len(timetables) > 0 {
		view.Notes = a.timetableNotes(timetables)
	}
	for _, statement := range a.Puzzle.Statements {
		text := statement.Text
		if statement.Source.Line > 0 {
			text += " (" + statement.Source.String() + ")"
		}
		view.Rules = append(view.Rules, text)
	}
	return view
}

// stationTable has a row for each period, a column for each station, and walls around the boxes.
func (a *Answer) stationTable(cellAt func(grid.Cell) render.Cell) render.Table {
	names, marked := a.Schedule, a.marked()
	opensBox := func(place, size int) bool { return place == 0 || size > 0 && place%size == 0 }
	table := render.Table{Name: "Timetable", Columns: []render.Column{{}}}
	headings := render.Row{Bold: true, Cells: []render.Cell{{Text: "period"}}}
	for station, name := range names.Stations {
		// Where stations are the origins too, their headings are the key to the colours.
		heading := render.Cell{Text: name, Fill: render.Colour(station)}
		if len(names.Origins) > 0 {
			heading.Fill = render.RestColour
		}
		headings.Cells = append(headings.Cells, heading)
		table.Columns = append(table.Columns, render.Column{Walled: opensBox(station, names.BoxStations)})
	}
	table.Rows = append(table.Rows, headings)
	for period, name := range names.Periods {
		row := render.Row{Walled: opensBox(period, names.BoxPeriods), Cells: []render.Cell{{Text: name}}}
		for station := range names.Stations {
			at := grid.Cell{Row: period, Column: station}
			cell := cellAt(at)
			cell.Marked = marked[at]
			row.Cells = append(row.Cells, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// amount spells a profit, or is empty for a schedule with no prices.
func (a *Answer) amount(profit int64) string {
	if a.Puzzle.Objective == nil {
		return ""
	}
	return a.Puzzle.Objective.Spell(profit)
}

func (a *Answer) timetableTable(timetable schedule.Timetable, solution grid.Grid, whom audience) render.Table {
	restWord := "rest"
	if _, taken := spelling.NewIndex("", a.Schedule.Stations).Lookup(restWord); taken {
		restWord = "(rests)"
	}
	table := a.stationTable(func(at grid.Cell) render.Cell {
		train := timetable.Trains[at.Row][at.Column]
		cell := render.Cell{Text: train.From, Fill: render.Colour(solution.At(at) - 1), Muted: train.Rests}
		if train.Rests {
			cell.Fill = render.RestColour
		}
		if !train.Rests || train.Profit != 0 {
			cell.Detail = a.amount(train.Profit)
		}
		if whom == forReaders && train.Rests {
			cell.Text = restWord
		} else if whom == forReaders && train.Unpriced {
			cell.Text += "*"
		}
		return cell
	})
	if objective := a.Puzzle.Objective; objective != nil {
		total := render.Row{Walled: true, Bold: true, Cells: make([]render.Cell, len(table.Columns))}
		total.Cells[0].Text = "total"
		table.Rows = append(table.Rows, total)
		sums := []string{objective.Name()}
		for _, profit := range append(slices.Clip(timetable.Profits), timetable.Total) {
			sums = append(sums, objective.Spell(profit))
		}
		table.AddColumn(render.Column{Walled: true, Amounts: true}, sums)
	}
	if whom == forSpreadsheets && hasUnpriced(timetable) {
		table.AddColumn(render.Column{}, a.unpricedColumn(timetable))
	}
	return table
}

func hasUnpriced(timetable schedule.Timetable) bool {
	return slices.ContainsFunc(slices.Concat(timetable.Trains...), func(t schedule.Train) bool { return t.Unpriced })
}

// unpricedColumn lists, under its heading, each period's trains that have no price.
func (a *Answer) unpricedColumn(timetable schedule.Timetable) []string {
	column := []string{"unpriced"}
	for _, trains := range timetable.Trains {
		var routes []string
		for station, train := range trains {
			if train.Unpriced {
				routes = append(routes, train.From+" to "+a.Schedule.Stations[station])
			}
		}
		column = append(column, strings.Join(routes, "; "))
	}
	return column
}

func (a *Answer) timetableNotes(timetables []schedule.Timetable) []string {
	names := a.Schedule
	notes := []string{"Each cell names the station that the arriving train left from."}
	if len(names.Origins) > 0 {
		notes[0] = "Each cell names who or what is assigned there."
	}
	if slices.ContainsFunc(timetables, hasUnpriced) {
		notes = append(notes, "* marks a train that the table leaves out. It counts as 0.")
	}
	if names.BoxPeriods > 0 {
		notes = append(notes, "Boxes: "+inGroups(names.Periods, names.BoxPeriods)+" by "+inGroups(names.Stations, names.BoxStations)+".")
	}
	return notes
}

func inGroups(names []string, size int) string {
	return joined(slices.Collect(slices.Chunk(names, size)), func(group []string) string {
		return "[" + strings.Join(group, ", ") + "]"
	}, " ")
}

// sketch shows the possible origins, or the trains that the answer speaks of.
func (a *Answer) sketch() render.Table {
	var words [][]string
	switch result := &a.Result; {
	case result.Candidates != nil:
		words = a.joinedCandidates(a.Schedule.Origin, "/")
	case result.Explanation != nil:
		words = a.required(result.Explanation.Conflict)
	default:
		words = a.required(slices.Concat(result.Clues.Puzzle.Statements, result.Clues.Suggested))
	}
	return a.stationTable(func(at grid.Cell) render.Cell {
		return render.Cell{Text: words[at.Row][at.Column], Fill: render.RestColour}
	})
}

// required names the origins that some statements demand, and has a dot elsewhere.
func (a *Answer) required(statements []grid.Statement) [][]string {
	words := make([][]string, a.Puzzle.Rows)
	for period := range words {
		words[period] = slices.Repeat([]string{"."}, a.Puzzle.Columns)
	}
	for _, statement := range statements {
		for _, rule := range statement.Rules {
			if rule.Kind != grid.Allow {
				continue
			}
			for _, cell := range rule.Cells {
				origins := joined(rule.Values, a.Schedule.Origin, "/")
				if earlier := words[cell.Row][cell.Column]; earlier != "." {
					origins = earlier + " & " + origins
				}
				words[cell.Row][cell.Column] = origins
			}
		}
	}
	return words
}
