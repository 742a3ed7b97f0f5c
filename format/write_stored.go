package format

import (
	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/schedule"
)

// storedEntry is what convert writes as JSON.
type storedEntry struct {
	grid.Document
	Symbols  []string        `json:"symbols,omitempty"`
	Columns  []Column        `json:"columns,omitempty"`
	Schedule *schedule.Names `json:"schedule,omitempty"`
}
