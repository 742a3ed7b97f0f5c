package schedulefile

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// WriteTemplate writes a workbook for a planner to fill in and [Read] to read. It
// has the names and settings of the options, and no prices or rules.
func WriteTemplate(w io.Writer, o Options) error {
	d, err := newDraft(context.Background(), o)
	if err != nil {
		return err
	}
	if err := cmp.Or(d.readFigures(), d.settleNames()); err != nil {
		return err
	}
	if err := d.Validate(); err != nil {
		return &grid.InputError{Err: err}
	}
	t := template{draft: d, help: stationHelp}
	if d.Roster() {
		t.help = rosterHelp
	}
	if cells := len(d.Periods) * (len(t.senders()) + 3) * (len(d.Stations) + 3); cells > maxTemplateCells {
		return fault(grid.Source{}, "a template of %d cells is past the limit of %d: use a CSV table", cells, maxTemplateCells)
	}
	return source.WriteWorkbook(w, []source.Page{t.profits(), t.rules(), t.timetable(), t.settings()})
}

// maxTemplateCells keeps a filled-in template under the limit on reading one.
const maxTemplateCells = source.MaxWorkbookBytes / 64

type template struct {
	*draft
	help templateHelp
}

// templateHelp has the lines at the top of each sheet.
type templateHelp struct {
	profits, rules, timetable []string
	balance, missing          string
}

var stationHelp = templateHelp{
	profits: []string{
		"Enter what each train earns: origins are down the side, destinations along the top.",
		"Write closed to forbid a train. A grey cell is a rest. For empty cells, see missing under Settings.",
	},
	rules: []string{
		"One rule a row. An empty period, from or to means all. Put commas between names, and .. in a range of periods.",
		"require: the train runs, or the station rests, in each period. forbid: it does not. frequency: each route runs from min to max times.",
		"total: the trains together number from min to max: for each from, to or period, and in every window of periods, if you fill those in.",
		"follow: the train under then runs, or the one under not does not, after so many periods. A rule with a penalty may be broken at that price.",
	},
	timetable: []string{
		"Fill in the trains that are already decided, and leave the other cells empty.",
		"A cell names the station that the arriving train left from. Write rest for a rest.",
	},
	balance: "even runs each route and each rest equally often; nearest comes as close as the rules allow; none lifts that",
	missing: "for a train with no amount: zero, forbid or an amount; left empty, it earns 0, and a table of costs is refused",
}

var rosterHelp = templateHelp{
	profits: []string{
		"Enter what each person earns on each post: the staff are down the side, the posts along the top.",
		"Write closed where a person cannot take a post. For empty cells, see missing under Settings.",
	},
	rules: []string{
		"One rule a row: from is a person, to a post, and rest a person who is off. Empty means all. Put commas between names, and .. in a range of periods.",
		"require: the person is on the post, or off, in each period. forbid: the person is not. frequency: each person takes each post from min to max times.",
		"total: the turns together number from min to max: for each from, to or period, and in every window of periods, if you fill those in.",
		"follow: then must, or not must not, come after so many periods; set each to from for the same person. A rule with a penalty may be broken at that price.",
	},
	timetable: []string{"Fill in what is already decided, and leave the other cells empty."},
	balance:   "even shares each post equally among the staff; nearest comes as close as the rules allow; none lifts that",
	missing:   "for a person and post with no amount: zero, forbid or an amount; left empty, it earns 0, and a table of costs is refused",
}

// helpRows returns lines that the readers take for comments, and an empty row.
func helpRows(lines ...string) (rows [][]source.Cell) {
	for _, line := range lines {
		rows = append(rows, []source.Cell{{Text: "# " + line, Style: render.Faint}})
	}
	return append(rows, nil)
}

