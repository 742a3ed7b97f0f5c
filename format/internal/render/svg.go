package render

import (
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/internal/spelling"
)

const (
	// maxViews limits an SVG, which is one page and is held until its size is known.
	maxViews = 200
	// margin is the white around a picture, and gutter that between two panels.
	margin = 4
	gutter = 24
	// captionFont is the size of the words beside a 9x9. It grows with wider panels.
	captionFont = 14
	// narrowestText is the least width at which words wrap.
	narrowestText = 480
)

// fontFamily is for pictures, and for the words around them.
const fontFamily = "Helvetica, Arial, sans-serif"

// svgFile stacks its views, each with its panels side by side.
type svgFile struct {
	out           io.Writer
	body          []byte
	views         int
	width, height int
}

// NewSVG starts a picture.
func NewSVG(w io.Writer) Document { return &svgFile{out: w} }

func (f *svgFile) Add(v View) error {
	f.views++
	if f.views > maxViews {
		return fmt.Errorf("%w: an SVG holds at most %d answers", ErrFull, maxViews)
	}
	if f.views > 1 {
		f.height += gutter
	}
	var lefts []int
	right, tallest, font := 0, 0, captionFont
	for _, panel := range v.Panels {
		width, height := panel.size()
		lefts = append(lefts, right)
		right += width + gutter
		tallest = max(tallest, height)
		font = max(font, captionFont*min(width, height)/(16*cellSize))
	}
	right = max(right-gutter, 0)
	f.width = max(f.width, right)

	if v.Titled {
		f.body = append(f.body, `<g font-weight="bold">`...)
		f.write(v.Caption[:1], font*4/3, right)
		f.body, v.Caption = append(f.body, "</g>\n"...), v.Caption[1:]
	}
	f.write(v.Caption, font, right)
	for i, panel := range v.Panels {
		f.body = fmt.Appendf(f.body, `<g transform="translate(%d %d)">`+"\n%s</g>\n", lefts[i], f.height, panel.drawing())
	}
	f.height += tallest
	if below := slices.Concat(v.Notes, v.firstRules()); len(below) > 0 {
		f.height += font
		f.write(below, font*6/7, right)
	}
	return nil
}

// write adds paragraphs, wrapped to about the width.
func (f *svgFile) write(paragraphs []string, font, width int) {
	measure := func(line string) int { return uniseg.StringWidth(line) * font * 6 / 10 }
	emit := func(line string) {
		f.body = fmt.Appendf(f.body, `<text y="%d" font-size="%d">%s</text>`+"\n", f.height+font, font, Escaped(line))
		f.width = max(f.width, measure(line))
		f.height += font * 8 / 5
	}
	for _, paragraph := range paragraphs {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && measure(line+" "+word) > max(width, narrowestText) {
				emit(line)
				line = ""
			}
			line = strings.TrimSpace(line + " " + word)
		}
		emit(line)
	}
}

func (f *svgFile) Close() error {
	_, err := f.out.Write(appendSVG(nil, f.width, f.height, string(f.body)))
	return err
}

// appendSVG frames a drawing of this size, on white. Drawings use attributes and
// no style sheet, so that any program that takes SVG shows them alike.
func appendSVG(text []byte, width, height int, body string) []byte {
	return fmt.Appendf(text, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="%[3]d %[3]d %[1]d %[2]d" font-family="%[4]s">
<rect x="%[3]d" y="%[3]d" width="%[1]d" height="%[2]d" fill="#fff"/>
%[5]s</svg>
`, width+2*margin, height+2*margin, -margin, fontFamily, body)
}

// Escaped makes the user's words safe between tags and in attributes.
func Escaped(text string) string {
	return html.EscapeString(strings.Map(func(c rune) rune {
		if c == 0xfffe || c == 0xffff { // XML forbids them
			return -1
		}
		return c
	}, spelling.Printable(text)))
}
