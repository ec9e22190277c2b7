package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// NewWorld builds the world of a valid level and player. Its errors are [*level.Error].
func NewWorld(l *level.Level, p *level.Player) (*World, error) {
	w := &World{Body: NewBody(p), Level: l, stages: &stages{}}
	w.Rules = w.Body.newRules(l)
	w.stages.cache.Store(Stage(0), w)
	w.stages.first.Body = w.Body
	budget := maxCutWork
	edges, err := w.addShapes(w.addEdgesOfLevel(), &budget)
	if err != nil {
		return nil, badGeometry(err)
	}
	if err := cmp.Or(w.checkEffects(), w.checkWrap()); err != nil {
		return nil, err
	}
	if err := w.cutSlabs(edges, &budget); err != nil {
		return nil, badGeometry(err)
	}
	w.layGround()
	err = w.placeStart()
	w.stages.first = *w
	return w, err
}

func badGeometry(err error) error {
	return &level.Error{Key: "level.shapes", Cause: err.Error(), Hint: "simplify the polygons, or split the level"}
}

// addShapes files the shapes, goals and fills of every copy of the level, and appends the edges of what blocks the body.
func (w *World) addShapes(edges []edge, budget *int) ([]edge, error) {
	l := w.Level
	boosts := w.findBoosts()
	var points []Vec
	for _, offset := range w.copies() {
		for i := range l.Shapes {
			points = points[:0]
			for _, point := range l.Shapes[i].Points {
				points = append(points, Vec{Fixed(point.X), Fixed(point.Y)}.plus(offset))
			}
			var err error
			edges, err = w.addShape(edges, i, anticlockwise(points), boosts, budget)
			if err != nil {
				return nil, fmt.Errorf("shape %q: %w", l.Shapes[i].ID, err)
			}
		}
		for i, goal := range l.Goals {
			w.Goals = append(w.Goals, Zone{Rect: FixedRect(goal).Moved(offset), Shape: i})
		}
		w.addFills(offset)
	}
	room := int64(mostTabled)
	for _, zones := range [...]Zones{w.Platforms, w.Hazards, w.Targets} {
		for i := range zones {
			if m := zones[i].Mover; m != nil && m.table == nil {
				m.tabulate(&room)
			}
		}
	}
	w.MostHoist = w.mostHoist()
	for i := range l.Shapes {
		if l.Shapes[i].Required {
			w.Required = append(w.Required, i)
		}
	}
	for _, zones := range [...]Zones{w.Hazards, w.Targets, w.Items, w.Ladders, w.Goals, w.Fields, w.Platforms, w.Fills} {
		zones.index()
	}
	return edges, nil
}

// findBoosts lists the power-ups and the keys, and returns the stage that each adds, by its id.
func (w *World) findBoosts() map[string]Stage {
	shapes := w.Level.Shapes
	isKey := map[string]bool{}
	for i := range shapes {
		if shapes[i].Key != "" {
			isKey[shapes[i].Key] = true
		}
	}
	boosts := map[string]Stage{}
	for i := range shapes {
		s := &shapes[i]
		canBeTaken := s.Kind == level.Item || s.Kind == level.Target
		if canBeTaken && (s.Effect != nil || isKey[s.ID]) {
			boosts[s.ID] = 1 << len(w.Boosts)
			w.Boosts = append(w.Boosts, Boost{i, w.Body.NewEffect(s.Effect)})
		}
	}
	return boosts
}

// addShape files a shape under its kind, and appends its edges if it blocks the body.
func (w *World) addShape(edges []edge, index int, points []Vec, boosts map[string]Stage, budget *int) ([]edge, error) {
	b := &w.Body
	shape := &w.Level.Shapes[index]
	zone := Zone{
		Rect:     boundsOf(points),
		Shape:    index,
		Harmful:  shape.Harmful,
		Required: shape.Required,
		Solid:    shape.Kind == level.Solid,
		Restores: shape.Restores,
		Boost:    boosts[shape.ID],
		Damage:   int64(shape.Damage),
		Heals:    int64(shape.Heals),
		Effect:   b.NewEffect(shape.Effect),
	}
	mover := b.newMover(shape)
	switch {
	case shape.Roams != nil:
		w.Roamers = append(w.Roamers, moving(zone, mover))
		return edges, nil
	case mover != nil && (shape.Kind == level.Solid || shape.Kind == level.OneWay):
		w.Platforms = append(w.Platforms, moving(zone, mover))
		return edges, nil
	}
	switch shape.Kind {
	case level.Door:
		zone.Boost = boosts[shape.Key]
		w.addDoor(&zone)
	case level.Zone:
		w.Fields = append(w.Fields, zone)
	case level.Solid:
		return grow(edges, points, b.HalfWidth, b.Height), nil
	case level.OneWay:
		return w.addOneWay(edges, points, LiftOf(shape), budget)
	case level.Ladder:
		w.Ladders = append(w.Ladders, zone)
		top := w.oneWayEdge(Level(zone.Y1), zone.X0-b.HalfWidth, zone.X1+b.HalfWidth, UsualLift)
		return append(edges, top), nil
	case level.Hazard:
		return edges, w.addHazard(zone, mover, points, budget)
	case level.Target:
		w.Targets = append(w.Targets, moving(zone, mover))
	case level.Item:
		w.Items = append(w.Items, zone)
		w.HasActing = w.HasActing || zone.Acts()
	}
	return edges, nil
}

