package setter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/grid"
)

// move maps a cell to its image. last is the bottom right cell.
type move func(cell, last grid.Cell) grid.Cell

func mirror(c, last grid.Cell) grid.Cell {
	return grid.Cell{Row: c.Row, Column: last.Column - c.Column}
}
func flip(c, last grid.Cell) grid.Cell        { return grid.Cell{Row: last.Row - c.Row, Column: c.Column} }
func transpose(c, _ grid.Cell) grid.Cell      { return grid.Cell{Row: c.Column, Column: c.Row} }
func halfTurn(c, last grid.Cell) grid.Cell    { return mirror(flip(c, last), last) }
func quarterTurn(c, last grid.Cell) grid.Cell { return mirror(transpose(c, last), last) }

type symmetry struct {
	name    string
	aliases []string
	moves   []move
}

var symmetries = []symmetry{
	{"none", []string{""}, nil},
	{"rotate180", []string{"rotational", "180"}, []move{halfTurn}},
	{"rotate90", []string{"90"}, []move{quarterTurn}},
	{"mirror", nil, []move{mirror}},
	{"flip", nil, []move{flip}},
	{"diagonal", nil, []move{transpose}},
	{"dihedral", nil, []move{quarterTurn, mirror}},
}

// Symmetries lists the names that [Goal.Symmetry] takes.
func Symmetries() []string {
	names := make([]string, len(symmetries))
	for i, s := range symmetries {
		names[i] = s.name
	}
	return names
}

// orbits groups the cells that the named symmetry maps onto each other.
func orbits(shape grid.Shape, name string) ([][]grid.Cell, error) {
	which := slices.IndexFunc(symmetries, func(s symmetry) bool { return s.name == name || slices.Contains(s.aliases, name) })
	if which < 0 {
		return nil, fmt.Errorf("%q is not a symmetry: choose from %s", name, strings.Join(Symmetries(), ", "))
	}
	var all [][]grid.Cell
	seen, last := map[grid.Cell]bool{}, grid.Cell{Row: shape.Rows - 1, Column: shape.Columns - 1}
	for _, first := range shape.Cells() {
		var orbit []grid.Cell
		for queue := []grid.Cell{first}; len(queue) > 0; queue = queue[1:] {
			cell := queue[0]
			if !shape.Has(cell) {
				return nil, fmt.Errorf("the grid itself does not have the symmetry %s", name)
			}
			if seen[cell] {
				continue
			}
			seen[cell], orbit = true, append(orbit, cell)
			for _, image := range symmetries[which].moves {
				queue = append(queue, image(cell, last))
			}
		}
		if orbit != nil {
			all = append(all, orbit)
		}
	}
	return all, nil
}
