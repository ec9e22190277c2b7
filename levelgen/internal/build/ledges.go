package build

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

const (
	// mostDraws is how often a group of ledges is drawn before a running one takes its place.
	mostDraws = 3
	// mostTries is how many challenges are tried for one place in a group.
	mostTries = 4
)

// hasDepth reports whether the level may have more than running jumps.
func (b *Builder) hasDepth() bool { return b.Care != Plain && b.Config.Challenges.Ledges > 0 }

// wantsLedges reports whether the challenges of several jumps have had less than their share of the groups.
func (b *Builder) wantsLedges() bool {
	w := &b.Config.Challenges
	ledges, running := physics.Fixed(w.Ledges), physics.Fixed(w.Avoid+w.Attack)
	// The weight of one more group goes to chance, and to running more than to ledges.
	return b.hasDepth() && (4*b.ledgeGroups+b.Between(0, 3))*running < (4*b.runningGroups+1)*ledges
}

// layLedges lays a group of the challenges that take several jumps. It returns false, and lays nothing, if none fits.
func (b *Builder) layLedges() bool {
	for range mostDraws {
		d, played := b.drawLedges()
		if played == nil || b.Care == Checking && !b.passesAlone(d) {
			continue
		}
		for _, challenge := range played {
			b.Score.RecordLedges(challenge)
		}
		b.ledgeGroups++
		b.dressBlocks(d.Course)
		b.adopt(d)
		b.leadTheEye(d.Course)
		b.setOff(d.At.X1)
		return true
	}
	return false
}

func (b *Builder) drawLedges() (d *detour, played []*challenges.Challenge) {
	d, ok := b.newDetour(0)
	d.Bounds.X1 = min(d.Bounds.X1, b.Limit-b.RunUp()-b.Overrun()-b.Body.HalfWidth-b.Cell())
	if !ok || d.RoomAhead() < b.Span {
		return nil, nil
	}
	d.Bottom = b.drawBottom()
	wish := challenges.Wish{Parts: rhythm.Parts(&b.Config.Challenges)}
	if b.Chance(physics.Fixed(b.Config.Challenges.Ladders)) {
		wish.Parts |= challenges.WithLadders
	}
	isClimax := b.isClimax()
	for range b.Between(2, 3) {
		if d.Edge()-d.Bounds.X0 > 3*b.Span || len(d.Steps) > 4 {
			break
		}
		wish.Lean = b.leanFrom(d.Edge(), d.On.Y, wish.Lean)
		if challenge := b.layOneOf(d.Course, wish, played, isClimax); challenge != nil {
			played = append(played, challenge)
		}
	}
	if played != nil && b.Chance(physics.Fixed(b.Config.Level.SideRoutes)/4) {
		d.Try(func() bool {
			return challenges.Alcove(d.Course, wish) && b.keepsToHeights(d.Course) && runsClear(d.Course)
		})
	}
	return d, played
}

func (b *Builder) drawBottom() course.Bottom {
	switch style := b.Config.Level.Style; {
	case style == settings.DoublySloped:
		return course.Lava
	case style != settings.Platforms && rhythm.Parts(&b.Config.Challenges)&challenges.WithSpikes != 0 && b.Toss():
		return course.Spiked
	}
	return course.Open
}

// leanFrom says which way a challenge should go from a place: on as the last one did while there is room, and else where there is more.
func (b *Builder) leanFrom(x, y int64, last challenges.Lean) challenges.Lean {
	above := b.LowestGround + b.ReliefRoom() - y
	below := y - b.LowestGround
	switch {
	case max(above, below) < b.Rise || last != challenges.Level && b.Chance(whole/4):
		return challenges.Level
	case below < 2*b.Rise && above > below:
		return challenges.Up
	case above < 2*b.Rise:
		return challenges.Down
	case last != challenges.Level:
		return last
	case b.WantedHeight(x+3*b.Span) > y:
		return challenges.Up
	}
	return challenges.Down
}

