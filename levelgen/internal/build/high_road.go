package build

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A plank is one stretch of a high road. A slab is solid, and long enough to have a danger on it.
type plank struct {
	x0, x1, y int64
	isSlab    bool
	// spare is how much lower it could be.
	spare int64
}

// EndRoadsAt notes a place that no high road may pass, since it may not be skipped or is in the way.
func (b *Builder) EndRoadsAt(x int64) {
	at, _ := slices.BinarySearch(b.roadEnds, x)
	b.roadEnds = slices.Insert(b.roadEnds, at, x)
}

// AddHighRoads hangs a second way over some groups, which is riskier and ends at a gem. A road starts in a rest and
// stays above the witness's flights, so it never changes the main route.
func (b *Builder) AddHighRoads() {
	var free int64
	original := b.Space
	defer func() { b.Space = original }()
	for _, r := range b.rests {
		for _, p := range b.players {
			if len(b.players) > 1 && p.x <= r.x0 {
				b.Space = b.WithPlayer(p.jumper)
			}
		}
		if !r.forks || r.x0 < free {
			continue
		}
		road := b.longestRoad(&r)
		isMasonry := b.Config.Level.Style == settings.Sloped && b.Chance(whole/3)
		for i, p := range road {
			if p.isSlab {
				b.addSlab(p, isMasonry)
			} else {
				b.addPlank(p)
			}
			if i == len(road)-1 {
				b.addItem("gem", (p.x0+p.x1)/2, p.y)
			} else if p.isSlab {
				b.furnish(p)
			}
			free = p.x1
		}
	}
}

func (b *Builder) addPlank(p plank) {
	b.addShape(level.OneWay, "platform", challenges.Corners(p.x0, p.y-b.FixedShare(9), p.x1, p.y))
}

// addSlab adds a row of blocks, or ground that is as deep as the way under it allows.
func (b *Builder) addSlab(p plank, isMasonry bool) {
	unit := b.coursePlayer().Unit
	r := physics.Rect{X0: p.x0, Y0: p.y - unit, X1: p.x1, Y1: p.y}
	if isMasonry {
		b.addSolid("block", r)
		return
	}
	r.Y0 -= b.CellDown(min(p.spare, unit*b.Between(1, 2)))
	b.addShape(level.Solid, b.slabLook(), b.Slab(r))
}

// slabLook returns the look of what floats over the ground.
func (b *Builder) slabLook() string {
	if b.Config.Level.Style == settings.Flat {
		return "block"
	}
	return b.TerrainLook()
}

// furnish gives a high floor a danger with a coin over it, or a row of coins.
func (b *Builder) furnish(p plank) {
	middle, hasCoins := (p.x0+p.x1)/2, b.Chance(physics.Fixed(b.Config.Level.Items))
	switch {
	case b.Chance(b.byDifficultyAt(middle, whole*2/5, whole*4/5)) && b.addDanger(p):
		if hasCoins && b.Toss() {
			b.addItem("coin", middle, p.y+b.Share(75))
		}
	case hasCoins:
		b.addRow(middle, p.y, min(b.Between(2, 5), (p.x1-p.x0)/b.FixedShare(30)))
	}
}

// addDanger puts an enemy or spikes in the middle of a floor, if there is room. A jump from rest clears them.
func (b *Builder) addDanger(p plank) bool {
	middle := (p.x0 + p.x1) / 2
	half := min((p.x1-p.x0)/2-b.footing(), b.hopLength(b.Share(30))*b.byDifficultyAt(middle, 22, 32)/100-b.Body.HalfWidth/2)
	walkers, beat := b.Walkers(b.RoundUp(middle-max(half, 0)), b.RoundDown(middle+max(half, 0)), p.y, 1)
	x0, x1 := b.CellUp(middle-half*4/5), b.CellDown(middle+half*4/5)
	parts := rhythm.Parts(&b.Config.Challenges)
	hasSpikes := parts&challenges.WithSpikes != 0 && x1-x0 >= b.SpikeHeight()
	if parts&challenges.WithEnemies != 0 && walkers != nil && beat.Y1 <= b.HighestStand && (!hasSpikes || b.Chance(whole*3/5)) {
		b.addWalkers(walkers, beat)
		return true
	}
	if hasSpikes {
		b.addShape(level.Hazard, "spikes", challenges.Corners(x0, p.y, x1, p.y+b.SpikeHeight()))
	}
	return hasSpikes
}

// footing is the length of ledge that holds a landing that is late by the slack, and the braking after it.
func (b *Builder) footing() int64 {
	speed := b.hopSpeed()
	landing := (b.Slack+2)*speed + speed*speed/(2*b.Body.Braking) + 2*b.Margin
	return max(b.Share(50), landing*5/4-2*b.Body.HalfWidth, 2*b.Body.HalfWidth+2*b.Margin+px)
}

