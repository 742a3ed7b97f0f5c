package exchange

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/solve"
)

// outsideEngine stands in for the solver's name, which answers do not give.
const outsideEngine = "outside"

// Decode turns an outside solver's answer about the formula into a checked
// result. file names the answer in its error, which is a [*grid.InputError].
func (h *Header) Decode(answer io.Reader, file string) (grid.Result, error) {
	source := grid.Source{File: file}
	reply, err := sat.ReadReply(answer, h.extent.Vars, h.fileOptions())
	if fault, ok := errors.AsType[*sat.ReplyError](err); ok {
		source.Line = fault.Line
	}
	result := grid.Result{Status: grid.Unknown, Reason: "the solver gave no verdict"}
	switch {
	case reply.Status == sat.Satisfiable:
		result, err = h.withModel(reply)
	case reply.Status == sat.Unsatisfiable || reply.Ambiguous:
		result, err = h.withoutModel(reply.Ambiguous)
	}
	if err != nil {
		return grid.Result{}, &grid.InputError{Source: source, Err: err}
	}
	result.Engine = outsideEngine
	return result, nil
}

// recheckTime is how long gridsat searches for itself before it takes an UNSAT on trust.
const recheckTime = 300 * time.Millisecond

// withoutModel judges a claim that the formula has no model. An ambiguous one
// stands only if gridsat's own short search bears it out.
func (h *Header) withoutModel(ambiguous bool) (grid.Result, error) {
	const ambiguity = "the solver says infeasible, as it may also do when its time runs out"
	claimed := grid.Result{Status: grid.None, Reason: h.refutation}
	if h.excluded != nil {
		claimed.Status, claimed.Solution = grid.Unique, h.excluded
	} else if names := h.Entry.Schedule; names != nil {
		claimed.Reason = names.Obstacle(h.Entry.Puzzle)
	}
	ctx, cancel := context.WithTimeout(context.Background(), recheckTime)
	defer cancel()
	puzzle := h.Entry.Puzzle.Clone()
	puzzle.Notes = grid.Notes{} // the formula is about the rules that were read
	found := false
	own, err := solve.List(ctx, puzzle, 0, solve.Options{}, func(solution grid.Grid) bool {
		found = !solution.Equal(h.excluded)
		return !found
	})
	switch {
	case err == nil && own.Status == grid.Exact:
		return claimed, nil
	case ambiguous:
		return grid.Result{Status: grid.Unknown, Reason: ambiguity}, nil
	case h.extended && h.excluded != nil:
		return grid.Result{Status: grid.Unknown, Reason: "no second solution meets the clauses that were added to the formula, but the puzzle may have one"}, nil
	case h.extended:
		claimed.Reason = "none meets the clauses that were added to the formula"
	case found:
		return grid.Result{}, errors.New("the answer says that the formula has no model, and gridsat found one: the solver is wrong, or the answer belongs to another formula")
	}
	claimed.Warnings = []string{sat.TrustedRefutation}
	return claimed, nil
}

func (h *Header) withModel(reply sat.Reply) (grid.Result, error) {
	puzzle := h.Entry.Puzzle
	solution, err := h.decoder.Decode(reply.Model)
	if err == nil {
		err = puzzle.Verify(solution)
	}
	switch {
	case err != nil:
		return grid.Result{}, fmt.Errorf("the model is not a solution, so it is false, cut short or belongs to another formula: %w", err)
	case solution.Equal(h.excluded):
		return grid.Result{}, errors.New("the model is the solution that this formula excludes: it belongs to another formula")
	case h.excluded != nil:
		return grid.Result{Status: grid.Multiple, Solution: h.excluded, Other: solution}, nil
	case puzzle.Objective != nil:
		return h.priced(solution, reply)
	case h.Entry.Schedule != nil: // with no profits, every timetable is the best
		return grid.Result{Status: grid.Optimal, Solution: solution}, nil
	}
	return grid.Result{Status: grid.Solved, Solution: solution}, nil
}

func (h *Header) priced(solution grid.Grid, reply sat.Reply) (grid.Result, error) {
	profit := h.Entry.Puzzle.Objective.Profit(solution)
	result := grid.Result{Status: grid.Feasible, Solution: solution, Profit: profit, Bound: h.bound}
	// The best under added clauses need not be the best of the puzzle.
	if h.extended {
		reply = sat.Reply{}
	}
	if err := h.checkOptimum(profit, reply); err != nil {
		return grid.Result{}, fmt.Errorf("%w: it belongs to another formula", err)
	}
	switch {
	case profit > h.bound:
		return grid.Result{}, errors.New("the model earns more than the formula's bound: the formula's comments were altered")
	case h.Entry.Puzzle.Objective.Ranked(): // the formula knows nothing of its goals
	case profit == h.bound:
		result.Status = grid.Optimal
	case reply.Optimal && h.format != sat.CNF:
		result.Bound = min(h.bound, profit+int64(reply.Gap*math.Abs(float64(profit))))
		result.Warnings = []string{sat.TrustedOptimum}
		if result.Bound == profit {
			result.Status = grid.Optimal
		} else {
			result.Warnings = []string{"HiGHS's file does not say how large a gap it allowed, so its default of 0.01% is taken for the bound"}
		}
	}
	return result, nil
}

// lpTolerance is the share of the largest amount by which an LP solver's sum may
// be off, as it computes in floating point and prints few digits.
const lpTolerance = 1e-5

// checkOptimum compares a claimed optimum with the profit of its model. Tables of
// one size have the same models, and only this tells their answers apart.
func (h *Header) checkOptimum(profit int64, reply sat.Reply) error {
	if p := h.pricing; p != nil && reply.Optimal && reply.Cost != nil {
		if cost := p.Top - (profit-p.Base)*p.Scale; cost != *reply.Cost {
			return fmt.Errorf("the answer claims an optimum of %d, and its model costs %d here", *reply.Cost, cost)
		}
	}
	objective := h.Entry.Puzzle.Objective
	// A model that is not the best may pay a penalty that its solution does not incur.
	if reply.Objective == nil || !reply.Optimal && len(objective.Penalties) > 0 {
		return nil
	}
	size := math.Abs(float64(profit))
	largest := size
	for _, term := range objective.Terms {
		largest = max(largest, math.Abs(float64(term.Amount)))
	}
	// Signs aside, since CBC states a maximum as the minimum of its negation.
	unit := math.Pow10(objective.Decimals)
	if math.Abs(math.Abs(*reply.Objective)*unit-size) > 0.5+lpTolerance*largest {
		return fmt.Errorf("the answer claims an optimum of %g, and its solution comes to %g here", math.Abs(*reply.Objective), size/unit)
	}
	return nil
}
