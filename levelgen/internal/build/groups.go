package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// FillGroups lays groups, with rests between them, up to the limit.
func (b *Builder) FillGroups(restFirst bool) {
	if restFirst && !b.layRest() {
		return
	}
	for b.layGroup() {
		if !b.layRest() {
			return
		}
	}
}

// layRest lays a pause after a group. It returns false if the level has no room for another group.
func (b *Builder) layRest() bool {
	from := b.Ground.End().X
	length := b.Span * (whole/3 + physics.Fixed(b.Config.Level.Rest)*b.Between(70, 130)/100) / whole
	x := b.CellUp(from + max(length, 2*b.Overrun()+2*b.Body.HalfWidth))
	tires := b.Fatigue() != nil
	needed := x + b.Span*3/2
	if tires {
		needed += b.pickupLength()
	}
	if needed > b.Limit {
		// One more challenge may still fit, straight after the last.
		b.layGroup()
		return false
	}
	b.LayEasyGround(x)
	b.rests = append(b.rests, [2]int64{from, x})
	b.AddSegment(cert.Move, "rest", RunTo(b.RoundDown(x-b.Overrun()-b.Body.HalfWidth)))
	if tires {
		b.addPotion()
	}
	return true
}

// LayEasyGround lays ground that asks nothing of the player up to x, sometimes with coins.
func (b *Builder) LayEasyGround(x int64) {
	from := b.Ground.End().X
	b.LayEasy(x)
	b.AddTrail(from, x)
}

// layGroup builds the next group's challenges to one beat. It returns false once the level is full.
func (b *Builder) layGroup() bool {
	notes := b.Score.NextGroup(b.Lean(4 * b.Span))
	// The pause between jumps is the group's tempo. It shortens as the level gets harder.
	easiness := whole - b.difficultyAt(b.Ground.End().X)
	pause := b.Span * b.Between(0, 16) / 100 * easiness / whole
	var lastJump, beat int64
	for i, n := range notes {
		b.tireBy(b.Ground.End().X + int64(2+b.Body.AirJumps)*b.Span)
		spec := b.specFor(n)
		spec.Lead = pause
		site, ok := b.fitOrSimplify(&spec, n.Idea)
		if !ok {
			return false
		}
		// The first two jumps set the beat. A later one that would come a little early waits for it.
		early := beat - (site.Jump - lastJump)
		if i > 1 && site.Hold == 0 && early > 0 && early < b.Span/3 {
			onBeat := spec
			onBeat.Lead += early
			later, ok := b.fitHere(onBeat)
			if ok && b.accepts(&later) {
				site = later
			}
		}
		if i == 1 {
			beat = site.Jump - lastJump
		}
		lastJump = site.Jump
		b.Score.Record(n.Idea)
		b.AddSite(&site, &spec)
		b.AddArc(&site)
	}
	return len(notes) > 0
}

func (b *Builder) specFor(n rhythm.Note) challenges.Spec {
	// A moat is the only way up for flat ground that has no pits to climb by.
	other := b.Toss()
	if b.Steepest == 0 && max(n.Idea, n.With) == rhythm.Blocks {
		other = b.Lean(2*b.Span) > 0
	}
	spec, ok := rhythm.Combined(n.Idea, n.With, other)
	if !ok {
		spec = rhythm.Plain[n.Idea]
	}
	spec.Size = b.Between(0, 50)
	if n.Varied {
		spec.Size += 50
		if spec.Target != challenges.NoTarget && spec.Perch == challenges.OnGround && b.Chance(whole*2/3) {
			spec.Perch = challenges.InAir
		}
	}
	spec.Window = b.windowAt(b.Ground.End().X, n.Ease+b.Between(-whole/14, whole/14))
	// Sloped levels keep a good half of their challenges on slopes.
	if 2*b.onSlopes < b.jumps && b.Config.Level.Style != settings.Platforms && (n.Contour == rhythm.Natural || 3*b.onSlopes < b.jumps) {
		n.Contour = rhythm.Incline
	}
	spec.Slopes = b.SlopesFor(n.Contour)
	if spec.Obstacle.IsPit() || spec.Obstacle == challenges.Moat {
		if n.Varied && n.Lean == 0 {
			n.Lean = b.Lean(2 * b.Span)
		}
		if n.Contour != rhythm.Even {
			spec.Step = b.StepFor(n.Lean)
		}
		if spec.Obstacle == challenges.Moat {
			spec.Step = b.Cells(b.Share(b.Between(35, 55)))
		}
		var lava int64
		if b.Config.Level.Style == settings.DoublySloped {
			lava = whole * 3 / 4
		}
		spec.Lava = b.Config.Level.Style != settings.Platforms && b.Chance(lava)
	}
	return spec
}
