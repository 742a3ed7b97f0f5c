package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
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
		text = s.settle(text, len(text), needed)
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
	return a.verdict()
}

// The rest shows what a solution has beside its grid: extra cells, and found regions.

// main returns the rows of g that lie in the grid itself.
func (e *Entry) main(g grid.Grid) grid.Grid {
	if e.Puzzle == nil || len(g) <= e.Puzzle.Rows {
		return g
	}
	return g[:e.Puzzle.Rows]
}

// extrasFields adds "extra" and "regions", each with a prefix.
func extrasFields(o *render.Object, p *grid.Puzzle, prefix string, g grid.Grid) {
	if p == nil || len(g) <= p.Rows {
		return
	}
	extras := p.ExtrasOf(g)
	if extras.Extra != nil {
		render.Marshal(o, prefix+"extra", extras.Extra)
	}
	o.Grid(prefix+"regions", extras.Regions)
}

// listedFields adds the solutions that were counted, and then the extras of each.
func listedFields(o *render.Object, a *Answer) {
	if a.Puzzle == nil || !a.Puzzle.Layered() {
		render.Marshal(o, "solutions", a.Listed)
		return
	}
	grids, extras := make([]grid.Grid, len(a.Listed)), make([]grid.Extras, len(a.Listed))
	for i, g := range a.Listed {
		grids[i], extras[i] = a.Puzzle.Main(g), a.Puzzle.ExtrasOf(g)
	}
	render.Marshal(o, "solutions", grids)
	render.Marshal(o, "solutions_extras", extras)
}

// cellFields adds something that is known of every cell: under the name for the
// grid, and for the layers under "extra_" and the name.
func cellFields[T any](o *render.Object, shape *grid.Shape, name string, cells [][]T) {
	render.Marshal(o, name, cells[:min(len(cells), shape.Rows)])
	if len(cells) <= shape.Rows {
		return
	}
	layers := map[string][][]T{}
	for _, layer := range shape.Layers() {
		layers[layer.Name] = layerRows(shape, layer, func(c grid.Cell) T { return cells[c.Row][c.Column] })
	}
	render.Marshal(o, "extra_"+name, layers)
}

func layerRows[T any](shape *grid.Shape, layer grid.Layer, of func(grid.Cell) T) [][]T {
	var all []T
	for _, cell := range shape.LayerCells(layer.Name) {
		all = append(all, of(cell))
	}
	return slices.Collect(slices.Chunk(all, layer.Columns))
}

// spelledLayer gives the text of each cell of a layer. Regions are always numbered.
func (a *Answer) spelledLayer(g grid.Grid, layer grid.Layer) [][]string {
	symbol := a.symbol
	if layer.Name == grid.RegionLayer {
		symbol = strconv.Itoa
	}
	var candidates [][][]int
	if a.Result.Candidates != nil {
		candidates = a.shownCandidates()
	}
	return layerRows(&a.Puzzle.Shape, layer, func(cell grid.Cell) string {
		switch {
		case candidates != nil:
			return joined(candidates[cell.Row][cell.Column], symbol, ",")
		case g.At(cell) == 0:
			return render.Blank
		}
		return symbol(g.At(cell))
	})
}

// extrasComments lists the layers as comments, so that a reader of the text still
// finds one grid. It leaves out regions that are walled, and empty layers.
func (a *Answer) extrasComments(g grid.Grid, walled bool) (text []byte) {
	if !a.Puzzle.Layered() {
		return nil
	}
	for _, layer := range a.Puzzle.Layers() {
		empty := a.Puzzle.LayerRows(g, layer.Name).Filled() == 0 && a.Result.Candidates == nil
		if empty || walled && layer.Name == grid.RegionLayer {
			continue
		}
		text = fmt.Appendf(text, "# %s\n", layerTitle(layer))
		for line := range bytes.Lines(spacedRows.appendRows(nil, a.spelledLayer(g, layer))) {
			text = append(append(text, "#   "...), line...)
		}
	}
	return text
}

func layerTitle(layer grid.Layer) string {
	if layer.Name == grid.RegionLayer {
		return "regions found"
	}
	return "extra cells " + layer.Name
}

// foundRegions returns the regions that a grid holds, if it holds them all.
func (a *Answer) foundRegions(g grid.Grid) grid.Grid {
	if a.Puzzle.FoundRegions == 0 {
		return nil
	}
	if regions := a.Puzzle.LayerRows(g, grid.RegionLayer); regions.Filled() == a.Puzzle.Rows*a.Puzzle.Columns {
		return regions
	}
	return nil
}

// wallsRegions reports whether the regions that were found can be drawn in the
// grid itself, as it has no boxes or regions of its own.
func (a *Answer) wallsRegions(g grid.Grid) bool {
	return a.foundRegions(g) != nil && a.Puzzle.Box == grid.Box{} && a.Puzzle.Regions == nil
}

// layerFigures draws each layer that the grid's own figure does not show.
func (a *Answer) layerFigures(g grid.Grid) (panels []render.Panel) {
	if !a.Puzzle.Layered() {
		return nil
	}
	for _, layer := range a.Puzzle.Layers() {
		if layer.Name != grid.RegionLayer || a.foundRegions(g) != nil && !a.wallsRegions(g) {
			panels = append(panels, a.layerFigure(g, layer))
		}
	}
	return panels
}

func (a *Answer) layerFigure(g grid.Grid, layer grid.Layer) render.Figure {
	spelled := a.spelledLayer(g, layer)
	shape := grid.Shape{Rows: len(spelled), Columns: len(spelled[0]), Values: layer.Values, Free: true}
	figure := render.Figure{
		Title: layerTitle(layer), Puzzle: &grid.Puzzle{Shape: shape, Givens: shape.NewGrid()},
		Values: shape.NewGrid(), Spelled: spelled, Marked: map[grid.Cell]bool{}, Symbol: a.symbol,
	}
	last := &spelled[shape.Rows-1]
	*last = append(*last, make([]string, shape.Columns-len(*last))...)
	marked := a.marked()
	for i, cell := range a.Puzzle.LayerCells(layer.Name) {
		row, column := i/shape.Columns, i%shape.Columns
		figure.Values[row][column], figure.Puzzle.Givens[row][column] = g.At(cell), a.Puzzle.Givens.At(cell)
		if marked[cell] {
			figure.Marked[grid.Cell{Row: row, Column: column}] = true
		}
	}
	if layer.Name == grid.RegionLayer {
		figure.Puzzle.Regions, figure.Symbol = figure.Values, strconv.Itoa
	}
	return figure
}

// difference says where two solutions differ.
func (a *Answer) difference() string {
	all := len(a.Result.Solution.Differences(a.Result.Other))
	inGrid := len(a.main(a.Result.Solution).Differences(a.main(a.Result.Other)))
	switch inGrid {
	case 0:
		return "two solutions differ only in their extra cells or regions"
	case all:
		return "two solutions differ in the " + plural(all, "marked cell")
	}
	return "two solutions differ in the " + plural(inGrid, "marked cell") + ", and in their extra cells or regions"
}
