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
	return variant.Stored{Document: a.file().Puzzle.Document(), Symbols: a.Symbols, Columns: a.Columns, Schedule: a.Schedule}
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

// jsonStatement counts rows and columns from 1, as its text does.
type jsonStatement struct {
	Row    int      `json:"row,omitempty"`
	Column int      `json:"column,omitempty"`
	Value  int      `json:"value,omitempty"`
	Values []int    `json:"values,omitempty"`
	Cells  [][2]int `json:"cells,omitempty"`
	// ExtraCells has the names of the cells that lie outside the grid.
	ExtraCells []string    `json:"extra_cells,omitempty"`
	Text       string      `json:"text"`
	File       string      `json:"file,omitempty"`
	Line       int         `json:"line,omitempty"`
	Leaves     grid.Status `json:"leaves,omitempty"`
	ShouldBe   int         `json:"should_be,omitempty"`
}

func (a *Answer) jsonStatement(statement grid.Statement) jsonStatement {
	out := jsonStatement{Text: a.wording(statement), File: statement.Source.File, Line: statement.Source.Line}
	cell, values, onCell := cellStatement(statement)
	if !onCell || cell.Row >= a.Puzzle.Rows {
		for _, cell := range a.cellsNamed(statement) {
			if cell.Row < a.Puzzle.Rows {
				out.Cells = append(out.Cells, [2]int{cell.Row + 1, cell.Column + 1})
			} else {
				out.ExtraCells = append(out.ExtraCells, a.Puzzle.Name(cell))
			}
		}
		return out
	}
	if out.Row, out.Column = cell.Row+1, cell.Column+1; len(values) == 1 {
		out.Value = values[0]
	} else {
		out.Values = values
	}
	return out
}

func (a *Answer) jsonStatements(statements []grid.Statement) []jsonStatement {
	out := make([]jsonStatement, len(statements))
	for i, statement := range statements {
		out[i] = a.jsonStatement(statement)
	}
	return out
}

func insightFields(o *render.Object, s *stream) {
	a := &s.answer
	switch result := &a.Result; {
	case result.Explanation != nil:
		explanationFields(o, a, result.Explanation)
	case result.Candidates != nil:
		cellFields(o, &a.Puzzle.Shape, "candidates", result.Candidates.Possible)
		if result.Candidates.Undecided != nil {
			cellFields(o, &a.Puzzle.Shape, "undecided", result.Candidates.Undecided)
		}
		if result.Candidates.Counts != nil {
			cellFields(o, &a.Puzzle.Shape, "counts", result.Candidates.Counts)
			render.Marshal(o, "limit", result.Candidates.Limit)
		}
	case result.Clues != nil:
		clueFields(o, a, result.Clues)
	}
	o.Text("difficulty", string(a.Result.Difficulty))
	gradeFields(o, a)
}

func explanationFields(o *render.Object, a *Answer, x *grid.Explanation) {
	render.Marshal(o, "conflict", a.jsonStatements(x.Conflict))
	o.Raw("minimal", strconv.FormatBool(x.Minimal))
	repairs := make([]jsonStatement, len(x.Repairs))
	for i, repair := range x.Repairs {
		repairs[i] = a.jsonStatement(repair.Statement)
		repairs[i].Leaves = repair.Leaves
		if cell, _, onCell := cellStatement(repair.Statement); onCell && repair.Solution != nil {
			repairs[i].ShouldBe = repair.Solution.At(cell)
		}
	}
	render.Marshal(o, "repairs", repairs)
	o.Raw("all_repairs", strconv.FormatBool(x.AllRepairs))
	if len(x.Removal) > 0 {
		render.Marshal(o, "removal", a.jsonStatements(x.Removal))
		o.Raw("smallest", strconv.FormatBool(x.Smallest))
	}
}

func clueFields(o *render.Object, a *Answer, clues *grid.Clues) {
	if a.made() {
		o.Number("clues", int64(clues.Puzzle.Givens.Filled()))
		if p := clues.Puzzle; !p.Plain() || p.Offset != 0 || p.Box != grid.DefaultBox(p.Values) || len(p.Statements) > 0 {
			render.Marshal(o, documentKey, variant.Stored{Document: p.Document(), Schedule: a.Schedule})
		}
	} else {
		suggested := a.jsonStatements(clues.Suggested)
		for i := range suggested {
			suggested[i].File, suggested[i].Line = "", 0 // they stand in no file yet
		}
		render.Marshal(o, "suggest", suggested)
	}
	if a.Result.Status != grid.Solved {
		o.Raw("minimal", strconv.FormatBool(clues.Minimal))
	}
	o.Positive("unsettled", int64(clues.Unsettled))
	if clues.Redundant != nil {
		render.Marshal(o, "redundant", a.jsonStatements(clues.Redundant))
	}
}

// documentKey holds the whole of a new puzzle, where its givens do not say it all.
const documentKey = "document"
