package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/format/schedulefile"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/solve"
)

func (f *inputFlags) addScheduleFlags(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options.Schedule
	scope := "schedules: "
	if cmd.Name() == format.FromSchedule {
		scope = ""
	}
	flags.StringVar(&o.Stations, "stations", "", scope+"`names` of the stations with commas between, or their number")
	flags.StringVar(&o.Periods, "periods", "", scope+"`names` of the periods, or their number (default one for each station)")
	flags.StringVar(&o.Origins, "origins", "", scope+"`names` of the staff in a roster, whose stations are the posts")
	flags.StringVar(&o.Balance, "balance", "", scope+"`kind` of balance: even runs every route equally often (the default), none does not")
	flags.StringVar(&o.Missing, "missing", "", scope+"`rule` for a train with no amount: zero (the default), or forbid")
	flags.StringVar(&o.Amounts, "amounts", "", scope+"`kind` of amount in a matrix: profit (the default), or cost to minimise")
	flags.StringVar(&o.Decimal, "decimal", "", "decimal `mark` of profits, where 1,234 leaves doubt: point or comma")
	completeWith(cmd, "balance", "even", "none")
	completeWith(cmd, "missing", "zero", "forbid")
	completeWith(cmd, "amounts", "profit", "cost")
	completeWith(cmd, "decimal", "point", "comma")
}

func (f *inputFlags) isSchedule() bool { return strings.EqualFold(f.options.From, format.FromSchedule) }

// checkScheduleFlags refuses the flags that would be ignored.
func (f *inputFlags) checkScheduleFlags() error {
	if o := f.options.Schedule; !f.isSchedule() && o != (schedulefile.Options{Decimal: o.Decimal}) {
		return errors.New("--stations, --periods, --origins, --balance, --missing and --amounts need --from schedule")
	}
	return nil
}

func (f *inputFlags) scheduleOptions(file string) schedulefile.Options {
	o := f.options.Schedule
	o.File, o.Charset, o.Box = file, f.options.Charset, f.options.Box
	return o
}

// verifyTimetable checks and prices a timetable.
func (a *app) verifyTimetable(ctx context.Context, plan, timetable string) (answer format.Answer) {
	for answer.Entry, answer.Err = range a.entries(ctx, []string{plan}) {
		if answer.Err == nil {
			answer.Result, answer.Err = a.judge(answer.Entry, timetable)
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

func (a *app) judge(plan format.Entry, input string) (grid.Result, error) {
	timetable, err := a.readTimetable(plan, input)
	if err != nil {
		return grid.Result{}, err
	}
	return solve.VerifyTimetable(plan.Schedule, plan.Puzzle, timetable)
}
