package schedule_test

import (
	"context"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
	"github.com/gridsat/gridsat/solve"
)

func numbered(prefix string, count int) (names []string) {
	for i := range count {
		names = append(names, prefix+strconv.Itoa(i))
	}
	return names
}

func someOf(t *rapid.T, names []string, least, most int) []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(names), least, min(most, len(names)), rapid.ID).Draw(t, "names")
}

func originsOf(p *schedule.Problem) []string {
	if p.Origins != nil {
		return p.Origins
	}
	return p.Stations
}

func drawRule(t *rapid.T, p *schedule.Problem) schedule.Rule {
	rule := schedule.Rule{Periods: someOf(t, p.Periods, 0, 2)}
	rule.Kind = rapid.SampledFrom([]schedule.Kind{schedule.Require, schedule.Forbid, schedule.Frequency}).Draw(t, "kind")
	switch shape := rapid.IntRange(0, 3).Draw(t, "shape"); {
	case shape == 0 && p.Origins == nil:
		rule.Rest = someOf(t, p.Stations, 1, 2)
	case shape == 1:
		rule.From, rule.To = someOf(t, originsOf(p), 1, 1), someOf(t, p.Stations, 0, 2)
	case shape == 2 || rule.Kind == schedule.Require:
		rule.From, rule.To = someOf(t, originsOf(p), 0, 2), someOf(t, p.Stations, 1, 1)
	default:
		rule.From, rule.To = someOf(t, originsOf(p), 0, 2), someOf(t, p.Stations, 0, 2)
	}
	if rule.Kind == schedule.Frequency {
		if rule.Min = rapid.IntRange(0, 3).Draw(t, "min"); rule.Min == 0 || rapid.Bool().Draw(t, "capped") {
			rule.Max = new(rule.Min + rapid.IntRange(0, 2).Draw(t, "slack"))
		}
	}
	return rule
}

func drawProblem(t *rapid.T) *schedule.Problem {
	size := rapid.SampledFrom([][4]int{{2, 2}, {5, 2}, {4, 2, 2, 1}, {2, 3}, {3, 3}, {4, 3}, {3, 3, 3, 1}, {2, 4}, {2, 4, 2, 2}}).Draw(t, "size")
	p := &schedule.Problem{
		Names:      schedule.Names{Periods: numbered("p", size[0]), Stations: numbered("s", size[1]), BoxPeriods: size[2], BoxStations: size[3]},
		Unbalanced: rapid.Bool().Draw(t, "unbalanced"), Cost: rapid.Bool().Draw(t, "cost"), CloseUnpriced: rapid.Bool().Draw(t, "close"),
	}
	if rapid.IntRange(0, 3).Draw(t, "roster") == 3 {
		p.Origins = numbered("o", size[1])
	}
	for range rapid.IntRange(0, 2).Draw(t, "rules") {
		p.Rules = append(p.Rules, drawRule(t, p))
	}
	periods := rapid.SampledFrom([][]string{p.Periods, {""}, nil}).Draw(t, "priced")
	for _, period := range periods {
		for _, from := range originsOf(p) {
			for _, to := range p.Stations {
				if amount := rapid.Int64Range(-5, 16).Draw(t, "amount"); amount != 13 {
					p.Prices = append(p.Prices, schedule.Price{Period: period, From: from, To: to, Amount: amount, Closed: amount == 14})
				}
			}
		}
	}
	return p
}

// manual judges a timetable by the manual's words, sharing nothing with Compile.
type manual struct {
	*schedule.Problem
	g grid.Grid
}

func (m manual) runs(periods []string, from, to string) (count int) {
	for period, name := range m.Periods {
		if slices.Contains(periods, name) && originsOf(m.Problem)[m.g[period][slices.Index(m.Stations, to)]-1] == from {
			count++
		}
	}
	return count
}

func orAll(chosen, all []string) []string {
	if len(chosen) == 0 {
		return all
	}
	return chosen
}

func (m manual) routes(rule schedule.Rule) (routes [][2]string) {
	for _, station := range rule.Rest {
		routes = append(routes, [2]string{station, station})
	}
	for _, from := range orAll(rule.From, originsOf(m.Problem)) {
		for _, to := range orAll(rule.To, m.Stations) {
			if rule.Rest == nil && (from != to || len(rule.From) == 1 && len(rule.To) == 1) {
				routes = append(routes, [2]string{from, to})
			}
		}
	}
	return routes
}

func (m manual) obeys(rule schedule.Rule) bool {
	periods, routes, total := orAll(rule.Periods, m.Periods), m.routes(rule), 0
	for _, route := range routes {
		runs := m.runs(periods, route[0], route[1])
		if total += runs; runs < rule.Min || rule.Max != nil && runs > *rule.Max {
			return false
		}
	}
	switch rule.Kind {
	case schedule.Forbid:
		return total == 0
	case schedule.Require:
		return total == len(periods)*max(1, len(rule.Rest))
	}
	return true
}

