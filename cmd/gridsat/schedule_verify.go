package main

import (
	"context"
	"errors"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/format/schedulefile"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

// verifyTimetable checks and prices a timetable.
func (a *app) verifyTimetable(ctx context.Context, plan, timetable string) (answer format.Answer) {
	for answer.Entry, answer.Err = range a.entries(ctx, []string{plan}) {
		if answer.Err == nil {
			answer.Result, answer.Err = a.checkTimetable(answer.Entry, timetable)
		}
	}
	return answer
}

func (a *app) readTimetable(plan format.Entry, input string) (grid.Grid, error) {
	reader, name, err := openInput(input)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return schedulefile.ReadTimetable(reader, plan.Schedule, a.input.scheduleOptions(name))
}

// checkTimetable calls a timetable with a clash invalid: it is a wrong answer, and not bad input.
func (a *app) checkTimetable(plan format.Entry, input string) (grid.Result, error) {
	timetable, err := a.readTimetable(plan, input)
	if _, clashes := errors.AsType[*schedulefile.ClashError](err); clashes {
		return grid.Result{Status: grid.Invalid, Reason: err.Error()}, nil
	}
	if err != nil {
		return grid.Result{}, err
	}
	return solve.VerifyTimetable(plan.Schedule, plan.Puzzle, timetable)
}
