package build

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

// LayRun lays a level that is one lane, with its set pieces, for a config and the space that it allows. What has no
// room for all its depth is made plain. If the pieces do not fit even so, the config is refused.
func LayRun(cfg *settings.Config, s *space.Space, pieces []SetPiece, seed uint64, care Care) (*draft.Draft, error) {
	// The space grows to suit the pieces.
	b, fault, blamed := layOut(new(*s), slices.Clone(pieces), seed, care)
	switch {
	case fault == space.NoFault:
		if err := b.CheckCells(); err != nil {
			return nil, err
		}
		return b.Draft(b.AllShapes()), nil
	case care != Plain:
		return LayRun(cfg, s, pieces, seed, Plain)
	}
	return nil, explainPieces(cfg, seed, fault, blamed)
}

// Draft returns the level that has been laid out, with the shapes that it is made of.
func (b *Builder) Draft(shapes []level.Shape) *draft.Draft {
	d := &draft.Draft{
		Width: b.Length, Height: b.Height, Start: b.Start, Goal: b.Goal, Shapes: shapes,
		Steps: make([]draft.Step, len(b.Segments)), Gates: b.gates, Encounters: b.encounters, Proofs: b.proofs, Numbers: b.numbers,
	}
	for i := range b.Segments {
		d.Steps[i].Segment = b.Segments[i]
	}
	return d
}

// layOut builds a level with its set pieces. If it cannot, it returns the fault, and the set piece that is to blame for it.
func layOut(s *space.Space, pieces []SetPiece, seed uint64, care Care) (*Builder, space.Fault, *SetPiece) {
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
