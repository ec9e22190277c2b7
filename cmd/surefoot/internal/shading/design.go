package shading

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/export/picture"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// OfDesign returns a blueprint's buffer zones, its start and its conflicts, which are numbered from 1.
// With the proof hidden, it returns none of them.
func OfDesign(b *levelgen.Blueprint, hideProof bool) (o picture.Options) {
	if hideProof {
		return picture.Options{HideProof: true}
	}
	for _, zone := range b.Zones {
		area := picture.Area{Kind: picture.BufferZone, Rect: zone.Rect}
		// A proof names its own jumps.
		if len(b.Conflicts) > 0 {
			area.Label = zone.Thing
		}
		o.Areas = append(o.Areas, area)
	}
	if start := b.Start; start != (level.Rect{}) {
		words := "safe start"
		if len(b.Conflicts) > 0 {
			words = "room to start"
		}
		start.Y1 += 2 * b.File.Player.Height
		o.Areas = append(o.Areas, picture.Area{Kind: picture.StartRegion, Rect: start, Label: fmt.Sprintf("%s: x %g to %g", words, start.X0, start.X1)})
	}
	for i, c := range b.Conflicts {
		o.Areas = append(o.Areas, picture.Area{Kind: picture.Conflict, Rect: c.Place, Label: fmt.Sprintf("%d. %s", i+1, c.Message)})
	}
	return o
}
