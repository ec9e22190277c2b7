package sketch

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

var (
	solid   = meaning.Meaning{Kind: level.Solid}
	oneWay  = meaning.Meaning{Kind: level.OneWay}
	ignored = meaning.Meaning{}
)

// A guesser decides what is ground in formats that leave that to the game.
type guesser struct {
	own     map[*Tag]Evidence
	layers  map[*Layer]*survey
	ordered []*survey
	// collision says that the level has a layer for collisions, so that its pictures are scenery.
	collision bool
	// logical says that this is a grid of values, whose pictures are drawn from it.
	logical bool
	// ground says that it has solids other than platforms.
	ground bool
}

// GuessFromNames sets the guess of every tag, for a format that has no physics of its own.
func (s *Sketch) GuessFromNames() error {
	if err := s.countUses(); err != nil {
		return err
	}
	g := &guesser{own: map[*Tag]Evidence{}, layers: map[*Layer]*survey{}}
	for _, t := range s.tags {
		g.survey(t)
	}
	var hasSolids, hasSureSolids bool
	for _, t := range s.tags {
		t.Guess = g.guess(t)
		if t.Guess.Kind != level.Solid {
			continue
		}
		hasSolids = true
		if t.Form == Cell || t.Guess.Exact || t.Guess.Table == "property" || g.collision {
			hasSureSolids = true
		}
	}
	if !hasSureSolids {
		g.guessWithLastResort(s.tags, hasSolids)
	}
	s.doubtLooseWords()
	return nil
}

// guessWithLastResort guesses again, with the one layer of tiles that could be the ground taken for it.
func (g *guesser) guessWithLastResort(tags []*Tag, hasSolidObjects bool) {
	path, found := g.lastResort()
	if !found {
		return
	}
	g.ground = true
	for _, l := range g.ordered {
		if l.Path == path {
			l.Sense = Terrain
		}
	}
	for _, t := range tags {
		t.Guess = g.guess(t)
		t.mayBePicture = hasSolidObjects && t.Form == Cell && t.Layer.Path == path
	}
}

// doubtLooseWords takes back the objects that are solid only by a word that may mean something else,
// such as a "rock" that is a pickup or a "fake_wall", if the level has other ground.
func (s *Sketch) doubtLooseWords() {
	isSureGround := func(t *Tag) bool { return t.count > 0 && isGround(t.Guess.Kind) && !t.isSolidByLooseWord() }
	if !slices.ContainsFunc(s.tags, isSureGround) {
		return
	}
	for _, t := range s.tags {
		if t.isSolidByLooseWord() {
			t.Guess = t.Identity().Means(Helper(unrecognisedObject))
		}
	}
}

func (t *Tag) isSolidByLooseWord() bool {
	if !t.Guess.terrain || t.saysHarm() {
		return false
	}
	hasUnknownWord := slices.ContainsFunc(slices.Concat(t.Classes, t.Names), func(name string) bool { return !isPlainName(name) })
	return hasUnknownWord || !t.hasWord(structures...)
}

// lastResort returns the path of the one layer of tiles that could be the ground, if there is just one.
func (g *guesser) lastResort() (path string, found bool) {
	for _, test := range [...]func(*survey) bool{
		func(l *survey) bool { return l.Sense == Unknown && l.Logical },
		func(l *survey) bool { return l.Sense == Unknown },
		func(l *survey) bool { return l.Sense == Scenery && strings.Contains(Squash(l.Path), "foreground") },
		func(l *survey) bool { return l.Sense == Scenery },
	} {
		layers := slices.DeleteFunc(slices.Clone(g.ordered), func(l *survey) bool { return l.cells == 0 || l.Backdrop || !test(l) })
		if len(layers) > 0 {
			// A layer that is hidden in some rooms is surveyed twice.
			hasRival := slices.ContainsFunc(layers, func(l *survey) bool { return l.Path != layers[0].Path })
			return layers[0].Path, !hasRival
		}
	}
	return "", false
}

func (g *guesser) guess(t *Tag) Choice {
	own := g.own[t]
	l := g.layers[t.Layer]
	if c, ok := t.exact(); ok {
		return c
	}
	if l.Backdrop {
		return l.Means(ignored)
	}
	if own.Sense == Springy && t.Form == Cell {
		if c := g.byLayer(t, l); isGround(c.Kind) {
			return own.Means(meaning.Meaning{Kind: c.Kind, Flags: meaning.MayHelp, Label: own.Label})
		}
	}
	namedLikeGround := own.Sense == Blocking || own.Sense == Terrain || l.Sense == Blocking || l.Sense == Terrain
	if t.IsPath && !namedLikeGround {
		return t.Identity().Means(ignored)
	}
	c := g.byClues(t, own, l)
	if m, moves := t.Mover(c.Meaning); moves {
		return t.Identity().Means(m)
	}
	motionMatters := isGround(c.Kind) || c.Kind == level.Hazard
	if t.Form == Cell || !motionMatters {
		return t.withLook(c)
	}
	if p, moves := find(t.Properties, "path", "speed", "period", "velocity", "velx", "vely", "changex", "changey"); moves {
		return Choice{Meaning: Helper("moving " + string(c.Kind)), Table: "property", Key: p.Name}
	}
	if t.followsRoute() {
		return t.Identity().Means(Helper("moving " + string(c.Kind)))
	}
	return c
}

