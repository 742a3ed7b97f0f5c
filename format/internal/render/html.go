package render

import (
	"fmt"
	"io"
	"strings"
)

// pageStyle lets a large grid keep a legible size on screen, and scroll. On paper
// it shrinks to one page, and a table gets a page that lies on its side.
const pageStyle = `body { margin: 1.5rem; display: flex; flex-wrap: wrap; align-items: flex-start; gap: 1.5rem; background: #fff; color: #000; font: 14px/1.4 ` + fontFamily + `; print-color-adjust: exact; }
figure { margin: 0; break-inside: avoid; }
figcaption, aside { width: 0; min-width: max(100%, 12rem); margin: .4rem 0; padding-left: 2px; box-sizing: border-box; overflow-wrap: anywhere; }
.titled::first-line { font-size: 1.3em; font-weight: bold; }
aside p, aside ul { margin: .2em 0; }
figure > div { display: flex; flex-wrap: wrap; gap: 1rem; }
svg { flex: none; width: max(16rem, min(var(--columns) * 2.5rem, 90vw), var(--columns) * 1.5rem); height: auto; }
figure:has(table) { width: 100%; break-inside: auto; }
body:has(table) { page: wide; }
table { border-collapse: collapse; border: 2px solid #222; font-size: 15px; }
th, td { border: 1px solid #b5b5b5; padding: .3em .7em; text-align: center; white-space: nowrap; unicode-bidi: plaintext; }
tr { break-inside: avoid; }
tr > :first-child { text-align: left; }
small { display: block; color: #3d3d3d; font-size: .78em; }
tr.walled > * { border-top: 2px solid #222; }
tr > .walled { border-left: 2px solid #222; }
tr.bold { font-weight: bold; }
.amount { text-align: right; font-variant-numeric: tabular-nums; }
.muted { color: #595959; font-style: italic; }
td.marked { outline: 3px solid #` + markedCellColour + `; outline-offset: -4px; font-weight: bold; }
@page { margin: 12mm; }
@page wide { size: landscape; }
@media print {
  body { margin: 0; gap: 6mm; }
  figure > div { gap: 6mm; }
  svg { width: clamp(60mm, var(--columns) * 9.5mm, 184mm); }
  table { zoom: min(1, var(--fit)); }
}
`

// appendPageStart opens a page. It fetches nothing and runs nothing, so its head
// holds little but its style.
func appendPageStart(text []byte, title, style string) []byte {
	return fmt.Appendf(text, `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>
%s</style>
</head>
<body>
`, Escaped(title), style)
}

const pageEnd = "</body>\n</html>\n"

// page passes each view on as a figure, as soon as it comes.
type page struct {
	out     io.Writer
	started bool
}

// NewPage starts an HTML page that needs no other file.
func NewPage(w io.Writer) Document { return &page{out: w} }

// start returns the head of the page, the first time that it is called.
func (p *page) start(title string) []byte {
	if p.started {
		return nil
	}
	p.started = true
	return appendPageStart(nil, title, pageStyle)
}

func (p *page) Add(v View) error {
	_, err := p.out.Write(v.appendHTML(p.start(v.Subject)))
	return err
}

func (p *page) Close() error {
	_, err := p.out.Write(append(p.start("No answers"), pageEnd...))
	return err
}

func (v View) appendHTML(text []byte) []byte {
	text = append(text, "<figure>\n"...)
	opening := "<figcaption>"
	if v.Titled {
		opening = `<figcaption class="titled">`
	}
	text = appendLines(text, opening, v.Caption, "<br>", "</figcaption>\n")
	text = append(text, "<div>\n"...)
	for _, panel := range v.Panels {
		text = panel.appendHTML(text)
	}
	text = append(text, "</div>\n"...)
	text = appendLines(text, "<aside><p>", v.Notes, "</p>\n<p>", "</p></aside>\n")
	text = appendLines(text, "<aside><b>Rules</b>\n<ul><li>", v.firstRules(), "</li>\n<li>", "</li></ul></aside>\n")
	return append(text, "</figure>\n"...)
}

// appendLines adds the user's lines between markup, or nothing if there are none.
func appendLines(text []byte, before string, lines []string, between, after string) []byte {
	if len(lines) == 0 {
		return text
	}
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = Escaped(line)
	}
	return append(text, before+strings.Join(escaped, between)+after...)
}
