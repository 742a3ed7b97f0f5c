package variant

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// This file reads what an f-puzzles document holds beside its rules, keeps it, and
// notes what may stand for further rules.

var (
	drawingKeys = []string{"line", "circle", "rectangle", "text", "cage"}
	fogKeys     = []string{"fogofwar", "foglight", "triggereffect"}
	settingKeys = []string{"disabledlogic", "truecandidatesoptions", "highlightConflicts"}

	cellKeys       = []string{"value", "given", "givenPencilMarks", "region", "parity", "c", "cArray", "highlight", "centerPencilMarks", "cornerPencilMarks"}
	placedItemKeys = []string{"cell", "cells", "cloneCells", "lines", "direction", "value", "values", "outlineC", "fontC", "baseC", "width", "height"}
)

const (
	// coloursKey is where [grid.Notes] keeps the colours of cells, by the name of the cell.
	coloursKey = "colours"
	// negativeKey holds, in [grid.Notes], the entry of that list which is only fog.
	negativeKey = "negative"
	// unreadKey is our own. It lists what the original had, and this document does not.
	unreadKey = "gridsatUnread"
	// marksKey is what a drawing of pencil marks names as its constraint.
	marksKey = "givenPencilMarks"
)

// Drawing is a line, a shape, a text or an outline that f-puzzles only shows.
type Drawing struct {
	Cells []string   `json:"cells,omitempty"`
	Lines [][]string `json:"lines,omitempty"`
	Value scalar     `json:"value,omitempty"`

	Fill    scalar  `json:"baseC,omitempty"`
	Outline scalar  `json:"outlineC,omitempty"`
	Ink     scalar  `json:"fontC,omitempty"`
	Width   measure `json:"width,omitempty"`
	Height  measure `json:"height,omitempty"`
	Size    measure `json:"size,omitempty"`
	Angle   measure `json:"angle,omitempty"`

	// Each of these marks the drawing as the picture of a real constraint.
	From     scalar          `json:"fromConstraint,omitempty"`
	IsNew    json.RawMessage `json:"isNewConstraint,omitempty"`
	IsLocked json.RawMessage `json:"isLLConstraint,omitempty"`
	// Ours marks one that gridsat drew, and will draw again.
	Ours bool `json:"gridsat,omitempty"`
}

// measure is written as a number, and read from anything. It only affects looks.
type measure float64

func (m *measure) UnmarshalJSON(data []byte) error {
	_ = json.Unmarshal(bytes.Trim(data, `"`), (*float64)(m)) // what is no number is 0
	return nil
}

func (d Drawing) cellNames() []string { return slices.Concat(d.Cells, slices.Concat(d.Lines...)) }

// keep stores a part of the document, so that it can be written back.
func (r *fReader) keep(key string, value any) {
	data, _ := json.Marshal(value) // it was read from JSON
	if !isSet(data) {
		return
	}
	if r.Puzzle.Notes.Drawings == nil {
		r.Puzzle.Notes.Drawings = map[string]json.RawMessage{}
	}
	r.Puzzle.Notes.Drawings[key] = data
}

// noteCells records the cells that a kind of rule names, so that a drawing
// of that rule can be told from one that stands for no rule in the file.
func (r *fReader) noteCells(kind grid.Kind, names ...string) {
	for _, name := range names {
		r.ruleCells[ruleCell{kind, strings.ToUpper(name)}] = true
	}
}

type ruleCell struct {
	kind grid.Kind
	cell string
}

func (r *fReader) readNotes(cells [][]fCell) {
	notes := &r.Puzzle.Notes
	for _, key := range drawingKeys {
		r.readDrawings(key)
	}
	for _, key := range fogKeys {
		r.keep(key, take[json.RawMessage](r, key))
	}
	colours := map[string]fColours{}
	for _, cell := range r.Puzzle.Cells() {
		if shown := cells[cell.Row][cell.Column].fColours; shown.any() {
			colours[fNames(cell)[0]] = shown
			notes.AddUnread("colours")
		}
	}
	r.keep(coloursKey, colours)
	SetProse(r.Puzzle, take[scalar](r, "ruleset").trimmed())
	for _, part := range take[[]string](r, unreadKey) {
		notes.AddUnread(part)
	}
}

func (r *fReader) readDrawings(key string) {
	kept := r.unenforced[key]
	for _, data := range take[[]json.RawMessage](r, key) {
		var drawing Drawing
		r.check(key, decodeJSON(data, &drawing))
		depicts := r.depicts(drawing)
		if !depicts && !isMetadata(drawing) {
			r.Puzzle.Notes.AddUnread("drawings")
		}
		if !depicts || !drawing.Ours {
			kept = append(kept, data)
		}
	}
	r.keep(key, kept)
}

