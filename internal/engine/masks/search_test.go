package masks_test

import (
	"context"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/engine/masks"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

var rounds = flag.Int("rounds", 4, "random puzzles for each kind of rule")

// searchOf returns nil if presolve refutes the puzzle.
func searchOf(t require.TestingT, puzzle *grid.Puzzle, level encode.Level, seed uint64) *masks.Search {
	reduced, err := encode.Presolve(context.Background(), puzzle, level)
	require.NoError(t, err)
	if reduced.Refutation != "" {
		return nil
	}
	outline, err := reduced.Outline(context.Background())
	require.NoError(t, err)
	if seed%2 == 1 {
		outline.Sums = append(outline.Sums, reduced.TightSums(context.Background())...)
	}
	search, err := masks.New(context.Background(), outline, seed)
	require.NoError(t, err)
	return search
}

// solutionsOf widens the search once it has done some work.
func solutionsOf(search *masks.Search, narrowWork int64) (solutions []grid.Grid) {
	for status := sat.Unknown; search != nil && status != sat.Unsatisfiable; {
		if search.Work() >= narrowWork {
			search.Widen()
			narrowWork = math.MaxInt64
		}
		if status = search.Next(1000); status == sat.Satisfiable {
			solutions = append(solutions, search.Solution())
		}
	}
	return oracle.Sorted(solutions)
}

// requireSolutions tries a search that never widens, one that does so at once, and one
// that does so on its way. It reports whether the puzzle can be widened.
func requireSolutions(t *testing.T, wanted []grid.Grid, puzzle *grid.Puzzle, level encode.Level, seed uint64) (wide bool) {
	for _, narrowWork := range []int64{math.MaxInt64, 0, 3000} {
		search := searchOf(t, puzzle, level, seed)
		require.Equal(t, wanted, solutionsOf(search, narrowWork), "seed %d, widened at %d: %v on %v", seed, narrowWork, puzzle.Statements, puzzle.Givens)
		wide = wide || search != nil && search.Wide()
	}
	return wide
}

var looseSudoku = rapid.Custom(func(t *rapid.T) *grid.Puzzle {
	shape := oracle.VariantShape().Draw(t, "shape")
	return oracle.Blanked(shape, min(len(shape.Cells())*7/8, 24), rapid.Uint64().Draw(t, "seed"))
})

func TestEachRuleHasTheSolutionsOfItsCheck(t *testing.T) {
	masks.RestartSooner(t)
	widened := 0
	for _, kind := range grid.Kinds() {
		for seed := range *rounds {
			rapid.Custom(func(rt *rapid.T) bool {
				bare := []*rapid.Generator[*grid.Puzzle]{looseSudoku, oracle.Unusual()}[seed%2].Draw(rt, "puzzle")
				rule := oracle.Variant(bare.Shape, kind).Draw(rt, "rule")
				// In a choice, the rule is enforced by a literal.
				choice := grid.Rule{Kind: grid.Any, Rules: []grid.Rule{rule, oracle.Variant(bare.Shape, grid.Sum).Draw(rt, "other")}}
				all := oracle.Solutions(bare)
				for _, added := range []grid.Rule{rule, choice} {
					puzzle := bare.Clone()
					if puzzle.Add(added); puzzle.Validate() != nil {
						continue
					}
					var wanted []grid.Grid
					for _, g := range all {
						if puzzle.Verify(g) == nil {
							wanted = append(wanted, g)
						}
					}
					level := []encode.Level{encode.Full, encode.None}[seed/2%2]
					if requireSolutions(t, wanted, puzzle, level, uint64(seed)) {
						widened++
					}
				}
				return true
			}).Example(seed)
		}
	}
	require.Greater(t, widened, len(grid.Kinds()))
}

// summed returns a puzzle of many sums that a grid meets, give or take one. Their
// cells lean to high or to low values, so that the sums are combined.
func summed(side, blanks int, seed uint64) *grid.Puzzle {
	random := rand.New(rand.NewPCG(seed, 0))
	shape := grid.Square(side)
	shape.Offset = -random.IntN(2)
	puzzle := oracle.Blanked(shape, blanks, seed)
	full := oracle.Blanked(shape, 0, seed).Givens
	for range 2 * side {
		rule := grid.Rule{Kind: grid.Sum, Values: []int{random.IntN(40) / 39}}
		top, left, lean := random.IntN(side), random.IntN(side), random.IntN(3)-1
		for range 2 + random.IntN(2*side) {
			cell := grid.Cell{Row: (top + random.IntN(2)) % side, Column: (left + random.IntN(4)) % side}
			if lean*(2*full.At(cell)-side) < -2 {
				continue
			}
			weight := []int{1, 1, 1, 1, 1, 1, 1, -1, 3}[random.IntN(9)]
			rule.Cells, rule.Weights = append(rule.Cells, cell), append(rule.Weights, weight)
			rule.Values[0] += weight * shape.Digit(full.At(cell))
		}
		rule.Compare = []grid.Comparison{"", "", grid.AtMost, grid.NoLess}[random.IntN(4)]
		if len(rule.Cells) > 0 {
			puzzle.Add(rule)
		}
	}
	return puzzle
}

// A proof's formula has nothing that is derived, so it judges all that is.
func TestImpliedSumsLoseNoSolution(t *testing.T) {
	solved := 0
	for seed := range uint64(3 * *rounds) {
		puzzle := summed(6, 33, seed)
		if seed%3 == 0 {
			puzzle = summed(9, 58, seed)
		}
		require.NoError(t, puzzle.Validate())
		wanted := modelsOf(t, encode.ReduceForProof(puzzle))
		solved += min(len(wanted), 1)
		requireSolutions(t, wanted, puzzle, encode.Full, seed)
		reduced, err := encode.Presolve(t.Context(), puzzle, encode.Full)
		require.NoError(t, err)
		require.Equal(t, wanted, modelsOf(t, reduced), "seed %d", seed)
	}
	require.Greater(t, solved, *rounds)
}

// killer returns a 6x6 with cages that a grid meets. They may overlap, and cross boxes.
// Every other one has an X-sum too.
func killer(seed uint64) *grid.Puzzle {
	random, shape := rand.New(rand.NewPCG(seed, 0)), grid.Square(6)
	puzzle, full := oracle.Blanked(shape, 30, seed), oracle.Blanked(shape, 0, seed).Givens
	for range 2 + random.IntN(8) {
		cage, held := grid.Rule{Kind: grid.Cage, Values: []int{0}}, map[int]bool{}
		top, left := random.IntN(5), random.IntN(4)
		for range 2 + random.IntN(5) {
			if cell := (grid.Cell{Row: top + random.IntN(2), Column: left + random.IntN(3)}); !held[full.At(cell)] {
				held[full.At(cell)] = true
				cage.Cells = append(cage.Cells, cell)
				cage.Values[0] += full.At(cell)
			}
		}
		puzzle.Add(cage)
	}
	if seed%2 == 0 {
		xSum := grid.Rule{Kind: grid.XSum, Cells: shape.Cells()[:6], Values: []int{0}}
		for _, value := range full[0][:full[0][0]] {
			xSum.Values[0] += value
		}
		puzzle.Add(xSum)
	}
	return puzzle
}

func TestKillersHaveTheSolutionsOfTheirCheck(t *testing.T) {
	masks.RestartSooner(t)
	for seed := range uint64(3 * *rounds) {
		puzzle := killer(seed)
		wanted := slices.DeleteFunc(oracle.Solutions(oracle.Blanked(puzzle.Shape, 30, seed)), func(g grid.Grid) bool { return puzzle.Verify(g) != nil })
		require.True(t, requireSolutions(t, wanted, puzzle, encode.None, seed))
	}
}

func modelsOf(t *testing.T, reduced *encode.Reduced) (solutions []grid.Grid) {
	formula, decoder, err := reduced.Formula(t.Context())
	require.NoError(t, err)
	cdcl.New(formula, cdcl.Options{}).Enumerate(t.Context(), nil, len(decoder.Candidates), func(model sat.Model) bool {
		solution, err := decoder.Decode(model)
		require.NoError(t, err)
		solutions = append(solutions, solution)
		return true
	})
	return oracle.Sorted(solutions)
}

func BenchmarkSums(b *testing.B) {
	puzzle := summed(9, 81, 1)
	for _, name := range []string{"narrow", "wide"} {
		b.Run(name, func(b *testing.B) {
			search := searchOf(b, puzzle, encode.Full, 0)
			if name == "wide" {
				search.Widen()
			}
			for b.Loop() {
				search.Next(1 << 18)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(search.DeadEnds()), "ns/deadend")
		})
	}
}
