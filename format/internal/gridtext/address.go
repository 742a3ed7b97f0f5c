package gridtext

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/gridsat/gridsat/format/internal/variant"
	"github.com/gridsat/gridsat/internal/spelling"
)

// addressCellsPattern matches the cells of a 9x9 as a parameter's value or a step of a path.
var addressCellsPattern = spelling.Pattern(`^[0-9._-]{81}$`)

var errAddress = errors.New("this web address holds no puzzle in a form that can be read, and gridsat fetches nothing: copy the grid itself")

// scanAddress takes a web address that holds a 9x9, or that only says where the
// puzzles around it came from.
func (r *reader) scanAddress(line string, number int) bool {
	line = strings.Trim(line, "<>")
	if !strings.HasPrefix(line, "http") || !strings.Contains(line, "://") {
		return false
	}
	parts := r.addressParts(line, number)
	at := slices.IndexFunc(parts, func(part variant.Part) bool {
		return addressCellsPattern().MatchString(part.Value) && !part.BearsOnRules() && !part.IsSolution() && !part.IsProgress()
	})
	isEmpty := func(next string) bool { return strings.TrimSpace(next) == "" }
	switch {
	case at >= 0:
		r.later(func() {
			entry, err := r.single(parts[at].Value, number)
			entry.Beside = slices.Delete(parts, at, at+1)
			r.emitLineEntry(entry, err, nineCells)
		})
	case count(line, isDigit) >= nineCells, r.index == 0 && len(r.text.queue) == 0 && number == 1 && r.lines.LookPast(isEmpty) == "":
		r.later(func() { r.fail(number, errAddress) })
	default:
		r.push(item{row: row{line: number}, gap: proseGap})
	}
	return true
}

// addressParts cuts an address into the steps of its path and its parameters.
func (r *reader) addressParts(address string, line int) (parts []variant.Part) {
	for _, step := range splitWords(address, func(c rune) bool { return strings.ContainsRune("/?&#; ", c) })[1:] {
		if plain, err := url.PathUnescape(step); err == nil {
			step = plain
		}
		if name, value, found := strings.Cut(step, "="); found {
			parts = append(parts, r.part(variant.NewLabel("parameter", name), value, line))
		} else if label, named := variant.Page(step); named && len(parts) > 0 {
			parts = append(parts, r.part(label, "true", line))
		} else {
			parts = append(parts, r.part(variant.Data("part of the address"), step, line))
		}
	}
	return parts
}
