// Package sweep finds all that a player can get to, by any input at all. Every claim that something is impossible rests on it.
package sweep

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

type sweep struct {
	*setting.Setting
	found Closure
	// speed and rise are the most that one tick moves across and flies up, and dip the most that it follows the ground down.
	speed, rise, dip int64
	// carried is the most that a platform adds to a tick's move.
	carried physics.Vec
	// row is the height to which take-offs are rounded, so that there are few enough of them.
	row int64
	// loose says that the player has several profiles, or may be stopped by what the sweep does not see.
	// Each flight then stands for all that are lower.
	loose   bool
	perches []perch

	bands map[bandKey]*band
	// queues holds the bands that wait to be moved, by the number of air jumps spent.
	queues [][]*band
	// postponed holds the moves that wait for their turn.
	postponed [last + 1][]move
	outlook   outlook
	footing   [][]foothold
	// goneOff says, for the left and the right end of each piece, whether the sweep has gone on from there.
	goneOff [][2]bool
	walkers []physics.Span
	// stood has, for each piece, two x between which all walks have been made, so that a landing adds nothing.
	stood   [][2]int64
	ladders []bool
	slips   map[slipKey]bool
	// slidOn says, by each cell's number, whether its steep floor has been met.
	slidOn []bool
	cells  *atlas
	flood  flood
	engine
	// runUps is nil unless the sweep knows of them.
	runUps *runUps
	// These are scratch space, kept to spare the allocator.
	motions []physics.Motion
	lifts   []physics.Lift
	prizes  prizes
}

// newSweep makes the setting's world one with a stage's doors open and its ablest body. The top speed is at least flung.
func (sw *Sweeper) newSweep(stage physics.Stage, denied denial, from []physics.Box, flung int64) *sweep {
	open := sw.WorldAt(stage)
	w := new(*open)
	w.Body = open.Ablest(stage, nil)
	sw.World = w
	zones := slices.DeleteFunc(slices.Clone(w.Fields), func(z physics.Zone) bool { return z.Shape == denied.zone })
	s := &sweep{
		Setting: sw.Setting,
		found: Closure{
			World:   open,
			Touched: make([]bool, len(w.Level.Shapes)),
			Death:   w.TimeLimit > 0 || len(w.Roamers) > 0,
		},
		loose:   stage != 0 || len(zones)+len(w.Platforms) > 0 || w.Fatigue.Steps > 0,
		row:     max(w.Body.Jump*w.Body.Jump/w.Body.Gravity/80, physics.Pixel),
		bands:   map[bandKey]*band{},
		queues:  make([][]*band, w.Body.AirJumps+1),
		footing: make([][]foothold, len(w.Pieces)),
		stood:   make([][2]int64, len(w.Pieces)),
		ladders: make([]bool, len(w.Ladders)),
		slips:   map[slipKey]bool{},
		goneOff: make([][2]bool, len(w.Pieces)),
		cells:   sw.atlasOf(open),
		engine:  newEngine(denied),
	}
	s.flood.seen = make([]int, len(s.cells.bounds))
	s.flood.exits = make([]sides, len(s.cells.bounds))
	s.flood.cleared = make([]int, len(w.Slabs))
	s.slidOn = make([]bool, len(s.cells.bounds))
	s.Work.Pay(work.Scan, len(s.found.Touched)+len(w.Slabs)+len(s.cells.bounds))
	_, s.carried = open.Fastest()
	steepest := setting.Steepest(w)
	fastest, feeblest := open.Ablest(stage, zones), open.Feeblest(stage)
	fastest.Run = max(fastest.Run, flung)
	s.boundTicks(fastest, steepest)
	s.boundFall(&feeblest, &fastest)
	if denied.suddenSpeed {
		s.runUps = &runUps{runner: newRunner(&w.Body, s.speed), stations: map[stand]*station{}}
	}
	s.findPerches(zones, steepest)
	s.inTime(from, &feeblest)
	s.outlook.begin(s.Work, len(s.cells.bounds))
	return s
}

// boundTicks works out the most that one tick moves the fastest body each way.
func (s *sweep) boundTicks(fastest physics.Body, steepest int64) {
	w := s.World
	s.speed = fastest.Run
	if len(w.Ladders) > 0 {
		s.speed = max(s.speed, w.Body.Climb)
	}
	// Besides its slope, the ground may step by a Seam at each border that a tick crosses.
	borders := setting.MostBorders(w, s.speed)
	s.dip = s.speed*steepest/physics.Fine + borders*(physics.Seam+1)
	// A player who leaves a ladder may still be faster than a runner.
	fastest.Run = s.speed
	s.rise = max(fastest.FastestRise(steepest), 0) + s.carried.Y
	if len(w.Targets) > 0 {
		s.rise = max(s.rise, w.Body.Bounce)
	}
}

// begin adds the first states. Unless they are of the sweep's own stage, their pieces mean nothing here, and they are dropped in.
func (s *sweep) begin(from []physics.Box, sameStage bool) {
	for _, b := range from {
		p := s.paceAtStart(&b)
		switch {
		case b.Grounded() && sameStage && p != nil && !s.slopes(physics.Span{Piece: b.Piece}):
			s.visit(stand{Rect: b.Bounds(), kind: onGround, piece: b.Piece}, b.Bounds(), p)
		case b.Grounded() && sameStage:
			s.walkers = append(s.walkers, physics.Span{Piece: b.Piece, X0: b.X0, X1: b.X1})
		case s.loose:
			s.addInTurn(now, b.Bounds(), flight{high: max(b.VY, 0), pace: p, airJumps: s.World.Body.AirJumps, coyote: b.Coyote, takeOff: true})
			s.meetPerches(b.Bounds())
		default:
			s.goOn(now, b.Bounds(), flight{low: b.VY, high: b.VY, pace: p, airJumps: b.AirJumps, coyote: b.Coyote})
		}
	}
}

// run sweeps until nothing new is reached, or that is enough.
func (s *sweep) run(enough func(*Closure) bool) error {
	start := s.World.Start.Box().Bounds()
	for {
		// Work that runs out cuts loops short, so the budget is looked at last of all.
		if err := cmp.Or(s.Work.Spend(work.Step, 1, start), s.Work.Interrupted()); err != nil {
			return err
		}
		if enough(&s.found) || !s.goFurther() {
			return nil
		}
	}
}

// goFurther does the next piece of work, and reports whether there was any.
// The ground goes first, and then each jump in turn, so that flights from all over share their bands.
func (s *sweep) goFurther() bool {
	spent := slices.IndexFunc(s.queues, func(q []*band) bool { return len(q) > 0 })
	switch {
	case len(s.walkers) > 0:
		s.standOn(pop(&s.walkers))
	case len(s.hanging) > 0:
		s.leaveHanging(pop(&s.hanging), nil)
	case s.travel(early):
	case spent >= 0:
		b := s.queues[spent][0]
		s.queues[spent] = s.queues[spent][1:]
		s.moveBand(b)
	case s.nextTurn() >= 0:
		s.takeTurn(s.nextTurn())
	default:
		return s.travel(soon) || s.travel(last)
	}
	return true
}

func pop[T any](stack *[]T) T {
	rest := len(*stack) - 1
	top := (*stack)[rest]
	*stack = (*stack)[:rest]
	return top
}
