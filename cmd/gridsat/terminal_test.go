package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyOurOwnStylesReachATerminal(t *testing.T) {
	const text = "\x1b[1m北\x1b[0m\t\x1b]0;title\a\r\u009b2J\x7f\n"
	for styled, want := range map[bool]string{
		true:  "\x1b[1m北\x1b[0m\t�]0;title���2J�\n",
		false: "�北�\t�]0;title���2J�\n",
	} {
		var shown strings.Builder
		_, err := io.WriteString(terminalWriter{&shown, styled}, text)
		require.NoError(t, err)
		assert.Equal(t, want, shown.String())
	}
}
