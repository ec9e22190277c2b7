package tiled_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
)

func worldReader() readtest.Reader {
	locked := objects("Things", `<object id="1" name="Key" x="12" width="2" height="2"/>
		<object id="2" name="Door" x="30" width="2" height="10"><properties><property name="key" type="object" value="1"/></properties></object>`)
	r := with(map[string]string{
		"maps/one.tmx":       tmx(floor, locked),
		"more/One.tmx":       tmx(`<properties><property name="time_limit" value="9"/></properties>`, floor, locked),
		"maps/at_-1_0.tmx":   tmx(floor),
		"maps/at_0_0.tmx":    tmx(floor),
		"maps/at_0_0.tmx.gz": "not a map",
		"maps/broken.tmx":    "<map>\n<",
		"maps/endless.tmx": strings.Replace(tmx(`<layer name="Ground"><data encoding="csv"><chunk x="-4" y="0" width="4" height="2">0,0,0,0,0,0,1,1</chunk></data></layer>`),
			"<map", `<map infinite="1"`, 1),
	})
	r.Name = "maps/a.world"
	return r
}

const twoMaps = `{"maps": [{"fileName": "one.tmx", "x": 100.0, "y": 50}, {"fileName": "../more/One.tmx", "x": 140, "y": 50}], "type": "world"}`

func TestAWorldJoinsItsMaps(t *testing.T) {
	reading := worldReader().Must(t, twoMaps, "")
	readtest.Expect(t, reading, `
		start 105,60
		solid 100,60 to 140,70
		solid 140,60 to 180,70
		item 112,50 to 114,52
		door 130,50 to 132,60 key item-3
		item 152,50 to 154,52
		door 170,50 to 172,60 key item-5`)
	if got := reading.Level.Source.Locate(level.Point{X: 55, Y: 10}); got != "room One-2, tile (1, 0), pixel (15, 10)" {
		t.Errorf("a place in the second map is %q", got)
	}
	if !strings.Contains(fmt.Sprint(reading.Notes), "of room One-2 count only if it is read alone") {
		t.Errorf("the notes are %q", reading.Notes)
	}
}

func TestARoomOfAWorldIsReadAlone(t *testing.T) {
	reading := worldReader().Must(t, twoMaps, `room = "one-2"`)
	readtest.Expect(t, reading, onFloor+"item 12,0 to 14,2\ndoor 30,0 to 32,10 key item-2\nlimits 9 <nil> <nil>")
	if reading.Level.Name != "a-One-2" {
		t.Errorf("it is called %q", reading.Level.Name)
	}
}

func TestWhereAWorldPutsItsMaps(t *testing.T) {
	for text, want := range map[string]string{
		`{"patterns": [{"regexp": "at_(-?\\d+)_(\\d+)", "multiplierX": 40, "offsetY": 7}]}`:                                         "at_-1_0 -40,7 at_0_0 0,7 ",
		`{"maps": [{"fileName": "at_0_0.tmx", "y": 20}], "patterns": [{"regexp": "at_(-?\\d+)_(\\d+)\\.tmx$", "multiplierX": 40}]}`: "at_0_0 0,20 at_-1_0 -40,0 ",
		`{"maps": [{"fileName": "at_0_0.tmx"}, {"fileName": "endless.tmx"}]}`:                                                       "at_0_0 0,0 endless -20,10 ",
		`{"maps": [{"fileName": "at_0_0.tmx"}, {"fileName": "at_0_0.tmx", "x": 5}]}`:                                                "at_0_0 0,0 at_0_0-2 1064,0 set apart",
	} {
		l := worldReader().Must(t, text, "").Level
		var got string
		for _, room := range l.Source.Rooms {
			got += fmt.Sprintf("%s %v,%v ", room.Name, l.Source.Left+room.Bounds.X0, l.Source.Bottom-room.Bounds.Y1)
		}
		if strings.Contains(fmt.Sprint(l.Barring(level.BarsRefutation)), "set apart") {
			got += "set apart"
		}
		if got != want {
			t.Errorf("%s\ngives %q, want %q", text, got, want)
		}
	}
}

func TestErrorsInAWorld(t *testing.T) {
	for want, text := range map[string]string{
		`maps/a.world: its map "maps/gone.tmx" cannot be opened`: `{"maps": [{"fileName": "gone.tmx"}]}`,
		"maps/broken.tmx:2: is not valid XML":                    `{"maps": [{"fileName": "broken.tmx"}]}`,
		"maps/a.world: is a Tiled world, not a map":              `{"type": "world", "maps": [{"fileName": "a.world"}]}`,
		"the world has no maps":                                  `{"patterns": [{"regexp": "no(.)(.)"}]}`,
		"is not a regular expression with two groups":            `{"patterns": [{"regexp": "at_(.)"}]}`,
		"more than 2000 rooms":                                   `{"maps": [` + strings.Repeat("{},", 2000) + `{}]}`,
	} {
		worldReader().Refuses(t, text, want)
	}
}

func FuzzReadWorld(f *testing.F) {
	worldReader().Fuzz(f, twoMaps, `{"patterns": [{"regexp": "at_(-?\\d+)_(\\d+)", "multiplierX": 40}]}`)
}
