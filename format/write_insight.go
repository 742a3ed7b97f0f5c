package format

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/gridtext"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// hasInsight reports whether the answer shows something other than solutions.
func (a *Answer) hasInsight() bool {
	return a.Result.Explanation != nil || a.Result.Candidates != nil || a.Result.Clues != nil || a.hinted()
}

// made reports whether the answer is a new puzzle, generated or minimised.
func (a *Answer) made() bool { return a.Result.Clues != nil && a.Result.Other == nil }

// madeWriter writes a new puzzle as a puzzle, so that it can be read back. Where
// the format cannot hold its shape or whole-grid rules, which flags can restore,
// the answer shows its givens.
type madeWriter struct {
	Writer
	reports bool
}

func (w madeWriter) Write(a Answer) error {
	if a.Symbols == nil && a.Puzzle != nil && a.Puzzle.Offset != 0 {
		a.Symbols = variant.Digits(a.Puzzle.Shape)
	}
	if !a.made() {
		return w.Writer.Write(a)
	}
	a.Puzzle = a.Result.Clues.Puzzle
	if a.asPuzzle = a.Schedule == nil && !w.reports; a.asPuzzle {
		err := w.Writer.Write(a)
		if _, refused := errors.AsType[*grid.InputError](err); !refused || a.Puzzle.FormatVersion() > 1 || slices.ContainsFunc(a.Puzzle.Statements, listsCells) {
			return err
		}
	}
	a.asPuzzle = false
	return w.Writer.Write(a)
}

func listsCells(statement grid.Statement) bool {
	return slices.ContainsFunc(statement.Rules, func(rule grid.Rule) bool { return len(rule.Cells) > 0 || !rule.Kind.Global() })
}

// insightGrid is the grid to show in place of any solution, or nil.
func (a *Answer) insightGrid() grid.Grid {
	switch result := &a.Result; {
	case result.Clues != nil:
		return result.Clues.Puzzle.Givens
	case result.Explanation != nil:
		return a.Puzzle.Givens
	case a.hinted():
		return a.hintGrid()
	case result.Candidates != nil:
		g := a.Puzzle.NewGrid()
		for row, cells := range a.shownCandidates() {
			for column, values := range cells {
				if len(values) == 1 {
					g[row][column] = values[0]
				}
			}
		}
		return g
	}
	return nil
}

// shownCandidates has every value that is not ruled out. The cells in which some
// are undecided are marked.
func (a *Answer) shownCandidates() [][][]int {
	candidates := a.Result.Candidates
	if candidates.Undecided == nil {
		return candidates.Possible
	}
	shown := make([][][]int, len(candidates.Possible))
	for row, cells := range candidates.Possible {
		for column, values := range cells {
			either := slices.Concat(values, candidates.Undecided[row][column])
			slices.Sort(either)
			shown[row] = append(shown[row], either)
		}
	}
	return shown
}

// shownMarks has the pencil marks to draw, in reading order, or nil.
func (a *Answer) shownMarks() [][]int {
	switch {
	case a.Result.Candidates != nil:
		return slices.Concat(a.shownCandidates()...)
	case a.step() != nil && a.step().Marks != nil:
		return slices.Concat(a.step().Marks...)
	case len(a.Puzzle.Statements) == 0:
		return nil
	}
	return gridtext.MarksOf(a.Puzzle)
}

func (a *Answer) spelledCandidates() [][]string {
	return a.joinedCandidates(a.symbol, a.candidateSeparator())
}

// candidateSeparator parts a cell's symbols: with commas, if some are long.
func (a *Answer) candidateSeparator() string {
	for value := 1; value <= a.Puzzle.Values; value++ {
		if len([]rune(a.symbol(value))) > 1 {
			return ","
		}
	}
	return ""
}

func (a *Answer) joinedCandidates(spell func(value int) string, separator string) [][]string {
	spelled := make([][]string, a.Puzzle.Rows)
	for row, cells := range a.shownCandidates()[:a.Puzzle.Rows] {
		for _, values := range cells {
			spelled[row] = append(spelled[row], joined(values, spell, separator))
		}
	}
	return spelled
}

