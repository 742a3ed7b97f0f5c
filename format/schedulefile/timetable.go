package schedulefile

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// ReadTimetable reads a timetable that was written as CSV, xlsx or JSON, and
// perhaps edited since. Rows and columns may have moved, and their profits are
// ignored. A cell that is left empty is 0, or a day off where staff can be off.
// Only File and Charset of o apply.
func ReadTimetable(r io.Reader, names *schedule.Names, o Options) (grid.Grid, error) {
	doc, err := load(context.Background(), r, o.File, o.Charset)
	if err != nil {
		return nil, err
	}
	return doc.timetable(names)
}

func (doc *document) timetable(names *schedule.Names) (grid.Grid, error) {
	fits := newTimetableReader(names).fits
	tables, err := doc.timetables(fits)
	if err != nil {
		return nil, err
	}
	// A sheet of profits has stations along the top too, so go by the sheets' names first.
	named := func(name string) int {
		return slices.IndexFunc(tables, func(t *table) bool { return heading(t.sheet) == name })
	}
	byPost, byPerson := named(timetableSheet), named(personSheet)
	switch {
	case byPost >= 0 && byPerson >= 0:
		return editedSheet(names, tables[byPost], tables[byPerson])
	case byPost >= 0 || byPerson >= 0:
		return readWhole(names, tables[max(byPost, byPerson)])
	}
	return readWhole(names, tables[max(0, slices.IndexFunc(tables, func(t *table) bool { return !t.hidden && fits(t) }))])
}

func readWhole(names *schedule.Names, t *table) (grid.Grid, error) {
	reader := newTimetableReader(names)
	if err := reader.read(t); err != nil {
		return nil, err
	}
	reader.restTheOthers()
	return reader.grid, nil
}

// editedSheet reads the one of a roster's two sheets that is no longer as it was written.
func editedSheet(names *schedule.Names, byPost, byPerson *table) (grid.Grid, error) {
	posts, postsErr := readWhole(names, byPost)
	people, peopleErr := readWhole(names, byPerson)
	untouched := func(g grid.Grid) bool {
		return g != nil && slices.ContainsFunc(byPerson.comments, func(r row) bool { return strings.Contains(r.first(), render.Fingerprint(names, g)) })
	}
	switch {
	case untouched(people):
		return posts, postsErr
	case untouched(posts):
		return people, peopleErr
	case postsErr != nil || peopleErr != nil:
		return nil, cmp.Or(postsErr, peopleErr)
	}
	if cells := posts.Differences(people); len(cells) > 0 {
		return nil, fault(grid.Source{File: byPerson.file}, "this sheet and %s differ about %s in %s: delete the one that is wrong",
			byPost.sheet, names.Columns()[cells[0].Column], names.Periods[cells[0].Row])
	}
	return posts, nil
}

// timetables is [document.tables], and also takes the JSON of an answer: its
// timetable or, if it has none, its assignments.
func (doc *document) timetables(hasHeader func(*table) bool) ([]*table, error) {
	if !bytes.HasPrefix(bytes.TrimSpace(doc.text), []byte("{")) {
		return doc.tables(hasHeader)
	}
	var answer struct {
		Periods, Stations []string
		Timetable         [][]string
		Assignments       []struct{ Period, From, To string }
	}
	err := json.Unmarshal(doc.text, &answer)
	var rows [][]string
	switch {
	case err != nil:
		return nil, fault(grid.Source{File: doc.file}, "this is not the JSON of one timetable: %w", err)
	case len(answer.Timetable) > 0 && len(answer.Timetable) == len(answer.Periods):
		rows = [][]string{append([]string{"period"}, answer.Stations...)}
		for i, origins := range answer.Timetable {
			rows = append(rows, append([]string{answer.Periods[i]}, origins...))
		}
	case answer.Timetable == nil && answer.Assignments != nil:
		rows = [][]string{{"period", "from", "to"}}
		for _, train := range answer.Assignments {
			rows = append(rows, []string{train.Period, train.From, train.To})
		}
		// A period in which nobody works has no assignment to name it.
		for _, period := range answer.Periods {
			rows = append(rows, []string{period})
		}
	default:
		return nil, fault(grid.Source{File: doc.file}, "this JSON has neither assignments, nor periods, stations and a timetable row for each period")
	}
	t := &table{file: doc.file}
	for _, cells := range rows {
		err = cmp.Or(err, t.add(row{cells: cells}))
	}
	return []*table{t}, err
}

// readTimetableSheet requires each cell that the planner has filled in.
func (d *draft) readTimetableSheet(t *table) error {
	reader := newTimetableReader(&d.Names)
	if err := reader.read(t); err != nil {
		return err
	}
	columns, values := d.Columns(), d.Values()
	for period, cells := range reader.grid {
		for column, value := range cells {
			if value == 0 {
				continue
			}
			from, to := values[value-1], columns[column]
			if d.ByPerson() {
				from, to = to, from
			}
			d.Rules = append(d.Rules, schedule.Rule{
				Kind: schedule.Require, Source: reader.sources[grid.Cell{Row: period, Column: column}],
				Periods: []string{d.Periods[period]}, From: []string{from}, To: []string{to},
			})
		}
	}
	return nil
}

// readKept reads the timetable that is to change as little as possible.
func (d *draft) readKept() error {
	o := &d.options
	if o.Keep == "" {
		if o.ChangeCost != "" {
			return fault(grid.Source{}, "%v needs %v, the timetable that would change", setting("change-cost", ""), setting("keep", ""))
		}
		return nil
	}
	doc, err := d.open(o.Keep, grid.Source{})
	if err != nil {
		return err
	}
	d.Keep, err = doc.timetable(&d.Names)
	if err == nil && d.Keep.Filled() == 0 {
		return fault(grid.Source{File: o.Keep}, "the timetable is empty, so there is nothing to keep")
	}
	return err
}
