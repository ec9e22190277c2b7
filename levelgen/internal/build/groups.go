package build

import (
	"github.com/surefoot-pcg/surefoot/challenges"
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

// layGroup lays the next group, of either kind. It returns false once the level is full.
func (b *Builder) layGroup() bool {
	if b.wantsLedges() && b.layLedges() {
		return true
	}
	return b.layRunningGroup()
}

// isClimax reports whether a group that begins here is one of the level's last two.
func (b *Builder) isClimax() bool {
	x := b.Ground.End().X
	return b.Length-b.FinishLength-x < 9*b.Span && 2*x > b.Length
}

// isLowRoad reports whether a high road is wanted from the rest that has just been laid, and has room.
func (b *Builder) isLowRoad() bool {
	end, n := b.Ground.End(), len(b.rests)
	// A level that requires nothing yet keeps its second running group for that.
	return b.hasDepth() && (b.NeedsWayBack || b.runningGroups != 1) && n > 0 && b.rests[n-1].forks && end.X-b.rests[n-1].x1 < b.Span && end.Y+2*b.Rise < b.HighestStand
}

// layRunningGroup builds the next group's challenges to one beat. It returns false once the level is full.
func (b *Builder) layRunningGroup() bool {
	cue := rhythm.Cue{Lean: b.Lean(4 * b.Span), IsLowRoad: b.isLowRoad(), IsClimax: b.isClimax()}
	notes := b.Score.NextGroup(cue)
	b.runningGroups++
	b.isUnderRoad = cue.IsLowRoad
	defer func() { b.isUnderRoad = false }()
	// The pause between jumps is the group's tempo. It shortens as the level gets harder.
	easiness := whole - b.difficultyAt(b.Ground.End().X)
	pause := b.Span * b.Between(0, 16) / 100 * easiness / whole
	var lastJump, beat int64
	for i, n := range notes {
		b.tireBy(b.Ground.End().X + int64(2+b.Body.AirJumps)*b.Span)
		spec := b.specFor(n)
		b.setWalking(&spec)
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
		b.AddCoins(&site)
	}
	return len(notes) > 0
}

// setWalking makes an enemy that would stand on the ground walk there or, just after another that does, fly.
func (b *Builder) setWalking(spec *challenges.Spec) {
	// One that flies over safe ground asks nothing, unless it is required.
	isIdle := (b.isUnderRoad || b.isLane) && spec.Perch == challenges.InAir && spec.Obstacle == challenges.NoObstacle
	switch {
	case spec.Target != challenges.Enemy || spec.Perch != challenges.OnGround && !isIdle || b.Config.Challenges.Ledges == 0:
	case b.LastSegment().Name == obstacleNames[challenges.Walker] && !b.isUnderRoad && !b.isLane:
		spec.Perch = challenges.InAir
	default:
		*spec = challenges.Spec{Obstacle: challenges.Walker, Window: spec.Window, Size: spec.Size}
	}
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
			spec.Step = b.Cells(b.Share(b.Between(35, 65)))
		}
		var lava int64
		if b.Config.Level.Style == settings.DoublySloped {
			lava = whole * 3 / 4
		}
		spec.Lava = b.Config.Level.Style != settings.Platforms && b.Chance(lava)
	}
	return spec
}
