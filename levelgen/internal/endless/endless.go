// Package endless makes packs: chunks that can be played in any order, since each begins and ends with the same apron.
package endless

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
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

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
	if layout := cfg.Level.Layout; layout != "" && layout != settings.Run {
		return nil, settings.Refuse("level.layout", fmt.Sprintf("%q cannot be played endlessly, since the chunks of a pack join from left to right", layout),
			`set level.layout to "run", or leave out --endless and endless.grades`)
	}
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
	pack.Level.Name = cfg.Level.Name + "-endless-" + number
	pack.Level.Seed = number
	seeds := rand.NewPCG(seed, 0)
	for i := range cfg.Endless.Grades * cfg.Endless.Variants {
		difficulty := difficultyOf(&cfg.Endless, i/cfg.Endless.Variants)
		chunkSeed := seeds.Uint64()
		f, err := a.provenChunk(ctx, difficulty, chunkSeed)
		if err != nil {
			return nil, err
		}
		f.Level.Name = "chunk-" + strconv.Itoa(i)
		pack.Chunks = append(pack.Chunks, cert.Chunk{Difficulty: difficulty, Level: f.Level, Certificate: *f.Certificate})
	}
	d.Bound = director.Figure(director.Bound(&d, director.Difficulties(pack.Chunks)))
	pack.Certificate.Endless = &cert.Endless{Join: a.join(0), Director: d}
	if err := draft.Complete(ctx, pack, &cfg.Camera); err != nil {
		return nil, err
	}
	return pack, nil
}

// provenChunk lays a chunk with ever more care, until the checker accepts it.
func (a *apron) provenChunk(ctx context.Context, difficulty float64, seed uint64) (f *cert.File, err error) {
	for care, hasMore := build.Trusting, true; hasMore; {
		if f, err = a.chunk(difficulty, seed, care); err == nil {
			_, err = certify.Complete(ctx, f)
		}
		r, isRejected := errors.AsType[*certify.Rejection](err)
		if !isRejected {
			break
		}
		care, hasMore = care.After(r)
	}
	return f, err
}
