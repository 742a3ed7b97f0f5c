package exchange_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/child"
	"github.com/gridsat/gridsat/internal/exchange"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

// program is a real solver, and a format that it reads.
type program struct {
	command child.Template
	format  sat.Format
}

var (
	clasp    = child.Template{"clasp", child.Input}
	weighing = []program{
		{clasp, sat.LegacyWCNF},
		{clasp, sat.OPB},
		{child.Template{"cbc", child.Input, "solve", "solution", child.Output}, sat.LP},
	}
	plain = []program{
		{child.Template{"cadical", child.Input}, sat.CNF},
		{child.Template{"minisat", child.Input, child.Output}, sat.CNF},
		{child.Template{"cryptominisat5", child.Input}, sat.CNF},
		{child.Template{"picosat", child.Input}, sat.CNF},
		{clasp, sat.CNF},
	}
)

func (p program) each(t *testing.T, test func(*testing.T)) {
	t.Run(p.command[0]+" on "+string(p.format), func(t *testing.T) {
		oracle.Need(t, p.command[0])
		test(t)
	})
}

func (p program) answer(t *testing.T, formula string) []byte {
	input := filepath.Join(t.TempDir(), "formula"+p.format.Extension())
	require.NoError(t, os.WriteFile(input, []byte(formula), 0o600))
	var printed bytes.Buffer
	_, err := child.Run(t.Context(), p.command.Fill(child.Input, input, child.Output, input+".out"), &printed, nil)
	require.NoError(t, err)
	if !p.command.Has(child.Output) {
		return printed.Bytes()
	}
	written, err := os.ReadFile(input + ".out")
	require.NoError(t, err, printed.String())
	return written
}

func (p program) roundTrip(t *testing.T, puzzle *grid.Puzzle, options exchange.Options) grid.Result {
	options.Format = p.format
	text, header := exported(t, format.Entry{Puzzle: puzzle}, options)
	result, err := header.Decode(bytes.NewReader(p.answer(t, text)), "answer")
	require.NoError(t, err)
	return result
}

func TestRealSolversOnEveryEncoding(t *testing.T) {
	puzzle := oracle.Blanked(grid.Square(6), 12, 1)
	solutions := oracle.Solutions(puzzle)
	require.Len(t, solutions, 1)
	for _, p := range append(plain, weighing[0]) {
		p.each(t, func(t *testing.T) {
			for _, encoding := range []sat.Encoding{sat.Pairwise, sat.Sequential, sat.Commander, sat.Product} {
				options := exchange.Options{Encoding: encoding, Textbook: true}
				assert.Equal(t, solutions[0], p.roundTrip(t, puzzle, options).Solution, encoding)
				options.Exclude = solutions[0]
				assert.Equal(t, grid.Unique, p.roundTrip(t, puzzle, options).Status, encoding)
			}
		})
	}
}

func TestRealSolversOnEveryVerdict(t *testing.T) {
	open, solutions := twoSolutions(t)
	settled, clashing := open.Puzzle.Clone(), open.Puzzle.Clone()
	settled.Givens[0][0], clashing.Givens[0][0] = solutions[0][0][0], 1
	for _, p := range append(plain, weighing...) {
		p.each(t, func(t *testing.T) {
			assert.Equal(t, solutions[0], p.roundTrip(t, settled, exchange.Options{}).Solution)
			assert.Equal(t, grid.Unique, p.roundTrip(t, settled, exchange.Options{Exclude: solutions[0]}).Status)
			assert.Equal(t, grid.None, p.roundTrip(t, clashing, exchange.Options{}).Status)
			assert.Equal(t, solutions[1], p.roundTrip(t, open.Puzzle, exchange.Options{Exclude: solutions[0]}).Other)
		})
	}
}

// pricedAtRandom has a given, so that the profit has a constant part, and a
// count with slack.
func pricedAtRandom(seed uint64) (puzzle *grid.Puzzle, best int64) {
	random := rand.New(rand.NewPCG(seed, 0))
	puzzle = oracle.Blanked(grid.Square(4), 15, 1)
	puzzle.Objective = &grid.Objective{Decimals: int(seed), Cost: seed%2 == 1}
	diagonal := grid.Rule{Kind: grid.Count, Values: []int{1, 2}, Min: 1, Max: 3}
	for i := range 64 {
		cell := grid.Cell{Row: i / 16, Column: i / 4 % 4}
		puzzle.Objective.Terms = append(puzzle.Objective.Terms, grid.Term{Cell: cell, Value: i%4 + 1, Amount: random.Int64N(200) - 50})
		if i%20 == 0 {
			diagonal.Cells = append(diagonal.Cells, cell)
		}
	}
	puzzle.Statements = []grid.Statement{{Text: "diagonal", Rules: []grid.Rule{diagonal}}}
	for i, solution := range oracle.Solutions(puzzle) {
		if profit := puzzle.Objective.Profit(solution); i == 0 || profit > best {
			best = profit
		}
	}
	return puzzle, best
}

func TestRealSolversFindTheOptimum(t *testing.T) {
	for _, p := range weighing {
		p.each(t, func(t *testing.T) {
			for seed := range uint64(4) {
				puzzle, best := pricedAtRandom(seed)
				result := p.roundTrip(t, puzzle, exchange.Options{})
				assert.Equal(t, grid.Optimal, result.Status)
				assert.Equal(t, best, result.Profit)
			}
		})
	}
}

func TestAnOptimumOfAnotherTableIsRefused(t *testing.T) {
	ours, _ := pricedAtRandom(0)
	theirs, _ := pricedAtRandom(2)
	ours.Statements, theirs.Statements = nil, nil
	for _, p := range weighing {
		p.each(t, func(t *testing.T) {
			_, header := exported(t, format.Entry{Puzzle: ours}, exchange.Options{Format: p.format})
			text, _ := exported(t, format.Entry{Puzzle: theirs}, exchange.Options{Format: p.format})
			_, err := header.Decode(bytes.NewReader(p.answer(t, text)), "answer")
			assert.ErrorContains(t, err, "claims an optimum")
		})
	}
}
