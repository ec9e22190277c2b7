package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/level"
)

// A World is a level as one player meets it, at one stage. It never changes, so goroutines may share it.
type World struct {
	Body  Body
	Level *level.Level
	// Start is a state of the first stage.
	Start State
	Rules

	Stage  Stage
	Boosts []Boost
	stages *stages

	Slabs  []Slab
	Pieces []Piece
	// Intricacy is about the work of making the world of another stage, and bounds its layers.
	Intricacy int
	index     slabIndex
	// Sloped says that some piece is not level.
	Sloped bool
	// Snags are sets of positions of the feet, and not shapes that the body touches.
	Snags Zones
	// OneWayRamps are the tops of one-way platforms that are floors only to Godot, and MostLift the greatest lift of any.
	OneWayRamps []Ramp
	MostLift    int64

	Hazards, Targets, Items, Ladders, Goals Zones
	// Fields are the level's zones, and Platforms those of its platforms that move.
	Fields, Platforms Zones
	// Fills are where unmodelled things are drawn. They do nothing to the body.
	Fills Zones
	// Roamers and Doors are in the level's order, and cannot be searched.
	Roamers, Doors []Zone
	// HasActing says that taking some item [Zone.Acts].
	HasActing bool
	// Required lists the shapes that must be taken before the goal counts.
	Required []int
	// Alive holds the positions that have not left the level by a deadly edge.
	Alive Rect
	// Wrap holds the level's width and height, or 0 for one that does not wrap.
	Wrap Vec
}

// NewWorld builds the world of a valid level and player. Its errors are [*level.Error].
func NewWorld(l *level.Level, p *level.Player) (*World, error) {
	w := &World{Body: NewBody(p), Level: l}
	w.Rules, w.stages = w.Body.newRules(l), &stages{}
	w.stages.cache.Store(Stage(0), w)
	edges, boosts, budget := w.addEdgesOfLevel(), w.findBoosts(), maxSweepWork
	var err error
	var points []Vec
	for _, offset := range w.copies() {
		for i := range l.Shapes {
			points = points[:0]
			for _, point := range l.Shapes[i].Points {
				points = append(points, Vec{Fixed(point.X) + offset.X, Fixed(point.Y) + offset.Y})
			}
			if edges, err = w.addShape(edges, i, anticlockwise(points), boosts, &budget); err != nil {
				return nil, badGeometry(fmt.Errorf("shape %q: %w", l.Shapes[i].ID, err))
			}
		}
		for i, goal := range l.Goals {
			g := FixedRect(goal)
			w.Goals = append(w.Goals, Zone{Rect: Rect{g.X0 + offset.X, g.Y0 + offset.Y, g.X1 + offset.X, g.Y1 + offset.Y}, Shape: i})
		}
		w.addFills(offset)
	}
	for i := range l.Shapes {
		if l.Shapes[i].Required {
			w.Required = append(w.Required, i)
		}
	}
	for _, zones := range [...]Zones{w.Hazards, w.Targets, w.Items, w.Ladders, w.Goals, w.Fields, w.Platforms, w.Fills} {
		zones.index()
	}
	w.stages.first.Body = w.Body
	if err = cmp.Or(w.checkProfiles(), w.checkWrap()); err != nil {
		return nil, err
	}
	if len(w.Doors) > 0 {
		w.stages.fixed, edges = edges, slices.Concat(edges, slices.Concat(w.stages.doors...))
		if _, err = cut(slices.Clone(w.stages.fixed), &budget); err != nil {
			return nil, badGeometry(err)
		}
	}
	before := budget
	if w.Slabs, err = cut(edges, &budget); err != nil {
		return nil, badGeometry(err)
	}
	if len(w.Doors) > 0 {
		w.Intricacy = before - budget
	}
	w.layGround()
	err = w.placeStart()
	w.stages.first = *w
	return w, err
}

func badGeometry(err error) error {
	return &level.Error{Key: "level.shapes", Cause: err.Error(), Hint: "simplify the polygons, or split the level"}
}

