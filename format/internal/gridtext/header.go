package gridtext

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// header is what lines such as "# box: 2x3" have said. Each setting lasts until
// another line changes it, or sets it to "default".
type header struct {
	box     *grid.Box
	symbols *alphabet
	size    int
	// order is the side that a .pls file announces: a Latin square, counted from 0.
	order int
}

// headerPlace is what messages call such a line.
const headerPlace = "header"

// DefaultSetting is the value with which a header undoes an earlier one.
const DefaultSetting = "default"

var (
	headerPattern = spelling.Pattern(`(?i)^\s*(?:[#%]\s*)?(box|symbols|size)\s*[:=]\s*(.*?)\s*$`)
	extentPattern = spelling.Pattern(`(?i)^[#%\s]*(rows|cols|columns|height|width)\s*[:=]\s*(\d{1,3})[\s,;]*$`)
	orderPattern  = spelling.Pattern(`(?i)^\s*order\s+(\d+)[\s,;]*$`)
)

// headerLine returns what to do about a header, or nil if the line is none.
func (r *reader) headerLine(line string, number int) func() {
	if start := strings.TrimLeft(line, "#% \t\""); start == "" || !strings.ContainsAny(start[:1], "bBcChHoOrRsSwW") || len(line) > maxHeader {
		return nil
	}
	if match := orderPattern().FindStringSubmatch(line); match != nil {
		return func() {
			if r.header.order, _ = strconv.Atoi(match[1]); r.header.order > grid.MaxSide {
				r.abandon(number, errSide)
			}
		}
	}
	if match := extentPattern().FindStringSubmatch(line); match != nil {
		return func() { r.note(variant.NewLabel(headerPlace, match[1]), match[2], number, true) }
	}
	// A spreadsheet pads the line with delimiters, and may quote it.
	line = strings.TrimRight(line, ",;\t ")
	if len(line) > 1 && line[0] == '"' && line[len(line)-1] == '"' {
		line = strings.ReplaceAll(line[1:len(line)-1], `""`, `"`)
	}
	match := headerPattern().FindStringSubmatch(line)
	if match == nil {
		return nil
	}
	name, value := strings.ToLower(match[1]), match[2]
	// Without a comment mark, "Symbols: digits only" is more likely a title.
	if isWords := strings.Contains(value, " ") && !strings.ContainsAny(value, ",0123456789"); isWords && !source.IsComment(line) {
		return nil
	}
	return func() { r.applyHeader(name, value, number) }
}

func (r *reader) applyHeader(name, value string, line int) {
	if err := r.header.set(name, value); err != nil {
		r.abandon(line, fmt.Errorf("in the header: %w", err)) // later puzzles would be misread
		return
	}
	// A size must be checked against its grid. A box below the only puzzle is meant for that.
	if name == "size" || name == "box" && r.index == 1 {
		r.note(variant.NewLabel(headerPlace, name), value, line, true)
	}
}

func (h *header) set(name, value string) (err error) {
	reset := strings.EqualFold(value, DefaultSetting)
	switch name {
	case "box":
		if h.box = nil; !reset {
			h.box = new(grid.Box)
			*h.box, err = grid.ParseBox(value)
		}
	case "symbols":
		if h.symbols = nil; !reset {
			h.symbols, err = parseAlphabet(value)
		}
	case "size":
		// Other programs write sizes too, such as "3x3" or "large": only a number counts.
		h.size, _ = strconv.Atoi(value)
	}
	return err
}

// alphabet returns the symbols that the user or a header chose, or nil.
func (r *reader) alphabet() *alphabet {
	if r.chosen != nil {
		return r.chosen
	}
	return r.header.symbols
}

// box returns the box that the user or a header chose, or nil.
func (r *reader) box() *grid.Box {
	switch {
	case r.Box != nil:
		return r.Box
	case r.header.box == nil && r.header.order > 0:
		return &grid.Box{}
	}
	return r.header.box
}

// side returns the side that the options or headers imply, or 0.
func (r *reader) side() int {
	switch box := r.box(); {
	case r.header.order > 0:
		return r.header.order
	case r.header.size > 0:
		return r.header.size
	case r.alphabet() != nil:
		return len(r.alphabet().symbols)
	case box != nil:
		return box.Rows * box.Columns
	}
	return 0
}
