package solve

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gridsat/gridsat/grid"
)

// An objective that ranks by more than profit is met in stages. Each stage finds the
// fewest breaches of one goal, and makes that number a rule for the stages after it.

// ranking is a puzzle on its way through the stages.
type ranking struct {
	// puzzle has a rule for each stage so far.
	puzzle  *grid.Puzzle
	options Options
	// last is the result of the latest stage, with the stats and warnings of them all.
	last grid.Result
	// unproved says that some stage was stopped before its proof.
	unproved bool
}

// FixGoals returns a puzzle with the same best solutions, whose objective is profit
// alone, as a formula's must be. It searches for the fewest breaches of each goal and
// the fewest changes, and states them as rules. A cost for each change becomes a
// penalty. If ctx ends before those are proved, that is the error.
func FixGoals(ctx context.Context, puzzle *grid.Puzzle, options Options) (*grid.Puzzle, error) {
	if !puzzle.Objective.Ranked() {
		return puzzle, nil
	}
	r, err := runStages(ctx, puzzle, options, 1)
	if err == nil && r.unproved {
		err = unfinished(ctx, grid.Result{Status: grid.Unknown, Reason: "the engine stopped before it had proved the fewest breaches or changes"})
	}
	if err != nil {
		return nil, err
	}
	return r.puzzle, nil
}

// stageShare is the part of the time left that one stage may take before the last.
const stageShare = 0.5

func bestRanked(ctx context.Context, puzzle *grid.Puzzle, options Options) (grid.Result, error) {
	r, err := runStages(ctx, puzzle, options, stageShare)
	if err != nil {
		return grid.Result{}, err
	}
	if r.last.Status == grid.None {
		return r.last, nil
	}
	found, err := best(ctx, r.puzzle, options, r.last.Solution)
	if err != nil {
		return grid.Result{}, err
	}
	r.add(found.Result)
	result := r.last
	if result.Solution == nil {
		return result, nil
	}
	// The search took the cost of changes off, and the result does not.
	gap := result.Bound - result.Profit
	result.Profit = puzzle.Objective.Profit(result.Solution)
	result.Bound = result.Profit + gap
	if r.unproved {
		result.Status = grid.Feasible
		result.Warnings = append(result.Warnings, "the search stopped before it had proved that nothing has fewer changes or is nearer to its goals")
	}
	return result, nil
}

// runStages runs the stages before profit, each for a share of the time that is left.
func runStages(ctx context.Context, puzzle *grid.Puzzle, options Options, share float64) (*ranking, error) {
	if err := puzzle.Validate(); err != nil {
		return nil, err
	}
	r := &ranking{puzzle: puzzle.Clone(), options: withoutProfits(options)}
	objective := *puzzle.Objective
	goals := objective.Goals
	kept := objective.KeptFacts()
	keep := grid.SoftRule{Text: "keep: no cell changes", Tallies: []grid.Tally{{Facts: kept, Min: len(kept), Max: len(kept)}}}
	if objective.ChangeCost != nil {
		objective.Penalties = append(slices.Clip(objective.Penalties), grid.Penalty{SoftRule: keep, Amount: *objective.ChangeCost})
	} else if len(kept) > 0 {
		goals = append(slices.Clip(goals), keep)
	}
	for _, goal := range goals {
		if err := r.reach(ctx, goal, share); err != nil {
			return nil, err
		}
		if r.last.Solution == nil {
			break
		}
	}
	objective.Goals, objective.Kept, objective.ChangeCost = nil, nil, nil
	r.puzzle.Objective = &objective
	return r, nil
}

// withoutProfits keeps a stage's count of breaches from being shown as a profit.
func withoutProfits(options Options) Options {
	if show := options.Progress; show != nil {
		options.Progress = func(p Progress) {
			p.Priced, p.Profit, p.Bound = false, 0, 0
			show(p)
		}
	}
	return options
}

// reach is one stage.
func (r *ranking) reach(ctx context.Context, goal grid.SoftRule, share float64) error {
	ctx, cancel := withShare(ctx, share)
	defer cancel()
	r.puzzle.Objective = &grid.Objective{Penalties: []grid.Penalty{{SoftRule: goal, Amount: 1}}}
	found, err := best(ctx, r.puzzle, r.options, r.last.Solution)
	if err != nil {
		return err
	}
	r.add(found.Result)
	r.unproved = r.unproved || found.Status == grid.Feasible || found.Status == grid.Unknown
	if found.Solution == nil {
		return nil
	}
	breaches := int(-found.Profit)
	rule := grid.Rule{Kind: grid.Tallied, Tallies: goal.Tallies, Max: breaches}
	if len(goal.Tallies) == 1 && len(goal.Tallies[0].If) == 0 {
		// A single tally needs no slack, as its own limits can give way.
		wider := goal.Tallies[0]
		wider.Min, wider.Max = wider.Min-breaches, wider.Max+breaches
		rule = grid.Rule{Kind: grid.Tallied, Tallies: []grid.Tally{wider}}
	}
	text := fmt.Sprintf("%s, but for %d", goal.Text, breaches)
	r.puzzle.Statements = append(r.puzzle.Statements, grid.Statement{Text: text, Source: goal.Source, Rules: []grid.Rule{rule}})
	return nil
}

// add makes a result the last, and carries the work and warnings so far into it.
func (r *ranking) add(result grid.Result) {
	before, stats := r.last.Stats, &result.Stats
	stats.Conflicts += before.Conflicts
	stats.Moves += before.Moves
	stats.Presolve += before.Presolve
	stats.Encode += before.Encode
	stats.Search += before.Search
	result.Warnings = slices.Compact(append(r.last.Warnings, result.Warnings...))
	if result.Stopped == "" && r.unproved {
		result.Stopped = r.last.Stopped
	}
	r.last = result
}

// withShare ends a context once a share of the time to its deadline has passed.
func withShare(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited || share >= 1 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Duration(share*float64(time.Until(deadline))))
}
