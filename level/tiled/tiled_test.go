package tiled_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
	"github.com/surefoot-pcg/surefoot/level/tiled"
)

var reader = readtest.Reader{Read: tiled.Read, Name: "maps/a.tmx", Others: map[string]string{
	"tiles.tsx": `<tileset name="t" tilewidth="10" tileheight="10">
		<tile id="1"><properties><property name="oneWay" type="bool" value="true"/></properties></tile>
		<tile id="2" class="Spikes"><objectgroup><object y="6" width="10" height="4"/></objectgroup></tile>
		<tile id="3" type="ladder_top"/>
		<tile id="4"><properties><property name="collides" value="true"/></properties></tile>
		<tile id="5"><properties><property name="collides" value="false"/></properties></tile>
		<tile id="6"><properties><property name="LeftTop" value="0"/><property name="RightTop" value="5"/></properties></tile>
	</tileset>`,
	"shaped.tsj": `{"name": "s", "tilewidth": 10, "tileheight": 10, "tiles": [
		{"id": 0, "objectgroup": {"objects": [{"width": 10, "height": 10}]}},
		{"id": 1, "objectgroup": {"objects": [{"width": 10, "height": 2, "type": "one-way"}, {"y": 8, "width": 4, "height": 2}]}}]}`,
	"maps/gem.tx":   `<template><tileset firstgid="7" source="../tiles.tsx"/><object name="Gem" gid="7" width="4" height="4"/></template>`,
	"maps/wall.tj":  `{"object": {"width": 5, "height": 20, "properties": [{"name": "solid", "type": "bool", "value": true}]}}`,
	"maps/loop.tx":  `<template><object template="loop.tx"/></template>`,
	"maps/loop.tsx": `<tileset source="loop.tsx"/>`,
}}

func tmx(body ...string) string {
	return `<map orientation="orthogonal" width="4" height="2" tilewidth="10" tileheight="10">
		<tileset firstgid="1" source="../tiles.tsx"/><tileset firstgid="21" source="..\shaped.tsj"/>` + strings.Join(body, "") + `</map>`
}

func tiles(name, csv string) string {
	return `<layer name="` + name + `" width="4" height="2"><data encoding="csv">` + csv + `</data></layer>`
}

func objects(name, body string) string {
	return `<objectgroup name="` + name + `">` + body + `</objectgroup>`
}

var floor = tiles("Ground", "0,0,0,0,1,1,1,1")

