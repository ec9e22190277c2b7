package repair

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/internal/diagnosis"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// mostPlaces is how many places one repair may mend.
const mostPlaces = 12

// mendAll goes on from a repair of this place, and mends one obstacle after another until the game is proven.
func (s *site) mendAll(first Repair, next *diagnosis.Obstacle) []Repair {
	steps := []string{s.located(first.Text)}
	game := first.Game
	var unmended []physics.Vec
	for next != nil && len(steps) < mostPlaces {
		place := newSite(&game, next, s.judge)
		repair, beyond, whole := place.mend()
		if whole || beyond != nil {
			steps = append(steps, place.located(repair.Text))
			game = repair.Game
		} else {
			trial := place.tryUnmended()
			whole = trial.Proven
			if !slices.Contains(unmended, next.To) {
				unmended = append(unmended, next.To)
				beyond = place.obstacleElsewhere(trial)
			}
		}
		if whole {
			text := fmt.Sprintf("mend %d places: %s", len(steps), strings.Join(steps, "; "))
			return []Repair{{text, game}}
		}
		next = beyond
	}
	return nil
}

// tryUnmended tries the game as it is, since a lesser search may have been stopped by a place that is only hard.
func (s *site) tryUnmended() Trial {
	if s.obstacle.Kind == diagnosis.Unclear {
		return s.judge.Try(s.game, Utmost)
	}
	return s.judge.Try(s.game, Full)
}

// mend returns the first change to the level that gets past here, and whether the game is then proven. If not, next may be what else is in the way.
func (s *site) mend() (repair Repair, next *diagnosis.Obstacle, whole bool) {
	for _, c := range s.levelChanges() {
		fitted, ok := s.fit(c, Brief)
		if !ok {
			continue
		}
		size := fitted.size
		next = s.obstacleOnward(fitted)
		if next == nil {
			size, next, whole = s.complete(fitted)
		}
		if whole || next != nil {
			return c.made(size, *s.game), next, whole
		}
	}
	return Repair{}, nil, false
}

// obstacleOnward returns the next obstacle after this one is mended. It spares a search the way from the start to here.
func (s *site) obstacleOnward(c sized) *diagnosis.Obstacle {
	// What is required may have been left behind.
	if slices.ContainsFunc(s.game.Level.Shapes, func(shape level.Shape) bool { return shape.Required }) {
		return nil
	}
	rest := c.made(c.size, s.onward())
	return s.obstacleElsewhere(s.judge.Try(&rest.Game, Moderate))
}
