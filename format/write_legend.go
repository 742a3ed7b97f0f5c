package format

import (
	"cmp"
	"strings"

	"github.com/gridsat/gridsat/format/internal/render"
	"github.com/gridsat/gridsat/format/internal/variant"
)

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