var conventions = []struct{ name, text, rules, want string }{
	{"the only layer, whatever its name", tmx(tiles("Background", "0,4,2,3,1,4,0,1")), "", `
		start 5,10
		ladder 10,0 to 20,20
		one_way 20,0 to 30,10
		hazard 30,6 to 40,10
		solid 0,10 to 10,20
		solid 30,10 to 40,20`},
	{"marks beat names", tmx(tiles("Ground", "0,0,0,0,5,6,1,5"), tiles("Foreground", "5,5,1,0,0,0,0,0")), "", `
		start 5,10
		solid 0,10 to 10,20
		solid 30,10 to 40,20
		may_help: solid tiles on a scenery layer`},
	{"a collision layer makes tiles scenery", tmx(floor, objects("Collisions", `<object y="15" width="20" height="5"/>
		<object type="platform" x="20" y="5"><polyline points="0,0 10,0 20,5"/></object>`)), "", `
		start 5,15
		solid 0,15 to 20,20
		one_way 20,5 30,5
		one_way 30,5 40,10`},
	{"platforms alone are solid", tmx(tiles("Platforms", "0,0,0,0,1,1,0,0"), tiles("Things", "0,1,0,1,0,0,0,0")), "", `
		start 5,10
		solid 0,10 to 20,20
		may_help: unrecognised tiles`},
	{"platforms beside ground are one-way", tmx(floor, tiles("Platforms", "0,0,1,1,0,0,0,0")), "", `
		start 5,10
		solid 0,10 to 40,20
		one_way 20,0 to 40,10`},
	{"bare tiles among shaped ones are scenery", tmx(tiles("Tile Layer 1", "23,0,0,22,21,21,21,21")), "", `
		start 5,10
		one_way 30,0 to 40,2
		solid 30,8 to 34,10
		solid 0,10 to 40,20`},
	{"slopes from heights", tmx(tiles("main", "7,0,0,2147483655,1,1,1,1")), "", `
		start 15,10
		solid 0,10 10,10 10,5
		solid 40,10 30,10 30,5
		solid 0,10 to 40,20`},
	{"templates and groups", tmx(floor, `<group name="All" offsetx="1"><objectgroup offsety="2">
		<object template="gem.tx" x="10" y="5"/><object template="wall.tj" x="30" height="8"/>
		<object template="wall.tj"><properties><property name="solid" value="false"/></properties></object></objectgroup></group>`), "", `
		start 5,10
		solid 0,10 to 40,20
		item 11,3 to 15,7
		solid 31,2 to 36,10`},
	{"starts, goals and what is not modelled", tmx(floor, objects("Objects", `<object name="Respawn" x="1" y="1"/><object name="BatSpawn" x="2" y="2"/>
		<object name="red player" x="3" y="3"/><object name="PlayerSpawn" x="10" y="2" width="4" height="8"/><object name="Door" width="2" height="2"/>
		<object name="Door" x="30" width="5" height="10"><properties><property name="nextLevel" value="b"/></properties></object>
		<object name="Saw" x="5" y="5"><point/></object><object name="Gizmo"/><object name="Jump!"><text>Jump!</text></object>
		<object type="solid" width="5" height="1"><properties><property name="moving" value="true"/></properties></object>`)), "", `
		start 12,10
		goal 30,0 to 35,10
		solid 0,10 to 40,20
		may_help: enemy
		may_help: door or trigger
		unmodelled: hazard with no size
		may_help: unrecognised object
		may_help: moving platform`},
	{"a polygon that crosses itself is its border", tmx(objects("Walls", `<object y="10"><polygon points="0,0 10,0 0,10 10,10"/></object>`)), "", `
		start 5,10
		solid 0,10 10,10
		solid 10,10 0,20
		solid 0,20 10,20
		solid 10,20 0,10`},
	{"what is named like scenery may still be ground", tmx(objects("Collision", `<object name="tree" y="10" width="5" height="10"/>
		<object name="camera bounds" width="40" height="20"/><object width="9" height="9"><properties><property name="noCollision" value="true"/></properties></object>`),
		objects("Things", `<object name="cloud" width="9" height="2"/><object name="cloud" gid="1"/>`)), "", `
		start 2.5,10
		solid 0,10 to 5,20
		may_help: scenery
		may_help: scenery`},
	{"a ladder through a floor", tmx(floor, objects("Ladders", `<object x="30" width="10" height="20"/><object x="10" width="10" height="11"/>`)), "", `
		start 5,10
		solid 0,10 to 40,20
		ladder 30,0 to 40,20
		ladder 10,0 to 20,11
		may_help: ladder through a solid`},
	{"rules", tmx(tiles("A", "0,0,2,8,1,1,1,1"), tiles("B", "1,1,0,0,0,0,0,0"), objects("C", `<object name="saw [big]" x="5" y="5"/><object class="Kid" x="25" y="0"/>`)),
		"[layer]\na = 'solid'\n'*' = 'ignore'\n[tile]\n't:7' = 'solid rising'\n[name]\n'SAW [*' = '4x2'\n[class]\nkid = 'start'", `
		start 25,0
		solid 30,10 40,10 40,0
		one_way 20,0 to 30,10
		solid 0,10 to 40,20
		hazard 3,4 to 7,6`},
	{"JSON before Tiled 1.2, with chunks at negative places", `{"infinite": true, "tilewidth": 10, "tileheight": 10,
		"tilesets": [{"firstgid": 1, "tilewidth": 10, "tileheight": 10, "tiles": {"2": {"type": "ladder"}}, "tileproperties": {"1": {"lava": true}}}],
		"layers": [{"type": "tilelayer", "name": "x", "properties": {"Solid": true}, "chunks": [{"x": -2, "y": -1, "width": 3, "height": 1, "data": [1, 2, 3]}]},
		{"type": "tilelayer", "name": "empty", "chunks": []}]}`, "", `
		start -15,-10
		solid -20,-10 to -10,0
		hazard -10,-10 to 0,0
		ladder 0,-10 to 10,0`},
}

func TestConventions(t *testing.T) {
	for _, c := range conventions {
		t.Run(c.name, func(t *testing.T) { readtest.Expect(t, reader.Must(t, c.text, c.rules), c.want) })
	}
}

func packed(size int) string {
	var buffer bytes.Buffer
	w := zlib.NewWriter(&buffer)
	_, _ = w.Write(bytes.Repeat([]byte{1, 0, 0, 0}, size))
	_ = w.Close()
	return `<data encoding="base64" compression="zlib">` + base64.StdEncoding.EncodeToString(buffer.Bytes()) + `</data></layer>`
}

