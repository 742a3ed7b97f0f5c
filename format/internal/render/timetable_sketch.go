package render

import "github.com/gridsat/gridsat/schedule"

// Sketch lays out words, by period and station, where there is no timetable to
// show. The cells for which marked holds stand out.
func Sketch(names *schedule.Names, verdict string, words [][]string, marked func(period, station int) bool) *Report {
	r := &Report{Names: names, Verdict: verdict, Tables: make([]Table, 1)}
	for period, texts := range words {
		row := Row{Period: r.Periods[period], OpensBox: opensBox(period, r.BoxPeriods)}
		for station, text := range texts {
			row.Cells = append(row.Cells, Cell{
				Train: schedule.Train{From: text}, Fill: RestColour, Differs: marked(period, station), OpensBox: r.StationOpensBox(station),
			})
		}
		r.Tables[0].Rows = append(r.Tables[0].Rows, row)
	}
	return r
}
