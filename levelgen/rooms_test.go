package levelgen_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/configs"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
	"github.com/surefoot-pcg/surefoot/level/rules"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

const roomRules = `base = "plain"
default_start = "left"
[char]
"e" = "harmful target move_x=48 period=2: enemy"
"g" = "guard left=16 right=32 speed=30"
"~" = "one_way move_x=192 period=4"
"k" = "key: key"
"D" = "door"
"?" = "may_help: crate"
"P" = "power_up air_jumps=1"
`

// roomOf reads a room that is drawn as text.
func roomOf(tb testing.TB, name, text string) levelgen.Room {
	tb.Helper()
	with, err := rules.Read(strings.NewReader(roomRules), "rules")
	if err != nil {
		tb.Fatal(err)
	}
	reading, err := ascii.Read(strings.NewReader(text), name, with)
	if err != nil {
		tb.Fatal(err)
	}
	return levelgen.Room{Name: name, Level: reading.Level, MarksStart: reading.StartMarked}
}

func exampleRooms(tb testing.TB, names ...string) (rooms []levelgen.Room) {
	tb.Helper()
	entries, _ := fs.ReadDir(configs.FS, "rooms")
	for _, entry := range entries {
		if name := strings.TrimSuffix(entry.Name(), ".txt"); names == nil || slices.Contains(names, name) {
			text, _ := fs.ReadFile(configs.FS, "rooms/"+entry.Name())
			rooms = append(rooms, roomOf(tb, name, string(text)))
		}
	}
	return rooms
}

// withRooms returns the config of a level of so many rooms.
func withRooms(tb testing.TB, layout levelgen.Heading, count int, rooms ...levelgen.Room) levelgen.Config {
	tb.Helper()
	cfg := preset(tb, "hills")
	cfg.Level.Layout, cfg.Level.Length, cfg.Level.Height, cfg.Level.Rooms = layout, 0, 0, count
	var err error
	if cfg.Rooms, err = levelgen.NewRooms(rooms); err != nil {
		tb.Fatal(err)
	}
	return cfg
}

// checkAssembled verifies a level as it is written, and plays its phases one after another.
func checkAssembled(t *testing.T, f *cert.File) {
	t.Helper()
	mustVerifyAsWritten(t.Context(), t, f)
	for _, s := range f.Certificate.Segments {
		if s.Approach != (level.Rect{}) || len(s.To) > 1 {
			t.Fatalf("%s: segment %d has an approach or a fork", f.Level.Name, s.From)
		}
	}
	if !playOut(replay.New(worldOf(t, f)), f.Certificate.Segments, f.Certificate.Slack, rand.New(rand.NewPCG(1, 2))) {
		t.Errorf("%s: playing the phases does not win", f.Level.Name)
	}
}

func TestTheExampleRoomsMakeEveryLayout(t *testing.T) {
	t.Parallel()
	shared := withRooms(t, levelgen.Run, 12, exampleRooms(t)...)
	for _, layout := range []levelgen.Heading{levelgen.Run, levelgen.Climb, levelgen.Descent, levelgen.Maze} {
		t.Run(string(layout), func(t *testing.T) {
			t.Parallel()
			cfg := shared
			cfg.Level.Layout = layout
			for seed := range testenv.Count(6, 200) {
				f := generate(t, cfg, seed)
				checkAssembled(t, f)
				l, rooms := &f.Level, f.Level.Source.Rooms
				across, up := l.Goals[0].X0-l.Start.X, l.Goals[0].Y0-l.Start.Y
				if layout == levelgen.Run && across < 2000 || layout == levelgen.Climb && up < 700 || layout == levelgen.Descent && up > -700 {
					t.Errorf("%s: the goal is %g px across and %g up", l.Name, across, up)
				}
				if len(rooms) != 12 || rooms[0].Name != "gatehouse" || !slices.ContainsFunc(rooms, func(r level.Room) bool { return r.Name == "summit" }) {
					t.Errorf("%s has the rooms %v", l.Name, rooms)
				}
				if grid, holds := tiles.Of(l); grid == nil || slices.Index(holds, false) != slices.IndexFunc(l.Shapes, func(s level.Shape) bool { return s.Kind != level.Solid }) {
					t.Errorf("%s is not made of tiles", l.Name)
				}
				if gates := len(f.Certificate.Gates); (gates == 2) != (layout == levelgen.Maze) {
					t.Errorf("%s has %d gates", l.Name, gates)
				}
				if seed < testenv.Count(1, 40) && !isDeadEndFree(t, f) {
					t.Errorf("%s is not proven to have no dead end", l.Name)
				}
			}
		})
	}
}

