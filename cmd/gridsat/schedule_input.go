package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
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

func (f *inputFlags) implySchedule() { f.options.From, f.impliedFrom = format.FromSchedule, true }

// checkScheduleFlags refuses the flags that would be ignored. Only a schedule has
// stations, so they stand for --from schedule.
func (f *inputFlags) checkScheduleFlags() error {
	if f.namesSchedule() && f.options.From == "" {
		f.implySchedule()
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

// standsAlone reports flags that expect no table: a table names its own stations, and
// these only count them. Scripts often leave a pipe open and never write to it.
func (f *inputFlags) standsAlone() bool {
	_, err := strconv.Atoi(f.options.Schedule.Stations)
	return err == nil && f.impliedFrom
}

// noFile is typed YAML that leaves everything to the flags.
const noFile = "{}"

// stdin is standard input, with what defaultInput has looked at put back.
var stdin io.Reader = os.Stdin

// quietWait is how long a pipe is awaited before the user is told of it.
const quietWait = time.Second

// defaultInput is what a command reads when it is given no file. The choice never
// depends on how soon a pipe fills.
func (f *inputFlags) defaultInput(ctx context.Context) string {
	if !f.isSchedule() || !f.namesSchedule() {
		return "-"
	}
	if isTerminal(os.Stdin) {
		return noFile
	}
	if f.standsAlone() && mayStall(nil) {
		if info, err := os.Stdin.Stat(); err == nil && info.Mode()&os.ModeCharDevice == 0 {
			say("Standard input is not read, as --stations is a number. To read a table from it, give - as the file.")
		}
		return noFile
	}
	reminder := time.AfterFunc(quietWait, func() {
		say("Waiting for a table on standard input. If the flags are the whole schedule, run the command with < " + os.DevNull)
	})
	defer reminder.Stop()
	buffered := bufio.NewReader(os.Stdin)
	if _, err := await.Call(ctx, func() ([]byte, error) { return buffered.Peek(1) }); errors.Is(err, io.EOF) {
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
