package build

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

// Generate makes one level for a valid config, and has the checker accept it.
func Generate(ctx context.Context, cfg *settings.Config, seed uint64) (*cert.File, error) {
	if cfg.Pieces.Fires > 0 && cfg.Limits.Health < 2 {
		return nil, settings.Refuse("pieces.fires", "asks for flames to run through, which the player has no health to survive", "set limits.health to 2 or more, or pieces.fires to 0")
	}
	return WithCare(func(care Care) (*cert.File, error) { return generate(ctx, cfg, seed, care) })
}

func generate(ctx context.Context, cfg *settings.Config, seed uint64, care Care) (*cert.File, error) {
	s, err := space.New(cfg)
	if err != nil {
		return nil, err
	}
	b, fault, blamed := layOut(s, seed, care)
	if fault != space.NoFault && care != Plain {
		return nil, errNoRoom
	}
	if fault != space.NoFault {
		return nil, explainPieces(cfg, seed, fault, blamed)
	}
	if err := cmp.Or(b.CheckCells(), ctx.Err()); err != nil {
		return nil, err
	}
	f := b.File(seed)
	f.Certificate.Gates = b.gates
	b.addCounters(&f.Level)
	if b.isTimed() {
		if err := b.addTimeLimits(ctx, f); err != nil {
			return nil, err
		}
	}
	if err := Complete(ctx, f, &cfg.Camera); err != nil {
		return nil, err
	}
	return f, nil
}

// File drafts the level that has been laid out, and its route.
func (b *Builder) File(seed uint64) *cert.File {
	cfg := b.Config
	return &cert.File{
		Format: cert.Format,
		Player: cfg.Player,
		Level: level.Level{
			Name: cfg.Level.Name + "-" + strconv.FormatUint(seed, 10), Seed: strconv.FormatUint(seed, 10),
			Width: physics.Pixels(b.Length), Height: physics.Pixels(b.Height),
			Start: PointOf(b.Start), Goals: []level.Rect{b.Goal.Pixels()},
			Edges: level.DefaultEdges(), Source: level.Source{Format: "generated"},
			TileSize: cfg.Level.TileSize, Shapes: b.AllShapes(), Encounters: b.encounters,
		},
		Certificate: &cert.Certificate{
			Verdict: cert.Proven, Model: cert.Model, Slack: settings.Slack(cfg), Margin: cfg.Proof.Margin,
			Segments: b.Segments, Encounters: b.proofs,
		},
	}
}

// layOut builds a level with its set pieces. If it cannot, it returns the fault, and the set piece that is to blame for it.
func layOut(s *space.Space, seed uint64, care Care) (*Builder, space.Fault, *SetPiece) {
	pieces := ChoosePieces(&s.Config.Pieces, seed)
	trial, failed := MeasurePieces(s, pieces, care)
	if failed != nil {
		return nil, space.NoPieceFits, failed
	}
	ablest := trial.ablest()
	if len(trial.gates) > 0 && s.Config.Level.Style == settings.DoublySloped {
		// A gate's sweep jumps a little too high. See [builder.keepRoofOff].
		ablest.Jump += ablest.Jump / 10
	}
	s.MakeRoom(trial.Jumper, ablest)
	growFor(s, pieces, trial.Jumper, ablest)
	for i := range pieces {
		if HighestFloor(s, &pieces[i]) < s.LowestGround {
			return nil, space.TooLow, &pieces[i]
		}
	}
	// Presets of one style would otherwise play the same groups for the same seed.
	for i := range pieces {
		seed ^= pieces[i].Seed
	}
	b := New(s, seed)
	b.Care = care
	if !b.layAll(pieces) {
		return nil, space.TooShort, nil
	}
	return b, space.NoFault, nil
}

// growFor adds what the set pieces and their power-ups need to a size that the config left open.
func growFor(s *space.Space, pieces []SetPiece, j *challenges.Jumper, ablest physics.Body) {
	if s.FreeHeight && len(pieces) > 0 {
		tallest := slices.MaxFunc(pieces, func(a, b SetPiece) int { return cmp.Compare(a.Stands, b.Stands) })
		// The ground gets thicker as it is given room.
		s.Grow(0, max(s.Share(130)+tallest.Stands+4*j.Rise-s.HighestStand, 0))
		s.MakeRoom(j, ablest)
	}
	if s.FreeLength {
		s.Grow(RoomFor(s, pieces), 0)
	}
}
