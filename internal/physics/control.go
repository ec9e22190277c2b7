package physics

import "github.com/surefoot-pcg/surefoot/internal/physics/moves"

// A repertoire is the moves that a player has, with the numbers that their rules read. It never changes, so copies of a body share it.
type repertoire struct {
	*moves.Controller
	// numbers holds each key's number in units, by the key's index.
	numbers []int64
}

// number returns a key's number for this body. Power-ups, zones and fatigue change two of them.
func (b *Body) number(key *moves.Key) int64 {
	switch key {
	case moves.RunSpeed:
		return b.Run
	case moves.JumpSpeed:
		return b.Jump
	}
	return b.moves.numbers[key.Index]
}

// control is the controller's turn: it makes the buttons into this tick's velocity.
func (w *World) control(m *Mode, in Buttons, atLadder bool, zone *Effect) {
	b := &w.Body
	if zone != nil {
		changed := b.With(zone)
		b = &changed
	}
	facts := in.facts(m.JumpHeld) |
		factIf(atLadder, moves.AtLadder) |
		factIf(m.Stands(), moves.Stands) |
		factIf(m.Climbing, moves.Climbs) |
		factIf(m.Coyote > 0, moves.HasCoyote) |
		factIf(m.AirJumps+b.ExtraJumps > 0, moves.HasAirJump) |
		factIf(m.Timers[0] > 0, moves.HasFirstTimer) |
		factIf(m.Timers[1] > 0, moves.HasSecondTimer)
	var slope int64
	if w.Sloped && m.Grounded() {
		slope = w.Pieces[m.Piece].Slope
	}
	m.JumpHeld = in&Jump != 0
	b.run(b.moves.Program(facts), m, in, slope)
}

// facts returns what the buttons make true as a tick begins.
func (in Buttons) facts(jumpWasHeld bool) moves.Fact {
	if jumpWasHeld {
		return factsAfterJump[in&AllButtons]
	}
	return factsAfterNoJump[in&AllButtons]
}

// These hold [Buttons.facts] for each set of buttons.
var factsAfterJump, factsAfterNoJump = listButtonFacts(true), listButtonFacts(false)

func listButtonFacts(jumpWasHeld bool) (facts [AllButtons + 1]moves.Fact) {
	for in := range AllButtons + 1 {
		held := in&Jump != 0
		facts[in] = factIf(held && !jumpWasHeld, moves.JumpPressed) |
			factIf(!held && jumpWasHeld, moves.JumpReleased) |
			factIf(in.axis(Left, Right) != 0, moves.Steers) |
			factIf(in&(Up|Down) != 0, moves.HoldsUpOrDown)
	}
	return facts
}

func factIf(holds bool, fact moves.Fact) moves.Fact {
	if holds {
		return fact
	}
	return 0
}

// run takes a program's actions. The slope is that of the ground on which the tick began.
func (b *Body) run(program moves.Program, m *Mode, in Buttons, slope int64) {
	for i := range program {
		switch action := &program[i]; action.Verb {
		case moves.Steer:
			rate := b.number(action.Rate)
			m.VX += min(max(in.axis(Left, Right)*b.number(action.Amount)-m.VX, -rate), rate)
		case moves.Pull:
			m.VY = b.Pull(m.VY)
		case moves.Launch:
			m.leaveGround(b.launchAt(b.number(action.Amount), m.VX, slope))
		case moves.Throw:
			m.leaveGround(b.number(action.Amount))
			m.Climbing = false
		case moves.ScaleRise:
			m.VY = scaleRise(m.VY, b.number(action.Amount))
		case moves.Climb:
			speed := b.number(action.Amount)
			m.leaveGround(in.axis(Down, Up) * speed)
			m.VX, m.AirJumps, m.Climbing = in.axis(Left, Right)*speed, b.AirJumps, true
		case moves.LetGo:
			m.VY, m.Climbing = 0, false
		case moves.Count:
			*m.counter(action.Counter)--
		case moves.Wind:
			*m.counter(action.Counter) = int8(b.number(action.Amount))
		}
	}
}

func (m *Mode) leaveGround(vy int64) {
	m.VY, m.Piece, m.Riding, m.Coyote = vy, Airborne, 0, 0
}

func (m *Mode) counter(c moves.Counter) *int8 {
	switch c {
	case moves.Coyote:
		return &m.Coyote
	case moves.AirJumps:
		return &m.AirJumps
	case moves.FirstTimer, moves.SecondTimer:
	}
	return &m.Timers[c-moves.FirstTimer]
}

func scaleRise(vy, share int64) int64 { return min(vy, vy*share/Pixel) }

// launchAt returns the vertical speed on the first tick of a jump of some speed, made at vx from ground of this slope.
func (b *Body) launchAt(speed, vx, slope int64) int64 {
	speed += b.inherited(vx, slope)
	if b.GravityOnJumpTick {
		speed = b.Pull(speed)
	}
	return speed
}

// inherited returns what a jump gains from running at vx on ground of this slope.
func (b *Body) inherited(vx, slope int64) int64 {
	if !b.InheritSlopeSpeed || vx == 0 {
		return 0
	}
	return vx * slope / b.Effort(slope*sign(vx))
}

// Bounced returns the mode just after landing on a target.
func (b *Body) Bounced(m Mode) Mode {
	b.run(b.moves.Stomp(), &m, 0, 0)
	return m
}

// Steer returns the horizontal speed after one tick of holding a direction, which is 1, -1 or 0, and nothing else.
func (b *Body) Steer(vx, direction int64, grounded bool) int64 {
	in := [...]Buttons{Left, 0, Right}[direction+1]
	m := Mode{VX: vx}
	b.run(b.moves.Program(factIf(grounded, moves.Stands)|factIf(direction != 0, moves.Steers)), &m, in, 0)
	return m.VX
}