func TestRoomsGiveTheSameLevelsInAnyOrder(t *testing.T) {
	t.Parallel()
	written := func(cfg levelgen.Config, seed uint64) []byte {
		var out bytes.Buffer
		if f, err := levelgen.Generate(t.Context(), cfg, seed); err != nil || f.Write(&out) != nil {
			t.Error(err)
		}
		return out.Bytes()
	}
	shared := withRooms(t, levelgen.Maze, 9, exampleRooms(t)...)
	// A search that was cut short must not be remembered as a failure.
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := levelgen.Generate(cancelled, shared, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	var levels [4][]byte
	var all sync.WaitGroup
	for seed := range levels {
		all.Go(func() { levels[seed] = written(shared, uint64(seed)) })
	}
	all.Wait()
	if alone := written(withRooms(t, levelgen.Maze, 9, exampleRooms(t)...), 3); !bytes.Equal(alone, levels[3]) || bytes.Equal(alone, levels[2]) {
		t.Error("a level depends on the seeds before it, or not on its own")
	}
}

func TestALevelOfRoomsHasItsLimitsAndItsCamera(t *testing.T) {
	t.Parallel()
	cfg := withRooms(t, levelgen.Run, 3, exampleRooms(t, "stones", "ridge")...)
	cfg.Limits.Time, cfg.Limits.Health, cfg.Camera.ViewWidth = 1.5, 3, 640
	established, err := certify.Verify(t.Context(), generate(t, cfg, 1))
	if err != nil || !slices.Equal(established.Claims, []string{"reach", "time", "health", "camera"}) {
		t.Errorf("got %v, %v", established.Claims, err)
	}
	// A player who cannot jump has no generated rooms, but may walk through drawn ones.
	cfg = withRooms(t, levelgen.Run, 3, roomOf(t, "hall", hall("........")))
	cfg.Player.JumpSpeed, cfg.Limits.Time = 1, 1
	checkAssembled(t, generate(t, cfg, 1))
}

func TestRoomsFillTheSizeThatIsAskedFor(t *testing.T) {
	t.Parallel()
	cfg := withRooms(t, levelgen.Run, 1, exampleRooms(t)...)
	for layout, size := range map[levelgen.Heading][2]float64{levelgen.Run: {6400, 720}, levelgen.Climb: {1920, 3200}, levelgen.Descent: {1920, 3200}, levelgen.Maze: {4000, 2400}} {
		cfg.Level.Layout, cfg.Level.Length, cfg.Level.Height = layout, size[0], size[1]
		for seed := range testenv.Count(2, 50) {
			l := generate(t, cfg, seed).Level
			if l.Width != size[0] || l.Height != size[1] || len(l.Source.Rooms) < 7 {
				t.Errorf("%s %s is %g by %g, with %d rooms", layout, l.Name, l.Width, l.Height, len(l.Source.Rooms))
			}
		}
	}
}

// hall returns a room with a door at each side, around its last three rows.
func hall(rows ...string) string {
	width := len(rows[0])
	wall, air := strings.Repeat("#", width)+"\n", "#"+strings.Repeat(".", width-2)+"#\n"
	return wall + strings.Repeat(air, 6) + strings.Repeat(strings.Repeat(".", width)+"\n", 2) + strings.Join(rows, "\n") + "\n" + wall
}

func reportOf(t *testing.T, text string, change func(*levelgen.Config)) string {
	t.Helper()
	cfg := withRooms(t, levelgen.Run, 1, roomOf(t, "room", text))
	if change != nil {
		change(&cfg)
	}
	report, err := levelgen.ProveRoom(t.Context(), cfg, 0)
	if err != nil {
		t.Fatal(err)
	}
	lines := slices.Concat(report.Doors, report.Notes, report.Rules, []string{report.Fault})
	for _, p := range report.Passages {
		lines = append(lines, p.From+" to "+p.To+": "+string(p.Verdict)+": "+p.Why)
	}
	return strings.Join(lines, "\n")
}

func gapOf(tiles int) string {
	return hall(strings.Repeat(".", tiles+10), "#####"+strings.Repeat(".", tiles)+"#####", "#####"+strings.Repeat("^", tiles)+"#####")
}

func TestReportsOfRooms(t *testing.T) {
	t.Parallel()
	deep := "######....######"
	for _, c := range []struct {
		name, text, want string
		change           func(*levelgen.Config)
	}{
		{name: "gap", text: gapOf(8), want: `left \(rows 8 to 10\)\nright \(rows 8 to 10\)\n\nleft to right: proven: \nright to left: proven`},
		{name: "wide gap", text: gapOf(20), want: `left to right: impossible: progress stops at row 10, column [56], .* too wide, and the best jump is \d+ px too short`},
		{name: "tight gap", text: gapOf(14), change: func(c *levelgen.Config) { c.Proof.Slack = new(9) }, want: `left to right: not proven: the jump from row 10, .* only with slack \d`},
		{name: "trap", text: hall("................", deep, deep, deep, deep, deep, deep, deep), want: `none of its passages is proven\nleft to right: strands: softlock at row 17, column`},
		{name: "low door", text: "#####\n....#\n#####\n", want: `left side \(row 2\) is no door, since the body is 24 by 32 px\nit has no door`},
		{name: "one door", text: "#########\n........#\n........#\n........#\n#########\n", want: `start to left: proven: \nleft to goal: proven: \nleft to a prize and back: proven`},
		{name: "marks", text: hall("...S......G..."), want: `start to left: proven.*\nstart to right: proven.*\nleft to goal: proven`},
		{name: "not a rectangle", text: "########\n#......#\n#......#\n#......#####\n............\n............\n............\n############", want: `^left \(rows 5 to 7\)\nright \(rows 5 to 7\)\n\n`},
		{name: "power-up", text: hall(".....P....."), want: `the power-up at row 10, column 6 would change the player`},
		{name: "unmodelled", text: "#######\n...?...\n...?...\n...?...\n#######", want: `(?s)settled.char."\?".*left to right: not proven: .* not modelled.*crate`},
		{name: "huge", text: hall(strings.Repeat(".", 6000)), want: `6000 by 11 cells .* split it`},
	} {
		if got := reportOf(t, c.text, c.change); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s: want %s in\n%s", c.name, c.want, got)
		}
	}
}