func labelCells(names ...string) []source.Cell {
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

// textBlanks are cells in which a spreadsheet will not take 1-2 or 09:00 for a date.
func textBlanks(count int) []source.Cell {
	cells := blanks(count)
	for i := range cells {
		cells[i].Typed = true
	}
	return cells
}

func (t template) senders() []string {
	if t.Roster() {
		return t.Origins
	}
	return t.Stations
}

func (t template) width() float64 {
	return render.SheetWidth(slices.Concat(t.Periods, t.Stations, t.Origins))
}

func (t template) profits() source.Page {
	rows := helpRows(t.help.profits...)
	for _, period := range t.Periods {
		rows = append(rows, labelCells(append([]string{"period", "from"}, t.Stations...)...))
		for from, sender := range t.senders() {
			cells := blanks(len(t.Stations))
			if !t.Roster() {
				cells[from].Fill = render.RestColour
			}
			rows = append(rows, append(labelCells(period, sender), cells...))
		}
		rows = append(rows, nil)
	}
	return source.Page{Name: "Profits", Width: t.width(), Rows: rows}
}

// The Rules sheet has so many ruled rows, and drop-downs in so many.
const ruledRows, menuRows = 30, 500

func (t template) rules() source.Page {
	header := slices.Concat([]string{"rule"}, ruleFields, []string{"note"})
	page := source.Page{Name: "Rules", Width: t.width(), Rows: append(helpRows(t.help.rules...), labelCells(header...))}
	page.Frozen = len(page.Rows)
	withAll := func(names []string) []string { return append([]string{"all"}, names...) }
	menus := map[string][]string{
		"rule": ruleKinds, "period": withAll(t.Periods), "from": withAll(t.senders()), "to": withAll(t.Stations), "rest": withAll(t.senders()),
		"each": {"period", "from", "to", "from, period", "to, period", "from, to"}, "then": t.secondTrains(), "not": t.secondTrains(),
	}
	for column, name := range header {
		if menus[name] != nil {
			first, last := grid.Cell{Row: page.Frozen, Column: column}, grid.Cell{Row: page.Frozen + menuRows, Column: column}
			page.Menus = append(page.Menus, source.Menu{First: first, Last: last, Items: menus[name], Closed: name == "rule"})
		}
	}
	page.Rows = append(page.Rows, slices.Repeat([][]source.Cell{textBlanks(len(header))}, ruledRows)...)
	return page
}

// secondTrains lists the usual patterns that follow a train.
func (t template) secondTrains() []string {
	patterns := []string{returnWord, "rest"}
	if t.Roster() {
		patterns = []string{schedule.Off}
	}
	for _, name := range t.Stations {
		patterns = append(patterns, "to: "+name)
	}
	for _, name := range t.senders() {
		patterns = append(patterns, "from: "+name)
	}
	return patterns
}

func (t template) timetable() source.Page {
	columns, values := t.Columns(), t.Values()
	if !t.Roster() {
		values = append(slices.Clip(values), "rest")
	}
	rows := append(helpRows(t.help.timetable...), labelCells(append([]string{"period"}, columns...)...))
	menu := source.Menu{First: grid.Cell{Row: len(rows), Column: 1}, Items: values}
	for _, period := range t.Periods {
		rows = append(rows, append(labelCells(period), textBlanks(len(columns))...))
	}
	menu.Last = grid.Cell{Row: len(rows) - 1, Column: len(columns)}
	return source.Page{Name: "Timetable", Width: t.width(), Rows: rows, Menus: []source.Menu{menu}, Frozen: menu.First.Row}
}

func (t template) settings() source.Page {
	page := source.Page{Name: "Settings", Rows: helpRows("Change the second column. An empty cell there leaves the default.")}
	var labels []string
	add := func(name, value, meaning string) {
		if items := choices[name]; items != nil {
			cell := grid.Cell{Row: len(page.Rows), Column: 1}
			page.Menus = append(page.Menus, source.Menu{First: cell, Last: cell, Items: items, Closed: name != "missing"})
		}
		cell := textBlanks(1)[0]
		cell.Text = value
		page.Rows = append(page.Rows, append(labelCells(name), cell, source.Cell{Text: "# " + meaning, Style: render.Faint}))
		labels = append(labels, name)
	}
	box := grid.Box{Rows: t.BoxPeriods, Columns: t.BoxStations}
	add("amounts", t.direction.kind, "profit finds the largest total, and is the default; cost finds the smallest")
	add("balance", string(t.Balance), t.help.balance)
	add("box", box.String(), "none, or periods x stations, such as 2x2: each box then holds each origin once")
	add("missing", t.options.Missing, t.help.missing)
	add("cyclic", strconv.FormatBool(t.Cyclic), "true lets the first period follow the last, for windows and follow rules")
	if t.Roster() {
		for _, post := range t.Stations {
			add("headcount: "+post, t.headcount(post), "the people on this post, such as 2 or 1..2; the default is 1")
		}
	}
	page.Width = render.SheetWidth(labels)
	return page
}

func (t template) headcount(post string) string {
	place := slices.IndexFunc(t.Headcounts, func(h schedule.Headcount) bool { return spelling.Fold(h.Post) == spelling.Fold(post) })
	if place < 0 {
		return ""
	}
	h := t.Headcounts[place]
	if h.Min == h.Max {
		return strconv.Itoa(h.Min)
	}
	return strconv.Itoa(h.Min) + rangeMark + strconv.Itoa(h.Max)
}