// judge returns what a valid timetable earns, with a cost negative.
func (m manual) judge() (profit int64, valid bool) {
	periods, stations := len(m.Periods), len(m.Stations)
	inBox := map[[3]int]bool{}
	for period, values := range m.g {
		for station, value := range values {
			from, to := originsOf(m.Problem)[value-1], m.Stations[station]
			at := slices.IndexFunc(m.Prices, func(p schedule.Price) bool {
				return p.From == from && p.To == to && (p.Period == "" || p.Period == m.Periods[period])
			})
			if at >= 0 && m.Prices[at].Closed || at < 0 && m.CloseUnpriced && m.Prices != nil && from != to {
				return 0, false
			} else if at >= 0 {
				profit += m.Prices[at].Amount
			}
			if m.BoxPeriods > 0 {
				inBox[[3]int{period / m.BoxPeriods, station / m.BoxStations, value}] = true
			}
		}
	}
	for _, from := range originsOf(m.Problem) {
		for _, to := range m.Stations {
			if runs := m.runs(m.Periods, from, to); !m.Unbalanced && (runs < periods/stations || runs*stations >= periods+stations) {
				return 0, false
			}
		}
	}
	if m.Cost {
		profit = -profit
	}
	return profit, (m.BoxPeriods == 0 || len(inBox) == periods*stations) && !slices.ContainsFunc(m.Rules, func(r schedule.Rule) bool { return !m.obeys(r) })
}

// eachTimetable visits every grid whose rows are permutations.
func eachTimetable(g grid.Grid, filled int, visit func()) {
	stations := len(g[0])
	if filled == len(g)*stations {
		visit()
		return
	}
	row, station := g[filled/stations], filled%stations
	for value := 1; value <= stations; value++ {
		if !slices.Contains(row[:station], value) {
			row[station] = value
			eachTimetable(g, filled+1, visit)
		}
	}
}

func TestPuzzleMeansWhatTheManualSays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t)
		plan, err := p.Compile()
		require.NoError(t, err)
		var profits []int64
		g := grid.NewGrid(len(p.Periods), len(p.Stations))
		eachTimetable(g, 0, func() {
			profit, valid := manual{p, g}.judge()
			if fault := plan.Names.Verify(plan.Puzzle, g); valid != (fault == nil) || valid && plan.Names.Timetable(plan.Puzzle, g).Total != profit {
				t.Fatalf("%v is valid: %v, and earns %d; the puzzle says %v", g, valid, profit, fault)
			} else if valid {
				profits = append(profits, profit)
			} else if fault.Error() == plan.Puzzle.Verify(g).Error() {
				t.Fatalf("not in names: %v", fault)
			}
		})
		result, err := solve.Best(context.Background(), plan.Puzzle, solve.Options{Jobs: 1})
		require.NoError(t, err)
		if len(profits) == 0 {
			require.Equal(t, grid.None, result.Status)
			return
		}
		require.Empty(t, plan.Names.Obstacle(plan.Puzzle))
		require.Equal(t, grid.Optimal, result.Status)
		require.Equal(t, slices.Max(profits), result.Profit)
	})
}

func problemOf(periods int, rules ...schedule.Rule) *schedule.Problem {
	return &schedule.Problem{Names: schedule.Names{Periods: numbered("p", periods), Stations: []string{"A", "B", "C"}}, Rules: rules}
}

func TestObstacle(t *testing.T) {
	a, b, first := []string{"A"}, []string{"B"}, []string{"p0"}
	for want, p := range map[string]*schedule.Problem{
		`A to B runs in no period, given "forbid A to B in every period", against "balance: each route and each rest runs exactly once"; to lift balance, set balance: none`: problemOf(3,
			schedule.Rule{Kind: schedule.Forbid, From: a, To: b}),
		`A rests at least 2 times, given "require A resting in p0 and p1", against "balance`: problemOf(3,
			schedule.Rule{Kind: schedule.Require, Rest: a, Periods: []string{"p0", "p1"}}),
		`A to B runs at most once, given "frequency: A to B, at most once", against "balance: each route and each rest runs 2 to 3 times"`: problemOf(7,
			schedule.Rule{Kind: schedule.Frequency, From: a, To: b, Max: new(1)}),
		`A to B runs at most 3 times, against "frequency: A to B, at least 9 times"`: problemOf(3,
			schedule.Rule{Kind: schedule.Frequency, From: a, To: b, Min: 9}),
		`under balance, A has open routes for only 2 of the 3 periods`: {
			Names: schedule.Names{Periods: numbered("p", 3), Stations: []string{"A", "B", "C", "D"}},
			Rules: []schedule.Rule{{Kind: schedule.Forbid, From: []string{"B", "C"}, To: a}},
		},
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
