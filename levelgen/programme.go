package levelgen

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// An act is one set piece of a level's programme.
type act struct {
	*setPiece
	// nth counts the acts of its kind. parity is 0 or 1, and the same for all of them, so that two forms can take turns.
	nth, parity int
	seed        uint64
	// along is about how far through the level it comes, as a fraction.
	along int64
	// The rehearsal finds its length, and how far over its start its ground and its highest standing place are.
	length, climbs, stands int64
}

// drawProgramme chooses a level's set pieces and their order.
func drawProgramme(p *Pieces, seed uint64) []act {
	random := rand.New(rand.NewPCG(seed, 1))
	var acts []act
	for kind, count := range drawCounts(p, random) {
		parity := random.IntN(2)
		for nth := range count {
			// Each kind is spread over the whole level.
			along := (nth*whole + random.Int64N(whole)) / count
			acts = append(acts, act{setPiece: &setPieces[kind], nth: int(nth), parity: parity, seed: random.Uint64(), along: along})
		}
	}
	slices.SortStableFunc(acts, func(a, b act) int { return cmp.Compare(a.along, b.along) })
	// Wings go to the last gates. They dwarf the other power-ups, and make every later gate's sweep several times slower.
	gates := slices.DeleteFunc(slices.Clone(acts), func(a act) bool { return !a.isGate() })
	winged := func(a act) int { return pick(a.key == "air_jump_gates", 1, 0) }
	slices.SortStableFunc(gates, func(a, b act) int { return winged(a) - winged(b) })
	for i := range acts {
		if acts[i].isGate() {
			acts[i], gates = gates[0], gates[1:]
		}
		acts[i].along = int64(i+1) * whole / int64(len(acts)+1)
	}
	return acts
}

// drawCounts rounds each count up or down by ordered pivotal sampling, which also keeps every running total within one of what was asked.
func drawCounts(p *Pieces, random *rand.Rand) []int64 {
	counts := make([]int64, len(setPieces))
	holder, held := 0, int64(0)
	for kind := range setPieces {
		asked := physics.Fixed(setPieces[kind].count(p))
		counts[kind] = asked / whole
		switch part := asked % whole; {
		case part == 0:
		case held+part < whole:
			if held += part; random.Int64N(held) < part {
				holder = kind
			}
		case random.Int64N(2*whole-held-part) < whole-part:
			counts[holder]++
			holder, held = kind, held+part-whole
		default:
			counts[kind]++
			held += part - whole
		}
	}
	if random.Int64N(whole) < held {
		counts[holder]++
	}
	return counts
}

// rehearse builds the programme on a bare stage, and measures each act. It returns the builder
// as that leaves it, and the first act that the player cannot do, if there is one.
func (s *stage) rehearse(acts []act) (*builder, *act) {
	const floor, vast = 1 << 14 * px, 1 << 20 * px
	bare := *s
	bare.length, bare.height, bare.low, bare.high, bare.loft = 1<<10*vast, vast, floor, vast/2, vast/2
	b := &builder{stage: &bare, numbers: map[string]int{}, profiles: []profileFrom{{0, s.Jumper}}, lightest: whole}
	for i := range acts {
		a := &acts[i]
		b.ground, b.shapes, b.segments, b.lookouts = challenges.Ground{{X: -px, Y: floor}, {Y: floor}}, nil, nil, nil
		b.standing, b.flying = profile{bare.length, []int64{0}}, profile{bare.length, []int64{0}}
		if !b.perform(a) {
			return b, a
		}
		a.length = b.ground.End().X
		a.climbs = b.ground.Highest(0, a.length) - floor
		a.stands = max(b.standing.heights[0]-floor, a.climbs)
	}
	return b, nil
}

// perform builds an act here, with its own random numbers and difficulty.
func (b *builder) perform(a *act) bool {
	random := b.random
	b.random, b.act = rand.New(rand.NewPCG(a.seed, 2)), a
	defer func() { b.random, b.act = random, nil }()
	b.attacks = append(b.attacks, b.ground.End().X)
	b.exhaust()
	b.level(2*b.Body.HalfWidth + b.Margin)
	return a.build(b, a.nth)
}

// level carries the ground on, flat, for at least a length.
func (b *builder) level(length int64) { b.ground = b.ground.To(b.RoundUp(b.ground.End().X+length), 0) }

// highestFloor is the greatest height from which an act fits under the level's top.
func (s *stage) highestFloor(a *act) int64 { return s.RoundDown(min(s.high-a.climbs, s.loft-a.stands)) }

// roomFor returns the length to keep for some acts, with the way down to each.
func (b *builder) roomFor(acts []act) (length int64) {
	for i := range acts {
		length += acts[i].length + b.Span/2
		if drop := b.high - b.highestFloor(&acts[i]); drop > 0 {
			length += min(drop, 4*b.Rise) + b.Span/2
		}
	}
	return length
}

// playProgramme builds the acts in order, and shares the length that they leave among groups. It returns false if they do not fit.
func (b *builder) playProgramme(acts []act) bool {
	end := b.length - b.finish
	for i := range acts {
		b.limit = end - b.roomFor(acts[i:])
		from := b.ground.End().X
		due := from + (b.limit-from)/int64(len(acts)-i+1)
		// The level opens with a group, and a group is worth beginning only if most of it comes before the next act is due.
		for more := true; more && (b.ground.End().X+2*b.Span < due || len(b.segments) == 1); {
			more = (len(b.segments) == 1 || b.rest()) && b.playGroup(b.nextGroup())
		}
		b.descendTo(b.highestFloor(&acts[i]))
		if !b.perform(&acts[i]) || b.ground.End().X > end {
			return false
		}
	}
	b.limit = end
	return true
}

// descendTo lays stairs down to a height, if the ground is above it. They can be climbed again.
func (b *builder) descendTo(y int64) {
	for top := b.ground.End().Y; top > y; top = b.ground.End().Y {
		drop := min(max(top-y, min(b.Share(30), top-b.low)), b.Share(400))
		steps := (drop + b.Share(60) - 1) / b.Share(60)
		from := b.ground.End().X
		for i := range steps {
			b.level(max(b.Share(55), 3*b.Body.HalfWidth+b.Margin))
			b.ground = b.ground.Cliff(b.RoundDown(top - drop*(i+1)/steps))
		}
		landed := b.RoundUp(b.ground.End().X + b.DropLength(drop+b.Grid) + steps*b.Margin)
		b.flown(from, landed, top)
		b.runOn(cert.Move, "stairs", landed)
	}
}

// runOn adds a segment that ends by running to x, and lays level ground for it to end on.
func (b *builder) runOn(kind cert.SegmentKind, name string, x int64, phases ...cert.Phase) *cert.Segment {
	return b.addSegment(kind, name, append(phases, b.runOut(x))...)
}

// runOut returns a phase that runs to x, which no run may be past as it begins, and lays level ground for it to end on.
func (b *builder) runOut(x int64) cert.Phase {
	b.ground = b.ground.To(b.RoundUp(b.RoundUp(x)+b.Overrun()+b.Body.HalfWidth), 0)
	return runTo(b.RoundUp(x))
}