// Each room is the only one, so it is in the level both as it was drawn and mirrored.
func TestWhatActsInARoomIsCarriedIntoTheLevel(t *testing.T) {
	t.Parallel()
	shut := "##############\n#......D.....#\n#......D.....#\n.......D......\n.......D......\n...k...D......\n##############"
	for name, c := range map[string]struct {
		text string
		has  func(*level.Shape) bool
	}{
		"enemy": {hall("........e.........."), func(s *level.Shape) bool { return s.Harmful && s.Motion.Path[1].X < 0 }},
		"guard": {hall(".........g.........."), func(s *level.Shape) bool { return s.Roams != nil && s.Roams.Left == 32 }},
		"ferry": {hall(strings.Repeat(".", 28), "####..~~~~..............####", "####^^^^^^^^^^^^^^^^^^^^####"), func(s *level.Shape) bool { return s.Motion != nil }},
		"lock":  {shut, func(s *level.Shape) bool { return s.Key == "key-3" }},
		"crate": {hall(".......?......."), nil},
	} {
		f := generate(t, withRooms(t, levelgen.Run, 8, roomOf(t, name, c.text)), 1)
		checkAssembled(t, f)
		if c.has != nil && !slices.ContainsFunc(f.Level.Shapes, func(s level.Shape) bool { return c.has(&s) }) {
			t.Errorf("%s: it is not in the level as it should be", name)
		}
		if things := f.Level.Unmodelled; c.has == nil && (len(things) != 8 || things[7].Fills[0].X0 < f.Level.Source.Rooms[7].Bounds.X0) {
			t.Errorf("%s: what is not modelled is %v", name, things)
		}
	}
}