// isMetadata recognises the cages in which SudokuPad keeps fog and words that are no rules.
func isMetadata(d Drawing) bool {
	return slices.ContainsFunc([]string{"solution:", "title:", "author:", "msgcorrect:", "FOW", "FOGLIGHT"}, func(start string) bool {
		return strings.HasPrefix(string(d.Value), start)
	})
}

// depicts reports a drawing that is tagged as the picture of a rule which the document has.
func (r *fReader) depicts(d Drawing) bool {
	has := func(kind grid.Kind) bool {
		return !slices.ContainsFunc(d.cellNames(), func(name string) bool { return !r.ruleCells[ruleCell{kind, strings.ToUpper(name)}] })
	}
	if d.From == marksKey {
		return has(grid.Allow)
	}
	return slices.ContainsFunc(placedKeys, func(key fKey) bool { return d.mayDepict(key) && has(key.kind) })
}

// mayDepict goes by a drawing's tag. Scripts name their constraints more or less as their keys.
func (d Drawing) mayDepict(key fKey) bool {
	if name := strings.Join(nameWords(string(d.From)), ""); name != "" {
		return name == key.name || name == key.name+"s" || name == key.name+"line" || name+"line" == key.name
	}
	return (isSet(d.IsNew) || isSet(d.IsLocked)) && needsDrawing(key.kind)
}

// leaveUnenforced notes a clue that is no number, such as a cage marked 6x, and keeps it as a drawing.
func (r *fReader) leaveUnenforced(key fKey, item fItem) {
	r.Puzzle.Notes.AddUnread(fmt.Sprintf("the %s marked %.20q", key.name, item.Value))
	drawing, under := Drawing{Cells: item.Cells, Value: item.Value, Ink: "#000000"}, "text"
	switch {
	case key.kind == grid.Cage:
		drawing.Outline, under = "#000000", "cage"
	case item.Cell != "":
		drawing.Cells = []string{item.Cell}
	}
	data, _ := json.Marshal(drawing) // plain data cannot fail
	r.unenforced[under] = append(r.unenforced[under], data)
}

// accountForCells refuses a cell with a key that might make it a given, or give it a rule.
func (r *fReader) accountForCells(data json.RawMessage) {
	var cells [][]json.RawMessage
	_ = json.Unmarshal(data, &cells) // reading the grid reports any fault
	for _, cell := range slices.Concat(cells...) {
		for _, key := range otherKeys(cell, cellKeys...) {
			if label := NewLabel("key", key); label.role != asRemark && !label.IsProgress() {
				r.check("grid", fmt.Errorf(`a cell has the key %.40q, which is not known: mark each clue with "given": true`, key))
			}
		}
	}
	if _, sized := r.keys["size"]; !sized && bytes.Contains(data, []byte(`"value"`)) && !bytes.Contains(data, []byte(`"given"`)) {
		r.check("grid", errors.New(`no cell says whether its value is a clue: mark each clue with "given": true`))
	}
}

// accountForKeys refuses an unknown key that may be a rule. f-puzzles stores no rule as
// text, so a key that holds text is left to [Account].
func (r *fReader) accountForKeys() {
	for _, key := range slices.Sorted(maps.Keys(r.keys)) {
		switch data := r.keys[key]; {
		case slices.Contains(settingKeys, key) || !isSet(data):
		case data[0] == '"':
			r.Beside = append(r.Beside, Part{NewLabel("key", key), TextOf(data), r.Puzzle.Source})
		case r.err == nil:
			r.err = fmt.Errorf("%.40q is not a known rule, and any verdict without it could be wrong", key)
		}
	}
}

// fColours is how a cell is coloured.
type fColours struct {
	Colour    json.RawMessage   `json:"c,omitempty"`
	Colours   []json.RawMessage `json:"cArray,omitempty"`
	Highlight json.RawMessage   `json:"highlight,omitempty"`
}

func (c fColours) all() []json.RawMessage {
	return slices.Concat([]json.RawMessage{c.Colour}, c.Colours, []json.RawMessage{c.Highlight})
}

func (c fColours) any() bool { return slices.ContainsFunc(c.all(), isColour) }

func isColour(colour json.RawMessage) bool {
	return isSet(colour) && string(colour) != "0" && !strings.EqualFold(string(colour), `"#ffffff"`)
}
