package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/sat"
)

// question is something that [TestDifferential] asks.
type question struct {
	name  string
	needs ability
	// weight is how often it is drawn. The slow ones are the rare ones.
	weight int
	// ask returns an error if the answer is not that of brute force.
	ask func(context.Context, *testCase) (grid.Result, error)
}

var (
	plainQuestions = []question{
		{"solve", canFind, 6, askSolve},
		{"check", canRefute, 12, askCheck},
		{"prove", canProve, 1, askProve},
		{"count", canCount, 4, askCount},
		{"count to a limit", canCount, 3, askCountToLimit},
		{"list", canCount, 3, askList},
		{"candidates", canAssume, 3, askCandidates},
		{"candidate counts", canAssume, 1, askCandidateCounts},
		{"suggest", canAssume, 1, askSuggest},
	}
	pricedQuestions   = append(slices.Clip(plainQuestions), question{"best", canOptimise, 9, askBest})
	scheduleQuestions = append(slices.Clip(plainQuestions),
		question{"plan", canOptimise, 40, askPlan}, question{"alternatives", canOptimise, 4, askAlternatives})
)

func drawQuestion(random *rand.Rand, s *oracle.Solved) question {
	questions := plainQuestions
	if s.Problem != nil {
		questions = scheduleQuestions
	} else if s.Puzzle.Objective != nil {
		questions = pricedQuestions
	}
	var lots []*question
	for i := range questions {
		lots = append(lots, slices.Repeat([]*question{&questions[i]}, questions[i].weight)...)
	}
	return *pick(random, lots...)
}

func askSolve(ctx context.Context, c *testCase) (grid.Result, error) {
	result, err := Solve(ctx, c.Puzzle, c.options)
	if err == nil && result.Status == grid.Solved && result.Solution == nil {
		err = errors.New("the solution is missing")
	}
	return result, cmp.Or(err, c.checkStatus(result, c.ifSolvable(grid.Solved)))
}

func askCheck(ctx context.Context, c *testCase) (grid.Result, error) {
	result, err := Check(ctx, c.Puzzle, c.options)
	return result, cmp.Or(err, c.checkVerdict(result))
}

func askProve(ctx context.Context, c *testCase) (grid.Result, error) {
	var proof strings.Builder
	result, err := Prove(ctx, c.Puzzle, c.options, &proof)
	if err = cmp.Or(err, c.checkVerdict(result)); err != nil || result.Status != grid.Unique && result.Status != grid.None {
		return result, err
	}
	return result, c.checkProof(result.Solution, proof.String())
}

// checkProof passes over the few proofs that would take the plain checker too long.
func (c *testCase) checkProof(solution grid.Grid, proof string) error {
	const mostLinePairs = 1 << 21
	encoded, err := encode.ForProof(context.Background(), c.Puzzle)
	if err == nil && solution != nil {
		err = encoded.Exclude(solution)
	}
	if err != nil {
		return err
	}
	var cnf strings.Builder
	if err := encode.WriteDIMACS(context.Background(), &cnf, encoded.Formula, sat.Pairwise); err != nil {
		return err
	}
	if strings.Count(cnf.String(), "\n")*strings.Count(proof, "\n") > mostLinePairs {
		return nil
	}
	return oracle.CheckProof(cnf.String(), proof)
}

func askSuggest(ctx context.Context, c *testCase) (grid.Result, error) {
	result, err := Suggest(ctx, c.Puzzle, c.options)
	if err = cmp.Or(err, c.checkVerdict(result)); err != nil || result.Status != grid.Multiple {
		return result, err
	}
	left := slices.DeleteFunc(slices.Clone(c.Solutions), func(g grid.Grid) bool { return result.Clues.Puzzle.Verify(g) != nil })
	if len(left) != 1 || !left[0].Equal(result.Solution) {
		return result, fmt.Errorf("the suggested givens are to leave %v, and leave %v", result.Solution, left)
	}
	return result, nil
}

func (c *testCase) checkVerdict(result grid.Result) error {
	switch {
	case result.Status == grid.Unique && result.Solution == nil:
		return errors.New("the solution is missing")
	case result.Status == grid.Multiple && (result.Solution == nil || result.Other == nil || result.Other.Equal(result.Solution)):
		return errors.New("the two solutions are missing")
	}
	return c.checkStatus(result, verdictOn(c.Solutions))
}

func askCount(ctx context.Context, c *testCase) (grid.Result, error) {
	c.limit = 0
	return askCountToLimit(ctx, c)
}

func askCountToLimit(ctx context.Context, c *testCase) (grid.Result, error) {
	result, err := Count(ctx, c.Puzzle, c.limit, c.options)
	return result, cmp.Or(err, c.checkCount(result))
}

func (c *testCase) checkCount(result grid.Result) error {
	status, count := grid.Exact, uint64(len(c.Solutions))
	if c.limit > 0 && count >= c.limit {
		status, count = grid.AtLeast, c.limit
	}
	if result.Count > count || result.Count < count && result.Status != grid.Unknown {
		return fmt.Errorf("%s counts %d, and brute force %d", result.Engine, result.Count, count)
	}
	return c.checkStatus(result, status)
}

