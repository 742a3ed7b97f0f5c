package oracle

import (
	"iter"
	"slices"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// Worth is what the manual's words make of a solution.
type Worth struct {
	Profit  int64
	Changes int
	// Rank orders solutions. Less is better.
	Rank []int64
}

// Judge prices a timetable, if it is valid. It shares nothing with Compile. The rules,
// and the sum of their penalties, are left to Audit, which shares nothing with it either.
func Judge(p *schedule.Problem, plan *schedule.Plan, g grid.Grid) (w Worth, valid bool) {
	balanced := p.Balance == schedule.Even || p.Balance == "" && !p.ByPerson()
	if balanced && !even(p, g) || !staffed(p, g) || !boxed(p, g) || plan.Names.Audit(plan.Puzzle, g) != nil {
		return Worth{}, false
	}
	timetable := plan.Names.Timetable(plan.Puzzle, g)
	for period, trains := range timetable.Trains {
		for column, train := range trains {
			amount, open := price(p, train)
			if !open {
				return Worth{}, false
			}
			w.Profit += amount
			if p.Keep != nil && p.Keep[period][column] != 0 && p.Keep[period][column] != g[period][column] {
				w.Changes++
			}
		}
	}
	if p.Cost {
		w.Profit = -w.Profit
	}
	for _, breach := range timetable.Broken {
		w.Profit -= breach.Penalty
	}
	imbalance, changes := int64(timetable.Imbalance), int64(w.Changes)
	w.Rank = []int64{imbalance, changes, -w.Profit}
	if p.ChangeCost != nil {
		w.Rank = []int64{imbalance, changes**p.ChangeCost - w.Profit}
	}
	return w, p.Balance != schedule.Nearest || (imbalance == 0) == even(p, g) && (p.ByPerson() || timetable.Imbalance == runsOffEven(g))
}

func price(p *schedule.Problem, train schedule.Train) (amount int64, open bool) {
	if train.To == "" {
		train.To = schedule.Off
	}
	for _, price := range p.Prices {
		if price.From == train.From && price.To == train.To && (price.Period == "" || price.Period == train.Period) {
			return price.Amount, !price.Closed
		}
	}
	gap := p.Prices != nil && !train.Rests
	if gap && p.Missing != nil {
		return *p.Missing, true
	}
	return 0, !gap || !p.CloseUnpriced
}

func count(values []int, value int) (count int) {
	for _, held := range values {
		if held == value {
			count++
		}
	}
	return count
}

func turns(g grid.Grid, column, value int) (turns int) {
	for _, values := range g {
		turns += count(values[column:column+1], value)
	}
	return turns
}

// even reports whether all columns hold each value equally often, give or take one.
func even(p *schedule.Problem, g grid.Grid) bool {
	if !p.ByPerson() {
		return runsOffEven(g) == 0
	}
	for value := range p.Values() {
		var each []int
		for column := range g[0] {
			each = append(each, turns(g, column, value+1))
		}
		if slices.Max(each)-slices.Min(each) > 1 {
			return false
		}
	}
	return true
}

func runsOffEven(g grid.Grid) (off int) {
	periods, stations := len(g), len(g[0])
	for route := range stations * stations {
		runs := turns(g, route/stations, 1+route%stations)
		off += max(periods/stations-runs, runs-(periods+stations-1)/stations, 0)
	}
	return off
}

func staffed(p *schedule.Problem, g grid.Grid) bool {
	if !p.ByPerson() {
		return true
	}
	spare, plain := len(p.Origins), len(p.Stations)-len(p.Headcounts)
	for _, h := range p.Headcounts {
		spare -= h.Min
	}
	for _, values := range g {
		filled := 0
		for post, name := range p.Stations {
			people := count(values, post+1)
			stated := slices.IndexFunc(p.Headcounts, func(h schedule.Headcount) bool { return h.Post == name })
			if stated >= 0 && (people < p.Headcounts[stated].Min || people > p.Headcounts[stated].Max) || stated < 0 && people > 1 {
				return false
			}
			if stated < 0 {
				filled += people
			}
		}
		if filled != min(plain, spare) {
			return false
		}
	}
	return true
}

func boxed(p *schedule.Problem, g grid.Grid) bool {
	if p.BoxPeriods == 0 {
		return true
	}
	inBox := map[[3]int]bool{}
	for period, values := range g {
		for station, value := range values {
			inBox[[3]int{period / p.BoxPeriods, station / p.BoxStations, value}] = true
		}
	}
	return len(inBox) == len(g)*len(g[0])
}

// Timetables yields every grid of a problem's size in which no row repeats a value,
// unless it is laid out by person. They come in lexical order, in one grid that it reuses.
func Timetables(p *schedule.Problem) iter.Seq[grid.Grid] {
	columns, values := len(p.Columns()), len(p.Values())
	return func(yield func(grid.Grid) bool) {
		g := grid.NewGrid(len(p.Periods), columns)
		var step func(filled int) bool
		step = func(filled int) bool {
			if filled == len(g)*columns {
				return yield(g)
			}
			row, column := g[filled/columns], filled%columns
			for value := 1; value <= values; value++ {
				row[column] = value
				if (p.ByPerson() || !slices.Contains(row[:column], value)) && !step(filled+1) {
					return false
				}
			}
			return true
		}
		step(0)
	}
}
