package child_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridsat/gridsat/internal/child"
)

func TestSplit(t *testing.T) {
	words, err := child.Split(` "my solver"  --name='a "b"' '' C:\bin $HOME;*|x`)
	require.NoError(t, err)
	assert.Equal(t, []string{"my solver", `--name=a "b"`, "", `C:\bin`, "$HOME;*|x"}, words)

	_, err = child.Split(`solver 'open`)
	assert.ErrorContains(t, err, "not closed")
}

func TestFill(t *testing.T) {
	for command, want := range map[string][]string{
		"solver -q":                {"solver", "-q", "a {output}"},
		"solver --in={input} -q":   {"solver", "--in=a {output}", "-q"},
		"solver --out {output} -q": {"solver", "--out", "b", "-q", "a {output}"},
	} {
		template, err := child.Parse(command)
		require.NoError(t, err)
		assert.Equal(t, want, template.Fill(child.Input, "a {output}", child.Output, "b"))
	}
}
