package levelgen

import (
	"fmt"
	"math"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

const (
	px = physics.Pixel
	// whole is 1 for fractions such as difficulty.
	whole = physics.Pixel
	// notch is the step of every slope.
	notch = physics.Fine / 16
)

// A stage is what a config allows, in units: the room that the terrain may
// use and the ideas that fit the player. It does not depend on the seed.
type stage struct {
	*challenges.Jumper
	cfg            *Config
	length, height int64
	// The ground stays from low to high. Nothing may be stood on above loft.
	low, high, loft int64
	// steepest limits all ground, and climb the ground under a jump.
	steepest, climb int64
	// jump and bounce bound the flights from the ground and from a target.
	jump, bounce physics.Envelope
	// topSpeed is that of the ablest player.
	topSpeed int64
	weights  [ideas]int64
	// startX and finish are the lengths of the flat ground before the start and around the goal.
	startX, finish int64
}

// newStage refuses a config that cannot be met, with a value that would work.
func newStage(cfg *Config) (*stage, error) {
	s := measure(cfg)
	switch fault := s.fault(); fault {
	case noFault:
		return s, nil
	case cannotJump:
		return nil, explainJump(cfg, s)
	case tooLow:
		need := least(cfg.Level.Height, tallest, func(c *Config, v float64) { c.Level.Height = v }, cfg, tooLow)
		return nil, refuse("level.height",
			fmt.Sprintf("%.10g leaves no room to jump: the player is %.10g tall and rises %.0f", cfg.Level.Height, cfg.Player.Height, physics.Pixels(s.rise())),
			fmt.Sprintf("set level.height to %.0f or more, or lower player.jump_speed", need))
	case tooShort:
		need := least(cfg.Level.Length, level.MaxSize, func(c *Config, v float64) { c.Level.Length = v }, cfg, tooShort)
		return nil, refuse("level.length",
			fmt.Sprintf("%.10g is too short for a run-up, a jump of %.0f px and a goal", cfg.Level.Length, physics.Pixels(s.Span)),
			fmt.Sprintf("set level.length to %.0f or more, or lower player.run_speed", need))
	default:
		return nil, explainWindow(cfg, fault)
	}
}

// measure works out a stage, whether or not it can be used.
func measure(cfg *Config) *stage {
	j, jumps := challenges.NewJumper(physics.NewBody(&cfg.Player), cfg.slack(), physics.Fixed(cfg.Proof.Margin))
	s := &stage{Jumper: j, cfg: cfg, length: j.RoundDown(physics.Fixed(cfg.Level.Length)), height: j.RoundDown(physics.Fixed(cfg.Level.Height))}
	if !jumps {
		return s
	}
	if f := cfg.fatigue(); f != nil {
		j.Tire(fatigueSteps * j.Body.Speed(f.Loses))
	}
	if cfg.Level.Style != Flat {
		s.steepest = min(physics.SlopeOf(cfg.Level.Steepness), j.Body.MaxSlope) / notch * notch
	}
	s.climb = min(s.steepest, j.SteepestClimb()/notch*notch)
	s.startX = j.RoundUp(max(4*j.Body.HalfWidth, j.Share(55)))
	s.makeRoom(j, j.Body)
	return s
}

// makeRoom sets the heights, and the length of the finish, for the player as the level leaves them and at their ablest.
func (s *stage) makeRoom(j *challenges.Jumper, ablest physics.Body) {
	cfg := s.cfg
	s.topSpeed = ablest.Run
	s.jump, s.bounce = ablest.Envelope(ablest.FastestLaunch(s.steepest), s.height), ablest.Envelope(ablest.Bounce, s.height)
	s.loft = s.height - j.Body.Height - s.rise() - 2*px
	if cfg.Level.Style == DoublySloped {
		s.loft -= s.thinnestRoof()
	}
	thickness := int64(80)
	if cfg.Level.Style == Platforms {
		thickness = 130
	}
	// The ground gives up its thickness before the jumps give up their room.
	above := j.Share(90)
	s.low = j.RoundUp(min(max((s.loft-above)/4, 8*px), s.Share(thickness)))
	s.high = j.RoundDown(max(s.loft-above, s.low))
	s.finish = j.RoundUp(3*s.startX + 2*j.Body.Run + 2*j.Margin)
}

// rise is the greatest height of any flight.
func (s *stage) rise() int64 {
	if s.Body.Bounce > 0 {
		return max(s.jump.Rise(), s.bounce.Rise())
	}
	return s.jump.Rise()
}

func (s *stage) thinnestRoof() int64 { return s.Share(10) }

// runUp is where the start's flat ground ends, and the player has reached top speed.
func (s *stage) runUp() int64 {
	return s.RoundUp(s.startX + max(s.Body.Tap(int(s.Slack))+s.Grid+s.RunUp()+s.Overrun()+s.Body.HalfWidth, s.Span*2/3))
}

// A fault is a reason why a config cannot be met.
type fault uint8

const (
	noFault fault = iota
	cannotJump
	noAvoidFits
	noAttackFits
	noPieceFits
	tooLow
	tooShort
)

// fault tries each idea on flat ground with the narrowest window, and gives
// weight to those that fit. A kind of challenge that was asked for must have one.
func (s *stage) fault() fault {
	if s.jump.Heights == nil {
		return cannotJump
	}
	w := &s.cfg.Challenges
	asked := [ideas]float64{w.Spikes, w.Pits, w.Blocks, w.Enemies, w.Jewels, w.Platforms}
	var longest int64
	for kind, weight := range [...]float64{w.Avoid, w.Attack} {
		var total, wanted int64
		fits := false
		for i := idea(3 * kind); i < idea(3*kind+3) && weight > 0; i++ {
			if asked[i] == 0 {
				continue
			}
			wanted++
			site, ok := s.FitUnstranded(physics.Vec{Y: s.low}, s.plainest(i), true)
			if fits = fits || ok; ok && s.hasRoom(&site) {
				s.weights[i] = max(physics.Fixed(asked[i]), 1)
				total, longest = total+s.weights[i], max(longest, site.Ground.End().X)
			}
		}
		switch {
		case wanted > 0 && !fits:
			return noAvoidFits + fault(kind)
		case wanted > 0 && total == 0:
			return tooLow
		}
		for i := 3 * kind; i < 3*kind+3 && total > 0; i++ {
			if s.weights[i] > 0 {
				s.weights[i] = max(s.weights[i]*physics.Fixed(weight)/total, 1)
			}
		}
	}
	switch {
	case s.loft < s.low:
		return tooLow
	case s.length < s.runUp()+longest+s.finish:
		return tooShort
	}
	return noFault
}

// hasRoom reports whether a site keeps to the heights that the level allows.
func (s *stage) hasRoom(site *challenges.Site) bool {
	for i, p := range site.Ground {
		// The floor of a lava pit, which lies between two cliffs, may be lower than other ground.
		sunk := i > 0 && site.Ground[i-1].X == p.X && site.Ground[i-1].Y > p.Y || i+1 < len(site.Ground) && site.Ground[i+1].X == p.X && site.Ground[i+1].Y > p.Y
		if p.Y != challenges.Void && (p.Y > s.high || p.Y < s.low && (!sunk || p.Y < 4*px)) {
			return false
		}
	}
	for _, thing := range site.Shapes {
		for _, p := range thing.Points {
			if p.Y > s.loft && (thing.Kind == level.Solid || thing.Kind == level.OneWay || thing.Kind == level.Target && s.Body.Bounce > 0) {
				return false
			}
		}
	}
	return true
}

// least finds, by halving, a whole value of one setting that rids the config of a fault.
func least(from, to float64, set func(*Config, float64), cfg *Config, bad fault) float64 {
	trial := *cfg
	for from, to = math.Floor(from), math.Floor(to); to-from > 1; {
		middle := math.Floor((from + to) / 2)
		if set(&trial, middle); measure(&trial).fault() == bad {
			from = middle
		} else {
			to = middle
		}
	}
	return to
}

func explainJump(cfg *Config, s *stage) error {
	// Half a second of rise suits any gravity.
	speed := math.Ceil(min(cfg.Player.Gravity/2, 20_000))
	if s.Rise < 2*px {
		return refuse("player.jump_speed", fmt.Sprintf("%.10g rises less than 2 px, so there is nothing to build on", cfg.Player.JumpSpeed),
			fmt.Sprintf("set player.jump_speed to about %.0f", speed))
	}
	return refuse("player.jump_speed", fmt.Sprintf("%.10g keeps the player in the air for more than %d ticks", cfg.Player.JumpSpeed, s.AirTicks-1),
		fmt.Sprintf("set player.jump_speed to about %.0f, or raise player.max_fall_speed", speed))
}

// explainWindow names the smallest change that lets a kind of challenge fit the jump.
func explainWindow(cfg *Config, f fault) error {
	kind := map[fault]string{noAvoidFits: "avoid", noAttackFits: "attack"}[f]
	fits := func(c *Config) bool {
		got := measure(c).fault()
		return got != noAvoidFits && got != noAttackFits
	}
	trial := *cfg
	for slack := cfg.slack() - 1; slack >= 0; slack-- {
		if trial.Proof.Slack = &slack; fits(&trial) {
			return refuse("proof.slack", fmt.Sprintf("%d is wider than the window of any %s challenge for this player", cfg.slack(), kind),
				fmt.Sprintf("set proof.slack to %d or less, or raise player.jump_speed", slack))
		}
	}
	trial = *cfg
	for margin := math.Ceil(cfg.Proof.Margin) - 1; margin >= 0; margin-- {
		if trial.Proof.Margin = margin; fits(&trial) {
			return refuse("proof.margin", fmt.Sprintf("%.10g leaves no room for any %s challenge for this player", cfg.Proof.Margin, kind),
				fmt.Sprintf("set proof.margin to %.0f or less, or raise player.jump_speed", margin))
		}
	}
	trial = *cfg
	hint := fmt.Sprintf("set challenges.%s to 0", kind)
	for speed := math.Ceil(cfg.Player.JumpSpeed * 1.1); ; speed = math.Ceil(speed * 1.1) {
		if trial.Player.JumpSpeed = speed; trial.Validate() != nil {
			break
		}
		if fits(&trial) {
			hint = fmt.Sprintf("set player.jump_speed to %.0f or more, or challenges.%s to 0", speed, kind)
			break
		}
	}
	return refuse("player.jump_speed", fmt.Sprintf("%.10g is too small a jump for any %s challenge that a body this size could pass", cfg.Player.JumpSpeed, kind), hint)
}
