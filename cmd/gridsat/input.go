package main

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
)

// inputFlags say how to read puzzles.
type inputFlags struct {
	options format.ReadOptions
	box     string
}

func (f *inputFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.box, "box", "", "`size` of the boxes, rows x columns (2x3), or none for a Latin square")
}

func (f *inputFlags) check() error {
	if f.box == "" {
		return nil
	}
	box, err := grid.ParseBox(f.box)
	f.options.Box = &box
	return err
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
	for entry, err := range format.Read(reader, options) {
		if !yield(entry, err) {
			return false
		}
	}
	return true
}

// shortestTyped is the length of a 4x4 puzzle.
const shortestTyped = 16

func openInput(input string) (reader io.ReadCloser, name string, err error) {
	if input == "-" {
		return io.NopCloser(os.Stdin), "stdin", nil
	}
	file, err := os.Open(input)
	if errors.Is(err, fs.ErrNotExist) && len(input) >= shortestTyped && strings.Trim(input, ".0123456789") == "" {
		return io.NopCloser(strings.NewReader(input)), "", nil
	}
	return file, input, err
}
