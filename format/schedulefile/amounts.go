package schedulefile

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/gridsat/gridsat/grid"
)

// figure is an amount as the user wrote it.
type figure struct {
	text   string
	source grid.Source
	// point is the decimal mark that the file's kind implies, or 0.
	point byte
	// exact says that a program wrote the number, so that point holds whatever
	// the figures around it look like.
	exact bool
}

// excelDigits is how many digits Excel shows. Those after it are binary noise.
const excelDigits = 15

var dateOrTime = regexp.MustCompile(`\d[-/:]\d|\d[- ]\pL{3,}[- ]\d|^\d+-\pL{3}$|^\pL{3}-\d+$|^(TRUE|FALSE)$`)

var pointThousand = regexp.MustCompile(`^-?[1-9]\d{0,2}\.\d{3}$`)

func (t *table) figure(r row, column int) figure {
	f := figure{text: r.at(column), source: t.source(r)}
	if t.separator == ',' || t.separator == 0 && t.sheet == "" { // CSV proper, or YAML
		f.point = '.'
	}
	// A typed 1.5 that Excel took for a date must not count as 45413.
	if column >= len(r.stored) || r.stored[column] != f.text && dateOrTime.MatchString(f.text) {
		return f
	}
	// Only text is stored as 2.500.
	stored := r.stored[column]
	if number, err := strconv.ParseFloat(stored, 64); err == nil && (!pointThousand.MatchString(stored) || !strings.HasSuffix(stored, "0")) {
		f.text, f.point, f.exact = strconv.FormatFloat(number, 'g', excelDigits, 64), '.', true
	}
	return f
}

// numeral is a figure taken apart: -1.234,5e2.
type numeral struct {
	negative bool
	// body is digits, points, commas and spaces.
	body     string
	exponent int
	currency rune
}

var signsAndGroups = strings.NewReplacer("−", "-", "–", "-", "'", " ", "’", " ")

func splitNumeral(text string) (n numeral, ok bool) {
	if strings.Trim(text, "-.0123456789") != "" {
		text = strings.TrimSpace(strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Sc, r) {
				n.currency = r
				return -1
			}
			return r
		}, signsAndGroups.Replace(width.Narrow.String(text))))
	}
	switch {
	case strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")"):
		n.negative, text = true, text[1:len(text)-1]
	case strings.HasPrefix(text, "-"), strings.HasPrefix(text, "+"):
		n.negative, text = text[0] == '-', text[1:]
	case strings.HasSuffix(text, "-"):
		n.negative, text = true, text[:len(text)-1]
	}
	body, exponent, scientific := strings.Cut(strings.ToLower(text), "e")
	if scientific {
		power, err := strconv.ParseInt(exponent, 10, 16)
		if n.exponent = int(power); err != nil {
			return n, false
		}
	}
	n.body = strings.TrimSpace(body)
	return n, strings.Trim(n.body, "0123456789., ") == "" && strings.Trim(n.body, "., ") != ""
}

func isNumber(text string) bool {
	_, ok := splitNumeral(text)
	return ok
}

