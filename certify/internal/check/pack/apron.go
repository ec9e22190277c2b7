package pack

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// hasAprons checks that the level is the apron at both ends, with a floor all along at the join's height.
func hasAprons(chunk *setting.Setting, apron *level.Level, join physics.Rect) error {
	l := chunk.World.Level
	width := physics.Fixed(apron.Width)
	end := physics.Fixed(l.Width)
	if end < 2*width || physics.Fixed(l.Height) != physics.Fixed(apron.Height) || l.Edges != level.DefaultEdges() {
		return claim.Reject(claim.Apron, join, "a chunk must be as high as the apron and twice as wide, with walls at the sides, an open top and death below")
	}
	floored, own := false, slices.Clone(l.Shapes)
	for i := range apron.Shapes {
		s := &apron.Shapes[i]
		bounds := physics.FixedRect(s.Bounds())
		if s.Kind != level.Solid || s.Motion != nil || bounds.X0 < 0 || bounds.X1 > width {
			return claim.Reject(claim.Apron, bounds, "the apron's %q is not a still solid between its ends", s.ID)
		}
		floored = floored || hasSide(s, physics.Vec{Y: join.Y0}, physics.Vec{X: width, Y: join.Y0})
		for _, dx := range [...]int64{0, end - width} {
			at := slices.IndexFunc(own, func(t level.Shape) bool { return isCopy(&t, s, dx) })
			if err := chunk.Work.Spend(work.Step, len(own), bounds); err != nil {
				return err
			}
			if at < 0 {
				return claim.Reject(claim.Apron, bounds.Moved(physics.Vec{X: dx}), "the chunk lacks the apron's %q", s.ID)
			}
			own = slices.Delete(own, at, at+1)
		}
	}
	if !floored || join.X0 > join.X1 || join.Y0 != join.Y1 || join.X1 >= width-width/4 {
		return claim.Reject(claim.Apron, join, "the join is not on a flat floor that spans the apron")
	}
	for i := range own {
		if track := physics.FixedRect(own[i].Track()); track.X0 < width || track.X1 > end-width {
			return claim.Reject(claim.Apron, track, "%q reaches into an apron", own[i].ID)
		}
	}
	return nil
}

// hasSide reports whether a shape has a side between two points.
func hasSide(s *level.Shape, a, b physics.Vec) bool {
	for i, p := range s.Points {
		from := moved(p, 0)
		to := moved(s.Points[(i+1)%len(s.Points)], 0)
		if from == a && to == b || from == b && to == a {
			return true
		}
	}
	return false
}

func isCopy(s, of *level.Shape, dx int64) bool {
	return s.Kind == of.Kind && s.Ceiling == of.Ceiling && s.Motion == nil &&
		slices.EqualFunc(s.Points, of.Points, func(p, q level.Point) bool { return moved(p, 0) == moved(q, dx) })
}

func moved(p level.Point, dx int64) physics.Vec {
	return physics.Vec{X: physics.Fixed(p.X) + dx, Y: physics.Fixed(p.Y)}
}