func joined[T any](list []T, spell func(T) string, separator string) string {
	words := make([]string, len(list))
	for i, item := range list {
		words[i] = spell(item)
	}
	return strings.Join(words, separator)
}

// insightMarks returns the cells of a conflict or a suggestion, or those that are undecided.
func (a *Answer) insightMarks() map[grid.Cell]bool {
	if step := a.step(); step != nil {
		return changedCells(step)
	}
	cells := map[grid.Cell]bool{}
	var statements []grid.Statement
	switch result := &a.Result; {
	case result.Explanation != nil:
		statements = result.Explanation.Conflict
	case result.Clues != nil:
		statements = result.Clues.Suggested
	case result.Candidates != nil:
		for row, undecided := range result.Candidates.Undecided {
			for column, values := range undecided {
				if len(values) > 0 {
					cells[grid.Cell{Row: row, Column: column}] = true
				}
			}
		}
	}
	for _, statement := range statements {
		for _, cell := range a.cellsNamed(statement) {
			cells[cell] = true
		}
	}
	return cells
}

// cellsNamed lists a statement's cells in reading order. One that covers the whole
// grid points at nothing, and has none.
func (a *Answer) cellsNamed(statement grid.Statement) (cells []grid.Cell) {
	for _, rule := range statement.Rules {
		if !rule.Kind.Global() {
			cells = slices.AppendSeq(cells, rule.AllCells())
		}
	}
	slices.SortFunc(cells, func(x, y grid.Cell) int { return (x.Row-y.Row)*a.Puzzle.Columns + x.Column - y.Column })
	if cells = slices.Compact(cells); len(cells) == a.Puzzle.Rows*a.Puzzle.Columns && len(cells) > 1 {
		return nil
	}
	return cells
}

// appendFindings adds the lines that go below the verdict.
func (a *Answer) appendFindings(text []byte, prefix string) []byte {
	for _, line := range a.findings() {
		text = fmt.Appendf(text, "%s%s\n", prefix, spelling.Printable(line))
	}
	return text
}

// appendInsightLine gives the answer in one line.
func (a *Answer) appendInsightLine(text []byte) []byte {
	switch result := &a.Result; {
	case a.made():
		text = a.appendLine(text, a.Puzzle.Givens)
	case result.Clues != nil:
		text = append(append(a.appendLine(text, result.Clues.Puzzle.Givens), ' '), a.status()...)
	case len(result.Steps) > 0 && result.Status == grid.Unique:
		text = append(text, spelling.Printable(a.hintLine())...)
	case a.hinted():
		text = append(text, spelling.Printable(a.verdict())...)
	case result.Difficulty != "":
		text = append(append(a.appendLine(text, a.Puzzle.Givens), ' '), result.Difficulty...)
	case result.Explanation != nil:
		text = append(text, spelling.Printable(a.status()+": "+joined(result.Explanation.Conflict, a.wording, "; "))...)
	case result.Candidates != nil:
		if result.Status == grid.Unknown {
			text = append(text, a.status()+" "...)
		}
		text = append(text, a.candidatesLine()...)
	}
	return text
}

// insightColumns are for a table. Those that do not apply are empty.
func (a *Answer) insightColumns() []Column {
	columns := append([]Column{{"difficulty", string(a.Result.Difficulty)}}, a.gradeColumns()...)
	switch result := &a.Result; {
	case result.Explanation != nil:
		columns = append(columns, Column{"conflict", joined(result.Explanation.Conflict, a.wording, "; ")},
			Column{"minimal", strconv.FormatBool(result.Explanation.Minimal)})
	case result.Candidates != nil:
		columns = append(columns, Column{"candidates", a.candidatesLine()})
	case result.Clues != nil && result.Status != grid.Solved:
		columns = append(columns, Column{"suggest", joined(result.Clues.Suggested, a.wording, "; ")},
			Column{"minimal", strconv.FormatBool(result.Clues.Minimal)})
	}
	return columns
}

// candidatesLine has a word for each cell that is not a gap.
func (a *Answer) candidatesLine() string {
	return strings.Join(slices.DeleteFunc(slices.Concat(a.spelledCandidates()...), func(cell string) bool { return cell == "" }), " ")
}
