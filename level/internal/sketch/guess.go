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

// A survey is what the guesses need to know about a layer as a whole.
type survey struct {
	Evidence
	*Layer
	cells, shaped, objects int
	// tiles holds the different tiles that the layer shows.
	tiles map[string]bool
	// filled says that some tile's collision shape is the whole tile, which nobody draws if bare tiles are solid.
	filled bool
	// marked says that a property makes some things solid, and declared that one makes the whole layer solid.
	marked, declared bool
}

// holdsOneSortOfThing reports whether a layer has a name of its own and hardly more than one tile, as a layer of
// "peppers" that are enemies does. Scenery has many.
func (l *survey) holdsOneSortOfThing() bool {
	const few = 3
	return l.Sense == Unknown && (len(l.tiles) <= few && !isPlainName(l.name()) || namesHarm(l.name()))
}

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
	defer s.doubtLooseWords()
	var solidCells, solids, marked bool
	for _, t := range s.tags {
		if t.Guess = g.guess(t); t.Guess.Kind == level.Solid {
			solids, solidCells = true, solidCells || t.Form == Cell
			marked = marked || t.Guess.Exact || t.Guess.Table == "property"
		}
	}
	if solids && (solidCells || marked || g.collision) {
		return nil
	}
	if last, found := g.lastResort(); found {
		g.ground = true
		for _, l := range g.ordered {
			if l.Path == last {
				l.Sense = Terrain
			}
		}
		for _, t := range s.tags {
			t.Guess, t.mayBePicture = g.guess(t), solids && t.Form == Cell && t.Layer.Path == last
		}
	}
	return nil
}

// doubtLooseWords takes back the objects that are solid only by a word that may mean something else,
// such as a "rock" that is a pickup or a "fake_wall", if the level has other ground.
func (s *Sketch) doubtLooseWords() {
	isLoose := func(t *Tag) bool {
		return t.Guess.terrain && !t.saysHarm() && !(t.hasWord(structures...) && !slices.ContainsFunc(slices.Concat(t.Classes, t.Names), func(name string) bool { return !isPlainName(name) }))
	}
	if !slices.ContainsFunc(s.tags, func(t *Tag) bool { return t.count > 0 && isGround(t.Guess.Kind) && !isLoose(t) }) {
		return
	}
	for _, t := range s.tags {
		if isLoose(t) {
			t.Guess = t.Identity().Means(Helper(unrecognisedObject))
		}
	}
}

func (g *guesser) survey(t *Tag) {
	l := g.layers[t.Layer]
	if l == nil {
		l = &survey{tiles: map[string]bool{}, Evidence: t.Layer.Evidence(), Layer: t.Layer, declared: evidenceIn(t.Layer.Properties).Sense == Blocking}
		g.layers[t.Layer], g.ordered = l, append(g.ordered, l)
	}
	own := t.Evidence()
	g.own[t] = own
	if t.Tile != "" {
		l.tiles[t.Tile] = true
	}
	if t.Form != Cell {
		l.objects++
	} else if l.cells += t.count; t.Shaped {
		l.shaped, l.filled = l.shaped+t.count, l.filled || t.Filled
	}
	if l.Backdrop || l.Sense == Scenery || t.Form == Spot || own.Sense < Blocking {
		return
	}
	l.marked = l.marked || own.Sense == Blocking && own.Table == "property"
	carries := own.Sense == Blocking || own.Sense == Terrain && (l.Logical || t.Form == Drawn) || l.Sense == Terrain || l.Sense == mainLayer && t.Form == Cell
	// A hidden "Collision old" may be a draft, which must not make scenery of the tiles.
	mayBeDraft := l.Hidden && !isPlainName(l.name())
	g.collision = g.collision || (l.Sense == Blocking && !l.declared && !namesObstacles(l.name()) || l.Logical && carries) && !mayBeDraft
	g.logical = g.logical || l.Logical && carries
	g.ground = g.ground || carries || l.Sense == Blocking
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
			return layers[0].Path, !slices.ContainsFunc(layers, func(l *survey) bool { return l.Path != layers[0].Path })
		}
	}
	return "", false
}

