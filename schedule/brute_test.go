package schedule_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
	"github.com/gridsat/gridsat/solve"
)

// verdict is what the manual's words make of a timetable.
type verdict struct {
	valid              bool
	imbalance, changes int
	profit             int64
}

// rank orders valid timetables. Less is better.
func (v verdict) rank(p *schedule.Problem) []int64 {
	if p.ChangeCost != nil {
		return []int64{int64(v.imbalance), int64(v.changes)**p.ChangeCost - v.profit}
	}
	return []int64{int64(v.imbalance), int64(v.changes), -v.profit}
}

// judge shares nothing with Compile. The rules, and the sum of their penalties, are
// left to Audit, which shares nothing with it either.
func judge(p *schedule.Problem, plan *schedule.Plan, g grid.Grid) (v verdict) {
	timetable := plan.Names.Timetable(plan.Puzzle, g)
	v.valid = plan.Names.Audit(plan.Puzzle, g) == nil && staffed(p, g) && boxed(p, g)
	for period, trains := range timetable.Trains {
		for column, train := range trains {
			amount, open := price(p, train)
			v.profit, v.valid = v.profit+amount, v.valid && open
			if p.Keep != nil && p.Keep[period][column] != 0 && p.Keep[period][column] != g[period][column] {
				v.changes++
			}
		}
	}
	if p.Cost {
		v.profit = -v.profit
	}
	for _, breach := range timetable.Broken {
		v.profit -= breach.Penalty
	}
	switch {
	case p.Balance == schedule.Nearest:
		v.imbalance = timetable.Imbalance
		v.valid = v.valid && (v.imbalance == 0) == even(p, g) && (p.ByPerson() || v.imbalance == runsOffEven(g))
	case p.Balance == schedule.Even || p.Balance == "" && !p.ByPerson():
		v.valid = v.valid && even(p, g)
	}
	return v
}

func price(p *schedule.Problem, train schedule.Train) (amount int64, open bool) {
	if train.To == "" {
		train.To = schedule.Off
	}
	for _, price := range p.Prices {
		if price.From == train.From && price.To == train.To && (price.Period == "" || price.Period == train.Period) {
			return price.Amount, !price.Closed
		}
	}
	gap := p.Prices != nil && !train.Rests
	if gap && p.Missing != nil {
		return *p.Missing, true
	}
	return 0, !gap || !p.CloseUnpriced
}

func count(values []int, value int) (count int) {
	for _, held := range values {
		if held == value {
			count++
		}
	}
	return count
}

func turns(g grid.Grid, column, value int) (turns int) {
	for _, values := range g {
		turns += count(values[column:column+1], value)
	}
	return turns
}

// even reports whether all columns hold each value equally often, give or take one.
func even(p *schedule.Problem, g grid.Grid) bool {
	if !p.ByPerson() {
		return runsOffEven(g) == 0
	}
	for value := range p.Values() {
		var each []int
		for column := range g[0] {
			each = append(each, turns(g, column, value+1))
		}
		if slices.Max(each)-slices.Min(each) > 1 {
			return false
		}
	}
	return true
}

func runsOffEven(g grid.Grid) (off int) {
	periods, stations := len(g), len(g[0])
	for route := range stations * stations {
		runs := turns(g, route/stations, 1+route%stations)
		off += max(periods/stations-runs, runs-(periods+stations-1)/stations, 0)
	}
	return off
}

func staffed(p *schedule.Problem, g grid.Grid) bool {
	if !p.ByPerson() {
		return true
	}
	spare, plain := len(p.Origins), len(p.Stations)-len(p.Headcounts)
	for _, h := range p.Headcounts {
		spare -= h.Min
	}
	for _, values := range g {
		filled := 0
		for post, name := range p.Stations {
			people := count(values, post+1)
			stated := slices.IndexFunc(p.Headcounts, func(h schedule.Headcount) bool { return h.Post == name })
			if stated >= 0 && (people < p.Headcounts[stated].Min || people > p.Headcounts[stated].Max) || stated < 0 && people > 1 {
				return false
			}
			if stated < 0 {
				filled += people
			}
		}
		if filled != min(plain, spare) {
			return false
		}
	}
	return true
}

