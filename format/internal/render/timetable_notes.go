package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// This file has the words around a timetable.

// appliedRule is a rule of a schedule. One that may be broken has a penalty.
type appliedRule struct {
	text    string
	source  grid.Source
	penalty string
}

func appliedRules(puzzle *grid.Puzzle) (rules []appliedRule) {
	for _, statement := range puzzle.Statements {
		rules = append(rules, appliedRule{text: statement.Text, source: statement.Source})
	}
	if objective := puzzle.Objective; objective != nil {
		for _, goal := range objective.Goals {
			rules = append(rules, appliedRule{text: goal.Text, source: goal.Source})
		}
		for _, penalty := range objective.Penalties {
			rules = append(rules, appliedRule{penalty.Text, penalty.Source, spellPenalty(objective, penalty.Amount)})
		}
	}
	return rules
}

func (r appliedRule) String() string {
	text := r.text
	if r.penalty != "" {
		text += ", or a penalty of " + r.penalty
	}
	if r.source.Line > 0 {
		text += " (" + r.source.String() + ")"
	}
	return text
}

// spellPenalty has no sign, under profits and costs alike.
func spellPenalty(objective *grid.Objective, amount int64) string {
	return strings.TrimPrefix(objective.Spell(amount), "-")
}

// Summary is what a verdict says of the timetable beside its profit.
func (t Timetable) Summary() (parts []string) {
	if t.Rank > 0 {
		parts = append(parts, fmt.Sprint("rank ", t.Rank))
	}
	if t.keeps() {
		parts = append(parts, spelling.Plural(t.Changes, "change"))
	}
	if len(t.Broken) > 0 {
		parts = append(parts, spelling.Plural(len(t.Broken), "rule")+" broken")
	}
	if len(t.Empty) > 0 {
		parts = append(parts, spelling.Plural(len(t.Empty), "post")+" empty")
	}
	return parts
}

func (t Timetable) keeps() bool { return t.objective != nil && t.objective.Kept != nil }

// breaches words each rule that is broken.
func (t Timetable) breaches() (texts []string) {
	for _, breach := range t.Broken {
		rule := appliedRule{text: breach.Text, source: breach.Source}
		texts = append(texts, fmt.Sprintf("%v, %s, at a penalty of %s", rule, spelling.Plural(breach.Times, "time"), spellPenalty(t.objective, breach.Penalty)))
	}
	return texts
}

func (t Timetable) hasUnpriced() bool {
	return slices.ContainsFunc(slices.Concat(t.Trains...), func(train schedule.Train) bool { return train.Unpriced })
}

// missingAmount spells what a train earns or costs if the table leaves it out.
func (t Timetable) missingAmount() string {
	terms := t.objective.Terms
	if t.MissingTerms <= 0 || len(terms) == 0 {
		return "0"
	}
	return t.objective.Spell(terms[len(terms)-1].Amount)
}

// LayoutNotes tell how to read any table of the schedule.
func LayoutNotes(names *schedule.Names) []string {
	notes := []string{"Each cell names the station that the arriving train left from."}
	if names.ByPerson() {
		notes[0] = "Each cell names a person's post, or says that the person is off."
	} else if names.Roster() {
		notes[0] = "Each cell names the person on that post."
	}
	if names.BoxPeriods > 0 {
		notes = append(notes, "Boxes: "+inGroups(names.Periods, names.BoxPeriods)+" by "+inGroups(names.Stations, names.BoxStations)+".")
	}
	return notes
}

// mostListed keeps a note to a few lines. The JSON has all of each list.
const mostListed = 20

func timetableNotes(timetables []Timetable, whom Audience) []string {
	if len(timetables) == 0 {
		return nil
	}
	t := timetables[0]
	notes := LayoutNotes(t.Names)
	if whom == ForSpreadsheets && t.Roster() {
		notes[0] = "The Timetable sheet names the people on each post, and By person the post of each person."
	}
	if slices.ContainsFunc(timetables, Timetable.hasUnpriced) {
		subject := "a train"
		if t.Roster() {
			subject = "an assignment"
		}
		notes = slices.Insert(notes, 1, "* marks "+subject+" that the table leaves out. It counts as "+t.missingAmount()+".")
	}
	if len(timetables) > 1 {
		return notes
	}
	if t.Changes > 0 {
		notes = append(notes, "The marked cells differ from the timetable that was to be kept.")
	}
	if t.Imbalance > 0 {
		notes = append(notes, fmt.Sprintf("The balance is not even: added up, the counts miss their equal shares by %d.", t.Imbalance))
	}
	if len(t.Empty) > 0 {
		var posts []string
		for _, vacancy := range t.Empty {
			posts = append(posts, vacancyText(vacancy))
		}
		notes = append(notes, "Empty: "+strings.Join(firstOf(posts, mostListed), ", ")+".")
	}
	for _, breach := range firstOf(t.breaches(), mostListed) {
		notes = append(notes, "Broken: "+breach)
	}
	return notes
}

func inGroups(names []string, size int) string {
	var groups []string
	for group := range slices.Chunk(names, size) {
		groups = append(groups, "["+strings.Join(group, ", ")+"]")
	}
	return strings.Join(groups, " ")
}
