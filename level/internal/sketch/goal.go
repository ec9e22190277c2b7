package sketch

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// A goal is one guess at what wins the level.
type goal struct {
	level.Answer
	// pieces are empty if the level marks no goal, or the rules replace it.
	pieces []piece
	at     level.Point
}

// findGoals lists the guesses at the goal. Goals that are stated count together, and each guessed one alone.
func (d *draft) findGoals() {
	var stated, guessed []piece
	for _, p := range chosen(d.pieces, meaning.Goal) {
		if p.isStated() {
			stated = append(stated, p)
		} else {
			guessed = append(guessed, p)
		}
	}
	switch {
	case d.with.Goal != "":
		d.goals = []goal{{}}
	case guessed == nil || d.roomsAreLevels():
		d.goals = []goal{{pieces: slices.Concat(stated, guessed)}}
	case stated != nil:
		name := d.nameOf(guessed[0])
		tags := tagsOf(guessed)
		without := level.Answer{Says: name + " is no goal", Rule: d.sketch.ruleFor(tags, "ignore")}
		with := level.Answer{Says: name + " is a goal too", Rule: d.sketch.ruleFor(tags, "goal")}
		d.goals = []goal{
			{without, stated, d.feet(stated[0])},
			{with, slices.Concat(stated, guessed), d.feet(guessed[0])},
		}
	default:
		things := joinTouching(guessed)
		for _, thing := range things {
			box := d.rect(boundsOf(thing))
			topLeft := d.editorPlace(level.Point{X: box.X0, Y: box.Y1})
			bottomRight := d.editorPlace(level.Point{X: box.X1, Y: box.Y0})
			d.addGoal(thing, d.ruleChoosing(thing, things, "goal", topLeft+","+bottomRight))
		}
		d.addDoorsBesideFlags(guessed)
	}
	if len(d.goals) > 1 {
		for _, p := range guessed {
			p.tag.doubtful = true
		}
	}
}

// addGoal adds the guess that one thing is the goal, and the rule that would say so.
func (d *draft) addGoal(thing []piece, rule string) {
	answer := level.Answer{Says: "the goal is " + d.nameOf(thing[0]), Rule: rule}
	d.goals = append(d.goals, goal{answer, thing, d.feet(thing[0])})
}

// addDoorsBesideFlags adds the doors as guesses if only flags were taken for goals, since a flag as often marks a place on the way.
func (d *draft) addDoorsBesideFlags(guessed []piece) {
	for _, p := range guessed {
		isOnlyAFlag := p.tag.hasWord("flag") && !p.tag.hasWord("goal", "exit", "finish", "end", "win", "victory")
		if !isOnlyAFlag {
			return
		}
	}
	for _, p := range d.unmodelled {
		if len(d.goals) > level.MaxAlternatives {
			return
		}
		isOpenDoor := p.Label == doorOrTrigger && p.tag.hasWord("door", "portal") && !p.tag.saysLocked()
		if !isOpenDoor || p.tag.reason().fromRules {
			continue
		}
		rule := d.sketch.ruleFor([]*Tag{p.tag}, "goal") + "\n" + d.sketch.ruleFor(tagsOf(guessed), "ignore")
		d.addGoal([]piece{p}, rule)
		if len(d.goals) == 2 {
			d.goals[0].Rule = d.sketch.ruleFor(tagsOf(guessed), "goal")
		}
	}
}

// goalsFrom returns the guesses at the goal, the likeliest first: a level most often ends far from where it begins.
func (d *draft) goalsFrom(from start) []goal {
	if len(d.goals) == 1 || d.goals[0].pieces[0].isStated() {
		return d.goals
	}
	distance := func(g goal) float64 { return math.Abs(g.at.X-from.at.X) + math.Abs(g.at.Y-from.at.Y) }
	return slices.SortedStableFunc(slices.Values(d.goals), func(a, b goal) int { return cmp.Compare(distance(b), distance(a)) })
}

// areaOf returns what a player must touch to reach a goal.
func (d *draft) areaOf(p piece) level.Rect {
	r := Bounds(d.finite(p.outlines[0]))
	area := place.Touchable(d.rect(Union(r, Bounds(p.outlines[1:]...))))
	switch {
	case p.Has(meaning.Pole):
		area = place.Column(area.X0, area.X1)
	case p.Kind == level.Solid: // it is reached by standing against it
		area.X0, area.X1 = area.X0-1, area.X1+1
	}
	return area
}

