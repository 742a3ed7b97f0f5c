// Package parts turns one hard question into a folder of independent ones, and
// their answers back into one. Nothing in an answer is believed unless it carries
// the digest of its part, and no solution unless it passes the checker.
package parts

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gridsat/gridsat/grid"
)

const (
	manifestName    = "manifest.json"
	manifestFormat  = "gridsat-split"
	manifestVersion = 1
)

// Max is the most parts that four digits can number.
const Max = 9999

// manifest holds all that a merge needs, so that only answers have to travel back.
type manifest struct {
	Format  string        `json:"format"`
	Version int           `json:"version"`
	Digest  string        `json:"digest"`
	Puzzle  grid.Document `json:"original"`
	Symbols []string      `json:"symbols,omitempty"`
	Parts   []part        `json:"parts"`
}

type part struct {
	File      string     `json:"file"`
	Digest    string     `json:"digest"`
	Decisions []decision `json:"decisions"`
}

// decision says that a cell, counted from 1, holds a value or does not.
type decision struct {
	Row    int  `json:"row"`
	Column int  `json:"column"`
	Value  int  `json:"value"`
	Holds  bool `json:"holds"`
}

func (d decision) cell() grid.Cell { return grid.Cell{Row: d.Row - 1, Column: d.Column - 1} }

func fileName(number int) string { return fmt.Sprintf("part-%04d.yaml", number) }

// narrowed returns the puzzle with the decisions added.
func narrowed(puzzle *grid.Puzzle, decisions []decision) *grid.Puzzle {
	narrow := puzzle.Clone()
	for _, d := range decisions {
		switch cell := d.cell(); {
		case !d.Holds:
			narrow.Statements = append(narrow.Statements, grid.Statement{
				Text:  fmt.Sprintf("%s is not %d", puzzle.Name(cell), puzzle.Digit(d.Value)),
				Rules: []grid.Rule{{Kind: grid.Forbid, Cells: []grid.Cell{cell}, Values: []int{d.Value}}},
			})
		case narrow.Includes(cell) && narrow.Givens.At(cell) == 0:
			narrow.Givens[cell.Row][cell.Column] = d.Value
		default:
			narrow.Limit(cell, d.Value)
		}
	}
	return narrow
}

// Digest identifies a puzzle by its shape, givens, rules and objective. Wording,
// symbols and the layout of its file do not count.
func Digest(puzzle *grid.Puzzle) string {
	bare, all := *puzzle, grid.Statement{}
	for _, statement := range puzzle.Statements {
		all.Rules = append(all.Rules, statement.Rules...)
	}
	bare.Statements, bare.Notes = []grid.Statement{all}, grid.Notes{}
	data, _ := bare.MarshalJSON() // plain data cannot fail
	return fmt.Sprintf("sha256:%x", sha256.Sum256(data))
}

func readManifest(folder string) (*manifest, *grid.Puzzle, error) {
	source := grid.Source{File: filepath.Join(folder, manifestName)}
	data, err := os.ReadFile(source.File)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("%s has no %s: merge takes the folder that split wrote", folder, manifestName)
	} else if err != nil {
		return nil, nil, err
	}
	m := &manifest{}
	if err := m.decode(data); err != nil {
		return nil, nil, &grid.InputError{Source: source, Err: err}
	}
	puzzle, err := m.Puzzle.Puzzle(source)
	if err == nil && (Digest(puzzle) != m.Digest || !m.whole(puzzle)) {
		err = &grid.InputError{Source: source, Err: errors.New("it has been changed, and its parts no longer make up the puzzle: split again")}
	}
	return m, puzzle, err
}

func (m *manifest) decode(data []byte) error {
	// Another version may differ in any other field, so that is the fault to name.
	err := json.Unmarshal(data, m)
	if (m.Format != manifestFormat || m.Version != manifestVersion) && (err == nil || m.Format != "" && m.Version != 0) {
		return fmt.Errorf("this is %q version %d, and only %q version %d can be read", m.Format, m.Version, manifestFormat, manifestVersion)
	}
	if err != nil {
		return fmt.Errorf("it is not as split wrote it: %w", err)
	}
	return nil
}

// whole reports whether the manifest is as split leaves it.
func (m *manifest) whole(puzzle *grid.Puzzle) bool {
	for i, p := range m.Parts {
		outside := slices.ContainsFunc(p.Decisions, func(d decision) bool { return !puzzle.Includes(d.cell()) })
		if outside || p.File != fileName(i+1) {
			return false
		}
	}
	return (m.Symbols == nil || len(m.Symbols) == puzzle.Values) && partition(m.Parts, 0)
}

// partition reports whether parts that agree on their first decisions, up to a
// depth, are the leaves of a whole tree below those.
func partition(parts []part, depth int) bool {
	if len(parts) == 0 || len(parts[0].Decisions) == depth {
		return len(parts) == 1
	}
	yes := parts[0].Decisions[depth]
	no := yes
	no.Holds = !yes.Holds
	lacks := func(d decision) func(part) bool {
		return func(p part) bool { return len(p.Decisions) == depth || p.Decisions[depth] != d }
	}
	middle := slices.IndexFunc(parts, lacks(yes))
	return middle > 0 && !slices.ContainsFunc(parts[middle:], lacks(no)) &&
		partition(parts[:middle], depth+1) && partition(parts[middle:], depth+1)
}
