package exchange

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
)

// outsideEngine stands in for the solver's name, which answers do not give.
const outsideEngine = "outside"

// Decode turns an outside solver's answer about the formula into a checked
// result. file names the answer in its error, which is a [*grid.InputError].
func (h *Header) Decode(answer io.Reader, file string) (grid.Result, error) {
	source := grid.Source{File: file}
	reply, err := sat.ReadReply(answer, h.vars, h.fileOptions())
	if fault, ok := errors.AsType[*sat.ReplyError](err); ok {
		source.Line = fault.Line
	}
	result := grid.Result{Status: grid.Unknown, Reason: "the solver gave no verdict"}
	switch reply.Status {
	case sat.Satisfiable:
		result, err = h.withModel(reply)
	case sat.Unsatisfiable:
		result = h.withoutModel()
	}
	if err != nil {
		return grid.Result{}, &grid.InputError{Source: source, Err: err}
	}
	result.Engine = outsideEngine
	return result, nil
}

func (h *Header) withoutModel() grid.Result {
	result := grid.Result{Status: grid.None, Reason: h.refutation, Warnings: []string{sat.TrustedRefutation}}
	if h.excluded != nil {
		result.Status, result.Solution = grid.Unique, h.excluded
	}
	return result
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
	if err := h.checkOptimum(profit, reply); err != nil {
		return grid.Result{}, fmt.Errorf("%w: it belongs to another formula", err)
	}
	switch {
	case profit > h.bound:
		return grid.Result{}, errors.New("the model earns more than the formula's bound: the formula's comments were altered")
	case profit == h.bound:
		result.Status = grid.Optimal
	case reply.Optimal && h.format != sat.CNF:
		result.Status, result.Bound, result.Warnings = grid.Optimal, profit, []string{sat.TrustedOptimum}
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
	if reply.Objective == nil {
		return nil
	}
	objective := h.Entry.Puzzle.Objective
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
