package plan

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

// A Scale is the player that a level begins with, on the level's grid.
type Scale struct {
	*course.Player
	Space *space.Space
	// Slopes are those that the terrain may have.
	Slopes []int64
}

func newScale(s *space.Space) Scale {
	cfg := s.Config
	scale := Scale{Player: course.NewPlayer(&cfg.Player, s.Body, s.Loss, int(s.Slack), s.Margin, s.Tile), Space: s}
	if cfg.Level.Style == settings.Sloped || cfg.Level.Style == settings.DoublySloped {
		scale.Slopes = challenges.Ramps(&s.Body, cfg.Level.Steepness, cfg.Level.Slopes)
	}
	return scale
}

// PlayerFor returns a player who has become abler, with blocks of the size that the level began with.
func (s *Scale) PlayerFor(j *challenges.Jumper) *course.Player {
	p := course.NewPlayer(s.Numbers, j.Body, s.Loss, int(s.Slack), s.Margin, s.Cell)
	p.Unit = s.Unit
	return p
}

// Wall is the thickness of a room's sides and of its ceiling.
func (s *Scale) Wall() int64 { return s.Unit }

// Floor is the thickness of a floor that has room for a pit.
func (s *Scale) Floor() int64 { return s.Up(s.Unit*3/2) + s.Unit }

// Porch is the level ground inside a door, or under the start or the goal.
func (s *Scale) Porch() int64 { return s.Tread + s.Unit }

// jumpRoom is the height that a jump from a floor needs.
func jumpRoom(p *course.Player) int64 { return p.Up(p.Rise + p.Body.Height + p.Margin + 2*px) }
