package sat

import (
	"context"
	"iter"
	"math/big"
	"strconv"
)

// inequality compares a sum of variables with a bound. A variable whose literal
// is negative is subtracted.
type inequality struct {
	lits []Lit
	// sizes has how often each variable is added or subtracted. Nil means once.
	sizes    []int64
	relation string
	bound    int64
}

func (q inequality) size(term int) int64 {
	if q.sizes == nil {
		return 1
	}
	return q.sizes[term]
}

const (
	equals  = "="
	atLeast = ">="
)

// counting states how many of the literals hold. A negative one is 1 - x.
func counting(lits []Lit, relation string, count int) inequality {
	for _, lit := range lits {
		if lit.Negative() {
			count--
		}
	}
	return inequality{lits: lits, relation: relation, bound: int64(count)}
}

// inequalities states the sides of a row that are not open.
func (r Row) inequalities() (sides []inequality) {
	var lits []Lit
	var sizes []int64
	for _, term := range r.Terms {
		gain := asGain(term)
		lits, sizes = append(lits, gain.Lit), append(sizes, gain.Amount)
	}
	if r.Min == r.Max {
		return []inequality{{lits, sizes, equals, r.Min}}
	}
	least, most := r.Range()
	if r.Min > least {
		sides = append(sides, inequality{lits, sizes, atLeast, r.Min})
	}
	if r.Max < most {
		sides = append(sides, inequality{Negated(lits), sizes, atLeast, -r.Max})
	}
	return sides
}

// inequalities uses only the two relations that OPB has.
func (f *File) inequalities() iter.Seq[inequality] {
	return func(yield func(inequality) bool) {
		for _, g := range f.formula.Groups {
			if g.Min == g.Max && len(g.Lits) > 0 {
				if !yield(counting(g.Lits, equals, g.Min)) {
					return
				}
				continue
			}
			if g.Min > 0 && !yield(counting(g.Lits, atLeast, g.Min)) {
				return
			}
			if g.Max < len(g.Lits) && !yield(counting(Negated(g.Lits), atLeast, len(g.Lits)-g.Max)) {
				return
			}
		}
		for _, row := range f.sums {
			for _, side := range row.inequalities() {
				if !yield(side) {
					return
				}
			}
		}
		for _, clause := range f.formula.Clauses {
			if !yield(counting(clause, atLeast, 1)) {
				return
			}
		}
	}
}

// constantProfit is what a model earns when every variable is false.
func constantProfit(f *Formula) int64 {
	profit := f.BaseProfit
	for _, weight := range f.Profits {
		if weight.Lit.Negative() {
			profit += weight.Amount
		}
	}
	return profit
}

// coefficient is what making the weight's variable true adds to the profit.
func coefficient(w Weight) int64 {
	if w.Lit.Negative() {
		return -w.Amount
	}
	return w.Amount
}

func sign(lit Lit) string {
	if lit.Negative() {
		return "-"
	}
	return "+"
}

func (f *File) writeOPB(ctx context.Context, w *fileWriter, comments []string) error {
	w.printf("* #variable= %d #constraint= %d\n", f.Vars, f.Rows)
	w.comments("*", comments)
	if len(f.formula.Profits) > 0 {
		w.printf("min:")
		for _, weight := range f.formula.Profits {
			w.printf(" %+d x%d", -coefficient(weight), weight.Lit.Var()+1)
		}
		w.printf(" ;\n")
	}
	for row := range f.inequalities() {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i, lit := range row.lits {
			w.printf("%s%d x%d ", sign(lit), row.size(i), lit.Var()+1)
		}
		w.printf("%s %d ;\n", row.relation, row.bound)
	}
	return nil
}

// termsPerLine keeps an LP file's lines under the format's 510 characters.
const termsPerLine = 8

func (w *fileWriter) wrap(term int) {
	if term > 0 && term%termsPerLine == 0 {
		w.printf("\n ")
	}
}

func (f *File) writeLP(ctx context.Context, w *fileWriter, comments []string) error {
	w.comments(`\`, comments)
	f.writeLPObjective(w)
	w.printf("\nSubject To\n")
	number := 0
	for row := range f.inequalities() {
		if err := ctx.Err(); err != nil {
			return err
		}
		number++
		w.printf(" c%d:", number)
		for i, lit := range row.lits {
			w.wrap(i)
			if size := row.size(i); size == 1 {
				w.printf(" %s %s", sign(lit), f.options.name(lit.Var()))
			} else {
				w.printf(" %s %d %s", sign(lit), size, f.options.name(lit.Var()))
			}
		}
		w.printf(" %s %d\n", row.relation, row.bound)
	}
	w.printf("Binary\n")
	for v := 0; v < f.Vars && ctx.Err() == nil; v++ {
		w.wrap(v)
		w.printf(" %s", f.options.name(Var(v)))
	}
	w.printf("\nEnd\n")
	return ctx.Err()
}

// writeLPObjective puts the constant on a variable that is always 1, as not
// every solver reads a bare one.
func (f *File) writeLPObjective(w *fileWriter) {
	terms := f.formula.Profits
	if f.Ceiling != 0 {
		terms = append([]Weight{{Lit: f.trueLit, Amount: f.Ceiling}}, terms...)
	}
	if len(terms) == 0 {
		terms = []Weight{{}}
	}
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(f.options.Decimals)), nil)
	if f.options.Minimise {
		unit.Neg(unit)
		w.printf("Minimize\n cost:")
	} else {
		w.printf("Maximize\n profit:")
	}
	for i, term := range terms {
		amount, operator := new(big.Rat).SetFrac(big.NewInt(coefficient(term)), unit), "+"
		if amount.Sign() < 0 {
			operator = "-"
		}
		w.wrap(i)
		w.printf(" %s %s %s", operator, amount.Abs(amount).FloatString(f.options.Decimals), f.options.name(term.Lit.Var()))
	}
}

func (o *FileOptions) name(v Var) string {
	if o.Name != nil && int(v) < o.Shown {
		return o.Name(v)
	}
	return "y" + strconv.Itoa(int(v)+1)
}
