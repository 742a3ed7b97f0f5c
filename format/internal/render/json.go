package render

import (
	"encoding/json"
	"strconv"
	"time"

	"github.com/gridsat/gridsat/grid"
)

// Object builds a JSON object without reflection, as answers come by the million.
type Object struct{ Bytes []byte }

// Key starts a field.
func (o *Object) Key(name string) {
	if o.Bytes[len(o.Bytes)-1] != '{' {
		o.Bytes = append(o.Bytes, ',')
	}
	o.Bytes = append(append(append(o.Bytes, '"'), name...), '"', ':')
}

// Raw adds a field that is JSON already.
func (o *Object) Raw(name, value string) {
	o.Key(name)
	o.Bytes = append(o.Bytes, value...)
}

// Marshal adds a field of plain data, which encoding/json cannot fail on.
func Marshal[T any](o *Object, name string, value T) {
	encoded, _ := json.Marshal(value)
	o.Key(name)
	o.Bytes = append(o.Bytes, encoded...)
}

// Text adds a string unless it is empty.
func (o *Object) Text(name, value string) {
	if value == "" {
		return
	}
	for i := range len(value) {
		if c := value[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			Marshal(o, name, value)
			return
		}
	}
	o.Key(name)
	o.Bytes = append(append(append(o.Bytes, '"'), value...), '"')
}

// Number adds a whole number.
func (o *Object) Number(name string, value int64) {
	o.Key(name)
	o.Bytes = strconv.AppendInt(o.Bytes, value, 10)
}

// Positive adds a number if it is above 0.
func (o *Object) Positive(name string, value int64) {
	if value > 0 {
		o.Number(name, value)
	}
}

// Seconds adds a time, to the microsecond.
func (o *Object) Seconds(name string, d time.Duration) {
	const million = 1_000_000
	micros := max(d.Microseconds(), 0)
	o.Number(name, micros/million)
	point := len(o.Bytes)
	o.Bytes = strconv.AppendInt(o.Bytes, million+micros%million, 10)
	o.Bytes[point] = '.'
}

// Grid adds a list of rows unless it is nil.
func (o *Object) Grid(name string, g grid.Grid) {
	if len(g) == 0 {
		return
	}
	o.Key(name)
	text := append(o.Bytes, '[')
	for _, row := range g {
		text = append(text, '[')
		for _, value := range row {
			if uint(value) <= 9 {
				text = append(text, byte('0'+value), ',')
			} else {
				text = append(strconv.AppendInt(text, int64(value), 10), ',')
			}
		}
		text[len(text)-1] = ']'
		text = append(text, ',')
	}
	text[len(text)-1] = ']'
	o.Bytes = text
}
