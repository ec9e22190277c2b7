package testworld

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/director"
)

// A Direction is a run of the director, for a port to repeat.
type Direction struct {
	Director     cert.Director
	Difficulties []float64
	Seed         int32
	Estimates    []float64
	Picks        []int
}

// Direction returns a run with ties, repeated difficulties, and estimates that leap and leave the range.
func (s Source) Direction() Direction {
	figure := func() float64 { return Pick(s, float64(s.IntN(11))/10, float64(s.IntN(21))/20, s.Float64()) }
	d := Direction{Director: cert.Director{Easiest: figure() / 2, Hardest: 1 - figure()/2, Rate: figure() / 2}, Seed: Pick(s, 0, -1, 1<<31-1, s.Int32(), -s.Int32())}
	var units []int64
	for range 1 + s.IntN(12) {
		d.Difficulties = append(d.Difficulties, figure())
		units = append(units, director.Units(d.Difficulties[len(units)]))
	}
	picker := director.New(&d.Director, units, d.Seed)
	for range 60 {
		estimate := Pick(s, figure(), figure(), figure(), -3, 7)
		d.Estimates, d.Picks = append(d.Estimates, estimate), append(d.Picks, picker.Pick(director.Units(estimate)))
	}
	return d
}
