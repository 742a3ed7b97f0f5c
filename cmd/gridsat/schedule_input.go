package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/format/schedulefile"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/await"
	"github.com/gridsat/gridsat/solve"
)

// replanners are the commands whose answers --keep bears on.
var replanners = []string{format.FromSchedule, "export", "verify", "convert"}

func (f *inputFlags) addScheduleFlags(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options.Schedule
	scope := "schedules: "
	if cmd.Name() == format.FromSchedule {
		scope = ""
	}
	o.FS = &disk
	flags.StringVar(&o.Stations, "stations", "", scope+"`names` of the stations with commas between, or their number")
	flags.StringVar(&o.Periods, "periods", "", scope+"`names` of the periods, or their number (default one for each station)")
	flags.StringVar(&o.Origins, "origins", "", scope+"`names` of the staff in a roster, whose stations are the posts")
	flags.StringVar(&o.Headcount, "headcount", "", scope+"`people` on each post of a roster, such as early=2,night=1..2 (default 1)")
	flags.StringVar(&o.Balance, "balance", "", scope+"`kind` of balance: even runs every route equally often, nearest comes closest, none does not")
	flags.StringVar(&o.Cyclic, "cyclic", "", scope+"let the first period follow the last; `true` or false")
	flags.Lookup("cyclic").NoOptDefVal = "true"
	flags.StringVar(&o.Missing, "missing", "", scope+"`rule` for a train with no amount: zero, forbid or an amount")
	flags.StringVar(&o.Amounts, "amounts", "", scope+"`kind` of amount, if the table does not say: profit (the default), or cost to minimise")
	flags.StringVar(&o.Decimal, "decimal", "", "decimal `mark` of profits, where 1,234 leaves doubt: point or comma")
	if slices.Contains(replanners, cmd.Name()) {
		flags.StringVar(&o.Keep, "keep", "", scope+"change the fewest cells of the timetable in this `file`")
		flags.StringVar(&o.ChangeCost, "change-cost", "", scope+"with --keep, change any cell that gains more than this `amount`")
	}
	completeWith(cmd, "balance", "even", "nearest", "none")
	completeWith(cmd, "missing", "zero", "forbid")
	completeWith(cmd, "amounts", "profit", "cost")
	completeWith(cmd, "decimal", "point", "comma")
}

func (f *inputFlags) isSchedule() bool { return strings.EqualFold(f.options.From, format.FromSchedule) }

// checkScheduleFlags refuses the flags that would be ignored. Only a schedule has
// stations, so they stand for --from schedule.
func (f *inputFlags) checkScheduleFlags() error {
	if f.namesSchedule() && f.options.From == "" {
		f.options.From = format.FromSchedule
	}
	if o := f.options.Schedule; !f.isSchedule() && o != (schedulefile.Options{Decimal: o.Decimal, FS: o.FS}) {
		return errors.New("--stations, --periods and the other settings of a schedule need --from schedule")
	}
	return nil
}

// namesSchedule reports whether the flags alone can state a schedule.
func (f *inputFlags) namesSchedule() bool {
	o := &f.options.Schedule
	return o.Stations != "" || o.Headcount != ""
}

// noFile is typed YAML that leaves everything to the flags.
const noFile = "{}"

// stdin is standard input, with what defaultInput has looked at put back.
var stdin io.Reader = os.Stdin

// pipeWait is how long flags that state a whole schedule wait for a table on standard
// input. Scripts often leave that open and never write to it.
const pipeWait = time.Second

// defaultInput is what a command reads when it is given no file.
func (f *inputFlags) defaultInput(ctx context.Context) string {
	if !f.isSchedule() || !f.namesSchedule() {
		return "-"
	}
	if isTerminal(os.Stdin) {
		return noFile
	}
	ctx, cancel := context.WithTimeout(ctx, pipeWait)
	defer cancel()
	buffered := bufio.NewReader(os.Stdin)
	_, err := await.Call(ctx, func() ([]byte, error) { return buffered.Peek(1) })
	if errors.Is(err, context.DeadlineExceeded) {
		say("Nothing came on standard input, so the flags alone are the schedule. To wait for a table, give - as the file.")
	}
	if err != nil {
		return noFile
	}
	stdin = buffered
	return "-"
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
	if _, clashes := errors.AsType[*schedulefile.ClashError](err); clashes {
		return grid.Result{Status: grid.Invalid, Reason: err.Error()}, nil
	}
	if err != nil {
		return grid.Result{}, err
	}
	return solve.VerifyTimetable(plan.Schedule, plan.Puzzle, timetable)
}
