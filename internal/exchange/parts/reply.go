package parts

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// The commands whose answers can be merged.
const (
	solveCommand = "solve"
	checkCommand = "check"
	countCommand = "count"
)

// Commands lists those whose answers can be merged. Each asks more than the last.
var Commands = []string{solveCommand, checkCommand, countCommand}

// reply is the JSON answer about a part.
type reply struct {
	Command  string      `json:"command"`
	Digest   string      `json:"digest"`
	Status   grid.Status `json:"status"`
	Solution grid.Grid   `json:"solution"`
	Other    grid.Grid   `json:"other"`
	Count    *uint64     `json:"count"`
	Engine   string      `json:"engine"`
	Seconds  float64     `json:"seconds"`
	// Extras belongs to Solution, and the two fields after it to Other.
	grid.Extras
	OtherExtra   map[string]grid.Grid `json:"other_extra"`
	OtherRegions grid.Grid            `json:"other_regions"`
}

// meaning is what a status says of a part.
type meaning struct {
	commands []string
	// fewest and most bound the number of solutions that come with it.
	fewest, most int
	// complete: the part has no solutions but those shown or counted.
	complete bool
}

var meanings = map[grid.Status]meaning{
	grid.None:     {[]string{solveCommand, checkCommand}, 0, 0, true},
	grid.Solved:   {[]string{solveCommand}, 1, 1, false},
	grid.Unique:   {[]string{checkCommand}, 1, 1, true},
	grid.Multiple: {[]string{checkCommand}, 2, 2, false},
	grid.Exact:    {[]string{countCommand}, 0, 0, true},
	grid.AtLeast:  {[]string{countCommand}, 0, 0, false},
	grid.Unknown:  {Commands, 0, 1, false},
}

var errNoAnswer = errors.New("there is no answer")

// readReply looks for part-0001.yaml.answer, and then for part-0001.answer.
func (p *part) readReply(folder string, puzzle *grid.Puzzle) (*reply, error) {
	data, err := os.ReadFile(filepath.Join(folder, p.File+".answer"))
	if errors.Is(err, fs.ErrNotExist) {
		data, err = os.ReadFile(filepath.Join(folder, strings.TrimSuffix(p.File, ".yaml")+".answer"))
	}
	r := &reply{}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errNoAnswer
	case err != nil:
		return nil, err
	case json.Unmarshal(data, r) != nil:
		return nil, errors.New("the answer is cut short, or is not one object of JSON")
	case r.Status == "error":
		return nil, errors.New("the answer is an error")
	case r.Digest != p.Digest:
		return nil, errors.New("the answer is not about this part")
	}
	if err := r.joinExtras(puzzle.Shape); err != nil {
		return nil, fmt.Errorf("the answer's solution is wrong: %w", err)
	}
	return r, r.verify(narrowed(puzzle, p.Decisions))
}

func (r *reply) joinExtras(shape grid.Shape) (err error) {
	if r.Solution != nil {
		r.Solution, err = shape.Join(r.Solution, r.Extras)
	}
	if r.Other != nil && err == nil {
		r.Other, err = shape.Join(r.Other, grid.Extras{Extra: r.OtherExtra, Regions: r.OtherRegions})
	}
	return err
}

func (r *reply) verify(puzzle *grid.Puzzle) error {
	m, solutions := meanings[r.Status], r.solutions()
	uncounted := r.Command == countCommand && r.Count == nil
	repeated := len(solutions) == 2 && r.Solution.Equal(r.Other)
	if !slices.Contains(m.commands, r.Command) || len(solutions) < m.fewest || len(solutions) > m.most || uncounted || repeated {
		return fmt.Errorf("the answer is not one that %q gives", r.Command)
	}
	for _, solution := range solutions {
		if err := puzzle.Verify(solution); err != nil {
			return fmt.Errorf("the answer's solution is wrong: %w", err)
		}
	}
	return nil
}

func (r *reply) solutions() []grid.Grid {
	return slices.DeleteFunc([]grid.Grid{r.Solution, r.Other}, func(g grid.Grid) bool { return g == nil })
}

// found is the number of solutions that the part is known to have.
func (r *reply) found() uint64 {
	if r.Command == countCommand {
		return *r.Count
	}
	return uint64(len(r.solutions()))
}
