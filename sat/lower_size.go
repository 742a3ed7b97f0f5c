package sat

import (
	"fmt"
)

// CheckSize refuses a formula of more than about limit clauses, and says what would fit.
func CheckSize(f *Formula, encoding Encoding, limit int64) error {
	const million = 1_000_000
	size := roughClauses(f, encoding)
	if size <= limit {
		return nil
	}
	advice := "no encoding is small enough"
	if compact := roughClauses(f, Product); compact <= limit {
		advice = fmt.Sprintf("the product encoding takes about %d million", compact/million+1)
	}
	return fmt.Errorf("the formula would have about %d million clauses, and the limit is %d million: %s", size/million, limit/million, advice)
}

// roughClauses estimates what Lower would emit for the groups and clauses, without
// the time that takes. Constraints have [MaxLiterals] for their limit.
func roughClauses(f *Formula, encoding Encoding) int64 {
	total := int64(len(f.Clauses))
	for _, g := range f.Groups {
		total += 1 + g.counted().counterClauses()
		if n := int64(len(g.Lits)); g.Max == 1 {
			switch forSize(encoding, len(g.Lits)) {
			case Pairwise:
				total += n * (n - 1) / 2
			case Product:
				total += n * 5 / 2
			default:
				total += n * 3
			}
		}
	}
	return total
}

// counterClauses estimates the clauses of the tree that counts a group.
func (g Group) counterClauses() int64 {
	n, sides, width := len(g.Lits), 0, len(g.Lits)
	if g.Min > 0 {
		sides, width = sides+1, min(g.Min, n-g.Min)
	}
	if g.Max < n {
		sides, width = sides+1, min(g.Max, n-g.Max)
	}
	if sides == 2 {
		width = min(g.Max, n-g.Min)
	}
	return int64(sides) * int64(n) * int64(max(width, 0)+2)
}