// longestRoad tries each way to begin a road in a rest. It returns nothing if none gets far enough to be worth taking.
func (b *Builder) longestRoad(r *rest) (longest []plank) {
	// No road passes over the last challenge.
	end := b.Length - b.FinishLength - 2*b.Span
	if next, _ := slices.BinarySearch(b.roadEnds, r.x0); next < len(b.roadEnds) {
		end = b.roadEnds[next] - 2*b.Body.HalfWidth
	}
	end = min(end, r.x1+b.Span*b.Between(40, 60)/10)
	length := func(road []plank) int64 {
		if len(road) < 2 {
			return 0
		}
		return road[len(road)-1].x1 - road[0].x0
	}
	if r.perch != (plank{}) {
		longest = b.roadFrom(r.perch, end)[1:]
	}
	// On a slope, the stairs fit better at one end of the rest than at the other.
	for quarter := int64(0); quarter < 4 && length(longest) < 3*b.Span && r.perch == (plank{}); quarter++ {
		x := b.CellDown(r.x0 + (r.x1-r.x0)*quarter/5)
		first := plank{x0: x, x1: x + b.CellUp(b.footing())}
		first.y = b.CellDown(b.Ground.At((first.x0+first.x1)/2) + b.Stair(78))
		if b.isClear(first, end) {
			if road := b.roadFrom(first, end); length(road) > length(longest) {
				longest = road
			}
		}
	}
	if length(longest) < b.Span*3/2 {
		return nil
	}
	return longest
}

// lowestFor returns the lowest that a stretch of road may be. A plank is over the witness's coins, and too high
// to run onto. A slab is over every head, whichever way the player jumps.
func (b *Builder) lowestFor(p plank) int64 {
	x0, x1 := p.x0-2*b.Body.HalfWidth, p.x1+2*b.Body.HalfWidth
	if p.isSlab {
		feet := max(b.Flying.Highest(x0, x1), b.Standing.Highest(x0-b.Span/4, x1+b.Span/4)+b.Rise)
		return b.CellUp(feet + b.Body.Height + b.Margin + px + b.coursePlayer().Unit)
	}
	return b.CellUp(max(b.Flying.Highest(x0, x1)+b.Margin+b.Share(45), b.Standing.Highest(x0, x1)+b.Share(30)))
}

func (b *Builder) isClear(p plank, end int64) bool {
	return p.x1 <= end && p.y >= b.lowestFor(p) && p.y <= b.HighestStand && !b.overlooks(p.x1, p.y)
}

// roadFrom runs on from a first stretch toward end.
func (b *Builder) roadFrom(first plank, end int64) []plank {
	road := []plank{first}
	for {
		last := road[len(road)-1]
		wantsSlab := b.hasDepth() && b.Chance(whole*3/5)
		next, ok := b.nextStretch(last, wantsSlab, end)
		if !ok && wantsSlab {
			next, ok = b.nextStretch(last, false, end)
		}
		if !ok {
			break
		}
		road = append(road, next)
	}
	// The gem must be out of reach of the low road.
	for last := road[len(road)-1]; len(road) > 1 && last.y <= b.Standing.Highest(last.x0-b.Span/4, last.x1+b.Span/4)+b.Rise; last = road[len(road)-1] {
		road = road[:len(road)-1]
	}
	return road
}

// nextStretch goes as far as a hop allows. Where the main route is too high for that, it climbs instead.
func (b *Builder) nextStretch(last plank, isSlab bool, end int64) (plank, bool) {
	climb := b.Stair(78)
	width := b.CellUp(b.footing() + b.Share(b.Between(0, 40)))
	if isSlab {
		width = b.CellUp(2*b.footing() + b.Span*b.Between(0, 90)/100)
	}
	lift := b.CellNear(b.Share(b.Between(0, 110)) - b.Share(55))
	for _, share := range [...]int64{b.byDifficultyAt(last.x1, 40, 65) + b.Between(0, 10), 35, 20, 0} {
		next := plank{isSlab: isSlab}
		next.x0 = last.x1 + b.CellDown(b.hopLength(max(lift, climb*(75-share)/75))*share/100)
		next.x1 = next.x0 + width
		next.y = max(b.lowestFor(next), min(last.y+lift, b.CellDown(b.HighestStand)))
		if next.x0-last.x1 <= 2*b.Body.HalfWidth {
			next.y = last.y + climb
		}
		rise, gap := next.y-last.y, next.x0-last.x1
		if rise <= climb && gap <= b.hopLength(rise)*3/4 && b.isClear(next, end) && (!isSlab || gap > 2*b.Body.HalfWidth) {
			next.spare = next.y - b.lowestFor(next)
			return next, true
		}
	}
	return plank{}, false
}

// hopSpeed is the speed at the end of a standing jump.
func (b *Builder) hopSpeed() int64 { return min(b.Body.Run, b.AirTicks*b.Body.AirAcceleration) }

// hopLength returns how far a standing jump gets before it comes down through a
// height, less what a player who steers late by the slack loses.
func (b *Builder) hopLength(height int64) int64 {
	var x, y, vx int64
	for vy := b.Body.Launch(0, 0) - b.MostLoss(); vy > 0 || y+vy > height+px; vy = b.Body.Pull(vy) {
		vx = b.Body.Steer(vx, 1, false)
		x, y = x+vx, y+vy
	}
	return max(x-(b.Slack+1)*vx-2*b.Margin, 0)
}
