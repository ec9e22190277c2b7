package certify_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// hopper is 12 by 28 px. Its jump rises 41.5 px, and is about 68 px long.
func hopper() level.Player {
	p := level.DefaultPlayer()
	p.Width = 12
	p.Height = 28
	p.RunSpeed = 120
	p.JumpSpeed = 280
	p.Gravity = 1000
	return p
}

func rowsOf(rows ...string) string { return strings.Join(rows, "\n") }

func mirrored(text string) string {
	rows := strings.Split(text, "\n")
	for i, row := range rows {
		symbols := []byte(row)
		slices.Reverse(symbols)
		rows[i] = string(symbols)
	}
	return rowsOf(rows...)
}

// repairedWhole fails unless a repair that begins with some words is offered, and makes the level proven.
func repairedWhole(t *testing.T, finding *certify.Finding, words string, o certify.Options) {
	t.Helper()
	i := slices.IndexFunc(finding.Repairs, func(text string) bool { return strings.HasPrefix(text, words) })
	if i < 0 {
		t.Errorf("%q is not among the repairs %q", words, finding.Repairs)
		return
	}
	if verdict := certified(t, &finding.Repaired[i], o).Verdict; verdict != cert.Proven {
		t.Errorf("after %q the level is %s", finding.Repairs[i], verdict)
	}
}

func TestEachKindOfObstacleIsMeasuredAndMended(t *testing.T) {
	t.Parallel()
	wide := hopper()
	wide.Width = 21
	for name, c := range map[string]struct {
		player        level.Player
		text          string
		cause, repair string
	}{
		"tunnel": {hopper(), rowsOf(
			"......####......",
			"......####......",
			"......####......",
			".S.............G",
			"################",
		), "the opening under the ceiling is 12 px too low for the body", "raise the ceiling by 1 tile"},
		"sealed room": {hopper(), rowsOf(
			"##############",
			"#.....#......#",
			"#.....#......#",
			"#.==..#......#",
			"#S....#....G.#",
			"##############",
		), "the wall closes the way from floor to ceiling", "open the wall, to a height of 2 tiles"},
		"high wall": {hopper(), rowsOf(
			".....##.....",
			".....##.....",
			".....##.....",
			".S...##...G.",
			"############",
		), "the wall is too high, and the best jump is 23 px too low", "lower the wall by 2 tiles"},
		"tiers": {hopper(), rowsOf(
			"#...G...#",
			"#.=====.#",
			"#.......#",
			"#.=====.#",
			"#.......#",
			"#.......#",
			"#...S...#",
			"#########",
		), "the ledge is too high, and the best jump is 23 px too low", "add a one-way ledge"},
		"goal on a ledge": {hopper(), rowsOf(
			"#...G...#",
			"#.=====.#",
			"#.......#",
			"#.......#",
			"#.......#",
			"#.......#",
			"#...S...#",
			"#########",
		), "the ledge is too high, and the best jump is 55 px too low", "add "},
		"goal in the air": {hopper(), rowsOf(
			"#...G...#",
			"#.......#",
			"#.......#",
			"#.......#",
			"#.......#",
			"#...S...#",
			"#########",
		), "the goal is too high, and the best jump is 11 px too low", "add a one-way ledge"},
		"shaft": {wide, rowsOf(
			"#........#",
			"#.S......#",
			"######.###",
			"#........#",
			"#.G......#",
			"##########",
		), "the opening beside the wall is 5 px too narrow for the body", "widen the opening by 1 tile"},
		"floor": {hopper(), rowsOf(
			"#........#",
			"#.S......#",
			"##########",
			"#........#",
			"#......G.#",
			"##########",
		), "the floor has no opening", "make a hole there"},
		"one-way floor": {hopper(), rowsOf(
			"#........#",
			"#.S......#",
			"#========#",
			"#........#",
			"#........#",
			"#......G.#",
			"##########",
		), "the floor has no opening", "make a hole there"},
		"wall on a one-way floor": {hopper(), rowsOf(
			"############",
			"#....#.....#",
			"#.S..#...G.#",
			"#==========#",
			"#..........#",
			"#..........#",
			"#..........#",
		), "the wall closes the way from floor to ceiling", "open the wall"},
		"roof": {hopper(), rowsOf(
			"#........#",
			"#......G.#",
			"##########",
			"#........#",
			"#.S......#",
			"##########",
		), "the ceiling has no opening", "make "},
		"spikes": {hopper(), rowsOf(
			".S...^^^^^^^....G.",
			"##################",
		), "the hazard is too wide", "shorten the hazard by"},
		"hanging spikes": {hopper(), rowsOf(
			"......^.......",
			"......^.......",
			"......^.......",
			"......^.......",
			"......^.......",
			".S..........G.",
			"#####...######",
		), "the hazard is in the way", "take away the hazard"},
		"low ceiling": {hopper(), rowsOf(
			"###############",
			"...............",
			".S...........G.",
			"#####....######",
		), "the jump is long enough, but the ceiling cuts it short", "raise the ceiling by"},
		"three places": {hopper(), rowsOf(
			"....................##.....##....",
			"....................##.....##....",
			"....................##.....##....",
			".S..................##.........G.",
			"#####........####################",
		), "the gap is too wide", "mend 3 places: at row 4"},
	} {
		for _, text := range []string{c.text, mirrored(c.text)} {
			t.Run(name, func(t *testing.T) {
				o := certify.Options{Slack: 2, Margin: 1, Diagnose: true}
				r := certified(t, drawn(t, c.player, text), o)
				if r.Verdict != cert.Refuted || !strings.Contains(r.Findings[0].Message, c.cause) {
					t.Fatalf("%s: %s", r.Verdict, r.Findings[0].Message)
				}
				repairedWhole(t, &r.Findings[0], c.repair, o)
			})
		}
	}
}

