package variant

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/grid"
)

func mustReadPad(t *testing.T, text string) Entry {
	f, err := readPadDrawing("https://sudokupad.app/scl"+compress(text), grid.Source{})
	require.NoError(t, err, text)
	return f
}

const (
	padCells = `ce:[[{v:1},,,],[,,,],[,,,],[,,,{v:'3',pencilMarks:[1]}]]`
	padBoxes = `re:[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]`
	padFour  = padCells + "," + padBoxes
)

func TestLengthen(t *testing.T) {
	for short, long := range map[string]string{
		`{"v":[1]}`:                     `{"v":[1]}`,
		`{ce:[[,,],[],[{v:1},]]}`:       `{"cells":[[{},{},{}],[],[{"value":1},{}]]}`,
		`{r:t,hidden:f,t:'t',d:1,d2:2}`: `{"rounded":true,"hidden":false,"title":"t","duration":1,"d":2}`,
		`{c:#0,c1:#F,c2:123456}`:        `{"color":"#000000","borderColor":"#FFFFFF","backgroundColor":"#123456"}`,
		`{te:'it\'s a:t,,\n'}`:          `{"text":"it's a:t,,\n"}`,
		`{te:"it's \"x\""}`:             `{"text":"it's \"x\""}`,
		`{solution:0123,ct:[0.5,-1]}`:   `{"solution":"0123","center":[0.5,-1]}`,
	} {
		assert.JSONEq(t, long, string(lengthen(short)), short)
	}
}

func TestSudokuPadLinks(t *testing.T) {
	payload := compress(`{id:'x',` + padFour + `,metaData:{title:'Won',solution:1234341243212143},ca:[{v:'title: Lost'},{v:'author: Ann'},{v:'rules: One.'},{v:'rules: Two.'}]}`)
	for _, link := range []string{
		"https://sudokupad.app/scl" + payload,
		"<https://sudokupad.app/ctc" + url.QueryEscape(payload) + "?setting-nogrid=1>",
		"https://app.crackingthecryptic.com/sudoku/scl" + payload,
		"sudokupad.app/?puzzleid=ctc" + payload + "&x=1",
		"scl" + payload,
	} {
		require.True(t, IsSudokuPad(link), link)
		f, err := readPadDrawing(link, grid.Source{})
		require.NoError(t, err)
		p := f.Puzzle
		assert.Equal(t, grid.Square(4), p.Shape)
		assert.Equal(t, grid.Grid{{1, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 3}}, p.Givens)
		assert.Equal(t, []string{"Won", "Ann", "One.\nTwo."}, []string{p.Notes.Title, p.Notes.Author, p.Notes.Prose})
		assert.NoError(t, p.Verify(p.Notes.Solution))
	}
	for _, link := range []string{"https://sudokupad.app/scl4x9abc", "https://sudokupad.app/fpuzN4Ig/scl" + payload, "ctc"} {
		assert.False(t, IsSudokuPad(link), link)
	}
}

func TestSudokuPadLogicAndDrawings(t *testing.T) {
	const pair = `ce:[[0,0],[0,1]]`
	for parts, want := range map[string]struct{ rules, unread []string }{
		`l:[],foglight:[[0,0]],ca:[{` + pair + `,v:'FOW'}]`: {},
		`ca:[{` + pair + `,unique:t,sum:3,v:3}]`:            {rules: []string{"cage 3 at r1c1 r1c2"}},
		`ca:[{` + pair + `,sum:'3'}]`:                       {rules: []string{"sum 3 at r1c1 r1c2"}},
		`ca:[{` + pair + `,unique:t,hidden:t}]`:             {rules: []string{"distinct at r1c1 r1c2"}},
		`metadata:{antiknight:t,antiking:f}`:                {rules: []string{"antiknight"}},
		`ca:[{` + pair + `,unique:t,v:3}]`:                  {[]string{"cage at r1c1 r1c2"}, []string{"the labels of cages"}},
		`ca:[{` + pair + `,v:3}]`:                           {unread: []string{"drawings"}},
		`l:[{wp:[[0.5,0.5],[1.5,0.5]]}]`:                    {unread: []string{"drawings"}},
		`global:['antixv']`:                                 {unread: []string{`the rule "antixv"`}},
		`thermos:[[1]]`:                                     {unread: []string{`the unknown key "thermos"`}},
		`metadata:{rules:['One.','Two.']}`:                  {unread: []string{"prose"}},
	} {
		f := mustReadPad(t, "{"+padFour+","+parts+"}")
		assert.ElementsMatch(t, want.rules, texts(f), parts)
		assert.ElementsMatch(t, want.unread, f.Puzzle.Notes.Unread, parts)
	}
}

func TestSudokuPadShapes(t *testing.T) {
	const margin = `{ce:[[,,],[,{v:2},],[,,]],re:[[[1,1],[1,2],[2,1],[2,2]]],metadata:{solution:'....21.12'}}`
	p := mustReadPad(t, margin).Puzzle
	assert.Equal(t, grid.Shape{Rows: 2, Columns: 2, Values: 2}, p.Shape, "the margin and the outline are left out")
	assert.Equal(t, grid.Grid{{2, 0}, {0, 0}}, p.Givens)
	assert.Equal(t, grid.Grid{{2, 1}, {1, 2}}, p.Notes.Solution)
	assert.Empty(t, p.Notes.Unread)

	p = mustReadPad(t, strings.Replace(margin, "[[,,]", "[[,{v:7},]", 1)).Puzzle
	assert.Equal(t, grid.Unread{"the cells outside the regions"}, p.Notes.Unread)

	p = mustReadPad(t, `{ce:[[,],[,]],metadata:{solution:0110}}`).Puzzle
	assert.Equal(t, grid.Shape{Rows: 2, Columns: 2, Values: 2, Offset: -1}, p.Shape)

	p = mustReadPad(t, `{ce:[[{v:'A'},]],metadata:{norowcol:t}}`).Puzzle
	assert.Equal(t, grid.Shape{Rows: 1, Columns: 2, Values: 9, Free: true}, p.Shape)
	assert.Equal(t, grid.Unread{"givens that are not digits", "the range of digits (taken as 1 to 9)"}, p.Notes.Unread)
}

func TestSudokuPadFaults(t *testing.T) {
	for payload, message := range map[string]string{
		compress("{" + padFour + "}")[:60]:              "cut short",
		compress(`{ce:[[,],[,,]],id:'uneven rows'}`):    "rows of different lengths",
		compress(`{ce:[[,],[,]],re:[[[0,0],[0,2]]]}`):   "outside the drawing",
		compress(`{ce:'a text in place of the cells'}`): "cells cannot be a JSON string",
	} {
		_, err := readPadDrawing("https://sudokupad.app/scl"+payload, grid.Source{File: "p", Line: 3})
		assert.ErrorContains(t, err, message)
		assert.ErrorContains(t, err, "p:3: ")
	}
}

func FuzzSudokuPad(f *testing.F) {
	f.Add("{" + padFour + `,ca:[{ce:[[0,0],[1,1]],unique:t,sum:3}],metadata:{solution:1234341243212143,norowcol:f}}`)
	f.Add(`{"cells":[[{},{"value":0}]],"regions":[[[0,1]]]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := readPadDrawing("scl"+compress(text), grid.Source{}); err == nil {
			require.NoError(t, file.Puzzle.Validate())
		} else {
			require.IsType(t, &grid.InputError{}, err)
		}
	})
}
