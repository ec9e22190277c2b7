// Package space works out what a config allows, whatever the seed, and refuses one that cannot be met.
package space

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

const (
	px    = physics.Pixel
	whole = dice.Whole
)

// A Space is what a config allows, in units: the room that the terrain may
// use and the ideas that fit the player. It does not depend on the seed.
type Space struct {
	*challenges.Jumper
	Config         *settings.Config
	Length, Height int64
	// FreeLength and FreeHeight say that the config left that size to the level's needs.
	FreeLength, FreeHeight bool
	// The ground stays from LowestGround to HighestGround. Nothing may be stood on above HighestStand.
	LowestGround, HighestGround, HighestStand int64
	// Steepest limits all ground, and SteepestJump the ground under a jump.
	Steepest, SteepestJump int64
	// JumpFlight and BounceFlight bound the flights from the ground and from a target.
	JumpFlight, BounceFlight physics.Envelope
	// TopSpeed is that of the ablest player.
	TopSpeed int64
	Weights  [rhythm.IdeaCount]int64
	// StartX and FinishLength are the lengths of the flat ground before the start and around the goal.
	StartX, FinishLength int64
}

// New refuses a config that cannot be met, with a value that would work.
func New(cfg *settings.Config) (*Space, error) {
	if err := CheckTileSize(cfg); err != nil {
		return nil, err
	}
	s := Measure(cfg)
	fault := s.FindFault()
	switch fault {
	case NoFault:
		return s, nil
	case cannotJump:
		return nil, explainJump(cfg, s)
	case TooLow:
		need := LeastValue(cfg.Level.Height, settings.MaxHeight, func(c *settings.Config, v float64) { c.Level.Height = v }, cfg, TooLow)
		return nil, settings.Refuse("level.height",
			fmt.Sprintf("%.10g leaves no room to jump: the player is %.10g tall and rises %.0f", cfg.Level.Height, cfg.Player.Height, physics.Pixels(s.HighestFlight())),
			fmt.Sprintf("set level.height to %.0f or more, or lower player.jump_speed", need))
	case TooShort:
		need := LeastValue(cfg.Level.Length, level.MaxSize, func(c *settings.Config, v float64) { c.Level.Length = v }, cfg, TooShort)
		return nil, settings.Refuse("level.length",
			fmt.Sprintf("%.10g is too short for a run-up, a jump of %.0f px and a goal", cfg.Level.Length, physics.Pixels(s.Span)),
			fmt.Sprintf("set level.length to %.0f or more, or lower player.run_speed", need))
	default:
		return nil, explainWindow(cfg, s, fault)
	}
}

// Measure works out a space, whether or not it can be used.
func Measure(cfg *settings.Config) *Space {
	j, jumps := challenges.NewJumper(physics.NewBody(&cfg.Player), settings.Slack(cfg), physics.Fixed(cfg.Proof.Margin))
	s := &Space{Jumper: j, Config: cfg}
	j.Tiling = TilingOf(cfg, &j.Body)
	if !jumps {
		return s
	}
	f := s.Fatigue()
	if f != nil {
		j.Tire(fatigueSteps * j.Body.Speed(f.Loses))
	}
	if cfg.Level.Style != settings.Flat {
		s.Steepest = j.SlopeWithin(min(physics.SlopeOf(cfg.Level.Steepness), j.Body.MaxSlope))
	}
	s.SteepestJump = min(s.Steepest, j.SteepestClimb())
	s.StartX = j.CellUp(max(4*j.Body.HalfWidth, j.Share(55)))
	s.setSize()
	s.MakeRoom(j, j.Body)
	return s
}

// MakeRoom sets the heights, and the length of the finish, for the player as the level leaves them and at their ablest.
func (s *Space) MakeRoom(j *challenges.Jumper, ablest physics.Body) {
	cfg := s.Config
	s.TopSpeed = ablest.Run
	s.JumpFlight = ablest.Envelope(ablest.FastestLaunch(s.Steepest), s.Height)
	s.BounceFlight = ablest.Envelope(ablest.Bounce, s.Height)
	s.HighestStand = s.Height - j.Body.Height - s.HighestFlight() - 2*px
	if cfg.Level.Style == settings.DoublySloped {
		s.HighestStand -= s.ThinnestRoof()
	}
	thickness := int64(80)
	if cfg.Level.Style == settings.Platforms {
		thickness = 130
	}
	// The ground gives up its thickness before the jumps give up their room.
	above := j.Share(90)
	s.LowestGround = j.CellUp(min(max((s.HighestStand-above)/4, 8*px), s.Share(thickness)))
	s.HighestGround = j.CellDown(max(s.HighestStand-above, s.LowestGround))
	s.FinishLength = j.CellUp(3*s.StartX + 2*j.Body.Run + 2*j.Margin)
}

// HighestFlight is the greatest height of any flight.
func (s *Space) HighestFlight() int64 {
	if s.Body.Bounce > 0 {
		return max(s.JumpFlight.Rise(), s.BounceFlight.Rise())
	}
	return s.JumpFlight.Rise()
}

// ThinnestRoof is the least rock over a cave.
func (s *Space) ThinnestRoof() int64 { return s.CellUp(s.Share(10)) }

// RunUpEnd is where the start's flat ground ends, and the player has reached top speed.
func (s *Space) RunUpEnd() int64 {
	return s.CellUp(s.StartX + max(s.Body.Tap(int(s.Slack))+s.Grid+s.RunUp()+s.Overrun()+s.Body.HalfWidth, s.Span*2/3))
}

// HasRoom reports whether a site keeps to the heights that the level allows.
func (s *Space) HasRoom(site *challenges.Site) bool {
	for i, p := range site.Ground {
		if p.Y == challenges.Void {
			continue
		}
		lowest := s.LowestGround
		if isFootOfCliff(site.Ground, i) {
			// The floor of a lava pit may be lower than other ground.
			lowest = min(lowest, s.CellUp(4*px))
		}
		if p.Y > s.HighestGround || p.Y < lowest {
			return false
		}
	}
	for _, shape := range site.Shapes {
		for _, p := range shape.Points {
			if p.Y > s.HighestStand && s.CanBear(shape.Kind) {
				return false
			}
		}
	}
	return true
}

// WithPlayer returns a copy of the space for the player as some effects have changed them.
func (s *Space) WithPlayer(j *challenges.Jumper) *Space {
	changed := *s
	changed.Jumper = j
	changed.SteepestJump = min(s.Steepest, j.SteepestClimb())
	return &changed
}

// CanBear reports whether the player can stand on a kind of shape, or bounce from it.
func (s *Space) CanBear(kind level.Kind) bool {
	return kind == level.Solid || kind == level.OneWay || kind == level.Target && s.Body.Bounce > 0
}

// isFootOfCliff reports whether a point of the ground has a neighbour straight above it.
func isFootOfCliff(g challenges.Ground, i int) bool {
	above := func(k int) bool { return k >= 0 && k < len(g) && g[k].X == g[i].X && g[k].Y > g[i].Y }
	return above(i-1) || above(i+1)
}

// IsTimed reports whether a clock runs against the player.
func (s *Space) IsTimed() bool { return s.Config.Limits.Time > 0 || s.Config.Limits.Pursuer > 0 }

// WholeSpeed returns a speed in px/s, rounded down to be short to read.
func (s *Space) WholeSpeed(speed int64) float64 {
	return physics.Pixels(s.RoundDown(speed * s.Body.TickRate))
}
