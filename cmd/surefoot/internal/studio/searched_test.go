package studio

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld/searched"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestARouteThatForksOrCarriesSpeedIsKeptAndWins(t *testing.T) {
	t.Parallel()
	for _, f := range searched.Levels(t) {
		d := document{draft: draft{file: *f, slack: f.Certificate.Slack, margin: f.Certificate.Margin}}
		d.begin()
		r := d.decide(t.Context()).report
		if r.Verdict != cert.Proven || len(r.Legs) != len(f.Certificate.Segments) {
			t.Fatalf("%s is %s, with %d legs for %d segments", f.Level.Name, r.Verdict, len(r.Legs), len(f.Certificate.Segments))
		}
		for _, timing := range append(slices.Repeat([]string{"random"}, int(testenv.Count(10, 200))), "early", "late") {
			if outcome, _ := watched(t, &d, timing); outcome != "won" {
				t.Errorf("%s, played %s: %s", f.Level.Name, timing, outcome)
			}
		}
	}
}

// lockedRoom has a key on the way to a door of some height.
func lockedRoom(doorHeight float64) level.Level {
	l := room()
	l.Shapes = append(l.Shapes,
		level.Shape{ID: "key", Kind: level.Item, Points: level.Rect{X0: 300, Y0: 32, X1: 310, Y1: 42}.Points()},
		level.Shape{ID: "door", Kind: level.Door, Key: "key", Points: level.Rect{X0: 700, Y0: 32, X1: 710, Y1: 32 + doorHeight}.Points()})
	return l
}

func TestAKeyIsShownAsNeededOrWithItsWayRound(t *testing.T) {
	t.Parallel()
	_, address := serve(t, Options{Path: putLevel(t, lockedRoom(400))})
	c := connect(t, address)
	if skips := c.settled().Skips; len(skips) != 1 || skips[0].Answer != certify.SkipNeeded || len(skips[0].Way) > 0 {
		t.Errorf("behind a high door: %+v", skips)
	}
	c.do(request{Edit: &edit{Put: lockedRoom(20).Shapes}})
	skips := c.settled().Skips
	if len(skips) != 1 || skips[0].Answer != certify.SkipBypassed || len(skips[0].Way) != 1 {
		t.Fatalf("behind a low door: %+v", skips)
	}
	if way := skips[0].Way[0]; way[len(way)-1].X < 880 {
		t.Errorf("the way round ends at %v", way[len(way)-1])
	}
}

func TestInChromiumTheWayRoundAKeyIsDrawn(t *testing.T) {
	t.Parallel()
	_, address := serve(t, Options{Path: putLevel(t, lockedRoom(20))})
	b := openTab(t, address)
	b.verdictIs(cert.Proven)
	b.click(".skip.bypassed button")
	if !read[bool](b, `state.bypass.length === 1 && skips.innerText.includes("can be bypassed")`) {
		t.Error("the way round is not on show")
	}
}
