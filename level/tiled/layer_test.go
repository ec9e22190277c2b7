package tiled_test

import (
	"regexp"
	"testing"

	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
)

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

func TestWhatIsHiddenMayNotBeInTheGame(t *testing.T) {
	const ledge = `<object x="30" width="10" height="2"/>`
	r := with(map[string]string{"maps/hidden.tx": `<template><object width="10" height="2" visible="0"/></template>`})
	for text, want := range map[string]int{
		objects("Ground", ledge): 0,
		`<objectgroup name="Ground" visible="0">` + ledge + `</objectgroup>`:    1,
		`<group name="G" visible="0">` + objects("Ground", ledge) + `</group>`:  1,
		objects("Ground", `<object x="30" width="10" height="2" visible="0"/>`): 1,
		objects("Ground", `<object x="30" template="hidden.tx"/>`):              1,
		objects("Ground", `<object x="30" template="hidden.tx" visible="1"/>`):  0,
	} {
		reading := r.Must(t, tmx(floor, text, objects("Things", `<object type="start" x="5" y="10"/>`)), "")
		readtest.Expect(t, reading, onFloor+"solid 30,0 to 40,2")
		if got := reading.Level.Alternatives; len(got) != want || want == 1 && len(got[0].Without) != 1 {
			t.Errorf("%s has the other readings %+v", text, got)
		}
	}
}
