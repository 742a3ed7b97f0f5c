//go:build !race

// Package race tells whether the race detector is on. The only way to stop
// gophersat is one that the detector reports; see package sat.
package race

// Enabled is true in a build with the race detector.
const Enabled = false
