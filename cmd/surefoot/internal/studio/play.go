package studio

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/studio/route"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

// A showing asks for a run: the user's own, or the witness's.
type showing struct {
	// Number comes back with each frame.
	Number int `json:"number"`
	// Timing is "early", "late" or "random" for the witness, and empty for the keyboard.
	Timing string `json:"timing"`
	// Segment is where to begin, if not at the start. The witness then plays only that one.
	Segment *int `json:"segment"`
}

// shareOfEntry says how far along a segment's entry the run begins, from 0 to 1.
func (s *showing) shareOfEntry() float64 {
	switch s.Timing {
	case "late":
		return 1
	case "random":
		return rand.Float64()
	}
	return 0
}

// delay says how many ticks late the witness acts each time. It is nil for one that is never late.
func (s *showing) delay(slack int) func() int {
	switch s.Timing {
	case "late":
		return func() int { return slack }
	case "random":
		return func() int { return rand.IntN(slack + 1) }
	}
	return nil
}

var outcomeNames = map[physics.Outcome]string{physics.Playing: "done", physics.Won: "won", physics.Died: "died"}

// A frame is a run after one tick.
type frame struct {
	Number int         `json:"number"`
	At     level.Point `json:"at"`
	Held   string      `json:"held"`
	Clock  int64       `json:"clock"`
	// Taken lists the shapes that have gone since the last frame.
	Taken []int   `json:"taken"`
	Moved []moved `json:"moved"`
	// Health is what is left, and Immune says that a hit would not count.
	Health int64 `json:"health"`
	Immune bool  `json:"immune"`
	// Weariness is the steps of fatigue.
	Weariness int64 `json:"weariness"`
	Segment   int   `json:"segment"`
	// Game is given while an encounter is played, and the level waits.
	Game *gameFrame `json:"game,omitzero"`
	// Outcome is empty until the last frame: "won", "died" or "done".
	Outcome string `json:"outcome"`
}

type moved struct {
	Shape int         `json:"shape"`
	By    level.Point `json:"by"`
}

// A performance sends a run to a page, at the pace of the game.
type performance struct {
	ctx   context.Context //nolint:containedctx // a performance lives for one call
	page  *page
	pace  <-chan time.Time
	frame frame
	sent  []bool
	// keys is nil if the witness plays, and held is the last that came from it.
	keys        <-chan physics.Buttons
	held        physics.Buttons
	certificate *cert.Certificate
}

// play runs the game's own Step, a tick for each beat of the pace, until the run is over or the context ends.
func play(ctx context.Context, p *page, d *document, ask *showing, keys <-chan physics.Buttons, pace <-chan time.Time) error {
	known := d.decide(ctx)
	if known == nil {
		return nil
	}
	if known.result == nil {
		return &level.Error{Cause: "the level cannot be played: " + known.report.Fault.Text, Hint: known.report.Fault.Hint}
	}
	world, err := physics.NewWorld(&d.file.Level, &d.file.Player)
	if err != nil {
		return err
	}
	way := route.Of(world, known.result.Certificate)
	run := replay.New(world)
	noSuchSegment := ask.Segment != nil && !within(*ask.Segment, way.Segments)
	noWitness := ask.Timing != "" && len(way.Segments) == 0
	if noSuchSegment || noWitness {
		return &level.Error{Cause: "there is no such witness to play", Hint: "only a level that is proven or tight has one"}
	}
	if ask.Segment != nil {
		run = way.Begin(*ask.Segment, ask.shareOfEntry())
	}
	show := performance{
		ctx: ctx, page: p, pace: pace,
		frame: frame{Number: ask.Number, Segment: -1}, sent: make([]bool, len(run.Taken)), certificate: known.result.Certificate,
	}
	show.send(run)
	run.Watch = show.tick
	if ask.Timing == "" {
		run.VX, show.keys = 0, keys
		show.byHand(run)
	} else {
		show.byWitness(run, &way, ask)
	}
	if ctx.Err() == nil {
		show.frame.Outcome = outcomeNames[run.Outcome]
		show.send(run)
	}
	return nil
}