// buriesGoal reports whether a guessed goal lies wholly in the ground.
func (d *draft) buriesGoal(g goal) bool {
	showing := func(p piece) bool {
		area := d.areaOf(p)
		for _, across := range [...]float64{0.1, 0.5, 0.9} {
			for _, up := range [...]float64{0.1, 0.5, 0.9} {
				x := area.X0 + float64(across*(area.X1-area.X0))
				y := area.Y0 + float64(up*(area.Y1-area.Y0))
				if !d.isSolidAt(level.Point{X: x, Y: y}) {
					return true
				}
			}
		}
		return p.Kind == level.Solid
	}
	return len(g.pieces) > 0 && !slices.ContainsFunc(g.pieces, showing)
}

// goalDoubts returns what a verdict takes for granted about a goal, and what makes that too unlikely for one.
func (d *draft) goalDoubts(g goal, l *level.Level, isOnlyGuess bool) []level.Doubt {
	var doubts []level.Doubt
	bar := func(p piece, format string) {
		says := fmt.Sprintf(format, d.nameOf(p))
		rule := d.sketch.ruleFor([]*Tag{p.tag}, "goal")
		doubts = append(doubts, d.goalDoubt(p, level.BarsVerdict, says, rule))
		p.tag.doubtful = true
	}
	if p, found := d.goalWithNoKey(); found {
		bar(p, "the goal, %s, is locked or has a condition, and nothing was taken for its key")
	}
	if len(l.Goals) == 0 {
		return d.possibleExits()
	}
	if len(g.pieces) == 0 || g.pieces[0].isStated() {
		return doubts
	}
	p := g.pieces[0]
	switch {
	case isOnlyGuess && d.isBeside(d.areaOf(p), l.Start):
		bar(p, "the only goal, %s, is at the start, so it may be the way in, or open only later")
	case isOnlyGuess && p.tag.saysNotTheEnd():
		bar(p, "the only goal, %s, is named like a way back or a place on the way")
	default:
		says := fmt.Sprintf("the goal is %s, and touching it wins", p.origin)
		doubts = append(doubts, d.goalDoubt(p, level.BarsNothing, says, ""))
	}
	return doubts
}

func (d *draft) goalDoubt(p piece, bars level.Bar, says, rule string) level.Doubt {
	at := d.feet(p)
	return level.Doubt{About: level.AboutGoal, Bars: bars, Says: says, Rule: rule, X: at.X, Y: at.Y}
}

// goalWithNoKey returns the first goal, of any guess, that must be opened in a way that is not modelled.
func (d *draft) goalWithNoKey() (piece, bool) {
	for _, g := range d.goals {
		for _, p := range g.pieces {
			locked := p.tag.saysLocked()
			if p.fromRules || (p.Exact && !locked) {
				continue
			}
			lacksKey := locked && d.sketch.keysOf(p.tag) == nil
			if lacksKey || d.sketch.isOpenedByAnother(p.tag) {
				return p, true
			}
		}
	}
	return piece{}, false
}

// possibleExits names what may end a level that has no goal. Games use these words for other things too, so none is taken for it.
func (d *draft) possibleExits() []level.Doubt {
	const most = 3
	var doubts []level.Doubt
	offered := map[selector]bool{}
	for _, o := range d.sketch.Objects {
		if len(doubts) == most {
			break
		}
		t := o.Tag
		if offered[t.chosen.selector()] || len(o.Outlines) == 0 {
			continue
		}
		isUndecided := t.chosen.Kind == "" && !t.reason().fromRules
		if !isUndecided || !hasWord(t.chosen.Key, "door", "doors", "portal", "gate", "checkpoint") {
			continue
		}
		offered[t.chosen.selector()] = true
		p := piece{tag: t, origin: o.Origin, outlines: o.Outlines}
		rule := rules.Line(t.chosen.Table, t.chosen.Key, "goal")
		doubts = append(doubts, d.goalDoubt(p, level.BarsVerdict, "the goal may be "+d.nameOf(p), rule))
	}
	return doubts
}

// isBeside reports whether a goal is so near the start, in a level so large, that getting there can hardly be the game.
func (d *draft) isBeside(area level.Rect, at level.Point) bool {
	side := d.sketch.tileSide()
	gap := max(area.X0-at.X, at.X-area.X1, area.Y0-(at.Y+side), at.Y-area.Y1)
	isLarge := max(d.Width, d.Height) >= 16*side
	return gap <= 0 || (isLarge && gap <= 2*side)
}

// saysNotTheEnd reports whether a goal's names or properties speak of a way back, or of the middle of a level.
func (t *Tag) saysNotTheEnd() bool {
	words := strings.Fields("back prev previous return entrance entry arrival from mid midway middle midpoint half halfway secret bonus fake arrow sign hint")
	return t.hasWord(words...) || slices.ContainsFunc(t.Properties, func(p Property) bool {
		return hasWord(p.Value, words...) || (p.isOn() && hasWord(p.Name, words...))
	})
}
