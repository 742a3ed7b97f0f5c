package schedule

import "github.com/gridsat/gridsat/grid"

// Timetable is a solution in the planner's terms. Profits are in the units of the
// puzzle's objective, where a cost is negative.
type Timetable struct {
	// Trains[i][j] is the train that reaches station j in period i. In a roster that
	// is laid out [Names.ByPerson], it is what person j does.
	Trains [][]Train
	// Profits has the sum of each period. Total is their sum, less the penalties.
	Profits []int64
	Total   int64
	// Broken lists the rules whose penalties are paid.
	Broken []Breach
	// Imbalance counts the runs over or under even balance, if balance is Nearest.
	Imbalance int
	// Changes counts the trains that are Changed.
	Changes int
	// Empty lists the posts of a roster that have nobody.
	Empty []Vacancy
}

// Train is one cell of a timetable: a train or a rest, or a person on a post or off.
type Train struct {
	// To is From for a station that rests, and empty for a person who is off.
	Period, From, To string
	Rests            bool
	Profit           int64
	// Unpriced marks a train that the table of profits left out. Its Profit is 0, or
	// that of [Problem.Missing].
	Unpriced bool
	// Changed marks a cell that differs from the timetable that was to be kept.
	Changed bool
}

// Breach is a rule that a timetable breaks.
type Breach struct {
	Text   string
	Source grid.Source
	// Times is how often it is broken, and Penalty what that costs in all.
	Times   int
	Penalty int64
}

// Assignments lists the trains that run, or the people on posts, period by period.
func (t Timetable) Assignments() (trains []Train) {
	for _, period := range t.Trains {
		for _, train := range period {
			if !train.Rests {
				trains = append(trains, train)
			}
		}
	}
	return trains
}

// Timetable names and prices a solution of the puzzle that the names belong to.
func (n *Names) Timetable(puzzle *grid.Puzzle, solution grid.Grid) Timetable {
	t := Timetable{Trains: n.trains(solution), Profits: make([]int64, len(solution)), Empty: n.vacancies(solution)}
	objective := puzzle.Objective
	if objective == nil {
		return t
	}
	t.price(objective.Terms, len(objective.Terms)-n.MissingTerms, solution)
	for _, penalty := range objective.Penalties {
		if times := grid.Breaches(penalty.Tallies, solution); times > 0 {
			paid := int64(times) * penalty.Amount
			t.Broken = append(t.Broken, Breach{penalty.Text, penalty.Source, times, paid})
			t.Total -= paid
		}
	}
	for _, goal := range objective.Goals {
		t.Imbalance += grid.Breaches(goal.Tallies, solution)
	}
	for _, cell := range objective.Changes(solution) {
		t.Trains[cell.Row][cell.Column].Changed = true
		t.Changes++
	}
	return t
}

func (n *Names) trains(solution grid.Grid) [][]Train {
	trains := make([][]Train, len(solution))
	for period, values := range solution {
		for column, value := range values {
			r := n.routeOf(column, value)
			train := Train{Period: n.Periods[period], From: n.origins()[r.from], Rests: n.isRest(r)}
			if r.to < len(n.Stations) {
				train.To = n.Stations[r.to]
			}
			trains[period] = append(trains[period], train)
		}
	}
	return trains
}

// price adds up the terms that the solution meets. The first fromTable of them come from
// the table of profits, and a train that has none of those is unpriced.
func (t *Timetable) price(terms []grid.Term, fromTable int, solution grid.Grid) {
	for _, period := range t.Trains {
		for i := range period {
			period[i].Unpriced = len(terms) > 0 && !period[i].Rests
		}
	}
	for i, term := range terms {
		if solution.At(term.Cell) == term.Value {
			train := &t.Trains[term.Cell.Row][term.Cell.Column]
			train.Unpriced = train.Unpriced && i >= fromTable
			train.Profit += term.Amount
			t.Profits[term.Cell.Row] += term.Amount
			t.Total += term.Amount
		}
	}
}
