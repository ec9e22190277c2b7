package unity_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/exporttest"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestImporterBuildsEveryKindOfThing(t *testing.T) {
	f := yard()
	l := &f.Level
	l.Edges.Right, l.Goals[0].Y1 = level.Open, 1000
	testworld.Add(l, level.Solid, testworld.Path(300, 64, 340, 64, 340, 104, 330, 104, 330, 74, 300, 74)...)
	testworld.Add(l, level.OneWay, testworld.Path(400, 120, 500, 120)...)
	testworld.Add(l, level.Hazard, testworld.Path(600, 64, 640, 64, 620, 84)...)
	testworld.Add(l, level.Ladder, testworld.Box(700, 64, 720, 164)...)
	testworld.Add(l, level.Target, testworld.Path(800, 64, 820, 64, 810, 84)...)
	testworld.Add(l, level.Item, testworld.Box(900, 100, 920, 120)...)
	request := job{Path: save(t, f), Describe: true, Options: fields{"pixelsPerUnit": "10", "solidLayer": "8", "triggerLayer": "9", "itemPrefab": "Coin"}}
	want := []string{
		"yard/solid layer 8 at 0,0 composite",
		"solid/solid-0 layer 8 at 0,0 polygon 0,0 160,0 160,6.4 0,6.4 merged drawn 1025.0",
		"solid/solid-1 layer 8 at 0,0 polygon 30,6.4 34,6.4 34,10.4 33,10.4 33,7.4 30,7.4 merged drawn 7.0",
		"solid/left wall layer 8 at 0,0 polygon -6.4,-40 0,-40 0,80 -6.4,80 merged",
		"yard/one_way layer 8 at 0,0",
		"one_way/one_way-2 layer 8 at 0,0 edge 40,12 50,12 one-way drawn 2.0",
		"yard/hazard layer 9 at 0,0",
		"hazard/hazard-3 layer 9 at 62,7.4 polygon -2,-1 2,-1 0,1 trigger drawn 4.0",
		"yard/ladder layer 9 at 0,0",
		"ladder/ladder-4 layer 9 at 71,11.4 polygon -1,-5 1,-5 1,5 -1,5 trigger drawn 20.0",
		"ladder-4/top layer 8 at 71,11.4 edge -1,5 1,5 one-way",
		"yard/target layer 9 at 0,0",
		"target/target-5 layer 9 at 81,7.4 polygon -1,-1 1,-1 1,1 -1,1 trigger drawn 4.0",
		"yard/item layer 9 at 0,0",
		"item/item-6 layer 9 at 91,11 polygon -1,-1 1,-1 1,1 -1,1 trigger",
		"item-6/Coin layer 0 at 91,11",
		"yard/goal layer 9 at 0,0",
		"goal/goal-1 layer 9 at 158,23.2 polygon -2,-16.8 2,-16.8 2,76.8 -2,76.8 trigger drawn 374.4",
		"yard/player layer 0 at 10,6.4 box 2.4,3.2 around 0,1.6 kinematic drawn 7.7",
	}
	wantLog := []string{"depends on Assets/Coin.prefab", "warning: " + request.Path + ": the level is not proven: it has no certificate"}
	for _, symbols := range []string{oldUnity, newUnity} {
		if r := drive(t, symbols, request)[0]; !slices.Equal(r.Objects, want) || !slices.Equal(r.Log, wantLog) {
			t.Errorf("with %s the importer built\n%s\nand logged %q", symbols, strings.Join(r.Objects, "\n"), r.Log)
		}
	}
}

