package format

import (
	"encoding/json"
	"strconv"

	"github.com/gridsat/gridsat/grid"
)

// jsonFields has a row for each group of fields, in the order that they are printed.
var jsonFields = []func(*object, *stream){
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
		stored, err := json.Marshal(storedEntry{a.file().Puzzle.Document(), a.Symbols, a.Columns, a.Schedule})
		return append(append(text, stored...), '\n'), err
	}
	o := &s.object
	o.bytes = append(text, '{')
	for _, fields := range jsonFields {
		fields(o, s)
	}
	return append(o.bytes, '}', '\n'), nil
}

func placeFields(o *object, s *stream) {
	source := s.answer.source()
	o.text("file", source.File)
	o.positive("index", int64(s.answer.Index))
	o.positive("line", int64(source.Line))
}

func verdictFields(o *object, s *stream) {
	a := &s.answer
	o.text("status", a.status())
	if a.Err != nil {
		o.text("error", a.Err.Error())
	}
	o.text("stopped", string(a.Result.Stopped))
	o.text("reason", a.Result.Reason)
	if a.showsCount() {
		o.key("count")
		o.bytes = strconv.AppendUint(o.bytes, a.Result.Count, 10)
	}
	if a.showsProfit() {
		objective := a.Puzzle.Objective
		o.raw(objective.Name(), objective.Spell(a.Result.Profit))
		if a.Result.Status != grid.Valid {
			o.raw("bound", objective.Spell(a.Result.Bound))
			o.raw("gap", objective.Gap(a.Result.Profit, a.Result.Bound))
		}
	}
}

func puzzleFields(o *object, s *stream) {
	if s.answer.picked() || s.answer.made() {
		o.grid("puzzle", s.answer.Puzzle.Givens)
	}
}

func solutionFields(o *object, s *stream) {
	o.grid("solution", s.answer.Result.Solution)
	o.grid("other", s.answer.Result.Other)
	if s.answer.Listed != nil && s.answer.Err == nil {
		marshal(o, "solutions", s.answer.Listed)
	}
}

func searchFields(o *object, s *stream) {
	a := &s.answer
	if a.Result.Status == "" {
		return
	}
	o.text("engine", a.Result.Engine)
	o.seconds("seconds", a.Elapsed)
	if !s.Stats {
		return
	}
	stats := &a.Result.Stats
	o.raw("stats", "{")
	o.number("candidates", int64(stats.Candidates))
	o.number("variables", int64(stats.Variables))
	o.number("groups", int64(stats.Groups))
	o.number("clauses", int64(stats.Clauses))
	o.number("conflicts", stats.Conflicts)
	o.number("moves", stats.Moves)
	o.seconds("presolve_seconds", stats.Presolve)
	o.seconds("encode_seconds", stats.Encode)
	o.seconds("search_seconds", stats.Search)
	o.bytes = append(o.bytes, '}')
}

func mergeFields(o *object, s *stream) {
	if s.answer.Stamp == nil {
		return
	}
	o.text("command", s.answer.Stamp.Command)
	o.text("digest", s.answer.Stamp.Digest)
	if len(s.answer.Stamp.Rerun) > 0 {
		marshal(o, "rerun", s.answer.Stamp.Rerun)
	}
}

func warningFields(o *object, s *stream) {
	if warnings := s.answer.AllWarnings(); len(warnings) > 0 {
		marshal(o, "warnings", warnings)
	}
}
