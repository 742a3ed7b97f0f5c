package schedule_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/oracle"
	"github.com/gridsat/gridsat/schedule"
	"github.com/gridsat/gridsat/solve"
)

func names(list string) []string { return strings.Fields(list) }

func compile(t *testing.T, p *schedule.Problem) *schedule.Plan {
	t.Helper()
	plan, err := p.Compile()
	require.NoError(t, err)
	return plan
}

func TestCompilingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	problem := schedule.Problem{
		Names: schedule.Names{Periods: names("am pm"), Stations: names("A B")},
		Rules: []schedule.Rule{{Kind: schedule.Forbid, From: names("A")}},
	}
	_, err := problem.CompileContext(ctx)
	assert.Equal(t, context.Canceled, err)
}

func planned(t *testing.T, p *schedule.Problem, options solve.Options) (grid.Result, schedule.Timetable) {
	t.Helper()
	plan := compile(t, p)
	result, err := solve.Plan(context.Background(), plan.Names, plan.Puzzle, options)
	require.NoError(t, err)
	if result.Solution == nil {
		return result, schedule.Timetable{}
	}
	return result, plan.Names.Timetable(plan.Puzzle, result.Solution)
}

func rosterOf(periods int, staff, posts string, headcounts ...schedule.Headcount) *schedule.Problem {
	return &schedule.Problem{Names: schedule.Names{Periods: oracle.Numbered("p", periods), Origins: names(staff), Stations: names(posts), Headcounts: headcounts}}
}

func with(p *schedule.Problem, rules ...schedule.Rule) *schedule.Problem {
	p.Rules = rules
	return p
}

func unbalanced(p *schedule.Problem) *schedule.Problem {
	p.Balance = schedule.NoBalance
	return p
}

func cyclic(p *schedule.Problem) *schedule.Problem {
	p.Cyclic = true
	return p
}

func problemOf(periods int, rules ...schedule.Rule) *schedule.Problem {
	return &schedule.Problem{Names: schedule.Names{Periods: oracle.Numbered("p", periods), Stations: []string{"A", "B", "C"}}, Rules: rules}
}

func TestObstacle(t *testing.T) {
	a, b, first := []string{"A"}, []string{"B"}, []string{"p0"}
	for want, p := range map[string]*schedule.Problem{
		`A to B runs in no period, given "forbid A to B in every period", against "balance: each route and each rest runs exactly once"; set balance: nearest`: problemOf(3,
			schedule.Rule{Kind: schedule.Forbid, From: a, To: b}),
		`A rests at least 2 times, given "require A resting in p0 and p1", against "balance`: problemOf(3,
			schedule.Rule{Kind: schedule.Require, Rest: a, Periods: []string{"p0", "p1"}}),
		`A to B runs at most once, given "frequency: A to B, at most once", against "balance: each route and each rest runs 2 to 3 times"`: problemOf(7,
			schedule.Rule{Kind: schedule.Frequency, From: a, To: b, Max: new(1)}),
		`A to B runs at most 3 times, against "frequency: A to B, at least 9 times"`: problemOf(3,
			schedule.Rule{Kind: schedule.Frequency, From: a, To: b, Min: 9}),
		`under balance, A has open routes for only 2 of the 3 periods`: {
			Names: schedule.Names{Periods: oracle.Numbered("p", 3), Stations: []string{"A", "B", "C", "D"}},
			Rules: []schedule.Rule{{Kind: schedule.Forbid, From: []string{"B", "C"}, To: a}},
		},
		`any resting in p0 occurs at least 3 times, given "require A and B resting in p0"`: problemOf(3,
			schedule.Rule{Kind: schedule.Require, Rest: names("A B"), Periods: first},
			schedule.Rule{Kind: schedule.Total, Rest: names("all"), Each: names("period"), Max: new(1)}),
		`the headcounts need 3 people in each period, and the staff number 2`: rosterOf(1, "Ann Bo", "day", schedule.Headcount{Post: "day", Min: 3, Max: 3}),
		`anyone on day in p0 occurs at most once, given "require Ann and Bo off in p0", against "headcount: 2 people on day"`: with(
			rosterOf(2, "Ann Bo Cy", "day", schedule.Headcount{Post: "day", Min: 2, Max: 2}),
			schedule.Rule{Kind: schedule.Require, Rest: names("Ann Bo"), Periods: first}),
		`A has nowhere to go in p0, given "forbid A to any in p0" and "forbid A resting in p0"`: problemOf(3,
			schedule.Rule{Kind: schedule.Forbid, From: a, Periods: first}, schedule.Rule{Kind: schedule.Forbid, Rest: a, Periods: first}),
	} {
		plan, err := p.Compile()
		require.NoError(t, err)
		assert.Contains(t, plan.Names.Obstacle(plan.Puzzle), want)
	}
}

