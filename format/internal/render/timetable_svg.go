package render

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// Sizes in pixels. SVG cannot measure text, so letters are taken to be wide.
const (
	letterWidth     = 9
	noteLetterWidth = 7
	cellPadding     = 24
	rowHeight       = 42
	lineHeight      = 19
	timetableMargin = 16
	narrowestNotes  = 480
)

const svgStyle = `text{font:15px sans-serif;fill:#1a1a1a;text-anchor:middle}` +
	`.head{font-weight:bold}.small{font-size:11px;fill:#3d3d3d}.rests{font-style:italic;fill:#595959}` +
	`.title{font-weight:bold;font-size:13px;text-anchor:start}.note{font-size:12px;text-anchor:start}` +
	`rect{stroke:#b5b5b5}.differs{fill:none;stroke:#b00020;stroke-width:3}path{fill:none;stroke:#222;stroke-width:2;stroke-linecap:square}`

// picture grows downwards.
type timetablePicture struct {
	bytes.Buffer
	width, height int
}

// WriteSVG draws the reports one under another.
func WriteSVG(w io.Writer, reports []*Report) error {
	p := &timetablePicture{width: narrowestNotes}
	for _, r := range reports {
		for _, table := range r.Tables {
			p.width = max(p.width, slices.Max(r.edges(table)))
		}
	}
	for _, r := range reports {
		p.paragraph(r.Verdict, "title")
		for _, table := range r.Tables {
			p.table(r, table)
		}
		for _, line := range slices.Concat(r.Notes(), r.FirstRules()) {
			p.paragraph(line, "note")
		}
		p.height += lineHeight / 2
	}
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d">
<title>Timetable</title>
<style>%[3]s</style>
<rect width="%[1]d" height="%[2]d" fill="#fff" style="stroke:none"/>
<g transform="translate(%[4]d %[4]d)">
%[5]s</g>
</svg>
`, p.width+2*timetableMargin, p.height+2*timetableMargin, svgStyle, margin, p.Bytes())
	return err
}

// edges is where each column starts, and then where the last one ends.
func (r *Report) edges(table Table) []int {
	edges := []int{0}
	lines := r.words(table, Cell.Label)
	if r.Amount != "" {
		lines = append(lines, r.words(table, func(c Cell) string { return c.Amount })...)
	}
	for i, width := range columnWidths(lines) {
		edges = append(edges, edges[i]+width*letterWidth+cellPadding)
	}
	return edges
}

func (p *timetablePicture) text(x, y int, class, words string) {
	if words == "" {
		return
	}
	fmt.Fprintf(p, `<text x="%d" y="%d" class="%s">`, x, y, class)
	_ = xml.EscapeText(p, []byte(words)) // a buffer cannot fail
	p.WriteString("</text>\n")
}

// paragraph wraps text to the width of the picture.
func (p *timetablePicture) paragraph(text, class string) {
	line := ""
	flush := func() {
		p.height += lineHeight
		p.text(0, p.height-lineHeight/3, class, line)
		line = ""
	}
	for word := range strings.FieldsSeq(text) {
		if line != "" && uniseg.StringWidth(line+" "+word)*noteLetterWidth > p.width {
			flush()
		}
		line = strings.TrimSpace(line + " " + word)
	}
	flush()
}

func (p *timetablePicture) table(r *Report, table Table) {
	edges := r.edges(table)
	p.height += lineHeight / 2
	top := p.height
	var borders strings.Builder
	for i, line := range r.words(table, Cell.Label) {
		isPeriod := i > 0 && i <= len(table.Rows)
		if i == 1 || !isPeriod || table.Rows[i-1].OpensBox {
			fmt.Fprintf(&borders, "M0 %dH%d", p.height, edges[len(line)])
		}
		for j, word := range line {
			isStation := j > 0 && j <= len(r.Stations)
			cell, class := Cell{Fill: "FFFFFF"}, "head"
			switch {
			case isPeriod && isStation:
				cell, class = table.Rows[i-1].Cells[j-1], "train"
			case isStation && i == 0:
				cell.Fill = r.StationFill(j - 1)
			case isPeriod && j > 0:
				class = "sum"
			}
			p.cell(edges[j], edges[j+1]-edges[j], word, class, cell)
		}
		p.height += rowHeight
	}
	fmt.Fprintf(&borders, "M0 %dH%d", p.height, edges[len(edges)-1])
	for j, edge := range edges {
		if j <= 1 || j > len(r.Stations) || r.StationOpensBox(j-1) {
			fmt.Fprintf(&borders, "M%d %dV%d", edge, top, p.height)
		}
	}
	fmt.Fprintf(p, "<path d=\"%s\"/>\n", borders.String())
	p.height += lineHeight / 2
}

func (p *timetablePicture) cell(left, width int, word, class string, cell Cell) {
	const box = `<rect x="%d" y="%d" width="%d" height="%d" %s/>` + "\n"
	fmt.Fprintf(p, box, left, p.height, width, rowHeight, `fill="#`+cell.Fill+`"`)
	if cell.Differs {
		const inset = 3
		fmt.Fprintf(p, box, left+inset, p.height+inset, width-2*inset, rowHeight-2*inset, `class="differs"`)
	}
	if cell.Rests {
		class = "rests"
	}
	baseline := p.height + rowHeight*5/8
	if cell.Amount != "" {
		baseline = p.height + rowHeight*4/9
		p.text(left+width/2, p.height+rowHeight*5/6, "small", cell.Amount)
	}
	p.text(left+width/2, baseline, class, word)
}
