package format

import (
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
)

// sketch shows the possible origins, or the trains that the answer speaks of.
func (a *Answer) sketch() *render.Report {
	var words [][]string
	switch result := &a.Result; {
	case result.Candidates != nil:
		words = a.joinedCandidates(a.Schedule.Origin, "/")
	case result.Explanation != nil:
		words = a.required(result.Explanation.Conflict)
	default:
		words = a.required(slices.Concat(result.Clues.Puzzle.Statements, result.Clues.Suggested))
	}
	marked := a.insightMarks()
	report := render.Sketch(a.Schedule, a.verdict(), words, func(period, station int) bool {
		return marked[grid.Cell{Row: period, Column: station}]
	})
	for _, line := range a.findings() {
		report.Rules = append(report.Rules, strings.TrimSpace(line))
	}
	return report
}

// required names the origins that some statements demand, and has a dot elsewhere.
func (a *Answer) required(statements []grid.Statement) [][]string {
	words := make([][]string, a.Puzzle.Rows)
	for period := range words {
		words[period] = slices.Repeat([]string{"."}, a.Puzzle.Columns)
	}
	for _, statement := range statements {
		for _, rule := range statement.Rules {
			if rule.Kind != grid.Allow {
				continue
			}
			for _, cell := range rule.Cells {
				origins := joined(rule.Values, a.Schedule.Origin, "/")
				if earlier := words[cell.Row][cell.Column]; earlier != "." {
					origins = earlier + " & " + origins
				}
				words[cell.Row][cell.Column] = origins
			}
		}
	}
	return words
}
