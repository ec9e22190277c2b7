package picture

import (
	"image/color"
	"strconv"

	"github.com/surefoot-pcg/surefoot/challenges/skirmish"
	"github.com/surefoot-pcg/surefoot/level"
)

// drawSkirmish draws the floor, with each fighter over its range and under its health, and the packs.
func (s *screen) drawSkirmish(k *level.Skirmish) {
	p := &s.world
	state := skirmish.Start(k)
	if s.refuted() {
		if states, err := skirmish.Replay(k, s.proof, s.file.Certificate.Slack); err == nil {
			state = states[len(states)-1]
		}
	}
	size := min((s.area.Y1-s.area.Y0)/6, 28*p.dot)
	floor := box(s.area.X0+size/2, s.area.Y0+6*p.dot, s.area.X1-size/2, s.area.Y1-14*p.dot)
	at := func(x int) float64 {
		return floor.X0 + (floor.X1-floor.X0)*float64(clamp(x, 0, k.Length))/float64(k.Length)
	}
	most := k.Hero.Health
	for _, enemy := range k.Enemies {
		most = max(most, enemy.Health)
	}
	bar := func(health int) float64 {
		return floor.Y0 + 1.3*size + (floor.Y1-floor.Y0-1.3*size)*float64(clamp(health, 0, most))/float64(most)
	}
	fighter := func(body skirmish.Body, reach int, look drawing, colour color.NRGBA) {
		x := at(body.X)
		p.fill(faint(colour, 0.22), box(at(body.X-reach), floor.Y0-6*p.dot, at(body.X+reach), floor.Y0+size/2).Points())
		look(p, nil, box(x-0.4*size, floor.Y0, x+0.4*size, floor.Y0+size).Points())
		p.fill(colour, box(x-3*p.dot, bar(0), x+3*p.dot, bar(body.Health)).Points())
		s.write(strconv.Itoa(body.Health), smallFont, ink, around(pt(x, bar(body.Health)+7*p.dot), 24*p.dot, 0))
	}
	p.stroke(ink, 1.5, path{pt(s.area.X0, floor.Y0), pt(s.area.X1, floor.Y0)})
	for i, enemy := range k.Enemies {
		if state.Enemies[i].Health > 0 {
			fighter(state.Enemies[i], enemy.Range, drawEnemy, vermilion)
		}
	}
	fighter(state.Hero, k.Hero.Range, drawPlayer, blue)
	p.stroke(vermilion, 2, within(around(pt(at(state.Hero.X), bar(k.RedLine)), 9*p.dot, 0), 0, 0, 1, 0))
	for i, pack := range k.Packs {
		if !state.Taken[i] {
			place := around(pt(at(pack.X), floor.Y0+size/3), size/3, size/3)
			drawHealthPack(p, nil, place.Points())
			s.write(signed(float64(pack.Heal)), smallFont, green, around(pt(at(pack.X), place.Y1+10*p.dot), 24*p.dot, 0))
		}
	}
}
