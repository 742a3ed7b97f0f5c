package grid_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridsat/gridsat/grid"
)

func TestRewordFindsOptionsThroughWrapping(t *testing.T) {
	box := grid.OptionErrorf("use %v", grid.Option{Name: "box", Value: "none"})
	seed := grid.OptionErrorf("%v is wrong, so %w", grid.Option{Name: "seed"}, box)
	err := errors.Join(errors.New("first"), fmt.Errorf("a.txt: %w", seed))
	assert.EqualError(t, err, "first\na.txt: option \"seed\" is wrong, so use option \"box: none\"")
	assert.Equal(t, "first\na.txt: seed= is wrong, so use box=none", grid.Reword(err, func(o grid.Option) string {
		return o.Name + "=" + o.Value
	}))
}
