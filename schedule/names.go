package schedule

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/gridsat/gridsat/grid"
)

// Names says what the rows, columns and values of a schedule's puzzle stand for.
// With the puzzle, it is all that showing a timetable takes. It is plain data,
// and may be stored as JSON.
type Names struct {
	Periods  []string `json:"periods"`
	Stations []string `json:"stations"`
	// Origins is empty, unless the problem is a duty roster. Then it lists the
	// staff, Stations lists as many posts, and nobody rests.
	Origins []string `json:"origins,omitempty"`
	// A box of so many periods by so many stations holds each origin once. Both
	// are 0 for no boxes.
	BoxPeriods  int `json:"box_periods,omitempty"`
	BoxStations int `json:"box_stations,omitempty"`
}

// maxNameBytes catches a paragraph that has strayed into a column of names.
const maxNameBytes = 200

// shape is that of the puzzle that the names belong to.
func (n *Names) shape() grid.Shape {
	return grid.Shape{Rows: len(n.Periods), Columns: len(n.Stations), Values: len(n.Stations), RowsOnly: true}
}

// Validate reports names that are missing, repeated or too many, and a box that
// does not fit.
func (n *Names) Validate() error {
	if err := n.validateLists(); err != nil {
		return err
	}
	return n.validateBox()
}

// ValidateFor is [Names.Validate] for stored names, which must also fit their
// puzzle's shape. Nil, as for a puzzle that is no schedule, fits any.
func (n *Names) ValidateFor(shape grid.Shape) error {
	if n == nil {
		return nil
	}
	if own := n.shape(); own.Rows != shape.Rows || own.Columns != shape.Columns || own.Values != shape.Values {
		return errors.New("the periods and stations do not match the grid")
	}
	return n.Validate()
}

func (n *Names) validateLists() error {
	if err := validateList("station", n.Stations); err != nil {
		return err
	}
	if err := validateList("period", n.Periods); err != nil {
		return err
	}
	periods, stations := len(n.Periods), len(n.Stations)
	if periods*stations*stations > maxTrains {
		return fmt.Errorf("%d stations over %d periods are past the limit of %d possible trains", stations, periods, maxTrains)
	}
	if !n.roster() {
		return nil
	}
	if len(n.Origins) != stations {
		return fmt.Errorf("a roster needs as many origins as destinations, and there are %d and %d", len(n.Origins), stations)
	}
	return validateList("origin", n.Origins)
}

func validateList(kind string, names []string) error {
	if len(names) == 0 {
		return fmt.Errorf("there are no %ss", kind)
	}
	if len(names) > grid.MaxSide {
		return fmt.Errorf("%d %ss are past the limit of %d", len(names), kind, grid.MaxSide)
	}
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		switch {
		case name == "":
			return fmt.Errorf("one of the %ss has no name", kind)
		case len(name) > maxNameBytes:
			return fmt.Errorf("the name %.20q... is past the limit of %d bytes", name, maxNameBytes)
		case strings.ContainsFunc(name, unicode.IsControl):
			return fmt.Errorf("the name %q holds a control character", name)
		case seen[name]:
			return fmt.Errorf("the %s %q is listed twice", kind, name)
		}
		seen[name] = true
	}
	return nil
}

func (n *Names) validateBox() error {
	box, stations := n.box(), len(n.Stations)
	switch {
	case box == grid.Box{}:
		return nil
	case min(box.Rows, box.Columns) < 1 || max(box.Rows, box.Columns) > grid.MaxSide:
		return errors.New("a box must be at least one period by one station, and fit in the timetable")
	case box.Rows*box.Columns != stations:
		return fmt.Errorf("a %v box does not fit: its periods times its stations must be %d, the number of stations", box, stations)
	case len(n.Periods)%box.Rows != 0:
		return fmt.Errorf("a %v box does not fit: %d periods do not divide into groups of %d", box, len(n.Periods), box.Rows)
	}
	return nil
}

func (n *Names) box() grid.Box { return grid.Box{Rows: n.BoxPeriods, Columns: n.BoxStations} }

func (n *Names) roster() bool { return len(n.Origins) > 0 }

func (n *Names) origins() []string {
	if n.roster() {
		return n.Origins
	}
	return n.Stations
}

// Origin names a value of the puzzle, counted from 1.
func (n *Names) Origin(value int) string { return n.origins()[value-1] }

// route is a pair of places in the lists of origins and stations.
type route struct{ from, to int }

func (n *Names) isRest(r route) bool { return r.from == r.to && !n.roster() }

// span lists the places from first on.
func span(first, count int) []int {
	places := make([]int, count)
	for i := range places {
		places[i] = first + i
	}
	return places
}
