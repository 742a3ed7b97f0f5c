//go:build !race

package gophersat

// RaceDetector is true in a build with the race detector, which reports the only
// way to stop gophersat. See the package comment.
const RaceDetector = false
