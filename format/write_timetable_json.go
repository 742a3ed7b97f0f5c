package format

import (
	"slices"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/schedule"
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

func timetableFields(o *render.Object, s *stream) {
	a := &s.answer
	if !a.isTimetable() {
		return
	}
	names := a.Schedule
	render.Marshal(o, "periods", names.Periods)
	render.Marshal(o, "stations", names.Stations)
	if len(names.Origins) > 0 {
		render.Marshal(o, "origins", names.Origins)
	}
	for i, timetable := range a.timetables() {
		a.tableFields(o, []string{"", "other_"}[i], timetable)
	}
	if a.Listed != nil {
		timetables := make([][][]string, len(a.Listed))
		for i, solution := range a.Listed {
			timetables[i] = spellCells(solution, a.Schedule.Origin)
		}
		render.Marshal(o, "timetables", timetables)
	}
	if a.Result.Solution == nil {
		return
	}
	if boxes := jsonBoxes(names); boxes != nil {
		render.Marshal(o, "boxes", boxes)
	}
	rules := make([]jsonRule, len(a.Puzzle.Statements))
	for i, statement := range a.Puzzle.Statements {
		rules[i] = jsonRule{statement.Text, statement.Source.File, statement.Source.Line}
	}
	render.Marshal(o, "rules", rules)
}

func (a *Answer) tableFields(o *render.Object, prefix string, timetable schedule.Timetable) {
	origins := make([][]string, len(timetable.Trains))
	var unpriced []jsonTrain
	for period, trains := range timetable.Trains {
		for station, train := range trains {
			origins[period] = append(origins[period], train.From)
			if train.Unpriced {
				unpriced = append(unpriced, jsonTrain{a.Schedule.Periods[period], train.From, a.Schedule.Stations[station]})
			}
		}
	}
	render.Marshal(o, prefix+"timetable", origins)
	if objective := a.Puzzle.Objective; objective != nil {
		o.Raw(prefix+"period_"+objective.Name()+"s", "["+joined(timetable.Profits, objective.Spell, ",")+"]")
	}
	if unpriced != nil {
		render.Marshal(o, prefix+"unpriced", unpriced)
	}
}

func jsonBoxes(names *schedule.Names) (boxes []jsonBox) {
	if names.BoxPeriods == 0 {
		return nil
	}
	for periods := range slices.Chunk(names.Periods, names.BoxPeriods) {
		for stations := range slices.Chunk(names.Stations, names.BoxStations) {
			boxes = append(boxes, jsonBox{periods, stations})
		}
	}
	return boxes
}
