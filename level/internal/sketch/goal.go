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
		tags := tagsOf(guessed)
		d.goals = []goal{
			{level.Answer{Says: d.nameOf(guessed[0]) + " is no goal", Rule: d.sketch.ruleFor(tags, "ignore")}, stated, d.feet(stated[0])},
			{level.Answer{Says: d.nameOf(guessed[0]) + " is a goal too", Rule: d.sketch.ruleFor(tags, "goal")}, slices.Concat(stated, guessed), d.feet(guessed[0])},
		}
	default:
		things := joinTouching(guessed)
		for _, thing := range things {
			box := d.rect(boundsOf(thing))
			rule := d.ruleChoosing(thing, things, "goal", d.editorPlace(level.Point{X: box.X0, Y: box.Y1})+","+d.editorPlace(level.Point{X: box.X1, Y: box.Y0}))
			d.goals = append(d.goals, goal{level.Answer{Says: "the goal is " + d.nameOf(thing[0]), Rule: rule}, thing, d.feet(thing[0])})
		}
		d.addDoorsBesideFlags(guessed)
	}
	for i := 0; len(d.goals) > 1 && i < len(guessed); i++ {
		guessed[i].tag.doubtful = true
	}
}

// addDoorsBesideFlags adds the doors as guesses if only flags were taken for goals, since a flag as often marks a place on the way.
func (d *draft) addDoorsBesideFlags(guessed []piece) {
	if slices.ContainsFunc(guessed, func(p piece) bool {
		return p.tag.hasWord("goal", "exit", "finish", "end", "win", "victory") || !p.tag.hasWord("flag")
	}) {
		return
	}
	for _, p := range d.unmodelled {
		if p.Label != doorOrTrigger || p.tag.reason().fromRules || !p.tag.hasWord("door", "portal") || p.tag.saysLocked() || len(d.goals) > level.MaxAlternatives {
			continue
		}
		rule := d.sketch.ruleFor([]*Tag{p.tag}, "goal") + "\n" + d.sketch.ruleFor(tagsOf(guessed), "ignore")
		d.goals = append(d.goals, goal{level.Answer{Says: "the goal is " + d.nameOf(p), Rule: rule}, []piece{p}, d.feet(p)})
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
				if !d.isSolidAt(level.Point{X: area.X0 + float64(across*(area.X1-area.X0)), Y: area.Y0 + float64(up*(area.Y1-area.Y0))}) {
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
		at, rule := d.feet(p), d.sketch.ruleFor([]*Tag{p.tag}, "goal")
		doubts = append(doubts, level.Doubt{About: level.AboutGoal, Bars: level.BarsVerdict, Says: fmt.Sprintf(format, d.nameOf(p)), Rule: rule, X: at.X, Y: at.Y})
		p.tag.doubtful = true
	}
	for _, other := range d.goals {
		for _, p := range other.pieces {
			if doubts != nil || p.fromRules || p.Exact && !p.tag.saysLocked() {
				continue
			}
			if p.tag.saysLocked() && d.sketch.keysOf(p.tag) == nil || d.sketch.isOpenedByAnother(p.tag) {
				bar(p, "the goal, %s, is locked or has a condition, and nothing was taken for its key")
			}
		}
	}
	if len(l.Goals) == 0 {
		return d.possibleExits()
	}
	if len(g.pieces) == 0 || g.pieces[0].isStated() {
		return doubts
	}
	switch p := g.pieces[0]; {
	case isOnlyGuess && d.isBeside(d.areaOf(p), l.Start):
		bar(p, "the only goal, %s, is at the start, so it may be the way in, or open only later")
	case isOnlyGuess && p.tag.saysNotTheEnd():
		bar(p, "the only goal, %s, is named like a way back or a place on the way")
	default:
		at := d.feet(p)
		says := fmt.Sprintf("the goal is %s, and touching it wins", p.origin)
		doubts = append(doubts, level.Doubt{About: level.AboutGoal, Bars: level.BarsNothing, Says: says, X: at.X, Y: at.Y})
	}
	return doubts
}

// possibleExits names what may end a level that has no goal. Games use these words for other things too, so none is taken for it.
func (d *draft) possibleExits() []level.Doubt {
	const most = 3
	var doubts []level.Doubt
	offered := map[selector]bool{}
	for _, o := range d.sketch.Objects {
		t := o.Tag
		if len(doubts) == most || offered[t.chosen.selector()] || t.chosen.Kind != "" || t.reason().fromRules || len(o.Outlines) == 0 ||
			!hasWord(t.chosen.Key, "door", "doors", "portal", "gate", "checkpoint") {
			continue
		}
		offered[t.chosen.selector()] = true
		p := piece{tag: t, origin: o.Origin, outlines: o.Outlines}
		at, rule := d.feet(p), rules.Line(t.chosen.Table, t.chosen.Key, "goal")
		doubts = append(doubts, level.Doubt{About: level.AboutGoal, Bars: level.BarsVerdict, Says: "the goal may be " + d.nameOf(p), Rule: rule, X: at.X, Y: at.Y})
	}
	return doubts
}

// isBeside reports whether a goal is so near the start, in a level so large, that getting there can hardly be the game.
func (d *draft) isBeside(area level.Rect, at level.Point) bool {
	side := d.sketch.tileSide()
	gap := max(area.X0-at.X, at.X-area.X1, area.Y0-(at.Y+side), at.Y-area.Y1)
	return gap <= 0 || gap <= 2*side && max(d.Width, d.Height) >= 16*side
}

// saysNotTheEnd reports whether a goal's names or properties speak of a way back, or of the middle of a level.
func (t *Tag) saysNotTheEnd() bool {
	words := strings.Fields("back prev previous return entrance entry arrival from mid midway middle midpoint half halfway secret bonus fake arrow sign hint")
	return t.hasWord(words...) || slices.ContainsFunc(t.Properties, func(p Property) bool {
		return hasWord(p.Value, words...) || p.isOn() && hasWord(p.Name, words...)
	})
}
