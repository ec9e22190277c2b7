package rebalance

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/level"
)

// A knob is one of an encounter's numbers, under its key.
type knob struct {
	key   string
	value *int
}

func knobsOf(e *level.Encounter, q encounter.Question) []knob {
	switch {
	case e.Rally != nil:
		return rallyKnobs(e.Rally, q.Paddle)
	case e.Duel != nil:
		return duelKnobs(e.Duel)
	default:
		return skirmishKnobs(e.Skirmish)
	}
}

func rallyKnobs(r *level.Rally, paddle cert.Controller) []knob {
	knobs := []knob{
		{"paddle_reach", &r.PaddleReach},
		{"ball_vx", &r.BallVX},
		{"ball_vy", &r.BallVY},
		{"width", &r.Width},
		{"height", &r.Height},
	}
	if paddle == cert.Matching {
		return append(knobs, knob{"returns", &r.Returns})
	}
	return append(knobs, knob{"paddle_speed", &r.PaddleSpeed})
}

func duelKnobs(d *level.Duel) []knob {
	const shortStack = 32
	knobs := []knob{{"margin", &d.Margin}, {"stack[0]", &d.Stack[0]}}
	if len(d.Stack) > shortStack {
		return knobs
	}
	for i := 1; i < len(d.Stack); i++ {
		knobs = append(knobs, knob{fmt.Sprintf("stack[%d]", i), &d.Stack[i]})
	}
	return knobs
}

func skirmishKnobs(k *level.Skirmish) []knob {
	knobs := fighterKnobs("hero", &k.Hero)
	for i := range k.Enemies {
		knobs = append(knobs, fighterKnobs(fmt.Sprintf("enemies[%d]", i), &k.Enemies[i])...)
	}
	for i := range k.Packs {
		knobs = append(knobs, knob{fmt.Sprintf("packs[%d].heal", i), &k.Packs[i].Heal})
	}
	return append(knobs, knob{"red_line", &k.RedLine})
}

func fighterKnobs(key string, f *level.Fighter) []knob {
	return []knob{
		{key + ".health", &f.Health},
		{key + ".damage", &f.Damage},
		{key + ".range", &f.Range},
		{key + ".speed", &f.Speed},
	}
}
