package oracle

import (
	"strconv"

	"pgregory.net/rapid"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// Numbered returns the names prefix0, prefix1 and so on.
func Numbered(prefix string, count int) (names []string) {
	for i := range count {
		names = append(names, prefix+strconv.Itoa(i))
	}
	return names
}

func someOf(t *rapid.T, names []string, least, most int) []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(names), least, min(most, len(names)), rapid.ID).Draw(t, "names")
}

func oneIn(t *rapid.T, count int) bool { return rapid.IntRange(1, count).Draw(t, "chance") == count }

func originsOf(p *schedule.Problem) []string {
	if p.Roster() {
		return p.Origins
	}
	return p.Stations
}

func drawTrains(t *rapid.T, p *schedule.Problem, oneEnd bool) (pattern schedule.Pattern) {
	if oneIn(t, 2) {
		pattern.Periods = someOf(t, p.Periods, 1, 2)
	}
	if len(pattern.Periods) == 2 && (p.Cyclic || pattern.Periods[0] < pattern.Periods[1]) && oneIn(t, 2) {
		pattern.Periods = []string{pattern.Periods[0] + ".." + pattern.Periods[1]}
	}
	destinations := p.Stations
	if p.ByPerson() {
		destinations = p.Values()
	}
	switch shape := rapid.IntRange(0, 3).Draw(t, "shape"); {
	case shape == 0 && (!p.Roster() || p.ByPerson()):
		pattern.Rest = someOf(t, originsOf(p), 1, 2)
		if oneIn(t, 2) {
			pattern.Rest = []string{"all"}
		}
	case shape == 1:
		pattern.From, pattern.To = someOf(t, originsOf(p), 1, 1), someOf(t, destinations, 0, 2)
	case shape == 2 || oneEnd:
		pattern.From, pattern.To = someOf(t, originsOf(p), 0, 2), someOf(t, destinations, 1, 1)
	default:
		pattern.From, pattern.To = someOf(t, originsOf(p), 0, 2), someOf(t, destinations, 0, 2)
	}
	return pattern
}

func drawScheduleRule(t *rapid.T, p *schedule.Problem) schedule.Rule {
	kind := rapid.SampledFrom(append(schedule.Kinds(), schedule.Total, schedule.Follow)).Draw(t, "kind")
	pattern := drawTrains(t, p, kind == schedule.Require)
	rule := schedule.Rule{Kind: kind, Periods: pattern.Periods, From: pattern.From, To: pattern.To, Rest: pattern.Rest}
	if oneIn(t, 2) {
		rule.Penalty = new(rapid.Int64Range(0, 12).Draw(t, "penalty"))
	}
	if kind == schedule.Frequency || kind == schedule.Total {
		rule.Min = rapid.IntRange(0, 3).Draw(t, "min")
		if rule.Min == 0 || oneIn(t, 2) {
			rule.Max = new(rule.Min + rapid.IntRange(0, 2).Draw(t, "slack"))
		}
	}
	switch {
	case kind == schedule.Total && oneIn(t, 2):
		rule.Each, rule.Window = someOf(t, []string{"from", "to"}, 0, 2), rapid.IntRange(1, len(p.Periods)).Draw(t, "window")
	case kind == schedule.Total:
		rule.Each = someOf(t, []string{"from", "to", "period"}, 0, 3)
	case kind == schedule.Follow:
		drawFollow(t, p, &rule)
	}
	return rule
}

func drawFollow(t *rapid.T, p *schedule.Problem, rule *schedule.Rule) {
	second := drawTrains(t, p, false)
	if !p.Roster() && oneIn(t, 3) {
		second = schedule.Pattern{Periods: second.Periods, Return: true}
	} else {
		rule.Each = someOf(t, []string{"from", "to"}, 0, 2)
	}
	rule.Then = &second
	if oneIn(t, 2) {
		rule.Then, rule.Not = nil, &second
	}
	rule.After.Min = rapid.IntRange(0, 2).Draw(t, "after")
	rule.After.Max = rule.After.Min + rapid.IntRange(0, 2).Draw(t, "until")
}

func drawNames(t *rapid.T) schedule.Names {
	if oneIn(t, 3) {
		size := rapid.SampledFrom([][3]int{{4, 2, 1}, {2, 3, 2}, {3, 3, 1}, {2, 2, 3}, {3, 2, 2}, {2, 4, 1}}).Draw(t, "size")
		n := schedule.Names{Periods: Numbered("p", size[0]), Origins: Numbered("o", size[1]), Stations: Numbered("s", size[2])}
		for _, post := range someOf(t, n.Stations, 0, 2) {
			least := rapid.IntRange(0, 2).Draw(t, "least")
			n.Headcounts = append(n.Headcounts, schedule.Headcount{Post: post, Min: least, Max: least + rapid.IntRange(0, 1).Draw(t, "more")})
		}
		return n
	}
	size := rapid.SampledFrom([][4]int{{3, 3}, {4, 3}, {2, 4}, {2, 3}, {5, 2}, {2, 2}, {4, 2, 2, 1}, {3, 3, 3, 1}, {2, 4, 2, 2}}).Draw(t, "size")
	n := schedule.Names{Periods: Numbered("p", size[0]), Stations: Numbered("s", size[1]), BoxPeriods: size[2], BoxStations: size[3]}
	if oneIn(t, 5) {
		n.Origins = Numbered("o", size[1])
	}
	return n
}

// Problem draws a small schedule or roster, with prices and one to three rules.
func Problem() *rapid.Generator[*schedule.Problem] { return rapid.Custom(drawProblem) }

func drawProblem(t *rapid.T) *schedule.Problem {
	p := &schedule.Problem{Names: drawNames(t), Cost: oneIn(t, 2), Cyclic: oneIn(t, 3)}
	p.Balance = rapid.SampledFrom([]schedule.Balance{schedule.NoBalance, "", schedule.Nearest, schedule.Even}).Draw(t, "balance")
	for range rapid.IntRange(1, 3).Draw(t, "rules") {
		p.Rules = append(p.Rules, drawScheduleRule(t, p))
	}
	drawPrices(t, p)
	if oneIn(t, 4) {
		p.Keep = grid.NewGrid(len(p.Periods), len(p.Columns()))
		for _, values := range p.Keep {
			for i := range values {
				values[i] = rapid.IntRange(0, len(p.Values())).Draw(t, "kept")
			}
		}
		if oneIn(t, 2) {
			p.ChangeCost = new(rapid.Int64Range(0, 9).Draw(t, "change cost"))
		}
	}
	return p
}

func drawPrices(t *rapid.T, p *schedule.Problem) {
	switch rapid.IntRange(0, 2).Draw(t, "missing") {
	case 0:
		p.ZeroUnpriced = true
	case 1:
		p.CloseUnpriced = true
	default:
		p.Missing = new(int64(7))
	}
	destinations := p.Stations
	if p.ByPerson() {
		destinations = p.Values()
	}
	for _, period := range rapid.SampledFrom([][]string{p.Periods, {""}, nil}).Draw(t, "priced") {
		for _, from := range originsOf(p) {
			for _, to := range destinations {
				if amount := rapid.Int64Range(-5, 16).Draw(t, "amount"); amount != 13 {
					p.Prices = append(p.Prices, schedule.Price{Period: period, From: from, To: to, Amount: amount, Closed: amount == 14})
				}
			}
		}
	}
}
