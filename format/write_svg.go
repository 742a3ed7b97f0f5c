package format

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/grid"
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
	if puzzle := s.answer.Puzzle; puzzle != nil && s.answer.Schedule == nil {
		if undrawn := render.Undrawn(puzzle); undrawn != nil {
			text += "\nRules: " + strings.Join(undrawn, ", ")
		}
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
		fmt.Fprintf(&f.body, `<text y="%d" font-size="%d">%s</text>`+"\n", f.height+font, font, render.Escaped(line))
		f.width, f.height = max(f.width, uniseg.StringWidth(line)*font*6/10), f.height+font*7/4
	}
	for i, g := range grids {
		width := answer.Puzzle.Columns * render.CellSize
		fmt.Fprintf(&f.body, `<g transform="translate(%d %d)">`+"\n%s</g>\n", i*(width+gutter), f.height, answer.picture(g).Elements())
		f.width = max(f.width, i*(width+gutter)+width)
	}
	if len(grids) > 0 {
		f.height += answer.Puzzle.Rows * render.CellSize
	}
	return nil
}

func (f *svgFile) Close() error {
	_, err := f.out.Write(render.AppendSVG(nil, f.width, f.height, f.body.String()))
	return err
}

// picture is one grid of the answer, ready to draw.
func (a *Answer) picture(g grid.Grid) render.Figure {
	return render.Figure{Puzzle: a.Puzzle, Values: g, Marked: a.marked(), PencilMarks: a.shownMarks(), Symbol: a.symbol}
}
