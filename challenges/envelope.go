package challenges

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// An Envelope is the reach of one player's jump.
type Envelope struct {
	body   physics.Body
	jumper *Jumper
}

// NewEnvelope returns a [*level.Error] if the player is not valid.
func NewEnvelope(p level.Player) (*Envelope, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	e := &Envelope{body: physics.NewBody(&p)}
	e.jumper, _ = NewJumper(e.body, 0, 0)
	return e, nil
}

// Apex returns the height in pixels of one jump from flat ground.
func (e *Envelope) Apex() float64 {
	single := e.body
	single.AirJumps = 0
	envelope := single.Envelope(single.Launch(0, 0), 0)
	return physics.Pixels(envelope.Rise())
}

// Rise returns the height in pixels of the highest flight: up the steepest slope
// at top speed, or off a target, with every air jump.
func (e *Envelope) Rise() float64 {
	envelope := e.body.Envelope(max(e.body.FastestLaunch(e.body.MaxSlope)-1, e.body.Bounce), 0)
	return physics.Pixels(envelope.Rise())
}

// AirTicks returns the tick on which one jump on flat ground lands.
func (e *Envelope) AirTicks() int { return int(e.jumper.AirTicks) }

// Limits are the sizes, in pixels, of the hardest challenges on flat ground that
// one jump at top speed is proven to pass. A size is zero if no such challenge fits.
type Limits struct {
	// Window is the narrowest take-off window that leaves room for the slack.
	Window float64 `json:"window"`
	// Gap is the widest pit, Ledge the highest step up, and Spikes the longest field of spikes.
	Gap    float64 `json:"gap"`
	Ledge  float64 `json:"ledge"`
	Spikes float64 `json:"spikes"`
	// TargetWidth is the narrowest enemy that the generator places.
	TargetWidth float64 `json:"target_width"`
	// RunUp is the distance from rest to top speed, which a jump needs before its window.
	RunUp float64 `json:"run_up"`
	// Buffer is the ground that must follow the latest landing before the next window may begin.
	Buffer float64 `json:"buffer"`
}

// Limits returns the limits when each change of input may be slack ticks late,
// and each take-off out by margin pixels. They are all zero for tolerances that no certificate may have.
func (e *Envelope) Limits(slack int, margin float64) Limits {
	if slack < 0 || slack > cert.MaxSlack || !(margin >= 0 && margin <= cert.MaxMargin) {
		return Limits{}
	}
	j, jumps := NewJumper(e.body, slack, physics.Fixed(margin))
	limits := Limits{
		Window: physics.Pixels(j.NarrowestWindow() * j.Body.Run / Tick),
		RunUp:  physics.Pixels(j.RunUp()),
		Buffer: physics.Pixels(j.Overrun() + 2*j.Body.HalfWidth + j.Margin),
	}
	if !jumps {
		return limits
	}
	extent := func(spec Spec) float64 {
		spec.Window = j.NarrowestWindow()
		site, _ := j.Fit(physics.Vec{}, spec)
		return physics.Pixels(site.Extent)
	}
	limits.Gap = extent(Spec{Obstacle: Pit})
	limits.Spikes = extent(Spec{Obstacle: Spikes})
	limits.TargetWidth = extent(Spec{Target: Enemy})
	// The body slides up a wall, so a ledge needs no window: only an apex a pixel over its top.
	limits.Ledge = physics.Pixels(j.RoundDown(j.Rise - physics.Pixel))
	return limits
}