func TestWhatNoOpenDoorLeadsToBecomesRock(t *testing.T) {
	t.Parallel()
	f := generate(t, withRooms(t, levelgen.Run, 2, roomOf(t, "cellar", hall("....o.....", "##########", "##..o...##", "##......##"))), 1)
	grid, _ := tiles.Of(&f.Level)
	corner := f.Level.Source.Rooms[0].Bounds
	coins := slices.DeleteFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Look != "coin" })
	if len(coins) != 2 || grid.At(int(corner.X0)/16+4, int(corner.Y0)/16+1).Tile != tiles.Full {
		t.Errorf("two rooms have %d coins, or the cellar is still hollow", len(coins))
	}
}

func TestARoomThatFailsIsNotUsed(t *testing.T) {
	t.Parallel()
	deep := "######....######"
	guessed := roomOf(t, "guessed", gapOf(3))
	guessed.Level.Alternatives = []level.Alternative{{Forks: []level.Fork{{About: level.AboutThings}}, Without: []string{guessed.Level.Shapes[0].ID}}}
	barred := roomOf(t, "barred", gapOf(4))
	barred.Level.Doubts = []level.Doubt{{About: level.AboutThings, Bars: level.BarsVerdict, Says: "it is in doubt"}}
	cfg := withRooms(t, levelgen.Run, 10, guessed, barred,
		roomOf(t, "good", gapOf(6)), roomOf(t, "wide", gapOf(20)), roomOf(t, "trap", hall("................", deep, deep, deep, deep, deep, deep, deep)))
	for _, room := range generate(t, cfg, 1).Level.Source.Rooms {
		if room.Name != "good" {
			t.Errorf("the room %q is used", room.Name)
		}
	}
}

var settingInHint = regexp.MustCompile(`set ([a-z_.]+) to "?([\w.]+)`)

func TestRoomsThatCannotBeJoinedAreRefusedWithAChangeThatWorks(t *testing.T) {
	t.Parallel()
	sideways := exampleRooms(t, "stones", "ridge")
	low := withRooms(t, levelgen.Run, 5, sideways...)
	low.Level.Height = 100
	for cause, cfg := range map[string]levelgen.Config{
		"to a door in its top side": withRooms(t, levelgen.Climb, 5, sideways...),
		"three doors":               withRooms(t, levelgen.Maze, 5, sideways...),
		"to a door in its right":    withRooms(t, levelgen.Run, 5, exampleRooms(t, "well")...),
		"from one door to another":  withRooms(t, levelgen.Run, 5, exampleRooms(t, "vault", "summit")...),
		"run out of":                low,
	} {
		_, err := levelgen.Generate(t.Context(), cfg, 1)
		refusal, ok := errors.AsType[*level.Error](err)
		if !ok || !strings.Contains(refusal.Cause, cause) || !settingInHint.MatchString(refusal.Hint) {
			t.Errorf("want %q and a setting, got %v", cause, err)
			continue
		}
		setting := settingInHint.FindStringSubmatch(refusal.Hint)
		number, _ := strconv.ParseFloat(setting[2], 64)
		switch setting[1] {
		case "level.layout":
			cfg.Level.Layout = levelgen.Heading(setting[2])
		case "level.height":
			cfg.Level.Height = number
		case "level.rooms":
			cfg.Level.Rooms = int(number)
		case "level.generated":
			cfg.Level.Generated = number
		}
		checkAssembled(t, generate(t, cfg, 1))
	}
}

func TestRoomsOfTwoTileSizesAreRefused(t *testing.T) {
	t.Parallel()
	rooms := exampleRooms(t, "ridge", "stones")
	rooms[1].Level.Source.TileWidth, rooms[1].Level.Source.TileHeight = 8, 8
	if _, err := levelgen.NewRooms(rooms); !strings.Contains(cmp.Or(err, errors.ErrUnsupported).Error(), "stones: its tiles are 8 px, but those of ridge are 16 px") {
		t.Errorf("got %v", err)
	}
}

