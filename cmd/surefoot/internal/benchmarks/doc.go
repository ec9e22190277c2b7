// Package benchmarks measures the figures of docs/figures.md. It has no code but its benchmarks:
//
//	go test ./cmd/surefoot/internal/benchmarks -bench . -count 5
package benchmarks
