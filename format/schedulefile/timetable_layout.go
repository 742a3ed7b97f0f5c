package schedulefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// part is one of the three names of a train.
type part int

const (
	periodPart part = iota
	fromPart
	toPart
)

// train has the place of each part in its list of names.
type train [3]int

// layout says which part stands along the top of a timetable, and which down its
// side. The cells hold the third.
type layout struct{ top, side, cells part }

// layouts starts with the usual one. The last two are for rosters.
var layouts = []layout{
	{toPart, periodPart, fromPart}, {periodPart, toPart, fromPart},
	{fromPart, periodPart, toPart}, {periodPart, fromPart, toPart},
}

// ClashError is the fault of a timetable that puts two things in one place, such as
// a person on two posts. It can be read, but cannot be valid.
type ClashError struct{ First, Second string }

func (e *ClashError) Error() string { return e.First + ", and also " + e.Second }

type timetableReader struct {
	names *schedule.Names
	// lists and indexes have the names of each part.
	lists   [3][]string
	indexes [3]*spelling.Index
	layouts []layout

	grid    grid.Grid
	sources map[grid.Cell]grid.Source
	// covered has the cells about which the table is complete: if it puts nothing in one, that
	// means a rest, and not that the cell is undecided.
	covered map[grid.Cell]bool
}

func newTimetableReader(names *schedule.Names) *timetableReader {
	r := &timetableReader{
		names: names, lists: [3][]string{names.Periods, names.Stations, names.Stations}, layouts: layouts[:2],
		grid: grid.NewGrid(len(names.Periods), len(names.Columns())), sources: map[grid.Cell]grid.Source{}, covered: map[grid.Cell]bool{},
	}
	nouns := [3]string{"period", "station", "station"}
	if names.Roster() {
		r.lists[fromPart], r.layouts, nouns = names.Origins, layouts, [3]string{"period", "person", "post"}
	}
	if names.ByPerson() {
		r.lists[toPart] = names.Values()
	}
	for part, list := range r.lists {
		r.indexes[part] = spelling.NewIndex(nouns[part], list)
	}
	return r
}

func (r *timetableReader) knows(p part, name string) bool {
	_, known := r.indexes[p].Lookup(name)
	return known
}

// header finds the first row that has at least half of the stations, periods or staff, or
// returns -1. In any layout but the usual one, the next row must start with a known name too.
func (r *timetableReader) header(t *table) (int, layout) {
	for i, top := range t.firstRows() {
		for _, l := range r.layouts {
			found := len(row{cells: top.cells[1:]}.places(func(cell string) bool { return r.knows(l.top, cell) }))
			if found == 0 || 2*found < min(len(r.lists[l.top]), len(top.cells)) {
				continue
			}
			usual := l == layouts[0] && !r.names.ByPerson() && 2*found >= len(r.lists[l.top])
			if usual || i+1 < len(t.rows) && r.knows(l.side, t.rows[i+1].at(r.sideColumn(t, i))) {
				return i, l
			}
		}
	}
	return -1, layout{}
}

// sideColumn finds the labels of the rows under a header: in the column called period, or
// else in the first.
func (r *timetableReader) sideColumn(t *table, header int) int {
	top := t.rows[header]
	if named := top.withKeyword("period"); len(named) == 1 && !r.knows(toPart, top.at(named[0])) {
		return named[0]
	}
	return t.leftEdge(header)
}

// listHeader returns the header of a table with a row for each train, or -1.
func listHeader(t *table) int {
	return slices.IndexFunc(t.firstRows(), func(r row) bool {
		return len(r.withRole("period")) == 1 && len(r.withRole("from")) == 1 && len(r.withRole("to")) == 1
	})
}

func (r *timetableReader) fits(t *table) bool {
	header, _ := r.header(t)
	return header >= 0 || listHeader(t) >= 0
}

func (r *timetableReader) read(t *table) error {
	header, l := r.header(t)
	if list := listHeader(t); list >= 0 && (header < 0 || list < header) {
		return r.readList(t, list)
	}
	if header < 0 {
		return fault(grid.Source{File: t.file}, "no timetable was found: it needs the %s along the top and the periods down the side", r.columnsNoun())
	}
	top, sideColumn := t.rows[header], r.sideColumn(t, header)
	tops, err := r.columns(t, top, sideColumn, l.top)
	if err != nil {
		return err
	}
	rows := map[int]grid.Source{}
	for _, line := range t.rows[header+1:] {
		label := line.at(sideColumn)
		side, err := r.indexes[l.side].Find(label)
		earlier, repeated := rows[side]
		switch {
		case (err != nil || repeated) && (line.lone() || isExtra(label)):
			continue
		case top.isRepeatedBy(line):
			return fault(t.source(line), "a second timetable starts here: keep one")
		case err != nil:
			return fault(t.source(line), "%w", err)
		case repeated:
			return fault(t.source(line), "%s has two rows: this one and %v", label, earlier)
		}
		rows[side] = t.source(line)
		for _, column := range tops {
			var here train
			here[l.side], here[l.top] = side, column.name
			if err := t.checkComputed(line, column.place); err != nil {
				return err
			}
			if err := r.readCell(line.at(column.place), here, l.cells, t.source(line)); err != nil {
				return fault(t.source(line), "%w", err)
			}
		}
	}
	return nil
}

