package format

import (
	"encoding/json"
	"strconv"
	"time"

	"github.com/gridsat/gridsat/grid"
)

// object builds a JSON object without reflection, as answers come by the million.
type object struct{ bytes []byte }

func (o *object) key(name string) {
	if o.bytes[len(o.bytes)-1] != '{' {
		o.bytes = append(o.bytes, ',')
	}
	o.bytes = append(append(append(o.bytes, '"'), name...), '"', ':')
}

func (o *object) raw(name, value string) {
	o.key(name)
	o.bytes = append(o.bytes, value...)
}

// marshal adds a field of plain data, which encoding/json cannot fail on.
func marshal[T any](o *object, name string, value T) {
	encoded, _ := json.Marshal(value)
	o.key(name)
	o.bytes = append(o.bytes, encoded...)
}

// text adds a string unless it is empty.
func (o *object) text(name, value string) {
	if value == "" {
		return
	}
	for i := range len(value) {
		if c := value[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			marshal(o, name, value)
			return
		}
	}
	o.key(name)
	o.bytes = append(append(append(o.bytes, '"'), value...), '"')
}

func (o *object) number(name string, value int64) {
	o.key(name)
	o.bytes = strconv.AppendInt(o.bytes, value, 10)
}

func (o *object) positive(name string, value int64) {
	if value > 0 {
		o.number(name, value)
	}
}

// seconds adds a time, to the microsecond.
func (o *object) seconds(name string, d time.Duration) {
	const million = 1_000_000
	micros := max(d.Microseconds(), 0)
	o.number(name, micros/million)
	point := len(o.bytes)
	o.bytes = strconv.AppendInt(o.bytes, million+micros%million, 10)
	o.bytes[point] = '.'
}

// grid adds a list of rows unless it is nil.
func (o *object) grid(name string, g grid.Grid) {
	if len(g) == 0 {
		return
	}
	o.key(name)
	text := append(o.bytes, '[')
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
	o.bytes = text
}