// layOneOf lays the challenge that the score chooses, or the next if that does not fit, and leaves the player on ground that leads on.
func (b *Builder) layOneOf(c *course.Course, wish challenges.Wish, played []*challenges.Challenge, isClimax bool) *challenges.Challenge {
	tried := slices.Clone(played)
	for try := range mostTries {
		if try == mostTries-1 {
			wish.Lean = challenges.Level
		}
		var challenge *challenges.Challenge
		challenge, wish.Form = b.Score.NextLedges(isClimax, func(ch *challenges.Challenge) bool { return ch.Grants(c, wish) && !slices.Contains(tried, ch) })
		if challenge == nil {
			wish.Lean = challenges.Level
			continue
		}
		if c.Try(func() bool {
			return challenge.Lay(c, wish) && challenges.Alight(c, 1) && b.keepsToHeights(c) && keepsWindows(c) && runsClear(c)
		}) {
			return challenge
		}
		tried = append(tried, challenge)
	}
	return nil
}

// keepsWindows reports whether no running hop of a course has had to be made much tighter than the difficulty asks.
func keepsWindows(c *course.Course) bool {
	return !slices.ContainsFunc(c.Steps, func(s course.Step) bool {
		length := physics.Fixed(s.Window.X1) - physics.Fixed(s.Window.X0)
		return length > 0 && length < (c.Window-2)*c.Body.Run
	})
}

// runsClear carries the player's ledge on past all else that a course has, and reports whether it could.
func runsClear(c *course.Course) bool {
	end := c.Edge()
	for i := range c.Things {
		if t := &c.Things[i]; !t.IsGround {
			end = max(end, t.Track().X1+2*c.Body.HalfWidth+c.Margin)
		} else {
			end = max(end, t.X1)
		}
	}
	return c.Extend(c.Up(end - c.Edge()))
}

// dressBlocks makes a course's blocks of what the level is made of. In a cave, one that is only passed under comes down from the roof.
func (b *Builder) dressBlocks(c *course.Course) {
	for i := range c.Things {
		t := &c.Things[i]
		above := *t
		above.Y0, above.Y1 = t.Y1, c.Bounds.Y1
		switch style := b.Config.Level.Style; {
		case t.Kind != level.Solid || t.IsGround:
		case style == settings.DoublySloped && c.Fits(&above):
			t.Look, t.Y1 = "rock", c.Bounds.Y1
			b.EndRoadsAt(t.X0)
			b.LeaveRoofOut(t.X0, t.X1)
		case style == settings.DoublySloped || style == settings.Platforms:
			t.Look = b.TerrainLook()
		}
	}
}

// leadTheEye puts coins where a course goes next: on small footholds, and down long falls.
func (b *Builder) leadTheEye(c *course.Course) {
	isShown := false
	for i := range c.Steps {
		step, to := &c.Steps[i], c.Links[i].To
		if i == 0 || step.Name != c.Steps[i-1].Name {
			isShown = b.Chance(physics.Fixed(b.Config.Level.Items))
		}
		tube, ledge := &c.Tubes[step.Tube], &c.Things[to.Ledge]
		middle := (ledge.X0 + ledge.X1) / 2
		spot := c.Item("coin", physics.Vec{X: middle, Y: to.Y}, b.FixedShare(6))
		switch {
		case !isShown || step.Kind == cert.Move:
		case c.Links[i].From.Y-to.Y > b.Rise*3/2:
			b.traceFall(tube)
		case ledge.X1-ledge.X0 <= c.Tread+c.Unit && c.Fits(&spot):
			b.addItem("coin", middle, to.Y)
		}
	}
}

func (b *Builder) traceFall(tube *course.Tube) {
	y := tube.Y1 - b.Rise/2
	for _, part := range tube.Parts {
		if part.Y1 <= y && y > tube.Y0 {
			b.addItem("coin", (part.X0+part.X1)/2, (part.Y0+part.Y1)/2)
			y = part.Y0 - b.FixedShare(36)
		}
	}
}