func TestVerifyNamesTheFault(t *testing.T) {
	plan, err := problemOf(2).Compile()
	require.NoError(t, err)
	for want, g := range map[string]grid.Grid{
		"B has no train in p1":                       {{1, 2, 3}, {2, 0, 1}},
		"B is used twice in p0: B to A, and B rests": {{2, 2, 3}, {3, 1, 2}},
		`C rests 2 times, against "balance`:          {{1, 2, 3}, {2, 1, 3}},
		"there are 1 rows":                           {{1, 2, 3}},
		"values run from 1 to 3":                     {{1, 2, 9}, {2, 3, 1}},
	} {
		assert.ErrorContains(t, plan.Names.Verify(plan.Puzzle, g), want)
	}
}

func TestTotalsMustStayExact(t *testing.T) {
	p := problemOf(3)
	p.Prices = []schedule.Price{{From: "A", To: "B", Amount: grid.MaxTotal / 2, Source: grid.Source{File: "f", Line: 2}}}
	_, err := p.Compile()
	assert.ErrorContains(t, err, "f:2: the amounts up to here are too large to add exactly")
}

// The counts are worked out on paper. Three stations have six ways to fill a period: all
// rest, one rests (three ways), or the trains go round (two ways).
func TestKnownCounts(t *testing.T) {
	all, returns := names("all"), &schedule.Pattern{Return: true}
	next := schedule.Range{Min: 1, Max: 1}
	pairings := []schedule.Rule{{Kind: schedule.Follow, Then: returns}, {Kind: schedule.Forbid, Rest: all}}
	noDouble := schedule.Rule{Kind: schedule.Total, Rest: names("Ann"), Window: 2, Max: new(1)}
	nightThenEarly := schedule.Rule{Kind: schedule.Follow, To: names("night"), Not: &schedule.Pattern{To: names("early")}, After: next, Each: names("from")}
	for name, c := range map[string]struct {
		problem *schedule.Problem
		count   uint64
	}{
		"one rest at a time":    {unbalanced(problemOf(2, schedule.Rule{Kind: schedule.Total, Rest: all, Each: names("period"), Max: new(1)})), 5 * 5},
		"a range of periods":    {unbalanced(problemOf(3, schedule.Rule{Kind: schedule.Forbid, Rest: all, Periods: names("p1..p2")})), 6 * 2 * 2},
		"a range that wraps":    {cyclic(unbalanced(problemOf(3, schedule.Rule{Kind: schedule.Forbid, Rest: all, Periods: names("p2..p0")}))), 2 * 6 * 2},
		"every train returns":   {unbalanced(problemOf(3, schedule.Rule{Kind: schedule.Follow, Then: returns, After: next})), 6 + 5 + 5},
		"returns in a ring":     {cyclic(unbalanced(problemOf(3, schedule.Rule{Kind: schedule.Follow, Then: returns, After: next}))), 4},
		"a round robin of four": {&schedule.Problem{Names: schedule.Names{Periods: oracle.Numbered("p", 3), Stations: names("A B C D")}, Rules: pairings}, 6},
		"never off twice":       {with(rosterOf(3, "Ann Bo", "day"), noDouble), 5},
		"nor around the end":    {cyclic(with(rosterOf(3, "Ann Bo", "day"), noDouble)), 4},
		"no early after night":  {with(rosterOf(2, "Ann Bo Cy", "early night"), nightThenEarly), 6 * 4},
		"too few staff":         {rosterOf(1, "Ann Bo", "a b c"), 6},
		"a range of headcounts": {rosterOf(1, "Ann Bo Cy", "day", schedule.Headcount{Post: "day", Min: 1, Max: 2}), 6},
	} {
		result, err := solve.Count(context.Background(), compile(t, c.problem).Puzzle, 0, solve.Options{Jobs: 1})
		require.NoError(t, err, name)
		assert.Equal(t, c.count, result.Count, name)
	}
}

