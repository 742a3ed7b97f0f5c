package exchange_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/exchange"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/schedule"
)

func textOf(t require.TestingT, formula *exchange.Export, err error) string {
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, formula.Write(context.Background(), &text))
	return text.String()
}

func exported(t require.TestingT, entry format.Entry, options exchange.Options) (string, *exchange.Header) {
	formula, err := exchange.NewExport(context.Background(), entry, options)
	text := textOf(t, formula, err)
	header, err := exchange.ReadHeader(strings.NewReader(text), "formula")
	require.NoError(t, err)
	return text, header
}

func twoSolutions(t require.TestingT) (format.Entry, []grid.Grid) {
	puzzle, err := grid.FromRows([][]int{{0, 0, 1, 0}, {0, 0, 0, 3}, {4, 0, 0, 0}, {0, 2, 0, 0}})
	require.NoError(t, err)
	return format.Entry{Puzzle: puzzle}, oracle.Solutions(puzzle)
}

// literals spells the true variables of a model as a "v" line, and returns the
// clause that forbids the first of them.
func literals(model sat.Model, shown int) (line string, blocking []sat.Lit) {
	var held []sat.Lit
	for v, value := range model {
		lit := sat.Var(v).Lit()
		if value {
			held, lit = append(held, lit), lit.Not()
		}
		if v < shown {
			blocking = append(blocking, lit)
		}
	}
	return string(sat.AppendClause([]byte("v "), held)), blocking
}

func shownIn(cnf string) (shown int) {
	for line := range strings.Lines(cnf) {
		if variables, found := strings.CutPrefix(line, "c p show "); found {
			shown += len(strings.Fields(variables)) - 1
		}
	}
	return shown
}

// Each assignment to the variables that a model counter is told of must be one solution.
func TestEveryEncodingHasExactlyTheSolutions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		puzzle := rapid.OneOf(oracle.Puzzle(), oracle.UnusualVariant()).Draw(t, "puzzle")
		want := oracle.Solutions(puzzle)
		options := exchange.Options{
			Format:   sat.CNF,
			Encoding: rapid.SampledFrom([]sat.Encoding{"", sat.Pairwise, sat.Sequential, sat.Commander, sat.Product}).Draw(t, "encoding"),
			Presolve: rapid.SampledFrom([]encode.Level{encode.None, encode.Singles, encode.Full}).Draw(t, "presolve"),
			Textbook: rapid.Bool().Draw(t, "textbook"),
		}
		if len(want) > 0 && rapid.Bool().Draw(t, "exclude") {
			options.Exclude, want = want[0], want[1:]
		}
		cnf, header := exported(t, format.Entry{Puzzle: puzzle}, options)
		formula, err := oracle.ParseCNF(cnf)
		require.NoError(t, err)

		var found []grid.Grid
		for solver := cdcl.New(formula, cdcl.Options{}); ; {
			answer, err := solver.Solve(t.Context(), sat.Query{})
			require.NoError(t, err)
			if answer.Status == sat.Unsatisfiable {
				break
			}
			line, blocking := literals(answer.Model, shownIn(cnf))
			result, err := header.Decode(strings.NewReader(line), "")
			require.NoError(t, err)
			if options.Exclude != nil {
				require.Equal(t, grid.Multiple, result.Status)
				result.Solution = result.Other
			}
			found = append(found, result.Solution)
			solver.Add(blocking)
		}
		require.Equal(t, fmt.Sprint(oracle.Sorted(want)), fmt.Sprint(oracle.Sorted(found)))
	})
}

// textbookModel is the "v" line of a grid, by the numbering that the manual promises.
func textbookModel(g grid.Grid) string {
	line, n := "v", len(g)
	for i, row := range g {
		for j, value := range row {
			line += fmt.Sprint(" ", (i*n+j)*n+value)
		}
	}
	return line + " 0\n"
}

func TestTextbook(t *testing.T) {
	puzzle, err := grid.New(grid.Square(9))
	require.NoError(t, err)
	puzzle.Givens[1][2] = 4
	cnf, _ := exported(t, format.Entry{Puzzle: puzzle}, exchange.Options{Format: sat.CNF, Textbook: true})
	assert.Contains(t, cnf, "\np cnf 729 11989\n")
	assert.True(t, strings.HasSuffix(cnf, "\n103 0\n"))
	for line := range strings.Lines(cnf) {
		require.Less(t, len(line), 1024, "lrat-check refuses a longer comment")
	}
}

