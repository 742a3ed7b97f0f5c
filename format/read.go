package format

import (
	"bufio"
	"errors"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// ReadOptions holds what the user says about an input. The zero value guesses.
type ReadOptions struct {
	// File names the input in messages.
	File string
	// From is the input's format.
	From string
	// Box overrides the default box and any header.
	Box *grid.Box
	// Symbols lists the values in order.
	Symbols string
	// Charset names the encoding of text that is not UTF-8.
	Charset string
}

// Read streams the puzzles of an input. A bad puzzle yields an entry with only
// its Index, and a [*grid.InputError]; reading then goes on.
func Read(r io.Reader, o ReadOptions) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		lines := bufio.NewScanner(r)
		var rows [][]int
		index, latin := 0, false
		for line := 1; lines.Scan(); line++ {
			words := strings.Fields(lines.Text())
			switch {
			case len(words) == 0:
				continue
			case words[0] == "order":
				latin = true
				continue
			case len(words[0]) >= 16:
				side := int(math.Sqrt(float64(len(words[0]))))
				rows = grid.NewGrid(side, side)
				for i := range side * side {
					rows[i/side][i%side] = max(0, strings.IndexByte(lineSymbols, words[0][i]))
				}
			case len(words) > 1:
				row := make([]int, len(words))
				for i, word := range words {
					if row[i], _ = strconv.Atoi(word); latin {
						row[i]++
					}
					row[i] = max(row[i], 0)
				}
				rows = append(rows, row)
			}
			if len(rows) == 0 || len(rows) < len(rows[0]) {
				continue
			}
			index++
			puzzle := &grid.Puzzle{Shape: grid.Square(len(rows)), Givens: rows, Source: grid.Source{File: o.File, Line: line}}
			if rows = nil; latin {
				puzzle.Box = grid.Box{}
			}
			if o.Box != nil {
				puzzle.Box = *o.Box
			}
			err := puzzle.Validate()
			if err != nil {
				puzzle = nil
			}
			if !yield(Entry{Puzzle: puzzle, Index: index}, err) {
				return
			}
		}
		if rows != nil || index == 0 {
			yield(Entry{Index: index + 1}, &grid.InputError{Source: grid.Source{File: o.File}, Err: errors.New("no whole puzzle was found")})
		}
	}
}
