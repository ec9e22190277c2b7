package settings

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// Endless is the [endless] table. With any Grades, the generator makes a pack of chunks in place of a level.
type Endless struct {
	// Grades is how many difficulties the pack has, from Easiest to Hardest, and Variants how many chunks of each.
	Grades   int     `json:"grades"`
	Variants int     `json:"variants"`
	Easiest  float64 `json:"easiest"`
	Hardest  float64 `json:"hardest"`
	// ChunkLength is the room for challenges between a chunk's aprons.
	ChunkLength float64 `json:"chunk_length"`
	// The rest are those of [cert.Director]. A Rate of zero is the least that will do.
	Tolerance  float64 `json:"tolerance"`
	Tightening float64 `json:"tightening"`
	Drift      float64 `json:"drift"`
	Rate       float64 `json:"rate"`
}

const (
	// mostGrades keeps a pack within [cert.MaxChunks].
	mostGrades = 32
	// LongestChunk keeps a chunk's coordinates within an engine's single precision.
	LongestChunk = 16_384
)

func (e *Endless) validate() error {
	// A config that was made in code need not fill in a table that it does not use.
	if *e == (Endless{}) {
		return nil
	}
	values := []bounded{
		{"grades", float64(e.Grades), 0, mostGrades},
		{"variants", float64(e.Variants), 1, cert.MaxChunks / mostGrades},
		{"easiest", e.Easiest, 0, 1},
		{"hardest", e.Hardest, 0, 1},
		{"chunk_length", e.ChunkLength, 64, LongestChunk},
		{"tolerance", e.Tolerance, 0, 1},
		{"tightening", e.Tightening, 0, 1},
		{"drift", e.Drift, 0, 1},
		{"rate", e.Rate, 0, 2},
	}
	for _, v := range values {
		if !(v.low <= v.value && v.value <= v.high) {
			return Refuse("endless."+v.key, fmt.Sprintf("%.10g is out of range", v.value), fmt.Sprintf("use a value from %g to %g", v.low, v.high))
		}
	}
	return nil
}