func TestDecodeAfterExclusion(t *testing.T) {
	entry, solutions := twoSolutions(t)
	_, header := exported(t, entry, exchange.Options{Format: sat.CNF, Textbook: true, Exclude: solutions[0]})

	_, err := header.Decode(strings.NewReader("s UNSATISFIABLE\n"), "")
	require.ErrorContains(t, err, "gridsat found one")

	result, err := header.Decode(strings.NewReader("s UNKNOWN\n"), "")
	require.NoError(t, err)
	assert.Equal(t, grid.Unknown, result.Status)

	_, err = header.Decode(strings.NewReader(textbookModel(solutions[0])), "")
	assert.ErrorContains(t, err, "the solution that this formula excludes")

	solutions[1][0][0], solutions[1][0][1] = solutions[1][0][1], solutions[1][0][0]
	_, err = header.Decode(strings.NewReader(textbookModel(solutions[1])), "answer")
	assert.ErrorContains(t, err, "answer: the model is not a solution")
	_, err = exchange.NewExport(t.Context(), entry, exchange.Options{Format: sat.CNF, Exclude: solutions[1]})
	assert.ErrorContains(t, err, "the grid to exclude is not a solution")
}

// weightBroken adds up the soft clauses of a WCNF file that a "v" line breaks.
func weightBroken(wcnf, model string) (broken int64) {
	for line := range strings.Lines(wcnf) {
		var weight, lit int64
		if _, err := fmt.Sscanf(line, "%d %d 0", &weight, &lit); err == nil && strings.Contains(model, fmt.Sprintf(" %d ", max(lit, -lit))) != (lit > 0) {
			broken += weight
		}
	}
	return broken
}

func TestDecodePricesAModel(t *testing.T) {
	entry, solutions := twoSolutions(t)
	entry.Puzzle.Objective = &grid.Objective{Terms: []grid.Term{{Value: solutions[0][0][0], Amount: 30}, {Value: solutions[1][0][0], Amount: 7}}}
	wcnf, header := exported(t, entry, exchange.Options{Format: sat.WCNF, Textbook: true})
	decode := func(status string, solution grid.Grid, extra int64) (grid.Result, error) {
		model := textbookModel(solution)
		return header.Decode(strings.NewReader(fmt.Sprintf("o %d\ns %s\n%s", weightBroken(wcnf, model)+extra, status, model)), "")
	}

	result, err := decode("SATISFIABLE", solutions[1], 0)
	require.NoError(t, err)
	assert.Equal(t, grid.Result{Status: grid.Feasible, Solution: solutions[1], Profit: 7, Bound: 30, Engine: "outside"}, result)

	result, err = decode("SATISFIABLE", solutions[0], 0)
	require.NoError(t, err)
	assert.Equal(t, grid.Optimal, result.Status, "it meets our own bound")
	assert.Empty(t, result.Warnings)

	result, err = decode("OPTIMUM FOUND", solutions[1], 0)
	require.NoError(t, err)
	assert.Equal(t, []string{sat.TrustedOptimum}, result.Warnings)

	_, err = decode("OPTIMUM FOUND", solutions[0], 1)
	assert.ErrorContains(t, err, "belongs to another formula")
}

func TestNamesStayInertAndComeBack(t *testing.T) {
	names := &schedule.Names{
		Periods:  []string{"--phase=false", `p cnf 1 1 \ "`},
		Stations: []string{"Zürich 🚂 ---x", strings.Repeat("c p show 1 0 ", 12) + "."},
	}
	puzzle, err := grid.New(grid.Shape{Rows: len(names.Periods), Columns: len(names.Stations), Values: len(names.Stations), RowsOnly: true})
	require.NoError(t, err)
	for _, to := range []sat.Format{sat.CNF, sat.WCNF, sat.LegacyWCNF, sat.OPB, sat.LP} {
		text, header := exported(t, format.Entry{Puzzle: puzzle, Schedule: names}, exchange.Options{Format: to})
		assert.Equal(t, names, header.Entry.Schedule)
		assert.NotContains(t, text, "--")
		assert.NotContains(t, text, "c p show 1 0")
		assert.Regexp(t, `^([ -~]{1,255}\n)+$`, text)
	}
}

func TestReadHeaderRefuses(t *testing.T) {
	entry, _ := twoSolutions(t)
	cnf, _ := exported(t, entry, exchange.Options{Format: sat.CNF})
	for fault, text := range map[string]string{
		"not a formula from gridsat export": "p cnf 1 1\n1 0\n",
		`format version "2"`:                strings.Replace(cnf, "gridsat-formula 1", "gridsat-formula 2", 1),
		"damaged or cut short":              cnf[:200],
		"a cell that the puzzle lacks":      strings.Replace(cnf, `"open":[[1,`, `"open":[[9,`, 1),
		"cannot have 2 variables":           strings.Replace(cnf, `"variables":24`, `"variables":2`, 1),
	} {
		_, err := exchange.ReadHeader(strings.NewReader(text), "a.cnf")
		assert.ErrorContains(t, err, fault)
		assert.ErrorContains(t, err, "a.cnf: ")
	}
}

func BenchmarkTextbook64(b *testing.B) {
	entry := format.Entry{Puzzle: oracle.Patterned(64, 2000, 1)}
	b.ReportAllocs()
	for b.Loop() {
		formula, err := exchange.NewExport(b.Context(), entry, exchange.Options{Format: sat.CNF, Textbook: true})
		require.NoError(b, err)
		require.NoError(b, formula.Write(b.Context(), io.Discard))
	}
}