func (g *guesser) byClues(t *Tag, own Evidence, l *survey) Choice {
	if own.Sense == Spawn && t.mayBeSpawner() {
		return own.Means(Helper(spawner))
	}
	if m, ok := own.Plain(); ok {
		return own.Means(m)
	}
	if own.hollow || (own.Harmless && t.Form != Cell) {
		return own.Means(ignored)
	}
	manySpawns := l.Sense == Spawn && l.objects+l.cells != 1
	if m, ok := l.Plain(); ok && !manySpawns {
		return Choice{Meaning: m, Table: l.Table, Key: l.Key}
	}
	denied, isDenied := denial(t.Properties)
	switch {
	case own.Sense == Blocking && l.Sense == Scenery && t.Form == Cell:
		return l.Means(Helper("solid tiles on a scenery layer"))
	case own.Sense == Blocking:
		return own.Means(solid)
	case isDenied:
		return denied.Means(ignored)
	case own.Sense == Platform && l.Sense != Scenery:
		return g.platform(own)
	case own.Sense == Terrain && l.Sense != Scenery && !l.marked && (l.Logical || t.Form == Drawn):
		c := own.Means(solid)
		layerVouches := l.declared || l.Sense == Blocking || l.Sense == Terrain || l.Sense == Platform
		c.terrain = t.Form == Drawn && !layerVouches
		return c
	}
	return g.byLayer(t, l)
}

func (g *guesser) platform(because Evidence) Choice {
	c := because.Means(solid)
	if g.ground {
		c.Meaning = oneWay
		c.platform = true
	}
	return c
}

// mayBeSpawner reports whether something that is called a spawn says what it spawns, and that is not the player.
func (t *Tag) mayBeSpawner() bool {
	names := slices.Concat(t.Classes, t.Names)
	sense := t.Layer.Evidence().Sense
	if sense == Active || sense == Pickup {
		names = append(names, t.Layer.name())
	}
	for _, p := range t.Properties {
		saysWhatSpawns := hasWord(p.Name,
			"type", "kind", "class", "entity", "enemy", "monster", "item", "spawns", "prefab", "what", "npc", "mob", "creature", "actor")
		if saysWhatSpawns && p.Value != "" && !p.isOff() {
			names = append(names, p.Value)
		}
	}
	namesSomethingElse := func(name string) bool {
		clue := Suggests(name)
		isStrange := clue.Rank == 0 && !isPlainName(name)
		return isStrange || clue.Sense < Scenery || clue.Sense == Pickup
	}
	return !slices.ContainsFunc(names, namesPlayer) && slices.ContainsFunc(names, namesSomethingElse)
}

func (g *guesser) byLayer(t *Tag, l *survey) Choice {
	own := g.own[t]
	isCell := t.Form == Cell
	anonymous := len(t.Names)+len(t.Classes) == 0
	isPicture := t.Form == Picture || (isCell && !l.Logical)
	mostlyShaped := 2*l.shaped > l.cells
	sceneryByName := own.Sense == Scenery && !t.Shaped
	switch {
	case l.Sense == Scenery:
		return l.Means(ignored)
	case l.declared:
		return l.Means(solid)
	case l.marked && (isCell || (anonymous && isPicture)):
		return l.Means(ignored)
	case l.marked: // an object that nothing explains
		return t.unrecognised()
	case l.Sense == Blocking && l.Logical && !anonymous && t.hasNameOfItsOwn(own):
		// A value that was given a name of its own may be a vine as well as a sort of rock.
		return t.Identity().Means(meaning.Meaning{Kind: level.Solid, Flags: meaning.MayHelp, Label: mayBePassable})
	case l.Sense == Blocking:
		return l.Means(solid)
	case isPicture && anonymous && !t.Shaped && !mostlyShaped && l.holdsOneSortOfThing():
		// It is no scenery, whatever else is ground.
		return t.unrecognised()
	case g.collision && isPicture && (isCell || anonymous):
		c := l.Means(ignored)
		c.mayBeGround = isCell && !g.logical && (l.Sense == Terrain || l.Sense == Platform)
		return c
	case isCell && !t.Shaped && mostlyShaped && (l.filled || l.Sense == Unknown):
		return Choice{Table: l.Table, Key: l.Key, Bare: true}
	case l.Sense == Platform:
		return g.platform(l.Evidence)
	case l.Sense == Terrain, isCell && l.Sense == mainLayer, isCell && mostlyShaped:
		return l.Means(solid)
	case t.Form == Picture && anonymous && !t.Shaped:
		return l.Means(ignored)
	case sceneryByName && isCell:
		return own.Means(ignored)
	case sceneryByName && namesScenery(own.Key):
		// A cloud or a tree may yet carry the player.
		if t.Form == Drawn || hasWord(own.Key, "cloud") {
			return own.Means(meaning.Meaning{Flags: meaning.MayHelp | meaning.Harmless, Label: "scenery"})
		}
		return own.Means(ignored)
	}
	return t.unrecognised()
}

// hasNameOfItsOwn reports whether a value in a grid of collisions is called something other than plain ground.
func (t *Tag) hasNameOfItsOwn(own Evidence) bool {
	name := t.Identity().Key
	return !isPlainName(name) || own.Sense == Scenery || namesBackdrop(name)
}

// unrecognised returns the choice for a thing that nothing explains.
func (t *Tag) unrecognised() Choice {
	if t.Form == Cell {
		return t.Identity().Means(Helper(unrecognisedTiles))
	}
	return t.Identity().Means(Helper(unrecognisedObject))
}
