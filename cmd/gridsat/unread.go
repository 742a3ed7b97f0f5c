package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
)

// addUnreadFlag gives --unread to each command that reads puzzles, or answers about them.
func (a *app) addUnreadFlag(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		if cmd.Flags().Lookup("pick") == nil && !slices.Contains([]string{"decode", "merge"}, cmd.Name()) {
			continue
		}
		cmd.Flags().Func("unread", "`ignore` the drawings, prose and scripts that cannot be read, and go by the other rules alone", func(text string) error {
			if text != "ignore" {
				return errors.New("the only choice is ignore")
			}
			a.search.options.IgnoreUnread = true
			return nil
		})
		cmd.Flag("unread").Hidden = cmd.Name() == format.FromSchedule
		completeWith(cmd, "unread", "ignore")
	}
}

// asAsked returns the puzzle, less what cannot be read if the user ignores that.
func (a *app) asAsked(puzzle *grid.Puzzle) *grid.Puzzle {
	if !a.search.options.IgnoreUnread || puzzle == nil {
		return puzzle
	}
	readable := *puzzle
	readable.Notes.Unread, readable.Notes.Prose, readable.Notes.Drawings = nil, "", nil
	return &readable
}

// wordUnread names the flag in a verdict that is withheld, and applies it to a
// puzzle that is written without an answer.
func (p *printer) wordUnread(answer *format.Answer) {
	result := &answer.Result
	switch {
	case result.Status == "":
		answer.Puzzle = p.app.asAsked(answer.Puzzle)
	case result.Readable != "":
		result.Reason += "; --unread ignore asks about those alone"
		if p.format == "line" || p.format == "table" { // these have no room for a reason
			result.Warnings = append(result.Warnings, answer.Puzzle.Source.String()+": "+result.Reason)
		}
	}
}