// grouped matches thousands, as the West and India write them.
var grouped = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$|^[1-9]\d?(,\d\d)+,\d{3}$`)

// digits reads the body with one decimal mark, and any other mark as thousands.
func (n numeral) digits(point byte) (whole, fraction string, ok bool) {
	whole, fraction, _ = strings.Cut(n.body, string(point))
	if strings.ContainsAny(fraction, "., ") {
		return "", "", false
	}
	if mark := strings.IndexAny(whole, "., "); mark >= 0 {
		commas := strings.ReplaceAll(whole, whole[mark:mark+1], ",")
		return strings.ReplaceAll(commas, ",", ""), fraction, grouped.MatchString(commas)
	}
	return whole, fraction, true
}

// reading is how the figures of one input spell numbers.
type reading struct {
	// point is the decimal mark that the user or the figure called witness shows.
	point    byte
	witness  *figure
	currency rune
}

// observe takes a figure apart, and learns the decimal mark if it can have only one.
func (r *reading) observe(f *figure) (numeral, error) {
	n, ok := splitNumeral(f.text)
	_, _, byPoint := n.digits('.')
	_, _, byComma := n.digits(',')
	if !ok || !byPoint && !byComma {
		return n, fault(f.source, "%.40q is not a number: write one such as 12.5 or -3, or closed", f.text)
	}
	if n.currency != 0 {
		if r.currency != 0 && r.currency != n.currency {
			return n, fault(f.source, "%q is in %c, and earlier amounts are in %c", f.text, n.currency, r.currency)
		}
		r.currency = n.currency
	}
	if f.exact || byPoint == byComma {
		return n, nil
	}
	point := byte(',')
	if byPoint {
		point = '.'
	}
	switch {
	case r.point == 0:
		r.point, r.witness = point, f
	case r.point != point && r.witness == nil:
		return n, fault(f.source, "%q is not a number with --decimal %c", f.text, r.point)
	case r.point != point:
		return n, fault(f.source, "%q and %q (%v) use different decimal marks: write them alike", f.text, r.witness.text, r.witness.source)
	}
	return n, nil
}

// decimal is digits x 10^-places, with no zero at either end of digits.
type decimal struct {
	negative bool
	digits   string
	places   int
}

func (r *reading) decimal(f *figure, n numeral) (decimal, error) {
	point := r.point
	if f.exact && point == ',' && pointThousand.MatchString(f.text) {
		return decimal{}, fault(f.source, "%q could have decimals or thousands, as other amounts are text with a decimal comma: convert them all to numbers", f.text)
	}
	if f.exact || point == 0 {
		point = f.point
	}
	if point == 0 && strings.ContainsAny(n.body, ".,") {
		return decimal{}, fault(f.source, "%q could have decimals or thousands: name the decimal mark with --decimal point or --decimal comma", f.text)
	}
	whole, fraction, _ := n.digits(cmp.Or(point, '.'))
	digits := strings.TrimRight(whole+fraction, "0")
	if digits == "" {
		return decimal{}, nil
	}
	return decimal{n.negative, strings.TrimLeft(digits, "0"), len(digits) - len(whole) - n.exponent}, nil
}

// maxDigits fit in an int64.
const maxDigits = 18

// readAmounts turns figures into whole numbers of their finest unit. point is the
// decimal mark, or 0 to take it from the figures.
func readAmounts(figures []figure, point byte) (amounts []int64, places int, err error) {
	r := reading{point: point}
	numerals := make([]numeral, len(figures))
	for i := range figures {
		if numerals[i], err = r.observe(&figures[i]); err != nil {
			return nil, 0, err
		}
	}
	decimals := make([]decimal, len(figures))
	var finest *figure
	for i := range figures {
		if decimals[i], err = r.decimal(&figures[i], numerals[i]); err != nil {
			return nil, 0, err
		}
		if decimals[i].places > places {
			places, finest = decimals[i].places, &figures[i]
		}
	}
	amounts = make([]int64, len(figures))
	var total int64
	for i, d := range decimals {
		size, fits := d.scaled(places)
		if total += size; !fits || total > grid.MaxTotal {
			return nil, 0, tooLarge(&figures[i], finest, places)
		}
		if amounts[i] = size; d.negative {
			amounts[i] = -size
		}
	}
	return amounts, places, nil
}

// scaled is the size of d in units of 10^-places.
func (d decimal) scaled(places int) (size int64, fits bool) {
	zeros := places - d.places
	if places > maxDigits || len(d.digits)+zeros > maxDigits {
		return 0, false
	}
	size, _ = strconv.ParseInt("0"+d.digits+strings.Repeat("0", zeros), 10, 64)
	return size, true
}

// moneyPlaces is the most decimals that are no surprise.
const moneyPlaces = 4

func tooLarge(f, finest *figure, places int) error {
	if places > moneyPlaces {
		return fault(finest.source, "%.40q has %d decimals, which makes the totals too large to add exactly: round the amounts", finest.text, places)
	}
	return fault(f.source, "with %.40q the totals are too large to add exactly: use a larger unit, such as thousands", f.text)
}
