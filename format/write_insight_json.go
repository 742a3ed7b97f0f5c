package format

import (
	"strconv"

	"github.com/gridsat/gridsat/grid"
)

// jsonStatement counts rows and columns from 1, as its text does.
type jsonStatement struct {
	Row      int         `json:"row,omitempty"`
	Column   int         `json:"column,omitempty"`
	Value    int         `json:"value,omitempty"`
	Values   []int       `json:"values,omitempty"`
	Cells    [][2]int    `json:"cells,omitempty"`
	Text     string      `json:"text"`
	File     string      `json:"file,omitempty"`
	Line     int         `json:"line,omitempty"`
	Leaves   grid.Status `json:"leaves,omitempty"`
	ShouldBe int         `json:"should_be,omitempty"`
}

func (a *Answer) jsonStatement(statement grid.Statement) jsonStatement {
	out := jsonStatement{Text: a.wording(statement), File: statement.Source.File, Line: statement.Source.Line}
	cell, values, onCell := cellStatement(statement)
	if !onCell {
		for _, cell := range a.cellsNamed(statement) {
			out.Cells = append(out.Cells, [2]int{cell.Row + 1, cell.Column + 1})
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

func insightFields(o *object, s *stream) {
	a := &s.answer
	switch result := &a.Result; {
	case result.Explanation != nil:
		explanationFields(o, a, result.Explanation)
	case result.Candidates != nil:
		marshal(o, "candidates", result.Candidates.Possible)
		if result.Candidates.Undecided != nil {
			marshal(o, "undecided", result.Candidates.Undecided)
		}
	case result.Clues != nil:
		clueFields(o, a, result.Clues)
	}
	o.text("difficulty", string(a.Result.Difficulty))
}

func explanationFields(o *object, a *Answer, x *grid.Explanation) {
	marshal(o, "conflict", a.jsonStatements(x.Conflict))
	o.raw("minimal", strconv.FormatBool(x.Minimal))
	repairs := make([]jsonStatement, len(x.Repairs))
	for i, repair := range x.Repairs {
		repairs[i] = a.jsonStatement(repair.Statement)
		repairs[i].Leaves = repair.Leaves
		if cell, _, onCell := cellStatement(repair.Statement); onCell && repair.Solution != nil {
			repairs[i].ShouldBe = repair.Solution.At(cell)
		}
	}
	marshal(o, "repairs", repairs)
	o.raw("all_repairs", strconv.FormatBool(x.AllRepairs))
	if len(x.Removal) > 0 {
		marshal(o, "removal", a.jsonStatements(x.Removal))
		o.raw("smallest", strconv.FormatBool(x.Smallest))
	}
}

func clueFields(o *object, a *Answer, clues *grid.Clues) {
	if a.made() {
		o.number("clues", int64(clues.Puzzle.Givens.Filled()))
		if p := clues.Puzzle; !p.Plain() || p.Box != grid.DefaultBox(p.Values) || len(p.Statements) > 0 {
			marshal(o, documentKey, storedEntry{Document: p.Document(), Schedule: a.Schedule})
		}
	} else {
		suggested := a.jsonStatements(clues.Suggested)
		for i := range suggested {
			suggested[i].File, suggested[i].Line = "", 0 // they stand in no file yet
		}
		marshal(o, "suggest", suggested)
	}
	if a.Result.Status != grid.Solved {
		o.raw("minimal", strconv.FormatBool(clues.Minimal))
	}
	o.positive("unsettled", int64(clues.Unsettled))
	if clues.Redundant != nil {
		marshal(o, "redundant", a.jsonStatements(clues.Redundant))
	}
}

// documentKey holds the whole of a new puzzle, where its givens do not say it all.
const documentKey = "document"
