// Package format turns bytes into puzzles, and results into text and pictures.
//
// [Read] guesses the format of its input and streams it. Where an input could
// mean two things, it returns an error that names the option which decides.
// Whatever [NewWriter] writes for a puzzle, Read gives back unchanged.
package format

import (
	"encoding/binary"
	"time"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// read.go and write.go each have a table of formats. The work is done in internal:
// source turns bytes into text or rows of cells, gridtext reads typed and pasted
// grids, variant and iss have the formats that hold rules, and render draws.

// Entry is one puzzle of an input, and what came with it.
type Entry struct {
	Puzzle *grid.Puzzle
	// Pack takes the place of Puzzle for a run of puzzles, if [ReadOptions.Packed] asks for it.
	Pack *Pack
	// Index counts the input's puzzles from 1, bad ones too.
	Index int
	// Symbols spells the values 1..n as the input did. Nil means numbers.
	// Entries may share it, so it must not be changed.
	Symbols []string
	// Solution is the answer that the input claims, if it has one.
	Solution grid.Grid
	// Columns holds the other columns of a puzzle that came from a table.
	Columns []Column
	// Schedule is set if the puzzle is a schedule. Answers then show as timetables.
	Schedule *schedule.Names
	// Warnings belong on every answer about the puzzle.
	Warnings []string

	// boxAssumed says that neither the input nor the options named a box.
	boxAssumed bool
	// unreadIsGuess says that the puzzle's unread parts may well be no rules.
	unreadIsGuess bool
	// skipped is text of unknown meaning that was taken to be harmless, or nil.
	skipped *variant.Part
}

// Column is something that a table says about a puzzle, such as its rating. It has
// the strings Name and Value.
type Column = variant.Column

// Answer is an entry with the reply to a question about it. With no Status and
// no Err, it shows the puzzle itself.
type Answer struct {
	Entry
	Result grid.Result
	// Counted says that the question was a count, so that Result.Count is shown
	// even if the search was cut short.
	Counted bool
	// Listed has every solution that was counted, if they were asked for. Only
	// JSON shows them.
	Listed []grid.Grid
	// Rank is the place of a timetable among alternatives, from 1, or else 0.
	Rank int
	// Err is set, and Result is not, if the entry could not be read or solved.
	Err error
	// Elapsed is how long the reply took. Only JSON shows it.
	Elapsed time.Duration
	// Stamp is nil unless the answer stands apart from the others of its batch.
	Stamp *Stamp

	// Word spells the options that a hint names.
	Word OptionWords

	// asPuzzle says that a new puzzle is being written so that it reads back.
	asPuzzle bool
}

// OptionWords puts an option in a program's own words, such as a flag. Nil stands for
// [grid.Option.String].
type OptionWords func(grid.Option) string

func (word OptionWords) of(name, value string) string {
	if word == nil {
		word = grid.Option.String
	}
	return word(grid.Option{Name: name, Value: value})
}

// Stamp tells which question and puzzle an answer belongs to, where its place in
// the output does not.
type Stamp struct {
	// Picked says that the answers around this one are left out, so that lines and
	// JSON must show the puzzle.
	Picked bool
	// Command and Digest name the question and the puzzle, so that the answer can
	// be merged with others.
	Command, Digest string
	// Rerun lists the parts that a merged answer lacks.
	Rerun []string
}

// Pack is a run of classic 9x9 puzzles that stood bare on lines of their own. Puzzles
// has the [grid.Digits] of each, and Source is where the first stands.
// See [ReadOptions.Packed].
type Pack = variant.Pack

// Unpack returns one puzzle of the entry's Pack, as it would have been read alone.
func (e *Entry) Unpack(i int) Entry {
	source := e.Pack.Source
	source.Line += i
	return Entry{Puzzle: e.Pack.Puzzles[i].Puzzle(source), Index: e.Index + i, boxAssumed: true}
}

// AppendLine adds what the format "line" has for a puzzle with this solution and status.
func AppendLine(text []byte, solution *grid.Digits, status grid.Status) []byte {
	const eightZeros = 0x3030303030303030
	text = append(text, '0'+solution[0])
	for cells := solution[1:]; len(cells) >= 8; cells = cells[8:] {
		text = binary.LittleEndian.AppendUint64(text, binary.LittleEndian.Uint64(cells)+eightZeros)
	}
	if status != grid.Solved {
		text = append(append(text, ' '), status...)
	}
	return append(text, '\n')
}