func boxed(p *schedule.Problem, g grid.Grid) bool {
	if p.BoxPeriods == 0 {
		return true
	}
	inBox := map[[3]int]bool{}
	for period, values := range g {
		for station, value := range values {
			inBox[[3]int{period / p.BoxPeriods, station / p.BoxStations, value}] = true
		}
	}
	return len(inBox) == len(g)*len(g[0])
}

// eachTimetable visits every grid, in which no row repeats a value unless by person.
func eachTimetable(p *schedule.Problem, g grid.Grid, filled int, visit func()) {
	columns := len(g[0])
	if filled == len(g)*columns {
		visit()
		return
	}
	row, column := g[filled/columns], filled%columns
	for value := range p.Values() {
		if p.ByPerson() || !slices.Contains(row[:column], value+1) {
			row[column] = value + 1
			eachTimetable(p, g, filled+1, visit)
		}
	}
}

// bruteForce checks the puzzle's verdict on every grid, and ranks the valid ones.
func bruteForce(t *rapid.T, p *schedule.Problem, plan *schedule.Plan) (ranks [][]int64) {
	g := grid.NewGrid(len(p.Periods), len(p.Columns()))
	eachTimetable(p, g, 0, func() {
		v, fault := judge(p, plan, g), plan.Names.Verify(plan.Puzzle, g)
		switch {
		case v.valid != (fault == nil):
			t.Fatalf("%v is valid: %v; the puzzle says %v", g, v.valid, fault)
		case v.valid:
			ranks = append(ranks, v.rank(p))
		case fault.Error() == plan.Puzzle.Verify(g).Error():
			t.Fatalf("not in names: %v", fault)
		}
	})
	slices.SortFunc(ranks, slices.Compare)
	return ranks
}

func TestEveryEngineMatchesBruteForce(t *testing.T) {
	ctx := context.Background()
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t)
		plan, err := p.Compile()
		require.NoError(t, err)
		ranks := bruteForce(t, p, plan)
		options := solve.Options{
			Jobs: rapid.IntRange(1, 2).Draw(t, "jobs"), Seed: rapid.Uint64().Draw(t, "seed"),
			Presolve: rapid.SampledFrom([]encode.Level{encode.Full, encode.None}).Draw(t, "presolve"),
		}
		requireRank := func(result grid.Result, place int) {
			require.NotNil(t, result.Solution, "%s: %s", options.Engine, result.Reason)
			v, timetable := judge(p, plan, result.Solution), plan.Names.Timetable(plan.Puzzle, result.Solution)
			require.True(t, v.valid, options.Engine)
			require.Equal(t, []int64{v.profit, v.profit, int64(v.changes)}, []int64{result.Profit, timetable.Total, int64(timetable.Changes)}, options.Engine)
			if result.Status == grid.Optimal {
				require.Equal(t, ranks[place], v.rank(p), options.Engine)
			} else {
				require.Contains(t, []string{"anneal", "genetic"}, options.Engine)
			}
		}
		for _, options.Engine = range []string{"auto", "maxsat", "bound", "anneal", "genetic"} {
			heuristic := options.Engine == "anneal" || options.Engine == "genetic"
			if ranks == nil && heuristic {
				continue // they would search for ever
			}
			result, err := solve.Plan(ctx, plan.Names, plan.Puzzle, options)
			require.NoError(t, err, options.Engine)
			if ranks == nil {
				require.Equal(t, grid.None, result.Status, options.Engine)
				continue
			}
			requireRank(result, 0)
		}

		options.Engine, options.Bulk = "auto", true // which keeps it off gophersat
		alternatives, err := solve.Alternatives(ctx, plan.Names, plan.Puzzle, 3, options)
		require.NoError(t, err)
		require.Len(t, alternatives, min(3, max(1, len(ranks))))
		for place, result := range alternatives[:min(3, len(ranks))] {
			requireRank(result, place)
			require.False(t, slices.ContainsFunc(alternatives[:place], func(r grid.Result) bool { return r.Solution.Equal(result.Solution) }))
		}

		const enough = 40
		for _, options.Engine = range []string{"auto", "cdcl", "gophersat"} {
			counted, err := solve.Count(ctx, plan.Puzzle, enough, options)
			require.NoError(t, err)
			require.EqualValues(t, min(len(ranks), enough), counted.Count, options.Engine)
		}
		options.Engine = "auto"
		explained, err := solve.Explain(ctx, plan.Puzzle, options)
		require.NoError(t, err)
		require.Equal(t, ranks == nil, explained.Explanation != nil)
	})
}
