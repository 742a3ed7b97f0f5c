package format

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	// maxFigures limits an SVG, which is one page and is held until its size is known.
	maxFigures = 200
	// gutter parts two grids.
	gutter = 24
	// captionFont is the size of a caption beside a 9x9. It grows with larger grids.
	captionFont = 14
)

// svgFile stacks the answers, with two solutions side by side.
type svgFile struct {
	stream
	body          bytes.Buffer
	width, height int
}

func newSVG(w io.Writer, o WriteOptions) Writer {
	return &svgFile{stream: stream{WriteOptions: o, out: w}}
}

// caption is what a picture says above an answer, a line at a time.
func (s *stream) caption() []string {
	text := string(s.appendStats(s.appendHeading(nil, ""), ""))
	if s.answer.showsPuzzle() && s.Many {
		text = fmt.Sprintf("Puzzle %d", s.answer.Index)
	}
	if puzzle := s.answer.Puzzle; puzzle != nil && undrawn(puzzle) != nil {
		text += "\nRules: " + strings.Join(undrawn(puzzle), ", ")
	}
	return strings.FieldsFunc(text, func(c rune) bool { return c == '\n' })
}

func (f *svgFile) Write(answer Answer) error {
	if f.written++; f.written > maxFigures {
		return fmt.Errorf("an SVG holds at most %d answers: use --to html, or --pick one", maxFigures)
	}
	if f.answer = answer; f.written > 1 {
		f.height += gutter
	}
	grids, font := answer.grids(), captionFont
	if len(grids) > 0 {
		font = max(font, captionFont*answer.Puzzle.Columns/16)
	}
	for _, line := range f.caption() {
		fmt.Fprintf(&f.body, `<text y="%d" font-size="%d">%s</text>`+"\n", f.height+font, font, escaped(line))
		f.width, f.height = max(f.width, uniseg.StringWidth(line)*font*6/10), f.height+font*7/4
	}
	for i, g := range grids {
		width := answer.Puzzle.Columns * cellSize
		fmt.Fprintf(&f.body, `<g transform="translate(%d %d)">`+"\n%s</g>\n", i*(width+gutter), f.height, answer.picture(g))
		f.width = max(f.width, i*(width+gutter)+width)
	}
	if len(grids) > 0 {
		f.height += answer.Puzzle.Rows * cellSize
	}
	return nil
}

func (f *svgFile) Close() error {
	_, err := f.out.Write(appendSVG(nil, f.width, f.height, f.body.String()))
	return err
}

// appendSVG frames a drawing of this size, on white.
func appendSVG(text []byte, width, height int, body string) []byte {
	return fmt.Appendf(text, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="%[3]d %[3]d %[1]d %[2]d" font-family="%[4]s">
<rect x="%[3]d" y="%[3]d" width="%[1]d" height="%[2]d" fill="#fff"/>
%[5]s</svg>
`, width+2*margin, height+2*margin, -margin, fontFamily, body)
}
