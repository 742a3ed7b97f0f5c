package format

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/gridtext"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// hasInsight reports whether the answer shows something other than solutions.
func (a *Answer) hasInsight() bool {
	return a.Result.Explanation != nil || a.Result.Candidates != nil || a.Result.Clues != nil || a.hinted()
}

// made reports whether the answer is a new puzzle, generated or minimised.
func (a *Answer) made() bool { return a.Result.Clues != nil && a.Result.Other == nil }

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
		text = append(text, spelling.Printable(a.Verdict())...)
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
	columns := append([]Column{{Name: "difficulty", Value: string(a.Result.Difficulty)}}, a.gradeColumns()...)
	switch result := &a.Result; {
	case result.Explanation != nil:
		columns = append(columns, Column{Name: "conflict", Value: joined(result.Explanation.Conflict, a.wording, "; ")},
			Column{Name: "minimal", Value: strconv.FormatBool(result.Explanation.Minimal)})
	case result.Candidates != nil:
		columns = append(columns, Column{Name: "candidates", Value: a.candidatesLine()})
	case result.Clues != nil && result.Status != grid.Solved:
		columns = append(columns, Column{Name: "suggest", Value: joined(result.Clues.Suggested, a.wording, "; ")},
			Column{Name: "minimal", Value: strconv.FormatBool(result.Clues.Minimal)})
	}
	return columns
}

// candidatesLine has a word for each cell that is not a gap.
func (a *Answer) candidatesLine() string {
	return strings.Join(slices.DeleteFunc(slices.Concat(a.spelledCandidates()...), func(cell string) bool { return cell == "" }), " ")
}

// insightDetail words the verdict of a question beyond solving, or is empty.
func (a *Answer) insightDetail() string {
	var words string
	switch result := &a.Result; {
	case result.Explanation != nil:
		words = conflictDetail(result.Explanation)
	case result.Candidates != nil:
		words = a.candidatesDetail()
	case a.made():
		words = a.madeDetail()
	case result.Clues != nil:
		words = "adding " + spelling.Plural(len(result.Clues.Suggested), "marked clue") + " leaves one solution"
		if !result.Clues.Minimal {
			words += "; some may not be needed"
		}
	case a.hinted():
		words = a.hintDetail()
	case result.Difficulty == "":
		return ""
	case result.Reason != "":
		words = a.gradeWords() + "; " + result.Reason
	default:
		words = a.gradeWords()
	}
	if a.Result.Status == grid.Unknown {
		return a.stopped() + "; " + words
	}
	return words
}

func conflictDetail(x *grid.Explanation) string {
	words := fmt.Sprintf("no solution, as these %d statements cannot hold together", len(x.Conflict))
	switch {
	case len(x.Conflict) == 0:
		return "no solution, even with nothing given: the shape itself cannot be filled"
	case len(x.Conflict) == 1:
		words = "no solution, as this statement cannot hold"
	}
	if !x.Minimal {
		words += " (not proved minimal)"
	}
	return words
}

func (a *Answer) candidatesDetail() string {
	if undecided := len(a.insightMarks()); undecided > 0 {
		return "values in " + spelling.Plural(undecided, "marked cell") + " are undecided"
	}
	open := 0
	for _, values := range slices.Concat(a.Result.Candidates.Possible...) {
		if len(values) > 1 {
			open++
		}
	}
	if open == 0 {
		return "each cell has one value, so the solution is unique"
	}
	return "the solutions differ in " + spelling.Plural(open, "cell")
}

func (a *Answer) madeDetail() string {
	result := &a.Result
	clues := result.Clues
	words := []string{spelling.Plural(clues.Puzzle.Givens.Filled(), "clue")}
	if a.Schedule != nil {
		words[0] = spelling.Plural(len(clues.Puzzle.Statements), "rule")
	}
	switch {
	case result.Status == grid.Solved:
		return words[0] + ", solvable and not promised unique"
	case clues.Minimal:
		words = append(words, "minimal")
	case result.Status == grid.Unknown:
		words = append(words, "one solution", "not proved minimal")
	case clues.Unsettled > 0:
		words = append(words, fmt.Sprintf("not proved minimal (%d unsettled)", clues.Unsettled))
	default:
		words = append(words, "not minimal")
	}
	if result.Difficulty != "" {
		words = append(words, a.gradeWords())
	}
	return strings.Join(words, ", ")
}

