package tiled_test

import (
	"maps"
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
