// Package spelling handles users' words. It matches the names that people type, suggests
// the one that they meant, and makes their text safe to show.
package spelling

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Fold drops what typists vary without meaning to: case, width and spacing. It
// also drops what a spreadsheet adds to a time of day, so that 9:00 is 09:00:00.
func Fold(name string) string {
	folded := strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(name)), " "))
	if !strings.Contains(folded, ":") {
		return folded
	}
	for _, layout := range []string{"15:04", time.TimeOnly, "3:04 pm", "3:04:05 pm"} {
		if clock, err := time.Parse(layout, folded); err == nil {
			return clock.Format(time.TimeOnly)
		}
	}
	return folded
}

// Pattern returns a regular expression that is compiled on first use. Most runs need
// few of them, and compiling all would slow every start.
func Pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// longestCompared keeps the comparison of two names cheap.
const longestCompared = 64

// Nearest returns the known name that a slip of the hand would turn into name.
// A slip changes at most a third of the letters.
func Nearest(name string, known []string) (nearest string, found bool) {
	typed := []rune(Fold(name))
	if len(typed) > longestCompared {
		return "", false
	}
	least := longestCompared
	for _, candidate := range known {
		letters := []rune(Fold(candidate))
		allowed := (max(len(typed), len(letters)) + 1) / 3
		if max(len(letters)-len(typed), len(typed)-len(letters)) > allowed {
			continue
		}
		if slips := distance(typed, letters); slips <= allowed && slips < least {
			nearest, found, least = candidate, true, slips
		}
	}
	return nearest, found
}

// distance counts the letters added, dropped, changed or swapped between a and b.
func distance(a, b []rune) int {
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := range a {
		current[0] = i + 1
		for j := range b {
			changed := previous[j]
			if a[i] != b[j] {
				changed++
			}
			current[j+1] = min(changed, previous[j+1]+1, current[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				current[j+1] = min(current[j+1], older[j-1]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}

// mostListed is how many names a message lists.
const mostListed = 12

// Unknown is the error for a name that is not among the known ones. kind says
// what they are: "station".
func Unknown(kind, name string, known []string) error {
	if nearest, found := Nearest(name, known); found {
		return fmt.Errorf("unknown %s %q: did you mean %q?", kind, name, nearest)
	}
	if len(known) > mostListed {
		known = append(known[:mostListed:mostListed], "...")
	}
	return fmt.Errorf("unknown %s %q: choose from %s", kind, name, strings.Join(known, ", "))
}

// Index finds names in a list: as written or, where that leaves one, folded.
type Index struct {
	kind          string
	names         []string
	exact, folded map[string]int
}

const ambiguous = -1

// NewIndex indexes names of one kind, such as "station".
func NewIndex(kind string, names []string) *Index {
	x := &Index{kind, names, make(map[string]int, len(names)), make(map[string]int, len(names))}
	for i, name := range names {
		x.exact[name] = i
		if _, taken := x.folded[Fold(name)]; taken {
			i = ambiguous
		}
		x.folded[Fold(name)] = i
	}
	return x
}

// Lookup returns the place of a name in the list, if it has one.
func (x *Index) Lookup(name string) (place int, found bool) {
	if place, found = x.exact[name]; !found {
		place, found = x.folded[Fold(name)]
	}
	return place, found && place != ambiguous
}

// Find is Lookup with the error of [Unknown].
func (x *Index) Find(name string) (int, error) {
	if place, found := x.Lookup(name); found {
		return place, nil
	}
	return 0, Unknown(x.kind, name, x.names)
}
