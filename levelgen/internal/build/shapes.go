package build

import (
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// NewShape numbers a shape after its look.
func (b *Builder) NewShape(kind level.Kind, look string, points []physics.Vec) level.Shape {
	return shapeOf(b.newID(look), kind, look, points)
}

func shapeOf(id string, kind level.Kind, look string, points []physics.Vec) level.Shape {
	s := level.Shape{ID: id, Kind: kind, Look: look, Points: make([]level.Point, len(points))}
	for i, p := range points {
		s.Points[i] = PointOf(p)
	}
	return s
}

func (b *Builder) newID(look string) string {
	b.numbers[look]++
	return look + "-" + strconv.Itoa(b.numbers[look])
}

// addSolid adds a solid that fills at least a rectangle.
func (b *Builder) addSolid(look string, r physics.Rect) {
	b.addShape(level.Solid, look, challenges.Corners(b.CellDown(r.X0), b.CellDown(r.Y0), b.CellUp(r.X1), b.CellUp(r.Y1)))
}

func (b *Builder) addShape(kind level.Kind, look string, points []physics.Vec) *level.Shape {
	b.Shapes = append(b.Shapes, b.NewShape(kind, look, points))
	shape := &b.Shapes[len(b.Shapes)-1]
	b.noteTop(shape, shape.Bounds())
	return shape
}

// AddFitted adds a shape that was fitted.
func (b *Builder) AddFitted(t challenges.Shape) *level.Shape {
	return b.addShape(t.Kind, t.Look, t.Points)
}

// noteTop records a shape as a place to stand or bounce, if it is one, anywhere within some bounds.
func (b *Builder) noteTop(shape *level.Shape, bounds level.Rect) {
	r := physics.FixedRect(bounds)
	isInRoof := b.Config.Level.Style == settings.DoublySloped && r.Y1 >= b.Height-b.ThinnestRoof()
	if r.Y1 < b.Height && !isInRoof && (shape.Kind == level.Door || b.CanBear(shape.Kind)) {
		b.Standing.Raise(r.X0-b.TopSpeed, r.X1+b.TopSpeed, r.Y1)
	}
}

// PointOf returns a point in pixels.
func PointOf(v physics.Vec) level.Point {
	return level.Point{X: physics.Pixels(v.X), Y: physics.Pixels(v.Y)}
}

// TerrainShapes closes each stretch of ground into a polygon.
func (b *Builder) TerrainShapes() []level.Shape {
	shapes := make([]level.Shape, 0, len(b.Shapes)+32)
	for _, top := range b.Ground.Stretches() {
		points := rooted(top)
		if b.Config.Level.Style == settings.Platforms && !b.isRooted(top) {
			points = append(b.Underside(top), points[2:]...)
		}
		shapes = append(shapes, b.NewShape(level.Solid, b.TerrainLook(), points))
	}
	return shapes
}

// TerrainLook returns the look of the ground. Tile art would grow grass on plain ground, even in a cave.
func (b *Builder) TerrainLook() string {
	switch style := b.Config.Level.Style; {
	case style == settings.Platforms:
		return "island"
	case style == settings.DoublySloped && b.Tile > 0:
		return "rock"
	}
	return "ground"
}

// rooted returns the outline of ground that goes all the way down.
func rooted(top challenges.Ground) []physics.Vec {
	points := append(make([]physics.Vec, 0, 2+len(top)), physics.Vec{X: top[0].X}, physics.Vec{X: top.End().X})
	for _, p := range slices.Backward(top) {
		points = append(points, p)
	}
	return points
}

// AddRoof lays the ceiling from x0 to x1, if the level is a cave.
func (b *Builder) AddRoof(x0, x1 int64) {
	if b.Config.Level.Style != settings.DoublySloped {
		return
	}
	for _, polygon := range b.Roof(x0, x1) {
		b.addShape(level.Solid, "rock", polygon).Ceiling = true
	}
}

// addDisc adds the eight-sided hazard that fits a square.
func (b *Builder) addDisc(look string, r physics.Rect) {
	cut := b.RoundDown((r.X1 - r.X0) * 29 / 100)
	b.addShape(level.Hazard, look, slices.Compact([]physics.Vec{
		{X: r.X0 + cut, Y: r.Y0}, {X: r.X1 - cut, Y: r.Y0}, {X: r.X1, Y: r.Y0 + cut}, {X: r.X1, Y: r.Y1 - cut},
		{X: r.X1 - cut, Y: r.Y1}, {X: r.X0 + cut, Y: r.Y1}, {X: r.X0, Y: r.Y1 - cut}, {X: r.X0, Y: r.Y0 + max(cut, 1)},
	}))
}
