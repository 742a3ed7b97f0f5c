package colgen

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/internal/engine/bound"
	"github.com/gridsat/gridsat/internal/engine/dual"
	"github.com/gridsat/gridsat/schedule"
)

// drawRoster is too large for brute force, and has personal rules, soft rules and links.
func drawRoster(t *rapid.T) *schedule.Problem {
	p := &schedule.Problem{
		Names: schedule.Names{
			Periods: []string{"1", "2", "3", "4", "5"}, Origins: []string{"A", "B", "C", "D"}, Stations: []string{"day", "night"},
			Headcounts: []schedule.Headcount{{Post: "day", Min: 1, Max: rapid.IntRange(1, 2).Draw(t, "by day")}},
		},
		Cyclic:  rapid.Bool().Draw(t, "cyclic"),
		Balance: rapid.SampledFrom([]schedule.Balance{schedule.NoBalance, schedule.Even}).Draw(t, "balance"),
	}
	for _, period := range p.Periods {
		for _, person := range p.Origins {
			for _, post := range p.Stations {
				p.Prices = append(p.Prices, schedule.Price{Period: period, From: person, To: post, Amount: rapid.Int64Range(-9, 30).Draw(t, "amount")})
			}
		}
	}
	each, night := []string{"from"}, []string{"night"}
	p.Rules = append(rapid.SliceOfN(rapid.SampledFrom([]schedule.Rule{
		{Kind: schedule.Follow, To: night, Not: &schedule.Pattern{To: []string{"day"}}, After: schedule.Range{Min: 1, Max: 2}, Each: each},
		{Kind: schedule.Follow, To: night, Then: &schedule.Pattern{Rest: []string{"all"}}, After: schedule.Range{Min: 1, Max: 1}, Each: each},
		{Kind: schedule.Follow, From: []string{"A"}, Not: &schedule.Pattern{From: []string{"B"}}},
		{Kind: schedule.Total, From: []string{"C"}, Min: 3, Max: new(4)},
		{Kind: schedule.Total, From: []string{"C", "D"}, To: night, Window: 2, Max: new(1)},
		{Kind: schedule.Require, Periods: []string{"2"}, Rest: []string{"D"}},
	}), 0, 3).Draw(t, "rules"), schedule.Rule{Kind: schedule.Total, Each: each, Window: 3, Max: new(2)})
	for i := range p.Rules {
		if rapid.Bool().Draw(t, "soft") {
			p.Rules[i].Penalty = new(rapid.Int64Range(0, 15).Draw(t, "penalty"))
		}
	}
	return p
}

func TestAllRelaxationsProveTheSameOptimum(t *testing.T) {
	ctx, searched := context.Background(), 0
	defer func() { require.Positive(t, searched) }()
	rapid.Check(t, func(t *rapid.T) {
		plan, err := drawRoster(t).Compile()
		require.NoError(t, err)
		reduced, err := encode.Presolve(ctx, plan.Puzzle, encode.Full)
		require.NoError(t, err)
		formula, decoder, err := reduced.Formula(ctx)
		require.NoError(t, err)
		root := dual.NewNode(dual.NewProgram(formula))
		if !root.Propagate() {
			t.Skip("no roster")
		}
		blocks := NewBlocks(ctx, root, decoder.Candidates)
		require.NotNil(t, blocks)
		optimum := func(relaxation func() bound.Relaxation) int64 {
			best := dual.NewRecord(formula)
			tree := bound.NewTree(root, best)
			tree.NewRelaxation = relaxation
			tree.NewWorker().Turn(ctx, 1<<40)
			require.True(t, best.Closed())
			model, _ := best.Best()
			require.True(t, model == nil || formula.SatisfiedBy(model))
			return best.Profit()
		}
		want := optimum(func() bound.Relaxation { return dual.NewSimplex(root) })
		require.Equal(t, want, optimum(func() bound.Relaxation { return blocks.NewRelaxation() }))

		found := dual.NewRecord(formula)
		blocks.NewSearch(found, 1).Turn(ctx)
		if model, _ := found.Best(); model != nil {
			require.True(t, formula.SatisfiedBy(model))
			searched++
		}
	})
}

// The paths of a diagram must be exactly the choices that meet its counters.
func TestDiagramHasTheRightPaths(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		options := rapid.SliceOfN(rapid.IntRange(1, 3), 1, 5).Draw(t, "options")
		var counters []counter
		for range rapid.IntRange(0, 3).Draw(t, "counters") {
			c := counter{first: rapid.IntRange(0, len(options)-1).Draw(t, "first"), least: rapid.IntRange(-2, 1).Draw(t, "least")}
			c.most = c.least + rapid.IntRange(0, 3).Draw(t, "range")
			for _, count := range options[c.first:rapid.IntRange(c.first+1, len(options)).Draw(t, "end")] {
				c.adds = append(c.adds, rapid.SliceOfN(rapid.Int8Range(-1, 1), count, count).Draw(t, "adds"))
			}
			counters = append(counters, c)
		}
		d := newDiagram(options, counters, maxArcs)
		var walk func(choices []int, node int32)
		walk = func(choices []int, node int32) {
			if layer := len(choices); layer < len(options) {
				for option, next := range d.layers[layer] {
					walk(append(choices, option), next[node])
				}
				return
			}
			meets := true
			for _, c := range counters {
				count := 0
				for i, adds := range c.adds {
					count += int(adds[choices[c.first+i]])
				}
				meets = meets && c.least <= count && count <= c.most
			}
			require.Equal(t, meets, node == 1, choices)
		}
		walk(nil, 1)
	})
}
