package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
)

// inputFlags say how to read puzzles.
type inputFlags struct {
	options format.ReadOptions
	box     string
	pick    int
	// impliedFrom says that options.From is not from the flag --from.
	impliedFrom bool
	// readingTime is what the latest entry took, under --timeout.
	readingTime time.Duration
}

func (f *inputFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.box, "box", "", "`size` of the boxes, rows x columns (2x3), or none for a Latin square")
	flags.StringVar(&f.options.From, "from", "", "input `format`, if the guess is wrong: "+strings.Join(format.Inputs(), ", "))
	flags.StringVar(&f.options.Symbols, "symbols", "", "the `values` in order, such as 0-F, WORD or red,green")
	flags.StringVar(&f.options.Charset, "charset", "", "`encoding` of text that is not UTF-8, such as windows-1252 or gbk")
	flags.Func("pick", "take only puzzle `N` of each input, counted from 1", func(text string) (err error) {
		if f.pick, err = strconv.Atoi(text); err != nil || f.pick < 1 {
			return errors.New("puzzles are counted from 1")
		}
		return nil
	})
	completeWith(cmd, "from", format.Inputs()...)
	f.addScheduleFlags(cmd)
	addVariantFlags(cmd, &f.options.Variant)
}

func (f *inputFlags) check() error {
	if f.box != "" {
		box, err := grid.ParseBox(f.box)
		if err != nil {
			return fmt.Errorf("--box: %w", err)
		}
		f.options.Box = &box
	}
	return errors.Join(f.options.Validate(), f.checkScheduleFlags())
}

// entries streams the puzzles of every input, in order.
func (a *app) entries(ctx context.Context, inputs []string) iter.Seq2[format.Entry, error] {
	return a.input.entries(ctx, inputs, a.search.timeout)
}

// errReadingTime is for an input that --timeout stopped before a puzzle was whole.
var errReadingTime = errors.New("the input was not read to its end")

func (f *inputFlags) entries(ctx context.Context, inputs []string, timeout time.Duration) iter.Seq2[format.Entry, error] {
	return func(yield func(format.Entry, error) bool) {
		if len(inputs) == 0 {
			inputs = []string{f.defaultInput(ctx)}
		}
		for _, input := range inputs {
			if !f.read(ctx, input, timeout, yield) {
				return
			}
		}
	}
}

func (f *inputFlags) read(ctx context.Context, input string, timeout time.Duration, yield func(format.Entry, error) bool) (more bool) {
	options := f.options
	reader, name, err := openInput(input)
	if err != nil {
		return yield(format.Entry{}, err)
	}
	defer reader.Close()
	options.File = name
	clock, timed := newReadingClock(ctx, reader, timeout)
	clock.resume()
	defer clock.pause()
	var last error
	count := 0
	for entry, err := range format.ReadContext(timed, clock, options) {
		count, last, f.readingTime = entry.Index, err, clock.lap()
		switch {
		case err != nil && ctx.Err() != nil:
			yield(format.Entry{}, ctx.Err())
			return false
		case err != nil && timed.Err() != nil:
			return yield(format.Entry{Index: entry.Index}, &grid.InputError{Source: grid.Source{File: name}, Err: errReadingTime})
		case f.pick == entry.Index:
			return yield(entry, err)
		case f.pick == 0 && !yield(entry, err):
			return false
		}
		clock.resume()
	}
	if f.pick == 0 {
		return true
	}
	// A last error may be why the input ended early.
	missing := fmt.Errorf("--pick %d: the input ends with puzzle %d", f.pick, count)
	if last != nil {
		missing = fmt.Errorf("%w, which is bad: %w", missing, last)
	}
	return yield(format.Entry{}, &grid.InputError{Source: grid.Source{File: name}, Err: missing})
}

// solutions streams the grids that answer puzzles, each in the symbols of the
// puzzle that current points to. With --pick, a lone grid answers that puzzle.
func (f inputFlags) solutions(ctx context.Context, input string, current *format.Entry) iter.Seq2[format.Entry, error] {
	f.options.Like = current
	pick := f.pick
	if f.pick = 0; pick == 0 {
		return f.entries(ctx, []string{input}, 0)
	}
	return func(yield func(format.Entry, error) bool) {
		var last format.Entry
		var lastErr error
		for last, lastErr = range f.entries(ctx, []string{input}, 0) {
			if last.Index == pick {
				break
			}
		}
		if last.Index == pick || last.Index <= 1 {
			yield(last, lastErr)
		}
	}
}

func openInput(input string) (reader io.ReadCloser, name string, err error) {
	if input == "-" {
		if err := disk.willRead(input); err != nil {
			return nil, "stdin", err
		}
		if isTerminal(os.Stdin) {
			fmt.Fprintf(os.Stderr, "Type or paste puzzles, then press %s.\n", endOfInput())
		}
		return io.NopCloser(stdin), "stdin", nil
	}
	info, err := os.Stat(input)
	switch {
	case err != nil && isTyped(input):
		return io.NopCloser(strings.NewReader(input)), "", nil
	case err == nil && info.IsDir():
		err = fmt.Errorf("this is a folder: name the files in it, as in %s", filepath.Join(input, "*"))
	case err == nil:
		reader, err = disk.Open(input)
	}
	if err != nil {
		return nil, input, &grid.InputError{Source: grid.Source{File: input}, Err: withoutPath(err)}
	}
	return reader, input, nil
}

// mayStall reports whether an input is a pipe or a terminal, whose writer may wait
// for an answer before it sends more.
func mayStall(inputs []string) bool {
	return len(inputs) == 0 && mayStall([]string{"-"}) || slices.ContainsFunc(inputs, func(input string) bool {
		info, err := os.Stat(input)
		if input == "-" {
			info, err = os.Stdin.Stat()
		}
		return err == nil && !info.Mode().IsRegular()
	})
}

// readsTerminal reports whether puzzles are typed or pasted as the command runs.
func readsTerminal(inputs []string) bool {
	return (len(inputs) == 0 || slices.Contains(inputs, "-")) && isTerminal(os.Stdin)
}

// endOfInput names the keys that end what is typed at a terminal.
func endOfInput() string {
	if runtime.GOOS == "windows" {
		return "Ctrl-Z and Enter"
	}
	return "Ctrl-D"
}

// withoutPath leaves the cause of a file's error, for a message that names the file itself.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// shortestTyped is a little under the length of a 4x4 puzzle, so that a slip in
// one is reported as such.
const shortestTyped = 12

// isTyped tells a puzzle or a link, even a faulty one, from the name of a missing file.
func isTyped(input string) bool {
	if strings.Contains(input, "://") || format.IsInline(input) || strings.ContainsAny(input, "\n[{") {
		return true
	}
	letters := 0
	for _, c := range input {
		if unicode.IsLetter(c) && c != 'x' && c != 'X' {
			letters++
		}
	}
	length, extension := utf8.RuneCountInString(input), strings.TrimPrefix(filepath.Ext(input), ".")
	named := len(extension) > 1 && strings.Trim(extension, "abcdefghijklmnopqrstuvwxyz") == "" && strings.Count(input, ".") <= 2
	const longestName = 80
	return length >= shortestTyped && !named && (2*letters < length || length > longestName && !strings.Contains(input, "/") || strings.Count(input, ".") > 3 && !strings.Contains(input, "/"))
}