// findings lists the statements that the verdict speaks of.
func (a *Answer) findings() []string {
	switch result := &a.Result; {
	case result.Explanation != nil:
		return a.explanationLines(result.Explanation)
	case result.Candidates != nil && result.Candidates.Counts != nil:
		return a.countLines(result.Candidates)
	case a.hinted():
		return a.hintLines()
	case result.Clues == nil:
		return nil
	case len(result.Clues.Redundant) > 0:
		return append([]string{fmt.Sprintf("Removed, as redundant (%d):", len(result.Clues.Redundant))}, a.listed(result.Clues.Redundant, false)...)
	default:
		return a.listed(result.Clues.Suggested, false)
	}
}

// countLines gives a line to each cell in which the solutions differ.
func (a *Answer) countLines(candidates *grid.Candidates) (lines []string) {
	for _, cell := range a.Puzzle.AllCells() {
		var words []string
		for i, value := range candidates.Possible[cell.Row][cell.Column] {
			count, spelled := candidates.Counts[cell.Row][cell.Column][i], a.symbol(value)
			if a.Schedule != nil {
				spelled = a.Schedule.Origin(value)
			}
			words = append(words, fmt.Sprintf("%s in %d", spelled, count))
			if count == candidates.Limit {
				words[i] += "+"
			}
		}
		if len(words) > 1 {
			lines = append(lines, "  "+a.Puzzle.Name(cell)+": "+strings.Join(words, ", "))
		}
	}
	if lines == nil {
		return nil
	}
	return append([]string{"Each value, and the solutions that it is in:"}, lines...)
}

func (a *Answer) explanationLines(x *grid.Explanation) []string {
	lines := a.listed(x.Conflict, true)
	if a.Schedule != nil && a.Result.Reason != "" {
		lines = append(lines, "By counting alone: "+a.Result.Reason)
	}
	if len(x.Repairs) > 0 {
		lines = append(lines, "Removing any one of these restores a solution:")
	}
	for _, repair := range x.Repairs {
		lines = append(lines, "  "+a.placed(repair.Statement)+a.outcome(repair))
	}
	switch {
	case !x.AllRepairs:
		lines = append(lines, "Not every statement has been tried for removal.")
	case len(x.Removal) > 0:
		extent := "no fewer do"
		if !x.Smallest {
			extent = "fewer may do"
		}
		lines = append(lines, fmt.Sprintf("No single removal restores a solution. Removing these %d does, and %s:", len(x.Removal), extent))
		lines = append(lines, a.listed(x.Removal, true)...)
	case len(x.Repairs) == 0 && len(x.Conflict) > 0:
		lines = append(lines, "No single removal restores a solution.")
	}
	return lines
}

func (a *Answer) outcome(repair grid.Repair) string {
	switch cell, _, onCell := cellStatement(repair.Statement); {
	case repair.Leaves == grid.Multiple:
		return ": leaves several"
	case repair.Leaves != grid.Unique:
		return ""
	case onCell && a.Schedule == nil:
		return fmt.Sprintf(": leaves one, in which %s is %s", a.Puzzle.Name(cell), a.symbol(repair.Solution.At(cell)))
	}
	return ": leaves one"
}

// lineWidth is where a list of short statements wraps.
const lineWidth = 78

// listed gives each statement a line with its place, or else fills lines with them.
func (a *Answer) listed(statements []grid.Statement, withPlace bool) (lines []string) {
	for _, statement := range statements {
		switch words, last := a.wording(statement), len(lines)-1; {
		case withPlace:
			lines = append(lines, "  "+a.placed(statement))
		case last >= 0 && len(lines[last])+len(words) < lineWidth:
			lines[last] += "; " + words
		default:
			lines = append(lines, "  "+words)
		}
	}
	return lines
}

func (a *Answer) placed(statement grid.Statement) string {
	if statement.Source.File == "" || statement.Source.Line == 0 {
		return a.wording(statement)
	}
	return fmt.Sprintf("%s (%v)", a.wording(statement), statement.Source)
}

// wording is a statement's text, with givens and pencil marks in the input's own
// symbols or names.
func (a *Answer) wording(statement grid.Statement) string {
	cell, values, onCell := cellStatement(statement)
	switch {
	case !onCell || len(values) == 0 || !strings.HasPrefix(statement.Text, cell.String()+" is "):
		return statement.Text
	case a.Schedule != nil:
		return joined(values, func(value int) string { return a.Schedule.Describe(cell, value) }, " or ")
	case a.Symbols != nil:
		return cell.String() + " is " + joined(values, a.symbol, " or ")
	}
	return statement.Text
}

// cellStatement takes apart a statement that only says what one cell may hold.
func cellStatement(statement grid.Statement) (cell grid.Cell, values []int, is bool) {
	if rules := statement.Rules; len(rules) == 1 && rules[0].Kind == grid.Allow && len(rules[0].Cells) == 1 {
		return rules[0].Cells[0], rules[0].Values, true
	}
	return grid.Cell{}, nil, false
}
