//go:build race

package gophersat

// RaceDetector is true in a build with the race detector.
const RaceDetector = true
