package levelgen

import (
	"encoding/binary"
	"hash/fnv"
	"math/rand/v2"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A builder lays out one level from left to right, and its witness with it.
type builder struct {
	*stage
	score
	random *rand.Rand
	relief relief

	ground   challenges.Ground
	shapes   []level.Shape
	segments []cert.Segment
	start    physics.Vec
	goal     physics.Rect

	// standing holds the highest place to stand, or to bounce from, in each cell
	// along the level, and flying the highest that the witness's feet get there.
	standing, flying profile
	// rests are the pauses between groups, where a side route may begin.
	rests [][2]int64
	// limit is how far groups may go, and act is the set piece that is being built, if one is.
	limit int64
	act   *act
	// profiles lists what power-ups make of the player, and lightest is the least gravity scale of any zone.
	profiles []profileFrom
	lightest int64
	gates    []cert.Gate
	// encounters and proofs go together, one for one.
	encounters []level.Encounter
	proofs     []cert.EncounterProof
	fences     []fence
	// lookouts are high places that cannot be stood on, from which a gate must be out of reach too.
	lookouts []physics.Vec
	// owes says that something required has been laid, so that all that follows must have a way back.
	owes bool
	// No run has more fatigue than one that ran from fresh.
	fresh int64
	// attacks holds where each attack's window begins, and each set piece.
	attacks              []int64
	challenges, onSlopes int
	numbers              map[string]int
}

func newBuilder(s *stage, seed uint64) *builder {
	// Configs that differ in style or set pieces would otherwise play the same tune for the same seed.
	tune := fnv.New64a()
	_, _ = tune.Write([]byte(s.cfg.Level.Style))
	if s.cfg.Pieces != (Pieces{}) {
		_ = binary.Write(tune, binary.LittleEndian, s.cfg.Pieces)
	}
	b := &builder{
		stage: s, score: score{lastLead: noIdea, lastPattern: -1}, numbers: map[string]int{},
		random:   rand.New(rand.NewPCG(seed, tune.Sum64())),
		standing: s.newProfile(), flying: s.newProfile(),
		shapes: make([]level.Shape, 0, 128), profiles: []profileFrom{{0, s.Jumper}}, lightest: whole,
	}
	b.relief = b.newRelief()
	return b
}

func (b *builder) between(low, high int64) int64 { return low + b.random.Int64N(high-low+1) }
func (b *builder) chance(fraction int64) bool    { return b.random.Int64N(whole) < fraction }

// build returns false if the level is too short for the acts.
func (b *builder) build(acts []act) bool {
	if b.begin(); !b.playProgramme(acts) {
		return false
	}
	for more := len(acts) == 0 || b.rest(); more; {
		more = b.playGroup(b.nextGroup()) && b.rest()
	}
	b.end()
	b.standing.raiseTo(b.ground)
	b.addSideRoutes()
	if b.cfg.Level.Style == DoublySloped {
		b.addCeiling()
	}
	return true
}

func (b *builder) begin() {
	b.start = physics.Vec{X: b.startX, Y: b.RoundDown(b.wanted(0))}
	b.ground = challenges.Ground{{Y: b.start.Y}}.To(b.runUp(), 0)
	b.addSegment(cert.Move, "start", cert.Phase{Hold: "R", Until: cert.VXAtLeast, At: b.cfg.Player.RunSpeed})
	b.fresh = b.startX - b.Body.Run*(b.Body.Run/b.Body.Acceleration+1)
	b.lag(b.Body.Tap(int(b.Slack)))
	// The entry is a tap wide, so that a player who has wandered can get back into it.
	b.segments[0].Entry.Rect = physics.Rect{X0: b.start.X, Y0: b.start.Y, X1: b.RoundUp(b.start.X + b.Body.Tap(int(b.Slack))), Y1: b.start.Y}.Pixels()
}

// rest lays a pause after a group. It returns false if the level has no room for another group.
func (b *builder) rest() bool {
	from := b.ground.End().X
	length := b.Span * (whole/3 + physics.Fixed(b.cfg.Level.Rest)*b.between(70, 130)/100) / whole
	x := b.RoundUp(from + max(length, 2*b.Overrun()+2*b.Body.HalfWidth))
	tires := b.cfg.fatigue() != nil
	if x+pick(tires, b.pickupLength(), 0)+b.Span*3/2 > b.limit {
		// One more challenge may still fit, straight after the last.
		b.playGroup(b.nextGroup())
		return false
	}
	b.layEasyGround(x)
	b.rests = append(b.rests, [2]int64{from, x})
	b.addSegment(cert.Move, "rest", runTo(b.RoundDown(x-b.Overrun()-b.Body.HalfWidth)))
	if tires {
		b.addPotion()
	}
	return true
}

func (b *builder) layEasyGround(x int64) {
	from := b.ground.End().X
	if b.steepest == 0 {
		b.terrace(x)
	} else {
		b.roll(x)
	}
	b.addTrail(from, x)
}

// end fills what is left with easy ground, and puts the goal on a flat apron.
func (b *builder) end() {
	b.layEasyGround(b.length - b.finish)
	b.ground = b.ground.To(b.length, 0)
	y := b.ground.End().Y
	// The goal shrinks by the margin, which a very small body could pass under.
	sunk := b.RoundUp(max(b.Margin+px-b.Body.Height, 0))
	x := b.length - b.finish + b.startX
	b.goal = physics.Rect{X0: x, Y0: y - sunk, X1: b.length - b.startX, Y1: y + b.RoundUp(b.Body.Height+b.Rise*3/4+b.Margin)}
	b.addSegment(cert.Move, "finish", cert.Phase{Hold: "R", Until: cert.Goal})
	for i := range b.segments {
		s := &b.segments[i]
		s.From, s.To, s.Rank = i, []int{i + 1}, len(b.segments)-i
	}
	b.segments[len(b.segments)-1].To = []int{}
}

func runTo(x int64) cert.Phase {
	return cert.Phase{Hold: "R", Until: cert.XAtLeast, At: physics.Pixels(x)}
}

// addSegment drafts a segment. The checker fills in its entry, exit and figures.
func (b *builder) addSegment(kind cert.SegmentKind, name string, phases ...cert.Phase) *cert.Segment {
	b.segments = append(b.segments, cert.Segment{Kind: kind, Name: name, Phases: phases, Safety: cert.Safety{Headroom: new(float64)}})
	return &b.segments[len(b.segments)-1]
}

// shapeOf numbers a shape after its look.
func (b *builder) shapeOf(kind level.Kind, look string, points []physics.Vec) level.Shape {
	b.numbers[look]++
	s := level.Shape{ID: look + "-" + strconv.Itoa(b.numbers[look]), Kind: kind, Look: look, Points: make([]level.Point, len(points))}
	for i, p := range points {
		s.Points[i] = pointOf(p)
	}
	return s
}

func (b *builder) addShape(kind level.Kind, look string, points []physics.Vec) *level.Shape {
	b.shapes = append(b.shapes, b.shapeOf(kind, look, points))
	shape := &b.shapes[len(b.shapes)-1]
	b.noteTop(shape, shape.Bounds())
	return shape
}

// noteTop records a shape as a place to stand or bounce, if it is one, anywhere within some bounds.
func (b *builder) noteTop(shape *level.Shape, bounds level.Rect) {
	kind, r := shape.Kind, physics.FixedRect(bounds)
	if r.Y1 < b.height && (kind == level.Door || kind == level.Solid || kind == level.OneWay || kind == level.Target && b.Body.Bounce > 0) {
		b.standing.raise(r.X0-b.topSpeed, r.X1+b.topSpeed, r.Y1)
	}
}

func (b *builder) lastSegment() *cert.Segment { return &b.segments[len(b.segments)-1] }

func (b *builder) addThing(t challenges.Shape) *level.Shape {
	return b.addShape(t.Kind, t.Look, t.Points)
}

// flown notes that the witness's feet may be this high from x0 to x1.
func (b *builder) flown(x0, x1, y int64) { b.flying.raise(x0, x1, y) }
