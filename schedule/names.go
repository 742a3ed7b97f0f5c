package schedule

import (
	"errors"
	"fmt"
	"slices"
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
	// staff, and Stations lists the posts.
	Origins []string `json:"origins,omitempty"`
	// Headcounts has the posts of a roster that do not simply take one person.
	Headcounts []Headcount `json:"headcounts,omitempty"`
	// A box of so many periods by so many stations holds each origin once. Both
	// are 0 for no boxes.
	BoxPeriods  int `json:"box_periods,omitempty"`
	BoxStations int `json:"box_stations,omitempty"`
	// MissingTerms counts the terms, at the end of the puzzle's objective, that have the
	// amount of [Problem.Missing] because the table left their trains out.
	MissingTerms int `json:"missing_terms,omitempty"`

	// asked is the problem that these names were compiled from, if that is at hand.
	asked *Problem
}

// maxNameBytes catches a paragraph that has strayed into a column of names.
const maxNameBytes = 200

// shape is that of the puzzle that the names belong to.
func (n *Names) shape() grid.Shape {
	if n.ByPerson() {
		return grid.Shape{Rows: len(n.Periods), Columns: len(n.Origins), Values: len(n.Stations) + 1, Free: true}
	}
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
	if err := validateList(n.words().station, n.Stations); err != nil {
		return err
	}
	if err := validateList("period", n.Periods); err != nil {
		return err
	}
	if n.Roster() {
		return n.validateRoster()
	}
	if len(n.Headcounts) > 0 {
		return errors.New("a headcount needs a roster: name the staff in origins")
	}
	if periods, stations := len(n.Periods), len(n.Stations); periods*stations*stations > maxTrains {
		return fmt.Errorf("%d stations over %d periods are past the limit of %d possible trains", stations, periods, maxTrains)
	}
	return nil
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
	case n.ByPerson():
		return errors.New("boxes need one person to each post")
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

// Roster reports whether staff go to posts, and not trains to stations.
func (n *Names) Roster() bool { return len(n.Origins) > 0 }

// ByPerson reports whether this is a roster that is not one person to each post. The
// puzzle's columns are then the staff, and its values the posts and [Off].
func (n *Names) ByPerson() bool {
	return n.Roster() && (len(n.Origins) != len(n.Stations) ||
		slices.ContainsFunc(n.Headcounts, func(h Headcount) bool { return h.Min != 1 || h.Max != 1 }))
}

// Columns names the columns of the puzzle.
func (n *Names) Columns() []string {
	if n.ByPerson() {
		return n.Origins
	}
	return n.Stations
}

// Values names the values of the puzzle, from 1 on.
func (n *Names) Values() []string {
	if n.ByPerson() {
		return n.destinations()
	}
	return n.origins()
}

// Origin names a value of the puzzle, counted from 1.
func (n *Names) Origin(value int) string { return n.Values()[value-1] }

func (n *Names) origins() []string {
	if n.Roster() {
		return n.Origins
	}
	return n.Stations
}

func (n *Names) destinations() []string {
	if n.ByPerson() {
		return append(slices.Clip(n.Stations), Off)
	}
	return n.Stations
}

// route is a pair of places in the lists of origins and destinations.
type route struct{ from, to int }

func (n *Names) isRest(r route) bool { return r == n.restOf(r.from) }

// restOf is the route of an origin that rests. In a roster it leads to [Off], one past the
// last post. A roster with one person to each post has no cell for that.
func (n *Names) restOf(from int) route {
	if n.Roster() {
		return route{from, len(n.Stations)}
	}
	return route{from, from}
}

// fact says that a route runs in a period.
func (n *Names) fact(period int, r route) grid.Fact {
	if n.ByPerson() {
		return grid.Fact{Cell: grid.Cell{Row: period, Column: r.from}, Value: r.to + 1}
	}
	return grid.Fact{Cell: grid.Cell{Row: period, Column: r.to}, Value: r.from + 1}
}

// facts has a fact for each of the routes in each of the periods.
func (n *Names) facts(periods []int, routes ...route) []grid.Fact {
	facts := make([]grid.Fact, 0, len(periods)*len(routes))
	for _, period := range periods {
		for _, r := range routes {
			facts = append(facts, n.fact(period, r))
		}
	}
	return facts
}

// routeOf is the route that a value in a column stands for.
func (n *Names) routeOf(column, value int) route {
	if n.ByPerson() {
		return route{column, value - 1}
	}
	return route{value - 1, column}
}

// routes lists every route and rest.
func (n *Names) routes() (routes []route) {
	for from := range n.origins() {
		for to := range n.destinations() {
			routes = append(routes, route{from, to})
		}
	}
	return routes
}

// trainIndex numbers the trains and rests of a schedule from 0.
func (n *Names) trainIndex(period int, r route) int {
	return (period*len(n.origins())+r.from)*(len(n.Stations)+1) + r.to
}

// span lists the places from first on.
func span(first, count int) []int {
	places := make([]int, count)
	for i := range places {
		places[i] = first + i
	}
	return places
}
