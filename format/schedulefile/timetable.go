package schedulefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// ReadTimetable reads a timetable that was written as CSV, xlsx or JSON, and
// perhaps edited since. Rows and columns may have moved, and their profits are
// ignored. A cell that is left empty is 0. Only File and Charset of o apply.
func ReadTimetable(r io.Reader, names *schedule.Names, o Options) (grid.Grid, error) {
	doc, err := load(r, o.File, o.Charset)
	if err != nil {
		return nil, err
	}
	reader := newTimetableReader(names)
	tables, err := doc.timetables(func(t *table) bool { return reader.header(t) >= 0 })
	if err != nil {
		return nil, err
	}
	// The profits of a plan have stations along the top too.
	if named := slices.IndexFunc(tables, func(t *table) bool { return heading(t.sheet) == timetableSheet }); named >= 0 {
		tables = tables[named:][:1]
	}
	t := tables[max(0, slices.IndexFunc(tables, func(t *table) bool { return reader.header(t) >= 0 }))]
	return reader.grid, reader.read(t)
}

// timetables is [document.tables], and also takes the JSON of an answer.
func (doc *document) timetables(hasHeader func(*table) bool) ([]*table, error) {
	if !bytes.HasPrefix(bytes.TrimSpace(doc.text), []byte("{")) {
		return doc.tables(hasHeader)
	}
	var answer struct {
		Periods, Stations []string
		Timetable         [][]string
	}
	if err := json.Unmarshal(doc.text, &answer); err != nil || len(answer.Timetable) == 0 || len(answer.Timetable) != len(answer.Periods) {
		return nil, fault(grid.Source{File: doc.file}, "this is not one JSON object with periods, stations and a timetable row for each period")
	}
	t := &table{file: doc.file}
	err := t.add(row{cells: append([]string{"period"}, answer.Stations...)})
	for i, origins := range answer.Timetable {
		err = cmp.Or(err, t.add(row{cells: append([]string{answer.Periods[i]}, origins...)}))
	}
	return []*table{t}, err
}

type timetableReader struct {
	names                      *schedule.Names
	periods, stations, origins *spelling.Index
	grid                       grid.Grid
	// sources has the row of each period.
	sources map[int]grid.Source
}

func newTimetableReader(names *schedule.Names) *timetableReader {
	r := &timetableReader{
		names: names, grid: grid.NewGrid(len(names.Periods), len(names.Stations)), sources: map[int]grid.Source{},
		periods: spelling.NewIndex("period", names.Periods), stations: spelling.NewIndex("station", names.Stations),
	}
	if r.origins = r.stations; len(names.Origins) > 0 {
		r.origins = spelling.NewIndex("origin", names.Origins)
	}
	return r
}

// header returns the first row that names at least half of the stations, or -1.
func (r *timetableReader) header(t *table) int {
	return slices.IndexFunc(t.top(), func(top row) bool {
		found := 0
		for _, cell := range top.cells[1:] {
			if _, known := r.stations.Lookup(cell); known {
				found++
			}
		}
		return 2*found >= len(r.names.Stations)
	})
}

func (r *timetableReader) read(t *table) error {
	header := r.header(t)
	if header < 0 {
		return fault(grid.Source{File: t.file}, "no timetable was found: it needs the stations along the top and the periods down the side")
	}
	top := t.rows[header]
	margin := t.leftEdge(header)
	places, err := r.columns(t, top, margin)
	if err != nil {
		return err
	}
	for _, line := range t.rows[header+1:] {
		period, err := r.periods.Find(line.at(margin))
		earlier, repeated := r.sources[period]
		switch {
		case (err != nil || repeated) && (line.lone() || isTotal(line.at(margin))):
			continue
		case slices.Equal(line.cells, top.cells):
			return fault(t.source(line), "a second timetable starts here: keep one")
		case err != nil:
			return fault(t.source(line), "%w", err)
		case repeated:
			return fault(t.source(line), "%s has two rows: this one and %v", line.at(margin), earlier)
		}
		r.sources[period] = t.source(line)
		for station, place := range places {
			if r.grid[period][station], err = r.value(line.at(place), station); err != nil {
				return fault(t.source(line), "%w", err)
			}
		}
	}
	return nil
}

// columns finds the column of each station.
func (r *timetableReader) columns(t *table, top row, margin int) ([]int, error) {
	places := slices.Repeat([]int{-1}, len(r.names.Stations))
	for place := margin + 1; place < len(top.cells); place++ {
		cell := top.cells[place]
		station, err := r.stations.Find(cell)
		switch {
		case err == nil && places[station] < 0:
			places[station] = place
		case slices.Contains([]string{"", "profit", "cost", "unpriced"}, keyword(cell)), isNote(cell), isTotal(cell):
		case err != nil:
			return nil, fault(t.source(top), "%w", err)
		default:
			return nil, fault(t.source(top), "%s has two columns", cell)
		}
	}
	return places, nil
}

// value reads a cell of a station's column.
func (r *timetableReader) value(cell string, station int) (int, error) {
	if origin, found := r.origins.Lookup(cell); found {
		return origin + 1, nil
	}
	switch {
	case cell == "":
		return 0, nil
	case keyword(strings.Trim(cell, "()")) == "rest" && len(r.names.Origins) == 0:
		return station + 1, nil
	}
	origin, err := r.origins.Find(strings.TrimRight(cell, " *"))
	return origin + 1, err
}

// readTimetableSheet requires each cell that the planner has filled in.
func (d *draft) readTimetableSheet(t *table) error {
	if len(t.rows) == 0 {
		return nil
	}
	reader := newTimetableReader(&d.Names)
	if err := reader.read(t); err != nil {
		return err
	}
	for period, values := range reader.grid {
		for station, value := range values {
			if value != 0 {
				d.Rules = append(d.Rules, schedule.Rule{
					Kind: schedule.Require, Source: reader.sources[period],
					Periods: []string{d.Periods[period]}, From: []string{d.Origin(value)}, To: []string{d.Stations[station]},
				})
			}
		}
	}
	return nil
}
