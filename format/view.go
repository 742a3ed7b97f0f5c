package format

import (
	"cmp"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// view is what a picture or a page shows of the current answer.
func (s *stream) view() render.View {
	a := &s.answer
	if a.isTimetable() {
		return a.timetableView(render.ForReaders)
	}
	view := render.View{Subject: "Sudoku", Caption: s.caption(""), Panels: a.figures()}
	if a.Puzzle != nil && a.Schedule == nil {
		a.describe(&view)
	}
	if a.step() != nil {
		view.Notes = append(view.Notes, stepPictureKey)
	}
	return view
}

// caption is what stands above an answer's grids, a line at a time.
func (s *stream) caption(prefix string) []string {
	if s.answer.showsPuzzle() && !s.answer.made() && s.Many {
		return []string{prefix + "Puzzle " + strconv.Itoa(s.answer.Index)}
	}
	text := s.appendStats(s.appendHeading(nil, prefix), prefix)
	return strings.FieldsFunc(string(text), func(c rune) bool { return c == '\n' })
}

func (a *Answer) figures() (panels []render.Panel) {
	for _, g := range a.grids() {
		panels = append(append(panels, a.figure(g)), a.layerFigures(g)...)
	}
	return panels
}

// figure is one grid of the answer, ready to draw.
func (a *Answer) figure(g grid.Grid) render.Figure {
	puzzle := a.Puzzle
	if a.wallsRegions(g) && !a.showsPuzzle() {
		puzzle = new(*puzzle)
		puzzle.Regions = a.foundRegions(g)
	}
	return render.Figure{
		Puzzle: puzzle, Values: g, Spelled: a.spelled(g, render.Blank),
		Marked: a.marked(), PencilMarks: a.shownMarks(), Symbol: a.symbol, Step: a.step(),
	}
}

func appendGridAnswer(text []byte, s *stream) ([]byte, error) {
	a := &s.answer
	if a.showsPuzzle() && a.isVariant() {
		return s.appendDrawnPuzzle(text)
	}
	grids := a.grids()
	if s.written > 0 && len(grids) > 0 {
		text = append(text, '\n')
	}
	if a.showsPuzzle() {
		needed, err := a.settingsFor(a.figure(grids[0]).AppendText(nil, false), a.Symbols, "grid")
		if err != nil {
			return nil, err
		}
		text = s.insertHeaders(text, len(text), needed)
	}
	text = s.appendHeading(text, "")
	for i, g := range grids {
		if i > 0 {
			text = append(text, '\n')
		}
		text = a.figure(g).AppendText(text, s.Styled)
		text = append(text, a.extrasComments(g, a.wallsRegions(g))...)
	}
	if a.step() != nil {
		text = append(text, stepTextKey+"\n"...)
	}
	return s.appendStats(text, ""), nil
}

// documentWriter adds a view of each answer to a picture, a page or a workbook.
type documentWriter struct {
	stream
	document render.Document
	view     func(*stream) (render.View, error)
	// roomier is a format to use once the document is full.
	roomier string
}

func (d *documentWriter) Write(a Answer) error {
	for _, frame := range a.frames() {
		if err := d.add(frame); err != nil {
			return err
		}
	}
	return nil
}

func (d *documentWriter) add(a Answer) error {
	d.answer = a
	view, err := d.view(&d.stream)
	if err != nil {
		return err
	}
	err = d.document.Add(view)
	if errors.Is(err, render.ErrFull) {
		return grid.OptionErrorf("%w; use %v", err, grid.Option{Name: "to", Value: d.roomier})
	}
	return err
}

func (d *documentWriter) Close() error { return d.document.Close() }

func pictureView(s *stream) (render.View, error) { return s.view(), nil }

func newSVG(w io.Writer, o WriteOptions) Writer {
	return &documentWriter{stream{WriteOptions: o}, render.NewSVG(w), pictureView, "html"}
}

func newHTML(w io.Writer, o WriteOptions) Writer {
	if o.PerPage > 0 {
		return bookletWriter{render.NewBooklet(w, o.PerPage)}
	}
	return &documentWriter{stream: stream{WriteOptions: o}, document: render.NewPage(w), view: pictureView}
}

func newWorkbook(w io.Writer, o WriteOptions) Writer {
	book := render.NewWorkbook(w)
	view := func(s *stream) (render.View, error) { return s.sheetView(book) }
	return &documentWriter{stream{WriteOptions: o}, book, view, "table"}
}

// sheetView has its caption as comments, with the headers that let a puzzle be read back.
func (s *stream) sheetView(book *render.Workbook) (view render.View, err error) {
	a := &s.answer
	if a.isTimetable() {
		return a.timetableView(render.ForSpreadsheets), nil
	}
	var needed settings
	if a.showsPuzzle() {
		rows := csvRows.appendRows(nil, a.spelled(a.Puzzle.Givens, render.Blank))
		if needed, err = a.settingsFor(rows, a.Symbols, workbookFormat); err != nil {
			return view, err
		}
	}
	view.Panels = a.figures()
	if len(view.Panels) > 0 && book.StartsSheet(a.Puzzle.Columns) {
		s.settings = settings{}
	}
	view.Caption = append(needed.changes(s.settings), s.caption("# ")...)
	s.settings = needed
	return view, nil
}

// describe adds what a solver needs beside the grid: who made it, and its rules in words.
func (a *Answer) describe(view *render.View) {
	notes := a.Puzzle.Notes
	view.Subject = cmp.Or(notes.Title, view.Subject)
	if notes.Author != "" {
		view.Caption = append([]string{"by " + notes.Author}, view.Caption...)
	}
	if notes.Title != "" {
		view.Caption, view.Titled = append([]string{notes.Title}, view.Caption...), true
	}
	view.Notes = append(view.Notes, a.legend()...)
}

// legend has the setter's prose, the rules of a variant in words, and what could not be read.
func (a *Answer) legend() []string {
	p := a.Puzzle
	paragraphs := strings.FieldsFunc(p.Notes.Prose, func(c rune) bool { return c == '\n' || c == '\r' })
	if !p.Plain() || len(p.Statements) > 0 {
		paragraphs = append(paragraphs, variant.Legend(p, a.Symbols)...)
	}
	if a.hasUnread() {
		paragraphs = append(paragraphs, "Unread, and so no part of any answer here: "+strings.Join(p.Notes.Unread, ", ")+".")
	}
	return paragraphs
}

// bookletWriter prints each puzzle with its grade, and its solution at the back.
type bookletWriter struct{ *render.Booklet }

func (b bookletWriter) Write(a Answer) error {
	var exercise render.Exercise
	if a.Puzzle != nil {
		bare := stream{answer: Answer{Entry: a.Entry}}
		exercise.Puzzle = bare.view()
	}
	switch {
	case a.Result.Status == grid.Unique:
		exercise.Grade = a.bookGrade()
	case !a.showsPuzzle():
		// A reader must not take it for a puzzle with one solution.
		exercise.Grade = a.bookWarning()
	}
	if solution := a.Result.Solution; solution != nil && a.Result.Other == nil {
		exercise.Solution = append([]render.Panel{a.figure(solution)}, a.layerFigures(solution)...)
	}
	return b.Add(exercise)
}

// bookGrade leaves out the technique, which would be a hint.
func (a *Answer) bookGrade() string {
	if a.Result.Grade.Rating == 0 {
		return string(a.Result.Difficulty)
	}
	return string(a.Result.Difficulty) + ", " + ratingWord(a.Result.Grade)
}

func (a *Answer) bookWarning() string {
	switch a.Result.Status {
	case grid.Multiple:
		return "has more than one solution"
	case grid.None:
		return "has no solution"
	case grid.Unknown:
		return "is not proved to have just one solution, and has no grade"
	}
	return a.Verdict()
}
