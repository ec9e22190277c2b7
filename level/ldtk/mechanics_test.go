package ldtk_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
)

func field(name, kind, value string) string {
	return fmt.Sprintf(`{"__identifier": %q, "__type": %q, "__value": %s, "defUid": %d}`, name, kind, value, len(name))
}

// entity returns one of 4 by 2 that stands in the middle of the top right cell.
func entity(name string, fields ...string) string {
	return fmt.Sprintf(`{"__identifier": %q, "iid": "id-%[1]s", "__grid": [1, 0], "px": [15, 10], "__pivot": [0.5, 1], "width": 4, "height": 2, "fieldInstances": [%s]}`,
		name, strings.Join(fields, ","))
}

// furnished returns a project of one room. Its definitions draw a field whose name has 5 letters as a loop.
func furnished(roomFields string, list ...string) string {
	layer := `{"__identifier": "Entities", "__type": "Entities", "__gridSize": 10, "entityInstances": [` + strings.Join(list, ",") + `]}`
	text := project(`"levels": [` + room("A", `"fieldInstances": [`+roomFields+`],`, layer, floor) + `]`)
	return strings.Replace(text, `"tilesets"`, `"entities": [{"fieldDefs": [{"uid": 5, "editorDisplayMode": "PointPathLoop"}]}], "tilesets"`, 1)
}

const (
	stops  = `[{"cx": 4, "cy": 0}, {"cx": 4, "cy": -4}]`
	ground = "start 5,10\nsolid 0,10 to 20,20\n"
)

var mechanics = []struct{ name, text, rules, want string }{
	{"paths and loops", furnished("", entity("Platform", field("path", "Array<Point>", stops), field("speed", "Float", "10")), entity("Saw", field("round", "Array<Point>", stops), field("period", "Float", "12"))), "",
		ground + `one_way 13,8 to 17,10 motion {14 0 [{0 0 0} {3 30 0} {7 30 40} {11 30 0}]}
		hazard 13,8 to 17,10 motion {12 0 [{0 0 0} {3 30 0} {7 30 40}]}
		may_help: the push of a moving platform`},
	{"a patrol with no speed", furnished("", entity("Mob", field("patrol", "Array<Point>", stops), field("speed", "Float", "null")), entity("Platform", field("patrol", "Array<Point>", stops))), "",
		ground + "may_help: enemy\nmay_help: moving one_way"},
	{"a rule gives the speed", furnished("", entity("Mob", field("patrol", "Point", `{"cx": 3, "cy": 0}`)), entity("Mob", field("patrol", "Array<Point>", "[]"))), "[class]\nMob = 'harmful target speed=20'",
		ground + "target 13,8 to 17,10 motion {2 0 [{0 0 0} {1 20 0}]}\nmay_help: moving target with no path"},
	{"references to keys", furnished("", entity("Gem"), entity("Key"), entity("Door", field("myKey", "EntityRef", `{"entityIid": "id-Gem"}`)),
		entity("Door", field("key", "EntityRef", `{"entityIid": "in-another-room"}`)), entity("Door", field("key", "EntityRef", "null"))), "", ground + `item 13,8 to 17,10
		item 13,8 to 17,10
		door 13,8 to 17,10 key item-2
		door 13,8 to 17,10
		may_help: door or trigger
		may_help: the opening of a door whose key cannot be told`},
	{"fields of a room", furnished(field("timeLimit", "Int", "45")+","+field("health_points", "Int", "2"), entity("Spikes", field("damage", "Int", "1"))), "",
		ground + "hazard 13,8 to 17,10 damage 1\nlimits 45 &{2 0} <nil>"},
}

func TestMechanics(t *testing.T) {
	for _, c := range mechanics {
		t.Run(c.name, func(t *testing.T) { readtest.Expect(t, reader.Must(t, c.text, c.rules), c.want) })
	}
}

func TestOneRoomsLimitIsNotThatOfAWorld(t *testing.T) {
	text := project(`"levels": [` + room("A", `"fieldInstances": [`+field("time_limit", "Int", "45")+`],`, floor) + "," + external + `]`)
	if r := reader.Must(t, text, ""); r.Level.TimeLimit != 0 || !strings.Contains(fmt.Sprint(r.Notes), "--room") {
		t.Errorf("the world has the limit %v and the notes %q", r.Level.TimeLimit, r.Notes)
	}
	if r := reader.Must(t, text, "room = 'A'"); r.Level.TimeLimit != 45 {
		t.Errorf("the room has the limit %v", r.Level.TimeLimit)
	}
}
