package smt

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

func skirmishAim(subject string, k *level.Skirmish, p *cert.EncounterProof, slack int) *script {
	s := newScript("QF_LIA", subject, fmt.Sprintf(
		"However the enemies move, and though the bot acts up to %d ticks late, a strike at an enemy that it saw within %d lands, "+
			"and a step toward one that it saw further off does not pass it.", slack, p.Trigger))
	s.declare("Int", "late")
	s.assume(term("(<= 0 late %v)", slack))
	var claims []string
	for i, enemy := range k.Enemies {
		seen, now, closing := term("seen-%v", i), term("now-%v", i), k.Hero.Speed+enemy.Speed
		s.comment("How far to the right of the hero enemy %d was seen, and how far it is now.", i)
		s.declare("Int", seen, now)
		s.assume(within(seen, 0, k.Length), within(now, 0, k.Length), within(now, seen, term("(* %v late)", closing)))
		claims = append(claims, term("(=> %v %v)", within(seen, 0, p.Trigger), within(now, 0, k.Hero.Range)),
			term("(=> (> %v %v) (>= %v %v))", seen, p.Trigger, now, closing), term("(=> (< %v %v) (<= %v %v))", seen, -p.Trigger, now, -closing))
	}
	return s.claim(claims...)
}

func skirmishHealth(subject string, k *level.Skirmish, p *cert.EncounterProof, slack int) *script {
	s := newScript("QF_LIA", subject, fmt.Sprintf(
		"The packs bring the hero's health above %d, that pays for the fight, health stays above the red line of %d all the while, "+
			"and the room is cleared within %d ticks. The counts of ticks and hits are assumed, and rest on the script about the bot's aim.", p.Need, k.RedLine, p.Ticks))
	claims, walking := gather(s, k, p, slack)
	s.comment("The fight begins with more health than the bot needs. Each tick of it is a strike, a step toward the first living enemy, or lost to lateness.")
	s.declare("Int", "health", "lost", "steps")
	s.assume(term("(> health %v)", p.Need), term("(<= 0 lost %v)", len(k.Enemies)*slack), "(>= steps 0)")
	standing, fastest := []string{"lost"}, 0
	for i, enemy := range k.Enemies {
		strikes := term("strikes-%v", i)
		s.declare("Int", strikes)
		s.assume(term("(<= 0 (* %v %v) %v)", k.Hero.Damage, strikes, enemy.Health+k.Hero.Damage-1))
		standing, fastest = append(standing, strikes), max(fastest, enemy.Speed)
	}
	s.declare("Int", "standing")
	s.assume(term("(= standing %v)", sum(standing...)))
	s.comment("The wall ends each run of steps. An enemy is at most a room away when its turn comes, and the hero gains on it with each step.")
	s.assume(term("(<= steps (+ (* %[1]v standing) %[1]v))", k.Length/k.Hero.Speed),
		term("(<= (* %v steps) (+ %v (* %v standing)))", k.Hero.Speed-fastest, len(k.Enemies)*k.Length, fastest))
	s.comment("An enemy may hit on every tick. One that cannot come into its range unseen is struck whenever it hits, and first.")
	var damage []string
	for i, enemy := range k.Enemies {
		hits := term("hits-%v", i)
		s.declare("Int", hits)
		s.assume(term("(<= 0 %v (+ standing steps))", hits), term("(=> (<= (+ %v %v) %v) (< %v (+ strikes-%v %v)))",
			enemy.Range, slack*(k.Hero.Speed+enemy.Speed), p.Trigger, hits, i, slack))
		damage = append(damage, term("(* %v %v)", enemy.Damage, hits))
	}
	return s.claim(append(claims, term("(> (- health %v) %v)", sum(damage...), k.RedLine), term("(<= (+ %v standing steps) %v)", walking, p.Ticks))...)
}

// gather states the walk from pack to pack. It returns its claims, and the ticks that it takes.
func gather(s *script, k *level.Skirmish, p *cert.EncounterProof, slack int) (claims []string, ticks string) {
	harm := 0
	for _, enemy := range k.Enemies {
		harm += enemy.Damage
	}
	s.comment("While it is in need, the hero walks to the next pack, is late to turn, and may be hit by every enemy on every tick.")
	health := s.define("health-0", "", "Int", term("%v", k.Hero.Health))
	needy := s.define("needy-0", "", "Bool", term("(<= %v %v)", health, p.Need))
	var legs []string
	x, turning := k.Hero.X, slack+1
	for i, pack := range k.Packs {
		leg, hurt := term("leg-%v", i), term("hurt-%v", i)
		s.declare("Int", leg, hurt)
		distance := max(pack.X-x, x-pack.X)
		s.assume(term("(<= 0 %v (ite %v %v 0))", leg, needy, turning+(distance+k.Hero.Speed-1)/k.Hero.Speed), term("(<= 0 %v (* %v %v))", hurt, harm, leg))
		claims = append(claims, term("(=> %v (> (- %v %v) %v))", needy, health, hurt, k.RedLine))
		health = s.define(term("health-%v", i+1), "", "Int", term("(+ (- %v %v) %v)", health, hurt, pack.Heal))
		needy = s.define(term("needy-%v", i+1), "", "Bool", and(needy, term("(<= %v %v)", health, p.Need)))
		legs, x, turning = append(legs, leg), pack.X, 2*slack+1
	}
	return append(claims, not(needy)), sum(legs...)
}
