package sketch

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
	if l.Sense != Unknown {
		return false
	}
	return (len(l.tiles) <= few && !isPlainName(l.name())) || namesHarm(l.name())
}

func (l *survey) count(t *Tag) {
	if t.Tile != "" {
		l.tiles[t.Tile] = true
	}
	if t.Form != Cell {
		l.objects++
		return
	}
	l.cells += t.count
	if t.Shaped {
		l.shaped += t.count
		l.filled = l.filled || t.Filled
	}
}

// survey adds a tag to what is known of its layer and of the level.
func (g *guesser) survey(t *Tag) {
	l := g.surveyOf(t.Layer)
	l.count(t)
	own := t.Evidence()
	g.own[t] = own
	if l.Backdrop || l.Sense == Scenery || t.Form == Spot || own.Sense < Blocking {
		return
	}
	if own.Sense == Blocking && own.Table == "property" {
		l.marked = true
	}
	byOwnName := own.Sense == Blocking || (own.Sense == Terrain && (l.Logical || t.Form == Drawn))
	byLayerName := l.Sense == Terrain || (l.Sense == mainLayer && t.Form == Cell)
	carries := byOwnName || byLayerName
	if carries || l.Sense == Blocking {
		g.ground = true
	}
	groundOfValues := l.Logical && carries
	if groundOfValues {
		g.logical = true
	}
	namedForCollisions := l.Sense == Blocking && !l.declared && !namesObstacles(l.name())
	// A hidden "Collision old" may be a draft, which must not make scenery of the tiles.
	mayBeDraft := l.Hidden && !isPlainName(l.name())
	if (namedForCollisions || groundOfValues) && !mayBeDraft {
		g.collision = true
	}
}

func (g *guesser) surveyOf(layer *Layer) *survey {
	if l := g.layers[layer]; l != nil {
		return l
	}
	l := &survey{
		Evidence: layer.Evidence(),
		Layer:    layer,
		tiles:    map[string]bool{},
		declared: evidenceIn(layer.Properties).Sense == Blocking,
	}
	g.layers[layer] = l
	g.ordered = append(g.ordered, l)
	return l
}
