package ldtk_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
	"github.com/surefoot-pcg/surefoot/level/ldtk"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

var reader = readtest.Reader{Read: ldtk.Read, Name: "a.ldtk", Others: map[string]string{
	"a/B.ldtkl":      room("B", "", values("Collisions", "0,0,1,1")),
	"a/broken.ldtkl": "{\n\n",
}}

func project(body string) string {
	return `{"jsonVersion": "1.5.3", "defs": {
		"layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 9, "identifier": "hazards"}], "intGridValues": [
			{"value": 1, "identifier": null}, {"value": 2, "identifier": "platform"}, {"value": 5, "identifier": "goo", "groupUid": 9}, {"value": 6, "identifier": "water"}]}],
		"tilesets": [{"uid": 2, "identifier": "T", "enumTags": [{"enumValueId": "Solid", "tileIds": [7]}], "customData": [{"tileId": 8, "data": "ladder"}]}]}, ` + body + `}`
}

func room(name, more string, layers ...string) string {
	return fmt.Sprintf(`{"identifier": %q, "pxWid": 20, "pxHei": 20, %s "layerInstances": [%s]}`, name, more, strings.Join(layers, ","))
}

func values(name, csv string) string {
	return fmt.Sprintf(`{"__identifier": %q, "__type": "IntGrid", "layerDefUid": 1, "__cWid": 2, "__cHei": 2, "__gridSize": 10, "intGridCsv": [%s]}`, name, csv)
}

const entities = `{"__identifier": "Entities", "__type": "Entities", "__gridSize": 10, "__pxTotalOffsetX": 1, "entityInstances": [
	{"__identifier": "Hero", "px": [4, 10], "__pivot": [0.5, 1], "width": 4, "height": 6},
	{"__identifier": "Thing", "__tags": ["pickup"], "px": [14, 5], "__pivot": [0.5, 0.5], "width": 2, "height": 2},
	{"__identifier": "Box", "px": [8, 0], "__pivot": [0, 0], "width": 2, "height": 2, "fieldInstances": [{"__identifier": "kind", "__value": "Exit"}]}]}`

var (
	floor    = values("Collisions", "0,0,1,1")
	external = `{"identifier": "B", "worldX": 20, "pxWid": 20, "pxHei": 20, "layerInstances": null, "externalRelPath": "a/B.ldtkl"}`
)

var conventions = []struct{ name, text, rules, want string }{
	{"values and entities", project(`"levels": [` + room("A", "", entities, values("Collisions", "6,2,1,5")) + `]`), "", `
		start 5,10
		goal 9,0 to 11,2
		one_way 10,0 to 20,10
		solid 0,10 to 10,20
		hazard 10,10 to 20,20
		item 14,4 to 16,6
		may_help: water
		may_help: item that may be a power-up`},
	{"the only grid, with no names", project(`"levels": [` + room("A", "", values("IntGrid", "0,0,1,1")) + `]`), "", `
		start 5,10
		solid 0,10 to 20,20`},
	{"tagged tiles", project(`"levels": [` + room("A", "", `{"__identifier": "Tiles", "__type": "Tiles", "__gridSize": 10, "__tilesetDefUid": 2,
		"gridTiles": [{"px": [0, 10], "t": 7}, {"px": [10, 10], "t": 3}, {"px": [10, 0], "t": 8}]}`) + `]`), "", `
		start 5,10
		solid 0,10 to 10,20
		ladder 10,0 to 20,10`},
	{"a world with an external room", project(`"levels": [], "worlds": [{"levels": [` + room("A", "", floor) + `,` + external + `]}]`), "", `
		start 5,10
		solid 0,10 to 20,20
		solid 20,10 to 40,20`},
	{"one room", project(`"levels": [` + room("A", "", values("Collisions", "1,1,1,1")) + `,` + external + `]`), `room = "b"`, `
		start 5,10
		solid 0,10 to 20,20`},
	{"a linear layout", project(`"worldLayout": "LinearVertical", "levels": [` + room("A", `"worldX": -1,`, floor) + `,` + room("B", `"worldX": -1,`, floor) + `]`), "", `
		start 5,30
		solid 0,10 to 20,20
		solid 0,30 to 20,40`},
	{"the space between rooms is fenced off", project(`"levels": [` + room("A", "", values("Collisions", "0,0,1,0")) + `,` +
		room("B", `"worldX": 20, "worldY": 15,`, floor) + `,` + room("C", `"worldDepth": 1,`, floor) + `]`), "", `
		start 5,10
		solid 0,10 to 10,20
		solid 20,25 to 40,35
		solid 1064,10 to 1084,20
		solid 20,15 20,0
		hazard 10,30 20,30
		solid 20,25 20,20
		solid 40,25 40,15
		solid 1064,10 1064,0`},
}

