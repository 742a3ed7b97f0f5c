// Package source turns users' bytes into text, or into rows of cells, within limits.
// Puzzles and schedules are both read through it.
package source
