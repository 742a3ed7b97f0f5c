package grid

import (
	"cmp"
	"errors"
	"math/big"
	"strconv"
)

// number is an exact value in an expression. Each value has one form, so the
// library's == and in compare numbers rightly.
type number struct {
	// small is the value, if that is whole and fits an int.
	small int
	// other is any other value, and nil for a small one.
	other *big.Rat
}

// maxNumberBits bounds the time that one operation takes.
const maxNumberBits = 1024

var errNoValue = errors.New("the expression has no value")

func numberOf(r *big.Rat) number {
	if r.IsInt() && r.Num().BitLen() < strconv.IntSize {
		return number{small: int(r.Num().Int64())}
	}
	return number{other: new(big.Rat).SetFrac(r.Num(), r.Denom())}
}

// decimalNumber returns the decimal that was written, which a float only comes near.
func decimalNumber(f float64) number {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(f, 'f', -1, 64))
	return numberOf(r)
}

func (n number) rat() *big.Rat {
	if n.other != nil {
		return n.other
	}
	return big.NewRat(int64(n.small), 1)
}

// short reports that the number is whole, and that a product of two such fits an int.
func (n number) short() bool {
	const limit = 1 << (strconv.IntSize/2 - 1)
	return n.other == nil && -limit < n.small && n.small < limit
}

func (n number) compare(m number) int {
	if n.other == nil && m.other == nil {
		return cmp.Compare(n.small, m.small)
	}
	return n.rat().Cmp(m.rat())
}

func bitsOf(r *big.Rat) int { return max(r.Num().BitLen(), r.Denom().BitLen()) }

// operation is a function as the expr library takes it. The signature is for its type check.
type operation struct {
	call      func(arguments ...any) (any, error)
	signature any
}

var operations = map[string]operation{
	"+":     arithmetic(func(a, b int) (int, bool) { return a + b, true }, (*big.Rat).Add),
	"-":     arithmetic(func(a, b int) (int, bool) { return a - b, true }, (*big.Rat).Sub),
	"*":     arithmetic(func(a, b int) (int, bool) { return a * b, true }, (*big.Rat).Mul),
	"/":     arithmetic(wholeQuotient, quotient),
	"%":     arithmetic(wholeModulo, modulo),
	"^":     arithmetic(wholeSquare, power),
	"**":    arithmetic(wholeSquare, power),
	"<":     ordering(Less),
	"<=":    ordering(AtMost),
	">":     ordering(Greater),
	">=":    ordering(NoLess),
	"min":   choosing(Less),
	"max":   choosing(Greater),
	"abs":   unary(func(a int) int { return max(a, -a) }, (*big.Rat).Abs),
	"floor": unary(func(a int) int { return a }, floor),
}

// arithmetic makes an operator of two functions. quick takes short numbers, and may
// decline. general stores the result in z and returns it, or nil if there is none.
func arithmetic(quick func(a, b int) (int, bool), general func(z, a, b *big.Rat) *big.Rat) operation {
	return operation{signature: new(func(a, b number) number), call: func(arguments ...any) (any, error) {
		a, b := arguments[0].(number), arguments[1].(number)
		if a.short() && b.short() {
			if result, done := quick(a.small, b.small); done {
				return number{small: result}, nil
			}
		}
		result := general(new(big.Rat), a.rat(), b.rat())
		if result == nil || bitsOf(result) > maxNumberBits {
			return nil, errNoValue
		}
		return numberOf(result), nil
	}}
}

func unary(quick func(a int) int, general func(z, a *big.Rat) *big.Rat) operation {
	return operation{signature: new(func(number) number), call: func(arguments ...any) (any, error) {
		a := arguments[0].(number)
		if a.short() {
			return number{small: quick(a.small)}, nil
		}
		return numberOf(general(new(big.Rat), a.rat())), nil
	}}
}

func ordering(c Comparison) operation {
	return operation{signature: new(func(a, b number) bool), call: func(arguments ...any) (any, error) {
		return c.holds(arguments[0].(number).compare(arguments[1].(number)), 0), nil
	}}
}

func choosing(better Comparison) operation {
	return operation{signature: new(func(number, ...number) number), call: func(arguments ...any) (any, error) {
		best := arguments[0]
		for _, argument := range arguments[1:] {
			if better.holds(argument.(number).compare(best.(number)), 0) {
				best = argument
			}
		}
		return best, nil
	}}
}

func wholeQuotient(a, b int) (int, bool) {
	if b == 0 {
		return 0, false
	}
	return a / b, a%b == 0
}

func wholeModulo(a, b int) (int, bool) {
	if b <= 0 {
		return 0, false
	}
	return (a%b + b) % b, true
}

func wholeSquare(a, exponent int) (int, bool) { return a * a, exponent == 2 }

func quotient(z, a, b *big.Rat) *big.Rat {
	if b.Sign() == 0 {
		return nil
	}
	return z.Quo(a, b)
}

func floor(z, a *big.Rat) *big.Rat { return z.SetInt(new(big.Int).Div(a.Num(), a.Denom())) }

// modulo has the sign of b, so that (a - b) % 2 is 1 for any odd difference.
func modulo(z, a, b *big.Rat) *big.Rat {
	if quotient(z, a, b) == nil {
		return nil
	}
	return z.Sub(a, z.Mul(floor(z, z), b))
}

func power(z, a, exponent *big.Rat) *big.Rat {
	times := new(big.Int).Abs(exponent.Num())
	leastBits := new(big.Int).Mul(times, big.NewInt(int64(bitsOf(a)-1)))
	if !exponent.IsInt() || leastBits.Cmp(big.NewInt(maxNumberBits)) > 0 {
		return nil
	}
	z.SetFrac(new(big.Int).Exp(a.Num(), times, nil), new(big.Int).Exp(a.Denom(), times, nil))
	if exponent.Sign() < 0 {
		return quotient(z, big.NewRat(1, 1), z)
	}
	return z
}
