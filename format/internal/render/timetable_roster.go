package render

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// This file has the two sheets of a roster's workbook. Either can be edited and read back.

// byPost has a column for each post, and in each cell the people on it.
func (t Timetable) byPost() Table {
	if !t.ByPerson() {
		return t.table(ForSpreadsheets)
	}
	separator := ", "
	if strings.Contains(strings.Join(t.Origins, ""), ",") {
		separator = "; "
	}
	table := PeriodTable(t.Names, t.Stations, func(at grid.Cell) Cell {
		cell := Cell{Fill: Colour(at.Column)}
		var people []string
		for person, value := range t.solution[at.Row] {
			turn := grid.Cell{Row: at.Row, Column: person}
			there := value == at.Column+1
			if there {
				people = append(people, t.Origins[person])
			}
			left := t.Trains[at.Row][person].Changed && t.objective.Kept.At(turn) == at.Column+1
			cell.Marked = cell.Marked || left || there && t.cell(turn).Marked
		}
		if people == nil {
			cell.Fill = RestColour
		}
		cell.Text = strings.Join(people, separator)
		return cell
	})
	t.addAmounts(&table)
	t.addRemarks(&table)
	return table
}

// byPerson has a row for each person and a column for each period, and counts each
// person's turns on each post.
func (t Timetable) byPerson() Table {
	posts := t.Stations
	if t.ByPerson() {
		posts = t.Values()
	}
	table := Table{
		Name: "By person", Columns: []Column{{}},
		Comment: "Edit this sheet or the one by post, not both. This mark tells which was edited: " + Fingerprint(t.Names, t.solution),
	}
	headings := Row{Bold: true, Cells: []Cell{{Text: "person"}}}
	for period, name := range t.Periods {
		headings.Cells = append(headings.Cells, Cell{Text: name, Fill: RestColour})
		table.Columns = append(table.Columns, Column{Walled: period == 0})
	}
	table.Rows = append(table.Rows, headings)
	turns := make([][]int, len(t.Origins))
	for person, name := range t.Origins {
		row := Row{Walled: person == 0, Cells: []Cell{{Text: name}}}
		turns[person] = make([]int, len(posts))
		for period := range t.Periods {
			cell, post := t.turn(period, person)
			row.Cells = append(row.Cells, cell)
			turns[person][post]++
		}
		table.Rows = append(table.Rows, row)
	}
	for post, name := range posts {
		counts := []string{"total " + name}
		for person := range t.Origins {
			counts = append(counts, strconv.Itoa(turns[person][post]))
		}
		table.AddColumn(Column{Walled: post == 0, Amounts: true}, counts)
	}
	return table
}

// turn shows what a person does in a period, and returns the place of that post.
func (t Timetable) turn(period, person int) (Cell, int) {
	if t.ByPerson() {
		at := grid.Cell{Row: period, Column: person}
		return t.cell(at), t.solution.At(at) - 1
	}
	post := slices.Index(t.solution[period], person+1)
	marked := t.cell(grid.Cell{Row: period, Column: post}).Marked
	return Cell{Text: t.Stations[post], Fill: Colour(post), Marked: marked}, post
}

// emptyPosts lists, for each period, the posts that have nobody.
func (t Timetable) emptyPosts() []string {
	posts := map[string][]string{}
	for _, vacancy := range t.Empty {
		posts[vacancy.Period] = append(posts[vacancy.Period], vacancy.Post)
	}
	texts := make([]string, len(t.Periods))
	for i, period := range t.Periods {
		texts[i] = strings.Join(posts[period], ", ")
	}
	return texts
}

func vacancyText(v schedule.Vacancy) string { return v.Post + " in " + v.Period }

// Fingerprint is a short word that changes with a roster's assignments, and not with
// the order of its names. It tells which of a workbook's two sheets was edited.
func Fingerprint(names *schedule.Names, roster grid.Grid) string {
	columns, values, byPerson := names.Columns(), names.Values(), names.ByPerson()
	var assignments []string
	for period, cells := range roster {
		for column, value := range cells {
			if value == 0 || byPerson && value == len(values) {
				continue
			}
			person, post := values[value-1], columns[column]
			if byPerson {
				person, post = post, person
			}
			assignments = append(assignments, names.Periods[period]+"\t"+person+"\t"+post)
		}
	}
	slices.Sort(assignments)
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(strings.Join(assignments, "\n"))))
}
