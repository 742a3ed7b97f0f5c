package format

import "github.com/gridsat/gridsat/format/internal/render"

func timetableFields(o *render.Object, s *stream) {
	a := &s.answer
	if !a.isTimetable() {
		return
	}
	o.Positive("rank", int64(a.Rank))
	render.NameFields(o, a.Schedule)
	for i, timetable := range a.timetables() {
		timetable.Fields(o, []string{"", "other_"}[i])
	}
	if a.Listed != nil {
		render.ListedFields(o, a.Schedule, a.Puzzle, a.Listed)
	}
	if a.Result.Solution != nil {
		render.RuleFields(o, a.Schedule, a.Puzzle)
	}
}
