package schedulefile

import (
	"io"
	"slices"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// WriteTemplate writes a workbook for a planner to fill in and [Read] to read. It
// has the names and settings of the options, and no prices or rules.
func WriteTemplate(w io.Writer, o Options) error {
	d := &draft{options: o}
	if err := d.settleNames(); err != nil {
		return err
	}
	if err := d.settleAmounts(); err != nil {
		return err
	}
	p := &d.Problem
	if err := p.Validate(); err != nil {
		return &grid.InputError{Err: err}
	}
	if cells := len(p.Periods) * (len(p.Stations) + 3) * (len(p.Stations) + 3); cells > maxTemplateCells {
		return fault(grid.Source{}, "a template of %d cells is past the limit of %d: use a CSV table", cells, maxTemplateCells)
	}
	width := render.SheetWidth(slices.Concat(p.Periods, p.Stations, p.Origins))
	return source.WriteWorkbook(w, []source.Page{
		{Name: "Profits", Width: width, Rows: profitsPage(&p.Names)},
		{Name: "Rules", Width: width, Rows: rulesPage()},
		{Name: "Timetable", Width: width, Rows: timetablePage(&p.Names)},
		{Name: "Settings", Width: render.SheetWidth(nil), Rows: settingsPage(p)},
	})
}

// maxTemplateCells keeps a filled-in template under the limit on reading one.
const maxTemplateCells = source.MaxWorkbookBytes / 64

var helpStyle = source.Style{Colour: "595959"}

// help returns lines that the readers take for comments, and an empty row.
func help(lines ...string) (rows [][]source.Cell) {
	for _, line := range lines {
		rows = append(rows, []source.Cell{{Text: "# " + line, Style: helpStyle}})
	}
	return append(rows, nil)
}

func headings(names ...string) []source.Cell {
	cells := make([]source.Cell, len(names))
	for i, name := range names {
		cells[i] = source.Cell{Text: name, Style: render.Ruled}
		cells[i].Bold, cells[i].Fill = true, "DDE6F0"
	}
	return cells
}

func blanks(count int) []source.Cell {
	return slices.Repeat([]source.Cell{{Style: render.Ruled}}, count)
}

func profitsPage(names *schedule.Names) [][]source.Cell {
	rows := help(
		"Enter what each train earns: origins are down the side, destinations along the top.",
		"Write closed to forbid a train. An empty cell counts as 0. A grey cell is a rest.",
	)
	for _, period := range names.Periods {
		rows = append(rows, headings(append([]string{"period", "from"}, names.Stations...)...))
		for from := range names.Stations {
			cells := blanks(len(names.Stations))
			if len(names.Origins) == 0 {
				cells[from].Fill = render.RestColour
			}
			rows = append(rows, append(headings(period, names.Origin(from+1)), cells...))
		}
		rows = append(rows, nil)
	}
	return rows
}

func rulesPage() [][]source.Cell {
	const spareRows = 20
	header := slices.Concat([]string{"rule"}, ruleFields, []string{"note"})
	rows := append(help(
		"One rule a row. In the first column write require, forbid or frequency.",
		"require: the train runs, or the station rests, in each period. forbid: it does not.",
		"frequency: each matching route runs from min to max times over those periods.",
		"An empty period, from or to means all. Put commas between several names.",
	), headings(header...))
	return append(rows, slices.Repeat([][]source.Cell{blanks(len(header))}, spareRows)...)
}

func timetablePage(names *schedule.Names) [][]source.Cell {
	rows := append(help(
		"Fill in the trains that are already decided, and leave the other cells empty.",
		"A cell names the station that the arriving train left from. Write rest for a rest.",
	), headings(append([]string{"period"}, names.Stations...)...))
	for _, period := range names.Periods {
		rows = append(rows, append(headings(period), blanks(len(names.Stations))...))
	}
	return rows
}

func settingsPage(p *schedule.Problem) [][]source.Cell {
	setting := func(name, value, meaning string) []source.Cell {
		return append(headings(name), source.Cell{Text: value, Style: render.Ruled}, source.Cell{Text: "# " + meaning, Style: helpStyle})
	}
	choose := func(name string, second bool) string {
		if second {
			return choices[name][1]
		}
		return choices[name][0]
	}
	box := grid.Box{Rows: p.BoxPeriods, Columns: p.BoxStations}
	return append(help("Change the second column."),
		setting("amounts", choose("amounts", p.Cost), "profit finds the largest total, and cost the smallest"),
		setting("balance", choose("balance", p.Unbalanced), "even runs each route and each rest equally often; none lifts that"),
		setting("box", box.String(), "none, or periods x stations, such as 2x2: each box then holds each origin once"),
		setting("missing", choose("missing", p.CloseUnpriced), "zero lets a train with no amount run; forbid closes it"),
	)
}
