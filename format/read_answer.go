package format

import (
	"github.com/gridsat/gridsat/format/internal/gridtext"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
)

// answering adapts the options to an input that holds solutions of the entry. A grid
// says nothing of a shape that is not a square of its values, and a JSON answer keeps
// its extra cells and regions apart from its grid.
func answering(like *Entry, options *gridtext.Options) {
	options.Like = func() []string { return like.Symbols }
	if p := like.Puzzle; p != nil && (p.Subgrids != nil || p.Free || p.Rows != p.Values || p.Columns != p.Values) {
		options.Shape = p.Shape
	}
	whole := gridtext.Piece{
		Claims: func(text string) bool {
			p := like.Puzzle
			return p != nil && (!p.Plain() || p.Offset != 0) && variant.IsAnswer(text)
		},
		Read: func(text string, source grid.Source) (variant.File, error) {
			return variant.ReadAnswer(like.Puzzle.Shape, text, source)
		},
	}
	options.Pieces = append([]gridtext.Piece{whole}, options.Pieces...)
}
