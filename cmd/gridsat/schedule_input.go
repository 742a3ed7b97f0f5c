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
	"github.com/gridsat/gridsat/internal/await"
)

// replanners are the commands whose answers --keep bears on.
var replanners = []string{format.FromSchedule, "export", "verify", "convert"}

func (f *inputFlags) addScheduleFlags(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options.Schedule
	o.FS = &disk
	flags.StringVar(&o.Stations, "stations", "", "`names` of the stations with commas between, or their number")
	flags.StringVar(&o.Periods, "periods", "", "`names` of the periods, or their number (default one for each station)")
	flags.StringVar(&o.Origins, "origins", "", "`names` of the staff in a roster, whose stations are the posts")
	flags.StringVar(&o.Headcount, "headcount", "", "`people` on each post of a roster, such as early=2,night=1..2 (default 1)")
	flags.StringVar(&o.Balance, "balance", "", "`kind` of balance: even runs every route equally often, nearest comes closest, none does not")
	flags.BoolFunc("cyclic", "let the first period follow the last; --cyclic=false overrides the file", func(value string) error {
		o.Cyclic = value
		return nil
	})
	flags.StringVar(&o.Missing, "missing", "", "`rule` for a train with no amount: zero, forbid or an amount")
	flags.StringVar(&o.Amounts, "amounts", "", "`kind` of amount, if the table does not say: profit to maximise, or cost to minimise")
	flags.StringVar(&o.Decimal, "decimal", "", "decimal `mark` of profits, where 1,234 leaves doubt: point or comma")
	if slices.Contains(replanners, cmd.Name()) {
		flags.StringVar(&o.Keep, "keep", "", "change the fewest cells of the timetable in this `file`")
		flags.StringVar(&o.ChangeCost, "change-cost", "", "with --keep, change any cell that gains more than this `amount`")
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

// noFile stands in for the input when there is none. It is empty YAML, as if typed as an
// argument, and so leaves everything to the flags.
const noFile = "{}"

// stdin is standard input. defaultInput replaces it with a buffered reader when it peeks.
var stdin io.Reader = os.Stdin

// quietWait is how long a pipe is awaited before the user is told of it.
const quietWait = time.Second

func (f *inputFlags) countsStations() bool {
	_, err := strconv.Atoi(f.options.Schedule.Stations)
	return err == nil
}

// defaultInput is what a command reads when it is given no file.
//
// Flags that give the stations can be the whole schedule, and a script that means them so may
// leave a pipe open and never write to it. But a table that is dropped gives a wrong timetable.
// So a pipe is read unless the flags only count the stations, which a table would name. The
// choice never depends on how soon the pipe fills.
func (f *inputFlags) defaultInput(ctx context.Context) string {
	if !f.isSchedule() || !f.namesSchedule() {
		return "-"
	}
	if info, err := os.Stdin.Stat(); err != nil || info.Mode()&os.ModeCharDevice != 0 {
		return noFile // a terminal, or the null device
	}
	if f.impliedFrom && !isUnreadFile(os.Stdin) && (f.countsStations() || !mayStall(nil)) {
		say("The flags are taken for the whole schedule. To read a table from standard input, give - as the file.")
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

// isUnreadFile reports a file on disk that is open at its start. One that is open further
// in belongs to somebody else, such as a shell loop that reads its lines.
func isUnreadFile(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	offset, err := file.Seek(0, io.SeekCurrent)
	return err == nil && offset == 0
}

func (f *inputFlags) scheduleOptions(file string) schedulefile.Options {
	o := f.options.Schedule
	o.File, o.Charset, o.Box = file, f.options.Charset, f.options.Box
	return o
}
