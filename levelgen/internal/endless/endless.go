// Package endless makes packs: chunks that can be played in any order, since each begins and ends with the same apron.
package endless

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/director"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// directorOf returns the director's numbers, less its bound.
func directorOf(e *settings.Endless, opening float64) (cert.Director, error) {
	d := cert.Director{
		Easiest: e.Easiest, Hardest: e.Hardest, Opening: min(max(opening, e.Easiest), e.Hardest),
		Tolerance: e.Tolerance, Tightening: e.Tightening, Drift: e.Drift, Rate: e.Rate,
	}
	switch need := director.LeastRate(&d); {
	case e.Easiest > e.Hardest:
		return d, settings.Refuse("endless.easiest", fmt.Sprintf("%g is more than endless.hardest", e.Easiest), fmt.Sprintf("set it to %g or less", e.Hardest))
	case e.Rate == 0:
		d.Rate = director.Figure(need)
	case director.Units(e.Rate) < need:
		return d, settings.Refuse("endless.rate", fmt.Sprintf("%g cannot keep up with a drift of %g and a tightening of %g", e.Rate, e.Drift, e.Tightening),
			fmt.Sprintf("set endless.rate to %g or more", director.Figure(need)))
	}
	return d, nil
}

// difficultyOf returns the difficulty of a grade. One grade alone is in the middle of the range.
func difficultyOf(e *settings.Endless, grade int) float64 {
	low, high := director.Units(e.Easiest), director.Units(e.Hardest)
	if e.Grades == 1 {
		return director.Figure((low + high) / 2)
	}
	return director.Figure(low + (high-low)*int64(grade)/int64(e.Grades-1))
}

// passingPieces are the set pieces that leave the player as they were, whenever they come.
var passingPieces = []string{"relics", "ferries", "lifts", "crushers", "saws", "patrols", "balls"}

// refuseWhatLasts refuses the settings that would carry something over from one chunk to the next.
func refuseWhatLasts(cfg *settings.Config) error {
	var keys []string
	for _, p := range settings.PieceKinds {
		if p.Count(&cfg.Pieces) > 0 && !slices.Contains(passingPieces, p.Key) {
			keys = append(keys, "pieces."+p.Key)
		}
	}
	keys = append(keys, settings.LimitKeys(&cfg.Limits)...)
	if keys == nil {
		return nil
	}
	return settings.Refuse(keys[0], "cannot go in a pack for endless play, whose chunks must leave the player as they found them", "set to 0: "+strings.Join(keys, ", "))
}

// Generate makes a file whose own level is the apron.
func Generate(ctx context.Context, cfg *settings.Config, seed uint64) (*cert.File, error) {
	d, err := directorOf(&cfg.Endless, cfg.Level.Difficulty[0])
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
		difficulty := difficultyOf(&cfg.Endless, i/cfg.Endless.Variants)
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
	if err := build.Complete(ctx, pack, &cfg.Camera); err != nil {
		return nil, err
	}
	return pack, nil
}
