package levelgen

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/director"
	"github.com/surefoot-pcg/surefoot/level"
)

// Endless is the [endless] table. With any Grades, [Generate] makes a pack of chunks in place of a level.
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

// mostGrades keeps a pack within [cert.MaxChunks], and longestChunk its coordinates within an engine's single precision.
const mostGrades, longestChunk = 32, 16_384

func (e *Endless) validate() error {
	// A config that was made in code need not fill in a table that it does not use.
	if *e == (Endless{}) {
		return nil
	}
	for _, v := range [...]struct {
		key              string
		value, low, high float64
	}{
		{"grades", float64(e.Grades), 0, mostGrades}, {"variants", float64(e.Variants), 1, cert.MaxChunks / mostGrades},
		{"easiest", e.Easiest, 0, 1}, {"hardest", e.Hardest, 0, 1}, {"chunk_length", e.ChunkLength, 64, longestChunk},
		{"tolerance", e.Tolerance, 0, 1}, {"tightening", e.Tightening, 0, 1}, {"drift", e.Drift, 0, 1}, {"rate", e.Rate, 0, 2},
	} {
		if !(v.low <= v.value && v.value <= v.high) {
			return refuse("endless."+v.key, fmt.Sprintf("%.10g is out of range", v.value), fmt.Sprintf("use a value from %g to %g", v.low, v.high))
		}
	}
	return nil
}

// director returns the director's numbers, less its bound.
func (e *Endless) director(opening float64) (cert.Director, error) {
	d := cert.Director{
		Easiest: e.Easiest, Hardest: e.Hardest, Opening: min(max(opening, e.Easiest), e.Hardest),
		Tolerance: e.Tolerance, Tightening: e.Tightening, Drift: e.Drift, Rate: e.Rate,
	}
	switch need := director.LeastRate(&d); {
	case e.Easiest > e.Hardest:
		return d, refuse("endless.easiest", fmt.Sprintf("%g is more than endless.hardest", e.Easiest), fmt.Sprintf("set it to %g or less", e.Hardest))
	case e.Rate == 0:
		d.Rate = director.Figure(need)
	case director.Units(e.Rate) < need:
		return d, refuse("endless.rate", fmt.Sprintf("%g cannot keep up with a drift of %g and a tightening of %g", e.Rate, e.Drift, e.Tightening),
			fmt.Sprintf("set endless.rate to %g or more", director.Figure(need)))
	}
	return d, nil
}

// difficulty returns that of a grade. One grade alone is in the middle of the range.
func (e *Endless) difficulty(grade int) float64 {
	low, high := director.Units(e.Easiest), director.Units(e.Hardest)
	if e.Grades == 1 {
		return director.Figure((low + high) / 2)
	}
	return director.Figure(low + (high-low)*int64(grade)/int64(e.Grades-1))
}

// passingPieces are the set pieces that leave the player as they were, whenever they come.
var passingPieces = []string{"relics", "ferries", "lifts", "crushers", "saws", "patrols", "balls"}

// refuseWhatLasts refuses the settings that would carry something over from one chunk to the next.
func refuseWhatLasts(cfg *Config) error {
	var keys []string
	for _, p := range setPieces {
		if p.count(&cfg.Pieces) > 0 && !slices.Contains(passingPieces, p.key) {
			keys = append(keys, "pieces."+p.key)
		}
	}
	l := &cfg.Limits
	for i, value := range [...]float64{l.Time, l.Pursuer, float64(l.Health), l.Fatigue} {
		if value > 0 {
			keys = append(keys, "limits."+[...]string{"time", "pursuer", "health", "fatigue"}[i])
		}
	}
	if keys == nil {
		return nil
	}
	return refuse(keys[0], "cannot go in a pack for endless play, whose chunks must leave the player as they found them", "set to 0: "+strings.Join(keys, ", "))
}

// generatePack makes a file whose own level is the apron.
func generatePack(ctx context.Context, cfg *Config, seed uint64) (*cert.File, error) {
	d, err := cfg.Endless.director(cfg.Level.Difficulty[0])
	if err != nil {
		return nil, err
	}
	if err := refuseWhatLasts(cfg); err != nil {
		return nil, err
	}
	a, err := newApron(cfg)
	if err != nil {
		return nil, err
	}
	number := strconv.FormatUint(seed, 10)
	pack := a.alone()
	pack.Level.Name, pack.Level.Seed = cfg.Level.Name+"-endless-"+number, number
	seeds := rand.NewPCG(seed, 0)
	for i := range cfg.Endless.Grades * cfg.Endless.Variants {
		difficulty := cfg.Endless.difficulty(i / cfg.Endless.Variants)
		f, err := a.chunk(difficulty, seeds.Uint64())
		if err != nil {
			return nil, err
		}
		f.Level.Name = "chunk-" + strconv.Itoa(i)
		if _, err := certify.Complete(ctx, f); err != nil {
			return nil, err
		}
		pack.Chunks = append(pack.Chunks, cert.Chunk{Difficulty: difficulty, Level: f.Level, Certificate: *f.Certificate})
	}
	d.Bound = director.Figure(director.Bound(&d, director.Difficulties(pack.Chunks)))
	pack.Certificate.Endless = &cert.Endless{Join: a.join(0), Director: d}
	if err := complete(ctx, pack, &cfg.Camera); err != nil {
		return nil, err
	}
	return pack, nil
}

// complete has the checker fill in and accept a draft, with the camera's claim if one is asked for or it is a pack.
func complete(ctx context.Context, f *cert.File, camera *cert.Camera) error {
	if *camera != (cert.Camera{}) || len(f.Chunks) > 0 {
		f.Certificate.Camera = new(*camera)
	}
	_, err := certify.Complete(ctx, f)
	r, rejected := errors.AsType[*certify.Rejection](err)
	if !rejected || r.Claim != "camera" {
		return err
	}
	f.Certificate.Camera.TopSpeed = 0
	if _, err := certify.Complete(ctx, f); err != nil {
		return &level.Error{Key: "camera", Cause: r.Reason, Hint: "make camera.view_width and camera.view_height larger than the player"}
	}
	return &level.Error{Key: "camera.top_speed", Cause: r.Reason, Hint: fmt.Sprintf("set camera.top_speed to %.0f or more, or to 0 for the least that will do", f.Certificate.Camera.TopSpeed)}
}
