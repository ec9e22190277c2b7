package picture

import (
	"image/color"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

func rgb(v uint32) color.NRGBA {
	return color.NRGBA{R: uint8(v >> 16 & 0xff), G: uint8(v >> 8 & 0xff), B: uint8(v & 0xff), A: 0xff}
}

func faint(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// The colours that mean something follow Okabe and Ito's palette for
// colour-blind readers, and things that differ in colour differ in form too.
var (
	white     = rgb(0xffffff)
	paper     = rgb(0xfbfaf7)
	ink       = rgb(0x1f2733)
	slate     = rgb(0x5f6b7a)
	blue      = rgb(0x0072b2)
	skyBlue   = rgb(0x56b4e9)
	green     = rgb(0x00825f)
	purple    = rgb(0xb0468c)
	orange    = rgb(0xe69f00)
	yellow    = rgb(0xf7d137)
	vermilion = rgb(0xd55e00)
	rust      = rgb(0x7d3200)
	teal      = rgb(0x0b8a8f)
	timber    = rgb(0xc39a62)
	darkWood  = rgb(0x6b4c28)

	lockColours    = [...]color.NRGBA{orange, purple, green, skyBlue, darkWood, blue}
	segmentColours = map[cert.SegmentKind]color.NRGBA{cert.Move: slate, cert.Avoid: blue, cert.Attack: purple, cert.Encounter: slate}
	verdictColours = map[cert.Verdict]color.NRGBA{cert.Proven: green, cert.Tight: rgb(0xa86f00), cert.Refuted: vermilion, cert.Unknown: slate}
)

// A theme holds the colours that mean nothing. The air is pale in every one, so
// that the others read the same against it.
type theme struct {
	high, low, distant color.NRGBA // the air, and the scenery in it
	lit, soil, earth   color.NRGBA // the terrain, from its surface down
	stone              color.NRGBA
	scenery            []scenery
}

var (
	hillsTheme = theme{
		high: rgb(0xcfe6f5), low: rgb(0xf4f8f0), distant: rgb(0x6f9fa8),
		lit: rgb(0x8fc46a), soil: rgb(0x6a6152), earth: rgb(0x524c45), stone: rgb(0xaaa9a2),
		scenery: []scenery{drawHills},
	}
	ruinsTheme = theme{
		high: rgb(0xf3e0c8), low: rgb(0xfcf6ea), distant: rgb(0xb08f6c),
		lit: rgb(0xd9bf7f), soil: rgb(0x7d6a55), earth: rgb(0x625346), stone: rgb(0xc2b7a3),
		scenery: []scenery{drawHills},
	}
	caveTheme = theme{
		high: rgb(0xc9cbdf), low: rgb(0xe9e8f1), distant: rgb(0x6c6c99),
		lit: rgb(0x86bdb8), soil: rgb(0x4a4b64), earth: rgb(0x37384d), stone: rgb(0x9a9bb0),
		scenery: []scenery{drawDrips},
	}
	skyTheme = theme{
		high: rgb(0xb9ddf6), low: rgb(0xeef4fb),
		lit: rgb(0x9bd07a), soil: rgb(0x7a6f68), earth: rgb(0x5f5859), stone: rgb(0xb9b9bb),
		scenery: []scenery{drawClouds},
	}
)

// tileThemes is by the commonest look of a tile level. Indoors, the decorator draws the backdrop.
var tileThemes = map[string]*theme{
	"ground": tileTheme(turf, 0xb9def5, 0xf0f8ee, drawClouds, drawHills),
	"brick":  tileTheme(walling, 0xd3ccce, 0xd3ccce),
	"rock":   tileTheme(crag, 0xc6c6db, 0xc6c6db),
}

// tileTheme gives the solids that are off the grid the colours of those on it.
func tileTheme(set *tileset, high, low uint32, distance ...scenery) *theme {
	return &theme{
		high: rgb(high), low: rgb(low), distant: hillsTheme.distant,
		lit: set.top, soil: set.body, earth: blend(set.body, ink, 0.25), stone: blocks.body, scenery: distance,
	}
}

// themeOf takes a level with a ceiling for a cave, one of islands for a sky, and one of flat terraces for ruins.
func themeOf(l *level.Level, crusts []crust) *theme {
	looks := map[string]int{}
	for i := range l.Shapes {
		if l.Shapes[i].Ceiling {
			return &caveTheme
		}
		looks[l.Shapes[i].Look]++
	}
	switch {
	case looks["rock"] > looks["ground"]+looks["island"]+looks["brick"]:
		return &caveTheme
	case looks["brick"] > looks["ground"]+looks["island"]:
		return tileThemes["brick"]
	case looks["island"] > looks["ground"]:
		return &skyTheme
	case looks["ground"] > 0 && !slices.ContainsFunc(crusts, crust.slopes):
		return &ruinsTheme
	}
	return &hillsTheme
}
