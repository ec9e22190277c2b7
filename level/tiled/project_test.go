package tiled_test

import (
	"maps"
	"regexp"
	"testing"

	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
)

// with returns the reader of these tests with more files.
func with(others map[string]string) readtest.Reader {
	r := reader
	r.Others = maps.Clone(reader.Others)
	maps.Copy(r.Others, others)
	return r
}

const classes = `{"propertyTypes": [
	{"name": "Mood", "type": "enum", "values": ["a", "b"]},
	{"name": "A", "type": "class", "useAs": ["property", "object", "tile", "layer", "tileset"], "members": [
		{"name": "lethal", "type": "bool", "value": true}, {"name": "ladder", "type": "string", "value": ""}]},
	{"name": "B", "type": "class", "useAs": ["object"], "members": [{"name": "inner", "type": "class", "propertyType": "A", "value": {}}]},
	{"name": "C", "type": "class", "useAs": ["object"], "members": [
		{"name": "ladder", "type": "class", "propertyType": "A", "value": {"lethal": false}}, {"name": "solid", "type": "bool", "value": true}]},
	{"name": "D", "type": "class", "useAs": ["map"], "members": [{"name": "time_limit", "type": "float", "value": 30.0}, {"name": "lethal", "type": "bool", "value": true}]},
	{"name": "Loop", "type": "class", "useAs": ["property", "object"], "members": [{"name": "again", "type": "class", "propertyType": "Loop", "value": {}}]}]}`

const (
	onFloor = "start 5,10\nsolid 0,10 to 40,20\n"
	hazard  = onFloor + "hazard 30,0 to 40,10"
	unknown = onFloor + "may_help: unrecognised object"
)

// corner returns a layer with an object in the top right cell.
func corner(attributes, body string) string {
	return objects("Things", `<object x="30" width="10" height="10" `+attributes+`>`+body+`</object>`)
}

func TestTheProjectGivesClassesTheirMembers(t *testing.T) {
	set := func(attributes, body string) string {
		return `<tileset firstgid="40" name="u" tilewidth="10" tileheight="10" ` + attributes + `>` + body + `</tileset>`
	}
	cell := tiles("Ground", "0,0,0,40,1,1,1,1")
	const harmless = `<property name="lethal" type="bool" value="false"/>`
	for name, c := range map[string]struct{ text, want string }{
		"object":           {tmx(floor, corner(`type="A"`, "")), hazard},
		"set on an object": {tmx(floor, corner(`type="A"`, "<properties>"+harmless+"</properties>")), unknown},
		"template":         {tmx(floor, corner(`template="a.tx"`, "")), hazard},
		"tile":             {tmx(set("", `<tile id="0" type="A"/>`), cell), "start 5,10\nhazard 30,0 to 40,10\nsolid 0,10 to 40,20"},
		"tileset":          {tmx(set(`class="A"`, ""), cell), "start 5,10\nhazard 30,0 to 40,10\nsolid 0,10 to 40,20"},
		"collision shape": {tmx(set("", `<tile id="0"><objectgroup><object class="A" width="10" height="10"/></objectgroup></tile>`), cell),
			"start 5,10\nhazard 30,0 to 40,10\nsolid 0,10 to 40,20"},
		"object of a tile":  {tmx(set("", `<tile id="0" type="A"/>`), floor, corner(`gid="40" y="10"`, "")), hazard},
		"group":             {tmx(floor, `<group name="G" class="A">`+corner("", "")+`</group>`), hazard},
		"property":          {tmx(floor, corner("", `<properties><property name="p" type="class" propertytype="A"/></properties>`)), hazard},
		"nested":            {tmx(floor, corner(`type="B"`, "")), hazard},
		"set in the nested": {tmx(floor, corner(`type="B"`, `<properties><property name="inner" type="class" propertytype="A"><properties>`+harmless+`</properties></property></properties>`)), unknown},
		"set by the outer":  {tmx(floor, corner(`type="C"`, "")), onFloor + "solid 30,0 to 40,10"},
		"not for objects":   {tmx(floor, corner(`type="D"`, "")), unknown},
		"map":               {`<map class="D"` + tmx(floor)[len("<map"):], onFloor + "limits 30 <nil> <nil>"},
		"nested in JSON": {`{"width": 4, "height": 2, "tilewidth": 10, "tileheight": 10, "layers": [{"type": "objectgroup", "name": "Things", "objects": [
			{"y": 10, "width": 40, "height": 10, "type": "solid"},
			{"x": 30, "width": 10, "height": 10, "type": "C", "properties": [{"name": "ladder", "type": "class", "propertytype": "A", "value": {"lethal": true}}]}]}]}`, hazard},
	} {
		t.Run(name, func(t *testing.T) {
			for _, project := range []string{"maps/p.tiled-project", "p.tiled-project"} {
				r := with(map[string]string{project: classes, "maps/a.tx": `<template><object type="A"/></template>`})
				readtest.Expect(t, r.Must(t, c.text, ""), c.want)
			}
		})
	}
}

