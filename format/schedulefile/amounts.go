package schedulefile

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

// This file reads amounts. A figure is the text of one, a numeral is that text taken apart,
// and a decimal is its exact value, once the decimal mark of the whole input is known.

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

// pointThousand matches 1.234, whose point may mark decimals or thousands.
var pointThousand = spelling.Pattern(`^-?[1-9]\d{0,2}\.\d{3}$`)

// figure takes the amount in a column.
func (t *table) figure(r row, column int) (figure, error) {
	f := figure{text: r.at(column), source: t.source(r)}
	if t.separator == ',' || t.separator == 0 && t.sheet == "" { // CSV proper, or YAML
		f.point = '.'
	}
	if column < len(r.stored) {
		switch r.stored[column].Kind {
		case source.DateCell:
			return f, fault(f.source, "%.40q is not a number, but a date or a time: format the cell as a number, and type the amount again", f.text)
		case source.NumberCell:
			f.text, f.point, f.exact = r.exact(column), '.', true
		}
	}
	return f, t.checkComputed(r, column)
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
		if err != nil {
			return n, false
		}
		n.exponent = int(power)
	}
	n.body = strings.TrimSpace(body)
	return n, strings.Trim(n.body, "0123456789., ") == "" && strings.Trim(n.body, "., ") != ""
}

func isNumber(text string) bool {
	_, ok := splitNumeral(text)
	return ok
}

// grouped matches thousands, as the West and India write them.
var grouped = spelling.Pattern(`^[1-9]\d{0,2}(,\d{3})+$|^[1-9]\d?(,\d\d)+,\d{3}$`)

// digits reads the body with one decimal mark, and any other mark as thousands.
func (n numeral) digits(point byte) (whole, fraction string, ok bool) {
	whole, fraction, _ = strings.Cut(n.body, string(point))
	if strings.ContainsAny(fraction, "., ") {
		return "", "", false
	}
	if mark := strings.IndexAny(whole, "., "); mark >= 0 {
		commas := strings.ReplaceAll(whole, whole[mark:mark+1], ",")
		return strings.ReplaceAll(commas, ",", ""), fraction, grouped().MatchString(commas)
	}
	return whole, fraction, true
}

// numberStyle is how the figures of one input spell numbers.
type numberStyle struct {
	// point is the decimal mark. witness is the figure that showed it, or nil if the user gave it.
	point    byte
	witness  *figure
	currency rune
}

// observe takes a figure apart, and learns the decimal mark if it can have only one.
func (s *numberStyle) observe(f *figure) (numeral, error) {
	n, ok := splitNumeral(f.text)
	_, _, byPoint := n.digits('.')
	_, _, byComma := n.digits(',')
	if !ok || !byPoint && !byComma {
		return n, fault(f.source, "%.40q is not a number: write one such as 12.5 or -3, or closed", f.text)
	}
	if n.currency != 0 {
		if s.currency != 0 && s.currency != n.currency {
			return n, fault(f.source, "%q is in %c, and earlier amounts are in %c", f.text, n.currency, s.currency)
		}
		s.currency = n.currency
	}
	if f.exact || byPoint == byComma {
		return n, nil
	}
	point := byte(',')
	if byPoint {
		point = '.'
	}
	switch {
	case s.point == 0:
		s.point, s.witness = point, f
	case s.point != point && s.witness == nil:
		return n, fault(f.source, "%q is not a number with %v", f.text, setting("decimal", string(s.point)))
	case s.point != point:
		return n, fault(f.source, "%q and %q (%v) use different decimal marks: write them alike", f.text, s.witness.text, s.witness.source)
	}
	return n, nil
}

func (s *numberStyle) decimal(f *figure, n numeral) (decimal, error) {
	point := s.point
	if f.exact && point == ',' && pointThousand().MatchString(f.text) {
		return decimal{}, fault(f.source, "%q could have decimals or thousands, as other amounts are text with a decimal comma: convert them all to numbers", f.text)
	}
	if f.exact || point == 0 {
		point = f.point
	}
	if point == 0 && strings.ContainsAny(n.body, ".,") {
		return decimal{}, fault(f.source, "%q could have decimals or thousands: name the decimal mark with %v or %v",
			f.text, setting("decimal", "point"), setting("decimal", "comma"))
	}
	whole, fraction, _ := n.digits(cmp.Or(point, '.'))
	digits := strings.TrimRight(whole+fraction, "0")
	if digits == "" {
		return decimal{figure: f}, nil
	}
	return decimal{f, n.negative, strings.TrimLeft(digits, "0"), len(digits) - len(whole) - n.exponent}, nil
}

// readDecimals reads the figures of one input. point is their decimal mark, or 0 to
// take it from them.
func readDecimals(ctx context.Context, figures []figure, point byte) (decimals []decimal, err error) {
	s := numberStyle{point: point}
	numerals := make([]numeral, len(figures))
	for i := range figures {
		numerals[i], err = s.observe(&figures[i])
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
	}
	decimals = make([]decimal, len(figures))
	for i := range figures {
		decimals[i], err = s.decimal(&figures[i], numerals[i])
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
	}
	return decimals, nil
}

func (d *draft) readFigures() error {
	point, err := d.options.point()
	if err != nil {
		return err
	}
	d.decimals, err = readDecimals(d.ctx, d.figures, point)
	return err
}

// typedFigure is an amount outside the tables, which need not share their decimal mark.
func typedFigure(text string, at grid.Source) figure {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return figure{text: text, source: at, point: '.', exact: true}
	}
	return figure{text: text, source: at}
}

// point is the decimal mark that the user gave, or 0.
func (o *Options) point() (byte, error) {
	switch spelling.Fold(o.Decimal) {
	case "":
		return 0, nil
	case "point", ".":
		return '.', nil
	case "comma", ",":
		return ',', nil
	}
	return 0, fault(grid.Source{}, "%v is point or comma, not %q", setting("decimal", ""), o.Decimal)
}