func TestConventions(t *testing.T) {
	for _, c := range conventions {
		t.Run(c.name, func(t *testing.T) { readtest.Expect(t, reader.Must(t, c.text, c.rules), c.want) })
	}
}

func TestErrors(t *testing.T) {
	levels := func(text string) string { return project(`"levels": [` + text + `]`) }
	for want, text := range map[string]string{
		`a.ldtk: its level "a/gone.ldtkl" cannot be opened`: levels(strings.Replace(external, "B.ldtkl", "gone.ldtkl", 1)),
		"a/broken.ldtkl:3: is not valid JSON":               levels(strings.Replace(external, "B.ldtkl", "broken.ldtkl", 1)),
		"room B has no layers":                              levels(strings.Replace(external, "a/B.ldtkl", "a.ldtk", 1)),
		`has the type "Tile", which is not`:                 levels(room("A", "", strings.Replace(floor, "IntGrid", "Tile", 1))),
		"the project has no levels":                         levels(""),
		"is not an LDtk project":                            "{}",
		"is one level of an LDtk project":                   reader.Others["a/B.ldtkl"],
		`layer "C" in room A has 1 values where 2 by 2`:     levels(room("A", "", values("C", "1"))),
		"pxWid cannot be a JSON string":                     levels(`{"pxWid": "wide"}`),
		"nothing in it was taken for solid":                 levels(room("A", "", entities)),
		"more than 16000000 tiles":                          levels(room("A", "", strings.Replace(floor, `"__cWid": 2`, `"__cWid": 8000001`, 1))),
		"more than 2000 rooms":                              levels(strings.Repeat("{},", 2000) + "{}"),
		"exceeded max depth":                                strings.Repeat("[", 10_001),
	} {
		reader.Refuses(t, text, want)
	}
	_, err := ldtk.Read(fstest.MapFS{"a.ldtk": {Data: []byte(conventions[3].text)}}, "a.ldtk", &rules.Rules{Room: "C"})
	if want := "a.ldtk: there is no room called \"C\"\nhint: use one of A, B"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func FuzzRead(f *testing.F) {
	var seeds []string
	for _, c := range append(mechanics, conventions...) {
		seeds = append(seeds, c.text)
	}
	reader.Fuzz(f, seeds...)
}

func ExampleRead() {
	files := fstest.MapFS{"world.ldtk": {Data: []byte(`{"jsonVersion": "1.5.3", "levels": [{
		"identifier": "Cave", "pxWid": 32, "pxHei": 32, "layerInstances": [{
			"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 16, "intGridCsv": [0, 0, 1, 1]}]}]}`)}}
	reading, err := ldtk.Read(files, "world.ldtk", &rules.Rules{Room: "Cave"})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(reading.Guesses[0])
	fmt.Println(reading.Level.Source.Locate(reading.Level.Start))
	// Output:
	// layer "Collisions" (2 tiles): solid
	// room Cave, tile (0, 0), pixel (8, 16)
}
