package grid

import (
	"fmt"
	"strconv"
	"strings"
)

// Box is the size of a puzzle's boxes. The zero Box means none: a Latin square.
type Box struct{ Rows, Columns int }

// DefaultBox is h x w, with h the largest divisor of side that is not above
// its square root. A prime side has no boxes.
func DefaultBox(side int) Box {
	var box Box
	for rows := 2; rows*rows <= side; rows++ {
		if side%rows == 0 {
			box = Box{rows, side / rows}
		}
	}
	return box
}

// BoxFor is the squarest box of that many cells that tiles a grid, lying if it can
// and else upright. It is the zero Box if only single rows or columns would.
func BoxFor(rows, columns, size int) Box {
	var best Box
	for short := 2; short*short <= size; short++ {
		long := size / short
		switch {
		case size%short != 0:
		case rows%short == 0 && columns%long == 0:
			best = Box{short, long}
		case rows%long == 0 && columns%short == 0:
			best = Box{long, short}
		}
	}
	return best
}

// ParseBox reads "2x3" (rows by columns) or "none".
func ParseBox(text string) (Box, error) {
	tidy := strings.ToLower(strings.TrimSpace(text))
	if tidy == "none" {
		return Box{}, nil
	}
	first, second, _ := strings.Cut(strings.NewReplacer("×", "x", "*", "x").Replace(tidy), "x")
	rows, rowsErr := strconv.Atoi(strings.TrimSpace(first))
	columns, columnsErr := strconv.Atoi(strings.TrimSpace(second))
	if rowsErr != nil || columnsErr != nil || min(rows, columns) < 1 || max(rows, columns) > MaxSide {
		return Box{}, fmt.Errorf("%q is not a box: write rows x columns, such as 2x3, or none", text)
	}
	return Box{rows, columns}, nil
}

// String is the form that ParseBox reads.
func (b Box) String() string {
	if b == (Box{}) {
		return "none"
	}
	return fmt.Sprintf("%dx%d", b.Rows, b.Columns)
}
