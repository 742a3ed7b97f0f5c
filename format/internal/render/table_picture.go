package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The sizes of a drawn table, in pixels. SVG cannot measure text, so letters are taken to be wide.
const (
	letterWidth = 9
	cellPadding = 24
	rowHeight   = 42
)

// columnEdges is where each column starts, and then where the last one ends.
func (t Table) columnEdges() []int {
	details := t.widths(func(c Cell) string { return c.Detail })
	edges := []int{0}
	for i, width := range t.widths(func(c Cell) string { return c.Text }) {
		edges = append(edges, edges[i]+max(width, details[i])*letterWidth+cellPadding)
	}
	return edges
}

func (t Table) size() (width, height int) {
	return t.columnEdges()[len(t.Columns)], len(t.Rows) * rowHeight
}

func (t Table) drawing() string {
	edges := t.columnEdges()
	width, height := t.size()
	text := []byte(`<g font-size="15" text-anchor="middle">` + "\n")
	walls := fmt.Appendf(nil, "M0 0H%dV%dH0Z", width, height)
	for i, row := range t.Rows {
		if row.Walled {
			walls = fmt.Appendf(walls, "M0 %dH%d", i*rowHeight, width)
		}
		for j, cell := range row.Cells {
			text = cell.appendDrawing(text, edges[j], i*rowHeight, edges[j+1]-edges[j], row.Bold || j == 0)
		}
	}
	for j, column := range t.Columns {
		if column.Walled {
			walls = fmt.Appendf(walls, "M%d 0V%d", edges[j], height)
		}
	}
	return fmt.Sprintf("%s</g>\n"+`<path d="%s" fill="none" stroke="#222" stroke-width="2"/>`+"\n", text, walls)
}

func (c Cell) appendDrawing(text []byte, left, top, width int, heading bool) []byte {
	const (
		box   = `<rect x="%d" y="%d" width="%d" height="%d" %s/>` + "\n"
		words = `<text x="%d" y="%d"%s>%s</text>` + "\n"
		inset = 3
	)
	text = fmt.Appendf(text, box, left, top, width, rowHeight, `fill="#`+cmp.Or(c.Fill, "FFFFFF")+`" stroke="#B5B5B5"`)
	if c.Marked {
		ring := `class="marked" fill="none" stroke="#` + markedCellColour + `" stroke-width="3"`
		text = fmt.Appendf(text, box, left+inset, top+inset, width-2*inset, rowHeight-2*inset, ring)
	}
	baseline := top + rowHeight*5/8
	if c.Detail != "" {
		baseline = top + rowHeight*4/9
		text = fmt.Appendf(text, words, left+width/2, top+rowHeight*5/6, ` font-size="11" fill="#3D3D3D"`, Escaped(c.Detail))
	}
	var style string
	switch {
	case c.Text == "":
		return text
	case heading:
		style = ` font-weight="bold"`
	case c.Muted:
		style = ` font-style="italic" fill="#595959"`
	}
	return fmt.Appendf(text, words, left+width/2, baseline, style, Escaped(c.Text))
}

// appendHTML shrinks a wide table, when printed, to fit across a sheet of A4 or Letter.
func (t Table) appendHTML(text []byte) []byte {
	const sheetWidth = 950 // pixels, in landscape
	width, _ := t.size()
	text = fmt.Appendf(text, `<table style="--fit: %.2f">`+"\n<thead>\n", float64(sheetWidth*100/width)/100)
	for i, row := range t.Rows {
		if i == 1 {
			text = append(text, "</thead>\n<tbody>\n"...)
		}
		text = fmt.Appendf(text, "<tr%s>", classes(map[string]bool{"walled": row.Walled, "bold": row.Bold}))
		for j, cell := range row.Cells {
			text = cell.appendHTML(text, t.Columns[j], i == 0 || j == 0)
		}
		text = append(text, "</tr>\n"...)
	}
	return append(text, "</tbody>\n</table>\n"...)
}

func (c Cell) appendHTML(text []byte, column Column, heading bool) []byte {
	tag := "td"
	if heading {
		tag = "th"
	}
	attributes := classes(map[string]bool{"walled": column.Walled, "amount": column.Amounts, "muted": c.Muted, "marked": c.Marked})
	if c.Fill != "" {
		attributes += ` style="background: #` + c.Fill + `"`
	}
	content := Escaped(c.Text)
	if c.Detail != "" {
		content += "<small>" + Escaped(c.Detail) + "</small>"
	}
	return fmt.Appendf(text, "<%s%s>%s</%[1]s>", tag, attributes, content)
}

// classes is the attribute that lists the names which are set.
func classes(set map[string]bool) string {
	maps.DeleteFunc(set, func(_ string, on bool) bool { return !on })
	if len(set) == 0 {
		return ""
	}
	return ` class="` + strings.Join(slices.Sorted(maps.Keys(set)), " ") + `"`
}
