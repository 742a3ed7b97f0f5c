package render

import (
	_ "embed"
	"html/template"
	"io"
	"sync"
)

//go:embed page.html
var pageText string

var timetablePage = sync.OnceValue(func() *template.Template { return template.Must(template.New("timetablePage").Parse(pageText)) })

// WriteHTML writes one page that needs no other file.
func WriteHTML(w io.Writer, reports []*Report) error { return timetablePage().Execute(w, reports) }

// PrintScale is how far a table must shrink to fit across a sheet of A4 or Letter.
func (r *Report) PrintScale(table Table) float64 {
	const sheetWidth = 950 // pixels, in landscape
	edges := r.edges(table)
	return float64(sheetWidth*100/edges[len(edges)-1]) / 100
}