func (g *guesser) guess(t *Tag) Choice {
	own, l := g.own[t], g.layers[t.Layer]
	if c, ok := t.exact(); ok {
		return c
	}
	if l.Backdrop {
		return l.Means(ignored)
	}
	if own.Sense == Springy && t.Form == Cell {
		if c := g.byLayer(t, l); c.Kind == level.Solid || c.Kind == level.OneWay {
			return own.Means(meaning.Meaning{Kind: c.Kind, Flags: meaning.MayHelp, Label: own.Label})
		}
	}
	c := g.byClues(t, own, l)
	if t.IsPath && own.Sense != Blocking && own.Sense != Terrain && l.Sense != Blocking && l.Sense != Terrain {
		return t.Identity().Means(ignored)
	}
	if m, moves := t.Mover(c.Meaning); moves {
		return t.Identity().Means(m)
	}
	if t.Form == Cell || c.Kind != level.Solid && c.Kind != level.OneWay && c.Kind != level.Hazard {
		return c
	}
	if p, moves := find(t.Properties, "path", "speed", "period", "velocity", "velx", "vely", "changex", "changey"); moves {
		return Choice{Meaning: Helper("moving " + string(c.Kind)), Table: "property", Key: p.Name}
	}
	if t.Route != nil && !t.Route.Bodiless {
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
	if own.hollow || own.Harmless && t.Form != Cell {
		return own.Means(ignored)
	}
	if m, ok := l.Plain(); ok && (l.Sense != Spawn || l.objects+l.cells == 1) {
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
		c.terrain = t.Form == Drawn && !l.declared && l.Sense != Blocking && l.Sense != Terrain && l.Sense != Platform
		return c
	}
	return g.byLayer(t, l)
}

func (g *guesser) platform(because Evidence) Choice {
	c := because.Means(solid)
	if g.ground {
		c.Meaning, c.platform = oneWay, true
	}
	return c
}

// mayBeSpawner reports whether something that is called a spawn says what it spawns, and that is not the player.
func (t *Tag) mayBeSpawner() bool {
	names := slices.Concat(t.Classes, t.Names)
	if sense := t.Layer.Evidence().Sense; sense == Active || sense == Pickup {
		names = append(names, t.Layer.name())
	}
	for _, p := range t.Properties {
		if p.Value != "" && !p.isOff() && hasWord(p.Name, "type", "kind", "class", "entity", "enemy", "monster", "item", "spawns", "prefab", "what", "npc", "mob", "creature", "actor") {
			names = append(names, p.Value)
		}
	}
	return !slices.ContainsFunc(names, namesPlayer) && slices.ContainsFunc(names, func(name string) bool {
		return Suggests(name).Rank == 0 && !isPlainName(name) || Suggests(name).Sense < Scenery || Suggests(name).Sense == Pickup
	})
}

func (g *guesser) byLayer(t *Tag, l *survey) Choice {
	anonymous := len(t.Names)+len(t.Classes) == 0
	isPicture := t.Form == Picture || t.Form == Cell && !l.Logical
	mostlyShaped := 2*l.shaped > l.cells
	switch {
	case l.Sense == Scenery:
		return l.Means(ignored)
	case l.declared:
		return l.Means(solid)
	case l.marked && (t.Form == Cell || anonymous && isPicture):
		return l.Means(ignored)
	case l.marked: // an object that nothing explains
	case l.Sense == Blocking && l.Logical && !anonymous && (!isPlainName(t.Identity().Key) || g.own[t].Sense == Scenery || namesBackdrop(t.Identity().Key)):
		// A value that was given a name of its own may be a vine as well as a sort of rock.
		return t.Identity().Means(meaning.Meaning{Kind: level.Solid, Flags: meaning.MayHelp, Label: mayBePassable})
	case l.Sense == Blocking:
		return l.Means(solid)
	case isPicture && anonymous && !t.Shaped && !mostlyShaped && l.holdsOneSortOfThing(): // it is no scenery, whatever else is ground
	case g.collision && isPicture && (t.Form == Cell || anonymous):
		c := l.Means(ignored)
		c.mayBeGround = t.Form == Cell && !g.logical && (l.Sense == Terrain || l.Sense == Platform)
		return c
	case t.Form == Cell && !t.Shaped && mostlyShaped && (l.filled || l.Sense == Unknown):
		return Choice{Table: l.Table, Key: l.Key, Bare: true}
	case l.Sense == Platform:
		return g.platform(l.Evidence)
	case l.Sense == Terrain || t.Form == Cell && (l.Sense == mainLayer || mostlyShaped):
		return l.Means(solid)
	case t.Form == Picture && anonymous && !t.Shaped:
		return l.Means(ignored)
	case g.own[t].Sense == Scenery && t.Form != Drawn && !t.Shaped && (t.Form == Cell || namesScenery(g.own[t].Key) && !hasWord(g.own[t].Key, "cloud")):
		return g.own[t].Means(ignored)
	case g.own[t].Sense == Scenery && !t.Shaped && namesScenery(g.own[t].Key):
		// A cloud or a tree may yet carry the player.
		return g.own[t].Means(meaning.Meaning{Flags: meaning.MayHelp | meaning.Harmless, Label: "scenery"})
	}
	if t.Form == Cell {
		return t.Identity().Means(Helper(unrecognisedTiles))
	}
	return t.Identity().Means(Helper(unrecognisedObject))
}
