package sat_test

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/internal/engine/anneal"
	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/sat/gophersat"
	"github.com/gridsat/gridsat/sat/maxsat"
)

// forEachPrimitive checks a property on random formulas of each kind of primitive.
func forEachPrimitive(t *testing.T, property func(*rapid.T, *sat.Formula)) {
	for _, kind := range oracle.Primitives {
		t.Run(kind, rapid.MakeCheck(func(t *rapid.T) { property(t, oracle.Constrained(kind).Draw(t, "formula")) }))
	}
}

// requireSameModels checks that another formula can be met by just those
// assignments that meet the original.
func requireSameModels(t rapid.TB, original, other *sat.Formula) {
	solver := cdcl.New(other, cdcl.Options{})
	for _, filling := range oracle.Fillings(original) {
		answer, err := solver.Solve(context.Background(), sat.Query{Assume: oracle.Literals(filling)})
		require.NoError(t, err)
		if original.SatisfiedBy(filling) != (answer.Status == sat.Satisfiable) {
			t.Fatalf("the formulas differ on %v", filling)
		}
	}
}

func TestPlainKeepsTheModels(t *testing.T) {
	forEachPrimitive(t, func(t *rapid.T, formula *sat.Formula) {
		plain, err := formula.Flatten(t.Context())
		require.NoError(t, err)
		require.True(t, plain.IsFlat())
		requireSameModels(t, formula, plain)
	})
}

func TestWideSumsAreAddedInBinary(t *testing.T) {
	const terms = 60
	for seed := range 9 {
		formula, sum := &sat.Formula{Vars: 6}, sat.Sum{}
		for i := range terms {
			weight := (1 - i%3) * (i*i*i*7919 + i*seed)
			sum.Terms = append(sum.Terms, sat.Term{Int: sat.Bool(sat.Var(i % 5).Lit()), Weight: weight})
			sum.Min += weight * (i % 5 % 2)
		}
		sum.Max = sum.Min + []int{0, 1e9, sat.Unbounded}[seed%3]
		formula.Require(sum, sat.Var(5).Lit())
		plain, err := formula.Flatten(t.Context())
		require.NoError(t, err)
		require.Less(t, len(plain.Clauses), 50_000)
		requireSameModels(t, formula, plain)
	}
}

func fileOf(t *rapid.T, formula *sat.Formula, format sat.Format) (text string, vars int) {
	file, err := sat.NewFile(t.Context(), formula, sat.FileOptions{Format: format})
	require.NoError(t, err)
	var written strings.Builder
	require.NoError(t, file.Write(t.Context(), &written))
	return written.String(), file.Vars
}

var (
	inequalityPattern = regexp.MustCompile(`((?:[-+]\s*\d*\s*[xy]\d+\s+)+)(>?=) (-?\d+)`)
	termPattern       = regexp.MustCompile(`([-+])\s*(\d*)\s*[xy](\d+)`)
)

// parseLinear reads the inequalities of an OPB or LP file.
func parseLinear(text string, vars int) *sat.Formula {
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits)
		return n
	}
	formula := &sat.Formula{Vars: vars}
	for _, row := range inequalityPattern.FindAllStringSubmatch(text, -1) {
		sum := sat.Sum{Min: number(row[3]), Max: sat.Unbounded}
		if row[2] == "=" {
			sum.Max = sum.Min
		}
		for _, term := range termPattern.FindAllStringSubmatch(row[1], -1) {
			weight := number(term[1]+"1") * max(1, number(term[2]))
			sum.Terms = append(sum.Terms, sat.Term{Int: sat.Bool(sat.FromDimacs(number(term[3]))), Weight: weight})
		}
		formula.Require(sum)
	}
	return formula
}

func TestFilesKeepTheModels(t *testing.T) {
	forEachPrimitive(t, func(t *rapid.T, formula *sat.Formula) {
		format := rapid.SampledFrom([]sat.Format{sat.OPB, sat.LP, sat.CNF, sat.WCNF}).Draw(t, "format")
		text, vars := fileOf(t, formula, format)
		if format == sat.OPB || format == sat.LP {
			requireSameModels(t, formula, parseLinear(text, vars))
			return
		}
		if format == sat.WCNF {
			text = "p cnf " + strconv.Itoa(vars) + " " + strconv.Itoa(strings.Count(text, "h ")) + "\n" + strings.ReplaceAll(text, "h ", "")
		}
		read, err := oracle.ParseCNF(text)
		require.NoError(t, err)
		requireSameModels(t, formula, read)
	})
}

func TestGophersatAndMaxSATKeepTheConstraints(t *testing.T) {
	forEachPrimitive(t, func(t *rapid.T, formula *sat.Formula) {
		for v := range sat.Var(formula.Vars) {
			formula.Profits = append(formula.Profits, sat.Weight{Lit: v.Lit(), Amount: rapid.Int64Range(-5, 5).Draw(t, "profit")})
		}
		want := int64(dual.Nothing)
		for _, model := range oracle.Models(formula) {
			want = max(want, formula.Profit(model))
		}
		answer, err := gophersat.New(formula, "").Solve(t.Context(), sat.Query{})
		require.NoError(t, err)
		require.Equal(t, want != dual.Nothing, answer.Status == sat.Satisfiable)
		require.Equal(t, want != dual.Nothing, formula.SatisfiedBy(answer.Model))

		best, err := maxsat.Solve(t.Context(), formula, maxsat.Options{})
		require.NoError(t, err)
		require.Equal(t, want != dual.Nothing, best.Optimal())
		if best.Optimal() {
			require.Equal(t, want, best.Profit)
		}
	})
}

func TestEnginesOfGroupsRefuseConstraints(t *testing.T) {
	formula := oracle.ExactlyOne(2)
	formula.Require(sat.Table{Ints: []sat.Int{sat.Bool(0)}})
	assert.Panics(t, func() { dual.NewProgram(formula) })
	assert.Panics(t, func() { anneal.NewTables(formula) })
}

func TestCountingIsCompactFromEitherEnd(t *testing.T) {
	const n, k = 365, 30
	lits := oracle.ExactlyOne(n).Groups[0].Lits
	for _, bounds := range [][2]int{{k, n}, {0, k}, {n - k, n}, {0, n - k}, {k, k + 1}} {
		formula := &sat.Formula{Vars: n, Groups: []sat.Group{{Lits: lits, Min: bounds[0], Max: bounds[1]}}}
		clauses := len(lowered(formula, "").Clauses)
		assert.Less(t, clauses, 3*n*k, bounds)
		assert.Error(t, sat.CheckSize(formula, "", int64(clauses/2)), bounds)
		assert.NoError(t, sat.CheckSize(formula, "", int64(clauses*2)), bounds)
	}
}

func TestPlainKeepsToItsLimits(t *testing.T) {
	formula := oracle.ExactlyOne(2)
	long := sat.Automaton{Ints: slices.Repeat([]sat.Int{sat.Bool(0)}, sat.MaxLiterals/10_000+1), Starts: []int{0}, Accepts: []int{0}}
	long.Moves = append(slices.Repeat([]sat.Move{{Value: 2}}, 10_000), sat.Move{})
	formula.Require(long)
	_, err := formula.Flatten(t.Context())
	assert.ErrorIs(t, err, sat.ErrTooLarge)

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = formula.Flatten(ended)
	assert.ErrorIs(t, err, context.Canceled)
}
