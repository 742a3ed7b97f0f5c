package render

import (
	"encoding/json"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

type jsonRule struct {
	Text string `json:"text"`
	// Times and Penalty, which is for all of them, belong to a rule that is broken.
	Times       int         `json:"times,omitempty"`
	Penalty     json.Number `json:"penalty,omitempty"`
	PenaltyEach json.Number `json:"penalty_each,omitempty"`
	File        string      `json:"file,omitempty"`
	Line        int         `json:"line,omitempty"`
}

type jsonBox struct {
	Periods  []string `json:"periods"`
	Stations []string `json:"stations"`
}

type jsonTrain struct {
	Period string `json:"period"`
	From   string `json:"from,omitempty"`
	To     string `json:"to"`
	// Was is what a cell that has changed held before.
	Was string `json:"was,omitempty"`
}

// NameFields adds a schedule's names.
func NameFields(o *Object, names *schedule.Names) {
	Marshal(o, "periods", names.Periods)
	Marshal(o, "stations", names.Stations)
	if names.Roster() {
		Marshal(o, "origins", names.Origins)
	}
}

// RuleFields adds the boxes and the rules that its timetables obey.
func RuleFields(o *Object, names *schedule.Names, puzzle *grid.Puzzle) {
	if boxes := jsonBoxes(names); boxes != nil {
		Marshal(o, "boxes", boxes)
	}
	rules := []jsonRule{}
	for _, rule := range appliedRules(puzzle) {
		rules = append(rules, jsonRule{Text: rule.text, PenaltyEach: json.Number(rule.penalty), File: rule.source.File, Line: rule.source.Line})
	}
	Marshal(o, "rules", rules)
}

// ListedFields adds the solutions that were counted: as timetables or, for a roster
// by person, as lists of assignments.
func ListedFields(o *Object, names *schedule.Names, puzzle *grid.Puzzle, solutions []grid.Grid) {
	if names.ByPerson() {
		rosters := make([][]jsonTrain, len(solutions))
		for i, solution := range solutions {
			rosters[i] = NewTimetable(names, puzzle, solution).trainsWhere(runs)
		}
		Marshal(o, "rosters", rosters)
		return
	}
	timetables := make([][][]string, len(solutions))
	for i, solution := range solutions {
		timetables[i] = SpellCells(solution, names.Origin)
	}
	Marshal(o, "timetables", timetables)
}

// SpellCells words each cell of a full grid.
func SpellCells(g grid.Grid, spell func(value int) string) [][]string {
	cells := make([][]string, len(g))
	for row, values := range g {
		for _, value := range values {
			cells[row] = append(cells[row], spell(value))
		}
	}
	return cells
}

func runs(train schedule.Train) bool { return !train.Rests }

func (t Timetable) trainsWhere(wanted func(schedule.Train) bool) []jsonTrain {
	found := []jsonTrain{}
	for _, train := range slices.Concat(t.Trains...) {
		if wanted(train) {
			found = append(found, jsonTrain{Period: train.Period, From: train.From, To: train.To})
		}
	}
	return found
}

// Fields adds the timetable, with a prefix to the name of each field.
func (t Timetable) Fields(o *Object, prefix string) {
	if !t.ByPerson() {
		Marshal(o, prefix+"timetable", SpellCells(t.solution, t.Origin))
	}
	if t.objective.Priced() {
		sums := make([]json.Number, len(t.Profits))
		for period, profit := range t.Profits {
			sums[period] = json.Number(t.objective.Spell(profit))
		}
		Marshal(o, prefix+"period_"+t.objective.Name()+"s", sums)
	}
	if t.hasUnpriced() {
		Marshal(o, prefix+"unpriced", t.trainsWhere(func(train schedule.Train) bool { return train.Unpriced }))
	}
	Marshal(o, prefix+"assignments", t.trainsWhere(runs))
	if t.ByPerson() {
		empty := make([]jsonTrain, len(t.Empty))
		for i, vacancy := range t.Empty {
			empty[i] = jsonTrain{Period: vacancy.Period, To: vacancy.Post}
		}
		Marshal(o, prefix+"empty", empty)
	}
	if t.objective == nil {
		return
	}
	if len(t.objective.Penalties) > 0 {
		Marshal(o, prefix+"broken", t.jsonBroken())
	}
	if len(t.objective.Goals) > 0 {
		o.Number(prefix+"imbalance", int64(t.Imbalance))
	}
	if t.keeps() {
		o.Number(prefix+"changes", int64(t.Changes))
		Marshal(o, prefix+"changed", t.jsonChanged())
	}
}

func (t Timetable) jsonBroken() []jsonRule {
	spell := func(amount int64) json.Number { return json.Number(spellPenalty(t.objective, amount)) }
	broken := make([]jsonRule, len(t.Broken))
	for i, b := range t.Broken {
		broken[i] = jsonRule{b.Text, b.Times, spell(b.Penalty), spell(b.Penalty / int64(b.Times)), b.Source.File, b.Source.Line}
	}
	return broken
}

func (t Timetable) jsonChanged() []jsonTrain {
	changed := []jsonTrain{}
	for period, trains := range t.Trains {
		for column, train := range trains {
			if !train.Changed {
				continue
			}
			if train.To == "" {
				train.To = schedule.Off
			}
			was := t.Origin(t.objective.Kept.At(grid.Cell{Row: period, Column: column}))
			changed = append(changed, jsonTrain{train.Period, train.From, train.To, was})
		}
	}
	return changed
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
