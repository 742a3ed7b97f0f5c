package format

import (
	"encoding/json"
	"strconv"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// jsonFields has a row for each group of fields, in the order that they are printed.
var jsonFields = []func(*render.Object, *stream){
	placeFields,
	verdictFields,
	puzzleFields,
	solutionFields,
	insightFields,
	timetableFields,
	searchFields,
	mergeFields,
	warningFields,
}

func appendJSONAnswer(text []byte, s *stream) ([]byte, error) {
	if a := &s.answer; a.showsPuzzle() {
		stored, err := json.Marshal(a.stored())
		return append(append(text, stored...), '\n'), err
	}
	o := &s.object
	o.Bytes = append(text, '{')
	for _, fields := range jsonFields {
		fields(o, s)
	}
	return append(o.Bytes, '}', '\n'), nil
}

func (a *Answer) stored() variant.Stored {
	stored := variant.Stored{Document: a.file().Puzzle.Document(), Symbols: a.Symbols, Schedule: a.Schedule}
	for _, column := range a.Columns {
		stored.Columns = append(stored.Columns, variant.Column(column))
	}
	return stored
}

func placeFields(o *render.Object, s *stream) {
	source := s.answer.source()
	o.Text("file", source.File)
	o.Positive("index", int64(s.answer.Index))
	o.Positive("line", int64(source.Line))
}

func verdictFields(o *render.Object, s *stream) {
	a := &s.answer
	o.Text("status", a.status())
	if a.Err != nil {
		o.Text("error", a.Err.Error())
	}
	o.Text("stopped", string(a.Result.Stopped))
	o.Text("reason", a.Result.Reason)
	o.Text("readable", string(a.Result.Readable))
	if a.hasUnread() {
		render.Marshal(o, "unread", a.Puzzle.Notes.Unread)
	}
	if a.showsCount() {
		o.Key("count")
		o.Bytes = strconv.AppendUint(o.Bytes, a.Result.Count, 10)
	}
	if a.showsProfit() {
		objective := a.Puzzle.Objective
		o.Raw(objective.Name(), objective.Spell(a.Result.Profit))
		if a.Result.Status != grid.Valid {
			o.Raw("bound", objective.Spell(a.Result.Bound))
			o.Raw("gap", objective.Gap(a.Result.Profit, a.Result.Bound))
		}
	}
}

func puzzleFields(o *render.Object, s *stream) {
	if s.answer.picked() || s.answer.made() {
		o.Grid("puzzle", s.answer.Puzzle.Main(s.answer.Puzzle.Givens))
	}
	if p := s.answer.Puzzle; p != nil && p.Offset != 0 {
		o.Number("lowest", int64(p.Lowest()))
	}
}

func solutionFields(o *render.Object, s *stream) {
	a := &s.answer
	if a.isByPerson() {
		return
	}
	o.Grid("solution", a.main(a.Result.Solution))
	extrasFields(o, a.Puzzle, "", a.Result.Solution)
	o.Grid("other", a.main(a.Result.Other))
	extrasFields(o, a.Puzzle, "other_", a.Result.Other)
	if a.Listed != nil && a.Err == nil {
		listedFields(o, a)
	}
}

func searchFields(o *render.Object, s *stream) {
	a := &s.answer
	if a.Result.Status == "" {
		return
	}
	o.Text("engine", a.Result.Engine)
	o.Seconds("seconds", a.Elapsed)
	if !s.Stats {
		return
	}
	stats := &a.Result.Stats
	o.Raw("stats", "{")
	o.Number("candidates", int64(stats.Candidates))
	o.Number("variables", int64(stats.Variables))
	o.Number("groups", int64(stats.Groups))
	o.Number("clauses", int64(stats.Clauses))
	o.Number("conflicts", stats.Conflicts)
	o.Number("moves", stats.Moves)
	o.Seconds("presolve_seconds", stats.Presolve)
	o.Seconds("encode_seconds", stats.Encode)
	o.Seconds("search_seconds", stats.Search)
	o.Bytes = append(o.Bytes, '}')
}

func mergeFields(o *render.Object, s *stream) {
	if s.answer.Stamp == nil {
		return
	}
	o.Text("command", s.answer.Stamp.Command)
	o.Text("digest", s.answer.Stamp.Digest)
	if len(s.answer.Stamp.Rerun) > 0 {
		render.Marshal(o, "rerun", s.answer.Stamp.Rerun)
	}
}

func warningFields(o *render.Object, s *stream) {
	if warnings := s.answer.AllWarnings(); len(warnings) > 0 {
		render.Marshal(o, "warnings", warnings)
	}
}
