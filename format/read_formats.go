package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/gridtext"
	"github.com/gridsat/gridsat/format/internal/iss"
	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/format/schedulefile"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/schedule"
)

// This file fits each format's own reader into a row of [inputs].

// firstLine makes a signature of a test on the first line that is neither empty nor a comment.
func firstLine(fits func(line string) bool) func(*source.Input) bool {
	return func(in *source.Input) bool { return fits(in.FirstLine()) }
}

// text makes a row's function of one of gridtext's readers.
func text(read func(*source.Lines, gridtext.Options) gridtext.Puzzles) func(request) gridtext.Puzzles {
	return func(r request) gridtext.Puzzles { return read(r.input.Lines(), r.textOptions()) }
}

func (r request) textOptions() gridtext.Options {
	options := gridtext.Options{File: r.File, Box: r.Box, Symbols: r.symbols, Pieces: r.pieces}
	options.Packed = r.Packed && r.Like == nil && r.Variant.Shape+r.Variant.Regions == "" && len(r.Variant.Rules) == 0
	options.Shape, _ = grid.ParseShape(r.Variant.Shape)
	if r.Like != nil {
		answering(r.Like, &options)
	}
	return options
}

// only yields one puzzle, or one fault.
func only(file variant.Entry, err error) gridtext.Puzzles {
	return func(yield func(variant.Entry, error) bool) { yield(file, err) }
}

// refuse makes a row's function of a test that names a form which cannot be read.
func refuse(form func(*source.Input) error) func(request) gridtext.Puzzles {
	return func(r request) gridtext.Puzzles { return only(variant.Entry{}, r.fault(form(r.input))) }
}

func binaryForm(in *source.Input) error {
	start, _ := in.Bytes.Peek(variant.MagicLength) // the next read meets any error again
	return variant.WhatStarts(start)
}

// markupForm leaves forms of one line to [pieces], as other puzzles may follow those.
func markupForm(in *source.Input) error {
	first := in.FirstLine()
	if !strings.Contains(first, " ") && !strings.HasPrefix(first, "<") && !strings.HasPrefix(first, "{") && !strings.HasPrefix(first, "pz") {
		return nil
	}
	return variant.WhatIs(first)
}

// wholeText returns all the remaining lines, for a format that cannot be streamed.
func (r request) wholeText() ([]byte, error) {
	lines := r.input.Lines()
	data, err := io.ReadAll(lines.Rest())
	if err != nil {
		return nil, &grid.InputError{Source: grid.Source{File: r.File, Line: lines.Number}, Err: err}
	}
	return data, nil
}

var errNoVersion = errors.New(`no puzzle was found: if this is a YAML puzzle file, start it with the line "gridsat: 2"`)

// readText reads what no signature gives away.
func readText(r request) gridtext.Puzzles {
	_, yamlLike := variant.StartsYAML(r.input.Lines(), r.File)
	puzzles := gridtext.Text(r.input.Lines(), r.textOptions())
	if !yamlLike {
		return puzzles
	}
	return func(yield func(variant.Entry, error) bool) {
		found := false
		for file, err := range puzzles {
			if found = true; !yield(file, err) {
				return
			}
		}
		if !found {
			yield(variant.Entry{}, r.fault(errNoVersion))
		}
	}
}

func startsYAML(in *source.Input) bool {
	sure, _ := variant.StartsYAML(in.Lines(), in.Name)
	return sure
}

func readYAML(r request) gridtext.Puzzles {
	data, err := r.wholeText()
	if err != nil {
		return only(variant.Entry{}, err)
	}
	return variant.ReadYAML(r.ctx, data, r.File, r.symbols)
}

const workbookFormat = "xlsx"

func startsISS(in *source.Input) bool { return iss.Starts(in.Lines()) }

func readISS(r request) gridtext.Puzzles {
	data, err := r.wholeText()
	if err != nil {
		return only(variant.Entry{}, err)
	}
	return iss.ReadAll(string(data), r.File)
}

func startsWorkbook(in *source.Input) bool { return source.StartsWorkbook(in.Bytes) }

func readWorkbook(r request) gridtext.Puzzles {
	sheets, err := source.ReadWorkbook(r.ctx, r.input.Bytes)
	if err == nil && slices.ContainsFunc(sheets, holdsSchedule) {
		err = errSchedule
	}
	if err != nil {
		return only(variant.Entry{}, r.fault(err))
	}
	return gridtext.Sheets(sheets, r.textOptions())
}

// FromSchedule is the [ReadOptions.From] that takes an input for one schedule: a
// table of profits, a workbook or YAML. It is never guessed.
const FromSchedule = "schedule"

var errSchedule = grid.OptionErrorf("this is a schedule: use gridsat schedule, or pass %v", grid.Option{Name: "from", Value: FromSchedule})

var schedulePattern = spelling.Pattern(`(?i)^(stations|periods|profits|costs)\s*:|^\W*period\W+from\b|\bfrom"?\s*[,;\t]\s*"?to"?\s*[,;\t]\s*"?(profit|cost)`)

// startsSchedule spots the usual first lines, whose numbers could pass for a grid.
// A line of digits does not pay for the pattern.
func startsSchedule(line string) bool {
	return strings.ContainsAny(line, "oO") && schedulePattern().MatchString(line)
}

// holdsSchedule is startsSchedule for a sheet, which may have a title on top.
func holdsSchedule(sheet source.Worksheet) bool {
	const titleRows = 10
	return slices.ContainsFunc(sheet.Rows[:min(len(sheet.Rows), titleRows)], func(row []source.SheetCell) bool {
		var line strings.Builder
		for _, cell := range row {
			line.WriteString(cell.Text + ",")
		}
		return startsSchedule(line.String())
	})
}

func (r request) wantsSchedule() bool { return strings.EqualFold(r.From, FromSchedule) }

func readSchedule(r request) gridtext.Puzzles {
	if !r.wantsSchedule() {
		return only(variant.Entry{}, r.fault(errSchedule))
	}
	options := r.Schedule
	options.File, options.Charset, options.Box = r.File, r.Charset, r.Box
	problem, warnings, err := schedulefile.ReadContext(r.ctx, r.input.Bytes, options)
	var plan *schedule.Plan
	if err == nil {
		plan, err = problem.CompileContext(r.ctx)
	}
	switch {
	case err == nil:
		return only(variant.Entry{Puzzle: plan.Puzzle, Schedule: plan.Names, Warnings: append(warnings, plan.Warnings...)}, nil)
	case len(warnings) > 0: // a column that was skipped may be the cause
		err = fmt.Errorf("%w (also, %s)", err, warnings[0])
	}
	return only(variant.Entry{}, err)
}

// answering adapts the options to an input that holds solutions of the entry. A grid
// says nothing of a shape that is not a square of its values, and a JSON answer keeps
// its extra cells and regions apart from its grid.
func answering(like *Entry, options *gridtext.Options) {
	options.Like = func() []string { return like.Symbols }
	if p := like.Puzzle; p != nil && (p.Subgrids != nil || p.Free || p.Rows != p.Values || p.Columns != p.Values) {
		options.Shape = p.Shape
	}
	whole := gridtext.Piece{
		Claims: func(text string) bool {
			p := like.Puzzle
			return p != nil && (!p.Plain() || p.Offset != 0) && variant.IsAnswer(text)
		},
		Read: func(text string, source grid.Source) (variant.Entry, error) {
			return variant.ReadAnswer(like.Puzzle.Shape, text, source)
		},
	}
	options.Pieces = append([]gridtext.Piece{whole}, options.Pieces...)
}
