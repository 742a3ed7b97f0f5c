// Package stamp holds what the command adds to an answer for its batches and
// clusters. It is a package so that format can show it without promising it.
package stamp

// Stamp tells which question and puzzle an answer belongs to, where its place in
// the output does not.
type Stamp struct {
	// Picked says that the answers around this one are left out, so that lines and
	// JSON must show the puzzle.
	Picked bool
	// Command and Digest name the question and the puzzle, so that the answer can
	// be merged with others.
	Command, Digest string
	// Rerun lists the parts that a merged answer lacks.
	Rerun []string
}
