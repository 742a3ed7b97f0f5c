package format

import (
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/render"
)

type jsonRule struct {
	Text string `json:"text"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

type jsonBox struct {
	Periods  []string `json:"periods"`
	Stations []string `json:"stations"`
}

type jsonTrain struct {
	Period string `json:"period"`
	From   string `json:"from"`
	To     string `json:"to"`
}

func timetableFields(o *object, s *stream) {
	a := &s.answer
	if a.Schedule == nil || a.Err != nil || a.showsPuzzle() {
		return
	}
	report := render.NewReport(a.Schedule, a.Puzzle, "", a.Result.Solution, a.Result.Other)
	marshal(o, "periods", report.Periods)
	marshal(o, "stations", report.Stations)
	if len(report.Origins) > 0 {
		marshal(o, "origins", report.Origins)
	}
	for i, table := range report.Tables {
		tableFields(o, []string{"", "other_"}[i], report, table)
	}
	if a.Listed != nil {
		timetables := make([][][]string, len(a.Listed))
		for i, solution := range a.Listed {
			timetables[i] = spellCells(solution, a.Schedule.Origin)
		}
		marshal(o, "timetables", timetables)
	}
	if len(report.Tables) == 0 {
		return
	}
	if boxes := jsonBoxes(report); boxes != nil {
		marshal(o, "boxes", boxes)
	}
	rules := make([]jsonRule, len(a.Puzzle.Statements))
	for i, statement := range a.Puzzle.Statements {
		rules[i] = jsonRule{statement.Text, statement.Source.File, statement.Source.Line}
	}
	marshal(o, "rules", rules)
}

func tableFields(o *object, prefix string, report *render.Report, table render.Table) {
	origins := make([][]string, len(table.Rows))
	var sums []string
	var unpriced []jsonTrain
	for period, row := range table.Rows {
		sums = append(sums, row.Sum)
		for station, cell := range row.Cells {
			origins[period] = append(origins[period], cell.From)
			if cell.Unpriced {
				unpriced = append(unpriced, jsonTrain{row.Period, cell.From, report.Stations[station]})
			}
		}
	}
	marshal(o, prefix+"timetable", origins)
	if report.Amount != "" {
		o.raw(prefix+"period_"+report.Amount+"s", "["+strings.Join(sums, ",")+"]")
	}
	if unpriced != nil {
		marshal(o, prefix+"unpriced", unpriced)
	}
}

func jsonBoxes(report *render.Report) (boxes []jsonBox) {
	if report.BoxPeriods == 0 {
		return nil
	}
	for periods := range slices.Chunk(report.Periods, report.BoxPeriods) {
		for stations := range slices.Chunk(report.Stations, report.BoxStations) {
			boxes = append(boxes, jsonBox{periods, stations})
		}
	}
	return boxes
}
