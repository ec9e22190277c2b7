package studio

import (
	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/studio/route"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A skip says whether a win can do without a key, a power-up, or damage.
type skip struct {
	certify.Skip
	// Way is the path of a run that does without it, if it is bypassed.
	Way []route.Line `json:"way"`
}

func skipsOf(world *physics.World, result *certify.Result) (skips []skip) {
	for _, s := range result.Skips() {
		bypass := route.Route{World: world, Segments: s.Route}
		skips = append(skips, skip{s, bypass.Path()})
	}
	return skips
}