func TestErrors(t *testing.T) {
	for want, text := range map[string]string{
		`maps/a.tmx: its tileset "maps/gone.tsx" cannot be opened`: tmx(`<tileset firstgid="40" source="gone.tsx"/>`),
		`its template "maps/gone.tx" cannot be opened`:             tmx(objects("", `<object template="gone.tx"/>`)),
		`"maps/loop.tx" holds no object, or only a further`:        tmx(objects("", `<object template="loop.tx"/>`)),
		`"maps/loop.tsx" holds no tileset, or only a further`:      tmx(`<tileset source="loop.tsx"/>`),
		`"maps/a.tmx" holds no tileset`:                            tmx(`<tileset source="a.tmx"/>`),
		"the map is isometric":                                     strings.Replace(tmx(floor), "orthogonal", "isometric", 1),
		"is a Tiled tileset, not a map":                            reader.Others["tiles.tsx"],
		"a.tmx:2: is not valid XML":                                tmx(floor)[:120],
		"a.tmx:2: is not valid JSON":                               "{\n\"width\": ,",
		"the file is empty":                                        "\n",
		`"1,5" is not a number`:                                    tmx(objects("", `<object x="1,5"/>`)),
		`layer "Ground": it has 3 tiles where 4 by 2`:              tmx(tiles("Ground", "1,1,1")),
		`layer "Ground": tile 1 is in no tileset`:                  strings.Replace(tmx(floor), `firstgid="1"`, `firstgid="2"`, 1),
		"taken for solid ground\n  layer \"A\" (1 tile): may_help": tmx(tiles("A", "1,0,0,0,0,0,0,0"), tiles("B", "1,0,0,0,0,0,0,0")),
		"nothing in it was taken for solid":                        tmx(),
		`object 7 "wall" on layer "" is not within`:                tmx(floor, objects("", `<object id="7" name="wall" x="NaN" width="1" height="1"/>`)),
		"player.gravity must be a number":                          tmx(floor, `<properties><property name="player.gravity" value="high"/></properties>`),
	} {
		reader.Refuses(t, text, want)
	}
}

func TestLimits(t *testing.T) {
	polygon := `<tileset firstgid="40" tilewidth="10" tileheight="10"><tile id="0"><objectgroup><object><polygon points="` +
		strings.Repeat("0,0 9,1 ", 5000) + `"/></object></objectgroup></tile></tileset>`
	for want, text := range map[string]string{
		"more than 16000000 tiles":   tmx(`<layer width="4001" height="4000">` + packed(1)),
		"larger than the 32 bytes":   tmx(`<layer width="4" height="2">` + packed(1<<20)),
		"nested more than 100 deep":  tmx(strings.Repeat("<group>", 102), strings.Repeat("</group>", 102)),
		"more than 250000 objects":   tmx(objects("", strings.Repeat("<object/>", 250_000))),
		"more than 4000000 vertices": tmx(polygon, objects("", strings.Repeat(`<object gid="40"/>`, 401))),
		"more than 1000000 vertices": tmx(polygon, `<layer name="Ground" width="101" height="1"><data encoding="csv">`, strings.Repeat("40,", 101), `</data></layer>`),
		"too many properties": tmx(`<tileset firstgid="40" tilewidth="1" tileheight="1"><tile><properties>`, strings.Repeat("<property/>", 10_000), `</properties></tile></tileset>`,
			objects("", strings.Repeat(`<object gid="40"/>`, 1000))),
		"more than 1000 tilesets":     tmx(strings.Repeat("<tileset/>", 1000)),
		"level.width 1000010 is out ": strings.Replace(tmx(floor), `width="4"`, `width="100001"`, 1),
	} {
		reader.Refuses(t, text, want)
	}
}

func FuzzRead(f *testing.F) {
	seeds := []string{tmx(`<layer name="Ground" width="4" height="2">` + packed(8))}
	for _, c := range append(mechanics, conventions...) {
		seeds = append(seeds, c.text)
	}
	reader.Fuzz(f, seeds...)
}

func ExampleRead() {
	project := fstest.MapFS{"level.tmx": {Data: []byte(`<map width="20" height="10" tilewidth="16" tileheight="16">
		<objectgroup name="Collision"><object y="144" width="320" height="16"/></objectgroup>
		<objectgroup name="Things"><object name="Player" x="24" y="144"/></objectgroup>
	</map>`)}}
	reading, err := tiled.Read(project, "level.tmx", nil)
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, guess := range reading.Guesses {
		fmt.Println(guess)
	}
	fmt.Println(reading.Level.Source.Locate(reading.Level.Start))
	// Output:
	// layer "Collision" (1 object): solid
	// name "Player" (1 object): start
	// tile (1, 8), pixel (24, 144)
}
