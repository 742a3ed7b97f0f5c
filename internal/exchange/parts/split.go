package parts

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
)

// Split writes count puzzles whose solutions partition those of the entry, and
// last their manifest. The parts have no objective. It refuses a folder that holds
// another split, and removes what it wrote if it fails or ctx ends.
func Split(ctx context.Context, entry format.Entry, count int, folder string) (err error) {
	if count < 1 || count > Max {
		return fmt.Errorf("the number of parts must be from 1 to %d", Max)
	}
	if err := checkVacant(folder); err != nil {
		return err
	}
	puzzle := entry.Puzzle.Clone()
	puzzle.Objective = nil
	cuts, err := cutInto(ctx, puzzle, count)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	m := manifest{Format: manifestFormat, Version: manifestVersion, Digest: Digest(puzzle), Puzzle: puzzle.Document(), Symbols: entry.Symbols}
	// A part is a question about the rules that were read. Merging weighs the others.
	puzzle.Notes = grid.Notes{}
	defer func() {
		if err != nil {
			m.remove(folder)
		}
	}()
	for i, decisions := range cuts {
		m.Parts = append(m.Parts, part{File: fileName(i + 1), Decisions: decisions})
		if err := errors.Join(m.Parts[i].write(folder, narrowed(puzzle, decisions)), ctx.Err()); err != nil {
			return err
		}
	}
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, manifestName), append(data, '\n'), 0o666)
}

// checkVacant protects answers that may have taken a cluster hours.
func checkVacant(folder string) error {
	files, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, file := range files {
		if isOurs(file.Name()) {
			return fmt.Errorf("%s already holds %s: choose another folder, or empty this one", folder, file.Name())
		}
	}
	return nil
}

// write also sets the digest, from the puzzle as a worker will read it.
func (p *part) write(folder string, puzzle *grid.Puzzle) error {
	var text bytes.Buffer
	out, err := format.NewWriter(&text, format.WriteOptions{To: "yaml"})
	if err != nil {
		return err
	}
	if err := errors.Join(out.Write(format.Answer{Entry: format.Entry{Puzzle: puzzle}}), out.Close()); err != nil {
		return err
	}
	for read, err := range format.Read(bytes.NewReader(text.Bytes()), format.ReadOptions{File: p.File, From: "yaml"}) {
		if err != nil {
			return err
		}
		p.Digest = Digest(read.Puzzle)
	}
	return os.WriteFile(filepath.Join(folder, p.File), text.Bytes(), 0o666)
}

// remove is a best effort: the failure that led here is the one to report.
func (m *manifest) remove(folder string) {
	for _, p := range m.Parts {
		_ = os.Remove(filepath.Join(folder, p.File))
	}
	_ = os.Remove(filepath.Join(folder, manifestName))
}

// Files lists the manifest, the parts and the answers that a folder holds.
func Files(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // Merge reports a folder that cannot be read
	for _, entry := range entries {
		if isOurs(entry.Name()) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// isOurs reports whether a name is that of a manifest, a part or an answer.
func isOurs(name string) bool { return name == manifestName || strings.HasPrefix(name, "part-") }
