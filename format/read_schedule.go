package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/schedulefile"
	"github.com/gridsat/gridsat/schedule"
)

// FromSchedule is the [ReadOptions.From] that takes an input for one schedule: a
// table of profits, a workbook or YAML. It is never guessed.
const FromSchedule = "schedule"

var schedulePattern = lazyPattern(`(?i)^(stations|periods|profits|costs)\s*:|^\W*period\W+from\b|\bfrom"?\s*[,;\t]\s*"?to"?\s*[,;\t]\s*"?(profit|cost)`)

// startsSchedule spots the usual first lines, whose numbers could pass for a grid.
// A line of digits does not pay for the pattern.
func startsSchedule(line string) bool {
	return strings.ContainsAny(line, "oO") && schedulePattern().MatchString(line)
}

// holdsSchedule is startsSchedule for a sheet, which may have a title on top.
func holdsSchedule(sheet source.Sheet) bool {
	const titleRows = 10
	return slices.ContainsFunc(sheet.Rows[:min(len(sheet.Rows), titleRows)], func(row []string) bool {
		return startsSchedule(strings.Join(row, ","))
	})
}

func (r *reader) refuseSchedule() {
	r.fail(0, errors.New("this is a schedule: use gridsat schedule, or pass --from schedule"))
}

func (r *reader) readSchedule(raw io.Reader) {
	options := r.Schedule
	options.File, options.Charset, options.Box = r.File, r.Charset, r.Box
	problem, warnings, err := schedulefile.Read(raw, options)
	var plan *schedule.Plan
	if err == nil {
		plan, err = problem.Compile()
	}
	switch {
	case err == nil:
		r.emit(Entry{Puzzle: plan.Puzzle, Schedule: plan.Names, Warnings: append(warnings, plan.Warnings...)}, nil)
	case len(warnings) > 0: // a column that was skipped may be the cause
		r.emit(Entry{}, fmt.Errorf("%w (also, %s)", err, warnings[0]))
	default:
		r.emit(Entry{}, err)
	}
}
