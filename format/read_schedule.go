package format

import (
	"io"

	"github.com/gridsat/gridsat/format/schedulefile"
)

// FromSchedule is the [ReadOptions.From] that takes an input for one schedule: a
// table of profits, a workbook or YAML. It is never guessed.
const FromSchedule = "schedule"

func (r *reader) readSchedule(raw io.Reader) {
	options := r.Schedule
	options.File, options.Charset, options.Box = r.File, r.Charset, r.Box
	problem, warnings, err := schedulefile.Read(raw, options)
	r.index++
	entry := Entry{Index: r.index, Warnings: warnings}
	if err != nil {
		r.yield(entry, err)
		return
	}
	plan, err := problem.Compile()
	if err == nil {
		entry.Puzzle, entry.Schedule, entry.Warnings = plan.Puzzle, plan.Names, append(warnings, plan.Warnings...)
	}
	r.yield(entry, err)
}
