package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/child"
	"github.com/gridsat/gridsat/internal/exchange"
)

// trial is one contestant's run on one instance, in a folder of its own.
type trial struct {
	*settings
	instance
	folder string
	// wall and cpu add up the contestant's processes, and peak is their largest.
	wall, cpu time.Duration
	peak      int64
}

// verdict is what a contestant said. Its tags are those of gridsat's JSON.
type verdict struct {
	Status   grid.Status `json:"status"`
	Solution grid.Grid   `json:"solution"`
	Other    grid.Grid   `json:"other"`
	Engine   string      `json:"engine"`
	Error    string      `json:"error"`
}

var errOutOfTime = errors.New("out of time")

func (t *trial) path(name string) string { return filepath.Join(t.folder, name) }

// timed runs a program on what is left of the limit, and returns its output.
func (t *trial) timed(ctx context.Context, words []string) ([]byte, error) {
	// A file, unlike a pipe, does not make the program wait for us.
	out, err := os.Create(t.path("stdout"))
	if err != nil {
		return nil, err
	}
	defer out.Close()
	ctx, cancel := context.WithTimeout(ctx, t.limit-t.wall)
	defer cancel()
	start := time.Now()
	state, err := child.Run(ctx, words, out, os.Stderr)
	t.wall += time.Since(start)
	if err == nil {
		t.cpu += state.UserTime() + state.SystemTime()
		t.peak = max(t.peak, child.PeakMemory(state))
	}
	switch {
	case ctx.Err() != nil:
		return nil, errOutOfTime
	case err != nil:
		return nil, err
	case !state.Exited():
		return nil, errors.New(state.String())
	}
	return os.ReadFile(out.Name())
}

// gridsatWords is a call of gridsat on the instance.
func (t *trial) gridsatWords(command string, flags ...string) ([]string, error) {
	input := t.path("puzzle.txt")
	words := []string{cmp.Or(t.gridsat, "gridsat"), command, input, "--box", t.puzzle.Box.String()}
	return append(words, flags...), writeRows(input, "", t.puzzle.Givens, 0)
}

func (t *trial) runGridsat(ctx context.Context, flags []string) (v verdict, err error) {
	words, err := t.gridsatWords(t.question, flags...)
	if err != nil {
		return v, err
	}
	output, err := t.timed(ctx, append(words, "--json"))
	if err != nil {
		return v, err
	}
	if err := json.Unmarshal(output, &v); err != nil {
		return v, fmt.Errorf("gridsat gave no answer: %w", err)
	}
	if v.Error != "" {
		return v, errors.New(v.Error)
	}
	return v, nil
}

func (t *trial) runSATPeer(ctx context.Context, peer child.Template, exportFlags []string) (verdict, error) {
	v, err := t.askSATPeer(ctx, peer, exportFlags)
	if err != nil || t.question == "solve" || v.Status != grid.Solved {
		return v, err
	}
	solution := t.path("solution.txt")
	if err := writeRows(solution, "", v.Solution, 0); err != nil {
		return v, err
	}
	return t.askSATPeer(ctx, peer, slices.Concat(exportFlags, []string{"--exclude", solution}))
}

// askSATPeer has another process make the formula. A child's peak memory is
// never reported below ours, so ours must stay small.
func (t *trial) askSATPeer(ctx context.Context, peer child.Template, exportFlags []string) (verdict, error) {
	formula, result := t.path("formula.cnf"), t.path("result.txt")
	words, err := t.gridsatWords("export", exportFlags...)
	if err != nil {
		return verdict{}, err
	}
	if state, err := child.Run(ctx, append(words, "-o", formula), nil, os.Stderr); err != nil || !state.Success() {
		return verdict{}, cmp.Or(err, errors.New("the formula could not be exported"))
	}
	answer, err := t.timed(ctx, t.fill(peer, formula, result))
	if err == nil && peer.Has(child.Output) {
		answer, err = os.ReadFile(result)
	}
	if err != nil {
		return verdict{}, err
	}
	return decode(formula, answer)
}

func decode(formula string, answer []byte) (verdict, error) {
	file, err := os.Open(formula)
	if err != nil {
		return verdict{}, err
	}
	defer file.Close()
	header, err := exchange.ReadHeader(file, "")
	if err != nil {
		return verdict{}, err
	}
	result, err := header.Decode(bytes.NewReader(answer), "")
	return verdict{Status: result.Status, Solution: result.Solution, Other: result.Other}, err
}

func (t *trial) fill(peer child.Template, input, output string) []string {
	seconds := int((t.limit + time.Second - 1) / time.Second)
	return peer.Fill(child.Input, input, child.Output, output, "{seed}", strconv.FormatUint(t.seed, 10), "{seconds}", strconv.Itoa(seconds))
}

func (t *trial) runGridPeer(ctx context.Context, peer child.Template) (verdict, error) {
	box, input := t.puzzle.Box, t.path("puzzle.txt")
	if box.Rows == 0 || box.Rows != box.Columns {
		return verdict{}, errors.New("a grid peer's file can only hold square boxes")
	}
	if err := writeRows(input, fmt.Sprintf("%d\n1\n", box.Rows), t.puzzle.Givens, -1); err != nil {
		return verdict{}, err
	}
	output, err := t.timed(ctx, t.fill(peer, input, ""))
	if err != nil {
		return verdict{}, err
	}
	rows := rowsIn(string(output), t.puzzle.Columns)
	if len(rows) < t.puzzle.Rows {
		return verdict{Status: grid.Unknown}, nil
	}
	return verdict{Status: grid.Solved, Solution: rows[len(rows)-t.puzzle.Rows:]}, nil
}

// rowsIn picks the lines that are a row of numbers out of a program's chatter.
func rowsIn(output string, columns int) grid.Grid {
	var rows grid.Grid
	for line := range strings.Lines(output) {
		var row []int
		words := strings.Fields(line)
		for _, word := range words {
			if value, err := strconv.Atoi(word); err == nil {
				row = append(row, value)
			}
		}
		if len(row) == columns && len(words) == columns {
			rows = append(rows, row)
		}
	}
	return rows
}

// check holds the grids that a verdict must come with against the puzzle.
func (v verdict) check(puzzle *grid.Puzzle) error {
	switch v.Status {
	case grid.Unknown, grid.None:
		return nil
	case grid.Solved, grid.Unique:
		return puzzle.Verify(v.Solution)
	case grid.Multiple:
		if v.Solution.Equal(v.Other) {
			return errors.New("its two solutions are the same")
		}
		return errors.Join(puzzle.Verify(v.Solution), puzzle.Verify(v.Other))
	}
	return fmt.Errorf("%q is not a verdict", v.Status)
}
