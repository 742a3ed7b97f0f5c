package exchange

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/gridsat/gridsat/encode"
	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/sat"
	"github.com/gridsat/gridsat/schedule"
)

// A formula's comments start with versionMark and the version. Those that start
// with dataMark join up into one JSON object, a storedHeader.
const (
	versionMark   = "gridsat-formula "
	headerVersion = "1"
	dataMark      = "gridsat: "
	// dataWidth keeps a comment well under the 255 characters of old LP readers.
	dataWidth = 200
	// maxHeader holds the map of [encode.MaxOpen] candidates, and the profits of
	// the largest schedule.
	maxHeader = 256 << 20
)

// Header is what a formula's comments say: all that decoding takes.
type Header struct {
	Entry format.Entry

	format sat.Format
	// extent is that of the file as it was written. Its Rows is 0 if that is not recorded.
	extent sat.Extent
	// extended says that the user has added to the file, and extent is then its own.
	extended   bool
	decoder    *encode.Map
	excluded   grid.Grid
	refutation string
	bound      int64
	pricing    *pricing
}

// pricing says that a model whose cost a solver reports as o earns
// Base + (Top - o) / Scale.
type pricing struct {
	Base  int64 `json:"base"`
	Top   int64 `json:"top"`
	Scale int64 `json:"scale"`
}

type storedHeader struct {
	Format    sat.Format      `json:"format"`
	Variables int             `json:"variables"`
	Rows      int             `json:"rows,omitempty"`
	Puzzle    grid.Document   `json:"puzzle"`
	Symbols   []string        `json:"symbols,omitempty"`
	Schedule  *schedule.Names `json:"schedule,omitempty"`
	Fixed     grid.Grid       `json:"fixed"`
	// Open has, for each cell with variables, its row and column counted from 1,
	// and then the values that the next variables stand for.
	Open       [][]int16 `json:"open,omitempty"`
	Excluded   grid.Grid `json:"excluded,omitempty"`
	Refutation string    `json:"refutation,omitempty"`
	Bound      int64     `json:"bound,omitempty"`
	Pricing    *pricing  `json:"pricing,omitempty"`
}

func (h *Header) fileOptions() sat.FileOptions {
	options := sat.FileOptions{Format: h.format, Shown: len(h.decoder.Candidates), Name: func(v sat.Var) string {
		c := h.decoder.Candidates[v]
		return fmt.Sprintf("x_%d_%d_%d", c.Row+1, c.Column+1, c.Value)
	}}
	if objective := h.Entry.Puzzle.Objective; objective != nil {
		options.Decimals, options.Minimise = objective.Decimals, objective.Cost
	}
	return options
}

func (h *Header) comments() ([]string, error) {
	stored := storedHeader{
		Format: h.format, Variables: h.extent.Vars, Rows: h.extent.Rows,
		Puzzle: h.Entry.Puzzle.Document(), Symbols: h.Entry.Symbols, Schedule: h.Entry.Schedule,
		Fixed: h.decoder.Fixed, Excluded: h.excluded, Refutation: h.refutation, Bound: h.bound, Pricing: h.pricing,
	}
	for i, c := range h.decoder.Candidates {
		if i == 0 || c.Cell() != h.decoder.Candidates[i-1].Cell() {
			stored.Open = append(stored.Open, []int16{c.Row + 1, c.Column + 1})
		}
		last := &stored.Open[len(stored.Open)-1]
		*last = append(*last, c.Value)
	}
	data, err := json.Marshal(stored)
	if err != nil {
		return nil, err
	}
	comments := []string{versionMark + headerVersion, "Keep these comments: gridsat decode FORMULA ANSWER reads them."}
	for chunk := range slices.Chunk(inert(data), dataWidth) {
		comments = append(comments, dataMark+string(chunk))
	}
	return comments, nil
}

// inert escapes, in compact JSON, what could only be in a string and might not
// survive in a comment: spaces, anything but ASCII, and the "--" that starts an
// option for CaDiCaL.
func inert(data []byte) []byte {
	escaped := make([]byte, 0, len(data))
	var previous rune
	for _, r := range string(data) {
		if r > ' ' && r < unicode.MaxASCII && (r != '-' || previous != '-') {
			escaped = append(escaped, byte(r))
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				escaped = fmt.Appendf(escaped, `\u%04x`, unit)
			}
		}
		previous = r
	}
	return escaped
}