func TestImporterBuildsTheMechanics(t *testing.T) {
	f := yard()
	l := &f.Level
	l.Edges.Left, l.Edges.Right, l.Goals, l.Shapes, l.Health = level.Open, level.Open, nil, nil, &level.Health{Points: 3}
	wedge := func(kind level.Kind, x float64) *level.Shape {
		return testworld.Add(l, kind, testworld.Path(x, 100, x+20, 100, x+10, 120)...)
	}
	// It begins half way to its second waypoint.
	shuttle := &level.Motion{Period: 2, Phase: 0.5, Path: []level.Waypoint{{}, {T: 1, X: 40, Y: 20}}}
	wedge(level.Solid, 200).Motion = shuttle
	wedge(level.OneWay, 300).Motion = shuttle
	wedge(level.Hazard, 400).Motion = shuttle
	wedge(level.Hazard, 500).Roams = &level.Roaming{}
	wedge(level.Zone, 600).Effect = &level.Effect{}
	wedge(level.Item, 700).Effect = &level.Effect{AirJumps: 1}
	wedge(level.Item, 800).Heals = 1
	wedge(level.Item, 900)
	wedge(level.Door, 1000).Key = "item-7"
	l.Encounters = []level.Encounter{{
		ID: wedge(level.Item, 1100).ID, Kind: level.DuelEncounter, Duel: &level.Duel{Stack: []int{1, 2}}, Room: level.Rect{X0: 1000, Y0: 200, X1: 1300, Y1: 300},
	}}
	const box = " polygon -1,-1 1,-1 1,1 -1,1"
	want := []string{
		"yard/platform layer 8 at 0,0",
		"platform/solid-0 layer 8 at 23,12" + box + " kinematic",
		"solid-0/Lift layer 0 at 23,12",
		"platform/one_way-1 layer 8 at 33,12" + box + " kinematic one-way",
		"one_way-1/Lift layer 0 at 33,12",
		"yard/hazard layer 9 at 0,0",
		"hazard/hazard-2 layer 9 at 43,12 polygon -1,-1 1,-1 0,1 kinematic trigger drawn 2.0",
		"hazard/hazard-3 layer 9 at 51,11" + box + " kinematic trigger",
		"hazard-3/Guard layer 0 at 51,11",
		"yard/zone layer 9 at 0,0",
		"zone/zone-4 layer 9 at 61,11" + box + " trigger drawn 4.0",
		"yard/item layer 9 at 0,0",
		"item/item-5 layer 9 at 71,11" + box + " trigger",
		"item-5/Wings layer 0 at 71,11",
		"item/item-6 layer 9 at 81,11" + box + " trigger",
		"item-6/Coin layer 0 at 81,11",
		"item/item-7 layer 9 at 91,11" + box + " trigger",
		"item-7/Key layer 0 at 91,11",
		"item/item-9 layer 9 at 111,11" + box + " trigger",
		"item-9/Desk layer 0 at 111,11",
		"yard/door layer 8 at 0,0",
		"door/door-8 layer 8 at 101,11" + box + " drawn 4.0",
		"yard/encounter layer 9 at 0,0",
		"encounter/item-9 layer 9 at 100,20 duel 30,10",
	}
	r := drive(t, newUnity, job{Path: save(t, f), Describe: true, Options: fields{
		"pixelsPerUnit": "10", "solidLayer": "8", "triggerLayer": "9", "addPlayer": "false",
		"platformPrefab": "Lift", "adversaryPrefab": "Guard", "powerUpPrefab": "Wings", "itemPrefab": "Coin", "keyPrefab": "Key", "consolePrefab": "Desk",
	}})[0]
	// Three paths go there and back, one range is a line, and one key has a door.
	if !slices.Equal(r.Objects, want) || r.GizmoLines != 3*2+1+1 {
		t.Errorf("the importer built\n%s\nand %d gizmo lines are drawn", strings.Join(r.Objects, "\n"), r.GizmoLines)
	}
}

func TestGizmosShowTheProof(t *testing.T) {
	f := exporttest.Stored(t, "hard")
	windows := 0
	for _, s := range f.Certificate.Segments {
		windows += bit(s.Window.X1 > s.Window.X0)
	}
	// Each window has three lines and two arcs, and no jump of this player is over in 20 ticks.
	if r := drive(t, newUnity, job{Path: save(t, f), Describe: true})[0]; windows == 0 || r.GizmoLines < windows*(3+2*20) {
		t.Errorf("%d lines are drawn for %d windows", r.GizmoLines, windows)
	}
}

