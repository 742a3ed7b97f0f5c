package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// Audience says whom a timetable's cells are spelled for.
type Audience int

const (
	// ForReaders has "rest" for a rest, and a star on an unpriced train.
	ForReaders Audience = iota
	// ForCSV has plain names, which can be read back, and columns in place of marks.
	ForCSV
	// ForSpreadsheets is ForCSV, with a sheet by post and one by person for a roster.
	ForSpreadsheets
)

// Timetable is one solution of a schedule, ready to be shown.
type Timetable struct {
	schedule.Timetable
	*schedule.Names
	// Rank is its place among alternatives, or 0.
	Rank int
	// Differs has cells to mark, beside those that have changed.
	Differs map[grid.Cell]bool

	solution  grid.Grid
	objective *grid.Objective
}

// NewTimetable names and prices a solution.
func NewTimetable(names *schedule.Names, puzzle *grid.Puzzle, solution grid.Grid) Timetable {
	return Timetable{Timetable: names.Timetable(puzzle, solution), Names: names, solution: solution, objective: puzzle.Objective}
}

// TimetableView shows none, one or two solutions of a puzzle, with its rules.
func TimetableView(puzzle *grid.Puzzle, timetables []Timetable, whom Audience) View {
	view := View{Notes: timetableNotes(timetables, whom)}
	for _, t := range timetables {
		if whom == ForSpreadsheets && t.Roster() {
			view.Panels = append(view.Panels, t.byPost(), t.byPerson())
		} else {
			view.Panels = append(view.Panels, t.table(whom))
		}
	}
	for _, rule := range appliedRules(puzzle) {
		view.Rules = append(view.Rules, rule.String())
	}
	return view
}

// PeriodTable has a row for each period, the named columns, and walls around the boxes.
func PeriodTable(names *schedule.Names, columns []string, cellAt func(grid.Cell) Cell) Table {
	opensBox := func(place, size int) bool { return place == 0 || size > 0 && place%size == 0 }
	table := Table{Name: "Timetable", Columns: []Column{{}}}
	headings := Row{Bold: true, Cells: []Cell{{Text: "period"}}}
	for column, name := range columns {
		// Where stations are the origins too, their headings are the key to the colours.
		heading := Cell{Text: name, Fill: Colour(column)}
		if names.Roster() {
			heading.Fill = RestColour
		}
		headings.Cells = append(headings.Cells, heading)
		table.Columns = append(table.Columns, Column{Walled: opensBox(column, names.BoxStations)})
	}
	table.Rows = append(table.Rows, headings)
	for period, name := range names.Periods {
		row := Row{Walled: opensBox(period, names.BoxPeriods), Cells: []Cell{{Text: name}}}
		for column := range columns {
			row.Cells = append(row.Cells, cellAt(grid.Cell{Row: period, Column: column}))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// table shows the solution as the puzzle holds it.
func (t Timetable) table(whom Audience) Table {
	restWord := "rest"
	if _, taken := spelling.NewIndex("", t.Stations).Lookup(restWord); taken {
		restWord = "(rests)"
	}
	table := PeriodTable(t.Names, t.Columns(), func(at grid.Cell) Cell {
		cell, train := t.cell(at), t.Trains[at.Row][at.Column]
		switch {
		case whom != ForReaders:
		case train.Rests && !t.Roster():
			cell.Text = restWord
		case train.Unpriced:
			cell.Text += "*"
		}
		return cell
	})
	t.addAmounts(&table)
	if whom != ForReaders {
		t.addRemarks(&table)
	}
	return table
}

func (t Timetable) cell(at grid.Cell) Cell {
	train, value := t.Trains[at.Row][at.Column], t.solution.At(at)
	cell := Cell{Text: t.Origin(value), Fill: Colour(value - 1), Muted: train.Rests, Marked: train.Changed || t.Differs[at]}
	if train.Rests {
		cell.Fill = RestColour
	}
	if t.objective.Priced() && len(t.objective.Terms) > 0 && (!train.Rests || train.Profit != 0) {
		cell.Detail = t.objective.Spell(train.Profit)
	}
	return cell
}

// addAmounts adds the sum of each period, a row for each penalty that is paid, and the total.
func (t Timetable) addAmounts(table *Table) {
	if !t.objective.Priced() {
		return
	}
	sums := []string{t.objective.Name()}
	for _, profit := range t.Profits {
		sums = append(sums, t.objective.Spell(profit))
	}
	addRow := func(label string, amount int64, style Row) {
		style.Cells = make([]Cell, len(table.Columns))
		style.Cells[0].Text = label
		table.Rows = append(table.Rows, style)
		sums = append(sums, t.objective.Spell(amount))
	}
	if len(t.Broken) > 0 {
		addRow("penalty", -t.penalties(), Row{Walled: true})
	}
	addRow("total", t.Total, Row{Walled: len(t.Broken) == 0, Bold: true})
	table.AddColumn(Column{Walled: true, Amounts: true}, sums)
}

func (t Timetable) penalties() (sum int64) {
	for _, breach := range t.Broken {
		sum += breach.Penalty
	}
	return sum
}

// addRemarks says in columns what other formats say in marks and notes.
func (t Timetable) addRemarks(table *Table) {
	add := func(heading string, texts []string) {
		if slices.ContainsFunc(texts, func(text string) bool { return text != "" }) {
			table.AddColumn(Column{Remarks: true}, append([]string{heading}, texts...))
		}
	}
	add("unpriced", t.remarks(func(_ grid.Cell, train schedule.Train) string {
		if !train.Unpriced {
			return ""
		}
		return t.trainText(train)
	}))
	add("changed", t.remarks(func(at grid.Cell, train schedule.Train) string {
		if !train.Changed {
			return ""
		}
		return t.Columns()[at.Column] + ": " + t.Origin(t.solution.At(at)) + ", was " + t.Origin(t.objective.Kept.At(at))
	}))
	add("empty", t.emptyPosts())
	add("broken", append(make([]string, len(t.Periods)), strings.Join(t.breaches(), "; ")))
	if t.Rank > 0 {
		add("rank", slices.Repeat([]string{strconv.Itoa(t.Rank)}, len(t.Periods)))
	}
}

// remarks joins, for each period, what there is to say of its cells.
func (t Timetable) remarks(remark func(grid.Cell, schedule.Train) string) (texts []string) {
	for period, trains := range t.Trains {
		var parts []string
		for column, train := range trains {
			if text := remark(grid.Cell{Row: period, Column: column}, train); text != "" {
				parts = append(parts, text)
			}
		}
		texts = append(texts, strings.Join(parts, "; "))
	}
	return texts
}

func (t Timetable) trainText(train schedule.Train) string {
	if t.Roster() {
		return train.From + " on " + train.To
	}
	return train.From + " to " + train.To
}
