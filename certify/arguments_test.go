package certify_test

import (
	"bytes"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/ascii"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

const (
	plainThings = "\n[char]\nk = 'key'\nD = 'door'\nc = 'required item'\nP = 'power_up jump_speed=150'\nB = 'power_up run_speed=120'\n"
	hurtThings  = plainThings + "x = 'hazard damage=1'\nX = 'hazard damage=3'\nh = 'item heals=1'\n"
)

// sketched reads a drawing with some limits, for a player who runs 120 px/s, rises two tiles and jumps four.
func sketched(t *testing.T, limits string, rows ...string) *cert.File {
	t.Helper()
	things := plainThings
	if strings.Contains(limits, "health") {
		things = hurtThings
	}
	with, err := rules.Read(strings.NewReader("base = 'plain'\n"+limits+things), "rules.toml")
	if err != nil {
		t.Fatal(err)
	}
	reading, err := ascii.Read(strings.NewReader(strings.Join(rows, "\n")), "sketch.txt", with)
	if err != nil {
		t.Fatal(err)
	}
	p := level.DefaultPlayer()
	p.Width, p.Height, p.RunSpeed, p.JumpSpeed, p.Gravity = 12, 14, 120, 280, 1000
	return &cert.File{Format: cert.Format, Player: p, Level: reading.Level}
}

func mirroredRows(rows []string) (mirror []string) {
	for _, row := range rows {
		tiles := []byte(strings.NewReplacer("/", `\`, `\`, "/").Replace(row))
		slices.Reverse(tiles)
		mirror = append(mirror, string(tiles))
	}
	return mirror
}

const threePoints = "health = {points = 3, immunity = 0.5}"

// A hopelessSketch is a level that the sweep alone cannot refute.
type hopelessSketch struct {
	name, limits, claim, says string
	// repaired says that a repair must be offered.
	repaired bool
	rows     []string
}

var hopelessSketches = []hopelessSketch{
	{"a straight run", "time_limit = 4.5", "least-time", `limit of 4.5 s .* at least (4\.[6-9]|5(\.1)?) s`, true, []string{
		"........................................",
		"........................................",
		"S......................................G",
		"########################################",
	}},
	{"a switchback", "time_limit = 4", "least-time", "time limit", true, []string{
		"################",
		"#S.............#",
		"#############..#",
		"#..............#",
		"#.##############",
		"#.............G#",
		"################",
	}},
	{"a climb", "time_limit = 0.8", "least-time", "time limit", true, slices.Concat(
		[]string{"#...G..#"},
		slices.Repeat([]string{"#.====.#", "#......#"}, 7),
		[]string{"#.====.#", "#...S..#", "########"},
	)},
	{"hills", "time_limit = 2.3", "least-time", "time limit", true, []string{
		"........................",
		"........................",
		`...../##\......./##\....`,
		`S.../####\...../####\..G`,
		"########################",
	}},
	{"a detour for a key", "time_limit = 3.4", "least-time", "time limit", true, []string{
		"####################",
		"................D...",
		"k............S..D..G",
		"####################",
	}},
	{"a detour for coins", "time_limit = 3.5", "least-time", "all that is required", true, []string{
		"####################",
		"....................",
		"c..c..c...S..G.c..cc",
		"####################",
	}},
	{"a long fire under the sky", threePoints, "least-damage", "at least [3-7] damage, and the player's health is 3; .* row 4", true, []string{
		"..............................................",
		"..............................................",
		"..............................................",
		"S..xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx..G",
		"##############################################",
	}},
	{"fires in a row", threePoints, "least-damage", "at least 3 damage", true, []string{
		"##########################",
		"S..xx......xx......xx....G",
		"##########################",
	}},
	{"a fierce fire", "health = {points = 4, immunity = 0.5}", "least-damage", "at least 4 damage", true, []string{
		"##########################",
		"S..xx..............XX....G",
		"##########################",
	}},
	{"too few heals", threePoints, "least-damage", "at least 4 damage, of which heals give back at most 1", true, []string{
		"####################################",
		"S..xx......xx...h....xx......xx....G",
		"####################################",
	}},
	{"heals that come too late", threePoints, "least-damage", "whichever heals", true, []string{
		"############################",
		"S..xx......xx......xx..hh..G",
		"############################",
	}},
	{"two pits", "", "no-order", "both the required item .* and the required item .* exclude each other", true, []string{
		"#...........#",
		"#.....S.....#",
		"#..#######..#",
		"#..#######..#",
		"#..#######..#",
		"#..#######..#",
		"#..#######..#",
		"#cG#######Gc#",
		"#############",
	}},
	{"three pits with many coins", "", "no-order", "exclude each other", false, []string{
		"#................#",
		"#...cc.S....cc...#",
		"#..#####..#####..#",
		"#..#####..#####..#",
		"#..#####..#####..#",
		"#..#####..#####..#",
		"#..#####..#####..#",
		"#cG#####Gc#####Gc#",
		"##################",
	}},
	{"a key in one pit and a coin in the other", "", "no-order", "the required item .* and the key .* exclude each other", true, []string{
		"#.............#",
		"#......S......#",
		"#..#########..#",
		"#..#########..#",
		"#..#########..#",
		"#..#########..#",
		"#..#########..#",
		"#k.DG######.c.#",
		"###############",
	}},
	{"a coin with no way back", "", "no-order", "whoever has taken it cannot get to the goal", true, []string{
		"#........#",
		"#....S..G#",
		"#..#######",
		"#..#######",
		"#..#######",
		"#..#######",
		"#..#######",
		`#c/#######`,
		"##########",
	}},
}

// sketchPlayers are the variations that each sketch is tried with.
var sketchPlayers = []func(*level.Player){
	func(*level.Player) {},
	func(p *level.Player) { p.JumpCut, p.CoyoteTicks = 0.4, 5 },
	func(p *level.Player) { p.TickRate, p.Acceleration, p.AirAcceleration = 30, 900, 600 },
}

func TestArgumentsRefuteWhatTheSweepCannot(t *testing.T) {
	t.Parallel()
	for i, sketch := range hopelessSketches {
		for variation := range int(testenv.Count(1, 6)) {
			t.Run(sketch.name, func(t *testing.T) {
				t.Parallel()
				rows := sketch.rows
				if (i+variation)%2 == 1 {
					rows = mirroredRows(rows)
				}
				f := sketched(t, sketch.limits, rows...)
				sketchPlayers[(i+variation)%len(sketchPlayers)](&f.Player)
				sketch.check(t, f)
			})
		}
	}
}

func (sketch *hopelessSketch) check(t *testing.T, f *cert.File) {
	t.Helper()
	asked := certify.Options{Slack: 1, Margin: 1, Diagnose: true}
	r := certified(t, f, asked)
	if r.Verdict != cert.Refuted || !slices.Contains(r.Claims, sketch.claim) || len(r.Findings) != 1 {
		t.Fatalf("it is %s, with %v and %+v", r.Verdict, r.Claims, r.Findings)
	}
	finding := r.Findings[0]
	if finding.Kind != certify.Blocked || !regexp.MustCompile(sketch.says).MatchString(finding.Message) {
		t.Errorf("the finding is %s: %s", finding.Kind, finding.Message)
	}
	if sketch.repaired && len(finding.Repaired) == 0 {
		t.Errorf("%q has no repair", finding.Message)
	}
	for i, mended := range finding.Repaired {
		if again := certified(t, &mended, asked); again.Verdict != cert.Proven {
			t.Errorf("after %q it is %s", finding.Repairs[i], again.Verdict)
		}
		mended.Certificate = r.Certificate
		if _, err := certify.Verify(t.Context(), &mended); err == nil {
			t.Errorf("after %q the refutation still verifies", finding.Repairs[i])
		}
	}
}

// refutedSketch returns a sketch with its certificate.
func refutedSketch(t *testing.T, name string) *cert.File {
	t.Helper()
	sketch := hopelessSketches[slices.IndexFunc(hopelessSketches, func(s hopelessSketch) bool { return s.name == name })]
	f := sketched(t, sketch.limits, sketch.rows...)
	f.Certificate = certified(t, f, certify.Options{Margin: 1}).Certificate
	return f
}

// A shelf keeps files as text, so that each is certified once and can be changed many times.
type shelf map[string][]byte

func (s shelf) copyOf(t *testing.T, name string, build func(*testing.T, string) *cert.File) *cert.File {
	t.Helper()
	if s[name] == nil {
		s[name] = textOf(t, build(t, name))
	}
	f, err := cert.Read(bytes.NewReader(s[name]), name)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// wantRejected fails unless the checker rejects a claim of a file for a reason, or finds a key malformed.
func wantRejected(t *testing.T, f *cert.File, claimOrKey, reason string) {
	t.Helper()
	_, err := certify.Verify(t.Context(), f)
	if r, ok := errors.AsType[*certify.Rejection](err); ok && r.Claim == claimOrKey && strings.Contains(r.Reason, reason) {
		return
	}
	if e, ok := errors.AsType[*level.Error](err); ok && e.Key == claimOrKey && strings.Contains(e.Cause, reason) {
		return
	}
	t.Errorf("got %v; want %s: %s", err, claimOrKey, reason)
}

func TestChangedArgumentsAreRejected(t *testing.T) {
	t.Parallel()
	const malformed = "certificate.argument"
	files := shelf{}
	for _, test := range []struct {
		sketch, claim, reason string
		edit                  func(*cert.File, *cert.Argument)
	}{
		{"a straight run", "argument", "fewer ticks", func(_ *cert.File, a *cert.Argument) { a.Ticks++ }},
		{"a straight run", "argument", "leaves time", func(f *cert.File, a *cert.Argument) { f.Level.TimeLimit = float64(a.Ticks) / 60 }},
		{"a straight run", "argument", "leaves time", func(f *cert.File, _ *cert.Argument) { f.Level.TimeLimit = 0 }},
		{"a straight run", "argument", "fewer ticks", func(f *cert.File, _ *cert.Argument) { f.Player.RunSpeed += 2 }},
		{"a straight run", "argument", "fewer ticks", func(f *cert.File, _ *cert.Argument) { f.Certificate.Margin = 4 }},
		{"a straight run", "argument", "get to a goal", func(_ *cert.File, a *cert.Argument) { a.Ticks = 0 }},
		{"a straight run", "argument", "no health", func(_ *cert.File, a *cert.Argument) { *a = cert.Argument{Damage: 1} }},
		{"a straight run", "argument", "wraps", func(f *cert.File, _ *cert.Argument) {
			f.Level.Edges.Top, f.Level.Edges.Bottom, f.Player.MaxFallSpeed = level.Wrap, level.Wrap, 400
		}},
		{"a straight run", "argument", "fewer ticks", func(f *cert.File, _ *cert.Argument) { f.Level.Edges.Left, f.Level.Edges.Right = level.Wrap, level.Wrap }},
		{"a straight run", "argument", "too steep", func(f *cert.File, _ *cert.Argument) {
			testworld.Add(&f.Level, level.Solid, testworld.Path(100, 16, 110, 16, 110, 40)...).ID = "ramp"
		}},
		{"a straight run", "closed", "able to win", func(f *cert.File, _ *cert.Argument) { f.Certificate.Argument = nil }},
		{"a straight run", "closed", "unmodelled", func(f *cert.File, _ *cert.Argument) {
			f.Level.Unmodelled = []level.Unmodelled{{What: "springs", MayHelp: true}}
		}},
		{"a straight run", "closed", "leaves out", func(f *cert.File, _ *cert.Argument) { f.Player.LeavesOut = []string{"dash"} }},
		{"a straight run", malformed, "out of range", func(_ *cert.File, a *cert.Argument) { a.Ticks = cert.MaxTicks + 1 }},
		{"a straight run", malformed, "both", func(_ *cert.File, a *cert.Argument) { a.Damage = 1 }},
		{"a straight run", malformed, "more than 16", func(_ *cert.File, a *cert.Argument) { a.Follows = make([]string, 17) }},
		{"a detour for coins", "argument", "fewer ticks", func(_ *cert.File, a *cert.Argument) { a.Follows = nil }},
		{"fires in a row", "argument", "less damage", func(_ *cert.File, a *cert.Argument) { a.Damage++ }},
		{"fires in a row", malformed, "soaring", func(_ *cert.File, a *cert.Argument) { a.Soaring = true }},
		{"a climb", "argument", "fewer ticks", func(_ *cert.File, a *cert.Argument) { a.Soaring = true }},
		{"fires in a row", "argument", "enough", func(f *cert.File, _ *cert.Argument) { f.Level.Health.Points++ }},
		{"fires in a row", "argument", "less damage", func(f *cert.File, _ *cert.Argument) { f.Level.Health.Immunity = 1.5 }},
		{"fires in a row", "argument", "less damage", func(f *cert.File, _ *cert.Argument) {
			testworld.Add(&f.Level, level.Item, testworld.Box(120, 16, 130, 26)...).Heals = 1
		}},
		{"a fierce fire", "argument", "less damage", func(f *cert.File, _ *cert.Argument) {
			// Its immunity lasts through the fierce one.
			testworld.Add(&f.Level, level.Hazard, testworld.Box(298, 16, 300, 32)...).Damage = 1
		}},
		{"heals that come too late", "argument", "less damage", func(_ *cert.File, a *cert.Argument) { a.Follows = a.Follows[:1] }},
		{"two pits", "argument", "get to a goal", func(_ *cert.File, a *cert.Argument) { a.Follows = a.Follows[:1] }},
		{"two pits", "argument", "twice", func(_ *cert.File, a *cert.Argument) { a.Follows[1] = a.Follows[0] }},
		{"two pits", "argument", "not a target", func(f *cert.File, a *cert.Argument) { a.Follows[1] = f.Level.Shapes[0].ID }},
		{"two pits", "argument", "get to a goal", func(f *cert.File, _ *cert.Argument) {
			testworld.Add(&f.Level, level.Ladder, testworld.Box(16, 16, 32, 112)...)
		}},
		{"two pits", "argument", "has a goal", func(f *cert.File, _ *cert.Argument) { f.Level.Goals = nil }},
	} {
		f := files.copyOf(t, test.sketch, refutedSketch)
		test.edit(f, f.Certificate.Argument)
		t.Run(test.sketch, func(t *testing.T) { wantRejected(t, f, test.claim, test.reason) })
	}
}

func TestADoubtWithdrawsAnArgument(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"a straight run", "fires in a row", "two pits"} {
		f := refutedSketch(t, name)
		f.Certificate = nil
		f.Level.Unmodelled = []level.Unmodelled{{What: "springs", MayHelp: true}}
		r := certified(t, f, certify.Options{Margin: 1})
		if r.Verdict != cert.Unknown || !strings.HasPrefix(r.Findings[0].Message, "impossible without springs") || count(r, certify.Doubt) != 1 {
			t.Errorf("%s is %s, with %+v", name, r.Verdict, r.Findings)
		}
	}
}

func TestAmpleTimeIsNotBlamedForAMissingRunUp(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("testdata/surefoot-1/run-up.json")
	if err != nil {
		t.Fatal(err)
	}
	f, err := cert.Read(bytes.NewReader(text), "run-up.json")
	if err != nil {
		t.Fatal(err)
	}
	f.Level.TimeLimit = 100
	r := certified(t, f, certify.Options{Margin: f.Certificate.Margin})
	if r.Verdict != cert.Refuted || strings.Contains(r.Findings[0].Message, "time") {
		t.Errorf("it is %s: %+v", r.Verdict, r.Findings)
	}
}

func TestALargeLevelIsRefutedBySoaring(t *testing.T) {
	t.Parallel()
	f := &cert.File{Player: testworld.Acrobat(), Level: testworld.Seeded(1).Maze(4, 3, testworld.Whole).Level(t, "")}
	f.Level.TimeLimit = 6
	r := certified(t, f, certify.Options{Margin: 1})
	if r.Verdict != cert.Refuted || r.Certificate.Argument == nil || !r.Certificate.Argument.Soaring {
		t.Fatalf("it is %s: %+v", r.Verdict, r.Findings)
	}
	f.Certificate = r.Certificate
	f.Certificate.Argument.Ticks++
	wantRejected(t, f, "argument", "fewer ticks")
}
