package skirmish

import (
	"errors"
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// Check returns nil if the proof's claim holds for a bot that is up to slack ticks late.
func Check(k *level.Skirmish, p *cert.EncounterProof, slack int) error {
	if p.Controller != cert.Survivor {
		return fmt.Errorf("the controller %q does not play a skirmish", p.Controller)
	}
	if p.Verdict == cert.Refuted {
		return checkLoss(k, p, slack)
	}
	ticks, err := Bounds(k, Bot{Need: p.Need, Trigger: p.Trigger}, slack)
	if err != nil {
		return err
	}
	if p.Ticks < ticks {
		return fmt.Errorf("the skirmish may last %d ticks, not %d", ticks, p.Ticks)
	}
	return nil
}

// checkLoss returns nil if the room's bot loses the proof's play.
func checkLoss(k *level.Skirmish, p *cert.EncounterProof, slack int) error {
	// Any room is lost by some bot with senseless numbers, so only the room's own bot can be refuted.
	bot := NewBot(k, slack)
	if p.Need != bot.Need || p.Trigger != bot.Trigger {
		return fmt.Errorf("the room's bot has need %d and trigger %d", bot.Need, bot.Trigger)
	}
	states, err := Replay(k, p, slack)
	if err != nil {
		return err
	}
	if !states[len(states)-1].Lost {
		return errors.New("the play does not lose")
	}
	return nil
}

// longest keeps a proof's figures within 32 bits. No hero has that much health.
const longest = 1 << 30

// NewBot returns the room's bot: the one with the longest trigger that never misses, and the least need that is safe.
func NewBot(k *level.Skirmish, slack int) Bot {
	trigger := max(k.Hero.Range-slack*closing(k), 0)
	_, cost := fight(k, trigger, slack)
	return Bot{Need: min(k.RedLine+cost, longest), Trigger: trigger}
}

// closing bounds how much the gap between the hero and an enemy changes in a tick.
func closing(k *level.Skirmish) int { return k.Hero.Speed + fastestEnemy(k) }

func fastestEnemy(k *level.Skirmish) int {
	fastest := 0
	for _, enemy := range k.Enemies {
		fastest = max(fastest, enemy.Speed)
	}
	return fastest
}

// Bounds shows that the bot's health stays above the red line whatever the enemies
// do, and returns the ticks in which it clears the room. The error says which
// condition fails; the bot may win all the same.
//
// It never counts on fleeing, since in a bounded room that ends in a corner.
func Bounds(k *level.Skirmish, bot Bot, slack int) (int, error) {
	// An enemy that was seen within the trigger must still be in range, and one that was seen beyond it still a whole tick's closing away.
	least := (slack+1)*closing(k) - 1
	most := k.Hero.Range - slack*closing(k)
	if least > most {
		return 0, fmt.Errorf("the hero's range is %d, and enemies may dodge one that is under %d", k.Hero.Range, k.Hero.Range+least-most)
	}
	if bot.Trigger < least || bot.Trigger > most {
		return 0, fmt.Errorf("the bot's trigger is %d, not from %d to %d", bot.Trigger, least, most)
	}
	ticks, cost := fight(k, bot.Trigger, slack)
	if bot.Need < k.RedLine+cost {
		return 0, fmt.Errorf("the fight may cost %d health, and the bot begins it with only %d to spare", cost, bot.Need+1-k.RedLine)
	}
	// Until its health is above its need, the bot collects the packs in order, and may be struck by all at every tick.
	health, x := k.Hero.Health, k.Hero.X
	turning := slack + 1
	for i := 0; health <= bot.Need; i++ {
		if i == len(k.Packs) {
			return 0, fmt.Errorf("the bot needs more than %d health to fight, and can count on only %d", bot.Need, health)
		}
		leg := turning + walk(k, x, k.Packs[i].X)
		ticks += leg
		health -= leg * harm(k)
		if health <= k.RedLine {
			return 0, fmt.Errorf("on the way to pack %d the hero's health may fall to %d, and the red line is %d", i, health, k.RedLine)
		}
		health += k.Packs[i].Heal
		x = k.Packs[i].X
		// It runs past a pack for up to slack ticks and part of another, and then has to come back.
		turning = 2*slack + 1
	}
	if ticks > longest {
		return 0, fmt.Errorf("the skirmish may last more than %d ticks", longest)
	}
	return ticks, nil
}

// fight bounds the ticks and the health that it takes to clear the room, from when the bot decides to.
func fight(k *level.Skirmish, trigger, slack int) (ticks, cost int) {
	// Every strike lands and every step is toward the first living enemy, but for
	// slack ticks at the start, and after each death but the last.
	other := len(k.Enemies) * slack
	for _, enemy := range k.Enemies {
		other += ceilDiv(enemy.Health, k.Hero.Damage)
	}
	// Between two ticks of those other kinds the steps all go one way, so the wall ends them.
	steps := (other + 1) * (k.Length / k.Hero.Speed)
	if fastest := fastestEnemy(k); fastest < k.Hero.Speed {
		// Each enemy is at most a room away when its turn comes, and gains only while the hero stands.
		steps = min(steps, (len(k.Enemies)*k.Length+other*fastest)/(k.Hero.Speed-fastest))
	}
	ticks = other + steps
	for _, enemy := range k.Enemies {
		strikes := ticks
		if enemy.Range+slack*(k.Hero.Speed+enemy.Speed) <= trigger {
			// It cannot come into its range unseen, so it is struck whenever it strikes, and first.
			strikes = slack + ceilDiv(enemy.Health, k.Hero.Damage) - 1
		}
		cost += strikes * enemy.Damage
	}
	return ticks, cost
}

// Replay returns every state of the proof's play, from the start on.
func Replay(k *level.Skirmish, p *cert.EncounterProof, slack int) ([]State, error) {
	bot := Bot{Need: p.Need, Trigger: p.Trigger}
	states := []State{Start(k)}
	// Before its first decision the bot holds nothing.
	holds := make([]string, slack)
	for _, beat := range p.Play {
		if beat.Late < 0 || beat.Late > slack || len(beat.Moves) != len(k.Enemies) {
			return nil, fmt.Errorf("at tick %d the play is later than the slack, or has not one move for each enemy", len(states))
		}
		for range beat.Ticks {
			now := states[len(states)-1]
			if now.Won || now.Lost {
				return states, nil
			}
			holds = append(holds, bot.Decide(k, &now))
			hold := holds[len(holds)-1-beat.Late]
			states = append(states, Step(k, now, hold, beat.Moves))
		}
	}
	return states, nil
}
