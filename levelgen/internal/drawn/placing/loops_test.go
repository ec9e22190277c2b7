package placing

import (
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
	"github.com/surefoot-pcg/surefoot/level/rules"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

const crossroads = `
########....########
#..................#
#..................#
#..................#
#......======......#
....................
....................
....................
###....#############
`

func TestLoopsJoinRoomsOfOneZone(t *testing.T) {
	reading, err := ascii.Read(strings.NewReader(crossroads), "crossroads", &rules.Rules{DefaultStart: "left"})
	if err != nil {
		t.Fatal(err)
	}
	set, err := drawn.NewSet([]drawn.Drawing{{Name: "crossroads", Level: reading.Level}})
	if err != nil {
		t.Fatal(err)
	}
	lib := set.For(drawn.Terms{Player: level.DefaultPlayer(), Slack: 4, Margin: 1})
	c, err := newCatalogue(t.Context(), lib.Rooms)
	if err != nil {
		t.Fatal(err)
	}
	loops := 0
	for seed := range uint64(20) {
		p := &planner{ctx: t.Context(), Wish: &Wish{Layout: settings.Maze, Rooms: 20, Locks: 2}, catalogue: c, Dice: dice.New(seed, 0), chart: chart{Gauge: &lib.Gauge}}
		if !p.lay(0) {
			continue
		}
		for _, l := range p.links {
			if l.to != nil || l.holds != 0 {
				continue
			}
			loops++
			var zones []int
			for _, s := range p.spots {
				for door := range s.room.Doors {
					if s.Open.Has(door) && slices.Contains(l.air, s.porch(door)[0]) {
						zones = append(zones, s.zone)
					}
				}
			}
			if len(zones) != 2 || zones[0] != zones[1] {
				t.Errorf("seed %d: a loop joins the zones %v", seed, zones)
			}
		}
	}
	if t.Log(loops, "loops"); loops < 10 {
		t.Error("20 mazes have too few")
	}
}
