package sketch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

// A spelling is the squashed names of a figure's property: in full, such as
// "effect.jump_speed", and alone, as a game may use it for something else.
type spelling struct{ full, short string }

var spellings = func() (names [meaning.Figures]spelling) {
	for f := range meaning.Figures {
		group := "motion"
		if f <= meaning.GravityScale {
			group = "effect"
		} else if f <= meaning.Waits || f == meaning.Speed {
			group = "roams"
		}
		names[f].short = Squash(f.String())
		names[f].full = group + names[f].short
	}
	return names
}()

// acts reports whether the property could be about mechanics.
func (p Property) acts() bool {
	name := Squash(p.Name)
	return p.Refers || name == "surefoot" || name == "restores" || slices.Contains(lockNames, name) ||
		slices.ContainsFunc(spellings[:], func(s spelling) bool { return name == s.full || name == s.short })
}

// figure returns the property that gives a figure.
func (t *Tag) figure(f meaning.Figure) (Property, bool) {
	if p, found := find(t.Properties, spellings[f].full); found {
		return p, true
	}
	return find(t.Properties, spellings[f].short)
}

// spells reports whether the thing has a property for any figure from first to last, by its full name or by either.
func (t *Tag) spells(first, last meaning.Figure, inFull bool) bool {
	return slices.ContainsFunc(t.Properties, func(p Property) bool {
		name := Squash(p.Name)
		return slices.ContainsFunc(spellings[first:last+1], func(s spelling) bool { return name == s.full || (!inFull && name == s.short) })
	})
}

func (t *Tag) hasEffect(inFull bool) bool {
	return t.spells(meaning.JumpSpeed, meaning.GravityScale, inFull)
}

// hasWord reports whether one of the thing's names or classes has one of the words.
func (t *Tag) hasWord(words ...string) bool {
	return slices.ContainsFunc(slices.Concat(t.Classes, t.Names), func(name string) bool { return hasWord(name, words...) })
}

// promoted returns the guess, or what the thing's properties make of it in Surefoot's own terms.
func (t *Tag) promoted() (Choice, error) {
	c := t.Guess
	if !t.acts || c.Exact {
		return c, nil
	}
	if p, stated := find(t.Properties, "surefoot"); stated {
		m, err := meaning.Parse(p.Value)
		if err != nil {
			return c, &level.Error{Cause: fmt.Sprintf("its property %.40q: %v", p.Name, err), Hint: meaning.Hint}
		}
		return Choice{Meaning: m, Table: "property", Key: p.Name + "=" + p.Value, Rank: 3, inWords: true}, nil
	}
	_, heals := find(t.Properties, "heals", "restores")
	unknown := c.Kind == "" && c.Has(unmodelled) && !t.Moves
	mayBeDoor := c.Kind == "" || c.Kind == level.Solid || (c.Kind == level.Item && c.Table == "property")
	mayBeGuard := c.Kind == "" || c.Kind == level.Hazard
	switch {
	case c.Ignored() || c.Has(meaning.Start|meaning.Goal):
	case mayBeDoor && t.boxes && t.isLocked():
		c = t.Identity().Means(meaning.Meaning{Kind: level.Door})
	case mayBeGuard && t.saysItRoams():
		c = t.Identity().Means(meaning.Meaning{Kind: level.Hazard, Flags: meaning.Guard})
	case unknown && t.hasEffect(true) && t.boxes && t.hasWord("zone", "water", "wind", "updraft"):
		c = t.Identity().Means(meaning.Meaning{Kind: level.Zone})
	case unknown && t.hasEffect(true) && c.Label == "power-up",
		unknown && heals && strings.HasPrefix(c.Label, unrecognised):
		c = t.Identity().Means(meaning.Meaning{Kind: level.Item})
	}
	// A game's own "jump_speed" may replace the player's, or wear off.
	if c.Kind == level.Item && t.hasEffect(false) && (!t.hasEffect(true) || t.Moves) {
		c.Flags |= meaning.MayHelp
		c.Label = "power-up"
	}
	return c, nil
}