func TestImporterRefusesWhatItDoesNotKnow(t *testing.T) {
	mustRefuse(t, exporttest.Stored(t, "hard"), [][3]string{
		{`"surefoot/1"`, `"surefoot/2"`, `the format "surefoot/2" is not known`},
		{`"model": 1`, `"model": 99`, `the model "99" is not known`},
		{`"kind":"hazard"`, `"kind":"spring"`, `the kind of shape "spring" is not known`},
		{`"kind":"avoid"`, `"kind":"dance"`, `the kind of segment "dance" is not known`},
		{`"until":"grounded"`, `"until":"dawn"`, `the guard "dawn" is not known`},
		{`"hold":"RJ"`, `"hold":"RX"`, `the buttons "RX" are not known`},
		{`"to":[1]`, `"to":[0]`, "leads to no later one"},
		{`"tick_rate": 60`, `"tick_rate": 0`, "must be above 0"},
		{`"start": {"x":`, `"start": {"x":-`, "the start is inside a wall"},
		{`"level": {`, `"level": `, ""},
	})
	mustRefuse(t, gauntlet(t), [][3]string{
		{`"period":4`, `"period":0`, "makes no sense"},
		{`"path":[{"t":0`, `"path":[{"t":3`, "makes no sense"},
		{`"period":240`, `"period":0`, "a clock guard has no period"},
		{`"of":"guard"`, `"of":"ferry"`, `watches "ferry", which is no adversary`},
	})
	mustRefuse(t, generatedRooms(t, 1), [][3]string{
		{`"kind":"duel"`, `"kind":"chess"`, `the kind of encounter "chess" is not known`},
		{`"ball_vx":`, `"ball_vx":-`, "numbers that make no sense"},
	})
}

// mustRefuse replaces the first text of each case with its second, and expects an error with its third.
func mustRefuse(t *testing.T, f *cert.File, cases [][3]string) {
	t.Helper()
	var jobs []job
	for _, c := range cases {
		path := save(t, f)
		text, err := os.ReadFile(path)
		if err == nil {
			err = os.WriteFile(path, bytes.Replace(text, []byte(c[0]), []byte(c[1]), 1), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
		jobs = append(jobs, job{Path: path, Describe: true})
	}
	for i, r := range drive(t, newUnity, jobs...) {
		if len(r.Objects) > 0 || len(r.Log) != 1 || !strings.HasPrefix(r.Log[0], "error: "+jobs[i].Path) || !strings.Contains(r.Log[0], cases[i][2]) {
			t.Errorf("with %s the importer built %d objects and logged %q", cases[i][1], len(r.Objects), r.Log)
		}
	}
}

func TestAPersonPlaysWithTheKeyboard(t *testing.T) {
	f := yard()
	testworld.Add(&f.Level, level.Item, testworld.Box(130, 64, 140, 80)...)
	testworld.Add(&f.Level, level.Hazard, testworld.Box(200, 64, 220, 70)...)
	path, right := save(t, f), slices.Repeat([]string{"D"}, 18)
	for _, symbols := range []string{oldUnity, newUnity} {
		results := drive(t, symbols, job{Path: path, Keys: append(right[:10:10], "Space")}, job{Path: path, Keys: append(right, "LeftArrow")})
		if r := results[0]; r.X != 150 || r.Y != 71 || r.Taken != 1 || r.Hidden != 1 {
			t.Errorf("%s: a run of 50 px and a jump gave %+v", symbols, r)
		}
		if r := results[1]; r.X != 95 || r.Taken != 1 || r.Hidden != 0 || !slices.Contains(r.Log, "Died after 18 ticks") || r.Departure != "" {
			t.Errorf("%s: death should bring back the item and the start, but gave %+v", symbols, r)
		}
	}
}
