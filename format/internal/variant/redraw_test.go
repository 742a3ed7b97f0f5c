package variant

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func assertDrawings(t *testing.T, want string, f Entry) {
	got, err := json.Marshal(f.Puzzle.Notes.Drawings)
	require.NoError(t, err)
	assert.JSONEq(t, want, string(got))
}

func TestSudokuMakerDrawingsAreKept(t *testing.T) {
	const triggers = `{"type":4001,"triggers":[{"cells":[1],"label":"A"}]}`
	const offCentre = `{"type":2000,"lines":[[{"x":0.5,"y":0.5},{"x":1.2,"y":0.5}]]}`
	for constraint, want := range map[string]string{
		`{"type":4000,"cells":[1]}`: `{"negative":["foglight"],"foglight":["R1C2"]}`,
		triggers:                    `{"sudokumaker":[` + triggers + `]}`,
		offCentre:                   `{"sudokumaker":[` + offCentre + `]}`,

		`{"type":2000,"lines":[[{"x":0.5,"y":0.5},{"x":1.5,"y":0.5}]],"style":{"thickness":0.25,"color":"#f00"}}`: `{"line":[{"lines":[["R1C1","R1C2"]],"outlineC":"#f00","width":0.5}]}`,
		`{"type":2001,"cages":[{"value":"6x","cells":[0,2]}]}`:                                                    `{"cage":[{"cells":["R1C1","R2C1"],"value":"6x"}]}`,

		`{"type":2002,"params":[{"type":"ellipse","rx":0.25,"ry":0.25},{"type":"text","text":"?"}],"symbols":[[1,0.5],[0.5,-0.5,1]]}`: `{
			"circle":[{"cells":["R1C1","R1C2"],"width":0.5,"height":0.5}],"text":[{"cells":["R0C1"],"value":"?"}]}`,
	} {
		assertDrawings(t, want, mustReadMaker(t, makerJSON(2, 1, 2, constraint)))
	}
}

func TestSudokuPadDrawingsAreKept(t *testing.T) {
	for parts, want := range map[string]string{
		`foglight:[[0,1]]`:                           `{"negative":["foglight"],"foglight":["R1C2"]}`,
		`cs:50,l:[{wp:[[0.5,0.5],[1.5,0.5]],th:25}]`: `{"line":[{"lines":[["R1C1","R2C1"]],"width":1}]}`,
		`u:[{ct:[0.5,1.5],w:0.8,h:0.8,r:t,c1:#0}]`:   `{"circle":[{"cells":["R1C2"],"outlineC":"#000000","fontC":"#000000","width":0.8,"height":0.8}]}`,
		`o:[{ct:[0.2,0.2],te:7}]`:                    `{"sudokupad":[{"center":[0.2,0.2],"text":7}]}`,
		`ca:[{ce:[[0,0]],unique:t,v:'6x'}]`:          `{"cage":[{"cells":["R1C1"],"value":"6x","outlineC":"#000000","fontC":"#000000"}]}`,
	} {
		assertDrawings(t, want, mustReadPad(t, "{"+padFour+","+parts+"}"))
	}
}

func TestLinksHoldOnlyWhatWasRedrawn(t *testing.T) {
	_, err := AppendLink(nil, mustReadPad(t, "{"+padFour+",foglight:[[0,1]]}"))
	require.NoError(t, err)
	_, err = AppendLink(nil, mustReadPad(t, "{"+padFour+",a:[{wp:[[0.5,0.5],[1.5,0.5]]}]}"))
	assert.ErrorContains(t, err, "cannot hold")
}
