// Package format turns bytes into puzzles, and results into text and pictures.
package format

import "github.com/gridsat/gridsat/grid"

// Entry is one puzzle of an input, and what came with it.
type Entry struct {
	Puzzle *grid.Puzzle
	// Index counts the input's puzzles from 1, bad ones too.
	Index int
	// Symbols spells the values 1..n as the input did. Nil means numbers.
	Symbols []string
	// Solution is the answer that the input claims, if it has one.
	Solution grid.Grid
	// Warnings belong on every answer about the puzzle.
	Warnings []string
}

// Answer is an entry with the reply to a question about it.
type Answer struct {
	Entry
	Result grid.Result
	// Err is set, and Result is not, if the entry could not be read or solved.
	Err     error
	Seconds float64
}