// ReadHeader reads the comments at the top of an exported formula, and looks in
// the rest for additions. Its error is a [*grid.InputError].
func ReadHeader(r io.Reader, file string) (*Header, error) {
	source := grid.Source{File: file}
	body := bufio.NewReader(r)
	data, err := readData(body)
	if err != nil {
		return nil, &grid.InputError{Source: source, Err: err}
	}
	var stored storedHeader
	var header *Header
	if err = json.Unmarshal(data, &stored); err == nil {
		header, err = stored.load()
	}
	if err != nil {
		return nil, &grid.InputError{Source: source, Err: fmt.Errorf("the formula's comments are damaged or cut short: %w", err)}
	}
	header.Entry.Puzzle.Source = source
	found, err := sat.Measure(body, header.format)
	if err != nil {
		return nil, &grid.InputError{Source: source, Err: err}
	}
	written := header.extent
	header.extended = found.Vars > written.Vars || written.Rows > 0 && found.Rows > written.Rows
	header.extent.Vars = max(written.Vars, found.Vars)
	return header, nil
}

var errNotOurs = errors.New("this is not a formula from gridsat export, or its comments were removed")

// readData leaves r at the first line that is not a comment.
func readData(r *bufio.Reader) ([]byte, error) {
	var data []byte
	ours := false
	for {
		if next, err := r.Peek(1); err != nil || !strings.ContainsAny(string(next), "c*\\ \t\r\n") {
			break
		}
		line, err := readShort(r)
		if err != nil {
			return nil, err
		}
		comment := strings.TrimSpace(strings.TrimLeft(strings.TrimSpace(line), `c*\`))
		if version, found := strings.CutPrefix(comment, versionMark); found {
			if version != headerVersion {
				return nil, fmt.Errorf("the formula has format version %.20q, and this gridsat reads version %s", version, headerVersion)
			}
			ours = true
		} else if chunk, found := strings.CutPrefix(comment, dataMark); found {
			if data = append(data, chunk...); len(data) > maxHeader {
				return nil, fmt.Errorf("the formula's comments are past the limit of %d MiB", maxHeader>>20)
			}
		}
	}
	if !ours {
		return nil, errNotOurs
	}
	return data, nil
}

// readShort reads a line. One too long to be ours comes back empty.
func readShort(r *bufio.Reader) (string, error) {
	line, long, err := r.ReadLine()
	for long && err == nil {
		line = nil
		_, long, err = r.ReadLine()
	}
	return string(line), err
}

func (s *storedHeader) load() (*Header, error) {
	puzzle, err := s.Puzzle.Puzzle(grid.Source{})
	if err != nil {
		return nil, err
	}
	decoder, err := s.loadMap(puzzle)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(s.Format.Validate(), s.checkNames(puzzle)); err != nil {
		return nil, err
	}
	if s.Excluded != nil {
		if err := puzzle.Verify(s.Excluded); err != nil {
			return nil, fmt.Errorf("the excluded grid is not a solution: %w", err)
		}
	}
	return &Header{
		Entry:  format.Entry{Puzzle: puzzle, Index: 1, Symbols: s.Symbols, Schedule: s.Schedule},
		format: s.Format, extent: sat.Extent{Vars: s.Variables, Rows: s.Rows}, decoder: decoder,
		excluded: s.Excluded, refutation: s.Refutation, bound: s.Bound, pricing: s.Pricing,
	}, nil
}

func (s *storedHeader) loadMap(puzzle *grid.Puzzle) (*encode.Map, error) {
	fixed := grid.Puzzle{Shape: puzzle.Shape, Givens: s.Fixed}
	if err := fixed.Validate(); err != nil {
		return nil, err
	}
	decoder := &encode.Map{Fixed: s.Fixed}
	for _, open := range s.Open {
		if len(open) < 2 || !puzzle.Includes(grid.Cell{Row: int(open[0]) - 1, Column: int(open[1]) - 1}) {
			return nil, errors.New("the map names a cell that the puzzle lacks")
		}
		for _, value := range open[2:] {
			decoder.Candidates = append(decoder.Candidates, encode.Candidate{Row: open[0] - 1, Column: open[1] - 1, Value: value})
		}
	}
	if s.Variables < len(decoder.Candidates) || s.Variables > sat.MaxClauses {
		return nil, fmt.Errorf("the formula cannot have %d variables", s.Variables)
	}
	return decoder, nil
}

func (s *storedHeader) checkNames(puzzle *grid.Puzzle) error {
	if s.Symbols != nil && len(s.Symbols) != puzzle.Values {
		return errors.New("the symbols do not match the values")
	}
	return s.Schedule.ValidateFor(puzzle.Shape)
}
