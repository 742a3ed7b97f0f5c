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
		advice = fmt.Sprintf("the product encoding takes about %d million (--encoding product)", compact/million+1)
	}
	return fmt.Errorf("the formula would have about %d million clauses, and the limit is %d million: %s", size/million, limit/million, advice)
}

// roughClauses estimates what Formula would emit, without the time that takes.
func roughClauses(f *Formula, encoding Encoding) int64 {
	atMost := func(n, most int) int64 {
		switch {
		case most >= n || most < 0:
			return 0
		case most == 1 && forSize(encoding, n) == Pairwise:
			return int64(n) * int64(n-1) / 2
		case most == 1 && forSize(encoding, n) == Product:
			return int64(n) * 5 / 2
		}
		return int64(n) * int64(2*most+1)
	}
	total := int64(len(f.Clauses))
	for _, g := range f.Groups {
		total += 1 + atMost(len(g.Lits), g.Max)
		if g.Min > 1 {
			total += atMost(len(g.Lits), len(g.Lits)-g.Min)
		}
	}
	return total
}