// byHand starts the clock with the first key.
func (show *performance) byHand(run *replay.Run) {
	select {
	case show.held = <-show.keys:
	case <-show.ctx.Done():
		return
	}
	run.Tick(show.held)
	for run.Outcome == physics.Playing {
		run.Tick(show.buttons())
	}
}

// buttons gives each change of keys at least one tick, so that no tap is lost.
func (show *performance) buttons() physics.Buttons {
	select {
	case show.held = <-show.keys:
	default:
	}
	return show.held
}

func (show *performance) byWitness(run *replay.Run, way *route.Route, ask *showing) {
	run.Delay = ask.delay(way.Slack)
	if ask.Segment == nil {
		way.Follow(run, 0, func(index int) { show.frame.Segment = index })
		return
	}
	show.frame.Segment = *ask.Segment
	run.Play(way.Segments[*ask.Segment].Phases)
}

// tick plays the encounter of any console that the run has just touched, and then shows the run. It ends the run if the page has moved on.
func (show *performance) tick(run *replay.Run) {
	l := run.World.Level
	for i := range l.Encounters {
		console := slices.IndexFunc(l.Shapes, func(s level.Shape) bool { return s.ID == l.Encounters[i].ID })
		if !run.Taken[console] || show.sent[console] {
			continue
		}
		// The page is not told that the console has gone until the game is won.
		run.Taken[console] = false
		won := show.encounter(run, &l.Encounters[i])
		run.Taken[console] = won
		if !won {
			run.Outcome = physics.Died
		}
	}
	if !show.beat(run) {
		run.Outcome = physics.Died
	}
}

// encounter plays a game to its end, and reports whether it was won.
func (show *performance) encounter(run *replay.Run, e *level.Encounter) (won bool) {
	second := int(run.World.Body.TickRate)
	g := newGame(e, proofOf(show.certificate, e.ID), second/2)
	controller := func() string { return show.buttons().String() }
	if show.keys == nil {
		controller = g.late(run.Delay)
	}
	defer func() { show.frame.Game = nil }()
	beat := func() bool {
		show.frame.Game = new(g.gameFrame)
		return show.beat(run)
	}
	for g.Ready = 3 * second / 2; g.Ready > 0 && beat(); g.Ready-- {
		g.before = show.buttons().String()
	}
	lost := false
	for !won && !lost && beat() {
		g.Held = controller()
		won, lost = g.step(g.Held)
	}
	for i := 0; i < second && beat(); i++ {
		show.buttons()
	}
	return won
}

// beat sends a frame and waits until the next is due. It returns false if the page has moved on.
func (show *performance) beat(run *replay.Run) bool {
	show.send(run)
	select {
	case <-show.pace:
		return true
	case <-show.ctx.Done():
		return false
	}
}

func (show *performance) send(run *replay.Run) {
	f, w := show.frame, run.World
	f.At = pixels(physics.Vec{X: run.X, Y: run.Y})
	f.Clock = run.Clock
	f.Held = run.Held.String()
	f.Health = w.Health - run.Wounds
	f.Immune = run.Immune > 0
	f.Weariness = w.Fatigue.At(run.Age)
	for shape, taken := range run.Taken {
		if taken && !show.sent[shape] {
			show.sent[shape] = true
			f.Taken = append(f.Taken, shape)
		}
	}
	for _, zones := range [...]physics.Zones{w.Platforms, w.Hazards, w.Targets} {
		for i := range zones {
			if z := &zones[i]; z.Mover != nil {
				f.Moved = append(f.Moved, moved{z.Shape, pixels(z.Mover.Offset(run.Clock))})
			}
		}
	}
	for i := range w.Roamers {
		f.Moved = append(f.Moved, moved{w.Roamers[i].Shape, pixels(physics.Vec{X: run.Foes[i]})})
	}
	show.page.send(message{Frame: &f})
}

func pixels(v physics.Vec) level.Point {
	return level.Point{X: physics.Pixels(v.X), Y: physics.Pixels(v.Y)}
}