func TestRoomsOnNoGridMakeALevelOfPolygons(t *testing.T) {
	t.Parallel()
	room := levelgen.Room{Name: "bank", Level: level.Level{Width: 413, Height: 205, Edges: level.DefaultEdges(), Shapes: []level.Shape{
		{ID: "bank", Kind: level.Solid, Points: []level.Point{{}, {X: 413}, {X: 413, Y: 51}, {X: 250, Y: 77.5}, {X: 90, Y: 21}, {Y: 21}}},
	}}}
	f := generate(t, withRooms(t, levelgen.Run, 4, room), 1)
	checkAssembled(t, f)
	if f.Level.TileSize != 0 || !isDeadEndFree(t, f) {
		t.Errorf("the level has tiles of %d px, or a dead end", f.Level.TileSize)
	}
}

func TestAMazeOfRoomsNeedsItsKeys(t *testing.T) {
	t.Parallel()
	cfg := withRooms(t, levelgen.Maze, 16, exampleRooms(t, "crossing", "gallery", "cellar")...)
	cfg.Pieces.KeyGates = 3
	for seed := range testenv.Count(2, 40) {
		f := generate(t, cfg, seed)
		established, err := certify.Verify(t.Context(), f)
		if err != nil || len(established.Needed) != 3 || !isDeadEndFree(t, f) {
			t.Errorf("%s needs %v, or has a dead end: %v", f.Level.Name, established.Needed, err)
		}
	}
}

func TestGeneratedRoomsAreMixedIn(t *testing.T) {
	t.Parallel()
	cfg := withRooms(t, levelgen.Run, 10, exampleRooms(t)...)
	cfg.Level.Generated = 0.4
	for _, cfg.Level.Layout = range []levelgen.Heading{levelgen.Run, levelgen.Climb, levelgen.Descent, levelgen.Maze} {
		var made, all int
		for seed := range testenv.Count(2, 40) {
			f := generate(t, cfg, seed)
			checkAssembled(t, f)
			for _, room := range f.Level.Source.Rooms {
				if all++; room.Name == "generated" {
					made++
				}
			}
			if seed == 0 && (f.Level.TileSize != 16 || !isDeadEndFree(t, f)) {
				t.Errorf("the %s is not on tiles, or has a dead end", cfg.Level.Layout)
			}
		}
		if 10*made < 2*all || 10*made > 6*all {
			t.Errorf("%d of the %d rooms of a %s are generated", made, all, cfg.Level.Layout)
		}
	}
}

func TestTheExampleRoomsSuitOtherPlayersOrAreRefused(t *testing.T) {
	t.Parallel()
	made := uint64(0)
	count := testenv.Count(2, 40)
	for seed := range count {
		r := rand.New(rand.NewPCG(seed, 9))
		between := func(low, high int) float64 { return float64(low + r.IntN(high-low+1)) }
		cfg := withRooms(t, []levelgen.Heading{levelgen.Run, levelgen.Climb, levelgen.Descent, levelgen.Maze}[seed%4], 8, exampleRooms(t)...)
		p := &cfg.Player
		p.Width, p.Height, p.RunSpeed, p.JumpSpeed = between(8, 28), between(12, 40), between(160, 320), between(380, 460)
		p.Acceleration, p.JumpCut, p.AirJumps, p.CoyoteTicks = between(0, 1)*between(900, 3000), between(1, 2)/2, r.IntN(2), r.IntN(6)
		p.Braking, p.AirAcceleration, p.AirBraking = p.Acceleration, p.Acceleration, p.Acceleration
		cfg.Level.Generated = between(0, 1) / 4
		f, err := levelgen.Generate(t.Context(), cfg, seed)
		if err != nil {
			mustBeClear(t, err)
			t.Log(seed, err)
			continue
		}
		made++
		checkAssembled(t, f)
	}
	if t.Logf("%d of %d players get a level", made, count); 10*made < 9*count {
		t.Fail()
	}
}

func BenchmarkRooms(b *testing.B) {
	b.Run("prove", func(b *testing.B) {
		for b.Loop() {
			generate(b, withRooms(b, levelgen.Run, 1, exampleRooms(b)...), 1)
		}
	})
	for _, layout := range []levelgen.Heading{levelgen.Run, levelgen.Climb, levelgen.Maze} {
		cfg := withRooms(b, layout, 20, exampleRooms(b)...)
		b.Run(string(layout), func(b *testing.B) {
			generate(b, cfg, 0)
			for seed := uint64(1); b.Loop(); seed++ {
				generate(b, cfg, seed)
			}
		})
	}
}
