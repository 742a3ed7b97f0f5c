package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestProgressNeverReachesTheLastColumn(t *testing.T) {
	for width, want := range map[int]string{0: "search", 1: "", 6: "searc", 7: "search"} {
		assert.Equal(t, want, clipped("search", width), "width %d", width)
	}
}
