package variant

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// This file writes SudokuPad's links, and reads back those that hold a drawing of ours.

const padPrefix = "https://sudokupad.app/"

func appendPadAddress(text []byte, format string, payload []byte) []byte {
	return append(text, padPrefix+format+url.QueryEscape(compress(string(payload)))+"\n"...)
}

// AppendPadLink adds a SudokuPad link that holds f-puzzles JSON.
func AppendPadLink(text []byte, f Entry) ([]byte, error) {
	document, err := marshalFPuzzles(f)
	if err != nil {
		return nil, err
	}
	return appendPadAddress(text, "fpuzzles", document), nil
}

// Playable refuses a puzzle that a drawing and its [Legend] cannot convey.
func Playable(p *grid.Puzzle) error {
	const format = "a SudokuPad link"
	switch {
	case p.Extra != nil || p.Objective != nil:
		return cannotHold(p, format, "extra cells or weights")
	case slices.ContainsFunc(Legend(p, nil), func(sentence string) bool { return strings.Contains(sentence, definedElsewhere) }):
		return cannotHold(p, format, "a machine or a long table, which words cannot state")
	}
	for key := range p.Notes.Drawings {
		if !slices.Contains(drawingKeys, key) && key != coloursKey {
			return cannotHold(p, format, "this puzzle's fog or drawings together with its rules")
		}
	}
	return nil
}

// original is the puzzle itself, which gridsat stores under originalKey at the end of its
// own drawings. Sum is a checksum, which shows that nobody has edited the drawing since.
type original struct {
	Sum    string       `json:"sum"`
	Puzzle *grid.Puzzle `json:"puzzle"`
}

const originalKey = `,"gridsat":`

func sumOf(drawing string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(drawing))) }

// AppendDrawnLink adds a link that holds a drawing in SudokuPad's own format. That
// format keeps few rules as logic, so the puzzle itself goes with it.
func AppendDrawnLink(text, drawing []byte, p *grid.Puzzle) ([]byte, error) {
	open := strings.TrimSuffix(string(drawing), "}")
	data, err := json.Marshal(original{sumOf(open), p})
	if err != nil {
		return nil, err
	}
	return appendPadAddress(text, "scl", []byte(open+originalKey+string(data)+"}")), nil
}

// ReadSudokuPad reads the puzzle that [AppendDrawnLink] has put in a link, or else
// the logic in someone else's drawing.
func ReadSudokuPad(link string, source grid.Source) (Entry, error) {
	_, payload, _ := strings.Cut(link, "/scl")
	text, _ := unpack(strings.TrimRight(payload, "> ")) // readPadDrawing reports any fault
	drawing, rest, _ := strings.Cut(text, originalKey)
	var stored struct {
		Sum    string
		Puzzle json.RawMessage
	}
	if json.Unmarshal([]byte(strings.TrimSuffix(rest, "}")), &stored) != nil || stored.Sum != sumOf(drawing) {
		return readPadDrawing(link, source)
	}
	return ReadStored(string(stored.Puzzle), source)
}