func askList(ctx context.Context, c *testCase) (grid.Result, error) {
	var shown []grid.Grid
	result, err := List(ctx, c.Puzzle, c.limit, c.options, func(solution grid.Grid) bool {
		shown = append(shown, solution)
		return true
	})
	for _, solution := range shown {
		err = cmp.Or(err, c.checkShown(solution))
	}
	distinct := slices.CompactFunc(oracle.Sorted(shown), grid.Grid.Equal)
	if err == nil && (len(distinct) != len(shown) || uint64(len(shown)) != result.Count) {
		err = fmt.Errorf("%s counts %d and lists %d, of which %d differ", result.Engine, result.Count, len(shown), len(distinct))
	}
	return result, cmp.Or(err, c.checkCount(result))
}

func askCandidates(ctx context.Context, c *testCase) (grid.Result, error) {
	result, err := Candidates(ctx, c.Puzzle, c.options)
	return result, cmp.Or(err, c.checkCandidates(result))
}

func (c *testCase) checkCandidates(result grid.Result) error {
	if (result.Status == grid.Exact) != (result.Candidates != nil) && result.Status != grid.Unknown {
		return fmt.Errorf("the status is %s, and the candidates are %v", result.Status, result.Candidates)
	}
	if err := c.checkStatus(result, c.ifSolvable(grid.Exact)); err != nil || result.Candidates == nil {
		return err
	}
	for _, cell := range c.Puzzle.AllCells() {
		want, got := valuesIn(c.Solutions, cell), result.Candidates.Possible[cell.Row][cell.Column]
		if result.Status == grid.Unknown && result.Candidates.Undecided != nil {
			undecided := result.Candidates.Undecided[cell.Row][cell.Column]
			want = slices.DeleteFunc(want, func(value int) bool { return slices.Contains(undecided, value) })
		}
		if !slices.Equal(want, got) {
			return fmt.Errorf("%v has the candidates %v, and by brute force %v", cell, got, want)
		}
	}
	return nil
}

func askCandidateCounts(ctx context.Context, c *testCase) (grid.Result, error) {
	c.limit = 1 + c.limit%4
	result, err := CandidateCounts(ctx, c.Puzzle, c.limit, c.options)
	if err = cmp.Or(err, c.checkCandidates(result)); err != nil || result.Status != grid.Exact {
		return result, err
	}
	for _, cell := range c.Puzzle.AllCells() {
		values := result.Candidates.Possible[cell.Row][cell.Column]
		want := make([]uint64, len(values))
		for _, solution := range c.Solutions {
			i := slices.Index(values, solution.At(cell))
			want[i] = min(want[i]+1, c.limit)
		}
		if got := result.Candidates.Counts[cell.Row][cell.Column]; !slices.Equal(want, got) {
			return result, fmt.Errorf("%v has the counts %v, and by brute force %v", cell, got, want)
		}
	}
	return result, nil
}

func askBest(ctx context.Context, c *testCase) (grid.Result, error) {
	result, err := Best(ctx, c.Puzzle, c.options)
	differs := func(w oracle.Worth) bool { return w.Profit != result.Profit }
	if err == nil && len(result.Warnings) > 0 && slices.ContainsFunc(c.Worths, differs) {
		err = fmt.Errorf("the solutions differ in profit, and the warnings are %q", result.Warnings)
	}
	return result, cmp.Or(err, c.checkBest(result, 0))
}

func askPlan(ctx context.Context, c *testCase) (grid.Result, error) {
	result, err := Plan(ctx, c.Names, c.Puzzle, c.options)
	return result, cmp.Or(err, c.checkBest(result, 0))
}

func askAlternatives(ctx context.Context, c *testCase) (grid.Result, error) {
	c.limit = 3
	results, err := Alternatives(ctx, c.Names, c.Puzzle, int(c.limit), c.options)
	if err != nil {
		return grid.Result{}, err
	}
	if want := min(int(c.limit), max(1, len(c.Solutions))); len(results) != want && !c.mayGiveUp() {
		return results[0], fmt.Errorf("%d alternatives are listed, and not %d", len(results), want)
	}
	for place, result := range results {
		if slices.ContainsFunc(results[:place], func(r grid.Result) bool { return r.Solution.Equal(result.Solution) }) {
			return result, fmt.Errorf("%v is listed twice", result.Solution)
		}
		// After one that is not proved, a later one need not have its place in the ranking.
		if err := c.checkBest(result, place); err != nil || result.Status != grid.Optimal {
			return result, err
		}
	}
	return results[0], nil
}

// checkBest compares a result with the solution that has this place in the ranking.
func (c *testCase) checkBest(result grid.Result, place int) error {
	ranking := c.Ranking()
	if place < len(ranking) && !c.Puzzle.Objective.Ranked() && result.Bound < ranking[place].Profit {
		return fmt.Errorf("%s says %s with the bound %d, and brute force earns %d", result.Engine, result.Status, result.Bound, ranking[place].Profit)
	}
	if result.Status != grid.Optimal && (result.Status != grid.Feasible || !c.mayGiveUp()) {
		return c.checkStatus(result, c.ifSolvable(grid.Optimal))
	}
	index, found := c.Index(result.Solution)
	if !found {
		return fmt.Errorf("%v is no solution", result.Solution)
	}
	got, want := c.Worths[index], ranking[place]
	switch {
	case result.Profit != got.Profit:
		return fmt.Errorf("%s prices %v at %d, and brute force at %d", result.Engine, result.Solution, result.Profit, got.Profit)
	case result.Status == grid.Optimal && (!slices.Equal(got.Rank, want.Rank) || result.Bound != result.Profit):
		return fmt.Errorf("%s calls %+v optimal with the bound %d, and brute force finds %+v", result.Engine, got, result.Bound, want)
	}
	return nil
}
