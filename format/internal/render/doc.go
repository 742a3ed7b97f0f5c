// Package render draws grids and timetables as text, SVG, HTML and workbooks.
// Package format chooses what to show.
package render