// findBoosts lists the power-ups and the keys, and returns the stage that each adds, by its id.
func (w *World) findBoosts() map[string]Stage {
	shapes, opens, boosts := w.Level.Shapes, map[string]bool{}, map[string]Stage{}
	for i := range shapes {
		if shapes[i].Key != "" {
			opens[shapes[i].Key] = true
		}
	}
	for i := range shapes {
		if s := &shapes[i]; (s.Kind == level.Item || s.Kind == level.Target) && (s.Effect != nil || opens[s.ID]) {
			boosts[s.ID], w.Boosts = 1<<len(w.Boosts), append(w.Boosts, Boost{i, w.Body.NewEffect(s.Effect)})
		}
	}
	return boosts
}

// addShape files a shape under its kind, and appends its edges if it blocks the body.
func (w *World) addShape(edges []edge, index int, points []Vec, boosts map[string]Stage, budget *int) ([]edge, error) {
	shape, b := &w.Level.Shapes[index], &w.Body
	zone, mover := Zone{
		Rect: boundsOf(points), Shape: index, Harmful: shape.Harmful, Required: shape.Required, Solid: shape.Kind == level.Solid,
		Boost: boosts[shape.ID], Damage: int64(shape.Damage), Heals: int64(shape.Heals), Restores: shape.Restores, Effect: b.NewEffect(shape.Effect),
	}, b.newMover(shape)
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
		box := []Vec{{zone.X0, zone.Y0}, {zone.X1, zone.Y0}, {zone.X1, zone.Y1}, {zone.X0, zone.Y1}}
		w.Doors, w.stages.doors = append(w.Doors, zone), append(w.stages.doors, grow(nil, anticlockwise(box), b.HalfWidth, b.Height))
		w.stages.keys |= zone.Boost
	case level.Zone:
		w.Fields = append(w.Fields, zone)
	case level.Solid:
		return grow(edges, points, b.HalfWidth, b.Height), nil
	case level.OneWay:
		return w.addOneWay(edges, points, LiftOf(shape), budget)
	case level.Ladder:
		w.Ladders = append(w.Ladders, zone)
		return append(edges, w.oneWayEdge(Level(zone.Y1), zone.X0-b.HalfWidth, zone.X1+b.HalfWidth, UsualLift)), nil
	case level.Hazard:
		return edges, w.addHazard(zone, mover, points, budget)
	case level.Target:
		w.Targets = append(w.Targets, moving(zone, mover))
	case level.Item:
		w.Items, w.HasActing = append(w.Items, zone), w.HasActing || zone.Acts()
	}
	return edges, nil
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
	return edge{Line: floor, x0: x0, x1: x1, lift: int32(lift)}
}

// addHazard files a hazard as convex zones: itself if it is one, or else the trapezoids between its sides.
func (w *World) addHazard(zone Zone, mover *Mover, points []Vec, budget *int) error {
	n, convex := len(points), true
	for i := range points {
		convex = convex && !turnsRight(points[i], points[(i+1)%n], points[(i+2)%n])
	}
	if convex && n <= 4 {
		w.Hazards = append(w.Hazards, moving(zone.shaped(slices.Clone(points)), mover))
		return nil
	}
	// Growing it by a Seam keeps rounding from losing its thin parts.
	for i := range points {
		points[i].Y += Seam
	}
	slabs, err := cut(grow(nil, points, 1, 2*Seam), budget)
	for _, s := range slabs {
		for i := 1; i < len(s.Layers); i++ {
			bottom, top, x1 := s.Layers[i-1].Ceiling, s.Layers[i].Floor, s.X1+1
			w.Hazards = append(w.Hazards, moving(zone.shaped([]Vec{
				{s.X0, bottom.Height(s.X0)}, {x1, bottom.Height(x1)}, {x1, top.Height(x1)}, {s.X0, top.Height(s.X0)},
			}), mover))
		}
	}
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