func TestWhichProjectCounts(t *testing.T) {
	text := tmx(floor, corner(`type="A"`, ""))
	readtest.Expect(t, with(map[string]string{"p.tiled-project": classes, "maps/q.tiled-project": "{}"}).Must(t, text, ""), unknown)
	readtest.Expect(t, with(map[string]string{"p.tiled-project": classes, "q.tiled-project": classes}).Must(t, text, ""), hazard)
	for _, types := range []string{
		`<objecttypes><objecttype name="A"><property name="lethal" type="bool" default="true"/></objecttype></objecttypes>`,
		`[{"name": "A", "properties": [{"name": "lethal", "type": "bool", "value": true}]}]`,
	} {
		readtest.Expect(t, with(map[string]string{"p.tiled-project": `{"objectTypesFile": "old/types"}`, "old/types": types}).Must(t, text, ""), hazard)
	}
	rival := `{"propertyTypes": [{"name": "A", "useAs": ["object"], "members": []}]}`
	with(map[string]string{"p.tiled-project": classes, "q.tiled-project": rival}).Refuses(t, text, `give the class "A" different members`)
	with(map[string]string{"p.tiled-project": "{\n"}).Refuses(t, text, "p.tiled-project:2: is not valid JSON")
	with(map[string]string{"p.tiled-project": classes}).Refuses(t, tmx(floor, corner(`type="Loop"`, "")), "classes are nested more than 100 deep")
}

func TestACollisionShapeMayBeATemplateBesideItsTileset(t *testing.T) {
	r := with(map[string]string{
		"art/set.tsx": `<tileset name="u" tilewidth="10" tileheight="10"><tile id="0"><objectgroup>
			<object template="shapes/bar.tx" y="6"/><object template="shapes/tip.tx" x="2" width="6"/></objectgroup></tile></tileset>`,
		"art/shapes/bar.tx": `<template><object width="10" height="4"/></template>`,
		"art/shapes/tip.tx": `<template><object width="1" height="2"><properties><property name="lethal" value="true"/></properties></object></template>`,
	})
	readtest.Expect(t, r.Must(t, tmx(`<tileset firstgid="40" source="../art/set.tsx"/>`, tiles("Ground", "0,0,0,40,1,1,1,1")), ""), `
		start 5,10
		hazard 32,0 to 38,2
		solid 30,6 to 40,10
		solid 0,10 to 40,20`)
}

func TestParallaxFactorsMultiply(t *testing.T) {
	for factors, want := range map[[2]string]string{
		{`parallaxx="0.5"`, `parallaxx="2"`}:      hazard,
		{`parallaxy="3"`, `parallaxy="0.333333"`}: hazard,
		{`parallaxx="0.5"`, `parallaxy="2"`}:      onFloor,
		{`parallaxx="0.5"`, ""}:                   onFloor,
	} {
		text := tmx(floor, `<group name="G" `+factors[0]+`><group name="H" `+factors[1]+`>`+corner(`type="Lava"`, "")+`</group></group>`)
		readtest.Expect(t, reader.Must(t, text, ""), want)
	}
}

const inJSON = `{"width": 4, "height": 2, "tilewidth": 10, "tileheight": 10, "tilesets": [{"firstgid": 21, "source": "../shaped.tsj"}], "layers": [
	{"type": "tilelayer", "name": "Ground", "x": 0, "y": 1, "width": 4, "height": 1, "data": [21, 21, 2147483669, 21]},
	{"type": "imagelayer", "name": "Sky"},
	{"type": "objectgroup", "name": "Things", "objects": [
		{"id": 8, "name": "Key", "x": 12, "width": 2, "height": 2},
		{"id": 9, "name": "Door", "x": 30, "width": 10, "height": 10, "properties": [{"name": "key", "type": "object", "value": 8}, {"name": "lethal", "value": 0}]}]}]}`

func TestAWholeNumberMayBeWrittenAsAnyOther(t *testing.T) {
	for _, form := range []string{"$0", "$0.0", "${0}e0"} {
		text := regexp.MustCompile(`\b\d+\b`).ReplaceAllString(inJSON, form)
		readtest.Expect(t, reader.Must(t, text, ""), onFloor+"item 12,0 to 14,2\ndoor 30,0 to 40,10 key item-2")
	}
	reader.Refuses(t, regexp.MustCompile(`"width": 4`).ReplaceAllString(inJSON, "$0.5"), "width cannot be a JSON number")
}

func TestALayerOfAnUnknownTypeIsAnError(t *testing.T) {
	reader.Refuses(t, regexp.MustCompile("imagelayer").ReplaceAllString(inJSON, "TileLayer"), `layer "Sky" has the type "TileLayer"`)
	reader.Refuses(t, regexp.MustCompile(`"type": "imagelayer",`).ReplaceAllString(inJSON, ""), `layer "Sky" has the type ""`)
	reader.Refuses(t, tmx(floor, `<tiles name="More"><data encoding="csv">1</data></tiles>`), `layer "More" has the type "tiles"`)
	readtest.Expect(t, reader.Must(t, tmx(`<editorsettings><export format="json"/></editorsettings>`, floor), ""), onFloor)
}