func TestTimetableListsBreachesAndEmptyPosts(t *testing.T) {
	p := with(rosterOf(2, "Ann", "early late"),
		schedule.Rule{Kind: schedule.Total, From: names("Ann"), Min: 4, Penalty: new(int64(20))},
		schedule.Rule{Kind: schedule.Forbid, To: names("late"), Penalty: new(int64(3))})
	result, timetable := planned(t, p, solve.Options{})
	assert.Equal(t, []int64{-40, -40}, []int64{result.Profit, timetable.Total})
	assert.Equal(t, []schedule.Breach{{Text: "total: Ann on any post, at least 4 times", Times: 2, Penalty: 40}}, timetable.Broken)
	assert.Equal(t, []schedule.Vacancy{{"p0", "late"}, {"p1", "late"}}, timetable.Empty)
	assert.Equal(t, []schedule.Train{{Period: "p0", From: "Ann", To: "early"}, {Period: "p1", From: "Ann", To: "early"}}, timetable.Assignments())
}

func TestNoneNamesNearestWhenOnlyASearchShowsIt(t *testing.T) {
	// If every train returns at once, around a ring of three, all periods are alike.
	p := problemOf(3, schedule.Rule{Kind: schedule.Follow, Then: &schedule.Pattern{Return: true}, After: schedule.Range{Min: 1, Max: 1}})
	result, _ := planned(t, cyclic(p), solve.Options{})
	require.Equal(t, grid.None, result.Status)
	assert.Contains(t, result.Reason, "balance: nearest")
}

func TestSeedChoosesAmongEqualTimetables(t *testing.T) {
	for _, engine := range []string{"auto", "maxsat", "bound", "anneal", "genetic"} {
		for _, p := range []*schedule.Problem{problemOf(6), rosterOf(6, "Ann Bo Cy", "day")} {
			found := map[string]bool{}
			for seed := range uint64(4) {
				options := solve.Options{Engine: engine, Seed: seed, Jobs: 1}
				result, _ := planned(t, p, options)
				again, _ := planned(t, p, options)
				require.Equal(t, result.Solution, again.Solution, engine)
				found[fmt.Sprint(result.Solution)] = true
			}
			assert.Greater(t, len(found), 1, engine)
		}
	}
}

func TestWrongRulesAreRefusedWithTheirLine(t *testing.T) {
	then, one := &schedule.Pattern{}, new(1)
	for want, rule := range map[string]schedule.Rule{
		`unknown rule "totl": did you mean "total"?`:  {Kind: "totl"},
		`a forbid rule takes no window`:               {Kind: schedule.Forbid, Window: 2},
		`total needs a max, or a min above 0`:         {Kind: schedule.Total},
		`unknown value of each "form"`:                {Kind: schedule.Total, Max: one, Each: names("form")},
		`a window must be from 1 to 3 periods long`:   {Kind: schedule.Total, Max: one, Window: 4},
		`a total has either a window or each: period`: {Kind: schedule.Total, Max: one, Window: 2, Each: names("period")},
		`in the range "p0..p7": unknown period "p7"`:  {Kind: schedule.Forbid, Periods: names("p0..p7")},
		`in the range "p2..p0": p2 comes after p0`:    {Kind: schedule.Forbid, Periods: names("p2..p0")},
		`a penalty cannot be negative`:                {Kind: schedule.Forbid, Penalty: new(int64(-1))},
		`follow needs either then or not`:             {Kind: schedule.Follow, Then: then, Not: then},
		`after runs from 2 down to 1`:                 {Kind: schedule.Follow, Then: then, After: schedule.Range{Min: 2, Max: 1}},
		`in follow, each is from or to`:               {Kind: schedule.Follow, Then: then, Each: names("period")},
		`unknown station "Z"`:                         {Kind: schedule.Follow, Not: &schedule.Pattern{To: names("Z")}},
		`return is the same route backwards`:          {Kind: schedule.Follow, Then: &schedule.Pattern{Return: true, To: names("A")}},
	} {
		rule.Source = grid.Source{File: "f", Line: 7}
		_, err := problemOf(3, rule).Compile()
		assert.ErrorContains(t, err, "f:7: "+want)
	}
}