// addDoor files a door, and keeps its edges apart for the stages at which it is shut.
func (w *World) addDoor(door *Zone) {
	box := []Vec{{door.X0, door.Y0}, {door.X1, door.Y0}, {door.X1, door.Y1}, {door.X0, door.Y1}}
	outline := grow(nil, anticlockwise(box), w.Body.HalfWidth, w.Body.Height)
	w.Doors = append(w.Doors, *door)
	w.stages.doors = append(w.stages.doors, outline)
	w.stages.keys |= door.Boost
}

// addOneWay appends the walkable tops that the polygon would have if it were solid and alone.
func (w *World) addOneWay(edges []edge, points []Vec, lift int64, budget *int) ([]edge, error) {
	slabs, err := cut(grow(nil, points, w.Body.HalfWidth, w.Body.Height), budget)
	for _, slab := range slabs {
		for _, layer := range slab.Layers {
			if w.walkable(layer.Floor) {
				edges = append(edges, w.oneWayEdge(layer.Floor, slab.X0, slab.X1+1, lift))
			} else if w.NearlyWalkable(layer.Floor) {
				w.OneWayRamps = append(w.OneWayRamps, Ramp{layer.Floor, slab.X0, slab.X1})
				w.MostLift = max(w.MostLift, lift)
			}
		}
	}
	return edges, err
}

func (w *World) oneWayEdge(floor Line, x0, x1, lift int64) edge {
	w.MostLift = max(w.MostLift, lift)
	return edge{Line: floor, x0: x0, x1: x1, winding: oneWayFloor, lift: int32(lift)}
}

// addHazard files a hazard as convex zones: itself if it is one, or else the trapezoids between its sides.
func (w *World) addHazard(zone Zone, mover *Mover, points []Vec, budget *int) error {
	if len(points) <= 4 && isConvex(points) {
		w.Hazards = append(w.Hazards, moving(zone.shaped(slices.Clone(points)), mover))
		return nil
	}
	// Growing it by a Seam keeps rounding from losing its thin parts.
	for i := range points {
		points[i].Y += Seam
	}
	slabs, err := cut(grow(nil, points, 1, 2*Seam), budget)
	for _, slab := range slabs {
		x0, x1 := slab.X0, slab.X1+1
		for i := 1; i < len(slab.Layers); i++ {
			bottom, top := slab.Layers[i-1].Ceiling, slab.Layers[i].Floor
			trapezoid := []Vec{{x0, bottom.Height(x0)}, {x1, bottom.Height(x1)}, {x1, top.Height(x1)}, {x0, top.Height(x0)}}
			w.Hazards = append(w.Hazards, moving(zone.shaped(trapezoid), mover))
		}
	}
	return err
}

// cutSlabs makes the slabs of the first stage, in which every door is shut, from the edges that are always there.
func (w *World) cutSlabs(fixed []edge, budget *int) (err error) {
	if len(w.Doors) == 0 {
		w.Slabs, err = cut(fixed, budget)
		return err
	}
	w.stages.fixed = fixed
	// The stage with every door open is tried now, so that no later one can fail.
	if _, err := cut(slices.Clip(fixed), budget); err != nil {
		return err
	}
	doors := slices.Concat(w.stages.doors...)
	before := *budget
	w.Slabs, err = cut(slices.Concat(fixed, doors), budget)
	w.Intricacy = before - *budget
	return err
}

// placeStart puts the body at the start, standing if there is ground within a Seam.
func (w *World) placeStart() error {
	x, y := Fixed(w.Level.Start.X), Fixed(w.Level.Start.Y)
	slab := &w.Slabs[w.SlabAt(x)]
	i := slab.LayerAt(x, y*Fine)
	if i < 0 || !w.Alive.Holds(x, y) || w.wrapping(x, y) != (Vec{}) {
		return &level.Error{
			Key:   "level.start",
			Cause: fmt.Sprintf("the start at %s is inside a wall or outside the level", w.Level.Source.Locate(w.Level.Start)),
			Hint:  fmt.Sprintf("move it to where a body of %.4g by %.4g px fits", Pixels(2*w.Body.HalfWidth+2), Pixels(w.Body.Height+1)),
		}
	}
	layer := &slab.Layers[i]
	w.Start = State{x, min(y, layer.Ceiling.Height(x)), Mode{Piece: Airborne, AirJumps: w.Body.AirJumps}}
	if floor := layer.Floor.Height(x); y <= floor+Seam {
		w.Start.Y = floor
		if layer.Piece != Airborne {
			w.Body.land(&w.Start.Mode, layer.Piece)
		}
	}
	return nil
}
