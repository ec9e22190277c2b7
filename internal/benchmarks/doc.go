// Package benchmarks measures the figures of docs/figures.md. It has no code but its benchmarks:
//
//	go test ./internal/benchmarks -bench . -count 5
package benchmarks
