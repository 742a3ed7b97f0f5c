package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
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
func (f *inputFlags) entries(inputs []string) iter.Seq2[format.Entry, error] {
	if len(inputs) == 0 {
		inputs = []string{"-"}
	}
	return func(yield func(format.Entry, error) bool) {
		for _, input := range inputs {
			if !f.read(input, yield) {
				return
			}
		}
	}
}

func (f *inputFlags) read(input string, yield func(format.Entry, error) bool) (more bool) {
	options := f.options
	reader, name, err := openInput(input)
	if err != nil {
		return yield(format.Entry{}, err)
	}
	defer reader.Close()
	options.File = name
	var last error
	count := 0
	for entry, err := range format.Read(reader, options) {
		count, last = entry.Index, err
		if f.pick == entry.Index {
			return yield(entry, err)
		}
		if f.pick == 0 && !yield(entry, err) {
			return false
		}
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
func (f inputFlags) solutions(input string, current *format.Entry) iter.Seq2[format.Entry, error] {
	f.options.Like = current
	pick := f.pick
	if f.pick = 0; pick == 0 {
		return f.entries([]string{input})
	}
	return func(yield func(format.Entry, error) bool) {
		var last format.Entry
		var lastErr error
		for last, lastErr = range f.entries([]string{input}) {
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
		if isTerminal(os.Stdin) {
			fmt.Fprintf(os.Stderr, "Type or paste puzzles, then press %s.\n", endOfInput())
		}
		return io.NopCloser(os.Stdin), "stdin", nil
	}
	info, err := os.Stat(input)
	switch {
	case err != nil && isTyped(input):
		return io.NopCloser(strings.NewReader(input)), "", nil
	case err == nil && info.IsDir():
		err = fmt.Errorf("this is a folder: name the files in it, as in %s", filepath.Join(input, "*"))
	case err == nil:
		reader, err = os.Open(input)
	}
	if err != nil {
		return nil, input, &grid.InputError{Source: grid.Source{File: input}, Err: withoutPath(err)}
	}
	return reader, input, nil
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