// challengeNamed returns the first segment of a route with a name, and its number among the challenges.
func challengeNamed(t *testing.T, f *cert.File, name string) (segment *cert.Segment, number int) {
	t.Helper()
	for i := range f.Certificate.Segments {
		s := &f.Certificate.Segments[i]
		if s.Kind != cert.Move {
			number++
		}
		if s.Name == name {
			return s, number
		}
	}
	t.Fatalf("the level has no %s", name)
	return nil, 0
}

func TestAnObstacleIsNamedByItsChallengeAndItsShape(t *testing.T) {
	t.Parallel()
	f := testworld.Stored(t, "generated")
	spikes, number := challengeNamed(t, f, "spikes")
	x, y := spikes.Window.X0, spikes.Entry.Y0
	wall := level.Shape{ID: "rampart", Kind: level.Solid, Points: level.Rect{X0: x, Y0: y - 60, X1: x + 40, Y1: y + 110}.Points()}
	f.Level.Shapes = append(f.Level.Shapes, wall)
	o := certify.Options{Slack: 4, Margin: 1, Diagnose: true}
	finding := &certified(t, f, o).Findings[0]
	for _, words := range []string{fmt.Sprintf("in challenge %d (spikes)", number), `the wall "rampart" is too high`} {
		if !strings.Contains(finding.Message, words) || math.Abs(finding.X-x) > f.Player.Width {
			t.Errorf("a wall at x %g: %s", x, finding.Message)
		}
	}
	repairedWhole(t, finding, "lower the wall", o)

	f.Level.Shapes[len(f.Level.Shapes)-1].Origin = "node Walls/East"
	finding = &certified(t, f, certify.Options{NameObstacle: true}).Findings[0]
	if !strings.Contains(finding.Message, "the wall (node Walls/East)") || len(finding.Repairs) > 0 {
		t.Errorf("%s: %q", finding.Message, finding.Repairs)
	}
}

func TestAShutDoorIsBlamedOnWhatKeepsItsKeyOutOfReach(t *testing.T) {
	t.Parallel()
	f := drawn(t, hopper(), rowsOf(
		"........................",
		"..............S.......G.",
		"####........############",
	))
	door := level.Shape{ID: "gate", Kind: level.Door, Key: "brass", Points: level.Rect{X0: 288, Y0: 16, X1: 304, Y1: 400}.Points()}
	key := level.Shape{ID: "brass", Kind: level.Item, Points: level.Rect{X0: 16, Y0: 16, X1: 32, Y1: 32}.Points()}
	f.Level.Shapes = append(f.Level.Shapes, door, key)
	o := certify.Options{Slack: 2, Margin: 1, Diagnose: true}
	finding := &certified(t, f, o).Findings[0]
	if !strings.Contains(finding.Message, `on the way to the key "brass" of the door "gate": the gap is too wide`) {
		t.Error(finding.Message)
	}
	repairedWhole(t, finding, "narrow the gap", o)

	f.Level.Shapes[len(f.Level.Shapes)-1].Points = level.Rect{X0: 320, Y0: 16, X1: 336, Y1: 32}.Points()
	finding = &certified(t, f, o).Findings[0]
	if !strings.Contains(finding.Message, `the door "gate" stays shut, since its key "brass" is out of reach`) {
		t.Error(finding.Message)
	}
	repairedWhole(t, finding, "take away the door", o)
}