// saysItRoams reports whether the thing has an adversary's figures, by their full names.
func (t *Tag) saysItRoams() bool { return t.spells(meaning.Left, meaning.Waits, true) }

// furnished adds to a meaning what it leaves to the thing's own properties and route.
func (t *Tag) furnished(c Choice) Choice {
	if c.Kind == "" || !t.acts {
		return c
	}
	switch {
	case c.Kind == level.Item && t.hasEffect(true) && !t.Moves:
		c.Flags |= meaning.PowerUp
	case c.Kind == level.Hazard && !c.Has(meaning.Moving) && t.saysItRoams():
		c.Flags |= meaning.Guard
	case c.CanMove() && t.IsTimed():
		c.Flags |= meaning.Moving
	}
	if p, found := find(t.Properties, "restores"); found && p.isOn() && c.Kind == level.Item {
		c.Flags |= meaning.Restores
	}
	timed := t.Route != nil && t.Route.Timed
	paced := c.Has(meaning.Moving) && c.Figure[meaning.Speed]+c.Figure[meaning.Period] != 0
	for f := range meaning.Figures {
		givenByRoute := timed && meaning.MoveX <= f && f <= meaning.Phase
		givenByPace := paced && (f == meaning.Speed || f == meaning.Period)
		if !c.Takes(f) || c.Figure[f] != 0 || givenByRoute || givenByPace {
			continue
		}
		if p, found := t.figure(f); found {
			c.Figure[f], _ = f.Parse(p.Value) // one that makes no sense is as none, or was refused by checkFigures
		}
	}
	if timed && c.Has(meaning.Moving) && !paced {
		c.Figure[meaning.Period] = t.Route.Times[len(t.Route.Stops)]
	}
	return c
}

// checkFigures refuses a figure that makes no sense, if it is surely meant for Surefoot.
func (t *Tag) checkFigures() error {
	for f := range meaning.Figures {
		if !t.acts || !t.chosen.Takes(f) {
			continue
		}
		p, found := t.figure(f)
		if found && (t.chosen.Exact || Squash(p.Name) == spellings[f].full) {
			if _, err := f.Parse(p.Value); err != nil {
				return &level.Error{Cause: "its " + err.Error(), Hint: fmt.Sprintf("change the property %.40q", p.Name)}
			}
		}
	}
	return nil
}

// complete leaves out of the model a thing whose motion or effect is not all known.
func (t *Tag) complete(c Choice) Choice {
	needsFigures := c.Has(meaning.Moving|meaning.Guard|meaning.PowerUp) || c.Kind == level.Zone
	if c.Kind == "" || !needsFigures {
		return c
	}
	if c.Exact && !c.Has(meaning.Moving) { // it may well do nothing
		return c
	}
	lacks := t.lacks(c)
	if lacks == "" {
		return c
	}
	what := string(c.Kind)
	if isGround(c.Kind) {
		what = "platform"
	} else if c.Kind == level.Item {
		what = "power-up"
	}
	if c.Has(meaning.Moving | meaning.Guard) {
		what = "moving " + what
	}
	flags := meaning.MayHelp
	if c.Kind == level.Hazard && !c.Has(meaning.MayHelp) {
		flags = meaning.Unmodelled
	}
	c.Meaning = meaning.Meaning{Flags: flags, Label: what + " with no " + lacks}
	return c
}

// lacks names what is not known of the thing's motion or effect, if anything.
func (t *Tag) lacks(c Choice) string {
	if figure := c.Lacks(t.Route.plain()); figure != "" {
		return figure
	}
	switch {
	case !c.Has(meaning.Moving) || c.Size.X > 0:
		return ""
	case t.Route != nil && t.Route.Bodiless:
		return "size"
	case isGround(c.Kind) && !t.boxes && !c.Exact:
		return "upright box for a shape"
	}
	return ""
}
