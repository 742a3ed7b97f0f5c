package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/setter"
)

// instance is a puzzle as every contestant gets it.
type instance struct {
	puzzle *grid.Puzzle
	file   string
	index  int
	// shuffle counts from 1. 0 is the puzzle as it stands in its file.
	shuffle int
}

func (i instance) String() string {
	return fmt.Sprintf("%s #%d shuffle %d", i.file, i.index, i.shuffle)
}

// instances reads everything first, so that a bad file cannot end a long run.
func (s *settings) instances(paths []string) ([]instance, error) {
	var all []instance
	for _, path := range paths {
		files, err := filesOf(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if all, err = s.appendFile(all, file); err != nil {
				return nil, err
			}
		}
	}
	if len(all) == 0 {
		return nil, errors.New("there are no puzzles")
	}
	return all, nil
}

// filesOf lists a folder's files, less its notes.
func filesOf(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	var files []string
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && name[0] != '.' && !notes[filepath.Ext(name)] {
			files = append(files, filepath.Join(path, name))
		}
	}
	return files, err
}

// notes has the extensions of the files in a folder that are not puzzles.
var notes = map[string]bool{".md": true, ".tsv": true, ".solution": true}

func (s *settings) appendFile(all []instance, name string) ([]instance, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for entry, err := range format.Read(file, format.ReadOptions{File: name}) {
		if err != nil {
			return nil, err
		}
		puzzle := entry.Puzzle
		if !puzzle.Plain() || len(puzzle.Statements) > 0 {
			return nil, &grid.InputError{Source: puzzle.Source, Err: errors.New("only square puzzles with givens alone can be timed")}
		}
		if s.shuffles == 0 {
			all = append(all, instance{puzzle, name, entry.Index, 0})
		}
		for draw := 1; draw <= s.shuffles; draw++ {
			shuffled, err := setter.NewShuffle(puzzle, s.seed, uint64(draw)).Puzzle(puzzle)
			if err != nil {
				return nil, err
			}
			all = append(all, instance{shuffled, name, entry.Index, draw})
		}
	}
	return all, nil
}

// writeRows writes a grid as rows of numbers, under a header.
func writeRows(name, header string, g grid.Grid, blank int) error {
	text := []byte(header)
	for _, row := range g {
		for _, value := range row {
			if value == 0 {
				value = blank
			}
			text = append(strconv.AppendInt(text, int64(value), 10), '\t')
		}
		text[len(text)-1] = '\n'
	}
	return os.WriteFile(name, text, 0o600)
}
