package format

import (
	"fmt"
	"io"

	"github.com/gridsat/gridsat/format/internal/render"
)

// A page fetches nothing and runs nothing, so its head holds little but its style.
const (
	beforeStyle = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sudoku</title>
<style>
`
	afterStyle = "</style>\n</head>\n<body>\n"
)

// pageStart lets a large grid keep a legible size on screen, and scroll. On paper
// it shrinks to one page.
const pageStart = beforeStyle + `body { margin: 1.5rem; display: flex; flex-wrap: wrap; align-items: flex-start; gap: 1.5rem; background: #fff; color: #000; font: 14px/1.4 ` + render.FontFamily + `; }
figure { margin: 0; break-inside: avoid; }
figcaption { width: 0; min-width: max(100%, 12rem); margin-bottom: .4rem; padding-left: 2px; box-sizing: border-box; overflow-wrap: anywhere; }
figure div { display: flex; flex-wrap: wrap; gap: 1rem; }
svg { flex: none; width: max(16rem, min(var(--columns) * 2.5rem, 90vw), var(--columns) * 1.5rem); height: auto; }
@page { margin: 12mm; }
@media print {
  body { margin: 0; gap: 6mm; }
  figure div { gap: 6mm; }
  svg { width: clamp(60mm, var(--columns) * 9.5mm, 184mm); }
}
` + afterStyle

const pageEnd = "</body>\n</html>\n"

// page is a self-contained HTML page with a figure for each answer.
type page struct{ stream }

func newPage(w io.Writer, o WriteOptions) Writer {
	return &page{stream{WriteOptions: o, out: w, render: appendFigure}}
}

func appendFigure(text []byte, s *stream) ([]byte, error) {
	if s.written == 0 {
		text = append(text, pageStart...)
	}
	a := &s.answer
	text = append(text, "<figure>\n"...)
	if caption := s.caption(); len(caption) > 0 {
		text = append(text, "<figcaption>"+render.Escaped(caption[0])...)
		for _, line := range caption[1:] {
			text = append(text, "<br>"+render.Escaped(line)...)
		}
		text = append(text, "</figcaption>\n"...)
	}
	if grids := a.grids(); len(grids) > 0 {
		text = fmt.Appendf(text, `<div style="--columns: %d">`+"\n", a.Puzzle.Columns)
		for _, g := range grids {
			text = a.picture(g).AppendSVG(text)
		}
		text = append(text, "</div>\n"...)
	}
	return append(text, "</figure>\n"...), nil
}

func (p *page) Close() error {
	text := pageEnd
	if p.written == 0 {
		text = pageStart + text
	}
	_, err := io.WriteString(p.out, text)
	return err
}
