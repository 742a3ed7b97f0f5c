package sat

import (
	"context"
	"slices"
	"strconv"
)

// writeClauses writes CNF and both kinds of WCNF.
func (f *File) writeClauses(ctx context.Context, w *fileWriter, comments []string) error {
	w.comments("c", comments)
	var hard string
	soft := f.formula.Profits
	switch f.options.Format {
	case WCNF:
		hard = "h "
	case LegacyWCNF:
		top := int64(1)
		for _, weight := range soft {
			top += asGain(weight).Amount
		}
		hard = strconv.FormatInt(top, 10) + " "
		w.printf("p wcnf %d %d %d\n", f.Vars, f.Rows+len(soft), top)
	default:
		soft = nil
		f.writeShown(w)
		w.printf("p cnf %d %d\n", f.Vars, f.Rows)
	}
	_, err := Lower(ctx, f.formula, f.options.Encoding, f.options.RepeatPairs, func(clause []Lit) { w.clause(hard, clause) })
	if err != nil {
		return err
	}
	for _, weight := range soft {
		gain := asGain(weight)
		w.printf("%d %d 0\n", gain.Amount, gain.Lit.Dimacs())
	}
	return nil
}

// shownPerLine keeps a comment under the 1,024 characters that lrat-check takes.
const shownPerLine = 100

// writeShown names the real variables, in the model counting competition's way.
func (f *File) writeShown(w *fileWriter) {
	shown := make([]Lit, f.options.Shown)
	for v := range shown {
		shown[v] = Var(v).Lit()
	}
	for line := range slices.Chunk(shown, shownPerLine) {
		w.clause("c p show ", line)
	}
}

// asGain differs from w by a constant, and its amount is not negative.
func asGain(w Weight) Weight {
	if w.Amount < 0 {
		return Weight{Lit: w.Lit.Not(), Amount: -w.Amount}
	}
	return w
}
