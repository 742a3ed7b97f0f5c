package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
)

// printer sends answers to their destination, and keeps the exit code.
type printer struct {
	app    *app
	writer format.Writer
	buffer *bufio.Writer
	format string
	many   bool
	// shown and faults count the good answers and the errors. undecided counts the
	// answers that are unknown, and decided the other good ones, shown or not.
	shown, faults, decided, undecided int
	// partial says that the output lacks something that it should have had.
	partial bool
	// replacing says that the output is to take the place of a file.
	replacing bool
}

// outputBuffer is what a pipe holds, so that a batch makes few writes.
const outputBuffer = 64 << 10

// print calls body with a printer, and finishes the output.
func (a *app) print(many bool, body func(*printer) error) error {
	p := &printer{app: a, format: a.output.format(), many: many}
	if a.output.file == "" || a.output.file == "-" || a.output.file == os.Stdout.Name() {
		return p.run(os.Stdout, body)
	}
	if err := checkExtension(a.output.file, a.output.to != "" || a.output.json, format.ForFile(a.output.file) != ""); err != nil {
		return err
	}
	if isCompressed(a.output.file) {
		return fmt.Errorf("-o %s: only formulas are compressed; pipe answers through gzip", a.output.file)
	}
	out, err := newReplacement(a.output.file)
	if err != nil {
		return err
	}
	defer out.discard()
	p.replacing = out.target != "" && (out.existed || p.format != "json")
	if err := p.run(out.File, body); err != nil {
		return err
	}
	p.partial = p.partial || p.decided == 0 && p.undecided > 0
	failed := p.shown == 0 && (p.faults > 0 || p.partial)
	switch {
	case failed && (out.existed || p.format != "json"):
		return nil
	case p.partial && out.existed:
		out.target += partialSuffix
		a.note("%s is as it was, since the new output is not whole: that is in %s", a.output.file, out.target)
	}
	return out.commit()
}

// partialSuffix names an output that must not replace a whole one.
const partialSuffix = ".partial"

func (p *printer) run(out *os.File, body func(*printer) error) (err error) {
	if p.format == "xlsx" && isTerminal(out) {
		return errors.New("a workbook is not text: name a file for it with -o")
	}
	p.buffer = bufio.NewWriterSize(out, outputBuffer)
	options := format.WriteOptions{To: p.format, Many: p.many, Stats: p.app.output.stats, PerPage: p.app.output.perPage}
	var sink io.Writer = p.buffer
	if isTerminal(out) {
		options.Styled = os.Getenv("NO_COLOR") == "" && takesEscapes(out)
		sink = terminalWriter{sink, options.Styled && slices.Contains([]string{"", "grid", "rows"}, p.format)}
	}
	p.writer, err = format.NewWriter(sink, options)
	if err != nil {
		return err
	}
	return cmp.Or(body(p), p.writer.Close(), p.buffer.Flush())
}

// writesLinks reports whether the output is for a site where people play the puzzle.
func (p *printer) writesLinks() bool {
	return p.format == "sudokupad" || p.format == "link" || p.format == "fpuzzles"
}

// show prints one answer. Its error means that the output is broken.
func (p *printer) show(answer *format.Answer) error {
	return errors.Join(p.add(answer), p.buffer.Flush())
}

// account takes note of an answer, whether or not it is shown.
func (p *printer) account(answer *format.Answer) {
	p.app.exit.raise(exitFor(answer))
	result := &answer.Result
	switch {
	case answer.Err != nil:
	case result.Status != grid.Unknown:
		p.decided++
	case result.Stopped == grid.Interrupted || answer.Puzzle == nil:
		p.partial = true
	default:
		p.undecided++
	}
}

// cutShort takes note if err says that the run was interrupted, and returns any other.
func (p *printer) cutShort(err error) error {
	if !errors.Is(err, context.Canceled) {
		return err
	}
	p.partial = true
	p.app.exit.raise(exitUnknown)
	return nil
}

// add is show without the flush.
func (p *printer) add(answer *format.Answer) error {
	answer.Word = asFlag
	p.wordUnread(answer)
	p.account(answer)
	p.app.unsolvable = p.app.unsolvable || answer.Result.Status == grid.None
	if answer.Err != nil {
		return p.addFault(answer)
	}
	if p.format != "json" || answer.Result.Status == "" { // a reply in JSON holds its warnings
		if err := p.warn(answer.AllWarnings()); err != nil {
			return err
		}
	}
	if p.replacing && lacksTimetable(answer) {
		return p.addVerdict(answer)
	}
	err := p.writer.Write(*answer)
	if err == nil {
		p.shown++
	} else if _, refused := errors.AsType[*grid.InputError](err); refused {
		p.partial = true
		return p.add(&format.Answer{Entry: format.Entry{Index: answer.Index, Columns: answer.Columns}, Err: err})
	}
	return err
}

// warn shows warnings after the answers that came before them.
func (p *printer) warn(warnings []string) error {
	if len(warnings) == 0 {
		return nil
	}
	if err := p.buffer.Flush(); err != nil {
		return err
	}
	p.app.warn(warnings...)
	return nil
}

// addFault reports an error, and keeps its place in formats with a line a puzzle.
func (p *printer) addFault(answer *format.Answer) error {
	p.faults++
	answer.Err = flagError{answer.Err}
	if p.format != "json" || p.app.output.file != "" {
		if err := p.buffer.Flush(); err != nil {
			return err
		}
		complain(answer.Err)
	}
	if p.format == "json" || p.many && (p.format == "line" || p.format == "table") {
		return p.writer.Write(*answer)
	}
	return nil
}