func TestCostsNeedEveryOpenTrain(t *testing.T) {
	p := rosterOf(1, "Ann Bo", "day")
	p.Cost, p.Prices = true, []schedule.Price{{From: "Ann", To: "day", Amount: 5}}
	_, err := p.Compile()
	require.ErrorContains(t, err, "the table of costs leaves out Bo on day in p0")
	result, _ := planned(t, with(p, schedule.Rule{Kind: schedule.Forbid, From: names("Bo")}), solve.Options{})
	assert.EqualValues(t, -5, result.Profit)
}

func TestLongTimetablesAndLargeRostersAreSolved(t *testing.T) {
	year := &schedule.Problem{Names: schedule.Names{Periods: oracle.Numbered("p", 365), Stations: oracle.Numbered("s", 8)}}
	ruled := *year
	ruled.Rules = []schedule.Rule{{Kind: schedule.Forbid, From: names("s0"), To: names("s1"), Periods: names("p0..p99")}}
	ward := with(rosterOf(28, strings.Join(oracle.Numbered("n", 12), " "), "day night", schedule.Headcount{Post: "day", Min: 7, Max: 7}),
		schedule.Rule{Kind: schedule.Total, Each: names("from"), Window: 7, Max: new(5)})
	for _, p := range []*schedule.Problem{year, &ruled, ward} {
		result, err := solve.Solve(context.Background(), compile(t, p).Puzzle, solve.Options{Jobs: 1})
		require.NoError(t, err)
		assert.Equal(t, grid.Solved, result.Status)
	}
	// Twelve people who work five days in seven cannot fill nine posts every day.
	ward.Headcounts[0] = schedule.Headcount{Post: "day", Min: 8, Max: 8}
	result, err := solve.Solve(context.Background(), compile(t, ward).Puzzle, solve.Options{Jobs: 1})
	require.NoError(t, err)
	assert.Equal(t, grid.None, result.Status)
}

func TestAShortRuleCannotMakeAHugeFormula(t *testing.T) {
	p := &schedule.Problem{Names: schedule.Names{Periods: oracle.Numbered("p", 20), Stations: oracle.Numbered("s", 200)}}
	p.Rules = []schedule.Rule{{Kind: schedule.Follow, Not: &schedule.Pattern{}, After: schedule.Range{Min: 1, Max: 1}}}
	_, err := p.Compile()
	assert.ErrorContains(t, err, "the rules match more than the limit")
}

func TestSoftRulesSurviveJSONAndGoalsBecomeRules(t *testing.T) {
	p := problemOf(3, schedule.Rule{Kind: schedule.Forbid, From: names("A"), To: names("B")},
		schedule.Rule{Kind: schedule.Follow, Then: &schedule.Pattern{Return: true}, Penalty: new(int64(2))},
		schedule.Rule{Kind: schedule.Total, Rest: names("all"), Each: names("period"), Max: new(1)})
	p.Balance, p.Keep = schedule.Nearest, grid.Grid{{2, 3, 1}, {3, 1, 2}, {0, 0, 0}}
	puzzle, ctx := compile(t, p).Puzzle, context.Background()
	text, err := json.Marshal(puzzle)
	require.NoError(t, err)
	var stored grid.Puzzle
	require.NoError(t, json.Unmarshal(text, &stored))
	want, timetable := planned(t, p, solve.Options{})

	_, err = encode.Puzzle(ctx, &stored, encode.Full)
	require.ErrorContains(t, err, "solve.FixGoals")
	fixed, err := solve.FixGoals(ctx, &stored, solve.Options{})
	require.NoError(t, err)
	got, err := solve.Best(ctx, fixed, solve.Options{})
	require.NoError(t, err)
	assert.Equal(t, want.Profit, got.Profit)
	assert.Len(t, stored.Objective.Changes(got.Solution), timetable.Changes)
	assert.Equal(t, timetable.Imbalance, grid.Breaches(stored.Objective.Goals[0].Tallies, got.Solution))
}
