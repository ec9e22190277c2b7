package ldtk_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
)

func TestARoomThatIsSetApartBarsRefutation(t *testing.T) {
	first := room("A", `"worldDepth": 2,`, floor)
	for body, want := range map[string]bool{
		`"levels": [` + first + `,` + room("B", `"worldX": 20, "worldDepth": 2,`, floor) + `]`: false,
		`"levels": [` + first + `,` + room("B", `"worldX": 20, "worldDepth": 3,`, floor) + `]`: true,
		`"worlds": [{"levels": [` + first + `]}, {"levels": [` + room("B", "", floor) + `]}]`:  true,
	} {
		for rules, want := range map[string]bool{"": want, `room = "B"`: false} {
			l := reader.Must(t, project(body), rules).Level
			if got := strings.Contains(fmt.Sprint(l.Barring(level.BarsRefutation)), "room B has another worldDepth"); got != want {
				t.Errorf("%s\nwith %q has the doubts %v", body, rules, l.Doubts)
			}
		}
	}
}

func TestEachRoomCanBeChosenByItsName(t *testing.T) {
	world := func(name, cells string) string {
		return `{"levels": [` + room(name, "", values("Collisions", cells)) + `]}`
	}
	text := project(`"worlds": [` + world("A", "0,0,1,1") + `,` + world("a", "0,0,1,0") + `,` + world("A-2", "0,0,0,1") + `]`)
	var got []string
	for _, room := range reader.Must(t, text, "").Level.Source.Rooms {
		alone := reader.Must(t, text, fmt.Sprintf("room = %q", room.Name)).Level
		got = append(got, fmt.Sprint(room.Name, alone.Shapes[0].Bounds()))
	}
	if want := "[A{0 0 20 10} a-3{0 0 10 10} A-2{10 0 20 10}]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestATileHasItsOwnSize(t *testing.T) {
	const text = `{"jsonVersion": "1.5.3", "defs": {
		"layers": [{"uid": 3, "tilePivotX": %v, "tilePivotY": %v}],
		"tilesets": [{"uid": 2, "tileGridSize": %d, "enumTags": [{"enumValueId": "Spikes", "tileIds": [0]}]}]}, "levels": [%s]}`
	for _, c := range []struct {
		pivotX, pivotY float64
		size, flips    int
		want           string
	}{
		{0, 0, 14, 0, "10,0 to 24,14"},
		{0.5, 1, 14, 0, "8,-4 to 22,10"},
		{0, 0, 14, 1, "6,0 to 20,14"},
		{0, 0, 14, 2, "10,-4 to 24,10"},
		{0.5, 1, 4, 0, "13,6 to 17,10"},
		{1, 1, 10, 3, "10,0 to 20,10"},
	} {
		spikes := fmt.Sprintf(`{"__identifier": "Tiles", "__type": "Tiles", "layerDefUid": 3, "__gridSize": 10, "__tilesetDefUid": 2,
			"gridTiles": [{"px": [10, 0], "t": 0, "f": %d}]}`, c.flips)
		reading := reader.Must(t, fmt.Sprintf(text, c.pivotX, c.pivotY, c.size, room("A", "", floor, spikes)), `start = "editor:2,10"`)
		readtest.Expect(t, reading, "start 2,10\nsolid 0,10 to 20,20\nhazard "+c.want)
	}
}

func TestAWholeNumberMayBeWrittenAsAnyOther(t *testing.T) {
	whole := regexp.MustCompile(`([ \[,]\d+)\b([,\]}])`)
	for _, c := range conventions {
		// Each pass takes every other number of a list.
		text := whole.ReplaceAllString(whole.ReplaceAllString(c.text, "$1.0$2"), "$1.0$2")
		readtest.Expect(t, reader.Must(t, text, c.rules), c.want)
	}
}

func TestAHiddenLayerMayNotBeInTheGame(t *testing.T) {
	for visible, want := range map[string]int{"true": 0, "false": 1} {
		draft := strings.Replace(values("Walls_old", "0,1,0,0"), "{", `{"visible": `+visible+`,`, 1)
		l := reader.Must(t, project(`"levels": [`+room("A", "", draft, floor)+`]`), `start = "editor:5,10"`).Level
		if len(l.Alternatives) != want {
			t.Errorf("with visible %s, the other readings are %+v", visible, l.Alternatives)
		}
	}
}