func TestADoorWithNoKeyIsBlamedForWhatItShutsOff(t *testing.T) {
	t.Parallel()
	door := func(id, key string, r level.Rect) level.Shape {
		return level.Shape{ID: id, Kind: level.Door, Key: key, Points: r.Points()}
	}
	solid := func(r level.Rect) level.Shape {
		return level.Shape{ID: fmt.Sprint("rock at ", r.X0), Kind: level.Solid, Points: r.Points()}
	}
	item := func(id string, x float64, effect *level.Effect) level.Shape {
		return level.Shape{ID: id, Kind: level.Item, Effect: effect, Points: testworld.Box(x, 64, x+10, 74)}
	}
	for name, test := range map[string]struct {
		start  level.Point
		goal   level.Rect
		shapes []level.Shape
	}{
		"the boots for a cliff": {level.Point{X: 300, Y: 64}, level.Rect{X0: 600, Y0: 180, X1: 620, Y1: 200}, []level.Shape{
			solid(level.Rect{X0: 500, Y0: 64, X1: 640, Y1: 180}),
			door("cellar", "lost", level.Rect{X0: 100, Y0: 64, X1: 116, Y1: 400}),
			item("boots", 40, &level.Effect{JumpSpeed: 130}),
		}},
		// The key lies in a pit, and the stair out of that is behind the door.
		"the way back from a key": {level.Point{X: 450, Y: 200}, level.Rect{X0: 600, Y0: 200, X1: 620, Y1: 220}, []level.Shape{
			solid(level.Rect{X0: 400, Y0: 64, X1: 640, Y1: 200}),
			solid(level.Rect{X0: 0, Y0: 64, X1: 200, Y1: 130}),
			{ID: "plank", Kind: level.OneWay, Points: testworld.Box(120, 196, 200, 200)},
			door("cellar", "lost", level.Rect{X0: 240, Y0: 64, X1: 256, Y1: 400}),
			door("gate", "brass", level.Rect{X0: 540, Y0: 200, X1: 556, Y1: 400}),
			item("brass", 330, nil),
		}},
	} {
		l := testworld.Flat()
		l.Start, l.Goals, l.Shapes = test.start, []level.Rect{test.goal}, append(l.Shapes, test.shapes...)
		o := certify.Options{Slack: 2, Margin: 1, Diagnose: true}
		finding := &certified(t, &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: *l}, o).Findings[0]
		if !strings.Contains(finding.Message, `the door "cellar" stays shut, since the level has no key "lost"`) {
			t.Errorf("%s: %s", name, finding.Message)
		}
		repairedWhole(t, finding, "take away the door", o)
	}
}

func TestATightJumpIsNamedByItsChallenge(t *testing.T) {
	t.Parallel()
	f := drawn(t, hopper(), rowsOf(
		".S......................G.",
		"#####..######....#########",
	))
	f.Certificate = certified(t, f, certify.Options{}).Certificate
	for i := range f.Certificate.Segments {
		s := &f.Certificate.Segments[i]
		s.Name = "ditch"
		if s.Exit.X0 > 13*16 {
			s.Name = "chasm"
		}
	}
	r := certified(t, f, certify.Options{Slack: 12, Margin: 1})
	if finding := r.Findings[0]; r.Verdict != cert.Tight || !strings.Contains(finding.Message, "(chasm)") || finding.X < 7*16 || finding.X > 14*16 {
		t.Errorf("%s at x %g: %s", r.Verdict, finding.X, finding.Message)
	}
}

// Four rooms make a ring with the start and the goal side by side. An opening between those two would leave the upper rooms unused.
func TestOfWallsThatAreAlikeTheOneOnTheLongestWayIsNamedFirst(t *testing.T) {
	t.Parallel()
	b := newBoard(t, rand.New(rand.NewPCG(1, 1)))
	b.enclose(2*roomWidth+1, 2*roomHeight+1)
	b.fill(patch{roomWidth, 0, roomWidth + 1, 2 * roomHeight}, '#')
	b.fill(patch{0, roomHeight, 2 * roomWidth, roomHeight + 1}, '#')
	b.dig(passage{mazeRoom{0, 0}, mazeRoom{0, 1}})
	b.dig(passage{mazeRoom{1, 1}, mazeRoom{1, 0}})
	b.fill(mazeRoom{0, 0}.patch(10, 1, 11, 2), 'S')
	b.fill(mazeRoom{1, 0}.patch(10, 1, 11, 2), 'G')
	message := certified(t, b.file(), certify.Options{Margin: 1, NameObstacle: true}).Findings[0].Message
	upper := fmt.Sprintf("stops at row %d,", roomHeight)
	lower := fmt.Sprintf("may instead be missing at row %d,", 2*roomHeight)
	if !strings.Contains(message, upper) || !strings.Contains(message, lower) {
		t.Error(message)
	}
}
