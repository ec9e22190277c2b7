// Package skirmish is the encounter in which a hero clears a room of enemies,
// without letting its health fall to a red line. The room is a stretch of floor,
// fighters pass through each other, and whoever strikes must stand still.
//
// Every function takes numbers that [level.Encounter.Validate] accepts.
package skirmish

import (
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// A State is a skirmish between two ticks.
type State struct {
	Hero    Body
	Enemies [level.MaxFighters]Body
	// Taken marks the packs that are gone.
	Taken     [level.MaxFighters]bool
	Won, Lost bool
}

// A Body is where a fighter is and its health. An enemy with none is dead.
type Body struct{ X, Health int }

// Start returns the state before the first tick.
func Start(k *level.Skirmish) State {
	s := State{Hero: Body{k.Hero.X, k.Hero.Health}}
	for i, enemy := range k.Enemies {
		s.Enemies[i] = Body{enemy.X, enemy.Health}
	}
	return s
}

// Step plays one tick. The hero holds some of the buttons: J strikes every enemy
// in range, and without it L and R walk. Each enemy that outlives the strike has
// a move: -1 and 1 walk, and 0 strikes. Ranges are measured before anyone walks.
func Step(k *level.Skirmish, s State, hold string, moves []int) State {
	strikes := strings.Contains(hold, "J")
	from := s.Hero.X
	cleared := true
	for i, enemy := range k.Enemies {
		body := &s.Enemies[i]
		gap := distance(body.X, from)
		if strikes && gap <= k.Hero.Range {
			body.Health = max(body.Health-k.Hero.Damage, 0)
		}
		if body.Health == 0 {
			continue
		}
		cleared = false
		if moves[i] == 0 && gap <= enemy.Range {
			s.Hero.Health -= enemy.Damage
		}
		body.X = min(max(body.X+moves[i]*enemy.Speed, 0), k.Length)
	}
	left, right := strings.Contains(hold, "L"), strings.Contains(hold, "R")
	switch {
	case strikes || left == right: // the hero stands
	case left:
		s.Hero.X = max(from-k.Hero.Speed, 0)
	default:
		s.Hero.X = min(from+k.Hero.Speed, k.Length)
	}
	for i, pack := range k.Packs {
		passed := min(from, s.Hero.X) <= pack.X && pack.X <= max(from, s.Hero.X)
		if passed && !s.Taken[i] {
			s.Taken[i] = true
			s.Hero.Health += pack.Heal
		}
	}
	s.Lost = s.Hero.Health <= k.RedLine
	s.Won = cleared && !s.Lost
	return s
}

func distance(a, b int) int { return max(a-b, b-a) }