func (r *timetableReader) columnsNoun() string {
	if r.names.Roster() {
		return "posts or the staff"
	}
	return "stations"
}

// isExtra reports a row or column that an answer has beside its timetable.
func isExtra(label string) bool {
	word := keyword(label)
	return slices.Contains([]string{"", "profit", "cost", "penalty", "unpriced", "changed", "empty", "broken", "rank"}, word) ||
		isNote(label) || isTotalWord(label) || strings.HasPrefix(word, "total ")
}

// namedColumn is a column of a table, and the place in its list of the name above it.
type namedColumn struct{ place, name int }

func (r *timetableReader) columns(t *table, top row, sideColumn int, p part) (columns []namedColumn, err error) {
	seen := map[int]bool{}
	for place, cell := range top.cells {
		if place == sideColumn {
			continue
		}
		name, err := r.indexes[p].Find(cell)
		switch {
		case err == nil && !seen[name]:
			seen[name] = true
			columns = append(columns, namedColumn{place, name})
		case isExtra(cell):
		case err != nil:
			return nil, fault(t.source(top), "%w", err)
		default:
			return nil, fault(t.source(top), "%s has two columns", cell)
		}
	}
	return columns, nil
}

// readCell reads the part that a cell holds. here has the two others.
func (r *timetableReader) readCell(cell string, here train, p part, at grid.Source) error {
	names := []string{cell}
	if r.names.ByPerson() && p == toPart {
		r.covered[grid.Cell{Row: here[periodPart], Column: here[fromPart]}] = true
	}
	if r.names.ByPerson() && p == fromPart {
		r.cover(here[periodPart])
		names = r.people(cell)
	}
	for _, name := range names {
		place, found := r.indexes[p].Lookup(name)
		var err error
		switch {
		case found:
		case name == "", r.names.ByPerson() && slices.Contains([]string{"-", "–", "(empty)"}, name):
			continue
		case isOff(name) && !r.names.Roster():
			place = here[toPart]
		case isOff(name) && r.names.ByPerson() && p == toPart:
			place = len(r.names.Stations)
		default:
			place, err = r.indexes[p].Find(strings.Trim(name, " *[]"))
		}
		here[p] = place
		if err == nil {
			err = r.add(here, at)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// people cuts the cell of a post into names. If the cell has semicolons, they separate the
// names, which may then hold commas.
func (r *timetableReader) people(cell string) []string {
	if r.knows(fromPart, cell) {
		return []string{cell}
	}
	if !strings.Contains(cell, ";") {
		return splitList(cell)
	}
	names := strings.Split(cell, ";")
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names
}

// cover adds every cell of a period to covered.
func (r *timetableReader) cover(period int) {
	if r.covered[grid.Cell{Row: period}] {
		return
	}
	for column := range r.grid[period] {
		r.covered[grid.Cell{Row: period, Column: column}] = true
	}
}

func (r *timetableReader) add(t train, at grid.Source) error {
	cell, value := grid.Cell{Row: t[periodPart], Column: t[toPart]}, t[fromPart]+1
	if r.names.ByPerson() {
		cell.Column, value = t[fromPart], t[toPart]+1
	}
	if held := r.grid.At(cell); held != 0 && held != value {
		return &ClashError{r.names.Describe(cell, held), r.names.Describe(cell, value)}
	}
	r.grid[cell.Row][cell.Column], r.sources[cell] = value, at
	return nil
}

// readList reads a row for each train. A row with only a period has none.
func (r *timetableReader) readList(t *table, header int) error {
	top := t.rows[header]
	places := [3]int{top.withRole("period")[0], top.withRole("from")[0], top.withRole("to")[0]}
	for _, line := range t.rows[header+1:] {
		if period, found := r.indexes[periodPart].Lookup(line.at(places[periodPart])); found {
			r.cover(period)
		}
		if line.lone() || isTotalWord(line.first()) && !r.knows(periodPart, line.first()) {
			continue
		}
		var here train
		var errs [3]error
		for p, place := range places {
			here[p], errs[p] = r.indexes[p].Find(line.at(place))
		}
		err := cmp.Or(errs[:]...)
		if err == nil {
			err = r.add(here, t.source(line))
		}
		if err != nil {
			return fault(t.source(line), "%.100s: %w", strings.Join(line.cells, ", "), err)
		}
	}
	return nil
}

// restTheOthers lets whoever has nothing to do rest, or be off.
func (r *timetableReader) restTheOthers() {
	for cell := range r.covered {
		switch {
		case r.grid.At(cell) != 0:
		case r.names.ByPerson():
			r.grid[cell.Row][cell.Column] = len(r.names.Stations) + 1
		case !r.names.Roster():
			r.grid[cell.Row][cell.Column] = cell.Column + 1
		}
	}
}
