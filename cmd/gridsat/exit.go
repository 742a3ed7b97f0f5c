package main

import (
	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
)

type exitCode int

const (
	exitYes     exitCode = 0
	exitNo      exitCode = 1
	exitError   exitCode = 2
	exitUnknown exitCode = 3
)

// severity ranks the codes: a batch exits with its most severe.
var severity = [...]int{exitYes: 0, exitNo: 1, exitUnknown: 2, exitError: 3}

func (c *exitCode) raise(to exitCode) {
	if severity[to] > severity[*c] {
		*c = to
	}
}

func exitFor(answer *format.Answer) exitCode {
	if answer.Err != nil {
		return exitError
	}
	switch answer.Result.Status {
	case grid.None, grid.Multiple, grid.Invalid:
		return exitNo
	case grid.Unknown:
		return exitUnknown
	default:
		return exitYes
	}
}
