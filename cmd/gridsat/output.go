package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gridsat/gridsat/format"
)

// outputFlags say how to show answers.
type outputFlags struct {
	to, file           string
	json, stats, quiet bool
}

func (f *outputFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.to, "to", "", "output `format`: "+strings.Join(format.Outputs(), ", "))
	flags.BoolVar(&f.json, "json", false, "print one JSON object a puzzle")
	flags.StringVarP(&f.file, "output", "o", "", "write to this `file`, whose extension implies the format")
	flags.BoolVar(&f.stats, "stats", false, "show variables, clauses, conflicts and the time of each phase")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "show no progress or notes")
	cmd.MarkFlagsMutuallyExclusive("to", "json")
	completeWith(cmd, "to", format.Outputs()...)
}

// format is the name of the output format, or "" for the default.
func (f *outputFlags) format() string {
	if f.json {
		return "json"
	}
	return cmp.Or(strings.ToLower(f.to), format.ForFile(f.file))
}

// printer sends answers to their destination, and keeps the exit code.
type printer struct {
	app    *app
	writer format.Writer
	buffer *bufio.Writer
	format string
	many   bool
}

// outputBuffer is what a pipe holds, so that a batch makes few writes.
const outputBuffer = 64 << 10

// print calls body with a printer, and finishes the output.
func (a *app) print(many bool, body func(*printer) error) (err error) {
	out := os.Stdout
	if a.output.file != "" {
		if out, err = os.Create(a.output.file); err != nil {
			return err
		}
		defer out.Close()
	}
	p := &printer{app: a, buffer: bufio.NewWriterSize(out, outputBuffer), format: a.output.format(), many: many}
	p.writer, err = format.NewWriter(p.buffer, format.WriteOptions{
		To: a.output.format(), Many: many, Stats: a.output.stats,
		Styled: isTerminal(out) && os.Getenv("NO_COLOR") == "",
	})
	if err != nil {
		return err
	}
	return errors.Join(body(p), p.writer.Close(), p.buffer.Flush())
}

// show prints one answer. Its error means that the output is broken.
func (p *printer) show(answer *format.Answer) error {
	return errors.Join(p.add(answer), p.buffer.Flush())
}

// add is show without the flush.
func (p *printer) add(answer *format.Answer) error {
	p.app.exit.raise(exitFor(answer))
	if p.format != "json" && (answer.Err != nil || len(answer.AllWarnings()) > 0) {
		if err := p.buffer.Flush(); err != nil {
			return err
		}
		for _, warning := range answer.AllWarnings() {
			p.app.note("warning: %s", warning)
		}
		if answer.Err != nil {
			fmt.Fprintln(os.Stderr, "gridsat:", answer.Err)
			// Line N of a batch answers puzzle N, even a bad one.
			if p.format != "line" || !p.many {
				return nil
			}
		}
	}
	return p.writer.Write(*answer)
}

// note tells the user something that is not the answer.
func (a *app) note(layout string, args ...any) {
	if !a.output.quiet {
		fmt.Fprintf(os.Stderr, layout+"\n", args...)
	}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
